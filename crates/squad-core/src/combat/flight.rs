//! The flight of bullets: each sweeps its next stretch, and stops at the first thing that it touches, friend or not.

use alloc::{collections::VecDeque, vec::Vec};

use glam::Vec2;
use tile_map::Cell;

use super::{Tally, damage::Blow};
use crate::{
    body::{Side, store::Bodies},
    bullet::Bullet,
    combat::{CombatScratch, legs::Stopped, struck::StruckBodies},
    event::{Event, Harm, Stop},
    ids::BodyId,
    map::Map,
    rules::segment::Segment,
    scene::Scene,
    space::{Space, index::Area},
    stats::weapon::Legs,
    time::TICK,
};

/// A blast looks round from this far back along the shell's path, since the shell may have stopped on a wall's face.
const OFF_THE_WALL: f32 = 0.01;

/// In the order that breaks a tie. Guarded bodies come first, so that in a tie an ally counts as hit.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Struck {
    Body(BodyId),
    Wall(Cell),
}

pub(crate) fn fly_bullets(
    scene: Scene<'_>,
    (space, scratch): (&Space, &mut CombatScratch),
    (bullets, struck): (&mut Vec<Bullet>, &mut StruckBodies),
    (bodies, tally): (&mut Bodies, &mut Tally),
    events: &mut Vec<Event>,
) {
    let CombatScratch { victims, legs, .. } = scratch;
    let mut fly = |bullet: &mut Bullet, legs: &mut VecDeque<Bullet>| {
        let Some((at, stop)) = sweep(scene, space, (bodies, struck), bullet, events) else { return true };
        land(scene.map, (space, victims), bullet, (at, stop), (bodies, tally), events);
        if bullet.leg.is_some() || bullet.legs != Legs::default() {
            legs.extend(Stopped { scene, space, bodies, bullet, at, stop }.go_on(struck, tally, events));
        }
        false
    };
    bullets.retain_mut(|bullet| fly(bullet, legs));
    // A new leg was guarded against where everyone stands now, so it makes its first sweep before they move.
    while let Some(mut leg) = legs.pop_front() {
        if fly(&mut leg, legs) {
            bullets.push(leg);
        }
    }
}

/// Flies a bullet's next stretch. If it stops, this gives where and at what.
#[inline]
fn sweep(
    scene: Scene<'_>,
    space: &Space,
    (bodies, struck): (&Bodies, &StruckBodies),
    bullet: &mut Bullet,
    events: &mut Vec<Event>,
) -> Option<(Vec2, Stop)> {
    let (from, before) = (bullet.pos(), bullet.flown);
    bullet.flown += bullet.speed * TICK;
    let stretch = Segment::new(from, bullet.pos());
    let strike = first_strike(scene, space, (bodies, struck), bullet, &stretch);
    let distance = strike.map_or(stretch.length(), |(distance, _)| distance);
    let at = stretch.at(distance);
    events.push(Event::Flew { bullet: bullet.id, by: bullet.by, from, to: at });
    let stop = match strike {
        None if bullet.flown < bullet.path.length() => return None,
        None => Stop::Range,
        Some((_, Struck::Wall(cell))) => {
            Stop::Wall { normal: face_of(cell, at, bullet.path.direction(), scene.map) }
        }
        Some((_, Struck::Body(body))) => Stop::Body { body },
    };
    bullet.flown = before + distance;
    Some((at, stop))
}

/// Reports a bullet that has stopped, and hurts what it hit or what its blast reaches.
fn land(
    map: &Map,
    (space, victims): (&Space, &mut Vec<BodyId>),
    bullet: &Bullet,
    (at, stop): (Vec2, Stop),
    (bodies, tally): (&mut Bodies, &mut Tally),
    events: &mut Vec<Event>,
) {
    let &Bullet { id, by, weapon, blast_radius: radius, .. } = bullet;
    events.push(Event::Spent { bullet: id, by, weapon, at, stop });
    victims.clear();
    if let Stop::Body { body } = stop {
        victims.push(body);
    }
    if bullet.bursts(stop) {
        events.push(Event::Blast { bullet: id, by, weapon, at, radius });
        add_blasted(map, space, bullet, at, victims);
    }
    victims.iter().for_each(|&victim| hit(bullet, (at, stop), victim, (bodies, tally), events));
}

