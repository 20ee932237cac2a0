//! The parts of a Tiled document that a level or its picture needs, in the shape of Tiled's JSON.
#![cfg_attr(not(feature = "pictures"), allow(dead_code, reason = "some fields are only for pictures"))]

use std::{collections::BTreeMap, path::Path};

use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny},
};
use tile_map::Vec2;

use super::{properties::Properties, xml};
use crate::error::{Cause, Error};

/// Reads a tileset or a template, in XML or JSON. Either kind may refer to the other.
pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    Ok(if is_xml(text) { json_file::from_value(xml::to_json(text)?)? } else { json_file::parse(text)? })
}

/// As [`parse`] for a map, refusing Tiled's other files by name.
pub(super) fn parse_map(text: &str) -> Result<Map, Error> {
    parse(text).map_err(|error| {
        let other = parse(text).ok().and_then(|outline: Outline| outline.other_kind());
        other.map_or(error, |refusal| Cause::Rule(refusal).into())
    })
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// What tells Tiled's files apart. Older ones have no `type`.
#[derive(Deserialize)]
struct Outline {
    #[serde(default, rename = "type")]
    kind: String,
    #[serde(alias = "patterns")]
    maps: Option<IgnoredAny>,
    tilecount: Option<IgnoredAny>,
}

impl Outline {
    fn other_kind(self) -> Option<&'static str> {
        if self.kind == "world" || self.maps.is_some() {
            Some("is a Tiled world, which lists maps; give one of those maps")
        } else if self.kind == "tileset" || self.tilecount.is_some() {
            Some("is a Tiled tileset, and not a map; give a map that uses it")
        } else {
            (self.kind == "template")
                .then_some("is a Tiled object template, and not a map; give a map that uses it")
        }
    }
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
    pub renderorder: Option<String>,
    pub backgroundcolor: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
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
    pub visible: Visible,
    pub opacity: Option<f32>,
    pub tintcolor: Option<String>,
    pub draworder: Option<String>,
    /// Of an image layer.
    pub image: Option<Box<Path>>,
    pub transparentcolor: Option<String>,
}

/// XML says `"0"`, and JSON `false`.
#[derive(Clone, Default, Deserialize)]
pub(super) struct Visible(serde_json::Value);

impl Visible {
    pub fn is_hidden(&self) -> bool {
        self.0 == false || self.0 == 0 || self.0 == "0"
    }
}

#[derive(Deserialize)]
pub(super) struct Frame {
    pub tileid: u32,
    /// In milliseconds.
    pub duration: f32,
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

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<Box<Path>>,
    pub class: String,
    pub image: Option<Box<Path>>,
    pub tilewidth: Option<f32>,
    pub tileheight: Option<f32>,
    pub margin: f32,
    pub spacing: f32,
    pub transparentcolor: Option<String>,
    pub tileoffset: Point,
    pub grid: Option<ShapeGrid>,
    pub objectalignment: String,
    pub properties: Properties,
    #[serde(deserialize_with = "tiles_by_id")]
    pub tiles: BTreeMap<u32, Tile>,
    /// Where JSON kept the tiles' properties before Tiled 1.2.
    pub tileproperties: BTreeMap<u32, Properties>,
}

/// The grid on which a tileset's collision shapes are drawn.
#[derive(Deserialize)]
pub(super) struct ShapeGrid {
    pub orientation: String,
    pub width: f32,
    pub height: f32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(alias = "type")]
    pub class: String,
    pub image: Option<Box<Path>>,
    pub imagewidth: Option<f32>,
    pub imageheight: Option<f32>,
    pub animation: Vec<Frame>,
    /// Of the part of its image that it uses.
    pub x: f32,
    pub y: f32,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub properties: Properties,
    /// Its collision shapes.
    pub objectgroup: Layer,
}

/// Before Tiled 1.2, JSON kept tiles in an object, by id.
fn tiles_by_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeMap<u32, Tile>, D::Error> {
    let stored = serde_json::Value::deserialize(deserializer)?;
    let listed = |tiles: Vec<Tile>| tiles.into_iter().map(|tile| (tile.id, tile)).collect();
    if stored.is_object() { json_file::from_value(stored) } else { json_file::from_value(stored).map(listed) }
        .map_err(serde::de::Error::custom)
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
    pub polyline: Option<Vec<Point>>,
    pub text: Option<IgnoredAny>,
    pub visible: Visible,
    pub template: Option<Box<Path>>,
    pub properties: Properties,
}

impl Object {
    /// The same object with what it leaves out taken from its template.
    pub fn or(self, template: &Self) -> Self {
        let template = template.clone();
        let word = |own: Option<String>, inherited| own.filter(|word| !word.is_empty()).or(inherited);
        Self {
            name: word(self.name, template.name),
            class: word(self.class, template.class),
            gid: self.gid.or(template.gid),
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            ellipse: self.ellipse || template.ellipse,
            polygon: self.polygon.or(template.polygon),
            polyline: self.polyline.or(template.polyline),
            text: self.text.or(template.text),
            properties: self.properties.or(template.properties),
            ..self
        }
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Point {
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
}

impl From<Point> for Vec2 {
    fn from(Point { x, y }: Point) -> Self {
        Self::new(x, y)
    }
}

#[derive(Default, Deserialize)]
pub(super) struct Template {
    pub object: Object,
    pub tileset: Option<Tileset>,
}
