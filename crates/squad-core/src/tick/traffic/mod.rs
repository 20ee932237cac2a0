//! Traffic: passing, giving way and taking turns.
//!
//! Local steering cannot settle who goes first. So a squad that is held up takes a ticket, and until it is clear its
//! agents walk from cell to cell, one to a cell, in the order of the tickets. Nothing of this runs while no squad has
//! one. Every tick is worked out afresh from where the agents stand and the steps that they have begun.
//!
//! Each team has a traffic of its own, to which enemies are solid bodies that give way to nobody.
//!
//! The constants of this module and those under it are fixed. They are measured in cells and in steps between cells,
//! and are set against one another so that every jam clears. A game tunes the speeds and radii that they work on.

mod barriers;
mod detours;
mod floor;
mod giving_way;
mod search;
mod steps;
mod strides;
pub(super) mod tangles;
pub(super) mod tickets;
mod turns;
mod walker;
mod ways;

use alloc::vec::Vec;

use tile_map::{Cell, Grid, PathField};

pub(crate) use self::steps::Step;
use self::{
    barriers::Ground,
    floor::Floor,
    search::{MOST_CELLS, Search},
    strides::LONGEST_STRIDE,
    walker::{Status, Walker},
    ways::LONGEST_WAY,
};
use super::{
    Frozen,
    anchor::{hurry, pace},
    far_ways::FarWays,
    scratch::FIELD_REACH,
};
use crate::{
    Agent, BodyId, Squad, TICKS_PER_SECOND, TeamId,
    near::{Crowd, Obstacle, make_room},
    world::agent::Stride,
};

/// Room is made beforehand for this many squads to be in traffic at once.
const FIELDS: usize = 16;
/// One who has stepped aside stays there for this many ticks after the last of the others has gone by.
const LINGER: u32 = TICKS_PER_SECOND / 2;
/// It stays while the way of the squad that it stepped aside for passes within this many cells.
const WAYSIDE: i32 = 2;
/// One who is cornered gives up its refuge after this many ticks.
const WAY_OUT: u32 = 30 * TICKS_PER_SECOND;
/// A tick in which it cannot get on counts as this many, since those in its way may have nowhere to go either.
const HELD_BACK: u32 = 8;
/// Two walkers whose edges are this near are brushing against each other.
const BRUSH: f32 = 0.05;

/// Working memory for the traffic of one tick.
#[derive(Debug, Default)]
pub(crate) struct Traffic {
    /// For every agent in order, any step. It is empty if there is no traffic.
    all_steps: Vec<Option<Step>>,
    /// The agents of the team that is being directed, in order.
    walkers: Vec<Walker>,
    /// For each of them, any step.
    steps: Vec<Option<Step>>,
    /// The ways of all walkers, end to end.
    ways: Vec<Cell>,
    turns: Vec<usize>,
    floor: Floor,
    /// One for each squad with a ticket, in order.
    fields: Vec<PathField>,
    search: Search,
    /// The way to the refuge that was last found.
    detour: Vec<Cell>,
    /// The way that is being claimed.
    legs: Vec<(Cell, (i32, i32))>,
}

impl Traffic {
    pub fn prepare(&mut self, squads: usize, agents: usize, doors: &[(Cell, bool)]) {
        for &(cell, _) in doors {
            self.fields.iter_mut().for_each(|field| field.forget_near(cell));
        }
        self.keep_fields(squads.min(FIELDS));
        if self.walkers.capacity() < agents {
            make_room(&mut self.walkers, agents);
            let agents = self.walkers.capacity();
            make_room(&mut self.steps, agents);
            make_room(&mut self.all_steps, agents);
            make_room(&mut self.turns, agents);
            make_room(&mut self.ways, 2 * agents * LONGEST_WAY + MOST_CELLS);
            make_room(&mut self.detour, MOST_CELLS);
            make_room(&mut self.legs, LONGEST_WAY + 1);
            self.floor.make_room(agents);
            self.search.make_room();
        }
    }

    pub fn forget_ways(&mut self) {
        self.fields.iter_mut().for_each(PathField::forget);
    }

    pub fn all_steps(&self) -> &[Option<Step>] {
        &self.all_steps
    }

