//! Targets and bystanders that are the host's own entities.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use squad_core::{
    Added, BodyDefId, BodyId, BystanderId, Edit, EditError, NewBystander, NewTarget, Respawn,
    TICKS_PER_SECOND, TargetId, TeamId, Vec2,
};

use crate::{Body, SquadSim, sim::Hosted};

/// A bystander may go this many strides in a tick and still be walking, so that rounding at top speed is no jump.
const ROUNDING: f32 = 1.02;

/// Makes an entity something that squads shoot. Once killed, it stays dead.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Target {
    body: BodyDefId,
    priority: i32,
    solid: bool,
}

impl Default for Target {
    fn default() -> Self {
        Self { body: BodyDefId::PLAIN, priority: 0, solid: false }
    }
}

impl Target {
    /// The same target with another kind of body. It goes as fast as you move it, whatever that body's `speed_scale`.
    #[must_use]
    pub fn with_body(self, body: BodyDefId) -> Self {
        Self { body, ..self }
    }

    /// The same target with a priority. Agents shoot a higher one first.
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// The same target, blocking agents or not.
    #[must_use]
    pub fn with_solid(self, solid: bool) -> Self {
        Self { solid, ..self }
    }

    fn add_at(self, pos: Vec2) -> Edit {
        let target = NewTarget::at(pos).with_respawn(Respawn::Never).with_body(self.body);
        Edit::AddTarget { target: target.with_priority(self.priority).with_solid(self.solid) }
    }
}

/// Makes an entity somebody whom squads never hit, such as the player's hero.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
pub struct Bystander {
    top_speed: f32,
    body: BodyDefId,
    team: Option<TeamId>,
}

impl Bystander {
    /// A neutral who will never move faster than this many tiles a second.
    pub fn new(top_speed: f32) -> Self {
        Self { top_speed, body: BodyDefId::PLAIN, team: None }
    }

    /// The same bystander with another kind of body, whose `speed_scale` multiplies its top speed.
    #[must_use]
    pub fn with_body(self, body: BodyDefId) -> Self {
        Self { body, ..self }
    }

    /// The same bystander on a team. That team protects it, and the others shoot it.
    #[must_use]
    pub fn with_team(self, team: TeamId) -> Self {
        Self { team: Some(team), ..self }
    }

    fn add_at(self, pos: Vec2) -> Edit {
        let neutral = NewBystander::at(pos, self.top_speed).with_body(self.body);
        Edit::AddBystander { bystander: self.team.map_or(neutral, |team| neutral.with_team(team)) }
    }
}

/// The simulation could not put an entity's body where the entity is, as when that is in a wall. It tries again whenever
/// the entity moves.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// The entity.
    pub entity: Entity,
    /// Why.
    pub error: EditError,
}

type IsHosted = Or<(With<Target>, With<Bystander>)>;
type Role = AnyOf<(&'static Target, &'static Bystander)>;

pub(crate) fn remove(mut sim: ResMut<SquadSim>, hosted: Query<(), IsHosted>, mut commands: Commands) {
    let gone: Vec<_> = sim.hosted.extract_if(.., |&entity, _| !hosted.contains(entity)).collect();
    for (entity, Hosted { body, .. }) in gone {
        let Some(body) = body else { continue };
        sim.entities.remove(&body);
        // A body that has died may have left already.
        _ = sim.apply(Edit::Remove { body });
        commands.entity(entity).try_remove::<Body>();
    }
}

pub(crate) fn follow(
    mut sim: ResMut<SquadSim>,
    hosted: Query<(Entity, &Transform), IsHosted>,
    mut refusals: MessageWriter<Refused>,
) {
    let ground = sim.ground();
    let mut moves = Vec::new();
    for (entity, transform) in &hosted {
        if let Some(Hosted { body: Some(body), pos }) = sim.hosted.get_mut(&entity) {
            let to = ground.to_tiles(transform.translation);
            moves.push((*body, entity, std::mem::replace(pos, to), to));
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
    mut sim: ResMut<SquadSim>,
    hosted: Query<(Entity, &Transform, Role)>,
    mut refusals: MessageWriter<Refused>,
    mut commands: Commands,
) {
    let mut new = Vec::new();
    for (entity, transform, (target, bystander)) in &hosted {
        let pos = sim.ground().to_tiles(transform.translation);
        if sim.hosted.get(&entity).is_none_or(|known| known.body.is_none() && known.pos != pos) {
            let edit = bystander.map(|it| it.add_at(pos)).or(target.map(|it| it.add_at(pos)));
            new.extend(edit.map(|edit| (entity, pos, edit)));
        }
    }
    // A query's order depends on the entities' other components, and ids must not.
    new.sort_by_key(|(entity, ..)| entity.index_u32());
    for (entity, pos, edit) in new {
        let body = match sim.apply(edit) {
            Ok(Added::Target(id)) => Some(BodyId::from(id)),
            Ok(Added::Bystander(id)) => Some(id.into()),
            Ok(_) => None,
            Err(error) => {
                refusals.write(Refused { entity, error });
                None
            }
        };
        sim.hosted.insert(entity, Hosted { body, pos });
        if let Some(body) = body {
            sim.entities.insert(body, entity);
            commands.entity(entity).try_insert(Body(body));
        }
    }
}

/// Starts a target where its entity was, at the velocity that ends the tick where its entity is.
fn move_target(sim: &mut SquadSim, target: TargetId, from: Vec2, to: Vec2) -> Result<(), EditError> {
    let Some(body) = sim.target(target).filter(|it| it.is_alive()) else { return Ok(()) };
    if from == to && body.pos() == to && body.velocity() == Vec2::ZERO {
        return Ok(());
    }
    let speed_scale = sim.inspect().body_def(body.body_def()).map_or(1.0, |(_, def)| def.speed_scale);
    let velocity = (to - from) * TICKS_PER_SECOND as f32 / speed_scale;
    let walked = sim.apply(Edit::MoveTarget { target, pos: from, velocity });
    // A jump is faster than any target may go, and the way out of a wall starts in one.
    walked.or_else(|_| sim.apply(Edit::MoveTarget { target, pos: to, velocity: Vec2::ZERO })).map(drop)
}

fn move_bystander(sim: &mut SquadSim, bystander: BystanderId, to: Vec2) -> Result<(), EditError> {
    let Some(body) = sim.bystander(bystander).filter(|it| it.pos() != to) else { return Ok(()) };
    let (from, stride) = (body.pos(), body.top_speed() / TICKS_PER_SECOND as f32);
    let walked = match sim.apply(Edit::MoveBystander { bystander, to }) {
        Err(EditError::TooFast { distance, .. }) if distance <= stride * ROUNDING => {
            sim.apply(Edit::MoveBystander { bystander, to: from.move_towards(to, stride) })
        }
        walked => walked,
    };
    walked.or_else(|_| sim.apply(Edit::Place { body: bystander.into(), pos: to })).map(drop)
}
