//! The shape of a shot: how fast it flies, how wide it fans out, and how far it bursts.

use glam::Vec2;

use super::segment::Segment;
use crate::{
    kinds::weapon_def::{BulletSpeed, WeaponDef},
    tuning::Tuning,
};

/// All that allies need to know of a weapon to keep out of its way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Shot {
    pub speed: BulletSpeed,
    /// The seconds that a bullet takes over a tile.
    pub slowness: f32,
    /// The direction of the outermost pellet, if the aim is along +x.
    pub fan: Vec2,
    /// It is 0 for a plain bullet.
    pub blast_radius: f32,
    /// How far from the muzzle a shell arms.
    pub arming: f32,
    /// Whether it is a shell that passes over bodies, and bursts only at the end of its path.
    pub lob: bool,
    /// For a blade, how far from the swing's axis allies keep their edges.
    pub swing_reserve: f32,
}

impl Shot {
    pub fn new(def: &WeaponDef, tuning: &Tuning) -> Self {
        let speed = def.bullet_speed_in(tuning);
        Self {
            speed,
            slowness: speed.tiles_per_second().map_or(0.0, f32::recip),
            fan: Vec2::from_angle(def.spread.to_radians()),
            blast_radius: def.blast_radius,
            arming: if def.blast_radius > 0.0 { def.arming_distance } else { 0.0 },
            lob: def.lob,
            swing_reserve: if def.blade { def.swing_reserve(tuning) } else { 0.0 },
        }
    }

    #[inline]
    pub fn bursts(&self) -> bool {
        self.blast_radius > 0.0
    }

    /// How far along a path it can first burst.
    #[inline]
    pub fn first_burst(&self, path: &Segment) -> f32 {
        if self.lob { path.length() } else { self.arming }
    }

    /// How far a body can run while a bullet flies one tile. The guard calls this `k`.
    #[inline]
    pub fn ratio(&self, top_speed: f32) -> f32 {
        top_speed.abs() / self.speed.tiles_per_second().unwrap_or(f32::INFINITY)
    }

    /// How far a point is along and beside the pellet that passes nearest to it: the one on the point's own
    /// bearing, or else the outermost. Every pellet's path is as long as `path`.
    #[inline]
    pub fn locate(&self, path: &Segment, point: Vec2) -> (f32, f32) {
        let (along, across) = path.locate(point);
        if self.fan.y == 0.0 {
            return (along, across);
        }
        let point = Vec2::new(along, across.abs());
        let outside = self.fan.perp_dot(point);
        if outside <= 0.0 { (point.length(), 0.0) } else { (self.fan.dot(point), outside) }
    }
}

/// The default rifle's.
impl Default for Shot {
    fn default() -> Self {
        const SPEED: f32 = 22.0;
        Self {
            speed: BulletSpeed::TilesPerSecond(SPEED),
            slowness: SPEED.recip(),
            fan: Vec2::X,
            blast_radius: 0.0,
            arming: 0.0,
            lob: false,
            swing_reserve: 0.0,
        }
    }
}
