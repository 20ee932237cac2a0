//! Lookup tables. They are derived from the state, so a save leaves them out.

use alloc::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    vec,
    vec::Vec,
};

use super::{
    Sim,
    agenda::{Plan, Stage},
};
use crate::{Cue, PersonId, PlaceId, Time, id::Seat};

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    pub seats: BTreeMap<PersonId, Seat>,
    pub inside: usize,
    /// A queue of wake-up times. A stale entry is harmless: the person wakes and does nothing.
    pub alarms: BTreeMap<Time, Vec<Seat>>,
    /// Each seat's latest entry in `alarms`.
    pub booked: Vec<Option<Time>>,
    /// Those with a ticket, in its order.
    pub queue: VecDeque<Seat>,
    pub stocks: Vec<Demand>,
    /// For each group and then each place, how many have a plan that ends there.
    pub bound: Vec<u16>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Demand {
    /// Those who hold one, wait for one or walk to one.
    pub claims: u32,
    pub held: u32,
    pub queue: BTreeSet<(Time, Seat)>,
}

impl Sim {
    pub(super) fn reindex(&mut self) {
        let members = &self.state.members;
        let mut queue: Vec<Seat> =
            (0..members.len()).filter(|&seat| members[seat].agenda.ticket.is_some()).collect();
        queue.sort_by_key(|&seat| members[seat].agenda.ticket.map(|(number, _)| number));
        self.index = Index {
            seats: members.iter().enumerate().map(|(seat, member)| (member.id, seat)).collect(),
            inside: members.iter().filter(|member| member.agenda.place.is_some()).count(),
            alarms: BTreeMap::new(),
            booked: vec![None; members.len()],
            queue: queue.into(),
            stocks: vec![Demand::default(); self.pack.furnishing.counts.len()],
            bound: vec![0; self.pack.groups.len() * self.pack.map.places().len()],
        };
        for seat in 0..self.state.members.len() {
            if let Some(plan) = self.state.members[seat].agenda.plan {
                self.enlist(seat, plan);
            }
            self.book(seat);
        }
        // Somebody who has left for good may have held one.
        (0..self.index.stocks.len()).for_each(|stock| self.hand_over(stock));
    }

    /// Sets a person's alarm. It must follow any change to when they wake.
    pub(super) fn book(&mut self, seat: Seat) {
        let wakes = self.state.members[seat].agenda.wakes(&self.pack);
        if let Some(at) = wakes.filter(|_| self.index.booked[seat] != wakes) {
            self.index.booked[seat] = wakes;
            self.index.alarms.entry(at).or_default().push(seat);
        }
    }

    /// Queues a decision, unless the person is away or already has one coming.
    pub(super) fn ask(&mut self, seat: Seat, cue: Cue) {
        let agenda = &mut self.state.members[seat].agenda;
        if agenda.place.is_some() && agenda.ticket.is_none() {
            agenda.ticket = Some((self.state.tickets, cue));
            self.state.tickets = self.state.tickets.wrapping_add(1);
            self.index.queue.push_back(seat);
        }
    }

    pub(super) fn bound_slot(&self, seat: Seat, place: PlaceId) -> usize {
        self.pack.seats[seat].index() * self.pack.map.places().len() + place.index()
    }

    pub(super) fn enlist(&mut self, seat: Seat, plan: Plan) {
        let slot = self.bound_slot(seat, plan.place);
        self.index.bound[slot] += 1;
        let Some(demand) = plan.stock(&self.pack).map(|stock| &mut self.index.stocks[stock]) else { return };
        demand.claims += 1;
        match plan.stage {
            Stage::Walking => {}
            Stage::Waiting(since) => _ = demand.queue.insert((since, seat)),
            Stage::Doing(_) => demand.held += 1,
        }
    }

    pub(super) fn delist(&mut self, seat: Seat, plan: Plan) {
        let slot = self.bound_slot(seat, plan.place);
        self.index.bound[slot] -= 1;
        let Some(demand) = plan.stock(&self.pack).map(|stock| &mut self.index.stocks[stock]) else { return };
        demand.claims -= 1;
        match plan.stage {
            Stage::Walking => {}
            Stage::Waiting(since) => _ = demand.queue.remove(&(since, seat)),
            Stage::Doing(_) => demand.held -= 1,
        }
    }
}
