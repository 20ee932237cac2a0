//! Doors open for those whose way leads through them, and shut once all are clear.
//!
//! This runs once bodies and bullets have moved, and queues the changes for the start of the next tick.

use alloc::vec::Vec;
use core::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;
use tile_map::Cell;

use super::MotionScratch;
use crate::{
    body::{Mover, agent::Agent, gait::Gait, store::Bodies},
    bullet::Bullet,
    map::{
        Tile,
        doors::{DoorMode, Opener},
    },
    nav::search::MOVES,
    rules::segment::Segment,
    safety::queue::{Change, Queue},
    scene::Scene,
    space::{Space, index::Area},
    squad::Squad,
};

/// A door opens for a body whose edge is this near to it, and for an anchor from that far.
const NOTICE: f32 = 1.0;
const NOTICE_OF_ANCHOR: f32 = 2.5;
/// It stays open while any body's edge is this near.
const CLEAR: f32 = 0.25;
/// Doors side by side open and shut together, up to this many to each side.
const LEAVES: i32 = 3;
/// An agent is taken to be passing a door with its squad from this much further off than it may lag.
const PASSING: f32 = 3.0;

pub(crate) fn work_doors(
    scene: Scene<'_>,
    (bodies, squads, bullets): (&Bodies, &[Squad], &[Bullet]),
    (space, MotionScratch { wanted_doors: wanted, goals, .. }): (&Space, &mut MotionScratch),
    queue: &mut Queue,
) {
    wanted.clear();
    let mut knocker = Knocker { scene, wanted };
    squads
        .iter()
        .filter(|it| !it.is_asleep())
        .for_each(|squad| knocker.squad(squad, &bodies.agents[squad.range()], &goals[squad.range()]));
    let targets = if bodies.has_walkers { &*bodies.targets } else { &[] };
    for body in bodies.bystanders.iter().map(|it| &it.body).chain(targets.iter().map(|it| &it.body)) {
        let to = match body.mover {
            Mover::Walk(walking) if body.is_alive() && !walking.has_stopped() => walking.waypoint,
            Mover::Host(_) => body.pos + body.velocity.normalize_or_zero() * (body.radius + NOTICE),
            _ => continue,
        };
        knocker.along(
            body.pos,
            body.pos.move_towards(to, body.radius + NOTICE),
            body.radius,
            body.side.opener(),
        );
    }
    wanted.sort_unstable();
    wanted.dedup();

    for &cell in &*wanted {
        queue.cancel(|change| *change == Change::Tile { cell, tile: Tile::Door });
        if scene.map.tile(cell) == Tile::Door {
            queue.push_unless_waiting(cell, Tile::OpenDoor);
        }
    }
    let is_in_use = |cell: Cell| {
        let is_split = |squad: &Squad| splits(scene, cell, squad, &bodies.agents[squad.range()]);
        // A locked door does not wait for bullets, or steady fire could keep it open for good.
        let waits_for_bullets = scene.doors.mode(cell) == DoorMode::Automatic;
        !is_clear(space, cell)
            || squads.iter().any(is_split)
            || waits_for_bullets && bullets.iter().any(|it| will_cross(it, cell))
    };
    for &cell in scene.doors.open.iter().filter(|cell| wanted.binary_search(cell).is_err()) {
        let is_like = |leaf: Cell| {
            scene.map.tile(leaf) == Tile::OpenDoor && scene.doors.mode(leaf) == scene.doors.mode(cell)
        };
        if scene.doors.mode(cell) != DoorMode::Open && !leaves(cell, is_like).any(is_in_use) {
            queue.push_unless_waiting(cell, Tile::Door);
        }
    }
}

/// A door and those in line with it, as far as `is_leaf` accepts them.
fn leaves(door: Cell, is_leaf: impl Fn(Cell) -> bool + Copy) -> impl Iterator<Item = Cell> {
    let beside = MOVES.into_iter().flat_map(move |(dx, dy)| {
        (1..=LEAVES).map(move |step| door.offset(dx * step, dy * step)).take_while(move |&cell| is_leaf(cell))
    });
    is_leaf(door).then_some(beside.chain([door])).into_iter().flatten()
}

