//! Entities for the bodies that the simulation moves.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use squad_core::BodyId;

use crate::SquadSim;

/// Names an entity's body in the simulation. The plugin adds it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct Body(pub(crate) BodyId);

impl Body {
    /// The body.
    pub fn id(self) -> BodyId {
        self.0
    }
}

/// Marks an entity that the plugin spawned, moves and will despawn.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mirror;

pub(crate) fn spawn(mut sim: ResMut<SquadSim>, mut commands: Commands) {
    let agents = sim.agents().map(|it| (BodyId::from(it.id()), it.pos()));
    let bystanders = sim.bystanders().iter().map(|it| (it.id().into(), it.pos()));
    let targets = sim.targets().iter().map(|it| (it.id().into(), it.pos()));
    let new = agents.chain(bystanders).chain(targets).filter(|&(body, _)| sim.entity(body).is_none());
    for (body, pos) in new.collect::<Vec<_>>() {
        let transform = Transform::from_translation(sim.ground().to_world(pos));
        sim.entities.insert(body, commands.spawn((Mirror, Body(body), transform)).id());
    }
}

/// It runs once a frame, so that every reader of a death can still look at the entity.
pub(crate) fn despawn(
    mut sim: Option<ResMut<SquadSim>>,
    mirrors: Query<(Entity, &Body), With<Mirror>>,
    mut commands: Commands,
) {
    for (entity, &Body(body)) in &mirrors {
        if let Some(sim) = sim.as_mut().filter(|sim| sim.entity(body) == Some(entity)) {
            if sim.stride(body).is_some() {
                continue;
            }
            sim.entities.remove(&body);
        }
        commands.entity(entity).try_despawn();
    }
}

pub(crate) fn interpolate(
    sim: Res<SquadSim>,
    time: Res<Time<Fixed>>,
    mut mirrors: Query<(Entity, &Body, &mut Transform), With<Mirror>>,
) {
    let ground = sim.ground();
    for (entity, &Body(body), mut transform) in &mut mirrors {
        if let Some([from, to]) = sim.stride(body).filter(|_| sim.entity(body) == Some(entity)) {
            let pos = from + (to - from) * time.overstep_fraction();
            let translation = ground.to_world(pos) + ground.height(transform.translation);
            transform.set_if_neq(transform.with_translation(translation));
        }
    }
}
