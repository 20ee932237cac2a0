//! Bringing the edits in a replay or a snapshot of an older version up to date. The simulation upgrades its own state.

use serde::Deserialize;
use serde_json::{Value, json};
use squad_core::{
    AgentId, BystanderId, Cell, Edit, Input, NewBystander, NewSquad, NewTarget, TargetId, Vec2, WeaponId,
};

use crate::{
    TuningPatch,
    error::{Error, Locate},
};

/// Rewrites every edit in the content of a file of version 1 or 2.
pub(crate) fn upgrade(version: u64, content: &mut Value) -> Result<(), Error> {
    let upgrade = |edit: &mut Value| {
        let edits = match version {
            1 => vec![json_file::from_value::<EditOfVersion1>(edit.take())?.into()],
            // This is how version 2 stored an input.
            _ => json_file::from_value::<Input>(json!({"edits": [edit.take()]}))?.edits,
        };
        *edit = json!(edits.first());
        Ok::<_, json_file::Error>(())
    };
    items(content, "/setup/level/edits").try_for_each(upgrade).at("setup")?;
    items(content, "/inputs").flat_map(|input| items(input, "/edits")).try_for_each(upgrade).at("inputs")?;
    items(content, "/scripts/edits").filter_map(|due| due.get_mut("what")).try_for_each(upgrade).at("scripts")
}

fn items<'a>(value: &'a mut Value, pointer: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    value.pointer_mut(pointer).and_then(Value::as_array_mut).into_iter().flatten()
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
enum EditOfVersion1 {
    AddSquad {
        anchor: Vec2,
        agents: usize,
    },
    AddSquadAt {
        anchor: Vec2,
        agents: Vec<Vec2>,
    },
    RemoveAgent {
        agent: AgentId,
    },
    SetWeapon {
        agent: AgentId,
        weapon: Weapon,
    },
    AddTarget {
        pos: Vec2,
    },
    MoveTarget {
        target: TargetId,
        pos: Vec2,
        #[serde(default)]
        velocity: Vec2,
    },
    RemoveTarget {
        target: TargetId,
    },
    AddBystander {
        pos: Vec2,
        top_speed: f32,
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
    },
    SetTuning {
        tuning: TuningPatch,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Weapon {
    Rifle,
    Blade,
}

impl From<EditOfVersion1> for Edit {
    fn from(edit: EditOfVersion1) -> Self {
        use EditOfVersion1 as Old;
        match edit {
            Old::AddSquad { anchor, agents } => Self::AddSquad { squad: NewSquad::around(anchor, agents) },
            Old::AddSquadAt { anchor, agents } => Self::AddSquad { squad: NewSquad::at(anchor, &agents) },
            Old::RemoveAgent { agent } => Self::Remove { body: agent.into() },
            Old::SetWeapon { agent, weapon: Weapon::Rifle } => {
                Self::SetWeapon { agent, weapon: WeaponId::RIFLE }
            }
            Old::SetWeapon { agent, weapon: Weapon::Blade } => {
                Self::SetWeapon { agent, weapon: WeaponId::BLADE }
            }
            Old::AddTarget { pos } => Self::AddTarget { target: NewTarget::at(pos) },
            Old::MoveTarget { target, pos, velocity } => Self::MoveTarget { target, pos, velocity },
            Old::RemoveTarget { target } => Self::Remove { body: target.into() },
            Old::AddBystander { pos, top_speed } => {
                Self::AddBystander { bystander: NewBystander::at(pos, top_speed) }
            }
            Old::MoveBystander { bystander, to } => Self::MoveBystander { bystander, to },
            Old::RemoveBystander { bystander } => Self::Remove { body: bystander.into() },
            Old::SetWall { cell, wall } => Self::SetTile { cell, tile: wall.into() },
            Old::SetTuning { tuning } => tuning.into(),
        }
    }
}
