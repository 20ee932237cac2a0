//! The list of targets, which knows the few that are astir, so that a tick passes over all that are at rest.

use alloc::vec::Vec;
use core::ops::Deref;

use super::lookup::position;
use crate::{Target, TargetId};

const WORD: usize = u64::BITS as usize;

/// The targets, in order of id. A method that hands one out to be changed makes it astir.
///
/// One that is not astir lives, stands still, has no bullet on course for it, and is as the crowd last saw it. This
/// changes no result, so it is neither stored nor compared.
#[derive(Debug, Default)]
pub(crate) struct Targets {
    list: Vec<Target>,
    /// A bit for each target.
    astir: Vec<u64>,
}

impl Targets {
    #[inline]
    pub fn by_id_mut(&mut self, id: TargetId) -> Option<&mut Target> {
        position(&self.list, id.0, |target| target.id.0).map(|index| self.stir(index))
    }

    /// The target at an index, to be changed.
    #[inline]
    pub fn stir(&mut self, index: usize) -> &mut Target {
        self.astir[index / WORD] |= 1 << (index % WORD);
        &mut self.list[index]
    }

    /// Every target, to be changed.
    pub fn stir_all(&mut self) -> &mut [Target] {
        self.astir.clear();
        self.astir.resize(self.list.len() / WORD, u64::MAX);
        if let rest @ 1.. = self.list.len() % WORD {
            self.astir.push((1 << rest) - 1);
        }
        &mut self.list
    }

    /// Takes note that the target at an index is at rest.
    #[inline]
    pub fn settle(&mut self, index: usize) {
        self.astir[index / WORD] &= !(1 << (index % WORD));
    }

    /// The first index from `start` on whose target is astir.
    #[inline]
    pub fn next_astir(&self, start: usize) -> Option<usize> {
        let mut word = start / WORD;
        let mut bits = self.astir.get(word)? & u64::MAX << (start % WORD);
        while bits == 0 {
            word += 1;
            bits = *self.astir.get(word)?;
        }
        Some(word * WORD + bits.trailing_zeros() as usize)
    }

    /// The indices of those that are astir, in order.
    #[inline]
    pub fn astir(&self) -> impl Iterator<Item = usize> {
        core::iter::successors(self.next_astir(0), |&last| self.next_astir(last + 1))
    }

    /// Lets `change` at each target that is astir, in order.
    #[inline]
    pub fn for_each_astir(&mut self, mut change: impl FnMut(&mut Target)) {
        let mut next = 0;
        while let Some(index) = self.next_astir(next) {
            change(&mut self.list[index]);
            next = index + 1;
        }
    }

    pub fn push(&mut self, target: Target) {
        self.list.push(target);
        self.astir.resize(self.list.len().div_ceil(WORD), 0);
        self.stir(self.list.len() - 1);
    }

    /// Takes a target out, and says whether it was there. Others then have new indices, and so all are astir.
    pub fn remove(&mut self, id: TargetId) -> bool {
        let Some(index) = position(&self.list, id.0, |target| target.id.0) else { return false };
        self.list.remove(index);
        self.stir_all();
        true
    }

    /// As [`Targets::remove`], for all that `keep` refuses.
    pub fn retain(&mut self, keep: impl FnMut(&Target) -> bool) {
        self.list.retain(keep);
        self.stir_all();
    }
}

impl Deref for Targets {
    type Target = [Target];

    #[inline]
    fn deref(&self) -> &[Target] {
        &self.list
    }
}

impl From<Vec<Target>> for Targets {
    fn from(list: Vec<Target>) -> Self {
        let mut targets = Self { list, astir: Vec::new() };
        targets.stir_all();
        targets
    }
}

/// All the targets of a copy are astir, since the index that goes with it has not seen them.
impl Clone for Targets {
    fn clone(&self) -> Self {
        self.list.clone().into()
    }

    fn clone_from(&mut self, source: &Self) {
        self.list.clone_from(&source.list);
        self.stir_all();
    }
}

impl PartialEq for Targets {
    fn eq(&self, other: &Self) -> bool {
        self.list == other.list
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Targets {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.list.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Targets {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from)
    }
}

#[inline]
pub(crate) fn find_target(targets: &[Target], id: TargetId) -> Option<&Target> {
    position(targets, id.0, |target| target.id.0).map(|index| &targets[index])
}
