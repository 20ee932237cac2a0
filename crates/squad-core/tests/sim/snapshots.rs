//! These go through `serde_json::Value` alone, since each further reader of a `Sim` is slow to compile. The tests of
//! squad-scenario go through text.

use serde_json::{Value, json};
use squad_core::{
    Aim, BodyDef, BodyDefId, Command, Edit, Input, NewSquad, NewTarget, Param, Preset, Respawn, Sim, Tuning,
    Vec2, WeaponDef, WeaponId,
};

use crate::{
    SQUAD, floor,
    steady_state::{advance, skirmish},
};

#[test]
fn a_snapshot_from_any_tick_has_the_same_future() {
    const TICKS: usize = 900;
    let mut sim = skirmish();
    let mut history = Vec::new();
    for _ in 0..TICKS + 120 {
        history.push((sim.hash(), json!(sim), postcard::to_allocvec(&sim).unwrap()));
        advance(&mut sim);
    }
    for (tick, (_, value, bytes)) in history.iter().enumerate().take(TICKS) {
        let mut restored: Sim = if tick % 2 == 0 {
            serde_json::from_value(value.clone()).unwrap()
        } else {
            postcard::from_bytes(bytes).unwrap()
        };
        for (hash, ..) in &history[tick..tick + 120] {
            assert_eq!(restored.hash(), *hash, "restored at tick {tick}");
            advance(&mut restored);
        }
    }
}

fn mid_fight() -> Value {
    let mut sim = skirmish();
    while sim.tick() < 130 || sim.bullets().is_empty() {
        advance(&mut sim);
    }
    serde_json::to_value(sim).unwrap()
}

/// The JSON pointer of everything in a value.
fn pointers(value: &Value, here: String, all: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| pointers(field, format!("{here}/{key}"), all))
        }
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(index, item)| pointers(item, format!("{here}/{index}"), all))
        }
        _ => {}
    }
    all.push(here);
}

#[test]
fn whatever_one_field_is_changed_to_a_snapshot_is_refused_or_plays_soundly() {
    let (original, mut all) = (mid_fight(), Vec::new());
    pointers(&original, String::new(), &mut all);
    let mut refused = 0;
    for pointer in &all {
        for wild in [
            json!(0),
            json!(-1),
            json!(1e39),
            json!(9e4),
            json!(u32::MAX),
            json!(u64::MAX),
            json!([]),
            json!(null),
        ] {
            let mut altered = original.clone();
            *altered.pointer_mut(pointer).unwrap() = wild.clone();
            let Ok(mut sim) = serde_json::from_value::<Sim>(altered) else {
                refused += 1;
                continue;
            };
            (0..20).for_each(|_| _ = sim.step(&[]));
            assert!(
                sim.agents().all(|agent| agent.pos().is_finite() && agent.facing().is_finite()),
                "{pointer} = {wild}"
            );
        }
    }
    assert!(refused > all.len());
}

