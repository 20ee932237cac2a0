//! Manual aim: which target the squad is pointed at.

use alloc::vec::Vec;

use glam::Vec2;

use super::{Frozen, aim::RECONSIDER, sights::Sights};
use crate::{
    Agent, Aim, BodyId, Situation, Squad, Weapon,
    near::{Crowd, Mark, Screen, index::Area},
    rules::{friends::Friends, greater},
    world::derived::Derived,
};

/// Of the targets in the cone, only this many of the nearest are searched for a post to shoot them from.
/// Fixed, since it bounds the work of a tick.
const SEARCHED: usize = 8;

/// A foe's place in a cone: nearest first, and then by id. The bits of a positive float sort as the float does.
pub(crate) type Rank = (u32, BodyId);

/// The ground that a manual aim covers.
struct Cone {
    apex: Vec2,
    axis: Vec2,
    /// The cosine of half its angle.
    edge: f32,
    reach: f32,
}

impl Cone {
    fn of(squad: &Squad, degrees: f32, derived: &Derived) -> Self {
        let ranges = squad.agents.iter().map(|agent| derived.gun(agent.weapon).rules.range);
        Self {
            apex: squad.anchor,
            axis: Vec2::from_angle(degrees.to_radians()),
            edge: derived.cos_aim_cone,
            reach: ranges.fold(derived.lanes.range, greater) + derived.tuning.widest_ring(),
        }
    }

    /// `None` for a foe that is outside.
    #[inline]
    fn rank(&self, mark: &Mark) -> Option<Rank> {
        let distance = self.apex.distance(mark.pos);
        let inside = self.axis.dot(mark.pos - self.apex) >= distance * self.edge && distance <= self.reach;
        inside.then_some((distance.to_bits(), mark.id))
    }
}

/// Designates the nearest target in the cone that somebody can shoot, or the one that the player cycled to while it
/// stays there. `turned` is whether the aim changed in this tick, and `in_cone` is room for the foes.
pub(super) fn update(
    frozen: Frozen<'_>,
    crowd: &Crowd,
    turned: bool,
    cycle: bool,
    in_cone: &mut Vec<Rank>,
    squad: &mut Squad,
) {
    let Frozen { derived, targets, .. } = frozen;
    let Aim::Manual(degrees) = squad.aim else {
        (squad.designated, squad.picked) = (None, false);
        return;
    };
    let cone = Cone::of(squad, degrees, derived);
    let present = squad.designated.and_then(|id| cone.rank(&crowd.mark(id, squad)?));
    let kept = present.filter(|_| squad.picked || !turned && !frozen.tick.is_multiple_of(RECONSIDER));
    if kept.is_some() && !cycle {
        return;
    }
    in_cone.clear();
    let area = Area::around(cone.apex, None).grown(cone.reach);
    crowd.for_each_foe(area, squad.team(), targets, |mark| in_cone.extend(cone.rank(&mark)));
    in_cone.sort_unstable();

    let nearest = in_cone.first().copied();
    let mut choice = kept.or_else(|| nearest_to_shoot(frozen, crowd, in_cone, squad)).or(nearest);
    if cycle {
        choice = in_cone.iter().copied().find(|&rank| Some(rank) > choice).or(nearest);
    }
    squad.designated = choice.map(|(_, id)| id);
    squad.picked = choice.is_some() && (cycle || squad.picked && present.is_some());
}

fn nearest_to_shoot(frozen: Frozen<'_>, crowd: &Crowd, in_cone: &[Rank], squad: &Squad) -> Option<Rank> {
    let (Frozen { walls, derived, .. }, is_crowd) = (frozen, in_cone.len() > SEARCHED && !crowd.is_plain);
    let mut screen = is_crowd.then(|| Screen::from_posts(squad, walls.opaque(), derived));
    for (nth, &(distance, id)) in in_cone.iter().enumerate() {
        if nth == SEARCHED && is_crowd {
            screen = Some(Screen::new(squad, walls.opaque(), derived));
        }
        if let Some(mark) = crowd.mark(id, squad)
            && screen.as_ref().is_none_or(|screen| !screen.hides(&mark))
            && can_shoot(frozen, squad, &mark, nth < SEARCHED)
        {
            return Some((distance, id));
        }
    }
    None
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
