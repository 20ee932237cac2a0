//! A scenario as its file spells it.

mod cast;
mod edits;
mod kinds;

use std::{fmt, path::PathBuf};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, Unexpected, Visitor, value::MapAccessDeserializer},
};
use squad_core::{
    Aim, BystanderId, Fire, Focus, Formation, Preset, TICKS_PER_SECOND, TargetId, TeamId, Vec2,
    inspect::Mechanism,
};

pub(crate) use self::{
    cast::{ListedTarget, MemberPlan, Prey, Roster, TargetPlan},
    edits::{EditPlan, KeptBystander, LevelPlan, OpenerPlan, TimedEdit, Whom},
    kinds::{BodyPlan, Count, Named, SpeedPlan, WeaponPlan},
};
use crate::{TuningPatch, file::is_default};

/// The longest that a script may last, and the latest that anything may happen.
pub(crate) const MAX_HOURS: u64 = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ScenarioFile {
    pub version: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub level: Option<LevelRef>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub walls: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scatter: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scatter_seed: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub preset: Option<Preset>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub darkness: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tuning: TuningPatch,
    #[serde(default, skip_serializing_if = "is_default")]
    pub without: Vec<Mechanism>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapons: Named<WeaponPlan>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bodies: Named<BodyPlan>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Option<TargetsPlan>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub squads: Option<Vec<SquadPlan>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bystanders: Vec<BystanderPlan>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crew: CrewPlan,
    #[serde(default, skip_serializing_if = "is_default")]
    pub edits: Vec<TimedEdit>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum LevelRef {
    Path(PathBuf),
    Inline(InlineLevel),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct InlineLevel {
    pub rows: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct SquadPlan {
    #[serde(skip_serializing_if = "is_default")]
    pub anchor: Option<Vec2>,
    pub agents: Roster,
    /// The first agents, in order. The rest are plain.
    #[serde(skip_serializing_if = "is_default")]
    pub members: Vec<MemberPlan>,
    /// How many of the first agents carry blades, whatever `members` says.
    #[serde(skip_serializing_if = "is_default")]
    pub blades: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub enters: Seconds,
    #[serde(skip_serializing_if = "is_default")]
    pub team: TeamId,
    /// In degrees from +x towards +y.
    #[serde(skip_serializing_if = "is_default")]
    pub heading: Option<f32>,
    pub script: Vec<Step>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    pub seconds: Seconds,
    #[serde(rename = "move", default, skip_serializing_if = "is_default")]
    pub direction: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub go_to: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub engage: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub follow: Option<BystanderId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fire: Option<Fire>,
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "given")]
    pub focus: Option<FocusOrder>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub random: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: Option<Formation>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub aim: Option<AimOrder>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cycle: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub set: TuningPatch,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BystanderPlan {
    pub pos: Vec2,
    pub top_speed: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Option<TeamId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub enters: Seconds,
    #[serde(default, skip_serializing_if = "is_default")]
    pub patrol: Vec<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub chase_bullets: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "expected true, false, or an object with only a \"seed\"")]
pub(crate) enum CrewPlan {
    Switch(bool),
    Seeded { seed: u64 },
}

impl Default for CrewPlan {
    fn default() -> Self {
        Self::Switch(false)
    }
}

impl CrewPlan {
    /// `None` if there is no crew.
    pub fn seed(self) -> Option<u64> {
        match self {
            Self::Switch(on) => on.then_some(0),
            Self::Seeded { seed } => Some(seed),
        }
    }
}

/// A time that a file gives in seconds, as the nearest whole number of ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub(crate) struct Seconds {
    pub ticks: u64,
}

impl TryFrom<f64> for Seconds {
    type Error = String;

    fn try_from(seconds: f64) -> Result<Self, String> {
        let limit = (MAX_HOURS * 3600) as f64;
        if !(0.0..=limit).contains(&seconds) {
            return Err(format!("a time must be from 0 to {limit} seconds, not {seconds:?}"));
        }
        Ok(Self { ticks: (seconds * f64::from(TICKS_PER_SECOND)).round() as u64 })
    }
}

impl From<Seconds> for f64 {
    fn from(seconds: Seconds) -> f64 {
        seconds.ticks as f64 / f64::from(TICKS_PER_SECOND)
    }
}

/// A target's id, an object with an `agent`, a `bystander` or a `target`, or null.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FocusOrder(pub Focus);

impl Serialize for FocusOrder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Focus::On { foe } = self.0 { foe.serialize(serializer) } else { serializer.serialize_none() }
    }
}

impl<'de> Deserialize<'de> for FocusOrder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = serde_json::Value::deserialize(deserializer)?;
        match TargetId::deserialize(&value).map(Into::into).or_else(|_| Deserialize::deserialize(&value)) {
            Ok(foe) => Ok(Self(Focus::On { foe })),
            Err(_) if value.is_null() => Ok(Self(Focus::Off)),
            Err(_) => Err(de::Error::invalid_value(
                Unexpected::Other(&value.to_string()),
                &"a target's id, an object with an \"agent\" or a \"bystander\", or null",
            )),
        }
    }
}

/// For a key whose null means something else than leaving it out.
fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

/// Degrees, or `"auto"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AimOrder(pub Aim);

impl Serialize for AimOrder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Aim::Manual(degrees) => serializer.serialize_f32(degrees),
            _ => serializer.serialize_str("auto"),
        }
    }
}

impl<'de> Deserialize<'de> for AimOrder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(deserializer)? {
            word if word == "auto" => Ok(Self(Aim::Auto)),
            other => {
                other.as_f64().map(|degrees| Self(Aim::Manual((degrees % 360.0) as f32))).ok_or_else(|| {
                    de::Error::invalid_value(
                        Unexpected::Other(&other.to_string()),
                        &"an angle in degrees, or \"auto\"",
                    )
                })
            }
        }
    }
}

impl<'de> Deserialize<'de> for LevelRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct PathOrRows;

        impl<'de> Visitor<'de> for PathOrRows {
            type Value = LevelRef;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a path, or an object with \"rows\"")
            }

            fn visit_str<E: de::Error>(self, path: &str) -> Result<LevelRef, E> {
                Ok(LevelRef::Path(path.into()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<LevelRef, A::Error> {
                InlineLevel::deserialize(MapAccessDeserializer::new(map)).map(LevelRef::Inline)
            }
        }

        deserializer.deserialize_any(PathOrRows)
    }
}

/// A scenario's targets: a list, or the names of some of its map's objects, with commas between.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum TargetsPlan {
    Listed(Vec<ListedTarget>),
    Named(String),
}

/// An untagged enum would lose the place of an error in the list.
impl<'de> Deserialize<'de> for TargetsPlan {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct ListOrName;

        impl<'de> de::Visitor<'de> for ListOrName {
            type Value = TargetsPlan;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a list of targets, or the name of a Tiled map's objects")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<TargetsPlan, E> {
                Ok(TargetsPlan::Named(name.into()))
            }

            fn visit_seq<A: de::SeqAccess<'de>>(self, list: A) -> Result<TargetsPlan, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(list)).map(TargetsPlan::Listed)
            }
        }

        deserializer.deserialize_any(ListOrName)
    }
}
