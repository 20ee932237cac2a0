use std::fs;

use squad_core::{Param, Preset, Tuning};

use crate::{accept, folder_with, workspace};

#[test]
fn the_goldens_match() {
    for folder in ["fixtures", "apps/squad-accept/fixtures"] {
        let ran = accept(workspace(), &format!("golden --dir {folder}"));
        assert_eq!(ran.status, 0, "{}{}", ran.stdout, ran.stderr);
    }
}

#[test]
fn a_mismatch_names_the_term_and_blessing_leaves_a_derived_case_alone() {
    let solver = fs::read_to_string(workspace().join("fixtures/solver.json")).unwrap();
    let folder =
        folder_with(&[("solver.json", &solver.replacen(r#""travel": -7.2"#, r#""travel": -7.0"#, 1))]);
    for arguments in ["golden --dir .", "golden --dir . --bless", "golden --dir ."] {
        let ran = accept(&folder, arguments);
        assert_eq!(ran.status, 1);
        assert!(
            ran.stdout.contains("candidates[1].travel: the golden has -7.0, and the code gives -7.2"),
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn a_folder_with_no_goldens_is_an_error() {
    let folder = folder_with(&[]);
    assert_eq!(accept(&folder, "golden --dir .").status, 2);
}

#[test]
fn the_stored_file_of_each_format_still_opens() {
    let formats = workspace().join("fixtures/formats");
    assert_eq!(accept(&formats, "replay replay-1.json --json").json()["ticks"], 600);
    for arguments in ["level-1.txt --tuning tuning-1.json", "scenario-1.json", "snapshot-1.json"] {
        let ran = accept(&formats, &format!("run {arguments} --seconds 2 --json"));
        assert!(ran.json()["shots"].as_u64() > Some(0), "{arguments}");
    }
}

#[test]
fn the_docs_list_every_parameter_as_it_is_declared() {
    let row = |&param: &Param| {
        let [classic, horror, strict] =
            [Preset::Classic, Preset::Horror, Preset::Strict].map(|preset| Tuning::new(preset).get(param));
        let is_switch = param.unit() == squad_core::inspect::Unit::Switch;
        let show = |value: f32| match is_switch {
            true => ["off", "on"][value as usize].to_owned(),
            false => value.to_string(),
        };
        let mut value = if classic == horror { show(horror) } else { format!("{classic}/{horror}") };
        if strict != classic {
            value += &format!(" ({})", show(strict));
        }
        let (min, max) = param.range().into_inner();
        let range = if is_switch { String::new() } else { format!(" {min}–{max} {}", param.unit()) };
        format!("| `{}` | {value} |{range} | {} |\n", param.name(), param.help())
    };
    let table: String = Param::ALL.iter().map(row).collect();
    let page = fs::read_to_string(workspace().join("docs/tuning.md")).unwrap().replace('\r', "");
    assert!(page.ends_with(&format!("|---|\n{table}")), "docs/tuning.md should end with:\n{table}");
}

#[test]
fn the_guides_blocks_are_the_example_that_is_run() {
    let read = |path| fs::read_to_string(workspace().join(path)).unwrap().replace('\r', "");
    let (page, example) = (read("docs/guide.md"), read("crates/squad-core/examples/guide.rs"));
    let blocks = page.split("```rust\n").skip(1).filter_map(|rest| rest.split("```").next());
    assert_eq!(
        Vec::from_iter(blocks).join("\n"),
        example.split_once("\n\n").unwrap().1.split("\n#[test]").next().unwrap()
    );
}
