//! Playing the criteria's scenes under one preset and the user's overrides.

use serde_json::{Value, json};
use squad_core::{Agent, Body, BodyId, Formation, LaneRules, Metrics, Preset, Sim, TICKS_PER_SECOND, Vec2};
use squad_scenario::{Options, Scenario};

/// A tour lasts three minutes.
const TOUR_TICKS: u64 = 180 * TICKS_PER_SECOND as u64;
pub const UNDYING: u32 = 1_000_000;

pub struct Stage {
    options: Options,
}

impl Stage {
    pub fn new(preset: Preset, options: &Options) -> Self {
        let mut options = options.clone();
        options.preset = Some(preset);
        Self { options }
    }

    pub fn without_crew(&self) -> Self {
        let mut options = self.options.clone();
        options.crew = false;
        Self { options }
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn preset(&self) -> Preset {
        self.options.preset.unwrap_or_default()
    }

    /// Plays a scenario, given without its `version`, showing `watch` every tick until it returns `false`.
    pub fn play_while(&self, mut scenario: Value, watch: impl FnMut(&Sim) -> bool) -> anyhow::Result<Sim> {
        scenario["version"] = 1.into();
        self.play_scenario(Scenario::from_json(&scenario.to_string())?, watch)
    }

    pub fn play(&self, scenario: Value, mut watch: impl FnMut(&Sim)) -> anyhow::Result<Sim> {
        self.play_while(scenario, |sim| {
            watch(sim);
            true
        })
    }

    pub fn play_scenario(
        &self,
        scenario: Scenario,
        mut watch: impl FnMut(&Sim) -> bool,
    ) -> anyhow::Result<Sim> {
        let (mut session, mut player) = scenario.with_options(&self.options)?.start()?;
        while player.advance(&mut session)? && watch(session.sim()) {}
        Ok(session.sim().clone())
    }

    /// Three minutes round the station: every group of targets, both passages, stops inside them, and dashes.
    pub fn play_tour(
        &self,
        formation: Formation,
        manual: bool,
        mut watch: impl FnMut(&Sim),
    ) -> anyhow::Result<Sim> {
        // Each leg is where to go, which way the targets lie from there, and how long to stand.
        let legs = [
            ([28.5, 25.5], 0, 5),
            ([35.5, 26.5], 200, 4),
            ([31.0, 19.0], 80, 3),
            ([31.0, 11.5], 270, 4),
            ([34.0, 7.0], 215, 5),
            ([31.0, 20.0], 75, 3),
            ([25.5, 31.5], 100, 3),
            ([9.5, 28.0], 175, 4),
            ([5.5, 25.0], 120, 5),
            ([27.5, 28.5], 335, 4),
        ];
        let lap = |lap: usize| {
            legs.iter().enumerate().flat_map(move |(index, (goal, degrees, stand))| {
                let aim = if manual { json!(degrees) } else { json!("auto") };
                let go = json!({"seconds": 20, "go_to": goal, "shift": (index + lap).is_multiple_of(3), "formation": formation, "aim": aim});
                [go, json!({"seconds": stand, "cycle": manual})]
            })
        };
        let script: Vec<Value> = (0..5).flat_map(lap).collect();
        self.play_while(json!({"squads": [{"script": script}]}), |sim| {
            watch(sim);
            sim.tick() < TOUR_TICKS
        })
    }

    /// The end of a tour in the default formation and automatic aim, with its metrics.
    pub fn tour(&self) -> anyhow::Result<(Sim, Metrics)> {
        let mut metrics = Metrics::default();
        Ok((self.play_tour(Formation::default(), false, |sim| metrics.observe(sim))?, metrics))
    }
}

/// A level with no walls, `side` cells across.
pub fn open_floor(side: usize) -> Value {
    json!({"rows": vec![".".repeat(side); side]})
}

pub fn seconds(ticks: u64) -> f64 {
    ticks as f64 / f64::from(TICKS_PER_SECOND)
}

/// The agents that could fire at some target, by the full rules, whatever the simulation has switched off.
pub fn agents_with_lanes(sim: &Sim) -> impl Iterator<Item = &Agent> {
    let rules = LaneRules::new(sim.tuning()).with_step(0.0);
    let body = |agent: &Agent| Body::new(BodyId::Agent(agent.id()), agent.pos(), sim.tuning().top_speed());
    let bodies: Vec<Body> = sim.agents().map(body).collect();
    sim.agents().filter(move |agent| {
        let clear = |aim: Vec2| {
            rules.check(BodyId::Agent(agent.id()), agent.pos(), aim, &bodies, sim.grid()).verdict.is_clear()
        };
        sim.targets().iter().any(|target| target.is_alive() && clear(target.pos()))
    })
}

/// How far from a lane an ally's centre must be.
pub fn lane_width(sim: &Sim) -> f32 {
    use squad_core::Param::{BodyRadius, LaneHalfWidth, SafetyMargin};
    [BodyRadius, LaneHalfWidth, SafetyMargin].map(|param| sim.tuning().get(param)).iter().sum()
}
