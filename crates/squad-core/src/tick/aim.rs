//! Aiming: each agent picks a target, checks its lane to it, and turns.

use alloc::vec::Vec;

use glam::Vec2;

use super::Frozen;
use crate::{
    Agent, Aim, Body, Mechanism, Squad, Swing, Tuning, Verdict, Weapon,
    near::{Crowd, Mark, Neighbours, Purpose},
    rules::{guard::ROUNDING, lane::Quarry, lead},
    world::{agent::Sight, derived::Derived, state::find_target},
};

/// An agent slower than this, in tiles a second, does not turn to face the way that it drifts.
const WALKING: f32 = 0.4;
/// The rank of a target that is out of reach, or has been checked.
const PASSED: u64 = u64::MAX;

pub(crate) fn aim(frozen: Frozen<'_>, crowd: &mut Crowd, ranking: &mut Vec<u64>, squads: &mut [Squad]) {
    for (number, squad) in squads.iter_mut().enumerate() {
        let near = crowd.around(number, squad, Purpose::Aiming, frozen.targets);
        if !frozen.derived.has(Mechanism::KindGuard) {
            forget_kinds(&mut near.allies, &frozen.derived.tuning);
        }
        let field = FieldOfFire { frozen, near };
        for index in 0..squad.agents.len() {
            let sight = field.pick(squad, &squad.agents[index], ranking);
            let agent = &mut squad.agents[index];
            agent.sight = sight;
            agent.facing = frozen.derived.aim_turn.towards(agent.facing, where_to_look(agent, squad.aim));
        }
    }
}

/// For the experiment without [`Mechanism::KindGuard`]: shows the lane test every ally as a plain agent.
fn forget_kinds(allies: &mut [Body], tuning: &Tuning) {
    for ally in allies {
        *ally = Body {
            ghost: ally.ghost,
            ..Body::new(ally.id, ally.pos, tuning.top_speed()).with_radius(tuning.body_radius())
        };
    }
}

/// What one agent needs to know to aim at any target.
#[derive(Clone, Copy)]
pub(super) struct Sights {
    pos: Vec2,
    muzzle_offset: f32,
    /// `None` for a blade or an instant bullet, which go for where the target is.
    bullet_speed: Option<f32>,
}

impl Sights {
    #[inline]
    pub fn of(agent: &Agent, derived: &Derived) -> Self {
        let bullet_speed = derived.gun(agent.weapon).speed.filter(|_| agent.weapon() == Weapon::Rifle);
        Self { pos: agent.body.pos, muzzle_offset: derived.lanes.muzzle_offset, bullet_speed }
    }

    #[inline]
    pub fn on(self, mark: &Mark) -> Quarry {
        let aim = match self.bullet_speed {
            Some(speed) if mark.velocity != Vec2::ZERO => {
                lead::aim_point(self.pos, self.muzzle_offset, speed, mark.pos, mark.velocity)
            }
            _ => mark.pos,
        };
        Quarry { aim, radius: mark.radius }
    }
}

fn where_to_look(agent: &Agent, aim: Aim) -> Vec2 {
    if let Some(swing) = agent.swing.filter(Swing::is_live) {
        return swing.direction;
    }
    match (agent.lane(), aim) {
        (Some(lane), _) if lane.verdict != Verdict::Wall => lane.path.direction(),
        (_, Aim::Manual(degrees)) => Vec2::from_angle(degrees.to_radians()),
        _ if agent.body.velocity.length_squared() > WALKING * WALKING => agent.body.velocity.normalize(),
        _ => agent.facing,
    }
}

struct FieldOfFire<'a> {
    frozen: Frozen<'a>,
    near: &'a Neighbours,
}

impl FieldOfFire<'_> {
    fn pick(&self, squad: &Squad, agent: &Agent, ranking: &mut Vec<u64>) -> Option<Sight> {
        let may_stray = squad.aim == Aim::Auto || self.frozen.derived.tuning.free_fire_secondary() != 0.0;
        let Some(designated) = squad.designated.and_then(|id| find_target(self.frozen.targets, id)) else {
            return if may_stray { self.nearest(agent, ranking) } else { None };
        };
        let primary = self.check(agent, &Mark::of(designated));
        // A holding agent that took another target would have a lane, and so would never move to this one.
        if primary.lane.verdict.is_clear() || squad.is_holding() || !may_stray {
            return Some(primary);
        }
        self.nearest(agent, ranking).filter(|sight| sight.lane.verdict.is_clear()).or(Some(primary))
    }

    /// The nearest target with a clear lane; failing that, one that only an ally blocks; failing that, any.
    fn nearest(&self, agent: &Agent, ranking: &mut Vec<u64>) -> Option<Sight> {
        if self.near.marks.is_empty() {
            return None;
        }
        let (derived, pos) = (self.frozen.derived, agent.body.pos);
        let (rules, sights) = (&derived.gun(agent.weapon).rules, Sights::of(agent, derived));
        // A blade reaches its target's edge, and a gun its centre.
        let (reach, per_radius) = match agent.weapon() {
            Weapon::Rifle => (rules.range + rules.muzzle_offset + ROUNDING, 0.0),
            Weapon::Blade => (rules.sector.reach + ROUNDING, 1.0),
        };
        // The bits of a positive float sort as the float does, and the index below them breaks a tie.
        let rank = |(index, mark): (usize, &Mark)| {
            let reach = reach + per_radius * mark.radius;
            let in_reach = sights.on(mark).aim.distance_squared(pos) <= reach * reach;
            let rank = u64::from(mark.pos.distance_squared(pos).to_bits()) << 32 | index as u64;
            core::hint::select_unpredictable(in_reach, rank, PASSED)
        };
        ranking.clear();
        ranking.extend(self.near.marks.iter().enumerate().map(rank));
        let (mut behind_ally, mut unarmed, mut behind_wall) = (None, None, None);
        // The nearest is usually the one, so the rest are never sorted.
        while let Some(rank) = ranking.iter().copied().min().filter(|&rank| rank != PASSED) {
            ranking[rank as u32 as usize] = PASSED;
            let sight = self.check(agent, &self.near.marks[rank as u32 as usize]);
            match sight.lane.verdict {
                Verdict::Clear => return Some(sight),
                Verdict::Ally(_) | Verdict::Guard(_) => behind_ally = behind_ally.or(Some(sight)),
                Verdict::TooClose | Verdict::NeverArms => unarmed = unarmed.or(Some(sight)),
                Verdict::Wall => behind_wall = behind_wall.or(Some(sight)),
                Verdict::Range => {}
            }
        }
        behind_ally.or(unarmed).or(behind_wall)
    }

    #[inline]
    fn check(&self, agent: &Agent, mark: &Mark) -> Sight {
        let Frozen { grid, derived, .. } = self.frozen;
        let (rules, me, target) =
            (&derived.gun(agent.weapon).rules, agent.as_ally(), Sights::of(agent, derived).on(mark));
        let lane = match agent.weapon() {
            Weapon::Rifle => rules.check_shot(&me, target, &self.near.allies, grid),
            Weapon::Blade => rules.sector.check(me.id, me.pos, target, &self.near.allies, grid),
        };
        Sight { target: mark.id, lane }
    }
}
