//! A whole state through serde: written in the newest version, and read in any.

use alloc::{string::String, vec::Vec};
use core::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, MapAccess, SeqAccess, Visitor},
    ser::SerializeStruct,
};
use tile_map::{Cell, Grid, GridError};

use super::version_1;
use crate::{
    Tuning,
    world::{
        level::{Level, Wall},
        state::{State, Tuned},
    },
};

const VERSION: u32 = 2;
/// Version 1 had `state` in place of `world`. With a key of its own, each can be read before its version is.
const FIELDS: &[&str] = &["version", "world"];

pub(crate) fn write<S: Serializer>(state: &State, serializer: S) -> Result<S::Ok, S::Error> {
    let mut snapshot = serializer.serialize_struct("Sim", FIELDS.len())?;
    snapshot.serialize_field("version", &VERSION)?;
    snapshot.serialize_field("world", state)?;
    snapshot.end()
}

pub(crate) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<State, D::Error> {
    let mut state = deserializer.deserialize_struct("Sim", FIELDS, AnyVersion)?;
    state.check().map_err(D::Error::custom)?;
    state.refit_bodies();
    Ok(state)
}

struct AnyVersion;

impl<'de> Visitor<'de> for AnyVersion {
    type Value = State;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a snapshot of a simulation")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<State, A::Error> {
        let state = match known(fields.next_element()?.ok_or(Error::missing_field("version"))?)? {
            1 => fields.next_element::<version_1::State>()?.map(State::from),
            _ => fields.next_element()?,
        };
        state.ok_or(Error::missing_field("world"))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<State, A::Error> {
        let (mut version, mut found) = (None, None);
        while let Some(key) = fields.next_key::<String>()? {
            match &*key {
                "version" => version = Some(known(fields.next_value()?)?),
                "state" => found = Some((1, fields.next_value::<version_1::State>()?.into())),
                "world" => found = Some((VERSION, fields.next_value()?)),
                _ => return Err(Error::unknown_field(&key, FIELDS)),
            }
        }
        match (version.ok_or(Error::missing_field("version"))?, found.ok_or(Error::missing_field("world"))?) {
            (version, (held, state)) if version == held => Ok(state),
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

/// The walls as rows of `#`, `_` and `.`. Text comes through any JSON tool whole, which 64-bit numbers do not.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let grid = self.grid();
        let symbol = |x, y| match self.wall(Cell::new(x, y)) {
            Wall::Open => '.',
            Wall::High => '#',
            Wall::Low => '_',
        };
        let row = |y| (0..grid.width() as i32).map(|x| symbol(x, y)).collect::<String>();
        serializer.collect_seq((0..grid.height() as i32).map(row))
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<String>::deserialize(deserializer)?;
        if rows.iter().any(|row| row.len() != rows[0].len() || row.contains(|symbol| !"#_.".contains(symbol)))
        {
            return Err(Error::custom(GridError::Data));
        }
        let symbol = |cell: Cell| rows[cell.y as usize].as_bytes()[cell.x as usize];
        let grid =
            Grid::from_fn(rows.first().map_or(0, String::len), rows.len(), |cell| symbol(cell) != b'.');
        let mut level = Self::new(grid.map_err(Error::custom)?);
        level
            .grid()
            .cells()
            .filter(|&cell| symbol(cell) == b'_')
            .for_each(|cell| _ = level.set_wall(cell, Wall::Low));
        Ok(level)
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
