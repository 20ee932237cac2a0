//! The lane registry: the lanes that agents keep out of.

use super::Frozen;
use crate::{
    Agent, AllyId, Lane, Squad, Verdict, Weapon,
    near::Crowd,
    world::{agent::Sight, state::find_target},
};

pub(crate) fn register_lanes(frozen: Frozen<'_>, squads: &[Squad], crowd: &mut Crowd) {
    crowd.lanes.clear();
    for squad in squads {
        crowd.lanes.extend(squad.agents.iter().map(|agent| reserved_lane(frozen, agent)));
    }
    crowd.measure(frozen.derived);
}

/// A lane that only an ally blocks counts too. Otherwise stepping into a lane would erase it, and nothing would
/// move the blocker out again. An agent on its way to a post reserves the lane that it will have there, and not
/// the ones that it sweeps through its allies as it walks.
#[inline]
fn reserved_lane(frozen: Frozen<'_>, agent: &Agent) -> Option<Lane> {
    let (rules, pos) = (&frozen.derived.lanes, agent.body.pos);
    let planned = |from, aim| {
        let path =
            if agent.weapon == Weapon::Blade { rules.sector.axis(from, aim) } else { rules.path(from, aim) };
        Some(Lane { shooter: AllyId::Agent(agent.id), weapon: agent.weapon, path, verdict: Verdict::Clear })
    };
    match (agent.swing, agent.bound_for().zip(agent.post_aim)) {
        (Some(swing), _) if swing.is_live() => planned(pos, pos + swing.direction),
        (_, Some((post, aim))) => planned(post, aim),
        _ => {
            let Sight { target, lane } = agent.sight?;
            let open = lane.verdict.is_clear() || lane.verdict.blocker().is_some();
            (open && find_target(frozen.targets, target)?.is_alive()).then_some(lane)
        }
    }
}
