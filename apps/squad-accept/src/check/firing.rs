//! The criteria on shots: none hits an ally, none goes down a blocked lane, and there are plenty of them.

use serde_json::json;
use squad_core::{Event, Formation, Harm, Metrics, Sim, inspect::SquadState};

use super::{
    finding::{Finding, Incidents, Limit, Witness, Worst},
    rates::{Output, Shots},
    stage::{Stage, UNDYING, lane_width, open_floor, seconds},
};

pub fn no_ally_is_hit(stage: &Stage) -> anyhow::Result<Finding> {
    let (mut hits, mut fewest) = (Incidents::default(), Worst::default());
    for (&formation, manual) in
        Formation::ALL.iter().flat_map(|formation| [(formation, false), (formation, true)])
    {
        let scene = format!(
            "the tour in a {} with {} aim",
            formation.name(),
            if manual { "manual" } else { "automatic" }
        );
        let sim = stage.play_tour(formation, manual, |sim| {
            for event in sim.events() {
                if let Event::Hurt {
                    body: ally,
                    harm: Harm::Bullet { by, .. } | Harm::Blast { by, .. },
                    friendly: true,
                    ..
                } = event
                {
                    hits.add(|| Witness::new(&scene, sim, by.agent(), format!("it hit {ally}")));
                }
            }
        })?;
        fewest.offer(-(sim.shots() as f64), || {
            Witness::silent_agent(&scene, &sim, "the squad fired too little")
        });
    }
    // Never firing would also hit nobody.
    Ok(Finding::default().and_none("friendly hits in six 3-minute tours", hits).and(
        "fewest shots in a tour",
        fewest.value(),
        "",
        Limit::AtLeast(900.0),
        fewest.witness,
    ))
}

/// Counts this tick's shots that went through an ally or a wall, going by positions alone.
pub fn count_blocked_shots(scene: &str, sim: &Sim, blocked: &mut Incidents) {
    for event in sim.events() {
        let &Event::Shot { by, path, .. } = event else { continue };
        let ally = sim
            .agents()
            .find(|ally| by != ally.id() && path.distance_to(ally.pos()) < lane_width(sim) - 1e-4);
        if let Some(ally) = ally {
            blocked.add(|| Witness::new(scene, sim, by.agent(), format!("it fired through {}", ally.id())));
        } else if sim.grid().raycast(path.start(), path.end()).is_some() {
            blocked.add(|| Witness::new(scene, sim, by.agent(), "it fired through a wall"));
        }
    }
}

pub fn blocked_runners_hold_fire(stage: &Stage) -> anyhow::Result<Finding> {
    let (mut blocked, mut shots, mut held, mut last) = (Incidents::default(), 0, 0, None);
    for formation in Formation::ALL {
        let scene = format!("the run past targets in a {}", formation.name());
        let script = [[26.0, 15.0], [4.0, 15.0], [15.0, 26.0]]
            .map(|goal| json!({"seconds": 30, "go_to": goal, "formation": formation}));
        let scenario = json!({
            "level": open_floor(30), "tuning": {"target_hp": UNDYING}, "targets": [[15.5, 10.5], [29.0, 15.0]],
            "squads": [{"anchor": [4.0, 15.0], "script": script}],
        });
        let sim = stage.play(scenario, |sim| {
            if sim.squads()[0].state() == SquadState::Advancing {
                count_blocked_shots(&scene, sim, &mut blocked);
                held += sim
                    .agents()
                    .filter(|agent| agent.lane().is_some_and(|lane| lane.verdict.blocker().is_some()))
                    .count();
            }
        })?;
        shots += sim.shots();
        last = Some(Witness::silent_agent(&scene, &sim, "the squad did not both fire and hold fire"));
    }
    Ok(Finding::default()
        .and_none("shots down a blocked lane", blocked)
        .and("shots on the run", shots as f64, "", Limit::AtLeast(100.0), last.clone())
        .and("agent time holding fire", seconds(held as u64), " s", Limit::AtLeast(1.0), last))
}

pub fn standing_squads_keep_firing(stage: &Stage) -> anyhow::Result<Finding> {
    let (mut lowest, mut output) = (Worst::default(), Output::default());
    // By the group of five, and by the lone target, which leaves an agent no other to turn to.
    for anchor in [[26.5, 26.5], [24.5, 31.5]] {
        for formation in Formation::ALL {
            let (mut metrics, mut shots) = (Metrics::default(), Shots::default());
            let scenario =
                json!({"squads": [{"anchor": anchor, "script": [{"seconds": 30, "formation": formation}]}]});
            let sim = stage.play(scenario, |sim| {
                metrics.observe(sim);
                shots.observe(sim);
            })?;
            let scene = format!("the {} standing at {anchor:?}", formation.name());
            output.offer(&scene, &sim, &shots);
            let uptime = metrics.uptime().share().map_or(f64::INFINITY, |share| -100.0 * f64::from(share));
            let least_busy =
                sim.agents().min_by_key(|agent| metrics.recent_uptime(agent.id()).map(|uptime| uptime.clear));
            lowest.offer(uptime, || {
                Witness::new(&scene, &sim, least_busy.map(|agent| agent.id()), "it seldom had a lane")
            });
        }
    }
    let finding = Finding::default().and(
        "lowest fire uptime",
        lowest.value(),
        "%",
        Limit::AtLeast(80.0),
        lowest.witness,
    );
    Ok(output.judge(finding, 80.0))
}
