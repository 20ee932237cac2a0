//! Where the places of the station pack lie on a level.

use std::collections::BTreeSet;

use routine::{Map, PlaceId};
use serde::{Deserialize, Serialize};
use squad_core::{Cell, Grid, Vec2};

use crate::dice::Dice;

/// The width and height of the station.
const SIDE: i32 = 48;
/// The first and last cell of each place in the station.
const ROOMS: [(&str, [i32; 4]); 14] = [
    ("Lift", [43, 43, 46, 46]),
    ("Cargo bay", [25, 37, 39, 45]),
    ("Concourse", [19, 22, 38, 31]),
    ("Reactor", [40, 21, 46, 32]),
    ("Pump room", [14, 29, 22, 38]),
    ("Mess", [14, 16, 29, 21]),
    ("Washroom", [14, 40, 17, 46]),
    ("North passage", [30, 10, 31, 15]),
    ("Bridge", [19, 1, 38, 8]),
    ("Medbay", [41, 1, 46, 14]),
    ("Lounge", [1, 1, 17, 14]),
    ("West passage", [8, 27, 13, 28]),
    ("Laboratory", [1, 19, 12, 38]),
    ("Hydroponics", [1, 40, 12, 46]),
];

/// For each place, the spots where somebody may stand. None of the lists is empty.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec<Vec2>>")]
pub(super) struct Deck(Vec<Vec<Vec2>>);

impl TryFrom<Vec<Vec<Vec2>>> for Deck {
    type Error = &'static str;

    fn try_from(spots: Vec<Vec<Vec2>>) -> Result<Self, Self::Error> {
        let is_whole = spots.len() == ROOMS.len() && !spots.iter().any(Vec::is_empty);
        if is_whole { Ok(Self(spots)) } else { Err("every place of the station needs a spot") }
    }
}

impl Deck {
    /// The station's plan is laid over the cells around `start`, shrunk if the level is smaller.
    pub fn new(map: &Map, grid: &Grid, start: Vec2) -> Self {
        let start = Cell::at(start);
        let frame = |middle: i32, side: usize| {
            let size = SIDE.min(side as i32);
            ((middle - size / 2).clamp(0, side as i32 - size), size)
        };
        let ((left, width), (top, height)) = (frame(start.x, grid.width()), frame(start.y, grid.height()));
        let on_level = |x: i32, y: i32| Cell::new(left + x * width / SIDE, top + y * height / SIDE);
        let floor = reachable(grid, start, [on_level(0, 0), on_level(SIDE - 1, SIDE - 1)]);

        // Nobody stands in a doorway or against a wall, where there is anywhere else.
        let is_roomy = |cell: &Cell| around(*cell).all(|near| !grid.is_wall(near));
        let roomy: Vec<Cell> = floor.iter().copied().filter(is_roomy).collect();
        let floor = if roomy.is_empty() { floor } else { roomy };
        let spots = |name: &str| {
            let room = ROOMS.iter().find(|room| room.0 == name);
            let [left, top, right, bottom] = room.map_or([0, 0, SIDE - 1, SIDE - 1], |room| room.1);
            let (first, last) = (on_level(left, top), on_level(right, bottom));
            let outside = |cell: &Cell| {
                (cell.x - cell.x.clamp(first.x, last.x))
                    .abs()
                    .max((cell.y - cell.y.clamp(first.y, last.y)).abs())
            };
            let nearest = floor.iter().map(outside).min();
            floor.iter().filter(|cell| Some(outside(cell)) == nearest).map(|cell| cell.centre()).collect()
        };
        Self(map.places().iter().map(|place| spots(&place.name)).collect())
    }

    /// A spot in a place, picked by `draw`, which is a free one if there is any.
    pub fn spot(&self, place: PlaceId, draw: u64, is_free: impl Fn(Vec2) -> bool) -> Vec2 {
        let spots = &self.0[place.index()];
        let (before, after) = spots.split_at(Dice::new(draw).whole(0..spots.len()));
        after.iter().chain(before).copied().find(|&spot| is_free(spot)).unwrap_or(after[0])
    }
}

fn around(cell: Cell) -> impl Iterator<Item = Cell> {
    Cell::between(Cell::new(cell.x - 1, cell.y - 1), Cell::new(cell.x + 1, cell.y + 1))
}

/// The cells that can be walked to without leaving a rectangle, `start` among them.
fn reachable(grid: &Grid, start: Cell, [first, last]: [Cell; 2]) -> Vec<Cell> {
    let (mut found, mut seen, mut next) = (vec![start], BTreeSet::from([(start.x, start.y)]), 0);
    while let Some(&Cell { x, y }) = found.get(next) {
        for (x, y) in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)] {
            let inside = (first.x..=last.x).contains(&x) && (first.y..=last.y).contains(&y);
            if inside && !grid.is_wall(Cell::new(x, y)) && seen.insert((x, y)) {
                found.push(Cell::new(x, y));
            }
        }
        next += 1;
    }
    found
}

#[cfg(test)]
mod tests {
    use routine_files::BuiltIn;

    use super::*;
    use crate::Level;

    #[test]
    fn every_place_of_the_pack_has_a_room_and_every_room_but_the_passages_has_spots_inside_it() {
        let (pack, level) = (BuiltIn::Station.pack(), Level::station());
        let deck = Deck::new(pack.map(), level.grid(), level.start().unwrap());
        assert!(pack.map().places().iter().map(|place| &*place.name).eq(ROOMS.map(|room| room.0)));
        for ((name, [left, top, right, bottom]), spots) in ROOMS.into_iter().zip(&deck.0) {
            let inside = |cell: Cell| (left..=right).contains(&cell.x) && (top..=bottom).contains(&cell.y);
            let is_placed = spots.len() >= 9 && spots.iter().map(|&spot| Cell::at(spot)).all(inside);
            assert_eq!(is_placed, !name.ends_with("passage"), "{name}");
        }
    }
}
