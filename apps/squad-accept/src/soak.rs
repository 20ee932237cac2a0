//! `soak`: random maps and input for hours, with every promise checked after every tick.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
};

use anyhow::ensure;
use rayon::prelude::*;
use serde_json::json;
use squad_core::{BodyId, Event, Harm, Sim, TICKS_PER_SECOND, Target, Vec2, WeaponId};
use squad_scenario::{
    Options, Scenario, Unfinished, maze_scenario, random_scenario, team_scenario, wild_scenario,
};

use crate::{
    output::{self, Outcome},
    progress::Progress,
    unrest::Unrest,
};

/// Each map is played for this long.
const EPISODE_TICKS: u64 = 120 * TICKS_PER_SECOND as u64;
const MAX_HOURS: f64 = 100_000.0;
const MAX_MAZES: u64 = 1_000_000;
/// Two agents that were this share of their width apart must never come closer, unless one is walking out of a heap of friends.
const CLOSEST: f32 = 0.75;
/// What a bystander may add to its declared speed, in tiles a second. The guard allows for it.
const BYSTANDER_ROUNDING: f32 = 0.03;

#[derive(clap::Args)]
pub struct Args {
    /// How much play to simulate
    #[arg(long, default_value_t = 1.0, value_parser = hours)]
    hours: f64,

    /// Picks the maps and the input; a seed gives the same result on any number of cores
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// Add random weapons, bodies and tuning that change in mid-fight, several squads, bystanders that run at bullets, monsters that walk and shoot, doors, modifiers, recruits and changes of level
    #[arg(long)]
    wild: bool,

    /// As --wild, with two to four teams and neutrals on every map, and not only on half of them
    #[arg(long)]
    teams: bool,

    /// In place of --hours, play this many one-wide mazes in which squads cross and then stand
    #[arg(long, value_name = "COUNT", conflicts_with_all = ["hours", "wild", "teams"], value_parser = clap::value_parser!(u64).range(1..=MAX_MAZES))]
    mazes: Option<u64>,
    /// Where to write a scenario that reproduces the first failure
    #[arg(long, value_name = "FILE", default_value = "soak-failure.json")]
    failure: PathBuf,

    #[command(flatten)]
    options: Options,
}

fn hours(text: &str) -> anyhow::Result<f64> {
    let hours = text.parse()?;
    ensure!(hours > 0.0 && hours <= MAX_HOURS, "it must be above 0 and at most {MAX_HOURS}");
    Ok(hours)
}

#[derive(Default)]
struct Tally {
    ticks: u64,
    shots: u64,
    /// By the weapon's name. A pellet counts as a shot, and so does a further leg.
    shots_by_weapon: BTreeMap<String, u64>,
    blasts: u64,
    legs: u64,
    legs_held: u64,
    friendly_hits: u64,
    enemy_hits: u64,
    failed_maps: u64,
    /// The episode, the tick and what went wrong.
    first_failure: Option<(u64, u64, String)>,
}

impl Tally {
    fn plus(mut self, other: Self) -> Self {
        for (weapon, shots) in other.shots_by_weapon {
            *self.shots_by_weapon.entry(weapon).or_default() += shots;
        }
        Self {
            shots_by_weapon: self.shots_by_weapon,
            blasts: self.blasts + other.blasts,
            legs: self.legs + other.legs,
            legs_held: self.legs_held + other.legs_held,
            ticks: self.ticks + other.ticks,
            shots: self.shots + other.shots,
            friendly_hits: self.friendly_hits + other.friendly_hits,
            enemy_hits: self.enemy_hits + other.enemy_hits,
            failed_maps: self.failed_maps + other.failed_maps,
            first_failure: self.first_failure.into_iter().chain(other.first_failure).min(),
        }
    }
}

