//! A square's number, picture and caption.

use std::rc::Rc;

use kurbo::{Point, Rect, Size};

use super::fill::keyline_inset;
use super::look::{Caption, Kind, Look};
use super::stack::{self, Tier};
use super::{Measure, texts};
use crate::diagnostic::Code;
use crate::geometry::{POINT, rounded};
use crate::picture::{Fit, Picture};
use crate::scene::Item;
use crate::sheet::Studio;
use crate::text::{Align, Line, Paragraph, Role, Style};

pub const SMALLEST_TEXT: f64 = 8.0 * POINT;
/// The height of digits, in ems.
const DIGIT: f64 = 0.7;
const LEADING: f64 = 1.04;
/// Parts a caption's name from its effect, which stands on the line below.
const SOFT_BREAK: &str = " · ";

/// Something that has a shape to be fitted, and can then be drawn from the middle of its top edge.
#[derive(Clone)]
pub enum Part<'a> {
    /// With the square's sign beside it, if `has_sign`.
    Number {
        label: Rc<Paragraph>,
        size: f64,
        has_sign: bool,
    },
    Picture {
        picture: &'a Picture,
        size: Size,
    },
    Sign(f64),
    Lines {
        paragraph: Rc<Paragraph>,
        lines: Vec<Line>,
        size: f64,
    },
}

impl<'a> Part<'a> {
    pub fn number(look: &Look<'_>, size: f64, has_sign: bool, studio: &mut Studio<'_>) -> Self {
        let label = studio.text.plain(&look.label, Style::new(Role::Number, look.number_color).bold());
        Self::Number { label, size, has_sign: has_sign && look.sign.is_some() }
    }

    /// Pictures of any proportions look about equally large at one `side`.
    pub fn picture(picture: &'a Picture, side: f64) -> Self {
        let stretch = picture.aspect().sqrt();
        let size = Size::new(side * stretch, side / stretch);
        Self::Picture { picture, size: size * (1.18 * side / size.max_side()).min(1.0) }
    }

    pub fn tier(&self, look: &Look<'_>) -> Tier {
        match self {
            Self::Number { label, size, has_sign } => {
                Tier::boxed(size * (label.width() + if *has_sign { 0.95 } else { 0.0 }), DIGIT * size)
            }
            Self::Sign(size) => Tier::boxed(*size, *size),
            Self::Picture { picture, size } => {
                let strips = picture
                    .rows(look.is_mirrored)
                    .map(|row| (row.start - 0.5) * size.width..(row.end - 0.5) * size.width);
                Tier { gap_before: 0.0, height: size.height, strips: strips.collect() }
            }
            Self::Lines { lines, size, .. } => {
                let strips = lines.iter().map(|line| -line.width * size / 2.0..line.width * size / 2.0);
                Tier { gap_before: 0.0, height: size * (LEADING * lines.len() as f64 - 0.12), strips: strips.collect() }
            }
        }
    }

    pub fn draw(&self, look: &Look<'_>, top: Point) -> Vec<Item> {
        let tier = self.tier(look);
        let width = tier.strips.iter().map(|strip| strip.end - strip.start).fold(0.0, f64::max);
        let middle = Point::new(top.x, top.y + tier.height / 2.0);
        let sign =
            |center: Point, size: f64| look.sign.map(|sign| sign.draw(center, size, look.way(), look.number_color));
        let mut items = match self {
            Self::Picture { picture, size } => {
                return vec![picture.placed(Rect::from_center_size(middle, *size), look.is_mirrored)];
            }
            Self::Sign(size) => sign(middle, *size).into_iter().collect(),
            Self::Number { label, size, has_sign } => {
                let left = top.x - width / 2.0;
                let origin = Point::new(left, top.y + 0.97 * tier.height);
                let mut items = label.draw(&label.unwrapped(), *size, |_| origin).concat();
                items.extend(sign(Point::new(left + width - 0.37 * size, middle.y), 0.74 * size).filter(|_| *has_sign));
                items
            }
            Self::Lines { paragraph, lines, size } => {
                let origin = |line: usize| {
                    Point::new(
                        paragraph.aligned(Align::Center, lines[line].width * size, top.x..top.x),
                        top.y + size * (0.7 + LEADING * line as f64),
                    )
                };
                paragraph.draw(lines, *size, origin).concat()
            }
        };
        if look.has_plates {
            let pad = 0.25 * tier.height / tier.strips.len() as f64;
            items.insert(0, plate(look, Rect::from_center_size(middle, (width, tier.height)), pad));
        }
        items
    }
}

