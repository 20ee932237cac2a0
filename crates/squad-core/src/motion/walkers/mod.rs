//! Walkers: targets and bystanders that have been sent somewhere.
//!
//! Each keeps one waypoint, and asks for the next a few times a second. `planning` answers as many as a tick's work allows.
//! Then each takes its step in turn, and `flow` makes it give way to those who have less far to go.

mod crowd;
mod flow;
mod planning;

use alloc::vec::Vec;

use glam::Vec2;

use self::{
    crowd::{AT_REST, Contacts, Crowd, Member},
    flow::Intent,
    planning::Plans,
};
use super::{collision::limit_step, walls::move_among_walls};
use crate::{
    body::{
        BodyState, Mover,
        store::Bodies,
        walk::{Course, Goal, WalkStatus, Walking},
    },
    event::Event,
    ids::BodyId,
    limits::KNOCK_SPEED,
    math::{greater, lesser},
    nav::router::Router,
    scene::Scene,
    space::Space,
    time::TICK,
};

/// A walker is there once it is this near to its gap, and until it is that far from it.
const ARRIVES: f32 = 0.1;
const LEAVES: f32 = 0.3;
/// A wide walker with no way stops this far short of the nearest place, which is usually the gap that it does not fit.
const CLEAR_OF_THE_GAP: f32 = 1.5;
/// What is left of a walker's way has to fall by this much to count as headway, or rise by that much to count as a new way.
const HEADWAY: f32 = 0.15;
const SETBACK: f32 = 3.0;

/// Working memory for the walkers' phase.
#[derive(Debug, Default)]
pub(crate) struct Walkers {
    crowd: Crowd,
    plans: Plans,
    /// Each living walker: its index among the bystanders and then the targets, and among the crowd if it is in that.
    list: Vec<(u32, Option<u32>)>,
}

impl Walkers {
    /// `next_in_line` is the stored place in the queue of those who want a waypoint.
    pub fn walk(
        &mut self,
        scene: Scene<'_>,
        (bodies, next_in_line): (&mut Bodies, &mut u64),
        (space, router): (&mut Space, &mut Router),
        events: &mut Vec<Event>,
    ) {
        self.gather(bodies);
        self.plans.plan(scene, bodies, (router, next_in_line));
        let mut in_space = space.guarded_targets();
        for &(index, member) in &self.list {
            let body = at(bodies, index);
            let Mover::Walk(mut walking) = body.mover else { continue };
            let goal = goal_of(&walking, body, bodies);
            let status = status_of(scene, body.pos, &walking, goal);
            if core::mem::replace(&mut walking.status, status) != status {
                events.push(Event::WalkChanged { body: body.id, status, prey: walking.prey });
            }
            let intent = intent_of(body, &mut walking, goal);
            let to = self.step(scene, body, &mut walking, (&intent, member));

            let (bystanders, body) = (bodies.bystanders.len() as u32, at_mut(bodies, index));
            body.mover = Mover::Walk(walking);
            body.step_to(to);
            match index.checked_sub(bystanders) {
                None => space.note_step(space.agent_count + index as usize, body),
                Some(_) if body.is_guarded() => space.note_step_among(&mut in_space, body),
                Some(index) => space.note_wild(index as usize, body),
            }
            if let Some(member) = member {
                self.crowd.update(member, body);
            }
        }
    }

    /// Lists the walkers, those who want a waypoint, and all that can be in a walker's way.
    fn gather(&mut self, bodies: &Bodies) {
        self.list.clear();
        self.plans.clear();
        self.crowd.clear();
        let others =
            bodies.bystanders.iter().map(|it| &it.body).chain(bodies.targets.iter().map(|it| &it.body));
        for (index, body) in (0..).zip(others).filter(|(_, body)| body.is_alive()) {
            let member = Member::of(body).map(|member| self.crowd.add(member));
            if let Some(walking) = body.walking() {
                self.list.push((index, member));
                self.plans.offer(index, body, walking);
            }
        }
        if self.list.iter().any(|(_, member)| member.is_some()) {
            bodies
                .agents
                .iter()
                .filter_map(|agent| Member::of(agent))
                .for_each(|member| _ = self.crowd.add(member));
            self.crowd.sort();
        }
    }

