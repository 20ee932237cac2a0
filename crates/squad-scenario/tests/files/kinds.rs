use serde_json::{Value, json};
use squad_core::{Event, Sim, WeaponDef};
use squad_scenario::{Options, Scenario, Trace};

use crate::{play, scenario};

fn weapon_names(sim: &Sim) -> Vec<&str> {
    sim.agents().map(|agent| sim.inspect().weapon(agent.weapon()).unwrap().0).collect()
}

#[test]
fn a_bad_definition_or_an_unknown_name_is_refused_before_the_first_tick() {
    let edit = |edit: Value| json!({"edits": [edit]});
    let cases = [
        (json!({"weapons": {"fan": {"pellets": 99}}}), "weapons.fan: pellets must be from 1 to 32, not 99"),
        (json!({"weapons": {"fan": {"pellets": 2.5}}}), "weapons.fan.pellets: expected a whole number"),
        (json!({"weapons": {"fan": {"pelets": 2}}}), "weapons.fan.pelets: unknown field"),
        (json!({"weapons": {"rail": {"bullet_speed": "fast"}}}), "tiles a second, or \"instant\""),
        (json!({"weapons": {"rifle": {}}}), "weapons.rifle: the name is taken"),
        (json!({"bodies": {"rat": {"radius": 0}}}), "bodies.rat: radius must be from 0.05 to 2, not 0"),
        (
            json!({"squads": [{"members": [{}, {"weapon": "Shotgn"}]}]}),
            r#"squads[0].members[1].weapon: unknown weapon "Shotgn"; the nearest is "shotgun""#,
        ),
        (
            json!({"squads": [{"agents": 1, "members": [{}, {}]}]}),
            "squads[0].members: 2 members are described",
        ),
        (
            json!({"bodies": {"ox": {"radius": 1}}, "squads": [{"members": [{"body": "ox"}]}]}),
            "members: an agent's radius must be at most 0.49, not 1",
        ),
        (
            json!({"bodies": {"rat": {}}, "targets": [{"pos": [1, 1], "body": "rta"}]}),
            r#"targets[0]: unknown body "rta"; the nearest is "rat""#,
        ),
        (
            json!({"targets": [{"pos": [1, 1], "respawns": false, "respawn_at": [2, 2]}]}),
            "takes no \"respawn_at\"",
        ),
        (json!({"targets": [{"pos": [1, 1], "respawn_at": [99, 2]}]}), "targets[0]: [99, 2] is off the map"),
        (
            edit(json!({"at": 9, "do": "set_weapon", "agent": 0, "weapon": "snipr"})),
            "edits[0]: unknown weapon",
        ),
        (
            edit(json!({"at": 9, "do": "damage", "agent": 0, "target": 0, "amount": 1})),
            "edits[0]: expected exactly one of",
        ),
        (edit(json!({"at": 9, "do": "damage", "agent": 0, "amount": 1, "kind": 2})), "unknown field `kind`"),
    ];
    for (keys, message) in cases {
        let error = scenario(keys).and_then(|scenario| scenario.start()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_scenarios_own_weapon_takes_the_place_of_a_ready_made_one_and_flags_override_members() {
    let keys = json!({"weapons": {"sniper": {"range": 30, "pellets": 1.0}}, "squads": [{"blades": 1, "members": [{}, {"weapon": "sniper"}, {"weapon": "launcher"}]}]});
    let start = |loadout: &[&str], blades| {
        let mut options = Options::default();
        (options.loadout, options.blades) = (loadout.iter().map(|&name| name.into()).collect(), blades);
        scenario(keys.clone()).and_then(|it| it.with_options(&options)?.start()).unwrap().0
    };
    let own = start(&[], None);
    assert_eq!(weapon_names(own.sim()), ["blade", "sniper", "launcher", "rifle", "rifle"]);
    let defs: Vec<WeaponDef> =
        own.sim().agents().map(|agent| own.sim().inspect().weapon(agent.weapon()).unwrap().1).collect();
    assert_eq!(defs[1..3], [WeaponDef::new().with_range(30.0), WeaponDef::LAUNCHER]);
    assert_eq!(
        weapon_names(start(&["mixed"], None).sim()),
        ["rifle", "shotgun", "sniper", "launcher", "rifle"]
    );
    assert_eq!(
        weapon_names(start(&["shotgun", "rifle"], Some(1)).sim()),
        ["blade", "rifle", "shotgun", "rifle", "shotgun"]
    );
}

#[test]
fn the_limit_on_targets_counts_only_the_living() {
    let run = |then: fn(usize) -> Option<Value>| {
        let pair = |id: usize| {
            let (add, at) =
                (json!({"do": "add_target", "pos": [1, 1], "respawns": false}), (id / 100) as f32 / 60.0);
            [add].into_iter().chain(then(id)).map(move |mut edit| {
                edit["at"] = at.into();
                edit
            })
        };
        let edits: Vec<Value> = (0..10_001).flat_map(pair).collect();
        play(
            scenario(
                json!({"squads": [{"anchor": [22, 10], "agents": 1, "script": [{"seconds": 2}]}], "edits": edits}),
            )?,
            |_| {},
        )
    };
    assert!(run(|id| Some(json!({"do": "remove_target", "target": id}))).unwrap().sim().targets().is_empty());
    assert!(run(|id| Some(json!({"do": "damage", "target": id, "amount": 500}))).is_ok());
    assert_eq!(run(|_| None).unwrap_err().to_string(), "edits[10000]: is past the limit of 10000 targets");
}

#[test]
fn an_edit_for_the_dead_is_skipped_and_one_for_the_removed_is_a_fault() {
    let run = |first: Value| {
        let edits = json!([first, {"at": 0.5, "do": "set_weapon", "agent": 0, "weapon": "blade"}]);
        let squad = json!({"members": [{"body": "mortal"}], "script": [{"seconds": 1}]});
        play(scenario(json!({"bodies": {"mortal": {"hp": 1}}, "squads": [squad], "edits": edits}))?, |_| {})
    };
    assert_eq!(
        run(json!({"at": 0, "do": "damage", "agent": 0, "amount": 1})).unwrap().sim().agents().count(),
        4
    );
    assert_eq!(
        run(json!({"at": 0, "do": "remove_agent", "agent": 0})).unwrap_err().to_string(),
        "edits[1]: there is no agent 0"
    );
}

#[test]
fn a_trace_tells_of_kinds_jumps_blasts_and_the_dead() {
    let keys = json!({
        "tuning": {"respawn_time": 0.1},
        "weapons": {"tube": {"bullet_speed": "instant", "range": 10, "damage": 50, "blast_radius": 1, "pellets": 2, "spread": 1}},
        "bodies": {"heavy": {"radius": 0.5, "hp": 10}, "slow": {"speed_scale": 0.5, "hp": 7}},
        "targets": [{"pos": [12, 6], "body": "heavy", "respawns": false}],
        "squads": [{"agents": [[4, 6]], "members": [{"weapon": "tube", "body": "slow"}], "script": [{"seconds": 1}]}],
        "edits": [{"at": 0, "do": "place", "agent": 0, "pos": [4.5, 6]}],
    });
    let (scenario, mut text) = (scenario(keys).unwrap(), Vec::new());
    let mut trace = Trace::begin(&mut text, scenario.start().unwrap().0.sim()).unwrap();
    let session = play(scenario, |sim| trace.observe(sim).unwrap()).unwrap();
    let lines: Vec<Value> =
        serde_json::Deserializer::from_slice(&text).into_iter().map(Result::unwrap).collect();

    let (agent, shot) = (&lines[1]["agents"][0], &lines[1]["shots"][1]);
    assert_eq!(
        [&agent["weapon"], &agent["top_speed"], &agent["hp"], &agent["jumped"]],
        [&json!("tube"), &json!(1.6_f32), &json!(7.0), &json!(true)]
    );
    assert_eq!(
        [&shot["speed"], &shot["range"], &shot["aim"]],
        [&json!(null), &json!(10.0), &json!([12.0, 6.0])]
    );
    assert_eq!(
        (&lines[1]["targets"][0]["radius"], &lines[1]["blasts"][0]["radius"]),
        (&json!(0.5), &json!(1.0))
    );
    assert_eq!(lines[1]["killed"], json!([{"target": 0, "by": 0, "bullet": 0}]));
    assert_eq!([&lines[1]["bullets"][0]["stop"], &lines[1]["bullets"][1]["stop"]], ["body", "range"]);
    assert!(session.sim().targets().is_empty() && lines[2]["agents"][0].get("jumped").is_none());
    assert_eq!(lines[60]["targets"], json!([{"id": 0, "pos": [12.0, 6.0], "hp": 0.0}]));
}

/// How often each agent pulls its trigger in half a minute of standing in the station's arena.
fn pulls(preset: &str, anchor: [f32; 2], weapons: &[&str]) -> Vec<u32> {
    let members: Vec<Value> = weapons.iter().map(|weapon| json!({"weapon": weapon})).collect();
    let squad =
        json!({"anchor": anchor, "agents": weapons.len(), "members": members, "script": [{"seconds": 30}]});
    let plan = json!({"version": 1, "preset": preset, "tuning": {"target_hp": 1e6}, "squads": [squad]});
    let mut pulls = vec![0; weapons.len()];
    let count = |sim: &Sim| {
        for event in sim.events() {
            if let Event::Shot { by, pellet: 0, .. } = *event {
                pulls[by.agent().unwrap().number() as usize] += 1;
            }
        }
    };
    play(Scenario::from_json(&plan.to_string()).unwrap(), count).unwrap();
    pulls
}

#[test]
fn standing_in_the_arena_each_weapon_of_a_mixed_squad_fires_four_fifths_as_often_as_alone() {
    let weapons = ["rifle", "shotgun", "sniper", "launcher", "rifle"];
    for preset in ["classic", "horror"] {
        for anchor in [[26.5, 26.5], [28.5, 25.5], [29.5, 29.5], [35.5, 28.5]] {
            for (weapon, together) in weapons.into_iter().zip(pulls(preset, anchor, &weapons)) {
                let alone = pulls(preset, anchor, &[weapon])[0];
                assert!(
                    alone > 10 && 5 * together >= 4 * alone,
                    "{weapon}, {preset} at {anchor:?}: {together} against {alone}"
                );
            }
        }
    }
}
