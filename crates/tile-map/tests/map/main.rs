//! What layers and maps hold, show and block.

mod layers;
mod maps;

use tile_map::{Layer, Selection};

/// A layer in which `#` is the solid tile 1, and digits are other tiles.
fn layer(rows: &[&str]) -> Layer {
    let mut layer = Layer::from_ascii(rows, &[('#', 1)]).unwrap();
    layer.solid = Selection::ids([1]);
    layer
}
