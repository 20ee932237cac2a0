//! Answers from an [`Index`], kept from tick to tick. Squads move slowly, so most ticks search nothing.

use alloc::vec::Vec;

use super::index::{Answers, Area, Index, NewIndices};
use crate::{ids::TeamId, memory::make_room};

/// A search covers this much more than was asked for, so that its answer lasts.
const SLACK: f32 = 0.7;
/// There is room for the answers to be this long on average. When it is used up, all are forgotten.
const ROOM_EACH: usize = 32;

/// Where an answer is kept: there is one for each squad and each of its queries.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub squad: usize,
    pub query: usize,
}

/// Whom a search is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Among {
    Everyone,
    FriendsOf(TeamId),
    EnemiesOf(TeamId),
}

impl Among {
    #[inline]
    pub fn has(self, team: Option<TeamId>) -> bool {
        match self {
            Self::Everyone => true,
            Self::FriendsOf(own) => own.protects(team),
            Self::EnemiesOf(own) => !own.protects(team),
        }
    }
}

#[derive(Clone, Debug)]
struct Kept {
    area: Area,
    side: Among,
    /// The cache generation of this result. It is stale if the current one differs.
    generation: u32,
    /// Where its points are in the list of all.
    start: u32,
    end: u32,
}

impl Kept {
    const NOTHING: Self = Self { area: Area::EMPTY, side: Among::Everyone, generation: 0, start: 0, end: 0 };
}

/// One answer for each slot.
#[derive(Debug, Default)]
pub(super) struct Shortlists {
    /// Query after query, since a phase puts the same one for every squad in turn.
    kept: Vec<Kept>,
    squads: usize,
    /// The answers, end to end.
    found: Vec<u32>,
    generation: u32,
}

impl Shortlists {
    /// `most` is the most points that the index may have.
    #[inline]
    pub fn prepare(&mut self, squads: usize, queries: usize, most: usize) {
        // The room of a squad that is lost stays, so that the answers of those before it keep their places.
        self.squads = self.squads.max(squads);
        let slots = self.squads * queries;
        self.kept.resize(slots, Kept::NOTHING);
        make_room(&mut self.found, slots * ROOM_EACH + most);
    }

    /// Keeps the answers that are still valid after the index has taken its points.
    pub fn revise(&mut self, answers: Answers<'_>) {
        match answers {
            Answers::Hold => {}
            Answers::Renumbered(new_indices) => self.renumber(new_indices),
            Answers::Void => self.forget(),
        }
    }

    fn renumber(&mut self, new_indices: NewIndices<'_>) {
        for kept in self.kept.iter_mut().filter(|kept| kept.generation == self.generation) {
            let listed = kept.start..core::mem::replace(&mut kept.end, kept.start);
            for place in listed {
                if let Some(index) = new_indices.of(self.found[place as usize]) {
                    self.found[kept.end as usize] = index;
                    kept.end += 1;
                }
            }
        }
    }

    /// Returns a superset of this side's points in the area, in index order.
    #[inline]
    pub fn select(&mut self, slot: Slot, index: &Index, area: Area, side: Among) -> &[u32] {
        let slot = slot.query * self.squads + slot.squad;
        let (area, kept) = (index.origins(area), &self.kept[slot]);
        if !((kept.generation == self.generation) & (kept.side == side) & kept.area.contains(area)) {
            self.search(slot, index, area.grown(SLACK), side);
        }
        &self.found[self.kept[slot].start as usize..self.kept[slot].end as usize]
    }

    #[inline(never)]
    fn search(&mut self, slot: usize, index: &Index, area: Area, side: Among) {
        if self.found.len() + index.points.len() > self.found.capacity() {
            self.forget();
        }
        let start = self.found.len();
        index.for_each_from(area, |point| {
            if side.has(point.team()) {
                self.found.push(point.index);
            }
        });
        self.found[start..].sort_unstable();
        self.kept[slot] = Kept {
            area,
            side,
            generation: self.generation,
            start: start as u32,
            end: self.found.len() as u32,
        };
    }

    fn forget(&mut self) {
        self.found.clear();
        self.generation = self.generation.wrapping_add(1);
        if self.generation == 0 {
            self.kept.fill(Kept::NOTHING);
        }
    }
}

/// Shows `visit` each index of an answer whose item passes a test, with that item. All are tested before any is visited, since the
/// outcomes cannot be foreseen, and a branch on each costs more than the test.
#[inline(always)]
pub(super) fn for_each_passing<T>(
    items: &[T],
    indices: &[u32],
    test: impl Fn(&T) -> bool,
    mut visit: impl FnMut(usize, &T),
) {
    for indices in indices.chunks(u64::BITS as usize) {
        let mut passed = indices
            .iter()
            .rev()
            .fold(0_u64, |bits, &index| bits << 1 | u64::from(test(&items[index as usize])));
        while passed != 0 {
            let index = indices[passed.trailing_zeros() as usize] as usize;
            visit(index, &items[index]);
            passed &= passed - 1;
        }
    }
}
