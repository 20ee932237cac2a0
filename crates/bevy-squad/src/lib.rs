#![doc = include_str!("../README.md")]

mod ground;
mod hosted;
mod mirror;
mod orders;
mod place;
mod roles;
mod sim;
mod step;

use bevy_app::{App, First, FixedUpdate, Plugin, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
pub use squad_core;

pub use self::{
    ground::Ground,
    mirror::{Body, Mirror},
    orders::{Door, Refused, Shoot},
    roles::{Bystander, Legs, Modifiers, Target},
    sim::SquadSim,
    step::{Played, SquadEvent},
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
    /// After the frame's ticks and before `Update`: writes the transforms of mirrors, and of entities that have [`Legs`].
    Interpolate,
}

impl Plugin for SquadPlugin {
    fn build(&self, app: &mut App) {
        let read = (
            hosted::shelve,
            hosted::follow,
            hosted::add,
            orders::tell_bodies,
            hosted::restore_wounds,
            orders::tell_doors,
            orders::shoot,
        );
        let step = (read.chain(), step::step, hosted::hold_back, mirror::spawn, step::report);
        app.insert_resource(Time::<Fixed>::from_hz(squad_core::TICKS_PER_SECOND.into()))
            .add_message::<SquadEvent>()
            .add_message::<Refused>()
            .add_message::<Played>()
            .add_message::<Shoot>()
            .add_observer(hosted::forget)
            .add_systems(First, mirror::despawn)
            .add_systems(FixedUpdate, step.chain().in_set(SquadSystems::Step))
            .add_systems(
                RunFixedMainLoop,
                mirror::interpolate
                    .in_set(SquadSystems::Interpolate)
                    .in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
            );
    }
}
