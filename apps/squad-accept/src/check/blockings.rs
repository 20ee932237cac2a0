//! How long allies stay in each other's lanes while a squad advances over open floor.

use std::collections::BTreeMap;

use serde_json::json;
use squad_core::{AgentId, Formation, Vec2};

use super::{
    finding::{Finding, Limit, Witness},
    stage::{Stage, UNDYING, open_floor, seconds},
};

const MIDDLE: Vec2 = Vec2::splat(20.0);

/// A squad walks and runs towards a target, past it at some distances, and away. A blocking is the time from when
/// an ally first keeps an agent from firing until none does. The floor is open, so the crew are left out.
pub fn judge(stage: &Stage, finding: Finding) -> anyhow::Result<Finding> {
    let stage = stage.without_crew();
    let mut blockings: Vec<(u64, Witness)> = Vec::new();
    for (formation, shift) in
        Formation::ALL.iter().flat_map(|formation| [(formation, false), (formation, true)])
    {
        for (degrees, aside) in [(0.0, 0.0), (35.0, 1.0), (110.0, -2.5), (225.0, 4.0), (290.0_f32, -6.0)] {
            let forwards = Vec2::from_angle(degrees.to_radians());
            let scene = format!("the {} passing {aside} from a target at {degrees}°", formation.name());
            let go = json!({"seconds": 60, "go_to": MIDDLE + forwards * 13.0, "formation": formation, "shift": shift});
            let scenario = json!({
                "level": open_floor(40), "tuning": {"target_hp": UNDYING}, "targets": [MIDDLE + forwards.perp() * aside],
                "squads": [{"anchor": MIDDLE - forwards * 13.0, "script": [go]}],
            });
            let mut open = BTreeMap::<AgentId, usize>::new();
            stage.play(scenario, |sim| {
                for agent in sim.agents() {
                    if agent.lane().is_none_or(|lane| lane.verdict.blocker().is_none()) {
                        open.remove(&agent.id());
                        continue;
                    }
                    let index = *open.entry(agent.id()).or_insert_with(|| {
                        blockings
                            .push((0, Witness::new(&scene, sim, agent.id(), "an ally stayed in its lane")));
                        blockings.len() - 1
                    });
                    blockings[index].0 += 1;
                }
            })?;
        }
    }
    blockings.sort_by_key(|&(ticks, _)| ticks);
    let add = |finding: Finding, name, blocking: Option<&(u64, Witness)>, limit| {
        let (ticks, witness) = blocking.cloned().unzip();
        finding.and(name, seconds(ticks.unwrap_or(0)), " s", Limit::AtMost(limit), witness)
    };
    let finding = add(finding, "median blocking on the move", blockings.get(blockings.len() / 2), 0.35);
    Ok(add(finding, "longest blocking on the move", blockings.last(), 1.5))
}
