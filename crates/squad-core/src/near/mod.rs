//! What is near enough to a squad to matter to it, so that a tick's cost grows in step with the battle.

mod finder;
mod foes;
pub(crate) mod index;
mod mark;
mod neighbours;
mod screen;
mod shortlist;
mod spans;
mod threats;

use alloc::vec::Vec;

use glam::Vec2;

use self::{
    finder::{ByTier, Extremes, Finder},
    index::{Area, Point},
    spans::{Arms, Census, LaneExtremes, Spans},
};
pub(crate) use self::{
    mark::Mark,
    neighbours::{Neighbours, Obstacle, Party},
    screen::Screen,
};
use crate::{
    Agent, AgentId, AllyId, Body, BodyId, Lane, Squad, TICK, Target, TeamId,
    rules::greater,
    world::{
        allies::Allies, body::BodyState, derived::Derived, lookup::position, state::State,
        target::KNOCK_SPEED, targets::Targets,
    },
};

/// A body is rare if it is this many times as fast as a plain agent, or has this many times the rifle's range.
/// Fixed, since it changes only how fast a search is, and no result.
const RARE: f32 = 2.5;
/// So is one with a greater radius than this.
/// Fixed, since it changes only how fast a search is, and no result.
const RARE_RADIUS: f32 = 1.0;
/// With the shortcuts off, every search looks this much further than is needed.
/// Fixed, since it only has to cover the levels of the tests.
const EVERYWHERE: f32 = 1000.0;

/// What is known of an agent or a bystander beyond what the guard needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vitals {
    pub velocity: Vec2,
    doomed: bool,
    /// Whether its lane may be far longer than the rifle's.
    reaches_far: bool,
}

/// Every body of a tick, indexed by where it is.
#[derive(Debug, Default)]
pub(crate) struct Crowd {
    /// The agents in order, the bystanders, and then the bodies that are waiting to enter or to be placed.
    pub allies: Vec<Body>,
    /// One for each of the first `allies`: those that are in the world, and so can be hit.
    pub vitals: Vec<Vitals>,
    /// The lane registry: for each agent and then each bystander, the lane that it reserves.
    pub lanes: Vec<Option<Lane>>,
    /// One for each target, as it is until the guns fire. They are a third of the size, so many more stay in the cache.
    target_marks: Vec<Mark>,
    ally_finder: Finder,
    target_finder: Finder,
    /// Whether any target has been solid since they were last all looked at.
    has_solid_targets: bool,
    census: Census,
    /// For each squad, the index of its first agent and that of its entry in `spans`.
    places: Vec<(u32, u32)>,
    /// For each squad, its anchor if it stands.
    stands: Vec<Option<Vec2>>,
    /// Squads that follow one another and are armed alike share an entry.
    arms: Vec<Arms>,
    spans: Vec<Spans>,
    /// The census and the edition of the rules that `spans` were worked out for.
    spans_are_for: Option<(Census, u64)>,
    /// How far away a shooter can be whose lane matters to an agent.
    to_shooters: ByTier<f32>,
    /// How far away the lane itself can be.
    to_lanes: f32,
    /// How many bullets all guns together may have in flight.
    pub most_bullets: usize,
    /// What was last packed.
    pub neighbours: Neighbours,
    /// Turns off every shortcut, which lets a test compare them with the plain computation.
    pub is_plain: bool,
}

impl Crowd {
    /// Finds every body at the start of a tick. Targets stay where they are until its end.
    pub fn gather(&mut self, state: &State, derived: &Derived) {
        let count = |allies: &Allies| {
            allies.squads.iter().map(|squad| squad.agents.len()).sum::<usize>() + allies.bystanders.len()
        };
        let allies = count(&state.allies) + count(&state.waiting.allies) + state.waiting.places.len();
        let (squads, targets) = (state.allies.squads.len(), state.targets.len());
        if allies > self.allies.capacity() || allies + targets > self.neighbours.marks.capacity() {
            make_room(&mut self.allies, allies);
            let allies = self.allies.capacity();
            make_room(&mut self.vitals, allies);
            make_room(&mut self.lanes, allies);
            self.neighbours.make_room(allies, targets);
        }
        make_room(&mut self.arms, squads);
        make_room(&mut self.spans, squads);

        self.census = Census { has_teams: state.tally.has_teams, ..Census::default() };
        self.gather_allies(state, allies, derived);
        self.gather_targets(&state.targets, derived);
        let surplus = self.surplus();
        self.ally_finder.finish(squads, neighbours::ALLY_QUESTIONS, |speed| speed * TICK + surplus);
        self.target_finder.finish(squads, neighbours::TARGET_QUESTIONS, |_| surplus);

        (self.census.allies, self.census.targets) = (self.ally_finder.most(), self.target_finder.most());
        self.census.has_solids = self.has_solid_targets | self.census.has_teams;
        self.census.bystanders = state.allies.bystanders.len();
        let now = Some((self.census, derived.edition));
        let is_kept = core::mem::replace(&mut self.spans_are_for, now) == now && !self.is_plain;
        if !(is_kept && self.spans.iter().map(|spans| &spans.arms).eq(&self.arms)) {
            self.spans.clear();
            self.spans.extend(self.arms.iter().map(|&arms| Spans::of(arms, &self.census, derived)));
        }
    }