#[test]
fn a_refusal_names_its_cause() {
    let cases = [
        ("/version", json!(4), "has version 4"),
        ("/battle/agents/list/1/body/pos", json!([9.5, 2.5]), "agent 1 is in a wall"),
        ("/battle/targets/list/1/body/id", json!({"target": 0}), "target ids are repeated"),
        ("/battle/squads/list/0/members/0", json!(7), "squads do not list its agents"),
        ("/battle/tuning", json!({"move_speed": 11}), "move_speed must be from 0.5 to 10"),
        ("/battle/rows/2", json!(".."), "does not match the size"),
    ];
    for (pointer, value, cause) in cases {
        let mut altered = mid_fight();
        *altered.pointer_mut(pointer).unwrap() = value;
        let error = serde_json::from_value::<Sim>(altered).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_snapshot_leaves_out_every_default_and_draws_its_level_as_text() {
    let mut sim = Sim::new(
        squad_core::Grid::from_rows(&["..#"]).unwrap(),
        Tuning::default().with(Param::Damage, 3.0).unwrap(),
    );
    sim.add_target(Vec2::splat(0.5)).unwrap();
    let body = json!({"id": {"target": 0}, "pos": [0.5, 0.5], "radius": 0.35_f32, "full_hp": 500.0, "spawn": {"home": [0.5, 0.5]}});
    let targets = json!({"issued": 1, "waiting": 0, "list": [{"body": body}]});
    let battle = json!({"rows": ["..#"], "tuning": {"damage": 3.0}, "targets": targets});
    assert_eq!(serde_json::to_value(&sim).unwrap(), json!({"version": 3, "battle": battle}));
}

#[test]
fn a_target_that_flees_at_just_under_bullet_speed_does_not_spoil_a_snapshot() {
    for speed in [21.9, 21.999, 21.9995, 21.99995, 22.0] {
        let mut sim = floor(&[]);
        sim.add_squad_with(&NewSquad::at(Vec2::splat(9.0), &[Vec2::splat(9.0)])).unwrap();
        let target = sim.add_target(Vec2::new(15.0, 9.0)).unwrap();
        sim.move_target(target, Vec2::new(15.0, 9.0), Vec2::X * speed).unwrap();
        sim.step(&[(SQUAD, Command::default().with_aim(Aim::Manual(0.0)))]);
        assert_eq!(serde_json::from_value::<Sim>(json!(sim)).unwrap().hash(), sim.hash(), "{speed}");
    }
}

#[test]
fn an_input_comes_back_the_same_from_json_and_from_bytes() {
    let mut input = Input::default();
    input.edits = vec![
        Edit::DefineWeapon { name: "sniper".into(), def: WeaponDef::SNIPER },
        Edit::DefineBody { name: "rat".into(), def: BodyDef::new().with_hp(5.0) },
        Edit::AddSquad {
            squad: NewSquad::around(Vec2::ONE, 2).with_member(WeaponId::BLADE, BodyDefId::PLAIN),
        },
        Edit::AddTarget { target: NewTarget::at(Vec2::ONE).with_respawn(Respawn::At { pos: Vec2::X }) },
        Edit::SetTuning { values: Tuning::new(Preset::Classic).iter().collect() },
    ];
    input.commands.push((SQUAD, Command::walk(Vec2::Y).with_aim(Aim::Manual(4.0))));
    assert_eq!(serde_json::from_value::<Input>(json!(input)).unwrap(), input);
    assert_eq!(postcard::from_bytes::<Input>(&postcard::to_allocvec(&input).unwrap()).unwrap(), input);
}

#[test]
fn a_squad_may_hold_agents_whose_ids_are_not_side_by_side() {
    let mut sim = floor(&[(Param::TargetHp, 1e6)]);
    let squads = [5.5, 12.5].map(|y| sim.add_squad(Vec2::new(5.5, y), 3).unwrap());
    sim.add_target(Vec2::new(11.5, 9.0)).unwrap();
    let mut stored = json!(sim);
    for (index, id) in [4, 0, 2, 5, 1, 3].into_iter().enumerate() {
        stored["battle"]["agents"]["list"][index]["body"]["id"]["agent"] = id.into();
        stored["battle"]["squads"]["list"][index / 3]["members"][index % 3] = id.into();
    }
    let mut sim: Sim = serde_json::from_value(stored).unwrap();
    sim.remove(squad_core::AgentId::from_number(2)).unwrap();
    (0..600).for_each(|_| _ = sim.step(&[(squads[0], Command::go_to(Vec2::new(7.5, 12.5)))]));
    let numbers = squads.map(|id| Vec::from_iter(sim.members(id).iter().map(|agent| agent.id().number())));
    assert_eq!(numbers, [vec![4, 0], vec![5, 1, 3]]);
    assert!(
        sim.agents().all(|it| sim.agent(it.id()) == Some(it)) && sim.shots() > 50 && sim.friendly_hits() == 0
    );
}
