//! Close quarters: a squad that stands gives ground as one body to anything solid that comes too near, and a launcher
//! keeps further off.

use glam::Vec2;

use super::{intent::Intent, steering::Surroundings};
use crate::{
    body::agent::{Agent, Errand, Sight},
    rules::lane::Verdict,
    space::Space,
    squad::{Squad, formation},
    time::to_ticks,
};

/// The push is at its strongest this far inside the least distance, and so is the pull this far outside the huddle.
const EASE: f32 = 0.4;
/// An agent that gives ground slows down over this distance before it touches a squadmate.
const BRAKING: f32 = 0.15;

/// Has each launcher of a squad that stands keep far enough from an oncoming foe for its shell to arm. The solver's posts
/// are no use for that, since the foe is too near again by the time that the launcher gets to one.
#[inline]
pub(super) fn back_launchers_off(space: &Space, squad: &Squad, agents: &[Agent], intents: &mut [Intent]) {
    let backing_off = |agent: &Agent| {
        let Sight { foe, lane, .. } = agent.sight.as_ref().filter(|it| it.lane.shot.bursts())?;
        let foe = space.foe(*foe, squad)?;
        let away = (agent.body.pos - foe.pos).normalize_or_zero();
        let is_threat =
            foe.velocity.dot(away) > 0.0 && !matches!(lane.verdict, Verdict::Wall | Verdict::NeverArms);
        let spare = lane.path.length() - lane.shot.arming - foe.radius;
        is_threat.then(|| away * (1.0 - spare / EASE).clamp(0.0, 1.0))
    };
    let stands = |agent: &Agent| squad.is_holding() && agent.errand != Errand::ToSlot;
    for (agent, intent) in agents.iter().zip(intents).filter(|(agent, _)| stands(agent)) {
        intent.backing_off = backing_off(agent).unwrap_or_default();
    }
}

impl Surroundings<'_> {
    /// Notes whether a squad is pressed. Its guns then stand, since their slots may be under the foe's feet.
    pub(super) fn note_pressure(&self, squad: &mut Squad, agents: &mut [Agent]) {
        squad.pressed = if squad.is_holding() { squad.pressed.saturating_sub(1) } else { 0 };
        if !squad.is_holding() || !self.near.obstacles.iter().any(|obstacle| obstacle.solid) {
            return;
        }
        let (leash, mut is_pressed) = (self.config.tuning.leash(), false);
        for agent in agents.iter_mut().filter(|agent| !agent.has_blade()) {
            let may_stop = agent.errand == Errand::ToSlot && agent.lag <= leash;
            if (may_stop || !is_pressed) && self.pushes(agent).next().is_some() {
                (is_pressed, squad.pressed) = (true, to_ticks(self.config.tuning.huddle_time()));
                if may_stop {
                    agent.errand = Errand::Standing;
                }
            }
        }
    }

    /// Away from what is too near, and back towards the others, as a share of top speed.
    pub(super) fn give_ground(&self, squad: &Squad, agents: &[Agent], agent: &Agent, recoil: Vec2) -> Vec2 {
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
        recoil + pull
    }

    /// Stops an agent that backs away from a foe at the squadmate behind it, once the squad has a wall at its back. Two who
    /// are squeezed together in a corner are each too near the other's muzzle to fire.
    pub(super) fn stop_at_squadmates(
        &self,
        agents: &[Agent],
        agent: &Agent,
        recoil: Vec2,
        velocity: Vec2,
    ) -> Vec2 {
        let Some(away) = recoil.try_normalize() else { return velocity };
        let (pos, room) = (agent.body.pos, agent.body.room);
        let behind = agents.iter().filter(|mate| (mate.body.pos - pos).dot(away) > 0.0);
        let queue = 2.0 * room * (behind.clone().count() + 1) as f32;
        if self.grid.sees(pos, pos + away * queue) {
            return velocity;
        }
        let gap = |mate: &Agent| mate.body.pos.distance(pos) - mate.body.room - room;
        let freedom = behind.map(|mate| gap(mate) / BRAKING).fold(1.0, f32::min).max(0.0);
        velocity - away * velocity.dot(away).max(0.0) * (1.0 - freedom)
    }

    /// The sum of the pushes on an agent of a pressed squad, as a share of top speed.
    pub(super) fn recoil(&self, squad: &Squad, agent: &Agent) -> Vec2 {
        if squad.pressed == 0 {
            return Vec2::ZERO;
        }
        self.pushes(agent).reduce(|sum, push| sum + push).unwrap_or_default().clamp_length_max(1.0)
    }

    /// The push from each solid body in sight that is inside an agent's least distance.
    fn pushes(&self, agent: &Agent) -> impl Iterator<Item = Vec2> {
        let (tuning, pos) = (&self.config.tuning, agent.body.pos);
        let least = agent.weapon.rules.least_distance(tuning);
        self.near.obstacles.iter().filter(|it| it.solid).filter_map(move |it| {
            let depth = least + (it.radius - tuning.target_radius()).max(0.0) - it.centre.distance(pos);
            (depth > 0.0 && self.grid.sees(pos, it.centre))
                .then(|| (pos - it.centre).normalize_or(Vec2::Y) * (depth / EASE).min(1.0))
        })
    }
}