/// Whether what is left of a bullet's path may cross a cell.
fn will_cross(bullet: &Bullet, cell: Cell) -> bool {
    Segment::new(bullet.pos(), bullet.path.end()).distance_to(cell.centre()) <= FRAC_1_SQRT_2
}

/// Lists the doors that somebody wants open, and may open.
struct Knocker<'a> {
    scene: Scene<'a>,
    wanted: &'a mut Vec<Cell>,
}

impl Knocker<'_> {
    fn squad(&mut self, squad: &Squad, agents: &[Agent], goals: &[Vec2]) {
        let (opener, anchor) = (Opener::Team(squad.team), squad.anchor);
        match squad.journey.as_ref().filter(|it| it.fight.pause == 0).and_then(|it| it.trail.as_ref()) {
            Some(trail) if !squad.is_holding() => {
                self.along(anchor, anchor.move_towards(trail.next.centre(), NOTICE_OF_ANCHOR), 0.0, opener);
            }
            _ if !squad.is_holding() => {
                self.along(anchor, anchor + squad.heading * NOTICE_OF_ANCHOR / 2.0, 0.0, opener)
            }
            _ => {}
        }
        for (agent, &goal) in agents.iter().zip(goals) {
            match agent.gait {
                Gait::Stepping(step) => self.at(step.to, opener),
                _ => self.along(
                    agent.pos,
                    agent.pos.move_towards(goal, agent.radius + NOTICE),
                    agent.radius,
                    opener,
                ),
            }
        }
    }

    /// Knocks on each door that a body of some radius would touch on a stretch.
    #[inline]
    fn along(&mut self, from: Vec2, to: Vec2, radius: f32, opener: Opener) {
        let stretch = Segment::new(from, to);
        for cell in Cell::between(Cell::at(from.min(to) - radius), Cell::at(from.max(to) + radius)) {
            if from != to
                && self.scene.map.is_door(cell)
                && stretch.distance_to(cell.centre()) < (radius + 0.48).max(0.72)
            {
                self.at(cell, opener);
            }
        }
    }

    fn at(&mut self, cell: Cell, opener: Opener) {
        let Scene { map, doors, .. } = self.scene;
        self.wanted.extend(leaves(cell, |leaf| map.is_door(leaf) && doors.lets_in(leaf, opener)));
    }
}

fn is_clear(space: &Space, cell: Cell) -> bool {
    let (area, mut is_clear) = (Area::around(cell.corner(), [cell.corner() + 1.0]).grown(CLEAR), true);
    let mut test = |pos: Vec2, radius: f32| {
        is_clear &= cell.nearest_point(pos).distance(pos) > radius + CLEAR.min(0.45 - radius).max(0.01)
    };
    space.for_each_ally(area, 0.0, |it| test(it.pos, it.radius));
    space.for_each_wild(area.grown(1.0), |it| test(it.pos, it.radius));
    is_clear
}

/// Whether a squad is on both sides of a door.
fn splits(scene: Scene<'_>, door: Cell, squad: &Squad, agents: &[Agent]) -> bool {
    let is_jamb = |cell: Cell| scene.grid.is_wall(cell) || scene.map.is_door(cell);
    let through = if is_jamb(door.offset(1, 0)) || is_jamb(door.offset(-1, 0)) { Vec2::Y } else { Vec2::X };
    let reach = squad.slack(agents, &scene.config.tuning) + PASSING;
    let places = agents.iter().filter(|agent| !agent.cut_off).map(|agent| agent.pos).chain([squad.anchor]);
    let offsets = places.map(|pos| pos - door.centre()).filter(|offset| offset.length() < reach);
    let mut sides = offsets.map(|offset| offset.dot(through) > 0.0);
    sides.next().is_some_and(|first| sides.any(|side| side != first))
}
