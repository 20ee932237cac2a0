//! What is near enough to a squad to matter to it, so that a tick's cost grows in step with the battle.

pub(crate) mod index;
mod mark;
mod neighbours;
mod shortlist;
mod spans;

use alloc::vec::Vec;

use glam::Vec2;

use self::{
    index::{Area, Index},
    shortlist::Shortlists,
    spans::{Extremes, Spans},
};
pub(crate) use self::{
    mark::Mark,
    neighbours::{Neighbours, Obstacle},
};
use crate::{
    Agent, AllyId, Body, BodyId, Lane, Squad, TICK, Target, TeamId,
    world::{
        allies::Allies,
        derived::Derived,
        state::{State, find_target},
        target::KNOCK_SPEED,
    },
};

/// Which rules are about to be run.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Solving,
    Moving,
    Aiming,
}

const PURPOSES: usize = 3;

/// What is known of an agent or a bystander beyond what the guard needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vitals {
    pub velocity: Vec2,
    doomed: bool,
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
    ally_index: Index,
    target_index: Index,
    allies_near: Shortlists,
    shooters_near: Shortlists,
    targets_near: Shortlists,
    extremes: Extremes,
    spans: [Spans; PURPOSES],
    /// What was last packed.
    pub neighbours: Neighbours,
    /// Every search looks this much further than is needed, which lets a test compare with looking at everything.
    pub surplus: f32,
}

impl Crowd {
    /// Finds every body at the start of a tick. Targets stay where they are until its end.
    pub fn gather(&mut self, state: &State, derived: &Derived) {
        self.allies.clear();
        pack(&state.allies, &mut self.allies);
        self.vitals.clear();
        make_room(&mut self.vitals, self.allies.len());
        let bodies = state.allies.bodies();
        bodies.for_each(|(_, body)| {
            self.vitals.push(Vitals { velocity: body.velocity, doomed: body.is_doomed() })
        });
        pack(&state.waiting.allies, &mut self.allies);
        for (id, pos, body) in state.ghosts() {
            self.allies.push(Body { pos, ghost: true, ..body.as_ally(id) });
        }

        self.extremes = Extremes::of(&self.allies, state, derived);
        self.ally_index.follow(&self.allies, |ally| ally.pos, self.extremes.ally_speed * TICK + self.surplus);
        self.target_index.follow(&state.targets, Target::pos, self.surplus);

        let askers = state.allies.squads.len() * PURPOSES;
        self.allies_near.prepare(askers, &self.ally_index);
        self.shooters_near.prepare(askers, &self.ally_index);
        self.targets_near.prepare(askers, &self.target_index);
        let (allies, targets) = (self.allies.len(), state.targets.len());
        make_room(&mut self.lanes, allies);
        // The solver adds the posts that a squad's agents are bound for.
        make_room(&mut self.neighbours.allies, allies + Squad::MAX_AGENTS);
        make_room(&mut self.neighbours.marks, allies + targets);
        make_room(&mut self.neighbours.obstacles, allies + targets);
        make_room(&mut self.neighbours.lanes, allies);
        make_room(&mut self.neighbours.reserved, allies);
        make_room(&mut self.neighbours.strides, allies);
    }

    /// Works out how far the rules look in this tick, once the lanes are registered.
    pub fn measure(&mut self, derived: &Derived) {
        self.spans = Spans::of_each_purpose(self.extremes, &self.allies, &self.lanes, derived);
    }

    /// How many bullets may be in flight at once.
    pub fn most_bullets(&self) -> usize {
        self.extremes.bullets
    }

    /// The greatest top speed of any ally.
    pub fn top_speed(&self) -> f32 {
        self.extremes.ally_speed
    }

    /// Whether any target is solid, or any agent is an enemy, who is solid too.
    pub fn has_solids(&self) -> bool {
        self.extremes.has_solids
    }

    /// Lists, in order of id, the solid targets that may touch an area before the tick's end.
    pub fn find_solids(&self, area: Area, targets: &[Target], found: &mut Vec<(BodyId, Obstacle)>) {
        found.clear();
        if self.has_solids() {
            self.for_each_target(
                area.grown((self.extremes.target_speed + 2.0 * KNOCK_SPEED) * TICK),
                targets,
                |it| {
                    if it.solid {
                        found.push((
                            it.id.into(),
                            Obstacle { centre: it.body.pos, radius: it.body.radius, solid: true },
                        ));
                    }
                },
            );
            found.sort_unstable_by_key(|&(id, _)| id);
        }
    }

    /// Adds to a list the agents of other teams that may touch an area, in any order.
    pub fn add_enemy_agents(&self, area: Area, team: TeamId, found: &mut Vec<(BodyId, Obstacle)>) {
        if self.extremes.has_teams {
            self.for_each_ally(area, |it| {
                if matches!(it.id, AllyId::Agent(_)) && !team.protects(it.team) {
                    found.push((it.id.into(), Obstacle { centre: it.pos, radius: it.radius, solid: true }));
                }
            });
        }
    }

    /// A foe of a squad's, if it lives. Its gap to friends is not measured.
    #[inline]
    pub fn mark(&self, id: BodyId, squad: &Squad, targets: &[Target]) -> Option<Mark> {
        let mark = match id.target() {
            Some(id) => Mark::of(find_target(targets, id).filter(|target| target.is_alive())?),
            None => {
                let present = &self.allies[..self.vitals.len()];
                self.enemy(present.binary_search_by_key(&id.ally()?, |it| it.id).ok()?, squad.team())?
            }
        };
        Some(mark.as_seen_by(squad))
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
        if self.extremes.has_teams {
            let area = self.ally_index.origins(area.grown(self.extremes.ally_radius));
            self.ally_index
                .for_each_from(area, |index| self.enemy(index, team).into_iter().for_each(&mut visit));
        }
    }

    /// Shows `visit` every agent and bystander in the world whose circle may touch an area, in any order.
    #[inline]
    pub fn for_each_ally(&self, area: Area, mut visit: impl FnMut(&Body)) {
        let area = self.ally_index.origins(area.grown(self.extremes.ally_radius));
        self.ally_index.for_each_from(area, |index| {
            self.allies[..self.vitals.len()].get(index).into_iter().for_each(&mut visit)
        });
    }

    /// Shows `visit` every living target whose circle may touch an area, in any order.
    #[inline]
    pub fn for_each_target(&self, area: Area, targets: &[Target], mut visit: impl FnMut(&Target)) {
        let area = self.target_index.origins(area.grown(self.extremes.target_radius));
        self.target_index.for_each_from(area, |index| {
            if targets[index].is_alive() {
                visit(&targets[index]);
            }
        });
    }

    /// Shows `visit` the id, centre and radius of every ally and living target that may touch an area.
    #[inline]
    pub fn for_each_body(&self, area: Area, targets: &[Target], mut visit: impl FnMut(BodyId, Vec2, f32)) {
        self.for_each_ally(area, |ally| visit(ally.id.into(), ally.pos, ally.radius));
        self.for_each_target(area, targets, |it| visit(it.id.into(), it.body.pos, it.body.radius));
    }
}

#[inline]
fn pack(allies: &Allies, packed: &mut Vec<Body>) {
    for squad in &allies.squads {
        packed.extend(squad.agents.iter().map(Agent::as_ally));
    }
    packed.extend(allies.bystanders.iter().map(|it| it.body.as_ally(AllyId::Bystander(it.id))));
}

/// Lets a list grow to `total` items without allocating.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, total: usize) {
    list.reserve(total.saturating_sub(list.len()));
}
