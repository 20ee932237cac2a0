//! What a gun or a blade is like.

use glam::Vec2;

use super::{DefError, catalogue::Definition, check, modifier::Stat};
use crate::tuning::Tuning;

/// How fast a gun's bullets fly.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum BulletSpeed {
    /// A bullet sweeps its whole path on the tick that it is fired.
    Instant,
    /// From 4 to 100.
    TilesPerSecond(f32),
}

impl BulletSpeed {
    /// The speed as a number, unless it is instant.
    #[inline]
    pub fn tiles_per_second(self) -> Option<f32> {
        match self {
            Self::Instant => None,
            Self::TilesPerSecond(speed) => Some(speed),
        }
    }
}

/// A kind of gun or blade. A field that is `None` follows the [`Tuning`], live, so the default is the rifle.
///
/// ```
/// # use squad_core::{Grid, Sim, Tuning, WeaponDef};
/// # let mut sim = Sim::new(Grid::new(9, 9)?, Tuning::default());
/// let burst = sim.define_weapon("burst", WeaponDef::new().with_fire_interval(0.1).with_magazine(3, 1.5))?;
/// let axe = sim.define_weapon("axe", WeaponDef::BLADE.with_range(1.4).with_swing(0.4, 0.1, 0.5))?;
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WeaponDef {
    /// A gun's longest lane, or how far from its wielder's centre a blade cuts, in tiles.
    pub range: Option<f32>,
    /// The seconds between shots.
    pub fire_interval: Option<f32>,
    /// What each pellet takes from what it hits, or a blast or a cut from each body that it reaches.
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
    /// How many bodies a bullet goes on through.
    pub pierce: u32,
    /// How many walls it glances off.
    pub bounces: u32,
    /// How many times it jumps from a body to the nearest foe in sight that it has not hit.
    pub chains: u32,
    /// How far it jumps, from where it hit to the next foe's edge.
    pub chain_range: f32,
    /// Whether a shell passes over bodies and low walls, and bursts only at its aim point.
    pub lob: bool,
    /// Whether it is a blade. A blade has a range, a damage and the fields below, and follows the `blade_*` parameters.
    pub blade: bool,
    /// Half the angle of the sector that a blade cuts, in degrees.
    pub half_angle: Option<f32>,
    /// The seconds for which a blade draws back.
    pub wind_up: Option<f32>,
    /// The seconds for which it cuts.
    pub strike: Option<f32>,
    /// The seconds for which it then rests.
    pub recovery: Option<f32>,
    /// How far its cut knocks a target back, in tiles.
    pub knockback: Option<f32>,
}

impl WeaponDef {
    /// The most bullets in one shot.
    pub const MAX_PELLETS: u32 = 32;
    /// The most of each of `pierce`, `bounces` and `chains`.
    pub const MAX_LEGS: u32 = 64;

    /// A blade that follows the tuning in everything.
    pub const BLADE: Self = Self { blade: true, ..Self::new() };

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
            pierce: 0,
            bounces: 0,
            chains: 0,
            chain_range: 3.0,
            lob: false,
            blade: false,
            half_angle: None,
            wind_up: None,
            strike: None,
            recovery: None,
            knockback: None,
        }
    }

    /// The same weapon with a range of its own.
    #[must_use]
    pub const fn with_range(self, tiles: f32) -> Self {
        Self { range: Some(tiles), ..self }
    }

    /// The same gun with its own time between shots.
    #[must_use]
    pub const fn with_fire_interval(self, seconds: f32) -> Self {
        Self { fire_interval: Some(seconds), ..self }
    }

    /// The same weapon with a damage of its own.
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

    /// The same gun with bullets that go on through some bodies.
    #[must_use]
    pub const fn with_pierce(self, pierce: u32) -> Self {
        Self { pierce, ..self }
    }

    /// The same gun with bullets that glance off some walls.
    #[must_use]
    pub const fn with_bounces(self, bounces: u32) -> Self {
        Self { bounces, ..self }
    }

    /// The same gun with bullets that jump from foe to foe.
    #[must_use]
    pub const fn with_chains(self, chains: u32, chain_range: f32) -> Self {
        Self { chains, chain_range, ..self }
    }

    /// The same gun with its shells lobbed.
    #[must_use]
    pub const fn lobbed(self) -> Self {
        Self { lob: true, ..self }
    }

    /// The same blade with its own times, in seconds.
    #[must_use]
    pub const fn with_swing(self, wind_up: f32, strike: f32, recovery: f32) -> Self {
        Self { wind_up: Some(wind_up), strike: Some(strike), recovery: Some(recovery), ..self }
    }

    /// Its range under a tuning.
    pub fn range_in(&self, tuning: &Tuning) -> f32 {
        self.range.unwrap_or(if self.blade { tuning.blade_reach() } else { tuning.weapon_range() })
    }

    /// The direction of one edge of a blade's sector, if the swing is along +x.
    pub(crate) fn sector_edge(&self, tuning: &Tuning) -> Vec2 {
        Vec2::from_angle(self.half_angle.unwrap_or(tuning.blade_half_angle()).to_radians())
    }

    /// How far from a swing's axis allies keep their edges. A reserve as narrow as a bullet's would push them off the
    /// axis and into the sector's flanks.
    pub(crate) fn swing_reserve(&self, tuning: &Tuning) -> f32 {
        tuning.blade_reserve() * 2.0 * self.range_in(tuning) * self.sector_edge(tuning).y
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
    const BUILT_IN: &[(&str, Self)] = &[("rifle", Self::new()), ("blade", Self::BLADE)];

    fn check(&self) -> Result<(), DefError> {
        let (tuning, plain) = (Tuning::default(), if self.blade { Self::BLADE } else { Self::new() });
        for &stat in Stat::ALL {
            match self.figure(stat, &tuning) {
                None if self.field(stat) != plain.field(stat) => {
                    return Err(DefError::WrongKind(stat.name()));
                }
                value => check(stat.name(), value, self.range_of(stat))?,
            }
        }
        match self.first_leg_stat() {
            _ if self.blade && self.bullet_speed.is_some() => {
                Err(DefError::WrongKind(Stat::BulletSpeed.name()))
            }
            _ if self.lob && self.blast_radius == 0.0 => Err(DefError::LobWithoutBlast),
            Some(stat) if self.blast_radius > 0.0 => Err(DefError::ShellWithLegs(stat.name())),
            _ => Ok(()),
        }
    }
}
