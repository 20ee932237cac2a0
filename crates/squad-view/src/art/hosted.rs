//! A host's skin, once its sprites are in the atlas.

use std::f32::consts::TAU;

use iso_raster::{Atlas, Camera, Color, Floor, Pixel, Sprite, SpriteId};
use squad_core::{BodyDefId, Cell, Sim, Vec2, WeaponId};
use tile_map::{Autotile, TileMap};

use super::palette;
use crate::skin::{Figure, Skin};

/// A figure's sprites. Each pair faces right and then left.
#[derive(Clone, Debug)]
pub(crate) struct Poses {
    standing: [SpriteId; 2],
    walk: Vec<[SpriteId; 2]>,
    struck: [SpriteId; 2],
    pub corpse: SpriteId,
    /// From its feet to its top, in pixels.
    pub height: i32,
}

impl Poses {
    fn new(Figure { standing, walk, corpse }: Figure, atlas: &mut Atlas) -> Self {
        let corpse = atlas.add(corpse.unwrap_or_else(|| standing.repainted(|color| color.scaled(30))));
        let height = standing.pixels().map(|(at, _)| -at.y).max().unwrap_or(0);
        let mut both_ways =
            |sprite: &Sprite| [sprite.clone(), sprite.mirrored()].map(|sprite| atlas.add(sprite));
        let struck = both_ways(&standing.repainted(|color| color.mix(Color::WHITE, 170)));
        Self {
            standing: both_ways(&standing),
            walk: walk.iter().map(both_ways).collect(),
            struck,
            corpse,
            height,
        }
    }

    pub fn sprite(&self, facing: Vec2, stride: Option<u64>, is_struck: bool) -> SpriteId {
        let walking =
            stride.and_then(|stride| self.walk.get((stride as usize).checked_rem(self.walk.len())?));
        let pair = if is_struck { &self.struck } else { walking.unwrap_or(&self.standing) };
        pair[usize::from(Camera::project(facing).x < 0.0)]
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hosted {
    bodies: Vec<(String, Poses)>,
    weapons: Vec<(String, Vec<SpriteId>)>,
    tilesets: Vec<(String, Vec<SpriteId>)>,
    props: Vec<(String, SpriteId)>,
    floor: (Autotile, Vec<SpriteId>),
    walls: (Autotile, Vec<SpriteId>),
}

impl Hosted {
    pub fn new(skin: Skin, atlas: &mut Atlas) -> Self {
        let mut add = |sprites: Vec<Sprite>, fit: fn(Sprite) -> Sprite| {
            sprites.into_iter().map(|it| atlas.add(fit(it))).collect()
        };
        Self {
            weapons: skin.weapons.into_iter().map(|(name, sprites)| (name, add(sprites, |it| it))).collect(),
            tilesets: skin
                .tilesets
                .into_iter()
                .map(|(name, sprites)| (name, add(sprites, filling_a_tile)))
                .collect(),
            floor: (skin.floor.0, add(skin.floor.1, filling_a_tile)),
            walls: (skin.walls.0, add(skin.walls.1, |it| it)),
            props: skin.props.into_iter().map(|(name, sprite)| (name, atlas.add(sprite))).collect(),
            bodies: skin.bodies.into_iter().map(|(name, figure)| (name, Poses::new(figure, atlas))).collect(),
        }
    }

    #[inline]
    pub fn body(&self, def: BodyDefId, sim: &Sim) -> Option<&Poses> {
        self.bodies.first()?;
        named(&self.bodies, sim.inspect().body_def(def)?.0)
    }

    pub fn weapon(&self, id: WeaponId, facing: Vec2, sim: &Sim) -> Option<SpriteId> {
        self.weapons.first()?;
        let sprites = named(&self.weapons, sim.inspect().weapon(id)?.0)?;
        let turn = (facing.to_angle().rem_euclid(TAU) / TAU * sprites.len() as f32).round() as usize;
        Some(sprites[turn.checked_rem(sprites.len())?])
    }

    pub fn prop(&self, name: &str) -> Option<SpriteId> {
        named(&self.props, name).copied()
    }

    pub fn terrain(&self, scenery: &TileMap, cell: Cell) -> Option<SpriteId> {
        self.tilesets.iter().rev().find_map(|(layer, tiles)| {
            tiles.get((scenery.layer_named(layer)?.1.get(cell).0 as usize).checked_sub(1)?).copied()
        })
    }

    pub fn floor(&self, cell: Cell, sim: &Sim) -> Option<SpriteId> {
        by_form(&self.floor, cell, |cell| !sim.grid().is_wall(cell))
    }

    pub fn wall(&self, cell: Cell, sim: &Sim) -> Option<SpriteId> {
        by_form(&self.walls, cell, |cell| {
            sim.grid().contains(cell) && sim.tile(cell) == squad_core::Tile::Wall
        })
    }
}

fn named<'a, T>(list: &'a [(String, T)], name: &str) -> Option<&'a T> {
    list.iter().rfind(|(known, _)| known == name).map(|(_, it)| it)
}

/// A form that has no sprite takes the first.
fn by_form(
    (autotile, forms): &(Autotile, Vec<SpriteId>),
    cell: Cell,
    joins: impl Fn(Cell) -> bool,
) -> Option<SpriteId> {
    let first = forms.first()?;
    Some(*forms.get(usize::from(autotile.form(autotile.mask(cell, joins)))).unwrap_or(first))
}

/// The floor is kept from frame to frame, so each of its sprites has to fill its diamond and no more.
fn filling_a_tile(sprite: Sprite) -> Sprite {
    let origin = Pixel::new(16, 0);
    Sprite::from_fn(32, 16, origin, |at| {
        Floor::covers(at - origin).then(|| sprite.get(at - origin).unwrap_or(palette::FLOOR[0]))
    })
}