/// Lies between text and a photo or a jump.
pub fn plate(look: &Look<'_>, text: Rect, pad: f64) -> Item {
    Item::fill(
        rounded(text.inflate(1.5 * pad, pad), 1.6 * pad),
        look.ground.lighter(if look.ink.luminance() < 0.2 { 0.6 } else { 0.0 }),
    )
    .faded(0.92)
}

/// The picture, if it fills the whole square.
fn covering<'a>(look: &'a Look<'_>) -> Option<&'a Picture> {
    look.picture.as_ref().filter(|picture| picture.fit == Fit::Cover)
}

/// How far content keeps from the square's inner edge.
pub fn margin(look: &Look<'_>, measure: Measure) -> f64 {
    match look.kind {
        Kind::Goal => 0.1 * look.cell.disc.radius,
        Kind::Plain => 0.05 * measure.unit,
        Kind::Landmark | Kind::Boon | Kind::Hazard | Kind::Start => keyline_inset(measure) + 0.026 * measure.unit,
    }
}

/// The picture that fills the whole square, if there is one.
pub fn photo(look: &Look<'_>) -> Option<Item> {
    let frame = if look.kind == Kind::Goal { &look.inside } else { &look.cell.polygon };
    Some(Item::clipped(frame.path(), vec![covering(look)?.covering(frame.bounds(), look.is_mirrored)]))
}

pub fn square(look: &Look<'_>, measure: Measure, text_size: f64, studio: &mut Studio<'_>) -> Vec<Item> {
    match &look.face.text {
        Some(text) => texts::square(look, text, measure, text_size, studio),
        None => pictured(look, measure, studio),
    }
}

/// The ways to set a square's caption, the best first. `None` is no caption.
pub fn captions<'a>(look: &Look<'_>, measure: Measure, studio: &mut Studio<'_>) -> Vec<Option<Part<'a>>> {
    let size = (0.086 * if look.kind == Kind::Goal { 1.5 } else { 1.0 } * measure.unit)
        .clamp(SMALLEST_TEXT, SMALLEST_TEXT.max(0.7 * measure.unit.sqrt()));
    let style = studio.body().colored(look.ink);
    let room = 2.0 * (look.cell.disc.radius - margin(look, measure));
    let mut ways = Vec::new();
    let mut add = |spans, size: f64, may_hyphenate: bool, shares: &[f64]| {
        let paragraph = studio.text.paragraph(spans, may_hyphenate);
        let mut wrappings: Vec<_> = shares.iter().filter_map(|share| paragraph.balance(share * room / size)).collect();
        wrappings.dedup_by_key(|lines| lines.len());
        ways.extend(
            wrappings.into_iter().map(|lines| Some(Part::Lines { paragraph: Rc::clone(&paragraph), lines, size })),
        );
    };
    match &look.caption {
        Caption::Own(text) if text.trim().is_empty() => return vec![None],
        Caption::Own(text) => {
            for (size, may_hyphenate) in [(size, false), (SMALLEST_TEXT, false), (SMALLEST_TEXT, true)] {
                add(vec![(text.trim().to_owned(), style.italic())], size, may_hyphenate, &[0.95, 0.75, 0.6]);
            }
            return ways;
        }
        Caption::Generated(versions) => {
            for version in versions.iter() {
                match version.split_once(SOFT_BREAK) {
                    Some((name, effect)) => {
                        add(
                            vec![(name.to_owned(), style.bold()), (format!("\n{effect}"), style.italic())],
                            size,
                            false,
                            &[0.95],
                        );
                    }
                    None if look.face.name.as_ref().is_some_and(|name| name.trim() == version) => {
                        add(vec![(version.clone(), style.bold())], size, false, &[0.95, 0.7])
                    }
                    None => add(vec![(version.clone(), style.italic())], size, false, &[0.95, 0.7]),
                }
            }
        }
    }
    ways.push(None);
    ways
}

