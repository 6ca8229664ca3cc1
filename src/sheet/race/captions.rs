//! The ways to set a square's caption.

use std::rc::Rc;

use super::Measure;
use super::content::{Element, SMALLEST_TEXT, margin};
use super::look::{Caption, Category, Look};
use crate::sheet::Typography;
use crate::text::Spans;

/// Parts a caption's name from its effect, which stands on the line below.
const SOFT_BREAK: &str = " · ";

/// The best first. `None` is no caption.
pub fn ways<'a>(look: &Look<'_>, measure: Measure, typography: &Typography<'_>) -> Vec<Option<Element<'a>>> {
    match &look.caption {
        Caption::Own(text) if text.trim().is_empty() => vec![None],
        Caption::Own(text) => {
            let spans = vec![(text.trim().to_owned(), typography.body().colored(look.ink).italic())];
            let settings = [(size(look, measure), false), (SMALLEST_TEXT, false), (SMALLEST_TEXT, true)];
            let set = |setting| wrappings(spans.clone(), setting, &[0.95, 0.75, 0.6], look, measure, typography);
            settings.into_iter().flat_map(set).map(Some).collect()
        }
        Caption::Generated(versions) => {
            let versions = versions.iter().skip(look.skipped_captions);
            versions.flat_map(|version| generated(version, look, measure, typography)).map(Some).chain([None]).collect()
        }
    }
}

/// The ways to set one version.
pub fn generated<'a>(
    version: &str,
    look: &Look<'_>,
    measure: Measure,
    typography: &Typography<'_>,
) -> Vec<Element<'a>> {
    let style = typography.body().colored(look.ink);
    let is_name = look.face.name.as_ref().is_some_and(|name| name.trim() == version);
    let (spans, shares): (_, &[f64]) = match version.split_once(SOFT_BREAK) {
        Some((name, effect)) => {
            (vec![(name.to_owned(), style.bold()), (format!("\n{effect}"), style.italic())], &[0.95])
        }
        None => (vec![(version.to_owned(), if is_name { style.bold() } else { style.italic() })], &[0.95, 0.7]),
    };
    wrappings(spans, (size(look, measure), false), shares, look, measure, typography)
}

fn size(look: &Look<'_>, measure: Measure) -> f64 {
    (0.086 * if look.kind == Category::Goal { 1.5 } else { 1.0 } * measure.unit)
        .clamp(SMALLEST_TEXT, SMALLEST_TEXT.max(0.7 * measure.unit.sqrt()))
}

/// At each of several `shares` of the square's width.
fn wrappings<'a>(
    spans: Spans,
    (size, may_hyphenate): (f64, bool),
    shares: &[f64],
    look: &Look<'_>,
    measure: Measure,
    typography: &Typography<'_>,
) -> Vec<Element<'a>> {
    let room = 2.0 * (look.cell.disc.radius - margin(look, measure));
    let paragraph = typography.paragraph(spans, may_hyphenate);
    let mut wrappings: Vec<_> = shares.iter().filter_map(|share| paragraph.balance(share * room / size)).collect();
    wrappings.dedup_by_key(|lines| lines.len());
    wrappings.into_iter().map(|lines| Element::Lines { paragraph: Rc::clone(&paragraph), lines, size }).collect()
}
