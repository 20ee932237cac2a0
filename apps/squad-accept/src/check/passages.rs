//! The criterion on the station's two-tile passages.

use serde_json::json;
use squad_core::{Agent, Event, Formation, Sim, Vec2};

use super::{
    finding::{Finding, Incidents, Limit, Witness, Worst},
    stage::{Stage, UNDYING},
};

const LENGTH: f32 = 6.0;

/// One way through a passage.
#[derive(Clone, Copy)]
struct Crossing {
    name: &'static str,
    /// The middle of the entrance.
    mouth: Vec2,
    forwards: Vec2,
    /// Whether targets stand in line with the far end.
    facing_targets: bool,
}

const CROSSINGS: [Crossing; 4] = [
    Crossing {
        name: "the north passage, outwards",
        mouth: Vec2::new(31.0, 16.0),
        forwards: Vec2::NEG_Y,
        facing_targets: true,
    },
    Crossing {
        name: "the north passage, inwards",
        mouth: Vec2::new(31.0, 10.0),
        forwards: Vec2::Y,
        facing_targets: false,
    },
    Crossing {
        name: "the west passage, outwards",
        mouth: Vec2::new(14.0, 28.0),
        forwards: Vec2::NEG_X,
        facing_targets: true,
    },
    Crossing {
        name: "the west passage, inwards",
        mouth: Vec2::new(8.0, 28.0),
        forwards: Vec2::X,
        facing_targets: false,
    },
];

impl Crossing {
    fn depth(&self, agent: &Agent) -> f32 {
        self.forwards.dot(agent.pos() - self.mouth)
    }

    /// The agents inside, front first.
    fn inside<'a>(&self, sim: &'a Sim) -> Vec<&'a Agent> {
        let within = |agent: &&Agent| {
            (0.0..LENGTH).contains(&self.depth(agent))
                && self.forwards.perp_dot(agent.pos() - self.mouth).abs() < 1.0
        };
        let mut inside: Vec<&Agent> = sim.agents().filter(within).collect();
        inside.sort_by(|a, b| self.depth(b).total_cmp(&self.depth(a)));
        inside
    }
}

pub fn passages_make_a_column(stage: &Stage) -> anyhow::Result<Finding> {
    let (mut left_behind, mut tail_shots) = (Incidents::default(), Incidents::default());
    let (mut most_bunched, mut fewest_front_shots) = (Worst::default(), Worst::default());
    let mut abreast = Incidents::default();
    for (crossing, formation) in
        CROSSINGS.iter().flat_map(|it| Formation::ALL.iter().map(move |formation| (it, formation)))
    {
        let scene = format!("{}, in a {}", crossing.name, formation.name());
        let (start, goal) =
            (crossing.mouth - crossing.forwards * 6.5, crossing.mouth + crossing.forwards * (LENGTH + 6.5));
        let script =
            json!([{"seconds": 1, "formation": formation}, {"seconds": 60, "go_to": goal}, {"seconds": 3}]);
        let scenario =
            json!({"tuning": {"target_hp": UNDYING}, "squads": [{"anchor": start, "script": script}]});
        let mut front_shots = 0;
        let sim = stage.play(scenario, |sim| {
            let inside = crossing.inside(sim);
            for (index, agent) in inside.iter().enumerate() {
                let bunched = inside[index..]
                    .iter()
                    .filter(|other| crossing.depth(agent) - crossing.depth(other) < 1.0)
                    .count();
                most_bunched.offer(bunched as f64, || {
                    Witness::new(&scene, sim, agent.id(), "too many are bunched behind it")
                });
            }
            for pair in inside.windows(2) {
                if crossing.depth(pair[0]) - crossing.depth(pair[1]) < pair[0].radius() + pair[1].radius() {
                    abreast.add(|| {
                        Witness::new(&scene, sim, pair[1].id(), format!("it is beside {}", pair[0].id()))
                    });
                }
            }
            for event in sim.events() {
                let &Event::Shot { by, path, .. } = event else { continue };
                match inside
                    .iter()
                    .position(|agent| by == agent.id())
                    .filter(|_| path.direction().dot(crossing.forwards) > 0.0)
                {
                    Some(0) => front_shots += 1,
                    Some(_) => tail_shots
                        .add(|| Witness::new(&scene, sim, by.agent(), "it fired forwards past an ally")),
                    None => {}
                }
            }
        })?;
        for agent in sim.agents().filter(|agent| crossing.depth(agent) < LENGTH) {
            left_behind.add(|| Witness::new(&scene, &sim, agent.id(), "it did not get through"));
        }
        if crossing.facing_targets {
            fewest_front_shots.offer(-f64::from(front_shots), || {
                Witness::silent_agent(&scene, &sim, "the front never fired")
            });
        }
    }
    Ok(Finding::default()
        .and_none("agents that did not get through", left_behind)
        .and_none("ticks with two abreast", abreast)
        .and(
            "most within one tile of its length",
            most_bunched.value(),
            "",
            Limit::AtMost(2.0),
            most_bunched.witness,
        )
        .and(
            "fewest forward shots by the front",
            fewest_front_shots.value(),
            "",
            Limit::AtLeast(1.0),
            fewest_front_shots.witness,
        )
        .and_none("forward shots by the tail", tail_shots))
}
