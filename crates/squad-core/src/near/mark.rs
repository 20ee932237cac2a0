//! A foe, as the phases see it.

use glam::Vec2;

use crate::{AllyId, Body, BodyId, Foe, Squad, Target, rules::lesser};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub id: BodyId,
    pub pos: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub priority: i32,
    pub doomed: bool,
    /// Whether it blocks other bodies.
    pub is_solid: bool,
    /// Whether it is known that no agent of the squad can see any part of it.
    pub is_hidden: bool,
    /// It is infinite until it has been measured.
    pub gap_to_friend: f32,
}

impl Mark {
    /// A dead target is put at infinity, where no search finds it.
    #[inline]
    pub fn of(target: &Target) -> Self {
        Self {
            id: target.id.into(),
            pos: if target.is_alive() { target.body.pos } else { Vec2::INFINITY },
            velocity: target.course(),
            radius: target.body.radius,
            priority: target.priority,
            doomed: target.body.is_doomed(),
            is_solid: target.solid,
            is_hidden: false,
            gap_to_friend: f32::INFINITY,
        }
    }

    /// An agent or a bystander of another team.
    #[inline]
    pub fn of_enemy(body: &Body, velocity: Vec2, doomed: bool) -> Self {
        let Body { id, pos, radius, .. } = *body;
        let (is_solid, gap_to_friend) = (matches!(id, AllyId::Agent(_)), f32::INFINITY);
        Self {
            id: id.into(),
            pos,
            velocity,
            radius,
            priority: 0,
            doomed,
            is_solid,
            is_hidden: false,
            gap_to_friend,
        }
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.pos.x != f32::INFINITY
    }

    /// The mark with the highest priority, if a squad has its focus on it.
    #[inline]
    pub fn as_seen_by(self, squad: &Squad) -> Self {
        if squad.focus == Some(self.id) { Self { priority: i32::MAX, ..self } } else { self }
    }

    #[inline]
    pub fn measure_gap(&mut self, friend: &Body) {
        if !friend.ghost {
            self.gap_to_friend =
                lesser(self.gap_to_friend, friend.pos.distance(self.pos) - friend.radius - self.radius);
        }
    }

    /// Its place in the order of the world: the targets, and then the enemies.
    #[inline]
    pub fn place(&self) -> (bool, BodyId) {
        Self::place_of(self.id)
    }

    #[inline]
    pub fn place_of(id: BodyId) -> (bool, BodyId) {
        (id.ally().is_some(), id)
    }

    /// The mark as the choice sees it, for an agent that is aiming at `current`.
    #[inline]
    pub fn as_foe(&self, current: Option<BodyId>) -> Foe {
        let Self { pos, priority, doomed, gap_to_friend, .. } = *self;
        Foe { pos, priority, doomed, gap_to_friend, is_current: current == Some(self.id) }
    }
}
