//! Bullets: each sweeps its next stretch, and stops at the first thing that it touches, friend or not.

use alloc::vec::Vec;

use glam::Vec2;

use super::harm::hurt;
use crate::{
    BodyId, Bullet, Event, Harm, Segment, Stop, TICK,
    near::{Crowd, index::Area},
    world::state::State,
};

/// A blast looks round from this far back along the shell's path, since the shell may have stopped on a wall's face.
/// Fixed, since it is only room for rounding.
const OFF_THE_WALL: f32 = 0.01;

/// In the order that breaks a tie. Allies come first among bodies, so that in a tie an ally counts as hit.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Struck {
    Body(BodyId),
    Wall,
}

pub(crate) fn fly_bullets(
    crowd: &Crowd,
    victims: &mut Vec<BodyId>,
    state: &mut State,
    events: &mut Vec<Event>,
) {
    let mut bullets = core::mem::take(&mut state.bullets);
    bullets.retain_mut(|bullet| {
        let (from, before) = (bullet.pos(), bullet.flown);
        bullet.flown += bullet.speed * TICK;
        let stretch = Segment::new(from, bullet.pos());
        let strike = first_strike(crowd, state, bullet, &stretch);
        let distance = strike.map_or(stretch.length(), |(distance, _)| distance);
        let at = stretch.at(distance);
        events.push(Event::Flew { bullet: bullet.id, by: bullet.by, from, to: at });
        let stop = match strike {
            None if bullet.flown < bullet.path.length() => return true,
            None => Stop::Range,
            Some((_, Struck::Wall)) => Stop::Wall,
            Some((_, Struck::Body(body))) => Stop::Body { body },
        };
        bullet.flown = before + distance;
        Impact { bullet, at, stop }.land(crowd, victims, state, events);
        false
    });
    state.bullets = bullets;
}

/// The end of a bullet's flight.
struct Impact<'a> {
    bullet: &'a Bullet,
    at: Vec2,
    stop: Stop,
}

impl Impact<'_> {
    /// An armed shell hurts every body in its blast. Any other bullet hurts only what it hit.
    fn land(&self, crowd: &Crowd, victims: &mut Vec<BodyId>, state: &mut State, events: &mut Vec<Event>) {
        let Self { bullet: &Bullet { id: bullet, by, team, weapon, blast_radius: radius, .. }, at, stop } =
            *self;
        victims.clear();
        match stop {
            Stop::Wall => events.push(Event::WallHit { at }),
            Stop::Body { body } => victims.push(body),
            Stop::Range => {}
        }
        if let Stop::Body { body: BodyId::Target(target) } = stop {
            events.push(Event::TargetHit { target, by, at });
        }
        events.push(Event::Spent { bullet, by, weapon, at, stop });
        let harm = if radius > 0.0 && self.bullet.flown >= self.bullet.arming {
            events.push(Event::Blast { bullet, by, weapon, at, radius });
            self.add_blasted(crowd, state, victims);
            Harm::Blast { bullet, by, weapon }
        } else {
            Harm::Bullet { bullet, by, weapon }
        };
        for &victim in &*victims {
            match victim.ally() {
                Some(ally) if state.is_friend(victim, team) => {
                    state.tally.friendly_hits = state.tally.friendly_hits.saturating_add(1);
                    events.push(Event::FriendlyHit { ally, by, at, team });
                }
                Some(enemy) => {
                    state.tally.enemy_hits = state.tally.enemy_hits.saturating_add(1);
                    events.push(Event::EnemyHit { enemy, by, at, team });
                }
                None => {}
            }
            hurt(victim, harm, self.bullet.damage, state, events);
        }
    }

    /// Adds each body that the blast touches and no wall hides, its shooter included, and puts all in order of id.
    fn add_blasted(&self, crowd: &Crowd, state: &State, victims: &mut Vec<BodyId>) {
        let Self { bullet, at, .. } = *self;
        let viewpoint = at - bullet.path.direction() * OFF_THE_WALL;
        crowd.for_each_body(
            Area::around(at, None).grown(bullet.blast_radius),
            &state.targets,
            |id, centre, radius| {
                if centre.distance(at) < bullet.blast_radius + radius
                    && state.level.opaque().sees(viewpoint, centre)
                    && is_alive(state, id)
                {
                    victims.push(id);
                }
            },
        );
        victims.sort_unstable();
        victims.dedup();
    }
}

/// An ally that died earlier in this tick is still in the crowd.
fn is_alive(state: &State, id: BodyId) -> bool {
    state.body(id).is_some_and(|body| body.is_alive())
}

/// What a stretch touches first, and how far along.
fn first_strike(crowd: &Crowd, state: &State, bullet: &Bullet, stretch: &Segment) -> Option<(f32, Struck)> {
    let half_width = state.settings.tuning().lane_half_width();
    let area = Area::around(stretch.start(), [stretch.end()]).grown(half_width);
    let mut first =
        state.level.opaque().raycast(stretch.start(), stretch.end()).map(|hit| (hit.distance, Struck::Wall));
    crowd.for_each_body(area, &state.targets, |id, centre, radius| {
        // A graze counts against a friend, since the guarantee is the stricter for it. It earns nothing on a foe.
        let is_friend = id.ally().is_some() && (!state.tally.has_teams || state.is_friend(id, bullet.team));
        let contact = if is_friend { radius + half_width } else { radius };
        if let Some(distance) = stretch.enters(centre, contact)
            && id != BodyId::Agent(bullet.by)
            && first.is_none_or(|first| (distance, Struck::Body(id)) < first)
            && is_alive(state, id)
        {
            first = Some((distance, Struck::Body(id)));
        }
    });
    first
}
