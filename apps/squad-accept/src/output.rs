//! What a command has to say, for people and for programs.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use comfy_table::Table;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use json_file::{Printable, PrintableJson};
use serde_json::Value;

pub struct Outcome {
    pub passed: bool,
    pub text: String,
    /// An object. `passed` is added to it.
    pub json: Value,
}

impl Outcome {
    /// Adds to the `warnings` of the JSON, which are printed on standard error too.
    pub fn warn(mut self, warnings: impl IntoIterator<Item = impl Display>) -> Self {
        let mut all = self.json["warnings"].as_array().cloned().unwrap_or_default();
        all.extend(warnings.into_iter().map(|warning| warning.to_string().into()));
        self.json["warnings"] = all.into();
        self
    }

    pub fn print(mut self, json: bool) -> anyhow::Result<ExitCode> {
        self.json["passed"] = self.passed.into();
        for warning in self.json["warnings"].as_array().into_iter().flatten().filter_map(Value::as_str) {
            _ = writeln!(io::stderr(), "warning: {}", Printable(warning));
        }
        let text = if json { PrintableJson(format_args!("{:#}", self.json)).to_string() } else { self.text };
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
