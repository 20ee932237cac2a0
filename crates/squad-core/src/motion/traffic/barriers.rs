//! The moves between cells that solid bodies shut to a walker.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::{Cell, Grid};

use super::walker::Walker;
use crate::{
    body::agent::Agent,
    ids::{BodyId, TeamId},
    motion::collision::FIRM,
    nav::layers::Layer,
    rules::segment::Segment,
    space::{Obstacle, Space, index::Area},
    squad::{Squad, formation},
};

/// Solid bodies count within this many cells of a squad's anchor, along either axis.
const REACH: i32 = 31;
const SIDE: usize = 2 * REACH as usize + 2;
/// For a short way, they count within this many tiles of the walker.
const NEARBY: f32 = 12.0;
/// An agent whose first move would graze a solid body by no more than this slides round it.
const GRAZE: f32 = 0.08;
/// A gap has to be this much wider than an agent for it to slide through.
const CLEARANCE: f32 = 0.02;

/// All that stops one team's walkers and never gives way: walls, solid targets and enemies.
pub(super) struct Ground<'a> {
    pub layer: &'a Layer,
    /// The layer's walls, among which a door that the team may open is none.
    pub grid: &'a Grid,
    pub space: &'a Space,
    pub team: TeamId,
    /// Room for the solid bodies round one place.
    pub solids: &'a mut Vec<(BodyId, Obstacle)>,
}

impl Ground<'_> {
    /// What is shut to the widest agent of a squad.
    pub fn round_squad(&mut self, squad: &Squad, agents: &[Agent]) -> Barriers<'_> {
        self.round(squad.anchor, REACH as f32 + 3.0, formation::room(agents))
    }

    pub fn round_walker(&mut self, walker: &Walker) -> Barriers<'_> {
        self.round(walker.pos, NEARBY, walker.radius)
    }

    fn round(&mut self, middle: Vec2, reach: f32, radius: f32) -> Barriers<'_> {
        let area = Area::around(middle, None).grown(reach);
        self.space.find_barriers(area, self.team, self.solids);
        Barriers::new(self.grid, self.solids, middle, radius)
    }
}

#[derive(Debug)]
pub(super) struct Barriers<'a> {
    pub grid: &'a Grid,
    solids: &'a [(BodyId, Obstacle)],
    corner: Cell,
    /// A bit for each cell from which the move along +x is shut, and one for the move along +y.
    shut: [[u64; SIDE]; 2],
}

impl<'a> Barriers<'a> {
    fn new(grid: &'a Grid, solids: &'a [(BodyId, Obstacle)], middle: Vec2, radius: f32) -> Self {
        let corner = Cell::at(middle).offset(-REACH, -REACH);
        let mut barriers = Self { grid, solids, corner, shut: [[0; SIDE]; 2] };
        solids.iter().for_each(|(_, solid)| barriers.shut_round(solid.centre, solid.radius + radius));
        barriers
    }

    pub fn is_empty(&self) -> bool {
        self.solids.is_empty()
    }

    /// Whether no solid body reaches into any of some cells.
    pub fn spare(&self, cells: [Cell; 2]) -> bool {
        self.solids.iter().all(|(_, it)| {
            cells.iter().all(|cell| cell.nearest_point(it.centre).distance(it.centre) >= it.radius)
        })
    }

    /// A walker is seldom in the middle of its cell, so its first move is judged from where it stands.
    pub fn shuts(&self, walker: &Walker, from: Cell, to: Cell) -> bool {
        if from == walker.cell { self.shuts_first_move(walker, to) } else { self.shuts_move(from, to) }
    }

    fn shuts_move(&self, from: Cell, to: Cell) -> bool {
        let (axis, first) = (usize::from(from.x == to.x), Cell::new(from.x.min(to.x), from.y.min(to.y)));
        self.place_of(first).is_some_and(|(row, bit)| self.shut[axis][row] & bit != 0)
    }