    /// Where a walker is after this tick.
    #[inline]
    fn step(
        &self,
        scene: Scene<'_>,
        body: &BodyState,
        walking: &mut Walking,
        (intent, member): (&Intent, Option<u32>),
    ) -> Vec2 {
        let knock = walking.knock.clamp_length_max(KNOCK_SPEED * TICK);
        walking.knock = walking.knock.move_towards(Vec2::ZERO, KNOCK_SPEED * TICK);
        let mut near = Contacts::new();
        if let Some(member) = member {
            self.crowd.find_contacts(member, intent.speed, scene.tick, &mut near);
        }
        flow::squeeze_past(intent, &mut near);
        walking.is_settled = walking.status == WalkStatus::There
            || intent.stalled > AT_REST && near.iter().any(|it| it.has_arrived && it.has_right_of_way);
        let motion =
            if knock == Vec2::ZERO { flow::velocity(scene.grid, body, intent, &near) * TICK } else { knock };
        if motion == Vec2::ZERO && scene.grid.fits(body.pos, body.radius) {
            return body.pos;
        }
        let longest = greater(intent.speed * TICK, knock.length());
        let to =
            move_among_walls(scene.grid, body.pos, flow::keep_apart(motion, &near), (body.radius, longest));
        let to = limit_step(body.pos, to, longest);
        if flow::presses_on_any(to - body.pos, &near) { body.pos } else { to }
    }
}

#[inline]
fn at(bodies: &Bodies, index: u32) -> &BodyState {
    match (index as usize).checked_sub(bodies.bystanders.len()) {
        Some(index) => &bodies.targets[index],
        None => &bodies.bystanders[index as usize],
    }
}

#[inline]
fn at_mut(bodies: &mut Bodies, index: u32) -> &mut BodyState {
    match (index as usize).checked_sub(bodies.bystanders.len()) {
        Some(index) => &mut bodies.targets.all_mut()[index].body,
        None => &mut bodies.bystanders.all_mut()[index as usize].body,
    }
}

/// Where a walker's goal is, if it knows, and how much nearer it has to go.
#[inline]
fn goal_of(walking: &Walking, body: &BodyState, bodies: &Bodies) -> Option<(Vec2, f32)> {
    let (pos, edges) = match walking.walk.goal {
        Goal::Point(point) if walking.walk.keep == 0.0 => (point, 0.0),
        Goal::Point(point) => (point, body.radius),
        _ => living(bodies, walking.prey?).map(|prey| (prey.pos, body.radius + prey.radius))?,
    };
    Some((pos, pos.distance(body.pos) - edges - walking.walk.keep))
}

#[inline]
fn living(bodies: &Bodies, id: BodyId) -> Option<&BodyState> {
    bodies.present(id).filter(|body| body.is_alive())
}

#[inline]
fn status_of(scene: Scene<'_>, pos: Vec2, walking: &Walking, goal: Option<(Vec2, f32)>) -> WalkStatus {
    let leeway = if walking.status == WalkStatus::There { LEAVES } else { ARRIVES };
    match (goal, walking.course) {
        (Some((goal, left)), _) if left <= leeway && scene.map.opaque().sees(pos, goal) => WalkStatus::There,
        (_, Course::Nearest) => WalkStatus::NoWay,
        _ => WalkStatus::Walking,
    }
}

/// Where a walker means to go in this tick. It also counts how long the walker has made no headway.
#[inline]
fn intent_of(body: &BodyState, walking: &mut Walking, goal: Option<(Vec2, f32)>) -> Intent {
    walking.until_plan = walking.until_plan.saturating_sub(1);
    if let (Some((goal, _)), Course::Direct) = (goal, walking.course) {
        walking.waypoint = goal;
    }
    let (direction, distance) = (walking.waypoint - body.pos).normalize_and_length();
    let stands_off =
        if walking.course == Course::Nearest && body.radius > 0.5 { CLEAR_OF_THE_GAP } else { 0.0 };
    let left = match (goal, walking.course) {
        (Some((_, left)), Course::Direct) => left,
        _ if walking.status == WalkStatus::There => 0.0,
        (None, Course::Direct) => 0.0,
        _ => distance + walking.beyond - stands_off,
    };
    let left = left.max(0.0);
    let speed = lesser(walking.walk.speed * body.speed_scale, body.top_speed);
    // Being jostled is no new way, or a crowd would never come to rest.
    let has_new_way = left > walking.best + SETBACK && body.velocity.dot(direction) > 0.7 * speed;
    let is_measured = walking.course != Course::Unknown;
    if is_measured && (left < walking.best - HEADWAY || has_new_way) {
        (walking.best, walking.stalled) = (left, 0);
    }
    walking.stalled = walking.stalled.saturating_add(1);
    let wanted = lesser(speed, lesser(left, distance) / TICK);
    let surrounds = walking.course == Course::Direct;
    Intent {
        direction,
        wanted: if left > 1e-3 { wanted } else { 0.0 },
        speed,
        stalled: walking.stalled,
        surrounds,
    }
}
