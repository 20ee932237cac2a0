//! What is near enough to a squad to matter to it, so that a tick's cost grows in step with the battle.
//!
//! Each distance here is an upper bound on how far a rule looks. So leaving out the rest changes no result.

use alloc::vec::Vec;

use glam::Vec2;

use super::{
    derived::Derived,
    index::{Area, Index},
    scratch::make_room,
};
use crate::{Body, Lane, Squad, TICK, Target};

/// With fewer bodies, lanes or targets than this, looking at them all is quicker than sorting them.
const THRESHOLD: usize = 40;

/// Which rules are about to be run.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Solving,
    Steering,
    Stepping,
    Aiming,
}

/// Part of the world, with each list in its usual order.
pub(crate) struct Neighbours<'a> {
    pub bodies: &'a [Body],
    pub lanes: &'a [Lane],
    pub targets: &'a [Target],
}

#[derive(Debug)]
pub(crate) struct Nearby {
    threshold: usize,
    pub bodies: Index,
    pub targets: Index,
    lanes: Index,
    copies: (Vec<Body>, Vec<Lane>, Vec<Target>),
    fastest_body: f32,
    fastest_target: f32,
    longest_lane: f32,
}

impl Default for Nearby {
    fn default() -> Self {
        let [bodies, targets, lanes] = [(); 3].map(|()| Index::default());
        let copies = Default::default();
        Self {
            threshold: THRESHOLD,
            bodies,
            targets,
            lanes,
            copies,
            fastest_body: 0.0,
            fastest_target: 0.0,
            longest_lane: 0.0,
        }
    }
}

impl Nearby {
    /// Sorts bodies and targets at the start of a tick. Targets stay where they are until its end.
    pub fn sort(&mut self, bodies: &[Body], targets: &[Target]) {
        self.bodies.rebuild(bodies, |body| body.pos, bodies.len(), self.threshold);
        self.targets.rebuild(targets, |target| target.pos, targets.len(), self.threshold);
        self.fastest_body = bodies.iter().fold(0.0, |most, body| body.top_speed.max(most));
        self.fastest_target =
            libm::sqrtf(targets.iter().fold(0.0, |most, it| it.velocity.length_squared().max(most)));
        make_room(&mut self.copies.0, bodies.len());
        make_room(&mut self.copies.1, bodies.len());
        make_room(&mut self.copies.2, targets.len());
    }

    /// Sorts the lane registry, which has at most one lane for each body.
    pub fn sort_lanes(&mut self, lanes: &[Lane], bodies: usize) {
        self.lanes.rebuild(lanes, |lane| lane.path.start().midpoint(lane.path.end()), bodies, self.threshold);
        self.longest_lane = lanes.iter().fold(0.0, |most, lane| lane.path.length().max(most));
    }

    /// The targets within a distance of a point.
    pub fn targets_around<'a>(&'a mut self, pos: Vec2, distance: f32, all: &'a [Target]) -> &'a [Target] {
        self.targets.select(all, Area::around(pos, None).grown(distance), &mut self.copies.2)
    }

    /// How far a body may be from where it was sorted.
    pub fn drift(&self) -> f32 {
        self.fastest_body * TICK
    }

