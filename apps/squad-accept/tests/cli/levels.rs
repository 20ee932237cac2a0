use serde_json::json;

use crate::{accept, folder_with, workspace};

#[test]
fn every_shipped_level_is_described_drawn_and_playable() {
    let folder = folder_with(&[]);
    for (name, format, own_start) in [
        ("cargo-hold.txt", "text", true),
        ("reactor.tmx", "tiled-orthogonal", true),
        ("warren.map", "moving-ai", false),
    ] {
        for file in [name, "station-tiles.tsx"] {
            std::fs::copy(workspace().join("fixtures/levels").join(file), folder.path().join(file)).unwrap();
        }
        let level = accept(&folder, &format!("level {name} --json --shot whole.png")).json();
        assert_eq!((&level["format"], &level["own_start"]), (&json!(format), &json!(own_start)));
        let wall_layers =
            level["layers"].as_array().unwrap().iter().map(|layer| layer["walls"].as_u64().unwrap());
        assert_eq!(level["walls"], wall_layers.sum::<u64>());
        assert!(std::fs::metadata(folder.path().join("whole.png")).unwrap().len() > 10_000);

        let run = accept(&folder, &format!("run {name} --scatter 20 --seconds 5 --json")).json();
        assert!(run["shots"].as_u64() > Some(0), "{name}: {run}");
    }
}

#[test]
fn routes_reports_bad_rows_and_goes_on() {
    let rows = "version 1\n0 m 4 2 0 0 1 1 2\n0 m 4 2 0 0 1 1 1.41\n0 m 4 2 0 0 1 0 1\n0 m 4 2 0 0 3 0 3\n0 m 4 2 0 0 0 1 1\n";
    let folder =
        folder_with(&[("m.map", "type octile\nheight 2\nwidth 4\nmap\n.@@.\n..@."), ("m.scen", rows)]);
    let ran = accept(&folder, "routes m.map m.scen --json");
    assert_eq!((ran.status, &ran.json()["routes"], &ran.json()["optimal"]), (1, &json!(5), &json!(2)));
    let text = accept(&folder, "routes m.map m.scen").stdout;
    assert!(
        ["line 3: from [0, 0] to [1, 1] is 2.00", "line 4: [1, 0] is blocked", "line 5: no path"]
            .iter()
            .all(|part| text.contains(part)),
        "{text}"
    );
    assert_eq!(accept(&folder, "routes m.map m.scen --every 4").status, 0);
}

#[test]
fn routes_for_another_map_or_of_another_version_are_refused() {
    for (rows, cause) in [
        ("version 1\n0 m 4 3 0 0 1 1 2", "m.scen: line 2: is for a map of 4×3 cells, and this one has 4×2"),
        ("version 2\n0 m 4 2 0 0 1 1 2", "version 2 is not supported"),
    ] {
        let folder =
            folder_with(&[("m.map", "type octile\nheight 2\nwidth 4\nmap\n....\n...."), ("m.scen", rows)]);
        let ran = accept(&folder, "routes m.map m.scen");
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn a_squad_crosses_a_warren_of_one_tile_doors_and_arrives_together() {
    let map = std::fs::read_to_string(workspace().join("fixtures/levels/warren.map")).unwrap();
    for (seed, formation) in ["wedge", "line", "ring"].iter().enumerate() {
        let script = json!([{"seconds": 300, "go_to": [30.5, 30.5], "formation": formation}, {"seconds": 6}]);
        let scenario = json!({"version": 1, "level": "w.map", "scatter": 40, "scatter_seed": seed, "squads": [{"anchor": [2.5, 2.5], "script": script}]});
        let folder = folder_with(&[("w.map", &map), ("s.json", &scenario.to_string())]);
        assert_eq!(accept(&folder, "run s.json --snapshot end.json").status, 0);
        let squad_scenario::Playable::Snapshot(end) =
            squad_scenario::open(&folder.path().join("end.json"), &Default::default()).unwrap()
        else {
            panic!("it is not a snapshot");
        };
        let session = end.start(&Default::default()).unwrap();
        assert!(
            session.sim().agents().all(|agent| agent.pos().distance([30.5, 30.5].into()) < 4.5),
            "{formation}"
        );
    }
}

#[test]
fn a_start_and_targets_are_chosen_by_name_with_flags_or_in_a_scenario() {
    let map = r#"<map orientation="orthogonal" width="12" height="6" tilewidth="8" tileheight="8"><objectgroup name="Obstacles">
        <object name="wall" width="96" height="8"/><object name="hatch" x="20" y="28"/><object name="ghoul" x="76" y="28"/>
        </objectgroup></map>"#;
    let scenario = r#"{"version": 1, "level": "map.tmx", "start": "hatch", "targets": "ghoul"}"#;
    let folder = folder_with(&[("map.tmx", map), ("s.json", scenario)]);
    let unchosen = accept(&folder, "run map.tmx --seconds 1").stderr;
    assert!(unchosen.contains("--start NAME") && unchosen.contains(r#"["ghoul", "hatch"]"#), "{unchosen}");
    let [by_flags, by_keys] = ["map.tmx --start hatch --targets ghoul", "s.json"]
        .map(|level| accept(&folder, &format!("run {level} --seconds 1 --json")).json());
    assert!(by_flags == by_keys && by_keys["shots"].as_u64() > Some(0) && by_keys["warnings"][0].is_null());
}
