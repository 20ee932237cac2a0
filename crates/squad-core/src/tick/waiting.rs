//! No change voids a shot in flight: each waits here until it is safe.
//!
//! The guard already counts waiting bodies, speeds and widths, so no new shot prolongs the wait.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Cell;

use crate::{
    AllyId, Body, Event, Mechanism, Segment, TICK,
    rules::guard,
    world::{
        body::{BodyState, Build, SOLID, speed_limit},
        derived::Derived,
        state::State,
    },
};

pub(crate) fn make_safe_changes(state: &mut State, derived: &mut Derived, events: &mut Vec<Event>) {
    admit_bodies(state);
    change_cells(state, events);
    if state.settings.waiting_tuning.is_some() && tuning_is_safe(state) {
        change_tuning(state);
        *derived = Derived::new(&state.settings);
        events.push(Event::TuningChanged);
    }
}

/// Lets in each waiting squad and bystander that no bullet could reach.
pub(crate) fn admit_bodies(state: &mut State) {
    let half_width = state.settings.tuning().lane_half_width();
    let may_enter = |state: &State, id, body: &BodyState| is_safe(state, half_width, as_it_is(id, body));
    while let Some(index) = state.waiting.allies.squads.iter().position(|squad| {
        squad.agents.iter().all(|agent| may_enter(state, AllyId::Agent(agent.id), &agent.body))
    }) {
        insert_in_order(&mut state.allies.squads, state.waiting.allies.squads.remove(index), |squad| {
            squad.id
        });
    }
    while let Some(index) = state
        .waiting
        .allies
        .bystanders
        .iter()
        .position(|it| may_enter(state, AllyId::Bystander(it.id), &it.body))
    {
        insert_in_order(&mut state.allies.bystanders, state.waiting.allies.bystanders.remove(index), |it| {
            it.id
        });
    }
}

fn change_cells(state: &mut State, events: &mut Vec<Event>) {
    while let Some(index) =
        state.waiting.cells.iter().position(|&(cell, wall)| !wall || is_empty(state, cell))
    {
        let (cell, wall) = state.waiting.cells.remove(index);
        if state.level.set_wall(cell, wall) {
            events.push(Event::CellChanged { cell, wall });
        }
    }
}

fn tuning_is_safe(state: &State) -> bool {
    let (settings, allies) = (&state.settings, &state.allies);
    let (old, new) = (settings.tuning(), settings.requested_tuning());
    let contact = |tuning: &crate::Tuning| tuning.body_radius() + tuning.lane_half_width();
    let riskier = new.top_speed() > old.top_speed() || contact(new) > contact(old);
    let safe = |(id, body): (AllyId, &BodyState)| {
        is_safe(state, new.lane_half_width(), built(id, body.pos, settings.coming_build(id.into(), body)))
    };
    (!riskier || allies.bodies().all(safe))
        && (new.body_radius() <= old.body_radius() || everyone_fits(state))
}

fn change_tuning(state: &mut State) {
    let Some(tuning) = state.settings.waiting_tuning.take() else { return };
    state.settings.tuning = tuning;
    state.refit_bodies();
    for (id, body) in state.allies.bodies_mut().chain(state.waiting.allies.bodies_mut()) {
        body.grow(state.settings.build(id.into(), body));
    }
}

/// An ally with the radius and the top speed that it has now, and not those that it is waiting for.
fn as_it_is(id: AllyId, body: &BodyState) -> Body {
    built(id, body.pos, Build { radius: body.radius, top_speed: body.top_speed, full_hp: body.full_hp })
}

fn built(id: AllyId, pos: Vec2, Build { radius, top_speed, .. }: Build) -> Body {
    Body { id, pos, top_speed: speed_limit(id, top_speed), radius, room: radius }
}

/// Whether a body would pass the guard against the rest of every bullet's flight.
fn is_safe(state: &State, half_width: f32, body: Body) -> bool {
    // Bodies move before bullets do, which is a tick's head start. Half the usual room for rounding lets a
    // bullet that only just passed the guard when it was fired pass here too.
    let needed = body.radius + half_width + body.top_speed * TICK + guard::ROUNDING / 2.0;
    state.settings.without.contains(Mechanism::TriggerGuard)
        || state.bullets.iter().filter(|bullet| body.id != AllyId::Agent(bullet.by)).all(|bullet| {
            let rest = Segment::new(bullet.pos(), bullet.path.end());
            guard::closest_approach(&rest, body.pos, body.top_speed / bullet.speed) > needed
        })
}

/// Every point at which an ally stands or is about to, with its body.
fn occupied(state: &State) -> impl Iterator<Item = (Vec2, &BodyState)> {
    let standing =
        state.allies.bodies().chain(state.waiting.allies.bodies()).map(|(_, body)| (body.pos, body));
    standing.chain(state.allies.bystanders.iter().map(|bystander| (bystander.next_pos, &bystander.body)))
}

fn is_empty(state: &State, cell: Cell) -> bool {
    let clear_of = |pos: Vec2, radius: f32| cell.nearest_point(pos).distance(pos) >= radius - 1e-4;
    let mut squads = state.allies.squads.iter().chain(&state.waiting.allies.squads);
    let mut targets = state.targets.iter().filter(|target| target.is_alive());
    occupied(state).all(|(pos, body)| clear_of(pos, body.radius))
        && squads.all(|squad| squad.agents.iter().all(|agent| clear_of(squad.anchor, agent.body.radius)))
        && targets.all(|target| clear_of(target.body.pos, target.body.footing()))
}

/// Whether every ally has room for the radius that it is waiting for.
fn everyone_fits(state: &State) -> bool {
    let agents = || state.allies.agents().map(|agent| &agent.body);
    let apart = |a: &BodyState, b: &BodyState| a.pos.distance(b.pos) >= (a.room + b.room) * SOLID;
    occupied(state).all(|(pos, body)| state.grid().fits(pos, body.room))
        && agents().enumerate().all(|(index, a)| agents().take(index).all(|b| apart(a, b)))
}

fn insert_in_order<T, Id: Ord>(list: &mut Vec<T>, item: T, id: impl Fn(&T) -> Id) {
    list.insert(list.partition_point(|other| id(other) < id(&item)), item);
}
