//! The criterion on lanes: a blocker steps out of one quickly, and a moving squad keeps its formation all the same.

use serde_json::json;
use squad_core::{AgentId, Formation, Param, Segment, Sim, TICKS_PER_SECOND, Vec2, inspect::SquadState};

use super::{
    finding::{Finding, Limit, Witness, Worst},
    stage::{Stage, UNDYING, lane_width, open_floor, seconds},
};

const MIDDLE: Vec2 = Vec2::splat(20.0);
/// A squad has this many ticks to take up its formation.
const FORMING_UP: u64 = 2 * TICKS_PER_SECOND as u64;

pub fn blockers_step_aside(stage: &Stage) -> anyhow::Result<Finding> {
    // The floor is open, so the crew are left out of the scenes that move.
    let (standing, walking) =
        (slowest_to_leave(stage, false)?, slowest_to_leave(&stage.without_crew(), true)?);
    let furthest = furthest_from_a_slot(&stage.without_crew())?;
    Ok(Finding::default()
        .and(
            "slowest to leave a lane, standing",
            standing.value(),
            " s",
            Limit::AtMost(0.35),
            standing.witness,
        )
        .and("slowest to leave a lane, walking", walking.value(), " s", Limit::AtMost(0.35), walking.witness)
        .and("furthest from a slot, passing", furthest.value(), "", Limit::AtMost(1.25), furthest.witness))
}

/// An agent is placed on the axis of another's lane. A ring of two has its slots on that axis too, so walking straight at
/// the target parts nobody by itself.
fn slowest_to_leave(stage: &Stage, walks: bool) -> anyhow::Result<Worst> {
    let mut slowest = Worst::default();
    for (degrees, distance) in
        (0..360_u16).step_by(45).flat_map(|degrees| [1.0, 2.0, 3.0, 4.0].map(|at| (degrees, at)))
    {
        let axis = Vec2::from_angle(f32::from(degrees).to_radians());
        let (shooter, target) = (MIDDLE - axis * distance / 2.0, MIDDLE + axis * (6.0 - distance / 2.0));
        let step = if walks {
            json!({"seconds": 1, "move": axis, "formation": "ring"})
        } else {
            json!({"seconds": 3})
        };
        let scenario = json!({
            "level": open_floor(40), "tuning": {"target_hp": UNDYING}, "targets": [target],
            "squads": [{"anchor": MIDDLE, "heading": degrees, "agents": [shooter, shooter + axis * distance], "script": [step]}],
        });
        // The lane is the one that it was placed on, so the shooter's own moves earn it nothing.
        let blocks = |sim: &Sim| {
            let lane = Segment::new(shooter + axis * sim.tuning().get(Param::MuzzleOffset), target);
            lane.distance_to(sim.members(sim.squads()[0].id())[1].pos()) < lane_width(sim)
        };
        let sim = stage.play_while(scenario, blocks)?;
        let scene = format!("the lane at {degrees}° with an ally {distance} along it");
        let taken = if blocks(&sim) { f64::INFINITY } else { seconds(sim.tick()) };
        slowest.offer(taken, || {
            Witness::new(&scene, &sim, AgentId::from_number(1), "it was slow to leave the lane")
        });
    }
    Ok(slowest)
}

/// A squad walks and runs towards a target, past it at some distances, and away.
fn furthest_from_a_slot(stage: &Stage) -> anyhow::Result<Worst> {
    let mut furthest = Worst::default();
    for (formation, shift) in
        Formation::ALL.iter().flat_map(|formation| [(formation, false), (formation, true)])
    {
        for (degrees, aside) in [(0.0, 0.0), (35.0, 1.0), (110.0, -2.5), (225.0, 4.0), (290.0_f32, -6.0)] {
            let forwards = Vec2::from_angle(degrees.to_radians());
            let scene = format!("the {} passing {aside} from a target at {degrees}°", formation.name());
            let go = json!({"seconds": 60, "go_to": MIDDLE + forwards * 13.0, "formation": formation, "shift": shift});
            let scenario = json!({
                "level": open_floor(40), "tuning": {"target_hp": UNDYING}, "targets": [MIDDLE + forwards.perp() * aside],
                "squads": [{"anchor": MIDDLE - forwards * 16.0, "heading": degrees, "script": [go]}],
            });
            stage.play(scenario, |sim| {
                let is_under_way =
                    sim.tick() > FORMING_UP && sim.squads()[0].state() == SquadState::Advancing;
                for agent in sim.agents().filter(|_| is_under_way) {
                    let distance = agent.pos().distance(agent.slot());
                    furthest.offer(distance.into(), || {
                        Witness::new(&scene, sim, agent.id(), "it left its place")
                    });
                }
            })?;
        }
    }
    Ok(furthest)
}
