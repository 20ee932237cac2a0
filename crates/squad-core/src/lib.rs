#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

// No module uses one in a later group, and a test refuses any circle among them.

// Small things that everything needs.
mod ids;
mod limits;
mod math;
mod memory;
mod time;
mod tuning;

// Definitions, the pure rules, and the values that go in and come out.
mod command;
mod error;
mod event;
mod kinds;
pub mod rules;

// What the world is made of.
mod body;
mod bullet;
mod map;
mod nav;
mod scene;
mod squad;
mod stats;

// What a tick does to it.
mod combat;
mod motion;
mod safety;
mod space;

// The whole: its state, its stored form, its tick, and the object that a host holds.
mod edit;
pub mod inspect;
mod metrics;
mod sim;
mod sleep;
mod step;
mod store;
mod world;

pub use glam::Vec2;
pub use tile_map::{Cell, Grid};

pub use self::{
    body::{
        BodyState, Respawn,
        agent::Agent,
        bystander::Bystander,
        target::Target,
        walk::{Goal, Walk, WalkStatus, Walking},
    },
    bullet::Bullet,
    command::{
        Aim, Command, Formation,
        order::{Ending, Fire, Focus, Order},
        packed::PackedCommand,
    },
    edit::{Added, Edit, Input, NewAgent, NewBystander, NewLevel, NewSquad, NewTarget},
    error::EditError,
    event::{Event, Harm, LegKind, Stop},
    ids::{
        AgentId, Author, BodyDefId, BodyId, BulletId, BystanderId, Muzzle, SquadId, TargetId, TeamId,
        WeaponId, Who,
    },
    kinds::{
        body_def::BodyDef,
        modifier::{Modifier, Stat},
        weapon_def::{BulletSpeed, WeaponDef},
    },
    map::{
        Tile,
        doors::{DoorMode, Opener},
    },
    sim::Sim,
    squad::Squad,
    time::TICKS_PER_SECOND,
    tuning::{Param, Preset, Tuning},
};
#[doc(no_inline)]
pub use self::{
    inspect::Metrics,
    rules::{Body, LaneRules, LineOfSight, Segment, Shooter, Situation},
};