pub fn main(args: &Args) -> anyhow::Result<Outcome> {
    let total = ((args.hours * 3600.0 * f64::from(TICKS_PER_SECOND)).round() as u64).max(1);
    json_file::check_outputs(args.options.tuning.as_deref(), [&*args.failure])?;
    let options = args.options.preloaded()?;
    let scenario = |episode: u64| {
        let make = match (args.teams, args.wild) {
            (true, _) => team_scenario,
            (_, true) => wild_scenario,
            _ => random_scenario,
        };
        let seed = args.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(episode);
        match args.mazes {
            Some(_) => maze_scenario(seed),
            None => make(seed, EPISODE_TICKS.min(total - episode * EPISODE_TICKS)),
        }
        .with_options(&options)
    };
    let episodes = args.mazes.unwrap_or(total.div_ceil(EPISODE_TICKS));
    let bar = output::progress(episodes);
    let tally = (0..episodes)
        .into_par_iter()
        .map(|episode| play(episode, &scenario(episode)?, args.mazes.is_some()).inspect(|_| bar.inc(1)))
        .try_reduce(Tally::default, |a, b| Ok(a.plus(b)))?;

    let Tally {
        ticks,
        shots,
        shots_by_weapon,
        blasts,
        legs,
        legs_held,
        friendly_hits,
        enemy_hits,
        failed_maps,
        first_failure,
    } = tally;
    let minutes = ticks as f64 / f64::from(60 * TICKS_PER_SECOND);
    let mut json = json!({
        "ticks": ticks, "shots": shots, "friendly_hits": friendly_hits, "maps": episodes, "failed_maps": failed_maps,
        "shots_by_weapon": shots_by_weapon, "blasts": blasts,
        "legs": legs, "legs_held": legs_held, "enemy_hits": enemy_hits, "first_failure": null,
    });
    let mut text = format!(
        "{:.2} hours on {episodes} maps: {friendly_hits} friendly hits in {shots} shots ({:.0} shots a minute)\n",
        minutes / 60.0,
        shots as f64 / minutes,
    );
    if shots_by_weapon.len() > 1 {
        let counts: Vec<String> =
            shots_by_weapon.iter().map(|(weapon, shots)| format!("{weapon} {shots}")).collect();
        text += &format!("shots by weapon: {}; {blasts} blasts\n", counts.join(", "));
    }
    if legs + legs_held > 0 {
        let share = 100.0 * legs_held as f64 / (legs + legs_held) as f64;
        text += &format!(
            "{legs} of the shots were further legs; the guard held back {legs_held} more ({share:.1}%)\n"
        );
    }
    if enemy_hits > 0 {
        text += &format!("{enemy_hits} hits on other teams\n");
    }
    match &first_failure {
        None => {
            text += "no friendly hit, no panic, no stall, no unrest, no body in a wall, in another or above its top speed"
        }
        Some((episode, tick, what)) => {
            scenario(*episode)?.save(&args.failure)?;
            let file = json_file::Printable(args.failure.display());
            text += &format!(
                "FAILED on {failed_maps} maps; first on map {episode}, tick {tick}: {what}\nreproduce it: squad-accept run {file}"
            );
            json["first_failure"] = json!({"map": episode, "tick": tick, "what": what, "scenario": args.failure.to_string_lossy()});
        }
    }
    Ok(Outcome { passed: first_failure.is_none(), text, json })
}

