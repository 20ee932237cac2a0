//! Goldens for the pure rules: a lane's verdict, and a decision with every candidate's terms.

use serde::Deserialize;
use serde_json::{Value, json};
use squad_core::{Body, Grid, LaneRules, Preset, Situation, Tuning, Vec2, rules::Candidate};
use squad_scenario::TuningPatch;

/// A still picture of a fight. Bodies are named by their index, and body 0 is the one in question.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Given {
    preset: Preset,
    #[serde(default)]
    tuning: TuningPatch,
    rows: Vec<String>,
    bodies: Vec<Vec2>,
    targets: Vec<Vec2>,
    anchor: Option<Vec2>,
    designated: Option<Vec2>,
}

struct Still {
    given: Given,
    tuning: Tuning,
    /// As inside a simulation, where no ally has a head start on a bullet.
    rules: LaneRules,
    grid: Grid,
    bodies: Vec<Body<usize>>,
}

impl Still {
    fn read(given: &Value) -> anyhow::Result<Self> {
        let given = Given::deserialize(given)?;
        anyhow::ensure!(
            !given.bodies.is_empty() && !given.targets.is_empty(),
            "expected a body and a target"
        );
        let tuning = given.tuning.apply(Tuning::new(given.preset));
        let bodies = given
            .bodies
            .iter()
            .enumerate()
            .map(|(id, &pos)| Body::new(id, pos, tuning.top_speed()))
            .collect();
        Ok(Self {
            rules: LaneRules::new(&tuning).with_step(0.0),
            grid: Grid::from_rows(&given.rows)?,
            bodies,
            tuning,
            given,
        })
    }

    /// A body's lane to the first target.
    fn lane(&self, body: &Body<usize>) -> squad_core::rules::Lane<usize> {
        self.rules.check(body.id, body.pos, self.given.targets[0], &self.bodies, &self.grid)
    }
}

pub fn lane(given: &Value) -> anyhow::Result<Value> {
    let still = Still::read(given)?;
    let lane = still.lane(&still.bodies[0]);
    Ok(json!({"verdict": lane.verdict, "muzzle": point(lane.path.start())}))
}

pub fn decision(given: &Value) -> anyhow::Result<Value> {
    let still = Still::read(given)?;
    let lanes: Vec<_> = still.bodies.iter().map(|body| still.lane(body)).collect();
    let agent = still.bodies[0];
    let mut situation =
        Situation::new(agent, still.given.anchor.unwrap_or(agent.pos), &still.bodies, &still.given.targets);
    (situation.lanes, situation.designated) = (&lanes, still.given.designated);
    Ok(situation.solve(&still.tuning, &still.rules, &still.grid).map_or(
        json!("no target in reach"),
        |decision| {
            json!({
                "best_target": point(decision.best_target()),
                "post": decision.post().map(point),
                "candidates": decision.candidates().iter().map(candidate).collect::<Vec<_>>(),
            })
        },
    ))
}

fn candidate(candidate: &Candidate) -> Value {
    match candidate.score {
        Err(rejection) => {
            json!({"pos": point(candidate.pos), "rejected": format!("{rejection:?}").to_lowercase()})
        }
        Ok(terms) => json!({
            "pos": point(candidate.pos), "lane": rounded(terms.lane), "coverage": rounded(terms.coverage),
            "blocking": rounded(terms.blocking), "travel": rounded(terms.travel), "cohesion": rounded(terms.cohesion),
            "too_close": rounded(terms.too_close), "total": rounded(terms.total()),
        }),
    }
}

fn point(point: Vec2) -> [f64; 2] {
    point.to_array().map(rounded)
}

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0 + 0.0
}
