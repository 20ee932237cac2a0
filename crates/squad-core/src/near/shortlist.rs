//! Answers from an [`Index`], kept from tick to tick. Squads move slowly, so most ticks search nothing.

use alloc::vec::Vec;

use super::{
    index::{Answers, Area, Index, NewIndices},
    make_room,
};
use crate::TeamId;

/// A search covers this much more than was asked for, so that its answer lasts.
/// Fixed, since it changes only how fast a search is, and no result.
const SLACK: f32 = 0.7;
/// There is room for the answers to be this long on average. When it is used up, all are forgotten.
/// Fixed, since it changes only how fast a search is, and no result.
const ROOM_EACH: usize = 32;

/// Who asks, and which of its questions. It has one answer kept for each.
#[derive(Clone, Copy)]
pub(super) struct Asker {
    /// The squad's place in the order of squads.
    pub squad: usize,
    pub question: usize,
}

/// Whom a search is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Everyone,
    FriendsOf(TeamId),
    EnemiesOf(TeamId),
}

impl Side {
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
    side: Side,
    /// It holds only while this is the era of the shortlists.
    era: u32,
    /// Where its points are in the list of all.
    start: u32,
    end: u32,
}

impl Kept {
    const NOTHING: Self = Self { area: Area::EMPTY, side: Side::Everyone, era: 0, start: 0, end: 0 };
}

/// One answer for each asker.
#[derive(Debug, Default)]
pub(super) struct Shortlists {
    /// Question after question, since a phase puts the same one for every squad in turn.
    kept: Vec<Kept>,
    squads: usize,
    /// The answers, end to end.
    found: Vec<u32>,
    era: u32,
}

impl Shortlists {
    /// `most` is the most points that the index may have.
    #[inline]
    pub fn prepare(&mut self, squads: usize, questions: usize, most: usize) {
        // The room of a squad that is lost stays, so that the answers of those before it keep their places.
        self.squads = self.squads.max(squads);
        let askers = self.squads * questions;
        self.kept.resize(askers, Kept::NOTHING);
        make_room(&mut self.found, askers * ROOM_EACH + most);
    }

    /// Keeps what still holds after the index has taken its points.
    pub fn revise(&mut self, answers: Answers<'_>) {
        match answers {
            Answers::Hold => {}
            Answers::Renumbered(new_indices) => self.renumber(new_indices),
            Answers::Void => self.forget(),
        }
    }

    fn renumber(&mut self, new_indices: NewIndices<'_>) {
        for kept in self.kept.iter_mut().filter(|kept| kept.era == self.era) {
            let listed = kept.start..core::mem::replace(&mut kept.end, kept.start);
            for place in listed {
                if let Some(index) = new_indices.of(self.found[place as usize]) {
                    self.found[kept.end as usize] = index;
                    kept.end += 1;
                }
            }
        }
    }

    /// The points of one side that are in an area, and perhaps others of it, in order. So sums over them round as
    /// sums over all do.
    #[inline]
    pub fn select(&mut self, asker: Asker, index: &Index, area: Area, side: Side) -> &[u32] {
        let asker = asker.question * self.squads + asker.squad;
        let (area, kept) = (index.origins(area), &self.kept[asker]);
        if !((kept.era == self.era) & (kept.side == side) & kept.area.contains(area)) {
            self.search(asker, index, area.grown(SLACK), side);
        }
        &self.found[self.kept[asker].start as usize..self.kept[asker].end as usize]
    }

    #[inline(never)]
    fn search(&mut self, asker: usize, index: &Index, area: Area, side: Side) {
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
        self.kept[asker] =
            Kept { area, side, era: self.era, start: start as u32, end: self.found.len() as u32 };
    }

    fn forget(&mut self) {
        self.found.clear();
        self.era = self.era.wrapping_add(1);
        if self.era == 0 {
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
