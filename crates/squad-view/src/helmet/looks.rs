//! The helmet camera's textures: the station's surfaces, and the isometric figures laid out as sheets.

use std::f32::consts::FRAC_PI_4;

use iso_raster::{Color, Pixel, SpriteId};
use span_world::{
    Blend, MaterialId, Plan, Vec2, World,
    plan::{Image, MaterialPlan, Pattern, TexturePlan},
};

use super::{CEILING, TILE};
use crate::art::{Art, GunLook, Size, noise, palette};

/// A sheet of people has a column for each facing, and three poses for each suit, then for a bystander and for the wounded.
pub(super) const FACINGS: u8 = 8;
pub(super) const POSES: u8 = 3;
pub(super) const BYSTANDER: u8 = palette::AGENTS.len() as u8;
pub(super) const WOUNDED: u8 = BYSTANDER + 1;
/// One frame of a sheet, in texels, and where the figure stands in it.
pub(super) const FRAME: Pixel = Pixel::new(14, 18);
/// The picture of the wearer's gun is this many texels square.
const GUN_SIDE: i32 = 24;
const FEET: Pixel = Pixel::new(7, 17);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Wall,
    Floor,
    Mesh,
    Coolant,
    Ceiling,
    People,
    /// Alive, struck and dead.
    Target,
    /// A square of one colour, which a tint then gives.
    Chip,
    /// The same, shining.
    Ember,
    Glow,
    /// The wearer's own gun, with a row for each [`GunLook`].
    Guns,
    Spatter,
    Hole,
    /// The top of a low wall.
    LowWall,
    /// The leaves of a shut door, and the floor of an open one.
    Door,
    Threshold,
}

impl Look {
    pub fn name(self) -> &'static str {
        [
            "wall",
            "floor",
            "mesh",
            "coolant",
            "ceiling",
            "people",
            "target",
            "chip",
            "ember",
            "glow",
            "guns",
            "spatter",
            "hole",
            "low wall",
            "door",
            "threshold",
        ][self as usize]
    }

    pub fn material(self, world: &World) -> Option<MaterialId> {
        world.material_named(self.name())
    }
}

pub(super) fn color(color: Color) -> span_world::Color {
    span_world::Color::hex(color.to_bits())
}

