//! Finding the bodies near a place, so that a tick's cost grows in step with the battle.
//!
//! It knows no rule. Each caller says how far it has to look, given the greatest speed and radius that it may find.

pub(crate) mod finder;
pub(crate) mod foe;
pub(crate) mod index;
pub(crate) mod near_squad;
pub(crate) mod shortlist;

use alloc::vec::Vec;

use core::ops::Range;

use glam::Vec2;

use self::{
    finder::{Extremes, Finder},
    foe::NearFoe,
    index::{Area, Point},
    near_squad::{ALLY_QUERIES, WILD_QUERIES},
};
use crate::{
    body::Side,
    body::{BodyState, agent::Agent, bystander::Bystander, store::Bodies, table::Table, target::Target},
    ids::{AgentId, BodyId, TeamId},
    limits::KNOCK_SPEED,
    math::greater,
    rules::lane::Body,
    squad::Squad,
    stats::config::Config,
    time::TICK,
};

/// A body is rare if it is this many times as fast as a plain agent, or has this many times the rifle's range.
const RARE: f32 = 2.5;
/// So is one with a greater radius than this.
const RARE_RADIUS: f32 = 1.0;
/// With the shortcuts off, every search looks this much further than is needed.
const EVERYWHERE: f32 = 1000.0;

/// A body that others walk round.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub centre: Vec2,
    pub radius: f32,
    /// Whether nobody can squeeze through it.
    pub solid: bool,
}

/// What is known of a guarded body beyond what the guard needs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Details {
    pub velocity: Vec2,
    priority: i32,
    doomed: bool,
    /// Whether its lane may be far longer than the rifle's.
    reaches_far: bool,
}

/// The greatest measurements of one squad's agents and weapons.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SquadExtremes {
    pub agents: Extremes,
    pub range: f32,
    /// The seconds that a bullet takes over a tile.
    pub slowness: f32,
    pub blast_radius: f32,
    pub blade_reach: f32,
    pub swing_reserve: f32,
    /// How many bullets its guns may have in flight.
    pub bullets: u32,
}

/// A compact copy of every body, indexed by where it is.
#[derive(Debug, Default)]
pub(crate) struct Space {
    /// The guarded bodies: the agents in order, the others, and then those that are waiting to enter or to be placed.
    pub allies: Vec<Body>,
    /// One for each of the first `allies`: those that are in the world, and so can be hit.
    pub details: Vec<Details>,
    /// How many of those are agents.
    pub agent_count: usize,
    /// Where the targets begin among them.
    first_target: usize,
    /// The wild bodies, one for each target. One that is guarded counts as dead here.
    wild: Vec<NearFoe>,
    ally_finder: Finder,
    wild_finder: Finder,
    squads: Vec<SquadExtremes>,
    /// Once there are teams, the id and the index of each guarded body in the world, in order of id.
    by_id: Vec<(BodyId, u32)>,

    pub most_of_agents: Extremes,
    /// The greatest reserve of any blade.
    pub widest_swing: f32,
    /// How many bullets all guns together may have in flight.
    pub most_bullets: usize,
    pub has_teams: bool,
    /// No body has a lower priority than this.
    pub lowest_priority: i32,
    /// Whether any wild body has been solid since they were last all looked at.
    has_solid_wild: bool,
    /// Whether a guarded body other than an agent is solid.
    has_solid_allies: bool,
    /// Turns off every shortcut, which lets a test compare them with the plain computation.
    pub no_shortcuts: bool,
}

