//! What is near enough to a squad to matter to it, so that a tick's cost grows in step with the battle.

pub(crate) mod index;
mod mark;
mod shortlist;
mod spans;

use alloc::vec::Vec;

use glam::Vec2;

pub(crate) use self::mark::Mark;
use self::{
    index::{Area, Index},
    shortlist::Shortlists,
    spans::{Extremes, Spans},
};
use crate::{
    Agent, AllyId, Body, BodyId, Lane, Squad, TICK, Target,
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

/// A body that agents walk round: a target or a bystander.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub centre: Vec2,
    pub radius: f32,
    /// Whether nobody can squeeze through it.
    pub solid: bool,
}

/// Copies of all that is near one squad, packed together. Each list keeps the order that it has in the world,
/// so that sums over it round as sums over the whole world would.
#[derive(Debug, Default)]
pub(crate) struct Neighbours {
    /// The squad's own agents are among them.
    pub allies: Vec<Body>,
    /// Filled only if they were asked for.
    pub marks: Vec<Mark>,
    /// Filled only for moving.
    pub obstacles: Vec<Obstacle>,
    /// Filled only if they were asked for.
    pub lanes: Vec<Lane>,
}

/// Every body of a tick, indexed by where it is.
#[derive(Debug, Default)]
pub(crate) struct Crowd {
    /// The agents in order, the bystanders, and then the bodies that are waiting to enter or to be placed.
    pub allies: Vec<Body>,
    /// How many of `allies` are in the world, and so can be hit.
    present: usize,
    /// The lane registry: for each agent in order, the lane that it reserves.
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
        self.present = self.allies.len();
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
        make_room(&mut self.neighbours.marks, targets);
        make_room(&mut self.neighbours.obstacles, allies + targets);
        make_room(&mut self.neighbours.lanes, allies);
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

    /// Packs the bodies near the squad that is at `number` in order.
    #[inline]
    pub fn around(
        &mut self,
        number: usize,
        squad: &Squad,
        purpose: Purpose,
        targets: &[Target],
    ) -> &mut Neighbours {
        self.pack_bodies(number, area_of(squad), purpose, targets);
        &mut self.neighbours
    }

    /// As [`Crowd::around`], with the lanes that pass near the squad.
    #[inline]
    pub fn around_with_lanes(
        &mut self,
        number: usize,
        squad: &Squad,
        purpose: Purpose,
        targets: &[Target],
    ) -> &mut Neighbours {
        let area = area_of(squad);
        self.pack_bodies(number, area, purpose, targets);
        let area = area.grown(self.spans[purpose as usize].shooters);
        for &index in self.shooters_near.select(asker(number, purpose), &self.ally_index, area) {
            if let Some(Some(lane)) = self.lanes.get(index as usize) {
                self.neighbours.lanes.push(*lane);
            }
        }
        &mut self.neighbours
    }

    #[inline]
    fn pack_bodies(&mut self, number: usize, area: Area, purpose: Purpose, targets: &[Target]) {
        let (spans, asker) = (self.spans[purpose as usize], asker(number, purpose));
        let Neighbours { allies, marks, obstacles, lanes } = &mut self.neighbours;
        allies.clear();
        marks.clear();
        obstacles.clear();
        lanes.clear();

        let near = self.allies_near.select(asker, &self.ally_index, area.grown(spans.allies));
        allies.extend(near.iter().map(|&index| self.allies[index as usize]));
        if let Purpose::Moving = purpose {
            let near = self.targets_near.select(asker, &self.target_index, area.grown(spans.targets));
            for it in living(near, targets, area, spans.targets + self.surplus) {
                obstacles.push(Obstacle { centre: it.body.pos, radius: it.body.radius, solid: it.solid });
            }
            let bystanders = allies.iter().filter(|ally| matches!(ally.id, AllyId::Bystander(_)));
            bystanders
                .for_each(|it| obstacles.push(Obstacle { centre: it.pos, radius: it.room, solid: false }));
        }
    }

    /// Adds the foes near a squad to the bodies that were just packed for it.
    pub fn add_marks(&mut self, number: usize, squad: &Squad, purpose: Purpose, targets: &[Target]) {
        let (area, span) = (area_of(squad), self.spans[purpose as usize].targets);
        let Neighbours { allies, marks, .. } = &mut self.neighbours;
        let near = self.targets_near.select(asker(number, purpose), &self.target_index, area.grown(span));
        marks.extend(living(near, targets, area, span + self.surplus).map(Mark::of));
        marks.iter_mut().for_each(|mark| mark.measure_gap(allies.iter().copied()));
    }

    /// A foe, if it lives. Its gap to friends is not measured.
    #[inline]
    pub fn mark(&self, id: BodyId, targets: &[Target]) -> Option<Mark> {
        find_target(targets, id.target()?).filter(|target| target.is_alive()).map(Mark::of)
    }

    /// Whether any target is solid.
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

    /// Shows `visit` every ally in the world whose circle may touch an area, in any order.
    #[inline]
    pub fn for_each_ally(&self, area: Area, mut visit: impl FnMut(&Body)) {
        let area = self.ally_index.origins(area.grown(self.extremes.ally_radius));
        self.ally_index.for_each_from(area, |index| {
            self.allies[..self.present].get(index).into_iter().for_each(&mut visit)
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

/// Those of some targets that live, and are within a distance of an area.
#[inline]
fn living<'a>(
    indices: &[u32],
    targets: &'a [Target],
    area: Area,
    distance: f32,
) -> impl Iterator<Item = &'a Target> {
    let listed = indices.iter().map(|&index| &targets[index as usize]);
    listed.filter(move |target| target.is_alive() & area.is_near(target.body.pos, distance))
}

#[inline]
fn pack(allies: &Allies, packed: &mut Vec<Body>) {
    for squad in &allies.squads {
        packed.extend(squad.agents.iter().map(Agent::as_ally));
    }
    packed.extend(allies.bystanders.iter().map(|it| it.body.as_ally(AllyId::Bystander(it.id))));
}

#[inline]
fn area_of(squad: &Squad) -> Area {
    Area::around(squad.anchor, squad.agents.iter().map(|agent| agent.body.pos))
}

/// Each squad keeps a shortlist for each purpose.
#[inline]
fn asker(squad: usize, purpose: Purpose) -> usize {
    squad * PURPOSES + purpose as usize
}

/// Lets a list grow to `total` items without allocating.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, total: usize) {
    list.reserve(total.saturating_sub(list.len()));
}
