//! Floor plates and wall blocks. The origin of each is the top corner of its tile on the floor.

use iso_raster::{Atlas, Camera, Color, Floor, Pixel, Sprite, SpriteId, Vec2};
use tile_map::{Autotile, Cell, Grid, TileId};

use super::{noise, palette};

pub(crate) const WALL_HEIGHT: u16 = 16;
/// Guns are held just above it.
const LOW_WALL_HEIGHT: i32 = 5;
/// One pixel, measured across a tile.
const PIXEL: f32 = 1.0 / 16.0;

/// Bits of a blob mask.
const EAST: u8 = 4;
const SOUTH: u8 = 16;
const FORMS: usize = 47;
const COOLANT_FRAMES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Plate {
    Plain,
    Worn,
    Riveted,
    Grate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fitting {
    Panel,
    Vent,
    Screen,
    Stripes,
}

const PLATES: [Plate; 4] = [Plate::Plain, Plate::Worn, Plate::Riveted, Plate::Grate];
const FITTINGS: [Fitting; 4] = [Fitting::Panel, Fitting::Vent, Fitting::Screen, Fitting::Stripes];

#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    /// By shade, plate, and whether a wall stands to the north (1) and to the west (2).
    floors: [[[SpriteId; 4]; PLATES.len()]; 2],
    tops: [SpriteId; FORMS],
    /// By fitting and form.
    faces: [[SpriteId; FORMS]; FITTINGS.len()],
    /// The top and the faces of each form.
    low: [[SpriteId; 2]; FORMS],
    /// The top and the faces of a shut door, and of a locked one.
    doors: [[SpriteId; 2]; 2],
    /// The floor of an open door.
    pub threshold: SpriteId,
    mesh: [SpriteId; FORMS],
    coolant: [[SpriteId; FORMS]; COOLANT_FRAMES],
}

impl Tiles {
    pub fn new(atlas: &mut Atlas) -> Self {
        use std::array::from_fn;
        let masks = Autotile::Blob47.layout();
        Self {
            floors: palette::FLOOR
                .map(|base| PLATES.map(|plate| from_fn(|walls| atlas.add(floor(base, plate, walls))))),
            tops: from_fn(|form| {
                atlas.add(Sprite::from_fn(32, 16, Pixel::new(16, WALL_HEIGHT.into()), |at| {
                    Some(wall_top(on_diamond(at)?, masks[form]))
                }))
            }),
            faces: FITTINGS.map(|fitting| from_fn(|form| atlas.add(faces(fitting, masks[form])))),
            low: from_fn(|form| low_wall(masks[form]).map(|part| atlas.add(part))),
            doors: [palette::SCREEN, palette::ALARM].map(|lamp| door(lamp).map(|part| atlas.add(part))),
            threshold: atlas.add(threshold()),
            mesh: from_fn(|form| atlas.add(mesh(masks[form]))),
            coolant: from_fn(|frame| from_fn(|form| atlas.add(coolant(masks[form], frame)))),
        }
    }

    pub fn floor(&self, grid: &Grid, cell: Cell) -> SpriteId {
        let plate = match noise(cell.x, cell.y) % 32 {
            0 => Plate::Grate,
            1..5 => Plate::Riveted,
            5..12 => Plate::Worn,
            _ => Plate::Plain,
        };
        let walls = usize::from(stands(grid, cell.offset(0, -1)))
            | usize::from(stands(grid, cell.offset(-1, 0))) << 1;
        self.floors[(cell.x + cell.y) as usize & 1][plate as usize][walls]
    }

    /// The top and the faces, which light falls on differently.
    pub fn wall(&self, grid: &Grid, cell: Cell) -> [SpriteId; 2] {
        let form = Autotile::Blob47.form(Autotile::Blob47.mask(cell, |cell| stands(grid, cell)));
        let fitting = match noise(cell.x, cell.y) % 8 {
            _ if form == 0 => Fitting::Stripes,
            0 => Fitting::Screen,
            1 | 2 => Fitting::Vent,
            _ => Fitting::Panel,
        };
        [self.tops[usize::from(form)], self.faces[fitting as usize][usize::from(form)]]
    }

    /// The top and the faces of a low wall, which joins its low neighbours.
    pub fn low_wall(&self, cell: Cell, is_low: impl Fn(Cell) -> bool) -> [SpriteId; 2] {
        self.low[usize::from(Autotile::Blob47.form(Autotile::Blob47.mask(cell, is_low)))]
    }

    /// The top and the faces of a shut door.
    pub fn door(&self, is_locked: bool) -> [SpriteId; 2] {
        self.doors[usize::from(is_locked)]
    }

