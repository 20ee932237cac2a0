//! Manual aim: which target the squad is pointed at.

use glam::Vec2;

use super::Frozen;
use crate::{
    Agent, Aim, Squad, TargetId,
    near::{Crowd, index::Area},
};

/// Designates the nearest target in the cone, or the one that the player cycled to while it stays there.
pub(super) fn update(frozen: Frozen<'_>, crowd: &Crowd, cycle: bool, squad: &mut Squad) {
    let Frozen { derived, targets, .. } = frozen;
    let Aim::Manual(degrees) = squad.aim else {
        (squad.designated, squad.picked) = (None, false);
        return;
    };
    let (anchor, axis) = (squad.anchor, Vec2::from_angle(degrees.to_radians()));
    let range = |agent: &Agent| derived.gun(agent.weapon).rules.range;
    let reach =
        squad.agents.iter().map(range).fold(derived.lanes.range, f32::max) + derived.tuning.widest_ring();
    let area = Area::around(anchor, None).grown(reach);
    // Nearest first, and then by id. The bits of a positive float sort as the float does.
    let first_in_cone = |wanted: &dyn Fn((u32, TargetId)) -> bool| {
        let mut first = None;
        crowd.for_each_target(area, targets, |target| {
            let distance = anchor.distance(target.body.pos);
            let inside = axis.dot(target.body.pos - anchor) >= distance * derived.cos_aim_cone;
            let rank = (distance.to_bits(), target.id);
            if inside && distance <= reach && wanted(rank) {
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
