//! Traffic: the planner that moves agents wherever steering cannot.
//!
//! A squad that is held up takes a ticket, and until it is clear its agents walk from cell to cell, one to a cell, in
//! the order of the tickets. Nothing of this runs while no squad has one. Every tick is worked out afresh
//! from where the agents stand and the steps that they have begun.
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
mod passing;
mod report;
mod steps;
pub(crate) mod tangles;
pub(crate) mod tickets;
mod turns;
mod vicinity;
mod walker;
mod ways;

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Cell;

use self::{
    barriers::Ground,
    floor::Floor,
    vicinity::Vicinity,
    walker::{Status, Walker},
    ways::LONGEST_WAY,
};
use crate::{
    body::{agent::Agent, gait::StepKind},
    ids::{BodyId, TeamId},
    memory::make_room,
    nav::{
        Nav,
        search::{MOST_CELLS, Search},
    },
    scene::Scene,
    space::{Obstacle, Space},
    squad::{Squad, roster::Roster},
};

/// Two walkers whose edges are this near are brushing against each other.
const BRUSH: f32 = 0.05;

/// Working memory for the traffic of one tick.
#[derive(Debug, Default)]
pub(crate) struct Traffic {
    /// For every agent in order, the velocity that is planned for it, if any. It is empty if there is no traffic.
    all_velocities: Vec<Option<Vec2>>,
    /// The index of each squad of the team that is being directed that is in traffic, or near one that is.
    taking_part: Vec<usize>,
    /// Their agents, in order.
    walkers: Vec<Walker>,
    /// The same for each of them.
    velocities: Vec<Option<Vec2>>,
    /// For each of those squads, whether solid bodies bar it.
    barred: Vec<bool>,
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
            make_room(&mut self.velocities, agents);
            make_room(&mut self.all_velocities, agents);
            make_room(&mut self.turns, agents);
            make_room(&mut self.barred, agents);
            make_room(&mut self.taking_part, agents);
            make_room(&mut self.ways, 2 * agents * LONGEST_WAY + MOST_CELLS);
            make_room(&mut self.detour, MOST_CELLS);
            make_room(&mut self.legs, LONGEST_WAY + 1);
            self.floor.make_room(agents);
            self.search.make_room();
        }
    }

    /// Whether any agent is in traffic in this tick.
    pub fn is_running(&self) -> bool {
        !self.all_velocities.is_empty()
    }

    /// The velocity that traffic gives the agent at an index in this tick, unless it is left to steer.
    #[inline]
    pub fn velocity_of_agent(&self, index: usize) -> Option<Vec2> {
        *self.all_velocities.get(index)?
    }

    /// Decides the step of every agent that is in traffic.
    pub fn direct(
        &mut self,
        scene: Scene<'_>,
        (space, solids): (&Space, &mut Vec<(BodyId, Obstacle)>),
        nav: &mut Nav,
        roster: &mut Roster<'_>,
    ) {
        self.all_velocities.clear();
        let (mut last, mut fields) = (None, 0);
        while let Some(team) = next_team_in_traffic(scene, roster, last) {
            let layer = scene.layer_of(team);
            let ground = &mut Ground { layer, grid: &layer.grid, space, team, solids };
            let held_up = roster
                .iter()
                .filter(|&(squad, agents)| squad.team == team && is_in_traffic(scene, squad, agents));
            let vicinity = Vicinity::of(held_up.flat_map(|(_, agents)| agents));
            let mut taking_part = core::mem::take(&mut self.taking_part);
            taking_part.clear();
            taking_part.extend(
                roster
                    .iter()
                    .filter(|(squad, agents)| squad.team == team && vicinity.holds_any(agents))
                    .map(|(squad, _)| squad.index),
            );
            let squads = taking_part.iter().map(|&index| roster.get(index));
            self.list_walkers(squads.clone());
            self.resume_steps(ground.grid, scene.tick);
            for (index, agent) in squads.clone().flat_map(|(_, agents)| agents).enumerate() {
                if agent.is_tangled() {
                    self.untangle(ground, index, agent.body.top_speed);
                }
            }
            let mut first = 0;
            for (squad, agents) in squads {
                for (index, agent) in (first..).zip(agents) {
                    if let Some(refuge) = agent.refuge.filter(|_| !agent.is_tangled()) {
                        self.find_way_out(ground, index, refuge);
                    }
                }
                let is_barred = tickets::is_planned(scene, squad, agents) && {
                    fields += 1;
                    nav.keep_traffic_fields(fields);
                    let paths = (nav.traffic_fields[fields - 1].on(layer), &mut nav.far_paths);
                    self.find_ways(scene.config, ground, paths, (squad, agents), first)
                };
                self.barred.push(is_barred);
                first += agents.len();
            }
            self.order_turns(scene.tick);
            self.take_turns(ground);
            self.brush_past();
            self.report_to_squads(scene, &taking_part, roster);
            self.taking_part = taking_part;
            last = Some(team);
        }
    }

    fn list_walkers<'a>(&mut self, squads: impl Iterator<Item = (&'a Squad, &'a [Agent])>) {
        self.walkers.clear();
        self.ways.clear();
        self.barred.clear();
        for (number, (squad, agents)) in squads.enumerate() {
            let home = squad.is_holding().then_some(squad.anchor);
            self.walkers.extend(agents.iter().map(|agent| Walker { home, ..Walker::idle(agent, number) }));
        }
        self.velocities.clear();
        self.velocities.resize(self.walkers.len(), None);
        self.floor.clear(self.walkers.len());
        for (index, walker) in self.walkers.iter_mut().enumerate().rev().filter(|(_, it)| !it.is_tangled) {
            walker.cellmate = self.floor.at_mut(walker.cell).occupant.replace(index);
        }
    }

    /// Has anyone who is brushed by a walker, or is beside two that are passing, keep to their own cell.
    fn brush_past(&mut self) {
        for index in 0..self.walkers.len() {
            let Walker { cell, pos, radius, .. } = self.walkers[index];
            let Some(kind) = self.walkers[index].step_kind() else { continue };
            for near in Cell::between(cell.offset(-1, -1), cell.offset(1, 1)) {
                let mut next = self.floor.at(near).occupant;
                while let Some(other) = next {
                    let walker = &self.walkers[other];
                    next = walker.cellmate;
                    let is_brushed = !walker.queues_with(&self.walkers[index])
                        && walker.pos.distance(pos) < walker.radius + radius + BRUSH;
                    if walker.status == Status::Open && (is_brushed || matches!(kind, StepKind::Past(_))) {
                        self.walkers[other].status = Status::Waiting;
                        self.meet(other, index);
                    }
                }
            }
        }
    }
}

/// Whether the planner has an agent, or it is giving way.
#[inline]
pub(crate) fn is_involved(agent: &Agent) -> bool {
    agent.gait.is_planned() || agent.timers.giving_way > 0 || agent.waiting_for.is_some()
}

/// Whether a squad has to be planned for, or has an agent that is involved.
#[inline]
fn is_in_traffic(scene: Scene<'_>, squad: &Squad, agents: &[Agent]) -> bool {
    tickets::is_planned(scene, squad, agents) || !squad.is_asleep() && agents.iter().any(is_involved)
}

fn next_team_in_traffic(scene: Scene<'_>, roster: &Roster<'_>, last: Option<TeamId>) -> Option<TeamId> {
    let involved = roster.iter().filter(|&(squad, agents)| is_in_traffic(scene, squad, agents));
    involved.map(|(squad, _)| squad.team).filter(|&team| Some(team) > last).min()
}