    /// The tiles of a terrain are its 47 forms, counted from 1.
    pub fn mesh(&self, tile: TileId) -> Option<SpriteId> {
        self.mesh.get((tile.0 as usize).checked_sub(1)?).copied()
    }

    pub fn coolant(&self, tile: TileId, frame: u32) -> Option<SpriteId> {
        self.coolant[frame as usize % COOLANT_FRAMES].get((tile.0 as usize).checked_sub(1)?).copied()
    }
}

/// Whether a wall is drawn in a cell. Outside the map there is only the void.
fn stands(grid: &Grid, cell: Cell) -> bool {
    grid.contains(cell) && grid.is_wall(cell)
}

/// Where in its tile a pixel of a 32×16 diamond is, from (0, 0) at the top to (1, 1) at the bottom.
fn on_diamond(at: Pixel) -> Option<Vec2> {
    let offset = at - Pixel::new(16, 0);
    Floor::covers(offset).then(|| Camera::unproject(offset.as_vec2() + 0.5))
}

/// How many pixels a point of a tile is from the nearest of the eight neighbours that it does not join.
fn from_rim(point: Vec2, joins: u8) -> u8 {
    let edges = [point.y, 1.0 - point.x, 1.0 - point.y, point.x];
    let gap = |bit: usize| {
        if bit.is_multiple_of(2) { edges[bit / 2] } else { edges[bit / 2].max(edges[(bit / 2 + 1) % 4]) }
    };
    ((0..8).filter(|bit| joins >> bit & 1 == 0).map(gap).fold(1.0, f32::min) / PIXEL) as u8
}

/// A walkway of open grating, with a worn warning stripe along its edges.
fn mesh(joins: u8) -> Sprite {
    Sprite::from_fn(32, 16, Pixel::new(16, 0), |at| {
        let point = on_diamond(at)?;
        let [x, y] = (point / PIXEL).to_array().map(|pixels| pixels as u8);
        Some(match from_rim(point, joins) {
            0 => palette::FLOOR[0].scaled(60),
            1 | 2 if (x / 4 + y / 4).is_multiple_of(2) => palette::FLOOR[0].mix(palette::HAZARD, 120),
            1 | 2 => palette::FLOOR[0].scaled(75),
            _ if x % 4 == 0 || y % 4 == 0 => palette::FLOOR[0].scaled(128),
            _ => palette::FLOOR[0].scaled(62),
        })
    })
}

/// Coolant that runs under a glass floor.
fn coolant(joins: u8, frame: usize) -> Sprite {
    let glint = palette::COOLANT.mix(palette::SCREEN, 80);
    Sprite::from_fn(32, 16, Pixel::new(16, 0), |at| {
        let point = on_diamond(at)?;
        let ripple = (at.x + 2 * frame as i32 + (noise(0, at.y / 2 % 4) % 8) as i32) % 8;
        Some(match from_rim(point, joins) {
            0 => palette::FLOOR[0].scaled(165),
            1 => palette::FLOOR[0].scaled(55),
            2 => palette::COOLANT.scaled(62),
            _ if at.y % 2 == 0 && ripple == 0 => glint,
            _ if at.y % 2 == 0 && ripple < 3 => palette::COOLANT.mix(palette::SCREEN, 35),
            _ => palette::COOLANT,
        })
    })
    .with_emissive(|color| color == glint)
}

fn floor(base: Color, plate: Plate, walls: usize) -> Sprite {
    Sprite::from_fn(32, 16, Pixel::new(16, 0), |at| {
        let point = on_diamond(at)?;
        let from_middle = (point - 0.5).abs();
        let brightness = match plate {
            _ if point.max_element() > 1.0 - PIXEL => 72,
            _ if point.min_element() < PIXEL => 116,
            Plate::Grate if from_middle.max_element() < 0.26 => [48, 112][(point.x / PIXEL) as usize % 2],
            Plate::Grate if from_middle.max_element() < 0.32 => 84,
            Plate::Riveted if (from_middle - 0.27).abs().max_element() < 0.04 => 150,
            Plate::Worn => [88, 111, 100][(noise(at.x / 2, at.y) % 11).min(2) as usize],
            _ => 100,
        };
        // The foot of a wall is in shadow.
        let gaps = [(1, point.y), (2, point.x)].map(|(side, gap)| if walls & side == 0 { 1.0 } else { gap });
        let shadow = [58, 58, 72, 72, 86, 100][((gaps[0].min(gaps[1]) / PIXEL) as usize).min(5)];
        Some(base.scaled(brightness).scaled(shadow))
    })
}

fn faces(fitting: Fitting, joins: u8) -> Sprite {
    Sprite::from_fn(32, 32, Pixel::new(16, WALL_HEIGHT.into()), |at| {
        let (base, along, down) = on_face(at, joins)?;
        (down < 16).then(|| wall_face(base, fitting, along, down))
    })
    .with_emissive(|color| color == palette::SCREEN)
}

