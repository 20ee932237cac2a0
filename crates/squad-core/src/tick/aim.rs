//! Aiming: each agent picks a target, checks its lane to it, and turns.

use alloc::vec::Vec;

use glam::Vec2;

use super::{
    Frozen,
    chooser::{Candidate, Chooser},
    sights::{Sights, as_shooter},
};
use crate::{
    Agent, Aim, Body, Mechanism, Squad, Swing, Tuning, Verdict,
    near::{Crowd, Party},
    world::agent::Sight,
};

/// An agent slower than this, in tiles a second, does not turn to face the way that it drifts.
/// Fixed, since it lies under the least legal pace, and only stops a barrel from twitching.
const WALKING: f32 = 0.4;
/// An agent that has a lane looks for a better target after each shot, and once in this many ticks.
/// Fixed, since it bounds the work of a tick, and `keep_target` tunes how readily an agent turns.
pub(super) const RECONSIDER: u64 = 6;

/// `ranking` is room for the foes that one agent considers.
pub(crate) fn aim(frozen: Frozen<'_>, crowd: &mut Crowd, ranking: &mut Vec<Candidate>, squads: &mut [Squad]) {
    let mut sights = [None; Squad::MAX_AGENTS];
    for (number, squad) in squads.iter_mut().enumerate() {
        if squad.is_asleep() {
            continue;
        }
        look(frozen, crowd, ranking, Party::new(number, squad), &mut sights);
        for (agent, &sight) in squad.agents.iter_mut().zip(&sights) {
            agent.sight = sight;
            agent.facing = frozen.derived.aim_turn.towards(agent.facing, where_to_look(agent, squad.aim));
        }
    }
}

/// How much is known of the foes near a squad. Each stage is put off until an agent needs it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Foes {
    Unsought,
    Found,
    Packed,
    /// The threats among them are known, and the hidden ones of a horde are set aside.
    Measured,
}

/// Finds the sight of each agent of a squad.
#[inline]
fn look(
    frozen: Frozen<'_>,
    crowd: &mut Crowd,
    ranking: &mut Vec<Candidate>,
    party: Party<'_>,
    found: &mut [Option<Sight>],
) {
    let (Frozen { derived, walls, targets, .. }, squad) = (frozen, party.squad);
    let is_engaged = squad.designated.is_some() || squad.agents.iter().any(Agent::has_lane);
    if !is_engaged && !crowd.find_marks(party, targets) {
        return found[..squad.agents.len()].fill(None);
    }
    crowd.pack_for_aiming(party);
    if !derived.has(Mechanism::KindGuard) {
        crowd.neighbours.change_allies(|allies| forget_kinds(allies, &derived.tuning));
    }
    let mut foes = if is_engaged { Foes::Unsought } else { Foes::Found };
    for (agent, found) in squad.agents.iter().zip(found) {
        let mut sights = Sights::of(agent, derived, walls);
        if frozen.doors.is_empty() && !crowd.is_plain {
            sights.recall_ray(agent);
        }
        *found = match first_look(frozen, crowd, squad, agent, &sights) {
            Look::Settled(sight) => sight,
            Look::Further { lined_up, designated } => {
                if foes == Foes::Unsought {
                    crowd.find_marks(party, targets);
                }
                if foes < Foes::Packed {
                    crowd.pack_marks();
                    foes = Foes::Packed;
                }
                if foes < Foes::Measured {
                    if lined_up.is_none()
                        && sights.find_in_reach(&crowd.neighbours, |_, _| Some(())).is_none()
                    {
                        *found = designated;
                        continue;
                    }
                    crowd.measure_gaps(party, derived);
                    if crowd.is_horde() {
                        crowd.set_hidden_aside(party, walls.opaque(), derived);
                        crowd.pack_marks();
                    }
                    foes = Foes::Measured;
                }
                let shooter = as_shooter(squad, agent, lined_up.is_some(), derived);
                let (near, is_plain) = (&crowd.neighbours, crowd.is_plain);
                let chooser = Chooser { derived, near, agent, sights: &sights, shooter, is_plain };
                let best = chooser.choose(lined_up.or(designated), ranking);
                best.filter(|best| designated.is_none() || best.lane.verdict.is_clear()).or(designated)
            }
        };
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
        /// Its clear lane to a target that needs another shot.
        lined_up: Option<Sight>,
        /// The blocked lane to the designated target, which it keeps unless another is clear.
        designated: Option<Sight>,
    },
}

#[inline]
fn first_look(frozen: Frozen<'_>, crowd: &Crowd, squad: &Squad, agent: &Agent, sights: &Sights<'_>) -> Look {
    let friends = crowd.neighbours.friends();
    let may_stray = squad.aim == Aim::Auto || frozen.derived.tuning.free_fire_secondary() != 0.0;
    if let Some(mark) = squad.designated.and_then(|id| crowd.mark(id, squad, frozen.targets)) {
        let sight = sights.at(&mark, friends);
        // A holding agent that took another target would have a lane, and so would never move to this one.
        if sight.lane.verdict.is_clear() || squad.is_holding() || !may_stray {
            return Look::Settled(Some(sight));
        }
        return Look::Further { lined_up: None, designated: Some(sight) };
    }
    if !may_stray {
        return Look::Settled(None);
    }
    let kept = agent.sight.filter(|sight| sight.lane.verdict.is_clear()).and_then(|sight| {
        let mark = crowd.mark(sight.foe, squad, frozen.targets).filter(|mark| !mark.doomed)?;
        Some(Sight { outranked: sight.outranked, ..sights.at(&mark, friends) })
            .filter(|sight| sight.lane.verdict.is_clear())
    });
    if kept.is_some() && agent.timers.since_shot > 0 && !frozen.tick.is_multiple_of(RECONSIDER) {
        return Look::Settled(kept);
    }
    Look::Further { lined_up: kept, designated: None }
}
