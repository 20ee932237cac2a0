//! The criteria's results as a table, as JSON and as JUnit XML.

use std::path::Path;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde_json::json;
use squad_core::Preset;

use super::{Criterion, finding::Finding};
use crate::output::{self, Outcome};

pub struct Verdict {
    pub criterion: &'static Criterion,
    pub preset: Preset,
    pub finding: Finding,
}

impl Verdict {
    fn name(&self) -> String {
        format!("{} {}", self.criterion.number, self.criterion.title)
    }
}

pub fn outcome(verdicts: &[Verdict]) -> Outcome {
    let rows = verdicts.iter().flat_map(|verdict| {
        verdict.finding.measures.iter().enumerate().map(move |(index, measure)| {
            let [name, preset] =
                if index == 0 { [verdict.name(), verdict.preset.name().into()] } else { Default::default() };
            let result = if measure.passed { "ok" } else { "FAILED" };
            vec![
                name,
                preset,
                measure.name.into(),
                measure.measured_text(),
                measure.limit_text(),
                result.into(),
            ]
        })
    });
    let mut text = output::table(&["criterion", "preset", "measure", "measured", "limit", ""], rows) + "\n\n";
    for verdict in verdicts {
        for witness in &verdict.finding.failures {
            text += &format!(
                "criterion {} ({}) failed in {witness}\n",
                verdict.criterion.number,
                verdict.preset.name()
            );
        }
    }
    let passed = verdicts.iter().filter(|verdict| verdict.finding.passed()).count();
    text += &format!("{passed} of {} passed", verdicts.len());

    let result = |Verdict { criterion, preset, finding }: &Verdict| {
        json!({
            "criterion": criterion.number, "title": criterion.title, "preset": preset, "passed": finding.passed(),
            "measures": finding.measures, "failures": finding.failures,
        })
    };
    Outcome {
        passed: passed == verdicts.len(),
        text,
        json: json!({"results": Vec::from_iter(verdicts.iter().map(result))}),
    }
}

pub fn save_junit(verdicts: &[Verdict], path: &Path) -> anyhow::Result<()> {
    let mut suite = TestSuite::new("acceptance");
    for verdict in verdicts {
        let Finding { measures, failures } = &verdict.finding;
        let lines =
            measures.iter().map(|it| format!("{}: {} ({})\n", it.name, it.measured_text(), it.limit_text()));
        let (figures, mut status) = (lines.collect::<String>(), TestCaseStatus::success());
        if !verdict.finding.passed() {
            // Some readers show only the message, and others only the element's text.
            let failures: Vec<String> = failures.iter().map(ToString::to_string).collect();
            status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_message(failures.join("; ")).set_description(figures.clone() + &failures.join("\n"));
        }
        let mut case = TestCase::new(verdict.name(), status);
        case.set_classname(verdict.preset.name()).set_system_out(figures);
        suite.add_test_case(case);
    }
    let mut report = Report::new("squad-accept");
    report.add_test_suite(suite);
    Ok(json_file::write_whole(path, |file| report.serialize(file).map_err(std::io::Error::other))?)
}
