//! The firing solver: where should an agent with no lane stand?

mod blade;

use core::cmp::Reverse;

use glam::Vec2;
use tile_map::{Grid, Outlook};

use super::{
    choice::Standing,
    friends::{Friends, Quad},
    guard::ROUNDING,
    lane::{AimPoint, Body, Lane},
    lane_rules::LaneRules,
    segment::Segment,
    sight::{LineOfSight, WallsAnd},
};
use crate::{ids::BodyId, tuning::Tuning};

const COS_30: f32 = 0.866_025_4;
/// Every 30°, from +x towards +y.
pub(super) const DIRECTIONS: [Vec2; 12] = [
    Vec2::new(1.0, 0.0),
    Vec2::new(COS_30, 0.5),
    Vec2::new(0.5, COS_30),
    Vec2::new(0.0, 1.0),
    Vec2::new(-0.5, COS_30),
    Vec2::new(-COS_30, 0.5),
    Vec2::new(-1.0, 0.0),
    Vec2::new(-COS_30, -0.5),
    Vec2::new(-0.5, -COS_30),
    Vec2::new(0.0, -1.0),
    Vec2::new(0.5, -COS_30),
    Vec2::new(COS_30, -0.5),
];
/// Where the agent stands, and three rings around it.
pub(super) const CANDIDATES: usize = 1 + 3 * DIRECTIONS.len();

/// All that the solver knows about one agent's surroundings.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Situation<'a, Id = BodyId> {
    /// The agent that needs a post.
    pub agent: Body<Id>,
    /// The point that its squad keeps together around.
    pub anchor: Vec2,
    /// The friendly bodies. The agent may be among them.
    pub bodies: &'a [Body<Id>],
    /// The aim point of each living target.
    pub targets: &'a [Vec2],
    /// The allies' lanes. Blocking a clear one costs points.
    pub lanes: &'a [Lane<Id>],
    /// Lanes that the agent must neither stand in nor walk across, such as that of a player's hero.
    pub reserved: &'a [Lane<Id>],
    /// The aim point of the target that must be shot, if there is no choice.
    pub designated: Option<Vec2>,
    /// Posts that have just failed the agent. Shunning them is what stops it swinging between two.
    pub tried: &'a [Vec2],
    /// The standing of each of `targets`, from [`Merit::standing`](super::Merit). One that is not listed has the default.
    pub standings: &'a [Standing],
    /// The shape of each of `targets`. One that is not listed is at rest, and has the tuning's radius.
    pub(crate) shapes: &'a [AimPoint],
    pub(crate) designated_shape: Option<AimPoint>,
    /// The standing of a target that the agent can shoot already. It moves only for a greater one.
    pub(crate) content_with: Option<Standing>,
    /// A point and a distance from it that the agent keeps within, besides the leash.
    pub(crate) huddle: Option<(Vec2, f32)>,
    /// How many targets there are in all, if `targets` has only some.
    pub(crate) target_count: usize,
    /// `bodies`, packed. It may be empty.
    pub(crate) quads: &'a [Quad],
    /// The walls that stop sight, if there are so many targets that it pays to rule out the hidden ones at once.
    pub(crate) screen: Option<&'a Grid>,
}

/// A target that the agent may move for.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    target: AimPoint,
    /// The lesser is the better: by standing, then by distance, and then by its place in the list.
    rank: (Reverse<Standing>, u32, usize),
}

/// A candidate's score, term by term. Costs are negative.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Terms {
    /// For a lane to the best target.
    pub lane: f32,
    /// For the share of the near targets that can be shot from here.
    pub coverage: f32,
    /// For each ally's clear lane that standing here would block.
    pub blocking: f32,
    /// For the distance to walk.
    pub travel: f32,
    /// For the distance beyond the cohesion radius.
    pub cohesion: f32,
    /// For standing too close to a target.
    pub too_close: f32,
}

impl Terms {
    /// The sum of the terms.
    pub fn total(&self) -> f32 {
        self.lane + self.coverage + self.blocking + self.travel + self.cohesion + self.too_close
    }
}

