//! A foe, as a search finds it.

use glam::Vec2;

use crate::{
    body::BodyState,
    ids::BodyId,
    math::lesser,
    rules::{choice::Foe, lane::Body},
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct NearFoe {
    pub id: BodyId,
    pub pos: Vec2,
    pub velocity: Vec2,
    pub radius: f32,
    pub priority: i32,
    pub doomed: bool,
    pub is_solid: bool,
    /// Whether it is known that no agent of the squad can see any part of it.
    pub is_hidden: bool,
    /// It is infinite until it has been measured.
    pub gap_to_friend: f32,
}

impl NearFoe {
    /// A dead body is put at infinity, where no search finds it.
    #[inline]
    pub fn of(body: &BodyState) -> Self {
        Self {
            id: body.id,
            pos: if body.is_alive() { body.pos } else { Vec2::INFINITY },
            velocity: body.course(),
            radius: body.radius,
            priority: body.priority,
            doomed: body.is_doomed(),
            is_solid: body.solid,
            is_hidden: false,
            gap_to_friend: f32::INFINITY,
        }
    }

    /// The same for the list of wild bodies, in which a guarded target is nowhere.
    #[inline]
    pub fn wild(body: &BodyState) -> Self {
        let foe = Self::of(body);
        if body.is_guarded() { Self { pos: Vec2::INFINITY, ..foe } } else { foe }
    }

    #[inline]
    pub fn is_alive(&self) -> bool {
        self.pos.x != f32::INFINITY
    }

    /// The same foe with the highest priority, if a squad's focus is on it.
    #[inline]
    pub fn with_focus(self, focus: Option<BodyId>) -> Self {
        if focus == Some(self.id) { Self { priority: i32::MAX, ..self } } else { self }
    }

    #[inline]
    pub fn measure_gap(&mut self, friend: &Body) {
        if !friend.ghost {
            self.gap_to_friend =
                lesser(self.gap_to_friend, friend.pos.distance(self.pos) - friend.radius - self.radius);
        }
    }

    /// What foes are sorted by: the targets come first, and then the rest.
    #[inline]
    pub fn order_of(id: BodyId) -> (bool, BodyId) {
        (id.target().is_none(), id)
    }

    /// The foe as the choice sees it, for an agent that is aiming at `current`.
    #[inline]
    pub fn as_foe(&self, current: Option<BodyId>) -> Foe {
        let Self { pos, priority, doomed, gap_to_friend, .. } = *self;
        Foe { pos, priority, doomed, gap_to_friend, is_current: current == Some(self.id), crowd: 0 }
    }
}
