//! The solver for a blade: which side of which target to stand on.

use glam::Vec2;

use super::{CANDIDATES, Candidate, DIRECTIONS, Decision, Rejection, Situation, Terms};
use crate::{LaneRules, LineOfSight, Tuning};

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
        let contact = tuning.body_radius() + tuning.target_radius();
        let radius = contact + (rules.sector.range() - contact).max(0.0) * STAND_OFF;
        let targets = self.designated.as_ref().map_or(self.targets, core::slice::from_ref);
        let key = |(index, target): (usize, &Vec2)| (self.distance_squared(*target).to_bits(), index);
        let in_leash = || {
            targets
                .iter()
                .enumerate()
                .filter(|(_, target)| target.distance(self.anchor) < tuning.leash() + radius)
        };
        let first = in_leash().map(key).min()?;
        let mut nearest = core::iter::successors(Some(first), |&last| {
            in_leash().map(key).filter(|&other| other > last).min()
        });
        let rings = [(); 3].map(|()| targets[nearest.next().unwrap_or(first).1]);

        let ring_of = |index: usize| rings[index.saturating_sub(1) / DIRECTIONS.len()];
        let score = |pos: Vec2, target: Vec2| {
            let clear =
                rules.sector.check(self.agent.id, pos, target, self.bodies.iter(), walls).verdict.is_clear();
            Terms {
                lane: if clear { tuning.score_lane() } else { 0.0 },
                too_close: 0.0,
                ..self.costs(pos, tuning, rules)
            }
        };
        let candidates: [Candidate; CANDIDATES] = core::array::from_fn(|index| match index.checked_sub(1) {
            None => Candidate { pos: self.agent.pos, score: Ok(score(self.agent.pos, rings[0])) },
            Some(step) => {
                let pos = ring_of(index) + DIRECTIONS[step % DIRECTIONS.len()] * radius;
                let in_target = self
                    .targets
                    .iter()
                    .any(|target| target.distance(pos) < contact + (radius - contact) / 2.0);
                let admitted =
                    if in_target { Err(Rejection::Target) } else { self.admit(pos, tuning, walls) };
                Candidate { pos, score: admitted.map(|()| score(pos, ring_of(index))) }
            }
        });
        let chosen = super::choose(&candidates, tuning);
        Some(Decision { candidates, best_target: ring_of(chosen), chosen })
    }
}
