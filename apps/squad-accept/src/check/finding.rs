//! What a criterion measured, beside its limits, and where it first went wrong.

use std::fmt;

use serde::Serialize;
use squad_core::{AgentId, Sim};

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Limit {
    AtLeast(f64),
    AtMost(f64),
}

#[derive(Clone, Debug, Serialize)]
pub struct Measure {
    pub name: &'static str,
    /// `None` if the thing never happened.
    pub measured: Option<f64>,
    pub unit: &'static str,
    pub limit: Limit,
    pub passed: bool,
}

/// Where something went wrong.
#[derive(Clone, Debug, Serialize)]
pub struct Witness {
    pub scene: String,
    pub tick: u64,
    pub agent: Option<AgentId>,
    pub what: String,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Finding {
    pub measures: Vec<Measure>,
    /// A witness for each measure that failed.
    pub failures: Vec<Witness>,
}

impl Witness {
    pub fn new(scene: &str, sim: &Sim, agent: impl Into<Option<AgentId>>, what: impl Into<String>) -> Self {
        Self { scene: scene.into(), tick: sim.tick(), agent: agent.into(), what: what.into() }
    }

    /// For a measure that fell short over a whole scene: its last tick, and an agent with no lane.
    pub fn silent_agent(scene: &str, sim: &Sim, what: &str) -> Self {
        let agent = sim.agents().min_by_key(|agent| agent.has_lane());
        Self::new(scene, sim, agent.map(squad_core::Agent::id), what)
    }
}

impl Finding {
    /// Adds a measure. One that never happened fails, and `witness` is kept only for a failure.
    pub fn and(
        mut self,
        name: &'static str,
        measured: impl Into<Option<f64>>,
        unit: &'static str,
        limit: Limit,
        witness: Option<Witness>,
    ) -> Self {
        let measured = measured.into();
        let passed = measured.is_some_and(|value| match limit {
            Limit::AtLeast(least) => value >= least,
            Limit::AtMost(most) => value <= most,
        });
        self.measures.push(Measure { name, measured, unit, limit, passed });
        self.failures.extend(witness.filter(|_| !passed));
        self
    }

    /// Adds a count of things that must not happen.
    pub fn and_none(self, name: &'static str, incidents: Incidents) -> Self {
        self.and(name, f64::from(incidents.count), "", Limit::AtMost(0.0), incidents.first)
    }

    pub fn passed(&self) -> bool {
        self.measures.iter().all(|measure| measure.passed)
    }
}

/// A count of something bad, with the first time that it happened.
#[derive(Default)]
pub struct Incidents {
    pub count: u32,
    pub first: Option<Witness>,
}

impl Incidents {
    pub fn add(&mut self, witness: impl FnOnce() -> Witness) {
        self.count += 1;
        self.first.get_or_insert_with(witness);
    }
}

/// The greatest value so far, with where it was seen. Negate values to keep the least.
#[derive(Default)]
pub struct Worst {
    value: Option<f64>,
    pub witness: Option<Witness>,
}

impl Worst {
    /// Infinity stands for something that never happened.
    pub fn offer(&mut self, value: f64, witness: impl FnOnce() -> Witness) {
        if self.value.is_none_or(|worst| value > worst) {
            (self.value, self.witness) = (Some(value), Some(witness()));
        }
    }

    pub fn value(&self) -> Option<f64> {
        self.value.filter(|value| value.is_finite()).map(f64::abs)
    }
}

impl Measure {
    pub fn measured_text(&self) -> String {
        self.measured.map_or_else(|| "never happened".into(), |value| self.with_unit(value))
    }

    pub fn limit_text(&self) -> String {
        match self.limit {
            Limit::AtLeast(least) => format!("at least {}", self.with_unit(least)),
            Limit::AtMost(most) => format!("at most {}", self.with_unit(most)),
        }
    }

    fn with_unit(&self, value: f64) -> String {
        format!("{}{}", (value * 100.0).round() / 100.0, self.unit)
    }
}

impl fmt::Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, tick {}", self.scene, self.tick)?;
        self.agent.iter().try_for_each(|agent| write!(f, ", {agent}"))?;
        write!(f, ": {}", self.what)
    }
}
