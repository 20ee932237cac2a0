//! Everything that version 2 of the snapshot, the replay and the stored input could hold opens whole.

use std::{collections::BTreeMap, fs};

use serde_json::{Value, json};
use squad_core::{
    AgentId, Aim, BystanderId, Cell, Command, Edit, Formation, Input, Respawn, Sim, SquadId, TargetId,
    TeamId, Tile, Vec2,
};
use squad_scenario::{LevelOptions, Options, Playable, Played, Replay, Session, open};

use crate::snapshots::{content, stored};

/// Each stored value of each squad, body and bullet, and of the world itself, by its owner and its name.
type Facts = BTreeMap<(String, String), Value>;

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// Adds an object's fields, and those of the objects in it that only group fields.
fn add(owner: &str, object: &Value, facts: &mut Facts) {
    for (key, value) in object.as_object().into_iter().flatten() {
        match &**key {
            "body" | "spawn" | "mover" | "drift" | "sight" => add(owner, value, facts),
            "id" | "agents" | "members" | "squads" | "bystanders" | "targets" | "bullets" | "waiting"
            | "issued" => {}
            _ => _ = facts.insert((owner.into(), key.clone()), value.clone()),
        }
    }
}

/// The facts of a version 2 world, under today's names.
fn old_facts(world: &Value) -> Facts {
    let (mut facts, waiting) = (Facts::new(), &world["waiting"]);
    add("world", world, &mut facts);
    let squads = || list(&world["squads"]).chain(list(&waiting["squads"]));
    let kinds: [(_, Vec<_>); 5] = [
        ("squad", squads().collect()),
        ("agent", squads().flat_map(|squad| list(&squad["agents"])).collect()),
        ("bystander", list(&world["bystanders"]).chain(list(&waiting["bystanders"])).collect()),
        ("target", list(&world["targets"]).collect()),
        ("bullet", list(&world["bullets"]).collect()),
    ];
    for (kind, items) in kinds {
        for item in items {
            let mut item = item.clone();
            // A lane's shooter and weapon are its agent's.
            item["sight"]
                .as_object_mut()
                .into_iter()
                .for_each(|it| it.retain(|key, _| key != "shooter" && key != "weapon"));
            merge_into_gait(&mut item);
            let (place, step) = (item["body"]["pos"].clone(), item["next_pos"].take());
            match kind {
                "target" if item["home"].is_null() => item["home"] = place,
                "bystander" => item["host"] = if step.is_null() { place } else { step },
                _ => {}
            }
            add(&format!("{kind} {}", item["id"]), &item, &mut facts);
        }
    }
    let side = |team: Value| if team.is_null() { json!("neutral") } else { json!({"team": team}) };
    let renamed = facts.into_iter().filter_map(|((owner, key), value)| {
        let (key, value) = match &*key {
            // No rule has the timers for shoving and squeezing any more.
            "next_pos" | "waited" | "shoving" | "squeezing" => return None,

            "team" => ("side", side(value)),
            "by" => ("by", json!({"body": {"agent": value}})),
            "next_team" => ("next_side", side(value)),

            "waiting_tuning" => ("next_tuning", value),
            "bodies" => ("body_defs", value),
            key => (key, value),
        };
        Some(((owner, key.to_owned()), value))
    });
    renamed.collect()
}

/// Three fields of an agent have become one.
fn merge_into_gait(item: &mut Value) {
    let Some(fields) = item.as_object_mut() else { return };
    let gait = match ["tangled", "stride", "straggling"].map(|key| fields.remove(key)) {
        [Some(_), ..] => json!("tangled"),
        [_, Some(stride), _] => {
            let mut step = json!({"from": stride["from"], "to": stride["to"]});
            if stride["yielding"] == true {
                step["kind"] = json!("aside");
            }
            json!({"stepping": step})
        }
        [.., Some(_)] => json!("straggling"),
        _ => return,
    };
    fields.insert("gait".into(), gait);
}

fn new_facts(battle: &Value) -> Facts {
    let mut facts = Facts::new();
    add("world", battle, &mut facts);
    list(&battle["bullets"]).for_each(|bullet| add(&format!("bullet {}", bullet["id"]), bullet, &mut facts));
    list(&battle["squads"]["list"])
        .for_each(|squad| add(&format!("squad {}", squad["id"]), squad, &mut facts));
    for kind in ["agent", "bystander", "target"] {
        for item in list(&battle[format!("{kind}s")]["list"]) {
            add(&format!("{kind} {}", item["body"]["id"][kind]), item, &mut facts);
        }
    }
    // These were stored elsewhere, or not at all.
    facts.retain(|(owner, key), value| {
        !(key == "shots"
            || key == "team" && owner.starts_with("squad")
            || key == "side" && value == "neutral")
    });
    facts
}

