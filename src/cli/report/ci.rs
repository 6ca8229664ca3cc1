//! Findings for machines that annotate a change: GitHub's workflow commands, and SARIF 2.1.0.

use std::path::Path;

use serde_json::{Value as Json, json};

use crate::Diagnostic;
use crate::cli::explain;
use crate::cli::terminal::harmless;
use crate::diagnostic::{Code, Location, Span};

/// Writes a span's path with forward slashes, and from the current folder if it lies there. A built-in file has none.
fn path(span: &Span) -> Option<String> {
    let Location::File(path) = &span.source.location else { return None };
    let here = std::env::current_dir().unwrap_or_default();
    let path: std::path::PathBuf = [Path::new("."), &here]
        .iter()
        .find_map(|base| path.strip_prefix(base).ok())
        .unwrap_or(path)
        .components()
        .collect();
    Some(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}

/// Gives the column just past the end of a span, or of its first line if it has several.
fn end_column(span: &Span) -> usize {
    let end = span.range.end.min(span.line_range().end).max(span.range.start);
    span.source.span(end..end).column().max(span.column() + 1)
}

pub fn github(finding: &Diagnostic) -> String {
    // A runner also acts on `##[...]` anywhere in a line.
    let data = |text: &str| harmless(text).replace('%', "%25").replace("##[", "## [");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let (line, column, last) = (finding.line(), finding.column(), end_column(&finding.span) - 1);
    let place = path(&finding.span).map_or(String::new(), |file| {
        format!("file={},line={line},endLine={line},col={column},endColumn={last},", property(&file))
    });
    format!(
        "::{} {place}title={}::{}%0A{}\n",
        finding.severity(),
        finding.code(),
        data(finding.message()),
        data(finding.help())
    )
}

fn uri(span: &Span) -> String {
    let file = path(span).unwrap_or_else(|| span.source.location.to_string());
    let is_absolute = Path::new(&file).is_absolute();
    let encoded = |byte: u8| match byte {
        _ if byte.is_ascii_alphanumeric() || b"-._~/".contains(&byte) || (is_absolute && byte == b':') => {
            char::from(byte).to_string()
        }
        _ => format!("%{byte:02X}"),
    };
    let reference: String = file.bytes().map(encoded).collect();
    if is_absolute { format!("file:///{}", reference.trim_start_matches('/')) } else { reference }
}

fn location(span: &Span) -> Json {
    let region = json!({ "startLine": span.line(), "startColumn": span.column(), "endColumn": end_column(span) });
    json!({ "physicalLocation": { "artifactLocation": { "uri": uri(span) }, "region": region } })
}

/// Escapes a message: SARIF takes square brackets for links, and braces for places to fill in.
fn message(text: &str) -> Json {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "\\](") })
}

pub fn sarif(findings: &[Diagnostic]) -> Json {
    let rule = |&code: &Code| {
        json!({
            "id": code.name(),
            "shortDescription": message(&explain::summary(code)),
            "fullDescription": message(&explain::summary(code)),
            "help": message(explain::text(code)),
            "defaultConfiguration": { "level": code.severity().to_string() },
        })
    };
    let result = |finding: &Diagnostic| {
        let mut result = json!({
            "ruleId": finding.code(),
            "ruleIndex": Code::ALL.iter().position(|&code| code == finding.kind),
            "level": finding.severity().to_string(),
            "message": message(&format!("{}\n{}", finding.message(), finding.help())),
            "locations": [location(&finding.span)],
        });
        if let Some((span, label)) = finding.related.as_deref() {
            result["relatedLocations"] = json!([location(span)]);
            result["relatedLocations"][0]["message"] = message(label);
        }
        result
    };
    let driver = json!({ "name": "boardwright", "version": env!("CARGO_PKG_VERSION"), "rules": Code::ALL.iter().map(rule).collect::<Vec<_>>() });
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints", "results": findings.iter().map(result).collect::<Vec<_>>() }],
    })
}
