//! A square with a text. The lines follow the square's shape, and all squares use one size wherever they can.

use std::rc::Rc;

use kurbo::{Point, Rect};

use super::content::{self, Element, PlacedElements, SMALLEST_TEXT};
use super::look::{Caption, Look};
use super::{Measure, captions, stack};
use crate::diagnostic::{Code, Findings};
use crate::game::Text;
use crate::scene::Item;
use crate::sheet::Typography;
use crate::text::{Line, Paragraph};

/// The largest size of a text, in units.
const LARGEST_TEXT: f64 = 0.128;
/// A text that needs less than this share of the usual size shrinks alone, and does not take the others with it.
const OUTLIER: f64 = 0.8;

/// The height of a line, and the distance from its top to its baseline, in ems.
const LEADING: f64 = 1.12;
const BASELINE: f64 = 0.84;
/// How much of the top and the bottom of a line has no ink, in ems. The square's edge may cut through that.
const BLANK_ABOVE: f64 = 0.1;
const BLANK_BELOW: f64 = 0.05;
/// How far the letters on a plate reach above and below the baseline, and the padding round them, in ems.
const ASCENT: f64 = 0.75;
const DESCENT: f64 = 0.22;
const PLATE_PADDING: f64 = 0.12;

/// The gap between number, picture, text and caption, in units.
const GAP: f64 = 0.035;
/// The distances by which the contents may be moved down from the middle, in units, the best first.
const SHIFTS: [f64; 3] = [0.0, -0.05, 0.05];
/// Beside a text, only this many of the last choices for a generated caption are tried: the shortest, and none.
const CAPTION_CHOICES: usize = 2;

/// One way to share a square with a text. The sizes are in units.
struct Allotment {
    number: f64,
    picture: f64,
    may_hyphenate: bool,
}

/// These are tried in order, so number and picture shrink before the text is hyphenated.
/// The first is only for a board where texts are rare.
const ALLOTMENTS: [Allotment; 4] = [
    Allotment { number: 0.23, picture: 0.3, may_hyphenate: false },
    Allotment { number: 0.135, picture: 0.3, may_hyphenate: false },
    Allotment { number: 0.135, picture: 0.18, may_hyphenate: false },
    Allotment { number: 0.135, picture: 0.14, may_hyphenate: true },
];

/// A square's text and other contents, in their places.
struct FittedText<'a> {
    elements: PlacedElements<'a>,
    paragraph: Rc<Paragraph>,
    size: f64,
    lines: Vec<Line>,
    /// The left end of each line's baseline.
    origins: Vec<Point>,
}

