//! One tick of a bystander's walk.

use squad_core::{BodyDefId, BystanderId, Param, Sim, TICKS_PER_SECOND, Vec2};

/// The radius that an ally of some kind has, or is waiting to have.
pub(super) fn room(def: BodyDefId, sim: &Sim) -> f32 {
    sim.inspect()
        .body_def(def)
        .and_then(|(_, def)| def.radius)
        .unwrap_or(sim.inspect().requested_tuning().get(Param::BodyRadius))
}

/// Moves a bystander along an offset, as far as one tick and the walls allow.
pub(super) fn stride(sim: &mut Sim, bystander: BystanderId, offset: Vec2) {
    let Some(body) = sim.bystander(bystander) else { return };
    let (from, reach) = (body.pos(), body.top_speed() / TICKS_PER_SECOND as f32);
    // Making room for a radius that is waiting to grow lets the change through.
    let radius = body.radius().max(room(body.body_def(), sim));
    let to = from.move_towards(sim.grid().slide(from, offset.clamp_length_max(reach), radius), reach);
    if to != from {
        // A stride that clips a corner is refused, and the bystander waits a tick.
        _ = sim.move_bystander(bystander, to);
    }
}
