//! Manual aim: which target the squad is pointed at.

use glam::Vec2;

use crate::{
    Aim, Squad, Target,
    sim::{derived::Derived, nearby::Nearby},
};

/// Designates the nearest target in the cone, or the one that the player cycled to while it stays there.
pub(super) fn update(
    squad: &mut Squad,
    targets: &[Target],
    nearby: &mut Nearby,
    derived: &Derived,
    cycle: bool,
) {
    let Aim::Manual(degrees) = squad.aim else {
        (squad.designated, squad.picked) = (None, false);
        return;
    };
    let (anchor, axis) = (squad.anchor, Vec2::from_angle(degrees.to_radians()));
    let targets = nearby.targets_around(anchor, derived.tuning.reach(), targets);
    // Nearest first, and then by id. The bits of a positive float sort as the float does.
    let in_cone = || {
        targets.iter().filter(|target| target.is_alive()).filter_map(|target| {
            let distance = anchor.distance(target.pos);
            let inside = axis.dot(target.pos - anchor) >= distance * derived.cos_aim_cone;
            (inside && distance <= derived.tuning.reach()).then_some((distance.to_bits(), target.id))
        })
    };
    let nearest = in_cone().min();
    let picked = in_cone().find(|&(_, id)| squad.picked && Some(id) == squad.designated);
    let mut choice = picked.or(nearest);
    if cycle {
        choice = in_cone().filter(|&other| Some(other) > choice).min().or(nearest);
    }
    squad.designated = choice.map(|(_, id)| id);
    squad.picked = choice.is_some() && (cycle || picked.is_some());
}
