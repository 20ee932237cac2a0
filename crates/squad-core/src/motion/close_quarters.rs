//! Close quarters: a squad that stands gives ground as one body to anything solid that comes too near.

use glam::Vec2;

use super::steering::Surroundings;
use crate::{
    body::agent::{Agent, Errand},
    squad::{Squad, formation},
    time::to_ticks,
};

/// The push is at its strongest this far inside the least distance, and so is the pull this far outside the huddle.
const EASE: f32 = 0.4;

impl Surroundings<'_> {
    /// Notes whether a squad is pressed. Its guns then stand, since their slots may be under the foe's feet.
    pub(super) fn note_pressure(&self, squad: &mut Squad, agents: &mut [Agent]) {
        squad.pressed = if squad.is_holding() { squad.pressed.saturating_sub(1) } else { 0 };
        if !squad.is_holding() || !self.near.obstacles.iter().any(|obstacle| obstacle.solid) {
            return;
        }
        let leash = self.config.tuning.leash();
        for agent in agents.iter_mut().filter(|agent| !agent.has_blade()) {
            if self.recoil(agent).is_some() {
                squad.pressed = to_ticks(self.config.tuning.huddle_time());
                if agent.errand == Errand::ToSlot && agent.lag <= leash {
                    agent.errand = Errand::Standing;
                }
            }
        }
    }

    /// Away from what is too near, and back towards the others, as a share of top speed.
    pub(super) fn give_ground(&self, squad: &Squad, agents: &[Agent], agent: &Agent) -> Vec2 {
        let Some((middle, radius)) = formation::huddle(squad.pressed, agents, agent, &self.config.tuning)
        else {
            return Vec2::ZERO;
        };
        if agent.errand == Errand::ToSlot {
            return Vec2::ZERO;
        }
        let (inwards, distance) = (middle - agent.body.pos).normalize_and_length();
        let pull = if distance > radius && self.grid.sees(agent.body.pos, middle) {
            inwards * ((distance - radius) / EASE).min(2.0)
        } else {
            Vec2::ZERO
        };
        self.recoil(agent).unwrap_or_default() + pull
    }

    /// The push from every solid body in sight that is inside an agent's least distance, if there is one.
    fn recoil(&self, agent: &Agent) -> Option<Vec2> {
        let (tuning, pos) = (&self.config.tuning, agent.body.pos);
        let least = agent.weapon.rules.least_distance(tuning);
        let pushes = self.near.obstacles.iter().filter(|it| it.solid).filter_map(|it| {
            let depth = least + (it.radius - tuning.target_radius()).max(0.0) - it.centre.distance(pos);
            (depth > 0.0 && self.grid.sees(pos, it.centre))
                .then(|| (pos - it.centre).normalize_or(Vec2::Y) * (depth / EASE).min(1.0))
        });
        pushes.reduce(|sum, push| sum + push).map(|sum| sum.clamp_length_max(1.0))
    }
}
