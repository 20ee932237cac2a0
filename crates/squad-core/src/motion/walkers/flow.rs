//! How a walker moves among others.
//!
//! Of any two, the one with less far to go has the right of way. The other stops short of it and is pushed aside by it, so the
//! foremost always gets on, and no arch can form at a door. Nobody presses on those in front, so a crowd that has arrived is still.

use arrayvec::ArrayVec;
use glam::Vec2;
use tile_map::Grid;

use super::crowd::{AT_REST, BRAKING, Contact, Contacts};
use crate::{
    body::BodyState,
    math::{greater, lesser},
    motion::collision::FIRM,
    time::TICK,
};

/// No step brings two walkers nearer than this share of the distance at which they touch.
const CORE: f32 = 0.8;
/// Nearer than this share, even the one with the right of way is pushed, which carries a push through a crowd.
const PRESSED: f32 = 0.88;
/// Nearer than this share, two were put inside one another, and may pass through each other to get out.
const TANGLED: f32 = 0.74;
/// An overlap of less than this share pushes nobody.
const SLACK: f32 = 0.04;
/// The share of a change of velocity that a walker makes in one tick.
const AGILITY: f32 = 0.3;
/// It rolls round a body at rest at no less than this share of its speed.
const ROLLING: f32 = 0.6;
/// It gives up looking for a better place after this many ticks with no headway: on its way, and round its goal.
const PATIENCE: u8 = 45;
const PATIENCE_ROUND_GOAL: u8 = 180;
/// Then it moves only if it can make headway at this share of its speed.
const WORTH_MOVING: f32 = 0.35;

/// A walker's own wish.
pub(super) struct Intent {
    pub direction: Vec2,
    /// How fast it wants to go, and how fast it can.
    pub wanted: f32,
    pub speed: f32,
    /// For how many ticks it has made no headway.
    pub stalled: u8,
    /// Whether it is closing on its goal, and so goes round those who have got there first.
    pub surrounds: bool,
}

impl Intent {
    fn has_given_up(&self) -> bool {
        self.stalled > if self.surrounds { PATIENCE_ROUND_GOAL } else { PATIENCE }
    }

    fn goes_round(&self) -> bool {
        self.surrounds && self.stalled > AT_REST / 3 && !self.has_given_up()
    }
}

/// A walker may go along `normal` at no more than `speed`.
#[derive(Clone, Copy)]
struct Limit {
    normal: Vec2,
    speed: f32,
    is_resting: bool,
}

#[inline]
pub(super) fn velocity(grid: &Grid, body: &BodyState, intent: &Intent, near: &[Contact]) -> Vec2 {
    let wanted = if near.is_empty() {
        intent.direction * intent.wanted
    } else {
        among_others(grid, body, intent, near)
    };
    // It stops at once, or it would overshoot its place and come back.
    body.velocity.lerp(wanted, AGILITY).clamp_length_max(lesser(wanted.length(), intent.speed))
}

fn among_others(grid: &Grid, body: &BodyState, intent: &Intent, near: &[Contact]) -> Vec2 {
    let rate = lesser(intent.speed / BRAKING, 1.0 / TICK);
    let (mut limits, mut push) = (ArrayVec::<Limit, 13>::new(), Vec2::ZERO);
    for contact @ &Contact { normal, distance, width, has_right_of_way, is_resting, .. } in near {
        let pushes_from = width * if has_right_of_way { 1.0 - SLACK } else { PRESSED };
        push += contact.push
            * lesser((pushes_from - distance).max(0.0) * rate * 2.0, intent.speed)
            * if has_right_of_way { 1.0 } else { 0.3 };
        if !is_tangled(contact) {
            // One who is looking for a place round its goal shoves nobody out of theirs.
            let keeps_off = has_right_of_way || is_resting && intent.goes_round();
            let gap = distance - width * if keeps_off { 1.0 } else { CORE };
            limits.push(Limit {
                normal,
                speed: gap.max(0.0) * rate,
                is_resting: is_resting && has_right_of_way,
            });
        }
    }
    if intent.wanted == 0.0 {
        return still_unless_above(push, 0.05 * intent.speed);
    }
    if let Some(wall) = grid.nearest_wall(body.pos, body.radius + 0.02) {
        limits.push(Limit { normal: (wall - body.pos).normalize_or_zero(), speed: 0.0, is_resting: false });
    }
    let has_given_up = intent.has_given_up();
    let onward = best_move(intent, body, has_given_up, &limits);
    // The foremost has only walls to get round, however slowly, and all the others wait for it.
    if near.iter().all(|contact| !contact.has_right_of_way) {
        return onward + push;
    }
    let is_worth_it = !has_given_up || onward.dot(intent.direction) > WORTH_MOVING * intent.wanted;
    still_unless_above(if is_worth_it { onward + push } else { push }, 0.05 * intent.speed)
}

