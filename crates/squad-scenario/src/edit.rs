//! A change to the world as a value, in the form that names no kind of weapon or body.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use squad_core::{AgentId, BystanderId, Cell, NewBystander, NewSquad, NewTarget, TargetId, Vec2, Weapon};

use crate::{TuningPatch, file::is_default};

/// A change between two ticks. Each does what the [`Sim`](squad_core::Sim) method of the same name does.
///
/// In JSON it is an object whose `do` is that name. It converts into a [`squad_core::Edit`], which can say more.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Edit {
    /// Adds a squad around an anchor.
    AddSquad {
        /// Its anchor.
        anchor: Vec2,
        /// How many agents it has.
        agents: usize,
    },
    /// Adds a squad with its agents at exact positions.
    AddSquadAt {
        /// Its anchor.
        anchor: Vec2,
        /// Where each agent stands.
        agents: Vec<Vec2>,
    },
    /// Removes an agent.
    RemoveAgent {
        /// Which one.
        agent: AgentId,
    },
    /// Hands an agent a weapon.
    SetWeapon {
        /// Which agent.
        agent: AgentId,
        /// What it now carries.
        weapon: Weapon,
    },
    /// Adds a target.
    AddTarget {
        /// Where it stands.
        pos: Vec2,
    },
    /// Places a target and gives it a velocity.
    MoveTarget {
        /// Which one.
        target: TargetId,
        /// Where it is.
        pos: Vec2,
        /// In tiles a second.
        #[serde(default, skip_serializing_if = "is_default")]
        velocity: Vec2,
    },
    /// Removes a target.
    RemoveTarget {
        /// Which one.
        target: TargetId,
    },
    /// Adds a bystander.
    AddBystander {
        /// Where it stands.
        pos: Vec2,
        /// In tiles a second.
        top_speed: f32,
    },
    /// Moves a bystander by at most one tick's stride.
    MoveBystander {
        /// Which one.
        bystander: BystanderId,
        /// Where it goes.
        to: Vec2,
    },
    /// Removes a bystander.
    RemoveBystander {
        /// Which one.
        bystander: BystanderId,
    },
    /// Opens or closes a cell.
    SetWall {
        /// Which one.
        cell: Cell,
        /// Whether it becomes a wall.
        wall: bool,
    },
    /// Changes some parameters.
    SetTuning {
        /// The new values.
        tuning: TuningPatch,
    },
}

impl From<Edit> for squad_core::Edit {
    fn from(edit: Edit) -> Self {
        match edit {
            Edit::AddSquad { anchor, agents } => Self::AddSquad { squad: NewSquad::around(anchor, agents) },
            Edit::AddSquadAt { anchor, agents } => Self::AddSquad { squad: NewSquad::at(anchor, &agents) },
            Edit::RemoveAgent { agent } => Self::Remove { body: agent.into() },
            Edit::SetWeapon { agent, weapon } => Self::SetWeapon { agent, weapon: weapon.into() },
            Edit::AddTarget { pos } => Self::AddTarget { target: NewTarget::at(pos) },
            Edit::MoveTarget { target, pos, velocity } => Self::MoveTarget { target, pos, velocity },
            Edit::RemoveTarget { target } => Self::Remove { body: target.into() },
            Edit::AddBystander { pos, top_speed } => {
                Self::AddBystander { bystander: NewBystander::at(pos, top_speed) }
            }
            Edit::MoveBystander { bystander, to } => Self::MoveBystander { bystander, to },
            Edit::RemoveBystander { bystander } => Self::Remove { body: bystander.into() },
            Edit::SetWall { cell, wall } => Self::SetWall { cell, wall },
            Edit::SetTuning { tuning } => Self::SetTuning { values: tuning.into_values() },
        }
    }
}

/// Reads a replay's edits. Version 1 of that format held this crate's [`Edit`], which alone has a `do` key.
pub(crate) fn of_any_version<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<squad_core::Edit>, D::Error> {
    #[derive(Deserialize)]
    #[serde(try_from = "Value")]
    struct Either(squad_core::Edit);

    impl TryFrom<Value> for Either {
        type Error = serde_json::Error;

        fn try_from(edit: Value) -> serde_json::Result<Self> {
            match edit.get("do") {
                Some(_) => Edit::deserialize(edit).map(|old| Self(old.into())),
                None => squad_core::Edit::deserialize(edit).map(Self),
            }
        }
    }

    Ok(Vec::<Either>::deserialize(deserializer)?.into_iter().map(|either| either.0).collect())
}