    /// The neighbours of a whole squad.
    #[inline]
    pub fn of<'a>(
        &'a mut self,
        squad: &Squad,
        purpose: Purpose,
        derived: &Derived,
        all: &Neighbours<'a>,
    ) -> Neighbours<'a> {
        self.within(
            || Area::around(squad.anchor, squad.agents.iter().map(|agent| agent.pos)),
            purpose,
            derived,
            all,
        )
    }

    /// The neighbours of one agent.
    #[inline]
    pub fn at<'a>(
        &'a mut self,
        pos: Vec2,
        purpose: Purpose,
        derived: &Derived,
        all: &Neighbours<'a>,
    ) -> Neighbours<'a> {
        self.within(|| Area::around(pos, None), purpose, derived, all)
    }

    #[inline]
    fn within<'a>(
        &'a mut self,
        area: impl Fn() -> Area,
        purpose: Purpose,
        derived: &Derived,
        all: &Neighbours<'a>,
    ) -> Neighbours<'a> {
        if all.bodies.len().max(all.targets.len()) < self.threshold {
            return Neighbours { ..*all };
        }
        let (area, [bodies, lanes, targets]) = (area(), self.distances(purpose, derived));
        let bodies = bodies + self.drift();
        Neighbours {
            bodies: self.bodies.select(all.bodies, area.grown(bodies), &mut self.copies.0),
            lanes: match lanes {
                0.0 => &[],
                _ => self.lanes.select(all.lanes, area.grown(lanes), &mut self.copies.1),
            },
            targets: self.targets.select(all.targets, area.grown(targets), &mut self.copies.2),
        }
    }

    /// How far the rules look for bodies, for the middles of lanes, and for targets.
    fn distances(&self, purpose: Purpose, derived: &Derived) -> [f32; 3] {
        let Derived { tuning, lanes: rules, room, .. } = derived;
        let cone = |length: f32| {
            rules.width.max(rules.guard_width + length * self.fastest_body / rules.bullet_speed)
        };
        let reserve = (rules.width * tuning.lane_reserve_scale()).max(rules.sector.reserve);
        let lane = self.longest_lane / 2.0 + reserve.max(cone(self.longest_lane) + tuning.guard_reserve());
        let (shot, cut) = (rules.range + rules.muzzle_offset, rules.sector.range() + room);
        // A moving target may be further away than the point that is aimed at.
        let lead = 1.0 + self.fastest_target / rules.bullet_speed;
        let (body, target) = (2.0 * room, room + tuning.target_radius());
        match purpose {
            Purpose::Stepping => [body + self.drift(), 0.0, target + self.drift()],
            Purpose::Steering => {
                let margin = tuning.target_margin();
                [tuning.separation_radius().max(1.1 * body).max(body + margin), lane, target + margin]
            }
            Purpose::Aiming => {
                [(shot + cone(rules.range)).max(cut), 0.0, (shot * lead).max(cut).max(tuning.reach())]
            }
            Purpose::Solving => {
                let candidate = (tuning.reach() - rules.range).max(tuning.leash() + 2.0 * cut);
                let bodies = (shot + cone(rules.range)).max(cut).max(tuning.post_clearance());
                [
                    candidate + bodies,
                    candidate + lane,
                    (candidate + shot.max(cut).max(tuning.min_engage_distance())) * lead,
                ]
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::{AgentId, Aim, Command, Grid, Mechanism, Param, Sim, Tuning, Weapon};

    fn any_point() -> impl Strategy<Value = Vec2> {
        [1.0_f32..47.0, 1.0_f32..47.0].prop_map(Vec2::from)
    }

    /// A few parameters anywhere in their ranges, more often low than high.
    fn any_tuning() -> impl Strategy<Value = Tuning> {
        prop::collection::vec((prop::sample::select(Param::ALL), 0.0_f32..1.0), 0..25).prop_map(|changes| {
            changes.into_iter().fold(Tuning::default(), |tuning, (param, share)| {
                let (min, max) = param.range().into_inner();
                tuning.clone().with(param, min + (max - min) * share * share).unwrap_or(tuning)
            })
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn looking_only_nearby_gives_the_same_battle_as_looking_at_everything(
            tuning in any_tuning(), unguarded in prop::bool::weighted(0.2),
            anchors in prop::collection::vec(any_point(), 8), targets in prop::collection::vec((any_point(), 0.0_f32..20.0), 30),
            bystanders in prop::collection::vec((any_point(), 0.0_f32..12.0), 0..4),
        ) {
            let without = unguarded.then_some([Mechanism::TriggerGuard, Mechanism::LaneCheck]).into_iter().flatten().collect();
            let mut indexed = Sim::experiment(Grid::new(48, 48).unwrap(), tuning, without);
            let squads: Vec<_> = anchors.iter().map(|&anchor| indexed.add_squad(anchor, 4).unwrap()).collect();
            (0..32).step_by(5).for_each(|agent| indexed.set_weapon(AgentId(agent), Weapon::Blade).unwrap());
            for &(pos, turn) in &targets {
                let id = indexed.add_target(pos).unwrap();
                indexed.move_target(id, pos, Vec2::from_angle(turn) * (turn - 14.0).max(0.0)).unwrap();
            }
            bystanders.iter().for_each(|&(pos, speed)| _ = indexed.add_bystander(pos, speed).unwrap());

            let mut plain = indexed.clone();
            (indexed.scratch.nearby.threshold, plain.scratch.nearby.threshold) = (0, usize::MAX);
            for tick in 0..200 {
                let commands: Vec<_> = squads.iter().map(|&squad| {
                    let turn = tick / 70 + squad.0;
                    let direction = if turn % 2 == 0 { Vec2::ZERO } else { Vec2::from_angle(turn as f32) };
                    (squad, Command::walk(direction).with_aim(if turn % 5 == 0 { Aim::Manual(turn as f32 * 50.0) } else { Aim::Auto }))
                }).collect();
                prop_assert_eq!(indexed.step(&commands), plain.step(&commands));
                prop_assert!(indexed.state == plain.state && indexed.decisions == plain.decisions);
            }
        }
    }
}