    /// Decides the step of every agent that is in traffic.
    pub fn direct(
        &mut self,
        frozen: Frozen<'_>,
        crowd: &Crowd,
        solids: &mut Vec<(BodyId, Obstacle)>,
        far_ways: &mut FarWays,
        squads: &mut [Squad],
    ) {
        self.all_steps.clear();
        let (mut last, mut fields) = (None, 0);
        while let Some(team) = next_team_in_traffic(squads, last) {
            let ground = &mut Ground { grid: frozen.grid, crowd, targets: frozen.targets, team, solids };
            self.list_walkers(frozen.grid, of_team(squads, team));
            for (index, agent) in of_team(squads, team).flat_map(|squad| &squad.agents).enumerate() {
                if agent.tangled {
                    self.untangle(ground, index, agent.body.top_speed);
                }
            }
            for (first, squad) in with_first_walkers(of_team(squads, team)) {
                for (index, agent) in (first..).zip(&squad.agents) {
                    if let Some(refuge) = agent.refuge.filter(|_| !agent.tangled) {
                        self.find_way_out(ground, index, refuge);
                    }
                }
                if squad.is_in_traffic() {
                    fields += 1;
                    self.keep_fields(fields);
                    self.find_ways(ground, far_ways, squad, first, fields - 1);
                    self.sidle(frozen.grid, &frozen.derived.tuning, squad, first);
                }
            }
            self.order_turns(frozen.tick);
            self.take_turns(ground);
            self.brush_past();
            self.report_to_team(frozen, team, squads);
            last = Some(team);
        }
    }

    fn report_to_team(&mut self, frozen: Frozen<'_>, team: TeamId, squads: &mut [Squad]) {
        self.all_steps.resize(squads.iter().map(|squad| squad.agents.len()).sum(), None);
        let (mut first_walker, mut first_agent) = (0, 0);
        for squad in squads {
            let count = squad.agents.len();
            if squad.team() == team {
                self.report(frozen, first_walker, squad);
                self.all_steps[first_agent..][..count].copy_from_slice(&self.steps[first_walker..][..count]);
                first_walker += count;
            }
            first_agent += count;
        }
    }

    fn keep_fields(&mut self, count: usize) {
        if self.fields.len() < count {
            self.fields.resize_with(count, || PathField::new(FIELD_REACH).keeping_right());
        }
    }

