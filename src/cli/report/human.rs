//! Findings for people: the place, the source, and what to type.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::cli::terminal::harmless;
use crate::diagnostic::{Span, counted};
use crate::{Diagnostic, Severity};

/// Of a longer line, only this many bytes to either side of the place are shown.
const CONTEXT: usize = 90;

pub fn findings(findings: &[Diagnostic]) -> String {
    findings.iter().map(|finding| one(finding) + "\n\n").collect()
}

/// Counts the findings in words, such as "2 errors, 1 warning".
pub fn tally(findings: &[Diagnostic]) -> String {
    let errors = findings.iter().filter(|finding| finding.severity() == Severity::Error).count();
    match (errors, findings.len() - errors) {
        (0, 0) => "no faults".to_owned(),
        (errors, 0) => counted(errors, "error"),
        (0, warnings) => counted(warnings, "warning"),
        (errors, warnings) => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
    }
}

fn one(finding: &Diagnostic) -> String {
    let level = if finding.severity() == Severity::Error { Level::ERROR } else { Level::WARNING };
    let title = |text: &str| harmless(&shortened(text));
    let head = Renderer::styled().render(&[annotate_snippets::Group::with_title(
        level.clone().primary_title(title(finding.message())).id(finding.code()),
    )]);
    let place = |span: &Span| {
        format!(
            "\n \x1b[1;94m-->\x1b[0m {}:{}:{}",
            harmless(&span.source.location.to_string()),
            span.line(),
            span.column()
        )
    };
    let mut shown = head + &place(&finding.span) + &excerpt(&finding.span, level.clone(), None);
    if let Some((span, label)) = finding.related.as_deref() {
        let elsewhere = if span.source.location == finding.span.source.location { String::new() } else { place(span) };
        shown += &(elsewhere + &excerpt(span, level, Some(&title(label))));
    }
    format!("{shown}\n  \x1b[1mhelp\x1b[0m: {}", title(finding.help()))
}

/// Cuts the middle out of a very long message, such as one that quotes a huge value.
fn shortened(text: &str) -> String {
    if text.len() <= 2000 {
        text.to_owned()
    } else {
        format!("{} … {}", &text[..text.floor_char_boundary(1000)], &text[text.ceil_char_boundary(text.len() - 500)..])
    }
}

/// Shows the span's first line, with the span marked. The caller writes its place, since a table's columns are cells.
fn excerpt(span: &Span, level: Level<'_>, label: Option<&str>) -> String {
    let (text, line) = (&span.source.text, span.line_range());
    if text[line.clone()].trim().is_empty() {
        return String::new();
    }
    let start = span.range.start.min(line.end);
    let end = text.floor_char_boundary(span.range.end.clamp(start, line.end).min(start + 2 * CONTEXT));
    let (from, to) = (
        text.ceil_char_boundary(start.saturating_sub(CONTEXT).max(line.start)),
        text.floor_char_boundary((end + CONTEXT).min(line.end)),
    );
    let before = format!("{}{}", if from > line.start { "…" } else { "" }, harmless(&text[from..start]));
    let marked = harmless(&text[start..end]);
    let source = format!("{before}{marked}{}{}", harmless(&text[end..to]), if to < line.end { "…" } else { "" });
    let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
    let snippet = Snippet::source(&source)
        .line_start(span.line())
        .annotation(kind.span(before.len()..before.len() + marked.len()).label(label));
    format!(
        "\n{}",
        Renderer::styled().term_width(500).render(&[annotate_snippets::Group::with_level(level).element(snippet)])
    )
}
