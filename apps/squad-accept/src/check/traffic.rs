//! The criterion on traffic.

use serde_json::{Value, json};
use squad_core::{Event, Sim, Squad};

use super::{
    finding::{Finding, Incidents, Limit, Witness, Worst},
    stage::{Stage, seconds},
};

const WEST: [f32; 2] = [4.5, 7.5];
const EAST: [f32; 2] = [25.5, 7.5];
const MIDDLE: [f32; 2] = [15.5, 7.5];
/// An agent has come along if it ends this near to its anchor.
const TOGETHER: f32 = 4.0;

/// Two rooms, joined by a way that is ten tiles long and `width` wide.
fn two_rooms(width: usize) -> Value {
    let open = 7 - (width - 1) / 2..=7 + width / 2;
    let row = |y| format!("{0}{1}{0}", ".".repeat(10), if open.contains(&y) { "." } else { "#" }.repeat(10));
    json!({"rows": Vec::from_iter((0..15).map(row))})
}

fn squad(agents: usize, from: [f32; 2], to: Option<[f32; 2]>) -> Value {
    let trip = to.map(|goal| json!({"seconds": 90, "go_to": goal}));
    json!({"anchor": from, "agents": agents, "script": Vec::from_iter(trip.into_iter().chain([json!({"seconds": 8})]))})
}

/// The time at which the last squad to arrive did so, and the end of the scene.
fn play(stage: &Stage, width: usize, radius: f32, squads: &[Value]) -> anyhow::Result<(f64, Sim)> {
    let scenario = json!({"level": two_rooms(width), "tuning": {"body_radius": radius}, "targets": [], "squads": squads});
    let mut last = 0;
    let sim = stage.play(scenario, |sim| {
        if sim.events().iter().any(|event| matches!(event, Event::Arrived { .. })) {
            last = sim.tick();
        }
    })?;
    Ok((seconds(last), sim))
}

pub fn squads_take_turns(stage: &Stage) -> anyhow::Result<Finding> {
    let (mut stuck, mut slowest) = (Incidents::default(), Worst::default());
    let meetings = [
        ("two agents on open floor", 15, 1, EAST, Some(WEST)),
        ("two squads on open floor", 15, 5, EAST, Some(WEST)),
        ("two squads in a passage", 2, 5, EAST, Some(WEST)),
        ("two squads in a tunnel", 1, 5, EAST, Some(WEST)),
        ("an idle squad in a tunnel", 1, 5, MIDDLE, None),
    ];
    for ((name, width, agents, start, goal), radius) in
        meetings.into_iter().flat_map(|it| [(it, 0.28), (it, 0.4)])
    {
        let scene = format!("{name}, at radius {radius}");
        let squads = [squad(agents, WEST, Some(EAST)), squad(agents, start, goal)];
        let (alone, _) = play(stage, width, radius, &squads[..1])?;
        let (together, sim) = play(stage, width, radius, &squads)?;
        for (squad, goal) in sim.squads().iter().zip([EAST, goal.unwrap_or(start)]) {
            let is_there = |squad: &Squad| squad.anchor().distance(goal.into()) < 0.5;
            let lost = sim
                .members(squad.id())
                .iter()
                .find(|agent| !is_there(squad) || agent.pos().distance(squad.anchor()) > TOGETHER);
            lost.into_iter().for_each(|agent| {
                stuck.add(|| Witness::new(&scene, &sim, agent.id(), "it did not get there"))
            });
        }
        slowest.offer(together / alone, || Witness::silent_agent(&scene, &sim, "the meeting took too long"));
    }
    // Taking turns in a tunnel takes twice as long, and backing out of it first takes longer.
    Ok(Finding::default().and_none("squads that did not get there", stuck).and(
        "slowest meeting, over the time alone",
        slowest.value(),
        " times",
        Limit::AtMost(3.0),
        slowest.witness,
    ))
}
