//! The runner as its users see it: exit statuses, JSON and files.

mod criteria;
mod files;
mod goldens;
mod levels;
mod runs;
mod worlds;

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Ran {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON: {}{}", self.stdout, self.stderr))
    }
}

/// Runs the binary in a folder, with arguments split at spaces.
fn accept(folder: impl AsRef<Path>, arguments: &str) -> Ran {
    accept_on(0, folder, arguments)
}

/// With this many threads, or with one for each core if it is 0.
fn accept_on(threads: u8, folder: impl AsRef<Path>, arguments: &str) -> Ran {
    let output = Command::new(env!("CARGO_BIN_EXE_squad-accept"))
        .env("RAYON_NUM_THREADS", threads.to_string())
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

fn workspace() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// A temporary folder with some files in it.
fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}
