//! A floor from a seed. The map is a lattice of square plots with a room in each, and corridors join the rooms as a tree.

use serde::{Deserialize, Serialize};
use squad_core::{Cell, Grid, NewLevel, Vec2};

use crate::dice::Dice;

/// The side of a plot, in cells.
const PLOT: i32 = 15;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Room {
    pub middle: Cell,
    /// How many cells of floor lie to each side of the middle, across and down.
    pub half: [i32; 2],
    /// The room that it is entered from. The first has none.
    pub parent: Option<usize>,
}

impl Room {
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let [x, y] = self.half;
        Cell::between(self.middle.offset(-x, -y), self.middle.offset(x, y))
    }

    fn is_within(&self, cell: Cell, margin: i32) -> bool {
        (cell.x - self.middle.x).abs() <= self.half[0] + margin
            && (cell.y - self.middle.y).abs() <= self.half[1] + margin
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Floor {
    /// The squad starts in the first. Each comes after its parent.
    pub rooms: Vec<Room>,
    /// The rooms from the first to the lift's.
    pub way: Vec<usize>,
}

impl Floor {
    /// Deeper floors have more rooms.
    pub fn new(depth: u32, dice: &mut Dice) -> Self {
        let (columns, rows) = (3, if depth < 4 { 2 } else { 3 });
        let mut free = Vec::from_iter(Cell::between(Cell::new(0, 0), Cell::new(columns - 1, rows - 1)));
        let (mut rooms, mut plots) = (Vec::new(), Vec::new());
        let mut next = dice.pick(&free).map(|plot| (plot, None));
        while let Some((plot, parent)) = next {
            free.retain(|&it| it != plot);
            let middle = Cell::new(plot.x * PLOT + PLOT / 2, plot.y * PLOT + PLOT / 2);
            rooms.push(Room { middle, half: [dice.roll(2..=5), dice.roll(2..=5)], parent });
            plots.push(plot);
            // It digs on from the newest room that has a free plot beside it, which makes long ways and a few dead ends.
            next = plots.iter().enumerate().rev().find_map(|(index, from)| {
                let beside =
                    free.iter().copied().filter(|to| (to.x - from.x).abs() + (to.y - from.y).abs() == 1);
                Some((dice.pick(&Vec::from_iter(beside))?, Some(index)))
            });
        }
        let way_to =
            |room| Vec::from_iter(std::iter::successors(Some(room), |&room: &usize| rooms[room].parent));
        let mut way = (0..rooms.len()).map(way_to).max_by_key(Vec::len).unwrap_or_default();
        way.reverse();
        Self { rooms, way }
    }

    pub fn start(&self) -> Vec2 {
        self.middle_of(0)
    }

    pub fn lift(&self) -> Vec2 {
        self.middle_of(self.way.last().copied().unwrap_or(0))
    }

    /// The middle of the next room on the way to the lift, from any point.
    pub fn next_stop(&self, from: Vec2) -> Vec2 {
        let here =
            (0..self.rooms.len()).min_by_key(|&room| self.middle_of(room).distance(from) as u32).unwrap_or(0);
        match self.way.iter().position(|&room| room == here) {
            Some(step) => self.way.get(step + 1).map_or(self.lift(), |&room| self.middle_of(room)),
            None => self.middle_of(self.rooms.get(here).and_then(|room| room.parent).unwrap_or(0)),
        }
    }

    fn middle_of(&self, room: usize) -> Vec2 {
        self.rooms.get(room).map_or(Vec2::ZERO, |room| room.middle.centre())
    }

    /// Digs the rooms and the corridors, hangs a door wherever a corridor meets a room, and puts crates about.
    pub fn level(&self, dice: &mut Dice) -> NewLevel {
        let mut open = Vec::from_iter(self.rooms.iter().flat_map(Room::cells));
        let (mut doors, mut crates) = (Vec::new(), Vec::new());
        for room in &self.rooms {
            for _ in 0..dice.roll(0..=2) {
                // A crate is never beside a wall or in line with a door, so it cannot shut a way.
                let mut offset =
                    |half: i32| dice.roll(2..=(half - 1).max(2)) * [-1, 1][dice.roll(0..=1) as usize];
                let cell = room.middle.offset(offset(room.half[0]), offset(room.half[1]));
                crates.extend(room.is_within(cell, -1).then_some(cell));
            }
            let Some(parent) = room.parent.map(|parent| &self.rooms[parent]) else { continue };
            let (a, b, extra) = (room.middle, parent.middle, dice.roll(0..=2).min(1));
            let far = Cell::new(a.x.max(b.x), a.y.max(b.y))
                .offset(extra * i32::from(a.x == b.x), extra * i32::from(a.y == b.y));
            for cell in Cell::between(Cell::new(a.x.min(b.x), a.y.min(b.y)), far) {
                let is_doorway =
                    [room, parent].iter().any(|it| it.is_within(cell, 1) && !it.is_within(cell, 0));
                if is_doorway { doors.push(cell) } else { open.push(cell) }
            }
        }
        open.retain(|cell| !crates.contains(cell));
        NewLevel::around(dug(&open), self.start()).with_doors(doors).with_low_walls(crates)
    }
}

/// Solid rock, with some cells dug out of it.
pub fn dug(open: &[Cell]) -> Grid {
    let side = |of: fn(&Cell) -> i32| open.iter().map(of).max().unwrap_or(0) as usize + 2;
    Grid::from_fn(side(|it| it.x), side(|it| it.y), |cell| !open.contains(&cell))
        .expect("a floor is far below the largest map")
}
