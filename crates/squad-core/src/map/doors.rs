//! How each door behaves, and who may open it.

use alloc::{sync::Arc, vec::Vec};

use tile_map::Cell;

use super::{Map, Tile};
use crate::{ids::TeamId, math::mix, memory::clone_in_place};

/// When a door opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum DoorMode {
    /// It opens for one whose way leads through it and who may open it, and shuts once all are clear.
    #[default]
    Automatic,
    /// It shuts once all are clear, and opens for nobody.
    Locked,
    /// It opens, and stays open.
    Open,
}

/// Some who may open a door.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Opener {
    /// Every body that has a team, and every neutral bystander. A new door opens for these.
    Teams,
    /// The bodies of one team.
    Team(TeamId),
    /// The targets that have no team.
    Targets,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub cell: Cell,
    pub mode: DoorMode,
    /// In order, and without repeats.
    pub opens_for: Arc<[Opener]>,
}

impl Rule {
    fn hash(&self) -> u64 {
        let number = |opener: &Opener| match opener {
            Opener::Teams => 0,
            Opener::Targets => 1,
            Opener::Team(team) => 2 + u64::from(team.0),
        };
        let words = [self.cell.x as u64, self.cell.y as u64, self.mode as u64];
        words.into_iter().chain(self.opens_for.iter().map(number)).fold(0, mix)
    }
}

/// What the tiles do not say about the doors.
#[derive(Debug, Default)]
pub(crate) struct Doors {
    /// Those that the host has set, in order of cell. Clones share them.
    rules: Option<Arc<Vec<Rule>>>,
    /// The exclusive or of each rule's hash.
    hash: u64,
    /// The doors that are open, in order.
    pub open: Vec<Cell>,
}

clone_in_place!(Doors { rules, hash, open });

/// The list of those that are open follows from the tiles.
impl PartialEq for Doors {
    fn eq(&self, other: &Self) -> bool {
        self.rules() == other.rules()
    }
}

impl Doors {
    pub fn rules(&self) -> &[Rule] {
        self.rules.as_ref().map_or(&[], |rules| rules)
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn mode(&self, cell: Cell) -> DoorMode {
        self.place(cell).map_or(DoorMode::Automatic, |index| self.rules()[index].mode)
    }

    pub fn opens_for(&self, cell: Cell) -> &[Opener] {
        self.place(cell).map_or(&[Opener::Teams], |index| &self.rules()[index].opens_for)
    }

    /// Whether somebody may open a door.
    pub fn lets_in(&self, cell: Cell, who: Opener) -> bool {
        let is_named = |&listed: &Opener| listed == who || listed == Opener::Teams && who != Opener::Targets;
        self.mode(cell) != DoorMode::Locked && self.opens_for(cell).iter().any(is_named)
    }

    /// Whether ways lead through a cell for somebody.
    pub fn is_passable(&self, map: &Map, cell: Cell, who: Opener) -> bool {
        !map.grid().is_wall(cell) || map.is_door(cell) && self.lets_in(cell, who)
    }

    pub fn set(&mut self, cell: Cell, mode: DoorMode, opens_for: &[Opener]) {
        let mut opens_for = opens_for.to_vec();
        opens_for.sort_unstable();
        opens_for.dedup();
        self.forget(cell);
        let (Ok(index) | Err(index)) = self.place(cell);
        let rule = Rule { cell, mode, opens_for: opens_for.into() };
        self.hash ^= rule.hash();
        Arc::make_mut(self.rules.get_or_insert_default()).insert(index, rule);
    }

    /// Takes note of a cell's new tile.
    pub fn note(&mut self, cell: Cell, tile: Tile) {
        match (self.open.binary_search(&cell), tile == Tile::OpenDoor) {
            (Err(index), true) => self.open.insert(index, cell),
            (Ok(index), false) => _ = self.open.remove(index),
            _ => {}
        }
        if !tile.is_door() {
            self.forget(cell);
        }
    }

    fn forget(&mut self, cell: Cell) {
        if let Ok(index) = self.place(cell) {
            self.hash ^= Arc::make_mut(self.rules.get_or_insert_default()).remove(index).hash();
        }
    }

    fn place(&self, cell: Cell) -> Result<usize, usize> {
        self.rules().binary_search_by_key(&cell, |rule| rule.cell)
    }
}