/// Hurts a body with a bullet that stopped at a point, or with its blast.
fn hit(
    bullet: &Bullet,
    (at, stop): (Vec2, Stop),
    victim: BodyId,
    (bodies, tally): (&mut Bodies, &mut Tally),
    events: &mut Vec<Event>,
) {
    let Some(body) = bodies.get(victim).filter(|body| body.is_alive()) else { return };
    let &Bullet { id, by, weapon, side, damage, path, .. } = bullet;
    if body.side != Side::Wild {
        let hits = if body.is_friend_of(side) { &mut tally.friendly_hits } else { &mut tally.enemy_hits };
        *hits = hits.saturating_add(1);
    }
    let (harm, direction) = if bullet.bursts(stop) {
        (Harm::Blast { bullet: id, by, weapon }, (body.pos - at).normalize_or(path.direction()))
    } else {
        (Harm::Bullet { bullet: id, by, weapon }, path.direction())
    };
    Blow { harm, damage, direction, side: Some(side) }.land(victim, bodies, events);
}

/// Adds each body that a blast touches and no wall hides, its shooter included, and puts all in order of id.
fn add_blasted(map: &Map, space: &Space, shell: &Bullet, at: Vec2, victims: &mut Vec<BodyId>) {
    let (viewpoint, area) =
        (at - shell.path.direction() * OFF_THE_WALL, Area::around(at, None).grown(shell.blast_radius));
    let mut add = |id, centre: Vec2, radius: f32| {
        if centre.distance(at) < shell.blast_radius + radius && map.opaque().sees(viewpoint, centre) {
            victims.push(id);
        }
    };
    space.for_each_ally(area, 0.0, |it| add(it.id, it.pos, it.radius));
    space.for_each_wild(area, |it| add(it.id, it.pos, it.radius));
    victims.sort_unstable();
    victims.dedup();
}

/// What a stretch touches first, and how far along.
fn first_strike(
    scene: Scene<'_>,
    space: &Space,
    (bodies, struck): (&Bodies, &StruckBodies),
    bullet: &Bullet,
    stretch: &Segment,
) -> Option<(f32, Struck)> {
    let half_width = scene.config.tuning.lane_half_width();
    let area = Area::around(stretch.start(), [stretch.end()]).grown(half_width);
    let mut first = scene
        .map
        .opaque()
        .raycast(stretch.start(), stretch.end())
        .map(|hit| (hit.distance, Struck::Wall(hit.cell)));
    if bullet.lobbed {
        return first;
    }
    let mut test = |id: BodyId, centre, contact| {
        // A body that died earlier in this tick is still in the index.
        if let Some(distance) = stretch.enters(centre, contact)
            && !bullet.exempts(id)
            && !struck.is_in_run(bullet, id)
            && first.is_none_or(|first| (distance, Struck::Body(id)) < first)
            && bodies.is_alive(id)
        {
            first = Some((distance, Struck::Body(id)));
        }
    };
    space.for_each_ally(area, 0.0, |it| {
        // A graze counts against a friend, since the guarantee is the stricter for it. It earns nothing on a foe.
        let is_friend = !space.has_teams && bullet.side != Side::Wild
            || bodies.get(it.id).is_some_and(|body| body.is_friend_of(bullet.side));
        test(it.id, it.pos, if is_friend { it.radius + half_width } else { it.radius });
    });
    space.for_each_wild(area, |it| test(it.id, it.pos, it.radius));
    first
}

/// The outward normal of the face of a wall that a bullet has met at a point. At a corner, an open face comes first.
fn face_of(cell: Cell, at: Vec2, direction: Vec2, map: &Map) -> Vec2 {
    let faces =
        [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].into_iter().filter(|face| face.dot(direction) < 0.0);
    let rank = |face: &Vec2| {
        let is_covered = map.opaque().is_wall(Cell::at(cell.centre() + face));
        face.dot(at - cell.centre()) - if is_covered { OFF_THE_WALL } else { 0.0 }
    };
    faces.max_by(|a, b| rank(a).total_cmp(&rank(b))).unwrap_or(-direction)
}