impl Space {
    /// Copies every body at the start of a tick. `ghosts` are guarded bodies where they are waiting to be placed.
    pub fn index(
        &mut self,
        bodies: &Bodies,
        squads: &[Squad],
        ghosts: impl Iterator<Item = Body>,
        config: &Config,
    ) {
        let (rare_speed, rare_range) = (RARE * config.tuning.top_speed(), RARE * config.rifle.range);
        let is_rare = |body: Extremes| (body.speed > rare_speed) | (body.radius > RARE_RADIUS);
        self.has_teams = bodies.has_teams;
        self.copy_allies(bodies, squads, rare_range, config);
        self.by_id.clear();
        if self.has_teams {
            self.lowest_priority =
                self.details.iter().fold(self.lowest_priority, |lowest, it| lowest.min(it.priority));
            self.by_id.extend(self.allies.iter().map(|ally| ally.id).zip(0..));
            self.by_id.sort_unstable_by_key(|&(id, _)| id);
        }
        self.allies.extend(bodies.entering().map(BodyState::as_ally).chain(ghosts));
        self.ally_finder.fill(&self.allies, |index, body| {
            let (size, reaches_far) =
                (size_of(body), self.details.get(index).is_some_and(|it| it.reaches_far));
            (Point::new(body.id.number(), body.pos, index, body.team), size, reaches_far | is_rare(size))
        });
        self.copy_wild(&bodies.targets, is_rare);
        let surplus = self.surplus();
        self.ally_finder.finish(squads.len(), ALLY_QUERIES, |speed| speed * TICK + surplus);
        // Only those that walk move before the last search of a tick.
        let ticks = if bodies.has_walkers { TICK } else { 0.0 };
        self.wild_finder.finish(squads.len(), WILD_QUERIES, |speed| speed * ticks + surplus);
    }

    fn copy_allies(&mut self, bodies: &Bodies, squads: &[Squad], rare_range: f32, config: &Config) {
        let details_of = |body: &BodyState, reaches_far| Details {
            velocity: body.velocity,
            priority: body.priority,
            doomed: body.is_doomed(),
            reaches_far,
        };
        // A squad that sleeps is as it was. Any coming or going wakes them all.
        let (agent_count, is_same) = (bodies.agents.len(), self.agent_count == bodies.agents.len());
        self.allies.resize(agent_count, Body::new(AgentId(0).into(), Vec2::ZERO, 0.0));
        self.details.resize(agent_count, Details::default());
        self.squads.resize(squads.len(), SquadExtremes::default());
        // The rifle always counts, since the solver looks as far for a short gun as for that.
        let rifle = SquadExtremes {
            range: config.rifle.range,
            slowness: config.rifle.shot.slowness,
            ..Default::default()
        };
        for squad in squads.iter().filter(|squad| !(is_same && squad.is_asleep())) {
            let (mut own, range) = (rifle, squad.range());
            let copies = self.allies[range.clone()].iter_mut().zip(&mut self.details[range.clone()]);
            for (Agent { body, weapon, .. }, (ally, details)) in bodies.agents[range].iter().zip(copies) {
                (*ally, *details) = (body.as_ally(), details_of(body, weapon.rules.range > rare_range));
                own.agents = own.agents.and(size_of(ally));
                own.range = greater(own.range, weapon.rules.range);
                own.slowness = greater(own.slowness, weapon.slowness);
                own.blast_radius = greater(own.blast_radius, weapon.rules.shot.blast_radius);
                own.blade_reach = greater(own.blade_reach, weapon.rules.sector.reach);
                own.swing_reserve = greater(own.swing_reserve, weapon.rules.sector.reserve);
                own.bullets += weapon.in_flight;
            }
            self.squads[squad.index] = own;
        }
        (self.most_of_agents, self.widest_swing, self.most_bullets) = self.squads.iter().fold(
            Default::default(),
            |(agents, swing, bullets): (Extremes, f32, usize), own| {
                (agents.and(own.agents), greater(swing, own.swing_reserve), bullets + own.bullets as usize)
            },
        );
        (self.agent_count, self.has_solid_allies) = (agent_count, false);
        for Bystander { body, reserved } in &*bodies.bystanders {
            self.allies.push(body.as_ally());
            self.details.push(details_of(body, reserved.is_some()));
            self.has_solid_allies |= body.solid;
        }
        self.first_target = self.allies.len();
        for body in bodies.guarded_targets() {
            self.allies.push(body.as_ally());
            self.details.push(details_of(body, false));
            self.has_solid_allies |= body.solid;
        }
    }

    /// Only the active targets can have changed since the last tick.
    fn copy_wild(&mut self, targets: &Table<Target>, is_rare: impl Fn(Extremes) -> bool) {
        self.wild.truncate(targets.len());
        for index in targets.active() {
            self.has_solid_wild |= targets[index].solid;
            self.lowest_priority = self.lowest_priority.min(targets[index].priority);
            match self.wild.get_mut(index) {
                Some(foe) => *foe = NearFoe::wild(&targets[index]),
                None => self.wild.push(NearFoe::wild(&targets[index])),
            }
        }
        let is_refilled = self.wild_finder.update(targets, targets.active(), |index, Target { body }| {
            let walks = if body.is_knocked() { greater(body.top_speed, KNOCK_SPEED) } else { body.top_speed };
            let size = Extremes { speed: greater(body.velocity.length(), walks), radius: body.radius };
            (Point::new(body.id.number(), body.pos, index, None), size, is_rare(size))
        });
        if is_refilled {
            self.has_solid_wild = targets.iter().any(|target| target.solid);
        }
    }

