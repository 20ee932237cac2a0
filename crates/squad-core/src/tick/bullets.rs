//! Bullets: each sweeps its next stretch, and stops at the first thing that it touches, friend or not.

use alloc::vec::Vec;

use super::harm::hurt;
use crate::{
    BodyId, Bullet, Event, Segment, TICK,
    near::{Crowd, index::Area},
    world::state::State,
};

/// In the order that breaks a tie. Allies come first among bodies, so that in a tie an ally counts as hit.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Struck {
    Body(BodyId),
    Wall,
}

pub(crate) fn fly_bullets(crowd: &Crowd, state: &mut State, events: &mut Vec<Event>) {
    let mut bullets = core::mem::take(&mut state.bullets);
    bullets.retain_mut(|bullet| {
        let from = bullet.pos();
        bullet.flown += bullet.speed * TICK;
        let stretch = Segment::new(from, bullet.pos());
        let strike = first_strike(crowd, state, bullet, &stretch);
        let at = strike.as_ref().map_or(stretch.end(), |&(distance, _)| stretch.at(distance));
        let by = bullet.by;
        events.push(Event::Flew { bullet: bullet.id, by, from, to: at });
        match strike {
            None => return bullet.flown < bullet.path.length(),
            Some((_, Struck::Wall)) => events.push(Event::WallHit { at }),
            Some((_, Struck::Body(body))) => {
                if let BodyId::Target(target) = body {
                    events.push(Event::TargetHit { target, by, at });
                } else if let Some(ally) = body.ally() {
                    state.tally.friendly_hits = state.tally.friendly_hits.saturating_add(1);
                    events.push(Event::FriendlyHit { ally, by, at });
                }
                hurt(body, bullet.damage, state, events);
            }
        }
        false
    });
    state.bullets = bullets;
}

/// What a stretch touches first, and how far along.
fn first_strike(crowd: &Crowd, state: &State, bullet: &Bullet, stretch: &Segment) -> Option<(f32, Struck)> {
    let half_width = state.settings.tuning().lane_half_width();
    let area = Area::around(stretch.start(), [stretch.end()]).grown(half_width);
    let mut first =
        state.grid().raycast(stretch.start(), stretch.end()).map(|hit| (hit.distance, Struck::Wall));
    crowd.for_each_body(area, &state.targets, |id, centre, radius| {
        // A graze counts against an ally, since the guarantee is the stricter for it. It earns nothing on a target.
        let contact = if id.ally().is_some() { radius + half_width } else { radius };
        if let Some(distance) = stretch.enters(centre, contact)
            && id != BodyId::Agent(bullet.by)
            && first.is_none_or(|first| (distance, Struck::Body(id)) < first)
        {
            first = Some((distance, Struck::Body(id)));
        }
    });
    first
}