/// Between them, the samples have every field and every variant that play could write.
#[test]
fn every_field_of_a_snapshot_is_kept_from_text_and_from_bytes() {
    for name in 'a'..='h' {
        let path = stored(&format!("sim-2/{name}.json"));
        let (text, bytes) =
            (fs::read_to_string(&path).unwrap(), fs::read(path.with_extension("postcard")).unwrap());
        let (sim, old): (Sim, Value) =
            (serde_json::from_str(&text).unwrap(), serde_json::from_str(&text).unwrap());
        assert_eq!(postcard::from_bytes::<Sim>(&bytes).unwrap().hash(), sim.hash(), "{name}");
        let new: Value = serde_json::from_str(&serde_json::to_string(&sim).unwrap()).unwrap();
        let (old, new) = (&old["world"], &new["battle"]);
        let (before, after) = (old_facts(old), new_facts(new));
        for key in before.keys().chain(after.keys()) {
            assert_eq!(before.get(key), after.get(key), "{name}: {key:?}");
        }

        let count = |kind: &str| list(&new["waiting"]).filter(|change| !change[kind].is_null()).count();
        let waited_for = ["wounds", "places", "cells", "squads", "bystanders"]
            .map(|kind| list(&old["waiting"][kind]).count());
        assert_eq!(["wound", "place", "tile"].map(count), waited_for[..3]);
        assert_eq!(count("enter"), waited_for[3] + waited_for[4]);
        assert!(
            ["squads", "agents", "targets", "bystanders"]
                .iter()
                .all(|it| new[it]["issued"] == old["issued"][it])
        );
        assert_eq!(new["shots"], old["issued"]["bullets"]);
    }
}

#[test]
fn a_stored_input_keeps_every_edit_and_command_from_text_and_from_bytes() {
    let input: Input = squad_scenario::read_json(&stored("input-2.json")).unwrap();
    assert_eq!(postcard::from_bytes::<Input>(&fs::read(stored("input-2.postcard")).unwrap()).unwrap(), input);
    let (target, team) = (TargetId::from_number(1), Some(TeamId::from_number(3)));
    let reshaped = [
        (14, Edit::SetTile { cell: Cell::new(15, 1), tile: Tile::Wall }),
        (15, Edit::SetTile { cell: Cell::new(16, 6), tile: Tile::Floor }),
        (16, Edit::SetTile { cell: Cell::new(15, 2), tile: Tile::LowWall }),
        (19, Edit::Damage { body: AgentId::from_number(0).into(), amount: 40.0, by: None }),
        (24, Edit::SetPriority { body: target.into(), priority: 4 }),
        (25, Edit::SetSolid { body: target.into(), solid: true }),
        (26, Edit::SetTeam { who: SquadId::from_number(1).into(), team }),
        (27, Edit::SetTeam { who: BystanderId::from_number(1).into(), team }),
        (28, Edit::SetTeam { who: BystanderId::from_number(0).into(), team: None }),
    ];
    let old: Value = squad_scenario::read_json(&stored("input-2.json")).unwrap();
    assert_eq!(input.edits.len(), 31);
    for (index, edit) in input.edits.iter().enumerate() {
        match reshaped.iter().find(|(place, _)| *place == index) {
            Some((_, expected)) => assert_eq!(edit, expected),
            None => assert_eq!(serde_json::to_string(edit).unwrap(), old["edits"][index].to_string()),
        }
    }
    let walk = Command::walk(Vec2::new(0.5, -0.25)).with_shift(true).with_cycle(true);
    assert_eq!(input.commands[0].1, walk.with_formation(Formation::Line).with_aim(Aim::Manual(30.0)));
    assert_eq!(serde_json::to_string(&input.commands).unwrap(), old["commands"].to_string());
}

#[test]
fn a_replay_keeps_every_edit_and_command_and_even_an_infinite_damage() {
    let replay = Replay::load(&stored("replay-2-edits.json")).unwrap();
    let (old, new) = (content("replay-2-edits.json"), json!(replay));
    let input: Input = squad_scenario::read_json(&stored("input-2.json")).unwrap();
    assert_eq!(new["inputs"][1]["edits"], json!(input.edits));
    assert!(
        list(&old["inputs"])
            .map(|it| (&it["after"], &it["commands"]))
            .eq(list(&new["inputs"]).map(|it| (&it["after"], &it["commands"])))
    );

    let mut session = Session::from_replay(replay).unwrap();
    assert!(std::iter::from_fn(|| session.play_recorded()).eq([Played::Unchecked; 62]));
    let (sim, boss) = (session.sim(), &session.sim().targets()[0]);
    assert!(!boss.is_alive() && boss.respawn() == Respawn::At { pos: Vec2::new(11.5, 2.5) });
    assert_eq!((sim.agents().count(), sim.tile(Cell::new(15, 2))), (5, Tile::LowWall));

    let mut later =
        Session::from_replay(Replay::load(&stored("replay-2-from-snapshot.json")).unwrap()).unwrap();
    assert_eq!((later.sim().tick(), later.sim().targets()[0].hp()), (61, 0.0));
    assert!(std::iter::from_fn(|| later.play_recorded()).eq([Played::Unchecked; 30]));
}

#[test]
fn a_snapshot_keeps_the_scripts_and_edits_that_were_still_to_come() {
    let Playable::Snapshot(snapshot) =
        open(&stored("snapshot-2-scripts.json"), &LevelOptions::default()).unwrap()
    else {
        panic!("it is no snapshot")
    };
    let (mut session, mut player) = (snapshot.start(&Options::default()).unwrap(), snapshot.player());
    while player.advance(&mut session).unwrap() {}
    let (sim, team) = (session.sim(), TeamId::from_number(2));
    let (target, latecomer) = (&sim.targets()[1], &sim.bystanders()[1]);
    assert_eq!([1, 2].map(|y| sim.tile(Cell::new(15, y))), [Tile::Wall, Tile::LowWall]);
    assert_eq!((target.priority(), target.is_solid(), target.respawn()), (4, true, Respawn::Never));
    assert_eq!((sim.squads()[1].team(), latecomer.team(), latecomer.hp()), (team, Some(team), Some(200.0)));
    assert!(sim.members(sim.squads()[1].id())[0].has_blade() && player.warnings().is_empty());
}
