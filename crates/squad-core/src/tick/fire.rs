//! Aim and fire: each agent picks a target, turns to it, and shoots if its lane is clear.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Grid;

use crate::{
    Agent, Aim, AllyId, Body, Bullet, BulletId, Event, Lane, Sim, Squad, Swing, Target, TargetId, Verdict,
    Weapon,
    rules::lead,
    sim::{
        derived::Derived,
        nearby::{Neighbours, Purpose},
        state::find_target,
    },
};

/// An agent slower than this, in tiles a second, does not turn to face the way that it drifts.
const WALKING: f32 = 0.4;

impl Sim {
    pub(crate) fn aim_and_fire(&mut self) {
        let Self { state, derived, scratch, events, .. } = self;
        let all = Neighbours { bodies: &scratch.bodies, lanes: &[], targets: &state.targets };
        for squad in &mut state.squads {
            let Neighbours { bodies, targets, .. } = scratch.nearby.of(squad, Purpose::Aiming, derived, &all);
            let field = FieldOfFire { grid: &state.grid, derived, bodies, targets };
            for index in 0..squad.agents.len() {
                let sight = field.pick(squad, &squad.agents[index], &mut scratch.ranking);
                let agent = &mut squad.agents[index];
                agent.sight = sight;
                agent.facing = derived.aim_turn.towards(agent.facing, where_to_look(agent, squad.aim));
                agent.timers.since_shot = agent.timers.since_shot.saturating_add(1);

                let Some((target, Lane { weapon: Weapon::Rifle, path, verdict: Verdict::Clear, .. })) = sight
                else {
                    continue;
                };
                let on_target = agent.facing.dot(path.direction()) >= derived.cos_aim_tolerance;
                if on_target && agent.timers.since_shot >= derived.fire_ticks {
                    let (id, by) = (BulletId(state.issued.bullets), agent.id);
                    let (speed, damage) = (derived.tuning.bullet_speed(), derived.tuning.damage());
                    state.issued.bullets = state.issued.bullets.saturating_add(1);
                    state.bullets.push(Bullet { id, by, path, speed, damage, flown: 0.0 });
                    events.push(Event::Shot { bullet: id, by, target, path });
                    agent.timers.since_shot = 0;
                }
            }
        }
    }
}

/// A rifle leads its target. A blade goes for where it is.
#[inline]
pub(super) fn aim_point(agent: &Agent, target: &Target, derived: &Derived) -> Vec2 {
    let velocity = if agent.weapon == Weapon::Rifle { target.velocity } else { Vec2::ZERO };
    lead::aim_point(agent.pos, derived.lanes.muzzle_offset, derived.lanes.bullet_speed, target.pos, velocity)
}

fn where_to_look(agent: &Agent, aim: Aim) -> Vec2 {
    if let Some(swing) = agent.swing.filter(Swing::is_live) {
        return swing.direction;
    }
    match (agent.lane(), aim) {
        (Some(lane), _) if lane.verdict != Verdict::Wall => lane.path.direction(),
        (_, Aim::Manual(degrees)) => Vec2::from_angle(degrees.to_radians()),
        _ if agent.velocity.length_squared() > WALKING * WALKING => agent.velocity.normalize(),
        _ => agent.facing,
    }
}

struct FieldOfFire<'a> {
    grid: &'a Grid,
    derived: &'a Derived,
    bodies: &'a [Body],
    targets: &'a [Target],
}

impl FieldOfFire<'_> {
    fn pick(
        &self,
        squad: &Squad,
        agent: &Agent,
        ranking: &mut Vec<(f32, usize)>,
    ) -> Option<(TargetId, Lane)> {
        let may_stray = squad.aim == Aim::Auto || self.derived.tuning.free_fire_secondary() != 0.0;
        let Some(designated) = squad.designated.and_then(|id| find_target(self.targets, id)) else {
            return if may_stray { self.nearest(agent, ranking) } else { None };
        };
        let primary = self.check(agent, designated);
        // A holding agent that took another target would have a lane, and so would never move to this one.
        if primary.1.verdict.is_clear() || squad.is_holding() || !may_stray {
            return Some(primary);
        }
        self.nearest(agent, ranking).filter(|(_, lane)| lane.verdict.is_clear()).or(Some(primary))
    }

    /// The nearest target with a clear lane; failing that, one that only an ally blocks; failing that, any.
    fn nearest(&self, agent: &Agent, ranking: &mut Vec<(f32, usize)>) -> Option<(TargetId, Lane)> {
        let reach = 0.01
            + match agent.weapon {
                Weapon::Rifle => self.derived.lanes.range + self.derived.lanes.muzzle_offset,
                Weapon::Blade => self.derived.lanes.sector.range(),
            };
        ranking.clear();
        for (index, target) in self.targets.iter().enumerate().filter(|(_, target)| target.is_alive()) {
            if aim_point(agent, target, self.derived).distance_squared(agent.pos) <= reach * reach {
                ranking.push((target.pos.distance_squared(agent.pos), index));
            }
        }
        ranking.sort_unstable_by_key(|&(distance, index)| (distance.to_bits(), index));
        let (mut behind_ally, mut behind_wall) = (None, None);
        for sight in ranking.iter().map(|&(_, index)| self.check(agent, &self.targets[index])) {
            match sight.1.verdict {
                Verdict::Clear => return Some(sight),
                Verdict::Ally(_) | Verdict::Guard(_) => behind_ally = behind_ally.or(Some(sight)),
                Verdict::Wall => behind_wall = behind_wall.or(Some(sight)),
                Verdict::Range => {}
            }
        }
        behind_ally.or(behind_wall)
    }

    fn check(&self, agent: &Agent, target: &Target) -> (TargetId, Lane) {
        let aim = aim_point(agent, target, self.derived);
        let (rules, id) = (&self.derived.lanes, AllyId::Agent(agent.id));
        let lane = match agent.weapon {
            Weapon::Rifle => rules.check(id, agent.pos, aim, self.bodies, self.grid),
            Weapon::Blade => rules.sector.check(id, agent.pos, aim, self.bodies, self.grid),
        };
        (target.id, lane)
    }
}
