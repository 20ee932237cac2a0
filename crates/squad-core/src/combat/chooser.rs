//! Choosing a foe: one agent tries the foes near it in order of merit, until it has a lane to one.

use alloc::vec::Vec;
use core::cmp::Ordering;

use glam::Vec4;

use super::{aimer::Aimer, foes::NearFoes};
use crate::{
    body::agent::{Agent, Sight},
    rules::{
        choice::{Foe, Merit, Shooter},
        friends::{self, Friends},
        guard::ROUNDING,
        lane::Verdict,
    },
    space::{Space, foe::NearFoe},
    squad::Squad,
    stats::config::Config,
};

pub(super) struct Chooser<'a> {
    pub config: &'a Config,
    pub space: &'a Space,
    pub squad: &'a Squad,
    pub near: &'a NearFoes,
    pub friends: Friends<'a>,
    pub agent: &'a Agent,
    pub aimer: &'a Aimer<'a>,
    pub shooter: Shooter,
}

/// One of the foes, with its merit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contender {
    /// The greater is tried first. Of two equals, that is the earlier foe.
    order: u128,
    index: u32,
    merit: Merit,
}

impl Contender {
    #[inline]
    fn new(index: usize, merit: Merit) -> Self {
        let index = index as u32;
        Self { order: merit.rank() << u32::BITS | u128::from(!index), index, merit }
    }
}

/// A foe with its merit.
#[derive(Clone, Copy)]
struct Ranked<'a>(&'a NearFoe, Merit);

impl Ranked<'_> {
    /// The greater is tried first. Of two equals, that is the first in the world.
    #[inline]
    fn compare(&self, other: &Self) -> Ordering {
        self.1
            .compare(&other.1)
            .then_with(|| NearFoe::order_of(other.0.id).cmp(&NearFoe::order_of(self.0.id)))
    }
}