/// Why a candidate was not scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// It is too far from the anchor or, at close quarters, from the rest of the squad.
    Leash,
    /// An ally stands there.
    Ally,
    /// A target stands there. Only a blade is held to this.
    Target,
    /// The agent has just tried it.
    Tried,
    /// A body there would be in a wall or off the map.
    Wall,
    /// A wall lies on the straight way there.
    Unreachable,
    /// It is in a reserved lane, or on the far side of one.
    Reserved,
}

/// A place that the solver considered.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Where it is.
    pub pos: Vec2,
    /// Its score, or why it has none.
    pub score: Result<Terms, Rejection>,
}

/// What the solver chose, with everything that it weighed.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    candidates: [Candidate; CANDIDATES],
    best_target: Vec2,
    chosen: usize,
}

impl Decision {
    /// The agent's own position, then the inner, middle and outer rings, each from +x towards +y.
    ///
    /// A blade's rings lie round its three best targets, and those of a gun that has to close in or back off lie
    /// round the nearest point from which it can fire.
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates
    }

    /// The aim point for which the lane term was given.
    pub fn best_target(&self) -> Vec2 {
        self.best_target
    }

    /// The winner. It is the first candidate if nothing beats staying by the hysteresis.
    pub fn chosen(&self) -> &Candidate {
        &self.candidates[self.chosen]
    }

    /// Whether the winner has a lane to the best target.
    pub(crate) fn has_lane(&self) -> bool {
        self.chosen().score.is_ok_and(|terms| terms.lane > 0.0)
    }

    /// Where to go, or `None` to stay.
    pub fn post(&self) -> Option<Vec2> {
        (self.chosen != 0).then_some(self.chosen().pos)
    }
}

impl<'a, Id: Copy + PartialEq> Situation<'a, Id> {
    /// A situation with no allies' lanes to respect and no designated target.
    pub fn new(agent: Body<Id>, anchor: Vec2, bodies: &'a [Body<Id>], targets: &'a [Vec2]) -> Self {
        Self {
            agent,
            anchor,
            bodies,
            targets,
            lanes: &[],
            reserved: &[],
            designated: None,
            tried: &[],
            standings: &[],
            shapes: &[],
            designated_shape: None,
            content_with: None,
            huddle: None,
            target_count: targets.len(),
            quads: &[],
            screen: None,
        }
    }

