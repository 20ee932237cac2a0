//! A host's own sprites, which take the place of the built-in ones.

use iso_raster::{Camera, Color, Floor, Pixel, Sprite};
use squad_core::Vec2;
use tile_map::Autotile;

/// The sprites of one kind of body. Each faces right and has its origin at its feet, and is mirrored to face left.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(crate) standing: Sprite,
    pub(crate) walk: Vec<Sprite>,
    pub(crate) corpse: Option<Sprite>,
}

impl Figure {
    /// A figure with one pose. Its corpse is a darkened copy.
    pub fn new(standing: Sprite) -> Self {
        Self { standing, walk: Vec::new(), corpse: None }
    }

    /// The same figure with poses that it goes through as it walks.
    #[must_use]
    pub fn with_walk(self, poses: impl IntoIterator<Item = Sprite>) -> Self {
        Self { walk: poses.into_iter().collect(), ..self }
    }

    /// The same figure with a corpse of its own.
    #[must_use]
    pub fn with_corpse(self, corpse: Sprite) -> Self {
        Self { corpse: Some(corpse), ..self }
    }
}

/// A host's own art, for [`View::set_skin`](crate::View::set_skin). Whatever it leaves out keeps the built-in look.
///
/// A tile is a diamond of 32×16 pixels, and its sprite has its origin at the top corner. A wall may rise 16 pixels above that.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    pub(crate) bodies: Vec<(String, Figure)>,
    pub(crate) weapons: Vec<(String, Vec<Sprite>)>,
    pub(crate) tilesets: Vec<(String, Vec<Sprite>)>,
    pub(crate) props: Vec<(String, Sprite)>,
    pub(crate) floor: (Autotile, Vec<Sprite>),
    pub(crate) walls: (Autotile, Vec<Sprite>),
}

impl Skin {
    /// Draws every body of the definition with this name as a figure.
    #[must_use]
    pub fn with_body(mut self, name: &str, figure: Figure) -> Self {
        self.bodies.push((name.into(), figure));
        self
    }

    /// Draws the weapon with this name. Its sprites point in evenly spaced directions of the map, from +x towards +y, and have
    /// their origins at the holder's feet.
    #[must_use]
    pub fn with_weapon(mut self, name: &str, directions: impl IntoIterator<Item = Sprite>) -> Self {
        self.weapons.push((name.into(), directions.into_iter().collect()));
        self
    }

    /// Draws the scenery's layer of this name on the floor. The first sprite is tile 1, and the layer's terrains and autotile choose
    /// among them. Where layers overlap, the later tileset shows.
    #[must_use]
    pub fn with_tileset(mut self, layer: &str, tiles: impl IntoIterator<Item = Sprite>) -> Self {
        self.tilesets.push((layer.into(), tiles.into_iter().collect()));
        self
    }

    /// Draws all other floor, with a sprite for each of an autotile's forms, or one for all. Floor joins floor.
    #[must_use]
    pub fn with_floor(self, autotile: Autotile, forms: impl IntoIterator<Item = Sprite>) -> Self {
        Self { floor: (autotile, forms.into_iter().collect()), ..self }
    }

    /// Draws the high walls in the same way. A wall joins walls.
    #[must_use]
    pub fn with_walls(self, autotile: Autotile, forms: impl IntoIterator<Item = Sprite>) -> Self {
        Self { walls: (autotile, forms.into_iter().collect()), ..self }
    }

    /// Names a sprite for [`View::set_props`](crate::View::set_props), such as a pickup.
    #[must_use]
    pub fn with_prop(mut self, name: &str, sprite: Sprite) -> Self {
        self.props.push((name.into(), sprite));
        self
    }
}

/// A tile of floor. `paint` gets each point of it, from (0, 0) at the top corner to (1, 1) at the bottom one.
pub fn floor_tile(paint: impl Fn(Vec2) -> Color) -> Sprite {
    let origin = Pixel::new(16, 0);
    Sprite::from_fn(32, 16, origin, |at| {
        Floor::covers(at - origin).then(|| paint(Camera::unproject((at - origin).as_vec2() + 0.5)))
    })
}

/// Cuts a PNG into sprites of one size, row by row. A pixel that is more than half transparent is a hole.
#[cfg(feature = "png")]
pub fn sprites_from_png(
    bytes: &[u8],
    size: [std::num::NonZeroU16; 2],
    origin: Pixel,
) -> Result<Vec<Sprite>, image::ImageError> {
    let sheet = image::load_from_memory_with_format(bytes, image::ImageFormat::Png)?.into_rgba8();
    let [width, height] = size.map(|side| u32::from(side.get()));
    let cut = |left: u32, top: u32| {
        Sprite::from_fn(size[0].get(), size[1].get(), origin, |at| {
            let [red, green, blue, alpha] = sheet.get_pixel(left + at.x as u32, top + at.y as u32).0;
            (alpha >= 128).then(|| Color::from_rgb([red, green, blue]))
        })
    };
    let places = (0..sheet.height() / height)
        .flat_map(|row| (0..sheet.width() / width).map(move |column| (column, row)));
    Ok(places.map(|(column, row)| cut(column * width, row * height)).collect())
}
