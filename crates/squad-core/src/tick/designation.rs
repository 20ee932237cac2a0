//! Manual aim: which target the squad is pointed at.

use glam::Vec2;

use crate::{
    Aim, Squad, Target, TargetId,
    sim::{derived::Derived, index::Area, nearby::Nearby},
};

/// Designates the nearest target in the cone, or the one that the player cycled to while it stays there.
pub(super) fn update(squad: &mut Squad, targets: &[Target], nearby: &Nearby, derived: &Derived, cycle: bool) {
    let Aim::Manual(degrees) = squad.aim else {
        (squad.designated, squad.picked) = (None, false);
        return;
    };
    let (anchor, axis) = (squad.anchor, Vec2::from_angle(degrees.to_radians()));
    let area = nearby.targets.origins(Area::around(anchor, None).grown(derived.tuning.reach()));
    // Nearest first, and then by id. The bits of a positive float sort as the float does.
    let first_in_cone = |wanted: &dyn Fn((u32, TargetId)) -> bool| {
        let mut first = None;
        nearby.targets.for_each_from(area, |index| {
            let target = &targets[index];
            let distance = anchor.distance(target.pos);
            let inside = axis.dot(target.pos - anchor) >= distance * derived.cos_aim_cone;
            let rank = (distance.to_bits(), target.id);
            if inside && distance <= derived.tuning.reach() && target.is_alive() && wanted(rank) {
                first = Some(first.map_or(rank, |first| rank.min(first)));
            }
        });
        first
    };
    let nearest = || first_in_cone(&|_| true);
    let picked = squad.picked.then(|| first_in_cone(&|(_, id)| Some(id) == squad.designated)).flatten();
    let mut choice = picked.or_else(nearest);
    if cycle {
        choice = first_in_cone(&|other| Some(other) > choice).or_else(nearest);
    }
    squad.designated = choice.map(|(_, id)| id);
    squad.picked = choice.is_some() && (cycle || picked.is_some());
}