fn play(episode: u64, scenario: &Scenario, must_arrive: bool) -> anyhow::Result<Tally> {
    let (mut session, mut player) = scenario.start()?;
    let (mut failure, mut shots, mut blasts) = (None, BTreeMap::<WeaponId, u64>::new(), 0);
    let (mut progress, mut unrest) = (Progress::default(), Unrest::default());
    let finished = catch_unwind(AssertUnwindSafe(|| {
        while player.advance(&mut session)? {
            for event in session.sim().events() {
                match event {
                    Event::Shot { weapon, .. } | Event::Leg { weapon, .. } => {
                        *shots.entry(*weapon).or_default() += 1
                    }
                    Event::Blast { .. } => blasts += 1,
                    _ => {}
                }
            }
            let stalled =
                progress.stalled(session.sim()).map(|squad| format!("{squad} has made no headway for 10 s"));
            failure = failure.take().or_else(|| {
                Some((
                    episode,
                    session.position(),
                    broken_promise(session.sim()).or(stalled).or_else(|| unrest.fault(session.sim()))?,
                ))
            });
        }
        let is_late = |it: &Unfinished| matches!(it, Unfinished::Walk { .. });
        if let Some(late) = player.warnings().into_iter().find(is_late).filter(|_| must_arrive) {
            failure.get_or_insert((episode, session.position(), late.to_string()));
        }
        anyhow::Ok(())
    }));
    match finished {
        Ok(result) => result?,
        Err(_) => {
            failure = failure.or(Some((episode, session.position() + 1, "the simulation panicked".into())))
        }
    }

    let named = |(id, name): (WeaponId, &str)| Some((name.to_owned(), *shots.get(&id)?));
    Ok(Tally {
        shots_by_weapon: session.sim().inspect().weapons().filter_map(named).collect(),
        blasts,
        ticks: session.position(),
        legs: session.sim().inspect().tally().legs,
        legs_held: session.sim().inspect().tally().legs_held,
        shots: session.sim().shots(),
        friendly_hits: session.sim().friendly_hits(),
        enemy_hits: session.sim().inspect().tally().enemy_hits,
        failed_maps: failure.is_some().into(),
        first_failure: failure,
    })
}

fn broken_promise(sim: &Sim) -> Option<String> {
    let hit = sim.events().iter().find_map(|event| match event {
        Event::Hurt {
            body: ally,
            harm: Harm::Bullet { by, .. } | Harm::Blast { by, .. },
            friendly: true,
            ..
        } => Some(format!("{by} hit {ally}")),
        _ => None,
    });
    let misplaced = |id: BodyId, from: Vec2, to: Vec2, radius: f32, top_speed: f32| {
        if !sim.grid().fits(to, radius) {
            return Some(format!("{id} is in a wall"));
        }
        (from.distance(to) * TICKS_PER_SECOND as f32 > top_speed * 1.000_001)
            .then(|| format!("{id} is above its top speed"))
    };
    let agent_fault = |agent: &squad_core::Agent| {
        let inside = sim.agents().take_while(|other| other.id() != agent.id()).find(|other| {
            let near = |a: Vec2, b: Vec2| {
                a.distance_squared(b) < ((agent.radius() + other.radius()) * CLOSEST).powi(2)
            };
            let may_pass = agent.team() == other.team() && (agent.is_tangled() || other.is_tangled());
            near(agent.pos(), other.pos()) && !near(agent.previous_pos(), other.previous_pos()) && !may_pass
        });
        misplaced(
            BodyId::Agent(agent.id()),
            agent.previous_pos(),
            agent.pos(),
            agent.radius(),
            agent.top_speed(),
        )
        .or_else(|| inside.map(|other| format!("{} is inside {}", agent.id(), other.id())))
    };
    let monster_fault = |it: &Target| {
        let speed = it.previous_pos().distance(it.pos()) * TICKS_PER_SECOND as f32;
        let went_in = it.walking().is_some()
            && !sim.grid().fits(it.pos(), it.radius() - 0.01)
            && sim.grid().fits(it.previous_pos(), it.radius());
        let is_too_fast = it.team().is_some() && speed > it.top_speed() * 1.000_001;
        (it.is_alive() && (went_in || is_too_fast))
            .then(|| format!("{} walked into a wall, or is above its top speed", it.id()))
    };
    hit.or_else(|| sim.agents().find_map(agent_fault))
        .or_else(|| sim.targets().iter().find_map(monster_fault))
        .or_else(|| {
            let mut bystanders = sim.bystanders().iter();
            bystanders.find_map(|it| {
                misplaced(
                    BodyId::Bystander(it.id()),
                    it.previous_pos(),
                    it.pos(),
                    it.radius(),
                    it.top_speed() + BYSTANDER_ROUNDING,
                )
            })
        })
}
