//! Kinds of weapon and body, as a scenario's file spells them.

use std::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, Unexpected, Visitor},
};
use squad_core::{BodyDef, BulletSpeed, WeaponDef};

use crate::file::is_default;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object of a weapon's fields")]
pub(crate) struct WeaponPlan {
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub fire_interval: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub bullet_speed: Option<SpeedPlan>,
    #[serde(skip_serializing_if = "is_default")]
    pub pellets: Option<Count>,
    #[serde(skip_serializing_if = "is_default")]
    pub spread: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub magazine: Option<Count>,
    #[serde(skip_serializing_if = "is_default")]
    pub reload_time: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub blast_radius: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub arming_distance: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub pierce: Option<Count>,
    #[serde(skip_serializing_if = "is_default")]
    pub bounces: Option<Count>,
    #[serde(skip_serializing_if = "is_default")]
    pub chains: Option<Count>,
    #[serde(skip_serializing_if = "is_default")]
    pub chain_range: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub lob: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub blade: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub half_angle: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub wind_up: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub strike: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub recovery: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub knockback: Option<f32>,
}

impl From<WeaponPlan> for WeaponDef {
    fn from(plan: WeaponPlan) -> Self {
        let mut def = Self::new();
        (def.range, def.fire_interval, def.damage) = (plan.range, plan.fire_interval, plan.damage);
        def.bullet_speed = plan.bullet_speed.map(|speed| speed.0);
        def.pellets = plan.pellets.map_or(def.pellets, |count| count.0);
        def.spread = plan.spread.unwrap_or(def.spread);
        def.magazine = plan.magazine.map(|count| count.0);
        def.reload_time = plan.reload_time.unwrap_or(def.reload_time);
        def.blast_radius = plan.blast_radius.unwrap_or(def.blast_radius);
        def.arming_distance = plan.arming_distance.unwrap_or(def.arming_distance);
        [def.pierce, def.bounces, def.chains] =
            [plan.pierce, plan.bounces, plan.chains].map(|count| count.map_or(0, |count| count.0));
        (def.chain_range, def.lob) = (plan.chain_range.unwrap_or(def.chain_range), plan.lob);
        (def.blade, def.half_angle, def.knockback) = (plan.blade, plan.half_angle, plan.knockback);
        (def.wind_up, def.strike, def.recovery) = (plan.wind_up, plan.strike, plan.recovery);
        def
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object of a body's fields")]
pub(crate) struct BodyPlan {
    #[serde(skip_serializing_if = "is_default")]
    pub radius: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub speed_scale: Option<f32>,
    #[serde(skip_serializing_if = "is_default")]
    pub hp: Option<f32>,
}

impl From<BodyPlan> for BodyDef {
    fn from(plan: BodyPlan) -> Self {
        let mut def = Self::new();
        (def.radius, def.hp) = (plan.radius, plan.hp);
        def.speed_scale = plan.speed_scale.unwrap_or(def.speed_scale);
        def
    }
}

/// A whole number, which a spreadsheet or a script may have written as `7.0`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub(crate) struct Count(pub u32);

impl TryFrom<f64> for Count {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number >= 0.0 && number.fract() == 0.0 {
            return Ok(Self(number as u32));
        }
        Err(format!("expected a whole number that is not negative, not {number}"))
    }
}

/// Tiles a second, or `"instant"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SpeedPlan(pub BulletSpeed);

impl Serialize for SpeedPlan {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.tiles_per_second() {
            Some(speed) => serializer.serialize_f32(speed),
            None => serializer.serialize_str("instant"),
        }
    }
}

impl<'de> Deserialize<'de> for SpeedPlan {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        match value.as_f64() {
            Some(speed) => Ok(Self(BulletSpeed::TilesPerSecond(speed as f32))),
            None if value == "instant" => Ok(Self(BulletSpeed::Instant)),
            None => Err(de::Error::invalid_value(
                Unexpected::Other(&value.to_string()),
                &"tiles a second, or \"instant\"",
            )),
        }
    }
}

/// An object from name to definition. It keeps its order, and any repeated name for the simulation to refuse.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Named<T>(pub Vec<(String, T)>);

impl<T> Named<T> {
    /// In order of name, so that the order of a file's keys decides no id.
    pub fn sorted(&self) -> Vec<&(String, T)> {
        let mut entries = Vec::from_iter(&self.0);
        entries.sort_by_key(|(name, _)| name);
        entries
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, def)| (name, def)))
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Entries<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
            type Value = Named<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("an object from name to definition")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Named<T>, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Named)
            }
        }

        deserializer.deserialize_map(Entries(PhantomData))
    }
}
