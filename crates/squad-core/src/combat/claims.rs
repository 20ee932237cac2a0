//! No overkill: each bullet claims its damage from the foe that it was fired at, for as long as it is on course.

use crate::{
    body::{BodyState, store::Bodies},
    bullet::Bullet,
    rules::segment::Segment,
    time::TICK,
    tuning::Tuning,
};

/// Counts every claim afresh, so that a bullet that has missed, or that its foe has dodged, claims nothing.
pub(crate) fn count_claims(bullets: &[Bullet], bodies: &mut Bodies, tuning: &Tuning) {
    // A claim marks a body as active, so no other has one.
    bodies.for_each_active(|body| body.incoming = 0.0);
    bullets.iter().for_each(|bullet| claim(bullet, bodies, tuning));
}

pub(super) fn claim(bullet: &Bullet, bodies: &mut Bodies, tuning: &Tuning) {
    let foe = bullet.foe.filter(|&foe| {
        tuning.no_overkill() && bodies.get(foe).is_some_and(|body| is_on_course(bullet, body))
    });
    if let Some(body) = foe.and_then(|foe| bodies.get_mut(foe)) {
        body.incoming += bullet.damage;
    }
}

/// Whether a bullet or its blast will touch a body that keeps its velocity.
fn is_on_course(bullet: &Bullet, body: &BodyState) -> bool {
    let (velocity, seconds) = (body.course(), (bullet.path.length() - bullet.flown) / bullet.speed);
    let end = bullet.path.end() - velocity * seconds;
    let as_the_body_sees_it = Segment::new(if bullet.lobbed { end } else { bullet.pos() }, end);
    as_the_body_sees_it.distance_to(body.pos)
        < body.radius + bullet.blast_radius + velocity.length() * TICK / 2.0
}