impl<'a> Chooser<'a> {
    /// The best foe to which the lane is clear. Failing that, the best whose lane is least hopeless.
    ///
    /// `known` is a sight that the agent has just checked.
    #[inline]
    pub fn choose(&self, known: Option<&Sight>, ranking: &mut Vec<Contender>) -> Option<Sight> {
        let foes = &self.near.list;
        self.list_candidates(known, ranking);
        let (mut best, mut last_tried): (Option<(Prospects, Ranked<'_>, Sight)>, _) = (None, None);
        for tries in 0..ranking.len() {
            // The best is usually the one, so the rest are sorted only if it is not.
            let place = match tries {
                0 => (0..ranking.len()).max_by_key(|&place| ranking[place].order)?,
                _ => {
                    if tries == 1 {
                        ranking.sort_unstable_by_key(|candidate| candidate.order);
                    }
                    ranking.len() - 1
                }
            };
            let Contender { index, merit, .. } = ranking.swap_remove(place);
            let foe = Ranked(&foes[index as usize], merit);
            // Nothing is more hopeless than a wall.
            if foe.0.is_hidden && best.is_some() {
                continue;
            }
            let sight = known.filter(|known| known.foe == foe.0.id).copied();
            let sight = sight.unwrap_or_else(|| {
                if foe.0.is_hidden {
                    return self.aimer.at_hidden(foe.0);
                }
                let mut sight = self.aimer.at(foe.0, self.friends);
                self.aimer.mind_lesser_foes(&mut sight, foe.0, self.friends, (self.space, self.squad));
                sight
            });
            let Some(prospects) = Prospects::of(sight.lane.verdict, foe.1.standing.needed) else { continue };
            if best.is_none_or(|(best, ..)| prospects < best) {
                best = Some((prospects, foe, sight));
            }
            if sight.lane.verdict.is_clear() {
                last_tried = Some(foe);
                break;
            }
        }
        let has_hope = best.is_some_and(|(prospects, ..)| prospects < Prospects::BehindWall);
        let mut best = best.map(|(_, foe, sight)| (foe, sight));
        if !has_hope && !self.near.horde.is_empty() {
            best = self.best_behind_walls(best);
        }
        let (foe, sight) = best?;
        Some(Sight { outranked: self.is_outranked(foe.1, last_tried), ..sight })
    }

    /// Lists each foe in reach that could be tried. The trying ends at a clear lane, so none is if it loses to the foe
    /// of a known one.
    #[inline]
    fn list_candidates(&self, known: Option<&Sight>, ranking: &mut Vec<Contender>) {
        let (foes, tuning) = (&self.near.list, &self.config.tuning);
        // A crowd can make up for any distance.
        let weighs_all = self.space.no_shortcuts || self.agent.weapon.rules.shot.bursts();
        let clear = known.filter(|known| known.lane.verdict.is_clear() && !weighs_all);
        let kept = clear.and_then(|known| foes.iter().position(|foe| foe.id == known.foe));
        let kept = kept.map(|index| (index, self.weigh(&foes[index]).1));
        let may_win = |index: usize, foe: &NearFoe| {
            kept.is_none_or(|(kept, merit)| {
                let is_near = foe.pos.distance_squared(self.shooter.pos) <= furthest_rival_squared(merit);
                (index != kept) & (is_near | (foe.as_foe(None).standing(tuning) > merit.standing))
            })
        };
        ranking.clear();
        ranking.extend(kept.map(|(index, merit)| Contender::new(index, merit)));
        self.aimer.find_in_reach::<()>(
            self.near,
            #[inline(always)]
            |index, foe| {
                if may_win(index, foe) {
                    ranking.push(Contender::new(index, self.weigh(foe).1));
                }
                None
            },
        );
    }

    #[inline]
    fn weigh(&self, foe: &'a NearFoe) -> Ranked<'a> {
        let crowd =
            self.aimer.crowd_round(foe, |area, visit| self.space.for_each_foe(area, self.squad.team, visit));
        Ranked(foe, self.shooter.weigh(&Foe { crowd, ..foe.as_foe(self.agent.foe()) }, &self.config.tuning))
    }

    /// The best of the hidden foes that are in range, and of one other that is behind a wall. Those of the horde that are
    /// not hidden have been tried, and none can beat that one.
    fn best_behind_walls(&self, mut best: Option<(Ranked<'a>, Sight)>) -> Option<(Ranked<'a>, Sight)> {
        if best.is_some_and(|(Ranked(_, merit), _)| {
            merit.in_time && Some(merit.standing) > self.near.best_hidden
        }) {
            return best;
        }
        let furthest_squared = |best: &Option<(Ranked<'_>, Sight)>| match best {
            Some((Ranked(_, merit), _)) if merit.in_time && Some(merit.standing) >= self.near.best_hidden => {
                furthest_rival_squared(*merit)
            }
            _ => f32::INFINITY,
        };
        let NearFoes { horde, horde_quads, .. } = self.near;
        let find =
            |id| horde.binary_search_by_key(&NearFoe::order_of(id), |foe| NearFoe::order_of(foe.id)).ok();
        let current = self.agent.foe().and_then(find);
        let mut consider = |foe: &'a NearFoe| {
            if self.aimer.may_reach(foe)
                && let ranked = self.weigh(foe)
                && best.is_none_or(|(best, _)| ranked.compare(&best).is_gt())
                && let sight = self.aimer.at_hidden(foe)
                && sight.lane.verdict == Verdict::Wall
            {
                best = Some((ranked, sight));
            }
            furthest_squared(&best)
        };
        // The foe that it has gets a bonus for being kept, and is likely to win.
        let mut within = current.map_or(f32::INFINITY, |index| consider(&horde[index]));
        let (pos, furthest) = (self.shooter.pos, Vec4::splat(libm::sqrtf(within)));
        let visit = |index, foe: &'a NearFoe| {
            if foe.pos.distance_squared(pos) <= within && Some(index) != current {
                within = consider(foe);
            }
            None::<()>
        };
        friends::find(horde, horde_quads, |quad| quad.near(pos, furthest), visit);
        best
    }

    /// Whether a move could win a foe of higher standing. `last_tried` is the foe with which the trying ended early.
    #[inline]
    fn is_outranked(&self, chosen: Merit, last_tried: Option<Ranked<'_>>) -> bool {
        let (tuning, current) = (&self.config.tuning, self.agent.foe());
        let within_a_move = self.agent.weapon.rules.range.max(tuning.weapon_range()) + tuning.widest_ring();
        // A better foe that was never tried lost only for the time that it takes to turn, which no move mends.
        let is_untried = |foe| {
            last_tried.is_some_and(|last| self.aimer.may_reach(foe) && self.weigh(foe).compare(&last).is_lt())
        };
        let outranks = |foe: &'a NearFoe| {
            foe.as_foe(current).standing(tuning) > chosen.standing
                && foe.pos.distance(self.shooter.pos) <= within_a_move
                && !is_untried(foe)
        };
        self.near.best_listed > chosen.standing && self.near.list.iter().any(outranks)
            || self.near.best_hidden > Some(chosen.standing) && self.near.horde.iter().any(outranks)
    }
}

/// Turning only costs, so a foe that is in time loses to none of its standing from further off than its own whole cost.
#[inline]
fn furthest_rival_squared(merit: Merit) -> f32 {
    let furthest = (ROUNDING - merit.total()).max(0.0);
    furthest * furthest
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
    BehindFoe,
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
            (Verdict::Foe(_), _) => Self::BehindFoe,
            (Verdict::Wall, _) => Self::BehindWall,
            (Verdict::Range, _) => return None,
        })
    }
}
