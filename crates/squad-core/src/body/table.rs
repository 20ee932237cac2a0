//! A list of bodies or squads: those in the world, and then those that are waiting to enter it.

use alloc::vec::Vec;
use core::ops::{Deref, Range};

const WORD: usize = u64::BITS as usize;

/// Something with an id.
pub(crate) trait Numbered {
    fn number(&self) -> u32;
}

/// It dereferences to the items that are in the world.
///
/// Handing an item out by its id marks it as active, and a tick clears the mark once it finds the item at rest. So a
/// tick can skip the others. The marks change no result, and are neither stored nor compared.
#[derive(Debug)]
pub(crate) struct Table<T> {
    items: Vec<T>,
    /// How many of the first items are in the world.
    present: usize,
    /// How many ids have been given out.
    pub issued: u32,
    /// Each id with its item's index, in order of id.
    by_id: Vec<(u32, u32)>,
    /// A bit for each item.
    active: Vec<u64>,
}

impl<T: Numbered> Table<T> {
    /// The last `waiting` items have yet to enter.
    #[cfg(feature = "serde")]
    pub fn new(items: Vec<T>, waiting: usize, issued: u32) -> Self {
        let mut table =
            Self { present: items.len().saturating_sub(waiting), items, issued, ..Self::default() };
        table.reindex();
        table
    }

    /// The index of an item, in the world or waiting.
    #[inline]
    pub fn index_of(&self, number: u32) -> Option<usize> {
        // Until something is removed, an id is its own place in the order.
        let place = match self.by_id.get(number as usize) {
            Some(&(found, _)) if found == number => number as usize,
            _ => self.by_id.binary_search_by_key(&number, |&(id, _)| id).ok()?,
        };
        Some(self.by_id[place].1 as usize)
    }

    #[inline]
    pub fn find(&self, number: u32) -> Option<&T> {
        self.index_of(number).map(|index| &self.items[index])
    }

    /// As [`Table::find`], for an item that is in the world.
    #[inline]
    pub fn find_present(&self, number: u32) -> Option<&T> {
        self.get(self.index_of(number)?)
    }

    #[inline]
    pub fn find_mut(&mut self, number: u32) -> Option<&mut T> {
        self.index_of(number).map(|index| self.activate(index))
    }

    /// Adds an item that waits to enter. Its id must be the newest.
    pub fn push(&mut self, item: T) {
        self.issued = item.number() + 1;
        self.by_id.push((item.number(), self.items.len() as u32));
        self.items.push(item);
        self.active.resize(self.items.len().div_ceil(WORD), 0);
        self.activate(self.items.len() - 1);
    }

    /// Brings some waiting items into the world, at an index among those that are there.
    pub fn enter(&mut self, waiting: Range<usize>, at: usize) {
        self.present += waiting.len();
        if at != waiting.start {
            self.items[at..waiting.end].rotate_right(waiting.len());
            self.reindex();
        }
    }

    /// Moves an item to just before the one that is now at an index. Both are in the world, or the index is its end.
    pub fn move_before(&mut self, from: usize, before: usize) {
        if from < before {
            self.items[from..before].rotate_left(1)
        } else {
            self.items[before..=from].rotate_right(1)
        }
        self.reindex();
    }

    /// Brings one item into the world, in order of id.
    pub fn enter_in_order(&mut self, number: u32) {
        if let Some(index) = self.index_of(number).filter(|&index| index >= self.present) {
            self.enter(index..index + 1, self.partition_point(|other| other.number() < number));
        }
    }

    /// Removes each item that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let (before, present, mut index) = (self.items.len(), self.present, 0);
        self.items.retain_mut(|item| {
            let is_kept = keep(item);
            self.present -= usize::from(!is_kept && index < present);
            index += 1;
            is_kept
        });
        if self.items.len() < before {
            self.reindex();
        }
    }

    /// The same, where only a waiting or an active item can be refused. If none is, it reads no others.
    pub fn retain_if_needed(&mut self, keep: impl Fn(&T) -> bool) {
        if !self.active().map(|index| &self.items[index]).chain(self.waiting()).all(&keep) {
            self.retain(|item| keep(item));
        }
    }

    fn reindex(&mut self) {
        self.by_id.clear();
        self.by_id.extend(self.items.iter().map(T::number).zip(0..));
        self.by_id.sort_unstable();
        self.activate_all();
    }
}

impl<T> Table<T> {
    /// Every item, with those that are waiting last.
    #[inline]
    pub fn all(&self) -> &[T] {
        &self.items
    }

    #[inline]
    pub fn waiting(&self) -> &[T] {
        &self.items[self.present..]
    }

    /// Every item, for a phase that changes only those which are not at rest. It marks none as active.
    #[inline]
    pub fn all_mut(&mut self) -> &mut [T] {
        &mut self.items
    }

    /// The same for those in the world.
    #[inline]
    pub fn present_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.present]
    }

    #[inline]
    pub fn activate(&mut self, index: usize) -> &mut T {
        self.active[index / WORD] |= 1 << (index % WORD);
        &mut self.items[index]
    }

    pub fn activate_all(&mut self) -> &mut [T] {
        self.active.clear();
        self.active.resize(self.items.len().div_ceil(WORD), u64::MAX);
        &mut self.items
    }

    #[inline]
    pub fn deactivate(&mut self, index: usize) {
        self.active[index / WORD] &= !(1 << (index % WORD));
    }

    /// The first index from `start` on whose item is in the world and active.
    #[inline]
    pub fn next_active(&self, start: usize) -> Option<usize> {
        let mut word = start / WORD;
        let mut bits = self.active.get(word)? & u64::MAX << (start % WORD);
        while bits == 0 {
            word += 1;
            bits = *self.active.get(word)?;
        }
        Some(word * WORD + bits.trailing_zeros() as usize).filter(|&index| index < self.present)
    }

    /// The indices of the active items in the world, in order.
    #[inline]
    pub fn active(&self) -> impl Iterator<Item = usize> {
        core::iter::successors(self.next_active(0), |&last| self.next_active(last + 1))
    }

    /// Lets `visit` change each active item in the world, in order. An item stays active if it returns `true`.
    #[inline]
    pub fn visit_active(&mut self, mut visit: impl FnMut(&mut T) -> bool) {
        let mut next = 0;
        while let Some(index) = self.next_active(next) {
            if !visit(&mut self.items[index]) {
                self.deactivate(index);
            }
            next = index + 1;
        }
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items[..self.present]
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { items: Vec::new(), present: 0, issued: 0, by_id: Vec::new(), active: Vec::new() }
    }
}

/// All the items of a copy are active, since the caches that go with it have not seen them.
impl<T: Clone> Clone for Table<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.items.clone_from(&source.items);
        self.by_id.clone_from(&source.by_id);
        (self.present, self.issued) = (source.present, source.issued);
        self.activate_all();
    }
}

impl<T: PartialEq> PartialEq for Table<T> {
    fn eq(&self, other: &Self) -> bool {
        (&self.items, self.present, self.issued) == (&other.items, other.present, other.issued)
    }
}
