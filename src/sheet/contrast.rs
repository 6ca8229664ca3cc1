//! Checks that text can be read on its background.

use crate::design::Design;
use crate::diagnostic::{Code, Findings, Span};
use crate::language::templates::is_own;
use crate::scene::Color;

/// The least contrast at which text is easy to read, as in WCAG's level AA.
const LEGIBLE: f64 = 4.5;

pub fn is_legible(color: Color, ground: Color) -> bool {
    color.contrast(ground) >= LEGIBLE
}

/// Chooses a colour for text on `ground`: `wanted` if it can be read there, or else the theme's ink or paper.
/// If none can, it reports the fault at `blame`, which is where the ground got its colour.
pub fn legible(wanted: Color, ground: Color, blame: Option<&Span>, design: &Design, findings: &mut Findings) -> Color {
    let colors = &design.theme.colors;
    let choices = [wanted, colors.ink, colors.paper];
    if let Some(color) = choices.into_iter().find(|&color| is_legible(color, ground)) {
        return color;
    }
    let best = choices.into_iter().max_by(|a, b| a.contrast(ground).total_cmp(&b.contrast(ground))).unwrap_or(wanted);
    check(best, ground, [blame, colors.span("ink")], design, findings);
    best
}

/// Checks that the theme's ink and accent can be read on its paper.
pub fn check_theme(design: &Design, findings: &mut Findings) {
    let colors = &design.theme.colors;
    for (role, color) in [("ink", colors.ink), ("accent", colors.accent)] {
        check(color, colors.paper, [colors.span(role), colors.span("paper")], design, findings);
    }
}

/// Reports low contrast at the first of `suspects` that the user wrote.
fn check(color: Color, ground: Color, suspects: [Option<&Span>; 2], design: &Design, findings: &mut Findings) {
    let contrast = color.contrast(ground);
    if contrast < LEGIBLE {
        let blame = suspects.into_iter().flatten().find(|span| is_own(&span.source)).unwrap_or(&design.top_of_spec);
        let message =
            format!("text in {color} on {ground} has a contrast of {:.1}:1", (contrast * 10.0).floor() / 10.0);
        findings.add(
            Code::LowContrast,
            blame,
            message,
            format!("make one of them darker or lighter, to reach {LEGIBLE}:1"),
        );
    }
}