/// The colour of the face that a pixel under a wall's top is on, how far along it is from the left, and how far down.
fn on_face(at: Pixel, joins: u8) -> Option<(Color, i32, i32)> {
    let left = at.x < 16;
    let (along, down) =
        if left { (at.x, at.y - 8 - (at.x + 1) / 2) } else { (at.x - 16, at.y - 8 - (32 - at.x) / 2) };
    let (base, hidden_by) = if left { (palette::WALL_LEFT, SOUTH) } else { (palette::WALL_RIGHT, EAST) };
    (on_diamond(at).is_none() && down >= 0 && joins & hidden_by == 0).then_some((base, along, down))
}

/// A barrier with a warning rim, so that it is not taken for a patch of floor.
fn low_wall(joins: u8) -> [Sprite; 2] {
    let origin = Pixel::new(16, LOW_WALL_HEIGHT);
    let top = Sprite::from_fn(32, 16, origin, |at| {
        let point = on_diamond(at)?;
        Some(match from_rim(point, joins) {
            0 => palette::HAZARD,
            1 => palette::WALL_TOP.scaled(52),
            _ => palette::WALL_TOP.scaled(72),
        })
    });
    let faces = Sprite::from_fn(32, 16 + LOW_WALL_HEIGHT as u16, origin, |at| {
        let (base, along, down) = on_face(at, joins)?;
        (down < LOW_WALL_HEIGHT)
            .then(|| base.scaled(if down == LOW_WALL_HEIGHT - 1 || along % 8 == 0 { 55 } else { 100 }))
    });
    [top, faces]
}

/// Two leaves in warning colours, with a lamp that says whether it is locked.
fn door(lamp: Color) -> [Sprite; 2] {
    let origin = Pixel::new(16, WALL_HEIGHT.into());
    let top = Sprite::from_fn(32, 16, origin, |at| {
        Some(match from_rim(on_diamond(at)?, 0) {
            0 => palette::HAZARD.scaled(120),
            5.. => lamp,
            _ => palette::HAZARD.scaled(70),
        })
    });
    let faces = Sprite::from_fn(32, 32, origin, |at| {
        let (base, along, down) = on_face(at, 0)?;
        (down < 16).then(|| match (along, down) {
            (5..=10, 2) => lamp,
            (0 | 15, _) | (_, 0..4) => base.scaled(60),
            (7 | 8, _) | (_, 15) => base.scaled(35),
            (_, 11..) if (along + down) % 6 < 3 => base.scaled(42),
            _ => base.mix(palette::HAZARD, 170),
        })
    });
    [top, faces].map(|part| part.with_emissive(|color| color == lamp))
}

/// The plate that a door sinks into.
fn threshold() -> Sprite {
    Sprite::from_fn(32, 16, Pixel::new(16, 0), |at| {
        Some(match from_rim(on_diamond(at)?, 0) {
            0 | 1 if (at.x / 3) % 2 == 0 => palette::HAZARD,
            0..3 => palette::FLOOR[0].scaled(50),
            _ => palette::FLOOR[0].mix(palette::HAZARD, 40),
        })
    })
}

/// A bright rim runs round the outside of a joined mass of walls, with a darker roof within it.
fn wall_top(point: Vec2, joins: u8) -> Color {
    palette::WALL_TOP.scaled(match from_rim(point, joins) {
        0 => 128,
        1 | 2 => 104,
        3 => 70,
        _ if point.max_element() > 1.0 - PIXEL => 78,
        _ => 84,
    })
}

fn wall_face(base: Color, fitting: Fitting, along: i32, down: i32) -> Color {
    match (fitting, along, down) {
        (_, _, 0) => base.scaled(70),
        (_, _, 1) => base.scaled(118),
        (_, _, 15) => base.scaled(45),
        (_, _, 13 | 14) => base.scaled(68),
        (Fitting::Stripes, _, 9..=11) if (along + down) % 6 < 3 => base.mix(palette::HAZARD, 200),
        (Fitting::Stripes, _, 9..=11) => base.scaled(42),
        (_, 0, _) => base.scaled(114),
        (_, 15, _) => base.scaled(76),
        (Fitting::Vent, 4..=11, 4 | 6 | 8) => base.scaled(48),
        (Fitting::Vent, 4..=11, 5 | 7 | 9) => base.scaled(116),
        (Fitting::Screen, 5..=10, 5) | (Fitting::Screen, 5..=7, 7) => palette::SCREEN,
        (Fitting::Screen, 4..=11, 4..=8) => palette::SCREEN.scaled(20),
        (Fitting::Panel, 3 | 12, 4 | 10) => base.scaled(135),
        _ => base,
    }
}
