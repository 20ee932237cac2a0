//! Finding a squad's trail, and finding it again when the map, the goal or the anchor has moved.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid};

use super::{Journey, formation, journey::ARRIVED};
use crate::{
    body::agent::Agent,
    event::Event,
    ids::{SquadId, TeamId},
    nav::{layers::Layer, router::Router, trail::Trail},
    scene::Scene,
    time::TICKS_PER_SECOND,
};

/// A squad looks for the very shortest path only to a goal within this many tiles.
const EXACT: f32 = 600.0;
/// It plans the next stretch of a longer way when this many tiles of the last are left.
const RUNNING_OUT: f32 = 12.0;
/// A squad that solid bodies bar looks this far for them, once in so many ticks, and for a way round.
const CROWD_REACH: f32 = 32.0;
const LOOK_EVERY: u64 = 2 * TICKS_PER_SECOND as u64;

/// Finds the centre and the radius of each body that bars a team's way, within a distance of a point.
pub(crate) type Solids<'a> = &'a dyn Fn(Vec2, f32, TeamId) -> Vec<(Vec2, f32)>;

pub(super) struct Planner<'a> {
    pub scene: Scene<'a>,
    pub layer: &'a Layer,
    pub router: &'a mut Router,
    pub anchor: Vec2,
}

impl Planner<'_> {
    /// Plans if there is no trail, the anchor has left it, a door has shut it or offers a much shorter one, or the squad's
    /// leader has moved to another cell. It returns the news, if a way has been lost or found.
    ///
    /// If this tick's searching is used up, the squad keeps to its old trail, or stands, until a later tick.
    pub fn keep_trail(
        &mut self,
        squad: SquadId,
        leader: Option<Vec2>,
        journey: &mut Journey,
    ) -> Option<Event> {
        let (grid, anchor, had_way) = (&*self.layer.grid, self.anchor, journey.has_way());
        let (goal, changed) =
            (leader.unwrap_or(journey.goal), self.scene.changed.iter().map(|&(cell, _)| cell));
        let mut opened = changed.clone().filter(|&cell| !grid.is_wall(cell)).map(Cell::centre);
        let is_sound = |trail: &Trail| {
            let is_shut = changed.clone().any(|cell| grid.is_wall(cell) && trail.needs(cell));
            let is_running_out = trail.onward.is_some() && trail.length_from(anchor) < RUNNING_OUT;
            !is_shut
                && !is_running_out
                && grid.sees(anchor, point_of(trail, goal))
                && (had_way || opened.clone().next().is_none())
        };
        journey.is_stale |= !journey.trail.as_ref().is_some_and(is_sound);
        let is_due = journey.is_stale && journey.fight.pause == 0 || Cell::at(goal) != Cell::at(journey.goal);
        if !is_due {
            journey.goal = goal;
            let trail = journey.trail.as_mut().filter(|trail| trail.onward.is_none())?;
            let worth_it = trail.length_from(anchor) * (1.0 - self.scene.config.tuning.reroute_saving());
            // No way through a cell is shorter than the straight lines to it and from it, so most openings cost no search.
            if opened.any(|door| anchor.distance(door) + door.distance(goal) < worth_it)
                && self.router.effort.has_any_left()
                && let Some(shorter) = self.find(goal, None)
                && shorter.onward.is_none()
                && shorter.length_from(anchor) < worth_it
            {
                *trail = shorter;
            }
            return None;
        }
        if !self.router.effort.has_any_left() {
            return None;
        }
        let trail = self.find(goal, journey.trail.as_ref().filter(|_| !journey.is_stale))?;
        (journey.goal, journey.trail, journey.is_stale) = (goal, Some(trail), false);
        match (had_way, journey.has_way()) {
            (true, false) => Some(Event::NoWay { squad }),
            (false, true) => Some(Event::WayOpened { squad }),
            _ => None,
        }
    }

    /// The trail to a goal, or as near to it as there is a way. `sound` is one that may still do.
    fn find(&mut self, goal: Vec2, sound: Option<&Trail>) -> Option<Trail> {
        let (Layer { grid, regions, .. }, from) = (self.layer, Cell::at(self.anchor));
        let end = match regions.are_connected(grid, from, Cell::at(goal)) {
            true => Cell::at(goal),
            false => self.router.nearest(self.layer, regions.at(grid, from)?, Cell::at(goal)),
        };
        // A step at the far end of a long way changes nothing about its first stretch.
        let is_close = |old: Cell| old.centre().distance(end.centre()) < RUNNING_OUT;
        match sound {
            Some(trail) if trail.end() == end => Some(trail.clone()),
            Some(trail) if trail.onward.is_some_and(is_close) => {
                Some(Trail { onward: Some(end), ..trail.clone() })
            }
            _ => {
                let stretch = self.router.path(self.layer, from, end, EXACT)?;
                Some(self.under_way(Trail::new(&stretch.cells, end), goal))
            }
        }
    }

    /// An anchor that is under way must not turn back to the middle of its own cell.
    fn under_way(&self, trail: Trail, goal: Vec2) -> Trail {
        let mut advanced = trail.clone();
        advanced.advance();
        if self.layer.grid.sees(self.anchor, point_of(&advanced, goal)) { advanced } else { trail }
    }

    /// Now and then, looks for a trail that keeps clear of the solid bodies round a squad, and says whether it took one.
    pub fn go_round_solids(
        &mut self,
        (solids, team, agents): (Solids<'_>, TeamId, &[Agent]),
        journey: &mut Journey,
    ) -> bool {
        let is_time = (self.scene.tick + 1).wrapping_sub(journey.began).is_multiple_of(LOOK_EVERY);
        let Some(trail) = journey.trail.as_mut().filter(|_| is_time && self.router.effort.has_any_left())
        else {
            return false;
        };

        // The anchor may have gone on among them, so the way starts from the foremost agent.
        let foremost = agents.iter().min_by_key(|agent| agent.pos.distance(self.anchor).to_bits());
        let from = Cell::at(foremost.map_or(self.anchor, |agent| agent.pos));
        let (mut grid, radius) = (Grid::clone(&self.layer.grid), formation::room(agents));
        for (centre, solid_radius) in solids(self.anchor, CROWD_REACH, team) {
            let contact = solid_radius + radius;
            let cells = Cell::between(Cell::at(centre - contact), Cell::at(centre + contact));
            let is_touched =
                |cell: &Cell| cell.nearest_point(centre).distance(centre) < solid_radius.max(contact - 0.5);
            cells
                .filter(|cell| *cell != from && is_touched(cell))
                .for_each(|cell| _ = grid.set_wall(cell, true));
        }
        let Some(stretch) = self.router.shortest_path(&grid, from, trail.last()) else { return false };
        *trail = self.under_way(Trail::new(&stretch.cells, trail.end()), journey.goal);
        true
    }
}

/// The point that the anchor has to be able to see. The goal itself may lie on a wall's face.
fn point_of(trail: &Trail, goal: Vec2) -> Vec2 {
    if trail.next == Cell::at(goal) {
        goal.move_towards(trail.next.centre(), ARRIVED)
    } else {
        trail.next.centre()
    }
}
