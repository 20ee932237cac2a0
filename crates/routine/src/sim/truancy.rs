//! Deciding to skip a duty. A person who skips one carries on as if they did not have it.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{Sim, decide::Mind};
use crate::{
    Duty, NeedId, Time, TraitId, Truancy, Urge,
    dice::{Dice, Salt},
    id::{Numbered, Seat},
    pack::units::FULL,
};

impl Sim {
    /// A duty can be skipped from when they would set out for it until they have been there.
    pub(super) fn consider_truancy(&mut self, seat: Seat) {
        let Some(truancy) = self.mind(seat).and_then(|mind| mind.temptation()) else { return };
        let (skipped, before) = (truancy.duty, self.state.members[seat].agenda.clone());
        self.state.members[seat].agenda.truancy.0 = Some(truancy);
        self.take_duty_after(seat, skipped);
        if self.mind(seat).is_some_and(|mind| mind.has_somewhere_else_to_be()) {
            self.count_missed(seat);
            self.forget_duty_plan(seat);
        } else {
            self.state.members[seat].agenda = before;
        }
    }
}

impl Mind<'_> {
    fn temptation(&self) -> Option<Truancy> {
        let rules = &self.sim.pack.rules;
        let duty =
            self.agenda.duty.filter(|_| !self.agenda.attended && rules.truant_roles.has(self.group.role))?;
        let total: i64 = self.urges(duty).map(|(_, weight)| weight).sum();
        // A person decides only when it is time to leave for the duty, or when nothing else fits before it.
        (total > rules.duty_weight && self.agenda.is_wanted(self.now) && self.leisure().is_none()).then(
            || {
                let mut urges: Vec<_> = self.urges(duty).filter(|&(_, weight)| weight != 0).collect();
                urges.sort_by_key(|&(_, weight)| Reverse(weight));
                Truancy { duty, urges }
            },
        )
    }

    fn urges(&self, duty: Duty) -> impl Iterator<Item = (Urge, i64)> {
        let (pack, member) = (&self.sim.pack, self.member);
        let mut dice =
            Dice::new(self.sim.state.seed, Salt::Whim, member.id.0, duty.from.ticks_since(Time::default()));
        // The product of two draws is mostly small and now and then large, as whims are.
        let most = pack.rules.truancy_whim;
        let whim = dice.between([0, most]) * dice.between([0, most]) / most.max(1);
        let own_traits = pack.ids().filter(|id: &TraitId| member.traits >> id.index() & 1 == 1);
        let traits = own_traits.map(|id| (Urge::Trait(id), pack.traits[id.index()].truancy));
        let needs = pack.needs.iter().zip(&member.needs).enumerate().map(|(index, (need, gauge))| {
            (Urge::Need(NeedId::nth(index)), need.truancy * (FULL - gauge.level) / FULL)
        });
        [(Urge::Whim, whim)].into_iter().chain(traits).chain(needs)
    }

    /// With neither leisure nor home to go to, a truant would only walk to the next duty, perhaps in the same room.
    fn has_somewhere_else_to_be(&self) -> bool {
        !self.agenda.is_wanted(self.now) || self.leisure().is_some()
    }
}
