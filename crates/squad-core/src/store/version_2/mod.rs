//! Version 2 of the snapshot and of an edit, frozen as plain data. Nothing here may change, and binary formats depend
//! on the order of each enum. The public enums that it uses only ever gain variants at their ends.

#![expect(dead_code, reason = "some timers are read only to get past them, since no rule has them now")]

mod upgrade;

use alloc::{borrow::ToOwned, string::String, vec::Vec};

use glam::Vec2;
use serde::{Deserialize, Deserializer};
use tile_map::Cell;

use super::record::frozen;
use crate::{
    body::{Respawn, swing::SwingPhase},
    command::{
        Aim, Formation,
        order::{Fire, Order},
    },
    edit::{NewBystander, NewSquad, NewTarget},
    ids::{AgentId, BodyDefId, BodyId, BulletId, BystanderId, SquadId, TargetId, TeamId, WeaponId},
    kinds::{body_def::BodyDef, catalogue::Catalogue, weapon_def::WeaponDef},
    map::Map,
    rules::{Segment, Verdict},
    squad::SquadState,
    stats::Tuned,
    tuning::Param,
};

frozen! {
    World {
        tick: u64 = 0,
        rows: Map,
        tuning: Tuned = Tuned::default(),
        waiting_tuning: Option<Tuned> = None,
        waited: u32 = 0,
        without: u16 = 0,
        weapons: Catalogue<WeaponDef> = Catalogue::default(),
        bodies: Catalogue<BodyDef> = Catalogue::default(),
        squads: Vec<Squad> = Vec::new(),
        bystanders: Vec<Bystander> = Vec::new(),
        targets: Vec<Target> = Vec::new(),
        bullets: Vec<Bullet> = Vec::new(),
        waiting: Waiting = Waiting { places: Vec::new(), wounds: Vec::new(), cells: Vec::new(), squads: Vec::new(), bystanders: Vec::new() },
        issued: Issued = Issued { squads: 0, agents: 0, targets: 0, bystanders: 0, bullets: 0 },
        friendly_hits: u64 = 0,
        enemy_hits: u64 = 0,
        has_teams: bool = false,
        swings: u64 = 0,
        aborted_swings: u64 = 0,
    }
    Waiting {
        places: Vec<(BodyId, Vec2)> = Vec::new(),
        wounds: Vec<(BodyId, f32)> = Vec::new(),
        cells: Vec<(Cell, Wall)> = Vec::new(),
        squads: Vec<Squad> = Vec::new(),
        bystanders: Vec<Bystander> = Vec::new(),
    }
    Issued { squads: u32 = 0, agents: u32 = 0, targets: u32 = 0, bystanders: u32 = 0, bullets: u64 = 0 }
    Body {
        def: BodyDefId = BodyDefId::PLAIN,
        team: Option<TeamId> = None,
        next_team: Option<TeamId> = team.to_owned(),
        pos: Vec2,
        previous_pos: Vec2 = pos.to_owned(),
        velocity: Vec2 = Vec2::ZERO,
        radius: f32,
        top_speed: f32 = 0.0,
        declared_speed: f32 = 0.0,
        full_hp: f32 = f32::INFINITY,
        hp: f32 = full_hp.to_owned(),
        damage_taken: f32 = 0.0,
    }
    Squad {
        id: SquadId,
        anchor: Vec2,
        previous_anchor: Vec2 = anchor.to_owned(),
        heading: Vec2 = Vec2::X,
        state: SquadState = SquadState::Holding,
        idle_ticks: u32 = u32::MAX,
        shift: bool = false,
        formation: Formation = Formation::Wedge,
        column_head: Option<Vec2> = None,
        aim: Aim = Aim::Auto,
        designated: Option<BodyId> = None,
        picked: bool = false,
        journey: Option<Journey> = None,
        fire: Fire = Fire::Free,
        focus: Option<BodyId> = None,
        ticket: Option<u64> = None,
        calm: u32 = 0,
        slowed: u32 = 0,
        pressed: u32 = 0,
        agents: Vec<Agent>,
    }
    Stride { from: Cell, to: Cell, yielding: bool = false, ticks: u32 = 0 }
    Journey { order: Order, pause: u32 = 0, goal: Vec2, trail: Option<Trail> = None }
    Trail { turns: Vec<Cell>, next: Cell, leg: u32 = 0 }
    Agent {
        id: AgentId,
        body: Body,
        facing: Vec2 = Vec2::X,
        errand: Errand = Errand::ToSlot,
        offset: Vec2 = Vec2::ZERO,
        slot: Vec2 = body.pos,
        post: Option<Vec2> = None,
        post_aim: Option<Vec2> = None,
        tried: [Option<Vec2>; 4] = [None; 4],
        sight: Option<Sight> = None,
        straggling: bool = false,
        lag: f32 = 0.0,
        weapon: WeaponId = WeaponId::RIFLE,
        spent: u32 = 0,
        swing: Option<Swing> = None,
        waiting_for: Option<AgentId> = None,
        refuge: Option<Cell> = None,
        stride: Option<Stride> = None,
        tangled: bool = false,
        since_shot: u32 = 0,
        since_solve: u32 = 0,
        since_commit: u32 = u32::MAX,
        stalled: u32 = 0,
        shoving: u32 = 0,
        squeezing: u32 = 0,
        reloading: u32 = 0,
        giving_way: u32 = 0,
    }
    Sight {
        foe: BodyId,
        outranked: bool = false,
        to_edge: bool = false,
        shooter: BodyId,
        weapon: Weapon = Weapon::Rifle,
        path: Segment,
        verdict: Verdict = Verdict::Clear,
    }
    Swing { direction: Vec2, phase: SwingPhase, elapsed: u32 = 0, duration: u32 }
    Target {
        id: TargetId,
        body: Body,
        home: Vec2 = body.pos,
        respawn: Respawn = Respawn::WhereLastPlaced,
        knock: Vec2 = Vec2::ZERO,
        displaced: Vec2 = Vec2::ZERO,
        ticks_dead: u32 = 0,
        priority: i32 = 0,
        solid: bool = false,
        held: Option<Vec2> = None,
    }
    Bystander { id: BystanderId, body: Body, next_pos: Vec2 = body.pos, reserved: Option<(Vec2, WeaponId)> = None }
    Bullet {
        id: BulletId,
        by: AgentId,
        team: TeamId = TeamId(0),
        weapon: WeaponId = WeaponId::RIFLE,
        foe: Option<BodyId> = None,
        path: Segment,
        speed: f32,
        damage: f32,
        blast_radius: f32 = 0.0,
        arming: f32 = 0.0,
        flown: f32 = 0.0,
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Errand {
    ToSlot,
    AtSlot,
    ToPost,
    Standing,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Weapon {
    #[default]
    Rifle,
    Blade,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Wall {
    Open,
    High,
    Low,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Edit {
    AddSquad { squad: NewSquad },
    AddTarget { target: NewTarget },
    AddBystander { bystander: NewBystander },
    Remove { body: BodyId },
    SetWeapon { agent: AgentId, weapon: WeaponId },
    MoveTarget { target: TargetId, pos: Vec2, velocity: Vec2 },
    MoveBystander { bystander: BystanderId, to: Vec2 },
    SetWall { cell: Cell, wall: bool },
    SetTuning { values: Vec<(Param, f32)> },
    DefineWeapon { name: String, def: WeaponDef },
    DefineBody { name: String, def: BodyDef },
    SetBody { body: BodyId, def: BodyDefId },
    Damage { body: BodyId, amount: Amount },
    Heal { body: BodyId, amount: Amount },
    Place { body: BodyId, pos: Vec2 },
    PlaceSquad { squad: SquadId, anchor: Vec2 },
    SetRespawn { target: TargetId, respawn: Respawn },
    SetPriority { target: TargetId, priority: i32 },
    SetSolid { target: TargetId, solid: bool },
    SetLowWall { cell: Cell },
    SetSquadTeam { squad: SquadId, team: TeamId },
    SetBystanderTeam { bystander: BystanderId, team: Option<TeamId> },
    ReserveLane { bystander: BystanderId, to: Option<Vec2>, weapon: WeaponId },
}

/// JSON has `null` where the amount was infinite.
pub(super) struct Amount(f32);

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return f32::deserialize(deserializer).map(Self);
        }
        Option::deserialize(deserializer).map(|amount| Self(amount.unwrap_or(f32::INFINITY)))
    }
}