pub(super) fn plan(art: &Art) -> Plan {
    let mut plan = Plan::default();
    let mut add = |look: Look, blend, size: Option<Vec2>, albedo: Image, emissive: Option<Image>| {
        let mut material = MaterialPlan::new(look.name(), plan.textures.len());
        plan.textures.push(TexturePlan::new(look.name(), albedo));
        if let Some(emissive) = emissive {
            material.emissive = Some(plan.textures.len().into());
            plan.textures.push(TexturePlan::new(format!("{} glow", look.name()), emissive));
        }
        (material.blend, material.size) = (blend, size);
        plan.materials.push(material);
    };
    let mut painted = |look,
                       blend,
                       size,
                       [width, height]: [i32; 2],
                       glows: &[Color],
                       paint: &dyn Fn(Pixel) -> Option<Color>| {
        let image = |keep: &dyn Fn(&Color) -> bool| {
            let texels =
                (0..width * height).map(|index| paint(Pixel::new(index % width, index / width)).filter(keep));
            Image::Pixels {
                width: width as u16,
                colors: texels.map(|texel| texel.map_or(span_world::Color::CLEAR, color)).collect(),
            }
        };
        add(
            look,
            blend,
            size,
            image(&|_| true),
            (!glows.is_empty()).then(|| image(&|texel| glows.contains(texel))),
        );
    };
    let tiles = |count: f32| Some(Vec2::splat(count * TILE));
    painted(
        Look::Wall,
        Blend::Opaque,
        Some(Vec2::new(8.0 * TILE, CEILING)),
        [256, 48],
        &[palette::SCREEN],
        &|at| Some(wall(at)),
    );
    painted(Look::Floor, Blend::Opaque, tiles(4.0), [128, 128], &[], &|at| {
        Some(plates(at, palette::FLOOR[0].scaled(135)))
    });
    painted(Look::Mesh, Blend::Opaque, tiles(1.0), [32, 32], &[], &|at| {
        Some(palette::FLOOR[0].scaled(if at.x % 4 == 0 || at.y % 4 == 0 { 180 } else { 70 }))
    });
    painted(Look::Coolant, Blend::Opaque, tiles(1.0), [32, 32], &[glint()], &|at| Some(coolant(at)));
    painted(Look::Ceiling, Blend::Opaque, tiles(4.0), [128, 128], &[], &|at| {
        Some(plates(at, palette::FLOOR[1].scaled(95)))
    });

    let figures = &art.figures;
    let sheet = |at: Pixel, sprite: &dyn Fn(i32, i32) -> SpriteId, lowest: i32| {
        let offset = Pixel::new(at.x % FRAME.x, at.y % FRAME.y + lowest) - FEET;
        art.atlas[sprite(at.x / FRAME.x, at.y / FRAME.y)]
            .pixels()
            .find(|&(own, _)| own == offset)
            .map(|(_, color)| color)
    };
    let person = |column: i32, row: i32| {
        // The isometric camera looks along the diagonal, so that is the facing that the first column needs.
        let (facing, stride) = (
            Vec2::from_angle((column + 1) as f32 * FRAC_PI_4),
            (row as u64 % u64::from(POSES)).checked_sub(1),
        );
        match row as u8 / POSES {
            BYSTANDER => figures.bystander(facing, stride, Size::PLAIN),
            WOUNDED => figures.wounded[Size::PLAIN.index()],
            suit => figures.agent(suit.into(), facing, stride, Size::PLAIN),
        }
    };
    let people = [FRAME.x * i32::from(FACINGS), FRAME.y * i32::from(POSES * (WOUNDED + 1))];
    painted(Look::People, Blend::Masked, None, people, &[palette::VISOR], &|at| sheet(at, &person, 0));
    let target = |_, row: i32| {
        [figures.target, figures.target_struck, figures.husk][row as usize][Size::PLAIN.index()]
    };
    painted(
        Look::Target,
        Blend::Masked,
        None,
        [FRAME.x, 3 * FRAME.y],
        &[palette::EYE, palette::FIRE],
        &|at| sheet(at, &target, 1),
    );

    painted(Look::Chip, Blend::Masked, None, [1, 1], &[], &|_| Some(Color::WHITE));
    painted(Look::Ember, Blend::Masked, None, [1, 1], &[Color::WHITE], &|_| Some(Color::WHITE));
    let own_gun =
        |at: Pixel| gun(GunLook::ALL[(at.y / GUN_SIDE) as usize], Pixel::new(at.x, at.y % GUN_SIDE));
    painted(
        Look::Guns,
        Blend::Masked,
        None,
        [GUN_SIDE, GUN_SIDE * GunLook::ALL.len() as i32],
        &[palette::SCREEN],
        &own_gun,
    );
    painted(Look::Spatter, Blend::Masked, None, [16, 16], &[], &|at| {
        let out = (at.as_vec2() - 7.5).length() + (noise(at.x, at.y) % 64) as f32 / 9.0;
        (out < 8.0).then(|| palette::FLESH.scaled(if out < 5.0 { 42 } else { 58 }))
    });
    painted(Look::Hole, Blend::Masked, None, [4, 4], &[], &|at| {
        ((at.as_vec2() - 1.5).length() < 2.0).then_some(palette::OUTLINE)
    });
    painted(Look::LowWall, Blend::Opaque, tiles(1.0), [32, 32], &[], &|at| {
        let is_rim = [at.x, at.y].iter().any(|along| !(2..30).contains(along));
        Some(if is_rim { palette::HAZARD } else { palette::WALL_TOP.scaled(72) })
    });
    painted(Look::Door, Blend::Opaque, Some(Vec2::new(TILE, CEILING)), [32, 48], &[palette::SCREEN], &|at| {
        Some(door(at))
    });
    painted(Look::Threshold, Blend::Opaque, tiles(1.0), [32, 32], &[], &|at| {
        Some(if (at.x + at.y) % 16 < 8 { palette::HAZARD.scaled(70) } else { palette::FLOOR[0] })
    });
    let colors = [span_world::Color::WHITE, span_world::Color::WHITE.with_alpha(0)];
    let glow = Image::Pattern { kind: Pattern::Glow, size: [16, 16], colors, repeat: [1, 1] };
    add(Look::Glow, Blend::Additive, None, glow.clone(), Some(glow));
    plan
}

