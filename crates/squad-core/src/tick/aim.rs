//! Aiming: each agent picks a target, checks its lane to it, and turns.

use alloc::vec::Vec;

use glam::Vec2;

use super::{
    Frozen,
    sights::{Sights, as_shooter},
};
use crate::{
    Agent, Aim, Body, Mechanism, Merit, Shooter, Squad, Swing, Tuning, Verdict,
    near::{Crowd, Mark, Purpose},
    world::agent::Sight,
};

/// An agent slower than this, in tiles a second, does not turn to face the way that it drifts.
/// Fixed, since it lies under the least legal pace, and only stops a barrel from twitching.
const WALKING: f32 = 0.4;
/// An agent that has a lane looks for a better target after each shot, and once in this many ticks.
/// Fixed, since it bounds the work of a tick, and `keep_target` tunes how readily an agent turns.
pub(super) const RECONSIDER: u64 = 6;

/// `ranking` is room for the foes that one agent considers: the index of each one's mark, with its merit.
pub(crate) fn aim(
    frozen: Frozen<'_>,
    crowd: &mut Crowd,
    ranking: &mut Vec<(usize, Merit)>,
    squads: &mut [Squad],
) {
    for (number, squad) in squads.iter_mut().enumerate() {
        let near = crowd.around(number, squad, Purpose::Aiming, frozen.targets);
        if !frozen.derived.has(Mechanism::KindGuard) {
            forget_kinds(&mut near.allies, &frozen.derived.tuning);
        }
        let mut has_marks = false;
        for index in 0..squad.agents.len() {
            let agent = &squad.agents[index];
            let sights = Sights::of(agent, frozen.derived, frozen.walls);
            let sight = match first_look(frozen, crowd, squad, agent, &sights) {
                Look::Settled(sight) => sight,
                Look::Further { lined_up, designated } => {
                    if !core::mem::replace(&mut has_marks, true) {
                        crowd.add_marks(number, squad, Purpose::Aiming, frozen.targets);
                    }
                    let best = choose(
                        frozen,
                        crowd,
                        agent,
                        &sights,
                        as_shooter(squad, agent, lined_up, frozen.derived),
                        ranking,
                    );
                    best.filter(|best| designated.is_none() || best.lane.verdict.is_clear()).or(designated)
                }
            };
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

/// What comes of looking at the designated target, or else at the one that an agent has.
enum Look {
    Settled(Option<Sight>),
    /// It has to weigh the others.
    Further {
        /// Whether it has a clear lane to a target that needs another shot.
        lined_up: bool,
        /// The blocked lane to the designated target, which it keeps unless another is clear.
        designated: Option<Sight>,
    },
}

#[inline]
fn first_look(frozen: Frozen<'_>, crowd: &Crowd, squad: &Squad, agent: &Agent, sights: &Sights<'_>) -> Look {
    let sight_on = |mark: &Mark| sights.at(mark, &crowd.neighbours.allies);
    let may_stray = squad.aim == Aim::Auto || frozen.derived.tuning.free_fire_secondary() != 0.0;
    if let Some(mark) = squad.designated.and_then(|id| crowd.mark(id, squad, frozen.targets)) {
        let sight = sight_on(&mark);
        // A holding agent that took another target would have a lane, and so would never move to this one.
        if sight.lane.verdict.is_clear() || squad.is_holding() || !may_stray {
            return Look::Settled(Some(sight));
        }
        return Look::Further { lined_up: false, designated: Some(sight) };
    }
    if !may_stray {
        return Look::Settled(None);
    }
    let kept = agent.sight.filter(|sight| sight.lane.verdict.is_clear()).and_then(|sight| {
        let mark = crowd.mark(sight.foe, squad, frozen.targets).filter(|mark| !mark.doomed)?;
        Some(Sight { outranked: sight.outranked, ..sight_on(&mark) })
            .filter(|sight| sight.lane.verdict.is_clear())
    });
    if kept.is_some() && agent.timers.since_shot > 0 && !frozen.tick.is_multiple_of(RECONSIDER) {
        return Look::Settled(kept);
    }
    Look::Further { lined_up: kept.is_some(), designated: None }
}

/// The best foe to which the lane is clear. Failing that, the best whose lane is least hopeless.
fn choose(
    frozen: Frozen<'_>,
    crowd: &Crowd,
    agent: &Agent,
    sights: &Sights<'_>,
    shooter: Shooter,
    ranking: &mut Vec<(usize, Merit)>,
) -> Option<Sight> {
    let (derived, near, current) = (frozen.derived, &crowd.neighbours, agent.foe());
    let tuning = &derived.tuning;
    let in_reach = near.marks.iter().enumerate().filter(|(_, mark)| sights.may_reach(mark));
    ranking.clear();
    ranking.extend(in_reach.map(|(index, mark)| (index, shooter.weigh(&mark.as_foe(current), tuning))));

    let mut best: Option<(Prospects, Merit, Sight)> = None;
    // The best is usually the one, so the rest are never sorted. Of two equals, the first in the world goes first.
    let order = |a: &(usize, Merit), b: &(usize, Merit)| a.1.compare(&b.1).then(b.0.cmp(&a.0));
    while let Some(place) = (0..ranking.len()).max_by(|&a, &b| order(&ranking[a], &ranking[b])) {
        let (index, merit) = ranking.swap_remove(place);
        let sight = sights.at(&near.marks[index], &near.allies);
        let Some(prospects) = Prospects::of(sight.lane.verdict, merit.standing.needed) else { continue };
        if best.is_none_or(|(best, ..)| prospects < best) {
            best = Some((prospects, merit, sight));
        }
        if sight.lane.verdict.is_clear() {
            break;
        }
    }
    let (_, merit, sight) = best?;
    let within_a_move =
        derived.gun(agent.weapon).rules.range.max(tuning.weapon_range()) + tuning.widest_ring();
    // A better foe that is still in the ranking lost only for the time that it takes to turn, which no move mends.
    let outranked = near.marks.iter().enumerate().any(|(index, mark)| {
        mark.as_foe(current).standing(tuning) > merit.standing
            && mark.pos.distance(shooter.pos) <= within_a_move
            && ranking.iter().all(|&(unchecked, _)| unchecked != index)
    });
    Some(Sight { outranked, ..sight })
}

/// What an agent can hope for from a lane, from the most to the least.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Prospects {
    Shot,
    /// The lane reserve will move the ally.
    BehindAlly,
    /// The foe is doomed, and is worth watching only in case the bullets miss.
    Spare,
    SpareBehindAlly,
    Unarmed,
    BehindWall,
}

impl Prospects {
    fn of(verdict: Verdict, needed: bool) -> Option<Self> {
        Some(match (verdict, needed) {
            (Verdict::Clear, true) => Self::Shot,
            (Verdict::Clear, false) => Self::Spare,
            (Verdict::Ally(_) | Verdict::Guard(_), true) => Self::BehindAlly,
            (Verdict::Ally(_) | Verdict::Guard(_), false) => Self::SpareBehindAlly,
            (Verdict::TooClose | Verdict::NeverArms, _) => Self::Unarmed,
            (Verdict::Wall, _) => Self::BehindWall,
            (Verdict::Range, _) => return None,
        })
    }
}
