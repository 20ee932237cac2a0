//! A pool of fixed capacity, which reuses the lowest free index.

use alloc::vec::Vec;

use crate::{EditError, id::Key};

#[derive(Clone, Debug)]
pub(crate) struct Pool<T> {
    slots: Vec<Option<(u64, T)>>,
    /// Every place below this is taken.
    taken: usize,
    issued: u64,
    limit: usize,
    /// How many were turned away because it was full.
    pub refused: u64,
}

impl<T> Pool<T> {
    pub fn new(limit: usize) -> Self {
        Self { slots: Vec::with_capacity(limit), taken: 0, issued: 0, limit, refused: 0 }
    }

    pub fn add(&mut self, item: T) -> Result<Key, EditError> {
        let slot = self.taken + self.slots[self.taken..].iter().take_while(|slot| slot.is_some()).count();
        if slot == self.limit {
            self.refused += 1;
            return Err(EditError::Full { limit: self.limit });
        }
        self.slots.resize_with(self.slots.len().max(slot + 1), || None);
        (self.issued, self.taken) = (self.issued + 1, slot + 1);
        self.slots[slot] = Some((self.issued, item));
        Ok(Key { slot: slot as u32, generation: self.issued })
    }

    pub fn remove(&mut self, key: Key) -> Result<T, EditError> {
        self.get(key).ok_or(EditError::Gone)?;
        self.taken = self.taken.min(key.slot as usize);
        self.slots[key.slot as usize].take().map(|(_, item)| item).ok_or(EditError::Gone)
    }

    /// One more than the highest place that was ever taken.
    pub fn slots(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn at(&self, slot: usize) -> Option<(Key, &T)> {
        let (generation, item) = self.slots.get(slot)?.as_ref()?;
        Some((Key { slot: slot as u32, generation: *generation }, item))
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&T> {
        self.at(key.slot as usize).filter(|(own, _)| *own == key).map(|(_, item)| item)
    }

    pub fn get_mut(&mut self, key: Key) -> Result<&mut T, EditError> {
        match self.slots.get_mut(key.slot as usize) {
            Some(Some((generation, item))) if *generation == key.generation => Ok(item),
            _ => Err(EditError::Gone),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        (0..self.slots.len()).filter_map(|slot| self.at(slot))
    }
}
