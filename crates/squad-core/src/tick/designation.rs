//! Manual aim: which target the squad is pointed at.

use glam::Vec2;

use super::{Frozen, aim::RECONSIDER, sights::Sights};
use crate::{
    Agent, Aim, BodyId, Situation, Squad, Weapon,
    near::{Crowd, Mark, index::Area},
    rules::friends::Friends,
};

/// Of the targets in the cone, only this many of the nearest are searched for a post to shoot them from.
/// Fixed, since it bounds the work of a tick.
const SEARCHED: usize = 8;

/// Nearest first, and then by id. The bits of a positive float sort as the float does.
type Rank = (u32, BodyId);

/// Designates the nearest target in the cone that somebody can shoot, or the one that the player cycled to while it
/// stays there. `turned` is whether the aim changed in this tick.
pub(super) fn update(frozen: Frozen<'_>, crowd: &Crowd, turned: bool, cycle: bool, squad: &mut Squad) {
    let Frozen { derived, targets, .. } = frozen;
    let Aim::Manual(degrees) = squad.aim else {
        (squad.designated, squad.picked) = (None, false);
        return;
    };
    let (anchor, axis) = (squad.anchor, Vec2::from_angle(degrees.to_radians()));
    let range = |agent: &Agent| derived.gun(agent.weapon).rules.range;
    let reach =
        squad.agents.iter().map(range).fold(derived.lanes.range, f32::max) + derived.tuning.widest_ring();
    let rank = |mark: &Mark| {
        let distance = anchor.distance(mark.pos);
        let inside = axis.dot(mark.pos - anchor) >= distance * derived.cos_aim_cone && distance <= reach;
        inside.then_some((distance.to_bits(), mark.id))
    };
    let next_after = |last: Option<Rank>| {
        let mut next: Option<Rank> = None;
        crowd.for_each_foe(Area::around(anchor, None).grown(reach), squad.team(), targets, |mark| {
            if let Some(rank) = rank(&mark).filter(|&rank| Some(rank) > last) {
                next = Some(next.map_or(rank, |next| rank.min(next)));
            }
        });
        next
    };
    let nearest_to_shoot = || {
        let in_order = core::iter::successors(next_after(None), |&last| next_after(Some(last)));
        let can_be_shot = |&(nth, (_, id)): &(usize, Rank)| {
            crowd.mark(id, squad, targets).is_some_and(|mark| can_shoot(frozen, squad, &mark, nth < SEARCHED))
        };
        in_order.enumerate().find(can_be_shot).map(|(_, rank)| rank).or_else(|| next_after(None))
    };

    let present = squad.designated.and_then(|id| rank(&crowd.mark(id, squad, targets)?));
    let is_kept = squad.picked || !turned && !frozen.tick.is_multiple_of(RECONSIDER);
    let mut choice = present.filter(|_| is_kept).or_else(nearest_to_shoot);
    if cycle {
        choice = next_after(choice).or_else(|| next_after(None));
    }
    squad.designated = choice.map(|(_, id)| id);
    squad.picked = choice.is_some() && (cycle || squad.picked && present.is_some());
}

/// Whether walls and range let any agent attack a foe, from where it is or, if asked, from a post.
fn can_shoot(frozen: Frozen<'_>, squad: &Squad, mark: &Mark, from_posts: bool) -> bool {
    let Frozen { walls, derived, .. } = frozen;
    let from_here =
        |agent: &Agent| Sights::of(agent, derived, walls).at(mark, Friends::NONE).lane.verdict.is_clear();
    let from_a_post = |agent: &Agent| {
        let (quarry, rules) = (Sights::of(agent, derived, walls).on(mark), &derived.gun(agent.weapon).rules);
        let situation = Situation {
            designated: Some(quarry.aim),
            designated_shape: Some(quarry),
            ..Situation::new(agent.as_ally(), squad.anchor, &[], &[])
        };
        match agent.weapon() {
            Weapon::Rifle => situation.has_post_for(quarry, &derived.tuning, rules, walls),
            Weapon::Blade => {
                situation.close_in(&derived.tuning, rules, walls).is_some_and(|it| it.has_lane())
            }
        }
    };
    squad.agents.iter().any(from_here) || from_posts && squad.agents.iter().any(from_a_post)
}
