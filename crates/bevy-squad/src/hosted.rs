//! Targets and bystanders that are the host's own entities.

use bevy_ecs::{entity_disabling::Disabled, prelude::*, query::Allow};
use bevy_transform::components::Transform;
use squad_core::{Added, BodyId, BystanderId, Edit, EditError, Stat, TICKS_PER_SECOND, TargetId, Vec2};

use crate::{
    Body, Bystander, Legs, Refused, SquadSim, Target,
    place::{self, Parents},
    sim::Hosted,
};

/// A bystander may go this many strides in a tick and still be walking, so that rounding at top speed is no jump.
const ROUNDING: f32 = 1.02;

type Transforms<'w, 's> = Query<'w, 's, &'static Transform, Allow<Disabled>>;
type Role = AnyOf<(&'static Target, &'static Bystander)>;

/// Takes out the body of an entity that has lost its role. It runs at once, so a role that is put back before the next tick
/// makes a new body.
pub(crate) fn forget(
    removed: On<Remove<(Target, Bystander)>>,
    sim: Option<ResMut<SquadSim>>,
    mut commands: Commands,
) {
    if let Some(mut sim) = sim
        && let Some(known) = sim.hosted.remove(&removed.entity)
    {
        take_out(&mut sim, known);
    }
    commands.entity(removed.entity).try_remove::<Body>();
}

fn take_out(sim: &mut SquadSim, known: Hosted) {
    if let Some(body) = known.body {
        sim.entities.remove(&body);
        // A body that has died may have left already.
        _ = sim.apply(Edit::Remove { body });
    }
}

/// A disabled entity's body leaves the simulation, and what health it had is kept for when it is enabled.
pub(crate) fn shelve(
    If(mut sim): If<ResMut<SquadSim>>,
    disabled: Query<Entity, (With<Disabled>, With<Body>)>,
    mut commands: Commands,
) {
    let mut shelved =
        Vec::from_iter(disabled.iter().filter_map(|entity| Some((sim.hosted.get(&entity)?.body?, entity))));
    shelved.sort_unstable();
    for (body, entity) in shelved {
        let health =
            sim.body(body).map_or(if sim.inspect().is_waiting(body) { 1.0 } else { 0.0 }, |it| it.health());
        if let Some(known) = sim.hosted.insert(entity, Hosted { health, ..Hosted::default() }) {
            take_out(&mut sim, known);
        }
        commands.entity(entity).try_remove::<Body>();
    }
}

pub(crate) fn follow(
    If(mut sim): If<ResMut<SquadSim>>,
    hosted: Query<Entity, (With<Body>, Without<Legs>)>,
    (parents, transforms): (Parents, Transforms),
    mut refusals: MessageWriter<Refused>,
) {
    let (ground, mut moves) = (sim.ground(), Vec::new());
    for entity in &hosted {
        if let Some(Hosted { body: Some(body), pos, .. }) = sim.hosted.get_mut(&entity) {
            let to = ground.to_tiles(place::read(entity, &parents, &transforms));
            moves.push((*body, entity, pos.replace(to).unwrap_or(to), to));
        }
    }
    moves.sort_by_key(|&(body, ..)| body);
    for (body, entity, from, to) in moves {
        let moved = match body {
            BodyId::Target(target) => move_target(&mut sim, target, from, to),
            BodyId::Bystander(bystander) => move_bystander(&mut sim, bystander, to),
            _ => Ok(()),
        };
        if let Err(error) = moved
            && from != to
        {
            refusals.write(Refused { entity, error });
        }
    }
}

