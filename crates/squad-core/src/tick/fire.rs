//! Aim and fire: each agent picks a target, turns to it, and shoots if its lane is clear.

use alloc::vec::Vec;

use glam::Vec2;
use tile_map::Grid;

use crate::{
    Agent, Aim, AllyId, Bullet, BulletId, Event, Lane, LaneRules, Sim, Squad, Swing, Target, TargetId,
    Verdict, Weapon,
    rules::lead,
    sim::{
        derived::Derived,
        nearby::{Neighbours, Purpose, World},
        state::find_target,
    },
};

/// An agent slower than this, in tiles a second, does not turn to face the way that it drifts.
const WALKING: f32 = 0.4;
/// The rank of a target that is out of reach, or has been checked.
const PASSED: u64 = u64::MAX;

impl Sim {
    pub(crate) fn aim_and_fire(&mut self) {
        let Self { state, derived, scratch, events, .. } = self;
        let world = World { bodies: &scratch.bodies, lanes: &[], targets: &state.targets };
        for (number, squad) in state.squads.iter_mut().enumerate() {
            let near = Neighbours { world, picks: scratch.nearby.picks(number, squad, Purpose::Aiming) };
            scratch.marks.clear();
            near.targets().for_each(|target| scratch.marks.push(Mark::of(target)));
            let field = FieldOfFire { grid: &state.grid, derived, near, marks: &scratch.marks };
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

/// What aiming needs to know of a target.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    id: TargetId,
    pos: Vec2,
    velocity: Option<Vec2>,
}

impl Mark {
    #[inline]
    pub fn of(target: &Target) -> Self {
        Self {
            id: target.id,
            pos: target.pos,
            velocity: (target.velocity != Vec2::ZERO).then_some(target.velocity),
        }
    }

    /// A rifle leads its target. A blade goes for where it is.
    #[inline]
    pub fn aim_point(&self, agent: &Agent, derived: &Derived) -> Vec2 {
        let LaneRules { muzzle_offset, bullet_speed, .. } = derived.lanes;
        match self.velocity {
            Some(velocity) if agent.weapon == Weapon::Rifle => {
                lead::aim_point(agent.pos, muzzle_offset, bullet_speed, self.pos, velocity)
            }
            _ => self.pos,
        }
    }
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
    near: Neighbours<'a>,
    marks: &'a [Mark],
}

impl FieldOfFire<'_> {
    fn pick(&self, squad: &Squad, agent: &Agent, ranking: &mut Vec<u64>) -> Option<(TargetId, Lane)> {
        let may_stray = squad.aim == Aim::Auto || self.derived.tuning.free_fire_secondary() != 0.0;
        let Some(designated) = squad.designated.and_then(|id| find_target(self.near.world.targets, id))
        else {
            return if may_stray { self.nearest(agent, ranking) } else { None };
        };
        let primary = self.check(agent, &Mark::of(designated));
        // A holding agent that took another target would have a lane, and so would never move to this one.
        if primary.1.verdict.is_clear() || squad.is_holding() || !may_stray {
            return Some(primary);
        }
        self.nearest(agent, ranking).filter(|(_, lane)| lane.verdict.is_clear()).or(Some(primary))
    }

    /// The nearest target with a clear lane; failing that, one that only an ally blocks; failing that, any.
    fn nearest(&self, agent: &Agent, ranking: &mut Vec<u64>) -> Option<(TargetId, Lane)> {
        let reach = 0.01
            + match agent.weapon {
                Weapon::Rifle => self.derived.lanes.range + self.derived.lanes.muzzle_offset,
                Weapon::Blade => self.derived.lanes.sector.range(),
            };
        // The bits of a positive float sort as the float does, and the index below them breaks a tie.
        let rank = |(index, mark): (usize, &Mark)| {
            let in_reach = mark.aim_point(agent, self.derived).distance_squared(agent.pos) <= reach * reach;
            let rank = u64::from(mark.pos.distance_squared(agent.pos).to_bits()) << 32 | index as u64;
            core::hint::select_unpredictable(in_reach, rank, PASSED)
        };
        ranking.clear();
        ranking.extend(self.marks.iter().enumerate().map(rank));
        let (mut behind_ally, mut behind_wall) = (None, None);
        // The nearest is usually the one, so the rest are never sorted.
        while let Some(rank) = ranking.iter().copied().min().filter(|&rank| rank != PASSED) {
            ranking[rank as u32 as usize] = PASSED;
            let sight = self.check(agent, &self.marks[rank as u32 as usize]);
            match sight.1.verdict {
                Verdict::Clear => return Some(sight),
                Verdict::Ally(_) | Verdict::Guard(_) => behind_ally = behind_ally.or(Some(sight)),
                Verdict::Wall => behind_wall = behind_wall.or(Some(sight)),
                Verdict::Range => {}
            }
        }
        behind_ally.or(behind_wall)
    }

    #[inline]
    fn check(&self, agent: &Agent, target: &Mark) -> (TargetId, Lane) {
        let aim = target.aim_point(agent, self.derived);
        let (rules, id) = (&self.derived.lanes, AllyId::Agent(agent.id));
        let lane = match agent.weapon {
            Weapon::Rifle => rules.check_among(id, agent.pos, aim, self.near.bodies(), self.grid),
            Weapon::Blade => rules.sector.check(id, agent.pos, aim, self.near.bodies(), self.grid),
        };
        (target.id, lane)
    }
}
