//! The parts of a Tiled document that a level needs, in the shape of Tiled's JSON.

use std::path::Path;

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use super::xml;
use crate::error::Error;

/// Reads a map, a tileset or a template, in XML or JSON. Either kind may refer to the other.
pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    Ok(if text.trim_start().starts_with('<') {
        json_file::from_value(xml::to_json(text)?)?
    } else {
        json_file::parse(text)?
    })
}

#[derive(Deserialize)]
pub(super) struct Map {
    pub orientation: String,
    pub width: usize,
    pub height: usize,
    pub tilewidth: f32,
    pub tileheight: f32,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub properties: Properties,
    pub offsetx: f32,
    pub offsety: f32,
    pub width: usize,
    pub height: usize,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub encoding: String,
    pub compression: String,
    pub layers: Vec<Layer>,
    pub objects: Vec<Object>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
    pub data: Data,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a list of tile numbers, or text that encodes one")]
pub(super) enum Data {
    Encoded(String),
    Numbers(Vec<u32>),
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<Box<Path>>,
    pub image: Option<Box<Path>>,
    pub objectalignment: String,
    pub properties: Properties,
    pub tiles: Vec<Tile>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(alias = "type")]
    pub class: String,
    pub image: Option<Box<Path>>,
    pub properties: Properties,
}

/// What a template may supply is optional, so that an instance can be told from a default.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u32,
    pub x: f32,
    pub y: f32,
    pub name: Option<String>,
    #[serde(alias = "type")]
    pub class: Option<String>,
    pub gid: Option<u32>,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub rotation: Option<f32>,
    pub ellipse: bool,
    pub polygon: Option<Vec<Point>>,
    pub template: Option<Box<Path>>,
    pub properties: Properties,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}

#[derive(Clone, Default, Deserialize)]
pub(super) struct Properties(pub Vec<Property>);

#[derive(Clone, Deserialize)]
pub(super) struct Property {
    name: String,
    #[serde(default)]
    value: Value,
}

impl Properties {
    /// A yes or no, whether the designer made it a bool, a string or a number.
    pub fn flag(&self, name: &str) -> Option<bool> {
        let value = &self.0.iter().find(|property| property.name.eq_ignore_ascii_case(name))?.value;
        let word = value.as_str().map_or_else(|| value.to_string(), str::to_lowercase);
        Some(["true", "1", "yes"].contains(&word.trim()))
    }
}