    /// Drops what was worked out for rules that may now be others.
    pub fn forget_rules(&mut self) {
        self.spans_are_for = None;
    }

    /// `count` is how many there are, with those that are waiting.
    fn gather_allies(&mut self, state: &State, count: usize, derived: &Derived) {
        let (rare_range, is_rare) = (RARE * derived.lanes.range, rarity(derived));
        let Self { allies, vitals, ally_finder, places, stands, arms, .. } = self;
        allies.clear();
        vitals.clear();
        places.clear();
        stands.clear();
        arms.clear();
        let vitals_of = |body: &BodyState, reaches_far| Vitals {
            velocity: body.velocity,
            doomed: body.is_doomed(),
            reaches_far,
        };
        let size_of = |body: &Body| Extremes { speed: body.top_speed, radius: body.room };
        let mut most_bullets = 0;
        for squad in &state.allies.squads {
            let (mut own, first) = (Arms::rifle(derived), allies.len());
            allies.extend(squad.agents.iter().map(Agent::as_ally));
            own.agents = allies[first..].iter().map(size_of).fold(own.agents, Extremes::and);
            vitals.extend(squad.agents.iter().map(|agent| {
                let gun = derived.gun(agent.weapon);
                own.add(gun);
                most_bullets += gun.in_flight;
                vitals_of(&agent.body, gun.rules.range > rare_range)
            }));
            if arms.last() != Some(&own) {
                arms.push(own);
                self.census.agents = self.census.agents.and(own.agents);
            }
            places.push((first as u32, arms.len() as u32 - 1));
            stands.push(squad.is_holding().then_some(squad.anchor));
        }
        self.most_bullets = most_bullets;
        for bystander in &state.allies.bystanders {
            allies.push(bystander.body.as_ally(AllyId::Bystander(bystander.id)));
            vitals.push(vitals_of(&bystander.body, bystander.reserved.is_some()));
        }
        if allies.len() < count {
            allies.extend(state.waiting.allies.bodies().map(|(id, body)| body.as_ally(id)));
            allies.extend(state.ghosts().map(|(id, pos, body)| Body {
                pos,
                ghost: true,
                ..body.as_ally(id)
            }));
        }
        ally_finder.fill(allies, |index, body| {
            let (size, reaches_far) = (size_of(body), vitals.get(index).is_some_and(|it| it.reaches_far));
            (Point::new(body.id.number(), body.pos, index, body.team), size, reaches_far | is_rare(size))
        });
    }

    fn gather_targets(&mut self, targets: &Targets, derived: &Derived) {
        let is_rare = rarity(derived);
        let mut any_solid = false;
        self.target_marks.truncate(targets.len());
        for index in targets.astir() {
            any_solid |= targets[index].solid;
            match self.target_marks.get_mut(index) {
                Some(mark) => *mark = Mark::of(&targets[index]),
                None => self.target_marks.push(Mark::of(&targets[index])),
            }
        }
        let is_refilled =
            self.target_finder.update(targets, targets.astir(), |index, Target { id, body, .. }| {
                let size = Extremes { speed: body.velocity.length(), radius: body.radius };
                (Point::new(id.0, body.pos, index, None), size, is_rare(size))
            });
        self.has_solid_targets = if is_refilled {
            targets.iter().any(Target::is_solid)
        } else {
            self.has_solid_targets | any_solid
        };
    }

    /// Works out how far away a lane can matter in this tick, once the lanes are registered.
    pub fn measure_lanes(&mut self, derived: &Derived) {
        self.to_lanes = self.surplus();
        for (tier, to_shooters) in self.ally_finder.tiers.iter().zip(&mut self.to_shooters) {
            let mut most = LaneExtremes::default();
            for shooter in tier.index.points.iter().map(|point| point.index as usize) {
                if let Some(Some(lane)) = self.lanes.get(shooter) {
                    most.add(lane, self.allies[shooter].pos);
                }
            }
            let berth = most.berth(&self.census, derived);
            (*to_shooters, self.to_lanes) =
                (most.span(berth, tier.most, &self.census), greater(self.to_lanes, berth));
        }
    }

    #[inline]
    fn surplus(&self) -> f32 {
        if self.is_plain { EVERYWHERE } else { 0.0 }
    }

    /// Whether any target is solid, or any agent is an enemy, who is solid too.
    pub fn has_solids(&self) -> bool {
        self.census.has_solids
    }

    /// Lists, in order of id, the solid targets that may touch an area before the tick's end.
    pub fn find_solids(&self, area: Area, targets: &[Target], found: &mut Vec<(BodyId, Obstacle)>) {
        found.clear();
        if self.has_solids() {
            let distance = |most: Extremes| most.radius + (most.speed + 2.0 * KNOCK_SPEED) * TICK;
            self.target_finder.for_each(area, distance, |index| {
                let target @ Target { id, body, .. } = &targets[index];
                if target.solid && target.is_alive() {
                    found.push((
                        (*id).into(),
                        Obstacle { centre: body.pos, radius: body.radius, solid: true },
                    ));
                }
            });
            found.sort_unstable_by_key(|&(id, _)| id);
        }
    }