    /// Takes note that the guarded body at an index has taken its step.
    #[inline]
    pub fn note_step(&mut self, index: usize, body: &BodyState) {
        (self.allies[index].pos, self.details[index].velocity) = (body.pos, body.velocity);
    }

    /// Takes note that the wild body at an index has moved or died.
    #[inline]
    pub fn note_wild(&mut self, index: usize, body: &BodyState) {
        let NearFoe { pos, velocity, .. } = NearFoe::wild(body);
        (self.wild[index].pos, self.wild[index].velocity) = (pos, velocity);
    }

    /// The indices of the guarded targets.
    pub fn guarded_targets(&self) -> Range<usize> {
        self.first_target..self.details.len()
    }

    /// As [`Space::note_step`], for guarded targets that move in order. `rest` is those that have yet to.
    pub fn note_step_among(&mut self, rest: &mut Range<usize>, body: &BodyState) {
        if let Some(index) = rest.find(|&index| self.allies[index].id == body.id) {
            self.note_step(index, body);
        }
    }

    /// How much further than is needed each search looks.
    #[inline]
    pub fn surplus(&self) -> f32 {
        if self.no_shortcuts { EVERYWHERE } else { 0.0 }
    }

    /// How many targets there are, dead ones included.
    pub fn target_count(&self) -> usize {
        self.wild.len()
    }

    /// Whether anything but a friendly agent can block a body.
    #[inline]
    pub fn has_solids(&self) -> bool {
        self.has_solid_wild | self.has_solid_allies | self.has_teams
    }

    /// Lists the solid bodies other than agents that may touch an area. A wild one may have been pushed by up to
    /// `pushed` since the tick began, besides its own step.
    pub fn find_solids(&self, area: Area, pushed: f32, found: &mut Vec<(BodyId, Obstacle)>) {
        found.clear();
        if self.has_solid_wild {
            self.wild_finder.for_each(
                area,
                |most| most.radius + most.speed * TICK + pushed,
                |index| {
                    let foe @ &NearFoe { id, pos, radius, .. } = &self.wild[index];
                    if foe.is_solid && foe.is_alive() {
                        found.push((id, Obstacle { centre: pos, radius, solid: true }));
                    }
                },
            );
        }
        if self.has_solid_allies {
            self.add_allies(area, |it| it.solid && it.id.agent().is_none(), found);
        }
    }

    /// Lists exactly the bodies that touch an area and never give way to a team's agents: the solid ones, and enemy agents.
    pub fn find_barriers(&self, area: Area, team: TeamId, found: &mut Vec<(BodyId, Obstacle)>) {
        self.find_solids(area, 0.0, found);
        if self.has_teams {
            self.add_allies(area, |it| it.id.agent().is_some() && !team.protects(it.team), found);
        }
        // A search may find more than it was asked for, and how much more must not change a result.
        found.retain(|(_, it)| area.is_near(it.centre, it.radius));
    }

    /// The centre and the radius of each of those within a distance of a point.
    pub fn barriers_near(&self, point: Vec2, reach: f32, team: TeamId) -> Vec<(Vec2, f32)> {
        let mut found = Vec::new();
        self.find_barriers(Area::around(point, None).grown(reach), team, &mut found);
        found.into_iter().map(|(_, it)| (it.centre, it.radius)).collect()
    }

    /// Whether a circle touches any living body that is no agent.
    pub fn has_obstacle_at(&self, point: Vec2, radius: f32) -> bool {
        let (area, mut found) = (Area::around(point, None).grown(radius), false);
        self.for_each_ally(area, 0.0, |it| {
            found |= it.id.agent().is_none() && it.pos.distance(point) < it.radius + radius
        });
        self.for_each_wild(area, |it| found |= it.pos.distance(point) < it.radius + radius);
        found
    }

    /// Adds to a list, as solid, the guarded bodies that may touch an area and pass a test.
    pub fn add_allies(&self, area: Area, test: impl Fn(&Body) -> bool, found: &mut Vec<(BodyId, Obstacle)>) {
        self.for_each_ally(area, 0.0, |it| {
            if test(it) {
                found.push((it.id, Obstacle { centre: it.pos, radius: it.radius, solid: true }));
            }
        });
    }

