//! The edge between the simulation's tiles and Bevy's world, which also use two versions of glam.

use bevy_math::Vec3;
use squad_core::Vec2;

/// The plane of Bevy's world on which the map lies, with its first cell's corner at the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    /// The unit vector along which the rows follow each other. Columns go along +x.
    down: Vec3,
    tile_size: f32,
}

impl Ground {
    /// For a 2D game, with tiles this many units across. The rows go down the screen, towards -y.
    pub fn xy(tile_size: f32) -> Self {
        Self { down: Vec3::NEG_Y, tile_size }
    }

    /// For a 3D game, with tiles this many units across. The rows go towards +z.
    pub fn xz(tile_size: f32) -> Self {
        Self { down: Vec3::Z, tile_size }
    }

    /// A point or a direction of the map, in the world.
    pub fn to_world(self, tiles: Vec2) -> Vec3 {
        (Vec3::X * tiles.x + self.down * tiles.y) * self.tile_size
    }

    /// A point or a direction of the world, on the map. Its height is dropped.
    pub fn to_tiles(self, world: Vec3) -> Vec2 {
        Vec2::new(world.x, world.dot(self.down)) / self.tile_size
    }

    /// The part of a point that is off the plane.
    pub(crate) fn height(self, world: Vec3) -> Vec3 {
        world.reject_from_normalized(Vec3::X).reject_from_normalized(self.down)
    }
}
