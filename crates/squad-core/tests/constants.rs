//! A number that shapes the rules is a parameter, or says why it is not.

use std::{fs, path::Path};

/// Each numeric constant under a folder, with the comment above it.
fn constants(folder: &Path, found: &mut Vec<(String, String)>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            // Traffic gives one reason for all of its own.
            if !path.ends_with("traffic") {
                constants(&path, found);
            }
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let lines: Vec<&str> = text.lines().collect();
        for (above, line) in lines.iter().zip(&lines[1..]) {
            let is_constant =
                ["const ", "pub(super) const ", "pub(crate) const "].iter().any(|it| line.starts_with(it));
            if is_constant && !line.contains(" fn ") {
                found.push((format!("{}: {line}", path.display()), above.to_string()));
            }
        }
    }
}

#[test]
fn every_constant_of_the_rules_says_why_it_is_fixed() {
    let (source, mut found) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
    ["tick", "rules"].iter().for_each(|folder| constants(&source.join(folder), &mut found));
    assert!(found.len() > 40);
    found.retain(|(_, comment)| !comment.starts_with("/// Fixed, since "));
    assert!(found.is_empty(), "{found:#?}");
}