    /// A foe of a squad's, if it lives. Its gap to friends is not measured.
    #[inline(always)]
    pub fn foe(&self, id: BodyId, squad: &Squad) -> Option<NearFoe> {
        let wild = id
            .target()
            .and_then(|_| Some(self.wild[position(&self.wild, id, |foe| foe.id)?]).filter(NearFoe::is_alive));
        let foe = wild.or_else(|| {
            self.enemy(self.by_id[position(&self.by_id, id, |it| it.0)?].1 as usize, squad.team)
        })?;
        Some(foe.with_focus(squad.focus))
    }

    /// The body at an index of `allies`, if it is in the world and an enemy of a team.
    #[inline]
    fn enemy(&self, index: usize, team: TeamId) -> Option<NearFoe> {
        let (ally, details) = (&self.allies[index], self.details.get(index)?);
        (!team.protects(ally.team)).then(|| details.as_foe(ally))
    }

    /// Shows `visit` every living foe of a team whose circle may touch an area, in any order.
    #[inline]
    pub fn for_each_foe(&self, area: Area, team: TeamId, mut visit: impl FnMut(NearFoe)) {
        self.for_each_wild(area, |foe| visit(*foe));
        if self.has_teams {
            let enemy = |index| self.enemy(index, team).into_iter().for_each(&mut visit);
            self.ally_finder.for_each(area, |most| most.radius, enemy);
        }
    }

    /// The same for the foes of any side. Those with no team have only the teams for foes.
    pub fn for_each_foe_of(&self, area: Area, side: Side, mut visit: impl FnMut(NearFoe)) {
        if side != Side::Wild {
            self.for_each_wild(area, |foe| visit(*foe));
        }
        self.ally_finder.for_each(
            area,
            |most| most.radius,
            |index| {
                let ally = &self.allies[index];
                self.details
                    .get(index)
                    .filter(|_| !side.spares(ally))
                    .into_iter()
                    .for_each(|it| visit(it.as_foe(ally)));
            },
        );
    }

    /// Shows `visit` every living wild body whose circle may touch an area, in any order.
    #[inline]
    pub fn for_each_wild(&self, area: Area, mut visit: impl FnMut(&NearFoe)) {
        let living = |index: usize| {
            Some(&self.wild[index]).filter(|it| it.is_alive()).into_iter().for_each(&mut visit)
        };
        self.wild_finder.for_each(area, |most| most.radius, living);
    }

    /// Shows `visit` every guarded body in the world whose circle may touch an area within some seconds, in any order.
    #[inline]
    pub fn for_each_ally(&self, area: Area, seconds: f32, mut visit: impl FnMut(&Body)) {
        let present = |index| self.allies[..self.details.len()].get(index).into_iter().for_each(&mut visit);
        self.ally_finder.for_each(area, |most| most.radius + most.speed * seconds, present);
    }

    /// As [`Space::for_each_ally`], with those that are waiting to enter or to be placed.
    pub fn for_each_guarded(&self, area: Area, seconds: f32, mut visit: impl FnMut(&Body)) {
        self.ally_finder.for_each(
            area,
            |most| most.radius + most.speed * seconds,
            |index| visit(&self.allies[index]),
        );
    }
}

impl Details {
    #[inline]
    fn as_foe(&self, &Body { id, pos, radius, solid, .. }: &Body) -> NearFoe {
        let Self { velocity, priority, doomed, .. } = *self;
        NearFoe {
            id,
            pos,
            velocity,
            radius,
            priority,
            doomed,
            is_solid: solid,
            is_hidden: false,
            gap_to_friend: f32::INFINITY,
        }
    }
}

#[inline]
fn size_of(body: &Body) -> Extremes {
    Extremes { speed: body.top_speed, radius: body.room }
}

/// Where a body is in a list that is in order of id.
#[inline]
fn position<T>(items: &[T], id: BodyId, id_of: impl Fn(&T) -> BodyId) -> Option<usize> {
    // Until something is removed, an id is its own index.
    if items.get(id.number() as usize).is_some_and(|item| id_of(item) == id) {
        return Some(id.number() as usize);
    }
    items.binary_search_by_key(&id, &id_of).ok()
}
