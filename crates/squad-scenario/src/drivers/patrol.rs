//! A scripted bystander, who walks a round or runs at bullets.

use serde::{Deserialize, Serialize};
use squad_core::{BodyId, BystanderId, Segment, Sim, Vec2, Walk, WalkStatus, Walking};

use super::stride::stride;
use crate::file::is_default;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Patrol {
    bystander: BystanderId,
    /// The next one first.
    #[serde(default, skip_serializing_if = "is_default")]
    stops: Vec<Vec2>,
    #[serde(default, skip_serializing_if = "is_default")]
    chase_bullets: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    walk: Option<Leg>,
}

/// The part of its round that it is on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Leg {
    goal: Vec2,
}

/// More than any bystander's top speed.
const FLAT_OUT: f32 = 100.0;

impl Patrol {
    pub fn new(bystander: BystanderId, stops: Vec<Vec2>, chase_bullets: bool) -> Self {
        Self { bystander, stops, chase_bullets, walk: None }
    }

    pub fn act(&mut self, sim: &mut Sim) {
        let Some(body) = sim.bystander(self.bystander) else { return };
        if let Some(offset) = self.towards_danger(body.pos(), sim) {
            return stride(sim, self.bystander, offset);
        }
        let is_there = |walking: &Walking| {
            walking.status() == WalkStatus::There
                && Some(walking.walk().goal) == self.walk.map(|leg| leg.goal.into())
        };
        if (self.walk.is_none() || body.walking().is_some_and(is_there)) && !self.stops.is_empty() {
            self.walk = Some(Leg { goal: self.stops[0] });
            self.stops.rotate_left(1);
        }
        if let Some(Leg { goal }) = self.walk {
            // It goes at its own top speed. A stop that a new level lacks is refused, and it stands.
            _ = sim.send(self.bystander, Walk::to(goal, FLAT_OUT));
        }
    }

    pub fn forget_stops(&mut self) {
        (self.stops, self.walk) = (Vec::new(), None);
    }

    /// Whether the bystander has died or been removed.
    pub fn is_over(&self, sim: &Sim) -> bool {
        sim.bystander(self.bystander).is_none()
            && !sim.inspect().is_waiting(BodyId::Bystander(self.bystander))
    }

    /// The offset to the nearest point that the nearest bullet has yet to pass, if it runs at bullets.
    fn towards_danger(&self, from: Vec2, sim: &Sim) -> Option<Vec2> {
        let bullets = if self.chase_bullets { sim.bullets() } else { &[] };
        let bullet =
            bullets.iter().min_by(|a, b| a.pos().distance(from).total_cmp(&b.pos().distance(from)))?;
        let rest = Segment::new(bullet.pos(), bullet.path().end());
        Some(rest.at(rest.direction().dot(from - rest.start()).max(0.0)) - from)
    }
}
