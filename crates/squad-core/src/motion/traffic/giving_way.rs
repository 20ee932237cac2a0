//! Giving way: finding a walker somewhere to stand aside, and moving everyone who stands between.

use tile_map::Cell;

use super::{
    Traffic,
    barriers::{Barriers, Ground},
    floor::Claim,
    walker::{Rank, Status, Walker},
};
use crate::{
    body::gait::StepKind,
    map::is_narrow,
    nav::search::{Finding, MOVES, Outcome},
};

/// Why a walker is asked to give way.
#[derive(Clone, Copy)]
pub(super) struct Request {
    /// The walker that needs the cell.
    pub by: usize,
    pub rank: Rank,
    /// Whether that walker is next to it, and can do nothing else.
    pub pressing: bool,
}

impl Request {
    /// Whether a walker stays where it is, whatever is asked on this request's behalf.
    pub fn meets_firm(self, walker: &Walker) -> bool {
        match walker.status {
            Status::Deciding => true,
            Status::Stepping(_) => walker.is_under_way(),
            Status::Open | Status::Waiting => {
                !(walker.is_at_leisure()
                    || walker.rank > self.rank
                    || self.pressing && walker.rank == self.rank)
            }
        }
    }
}

impl Traffic {
    /// Sends a walker towards the nearest cell that nobody needs, with everyone who stands between. Says whether
    /// there is one.
    pub(super) fn give_way(&mut self, ground: &mut Ground<'_>, index: usize, request: Request) -> bool {
        self.meet(index, request.by);
        let barriers = ground.round_walker(&self.walkers[index]);
        let Some(refuge) = self.find_refuge(&barriers, index, request) else { return false };
        self.detour.clear();
        self.search.append_way(refuge, &mut self.detour);
        let mut from = self.walkers[index].cell;
        for step in 0..self.detour.len() {
            let (to, mut next, mut any) = (self.detour[step], self.floor.at(from).occupant, false);
            while let Some(other) = next {
                let walker = &self.walkers[other];
                next = walker.cellmate;
                let in_the_way = step > 0 || other == index || self.walkers[index].is_blocked_by(walker, to);
                if in_the_way && walker.step().is_none() {
                    match self.floor.at(to).entering {
                        None => self.step(other, to, StepKind::Aside),
                        Some(_) => self.walkers[other].status = Status::Waiting,
                    }
                    self.meet(other, request.by);
                    any = true;
                }
            }
            if !any {
                break;
            }
            from = to;
        }
        true
    }

    /// The nearest empty cell that is on nobody's way and in no tunnel, or failing that the best that there is.
    fn find_refuge(&mut self, barriers: &Barriers<'_>, index: usize, request: Request) -> Option<Cell> {
        let mut search = core::mem::take(&mut self.search);
        let (grid, walker) = (barriers.grid, &self.walkers[index]);
        // Everyone steps to their own right first, facing whoever is coming.
        let heading = self.floor.at(walker.cell).claim.map_or(MOVES[0], |claim| claim.heading);
        let (right, back) = ((heading.1, -heading.0), heading);
        let moves = [right, (-right.0, -right.1), (-back.0, -back.1), back];

        let (mut unclaimed, mut empty, mut dead_end) = (None, None, true);
        let outcome = search.run(grid, walker.cell, moves, |from, cell| {
            if barriers.shuts(walker, from, cell) {
                return Finding::Shut;
            }
            let spot = self.floor.at(cell);
            let cellmates = self.occupants(from).filter(|&other| {
                from == walker.cell && other != index && walker.is_blocked_by(&self.walkers[other], cell)
            });
            let entering = spot.entering.filter(|&other| self.walkers[other].is_under_way());
            if let Some(firm) = self.occupants(cell).chain(cellmates).chain(entering).find(|&other| {
                request.meets_firm(&self.walkers[other]) || self.walkers[other].step() == Some(from)
            }) {
                dead_end &= self.walkers[firm].status == Status::Deciding;
                return Finding::Shut;
            }
            if spot.occupant.is_some() || spot.entering.is_some() {
                return Finding::Passable;
            }
            empty = empty.or(Some(cell));
            if self.is_claimed_against(cell, walker) {
                return Finding::Passable;
            }
            unclaimed = unclaimed.or(Some(cell));
            if is_narrow(grid, cell) { Finding::Passable } else { Finding::Goal }
        });
        self.search = search;
        match outcome {
            Outcome::Found(refuge) => Some(refuge),
            Outcome::Enclosed
                if unclaimed.is_none() && dead_end && request.pressing && request.rank != Rank::Cornered =>
            {
                self.corner(barriers, request);
                None
            }
            // Merely to be clear of a tunnel, it is not worth going deeper into one.
            _ if !request.pressing
                && !self.is_claimed_against(self.walkers[index].cell, &self.walkers[index]) =>
            {
                None
            }
            _ => unclaimed.or(empty),
        }
    }

    /// Finds a refuge beyond the asker for each walker in the dead end that the last search went through.
    fn corner(&mut self, barriers: &Barriers<'_>, request: Request) {
        let grid = barriers.grid;
        self.detour.clear();
        self.detour.extend(self.search.cells());
        let (asker, mut search) = (self.walkers[request.by].cell, core::mem::take(&mut self.search));
        let askers = self.walkers.iter().filter(|it| it.squad == self.walkers[request.by].squad).count();
        let cornered = self.detour.iter().flat_map(|&cell| self.occupants(cell)).count();
        for place in 0..self.detour.len() {
            let mut next = self.floor.at(self.detour[place]).occupant;
            while let Some(index) = next {
                next = self.walkers[index].cellmate;
                if self.walkers[index].status == Status::Deciding
                    || self.walkers[index].queues_with(&self.walkers[request.by])
                {
                    continue;
                }
                let judge = |from, cell: Cell| {
                    let spot = self.floor.at(cell);
                    let by_a_tunnel = MOVES
                        .map(|(dx, dy)| cell.offset(dx, dy))
                        .into_iter()
                        .any(|near| !grid.is_wall(near) && is_narrow(grid, near));
                    let is_taken = spot.occupant.is_some() || spot.entering.is_some() || spot.claim.is_some();
                    if self.detour.contains(&cell) || barriers.shuts(&self.walkers[request.by], from, cell) {
                        Finding::Shut
                    } else if is_taken || by_a_tunnel || is_narrow(grid, cell) {
                        Finding::Passable
                    } else {
                        Finding::Goal
                    }
                };
                let refuge = match search.run(grid, asker, MOVES, judge) {
                    Outcome::Found(refuge) => Some(refuge),
                    // Where all is tunnel, they come out past a fork, whose other branches take those who want to go in.
                    _ => search.past_a_fork(askers, cornered),
                };
                if let Some(refuge) = refuge {
                    self.floor.claim(refuge, Claim { by: index, heading: (0, 0) });
                    self.walkers[index].refuge = Some(refuge);
                    self.meet(index, request.by);
                }
            }
        }
        self.search = search;
    }
}
