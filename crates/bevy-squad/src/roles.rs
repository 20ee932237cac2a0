//! The components that make a host's entity a body, and those that give it orders.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use squad_core::{BodyDefId, Edit, Modifier, NewBystander, NewTarget, Respawn, TeamId, Vec2, Walk};

/// Makes an entity something that squads shoot. Once killed, it stays dead.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Target {
    body: BodyDefId,
    priority: i32,
    solid: bool,
    team: Option<TeamId>,
}

impl Default for Target {
    fn default() -> Self {
        Self { body: BodyDefId::PLAIN, priority: 0, solid: false, team: None }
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

    /// The same target on a team, whose fire then never hits it. Move such a one with [`Legs`].
    #[must_use]
    pub fn with_team(self, team: TeamId) -> Self {
        Self { team: Some(team), ..self }
    }

    pub(crate) fn add_at(self, pos: Vec2) -> Edit {
        let target = NewTarget::at(pos).with_respawn(Respawn::Never).with_body(self.body);
        let target = self.team.map_or(target, |team| target.with_team(team));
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

    pub(crate) fn add_at(self, pos: Vec2) -> Edit {
        let neutral = NewBystander::at(pos, self.top_speed).with_body(self.body);
        Edit::AddBystander { bystander: self.team.map_or(neutral, |team| neutral.with_team(team)) }
    }
}

/// Has the simulation walk a [`Target`] or a [`Bystander`]. While an entity has it, the plugin writes its `Transform`.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub struct Legs(pub Walk);

/// The modifiers of an entity's body, which may be a mirror's. The plugin gives the body each that is new or changed, and takes
/// away each name that has gone.
#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct Modifiers(pub Vec<Modifier>);
