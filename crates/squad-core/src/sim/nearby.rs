//! What is near enough to a squad to matter to it, so that a tick's cost grows in step with the battle.
//!
//! Each distance here is an upper bound on how far a rule looks. So leaving out the rest changes no result.

use alloc::vec::Vec;

use glam::Vec2;

use super::{
    derived::Derived,
    index::{Area, Index},
    shortlist::Shortlists,
};
use crate::{Body, Lane, Squad, TICK, Target};

/// Which rules are about to be run.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Solving,
    Moving,
    Aiming,
}

const PURPOSES: usize = 3;

/// Everything that a rule may look at.
#[derive(Clone, Copy)]
pub(crate) struct World<'a> {
    pub bodies: &'a [Body],
    /// For each agent in order, the lane that it reserves.
    pub lanes: &'a [Option<Lane>],
    pub targets: &'a [Target],
}

/// Which items of each of the world's lists are near a squad.
#[derive(Clone, Copy)]
pub(crate) struct Picks<'a> {
    bodies: &'a [u32],
    shooters: &'a [u32],
    targets: &'a [u32],
}

/// Part of the world, with each list in its usual order.
#[derive(Clone, Copy)]
pub(crate) struct Neighbours<'a> {
    pub world: World<'a>,
    pub picks: Picks<'a>,
}

impl<'a> Neighbours<'a> {
    #[inline]
    pub fn bodies(&self) -> impl Iterator<Item = &'a Body> + Clone + use<'a> {
        let all = self.world.bodies;
        self.picks.bodies.iter().map(move |&index| &all[index as usize])
    }

    #[inline]
    pub fn lanes<'b>(&self, list: &'b mut Vec<Lane>) -> &'b [Lane] {
        list.clear();
        for &index in self.picks.shooters {
            if let Some(Some(lane)) = self.world.lanes.get(index as usize) {
                list.push(*lane);
            }
        }
        list
    }

    /// The living ones.
    #[inline]
    pub fn targets(&self) -> impl Iterator<Item = &'a Target> + use<'a> {
        let all = self.world.targets;
        self.picks.targets.iter().map(move |&index| &all[index as usize]).filter(|target| target.is_alive())
    }
}

#[derive(Debug, Default)]
pub(crate) struct Nearby {
    pub bodies: Index,
    pub targets: Index,
    /// Of bodies, of the agents whose lanes matter, and of targets.
    shortlists: [Shortlists; 3],
    fastest_body: f32,
    fastest_target: f32,
    /// For each purpose, how far the rules look for each of the three.
    distances: [[f32; 3]; PURPOSES],
    /// Looks this much further than is needed, which lets a test compare with looking at everything.
    surplus: f32,
}

impl Nearby {
    /// Finds bodies and targets at the start of a tick. Targets stay where they are until its end.
    pub fn follow(&mut self, bodies: &[Body], targets: &[Target], squads: usize) {
        self.fastest_body = greatest(bodies.iter().map(|body| body.top_speed));
        self.fastest_target = libm::sqrtf(greatest(targets.iter().map(|it| it.velocity.length_squared())));
        self.bodies.follow(bodies, |body| body.pos, self.fastest_body * TICK + self.surplus);
        self.targets.follow(targets, |target| target.pos, self.surplus);
        for (list, index) in self.shortlists.iter_mut().zip([&self.bodies, &self.bodies, &self.targets]) {
            list.prepare(squads * PURPOSES, index);
        }
    }

    /// Works out how far the rules look in this tick, once the lanes are known.
    pub fn measure(&mut self, world: World<'_>, derived: &Derived) {
        let Derived { tuning, lanes: rules, room, .. } = derived;
        let (mut longest, mut spread) = (0.0, Vec2::ZERO);
        for (lane, shooter) in world.lanes.iter().zip(world.bodies) {
            let Some(Lane { path, .. }) = lane else { continue };
            longest = greatest([longest, path.length()]);
            spread = spread.max((path.start() - shooter.pos).abs().max((path.end() - shooter.pos).abs()));
        }
        let k = self.fastest_body / rules.bullet_speed;
        let cone = |length: f32| greatest([rules.width, rules.guard_width + length * k]);
        let reserves = [
            rules.width * tuning.lane_reserve_scale(),
            rules.sector.reserve,
            cone(longest) + tuning.guard_reserve(),
        ];
        let lane = spread.max_element() + greatest(reserves);
        let (shot, cut) = (rules.range + rules.muzzle_offset, rules.sector.range() + room);
        // A moving target may be further away than the point that is aimed at.
        let lead = 1.0 + self.fastest_target / rules.bullet_speed;
        let (body, target) = (2.0 * room, room + tuning.target_radius());
        let margin = greatest([tuning.target_margin(), self.fastest_body * TICK]);
        let candidate = greatest([tuning.reach() - rules.range, tuning.leash() + 2.0 * cut]);
        let blocker = greatest([shot + cone(rules.range), cut]);

        self.distances[Purpose::Moving as usize] =
            [greatest([tuning.separation_radius(), 1.1 * body, body + margin]), lane, target + margin];
        self.distances[Purpose::Aiming as usize] = [blocker, 0.0, greatest([shot * lead, cut])];
        self.distances[Purpose::Solving as usize] = [
            candidate + greatest([blocker, tuning.post_clearance()]),
            candidate + lane,
            (candidate + greatest([shot, cut, tuning.min_engage_distance()])) * lead,
        ];
    }

    /// What is near the squad that is at `index` in order.
    #[inline]
    pub fn picks(&mut self, index: usize, squad: &Squad, purpose: Purpose) -> Picks<'_> {
        let area = Area::around(squad.anchor, squad.agents.iter().map(|agent| agent.pos));
        let [to_bodies, to_shooters, to_targets] = self.distances[purpose as usize];
        let ([bodies, shooters, targets], asker) =
            (&mut self.shortlists, index * PURPOSES + purpose as usize);
        Picks {
            bodies: bodies.select(asker, &self.bodies, area.grown(to_bodies)),
            shooters: match purpose {
                Purpose::Aiming => &[],
                Purpose::Solving | Purpose::Moving => {
                    shooters.select(asker, &self.bodies, area.grown(to_shooters))
                }
            },
            targets: targets.select(asker, &self.targets, area.grown(to_targets)),
        }
    }
}

/// Of numbers that are not NaN, and 0. Unlike `f32::max`, this is one instruction for each.
#[inline]
fn greatest(values: impl IntoIterator<Item = f32>) -> f32 {
    values.into_iter().fold(0.0, |most, value| if value > most { value } else { most })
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
            anchors in prop::collection::vec(any_point(), 8..13), targets in prop::collection::vec((any_point(), 0.0_f32..20.0), 20..50),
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
            plain.scratch.nearby.surplus = 1000.0;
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
