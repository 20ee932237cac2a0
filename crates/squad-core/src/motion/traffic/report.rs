//! Writing what the planner has decided into the squads and their agents.

use tile_map::Cell;

use super::{
    Traffic, tickets,
    walker::{Status, Walker},
};
use crate::{
    body::{
        agent::{Agent, Errand},
        gait::{CellStep, Gait, StepKind},
    },
    ids::AgentId,
    motion::errands::HEADWAY,
    scene::Scene,
    squad::{
        Squad,
        anchor::{hurry, pace, squad_pace},
        roster::Roster,
    },
    time::{TICKS_PER_SECOND, to_ticks},
};

/// One who has stepped aside stays there while the way of the squad that it did so for passes within this many cells.
const WAYSIDE: i32 = 2;
/// One who is cornered gives up its refuge after this many ticks.
const WAY_OUT: u32 = 30 * TICKS_PER_SECOND;
/// A tick in which it cannot get on counts as this many, since those in its way may have nowhere to go either.
const HELD_BACK: u32 = 8;

impl Traffic {
    pub(super) fn report_to_squads(&mut self, scene: Scene<'_>, squads: &[usize], roster: &mut Roster<'_>) {
        self.all_velocities.resize(roster.agent_count(), None);
        let mut first = 0;
        for (number, &index) in squads.iter().enumerate() {
            let (squad, agents) = roster.get_mut(index);
            squad.barred = self.barred[number];
            self.report(scene, first, squad, agents);
            self.all_velocities[squad.range()].copy_from_slice(&self.velocities[first..][..agents.len()]);
            first += agents.len();
        }
    }

    /// The squad's walkers begin at `first`.
    fn report(&mut self, scene: Scene<'_>, first: usize, squad: &mut Squad, agents: &mut [Agent]) {
        let (tuning, shift, is_moving, had_ticket) =
            (&scene.config.tuning, squad.shift, !squad.is_holding(), squad.is_in_traffic());
        let level = squad_pace(agents, shift, tuning) * tuning.anchor_pace();
        let mut met = false;
        for (index, agent) in (first..).zip(agents) {
            // A squad on the move that is in the way takes a ticket, and so does more than stand aside.
            self.keep_aside(index, agent, is_moving && !had_ticket, to_ticks(tuning.give_way_time()));
            let walker = &self.walkers[index];
            met |= walker.met;
            if !is_moving && walker.may_rest && walker.step().is_none() {
                agent.rest();
            } else if !is_moving && !walker.way.is_empty() && agent.refuge.is_none() {
                agent.errand = if agent.errand == Errand::AtSlot { Errand::ToSlot } else { agent.errand };
                tickets::take(squad, scene.tick);
            }

            let gait = match walker.status {
                _ if walker.is_tangled => Gait::Tangled,
                Status::Stepping(step) => Gait::Stepping(step),
                Status::Open if agent.timers.giving_way == 0 && !(is_moving && had_ticket) => Gait::Steering,
                _ if walker.closed_up => Gait::ClosedUp,
                _ => Gait::Waiting,
            };
            let (hurry, passing) =
                (hurry(agent, shift, tuning), pace(agent, shift, tuning) * tuning.passing_pace());
            take_gait(agent, gait, level.min(passing));
            if gait.is_planned() && gait != Gait::Tangled {
                self.velocities[index] = Some(self.velocity_of(
                    scene.grid,
                    index,
                    [if is_moving { level } else { hurry }, passing, hurry],
                ));
            }
        }
        tickets::renew(squad, scene.tick, met);
    }

    /// Starts, keeps up or ends an agent's giving way. Once it is aside, it stays for `linger` ticks.
    fn keep_aside(&self, index: usize, agent: &mut Agent, takes_ticket: bool, linger: u32) {
        let walker = &self.walkers[index];
        let asker = walker.waiting_for.map(|other| &self.walkers[other]);
        let was_giving_way = agent.timers.giving_way > 0;
        let is_yielding = walker.step_kind().is_some_and(|kind| kind != StepKind::Onward);
        // The wait begins when it has stepped aside.
        if !is_yielding {
            let ticks = if agent.refuge.is_some() && walker.step().is_none() { HELD_BACK } else { 1 };
            agent.timers.giving_way = agent.timers.giving_way.saturating_sub(ticks);
        }
        if walker.refuge.is_some() {
            (agent.refuge, agent.timers.giving_way) = (walker.refuge, WAY_OUT);
        } else if agent.refuge.is_some() {
            if walker.way.is_empty() || agent.timers.giving_way == 0 {
                (agent.refuge, agent.timers.giving_way) = (None, linger);
            }
        } else if !walker.is_at_leisure() {
            agent.timers.giving_way = 0;
        } else if asker.is_some_and(|asker| !takes_ticket && !asker.queues_with(walker))
            || was_giving_way && self.is_by_the_way_of(walker, agent.waiting_for)
        {
            agent.timers.giving_way = linger;
        } else if was_giving_way && agent.timers.giving_way == 0 {
            agent.recall();
        }
        let still_aside = agent.waiting_for.filter(|_| agent.timers.giving_way > 0 || is_yielding);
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

/// Gives an agent a gait, and counts the ticks in which it has got nowhere with one step. `pace` is the least at which
/// it would take a step that nothing hindered.
fn take_gait(agent: &mut Agent, gait: Gait, pace: f32) {
    match gait {
        Gait::Stepping(CellStep { from, to, .. }) if agent.gait == gait => {
            let headway = agent.body.velocity.dot(to.centre() - from.centre());
            agent.timers.stalled = agent.timers.stalled.saturating_add((headway < HEADWAY * pace).into());
        }
        _ if gait.step().or(agent.gait.step()).is_some() => agent.timers.stalled = 0,
        _ => {}
    }
    if gait.is_planned() || agent.gait.is_planned() {
        agent.gait = gait;
    }
}
