//! Finding a week in which no group, leader or place is in two meetings at once.
//!
//! Each group's meetings are dealt into its earliest periods, a course to a day. Then a meeting that clashes
//! changes places with another of the same group, whichever leaves fewest clashes, until none is left.

use alloc::{collections::BTreeMap, vec, vec::Vec};

use serde::{Deserialize, Serialize};

use super::course::{Cell, Clash, Courses, Resource};
use crate::{
    GroupId, PlaceId, WorkId,
    dice::{Dice, Salt},
    id::{Numbered, PeriodId, Seat},
};

/// The search gives up after this many swaps. During the first half, it allows no gap in a group's day.
const MAX_SWAPS: usize = 100_000;
const SWAPS_PER_MEETING: usize = 200;
/// A clash is this much worse than a course twice in a day.
const CLASH: u64 = 4;
/// One swap in this many is random, to get the search out of a local minimum.
const BLIND: u64 = 50;

/// A group, a leader and a place, for one period of each week.
#[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Meeting {
    pub weekday: usize,
    pub period: PeriodId,
    pub group: GroupId,
    pub work: WorkId,
    pub leader: Seat,
    pub place: PlaceId,
}

struct Search<'a> {
    courses: &'a Courses,
    dice: Dice,
    /// For each group that meets, the course in each cell.
    rows: Vec<Vec<Option<usize>>>,
    /// For each course, where the counts of its place and its leader begin in `uses`.
    counters: Vec<[usize; 2]>,
    uses: Vec<u16>,
}

/// The meetings in order of time. Those for which no free period of their leader is found are left out.
pub(super) fn search(courses: &Courses, seed: u64) -> Result<Vec<Meeting>, Clash> {
    let mut search = Search::deal(courses, seed);
    if search.untangle().is_err() {
        search.strike_out_leaders_clashes();
        search.untangle()?;
    }
    Ok(search.meetings())
}

impl<'a> Search<'a> {
    fn deal(courses: &'a Courses, seed: u64) -> Self {
        let (mut by_group, mut starts) = (BTreeMap::<GroupId, Vec<usize>>::new(), BTreeMap::new());
        let mut counters = Vec::new();
        for (index, course) in courses.all.iter().enumerate() {
            by_group.entry(course.group).or_default().push(index);
            counters.push([Resource::Place(course.place), Resource::Leader(course.leader)].map(|resource| {
                let next = starts.len() * courses.cells();
                *starts.entry(resource).or_insert(next)
            }));
        }
        let (dice, uses) = (Dice::new(seed, Salt::Timetable, 0, 0), vec![0; starts.len() * courses.cells()]);
        let mut search = Self { courses, dice, rows: Vec::new(), counters, uses };
        by_group.into_values().for_each(|own| search.deal_row(own));
        search
    }

    fn deal_row(&mut self, mut own: Vec<usize>) {
        let (all, periods, row) = (&self.courses.all, self.courses.periods, self.rows.len());
        self.rows.push(vec![None; self.courses.cells()]);
        for &course in &own {
            all[course].booked.inspect(|&cell| _ = self.put(row, cell, Some(course)));
        }
        let mut days: Vec<usize> = (0..self.courses.days.len()).collect();
        self.dice.shuffle(&mut days);
        self.dice.shuffle(&mut own);
        let earliest = (0..periods).flat_map(|period| days.iter().map(move |day| day * periods + period));
        let free: Vec<Cell> = earliest.filter(|&cell| self.rows[row][cell].is_none()).collect();
        let unbooked = own.into_iter().filter(|&course| all[course].booked.is_none());
        let meetings = unbooked.flat_map(|course| core::iter::repeat_n(course, all[course].count));
        for (cell, course) in free.into_iter().zip(meetings) {
            self.put(row, cell, Some(course));
        }
    }

