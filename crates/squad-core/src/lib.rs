#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod kinds;
mod metrics;
mod near;
mod rules;
mod sim;
mod store;
mod tick;
mod tuning;
mod world;

pub use glam::Vec2;
pub use tile_map::{Cell, Grid, GridError};

pub use kinds::{DefError, body_def::BodyDef, weapon_def::WeaponDef};
pub use metrics::{Metrics, TeamMetrics, Uptime};
pub use rules::{
    choice::{Foe, Merit, Shooter, Standing},
    formation::Formation,
    lane::{Body, Lane, Verdict},
    lane_rules::LaneRules,
    segment::Segment,
    shot::BulletSpeed,
    sight::LineOfSight,
    solver::{Candidate, Decision, Rejection, Situation, Terms},
};
pub use sim::Sim;
pub use store::hash::StateHash;
pub use tuning::{Param, Preset, Tuning, TuningError, Unit};
pub use world::{
    agent::{Agent, Errand},
    bullet::Bullet,
    bystander::Bystander,
    command::{Aim, Command},
    edit::{Added, Edit, Input, NewBystander, NewSquad, NewTarget},
    event::{Event, Harm, Stop},
    id::{AgentId, AllyId, BodyDefId, BodyId, BulletId, BystanderId, SquadId, TargetId, TeamId, WeaponId},
    mechanism::{Mechanism, Without},
    order::{Ending, Fire, Focus, Order},
    packed_command::PackedCommand,
    refusal::EditError,
    squad::{Squad, SquadState},
    target::{Respawn, Target},
    weapon::{Swing, SwingPhase, Weapon},
};

/// How many times [`Sim::step`] runs in a simulated second.
pub const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick, in seconds.
const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
