//! The cost of a tick and a solve on the station.

use std::hint::black_box;

use criterion::Criterion;
use squad_core::{Body, BodyId, LaneRules, Situation, Vec2};
use squad_scenario::{Player, Scenario, Session};

/// The station under random input, a few seconds in.
fn fight() -> (Session, Player) {
    let scenario =
        r#"{"version": 1, "squads": [{"script": [{"seconds": 2}, {"seconds": 10, "random": 1}]}]}"#;
    let (mut session, mut player) =
        Scenario::from_json(scenario).and_then(|scenario| scenario.start()).unwrap();
    (0..120).for_each(|_| _ = player.advance(&mut session).unwrap());
    (session, player)
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let start = fight();
    let sim = start.0.sim();

    let (mut session, mut player) = start.clone();
    criterion.bench_function("tick", |bencher| {
        bencher.iter(|| {
            if !player.advance(&mut session).unwrap() {
                (session, player) = start.clone();
            }
        });
    });

    let body = |agent: &squad_core::Agent| {
        Body::new(BodyId::Agent(agent.id()), agent.pos(), sim.tuning().top_speed())
    };
    let bodies: Vec<Body> = sim.agents().map(body).collect();
    let targets: Vec<Vec2> = sim.targets().iter().map(|target| target.pos()).collect();
    let (situation, rules) = (
        Situation::new(bodies[0], sim.squads()[0].anchor(), &bodies, &targets),
        LaneRules::new(sim.tuning()),
    );
    criterion.bench_function("solve", |bencher| {
        bencher.iter(|| black_box(&situation).solve(sim.tuning(), &rules, sim.grid()))
    });
    criterion.final_summary();
}