    fn friends(&self) -> Friends<'a, Id> {
        Friends { bodies: self.bodies, quads: self.quads }
    }

    /// Every target with its shape.
    fn aim_points(&self, tuning: &Tuning) -> impl Iterator<Item = AimPoint> {
        let plain = |aim| AimPoint::at_rest(aim, tuning.target_radius());
        self.targets
            .iter()
            .enumerate()
            .map(move |(index, &aim)| self.shapes.get(index).copied().unwrap_or(plain(aim)))
    }

    /// The targets that the agent may move for: the designated one, or else all that are better than what it has.
    fn choices(&self, tuning: &Tuning) -> impl Iterator<Item = Choice> {
        // The bits of a positive float sort as the float does.
        let choice = |index, target: AimPoint, standing| Choice {
            target,
            rank: (Reverse(standing), self.agent.pos.distance_squared(target.aim).to_bits(), index),
        };
        let designated = self.designated.map(|aim| {
            let target = self.designated_shape.unwrap_or(AimPoint::at_rest(aim, tuning.target_radius()));
            choice(0, target, Standing::default())
        });
        let others = self.aim_points(tuning).take_while(move |_| designated.is_none()).enumerate();
        let others = others.map(move |(index, target)| {
            choice(index, target, self.standings.get(index).copied().unwrap_or_default())
        });
        designated.into_iter().chain(others.filter(|it| Some(it.rank.0.0) > self.content_with))
    }

    /// Scores the places around the agent. `None` if no target is near enough for a move to matter.
    pub fn solve(
        &self,
        tuning: &Tuning,
        rules: &LaneRules,
        walls: &(impl LineOfSight + ?Sized),
    ) -> Option<Decision> {
        let is_near = |target: &AimPoint| self.is_worth_a_move(*target, tuning, rules);
        let first_choice = self.choices(tuning).filter(|it| is_near(&it.target)).min_by_key(|it| it.rank)?;
        let centre = self.centre_of_rings(tuning, rules, walls);
        let mut candidates: [Candidate; CANDIDATES] = core::array::from_fn(|index| {
            let (pos, admitted) = match index.checked_sub(1) {
                None => (self.agent.pos, Ok(())),
                Some(index) => {
                    let pos = centre + on_rings(index, tuning);
                    (pos, self.admit(pos, tuning, rules, walls))
                }
            };
            Candidate { pos, score: admitted.map(|()| self.costs(pos, tuning, rules)) }
        });

        self.charge_for_closeness(&mut candidates, centre, tuning, rules);

        let eyes = scored(&mut candidates).map(|(pos, _)| pos);
        let outlook = self
            .screen
            .map(|grid| Outlook::new(grid, self.agent.pos, rules.range + tuning.widest_ring(), eyes));
        let may_be_seen = |target: &AimPoint| {
            outlook.as_ref().is_none_or(|it| !it.hides(target.aim, target.radius + ROUNDING))
        };
        let in_range = |from: Vec2, target: AimPoint| {
            let beyond = rules.range + rules.muzzle_offset + target.radius;
            from.distance_squared(target.aim) < beyond * beyond
        };
        let lowest = self
            .standings
            .iter()
            .map(|it| it.priority)
            .min()
            .filter(|_| self.designated.is_none() && !rules.shot.lob)
            .unwrap_or(i32::MAX);
        // A foe of lower priority that would stop the bullet short is as good as a wall.
        let walls_before = |target: AimPoint, priority: i32| {
            WallsAnd(walls, move |from, to| {
                let is_in_front = |(other, standing): (AimPoint, &Standing)| {
                    standing.priority < priority
                        && target.is_behind(&Segment::new(from, to), other.aim, other.radius)
                };
                priority > lowest && self.aim_points(tuning).zip(self.standings).any(is_in_front)
            })
        };
        let can_shoot = |from: Vec2, Choice { target, rank }: Choice| {
            let walls = walls_before(target, rank.0.0.priority);
            in_range(from, target)
                && rules.best_lane(&self.agent.at(from), target, self.friends(), &walls).verdict.is_clear()
        };
        let can_shoot_centre = |from: Vec2, target: AimPoint, priority: i32| {
            let walls = walls_before(target, priority);
            in_range(from, target)
                && rules.check_shot(&self.agent.at(from), target, self.friends(), &walls).verdict.is_clear()
        };

        // The best target is the best that some candidate can shoot: one behind a wall would hide the rest.
        let mut best: Option<Choice> = None;
        for choice in self.choices(tuning).filter(|it| may_be_seen(&it.target) && is_near(&it.target)) {
            if best.is_none_or(|best| choice.rank < best.rank)
                && scored(&mut candidates).any(|(pos, _)| can_shoot(pos, choice))
            {
                best = Some(choice);
            }
        }
        // Coverage is counted in targets at first. The best one's is what gives a candidate its lane.
        let (mut near, mut is_best_counted) = (0, false);
        for (index, target) in self.aim_points(tuning).enumerate().filter(|(_, target)| is_near(target)) {
            near += 1;
            let priority = self.standings.get(index).map_or(0, |standing| standing.priority);
            let is_best = best.is_some_and(|best| best.target == target);
            is_best_counted |= is_best;
            if may_be_seen(&target) {
                for (_, terms) in
                    scored(&mut candidates).filter(|&(pos, _)| can_shoot_centre(pos, target, priority))
                {
                    terms.coverage += 1.0;
                    terms.lane = if is_best { 1.0 } else { terms.lane };
                }
            }
        }
        if let Some(best @ Choice { target, rank }) = best {
            if !is_best_counted {
                scored(&mut candidates).for_each(|(pos, terms)| {
                    terms.lane = can_shoot_centre(pos, target, rank.0.0.priority).into()
                });
            }
            // A lane to an edge is easily lost, so it counts only where none to the centre is to be had.
            if scored(&mut candidates).all(|(_, terms)| terms.lane == 0.0) {
                scored(&mut candidates).for_each(|(pos, terms)| terms.lane = can_shoot(pos, best).into());
            }
        }
        let among = if tuning.near_coverage() { near } else { self.target_count.max(near) };
        let share = tuning.score_coverage() / among.max(1) as f32;
        for (_, terms) in scored(&mut candidates) {
            (terms.lane, terms.coverage) = (terms.lane * tuning.score_lane(), terms.coverage * share);
        }

        let chosen = choose(&candidates, tuning);
        Some(Decision { candidates, best_target: best.unwrap_or(first_choice).target.aim, chosen })
    }

    /// Adds the cost of standing too close to a target. All candidates but the first lie on rings round `centre`.
    fn charge_for_closeness(
        &self,
        candidates: &mut [Candidate],
        centre: Vec2,
        tuning: &Tuning,
        rules: &LaneRules,
    ) {
        let least = rules.least_distance(tuning);
        let furthest = tuning.widest_ring().max(centre.distance(self.agent.pos)) + least + ROUNDING;
        for target in
            self.targets.iter().filter(|target| target.distance_squared(centre) < furthest * furthest)
        {
            for (_, terms) in scored(candidates).filter(|(pos, _)| target.distance(*pos) < least) {
                terms.too_close = 0.0 - tuning.cost_too_close();
            }
        }
    }

    /// Whether the agent could shoot a target from one of the places round it, if no ally were in the way.
    pub(crate) fn has_post_for(
        &self,
        target: AimPoint,
        tuning: &Tuning,
        rules: &LaneRules,
        walls: &(impl LineOfSight + ?Sized),
    ) -> bool {
        let centre = self.centre_of_rings(tuning, rules, walls);
        self.is_worth_a_move(target, tuning, rules)
            && (0..CANDIDATES - 1).map(|index| centre + on_rings(index, tuning)).any(|pos| {
                rules.best_lane(&self.agent.at(pos), target, Friends::NONE, walls).verdict.is_clear()
                    && self.admit(pos, tuning, rules, walls).is_ok()
            })
    }

    /// Whether the outer ring could bring a target into range. A gun that is shorter than the rifle also closes in
    /// on whatever the rifle would move for, as far as the leash allows.
    fn is_worth_a_move(&self, target: AimPoint, tuning: &Tuning, rules: &LaneRules) -> bool {
        let distance = self.agent.pos.distance(target.aim);
        distance <= rules.range + tuning.widest_ring()
            || distance <= tuning.reach()
                && self.anchor.distance(target.aim) <= tuning.leash() + rules.muzzle_offset + rules.range
    }

    /// The rings lie round the agent, unless its gun is of no use from there on the best target in sight. Then
    /// they lie round the nearest point at which it is: closer in for a short gun, and further back for a shell.
    fn centre_of_rings(
        &self,
        tuning: &Tuning,
        rules: &LaneRules,
        walls: &(impl LineOfSight + ?Sized),
    ) -> Vec2 {
        let (pos, shot) = (self.agent.pos, rules.shot_by(&self.agent));
        let is_short = rules.range < tuning.weapon_range();
        if !is_short && !shot.bursts() {
            return pos;
        }
        let in_sight = self
            .choices(tuning)
            .filter(|it| self.is_worth_a_move(it.target, tuning, rules) && walls.sees(pos, it.target.aim));
        let Some(Choice { target, .. }) = in_sight.min_by_key(|it| it.rank) else { return pos };
        let least = if shot.bursts() { rules.muzzle_offset + shot.arming + target.radius } else { 0.0 };
        let wanted = pos.distance(target.aim).max(least).min(rules.muzzle_offset + rules.range);
        let back = (pos - target.aim).normalize_or(Vec2::NEG_X) * wanted;
        let on_leash = |turn: Vec2| {
            self.anchor + (target.aim + turn.rotate(back) - self.anchor).clamp_length_max(tuning.leash())
        };
        // A launcher with a wall at its back goes round the target, by as little as it can.
        let mut round =
            DIRECTIONS[..4].iter().flat_map(|turn| [*turn, Vec2::new(turn.x, -turn.y)]).map(on_leash);
        let backs_off = pos.distance(target.aim) < least;
        backs_off
            .then(|| round.find(|&centre| walls.can_walk(pos, centre, rules.radius(&self.agent))))
            .flatten()
            .unwrap_or(on_leash(Vec2::X))
    }

    fn admit(
        &self,
        pos: Vec2,
        tuning: &Tuning,
        rules: &LaneRules,
        walls: &(impl LineOfSight + ?Sized),
    ) -> Result<(), Rejection> {
        let radius = rules.radius(&self.agent);
        let taken = |ally: &Body<Id>| {
            let clearance = tuning.widened(tuning.post_clearance(), radius + rules.radius(ally));
            ally.id != self.agent.id && ally.pos.distance(pos) < clearance
        };
        let may_be_taken = |quad: &Quad| quad.near(pos, quad.room + (radius + tuning.post_clearance()));
        if pos.distance(self.anchor) > tuning.leash()
            || self.huddle.is_some_and(|(middle, most)| pos.distance(middle) > most)
        {
            Err(Rejection::Leash)
        } else if self.friends().find(may_be_taken, |ally| taken(ally).then_some(())).is_some() {
            Err(Rejection::Ally)
        } else if self.tried.iter().any(|post| post.distance(pos) < radius) {
            Err(Rejection::Tried)
        } else if !walls.can_walk(pos, pos, radius) {
            Err(Rejection::Wall)
        } else if !walls.can_walk(self.agent.pos, pos, radius) {
            Err(Rejection::Unreachable)
        } else if self.reserved.iter().any(|lane| self.would_intrude(lane, pos, rules)) {
            Err(Rejection::Reserved)
        } else {
            Ok(())
        }
    }

    /// Whether the agent would block a lane at a place, or cross it on the way. One that is in it may leave either way.
    fn would_intrude(&self, lane: &Lane<Id>, pos: Vec2, rules: &LaneRules) -> bool {
        let (before, after) = (lane.path.locate(self.agent.pos).1, lane.path.locate(pos).1);
        let crosses = || {
            let on_axis = self.agent.at(self.agent.pos.lerp(pos, before / (before - after)));
            rules.blocks(lane, &on_axis) && !rules.blocks(lane, &self.agent)
        };
        rules.blocks(lane, &self.agent.at(pos)) || before * after < 0.0 && crosses()
    }

    /// The terms that count against a place, apart from being too close.
    fn costs(&self, pos: Vec2, tuning: &Tuning, rules: &LaneRules) -> Terms {
        let blocked = self.lanes.iter().filter(|lane| {
            lane.shooter != self.agent.id
                && lane.verdict.is_clear()
                && rules.blocks(lane, &self.agent.at(pos))
        });
        // Subtracting from zero keeps a cost of nothing from being -0.
        Terms {
            blocking: 0.0 - tuning.cost_blocking() * blocked.count() as f32,
            travel: 0.0 - tuning.cost_travel() * pos.distance(self.agent.pos),
            cohesion: 0.0
                - tuning.cost_cohesion() * (pos.distance(self.anchor) - tuning.cohesion_radius()).max(0.0),
            ..Terms::default()
        }
    }
}

/// The offset of one of the points on the three rings.
fn on_rings(index: usize, tuning: &Tuning) -> Vec2 {
    let rings = [tuning.ring_inner(), tuning.ring_middle(), tuning.ring_outer()];
    DIRECTIONS[index % DIRECTIONS.len()] * rings[index / DIRECTIONS.len()]
}

/// The index of the first of the best candidates, or 0 if it does not beat staying by the hysteresis.
fn choose(candidates: &[Candidate; CANDIDATES], tuning: &Tuning) -> usize {
    let total = |index: usize| candidates[index].score.map_or(f32::MIN, |terms| terms.total());
    let best = (1..CANDIDATES).fold(0, |best, index| if total(index) > total(best) { index } else { best });
    if total(best) > total(0) + tuning.hysteresis() { best } else { 0 }
}

fn scored(candidates: &mut [Candidate]) -> impl Iterator<Item = (Vec2, &mut Terms)> {
    candidates.iter_mut().filter_map(|candidate| Some((candidate.pos, candidate.score.as_mut().ok()?)))
}
