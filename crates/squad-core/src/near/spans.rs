//! How far the rules look. Each distance here is an upper bound, so leaving out what is further changes no result.

use glam::Vec2;

use super::{PURPOSES, Purpose};
use crate::{
    Body, Lane, TICK, Target, WeaponId,
    rules::{choice::STILL_A_THREAT, greater, guard::ROUNDING},
    world::{
        body::{PERSONAL_SPACE, SIGHTED},
        derived::Derived,
        state::State,
    },
};

/// Agents keep off no more than this much of the way ahead of a hero.
/// Fixed, since it bounds the search for neighbours.
pub(super) const LONGEST_STRIDE: f32 = 2.5;

/// The greatest measurements of any body or gun in a tick.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extremes {
    pub ally_speed: f32,
    /// A greater radius that is waiting counts.
    pub ally_radius: f32,
    /// This and the radius count enemies as targets.
    pub target_speed: f32,
    pub target_radius: f32,
    pub has_solids: bool,
    pub has_teams: bool,
    pub has_bystanders: bool,
    pub range: f32,
    /// The seconds that a bullet takes over a tile.
    pub slowness: f32,
    pub blast_radius: f32,
    /// How many bullets all guns together may have in flight.
    pub bullets: usize,
}

impl Extremes {
    pub fn of(allies: &[Body], state: &State, derived: &Derived) -> Self {
        // The rifle always counts, since the solver looks as far for a short gun as for that.
        let rifle = derived.gun(WeaponId::RIFLE);
        let mut most =
            Self { range: rifle.rules.range, slowness: rifle.rules.shot.slowness, ..Self::default() };
        state.allies.agents().for_each(|agent| {
            let gun = derived.gun(agent.weapon);
            most.range = greater(most.range, gun.rules.range);
            most.slowness = greater(most.slowness, gun.slowness);
            most.blast_radius = greater(most.blast_radius, gun.rules.shot.blast_radius);
            most.bullets += gun.in_flight;
        });
        for (_, weapon) in state.allies.bystanders.iter().filter_map(|it| it.reserved) {
            most.slowness = greater(most.slowness, derived.gun(weapon).slowness);
            most.blast_radius = greater(most.blast_radius, derived.gun(weapon).rules.shot.blast_radius);
        }
        for ally in allies {
            most.ally_speed = greater(most.ally_speed, ally.top_speed);
            most.ally_radius = greater(most.ally_radius, ally.room);
        }
        let mut speed_squared = 0.0;
        for Target { body, solid, .. } in &state.targets {
            most.has_solids |= solid;
            speed_squared = greater(speed_squared, body.velocity.length_squared());
            most.target_radius = greater(most.target_radius, body.radius);
        }
        (most.target_speed, most.has_bystanders) =
            (libm::sqrtf(speed_squared), !state.allies.bystanders.is_empty());
        if state.tally.has_teams {
            (most.has_teams, most.has_solids) = (true, true);
            most.target_speed = greater(most.target_speed, most.ally_speed);
            most.target_radius = greater(most.target_radius, most.ally_radius);
        }
        most
    }
}

/// How far from a squad's agents and anchor something can be, and still matter for one purpose.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spans {
    pub allies: f32,
    /// The distance to an agent whose lane may pass near the squad.
    pub shooters: f32,
    pub targets: f32,
}

impl Spans {
    pub fn of_each_purpose(
        most: Extremes,
        allies: &[Body],
        lanes: &[Option<Lane>],
        derived: &Derived,
    ) -> [Self; PURPOSES] {
        let Derived { tuning, lanes: rules, .. } = derived;
        // `longest` is the length of the longest lane, and `extent` how far along each axis any lies from its shooter.
        let (mut longest, mut extent) = (0.0, Vec2::ZERO);
        for (lane, shooter) in lanes.iter().zip(allies) {
            let Some(Lane { path, shot, .. }) = lane else { continue };
            longest = greater(longest, path.length());
            let axis = (path.start() - shooter.pos).abs().max((path.end() - shooter.pos).abs());
            // No pellet ends further from the aim point than this.
            extent = extent.max(axis + 2.0 * shot.fan.y * path.length());
        }
        let contact = most.ally_radius + rules.guarded_half_width;
        let width = contact + rules.safety_margin;
        // How far beside a lane of some length an ally can hold the trigger.
        let cone = |length: f32| {
            greater(width, contact + most.blast_radius + ROUNDING + length * most.ally_speed * most.slowness)
        };
        let reserve = greatest([
            width * tuning.lane_reserve_scale(),
            most.ally_radius + rules.sector.reserve,
            cone(longest) + tuning.guard_reserve(),
        ]);
        let to_hero =
            if most.has_bystanders { LONGEST_STRIDE + 2.0 * most.ally_radius + SIGHTED } else { 0.0 };
        let to_shooter = greater(extent.max_element() + reserve, to_hero);

        let shot = most.range + rules.muzzle_offset + most.target_radius;
        let cut = rules.sector.reach + most.target_radius + most.ally_radius;
        let to_blocker = greater(shot + cone(most.range), cut);
        // A moving target may be further away than the point that is aimed at.
        let lead = 1.0 + most.target_speed * most.slowness;
        let margin = greater(tuning.target_margin(), most.ally_speed * TICK);
        let two_allies = 2.0 * most.ally_radius;
        let to_candidate = greater(tuning.widest_ring(), tuning.leash() + 2.0 * cut);
        // An agent weighs every foe that a move could bring into range, and the friends that those threaten.
        let to_foe = greater(shot * lead + tuning.widest_ring(), cut);
        let to_threatened = tuning.threat_distance() + STILL_A_THREAT + most.target_radius + most.ally_radius;
        let too_near = if most.has_solids { greater(tuning.min_engage_distance(), SIGHTED) } else { 0.0 };
        let to_solvers_foe = (to_candidate + greatest([shot, cut, tuning.min_engage_distance()])) * lead;

        let mut spans = [Self::default(); PURPOSES];
        spans[Purpose::Moving as usize] = Self {
            allies: greatest([
                tuning.separation_radius(),
                PERSONAL_SPACE * two_allies,
                two_allies + greatest([margin, SIGHTED, too_near]),
            ]),
            shooters: to_shooter,
            targets: most.ally_radius + most.target_radius + greater(margin, too_near),
        };
        spans[Purpose::Aiming as usize] =
            Self { allies: greater(to_blocker, to_foe + to_threatened), shooters: 0.0, targets: to_foe };
        spans[Purpose::Solving as usize] = Self {
            allies: greater(
                to_candidate + greater(to_blocker, tuning.post_clearance() + two_allies),
                to_solvers_foe + to_threatened,
            ),
            shooters: to_candidate + to_shooter,
            targets: to_solvers_foe,
        };
        spans
    }
}

#[inline]
fn greatest(values: [f32; 3]) -> f32 {
    values.into_iter().fold(0.0, greater)
}
