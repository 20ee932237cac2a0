//! From definitions, the tuning and modifiers to the figures that a body plays with.

pub(crate) mod config;
pub(crate) mod modifiers;
pub(crate) mod weapon;

use self::weapon::WeaponStats;
use crate::{
    ids::{BodyId, WeaponId},
    kinds::modifier::Stat,
    kinds::{body_def::BodyDef, catalogue::Catalogue, weapon_def::WeaponDef},
    limits::MAX_SPEED,
    stats::modifiers::{Applied, BodyTotals},
    tuning::{Tuning, mechanism::Without},
};

/// The health of a body that cannot die.
pub(crate) const UNDYING: f32 = f32::INFINITY;

/// What the host has chosen to play with.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub tuning: Tuned,
    /// A tuning that was accepted, and is not yet safe to play with.
    pub next_tuning: Option<Tuned>,
    pub without: Without,
    pub weapons: Catalogue<WeaponDef>,
    pub bodies: Catalogue<BodyDef>,
}

/// A tuning that is stored as its differences from the default.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tuned(pub Tuning);

impl Settings {
    #[inline]
    pub fn tuning(&self) -> &Tuning {
        &self.tuning.0
    }

    /// The tuning that is in effect, or will be once it is safe.
    pub fn requested_tuning(&self) -> &Tuning {
        &self.next_tuning.as_ref().unwrap_or(&self.tuning).0
    }

    /// An id that was never defined counts as the rifle. Edits and snapshots refuse such ids.
    pub fn weapon_def(&self, id: WeaponId, modifiers: Applied<'_>) -> WeaponDef {
        let def = self.weapons.get(id.0).map_or(WeaponDef::new(), |(_, def)| def);
        if modifiers.is_empty() {
            return def;
        }
        def.changed(self.tuning(), |stat, figure, range| modifiers.total(stat).apply(figure, range))
    }

    pub fn weapon_stats(&self, id: WeaponId, modifiers: Applied<'_>) -> WeaponStats {
        WeaponStats::new(&self.weapon_def(id, modifiers), self)
    }
}

/// The figures that a definition, a tuning and modifiers give a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodyStats {
    pub radius: f32,
    pub top_speed: f32,
    pub full_hp: f32,
    pub speed_scale: f32,
    pub usual_scale: f32,
}

impl BodyStats {
    /// The kind of id decides only which parameters fill in what the definition leaves out.
    pub fn new(
        id: BodyId,
        def: &BodyDef,
        (declared_speed, totals): (f32, BodyTotals),
        tuning: &Tuning,
    ) -> Self {
        let (radius, top_speed, full_hp) = match id {
            BodyId::Agent(_) => (tuning.body_radius(), tuning.top_speed(), UNDYING),
            BodyId::Bystander(_) => (tuning.body_radius(), declared_speed, UNDYING),
            BodyId::Target(_) => (tuning.target_radius(), declared_speed, tuning.target_hp()),
        };
        let [speed_scale, usual_scale] =
            [totals.speed, totals.usual_speed].map(|total| total.apply(def.speed_scale, Stat::Speed.range()));
        let full_hp = def.hp.unwrap_or(full_hp);
        Self {
            radius: def.radius.unwrap_or(radius),
            top_speed: (top_speed * speed_scale).min(MAX_SPEED),
            full_hp: if full_hp == UNDYING { UNDYING } else { totals.hp.apply(full_hp, Stat::Hp.range()) },
            speed_scale,
            usual_scale,
        }
    }
}
