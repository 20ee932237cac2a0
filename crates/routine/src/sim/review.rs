//! Working out when a person will next have reason to think, so that nobody is polled.

use super::{Sim, decide::Mind};
use crate::{
    Cue, NeedId, Time,
    id::{Numbered, Seat},
};

impl Sim {
    pub(super) fn plan_review(&mut self, seat: Seat) {
        let Some(mind) = self.mind(seat) else { return };
        self.state.members[seat].agenda.review = mind.next_cue();
        self.book(seat);
    }

    /// Somebody who is away thinks of nothing until it is time to come in.
    pub(super) fn wait_outside(&mut self, seat: Seat) {
        let agenda = &mut self.state.members[seat].agenda;
        agenda.review = agenda.duty.map(|_| (agenda.comes, Cue::CameIn));
        self.book(seat);
    }
}

impl Mind<'_> {
    fn next_cue(&self) -> Option<(Time, Cue)> {
        let (duty, meal) = (self.agenda.duty, self.next_meal());
        let timed = [
            (duty.map(|duty| duty.from), Cue::Bell),
            (duty.map(|duty| duty.to), Cue::Bell),
            (duty.map(|_| self.agenda.comes), Cue::Call),
            (self.call(), Cue::Call),
            (self.sim.round(self.seat).map(|(_, moves_on)| moves_on), Cue::Call),
            (meal.map(|[from, _]| from), Cue::Meal),
            (meal.map(|[_, to]| to), Cue::Meal),
        ];
        let timed = timed.into_iter().filter_map(|(at, cue)| Some((at?, cue)));
        let needs = (0..self.member.needs.len()).map(NeedId::nth);
        let falling = needs.filter_map(|need| Some((self.next_fall(need)?, Cue::Need(need))));
        timed.chain(falling).filter(|&(at, _)| at > self.now).min_by_key(|&(at, _)| at)
    }

    /// When a need will reach its threshold or, if it has, come to outweigh the plan.
    fn next_fall(&self, id: NeedId) -> Option<Time> {
        let (need, gauge) = (&self.sim.pack.needs[id.index()], self.member.needs[id.index()]);
        let level = if gauge.level > need.threshold {
            need.threshold
        } else {
            need.level_that_outweighs(self.agenda.plan?.weight + self.sim.pack.rules.switch_margin)?
        };
        let (drop, decay) = (u64::try_from(gauge.level - level).ok()?, gauge.decay.unsigned_abs());
        (decay > 0).then(|| self.now.plus_ticks(drop.div_ceil(decay)))
    }
}
