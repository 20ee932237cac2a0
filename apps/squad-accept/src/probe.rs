//! `probe`: how strong a wave squads of one, three and five can stand against.

use std::path::Path;

use anyhow::bail;
use rayon::prelude::*;
use serde_json::json;
use squad_core::{Sim, TICKS_PER_SECOND, Vec2};
use squad_scenario::{LevelOptions, Options, Playable};

use crate::output::{self, Outcome};

const SIZES: [usize; 3] = [1, 3, 5];
/// The side of the open arena, and the distance from its middle at which monsters start.
const SIDE: usize = 41;
const RING: f32 = 14.0;
const AGENT_HP: f32 = 100.0;
/// Two hits of a plain rifle.
const MONSTER_HP: f32 = 24.0;
const MONSTERS_A_STEP: u32 = 4;
const MONSTER_SPEED: f32 = 1.5;
/// A monster stops with its edge this near to an agent's, and then takes this much health a second.
const BITE_REACH: f32 = 0.2;
const BITE: f32 = 20.0;
/// A wave that is still there after this long has won.
const SECONDS: u32 = 120;

#[derive(clap::Args)]
pub struct Args {
    /// The last step to try. Each adds four monsters to the wave
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u32).range(1..=200))]
    steps: u32,

    #[command(flatten)]
    options: Options,
}

pub fn main(args: &Args) -> anyhow::Result<Outcome> {
    let options = args.options.preloaded()?;
    let losses = SIZES.par_iter().map(|&agents| first_loss(agents, args.steps, &options));
    let losses = losses.collect::<anyhow::Result<Vec<_>>>()?;

    // A squad that never lost has stood longer than any that did.
    let passed = match (losses[0], losses[SIZES.len() - 1]) {
        (_, None) => true,
        (alone, Some(together)) => alone.is_some_and(|alone| alone < together),
    };
    let rows = SIZES.iter().zip(&losses).map(|(agents, loss)| {
        let words = loss.map(|step| format!("step {step}, of {} monsters", step * MONSTERS_A_STEP));
        vec![agents.to_string(), words.unwrap_or_else(|| format!("none found in {} steps", args.steps))]
    });
    let verdict = if passed { "" } else { "\n\nFAILED: five agents last no longer than one" };
    let results =
        SIZES.iter().zip(&losses).map(|(agents, loss)| json!({"agents": agents, "first_loss": loss}));
    Ok(Outcome {
        passed,
        text: output::table(&["agents", "first loss"], rows) + verdict,
        json: json!({"steps": args.steps, "results": Vec::from_iter(results)}),
    })
}

fn first_loss(agents: usize, steps: u32, options: &Options) -> anyhow::Result<Option<u32>> {
    for step in 1..=steps {
        if !wins(arena(agents, step * MONSTERS_A_STEP, options)?)? {
            return Ok(Some(step));
        }
    }
    Ok(None)
}

/// A squad in the middle of open floor, with monsters spread evenly on a ring round it.
fn arena(agents: usize, monsters: u32, options: &Options) -> anyhow::Result<Sim> {
    let middle = Vec2::splat(SIDE as f32 / 2.0);
    let monster = |number: u32| {
        let pos = middle + Vec2::from_angle(std::f32::consts::TAU * number as f32 / monsters as f32) * RING;
        json!({
            "pos": pos, "body": "monster", "respawns": false,
            "chase": {"team": 0}, "speed": MONSTER_SPEED, "keep": BITE_REACH,
        })
    };
    let scenario = json!({
        "version": 1,
        "level": {"rows": vec![".".repeat(SIDE); SIDE]},
        "bodies": {"soldier": {"hp": AGENT_HP}, "monster": {"hp": MONSTER_HP}},
        "targets": Vec::from_iter((0..monsters).map(monster)),
        "squads": [{"anchor": middle, "agents": agents, "members": vec![json!({"body": "soldier"}); agents]}],
    });
    let files = |_: &Path| Ok(scenario.to_string().into_bytes());
    match squad_scenario::open_from(&files, Path::new("the probe"), &LevelOptions::default())? {
        Playable::Scenario(scenario) => Ok(scenario.with_options(options)?.start()?.0.sim().clone()),
        _ => bail!("the probe's arena is no scenario"),
    }
}

/// Each monster that has caught an agent bites it.
fn wins(mut sim: Sim) -> anyhow::Result<bool> {
    for _ in 0..SECONDS * TICKS_PER_SECOND {
        if sim.agents().len() == 0 || !sim.targets().iter().any(|it| it.is_alive()) {
            return Ok(sim.agents().len() > 0);
        }
        let caught = sim.catches().map(|(_, prey)| prey);
        Vec::from_iter(caught)
            .into_iter()
            .try_for_each(|prey| sim.damage(prey, BITE / TICKS_PER_SECOND as f32))?;
        sim.step(&[]);
    }
    Ok(false)
}
