//! Timed edits, as a scenario's file spells them.

use serde::{Deserialize, Serialize};
use squad_core::{
    AgentId, BodyId, BystanderId, Cell, DoorMode, Opener, SquadId, Stat, TargetId, TeamId, Vec2,
};

use super::{LevelRef, ListedTarget, MemberPlan, Prey, Seconds, TargetPlan};
use crate::{TuningPatch, file::is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TimedEdit {
    pub at: Seconds,
    #[serde(flatten)]
    pub edit: EditPlan,
}

/// A [`squad_core::Edit`] with names in place of the ids of weapons and bodies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum EditPlan {
    AddSquad {
        anchor: Vec2,
        agents: usize,
        #[serde(default, skip_serializing_if = "is_default")]
        members: Vec<MemberPlan>,
        #[serde(default, skip_serializing_if = "is_default")]
        team: TeamId,
    },
    AddSquadAt {
        anchor: Vec2,
        agents: Vec<Vec2>,
        #[serde(default, skip_serializing_if = "is_default")]
        members: Vec<MemberPlan>,
        #[serde(default, skip_serializing_if = "is_default")]
        team: TeamId,
    },
    RemoveAgent {
        agent: AgentId,
    },
    SetWeapon {
        agent: AgentId,
        weapon: String,
    },
    AddTarget(TargetPlan),
    MoveTarget {
        target: TargetId,
        pos: Vec2,
        #[serde(default, skip_serializing_if = "is_default")]
        velocity: Vec2,
    },
    RemoveTarget {
        target: TargetId,
    },
    AddBystander {
        pos: Vec2,
        top_speed: f32,
        #[serde(default, skip_serializing_if = "is_default")]
        body: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        team: Option<TeamId>,
    },
    MoveBystander {
        bystander: BystanderId,
        to: Vec2,
    },
    RemoveBystander {
        bystander: BystanderId,
    },
    SetWall {
        cell: Cell,
        wall: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        low: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        door: bool,
    },
    SetTuning {
        tuning: TuningPatch,
    },
    Damage {
        amount: f32,
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<BodyId>,
        #[serde(flatten)]
        whom: Whom,
    },
    Heal {
        amount: f32,
        #[serde(flatten)]
        whom: Whom,
    },
    SetBody {
        body: String,
        #[serde(flatten)]
        whom: Whom,
    },
    Place {
        pos: Vec2,
        #[serde(flatten)]
        whom: Whom,
    },
    PlaceSquad {
        squad: SquadId,
        anchor: Vec2,
    },
    SetRespawn {
        target: TargetId,
        #[serde(default, skip_serializing_if = "is_default")]
        respawns: Option<bool>,
        #[serde(default, skip_serializing_if = "is_default")]
        respawn_at: Option<Vec2>,
    },
    SetPriority {
        target: TargetId,
        priority: i32,
    },
    SetSolid {
        target: TargetId,
        solid: bool,
    },
    SetTeam {
        #[serde(default, skip_serializing_if = "is_default")]
        squad: Option<SquadId>,
        #[serde(default, skip_serializing_if = "is_default")]
        bystander: Option<BystanderId>,
        #[serde(default, skip_serializing_if = "is_default")]
        target: Option<TargetId>,
        team: Option<TeamId>,
    },
    ReserveLane {
        bystander: BystanderId,
        to: Option<Vec2>,
        #[serde(default, skip_serializing_if = "is_default")]
        weapon: Option<String>,
    },
    Modify {
        name: String,
        stat: Stat,
        #[serde(default, skip_serializing_if = "is_default")]
        add: Option<f32>,
        #[serde(default, skip_serializing_if = "is_default")]
        multiply: Option<f32>,
        #[serde(default, skip_serializing_if = "is_default")]
        seconds: Option<f32>,
        #[serde(default, skip_serializing_if = "is_default")]
        squad: Option<SquadId>,
        #[serde(flatten)]
        whom: Whom,
    },
    Unmodify {
        name: String,
        #[serde(default, skip_serializing_if = "is_default")]
        squad: Option<SquadId>,
        #[serde(flatten)]
        whom: Whom,
    },
    AddAgent {
        squad: SquadId,
        pos: Vec2,
        #[serde(default, skip_serializing_if = "is_default")]
        weapon: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        body: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        health: Option<f32>,
    },
    Transfer {
        agent: AgentId,
        /// Null is a new squad, and the key cannot be left out.
        #[serde(deserialize_with = "Option::deserialize")]
        squad: Option<SquadId>,
    },
    SetLevel(LevelPlan),
    Send {
        #[serde(default, skip_serializing_if = "is_default")]
        speed: Option<f32>,
        #[serde(default, skip_serializing_if = "is_default")]
        go_to: Option<Vec2>,
        #[serde(default, skip_serializing_if = "is_default")]
        chase: Option<Prey>,
        #[serde(default, skip_serializing_if = "is_default")]
        keep: Option<f32>,
        #[serde(flatten)]
        whom: Whom,
    },
    Fire {
        to: Vec2,
        #[serde(default, skip_serializing_if = "is_default")]
        weapon: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        from: Option<Vec2>,
        #[serde(default, skip_serializing_if = "is_default")]
        team: Option<TeamId>,
        #[serde(flatten)]
        whom: Whom,
    },
    Blast {
        pos: Vec2,
        radius: f32,
        damage: f32,
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<BodyId>,
    },
    SetDoor {
        cell: Cell,
        #[serde(default)]
        mode: DoorMode,
        #[serde(default, skip_serializing_if = "is_default")]
        opens_for: Option<Vec<OpenerPlan>>,
    },
}

/// An entry of `opens_for`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a team's number, \"teams\" or \"targets\"")]
pub(crate) enum OpenerPlan {
    Team(TeamId),
    Named(Opener),
}

/// The next level. Once its scenario has been read, it has rows, and whatever else its own file supplied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelPlan {
    pub level: LevelRef,
    /// One for each squad.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchors: Option<Vec<Vec2>>,
    /// One for all squads.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchor: Option<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub targets: Option<Vec<ListedTarget>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bystanders: Vec<KeptBystander>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KeptBystander {
    pub bystander: BystanderId,
    pub pos: Vec2,
}

/// The body that an edit is for. Exactly one of these must be given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Whom {
    #[serde(default, skip_serializing_if = "is_default")]
    pub agent: Option<AgentId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub target: Option<TargetId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bystander: Option<BystanderId>,
}
