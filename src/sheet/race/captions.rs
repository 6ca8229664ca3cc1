//! The ways to set a square's caption.

use std::rc::Rc;

use super::Measure;
use super::appearance::Category;
use super::content::{Element, SMALLEST_TEXT, margin};
use super::look::{Caption, Look};
use crate::sheet::Typography;
use crate::text::Paragraph;

/// Separates a generated caption's name from its effect, which is set on the line below.
const SEPARATOR: &str = " · ";
/// The size of a caption in units, and how many times larger it is on the goal.
const SIZE: f64 = 0.086;
const GOAL_SCALE: f64 = 1.5;
/// The largest size is this many times the square root of the unit, so that huge squares do not get huge captions.
const LARGEST_SIZE: f64 = 0.7;
/// The lengths of line that are tried, as shares of the square's width: for the user's own caption, for a generated
/// one, and for a generated one that has a name above its effect.
const OWN_WIDTHS: [f64; 3] = [0.95, 0.75, 0.6];
const GENERATED_WIDTHS: [f64; 2] = [0.95, 0.7];
const NAME_AND_EFFECT_WIDTHS: [f64; 1] = [0.95];

/// Lists the ways to set a square's caption, the best first. `None` stands for leaving it out.
pub fn choices<'a>(look: &Look<'_>, measure: Measure, typography: &Typography<'_>) -> Vec<Option<Element<'a>>> {
    match &look.caption {
        Caption::Own(text) if text.trim().is_empty() => vec![None],
        Caption::Own(text) => own(text.trim(), look, measure, typography).into_iter().map(Some).collect(),
        Caption::Generated(versions) => {
            let versions = versions.iter().skip(look.skipped_captions);
            versions.flat_map(|version| generated(version, look, measure, typography)).map(Some).chain([None]).collect()
        }
    }
}

/// Lists the ways to set the user's own caption: at the usual size, at the smallest, and at last with hyphens.
fn own<'a>(text: &str, look: &Look<'_>, measure: Measure, typography: &Typography<'_>) -> Vec<Element<'a>> {
    let spans = vec![(text.to_owned(), typography.body().colored(look.ink).italic())];
    let (unbroken, hyphenated) = (typography.paragraph(spans.clone(), false), typography.paragraph(spans, true));
    let wrap = |paragraph, size| wrappings(paragraph, size, &OWN_WIDTHS, look, measure);
    [wrap(&unbroken, size(look, measure)), wrap(&unbroken, SMALLEST_TEXT), wrap(&hyphenated, SMALLEST_TEXT)].concat()
}

/// Lists the ways to set one version of a generated caption. A name is bold, and an effect is italic.
pub fn generated<'a>(
    version: &str,
    look: &Look<'_>,
    measure: Measure,
    typography: &Typography<'_>,
) -> Vec<Element<'a>> {
    let style = typography.body().colored(look.ink);
    let wrap = |spans, widths: &[f64]| {
        wrappings(&typography.paragraph(spans, false), size(look, measure), widths, look, measure)
    };
    if let Some((name, effect)) = version.split_once(SEPARATOR) {
        let spans = vec![(name.to_owned(), style.bold()), (format!("\n{effect}"), style.italic())];
        return wrap(spans, &NAME_AND_EFFECT_WIDTHS);
    }
    let is_name = look.face.name.as_ref().is_some_and(|name| name.trim() == version);
    wrap(vec![(version.to_owned(), if is_name { style.bold() } else { style.italic() })], &GENERATED_WIDTHS)
}

fn size(look: &Look<'_>, measure: Measure) -> f64 {
    let size = if look.category == Category::Goal { SIZE * GOAL_SCALE } else { SIZE };
    (size * measure.unit).clamp(SMALLEST_TEXT, SMALLEST_TEXT.max(LARGEST_SIZE * measure.unit.sqrt()))
}

/// Wraps a caption at each of `widths`, and keeps one result for each number of lines.
fn wrappings<'a>(
    paragraph: &Rc<Paragraph>,
    size: f64,
    widths: &[f64],
    look: &Look<'_>,
    measure: Measure,
) -> Vec<Element<'a>> {
    let room = 2.0 * (look.cell.disc.radius - margin(look, measure));
    let mut wrappings: Vec<_> = widths.iter().filter_map(|share| paragraph.balance(share * room / size)).collect();
    wrappings.dedup_by_key(|lines| lines.len());
    wrappings.into_iter().map(|lines| Element::Caption { paragraph: Rc::clone(paragraph), lines, size }).collect()
}