    /// Adds to a list the agents of other teams that may touch an area, in any order.
    pub fn add_enemy_agents(&self, area: Area, team: TeamId, found: &mut Vec<(BodyId, Obstacle)>) {
        if self.census.has_teams {
            self.for_each_ally(area, |it| {
                if matches!(it.id, AllyId::Agent(_)) && !team.protects(it.team) {
                    found.push((it.id.into(), Obstacle { centre: it.pos, radius: it.radius, solid: true }));
                }
            });
        }
    }

    /// A foe of a squad's, if it lives. Its gap to friends is not measured.
    #[inline(always)]
    pub fn mark(&self, id: BodyId, squad: &Squad) -> Option<Mark> {
        let mark = match id.target() {
            Some(id) => {
                let number = |mark: &Mark| mark.id.target().map_or(0, |id| id.0);
                Some(self.target_marks[position(&self.target_marks, id.0, number)?]).filter(Mark::is_alive)?
            }
            None => self.enemy(self.index_of(id.ally()?)?, squad.team())?,
        };
        Some(mark.as_seen_by(squad))
    }

    /// Where in `allies` an agent or a bystander is, if it is in the world.
    fn index_of(&self, id: AllyId) -> Option<usize> {
        let agents = self.vitals.len() - self.census.bystanders;
        let listed = if matches!(id, AllyId::Agent(_)) { 0..agents } else { agents..self.vitals.len() };
        Some(listed.start + position(&self.allies[listed.clone()], id.number(), |body| body.id.number())?)
    }

    /// The body at an index of `allies`, if it is in the world and an enemy of a team.
    #[inline]
    fn enemy(&self, index: usize, team: TeamId) -> Option<Mark> {
        let (body, vitals) = (&self.allies[index], self.vitals.get(index)?);
        (!team.protects(body.team)).then(|| Mark::of_enemy(body, vitals.velocity, vitals.doomed))
    }

    /// Shows `visit` every living foe of a team whose circle may touch an area, in any order.
    #[inline]
    pub fn for_each_foe(&self, area: Area, team: TeamId, targets: &[Target], mut visit: impl FnMut(Mark)) {
        self.for_each_target(area, targets, |target| visit(Mark::of(target)));
        if self.census.has_teams {
            let enemy = |index| self.enemy(index, team).into_iter().for_each(&mut visit);
            self.ally_finder.for_each(area, |most| most.radius, enemy);
        }
    }

    /// Shows `visit` every agent and bystander in the world whose circle may touch an area, in any order.
    #[inline]
    pub fn for_each_ally(&self, area: Area, visit: impl FnMut(&Body)) {
        self.for_each_ally_within(area, 0.0, visit);
    }

    /// The same for those that may touch it within some seconds.
    #[inline]
    pub fn for_each_ally_within(&self, area: Area, seconds: f32, mut visit: impl FnMut(&Body)) {
        let present = |index| self.allies[..self.vitals.len()].get(index).into_iter().for_each(&mut visit);
        self.ally_finder.for_each(area, |most| most.radius + most.speed * seconds, present);
    }

    /// Shows `visit` every agent whose circle may touch an area, with its squad's anchor if that stands, in any order.
    pub fn for_each_agent(&self, area: Area, mut visit: impl FnMut(AgentId, &Body, Option<Vec2>)) {
        let agent = |index: usize| {
            if let Some(body @ &Body { id: AllyId::Agent(id), .. }) =
                self.allies[..self.vitals.len()].get(index)
            {
                let squad = self.places.partition_point(|&(first, _)| first as usize <= index) - 1;
                visit(id, body, self.stands[squad]);
            }
        };
        self.ally_finder.for_each(area, |most| most.radius, agent);
    }

    /// Shows `visit` every living target whose circle may touch an area, in any order.
    #[inline]
    pub fn for_each_target(&self, area: Area, targets: &[Target], mut visit: impl FnMut(&Target)) {
        let living = |index: usize| {
            if targets[index].is_alive() {
                visit(&targets[index]);
            }
        };
        self.target_finder.for_each(area, |most| most.radius, living);
    }

    /// Shows `visit` the id, centre and radius of every ally and living target that may touch an area.
    #[inline]
    pub fn for_each_body(&self, area: Area, targets: &[Target], mut visit: impl FnMut(BodyId, Vec2, f32)) {
        self.for_each_ally(area, |ally| visit(ally.id.into(), ally.pos, ally.radius));
        self.for_each_target(area, targets, |it| visit(it.id.into(), it.body.pos, it.body.radius));
    }
}

/// The test of whether a body is rare.
#[inline]
fn rarity(derived: &Derived) -> impl Fn(Extremes) -> bool + use<> {
    let speed = RARE * derived.tuning.top_speed();
    move |body| (body.speed > speed) | (body.radius > RARE_RADIUS)
}

/// Lets a list grow to `total` items without allocating.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, total: usize) {
    list.reserve(total.saturating_sub(list.len()));
}
