//! Tiled's XML, reshaped as its JSON, so that one reader serves both.

use quick_xml::{
    Reader,
    events::{BytesStart, Event},
};
use serde_json::{Map, Value, json};

use crate::error::{Cause, Error, Locate};

const MAX_DEPTH: usize = 100;
const NUMBERS: &[&str] = &[
    "x",
    "y",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "offsetx",
    "offsety",
    "rotation",
    "id",
    "gid",
    "firstgid",
    "margin",
    "spacing",
    "opacity",
    "tileid",
    "duration",
];

#[derive(Default)]
struct Element {
    tag: String,
    fields: Map<String, Value>,
    text: String,
}

pub(super) fn to_json(text: &str) -> Result<Value, Error> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let result = read(&mut reader);
    let line = 1 + text.bytes().take(reader.buffer_position() as usize).filter(|&byte| byte == b'\n').count();
    result.at(format_args!("line {line}"))
}

fn read(reader: &mut Reader<&[u8]>) -> Result<Value, Cause> {
    let mut open: Vec<Element> = Vec::new();
    loop {
        match reader.read_event().map_err(malformed)? {
            Event::Start(start) => {
                Cause::check_limit(open.len() + 1, MAX_DEPTH, "elements inside one another")?;
                open.push(Element::begin(&start)?);
            }
            Event::Text(text) => {
                open.last_mut().into_iter().for_each(|it| it.text += &String::from_utf8_lossy(&text))
            }
            Event::CData(text) => {
                open.last_mut().into_iter().for_each(|it| it.text += &String::from_utf8_lossy(&text))
            }
            Event::End(_) => match (open.pop().unwrap_or_default(), open.last_mut()) {
                (child, Some(parent)) => parent.adopt(child),
                (mut root, None) => {
                    root.fields.insert("type".into(), root.tag.into());
                    return Ok(root.fields.into());
                }
            },
            Event::Eof => return Err(Cause::Rule("is cut short: an element is never closed")),
            _ => {}
        }
    }
}

fn malformed(error: impl std::error::Error + Send + Sync + 'static) -> Cause {
    Cause::Malformed("XML", Box::new(error))
}

/// A whole number is an integer, however it is spelt.
fn number(text: &str) -> Option<Value> {
    let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite())?;
    Some(if number.fract() == 0.0 && number.abs() < 1e15 { (number as i64).into() } else { number.into() })
}

impl Element {
    fn begin(start: &BytesStart<'_>) -> Result<Self, Cause> {
        let mut fields = Map::new();
        for attribute in start.attributes() {
            let attribute = attribute.map_err(malformed)?;
            let key = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
            let raw = String::from_utf8_lossy(&attribute.value);
            let text = quick_xml::escape::unescape(&raw).map_err(malformed)?;
            let number = NUMBERS.contains(&&*key).then(|| number(&text)).flatten();
            let value =
                if key == "infinite" { (text == "1").into() } else { number.unwrap_or_else(|| text.into()) };
            fields.insert(key, value);
        }
        Ok(Self {
            tag: String::from_utf8_lossy(start.name().as_ref()).into_owned(),
            fields,
            text: String::new(),
        })
    }

    fn adopt(&mut self, Element { tag, mut fields, text }: Element) {
        match (&*self.tag, &*tag) {
            ("template", _)
            | ("tile", "objectgroup")
            | ("tileset", "tileoffset" | "grid")
            | ("object", "text") => _ = self.fields.insert(tag, fields.into()),
            ("map" | "group", "layer" | "objectgroup" | "imagelayer" | "group") => {
                fields.insert("type".into(), if tag == "layer" { "tilelayer".into() } else { tag.into() });
                self.push("layers", fields.into());
            }
            ("animation", "frame") => self.push("frames", fields.into()),
            ("tile", "animation") => self.fields.extend(fields.remove("frames").map(|frames| (tag, frames))),
            ("data" | "chunk", "tile") => self.push("data", fields.remove("gid").unwrap_or(0.into())),
            (_, "property") => {
                // A string of several lines is the element's text.
                fields.entry("value").or_insert(text.into());
                self.push("propertys", fields.into());
            }
            (_, "tileset" | "tile" | "object") => self.push(&format!("{tag}s"), fields.into()),
            (_, "properties") => _ = self.fields.insert(tag, fields.remove("propertys").unwrap_or(json!([]))),
            (_, "data" | "chunk") => {
                if !fields.contains_key("chunks") {
                    fields.entry("data").or_insert(text.into());
                }
                if tag == "chunk" { self.push("chunks", fields.into()) } else { self.fields.extend(fields) }
            }
            (_, "image") => {
                for (from, to) in [
                    ("source", "image"),
                    ("width", "imagewidth"),
                    ("height", "imageheight"),
                    ("trans", "transparentcolor"),
                ] {
                    self.fields.extend(fields.remove(from).map(|value| (to.into(), value)));
                }
            }
            (_, "ellipse" | "capsule" | "point") => _ = self.fields.insert(tag, true.into()),
            (_, "polygon" | "polyline") => {
                let pairs =
                    fields.get("points").and_then(Value::as_str).unwrap_or_default().split_whitespace();
                let points = pairs.filter_map(|pair| pair.split_once(','));
                self.fields.insert(
                    tag,
                    points
                        .map(|(x, y)| json!({"x": x.parse::<f32>().ok(), "y": y.parse::<f32>().ok()}))
                        .collect(),
                );
            }
            _ => {}
        }
    }

    fn push(&mut self, list: &str, item: Value) {
        if let Value::Array(items) = self.fields.entry(list).or_insert(json!([])) {
            items.push(item);
        }
    }
}
