//! Answers that are kept by key, and the count of work that bounds a tick's searching.
//!
//! A tick is charged for each answer that it uses, whether or not that was kept from an earlier tick. So what a tick gets done
//! never depends on what is in a cache, and a snapshot need not hold any search.

use alloc::vec::Vec;

/// The work that a tick may do on searches, in units of about a microsecond.
const EACH_TICK: u32 = 2500;

/// How much work one phase of one tick has done.
#[derive(Debug, Default)]
pub(crate) struct Effort {
    spent: u32,
    /// It tells this phase of this tick from every other.
    round: u64,
}

impl Effort {
    pub fn begin_round(&mut self) {
        (self.spent, self.round) = (0, self.round + 1);
    }

    /// Whether another search may begin. One that has begun is always finished.
    pub fn has_any_left(&self) -> bool {
        self.spent < EACH_TICK
    }

    pub fn spend(&mut self, work: usize) {
        self.spent = self.spent.saturating_add(work as u32);
    }
}

/// It keeps about `KEPT` answers, and all that the present round has used.
#[derive(Debug, Default)]
pub(super) struct Cache<T, const KEPT: usize> {
    keys: Vec<u64>,
    /// Each answer with the last round that used it.
    answers: Vec<(u64, T)>,
    last_found: usize,
}

impl<T: Default, const KEPT: usize> Cache<T, KEPT> {
    /// The answer for a key. If there is none, `work_out` writes it over an old one.
    pub fn get(
        &mut self,
        key: u64,
        (effort, work): (&mut Effort, usize),
        work_out: impl FnOnce(&mut T),
    ) -> &T {
        let is_last = self.keys.get(self.last_found) == Some(&key);
        let found =
            if is_last { Some(self.last_found) } else { self.keys.iter().position(|&known| known == key) };
        self.last_found = found.unwrap_or_else(|| {
            let index = self.make_place(effort.round);
            (self.keys[index], self.answers[index].0) = (key, 0);
            work_out(&mut self.answers[index].1);
            index
        });
        let (used, answer) = &mut self.answers[self.last_found];
        if core::mem::replace(used, effort.round) != effort.round {
            effort.spend(work);
        }
        answer
    }

    fn make_place(&mut self, round: u64) -> usize {
        let oldest = (0..self.answers.len()).min_by_key(|&index| self.answers[index].0);
        oldest.filter(|&index| self.answers.len() >= KEPT && self.answers[index].0 != round).unwrap_or_else(
            || {
                self.keys.push(0);
                self.answers.push((0, T::default()));
                self.answers.len() - 1
            },
        )
    }
}
