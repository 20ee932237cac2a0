//! The criteria on finding a place to fire from: quickly, and without dithering.

use std::f32::consts::TAU;

use serde_json::{Value, json};
use squad_core::{Agent, BodyId, Event, Formation, Segment, Sim, Vec2, inspect::SquadState};

use super::{
    finding::{Finding, Incidents, Limit, Witness, Worst},
    jitter::Jitter,
    stage::{Stage, UNDYING, agents_with_lanes, lane_width, open_floor, seconds},
};

const CLUMPS: u32 = 200;
/// Among the crew, this many clumps may be tried for each that is judged.
const TRIES: u32 = 5;
const MIDDLE: Vec2 = Vec2::splat(13.0);
const SETTLE_SECONDS: f64 = 1.5;

/// Five bodies within 0.95 of the anchor, and one undying target 3 to 7 away.
fn clump(seed: u32, seconds: f64) -> Value {
    let mut dice = oorandom::Rand32::new(seed.into());
    let mut around = |distance: fn(f32) -> f32| {
        MIDDLE + Vec2::from_angle(TAU * dice.rand_float()) * distance(dice.rand_float())
    };
    let agents = [(); 5].map(|()| around(|share| 0.95 * share.sqrt()));
    json!({
        "level": open_floor(26), "tuning": {"target_hp": UNDYING}, "targets": [around(|share| 3.0 + 4.0 * share)],
        "squads": [{"anchor": MIDDLE, "agents": agents, "script": [{"seconds": seconds}]}],
    })
}

/// Whether one of the crew blocks the lane of an agent of a clump, or the lane from a place that it has just passed
/// over for a post further off.
fn is_hindered_by_crew(sim: &Sim) -> bool {
    let is_blocked = |from: Vec2| {
        let lane = Segment::new(from, sim.targets()[0].pos());
        sim.bystanders().iter().any(|person| lane.distance_to(person.pos()) < lane_width(sim))
    };
    let passed_over = |event: &Event| {
        let &Event::PostChosen { agent, post, .. } = event else { return false };
        let (Some((_, decision)), Some(agent)) = (sim.inspect().last_decision(agent), sim.agent(agent))
        else {
            return false;
        };
        let mut places = decision.candidates().iter().map(|candidate| candidate.pos);
        places.any(|place| place.distance(agent.pos()) < post.distance(agent.pos()) && is_blocked(place))
    };
    let is_held = |agent: &Agent| {
        matches!(agent.lane().and_then(|lane| lane.verdict.blocker()), Some(BodyId::Bystander(_)))
    };
    sim.agents().any(is_held) || sim.events().iter().any(passed_over)
}

pub fn clumps_fan_out(stage: &Stage) -> anyhow::Result<Finding> {
    let (mut short_of_four, mut short_of_five) = (Incidents::default(), Incidents::default());
    let mut judged = 0;
    for seed in 0..TRIES * CLUMPS {
        if judged == CLUMPS {
            break;
        }
        let (mut most, mut hindered) = (0, false);
        let sim = stage.play_while(clump(seed, SETTLE_SECONDS), |sim| {
            most = most.max(agents_with_lanes(sim).count());
            hindered |= is_hindered_by_crew(sim);
            most < 5 && !hindered
        })?;
        // The crew never yield, so a clump that they walk through is not judged.
        if hindered {
            continue;
        }
        judged += 1;
        for (_, incidents) in [(4, &mut short_of_four), (5, &mut short_of_five)]
            .into_iter()
            .filter(|&(wanted, _)| most < wanted)
        {
            incidents.add(|| Witness::silent_agent(&format!("clump {seed}"), &sim, "it has no lane"));
        }
    }

    let mut slowest = Worst::default();
    let runs = [
        ([20.5, 27.5], [27.5, 26.5]),
        ([30.5, 37.5], [30.5, 31.5]),
        ([24.5, 28.5], [24.5, 32.0]),
        ([31.0, 17.5], [31.5, 20.5]),
    ];
    for ((from, to), formation) in
        runs.iter().flat_map(|run| Formation::ALL.iter().map(move |formation| (run, formation)))
    {
        let script = json!([{"seconds": 60, "go_to": to, "formation": formation}, {"seconds": 5}]);
        let scenario =
            json!({"tuning": {"target_hp": UNDYING}, "squads": [{"anchor": from, "script": script}]});
        let (mut stopped_at, mut settled) = (0, f64::INFINITY);
        let sim = stage.play_while(scenario, |sim| {
            let squad = &sim.squads()[0];
            if squad.anchor() != squad.previous_anchor() {
                stopped_at = sim.tick();
            } else if squad.state() == SquadState::Holding && agents_with_lanes(sim).count() >= 4 {
                settled = seconds(sim.tick() - stopped_at);
            }
            settled.is_infinite()
        })?;
        let scene = format!("the run to {to:?} in a {}", formation.name());
        slowest.offer(settled, || Witness::silent_agent(&scene, &sim, "the squad was slow to find lanes"));
    }

    let share = |short: &Incidents| 100.0 * f64::from(judged - short.count) / f64::from(judged);
    Ok(Finding::default()
        .and(
            "clumps that no crew hindered",
            f64::from(judged),
            "",
            Limit::AtLeast(f64::from(CLUMPS / 2)),
            None,
        )
        .and(
            "clumps with four lanes in 1.5 s",
            share(&short_of_four),
            "%",
            Limit::AtLeast(99.0),
            short_of_four.first,
        )
        .and(
            "clumps with five lanes in 1.5 s",
            share(&short_of_five),
            "%",
            Limit::AtLeast(95.0),
            short_of_five.first,
        )
        .and(
            "slowest four lanes after a run",
            slowest.value(),
            " s",
            Limit::AtMost(SETTLE_SECONDS),
            slowest.witness,
        ))
}

