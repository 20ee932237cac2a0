//! One squad's script: turning its steps into a command for each tick.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use squad_core::{BodyId, Command, Event, NewSquad, Order, Sim, SquadId, Vec2};

use super::{
    flail::Flail,
    format::{SquadPlan, Step},
    unfinished::Unfinished,
};
use crate::{Session, error::Error};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SquadScript {
    pub enters: u64,
    pub entry: NewSquad,
    /// Blades to hand out once a late squad has entered.
    pub blades_due: usize,
    pub id: Option<SquadId>,
    steps: VecDeque<Step>,
    /// How many steps have begun.
    pub begun: usize,
    /// The step in progress, with the ticks that it has left.
    doing: Option<(u64, Motion)>,
    /// Orders that last, given by a step that has begun and not yet sent.
    orders: Command,
    /// Whether the squad may still be on its way to where a step sent it.
    pub is_sent: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Motion {
    Straight(Vec2),
    /// An order, and whether the squad has been told.
    Ordered(Order, bool),
    /// The order has been carried out.
    Arrived,
    #[serde(rename = "random")]
    Flail(Flail),
}

impl SquadScript {
    /// `id` is that of a squad that is there from the start.
    pub fn new(plan: SquadPlan, entry: NewSquad, id: Option<SquadId>) -> Self {
        Self {
            enters: plan.enters.ticks,
            entry,
            blades_due: if id.is_some() { 0 } else { plan.blades },
            id,
            steps: plan.script.into(),
            begun: 0,
            doing: None,
            orders: Command::default(),
            is_sent: false,
        }
    }

    pub fn is_running(&self) -> bool {
        self.doing.is_some()
    }

    /// Drops the steps that are left.
    pub fn end(&mut self) {
        (self.steps, self.doing) = (VecDeque::new(), None);
    }

    /// Has the squad stand for the rest of a step whose order it has begun, and takes that order out of this tick's commands.
    pub fn drop_order(&mut self, sim: &Sim, commands: &mut [(SquadId, Command)]) {
        let Some((_, motion)) = &mut self.doing else { return };
        let (Some(id), &mut Motion::Ordered(order, _)) = (self.id, &mut *motion) else { return };
        if sim.squad(id).is_some_and(|squad| squad.order() == Some(order)) {
            *motion = Motion::Straight(Vec2::ZERO);
            commands
                .iter_mut()
                .filter(|(squad, _)| *squad == id)
                .for_each(|(_, command)| _ = command.order.take_if(|given| *given == order));
        }
    }

    /// This tick's command, or `None` once the script has ended.
    pub fn command(&mut self, session: &mut Session) -> Result<Option<Command>, Error> {
        loop {
            if let Some((ticks_left @ 1.., motion)) = &mut self.doing
                && let Some(mut command) = motion.next(session.sim())
            {
                *ticks_left -= 1;
                command.shift |= self.orders.shift;
                command.cycle |= std::mem::take(&mut self.orders.cycle);
                command.formation = self.orders.formation.take().or(command.formation);
                command.aim = self.orders.aim.take().or(command.aim);
                (command.fire, command.focus) = (self.orders.fire.take(), self.orders.focus.take());
                return Ok(Some(command));
            }
            self.doing = None;
            let Some(step) = self.steps.pop_front() else { return Ok(None) };
            self.begin(step, session)?;
        }
    }

    /// Takes in the tick that just ran.
    pub fn observe(&mut self, sim: &Sim) {
        let arrival =
            |event: &Event| matches!(event, Event::Arrived { squad, .. } if Some(*squad) == self.id);
        if let Some((_, motion @ Motion::Ordered(_, true))) = &mut self.doing
            && self.id.and_then(|id| sim.squad(id)).is_some_and(|squad| squad.order().is_none())
            && sim.events().iter().any(arrival)
        {
            *motion = Motion::Arrived;
        }
    }

    /// A warning, if the tick that just ran was the last of a `go_to` step whose squad has not arrived.
    pub fn late_walk(&self, squad: usize, sim: &Sim) -> Option<Unfinished> {
        let Some((0, Motion::Ordered(Order::GoTo { goal } | Order::Engage { goal }, _))) = self.doing else {
            return None;
        };
        let distance = sim.squad(self.id?)?.anchor().distance(goal);
        Some(Unfinished::Walk { squad, step: self.begun.saturating_sub(1), goal, distance })
    }

    /// The most ticks that it can still last, once it has entered.
    pub fn ticks_left(&self) -> u64 {
        let steps = self.steps.iter().map(|step| step.seconds.ticks);
        steps.chain(self.doing.as_ref().map(|&(left, _)| left)).fold(0, u64::saturating_add)
    }

    /// Adds an order to stop, if the step that sent the squad somewhere has ended before it got there.
    pub fn with_stop(&mut self, command: Option<Command>, sim: &Sim) -> Option<Command> {
        let sends = command.is_some_and(|command| command.order.is_some());
        let overruns = !sends
            && self.is_sent
            && self.id.is_some_and(|id| {
                sim.squad(id).map_or(sim.inspect().is_waiting(id), |squad| squad.order().is_some())
            });
        self.is_sent = sends || overruns;
        if overruns { Some(command.unwrap_or_default().with_order(Order::Stop)) } else { command }
    }

    fn begin(&mut self, step: Step, session: &mut Session) -> Result<(), Error> {
        let motion = match (step.go_to, step.follow, step.random) {
            (Some(goal), ..) if step.engage => Motion::Ordered(Order::Engage { goal }, false),
            (Some(goal), ..) => Motion::Ordered(Order::GoTo { goal }, false),
            (_, Some(leader), _) => Motion::Ordered(Order::Follow { leader }, false),
            (.., Some(seed)) => Motion::Flail(Flail::new(seed)),
            _ => Motion::Straight(step.direction.unwrap_or_default().normalize_or_zero()),
        };
        self.doing = Some((step.seconds.ticks, motion));
        self.begun = self.begun.saturating_add(1);
        self.orders.shift = step.shift;
        self.orders.fire = step.fire.or(self.orders.fire);
        self.orders.focus = step.focus.map(|order| order.0).or(self.orders.focus);
        self.orders.cycle |= step.cycle;
        self.orders.formation = step.formation.or(self.orders.formation);
        self.orders.aim = step.aim.map(|order| order.0).or(self.orders.aim);
        if !step.set.is_empty() {
            session.edit(step.set.into())?;
        }
        Ok(())
    }
}

impl Motion {
    /// `None` when a walk has arrived.
    fn next(&mut self, sim: &Sim) -> Option<Command> {
        match self {
            Self::Straight(direction) => Some(Command::walk(*direction)),
            Self::Flail(flail) => Some(flail.next()),
            // A squad whose leader is gone stands for the rest of the step.
            Self::Ordered(Order::Follow { leader }, true)
                if sim.bystander(*leader).is_none()
                    && !sim.inspect().is_waiting(BodyId::Bystander(*leader)) =>
            {
                Some(Command::default())
            }
            Self::Ordered(order, is_told) => {
                *is_told = true;
                Some(Command::default().with_order(*order))
            }
            Self::Arrived => None,
        }
    }
}
