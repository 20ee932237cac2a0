//! The lane registry: the lanes that agents keep out of.

use super::Frozen;
use crate::{
    Agent, AllyId, Bystander, Lane, Param, Squad, Weapon,
    near::Crowd,
    world::{agent::Sight, allies::Allies},
};

pub(crate) fn register_lanes(frozen: Frozen<'_>, allies: &Allies, crowd: &mut Crowd) {
    crowd.lanes.clear();
    for squad in &allies.squads {
        for agent in &squad.agents {
            let lane = if squad.is_asleep() { None } else { reserved_lane(frozen, crowd, squad, agent) };
            crowd.lanes.push(lane);
        }
    }
    crowd.lanes.extend(allies.bystanders.iter().map(|bystander| heros_lane(frozen, bystander)));
    crowd.measure_lanes(frozen.derived);
}

/// It ends at the first wall, and is no longer than any gun's can be.
fn heros_lane(frozen: Frozen<'_>, hero: &Bystander) -> Option<Lane> {
    let ((to, weapon), from) = (hero.reserved?, hero.body.pos);
    let to = from.move_towards(to, *Param::WeaponRange.range().end());
    let to = frozen.walls.opaque().raycast(from, to).map_or(to, |hit| hit.point);
    Some(frozen.derived.gun(weapon).rules.plan(&hero.body.as_ally(AllyId::Bystander(hero.id)), to))
}

/// A lane that only an ally blocks counts too. Otherwise stepping into a lane would erase it, and nothing would
/// move the blocker out again. An agent on its way to a post reserves the lane that it will have there, and not
/// the ones that it sweeps through its allies as it walks.
#[inline]
fn reserved_lane(frozen: Frozen<'_>, crowd: &Crowd, squad: &Squad, agent: &Agent) -> Option<Lane> {
    if agent.is_reloading() {
        return None;
    }
    let (rules, pos) = (&frozen.derived.gun(agent.weapon).rules, agent.body.pos);
    let planned = |from, aim| match agent.weapon() {
        Weapon::Rifle => Some(rules.plan(&agent.as_ally().at(from), aim)),
        Weapon::Blade => Some(rules.sector.plan(AllyId::Agent(agent.id), from, aim)),
    };
    match (agent.swing, agent.bound_for().zip(agent.post_aim)) {
        (Some(swing), _) if swing.is_live() => planned(pos, pos + swing.direction),
        (_, Some((post, aim))) => planned(post, aim),
        _ => {
            let Sight { foe, lane, .. } = *agent.sight.as_ref()?;
            // The tuning may have changed since the lane was checked.
            (lane.verdict.is_open() && crowd.mark(foe, squad).is_some())
                .then(|| Lane { shot: rules.shot_by(&agent.as_ally()), ..lane })
        }
    }
}
