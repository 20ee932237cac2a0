//! Whether the bullets in flight could reach a body as it would be after a change.

use glam::Vec2;

use super::Changing;
use crate::{
    body::BodyState,
    rules::{guard, segment::Segment},
    time::TICK,
    tuning::mechanism::Mechanism,
};

impl Changing<'_> {
    /// Whether a body would pass the guard against the rest of every bullet's flight, and every shell's blast.
    pub(super) fn is_safe(&self, body: &BodyState) -> bool {
        self.is_safe_with(body, self.settings.tuning().lane_half_width())
    }

    /// The same for bullets of another half width.
    pub(super) fn is_safe_with(&self, body: &BodyState, half_width: f32) -> bool {
        if [Mechanism::TriggerGuard, Mechanism::Waiting]
            .into_iter()
            .any(|it| self.settings.without.contains(it))
        {
            return true;
        }
        let top_speed = body.speed_limit(body.top_speed);
        // Bodies move before bullets do, which is a tick's head start. Half the usual room for rounding lets a
        // bullet that only just passed the guard when it was fired pass here too.
        let needed = |width: f32| body.radius + width + top_speed * TICK + guard::ROUNDING / 2.0;
        self.bullets.iter().filter(|bullet| body.is_guarded() && bullet.side.spares(&body.as_ally())).all(
            |bullet| {
                let rest = Segment::new(bullet.pos(), bullet.path.end());
                let approach = |start: f32| {
                    guard::closest_approach(
                        rest.locate(body.pos),
                        (start, rest.length()),
                        top_speed / bullet.speed,
                    )
                };
                let until_armed =
                    if bullet.lobbed { rest.length() } else { (bullet.arming - bullet.flown).max(0.0) };
                (bullet.lobbed || bullet.exempts(body.id) || approach(0.0) > needed(half_width))
                    && (bullet.blast_radius == 0.0 || approach(until_armed) > needed(bullet.blast_radius))
            },
        )
    }

    /// Every point at which a guarded body stands or is about to, with that body.
    pub(super) fn occupied(&self) -> impl Iterator<Item = (&BodyState, Vec2)> {
        let guarded = self.bodies.guarded().chain(self.bodies.entering());
        let steps = guarded
            .flat_map(|body| [body.pos].into_iter().chain(body.next_step()).map(move |pos| (body, pos)));
        steps.chain(self.queue.places(self.bodies))
    }
}
