//! Making each waiting change that has become safe.

use alloc::vec::Vec;

use arrayvec::ArrayVec;
use glam::Vec2;
use tile_map::Cell;

use super::{Changing, queue::Change};
use crate::{
    body::BodyState,
    body::Mover,
    event::Event,
    ids::TargetId,
    ids::{BodyId, Who},
    limits::MAX_AGENTS,
    map::Tile,
    squad::{formation, roster},
};

impl Changing<'_> {
    /// Tries every change in the queue, and lists the cells that changed. It says whether the tuning did.
    pub fn make_safe_changes(&mut self, changed: &mut Vec<(Cell, Tile)>, events: &mut Vec<Event>) -> bool {
        let (mut index, mut is_retuned) = (0, false);
        while let Some(change) = self.queue.changes.get_mut(index) {
            if let Change::Tuning { waited } = change {
                *waited = waited.saturating_add(1);
            }
            let is_done = match *change {
                Change::Wound { .. } | Change::Blast { .. } | Change::Fire { .. } => false,
                Change::Respawn { target, pos } => self.try_respawn(target, pos, events),
                Change::Door(cell) => {
                    changed.push((cell, self.map.tile(cell)));
                    true
                }
                Change::Enter(who) => self.try_enter(who, |body| events.push(Event::Entered { body })),
                Change::Join { agent, squad } => {
                    self.try_join(agent, squad, |body| events.push(Event::Entered { body }))
                }
                Change::Sides(who) => self.try_change_sides(who, events),
                Change::Place { body, pos } => self.try_place(body, pos, events),
                Change::Tile { cell, tile } => self.try_set_tile(cell, tile, changed, events),
                Change::Tuning { waited } => {
                    is_retuned = self.try_retune(waited, events);
                    is_retuned
                }
                Change::Grow(body) => self.try_grow(body),
            };
            if is_done {
                self.queue.changes.remove(index);
            } else {
                index += 1;
            }
        }
        is_retuned
    }

    /// Lets new bodies in if no bullet could reach any of them, and says whether they have no more to wait for.
    pub fn try_enter(&mut self, who: Who, entered: impl FnMut(BodyId)) -> bool {
        let members = self.members(who);
        if !members
            .iter()
            .filter_map(|&id| self.bodies.get(id))
            .all(|body| !body.is_guarded() || self.is_safe(body))
        {
            return false;
        }
        match who {
            Who::Squad(id) => roster::enter(id, self.squads, &mut self.bodies.agents),
            Who::Body(id) => self.bodies.enter(id),
        }
        members.into_iter().for_each(entered);
        true
    }

    /// The bodies that are left of a squad, or the one body if it is left.
    pub fn members(&self, who: Who) -> ArrayVec<BodyId, MAX_AGENTS> {
        match who {
            Who::Squad(id) => {
                self.squads.find(id.0).iter().flat_map(|squad| &squad.members).map(|&id| id.into()).collect()
            }
            Who::Body(id) => self.bodies.get(id).iter().map(|body| body.id).collect(),
        }
    }

    fn try_place(&mut self, id: BodyId, to: Vec2, events: &mut Vec<Event>) -> bool {
        let Some(body) = self.bodies.present(id) else { return true };
        let (from, is_safe) = (body.pos, self.is_safe(&BodyState { pos: to, ..body.clone() }));
        if is_safe {
            let velocity = self
                .bodies
                .get(id)
                .filter(|body| matches!(body.mover, Mover::Drift(_)))
                .map(|body| body.velocity);
            self.bodies.place(id, to);
            self.bodies
                .get_mut(id)
                .into_iter()
                .zip(velocity)
                .for_each(|(body, velocity)| body.velocity = velocity);
            events.push(Event::Placed { body: id, from, to });
        }
        is_safe
    }

    fn try_respawn(&mut self, id: TargetId, pos: Vec2, events: &mut Vec<Event>) -> bool {
        let Some(body) = self.bodies.present(id.into()).filter(|body| !body.is_alive()) else { return true };
        // A wall may have closed there meanwhile, and then it waits as a corpse again.
        if self.map.grid().is_wall(Cell::at(pos)) {
            return true;
        }
        let is_safe = self.is_safe(&BodyState { pos, ..body.clone() });
        if let Some(body) = self.bodies.get_mut(id.into()).filter(|_| is_safe) {
            body.come_back(pos, self.tick);
            events.push(Event::TargetRespawned(id));
        }
        is_safe
    }

    fn try_set_tile(
        &mut self,
        cell: Cell,
        tile: Tile,
        changed: &mut Vec<(Cell, Tile)>,
        events: &mut Vec<Event>,
    ) -> bool {
        let may_change = !tile.is_wall() || self.is_empty(cell);
        if may_change && self.map.set_tile(cell, tile) {
            self.doors.note(cell, tile);
            changed.push((cell, tile));
            events.push(Event::CellChanged { cell, tile });
        }
        may_change
    }

    fn is_empty(&self, cell: Cell) -> bool {
        let clear_of = |pos: Vec2, radius: f32| cell.nearest_point(pos).distance(pos) >= radius - 1e-4;
        let agents = self.bodies.agents.all();
        self.occupied().all(|(body, pos)| clear_of(pos, body.radius))
            && self
                .squads
                .all()
                .iter()
                .all(|squad| clear_of(squad.anchor, formation::widest(&agents[squad.range()])))
            && self.bodies.targets.iter().all(|it| !it.is_alive() || clear_of(it.pos, it.radius))
    }
}
