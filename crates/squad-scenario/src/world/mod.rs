//! Span world files, and the lab that is built in.

mod walker;

use std::path::Path;

use span_world::{Plan, World};

pub use self::walker::{Stride, Walker};
use crate::{
    error::{Error, Locate},
    file::{VERSION, decode, read_text},
};

/// The lab as the text of a file.
pub const LAB: &str = include_str!("../../worlds/lab.json");

/// The plan of the lab: two storeys, stairs, a ramp, a lift, a door, a foggy corridor, and one of each kind of material.
pub fn lab() -> Plan {
    json_file::parse(LAB).expect("a test builds the lab")
}

/// Reads and builds a span world file.
pub fn load_world(path: &Path) -> Result<World, Error> {
    parse(&read_text(path)?).in_file(path)
}

/// As [`load_world`], from the bytes of a file.
pub fn world_from_bytes(bytes: &[u8]) -> Result<World, Error> {
    parse(&decode(bytes)?)
}

pub(crate) fn parse(text: &str) -> Result<World, Error> {
    json_file::Header::read(text, VERSION)?.expect(Some(Plan::FORMAT), Plan::FORMAT)?;
    World::new(&json_file::parse(text)?).or_else(|error| Err(error.fault).at(error.item))
}
