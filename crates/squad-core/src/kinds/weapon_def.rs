//! What a gun is like.

use super::{DefError, catalogue::Definition, check};
use crate::{BulletSpeed, Param, Tuning};

const MAX_SPREAD: f32 = 90.0;
const MAX_MAGAZINE: f32 = 10_000.0;
const MAX_BLAST_RADIUS: f32 = 10.0;

/// A kind of gun. A field that is `None` follows the [`Tuning`], live, so the default is the rifle.
///
/// ```
/// # use squad_core::{Grid, Sim, Tuning, WeaponDef};
/// # let mut sim = Sim::new(Grid::new(9, 9)?, Tuning::default());
/// let burst = sim.define_weapon("burst", WeaponDef::new().with_fire_interval(0.1).with_magazine(3, 1.5))?;
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeaponDef {
    /// The longest lane, in tiles.
    pub range: Option<f32>,
    /// The seconds between shots.
    pub fire_interval: Option<f32>,
    /// What each pellet takes from what it hits, or a blast from each body that it reaches.
    pub damage: Option<f32>,
    /// How fast its bullets fly.
    pub bullet_speed: Option<BulletSpeed>,
    /// The bullets in one shot, from 1 to [`WeaponDef::MAX_PELLETS`].
    pub pellets: u32,
    /// Half the angle of the fan that they fly in, from 0 to 90 degrees.
    pub spread: f32,
    /// The shots between two reloads, up to 10,000. With `None` it never reloads.
    pub magazine: Option<u32>,
    /// The seconds that a reload takes.
    pub reload_time: f32,
    /// How far from where a shell stops it does damage, up to 10 tiles. At 0 it is a plain bullet.
    pub blast_radius: f32,
    /// How far from the muzzle a shell arms. It never arms so soon that the blast could reach its shooter.
    pub arming_distance: f32,
}

impl WeaponDef {
    /// The most bullets in one shot.
    pub const MAX_PELLETS: u32 = 32;

    /// A ready-made gun that fires a wide fan at close range.
    pub const SHOTGUN: Self =
        Self::new().with_range(4.5).with_fire_interval(0.9).with_damage(7.0).with_pellets(7, 10.0);

    /// A ready-made gun that hits hard and at once from far away, five times between reloads.
    pub const SNIPER: Self = Self::new()
        .with_range(14.0)
        .with_fire_interval(1.1)
        .with_damage(55.0)
        .with_bullet_speed(BulletSpeed::Instant)
        .with_magazine(5, 2.2);

    /// A ready-made gun whose shells burst.
    pub const LAUNCHER: Self = Self::new()
        .with_range(9.0)
        .with_fire_interval(2.0)
        .with_damage(45.0)
        .with_bullet_speed(BulletSpeed::TilesPerSecond(18.0))
        .with_blast(1.2, 2.0);

    /// The ready-made guns, with the names that scenarios and the game know them by.
    pub const READY_MADE: &[(&str, Self)] =
        &[("shotgun", Self::SHOTGUN), ("sniper", Self::SNIPER), ("launcher", Self::LAUNCHER)];

    /// A gun that follows the tuning in everything.
    pub const fn new() -> Self {
        Self {
            range: None,
            fire_interval: None,
            damage: None,
            bullet_speed: None,
            pellets: 1,
            spread: 0.0,
            magazine: None,
            reload_time: 2.0,
            blast_radius: 0.0,
            arming_distance: 0.0,
        }
    }

    /// The same gun with a range of its own.
    #[must_use]
    pub const fn with_range(self, tiles: f32) -> Self {
        Self { range: Some(tiles), ..self }
    }

    /// The same gun with its own time between shots.
    #[must_use]
    pub const fn with_fire_interval(self, seconds: f32) -> Self {
        Self { fire_interval: Some(seconds), ..self }
    }

    /// The same gun with a damage of its own.
    #[must_use]
    pub const fn with_damage(self, damage: f32) -> Self {
        Self { damage: Some(damage), ..self }
    }

    /// The same gun with a bullet speed of its own.
    #[must_use]
    pub const fn with_bullet_speed(self, speed: BulletSpeed) -> Self {
        Self { bullet_speed: Some(speed), ..self }
    }

    /// The same gun firing a fan, `spread` degrees to each side. One pellet with a spread is an inaccurate gun.
    #[must_use]
    pub const fn with_pellets(self, pellets: u32, spread: f32) -> Self {
        Self { pellets, spread, ..self }
    }

    /// The same gun with a magazine.
    #[must_use]
    pub const fn with_magazine(self, shots: u32, reload_time: f32) -> Self {
        Self { magazine: Some(shots), reload_time, ..self }
    }

    /// The same gun firing shells that burst.
    #[must_use]
    pub const fn with_blast(self, blast_radius: f32, arming_distance: f32) -> Self {
        Self { blast_radius, arming_distance, ..self }
    }

    /// Its range under a tuning.
    pub fn range_in(&self, tuning: &Tuning) -> f32 {
        self.range.unwrap_or(tuning.weapon_range())
    }

    /// Its bullet speed under a tuning.
    pub fn bullet_speed_in(&self, tuning: &Tuning) -> BulletSpeed {
        self.bullet_speed.unwrap_or(BulletSpeed::TilesPerSecond(tuning.bullet_speed()))
    }
}

impl Default for WeaponDef {
    fn default() -> Self {
        Self::new()
    }
}

impl Definition for WeaponDef {
    const BUILT_IN: &[&str] = &["rifle", "blade"];

    /// A field that can follow a parameter has that parameter's range.
    fn check(&self) -> Result<(), DefError> {
        let longest_lane = *Param::WeaponRange.range().end();
        check("range", self.range, Param::WeaponRange.range())?;
        check("fire_interval", self.fire_interval, Param::FireInterval.range())?;
        check("damage", self.damage, Param::Damage.range())?;
        check(
            "bullet_speed",
            self.bullet_speed.and_then(BulletSpeed::tiles_per_second),
            Param::BulletSpeed.range(),
        )?;
        check("pellets", Some(self.pellets as f32), 1.0..=Self::MAX_PELLETS as f32)?;
        check("spread", Some(self.spread), 0.0..=MAX_SPREAD)?;
        check("magazine", self.magazine.map(|shots| shots as f32), 1.0..=MAX_MAGAZINE)?;
        check("reload_time", Some(self.reload_time), 0.0..=*Param::FireInterval.range().end())?;
        check("blast_radius", Some(self.blast_radius), 0.0..=MAX_BLAST_RADIUS)?;
        check("arming_distance", Some(self.arming_distance), 0.0..=longest_lane)
    }
}
