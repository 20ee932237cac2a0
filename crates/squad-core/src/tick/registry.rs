//! The lane registry: the lanes that agents keep out of.

use super::Frozen;
use crate::{Agent, AllyId, Lane, Squad, Weapon, near::Crowd, world::agent::Sight};

pub(crate) fn register_lanes(frozen: Frozen<'_>, squads: &[Squad], crowd: &mut Crowd) {
    crowd.lanes.clear();
    for squad in squads {
        for agent in &squad.agents {
            let lane = reserved_lane(frozen, crowd, agent);
            crowd.lanes.push(lane);
        }
    }
    crowd.measure(frozen.derived);
}

/// A lane that only an ally blocks counts too. Otherwise stepping into a lane would erase it, and nothing would
/// move the blocker out again. An agent on its way to a post reserves the lane that it will have there, and not
/// the ones that it sweeps through its allies as it walks.
#[inline]
fn reserved_lane(frozen: Frozen<'_>, crowd: &Crowd, agent: &Agent) -> Option<Lane> {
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
            (lane.verdict.is_open() && crowd.mark(foe, frozen.targets).is_some())
                .then(|| Lane { shot: rules.shot_by(&agent.as_ally()), ..lane })
        }
    }
}
