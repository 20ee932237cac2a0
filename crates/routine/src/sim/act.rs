//! Carrying a plan out: walking from place to place, waiting for a thing, and doing.

use super::{
    Sim,
    agenda::{Plan, Stage},
};
use crate::{Cue, Goal, PlaceId, id::Seat, pack::map::Stock};

impl Sim {
    /// Does whatever has fallen due for a person.
    pub(super) fn wake(&mut self, seat: Seat) {
        let now = self.state.now;
        if self.state.members[seat].agenda.crossing.take_if(|&mut ends| ends <= now).is_some()
            && self.proceed(seat)
        {
            self.attend(seat);
            self.ask(seat, Cue::Arrival);
        }
        if self.state.members[seat].agenda.action_ends(&self.pack).is_some_and(|ends| ends <= now) {
            self.settle(seat);
            if let Some(Plan { goal: Goal::Meal(_), stage: Stage::Doing(began), .. }) = self.drop_plan(seat) {
                self.state.members[seat].agenda.ate = began;
            }
            self.ask(seat, Cue::Finished);
        }
        if let Some((_, cue)) = self.state.members[seat].agenda.review.take_if(|&mut (at, _)| at <= now) {
            self.settle(seat);
            if self.state.members[seat].agenda.place.is_none() {
                self.index.inside += 1;
                self.enter(seat, self.pack.map.entrance());
            }
            // The register does not wait for the queue.
            self.attend(seat);
            self.ask(seat, cue);
        }
        self.book(seat);
    }

    fn enter(&mut self, seat: Seat, place: PlaceId) {
        let agenda = &mut self.state.members[seat].agenda;
        agenda.place = Some(place);
        agenda.crossing = Some(self.state.now.plus_ticks(self.pack.map.crossing(place)));
    }

    /// Takes the next step of a walk, and says whether the walk is over.
    pub(super) fn proceed(&mut self, seat: Seat) -> bool {
        let agenda = &self.state.members[seat].agenda;
        let walking = agenda.plan.filter(|plan| plan.stage == Stage::Walking && agenda.crossing.is_none());
        let Some((plan, here)) = walking.zip(agenda.place) else { return false };
        if here != plan.place {
            self.enter(seat, self.pack.map.step(here, plan.place));
            return false;
        }
        self.settle(seat);
        let stock = plan.stock(&self.pack);
        if plan.goal == Goal::Leave {
            self.drop_plan(seat);
            self.state.members[seat].agenda.place = None;
            self.index.inside -= 1;
            self.wait_outside(seat);
        } else if stock.is_none_or(|stock| self.has_free(stock)) {
            self.set_plan(seat, Plan { stage: Stage::Doing(self.state.now), ..plan });
        } else if let Goal::Leisure(_) = plan.goal {
            self.drop_plan(seat);
        } else {
            self.set_plan(seat, Plan { stage: Stage::Waiting(self.state.now), ..plan });
        }
        true
    }

    pub(super) fn set_plan(&mut self, seat: Seat, plan: Plan) {
        self.drop_plan(seat);
        self.state.members[seat].agenda.plan = Some(plan);
        self.enlist(seat, plan);
    }

    pub(super) fn drop_plan(&mut self, seat: Seat) -> Option<Plan> {
        let plan = self.state.members[seat].agenda.plan.take()?;
        self.delist(seat, plan);
        if let (Stage::Doing(_), Some(stock)) = (plan.stage, plan.stock(&self.pack)) {
            self.hand_over(stock);
        }
        Some(plan)
    }

    fn has_free(&self, stock: Stock) -> bool {
        self.index.stocks[stock].held < self.pack.furnishing.counts[stock]
    }

    /// Gives the things that are free to those who have waited longest.
    pub(super) fn hand_over(&mut self, stock: Stock) {
        while self.has_free(stock)
            && let Some(&(_, seat)) = self.index.stocks[stock].queue.first()
            && let Some(plan) = self.state.members[seat].agenda.plan
        {
            self.settle(seat);
            self.set_plan(seat, Plan { stage: Stage::Doing(self.state.now), ..plan });
            self.book(seat);
        }
    }
}
