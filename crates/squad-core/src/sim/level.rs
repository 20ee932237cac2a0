//! Moving to another level.

use alloc::vec::Vec;

use glam::Vec2;

use super::{
    Sim,
    placement::{self, standing_room},
};
use crate::{
    body::Mover,
    body::agent::{Agent, Timers},
    command::Command,
    edit::{Anchors, NewLevel},
    error::EditError,
    ids::SquadId,
    map::doors::Doors,
    safety::queue::Change,
    squad::{Squad, formation},
    world::World,
};

impl Sim {
    /// Moves every squad to another map, as [`Edit::SetLevel`](crate::Edit::SetLevel) does.
    pub fn set_level(&mut self, level: &NewLevel) -> Result<(), EditError> {
        // The new world is built in a copy, so that a refusal changes nothing.
        let level_number = self.world.level.wrapping_add(1);
        let mut world = World { map: level.map.clone(), level: level_number, ..self.world.clone() };
        world.doors = Doors::default();
        world.map.doors().for_each(|cell| world.doors.note(cell, world.map.tile(cell)));
        world.bullets.clear();
        world.struck.list.clear();
        world.queue.cancel(|change| {
            matches!(
                change,
                Change::Place { .. }
                    | Change::Tile { .. }
                    | Change::Door(_)
                    | Change::Blast { .. }
                    | Change::Fire { .. }
            )
        });
        world.bodies.targets.retain(|_| false);
        move_bystanders(&mut world, level)?;
        move_squads(&mut world, &level.anchors)?;

        self.world = world;
        self.memory.decisions = Default::default();
        self.prepare_layers();
        Ok(())
    }
}

fn move_bystanders(World { bodies, map, .. }: &mut World, level: &NewLevel) -> Result<(), EditError> {
    bodies.bystanders.retain(|bystander| level.bystanders.iter().any(|&(id, _)| id == bystander.id()));
    for &(id, pos) in &level.bystanders {
        let bystander = bodies.bystanders.find_mut(id.0).ok_or(EditError::NoSuchBody(id.into()))?;
        bystander.body.jump_to(standing_room(map.grid(), pos, bystander.room)?);
        (bystander.reserved, bystander.body.mover) = (None, Mover::Host(bystander.pos));
    }
    Ok(())
}

fn move_squads(world: &mut World, anchors: &Anchors) -> Result<(), EditError> {
    let mut ids: Vec<SquadId> = world.squads.all().iter().map(Squad::id).collect();
    ids.sort_unstable();
    let anchors = match anchors {
        Anchors::All(anchor) => alloc::vec![*anchor; ids.len().max(1)],
        Anchors::Each(anchors) if anchors.len() == ids.len() => anchors.clone(),
        Anchors::Each(anchors) => {
            return Err(EditError::AnchorCount { anchors: anchors.len(), squads: ids.len() });
        }
    };
    let (grid, mut placed) = (world.map.grid(), Vec::new());
    for (id, &anchor) in ids.iter().zip(&anchors) {
        let Some(squad) = world.squads.find_mut(id.0) else { continue };
        let agents = &mut world.bodies.agents.activate_all()[squad.range()];
        let anchor = placement::clear_of_a_heap(grid, &placed, anchor);
        *squad = at_rest(squad, standing_room(grid, anchor, formation::room(agents))?);
        let mut places = placement::around(grid, world.settings.tuning(), squad, agents)?;
        placement::avoid_others(grid, &placed, squad, agents, &mut places);
        agents.iter_mut().zip(places).for_each(|(agent, pos)| arrive(agent, pos));
        placed.extend_from_slice(agents);
    }
    // One who is waiting to join a squad enters at its anchor.
    for (id, squad) in world.queue.recruits() {
        let Some(agent) = world.bodies.agents.find_mut(id.0) else { continue };
        let anchor = anchors.get(ids.binary_search(&squad).unwrap_or(0));
        let anchor = *anchor.ok_or(EditError::AnchorCount { anchors: 0, squads: 1 })?;
        arrive(agent, standing_room(grid, anchor, agent.room)?);
    }
    Ok(())
}

/// A squad at a new anchor, with who it is and how it fights, and nothing that it was doing.
fn at_rest(squad: &Squad, anchor: Vec2) -> Squad {
    let Squad { id, index, first, team, next_team, heading, formation, aim, fire, kept, .. } = *squad;
    let kept =
        kept.map(|it| Command { formation: it.formation, aim: it.aim, fire: it.fire, ..Command::default() });
    let (members, modifiers) = (squad.members.clone(), squad.modifiers.clone());
    Squad {
        members,
        index,
        first,
        next_team,
        modifiers,
        kept,
        heading,
        formation,
        aim,
        fire,
        ..Squad::new(id, team, anchor)
    }
}

fn arrive(agent: &mut Agent, pos: Vec2) {
    agent.body.jump_to(pos);
    agent.start_afresh();
    (agent.slot, agent.lag, agent.cut_off, agent.waiting_for) = (pos, 0.0, false, None);
    agent.tried.fill(None);
    agent.timers = Timers { reloading: agent.timers.reloading, ..Timers::default() };
}
