//! Making people, and moving them from group to group as the calendar turns.

use alloc::{format, string::String, vec::Vec};

use super::{
    Sim, State,
    agenda::Agenda,
    hash::Added,
    member::{Gauge, Member},
};
use crate::{
    Pack, PersonId, Time,
    definitions::Turnover,
    dice::{Dice, Salt},
    id::Seat,
    pack::units::{FULL, ONE},
};

impl Member {
    pub(super) fn new(pack: &Pack, seed: u64, id: PersonId, seat: Seat, now: Time) -> Self {
        let mut dice = Dice::new(seed, Salt::Character, id.0, 0);
        let (mut traits, mut excluded) = (0, 0);
        for (bit, it) in pack.traits.iter().enumerate() {
            if dice.between([1, ONE]) <= it.share && excluded >> bit & 1 == 0 && it.excludes & traits == 0 {
                (traits, excluded) = (traits | 1 << bit, excluded | it.excludes);
            }
        }
        let needs = pack.needs.iter().map(|need| Gauge {
            level: dice.between([need.threshold.midpoint(FULL), FULL]),
            decay: dice.between(need.decay),
        });
        Self {
            id,
            seat: Added(None),
            name: name(pack, seed, id),
            traits,
            since: now,
            needs: needs.collect(),
            skills: pack.group_at(seat).skills.iter().copied().collect(),
            late: 0,
            missed: 0,
            placed: false,
            agenda: Agenda::default(),
        }
    }
}

/// No name comes twice until every pair of a first and a last name has been used.
fn name(pack: &Pack, seed: u64, id: PersonId) -> String {
    let (firsts, lasts) = (&pack.definitions.first_names, &pack.definitions.last_names);
    let pairs = (firsts.len().max(1) * lasts.len().max(1)) as u64;
    let mut dice = Dice::new(seed, Salt::Names, 0, 0);
    let start = dice.below(pairs);
    let stride = (dice.below(pairs)..).find(|&stride| are_coprime(stride, pairs)).unwrap_or(1);
    let pair = ((start + id.0 % pairs * stride) % pairs) as usize;
    match (firsts.get(pair % firsts.len().max(1)), lasts.get(pair / firsts.len().max(1))) {
        (Some(first), Some(last)) => format!("{first} {last}"),
        (Some(only), None) | (None, Some(only)) => only.clone(),
        (None, None) => format!("Person {}", id.0),
    }
}

fn are_coprime(a: u64, b: u64) -> bool {
    if b == 0 { a == 1 } else { are_coprime(b, a % b) }
}

impl State {
    pub(super) fn newcomer(&mut self, pack: &Pack, seat: Seat) -> Member {
        self.ids += 1;
        Member::new(pack, self.seed, PersonId(self.ids - 1), seat, self.now)
    }
}

impl Sim {
    /// Each group that turns over takes the people of the one that feeds it, and newcomers for the rest.
    pub(super) fn turn_over(&mut self, turnover: Turnover) {
        let (pack, state) = (&self.pack, &mut self.state);
        let mut old: Vec<Option<Member>> = state.members.drain(..).map(Some).collect();
        for seat in 0..old.len() {
            let group = pack.group_at(seat);
            let from = match group.fed_by {
                _ if group.turnover != Some(turnover) => Some(seat),
                Some(feeder) => pack.groups[feeder.index()].seats.clone().nth(seat - group.seats.start),
                None => None,
            };
            let member = from.and_then(|from| old[from].take()).unwrap_or_else(|| {
                state.today.joined += 1;
                state.newcomer(pack, seat)
            });
            state.members.push(member);
        }
        self.reindex();
    }
}
