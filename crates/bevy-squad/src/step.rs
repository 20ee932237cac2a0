//! Playing a tick, and reporting it as messages.

use bevy_ecs::prelude::*;
use squad_core::{BodyId, Event, Input};

use crate::SquadSim;

/// Something that happened during a tick.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SquadEvent {
    /// What it was.
    pub event: Event,
    /// The body that it happened to: who was hit, died or moved, or else who fired. [`SquadSim::entity`] finds any other.
    pub entity: Option<Entity>,
}

/// All that entered one tick. There is one for every tick, however many a frame has.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Played {
    /// [`Sim::advance`](squad_core::Sim::advance) plays it to the same bits.
    pub input: Input,
}

pub(crate) fn step(If(mut sim): If<ResMut<SquadSim>>, mut ticks: MessageWriter<Played>) {
    sim.step();
    ticks.write(Played { input: sim.last_input().clone() });
}

pub(crate) fn report(If(sim): If<Res<SquadSim>>, mut messages: MessageWriter<SquadEvent>) {
    for &event in sim.events() {
        messages.write(SquadEvent { event, entity: subject(event).and_then(|body| sim.entity(body)) });
    }
}

fn subject(event: Event) -> Option<BodyId> {
    use Event::*;
    Some(match event {
        Hurt { body, .. }
        | Killed { body, .. }
        | Placed { body, .. }
        | Entered { body, .. }
        | WalkChanged { body, .. }
        | TeamChanged { body, .. } => body,
        CorpseCleared { target, .. } | TargetRespawned(target) => target.into(),
        Shot { by, .. }
        | Leg { by, .. }
        | LegHeld { by, .. }
        | Flew { by, .. }
        | ShotHeld { by, .. }
        | Spent { by, .. }
        | Blast { by, .. } => by.body()?,
        PostChosen { agent, .. }
        | ReloadBegan { agent, .. }
        | Reloaded { agent, .. }
        | SwingBegan(agent)
        | SwingAborted(agent) => agent.into(),
        _ => return None,
    })
}
