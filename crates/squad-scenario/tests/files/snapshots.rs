use std::path::{Path, PathBuf};

use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use squad_core::{AgentId, BodyId, BystanderId, Sim, SquadId, Tuning, Vec2, WeaponId};
use squad_scenario::{
    Level, LevelOptions, Options, Playable, Played, Replay, Session, open, open_from, wild_scenario,
};

pub fn stored(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/formats").join(name)
}

fn snapshot(name: &str) -> Sim {
    let Playable::Snapshot(snapshot) = open(&stored(name), &LevelOptions::default()).unwrap() else {
        panic!("{name} is no snapshot")
    };
    snapshot.start(&Options::default()).unwrap().sim().clone()
}

pub fn content(name: &str) -> Value {
    squad_scenario::read_json::<Value>(&stored(name)).unwrap()["content"].take()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn every_state_that_a_run_reaches_reloads_and_has_the_same_future(seed in any::<u64>()) {
        let (mut session, mut player) = wild_scenario(seed, 600).start().unwrap();
        while player.advance(&mut session).unwrap() {
            let mut original = session.sim().clone();
            let mut reloaded: Sim = if original.tick().is_multiple_of(8) {
                serde_json::from_str(&serde_json::to_string(&original).unwrap()).unwrap()
            } else {
                postcard::from_bytes(&postcard::to_allocvec(&original).unwrap()).unwrap()
            };
            prop_assert_eq!(reloaded.hash(), original.hash());
            prop_assert_eq!(reloaded.step(&[]), original.step(&[]));
            prop_assert_eq!(reloaded.hash(), original.hash());
        }
    }
}

#[test]
fn a_version_1_snapshot_opens_whole_from_text_and_from_bytes() {
    let (mut sim, old) =
        (snapshot("snapshot-1-waiting.json"), &content("snapshot-1-waiting.json")["sim"]["state"]);
    let bytes = std::fs::read(stored("snapshot-1-waiting.postcard")).unwrap();
    assert_eq!(postcard::from_bytes::<Sim>(&bytes).unwrap().hash(), sim.hash());

    let points = |list: &Value| {
        list.as_array()
            .unwrap()
            .iter()
            .map(|it| serde_json::from_value(it["pos"].clone()).unwrap())
            .collect::<Vec<squad_core::Vec2>>()
    };
    assert!(
        sim.members(sim.squads()[0].id()).iter().map(|it| it.pos()).eq(points(&old["squads"][0]["agents"]))
    );
    assert!(sim.targets().iter().map(|it| it.pos()).eq(points(&old["targets"])));
    assert!(
        sim.targets().iter().map(|it| it.hp()).eq(old["targets"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["hp"].as_f64().unwrap() as f32))
    );
    assert_eq!((json!(sim.tick()), json!(sim.grid())), (old["tick"].clone(), old["grid"].clone()));
    assert_eq!(sim.bullets().len(), old["bullets"].as_array().unwrap().len());
    assert_eq!(sim.agent(AgentId::from_number(0)).unwrap().weapon(), WeaponId::BLADE);

    // A squad, a bystander and a tuning were all waiting for bullets to pass.
    let (squad, bystander) = (SquadId::from_number(2), BystanderId::from_number(1));
    assert!(
        sim.squad(squad).is_none()
            && sim.inspect().is_waiting(BodyId::Bystander(bystander))
            && sim.tuning() != sim.inspect().requested_tuning()
    );
    (0..120).for_each(|_| _ = sim.step(&[]));
    assert!(
        sim.squad(squad).is_some() && sim.bystander(bystander).is_some() && sim.tuning().top_speed() == 9.0
    );
}

#[test]
fn no_default_has_changed_since_snapshots_began_to_leave_them_out() {
    // This snapshot was made with the default tuning, and spells all of it out.
    assert_eq!(*snapshot("snapshot-1.json").tuning(), Tuning::default());
}

#[test]
fn a_version_1_replay_keeps_every_edit_and_plays_to_its_last_tick() {
    let replay = Replay::load(&stored("replay-1-edits.json")).unwrap();
    let edits = |replay: &Value| -> Vec<usize> {
        replay["inputs"]
            .as_array()
            .unwrap()
            .iter()
            .map(|input| input["edits"].as_array().map_or(0, Vec::len))
            .collect()
    };
    assert_eq!(edits(&json!(replay)), edits(&content("replay-1-edits.json")));
    let mut session = Session::from_replay(replay).unwrap();
    assert!(std::iter::from_fn(|| session.play_recorded()).eq([Played::Unchecked; 420]));
    let sim = session.sim();
    assert!(sim.agents().map(|agent| agent.id().number()).eq([0, 1, 2, 4, 5, 6, 7, 8]));
    assert!(sim.targets().iter().map(|target| target.id().number()).eq([0, 2, 3]));
}

#[test]
fn a_version_2_replay_plays_to_its_last_tick() {
    let mut session = Session::from_replay(Replay::load(&stored("replay-2.json")).unwrap()).unwrap();
    assert!(std::iter::from_fn(|| session.play_recorded()).eq([Played::Unchecked; 900]));
    assert_eq!(session.sim().agents().count(), 4);
}

#[test]
fn the_crew_and_patrols_of_a_stored_replay_walk_as_they_did() {
    let mut session = Session::from_replay(Replay::load(&stored("replay-2-crew.json")).unwrap()).unwrap();
    assert_eq!(std::iter::from_fn(|| session.play_recorded()).count(), 1200);
    // Where they stood when it was recorded, since its hashes are those of older rules.
    let (patrol, crew) = session.sim().bystanders().split_first().unwrap();
    assert!(
        crew.len() == 12
            && crew.iter().map(|it| it.pos()).sum::<Vec2>().abs_diff_eq(Vec2::new(314.112, 317.9646), 1e-3)
    );
    // Those rules also had a patrol take its corners a little differently.
    assert!(patrol.pos().distance(Vec2::new(29.57, 24.79)) < 2.0);
}

#[test]
fn everything_opens_from_a_hosts_own_files() {
    let archive = |path: &Path| std::fs::read(stored("..").join(path.strip_prefix("archive").unwrap()));
    let open =
        |name: &str| open_from(&archive, &Path::new("archive").join(name), &LevelOptions::default()).unwrap();
    let Playable::Scenario(reactor) = open("levels/reactor.tmx") else { panic!("it is no level") };
    assert_eq!(reactor.level().grid(), Level::load(&stored("../levels/reactor.tmx")).unwrap().grid());
    assert_eq!(reactor.level().source().warnings, []);
    assert!(matches!(open("scenarios/battle.json"), Playable::Scenario(_)));
    assert!(matches!(open("formats/replay-1.json"), Playable::Replay(_)));
    assert!(matches!(open("formats/snapshot-2.json"), Playable::Snapshot(_)));
    assert!(matches!(open("formats/world-1.json"), Playable::World(_)));
}