/// Eight panels of 32×48 texels.
fn wall(at: Pixel) -> Color {
    let (base, panel, along) = (palette::WALL_LEFT, at.x / 32, at.x % 32);
    match (panel, along, at.y) {
        (_, _, 0..3) => base.scaled(62),
        (_, _, 3 | 40) => base.scaled(120),
        (_, _, 46..) => base.scaled(42),
        (_, _, 41..) => base.scaled(66),
        (_, 0, _) => base.scaled(116),
        (_, 31, _) | (_, _, 13) => base.scaled(70),
        (6, _, 33..38) if (along + at.y) % 8 < 4 => base.mix(palette::HAZARD, 200),
        (6, _, 33..38) => base.scaled(42),
        (1 | 4, 8..24, 20..32) => base.scaled(if at.y % 2 == 0 { 45 } else { 116 }),
        (3, 11..21, 19) | (3, 11..16, 22) | (3, 11..19, 25) => palette::SCREEN,
        (3, 9..23, 17..28) => palette::SCREEN.scaled(18),
        (_, 3 | 28, 7 | 17 | 36) => base.scaled(140),
        _ => base.scaled(96 + (noise(at.x / 2, at.y / 3) % 8) as u16),
    }
}

/// Two leaves under a lamp, in 32×48 texels.
fn door(at: Pixel) -> Color {
    let leaf = palette::WALL_LEFT.mix(palette::HAZARD, 150);
    match (at.x, at.y) {
        (11..21, 3 | 4) => palette::SCREEN,
        (0..2 | 30.., _) | (_, 0..8) => palette::WALL_LEFT.scaled(55),
        (15 | 16, _) => leaf.scaled(25),
        (_, 38..) if (at.x + at.y) % 8 < 4 => leaf.scaled(30),
        (5..12 | 20..27, 14..22) => leaf.scaled(65),
        _ => leaf,
    }
}

/// Plates of 32×32 texels.
fn plates(at: Pixel, base: Color) -> Color {
    let plate = noise(at.x / 32, at.y / 32);
    base.scaled(match (at.x % 32, at.y % 32) {
        (31, _) | (_, 31) => 55,
        (0, _) | (_, 0) => 122,
        (5 | 26, 5 | 26) if plate.is_multiple_of(3) => 150,
        (x @ 9..23, 9..23) if plate % 16 == 1 => [50, 112][x as usize % 2],
        _ => 92 + (plate % 10 + noise(at.x / 2, at.y / 2) % 7) as u16,
    })
}

fn glint() -> Color {
    palette::COOLANT.mix(palette::SCREEN, 60).scaled(70)
}

fn coolant(at: Pixel) -> Color {
    match (at.x + (noise(0, at.y / 2) % 16) as i32) % 16 {
        _ if at.x == 0 || at.y == 0 => palette::FLOOR[0].scaled(165),
        0..5 if at.y % 4 == 2 => glint(),
        _ => palette::COOLANT,
    }
}

/// The wearer's own gun from behind, pointing up and to the left.
fn gun(look: GunLook, at: Pixel) -> Option<Color> {
    // The muzzle, the barrel, the handguard and the receiver, each wider than perspective alone would make it.
    let (middle, spread) = (5.0 + at.y as f32 * 0.5, 1.0 + at.y as f32 * 0.07);
    let half = spread
        * match (look, at.y) {
            (GunLook::Launcher, ..5) => 4.0,
            (GunLook::Launcher, _) => 2.8,
            (GunLook::Shotgun, ..6) => return None,
            (GunLook::Shotgun, _) => 2.7,
            (GunLook::Sniper, ..13) => 0.6,
            (GunLook::Sniper, ..17) => 1.4,
            (_, ..4) => 1.3,
            (_, ..9) => 0.8,
            (_, ..17) => 1.9,
            _ => 2.6,
        };
    let across = (at.x as f32 + 0.5 - middle) / half;
    let brightness = match (at.y, across) {
        (0..2, _) if at.x == 5 => 30,
        _ if at.y < 2 || across.abs() > 1.0 => return None,
        (20, -0.2..0.2) => return Some(palette::SCREEN),
        // The gap between two barrels.
        (..17, -0.15..0.15) if look == GunLook::Shotgun => 8,
        (11 | 13 | 15, -0.5..0.5) | (17, _) => 10,
        (_, ..-0.7) => 16,
        (_, ..-0.2) => 42,
        (_, ..0.5) => 28,
        _ => 16,
    };
    Some(look.barrel().color.scaled(brightness))
}
