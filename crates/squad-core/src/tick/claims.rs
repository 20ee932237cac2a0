//! No overkill: each bullet claims its damage from the foe that it was fired at, for as long as it is on course.

use crate::{
    BodyId, Bullet, Segment, TICK,
    world::{allies::Allies, state::State, targets::find_target},
};

/// Counts every claim afresh, so that a bullet that has missed, or that its foe has dodged, claims nothing.
pub(crate) fn count_claims(state: &mut State) {
    state.targets.for_each_astir(|target| target.body.incoming = 0.0);
    if state.tally.has_teams {
        let Allies { squads, bystanders, .. } = &mut state.allies;
        // A claim on one of its agents keeps a squad awake.
        for squad in squads.iter_mut().filter(|squad| !squad.is_asleep()) {
            squad.agents.iter_mut().for_each(|agent| agent.body.incoming = 0.0);
        }
        bystanders.iter_mut().for_each(|bystander| bystander.body.incoming = 0.0);
    }
    (0..state.bullets.len()).for_each(|index| claim(index, state));
}

/// Adds the claim of the bullet at an index.
pub(super) fn claim(index: usize, state: &mut State) {
    let bullet = &state.bullets[index];
    let (damage, foe) = (bullet.damage, bullet.foe.filter(|&foe| is_on_course(bullet, foe, state)));
    if let Some(body) = foe.and_then(|foe| state.body_mut(foe)) {
        body.incoming += damage;
    }
}

/// Whether a bullet or its blast will touch a body that keeps its velocity.
fn is_on_course(bullet: &Bullet, foe: BodyId, state: &State) -> bool {
    let target = foe.target().and_then(|id| find_target(&state.targets, id));
    let Some(body) = target.map(|target| &target.body).or_else(|| state.body(foe)) else { return false };
    let velocity = target.map_or(body.velocity, |target| target.course());
    let seconds = (bullet.path.length() - bullet.flown) / bullet.speed;
    let as_the_body_sees_it = Segment::new(bullet.pos(), bullet.path.end() - velocity * seconds);
    as_the_body_sees_it.distance_to(body.pos)
        < body.radius + bullet.blast_radius + velocity.length() * TICK / 2.0
}
