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

/// As [`parse`] for a map, refusing an editor's other files by name.
pub(super) fn parse_map(text: &str) -> Result<Map, Error> {
    parse(text).map_err(|error| {
        let other = parse(text).ok().and_then(|outline: Outline| outline.other_kind());
        other.map_or(error, |refusal| Cause::Rule(refusal).into())
    })
}

fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// The keys that tell an editor's files apart. Tiled's older ones have no `type`.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object", rename_all = "camelCase")]
pub(crate) struct Outline {
    #[serde(default, rename = "type")]
    kind: serde_json::Value,
    tilewidth: Option<IgnoredAny>,
    maps: Option<IgnoredAny>,
    patterns: Option<IgnoredAny>,
    tilecount: Option<IgnoredAny>,
    object: Option<IgnoredAny>,
    folders: Option<IgnoredAny>,
    json_version: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
    #[serde(rename = "__header__")]
    ldtk_header: Option<IgnoredAny>,
}

impl Outline {
    pub fn is_from_an_editor(&self) -> bool {
        self.tilewidth.is_some() || self.other_kind().is_some()
    }

    fn other_kind(&self) -> Option<&'static str> {
        if self.ldtk_header.or(self.json_version).or(self.layer_instances).is_some() {
            Some(
                "is from the LDtk editor; turn on the Tiled export in its project settings, and give a .tmx file from that",
            )
        } else if self.kind == "world" || self.maps.or(self.patterns).is_some() {
            Some("is a Tiled world, which lists maps; give one of those maps")
        } else if self.kind == "tileset" || self.tilecount.is_some() {
            Some("is a Tiled tileset, and not a map; give a map that uses it")
        } else if self.kind == "template" || self.object.is_some() {
            Some("is a Tiled object template, and not a map; give a map that uses it")
        } else {
            self.folders.map(|_| "is a Tiled project, and not a map; give one of its maps")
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
    fn or(self, inherited: Self) -> Self {
        if self.0.is_null() { inherited } else { self }
    }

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
    pub tilerendersize: String,
    pub fillmode: String,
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
    /// Its properties together with its class's defaults. An object of another class inherits only the former.
    #[serde(skip)]
    pub completed: Properties,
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
    pub opacity: Option<f32>,
    pub ellipse: bool,
    pub capsule: bool,
    pub point: bool,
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
        let has_shape =
            self.ellipse || self.capsule || self.point || self.has_points() || self.text.is_some();
        let Self { ellipse, capsule, point, polygon, polyline, text, .. } =
            if has_shape { self.clone() } else { template.clone() };
        Self {
            name: word(self.name, template.name),
            class: word(self.class, template.class),
            gid: self.gid.or(template.gid),
            width: self.width.or(template.width),
            height: self.height.or(template.height),
            rotation: self.rotation.or(template.rotation),
            opacity: self.opacity.or(template.opacity),
            visible: self.visible.or(template.visible),
            properties: self.properties.or(template.properties),
            ellipse,
            capsule,
            point,
            polygon,
            polyline,
            text,
            ..self
        }
    }

    fn has_points(&self) -> bool {
        self.polygon.is_some() || self.polyline.is_some()
    }

    /// Its name and its class, either of which may be empty.
    pub fn words(&self) -> [&str; 2] {
        [&self.name, &self.class].map(|word| word.as_deref().unwrap_or_default().trim())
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
