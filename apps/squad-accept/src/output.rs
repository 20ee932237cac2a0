//! What a command has to say, for people and for programs.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use comfy_table::Table;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde_json::Value;

pub struct Outcome {
    pub passed: bool,
    pub text: String,
    /// An object. `passed` is added to it.
    pub json: Value,
}

impl Outcome {
    pub fn print(mut self, json: bool) -> anyhow::Result<ExitCode> {
        self.json["passed"] = self.passed.into();
        let text = if json { serde_json::to_string_pretty(&self.json)? } else { self.text };
        match writeln!(io::stdout(), "{}", text.trim_end()) {
            // A reader such as `head` may leave early.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(ExitCode::from(u8::from(!self.passed))),
        }
    }
}

/// Columns with a header and no borders.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(comfy_table::presets::NOTHING).set_header(header).add_rows(rows);
    table.trim_fmt()
}

/// A bar on standard error, which shows only on a terminal.
pub fn progress(total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").expect("the template is valid");
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A share as a percentage, or a plain word that it never applied.
pub fn percent(share: Option<f32>) -> String {
    share.map_or_else(|| "no target was ever in range".into(), |share| format!("{:.1}%", share * 100.0))
}
