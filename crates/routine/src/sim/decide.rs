//! Weighing a person's goals against each other.

use super::{
    Sim,
    agenda::{Agenda, Plan, Stage},
    member::Member,
    site::{Site, Terms},
};
use crate::{
    Cue, Goal, NeedId, PlaceId, Reason, Time, Weighed,
    dice::{Dice, Salt},
    id::{Numbered, Seat},
    pack::{action::Action, group::Group, units::FULL},
};

#[derive(Clone, Copy)]
pub(super) struct Offer {
    goal: Goal,
    place: PlaceId,
    weight: i64,
}

/// One person's view of things, at one moment.
pub(super) struct Mind<'a> {
    pub sim: &'a Sim,
    pub seat: Seat,
    pub member: &'a Member,
    pub agenda: &'a Agenda,
    pub now: Time,
    pub here: PlaceId,
    pub group: &'a Group,
}

impl Sim {
    pub(super) fn mind(&self, seat: Seat) -> Option<Mind<'_>> {
        let (member, now, group) = (&self.state.members[seat], self.state.now, self.pack.group_at(seat));
        Some(Mind { sim: self, seat, member, agenda: &member.agenda, now, here: member.agenda.place?, group })
    }

    /// The heaviest goal wins, but what is begun is kept unless another is heavier by the switch margin.
    pub(super) fn decide(&mut self, seat: Seat, cue: Cue) {
        self.settle(seat);
        self.update_duty(seat);
        self.consider_truancy(seat);
        let Some(mind) = self.mind(seat) else { return };
        let begun = mind.begun();
        let [best, second] = mind.heaviest_two(begun.map(|offer| offer.goal));
        let margin = self.pack.rules.switch_margin;
        let kept = begun.filter(|begun| best.is_none_or(|best| best.weight <= begun.weight + margin));
        let (chosen, rival) = match kept {
            Some(begun) => (Some(begun), best),
            None => (best, begun.or(second)),
        };
        // Duty or leaving is always on offer.
        let Some(chosen @ Offer { goal, place, weight }) = chosen else { return };

        let weighed = |offer: Offer| Weighed::new(offer.goal, offer.weight);
        let agenda = &mut self.state.members[seat].agenda;
        let (at, chosen, rival) = (self.state.now, weighed(chosen), rival.map(weighed));
        agenda.reason = Some(Reason { at, cue, chosen, rival, kept: kept.is_some() });
        if let Some(plan) = agenda.plan.as_mut().filter(|_| kept.is_some()) {
            plan.weight = weight;
        } else {
            self.set_plan(seat, Plan { goal, place, weight, stage: Stage::Walking });
            self.proceed(seat);
        }
        self.attend(seat);
        self.plan_review(seat);
    }
}

