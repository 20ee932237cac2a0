//! Entities for the bodies that the simulation moves.

use bevy_ecs::{entity_disabling::Disabled, prelude::*, query::Allow};
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;
use squad_core::{BodyId, BodyState};

use crate::{
    Legs, SquadSim,
    place::{self, Parents},
};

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

pub(crate) fn spawn(
    If(mut sim): If<ResMut<SquadSim>>,
    existing: Query<(), Allow<Disabled>>,
    mut commands: Commands,
) {
    let agents = sim.agents().map(|it| &**it);
    let all =
        agents.chain(sim.bystanders().iter().map(|it| &**it)).chain(sim.targets().iter().map(|it| &**it));
    // A mirror that the host has despawned is made again once its body lives.
    let needs_one = |body: &&BodyState| {
        sim.entity(body.id()).is_none_or(|entity| body.is_alive() && !existing.contains(entity))
    };
    for (body, pos) in Vec::from_iter(all.filter(needs_one).map(|body| (body.id(), body.pos()))) {
        let transform = Transform::from_translation(sim.ground().to_world(pos));
        sim.entities.insert(body, commands.spawn((Mirror, Body(body), transform)).id());
    }
}

/// It runs once a frame, so that every reader of a death can still look at the entity.
pub(crate) fn despawn(
    mut sim: Option<ResMut<SquadSim>>,
    mirrors: Query<(Entity, &Body), With<Mirror>>,
    existing: Query<(), Allow<Disabled>>,
    mut commands: Commands,
) {
    if let Some(SquadSim { entities, sim, .. }) = sim.as_deref_mut() {
        entities.retain(|&body, &mut entity| existing.contains(entity) || sim.body(body).is_some());
    }
    for (entity, &Body(body)) in &mirrors {
        if let Some(sim) = sim.as_mut().filter(|sim| sim.entity(body) == Some(entity)) {
            if sim.last_move(body).is_some() {
                continue;
            }
            sim.entities.remove(&body);
        }
        commands.entity(entity).try_despawn();
    }
}

type IsMoved = Or<(With<Mirror>, With<Legs>)>;

pub(crate) fn interpolate(
    If(sim): If<Res<SquadSim>>,
    time: Res<Time<Fixed>>,
    moved: Query<(Entity, &Body), IsMoved>,
    (parents, mut transforms): (Parents, Query<&mut Transform, Allow<Disabled>>),
) {
    let ground = sim.ground();
    for (entity, &Body(body)) in &moved {
        if let Some([from, to]) = sim.last_move(body).filter(|_| sim.entity(body) == Some(entity)) {
            let pos = from + (to - from) * time.overstep_fraction();
            place::write(entity, &parents, &mut transforms, |old| ground.to_world(pos) + ground.height(old));
        }
    }
}
