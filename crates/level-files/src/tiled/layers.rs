//! A map's layers out of their groups, and what makes a wall on each.

use tile_map::{Grid, Vec2};

use super::{
    model::{Layer, Map},
    words::{Build, is_enemy},
};
use crate::error::Cause;

/// Compression lets a small file hold very many, so this bounds the time that reading one takes.
pub(super) const MAX_CELLS: usize = 8 * Grid::MAX_SIDE * Grid::MAX_SIDE;

/// Where several share a cell, the first of these stands.
#[derive(Clone, Copy)]
pub(super) enum Wall {
    Door,
    High,
    Low,
}

/// A tile layer or an object layer, with what it inherits from its groups.
#[derive(Clone)]
pub(super) struct Leaf<'a> {
    pub layer: &'a Layer,
    pub path: String,
    /// In pixels on the screen.
    pub offset: Vec2,
    pub holds_enemies: bool,
    build: Build,
    /// The same, from properties and the user's choice alone.
    stated: Build,
    /// Whether the user named the wall layer, which leaves tiles and objects no say in what is solid.
    is_ruled: bool,
}

impl Leaf<'_> {
    /// The same layer, if its name and those of its groups made nothing solid.
    pub fn ignoring_names(&self) -> Self {
        Self { build: self.stated, ..self.clone() }
    }

    /// What a tile or an object builds, given what it says itself. A layer that is marked as not solid has no walls.
    /// On any other, the own word comes first, and whatever is low or a door is solid unless it says otherwise.
    pub fn wall(&self, own: Build) -> Option<Wall> {
        if own.door.or(self.build.door) == Some(true) && self.build.solid != Some(false) {
            return Some(Wall::Door);
        }
        let low = own.low.or(self.build.low) == Some(true);
        let solid = own.solid.or(low.then_some(true)).filter(|_| !self.is_ruled).or(self.build.solid);
        (self.build.solid != Some(false) && solid == Some(true)).then_some(if low {
            Wall::Low
        } else {
            Wall::High
        })
    }

    /// What a collision shape builds, in a tile that is no wall as a whole.
    pub fn shape_wall(&self, shape: Build, tile: Build) -> Option<Wall> {
        self.wall(shape.or(tile).or(Build { solid: Some(true), ..Build::default() }))
    }

    /// What an error calls it.
    pub fn place(&self) -> String {
        format!("layer {:?}", self.path)
    }
}

pub(super) fn leaves<'a>(map: &'a Map, walls: Option<&str>) -> Result<Vec<Leaf<'a>>, Cause> {
    let mut leaves = Vec::new();
    gather(&map.layers, None, walls, &mut leaves);
    if let Some(name) = walls.filter(|_| leaves.iter().all(|leaf| leaf.build.solid.is_none())) {
        return Err(Cause::NoSuchLayer(name.into(), leaves.into_iter().map(|leaf| leaf.path).collect()));
    }
    let sizes = leaves.iter().flat_map(|Leaf { layer, .. }| {
        let whole = layer.data.iter().map(|_| (layer.width, layer.height));
        whole.chain(layer.chunks.iter().map(|chunk| (chunk.width, chunk.height)))
    });
    let cells =
        sizes.fold(0_usize, |cells, (width, height)| cells.saturating_add(width.saturating_mul(height)));
    Cause::check_limit(cells, MAX_CELLS, "cells in all layers together").map(|()| leaves)
}

fn gather<'a>(
    layers: &'a [Layer],
    group: Option<&Leaf<'_>>,
    walls: Option<&str>,
    leaves: &mut Vec<Leaf<'a>>,
) {
    for layer in layers {
        let path = group.map_or_else(|| layer.name.clone(), |group| format!("{}/{}", group.path, layer.name));
        let words = [&*layer.name, &layer.class];
        let (mut stated, mut called) = (Build::of(&layer.properties, &[]), Build::called(&words));
        if let Some(walls) = walls {
            let is_chosen = [&path, &layer.name].iter().any(|name| name.eq_ignore_ascii_case(walls));
            (stated.solid, called.solid) = (is_chosen.then_some(true), None);
        }
        let leaf = Leaf {
            layer,
            path,
            offset: Vec2::new(layer.offsetx, layer.offsety) + group.map_or(Vec2::ZERO, |group| group.offset),
            holds_enemies: words.into_iter().any(is_enemy) || group.is_some_and(|group| group.holds_enemies),
            build: stated.or(called).or(group.map(|group| group.build).unwrap_or_default()),
            stated: stated.or(group.map(|group| group.stated).unwrap_or_default()),
            is_ruled: walls.is_some(),
        };
        gather(&layer.layers, Some(&leaf), walls, leaves);
        leaves.extend(matches!(&*layer.kind, "tilelayer" | "objectgroup").then_some(leaf));
    }
}
