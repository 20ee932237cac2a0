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
    let derived = frozen.derived;
    for (number, squad) in squads.iter_mut().enumerate().filter(|(_, squad)| !squad.is_asleep()) {
        let party = Party::new(number, squad);
        let is_engaged = squad.designated.is_some() || squad.agents.iter().any(Agent::has_lane);
        if is_engaged || crowd.find_marks(party) {
            crowd.pack_for_aiming(party);
            if !derived.has(Mechanism::KindGuard) {
                crowd.neighbours.change_allies(|allies| forget_kinds(allies, &derived.tuning));
            }
            let foes = if is_engaged { Foes::Unsought } else { Foes::Found };
            let mut lookout = Lookout { frozen, crowd, ranking, number, foes };
            (0..squad.agents.len()).for_each(|index| lookout.look(squad, index));
        } else {
            squad.agents.iter_mut().for_each(|agent| agent.sight = None);
        }
        for agent in &mut squad.agents {
            agent.facing = derived.aim_turn.towards(agent.facing, where_to_look(agent, squad.aim));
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

/// Finds sights for the agents of one squad, whose friends have been packed.
struct Lookout<'a> {
    frozen: Frozen<'a>,
    crowd: &'a mut Crowd,
    ranking: &'a mut Vec<Candidate>,
    /// The squad's place in the order of squads.
    number: usize,
    foes: Foes,
}

impl Lookout<'_> {
    /// An agent looks at the designated foe, or else at the one that it has. It weighs the others only if it must.
    #[inline]
    fn look(&mut self, squad: &mut Squad, index: usize) {
        let Frozen { tick, derived, walls, doors, .. } = self.frozen;
        let mut sights = Sights::of(&squad.agents[index], derived, walls);
        if doors.is_empty() && !self.crowd.is_plain {
            sights.recall_ray(&squad.agents[index]);
        }
        let may_stray = squad.aim == Aim::Auto || derived.tuning.free_fire_secondary() != 0.0;
        if let Some(mark) = squad.designated.and_then(|id| self.crowd.mark(id, squad)) {
            let sight = sights.at(&mark, self.crowd.neighbours.friends());
            // A holding agent that took another target would have a lane, and so would never move to this one.
            let is_settled = sight.lane.verdict.is_clear() || squad.is_holding() || !may_stray;
            let other = if is_settled { None } else { self.choose(squad, index, &sights, Some(&sight)) };
            squad.agents[index].sight = other.filter(|other| other.lane.verdict.is_clear()).or(Some(sight));
        } else if may_stray {
            let is_checked = self.check_again(squad, index, &sights);
            let agent = &squad.agents[index];
            let keeps_it = is_checked && agent.has_lane() && agent.timers.since_shot > 0;
            if !keeps_it || tick.is_multiple_of(RECONSIDER) {
                let known = agent.sight.as_ref().filter(|_| is_checked);
                squad.agents[index].sight = self.choose(squad, index, &sights, known);
            }
        } else {
            squad.agents[index].sight = None;
        }
    }

    /// Brings an agent's sight up to date, if it was clear and its foe needs another shot, and says whether it did.
    #[inline]
    fn check_again(&self, squad: &mut Squad, index: usize, sights: &Sights<'_>) -> bool {
        let foe = squad.agents[index].foe().filter(|_| squad.agents[index].has_lane());
        if let Some(mark) = foe.and_then(|id| self.crowd.mark(id, squad))
            && !mark.doomed
            && let Some(sight) = &mut squad.agents[index].sight
        {
            sights.renew(sight, &mark, self.crowd.neighbours.friends());
            return true;
        }
        false
    }

    /// The best sight that an agent can have. `known` is one that it has just checked.
    #[inline(never)]
    fn choose(
        &mut self,
        squad: &Squad,
        index: usize,
        sights: &Sights<'_>,
        known: Option<&Sight>,
    ) -> Option<Sight> {
        let Self { frozen: Frozen { derived, walls, .. }, crowd, number, .. } = self;
        let (agent, is_lined_up) = (&squad.agents[index], known.is_some_and(|it| it.lane.verdict.is_clear()));
        if self.foes < Foes::Measured {
            let party = Party::new(*number, squad);
            if self.foes == Foes::Unsought {
                crowd.find_marks(party);
            }
            if self.foes < Foes::Packed {
                crowd.pack_marks();
                self.foes = Foes::Packed;
            }
            if !is_lined_up {
                sights.find_in_reach(&crowd.neighbours, |_, _| Some(()))?;
            }
            crowd.measure_gaps(party, derived);
            if crowd.is_horde(squad) {
                crowd.sift_horde(squad, walls.opaque(), derived);
            }
            crowd.find_best_standing(&derived.tuning);
            self.foes = Foes::Measured;
        }
        let (shooter, near) = (as_shooter(squad, agent, is_lined_up, derived), &crowd.neighbours);
        Chooser { derived, near, agent, sights, shooter, is_plain: crowd.is_plain }
            .choose(known, self.ranking)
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