/// Follows each agent's posts through one stop after another.
#[derive(Default)]
struct PostLog {
    /// For each agent, the tick and the place of each post since the squad last moved.
    posts: [Vec<(u64, Vec2)>; 5],
    quickest: Worst,
    swings: Incidents,
    jitter: Jitter,
}

impl PostLog {
    /// A post this near to the one before last is the same place.
    const SAME: f32 = 0.25;
    /// Coming back to a place after longer than this is a new decision, not a swing.
    const SWING_SECONDS: f64 = 2.0;

    fn observe(&mut self, scene: &str, sim: &Sim) -> bool {
        self.jitter.observe(scene, sim);
        if sim.tick() == 1 || sim.squads()[0].state() == SquadState::Advancing {
            self.posts.iter_mut().for_each(Vec::clear);
        }
        for event in sim.events() {
            let &Event::PostChosen { agent, post, .. } = event else { continue };
            let posts = &mut self.posts[agent.number() as usize];
            if let Some(&(tick, _)) = posts.last() {
                self.quickest.offer(-seconds(sim.tick() - tick), || {
                    Witness::new(scene, sim, agent, "its post changed too soon")
                });
            }
            if let [.., (tick, first), (_, second)] = posts[..]
                && first.distance(post) < Self::SAME
                && second.distance(post) >= Self::SAME
                && seconds(sim.tick() - tick) < Self::SWING_SECONDS
            {
                self.swings.add(|| {
                    Witness::new(scene, sim, agent, "it went back to the post that it had just left")
                });
            }
            posts.push((sim.tick(), post));
        }
        true
    }
}

pub fn posts_do_not_flicker(stage: &Stage) -> anyhow::Result<Finding> {
    let mut log = PostLog::default();
    for seed in 0..CLUMPS / 4 {
        let scene = format!("clump {seed}");
        stage.play_while(clump(seed, 4.0), |sim| log.observe(&scene, sim))?;
    }
    for manual in [false, true] {
        stage.play_tour(Formation::default(), manual, |sim| _ = log.observe("the tour", sim))?;
    }
    for seed in 0..4 {
        let scene = format!("random map {seed}");
        stage.play_scenario(squad_scenario::random_scenario(seed, 3600), |sim| log.observe(&scene, sim))?;
    }
    Ok(Finding::default()
        .and(
            "least time between two posts",
            log.quickest.value(),
            " s",
            Limit::AtLeast(0.6),
            log.quickest.witness,
        )
        .and_none("swings between two posts", log.swings)
        .and(
            "most turns about in a second",
            log.jitter.most_turns.value(),
            "",
            Limit::AtMost(4.0),
            log.jitter.most_turns.witness,
        ))
}
