//! Which part of which image goes where, in the order to draw them.

use std::{path::Path, time::Duration};

use glam::{Affine2, Vec2, Vec4};
use tile_map::Cell;

use super::{
    super::{
        model::{Layer, Map, Object},
        objects::Picture,
        projection::Projection,
        templates::Templates,
        tiles,
        tilesets::{Fit, TileRef, Tilesets, beside},
    },
    canvas::{ImageId, Images, Piece, color},
};
use crate::error::{Cause, Error, Locate};

/// This bounds the memory that drawing a map takes.
const MAX_PIECES: usize = 1 << 22;

pub(super) struct Cutter<'a> {
    pub map: &'a Map,
    pub path: &'a Path,
    pub projection: Projection,
    pub tilesets: &'a Tilesets,
    pub templates: &'a Templates<'a>,
    pub time: Duration,
}

/// What a layer has from its groups and itself together.
#[derive(Clone, Copy)]
struct Style {
    offset: Vec2,
    tint: Vec4,
    /// Whether its pieces go by y among those of the layers next to it that say the same.
    is_y_sorted: bool,
}

impl Cutter<'_> {
    pub fn cut(&self, images: &mut Images<'_>) -> Result<Vec<Piece>, Error> {
        let (mut layers, mut pieces) = (Vec::new(), Vec::new());
        flatten(
            &self.map.layers,
            Style { offset: Vec2::ZERO, tint: Vec4::ONE, is_y_sorted: false },
            &mut layers,
        );
        for together in layers.chunk_by(|a, b| a.1.is_y_sorted && b.1.is_y_sorted) {
            let first = pieces.len();
            for &(layer, style) in together {
                self.cut_layer(layer, style, images, &mut pieces)
                    .at(format_args!("layer {:?}", layer.name))?;
            }
            if together[0].1.is_y_sorted {
                sort_by_foot(&mut pieces[first..]);
            }
        }
        Ok(pieces)
    }

    /// The top left and the bottom right of the picture. An infinite map's is cut to what is on it.
    pub fn bounds(&self, pieces: &[Piece]) -> [Vec2; 2] {
        let widen = |[min, max]: [Vec2; 2], point: Vec2| [min.min(point), max.max(point)];
        if self.map.infinite && !pieces.is_empty() {
            return pieces.iter().flat_map(Piece::corners).fold([Vec2::MAX, Vec2::MIN], widen);
        }
        let size = Vec2::new(self.map.width as f32, self.map.height as f32);
        let corners = [size * Vec2::X, size * Vec2::Y, size].map(|it| self.projection.cells_to_screen(it));
        corners.into_iter().fold([Vec2::ZERO; 2], widen)
    }

    fn cut_layer(
        &self,
        layer: &Layer,
        style: Style,
        images: &mut Images<'_>,
        pieces: &mut Vec<Piece>,
    ) -> Result<(), Error> {
        if let Some(file) = layer.image.as_deref().filter(|file| !file.as_os_str().is_empty()) {
            let image = images.open(&beside(self.path, file), layer.transparentcolor.as_deref())?;
            let (size, mut corner) = (images.size(image), style.offset);
            if self.projection.isometric {
                corner.x -= self.map.height as f32 * self.projection.tile.x / 2.0;
            }
            let source = Source { image, corner: Vec2::ZERO, size };
            pieces.push(source.piece(style, corner.y + size.y, |point| corner + point));
        }

        let mut cells = Vec::new();
        tiles::for_each(layer, |cell, gid| {
            cells.push((cell, gid));
            Cause::check_limit(pieces.len() + cells.len(), MAX_PIECES, "tiles to draw")
        })?;
        cells.sort_by_key(|&(cell, _)| self.turn_of(cell));
        for (cell, tile) in cells.into_iter().filter_map(|(cell, gid)| Some((cell, self.tilesets.find(gid)?)))
        {
            let Some(source) = self.source(tile, images)? else { continue };
            let foot =
                self.projection.cells_to_screen(cell.corner()) + self.projection.tile_foot() + style.offset;
            let fit = tile.on_layer(source.size, self.projection);
            pieces.push(
                source.piece(style, foot.y, |point| foot + fit.place(tile.gid.flip(point, source.size))),
            );
        }

        let first = pieces.len();
        for (object, tile) in layer.objects.iter().map(|object| self.templates.resolve(object, self.tilesets))
        {
            if let Some(tile) = tile.filter(|_| !object.visible.is_hidden()) {
                pieces.extend(
                    self.source(tile, images)?.map(|source| self.object(&object, tile, source, style)),
                );
            }
        }
        if layer.draworder.as_deref() != Some("index") {
            sort_by_foot(&mut pieces[first..]);
        }
        Ok(())
    }

    /// When a cell is drawn among those of its layer.
    fn turn_of(&self, Cell { x, y }: Cell) -> [i64; 2] {
        let (x, y, order) = (i64::from(x), i64::from(y), self.map.renderorder.as_deref().unwrap_or_default());
        if self.projection.isometric {
            return [x + y, x];
        }
        [if order.ends_with("up") { -y } else { y }, if order.starts_with("left") { -x } else { x }]
    }

    fn object(&self, object: &Object, tile: TileRef<'_>, source: Source, style: Style) -> Piece {
        let Picture { fit: Fit { top_left, .. }, size } = Picture::of(object, Some(tile), self.projection);
        let style = Style { tint: style.tint * Vec4::ONE.with_w(object.opacity.unwrap_or(1.0)), ..style };
        let in_cells = self.projection.to_cells(Vec2::new(object.x, object.y));
        let origin = self.projection.cells_to_screen(in_cells) + style.offset;
        let (turn, scale) = (
            Vec2::from_angle(object.rotation.unwrap_or(0.0).to_radians()),
            size / tile.gid.flip_size(source.size),
        );
        source.piece(style, origin.y, |point| {
            origin + turn.rotate(top_left + tile.gid.flip(point, source.size) * scale)
        })
    }

    /// `None` for a tile that its tileset has no picture for.
    fn source(&self, tile: TileRef<'_>, images: &mut Images<'_>) -> Result<Option<Source>, Error> {
        let (set, id) = (tile.set, self.frame(tile));
        if let Some((own, file)) = set.tiles.get(&id).and_then(|own| Some((own, own.image.as_deref()?))) {
            let image = images.open(file, None)?;
            let size = own.width.zip(own.height).map_or(images.size(image), Vec2::from);
            return Ok(Some(Source { image, corner: Vec2::new(own.x, own.y), size }));
        }
        let Some(file) = &set.image else { return Ok(None) };
        let (image, size) = (images.open(file, set.transparentcolor.as_deref())?, tile.size(self.projection));
        let pitch = size + set.spacing;
        let [columns, rows] = ((images.size(image) - set.margin + set.spacing) / pitch).as_uvec2().to_array();
        let row = id.checked_div(columns).filter(|&row| row < rows);
        Ok(row.map(|row| Source {
            image,
            corner: set.margin + pitch * Vec2::new((id % columns) as f32, row as f32),
            size,
        }))
    }

    /// The tile that an animated one shows now.
    fn frame(&self, tile: TileRef<'_>) -> u32 {
        let frames = tile.entry.map_or(&[][..], |entry| &entry.animation);
        let whole: f64 = frames.iter().map(|frame| f64::from(frame.duration)).sum();
        let mut left = self.time.as_millis() as f64 % whole;
        let shown = frames.iter().find(|frame| {
            left -= f64::from(frame.duration);
            left < 0.0
        });
        shown.map_or(tile.id, |frame| frame.tileid)
    }
}