    fn untangle(&mut self) -> Result<(), Clash> {
        let meetings: usize = self.courses.all.iter().map(|course| course.count).sum();
        let allowed = (meetings * SWAPS_PER_MEETING).min(MAX_SWAPS);
        let mut swaps = 0;
        loop {
            let swaps_before = swaps;
            for row in 0..self.rows.len() {
                for cell in 0..self.courses.cells() {
                    let Some(clash) = self.clash(row, cell) else { continue };
                    if swaps == allowed {
                        return Err(clash);
                    }
                    self.relieve(row, cell, swaps >= allowed / 2);
                    swaps += 1;
                }
            }
            if swaps == swaps_before {
                return Ok(());
            }
        }
    }

    fn strike_out_leaders_clashes(&mut self) {
        for row in 0..self.rows.len() {
            for cell in 0..self.courses.cells() {
                if let Some(Clash(_, Resource::Leader(_))) = self.clash(row, cell) {
                    self.put(row, cell, None);
                }
            }
        }
    }

    /// Returns what was there.
    fn put(&mut self, row: usize, cell: Cell, course: Option<usize>) -> Option<usize> {
        let old = core::mem::replace(&mut self.rows[row][cell], course);
        old.iter().flat_map(|&old| self.counters[old]).for_each(|start| self.uses[start + cell] -= 1);
        course.iter().flat_map(|&new| self.counters[new]).for_each(|start| self.uses[start + cell] += 1);
        old
    }

    fn swap(&mut self, row: usize, a: Cell, b: Cell) {
        let from_a = self.put(row, a, self.rows[row][b]);
        self.put(row, b, from_a);
    }

    /// A booking never moves, so its clash is the other meeting's.
    fn clash(&self, row: usize, cell: Cell) -> Option<Clash> {
        let index = self.rows[row][cell].filter(|&course| self.courses.all[course].booked.is_none())?;
        let course = &self.courses.all[index];
        match self.counters[index].map(|start| self.uses[start + cell] > 1) {
            [true, _] => Some(Clash(index, Resource::Place(course.place))),
            [_, true] => Some(Clash(index, Resource::Leader(course.leader))),
            _ => None,
        }
    }

    fn cost(&self, row: usize, cell: Cell) -> u64 {
        let (Some(course), periods) = (self.rows[row][cell], self.courses.periods) else { return 0 };
        let clashes: u64 =
            self.counters[course].iter().map(|start| u64::from(self.uses[start + cell]) - 1).sum();
        let day = &self.rows[row][cell / periods * periods..][..periods];
        clashes * CLASH + day.iter().filter(|&&other| other == Some(course)).count() as u64 - 1
    }

    fn relieve(&mut self, row: usize, cell: Cell, may_leave_gaps: bool) {
        let blind = self.dice.below(BLIND) == 0;
        let mut best = None;
        for other in 0..self.courses.cells() {
            let there = self.rows[row][other];
            let movable = there.map_or(may_leave_gaps, |course| self.courses.all[course].booked.is_none());
            if !movable || there == self.rows[row][cell] {
                continue;
            }
            let cost = |search: &Self| (search.cost(row, cell) + search.cost(row, other)) as i64;
            let before = cost(self);
            self.swap(row, cell, other);
            let change = if blind { 0 } else { cost(self) - before };
            self.swap(row, cell, other);
            let candidate = (change, self.dice.below(1 << 16), other);
            best = Some(best.map_or(candidate, |best| candidate.min(best)));
        }
        best.inspect(|&(.., other)| self.swap(row, cell, other));
    }

    fn meetings(&self) -> Vec<Meeting> {
        let Courses { all, days, periods, .. } = self.courses;
        let in_cell = |cell: Cell| {
            self.rows.iter().filter_map(move |row| row[cell]).map(move |course| Meeting {
                weekday: days[cell / periods],
                period: PeriodId::nth(cell % periods),
                group: all[course].group,
                work: all[course].work,
                leader: all[course].leader,
                place: all[course].place,
            })
        };
        (0..self.courses.cells()).flat_map(in_cell).collect()
    }
}
