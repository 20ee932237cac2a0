use crate::{accept, accept_on, folder_with};

#[test]
fn every_criterion_but_the_timed_one_passes_for_every_preset() {
    let folder = folder_with(&[]);
    let ran = accept(&folder, "--only 1,2,3,4,5,6,7,8,10,11,12 --json --junit report.xml");
    assert_eq!((ran.status, ran.json()["results"].as_array().unwrap().len()), (0, 33), "{}", ran.stdout);
    assert!(std::fs::read_to_string(folder.path().join("report.xml")).unwrap().contains(r#"tests="33""#));
}

#[test]
fn a_junit_failure_has_its_detail_as_text_too() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(accept(&folder, "--only 12 --without traffic --junit report.xml").status, 1);
    let report = std::fs::read_to_string(folder.path().join("report.xml")).unwrap();
    let (message, rest) = report.split_once(r#"<failure message=""#).unwrap().1.split_once(r#"">"#).unwrap();
    assert!(
        rest.split_once("</failure>").unwrap().0.contains(message.split("; ").next().unwrap()),
        "{report}"
    );
}

#[test]
fn the_crew_fail_no_criterion_about_lanes_or_jitter() {
    let ran = accept(".", "check --only 1,4,5 --crew");
    assert_eq!(ran.status, 0, "{}", ran.stdout);
}

#[test]
fn each_criterion_fails_without_its_mechanism_and_names_a_tick_and_an_agent() {
    let sabotage = [
        (1, "--without solver"),
        (2, "--without lane-check,trigger-guard,lane-avoidance"),
        (2, "--set fire_interval=60"),
        (3, "--without lane-check,trigger-guard"),
        (4, "--without lane-avoidance"),
        (5, "--set commit_time=0"),
        (6, "--without navigation"),
        (7, "--without solver"),
        (8, "--without solver,lane-avoidance"),
        (8, "--set fire_interval=60"),
        (11, "--without solver,lane-avoidance"),
        (11, "--set fire_interval=60"),
        (12, "--without traffic"),
    ];
    for (criterion, flags) in sabotage {
        let ran = accept(".", &format!("check --json --only {criterion} {flags}"));
        assert_eq!(ran.status, 1, "criterion {criterion} passed with {flags}");
        for result in ran.json()["results"].as_array().unwrap() {
            let failure = &result["failures"][0];
            assert!(
                result["passed"] == false && failure["tick"].is_u64() && failure["agent"].is_u64(),
                "{flags}: {result}"
            );
        }
    }
}

#[test]
fn a_sweep_names_the_first_value_that_fails_or_says_that_none_did() {
    let folder = folder_with(&[]);
    let ran = accept(&folder, "sweep commit_time 0.6 0.2 --steps 2 --json");
    assert_eq!(ran.json()["first_failure"].as_f64().map(|value| value as f32), Some(0.2));
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(
        read("sweep-commit_time.csv").lines().count() == 3
            && read("sweep-commit_time.svg").starts_with("<svg")
    );
    assert!(
        accept(&folder, "sweep damage 11 12 --steps 2")
            .stdout
            .contains("No criterion failed from 11 up to damage = 12")
    );
}

#[test]
fn a_wild_soak_passes_and_without_the_guard_writes_a_scenario_that_reproduces_its_hit() {
    let folder = folder_with(&[]);
    let guarded = accept(&folder, "soak --wild --hours 0.2 --seed 1 --json");
    assert!(guarded.status == 0 && guarded.json()["shots"].as_u64() > Some(2000), "{}", guarded.stdout);

    let unguarded = accept(&folder, "soak --wild --hours 0.2 --seed 1 --json --without trigger-guard");
    assert_eq!(unguarded.status, 1);
    let tick = unguarded.json()["first_failure"]["tick"].as_f64().unwrap();
    let hits_after = |ticks: f64| {
        accept(&folder, &format!("run soak-failure.json --json --seconds {}", ticks / 60.0)).json()["friendly_hits"].clone()
    };
    assert!(hits_after(tick - 1.0) == 0 && hits_after(tick) != 0);
}

#[test]
fn a_soak_and_a_sweep_give_the_same_result_on_any_number_of_threads() {
    let folder = folder_with(&[]);
    for command in
        ["soak --wild --hours 0.3 --seed 1 --without trigger-guard", "sweep commit_time 0.6 0.2 --steps 2"]
    {
        let [one, five] =
            [1, 5].map(|threads| accept_on(threads, &folder, &format!("{command} --json")).json());
        assert!(one == five && !one["first_failure"].is_null(), "{one}\n{five}");
    }
}

#[test]
fn squads_cross_in_mazes_and_without_traffic_they_do_not() {
    let folder = folder_with(&[]);
    let ran = accept(&folder, "soak --mazes 12");
    assert_eq!(ran.status, 0, "{}", ran.stdout);
    assert_eq!(accept(&folder, "soak --mazes 12 --without traffic").status, 1);
}
