//! Answers from an [`Index`], kept from tick to tick. Squads move slowly, so most ticks search nothing.

use alloc::vec::Vec;

use super::{
    index::{Area, Index},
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
    /// That of the index which the answers came from.
    generation: u64,
}

impl Shortlists {
    /// `most` is the most points that the index may have.
    #[inline]
    pub fn prepare(&mut self, squads: usize, questions: usize, most: usize, index: &Index) {
        let askers = squads * questions;
        self.squads = squads;
        self.kept.resize(askers, Kept::NOTHING);
        make_room(&mut self.found, askers * ROOM_EACH + most);
        if core::mem::replace(&mut self.generation, index.generation()) != index.generation() {
            self.forget();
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
