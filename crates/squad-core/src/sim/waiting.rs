//! No change voids a shot in flight: each waits here until it is safe.
//!
//! The guard already counts waiting bodies, speeds and widths, so no new shot prolongs the wait.

use alloc::{sync::Arc, vec::Vec};

use glam::Vec2;
use tile_map::{Cell, PathField};

use super::{derived::Derived, hash, state::State};
use crate::{
    AllyId, Body, Event, Mechanism, Segment, Sim, TICK, Tuning, rules::guard, sim::state::bodies,
    tick::solid::SOLID,
};

impl Sim {
    pub(super) fn make_waiting_changes(&mut self) {
        self.admit_bodies();
        self.change_cells();
        self.change_tuning();
    }

    pub(super) fn admit_bodies(&mut self) {
        let state = &mut self.state;
        let speed = state.tuning.top_speed();
        while let Some(index) = state.waiting.squads.iter().position(|squad| {
            bodies(core::slice::from_ref(squad), &[], speed).all(|body| is_safe(state, &state.tuning, body))
        }) {
            insert_in_order(&mut state.squads, state.waiting.squads.remove(index), |squad| squad.id);
        }
        while let Some(index) = state
            .waiting
            .bystanders
            .iter()
            .position(|bystander| is_safe(state, &state.tuning, bystander.body()))
        {
            insert_in_order(&mut state.bystanders, state.waiting.bystanders.remove(index), |body| body.id);
        }
    }

    fn change_cells(&mut self) {
        let state = &mut self.state;
        while let Some(index) =
            state.waiting.cells.iter().position(|&(cell, wall)| !wall || is_empty(state, cell))
        {
            let (cell, wall) = state.waiting.cells.remove(index);
            if state.grid.is_wall(cell) != wall && Arc::make_mut(&mut state.grid).set_wall(cell, wall).is_ok()
            {
                self.walls_hash ^= hash::wall(cell);
                self.scratch.fields.iter_mut().for_each(PathField::forget);
                self.events.push(Event::CellChanged { cell, wall });
            }
        }
    }

    fn change_tuning(&mut self) {
        let state = &mut self.state;
        let Some(new) = &state.waiting.tuning else { return };
        let old = &state.tuning;
        let riskier = new.top_speed() > old.top_speed() || new.contact() > old.contact();
        if riskier && !state.bodies(new.top_speed()).all(|body| is_safe(state, new, body))
            || new.body_radius() > old.body_radius() && !everyone_fits(state, new.body_radius())
        {
            return;
        }
        for target in &mut state.targets {
            target.hp = target.hp / old.target_hp() * new.target_hp();
        }
        state.tuning = new.clone();
        state.waiting.tuning = None;
        self.derived = Derived::new(state);
        self.events.push(Event::TuningChanged);
    }
}

/// Whether a body would pass the guard against the rest of every bullet's flight.
fn is_safe(state: &State, tuning: &Tuning, body: Body) -> bool {
    // Bodies move before bullets do, which is a tick's head start. Half the usual room for rounding lets a
    // bullet that only just passed the guard when it was fired pass here too.
    let needed = tuning.contact() + body.top_speed * TICK + guard::ROUNDING / 2.0;
    state.without.contains(Mechanism::TriggerGuard)
        || state.bullets.iter().filter(|bullet| body.id != AllyId::Agent(bullet.by)).all(|bullet| {
            let rest = Segment::new(bullet.pos(), bullet.path.end());
            guard::closest_approach(&rest, body.pos, body.top_speed / bullet.speed) > needed
        })
}

/// Every point at which a friendly body stands or is about to.
fn occupied(state: &State) -> impl Iterator<Item = Vec2> {
    let bodies = state.bodies(0.0).chain(state.waiting_bodies(0.0)).map(|body| body.pos);
    bodies.chain(state.bystanders.iter().map(|bystander| bystander.next_pos))
}

fn is_empty(state: &State, cell: Cell) -> bool {
    let clear_of = |radius: f32| move |pos: Vec2| cell.nearest_point(pos).distance(pos) >= radius - 1e-4;
    let anchors = state.squads.iter().chain(&state.waiting.squads).map(|squad| squad.anchor);
    let mut targets = state.targets.iter().filter(|target| target.is_alive()).map(|target| target.pos);
    occupied(state).chain(anchors).all(clear_of(state.tuning.body_radius()))
        && targets.all(clear_of(state.tuning.target_radius().min(0.5)))
}

fn everyone_fits(state: &State, radius: f32) -> bool {
    let apart = |a: Vec2, b: Vec2| a.distance(b) >= 2.0 * radius * SOLID;
    occupied(state).all(|pos| state.grid.fits(pos, radius))
        && state
            .agents()
            .enumerate()
            .all(|(index, a)| state.agents().take(index).all(|b| apart(a.pos, b.pos)))
}

fn insert_in_order<T, Id: Ord>(list: &mut Vec<T>, item: T, id: impl Fn(&T) -> Id) {
    list.insert(list.partition_point(|other| id(other) < id(&item)), item);
}
