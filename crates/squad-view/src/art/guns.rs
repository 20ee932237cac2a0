//! What guns look like. A gun is drawn by what it does, so that a game's own weapons are told apart too.

use std::{array::from_fn, collections::BTreeSet, f32::consts::TAU};

use iso_raster::{Atlas, Camera, Color, Pixel, Sprite, SpriteId, Vec2};
use squad_core::{Bullet, BulletSpeed, Sim, WeaponId};

use super::{GUN_HEIGHT, figures::sector, palette};

/// A weapon is drawn in this many directions.
const BARRELS: usize = 32;
/// A gun with at least this range of its own, in tiles, looks like a sniper's.
const LONG_RANGE: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GunLook {
    Rifle,
    Shotgun,
    Sniper,
    Launcher,
}

/// The outline of something that is held.
#[derive(Clone, Copy)]
pub(crate) struct Barrel {
    /// From the holder's centre to its two ends, in tiles.
    pub stock: f32,
    pub muzzle: f32,
    /// In pixels.
    pub thickness: i32,
    pub color: Color,
}

impl GunLook {
    pub const ALL: [Self; 4] = [Self::Rifle, Self::Shotgun, Self::Sniper, Self::Launcher];

    pub fn of(weapon: WeaponId, sim: &Sim) -> Self {
        match sim.inspect().weapon(weapon) {
            Some((_, def)) if def.blast_radius > 0.0 => Self::Launcher,
            Some((_, def)) if def.pellets > 1 => Self::Shotgun,
            Some((_, def))
                if def.bullet_speed == Some(BulletSpeed::Instant) || def.range >= Some(LONG_RANGE) =>
            {
                Self::Sniper
            }
            _ => Self::Rifle,
        }
    }

    /// A modifier may have made a shell of any gun's bullet.
    pub fn of_bullet(bullet: &Bullet, sim: &Sim) -> Self {
        if bullet.blast_radius() > 0.0 { Self::Launcher } else { Self::of(bullet.weapon(), sim) }
    }

    pub fn barrel(self) -> Barrel {
        match self {
            Self::Rifle => Barrel { stock: 0.1, muzzle: 0.46, thickness: 1, color: palette::STEEL },
            Self::Shotgun => Barrel { stock: 0.1, muzzle: 0.36, thickness: 2, color: palette::SHOTGUN },
            Self::Sniper => Barrel { stock: 0.0, muzzle: 0.82, thickness: 1, color: palette::SNIPER },
            Self::Launcher => Barrel { stock: -0.2, muzzle: 0.48, thickness: 3, color: palette::LAUNCHER },
        }
    }
}

/// Every weapon in every direction.
#[derive(Clone, Debug)]
pub(crate) struct Guns {
    guns: [[SpriteId; BARRELS]; GunLook::ALL.len()],
    blades: [SpriteId; BARRELS],
}

impl Guns {
    pub fn new(atlas: &mut Atlas) -> Self {
        let blade = Barrel { stock: 0.1, muzzle: 0.6, thickness: 1, color: palette::VISOR };
        Self {
            guns: GunLook::ALL
                .map(|look| from_fn(|turn| atlas.add(held(turn, look.barrel(), palette::OUTLINE)))),
            blades: from_fn(|turn| atlas.add(held(turn, blade, palette::SCREEN.scaled(55)))),
        }
    }

    pub fn gun(&self, look: GunLook, facing: Vec2) -> SpriteId {
        self.guns[look as usize][sector(facing, BARRELS)]
    }

    pub fn blade(&self, direction: Vec2) -> SpriteId {
        self.blades[sector(direction, BARRELS)]
    }
}

/// A barrel or a blade with an edge round it, in one of the directions of the world.
fn held(turn: usize, barrel: Barrel, edge: Color) -> Sprite {
    const MIDDLE: Pixel = Pixel::new(22, 13);
    let direction = Vec2::from_angle(TAU * turn as f32 / BARRELS as f32);
    let (grip, muzzle) =
        (Camera::project(direction * barrel.stock), Camera::project(direction * barrel.muzzle));
    let steps = if barrel.muzzle > 0.6 { 32_u8 } else { 16 };
    let axis = (0..=steps).map(|i| Pixel::nearest(grip.lerp(muzzle, f32::from(i) / f32::from(steps))));
    // A barrel that lies across the screen thickens upwards, and one that points up or down it sideways.
    let across =
        if (muzzle - grip).x.abs() >= (muzzle - grip).y.abs() { Pixel::new(0, 1) } else { Pixel::new(1, 0) };
    let layers = |at: Pixel| {
        (0..barrel.thickness).map(move |layer| at - Pixel::new(across.x * layer, across.y * layer))
    };
    let covered: BTreeSet<Pixel> = axis.flat_map(layers).collect();
    let beside = |&at: &Pixel| [(0, -1), (0, 1), (1, 0), (-1, 0)].map(|(x, y)| at + Pixel::new(x, y));
    let outline: BTreeSet<Pixel> = covered.iter().flat_map(beside).collect();
    let origin = MIDDLE + Pixel::new(0, GUN_HEIGHT);
    Sprite::from_fn(2 * MIDDLE.x as u16 + 1, 2 * MIDDLE.y as u16 + 1, origin, |at| {
        let at = at - MIDDLE;
        if covered.contains(&at) { Some(barrel.color) } else { outline.contains(&at).then_some(edge) }
    })
}