    fn list_walkers<'a>(&mut self, grid: &Grid, squads: impl Iterator<Item = &'a Squad>) {
        self.walkers.clear();
        self.ways.clear();
        for (number, squad) in squads.enumerate() {
            self.walkers.extend(squad.agents.iter().map(|agent| Walker::idle(agent, number)));
        }
        self.steps.clear();
        self.steps.resize(self.walkers.len(), None);
        self.floor.clear(self.walkers.len());
        for (index, walker) in self.walkers.iter_mut().enumerate().rev().filter(|(_, it)| !it.is_tangled) {
            walker.cellmate = self.floor.at_mut(walker.cell).occupant.replace(index);
        }
        self.resume_strides(grid);
    }

    /// Has anyone who stands off the middle of their cell, and is brushed by a walker, draw in.
    fn brush_past(&mut self) {
        for index in 0..self.walkers.len() {
            let Walker { cell, pos, radius, .. } = self.walkers[index];
            if self.walkers[index].step().is_none() {
                continue;
            }
            for near in Cell::between(cell.offset(-1, -1), cell.offset(1, 1)) {
                let mut next = self.floor.at(near).occupant;
                while let Some(other) = next {
                    let walker = &self.walkers[other];
                    next = walker.cellmate;
                    if walker.status == Status::Open
                        && !walker.queues_with(&self.walkers[index])
                        && walker.pos.distance(pos) < walker.radius + radius + BRUSH
                    {
                        self.walkers[other].status = Status::Waiting;
                        self.meet(other, index);
                    }
                }
            }
        }
    }

    /// Writes what was decided into a squad, whose walkers begin at `first`.
    fn report(&mut self, frozen: Frozen<'_>, first: usize, squad: &mut Squad) {
        let (tuning, shift, moving) = (&frozen.derived.tuning, squad.shift, !squad.is_holding());
        let had_ticket = squad.is_in_traffic();
        let slowest = squad.agents.iter().map(|agent| pace(agent, shift, tuning)).fold(f32::MAX, f32::min);
        let mut met = false;
        for (index, agent) in (first..).zip(&mut squad.agents) {
            // A squad on the move that is in the way takes a ticket, and so does more than stand aside.
            self.keep_aside(index, agent, moving && !had_ticket);
            let walker = &self.walkers[index];
            met |= walker.met;
            agent.tangled = walker.is_tangled;
            agent.stride = walker.step().map(|to| {
                let same = agent.stride.filter(|stride| {
                    (stride.from, stride.to) == (walker.cell, to) && stride.ticks < LONGEST_STRIDE
                });
                Stride {
                    from: walker.cell,
                    to,
                    yielding: walker.status == Status::Yielding(to),
                    ticks: same.map_or(0, |stride| stride.ticks + 1),
                }
            });
            if self.steps[index].is_none()
                && (walker.status != Status::Open || agent.timers.giving_way > 0 || moving && had_ticket)
            {
                let hurry = hurry(agent, shift, tuning);
                let level = if moving { slowest * tuning.anchor_pace() } else { hurry };
                self.steps[index] = Some(self.step_of(frozen.grid, index, level, hurry));
            }
        }
        tickets::renew(squad, frozen.tick, met);
    }

    /// Starts, keeps up or ends an agent's giving way.
    fn keep_aside(&self, index: usize, agent: &mut Agent, takes_ticket: bool) {
        let walker = &self.walkers[index];
        let asker = walker.waiting_for.map(|other| &self.walkers[other]);
        let was_giving_way = agent.timers.giving_way > 0;
        // The wait begins when it has stepped aside.
        if !matches!(walker.status, Status::Yielding(_)) {
            let ticks = if agent.refuge.is_some() && walker.step().is_none() { HELD_BACK } else { 1 };
            agent.timers.giving_way = agent.timers.giving_way.saturating_sub(ticks);
        }
        if walker.refuge.is_some() {
            (agent.refuge, agent.timers.giving_way) = (walker.refuge, WAY_OUT);
        } else if agent.refuge.is_some() {
            if walker.way.is_empty() || agent.timers.giving_way == 0 {
                (agent.refuge, agent.timers.giving_way) = (None, LINGER);
            }
        } else if !walker.is_at_leisure() {
            agent.timers.giving_way = 0;
        } else if asker.is_some_and(|asker| !takes_ticket && !asker.queues_with(walker))
            || was_giving_way && self.is_by_the_way_of(walker, agent.waiting_for)
        {
            agent.timers.giving_way = LINGER;
        } else if was_giving_way && agent.timers.giving_way == 0 {
            agent.recall();
        }
        let still_aside = agent
            .waiting_for
            .filter(|_| agent.timers.giving_way > 0 || matches!(walker.status, Status::Yielding(_)));
        agent.waiting_for = asker
            .map(|asker| asker.id)
            .filter(|_| agent.refuge.is_none() || walker.refuge.is_some())
            .or(still_aside);
    }

    /// Whether a walker stands beside cells that another agent's squad has claimed.
    fn is_by_the_way_of(&self, walker: &Walker, other: Option<crate::AgentId>) -> bool {
        let Some(Ok(other)) = other.map(|id| self.walkers.binary_search_by_key(&id, |walker| walker.id))
        else {
            return false;
        };
        Cell::between(walker.cell.offset(-WAYSIDE, -WAYSIDE), walker.cell.offset(WAYSIDE, WAYSIDE))
            .filter_map(|cell| self.floor.at(cell).claim)
            .any(|claim| {
                self.walkers[claim.by].squad == self.walkers[other].squad
                    && self.walkers[claim.by].id != walker.id
            })
    }
}

/// The first team after `last` that has a ticket, or an agent that is tangled or still giving way.
fn next_team_in_traffic(squads: &[Squad], last: Option<TeamId>) -> Option<TeamId> {
    let is_involved = |agent: &Agent| {
        agent.timers.giving_way > 0 || agent.waiting_for.is_some() || agent.stride.is_some() || agent.tangled
    };
    let involved = squads
        .iter()
        .filter(|squad| squad.is_in_traffic() || !squad.is_asleep() && squad.agents.iter().any(is_involved));
    involved.map(Squad::team).filter(|&team| Some(team) > last).min()
}

fn of_team(squads: &[Squad], team: TeamId) -> impl Iterator<Item = &Squad> {
    squads.iter().filter(move |squad| squad.team() == team)
}

/// Each squad with the index of its first walker.
fn with_first_walkers<'a>(
    squads: impl Iterator<Item = &'a Squad>,
) -> impl Iterator<Item = (usize, &'a Squad)> {
    squads.scan(0, |next, squad| Some((core::mem::replace(next, *next + squad.agents.len()), squad)))
}