/// A rectangle of an image.
#[derive(Clone, Copy)]
struct Source {
    image: ImageId,
    corner: Vec2,
    size: Vec2,
}

impl Source {
    /// `place` takes a point of the rectangle, from its top left, to the map.
    fn piece(self, style: Style, foot: f32, place: impl Fn(Vec2) -> Vec2) -> Piece {
        let origin = place(Vec2::ZERO);
        let [across, down] =
            [0, 1].map(|axis| (place(Vec2::AXES[axis] * self.size) - origin) / self.size[axis]);
        let Self { image, corner, size } = self;
        Piece {
            image,
            corner,
            size,
            to_map: Affine2::from_cols(across, down, origin),
            tint: style.tint,
            foot,
        }
    }
}

fn sort_by_foot(pieces: &mut [Piece]) {
    pieces.sort_by(|a, b| a.foot.total_cmp(&b.foot));
}

/// The layers that show, out of their groups.
fn flatten<'a>(layers: &'a [Layer], group: Style, all: &mut Vec<(&'a Layer, Style)>) {
    for layer in layers.iter().filter(|layer| !layer.visible.is_hidden()) {
        let tint = layer.tintcolor.as_deref().and_then(color).unwrap_or(Vec4::ONE);
        let says = ["ysort", "y_sort"].into_iter().find_map(|name| layer.properties.flag(name));
        let style = Style {
            offset: group.offset + Vec2::new(layer.offsetx, layer.offsety),
            tint: group.tint * tint * Vec4::ONE.with_w(layer.opacity.unwrap_or(1.0)),
            is_y_sorted: says.unwrap_or(group.is_y_sorted),
        };
        if layer.kind == "group" { flatten(&layer.layers, style, all) } else { all.push((layer, style)) }
    }
}
