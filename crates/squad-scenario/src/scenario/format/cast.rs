//! Who is in a scenario, as its file spells it: targets, and the agents of a squad.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{
        self, MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};
use squad_core::{AgentId, BystanderId, NewSquad, TargetId, TeamId, Vec2};

use crate::file::is_default;

/// One agent's weapon and body, by name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a \"weapon\", a \"body\" or both")]
pub(crate) struct MemberPlan {
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TargetPlan {
    pub pos: Vec2,
    #[serde(default, skip_serializing_if = "is_default")]
    pub body: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub respawns: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub respawn_at: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub solid: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub team: Option<TeamId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub speed: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub go_to: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub chase: Option<Prey>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub keep: Option<f32>,
}

/// What a walker chases.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Prey {
    Team(TeamId),
    Agent(AgentId),
    Bystander(BystanderId),
    Target(TargetId),
}

/// An entry of `targets`, where a bare point stands for a plain target.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ListedTarget(pub TargetPlan);

impl From<Vec2> for ListedTarget {
    fn from(pos: Vec2) -> Self {
        Self(TargetPlan { pos, ..TargetPlan::default() })
    }
}

impl Serialize for ListedTarget {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if *self == self.0.pos.into() {
            self.0.pos.serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for ListedTarget {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for ListedTarget {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a point, or an object with a \"pos\"")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, point: A) -> Result<Self, A::Error> {
        Vec2::deserialize(SeqAccessDeserializer::new(point)).map(Self::from)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Self, A::Error> {
        TargetPlan::deserialize(MapAccessDeserializer::new(fields)).map(Self)
    }
}

/// A squad's agents as a scenario gives them: a count, or exact positions.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Roster {
    Count(usize),
    Exactly(Vec<Vec2>),
}

impl Roster {
    pub fn at(&self, anchor: Vec2) -> NewSquad {
        match self {
            Self::Count(agents) => NewSquad::around(anchor, *agents),
            Self::Exactly(agents) => NewSquad::at(anchor, agents),
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Count(agents) => *agents,
            Self::Exactly(agents) => agents.len(),
        }
    }
}

impl Default for Roster {
    fn default() -> Self {
        Self::Count(5)
    }
}

impl<'de> Deserialize<'de> for Roster {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Roster {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number of agents, or a list of their positions")
    }

    fn visit_u64<E: de::Error>(self, count: u64) -> Result<Self, E> {
        usize::try_from(count).map(Self::Count).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, positions: A) -> Result<Self, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(positions)).map(Self::Exactly)
    }
}
