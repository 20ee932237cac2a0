//! Bullets: each sweeps its next stretch, and stops at the first thing that it touches, friend or not.

use crate::{
    AllyId, Body, Bullet, Event, Segment, Sim, TICK,
    sim::{index::Area, nearby::Nearby, state::State},
};

/// In the order that breaks a tie, in which an ally counts as hit.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Struck {
    Ally(AllyId),
    Target(usize),
    Wall,
}

impl Sim {
    pub(crate) fn fly_bullets(&mut self) {
        let Self { state, scratch, events, .. } = self;
        let present = &scratch.bodies[..scratch.velocities.len() + state.bystanders.len()];
        let mut bullets = core::mem::take(&mut state.bullets);
        bullets.retain_mut(|bullet| {
            let from = bullet.pos();
            bullet.flown += bullet.speed * TICK;
            let stretch = Segment::new(from, bullet.pos());
            let strike = first_strike(state, present, &scratch.nearby, bullet, &stretch);
            let to = strike.as_ref().map_or(stretch.end(), |&(distance, _)| stretch.at(distance));
            let by = bullet.by;
            events.push(Event::Flew { bullet: bullet.id, by, from, to });
            match strike {
                None => return bullet.flown < bullet.path.length(),
                Some((_, Struck::Wall)) => events.push(Event::WallHit { at: to }),
                Some((_, Struck::Ally(ally))) => {
                    wound(state, ally, bullet.damage);
                    events.push(Event::FriendlyHit { ally, by, at: to });
                }
                Some((_, Struck::Target(index))) => {
                    let target = &mut state.targets[index];
                    events.push(Event::TargetHit { target: target.id, by, at: to });
                    events.extend(target.hurt(bullet.damage));
                }
            }
            false
        });
        state.bullets = bullets;
    }
}

/// What a stretch touches first, and how far along.
fn first_strike(
    state: &State,
    bodies: &[Body],
    nearby: &Nearby,
    bullet: &Bullet,
    stretch: &Segment,
) -> Option<(f32, Struck)> {
    let mut first =
        state.grid.raycast(stretch.start(), stretch.end()).map(|hit| (hit.distance, Struck::Wall));
    let mut offer = |centre, radius, struck| {
        let strike = stretch.enters(centre, radius).map(|distance| (distance, struck));
        first = strike.filter(|&strike| first.is_none_or(|first| strike < first)).or(first);
    };
    let (area, tuning) = (Area::around(stretch.start(), [stretch.end()]), &state.tuning);
    nearby.bodies.for_each_from(nearby.bodies.origins(area.grown(tuning.contact())), |index| {
        if let Some(body) = bodies.get(index).filter(|body| body.id != AllyId::Agent(bullet.by)) {
            offer(body.pos, tuning.contact(), Struck::Ally(body.id));
        }
    });
    nearby.targets.for_each_from(nearby.targets.origins(area.grown(tuning.target_radius())), |index| {
        if state.targets[index].is_alive() {
            offer(state.targets[index].pos, tuning.target_radius(), Struck::Target(index));
        }
    });
    first
}

fn wound(state: &mut State, ally: AllyId, damage: f32) {
    state.friendly_hits = state.friendly_hits.saturating_add(1);
    let agents = state.squads.iter_mut().flat_map(|squad| &mut squad.agents);
    let agents = agents.map(|agent| (AllyId::Agent(agent.id), &mut agent.damage_taken));
    let bystanders =
        state.bystanders.iter_mut().map(|body| (AllyId::Bystander(body.id), &mut body.damage_taken));
    if let Some((_, taken)) = agents.chain(bystanders).find(|(id, _)| *id == ally) {
        *taken += damage;
    }
}
