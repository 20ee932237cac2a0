//! The solver for a blade: which side of which target to stand on.

use glam::Vec2;

use super::{CANDIDATES, Candidate, Choice, DIRECTIONS, Decision, Rejection, Situation, Terms};
use crate::{
    rules::{lane::AimPoint, lane_rules::LaneRules, sight::LineOfSight},
    tuning::Tuning,
};

impl<Id: Copy + PartialEq> Situation<'_, Id> {
    /// Scores a ring of places round each of the three best targets that can be cut from within the leash.
    ///
    /// `None` if there is no such target. The costs are a rifle's, except that no place is too close.
    pub(crate) fn close_in(
        &self,
        tuning: &Tuning,
        rules: &LaneRules,
        walls: &(impl LineOfSight + ?Sized),
    ) -> Option<Decision> {
        let contact = |target: AimPoint| rules.radius(&self.agent) + target.radius;
        let ring = |target: AimPoint| {
            contact(target)
                + (rules.sector.reach + target.radius - contact(target)).max(0.0) * tuning.blade_stand_off()
        };
        let best_after = |last: Option<Choice>| {
            self.choices(tuning)
                .filter(|it| it.target.aim.distance(self.anchor) < tuning.leash() + ring(it.target))
                .filter(|it| last.is_none_or(|last| it.rank > last.rank))
                .min_by_key(|it| it.rank)
        };
        let first = best_after(None)?;
        let mut in_order = core::iter::successors(Some(first), |&last| best_after(Some(last)));
        let rings = [(); 3].map(|()| in_order.next().unwrap_or(first));

        let ring_of = |index: usize| rings[index.saturating_sub(1) / DIRECTIONS.len()];
        let score = |pos: Vec2, target: AimPoint| {
            let clear = rules.sector.check(self.agent.id, pos, target, self.bodies, walls).verdict.is_clear();
            Terms { lane: if clear { tuning.score_lane() } else { 0.0 }, ..self.costs(pos, tuning, rules) }
        };
        let mut candidates: [Candidate; CANDIDATES] = core::array::from_fn(|index| {
            let target = ring_of(index).target;
            let Some(step) = index.checked_sub(1) else {
                return Candidate { pos: self.agent.pos, score: Ok(score(self.agent.pos, target)) };
            };
            let pos = target.aim + DIRECTIONS[step % DIRECTIONS.len()] * ring(target);
            let in_target = self.aim_points(tuning).any(|target| {
                target.aim.distance(pos) < contact(target) + (ring(target) - contact(target)) / 2.0
            });
            let admitted =
                if in_target { Err(Rejection::Target) } else { self.admit(pos, tuning, rules, walls) };
            Candidate { pos, score: admitted.map(|()| score(pos, target)) }
        });

        // A lane to a target of lower standing counts only if there is none to a higher one.
        let has_lane = |candidate: &Candidate| candidate.score.is_ok_and(|terms| terms.lane > 0.0);
        let standing = |index: usize| ring_of(index).rank.0;
        let highest = candidates.iter().position(has_lane).map(standing);
        for (index, candidate) in candidates.iter_mut().enumerate() {
            if let Ok(terms) = &mut candidate.score
                && Some(standing(index)) != highest
            {
                terms.lane = 0.0;
            }
        }
        let chosen = super::choose(&candidates, tuning);
        Some(Decision { candidates, best_target: ring_of(chosen).target.aim, chosen })
    }
}
