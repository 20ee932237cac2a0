//! Giving walkers their next waypoints, as many as one tick's work allows.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Cell;

use super::{at, at_mut, living};
use crate::{
    body::{
        BodyState, Mover,
        store::Bodies,
        walk::{Course, Goal, Walking},
    },
    ids::TeamId,
    math::{lesser, mix},
    nav::router::{Asker, Mark, Router, chunk_of, number_of},
    scene::Scene,
    time::TICKS_PER_SECOND,
};

/// A walker goes straight for a goal that is within this many tiles, if no wall is in the way.
const DIRECT: f32 = 10.0;
/// It plans again when it is this near to its waypoint, so that it rounds corners.
const NEARLY_THERE: f32 = 1.0;
/// It plans at least and at most this many seconds apart.
const SOONEST: f32 = 0.1;
const LATEST: f32 = 0.5;

#[derive(Debug, Default)]
pub(super) struct Plans {
    /// Each walker that wants a waypoint, after a number that those who can share fields have in common.
    due: Vec<(u64, u32)>,
    /// The marks of the last goal that was planned for.
    marks: Vec<Mark>,
    /// Every body that can be chased as one of a team, in order of team and chunk. It is listed only if it is needed.
    prey: Vec<(TeamId, Mark)>,
    is_listed: bool,
}

impl Plans {
    pub fn clear(&mut self) {
        self.due.clear();
        self.is_listed = false;
    }

    /// Puts a walker in the queue, if it is due.
    #[inline]
    pub fn offer(&mut self, index: u32, body: &BodyState, walking: &Walking) {
        if walking.until_plan == 0 {
            let goal = walking.walk.goal.key();
            let place = mix((2.0 * body.radius) as u64, number_of(chunk_of(Cell::at(body.pos))));
            self.due.push((
                goal & !0xFFFF_FFFF_FFFF | place & 0xFFFF_FF00_0000 | u64::from(index) & 0xFF_FFFF,
                index,
            ));
        }
    }

    /// Goes round the queue from where the last tick left off.
    pub fn plan(
        &mut self,
        scene: Scene<'_>,
        bodies: &mut Bodies,
        (router, next_in_line): (&mut Router, &mut u64),
    ) {
        router.effort.begin_round();
        self.due.sort_unstable();
        let (first, mut listed) = (self.due.partition_point(|&(turn, _)| turn < *next_in_line), None);
        *next_in_line = 0;
        for place in (first..self.due.len()).chain(0..first) {
            let (turn, index) = self.due[place];
            if !router.effort.has_any_left() {
                *next_in_line = turn;
                break;
            }
            let Mover::Walk(walking) = at(bodies, index).mover else { continue };
            if listed.replace(walking.walk.goal) != Some(walking.walk.goal) {
                self.list_marks(walking.walk.goal, bodies);
            }
            at_mut(bodies, index).mover =
                Mover::Walk(planned(scene, at(bodies, index), walking, (router, &self.marks)));
        }
    }

    fn list_marks(&mut self, goal: Goal, bodies: &Bodies) {
        let mark = |body: &BodyState| Mark { pos: body.pos, body: Some(body.id) };
        self.marks.clear();
        match goal {
            Goal::Point(pos) => self.marks.push(Mark { pos, body: None }),
            Goal::Body(id) => self.marks.extend(living(bodies, id).map(mark)),
            Goal::Team(team) => {
                if !core::mem::replace(&mut self.is_listed, true) {
                    // Those who follow their own team do not follow one another.
                    let follows = |body: &BodyState, team| {
                        body.walking().is_some_and(|it| it.walk.goal == Goal::Team(team))
                    };
                    self.prey.clear();
                    self.prey.extend(
                        bodies
                            .guarded()
                            .filter_map(|it| Some((it.team().filter(|&team| !follows(it, team))?, mark(it)))),
                    );
                    self.prey.sort_unstable_by_key(|(team, mark)| (*team, mark.chunk(), mark.body));
                }
                let from = self.prey.partition_point(|it| it.0 < team);
                self.marks.extend(self.prey[from..].iter().take_while(|it| it.0 == team).map(|it| it.1));
            }
        }
    }
}

/// A walk with its next waypoint.
fn planned(
    scene: Scene<'_>,
    body: &BodyState,
    walking: Walking,
    (router, marks): (&mut Router, &[Mark]),
) -> Walking {
    // One that is held in a wall goes by the room that it has, until it is clear.
    let wall = scene.grid.nearest_wall(body.pos, body.radius - 0.05);
    let radius = wall.map_or(body.radius, |_| lesser(body.radius, 0.5));
    let layer = scene.layer(radius, body.side.opener());
    let is_direct = |to: Vec2| {
        let stop = to.move_towards(body.pos, radius);
        to.distance_squared(body.pos) < DIRECT * DIRECT
            && layer.grid.fits_along(body.pos, stop, radius)
            && layer.grid.sees(stop, to)
    };
    let direct = |mark: Mark| (Course::Direct, mark.pos, 0.0, mark.body);
    let (course, waypoint, beyond, prey) = match marks {
        &[only] if is_direct(only.pos) => {
            router.effort.spend(1);
            direct(only)
        }
        _ => match router
            .route(Asker { layer, pos: body.pos, radius, reach: 2.0 * walking.walk.keep + DIRECT }, marks)
        {
            Some(route) => match route.mark.filter(|mark| route.has_way && is_direct(mark.pos)) {
                Some(mark) => direct(mark),
                None => {
                    let course = if route.has_way { Course::Route } else { Course::Nearest };
                    (course, route.waypoint, route.beyond, route.mark.and_then(|mark| mark.body))
                }
            },
            None => (Course::Nearest, body.pos, 0.0, None),
        },
    };
    let prey = if let Goal::Body(id) = walking.walk.goal { Some(id) } else { prey };
    let is_last = course == Course::Direct || beyond == 0.0;
    let seconds = (waypoint.distance(body.pos) - if is_last { -DIRECT } else { NEARLY_THERE })
        / body.top_speed.max(0.01);
    // Those who were sent together drift apart in their turns, so that no tick has them all.
    let ticks = seconds.clamp(SOONEST, LATEST)
        * TICKS_PER_SECOND as f32
        * (1.0 - (body.id.number() % 8) as f32 / 32.0);
    Walking { course, waypoint, beyond, prey, until_plan: ticks as u8, ..walking }
}
