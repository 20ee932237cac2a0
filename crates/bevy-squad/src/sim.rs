//! The simulation as a resource, and the one door through which its input goes.

use std::{collections::BTreeMap, ops::Deref};

use bevy_ecs::prelude::*;
use squad_core::{Added, BodyId, Command, Edit, EditError, Input, Sim, SquadId, Vec2};

use crate::{Ground, orders::Told};

/// The simulation. It derefs to [`Sim`] for reading.
#[derive(Resource, Debug)]
pub struct SquadSim {
    pub(crate) sim: Sim,
    ground: Ground,
    /// The edits that have been made since the last tick, and the commands for the next.
    pending: Input,
    played: Input,
    /// The entity of every body, the host's and the mirrors alike.
    pub(crate) entities: BTreeMap<BodyId, Entity>,
    pub(crate) hosted: BTreeMap<Entity, Hosted>,
    pub(crate) told: BTreeMap<BodyId, Told>,
    /// Whether it has been told of the `Door` components.
    pub(crate) has_doors: bool,
}

/// What is known of one of the host's entities.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hosted {
    /// `None` if the simulation would not have it where it was, or while it is disabled.
    pub body: Option<BodyId>,
    /// Where the host had put it at the last tick.
    pub pos: Option<Vec2>,
    /// The share of its health that its next body is to have.
    pub health: f32,
}

impl Default for Hosted {
    fn default() -> Self {
        Self { body: None, pos: None, health: 1.0 }
    }
}

impl SquadSim {
    /// Takes over a simulation that has been set up.
    pub fn new(sim: Sim, ground: Ground) -> Self {
        let (pending, played, entities, hosted, told) = Default::default();
        Self { sim, ground, pending, played, entities, hosted, told, has_doors: false }
    }

    /// Tells a squad what to do. It may be called from any schedule, however many ticks a frame has.
    ///
    /// The direction and pace last until the next command. The rest is given once, at the next tick, and a later command
    /// replaces only the parts that it has.
    pub fn command(&mut self, squad: SquadId, mut command: Command) {
        let Some((_, earlier)) = self.pending.commands.iter_mut().find(|(id, _)| *id == squad) else {
            return self.pending.commands.push((squad, command));
        };
        command.formation = command.formation.or(earlier.formation);
        command.aim = command.aim.or(earlier.aim);
        command.cycle |= earlier.cycle;
        command.order = command.order.or(earlier.order);
        command.fire = command.fire.or(earlier.fire);
        command.focus = command.focus.or(earlier.focus);
        *earlier = command;
    }

    /// Changes the world at once, as [`Sim::apply`] does.
    pub fn apply(&mut self, edit: Edit) -> Result<Added, EditError> {
        let added = self.sim.apply(&edit)?;
        self.pending.edits.push(edit);
        Ok(added)
    }

    /// All that entered the last tick. [`Sim::advance`] plays it to the same bits. A frame may have several ticks, so to
    /// record them all, read the [`Played`](crate::Played) messages.
    pub fn last_input(&self) -> &Input {
        &self.played
    }

    /// The entity of a body.
    pub fn entity(&self, body: impl Into<BodyId>) -> Option<Entity> {
        self.entities.get(&body.into()).copied()
    }

    /// Where the map lies in the world.
    pub fn ground(&self) -> Ground {
        self.ground
    }

    pub(crate) fn step(&mut self) {
        self.sim.step(&self.pending.commands);
        std::mem::swap(&mut self.pending, &mut self.played);
        self.pending.edits.clear();
        self.pending.commands.clear();
        for &(squad, command) in &self.played.commands {
            let lasting = Command::walk(command.direction).with_shift(command.shift);
            if lasting != Command::default() {
                self.pending.commands.push((squad, lasting));
            }
        }
    }

    /// Where a body was a tick ago and where it is, if it is in the simulation.
    pub(crate) fn last_move(&self, body: BodyId) -> Option<[Vec2; 2]> {
        self.body(body).map(|it| [it.previous_pos(), it.pos()])
    }
}

impl Deref for SquadSim {
    type Target = Sim;

    fn deref(&self) -> &Sim {
        &self.sim
    }
}
