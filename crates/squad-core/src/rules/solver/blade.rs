//! The solver for a blade: which side of which target to stand on.

use glam::Vec2;

use super::{CANDIDATES, Candidate, DIRECTIONS, Decision, Rejection, Situation, Terms};
use crate::{LaneRules, LineOfSight, Tuning, rules::lane::Quarry};

/// A blade stands this share of the way from touching its target to the end of its range, so that a target
/// that is knocked back is still within it.
const STAND_OFF: f32 = 0.5;

impl<Id: Copy + PartialEq> Situation<'_, Id> {
    /// Scores a ring of places round each of the three nearest targets that can be cut from within the leash.
    ///
    /// `None` if there is no such target. The costs are a rifle's, except that no place is too close.
    pub(crate) fn close_in(
        &self,
        tuning: &Tuning,
        rules: &LaneRules,
        walls: &(impl LineOfSight + ?Sized),
    ) -> Option<Decision> {
        let contact = |target: Quarry| rules.radius(&self.agent) + target.radius;
        let ring = |target: Quarry| {
            contact(target) + (rules.sector.reach + target.radius - contact(target)).max(0.0) * STAND_OFF
        };
        // The bits of a positive float sort as the float does, and the index breaks a tie.
        let nearest_after = |last: Option<(u32, usize)>| {
            let choices = self.choices(tuning).enumerate();
            choices
                .filter(|&(_, target)| target.aim.distance(self.anchor) < tuning.leash() + ring(target))
                .map(|(index, target)| ((self.distance_squared(target.aim).to_bits(), index), target))
                .filter(|&(rank, _)| Some(rank) > last)
                .min_by_key(|&(rank, _)| rank)
        };
        let first = nearest_after(None)?;
        let mut nearest = core::iter::successors(Some(first), |&(rank, _)| nearest_after(Some(rank)));
        let rings = [(); 3].map(|()| nearest.next().unwrap_or(first).1);

        let ring_of = |index: usize| rings[index.saturating_sub(1) / DIRECTIONS.len()];
        let score = |pos: Vec2, target: Quarry| {
            let clear = rules.sector.check(self.agent.id, pos, target, self.bodies, walls).verdict.is_clear();
            Terms {
                lane: if clear { tuning.score_lane() } else { 0.0 },
                too_close: 0.0,
                ..self.costs(pos, tuning, rules)
            }
        };
        let candidates: [Candidate; CANDIDATES] = core::array::from_fn(|index| match index.checked_sub(1) {
            None => Candidate { pos: self.agent.pos, score: Ok(score(self.agent.pos, rings[0])) },
            Some(step) => {
                let pos = ring_of(index).aim + DIRECTIONS[step % DIRECTIONS.len()] * ring(ring_of(index));
                let in_target = self.quarries(tuning).any(|target| {
                    target.aim.distance(pos) < contact(target) + (ring(target) - contact(target)) / 2.0
                });
                let admitted =
                    if in_target { Err(Rejection::Target) } else { self.admit(pos, tuning, rules, walls) };
                Candidate { pos, score: admitted.map(|()| score(pos, ring_of(index))) }
            }
        });
        let chosen = super::choose(&candidates, tuning);
        Some(Decision { candidates, best_target: ring_of(chosen).aim, chosen })
    }
}