impl Mind<'_> {
    /// The plan under way, if it still makes sense.
    fn begun(&self) -> Option<Offer> {
        let Plan { goal, place, weight, stage } = self.agenda.plan?;
        let weight_now = match (goal, stage) {
            (Goal::Duty(_) | Goal::Leave, _) => self.duty().filter(|offer| offer.goal == goal)?.weight,
            (Goal::Need(need, _), Stage::Walking | Stage::Waiting(_)) if self.is_met_by_leaving(need) => {
                return None;
            }
            (Goal::Need(need, _), _) => self.need_weight(need).unwrap_or(0),
            (Goal::Meal(_), Stage::Walking | Stage::Waiting(_)) if self.meal_now().is_none() => return None,
            (Goal::Meal(_) | Goal::Leisure(_), _) => 0,
        };
        Some(Offer { goal, place, weight: weight.max(weight_now) })
    }

    /// Of equal weights, the earlier on offer wins: duty, meal, the needs in order, leisure.
    fn heaviest_two(&self, begun: Option<Goal>) -> [Option<Offer>; 2] {
        let duty = self.duty().filter(|offer| Some(offer.goal) != begun);
        let meal = if matches!(begun, Some(Goal::Meal(_))) { None } else { self.meal() };
        let action = begun.and_then(Goal::action).map(|id| &self.sim.pack.actions[id.index()]);
        let unmet = (0..self.member.needs.len())
            .map(NeedId::nth)
            .filter(|&need| !action.is_some_and(|it| it.meets(need)));
        let leisure = if begun.is_some() { None } else { self.leisure() };
        let offers =
            duty.into_iter().chain(meal).chain(unmet.filter_map(|need| self.need(need))).chain(leisure);
        offers.fold([None, None], |[best, second]: [Option<Offer>; 2], offer| match (best, second) {
            _ if best.is_none_or(|best| offer.weight > best.weight) => [Some(offer), best],
            _ if second.is_none_or(|second| offer.weight > second.weight) => [best, Some(offer)],
            _ => [best, second],
        })
    }

    /// A duty weighs nothing until it is time to set out. Going home weighs as much as a duty.
    fn duty(&self) -> Option<Offer> {
        let (map, weight) = (&self.sim.pack.map, self.sim.pack.rules.duty_weight);
        if !self.agenda.is_wanted(self.now) {
            return Some(Offer { goal: Goal::Leave, place: map.entrance(), weight });
        }
        let (duty, called) = (self.agenda.duty?, self.call()? <= self.now);
        Some(Offer {
            goal: Goal::Duty(duty.work),
            place: duty.place,
            weight: if called { weight } else { 0 },
        })
    }

    /// When to set out for the duty, from where the present plan ends.
    pub fn call(&self) -> Option<Time> {
        self.call_from(self.agenda.plan.map_or(self.here, |plan| plan.place))
    }

    pub fn call_from(&self, place: PlaceId) -> Option<Time> {
        let duty = self.agenda.duty.filter(|_| self.agenda.is_wanted(self.now))?;
        Some(duty.from.minus_ticks(self.sim.pack.rules.lead + self.sim.pack.map.ticks(place, duty.place)))
    }

    fn need_weight(&self, need: NeedId) -> Option<i64> {
        self.sim.pack.needs[need.index()].weight_at(self.member.needs[need.index()].level)
    }

    fn is_met_by_leaving(&self, need: NeedId) -> bool {
        !self.agenda.is_wanted(self.now) && self.sim.pack.needs[need.index()].away_gain > 0
    }

    /// Whether a duty would break off a goal of this weight.
    fn would_yield(&self, weight: i64) -> bool {
        weight + self.sim.pack.rules.switch_margin < self.sim.pack.rules.duty_weight
    }

    /// The action that gives most for its time. One that gives no more than the need loses meanwhile is no use.
    fn need(&self, need: NeedId) -> Option<Offer> {
        let weight = self.need_weight(need).filter(|_| !self.is_met_by_leaving(need))?;
        let decay = self.member.needs[need.index()].decay;
        let net_gain =
            |action: &Action| action.gain.map_or(0, |(_, gain)| gain) - decay * action.ticks as i64;
        // Once it is time to leave for the duty, a lighter need cannot win. It is weighed only to report the runner-up.
        let must_fit = self.would_yield(weight) && self.call().is_some_and(|call| call > self.now);
        let terms = if must_fit { Terms::BeforeDuty } else { Terms::Any };
        let sites = self.sites(terms, |action| action.meets(need) && !action.meal && net_gain(action) > 0);
        let ticks_to_fill = |site: &Site| {
            site.done.ticks_since(self.now) as i64 * FULL
                / net_gain(&self.sim.pack.actions[site.action.index()])
        };
        let site = sites.min_by_key(ticks_to_fill)?;
        Some(Offer { goal: Goal::Need(need, site.action), place: site.place, weight })
    }

    /// The group's meal that is under way or next, of those not yet eaten: its start and its end.
    pub fn next_meal(&self) -> Option<[Time; 2]> {
        let today = self.now.date();
        let on = |date: crate::Date| {
            self.group.meals.iter().map(move |meal| [date.tick(meal.from), date.tick(meal.to)])
        };
        let meals = [today.previous(), today, today.next()].into_iter().flat_map(on);
        meals.filter(|&[from, to]| to > self.now && from > self.agenda.ate).min()
    }

    fn meal_now(&self) -> Option<Time> {
        self.next_meal().filter(|&[from, _]| from <= self.now).map(|[_, to]| to)
    }

    /// A meal is offered whether or not the person is hungry. It interrupts a duty only if their hours overlap.
    fn meal(&self) -> Option<Offer> {
        let (ends, weight) = (self.meal_now()?, self.sim.pack.rules.meal_weight);
        let may_cut_in = !self.would_yield(weight) && self.agenda.duty.is_some_and(|duty| duty.from < ends);
        let terms = if may_cut_in { Terms::Any } else { Terms::BeforeDuty };
        let site = self.sites(terms, |action| action.meal).min_by_key(|site| site.done)?;
        Some(Offer { goal: Goal::Meal(site.action), place: site.place, weight })
    }

    /// Drawn by the actions' weights, from those that are free and leave time to get to the duty.
    pub fn leisure(&self) -> Option<Offer> {
        self.call().filter(|&call| call > self.now)?;
        let moment = self.now.ticks_since(Time::default());
        let mut dice = Dice::new(self.sim.state.seed, Salt::Leisure, self.member.id.0, moment);
        let (mut total, mut drawn) = (0, None);
        for site in self.sites(Terms::FreeBeforeDuty, |action| action.weight > 0 && !action.meal) {
            let weight = self.sim.pack.actions[site.action.index()].weight.unsigned_abs();
            total += weight;
            drawn = if dice.below(total) < weight { Some(site) } else { drawn };
        }
        let Site { action, place, .. } = drawn?;
        Some(Offer { goal: Goal::Leisure(action), place, weight: self.sim.pack.rules.leisure_weight })
    }
}