pub(crate) fn add(
    If(mut sim): If<ResMut<SquadSim>>,
    hosted: Query<(Entity, Role)>,
    (parents, transforms): (Parents, Transforms),
    mut refusals: MessageWriter<Refused>,
    mut commands: Commands,
) {
    let mut new = Vec::new();
    for (entity, (target, bystander)) in &hosted {
        let known = sim.hosted.get(&entity).copied().unwrap_or_default();
        if known.body.is_none() && known.health > 0.0 {
            let pos = sim.ground().to_tiles(place::read(entity, &parents, &transforms));
            let edit = bystander.map(|it| it.add_at(pos)).or(target.map(|it| it.add_at(pos)));
            new.extend(edit.filter(|_| known.pos != Some(pos)).map(|edit| (entity, pos, known.health, edit)));
        }
    }
    // A query's order depends on the entities' other components, and ids must not.
    new.sort_by_key(|(entity, ..)| entity.index_u32());
    for (entity, pos, health, edit) in new {
        let body = match sim.apply(edit) {
            Ok(Added::Target(id)) => Some(BodyId::from(id)),
            Ok(Added::Bystander(id)) => Some(id.into()),
            Ok(_) => None,
            Err(error) => {
                refusals.write(Refused { entity, error });
                None
            }
        };
        sim.hosted.insert(entity, Hosted { body, pos: Some(pos), health });
        match body {
            Some(body) => {
                sim.entities.insert(body, entity);
                commands.entity(entity).try_insert(Body(body));
            }
            // It may still name a body of an earlier simulation.
            None => _ = commands.entity(entity).try_remove::<Body>(),
        }
    }
}

/// Gives a body that has come back the wounds that it left with. This comes after its modifiers, which may change its full health.
pub(crate) fn restore_wounds(If(mut sim): If<ResMut<SquadSim>>) {
    let wounded = sim
        .hosted
        .values_mut()
        .filter_map(|known| Some((known.body?, std::mem::replace(&mut known.health, 1.0))));
    for (body, health) in Vec::from_iter(wounded.filter(|&(_, health)| health < 1.0)) {
        if let Some(full) = sim.figure(body, Stat::Hp) {
            _ = sim.apply(Edit::Damage { body, amount: full * (1.0 - health), by: None });
        }
    }
}

/// Moves back each bystander's entity that a solid body kept from where the host put it.
pub(crate) fn hold_back(
    If(mut sim): If<ResMut<SquadSim>>,
    heroes: Query<(Entity, &Body), Steered>,
    (parents, mut transforms): (Parents, Query<&mut Transform, Allow<Disabled>>),
) {
    let ground = sim.ground();
    for (entity, &Body(id)) in &heroes {
        let Some(pos) = sim.body(id).filter(|_| !sim.inspect().is_waiting(id)).map(|body| body.pos()) else {
            continue;
        };
        let max_step = sim.body(id).map_or(0.0, |body| body.top_speed()) / TICKS_PER_SECOND as f32;
        let Some(asked) = sim.hosted.get_mut(&entity).and_then(|known| known.pos.as_mut()) else { continue };
        if *asked != pos && asked.distance(pos) <= 2.0 * max_step * ROUNDING {
            *asked = pos;
            place::write(entity, &parents, &mut transforms, |old| ground.to_world(pos) + ground.height(old));
        }
    }
}

/// Starts a target where its entity was, at the velocity that ends the tick where its entity is.
fn move_target(sim: &mut SquadSim, target: TargetId, from: Vec2, to: Vec2) -> Result<(), EditError> {
    let Some(body) = sim.target(target).filter(|it| it.is_alive()) else { return Ok(()) };
    if from == to && body.pos() == to && body.velocity() == Vec2::ZERO {
        return Ok(());
    }
    let speed_scale = sim.figure(target, Stat::Speed).unwrap_or(1.0).max(f32::EPSILON);
    let velocity = (to - from) * TICKS_PER_SECOND as f32 / speed_scale;
    let walked = sim.apply(Edit::MoveTarget { target, pos: from, velocity });
    // A jump is faster than any target may go, and the way out of a wall starts in one.
    walked.or_else(|_| sim.apply(Edit::MoveTarget { target, pos: to, velocity: Vec2::ZERO })).map(drop)
}

fn move_bystander(sim: &mut SquadSim, bystander: BystanderId, to: Vec2) -> Result<(), EditError> {
    let Some(body) = sim.bystander(bystander).filter(|it| it.pos() != to) else { return Ok(()) };
    let (from, max_step) = (body.pos(), body.top_speed() / TICKS_PER_SECOND as f32);
    let walked = match sim.apply(Edit::MoveBystander { bystander, to }) {
        Err(EditError::TooFast { distance, .. }) if distance <= max_step * ROUNDING => {
            sim.apply(Edit::MoveBystander { bystander, to: from.move_towards(to, max_step) })
        }
        walked => walked,
    };
    walked.or_else(|_| sim.apply(Edit::Place { body: bystander.into(), pos: to })).map(drop)
}

/// The bystanders that the host moves itself.
type Steered = (With<Bystander>, Without<Legs>);
