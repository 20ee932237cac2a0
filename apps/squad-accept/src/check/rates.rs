//! Counting the shots that guns fire against those that their rates allow.

use squad_core::{Event, Sim, TICKS_PER_SECOND};

use super::finding::{Finding, Limit, Witness, Worst};

/// With fewer shots than this from a gun in a scene, a share of them says nothing.
const ENOUGH: f64 = 10.0;

/// The shots of one scene. A volley of pellets counts once.
#[derive(Default)]
pub struct Shots {
    fired: f64,
    allowed: f64,
    guns: usize,
}

impl Shots {
    pub fn observe(&mut self, sim: &Sim) {
        self.guns = 0;
        for agent in sim.agents().filter(|agent| !agent.has_blade()) {
            let fired = |event: &Event| matches!(event, Event::Shot { by, .. } if *by == agent.id());
            self.fired += f64::from(sim.events().iter().any(fired));
            self.allowed += 1.0 / ticks_for_each_shot(sim, agent);
            self.guns += 1;
        }
    }
}

/// With its share of the time spent reloading.
fn ticks_for_each_shot(sim: &Sim, agent: &squad_core::Agent) -> f64 {
    let def = sim.inspect().weapon(agent.weapon()).map(|(_, def)| def).unwrap_or_default();
    let ticks = |seconds: f32| f64::from(seconds * TICKS_PER_SECOND as f32).max(1.0);
    let interval = ticks(def.fire_interval.unwrap_or(sim.tuning().get(squad_core::Param::FireInterval)));
    let pause =
        def.magazine.map_or(0.0, |rounds| (ticks(def.reload_time) - interval).max(0.0) / f64::from(rounds));
    interval + pause
}

/// The poorest scenes so far.
#[derive(Default)]
pub struct Output {
    share: Worst,
    each: Worst,
}

impl Output {
    pub fn offer(&mut self, scene: &str, sim: &Sim, shots: &Shots) {
        let witness = || Witness::silent_agent(scene, sim, "the guns fired too little");
        self.share.offer(-100.0 * shots.fired / shots.allowed, witness);
        self.each.offer(-shots.fired / shots.guns as f64, witness);
    }

    pub fn judge(self, finding: Finding, least_share: f64) -> Finding {
        finding
            .and(
                "fewest shots, of what the rates allow",
                self.share.value(),
                "%",
                Limit::AtLeast(least_share),
                self.share.witness,
            )
            .and(
                "fewest shots for each gun",
                self.each.value(),
                "",
                Limit::AtLeast(ENOUGH),
                self.each.witness,
            )
    }
}
