//! Packing copies of all that is near one squad, for a phase to work on.

use alloc::vec::Vec;

use glam::Vec2;

use super::{Crowd, Mark, PURPOSES, Purpose, index::Area, spans::LONGEST_STRIDE};
use crate::{AllyId, Body, Lane, Segment, Squad, Target};

/// Agents keep off the floor that a hero will cross in this many seconds.
/// Fixed, since an agent needs about this long to get out of the way, at any usual pace.
const STRIDE_TIME: f32 = 0.8;

/// A body that agents walk round: a target, a bystander or an enemy agent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub centre: Vec2,
    pub radius: f32,
    /// Whether nobody can squeeze through it.
    pub solid: bool,
}

/// Each list keeps the order that it has in the world, so that sums over it round as sums over the whole world would.
#[derive(Debug, Default)]
pub(crate) struct Neighbours {
    /// The squad's own agents and all others that its team protects. For moving, enemies are among them too.
    pub allies: Vec<Body>,
    /// Filled only by [`Crowd::add_marks`].
    pub marks: Vec<Mark>,
    /// Filled only for moving.
    pub obstacles: Vec<Obstacle>,
    /// The lanes of the team's agents. This and the rest are filled only by [`Crowd::around_with_lanes`].
    pub lanes: Vec<Lane>,
    /// The lanes that heroes have reserved.
    pub reserved: Vec<Lane>,
    /// The stretch that each hero is about to walk, with its radius.
    pub strides: Vec<(Segment, f32)>,
}

impl Crowd {
    /// Packs the bodies near the squad that is at `number` in order.
    #[inline]
    pub fn around(
        &mut self,
        number: usize,
        squad: &Squad,
        purpose: Purpose,
        targets: &[Target],
    ) -> &mut Neighbours {
        self.pack_bodies(number, squad, area_of(squad), purpose, targets);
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
        let (area, team) = (area_of(squad), squad.team());
        self.pack_bodies(number, squad, area, purpose, targets);
        let (area, near) = (area.grown(self.spans[purpose as usize].shooters), &mut self.neighbours);
        for &index in self.shooters_near.select(asker(number, purpose), &self.ally_index, area) {
            let (body, Some(lane)) = (&self.allies[index as usize], self.lanes.get(index as usize)) else {
                continue;
            };
            match body.id {
                _ if !team.protects(body.team) => {}
                AllyId::Agent(_) => near.lanes.extend(*lane),
                AllyId::Bystander(id) => {
                    near.reserved.extend(*lane);
                    let stride =
                        (self.vitals[index as usize].velocity * STRIDE_TIME).clamp_length_max(LONGEST_STRIDE);
                    if stride != Vec2::ZERO
                        && (lane.is_some() || body.team.is_some() || squad.leader() == Some(id))
                    {
                        near.strides.push((Segment::new(body.pos, body.pos + stride), body.room));
                    }
                }
            }
        }
        near
    }

    #[inline]
    fn pack_bodies(
        &mut self,
        number: usize,
        squad: &Squad,
        area: Area,
        purpose: Purpose,
        targets: &[Target],
    ) {
        let (spans, asker, team) = (self.spans[purpose as usize], asker(number, purpose), squad.team());
        let Neighbours { allies, marks, obstacles, lanes, reserved, strides } = &mut self.neighbours;
        allies.clear();
        marks.clear();
        obstacles.clear();
        lanes.clear();
        reserved.clear();
        strides.clear();

        let near = self.allies_near.select(asker, &self.ally_index, area.grown(spans.allies));
        allies.extend(near.iter().map(|&index| self.allies[index as usize]));
        if !matches!(purpose, Purpose::Moving) {
            if self.extremes.has_teams {
                allies.retain(|body| team.protects(body.team));
            }
            return;
        }
        let near = self.targets_near.select(asker, &self.target_index, area.grown(spans.targets));
        for it in living(near, targets, area, spans.targets + self.surplus) {
            obstacles.push(Obstacle { centre: it.body.pos, radius: it.body.radius, solid: it.solid });
        }
        for it in &*allies {
            let is_agent = matches!(it.id, AllyId::Agent(_));
            if !is_agent || !team.protects(it.team) && !it.ghost {
                obstacles.push(Obstacle { centre: it.pos, radius: it.room, solid: is_agent });
            }
        }
    }

    /// Adds the foes near a squad to the bodies that were just packed for it: the targets, and then the enemies.
    pub fn add_marks(&mut self, number: usize, squad: &Squad, purpose: Purpose, targets: &[Target]) {
        let (area, spans, asker) = (area_of(squad), self.spans[purpose as usize], asker(number, purpose));
        let (Neighbours { allies, marks, .. }, within) = (&mut self.neighbours, spans.targets + self.surplus);
        let near = self.targets_near.select(asker, &self.target_index, area.grown(spans.targets));
        marks.extend(living(near, targets, area, within).map(Mark::of));
        if self.extremes.has_teams {
            for &index in self.allies_near.select(asker, &self.ally_index, area.grown(spans.allies)) {
                let (body, Some(vitals)) = (&self.allies[index as usize], self.vitals.get(index as usize))
                else {
                    break;
                };
                if !squad.team().protects(body.team) && area.is_near(body.pos, within) {
                    marks.push(Mark::of_enemy(body, vitals.velocity, vitals.doomed));
                }
            }
        }
        for mark in marks {
            *mark = mark.as_seen_by(squad);
            mark.measure_gap(allies.iter().copied());
        }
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
fn area_of(squad: &Squad) -> Area {
    Area::around(squad.anchor, squad.agents.iter().map(|agent| agent.body.pos))
}

/// Each squad keeps a shortlist for each purpose.
#[inline]
fn asker(squad: usize, purpose: Purpose) -> usize {
    squad * PURPOSES + purpose as usize
}
