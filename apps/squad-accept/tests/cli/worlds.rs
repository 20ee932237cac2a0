use std::collections::BTreeSet;

use crate::{accept, folder_with};

#[test]
fn the_lab_passes_its_seventeen_checks() {
    let ran = accept(crate::workspace(), "world --json");
    assert!(ran.status == 0 && ran.json()["passed"] == true, "{}", ran.stdout);
    assert_eq!(ran.json()["results"].as_array().unwrap().len(), 17);
}

#[test]
fn an_exported_lab_draws_as_the_lab_does_and_each_view_is_another_picture() {
    let folder = folder_with(&[]);
    let hash = |arguments: &str| {
        accept(&folder, &format!("world {arguments} --camera 40,128,48,0,12 --size 80x48 --json")).json()["pixel_hash"].to_string()
    };
    assert_eq!(hash("--export mine.json"), hash("mine.json --shot mine.png"));
    assert!(folder.path().join("mine.png").exists());
    assert!(
        accept(&folder, "world mine.json --json").json()["counters"]["timings"]["shading"].as_f64()
            > Some(0.0)
    );
    let views = span_raster::View::ALL.iter().map(|view| hash(&format!("--view {}", view.name())));
    assert_eq!(BTreeSet::from_iter(views).len(), 13);
}

#[test]
fn a_fault_in_a_world_or_a_flag_is_named() {
    let broken = squad_scenario::LAB.replace(r#""travel": 112"#, r#""travel": -1"#);
    let folder = folder_with(&[
        ("broken.json", &broken),
        ("lab.json", squad_scenario::LAB),
        ("scenario.json", r#"{"version": 1}"#),
    ]);
    let cases = [
        ("world broken.json", "broken.json: cells[14].spans[0]: lift.travel must be from"),
        ("world scenario.json", "and a span-world is needed here"),
        ("run lab.json", "is a span world"),
        ("world --camera nowhere", "one of [\"corridor\""),
        ("world --camera 0,0,0,0,nan", "pitch must be from -90 to 90"),
        ("world --view colour", "the views are final, cell-id"),
        ("world --size 0x9", "from 1 to 4096"),
        ("world --open door=2", "open must be from 0 to 1"),
        ("run scenario.json --shot a.png --helmet full --wearer 9", "there is no agent 9"),
    ];
    for (arguments, cause) in cases {
        let ran = accept(&folder, arguments);
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{arguments}: {}", ran.stderr);
    }
}
