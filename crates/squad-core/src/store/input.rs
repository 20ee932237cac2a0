//! The stored form of what a host sends. It follows the schema's rules, and has no hash.

use alloc::{sync::Arc, vec::Vec};

use glam::Vec2;
use tile_map::Cell;

use super::{
    record::{read, written},
    version_2,
};
use crate::{
    body::Respawn,
    body::walk::Walk,
    command::Command,
    edit::{Anchors, Edit, Input, NewAgent, NewBystander, NewLevel, NewSquad, NewTarget, Places},
    ids::BystanderId,
    ids::{BodyDefId, SquadId, TeamId, WeaponId},
    kinds::modifier::{Modifier, Stat},
    map::Map,
    map::doors::{DoorMode, Opener, Rule},
    stats::modifiers::Held,
};

/// Each version has its own key for its edits, since an input has no version number.
struct StoredInput {
    edits: Vec<version_2::Edit>,
    changes: Vec<Edit>,
    commands: Vec<(SquadId, Command)>,
}

read! {
    StoredInput { edits, changes, commands } stores {
        edits: Vec<version_2::Edit> = Vec::new(),
        changes: Vec<Edit> = Vec::new(),
        commands: Vec<(SquadId, Command)> = Vec::new()
    }
}

impl<'de> serde::Deserialize<'de> for Input {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredInput { edits, changes, commands } = StoredInput::deserialize(deserializer)?;
        Ok(Self { edits: edits.into_iter().map(Edit::from).chain(changes).collect(), commands })
    }
}

impl serde::Serialize for Input {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeMap;
        let mut map = serializer.serialize_map(Some(2))?;
        map.serialize_entry("changes", &self.edits)?;
        map.serialize_entry("commands", &self.commands)?;
        map.end()
    }
}

written! {
    NewSquad { anchor, agents, members, team, heading } stores {
        anchor: Vec2,
        agents: Places,
        members: Vec<NewAgent> = Vec::new(),
        team: TeamId = TeamId(0),
        heading: Vec2 = Vec2::X,
    };

    NewAgent { weapon, body, health, modifiers } stores {
        weapon: WeaponId = WeaponId::RIFLE,
        body: BodyDefId = BodyDefId::PLAIN,
        health: f32 = 1.0,
        modifiers: Vec<Modifier> = Vec::new(),
    };

    Modifier { name, stat, add, multiply, seconds } stores {
        name: Arc<str>,
        stat: Stat,
        add: f32 = 0.0,
        multiply: f32 = 1.0,
        seconds: Option<f32> = None,
    };

    Held { name, stat, add, multiply, until } stores {
        name: Arc<str>,
        stat: Stat,
        add: f32 = 0.0,
        multiply: f32 = 1.0,
        until: Option<u64> = None,
    };

    Rule { cell, mode, opens_for } stores {
        cell: Cell,
        mode: DoorMode = DoorMode::Automatic,
        opens_for: Arc<[Opener]>,
    };

    NewLevel { map: rows, anchors, bystanders } stores {
        rows: Map,
        anchors: Anchors,
        bystanders: Vec<(BystanderId, Vec2)> = Vec::new(),
    };

    NewTarget { pos, body, respawn, priority, solid, team, walk } stores {
        pos: Vec2,
        priority: i32 = 0,
        solid: bool = false,
        team: Option<TeamId> = None,
        walk: Option<Walk> = None,
        body: BodyDefId = BodyDefId::PLAIN,
        respawn: Respawn = Respawn::WhereLastPlaced,
    };

    NewBystander { pos, top_speed, team, body } stores {
        pos: Vec2,
        top_speed: f32,
        team: Option<TeamId> = None,
        body: BodyDefId = BodyDefId::PLAIN,
    };
}
