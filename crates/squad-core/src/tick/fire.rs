//! Aim and fire: each agent picks a target, turns to it, and shoots if its lane is clear.

use alloc::vec::Vec;

use glam::Vec2;

use super::Frozen;
use crate::{
    Agent, Aim, AllyId, Bullet, BulletId, Event, Lane, LaneRules, Squad, Swing, Verdict, Weapon,
    near::{Crowd, Mark, Neighbours, Purpose},
    rules::{lane::Quarry, lead},
    world::{agent::Sight, derived::Derived, state::find_target},
};

/// An agent slower than this, in tiles a second, does not turn to face the way that it drifts.
const WALKING: f32 = 0.4;
/// The rank of a target that is out of reach, or has been checked.
const PASSED: u64 = u64::MAX;

/// Each agent picks a target, checks its lane to it, and turns.
pub(crate) fn aim(frozen: Frozen<'_>, crowd: &mut Crowd, ranking: &mut Vec<u64>, squads: &mut [Squad]) {
    for (number, squad) in squads.iter_mut().enumerate() {
        let field =
            FieldOfFire { frozen, near: crowd.around(number, squad, Purpose::Aiming, frozen.targets) };
        for index in 0..squad.agents.len() {
            let sight = field.pick(squad, &squad.agents[index], ranking);
            let agent = &mut squad.agents[index];
            agent.sight = sight;
            agent.facing = frozen.derived.aim_turn.towards(agent.facing, where_to_look(agent, squad.aim));
        }
    }
}

/// Each agent whose lane is clear, and whose gun is ready and on target, fires. `issued` counts all bullets.
pub(crate) fn fire(
    derived: &Derived,
    squads: &mut [Squad],
    issued: &mut u64,
    bullets: &mut Vec<Bullet>,
    events: &mut Vec<Event>,
) {
    for agent in squads.iter_mut().flat_map(|squad| &mut squad.agents) {
        agent.timers.since_shot = agent.timers.since_shot.saturating_add(1);
        let Some(Sight { target, lane: Lane { weapon: Weapon::Rifle, path, verdict: Verdict::Clear, .. } }) =
            agent.sight
        else {
            continue;
        };
        let on_target = agent.facing.dot(path.direction()) >= derived.cos_aim_tolerance;
        if on_target && agent.timers.since_shot >= derived.fire_ticks {
            let (id, by) = (BulletId(*issued), agent.id);
            let (speed, damage) = (derived.tuning.bullet_speed(), derived.tuning.damage());
            *issued = issued.saturating_add(1);
            bullets.push(Bullet { id, by, path, speed, damage, flown: 0.0 });
            events.push(Event::Shot { bullet: id, by, target, path });
            agent.timers.since_shot = 0;
        }
    }
}

/// A gun leads its target. A blade goes for where it is.
#[inline]
pub(super) fn quarry(agent: &Agent, mark: &Mark, derived: &Derived) -> Quarry {
    let LaneRules { muzzle_offset, bullet_speed, .. } = derived.lanes;
    let aim = if mark.velocity != Vec2::ZERO && agent.weapon == Weapon::Rifle {
        lead::aim_point(agent.body.pos, muzzle_offset, bullet_speed, mark.pos, mark.velocity)
    } else {
        mark.pos
    };
    Quarry { aim, radius: mark.radius }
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
        let (derived, pos) = (self.frozen.derived, agent.body.pos);
        // The bits of a positive float sort as the float does, and the index below them breaks a tie.
        let rank = |(index, mark): (usize, &Mark)| {
            let reach = 0.01
                + match agent.weapon {
                    Weapon::Rifle => derived.lanes.range + derived.lanes.muzzle_offset,
                    Weapon::Blade => derived.lanes.sector.reach + mark.radius,
                };
            let in_reach = quarry(agent, mark, derived).aim.distance_squared(pos) <= reach * reach;
            let rank = u64::from(mark.pos.distance_squared(pos).to_bits()) << 32 | index as u64;
            core::hint::select_unpredictable(in_reach, rank, PASSED)
        };
        ranking.clear();
        ranking.extend(self.near.marks.iter().enumerate().map(rank));
        let (mut behind_ally, mut behind_wall) = (None, None);
        // The nearest is usually the one, so the rest are never sorted.
        while let Some(rank) = ranking.iter().copied().min().filter(|&rank| rank != PASSED) {
            ranking[rank as u32 as usize] = PASSED;
            let sight = self.check(agent, &self.near.marks[rank as u32 as usize]);
            match sight.lane.verdict {
                Verdict::Clear => return Some(sight),
                Verdict::Ally(_) | Verdict::Guard(_) => behind_ally = behind_ally.or(Some(sight)),
                Verdict::Wall => behind_wall = behind_wall.or(Some(sight)),
                Verdict::Range => {}
            }
        }
        behind_ally.or(behind_wall)
    }

    #[inline]
    fn check(&self, agent: &Agent, mark: &Mark) -> Sight {
        let Frozen { grid, derived, .. } = self.frozen;
        let (rules, id, target) = (&derived.lanes, AllyId::Agent(agent.id), quarry(agent, mark, derived));
        let lane = match agent.weapon {
            Weapon::Rifle => rules.check(id, agent.body.pos, target.aim, &self.near.allies, grid),
            Weapon::Blade => rules.sector.check(id, agent.body.pos, target, &self.near.allies, grid),
        };
        Sight { target: mark.id, lane }
    }
}
