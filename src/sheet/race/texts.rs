//! Text in squares. Its lines follow the square's shape, at one size for all squares wherever they allow it.

use std::rc::Rc;

use kurbo::{Point, Rect};

use super::Measure;
use super::content::{self, Element, SMALLEST_TEXT};
use super::look::{Caption, Look};
use super::stack::{self, Tier};
use crate::diagnostic::{Code, Findings};
use crate::game::Text;
use crate::picture::Fit;
use crate::scene::Item;
use crate::sheet::Typography;
use crate::text::{Line, Paragraph};

const LEADING: f64 = 1.12;
/// One long text shrinks alone, rather than take the others below this share of their usual size.
const OUTLIER: f64 = 0.8;

/// A square's contents in their places.
struct FittedText<'a> {
    /// Number, picture and caption, each with the middle of its top edge.
    parts: Vec<(Element<'a>, Point)>,
    paragraph: Rc<Paragraph>,
    lines: Vec<Line>,
    /// The left end of each line's baseline.
    origins: Vec<Point>,
}

/// The size that the squares' texts share.
pub fn common_size(looks: &[Look<'_>], measure: Measure, typography: &Typography<'_>) -> f64 {
    let most = (0.128 * measure.unit).max(SMALLEST_TEXT);
    let mut sizes: Vec<f64> = looks
        .iter()
        .filter_map(|look| Some(set(look, look.face.text.as_ref()?, measure, most, typography)?.0))
        .collect();
    sizes.sort_by(f64::total_cmp);
    let usual = sizes.get(sizes.len() / 2).copied().unwrap_or(most);
    sizes.into_iter().find(|&size| size >= OUTLIER * usual).unwrap_or(most)
}

pub fn square(
    look: &Look<'_>,
    text: &Text,
    measure: Measure,
    size: f64,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Vec<Item> {
    let Some((size, setting)) = set(look, text, measure, size, typography) else {
        let message = format!("this text does not fit in square {} at 8 pt", look.number);
        findings.add(Code::TextOverflow, &text.span, message, "shorten it, or use fewer squares or a larger paper");
        return Vec::new();
    };
    let mut items: Vec<_> = setting.parts.iter().flat_map(|(part, top)| part.draw(look, *top)).collect();
    if look.has_plates {
        let extent = |(line, origin): (&Line, &Point)| {
            Rect::new(origin.x, origin.y - 0.75 * size, origin.x + line.width * size, origin.y + 0.22 * size)
        };
        items.extend(
            setting.lines.iter().zip(&setting.origins).map(|line| content::plate(look, extent(line), 0.12 * size)),
        );
    }
    items.extend(setting.paragraph.draw(&setting.lines, size, |line| setting.origins[line]).concat());
    items
}

/// At the largest size up to `most`. What can give way does so before the text is hyphenated.
fn set<'a>(
    look: &'a Look<'_>,
    text: &Text,
    measure: Measure,
    most: f64,
    typography: &Typography<'_>,
) -> Option<(f64, FittedText<'a>)> {
    let picture = look.picture.as_ref().filter(|picture| picture.fit == Fit::Contain);
    let mut captions = super::captions::ways(look, measure, typography);
    if matches!(look.caption, Caption::Generated(_)) && captions.len() > 2 {
        captions.drain(..captions.len() - 2);
    }
    let style = typography.body().colored(look.ink);
    let ways = [(0.23, false, 0.3), (0.135, false, 0.3), (0.135, false, 0.18), (0.135, true, 0.14)];
    for (number, may_hyphenate, side) in ways.into_iter().skip(usize::from(!measure.are_texts_rare)) {
        let number = Element::number(look, number * measure.unit, true, typography);
        let paragraph = typography.paragraph(vec![(text.trim().to_owned(), style)], may_hyphenate);
        let above: Vec<_> = [Some(number), picture.map(|picture| Element::picture(picture, side * measure.unit))]
            .into_iter()
            .flatten()
            .collect();
        for caption in &captions {
            let found = stack::largest(SMALLEST_TEXT..most, |size| {
                arrange(look, &above, &paragraph, caption.as_ref(), size, measure)
            });
            if found.is_some() {
                return found;
            }
        }
    }
    None
}

/// With the fewest lines that hold the text, centred on the square.
fn arrange<'a>(
    look: &Look<'_>,
    above: &[Element<'a>],
    paragraph: &Rc<Paragraph>,
    caption: Option<&Element<'a>>,
    size: f64,
    measure: Measure,
) -> Option<FittedText<'a>> {
    let (room, center, margin) = (&look.inside, look.cell.disc.center, content::margin(look, measure));
    let (gap, leading) = (0.035 * measure.unit, LEADING * size);
    let height = |part: &Element<'_>| part.tier(look).height + gap;
    let (over, under) = (above.iter().map(height).sum::<f64>(), caption.map_or(0.0, height));
    let place = |part: &Element<'a>, top: f64| {
        let tier: Tier = part.tier(look);
        let leeway = tier.leeway(room, top, margin)?;
        Some((part.clone(), Point::new(center.x.clamp(leeway.start, leeway.end), top)))
    };
    let at = |count: usize, shift: f64| {
        let mut y = center.y - (over + leading * count as f64 + under) / 2.0 + shift;
        let mut parts = Vec::new();
        for part in above {
            parts.push(place(part, y)?);
            y += height(part);
        }
        let spans = (0..count)
            .map(|line| {
                room.span(y + leading * line as f64 + 0.1 * size, y + leading * (line + 1) as f64 - 0.05 * size, margin)
            })
            .collect::<Option<Vec<_>>>()?;
        let lines = paragraph.wrap_in(|line| spans.get(line).map(|span| (span.end - span.start) / size))?;
        if let Some(caption) = caption {
            parts.push(place(caption, y + leading * lines.len() as f64 + gap)?);
        }
        let origin = |(index, (line, span)): (usize, (&Line, &std::ops::Range<f64>))| {
            let width = line.width * size;
            Point::new(
                (center.x - width / 2.0).min(span.end - width).max(span.start),
                y + leading * index as f64 + 0.84 * size,
            )
        };
        let origins = lines.iter().zip(&spans).enumerate().map(origin).collect();
        Some(FittedText { parts, paragraph: Rc::clone(paragraph), lines, origins })
    };
    let bounds = room.bounds();
    let fewest = (paragraph.width() * size / bounds.width()).ceil().max(1.0) as usize;
    let most = ((bounds.height() - over - under) / leading) as usize;
    (fewest..=most).find_map(|count| [0.0, -0.05, 0.05].into_iter().find_map(|shift| at(count, shift * measure.unit)))
}