/// Finds the size that the squares' texts share.
pub fn common_size(looks: &[Look<'_>], measure: Measure, typography: &Typography<'_>) -> f64 {
    let largest = (LARGEST_TEXT * measure.unit).max(SMALLEST_TEXT);
    let fitted = looks.iter().filter_map(|look| fit(look, look.face.text.as_ref()?, measure, largest, typography));
    let mut sizes: Vec<f64> = fitted.map(|text| text.size).collect();
    sizes.sort_by(f64::total_cmp);
    let usual = sizes.get(sizes.len() / 2).copied().unwrap_or(largest);
    sizes.into_iter().find(|&size| size >= OUTLIER * usual).unwrap_or(largest)
}

/// Draws the contents of a square with its text at `size` or smaller, and reports a text that does not fit.
pub fn square(
    look: &Look<'_>,
    text: &Text,
    measure: Measure,
    size: f64,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Vec<Item> {
    let Some(FittedText { elements, paragraph, size, lines, origins }) = fit(look, text, measure, size, typography)
    else {
        let message = format!("this text does not fit in square {} at 8 pt", look.number);
        findings.add(Code::TextOverflow, &text.span, message, "shorten it, or use fewer squares or a larger paper");
        return Vec::new();
    };
    let mut items: Vec<_> = elements.iter().flat_map(|(element, top)| element.draw(look, *top)).collect();
    if look.has_plates {
        for (line, &Point { x, y }) in lines.iter().zip(&origins) {
            let letters = Rect::new(x, y - ASCENT * size, x + line.width * size, y + DESCENT * size);
            items.push(content::plate(look, letters, PLATE_PADDING * size));
        }
    }
    items.extend(paragraph.draw(&lines, size, |line| origins[line]).concat());
    items
}

/// Fits a text into its square at the largest size up to `largest`.
fn fit<'a>(
    look: &'a Look<'_>,
    text: &Text,
    measure: Measure,
    largest: f64,
    typography: &Typography<'_>,
) -> Option<FittedText<'a>> {
    let mut captions = captions::choices(look, measure, typography);
    if matches!(look.caption, Caption::Generated(_)) {
        captions.drain(..captions.len().saturating_sub(CAPTION_CHOICES));
    }
    let style = typography.body().colored(look.ink);
    let allotments = if measure.are_texts_rare { &ALLOTMENTS[..] } else { &ALLOTMENTS[1..] };
    for allotment in allotments {
        let mut above = vec![Element::number(look, allotment.number * measure.unit, true, typography)];
        if let Some(picture) = look.contained_picture() {
            above.push(Element::picture(picture, allotment.picture * measure.unit));
        }
        let paragraph = typography.paragraph(vec![(text.trim().to_owned(), style)], allotment.may_hyphenate);
        for caption in &captions {
            let found = stack::largest(SMALLEST_TEXT..largest, |size| {
                arrange(look, &above, &paragraph, caption.as_ref(), size, measure)
            });
            if found.is_some() {
                return found;
            }
        }
    }
    None
}

/// Centres the contents on the square, with the text on as few lines as hold it at this `size`.
fn arrange<'a>(
    look: &Look<'_>,
    above: &[Element<'a>],
    paragraph: &Rc<Paragraph>,
    caption: Option<&Element<'a>>,
    size: f64,
    measure: Measure,
) -> Option<FittedText<'a>> {
    let (room, center, margin) = (&look.inside, look.cell.disc.center, content::margin(look, measure));
    let (gap, leading) = (GAP * measure.unit, LEADING * size);
    let height = |element: &Element<'_>| element.tier(look).height + gap;
    let (height_above, height_below) = (above.iter().map(height).sum::<f64>(), caption.map_or(0.0, height));
    let place = |element: &Element<'a>, top: f64| {
        let leeway = element.tier(look).leeway(room, top, margin)?;
        Some((element.clone(), Point::new(center.x.clamp(leeway.start, leeway.end), top)))
    };
    let attempt = |line_count: usize, shift: f64| {
        let mut y = center.y - (height_above + leading * line_count as f64 + height_below) / 2.0 + shift;
        let mut elements = Vec::new();
        for element in above {
            elements.push(place(element, y)?);
            y += height(element);
        }
        let top_of = |line: usize| y + leading * line as f64;
        let mut spans = Vec::new();
        for line in 0..line_count {
            spans.push(room.span(top_of(line) + BLANK_ABOVE * size, top_of(line + 1) - BLANK_BELOW * size, margin)?);
        }
        let lines = paragraph.wrap_in(|line| spans.get(line).map(|span| (span.end - span.start) / size))?;
        if let Some(caption) = caption {
            elements.push(place(caption, top_of(lines.len()) + gap)?);
        }
        let mut origins = Vec::new();
        for (index, (line, span)) in lines.iter().zip(&spans).enumerate() {
            let width = line.width * size;
            let left = (center.x - width / 2.0).min(span.end - width).max(span.start);
            origins.push(Point::new(left, top_of(index) + BASELINE * size));
        }
        Some(FittedText { elements, paragraph: Rc::clone(paragraph), size, lines, origins })
    };
    let bounds = room.bounds();
    let fewest = (paragraph.width() * size / bounds.width()).ceil().max(1.0) as usize;
    let most = ((bounds.height() - height_above - height_below) / leading) as usize;
    (fewest..=most)
        .find_map(|line_count| SHIFTS.into_iter().find_map(|shift| attempt(line_count, shift * measure.unit)))
}
