use std::fs;

use routine::{ActionId, Pack, PlaceId, Sim};
use routine_files::{BuiltIn, apply_mod};

use crate::days;

fn modded(files: &[&str]) -> Result<Pack, String> {
    let folder = tempfile::tempdir().unwrap();
    for (number, text) in files.iter().enumerate() {
        fs::write(folder.path().join(format!("{number}.json")), text).unwrap();
    }
    apply_mod(&BuiltIn::School.pack(), folder.path()).map_err(|error| error.to_string())
}

#[test]
fn a_mod_adds_definitions_and_changes_only_the_keys_that_it_gives() {
    let pack = modded(&[
        r#"{"rooms": [{"name": "Canteen", "travel_minutes": 9}], "roles": ["pupil", "ghost"],
            "actions": [{"name": "Doze", "minutes": 3}], "groups": [{"name": "Cooks", "size": 5.0}]}"#,
        r#"{"rooms": [{"name": "Canteen", "travel_minutes": 1}], "rules": {"truant_roles": ["ghost"]}}"#,
    ])
    .unwrap();
    let canteen: PlaceId = pack.find("Canteen").unwrap();
    assert_eq!(pack.map().places()[canteen.index()].travel_ticks, 10, "the later file wins");
    assert_eq!(pack.find("Doze").map(ActionId::index), Some(8));
    let mut sim = Sim::new(pack, 0);
    let day = &days(&mut sim, 1)[0];
    assert_eq!((sim.people().len(), day.missed), (307, 0));
}

#[test]
fn a_fault_in_a_mod_is_named_by_its_place_in_the_mod() {
    for (text, wanted) in [
        (r#"{"rooms": [{"name": "Canteen", "travel": 1}]}"#, "0.json: rooms[0].travel: unknown field"),
        (r#"{"rooms": [{"name": "Cantine"}]}"#, "0.json: rooms[0]: missing field `travel_minutes`"),
        (r#"{"rooms": [7]}"#, "0.json: rooms[0]: invalid type"),
        (r#"{"rules": {"duty_weight": -1}}"#, "rules: duty_weight must be from 0 to 1000"),
        (r#"{"rooms": [{"name": "Canteen", "things": {}}]}"#, r#"action "Eat lunch": unknown thing "Table""#),
        ("[]", "0.json: "),
    ] {
        let error = modded(&[text]).unwrap_err();
        assert!(error.contains(wanted), "{error}");
    }
}
