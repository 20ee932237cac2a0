//! A whole world through serde: written in the newest version, and read in any.

use alloc::{string::String, vec::Vec};
use core::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, SeqAccess, Visitor},
    ser::SerializeStruct,
};
use tile_map::{Cell, Grid, GridError};

use super::{version_1, version_2};
use crate::{
    body::table::{Numbered, Table},
    map::doors::{Doors, Rule},
    map::{Map, Tile},
    stats::Tuned,
    stats::modifiers::{Held, Modifiers},
    tuning::Tuning,
    world::World,
};

const VERSION: u32 = 3;
/// Each version keeps the world under a key of its own, so that it can be read before the version number is.
const KEYS: [&str; VERSION as usize] = ["state", "world", "battle"];
const FIELDS: &[&str] = &["version", KEYS[VERSION as usize - 1]];

pub(crate) fn write<S: Serializer>(world: &World, serializer: S) -> Result<S::Ok, S::Error> {
    let mut snapshot = serializer.serialize_struct("Sim", FIELDS.len())?;
    snapshot.serialize_field("version", &VERSION)?;
    snapshot.serialize_field(FIELDS[1], world)?;
    snapshot.end()
}

pub(crate) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<World, D::Error> {
    let mut world = deserializer.deserialize_struct("Sim", FIELDS, AnyVersion)?;
    world.link().and_then(|()| world.check()).map_err(D::Error::custom)?;
    world.changing().refit();

    Ok(world)
}

struct AnyVersion;

impl<'de> Visitor<'de> for AnyVersion {
    type Value = World;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a snapshot of a simulation")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<World, A::Error> {
        let world = match known(fields.next_element()?.ok_or(Error::missing_field("version"))?)? {
            1 => fields.next_element::<version_1::World>()?.map(version_2::World::from).map(World::from),
            2 => fields.next_element::<version_2::World>()?.map(World::from),
            _ => fields.next_element()?,
        };
        world.ok_or(Error::missing_field(FIELDS[1]))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<World, A::Error> {
        let (mut version, mut found) = (None, None);
        while let Some(key) = fields.next_key::<String>()? {
            match &*key {
                "version" => version = Some(known(fields.next_value()?)?),
                key if key == KEYS[0] => {
                    found = Some((1, version_2::World::from(fields.next_value::<version_1::World>()?).into()))
                }
                key if key == KEYS[1] => found = Some((2, fields.next_value::<version_2::World>()?.into())),
                key if key == KEYS[2] => found = Some((3, fields.next_value()?)),
                _ => return Err(Error::unknown_field(&key, FIELDS)),
            }
        }
        match (version.ok_or(Error::missing_field("version"))?, found.ok_or(Error::missing_field(FIELDS[1]))?)
        {
            (version, (held, world)) if version == held => Ok(world),
            (version, (held, _)) => Err(Error::custom(format_args!(
                "the snapshot says version {version}, and holds version {held}"
            ))),
        }
    }
}

fn known<E: Error>(version: u32) -> Result<u32, E> {
    if (1..=VERSION).contains(&version) {
        return Ok(version);
    }
    Err(E::custom(format_args!("the snapshot has version {version}, and this build reads 1 to {VERSION}")))
}

/// The character for each tile.
const SYMBOLS: [(Tile, u8); 5] = [
    (Tile::Floor, b'.'),
    (Tile::Wall, b'#'),
    (Tile::LowWall, b'_'),
    (Tile::Door, b'D'),
    (Tile::OpenDoor, b'd'),
];

/// The walls as rows of [`SYMBOLS`]. Text comes through any JSON tool whole, which 64-bit numbers do not.
impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let grid = self.grid();
        let symbol = |x, y| char::from(SYMBOLS[self.tile(Cell::new(x, y)) as usize].1);
        let row = |y| (0..grid.width() as i32).map(|x| symbol(x, y)).collect::<String>();
        serializer.collect_seq((0..grid.height() as i32).map(row))
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<String>::deserialize(deserializer)?;
        let tile_of = |symbol| SYMBOLS.iter().find(|it| it.1 == symbol).map(|it| it.0);
        if rows
            .iter()
            .any(|row| row.len() != rows[0].len() || row.bytes().any(|symbol| tile_of(symbol).is_none()))
        {
            return Err(Error::custom(GridError::Data));
        }
        let symbol = |cell: Cell| rows[cell.y as usize].as_bytes()[cell.x as usize];
        let grid =
            Grid::from_fn(rows.first().map_or(0, String::len), rows.len(), |cell| symbol(cell) != b'.');
        let mut map = Self::new(grid.map_err(Error::custom)?);
        for cell in map.grid().cells().filter(|&cell| !b".#".contains(&symbol(cell))) {
            tile_of(symbol(cell)).into_iter().for_each(|tile| _ = map.set_tile(cell, tile));
        }
        Ok(map)
    }
}

impl Serialize for Tuned {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Collected first, since some formats write the length before the entries.
        serializer.collect_map(self.0.changes().collect::<Vec<_>>())
    }
}

impl<'de> Deserialize<'de> for Tuned {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Tuning::deserialize(deserializer).map(Self)
    }
}

impl Serialize for Doors {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.rules().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Doors {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut doors = Self::default();
        Vec::<Rule>::deserialize(deserializer)?
            .iter()
            .for_each(|rule| doors.set(rule.cell, rule.mode, &rule.opens_for));
        Ok(doors)
    }
}

impl Serialize for Modifiers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.held().serialize(serializer)
    }
}

/// What is read back is checked as what a host gives is.
impl<'de> Deserialize<'de> for Modifiers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut modifiers = Self::default();
        for held in Vec::<Held>::deserialize(deserializer)? {
            held.as_of(u64::MAX).check().and_then(|()| modifiers.give(held)).map_err(Error::custom)?;
        }
        Ok(modifiers)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredTable<List> {
    issued: u32,
    /// How many of the last items have yet to enter.
    waiting: u32,
    list: List,
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredTable { issued: self.issued, waiting: self.waiting().len() as u32, list: self.all() }
            .serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de> + Numbered> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredTable::deserialize(deserializer).map(|it| Self::new(it.list, it.waiting as usize, it.issued))
    }
}
