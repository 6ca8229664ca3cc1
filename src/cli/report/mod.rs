//! Findings as a report.

pub mod human;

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
}

impl Report {
    pub fn write(self, findings: &[Diagnostic], games: usize) -> String {
        match self {
            Self::Human => {
                format!("{}checked {}: {}\n", human::findings(findings), counted(games, "game"), human::tally(findings))
            }
            Self::Json => format!("{:#}\n", json!({ "diagnostics": findings.iter().map(json).collect::<Vec<_>>() })),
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
    })
}
