use std::collections::BTreeSet;

use serde_json::{Value, json};
use squad_core::{BodyId, Cell, Event, Sim};
use squad_scenario::{Options, Played, Replay, Scenario, Session, random_scenario};

use crate::played;

fn scenario(mut file: Value) -> Scenario {
    file["version"] = 1.into();
    Scenario::from_json(&file.to_string()).unwrap()
}

fn watch(scenario: &Scenario, mut each_tick: impl FnMut(&Sim)) -> Sim {
    let (mut session, mut player) = scenario.start().unwrap();
    while player.advance(&mut session).unwrap() {
        each_tick(session.sim());
    }
    session.sim().clone()
}

/// Ten minutes of walking round the concourse, which everybody has to cross.
fn patrol(crew: bool, without: &[&str]) -> Scenario {
    let legs = [[28.5, 25.5], [35.5, 26.5], [31.0, 19.0], [25.5, 31.5]].into_iter().cycle().take(60);
    let script: Vec<_> =
        legs.flat_map(|goal| [json!({"seconds": 30, "go_to": goal}), json!({"seconds": 6})]).collect();
    scenario(json!({"crew": crew, "without": without, "squads": [{"script": script}]}))
}

#[test]
fn the_crew_cross_the_line_of_fire_unhurt_and_cost_the_squad_little_fire() {
    let hits_on_crew = |scenario: &Scenario| {
        let mut hits = 0;
        let is_hit =
            |event: &&Event| matches!(event, Event::Hurt { body: BodyId::Bystander(_), friendly: true, .. });
        let sim = watch(scenario, |sim| hits += sim.events().iter().filter(is_hit).count());
        (hits, sim.shots())
    };
    let ((hits, shots), (_, alone)) = (hits_on_crew(&patrol(true, &[])), hits_on_crew(&patrol(false, &[])));
    assert!(hits == 0 && shots * 10 >= alone * 8, "{hits} hits, and {shots} shots against {alone}");
    assert!(hits_on_crew(&patrol(true, &["lane-check", "trigger-guard"])).0 > 10, "they are never in danger");
}

#[test]
fn in_a_day_the_crew_visit_every_wing_and_come_and_go_only_by_the_lift() {
    let day = scenario(
        json!({"crew": true, "targets": [], "squads": [{"agents": 1, "script": [{"seconds": 4320}]}]}),
    );
    let (mut visited, mut counts, mut last) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    watch(&day, |sim| {
        let now: Vec<_> = sim.bystanders().iter().map(|it| (it.id(), Cell::at(it.pos()))).collect();
        for (these, others) in [(&now, &last), (&last, &now)].into_iter().filter(|_| sim.tick() > 1) {
            let mut changed = these.iter().filter(|(id, _)| others.iter().all(|(other, _)| other != id));
            assert!(changed.all(|(_, cell)| cell.x >= 43 && cell.y >= 43), "at tick {}", sim.tick());
        }
        visited.extend(now.iter().map(|(_, cell)| (cell.x / 16, cell.y / 16)));
        counts.insert(now.len());
        last = now;
    });
    assert_eq!((visited.len(), counts.first(), counts.last()), (9, Some(&5), Some(&18)));
}

#[test]
fn a_seed_picks_the_crew_and_a_replay_holds_none_of_their_strides() {
    let with =
        |crew: Value| played(&scenario(json!({"crew": crew, "squads": [{"script": [{"seconds": 20}]}]})));
    let hashes = [json!(true), json!({"seed": 0}), json!({"seed": 1}), json!(false)]
        .map(|crew| with(crew).sim().hash());
    assert!(hashes[0] == hashes[1] && hashes[0] != hashes[2] && hashes[0] != hashes[3]);
    let bytes = with(json!(true)).replay().to_bytes().unwrap();
    assert!(!String::from_utf8_lossy(&bytes).contains("move_bystander"));
    let mut again = Session::from_replay(Replay::from_bytes(&bytes).unwrap()).unwrap();
    assert!(std::iter::from_fn(|| again.play_recorded()).all(|played| played == Played::Same));
    let error = Scenario::from_json(r#"{"version": 1, "crew": {"sed": 1}}"#).unwrap_err().to_string();
    assert!(error.starts_with("crew: expected true, false, or an object"), "{error}");
}

#[test]
fn the_crew_find_somewhere_to_be_on_any_level() {
    let mut options = Options::default();
    options.crew = true;
    let rows = |rows: Vec<String>| {
        scenario(json!({"level": {"rows": rows}, "squads": [{"agents": 1, "script": [{"seconds": 30}]}]}))
    };
    let levels = [vec!["S".into()], vec!["S....#..T".into()], vec![".".repeat(300); 200]].map(rows);
    for level in levels.into_iter().chain((0..6).map(|seed| random_scenario(seed, 1800))) {
        let sim = watch(&level.with_options(&options).unwrap(), |_| {});
        let anchor = Cell::at(sim.squads()[0].anchor());
        let is_reachable = |cell: Cell| sim.grid().find_path(anchor, cell).is_some();
        assert!(
            sim.bystanders().iter().all(|it| is_reachable(Cell::at(it.pos()))) && sim.friendly_hits() == 0
        );
        assert!(sim.bystanders().len() >= 5 || sim.grid().height() == 1, "{}", sim.bystanders().len());
    }
}

#[test]
fn after_a_rewind_the_same_crew_carry_on() {
    let scenario = scenario(json!({"crew": true, "squads": [{"script": [{"seconds": 120}]}]}));
    let (mut session, mut player) = scenario.start_recorded().unwrap();
    while player.advance(&mut session).unwrap() {}
    let spots = |session: &Session| session.sim().bystanders().iter().map(|it| it.pos()).collect::<Vec<_>>();
    let wanted = spots(&session).len();
    for back_to in [200, 100] {
        session.seek(back_to);

        player.resume_at(&mut session);
        let before = spots(&session);
        (back_to..7200).for_each(|_| player.advance_with(&mut session, &[]).unwrap());
        assert!(before.len() < wanted && spots(&session).len() == wanted);
        assert!(before.iter().zip(spots(&session)).all(|(&then, now)| then != now), "somebody froze");
    }
}
