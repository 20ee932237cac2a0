//! The crate's modules form layers: none uses one that uses it, however indirectly.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// The code of a file or of all under a folder, without comments and unit tests.
fn code_of(path: &Path) -> String {
    if path.is_dir() {
        let paths = path.read_dir().unwrap().map(|entry| entry.unwrap().path());
        return paths.filter(|path| !path.ends_with("tests")).map(|path| code_of(&path)).collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    lines.filter_map(|line| line.split("//").next()).flat_map(|line| [line, " "]).collect()
}

/// The first segment of each path that begins with `crate::`.
fn used_by(code: &str) -> BTreeSet<String> {
    let word =
        |text: &str| text.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap().to_owned();
    let mut used = BTreeSet::new();
    for rest in code.split("crate::").skip(1) {
        used.insert(word(rest));
        let mut depth = 0;
        for (index, symbol) in rest.char_indices().take_while(|_| rest.starts_with('{')) {
            depth += i32::from(symbol == '{') - i32::from(symbol == '}');
            match (depth, symbol) {
                (0, _) => break,
                (1, '{' | ',') => _ = used.insert(word(&rest[index + 1..])),
                _ => {}
            }
        }
    }
    used.remove("");
    used
}

/// Takes away each module that uses none of those left, until none can be. What remains is in or behind a circle.
fn circles(mut uses: BTreeMap<String, BTreeSet<String>>) -> Vec<String> {
    let is_free = |uses: &BTreeMap<_, BTreeSet<_>>, name: &String| {
        uses[name].iter().all(|it| it == name || !uses.contains_key(it))
    };
    while let Some(free) = uses.keys().find(|name| is_free(&uses, name)).cloned() {
        uses.remove(&free);
    }
    uses.into_keys().collect()
}

#[test]
fn no_module_is_in_an_import_circle() {
    let paths = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("src")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut uses: BTreeMap<_, _> = paths
        .map(|path| (path.file_stem().unwrap().to_str().unwrap().to_owned(), used_by(&code_of(&path))))
        .collect();
    let through_the_root = uses.values().flatten().find(|name| !uses.contains_key(*name));
    assert_eq!(through_the_root, None, "a path through the root's re-exports hides which module it uses");
    assert_eq!(circles(uses.clone()), [""; 0]);

    uses.get_mut("body").unwrap().insert("combat".into());
    assert!(circles(uses).contains(&"body".into()), "the check can fail");
}
