//! The squads that were lost last, kept for their memory, so that a rollback can bring one back without allocating.

use alloc::vec::Vec;

use crate::Squad;

/// No more than this many are kept. A rollback goes back a few ticks, in which few squads are lost.
/// Fixed, since it is only storage.
const KEPT: usize = 64;

/// Squads with no agents left, oldest first. They change no result, so they are neither stored, copied nor compared.
#[derive(Debug, Default)]
pub(crate) struct Lost(Vec<Squad>);

impl Lost {
    /// Makes room for some more to be lost.
    #[inline]
    pub fn make_room(&mut self, squads: usize) {
        self.0.reserve_exact(squads.min(KEPT - self.0.len()));
    }

    pub fn keep(&mut self, squad: Squad) {
        if self.0.len() == KEPT {
            self.0.remove(0);
        }
        self.0.push(squad);
    }

    /// Puts back in a list each one that is in `wanted`, so that a copy of that can go into the list's own memory.
    pub fn bring_back(&mut self, squads: &mut Vec<Squad>, wanted: &[Squad]) {
        let find = |list: &[Squad], lost: &Squad| list.binary_search_by_key(&lost.id, |squad| squad.id);
        for lost in self.0.extract_if(.., |lost| find(wanted, lost).is_ok()) {
            if let Err(index) = find(squads, &lost) {
                squads.insert(index, lost);
            }
        }
    }
}

impl PartialEq for Lost {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
