//! A scripted bystander, who walks a round or runs at bullets.

use serde::{Deserialize, Serialize};
use squad_core::{BodyId, BystanderId, Segment, Sim, Vec2};

use super::walk::{Walk, room, stride};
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
    walk: Option<Walk>,
}

impl Patrol {
    pub fn new(bystander: BystanderId, stops: Vec<Vec2>, chase_bullets: bool) -> Self {
        Self { bystander, stops, chase_bullets, walk: None }
    }

    pub fn act(&mut self, sim: &mut Sim) {
        let Some(body) = sim.bystander(self.bystander) else { return };
        let offset = self.offset(body.pos(), room(body.body_def(), sim), sim);
        stride(sim, self.bystander, offset);
    }

    pub fn forget_stops(&mut self) {
        (self.stops, self.walk) = (Vec::new(), None);
    }

    pub fn observe(&mut self, sim: &Sim) {
        self.walk.iter_mut().for_each(|walk| walk.observe(sim));
    }

    /// Whether the bystander has died or been removed.
    pub fn is_over(&self, sim: &Sim) -> bool {
        sim.bystander(self.bystander).is_none()
            && !sim.inspect().is_waiting(BodyId::Bystander(self.bystander))
    }

    /// The offset to where it wants to be.
    fn offset(&mut self, from: Vec2, radius: f32, sim: &Sim) -> Vec2 {
        let bullets = if self.chase_bullets { sim.bullets() } else { &[] };
        if let Some(bullet) =
            bullets.iter().min_by(|a, b| a.pos().distance(from).total_cmp(&b.pos().distance(from)))
        {
            // The nearest point that the bullet has yet to pass is the most dangerous place to run to.
            let rest = Segment::new(bullet.pos(), bullet.path().end());
            return rest.at(rest.direction().dot(from - rest.start()).max(0.0)) - from;
        }
        let offset = self.walk.as_mut().and_then(|walk| walk.next(from, radius, sim));
        if offset.is_none() && !self.stops.is_empty() {
            self.walk = Some(Walk::to(self.stops[0]));
            self.stops.rotate_left(1);
        }
        offset.unwrap_or_default()
    }
}
