//! Copies of all that can push or stop one squad's agents.

use alloc::vec::Vec;

use glam::Vec4;

use crate::{
    combat::lanes::{Lanes, NearLanes, widest_reserve},
    limits::MAX_AGENTS,
    memory::make_room,
    rules::{
        friends::{self, Quad},
        lane::{Body, Lane},
    },
    space::{
        Obstacle, Space,
        finder::Extremes,
        near_squad::{AllyQuery, Asker, NearAllies, WildQuery},
        shortlist::Among,
    },
    stats::config::Config,
};

/// With no more allies than this, packing them in fours costs more than it saves.
const FEW: usize = 6;

#[derive(Debug, Default)]
pub(crate) struct Neighbours {
    /// The guarded bodies of every side, the squad's own agents among them.
    pub allies: NearAllies,
    /// The bodies that agents walk round: all but the agents of their own side.
    pub obstacles: Vec<Obstacle>,
    pub lanes: NearLanes,
    /// The squad's own agents in fours, or nothing.
    own: Vec<Quad>,
    /// How far from a lane it can push one of them.
    lane_reserve: f32,
}

impl Neighbours {
    pub fn make_room(&mut self, allies: usize, bodies: usize) {
        self.allies.make_room(allies);
        self.lanes.make_room(allies);
        make_room(&mut self.obstacles, bodies);
        make_room(&mut self.own, MAX_AGENTS);
    }

    /// Fills `allies` and `obstacles`, from as far as each reach says.
    #[inline(always)]
    pub fn collect_bodies(
        &mut self,
        space: &mut Space,
        asker: &Asker<'_>,
        reach_to_ally: impl Fn(Extremes) -> f32,
        reach_to_wild: impl Fn(Extremes) -> f32,
    ) {
        let Self { allies, obstacles, .. } = self;
        space.collect_allies(asker, (AllyQuery::Bodies, Among::Everyone), reach_to_ally, allies);
        obstacles.clear();
        space.for_each_wild_near(asker, WildQuery::Obstacles, reach_to_wild, |it| {
            obstacles.push(Obstacle { centre: it.pos, radius: it.radius, solid: it.is_solid })
        });
        if allies.bodies.len() > asker.squad.members.len() {
            let is_obstacle =
                |it: &&Body| it.id.agent().is_none() || !asker.squad.team.protects(it.team) && !it.ghost;
            let obstacle =
                |it: &Body| Obstacle { centre: it.pos, radius: it.room, solid: it.solid && !it.ghost };
            obstacles.extend(allies.bodies.iter().filter(is_obstacle).map(obstacle));
        }
    }

    /// Fills `lanes`, and packs the allies.
    #[inline]
    pub fn collect_lanes(&mut self, space: &mut Space, lanes: &Lanes, asker: &Asker<'_>, config: &Config) {
        if self.allies.bodies.len() > FEW {
            self.allies.pack(space);
        }
        Quad::pack(if space.no_shortcuts { &[] } else { &space.allies[asker.squad.range()] }, &mut self.own);
        self.lane_reserve = widest_reserve(asker.own.agents.radius, space, config);
        let pushed = |lane: &Lane| pushed_by(&self.own, self.lane_reserve, lane);
        lanes.collect(space, asker, (AllyQuery::Shooters, 0.0), pushed, &mut self.lanes);
    }

    /// A bit for each of the squad's agents that a lane may push.
    #[inline(always)]
    pub fn pushed_by(&self, lane: &Lane) -> u32 {
        pushed_by(&self.own, self.lane_reserve, lane)
    }
}

#[inline(always)]
fn pushed_by(agents: &[Quad], reserve: f32, lane: &Lane) -> u32 {
    friends::bits(agents, |quad| quad.near_lane(lane, Vec4::splat(reserve)))
}
