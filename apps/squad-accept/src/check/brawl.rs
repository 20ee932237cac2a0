//! The criterion on blades.

use serde_json::json;
use squad_core::{Event, Formation, Harm, Metrics};

use super::{
    finding::{Finding, Incidents, Limit, Witness, Worst},
    rates::{Output, Shots},
    stage::Stage,
};

/// Two blades and three rifles for 30 s, beside the station's group of five and in the middle of it.
pub fn blades_and_rifles_share_a_brawl(stage: &Stage) -> anyhow::Result<Finding> {
    let (mut hits, mut output) = (Incidents::default(), Output::default());
    let [mut fewest_swings, mut most_aborted, mut lowest_uptime] = [(); 3].map(|()| Worst::default());
    for anchor in [[29.8, 25.5], [32.4, 25.4], [35.0, 26.5]] {
        for formation in Formation::ALL {
            let scene = format!("the brawl at {anchor:?} in a {}", formation.name());
            let script = json!([{"seconds": 30, "formation": formation}]);
            let (mut metrics, mut shots, mut last_abort) = (Metrics::default(), Shots::default(), None);
            let sim = stage.play(
                json!({"squads": [{"anchor": anchor, "blades": 2, "script": script}]}),
                |sim| {
                    metrics.observe(sim);
                    shots.observe(sim);
                    for event in sim.events() {
                        match *event {
                            Event::Hurt {
                                body: ally,
                                harm: Harm::Bullet { by, .. } | Harm::Blast { by, .. },
                                friendly: true,
                                ..
                            } => hits.add(|| Witness::new(&scene, sim, by.agent(), format!("it hit {ally}"))),
                            Event::SwingAborted(by) => {
                                last_abort = Some(Witness::new(&scene, sim, by, "an ally aborted its swing"))
                            }
                            _ => {}
                        }
                    }
                },
            )?;
            output.offer(&scene, &sim, &shots);
            let idle = |what| Witness::silent_agent(&scene, &sim, what);
            let aborted = if sim.inspect().tally().swings == 0 {
                f64::INFINITY
            } else {
                100.0 * sim.inspect().tally().aborted_swings as f64 / sim.inspect().tally().swings as f64
            };
            most_aborted.offer(aborted, || last_abort.unwrap_or_else(|| idle("no blade swung")));
            fewest_swings.offer(-(sim.inspect().tally().swings as f64), || idle("the blades seldom swung"));
            let uptime = metrics.uptime().share().map_or(f64::INFINITY, |share| -100.0 * f64::from(share));
            lowest_uptime.offer(uptime, || idle("the rifles seldom had lanes"));
        }
    }
    // Never swinging would also abort nothing.
    let finding = Finding::default()
        .and_none("friendly hits in nine 30 s brawls", hits)
        .and(
            "fewest swings in a brawl",
            fewest_swings.value(),
            "",
            Limit::AtLeast(40.0),
            fewest_swings.witness,
        )
        .and("most swings aborted", most_aborted.value(), "%", Limit::AtMost(10.0), most_aborted.witness)
        .and("lowest rifle uptime", lowest_uptime.value(), "%", Limit::AtLeast(60.0), lowest_uptime.witness);
    Ok(output.judge(finding, 60.0))
}
