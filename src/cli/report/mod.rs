//! Findings as a report.

mod ci;
pub mod human;
pub mod written;

use clap::ValueEnum;
use serde_json::json;

use crate::Diagnostic;
use crate::diagnostic::counted;

#[derive(Clone, Copy, ValueEnum)]
pub enum Report {
    /// With the source shown
    Human,
    /// For scripts
    Json,
    /// Annotations for GitHub Actions
    Github,
    /// SARIF 2.1.0, for code scanning
    Sarif,
}

impl Report {
    /// Gives the text for standard output, and the summary for standard error if the report has no place for one.
    pub fn write(self, findings: &[Diagnostic], games: usize) -> (String, String) {
        let summary = format!("checked {}: {}\n", counted(games, "game"), human::tally(findings));
        match self {
            Self::Human => (human::findings(findings) + &summary, String::new()),
            Self::Json => {
                (format!("{:#}\n", json!({ "diagnostics": findings.iter().map(json).collect::<Vec<_>>() })), summary)
            }
            Self::Github => (findings.iter().map(ci::github).collect(), summary),
            Self::Sarif => (format!("{:#}\n", ci::sarif(findings)), summary),
        }
    }
}

fn json(finding: &Diagnostic) -> serde_json::Value {
    json!({
        "severity": finding.severity().to_string(),
        "code": finding.code(),
        "message": finding.message(),
        "help": finding.help(),
        "file": finding.file(),
        "line": finding.line(),
        "column": finding.column(),
        "key": finding.key(),
    })
}
