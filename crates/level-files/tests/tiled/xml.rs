//! Writes a map that is given in Tiled's JSON as Tiled's XML, so that one test covers both.

use serde_json::Value;

pub fn map(value: &Value) -> String {
    element("map", value)
}

fn element(tag: &str, value: &Value) -> String {
    let (mut attributes, mut inside) = (String::new(), String::new());
    for (key, field) in value.as_object().unwrap() {
        let items = field.as_array().map_or(&[][..], Vec::as_slice);
        let each = |write: &dyn Fn(&Value) -> String| items.iter().map(write).collect::<Vec<_>>();
        match &**key {
            "layers" => inside += &each(&layer).concat(),
            "tilesets" | "tiles" | "objects" => {
                inside += &each(&|item| element(&key[..key.len() - 1], item)).concat()
            }
            "properties" => {
                inside +=
                    &format!("<properties>{}</properties>", each(&|item| element("property", item)).concat())
            }
            "chunks" => {
                inside += &format!(
                    r#"<data encoding="csv">{}</data>"#,
                    each(&|item| element("chunk", item)).concat()
                )
            }
            "data" if tag == "chunk" => inside += &each(&Value::to_string).join(","),
            "data" => {
                inside += &format!(r#"<data encoding="csv">{}</data>"#, each(&Value::to_string).join(","))
            }
            "polygon" | "polyline" => {
                inside += &format!(
                    r#"<{key} points="{}"/>"#,
                    each(&|at| format!("{},{}", at["x"], at["y"])).join(" ")
                );
            }
            "objectgroup" | "tileoffset" | "grid" => inside += &element(key, field),
            "text" => inside += &format!("<text>{}</text>", field["text"].as_str().unwrap()),
            "infinite" => attributes += r#" infinite="1""#,
            "type" if matches!(tag, "layer" | "objectgroup" | "group") => {}
            _ => attributes += &format!(r#" {key}="{}""#, field.to_string().trim_matches('"')),
        }
    }
    format!("<{tag}{attributes}>{inside}</{tag}>")
}

fn layer(value: &Value) -> String {
    element(value["type"].as_str().unwrap().trim_start_matches("tile"), value)
}
