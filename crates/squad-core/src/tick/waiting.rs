//! No change voids a shot in flight: each waits here until it is safe.
//!
//! The guard already counts waiting bodies, speeds and widths, so no new shot prolongs the wait.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Cell;

use crate::{
    AllyId, BodyId, Event, Mechanism, Segment, TICK, TeamId,
    rules::guard,
    world::{
        body::{BodyState, speed_limit},
        level::Wall,
        state::State,
    },
};

/// An ally as it would be after some change.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub id: AllyId,
    /// Only this team's bullets count, or all if there is none.
    pub team: Option<TeamId>,
    pub pos: Vec2,
    pub radius: f32,
    pub top_speed: f32,
    /// That of a bullet's path, under the tuning that it would have.
    pub half_width: f32,
}

impl Prospect {
    /// An ally as it is now, and not as it is waiting to be.
    pub fn of(id: AllyId, body: &BodyState, state: &State) -> Self {
        let half_width = state.settings.tuning().lane_half_width();
        Self {
            id,
            team: body.guarded_team(),
            pos: body.pos,
            radius: body.radius,
            top_speed: body.top_speed,
            half_width,
        }
    }

    /// Whether it would pass the guard against the rest of every bullet's flight, and every shell's blast.
    pub fn is_safe(self, state: &State) -> bool {
        if [Mechanism::TriggerGuard, Mechanism::Waiting]
            .into_iter()
            .any(|it| state.settings.without.contains(it))
        {
            return true;
        }
        let top_speed = speed_limit(self.id, self.top_speed);
        // Bodies move before bullets do, which is a tick's head start. Half the usual room for rounding lets a
        // bullet that only just passed the guard when it was fired pass here too.
        let needed = |width: f32| self.radius + width + top_speed * TICK + guard::ROUNDING / 2.0;
        state.bullets.iter().filter(|bullet| bullet.team.protects(self.team)).all(|bullet| {
            let rest = Segment::new(bullet.pos(), bullet.path.end());
            let approach = |start: f32| {
                guard::closest_approach(
                    rest.locate(self.pos),
                    (start, rest.length()),
                    top_speed / bullet.speed,
                )
            };
            let until_armed = (bullet.arming - bullet.flown).max(0.0);
            (self.id == AllyId::Agent(bullet.by) || approach(0.0) > needed(self.half_width))
                && (bullet.blast_radius == 0.0 || approach(until_armed) > needed(bullet.blast_radius))
        })
    }
}

/// Lets in each waiting squad and bystander that no bullet could reach.
pub(crate) fn admit_bodies(state: &mut State) {
    let may_enter = |state: &State, id, body: &BodyState| Prospect::of(id, body, state).is_safe(state);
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

/// Lets each squad and bystander change sides that no bullet of its new side could reach.
pub(crate) fn change_teams(state: &mut State, events: &mut Vec<Event>) {
    let may_join = |state: &State, id, body: &BodyState| {
        body.team != body.next_team
            && Prospect { team: body.next_team, ..Prospect::of(id, body, state) }.is_safe(state)
    };
    let mut join = |id: BodyId, body: &mut BodyState| {
        body.team = body.next_team;
        events.push(Event::TeamChanged { body: id, team: body.team });
    };
    for number in 0..state.allies.squads.len() {
        if state.allies.squads[number].agents.iter().all(|it| may_join(state, AllyId::Agent(it.id), &it.body))
        {
            state.allies.squads[number].agents.iter_mut().for_each(|it| join(it.id.into(), &mut it.body));
        }
    }
    for index in 0..state.allies.bystanders.len() {
        let id = state.allies.bystanders[index].id;
        if may_join(state, AllyId::Bystander(id), &state.allies.bystanders[index].body) {
            join(id.into(), &mut state.allies.bystanders[index].body);
        }
    }
}

/// Moves each ally that is waiting to be placed, if no bullet could reach it there.
pub(crate) fn place_bodies(state: &mut State, events: &mut Vec<Event>) {
    let mut places = core::mem::take(&mut state.waiting.places);
    places.retain(|&(id, to)| {
        let Some(body) = state.allies.body(id) else { return false };
        let (from, safe) = (body.pos, Prospect { pos: to, ..Prospect::of(id, body, state) }.is_safe(state));
        if safe {
            state.allies.place(id, to);
            events.push(Event::Placed { body: id.into(), from, to });
        }
        !safe
    });
    state.waiting.places = places;
}

/// Opens each waiting cell, and closes each that is empty.
pub(crate) fn change_cells(state: &mut State, events: &mut Vec<Event>) {
    while let Some(index) =
        state.waiting.cells.iter().position(|&(cell, wall)| wall == Wall::Open || is_empty(state, cell))
    {
        let (cell, wall) = state.waiting.cells.remove(index);
        if state.level.set_wall(cell, wall) {
            events.push(Event::CellChanged { cell, wall: wall != Wall::Open, low: wall == Wall::Low });
        }
    }
}

/// Every point at which an ally stands or is about to, with its body.
pub(super) fn occupied(state: &State) -> impl Iterator<Item = (Vec2, &BodyState)> {
    let standing =
        state.allies.bodies().chain(state.waiting.allies.bodies()).map(|(_, body)| (body.pos, body));
    let placed = state.ghosts().map(|(_, pos, body)| (pos, body));
    standing
        .chain(placed)
        .chain(state.allies.bystanders.iter().map(|bystander| (bystander.next_pos, &bystander.body)))
}

fn is_empty(state: &State, cell: Cell) -> bool {
    let clear_of = |pos: Vec2, radius: f32| cell.nearest_point(pos).distance(pos) >= radius - 1e-4;
    let mut squads = state.allies.squads.iter().chain(&state.waiting.allies.squads);
    let mut targets = state.targets.iter().filter(|target| target.is_alive());
    occupied(state).all(|(pos, body)| clear_of(pos, body.radius))
        && squads.all(|squad| squad.agents.iter().all(|agent| clear_of(squad.anchor, agent.body.radius)))
        && targets.all(|target| clear_of(target.body.pos, target.body.footing()))
}

fn insert_in_order<T, Id: Ord>(list: &mut Vec<T>, item: T, id: impl Fn(&T) -> Id) {
    list.insert(list.partition_point(|other| id(other) < id(&item)), item);
}
