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
mod begun_steps;
mod detours;
mod floor;
mod giving_way;
pub(crate) mod steps;
pub(crate) mod tangles;
pub(super) mod tickets;
mod turns;
mod walker;
mod ways;

use alloc::vec::Vec;

use tile_map::{Cell, Grid};

use self::{
    barriers::Ground,
    begun_steps::LONGEST_STEP,
    floor::Floor,
    steps::Step,
    walker::{Status, Walker},
    ways::LONGEST_WAY,
};
use crate::{
    body::agent::{Agent, CellStep},
    ids::{AgentId, BodyId, TeamId},
    memory::make_room,
    nav::{
        Nav,
        search::{MOST_CELLS, Search},
    },
    scene::Scene,
    space::{Obstacle, Space},
    squad::{
        Squad,
        anchor::{hurry, pace},
        roster::Roster,
    },
    time::TICKS_PER_SECOND,
};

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
    search: Search,
    /// The way to the refuge that was last found.
    detour: Vec<Cell>,
    /// The way that is being claimed.
    legs: Vec<(Cell, (i32, i32))>,
}

impl Traffic {
    pub fn make_room(&mut self, agents: usize) {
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

    /// Whether any agent is in traffic in this tick.
    pub fn is_running(&self) -> bool {
        !self.all_steps.is_empty()
    }

    /// What traffic has the agent at an index do in this tick, if anything.
    #[inline]
    pub fn step_of_agent(&self, index: usize) -> Option<Step> {
        *self.all_steps.get(index)?
    }

    /// Decides the step of every agent that is in traffic.
    pub fn direct(
        &mut self,
        scene: Scene<'_>,
        (space, solids): (&Space, &mut Vec<(BodyId, Obstacle)>),
        nav: &mut Nav,
        roster: &mut Roster<'_>,
    ) {
        self.all_steps.clear();
        let (mut last, mut fields) = (None, 0);
        while let Some(team) = next_team_in_traffic(roster, last) {
            let ground = &mut Ground { grid: scene.grid, space, team, solids };
            let squads = roster.iter().filter(|(squad, _)| squad.team == team);
            self.list_walkers(scene.grid, squads.clone().map(|(_, agents)| agents));
            for (index, agent) in squads.clone().flat_map(|(_, agents)| agents).enumerate() {
                if agent.tangled {
                    self.untangle(ground, index, agent.body.top_speed);
                }
            }
            let mut first = 0;
            for (squad, agents) in squads {
                for (index, agent) in (first..).zip(agents) {
                    if let Some(refuge) = agent.refuge.filter(|_| !agent.tangled) {
                        self.find_way_out(ground, index, refuge);
                    }
                }
                if squad.is_in_traffic() {
                    fields += 1;
                    nav.keep_traffic_fields(fields);
                    let paths = (&mut nav.traffic_fields[fields - 1], &mut nav.far_paths);
                    self.find_ways(ground, paths, squad, agents, first);
                    self.sidle(scene.grid, &scene.config.tuning, squad, agents, first);
                }
                first += agents.len();
            }
            self.order_turns(scene.tick);
            self.take_turns(ground);
            self.brush_past();
            self.report_to_team(scene, team, roster);
            last = Some(team);
        }
    }

    fn report_to_team(&mut self, scene: Scene<'_>, team: TeamId, roster: &mut Roster<'_>) {
        self.all_steps.resize(roster.agent_count(), None);
        let mut first = 0;
        for (squad, agents) in roster.iter_mut().filter(|(squad, _)| squad.team == team) {
            self.report(scene, first, squad, agents);
            self.all_steps[squad.range()].copy_from_slice(&self.steps[first..][..agents.len()]);
            first += agents.len();
        }
    }

    fn list_walkers<'a>(&mut self, grid: &Grid, squads: impl Iterator<Item = &'a [Agent]>) {
        self.walkers.clear();
        self.ways.clear();
        for (number, agents) in squads.enumerate() {
            self.walkers.extend(agents.iter().map(|agent| Walker::idle(agent, number)));
        }
        self.steps.clear();
        self.steps.resize(self.walkers.len(), None);
        self.floor.clear(self.walkers.len());
        for (index, walker) in self.walkers.iter_mut().enumerate().rev().filter(|(_, it)| !it.is_tangled) {
            walker.cellmate = self.floor.at_mut(walker.cell).occupant.replace(index);
        }
        self.resume_steps(grid);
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
    fn report(&mut self, scene: Scene<'_>, first: usize, squad: &mut Squad, agents: &mut [Agent]) {
        let (tuning, shift, moving) = (&scene.config.tuning, squad.shift, !squad.is_holding());
        let had_ticket = squad.is_in_traffic();
        let slowest = agents.iter().map(|agent| pace(agent, shift, tuning)).fold(f32::MAX, f32::min);
        let mut met = false;
        for (index, agent) in (first..).zip(agents) {
            // A squad on the move that is in the way takes a ticket, and so does more than stand aside.
            self.keep_aside(index, agent, moving && !had_ticket);
            let walker = &self.walkers[index];
            met |= walker.met;
            agent.tangled = walker.is_tangled;
            agent.cell_step = walker.step().map(|to| {
                let same = agent
                    .cell_step
                    .filter(|step| (step.from, step.to) == (walker.cell, to) && step.ticks < LONGEST_STEP);
                CellStep {
                    from: walker.cell,
                    to,
                    yielding: walker.status == Status::Yielding(to),
                    ticks: same.map_or(0, |step| step.ticks + 1),
                }
            });
            if self.steps[index].is_none()
                && (walker.status != Status::Open || agent.timers.giving_way > 0 || moving && had_ticket)
            {
                let hurry = hurry(agent, shift, tuning);
                let level = if moving { slowest * tuning.anchor_pace() } else { hurry };
                self.steps[index] = Some(self.step_of(scene.grid, index, level, hurry));
            }
        }
        tickets::renew(squad, scene.tick, met);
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
    fn is_by_the_way_of(&self, walker: &Walker, other: Option<AgentId>) -> bool {
        let Some(other) = self.walkers.iter().position(|walker| Some(walker.id) == other) else {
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

/// Whether an agent is tangled, is in the middle of a step, or is waiting or giving way.
#[inline]
pub(crate) fn is_involved(agent: &Agent) -> bool {
    agent.timers.giving_way > 0 || agent.waiting_for.is_some() || agent.cell_step.is_some() || agent.tangled
}

/// The first team after `last` that has a ticket, or an agent that is involved.
fn next_team_in_traffic(roster: &Roster<'_>, last: Option<TeamId>) -> Option<TeamId> {
    let involved = roster.iter().filter(|(squad, agents)| {
        squad.is_in_traffic() || !squad.is_asleep() && agents.iter().any(is_involved)
    });
    involved.map(|(squad, _)| squad.team).filter(|&team| Some(team) > last).min()
}
