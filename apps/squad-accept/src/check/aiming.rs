//! The criterion on manual aim.

use serde_json::json;
use squad_core::{AgentId, Event, Sim, TargetId};

use super::{
    finding::{Finding, Incidents, Limit, Witness},
    firing::count_blocked_shots,
    stage::{Stage, UNDYING, open_floor, seconds},
};

/// The agents that fired at something other than the designated target in this tick.
fn strays(sim: &Sim) -> impl Iterator<Item = AgentId> {
    let designated = sim.squads()[0].designated();
    sim.events().iter().filter_map(move |event| match *event {
        Event::Shot { by, foe: target, .. }
            if designated.is_some_and(|designated| Some(designated) != target) =>
        {
            by.agent()
        }
        _ => None,
    })
}

pub fn manual_aim_keeps_the_rules(stage: &Stage) -> anyhow::Result<Finding> {
    let (mut blocked, mut forbidden) = (Incidents::default(), Incidents::default());

    // A wall hides the designated target from agent 0, which has a clear lane to the other one.
    let (scene, hidden) = ("the stand behind a wall", AgentId::from_number(0));
    let rows = [
        "............",
        "............",
        "............",
        ".....#......",
        "............",
        "............",
        "............",
    ];
    let standing = json!({
        "level": {"rows": rows}, "tuning": {"target_hp": UNDYING}, "targets": [[9.5, 3.5], [0.5, 0.5]],
        "squads": [{"anchor": [3.5, 3.5], "agents": [[4.0, 3.5], [4.0, 6.0]], "script": [{"seconds": 4, "aim": 0}]}],
    });
    let mut found_lane = None;
    let sim = stage.play(standing, |sim| {
        count_blocked_shots(scene, sim, &mut blocked);
        strays(sim).for_each(|by| {
            forbidden.add(|| Witness::new(scene, sim, by, "it took another target while holding"))
        });
        if sim
            .agent(hidden)
            .is_some_and(|agent| agent.has_lane() && agent.foe() == Some(TargetId::from_number(0).into()))
        {
            found_lane.get_or_insert(seconds(sim.tick()));
        }
    })?;
    let stayed = Witness::new(scene, &sim, hidden, "it did not move to a lane");

    // The squad runs straight at the designated target, with another out to the side. Nobody may step aside, so
    // some stay blocked.
    let (mut secondary_shots, mut silent, mut last) = (0, 0, None);
    for free_fire in [true, false] {
        let scene = format!("the run with free_fire_secondary {}", if free_fire { "on" } else { "off" });
        let step = json!({"seconds": 30, "go_to": [14.0, 10.0], "formation": "ring", "aim": 0, "set": {"free_fire_secondary": free_fire}});
        let running = json!({
            "level": open_floor(20), "tuning": {"target_hp": UNDYING, "slot_give": 0}, "targets": [[17.0, 10.0], [11.0, 14.0]],
            "squads": [{"anchor": [8.5, 10.0], "script": [step]}],
        });
        let sim = stage.play(running, |sim| {
            count_blocked_shots(&scene, sim, &mut blocked);
            if free_fire {
                secondary_shots += strays(sim).count();
            } else {
                strays(sim)
                    .for_each(|by| forbidden.add(|| Witness::new(&scene, sim, by, "it took another target")));
                silent += sim
                    .agents()
                    .filter(|agent| agent.lane().is_some_and(|lane| lane.verdict.blocker().is_some()))
                    .count();
            }
        })?;
        last = Some(Witness::silent_agent(&scene, &sim, "no agent was ever blocked"));
    }

    Ok(Finding::default()
        .and("a hidden holder moves to a lane in", found_lane, " s", Limit::AtMost(1.5), Some(stayed))
        .and("secondary shots where allowed", secondary_shots as f64, "", Limit::AtLeast(1.0), last.clone())
        .and("agent time silent where not", seconds(silent as u64), " s", Limit::AtLeast(0.1), last)
        .and_none("secondary shots where not", forbidden)
        .and_none("shots down a blocked lane", blocked))
}
