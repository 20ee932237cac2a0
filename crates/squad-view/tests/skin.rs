//! A host's own sprites.

use squad_core::{BodyDef, Cell, Grid, NewTarget, Sim, Tuning, Vec2};
use squad_view::{Color, Figure, Pixel, Skin, Sprite, View, floor_tile};
use tile_map::{Autotile, Layer, Selection, Terrain, TileMap};

/// No built-in sprite has any of these colours.
fn mark(number: u8) -> Color {
    Color::from_rgb([255, number, 254])
}

fn block(number: u8) -> Sprite {
    Sprite::from_text(&["xx", "xx"], Pixel::new(1, 20), &[('x', mark(number))])
}

fn room() -> Sim {
    let mut sim = Sim::new(
        Grid::from_rows(&["........", "....##..", "........", "........"]).unwrap(),
        Tuning::default(),
    );
    let slug = sim.define_body("slug", BodyDef::new()).unwrap();
    sim.add_squad(Vec2::new(1.5, 2.5), 1).unwrap();
    sim.add_target_with(NewTarget::at(Vec2::new(7.5, 3.5)).with_body(slug)).unwrap();
    sim
}

/// The marks that show.
fn marks(view: &mut View, sim: &Sim) -> Vec<u8> {
    let pixels = view.draw(sim, 1.0).pixels();
    (0..=u8::MAX).filter(|&number| pixels.contains(&mark(number).to_bits())).collect()
}

#[test]
fn a_body_a_weapon_and_a_prop_are_drawn_by_name() {
    let (sim, skin) = (
        room(),
        Skin::default().with_body("slug", Figure::new(block(1))).with_body("snail", Figure::new(block(2))),
    );
    let mut view = View::new(&sim);
    assert_eq!(marks(&mut view, &sim), []);
    view.set_skin(skin.with_weapon("rifle", [3, 4, 5, 6].map(block)).with_prop("key", block(7)));
    view.set_props([("key", Vec2::new(3.5, 3.5)), ("lock", Vec2::ONE)]);
    assert_eq!(marks(&mut view, &sim), [1, 3, 7]);
}

#[test]
fn walls_and_terrains_are_chosen_by_their_neighbours() {
    let (sim, mut scenery, mut moss) = (room(), TileMap::default(), Layer::new(8, 4).unwrap());
    [2, 3].into_iter().for_each(|y| moss.set(Cell::new(3, y), 1).unwrap());
    (moss.name, moss.terrains) = ("moss".into(), vec![Terrain::new(Autotile::Bit16, Selection::All)]);
    scenery.add_layer(moss).unwrap();
    let mut view = View::new(&sim).with_scenery(scenery);
    let skin = Skin::default()
        .with_walls(Autotile::Bit16, (0..16).map(block))
        .with_floor(Autotile::Bit16, [floor_tile(|_| mark(200))]);
    view.set_skin(skin.with_tileset("moss", (100..116).map(|number| floor_tile(|_| mark(number)))));
    // North is 1, east 2, south 4 and west 8.
    assert_eq!(marks(&mut view, &sim), [2, 8, 101, 104, 200]);
}

#[cfg(feature = "png")]
#[test]
fn a_png_is_cut_into_sprites_with_holes() {
    let sheet = image::RgbaImage::from_fn(4, 1, |x, _| {
        image::Rgba([255, x as u8, 254, if x == 2 { 9 } else { 255 }])
    });
    let (mut bytes, size) = (std::io::Cursor::new(Vec::new()), [2, 1].map(|side| side.try_into().unwrap()));
    sheet.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    let sprites = squad_view::sprites_from_png(bytes.get_ref(), size, Pixel::default()).unwrap();
    let colors = sprites.iter().map(|sprite| Vec::from_iter(sprite.pixels().map(|(_, color)| color)));
    assert_eq!(Vec::from_iter(colors), [vec![mark(0), mark(1)], vec![mark(3)]]);
    assert!(squad_view::sprites_from_png(b"GIF89a", size, Pixel::default()).is_err());
}