    /// A move that is open from the middle of a cell is open to one who can get to that middle. Otherwise a walker
    /// could plan to go through a cell, and turn back as soon as it was in it.
    fn shuts_first_move(&self, walker: &Walker, to: Cell) -> bool {
        let [direct, to_middle] = [to, walker.cell].map(|cell| Segment::new(walker.pos, cell.centre()));
        self.pinches(walker, &direct)
            || self.bars(walker, &direct)
                && (self.shuts_move(walker.cell, to)
                    || self.bars(walker, &to_middle)
                    || self.pinches(walker, &to_middle))
    }

    /// Whether a step ends in a solid body, or does more than graze one.
    fn bars(&self, walker: &Walker, step: &Segment) -> bool {
        self.solids.iter().any(|(_, it)| {
            let contact = (it.radius + walker.radius) * FIRM;
            it.centre.distance(step.end()) < contact
                || step.distance_to(it.centre) < contact.min(it.centre.distance(walker.pos)) - GRAZE
        })
    }

    /// Whether a step goes through a gap that is too narrow, between a solid body and a wall or another one.
    fn pinches(&self, walker: &Walker, step: &Segment) -> bool {
        let (width, solids) = (2.0 * walker.radius + CLEARANCE, self.solids.iter().map(|(_, solid)| solid));
        solids.clone().filter(|it| step.distance_to(it.centre) < it.radius + width).any(|it| {
            let walls = Cell::between(walker.cell.offset(-1, -1), walker.cell.offset(1, 1))
                .filter(|&cell| self.grid.is_wall(cell))
                .map(|cell| (cell.nearest_point(it.centre), 0.0));
            walls.chain(solids.clone().map(|other| (other.centre, other.radius))).any(|(centre, radius)| {
                it.centre.distance(centre) < it.radius + radius + width
                    && passes_between(step, it.centre, centre)
            })
        })
    }

    fn shut_round(&mut self, centre: Vec2, contact: f32) {
        for cell in Cell::between(Cell::at(centre - contact - 1.0), Cell::at(centre + contact)) {
            for (axis, step) in [Vec2::X, Vec2::Y].into_iter().enumerate() {
                let nearest = centre.clamp(cell.centre(), cell.centre() + step);
                if nearest.distance_squared(centre) < contact * contact
                    && let Some((row, bit)) = self.place_of(cell)
                {
                    self.shut[axis][row] |= bit;
                }
            }
        }
    }

    fn place_of(&self, cell: Cell) -> Option<(usize, u64)> {
        let (column, row) = ((cell.x - self.corner.x) as usize, (cell.y - self.corner.y) as usize);
        (column < SIDE && row < SIDE).then(|| (row, 1 << column))
    }
}

fn passes_between(step: &Segment, a: Vec2, b: Vec2) -> bool {
    let side = |point: Vec2| (b - a).perp_dot(point - a);
    step.locate(a).1 * step.locate(b).1 < 0.0 && side(step.start()) * side(step.end()) < 0.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        body::{BodyState, Mover, Side},
        ids::{AgentId, BodyDefId, SquadId, TargetId, WeaponId},
        stats::Settings,
    };

    #[test]
    fn a_move_that_is_open_from_the_middle_of_a_cell_is_open_from_its_edge() {
        let (grid, edge, settings) = (Grid::new(20, 20).unwrap(), Vec2::new(6.4, 12.98), Settings::default());
        let body = BodyState::new(AgentId(0).into(), BodyDefId::PLAIN, Side::Neutral, Mover::Squad, edge);
        let walker =
            Walker::idle(&Agent::new(body.fitted(&settings), SquadId(0), WeaponId::RIFLE, &settings), 0);
        let shuts_west = |centre| {
            let solids = [(TargetId(0).into(), Obstacle { centre, radius: 0.2, solid: true })];
            Barriers::new(&grid, &solids, edge, walker.radius).shuts(&walker, walker.cell, Cell::new(5, 12))
        };
        assert!(!shuts_west(Vec2::new(5.9, 13.05)));
        assert!(shuts_west(Vec2::new(5.9, 12.8)));
    }
}