/// Number, picture and caption, with the picture as large as they leave room for.
fn pictured(look: &Look<'_>, measure: Measure, studio: &mut Studio<'_>) -> Vec<Item> {
    let unit = if look.kind == Kind::Goal { 2.0 * look.cell.disc.radius } else { measure.unit };
    let picture = look.picture.as_ref().filter(|picture| picture.fit == Fit::Contain);
    let is_emblem = look.kind == Kind::Plain;
    let has_figure = look.picture.is_some() || look.sign.is_some();
    let (number, widest) = match look.kind {
        Kind::Goal => (if has_figure { (0.22 * measure.unit / unit).max(0.15) } else { 0.4 }, 0.72),
        Kind::Start if look.picture.is_some() => (0.17, 0.6),
        Kind::Start => (0.24, 0.3),
        Kind::Plain => {
            (if has_figure { 0.27 } else { 0.36 }, if studio.theme.inks.one_ink.is_some() { 0.27 } else { 0.37 })
        }
        _ if picture.is_none() && covering(look).is_none() => (0.27, 0.27),
        _ => (0.19, 0.66),
    };
    let figure = |side: f64| {
        picture
            .map(|picture| Part::picture(picture, side))
            .or((look.sign.is_some() && look.picture.is_none()).then_some(Part::Sign(side)))
    };
    let ways = captions(look, measure, studio);
    let is_own = matches!(look.caption, Caption::Own(_));
    // A generated caption may cost the picture only so much; the user's own may cost it nearly all.
    let is_pictured = picture.is_some() && !is_emblem;
    let floors = [0.42, 0.32].map(|floor| if is_pictured { floor } else { 0.2 });
    let captioned = floors
        .into_iter()
        .take(1 + usize::from(is_pictured))
        .flat_map(|floor| ways.iter().filter(|way| way.is_some()).map(move |way| (way, floor, 1.0)));
    let attempts = captioned.chain(ways.iter().filter(|way| way.is_none()).map(|way| (way, 0.2, 1.0)));
    let squeezed = [0.8, 0.6, 0.4, 0.25]
        .into_iter()
        .flat_map(|share| ways.iter().filter(|way| is_own || way.is_none()).map(move |way| (way, 0.12 * share, share)));
    for (caption, narrowest, share) in attempts.chain(squeezed) {
        let number = Part::number(look, number * unit * share, look.picture.is_some(), studio);
        let arranged = |side: f64| {
            let parts: Vec<Part<'_>> = match look.kind {
                Kind::Goal | Kind::Start if picture.is_some() => [figure(side), Some(number.clone()), caption.clone()],
                _ => [Some(number.clone()), figure(side), caption.clone()],
            }
            .into_iter()
            .flatten()
            .collect();
            // Over a photo, number and caption keep to the edges.
            let gap = if covering(look).is_some() {
                side
            } else if picture.is_none() || is_emblem {
                0.06 * unit
            } else {
                0.026 * unit
            };
            let mut tiers: Vec<_> = parts.iter().map(|part| part.tier(look).after(gap)).collect();
            if covering(look).is_some() && tiers.len() == 1 {
                tiers.insert(usize::from(look.kind != Kind::Goal), Tier::boxed(0.0, 0.01).after(gap));
            }
            let mut places = stack::fit(&tiers, &look.inside, look.cell.disc.center, margin(look, measure))?;
            places.drain(..usize::from(tiers.len() > parts.len() && look.kind == Kind::Goal));
            Some((parts, places))
        };
        if let Some((_, (parts, places))) = stack::largest(f64::min(narrowest, widest) * unit..widest * unit, arranged)
        {
            return parts.iter().zip(places).flat_map(|(part, top)| part.draw(look, top)).collect();
        }
    }
    if let Caption::Own(text) = look.caption {
        let message = format!("this caption does not fit in square {} at 8 pt", look.number);
        studio.findings.add(
            Code::TextOverflow,
            &text.span,
            message,
            "shorten it, or use fewer squares or a larger paper",
        );
    }
    Vec::new()
}
