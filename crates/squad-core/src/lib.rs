#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod metrics;
mod rules;
mod sim;
mod tick;
mod tuning;
mod world;

pub use glam::Vec2;
pub use tile_map::{Cell, Grid, GridError};

pub use metrics::{Metrics, Uptime};
pub use rules::{
    formation::Formation,
    lane::{Body, Lane, LaneRules, Verdict},
    segment::Segment,
    sight::LineOfSight,
    solver::{Candidate, Decision, Rejection, Situation, Terms},
};
pub use sim::{
    Sim,
    edit::EditError,
    hash::StateHash,
    mechanism::{Mechanism, Without},
};
pub use tuning::{Param, Preset, Tuning, TuningError, Unit};
pub use world::{
    agent::{Agent, Errand},
    bullet::Bullet,
    bystander::Bystander,
    command::{Aim, Command},
    event::Event,
    id::{AgentId, AllyId, BulletId, BystanderId, SquadId, TargetId},
    squad::{Squad, SquadState},
    target::Target,
    weapon::{Swing, SwingPhase, Weapon},
};

/// How many times [`Sim::step`] runs in a simulated second.
pub const TICKS_PER_SECOND: u32 = 60;

/// The length of a tick, in seconds.
const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