/// Straight on as far as the limits allow, or along the edge of one of them, whichever gets the walker furthest.
fn best_move(intent: &Intent, body: &BodyState, has_given_up: bool, limits: &[Limit]) -> Vec2 {
    let wanted = intent.direction * intent.wanted;
    let allowed = |velocity: Vec2| {
        let share = |limit: &Limit| {
            let speed = velocity.dot(limit.normal);
            if speed > limit.speed + 1e-3 { limit.speed / speed } else { 1.0 }
        };
        velocity * limits.iter().map(share).fold(1.0, lesser)
    };
    let straight = allowed(wanted);
    if straight == wanted {
        return wanted;
    }
    // One who is stuck behind the first to arrive keeps to one side and walks round them, even if that leads back a little.
    let hand = if body.id.number().is_multiple_of(2) { 1.0 } else { -1.0 };
    let heading = if intent.goes_round() && limits.iter().any(|it| it.is_resting) {
        (intent.direction * 0.5 + intent.direction.perp() * hand).normalize()
    } else {
        intent.direction
    };
    let wanted = heading * intent.wanted;
    let along = |limit: &Limit| {
        let (edge, rolls) = (limit.normal.perp(), limit.is_resting && !has_given_up);
        let sideways = edge.dot(wanted + body.velocity * 0.2);
        let speed = greater(edge.dot(wanted).abs(), if rolls { ROLLING * intent.wanted } else { 0.0 });
        limit.normal * limit.speed + edge * if sideways < 0.0 { -speed } else { speed }
    };
    let moves = limits
        .iter()
        .filter(|limit| wanted.dot(limit.normal) > limit.speed)
        .map(along)
        .chain([wanted])
        .map(allowed);
    let rated = moves.map(|velocity| (velocity.dot(heading) + 0.3 * velocity.length(), velocity));
    rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(straight, |(_, velocity)| velocity)
}

/// Lets the foremost walker squeeze through those with no way, once they have failed to step aside. In a corridor that is only
/// just wide enough for them, they would otherwise plug it for good.
#[inline]
pub(super) fn squeeze_past(intent: &Intent, near: &mut Contacts) {
    if intent.stalled > AT_REST && near.iter().all(|contact| !contact.has_right_of_way) {
        near.retain(|contact| !contact.is_stranded);
    }
}

/// A motion, less whatever would take it into another body's core.
#[inline]
pub(super) fn keep_apart(motion: Vec2, near: &[Contact]) -> Vec2 {
    near.iter().filter(|contact| !is_tangled(contact)).fold(motion, |motion, contact| {
        let room = (contact.distance - core_of(contact)).max(0.0);
        motion - contact.normal * (motion.dot(contact.normal) - room).max(0.0)
    })
}

/// Whether a motion does go into one. Sliding round several bodies, or along a wall, may leave some of that.
#[inline]
pub(super) fn presses_on_any(motion: Vec2, near: &[Contact]) -> bool {
    near.iter().filter(|contact| !is_tangled(contact)).any(|contact| {
        let after = (contact.normal * contact.distance).distance(motion);
        after < lesser(contact.distance, core_of(contact) * 0.97)
    })
}

#[inline]
fn core_of(contact: &Contact) -> f32 {
    contact.width * if contact.walks { CORE } else { FIRM }
}

#[inline]
fn is_tangled(contact: &Contact) -> bool {
    contact.walks && contact.distance < TANGLED * contact.width
}

#[inline]
fn still_unless_above(velocity: Vec2, speed: f32) -> Vec2 {
    if velocity.length_squared() > speed * speed { velocity } else { Vec2::ZERO }
}
