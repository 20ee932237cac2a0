#![doc = include_str!("../README.md")]

mod ground;
mod hosted;
mod mirror;
mod sim;
mod step;

use bevy_app::{App, First, FixedUpdate, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
pub use squad_core;

pub use self::{
    ground::Ground,
    hosted::{Bystander, Refused, Target},
    mirror::{Body, Mirror},
    sim::SquadSim,
    step::SquadEvent,
};

/// Steps the [`SquadSim`] resource, whenever there is one. It sets the fixed timestep to the simulation's 60 Hz.
#[derive(Clone, Copy, Debug, Default)]
pub struct SquadPlugin;

/// What the plugin runs, for ordering your own systems.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SquadSystems {
    /// In `FixedUpdate`: reads your entities, plays a tick, and reports it.
    Step,
    /// After the frame's ticks and before `Update`: writes the mirrors' transforms.
    Interpolate,
}

impl Plugin for SquadPlugin {
    fn build(&self, app: &mut App) {
        let step = (hosted::remove, hosted::follow, hosted::add, step::step, mirror::spawn, step::report);
        app.insert_resource(Time::<Fixed>::from_hz(squad_core::TICKS_PER_SECOND.into()))
            .add_message::<SquadEvent>()
            .add_message::<Refused>()
            .add_systems(First, mirror::despawn)
            .add_systems(
                FixedUpdate,
                step.chain().in_set(SquadSystems::Step).run_if(resource_exists::<SquadSim>),
            )
            .add_systems(
                RunFixedMainLoop,
                mirror::interpolate
                    .in_set(SquadSystems::Interpolate)
                    .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop)
                    .run_if(resource_exists::<SquadSim>),
            );
    }
}
