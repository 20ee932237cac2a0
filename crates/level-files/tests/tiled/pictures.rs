//! Maps drawn with their own images. Each colour is a letter, so a picture reads as text.

use std::{io, path::Path, time::Duration};

use level_files::MapPicture;

/// Two tiles of 2×2, with a margin and a spacing of 1. `x` is the colour that stands for nothing.
const SHEET: [&str; 4] = ["-------", "-ab-ef-", "-cd-gx-", "-------"];

fn sheet() -> Vec<u8> {
    let pixel = |x: u32, y: u32| image::Rgb([SHEET[y as usize].as_bytes()[x as usize], 0, 0]);
    let mut bytes = io::Cursor::new(Vec::new());
    image::RgbImage::from_fn(7, 4, pixel).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

fn try_draw(attributes: &str, layers: &str, milliseconds: u64) -> Result<MapPicture, level_files::Error> {
    let map = format!(
        r#"<map {attributes} tilewidth="2" tileheight="2">
        <tileset firstgid="1" tilewidth="2" tileheight="2" margin="1" spacing="1"><image source="sheet.png" trans="780000"/>
        <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="0" duration="50"/></animation></tile>
        </tileset>{layers}</map>"#
    );
    let files = |path: &Path| match path.to_str() {
        Some("map.tmx") => Ok(map.clone().into_bytes()),
        Some("sheet.png") => Ok(sheet()),
        Some("notes.png") => Ok(b"some notes".to_vec()),
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    MapPicture::draw(&files, Path::new("map.tmx"), Duration::from_millis(milliseconds))
}

fn draw(attributes: &str, layers: &str, milliseconds: u64) -> Vec<String> {
    let picture = try_draw(attributes, layers, milliseconds).unwrap();
    let letter = |pixel: &[u8]| if pixel[3] == 0 { '.' } else { char::from(pixel[0]) };
    picture.rgba.chunks(4 * picture.width as usize).map(|row| row.chunks(4).map(letter).collect()).collect()
}

fn flat(width: u8, height: u8) -> String {
    format!(r#"orientation="orthogonal" width="{width}" height="{height}""#)
}

fn layer(width: usize, gids: &[u32], more: &str) -> String {
    let (height, data) = (gids.len() / width, Vec::from_iter(gids.iter().map(u32::to_string)).join(","));
    format!(r#"<layer width="{width}" height="{height}" {more}><data encoding="csv">{data}</data></layer>"#)
}

#[test]
fn tiles_are_cut_from_their_sheet_and_flipped_with_the_diagonal_first() {
    let [across, down, diagonal] = [1 << 31, 1 << 30, 1 << 29];
    let gids = [1, 1 | across, 1 | down, 1 | diagonal, 1 | diagonal | across, 0, 2, 9];
    assert_eq!(draw(&flat(8, 1), &layer(8, &gids, ""), 0), ["abbacdacca..ef..", "cddcabbddb..g..."]);
}

#[test]
fn an_animated_tile_shows_each_frame_for_its_own_time() {
    let top = [99, 100, 149, 150].map(|time| draw(&flat(1, 1), &layer(1, &[2], ""), time).remove(0));
    assert_eq!(top, ["ef", "ab", "ab", "ef"]);
}

#[test]
fn a_hidden_layer_is_left_out_and_a_groups_offset_and_opacity_reach_its_layers() {
    let layers = format!(
        r#"{}<group offsetx="1" opacity="0.5">{}</group>"#,
        layer(2, &[1, 1], r#"visible="0""#),
        layer(2, &[1, 0], r#"opacity="0.5""#)
    );
    assert_eq!(draw(&flat(2, 1), &layers, 0), [".ab.", ".cd."]);
    assert_eq!(try_draw(&flat(2, 1), &layers, 0).unwrap().rgba[7], 64);
}

#[test]
fn isometric_tiles_are_drawn_from_the_back() {
    let attributes = r#"orientation="isometric" width="2" height="2""#;
    assert_eq!(draw(attributes, &layer(2, &[1, 0, 2, 1], ""), 0), [".ab.", "efd.", "gab.", ".cd."]);
}

#[test]
fn objects_go_in_order_of_y_and_among_the_tiles_of_layers_that_are_y_sorted() {
    let objects = r#"<objectgroup><object gid="1" x="0" y="3"/><object gid="2" x="0" y="2"/></objectgroup>"#;
    assert_eq!(draw(&flat(1, 2), objects, 0), ["ef", "ab", "cd", ".."]);

    let both = layer(1, &[2, 2], "") + r#"<objectgroup><object gid="1" x="0" y="3"/></objectgroup>"#;
    assert_eq!(draw(&flat(1, 2), &both, 0), ["ef", "ab", "cd", "g."]);
    let sorted =
        format!(r#"<group><properties><property name="ysort" value="true"/></properties>{both}</group>"#);
    assert_eq!(draw(&flat(1, 2), &sorted, 0), ["ef", "ab", "ef", "g."]);
}

#[test]
fn an_object_is_stretched_and_then_turned_about_its_foot() {
    let object =
        r#"<objectgroup><object gid="1" x="0" y="0" width="4" height="2" rotation="90"/></objectgroup>"#;
    assert_eq!(draw(&flat(1, 2), object, 0), ["ca", "ca", "db", "db"]);
}

#[test]
fn an_image_that_is_missing_or_is_no_image_is_named() {
    for (file, cause) in [("gone.png", "cannot be read"), ("notes.png", "image data")] {
        let layer = format!(r#"<imagelayer name="sky"><image source="{file}"/></imagelayer>"#);
        let error = try_draw(&flat(1, 1), &layer, 0).unwrap_err().to_string();
        assert!(error.contains(file) && error.contains(cause), "{error}");
    }
}
