//! A square without a text: number, picture and caption, with the picture as large as the others leave room for.
//!
//! Sizes here are in units, except on the goal, where they are shares of the goal's own width.

use std::collections::BTreeMap;
use std::ops::Range;

use super::appearance::Category;
use super::content::{Element, PlacedElements, margin};
use super::look::{Caption, Look};
use super::stack::{self, Tier};
use super::{Measure, captions};
use crate::diagnostic::{Code, Findings};
use crate::scene::Item;
use crate::sheet::Typography;
use crate::theme::Theme;

/// The size of a square's number, and the largest side of its picture or sign.
#[derive(Clone, Copy)]
struct Sizes {
    number: f64,
    picture: f64,
}

const BARE_GOAL: Sizes = Sizes { number: 0.4, picture: 0.72 };
const PICTURED_GOAL: Sizes = Sizes { number: 0.15, picture: 0.72 };
/// The number on a small goal with a picture is still this many units high.
const LEAST_GOAL_NUMBER: f64 = 0.22;
const BARE_START: Sizes = Sizes { number: 0.24, picture: 0.3 };
const PICTURED_START: Sizes = Sizes { number: 0.17, picture: 0.6 };
const BARE_PLAIN: Sizes = Sizes { number: 0.36, picture: 0.37 };
const PICTURED_PLAIN: Sizes = Sizes { number: 0.27, picture: 0.37 };
/// In one ink, the emblem on a plain square cannot be faded, so it is smaller instead.
const ONE_INK_EMBLEM: f64 = 0.27;
const BARE_SPECIAL: Sizes = Sizes { number: 0.27, picture: 0.27 };
const PICTURED_SPECIAL: Sizes = Sizes { number: 0.19, picture: 0.66 };

/// How small a caption may make a special square's picture: by choice, and then if it must.
const LEAST_CAPTIONED: [f64; 2] = [0.42, 0.32];
/// The least side of a sign or an emblem, and of any picture that has no caption.
const LEAST_PICTURE: f64 = 0.2;
/// When nothing else fits, the number and a picture of `SQUEEZED_PICTURE` shrink to each of these shares in turn.
const SQUEEZES: [f64; 4] = [0.8, 0.6, 0.4, 0.25];
const SQUEEZED_PICTURE: f64 = 0.12;

/// The gap between the elements, and the tighter one round a special square's picture.
const GAP: f64 = 0.06;
const PICTURE_GAP: f64 = 0.026;
/// The height of an invisible element that only keeps a place, in millimetres.
const SPACER: f64 = 0.01;

/// Fits the elements of one square.
struct Fitter<'a> {
    look: &'a Look<'a>,
    measure: Measure,
    /// What the sizes are shares of, in millimetres.
    unit: f64,
    sizes: Sizes,
}

/// One way to try to fill a square.
struct Attempt<'c, 'a> {
    caption: Option<&'c Element<'a>>,
    least_picture: f64,
    number_scale: f64,
}

impl<'a> Fitter<'a> {
    fn new(look: &'a Look<'a>, measure: Measure, theme: &Theme) -> Self {
        let unit = if look.category == Category::Goal { 2.0 * look.cell.disc.radius } else { measure.unit };
        let has_picture = look.picture.is_some();
        let has_picture_or_sign = has_picture || look.sign.is_some();
        let mut sizes = match look.category {
            Category::Goal if has_picture_or_sign => {
                Sizes { number: (LEAST_GOAL_NUMBER * measure.unit / unit).max(PICTURED_GOAL.number), ..PICTURED_GOAL }
            }
            Category::Goal => BARE_GOAL,
            Category::Start if has_picture => PICTURED_START,
            Category::Start => BARE_START,
            Category::Plain if has_picture_or_sign => PICTURED_PLAIN,
            Category::Plain => BARE_PLAIN,
            _ if has_picture => PICTURED_SPECIAL,
            _ => BARE_SPECIAL,
        };
        if look.category == Category::Plain && !theme.inks.has_colors() {
            sizes.picture = ONE_INK_EMBLEM;
        }
        Self { look, measure, unit, sizes }
    }

    /// Tells whether the square's picture is its main element, unlike a sign, an emblem or a photo behind the rest.
    fn has_main_picture(&self) -> bool {
        self.look.contained_picture().is_some() && self.look.category != Category::Plain
    }

    /// Lists how small a caption may make the picture, the mildest limit first.
    fn least_captioned(&self) -> &'static [f64] {
        if self.has_main_picture() { &LEAST_CAPTIONED } else { &[LEAST_PICTURE] }
    }

    fn number(&self, scale: f64, typography: &Typography<'_>) -> Element<'a> {
        Element::number(self.look, self.sizes.number * self.unit * scale, self.look.picture.is_some(), typography)
    }

    /// Gives the sides that the picture may have in millimetres, from `least` up.
    fn sides(&self, least: f64) -> Range<f64> {
        least.min(self.sizes.picture) * self.unit..self.sizes.picture * self.unit
    }

    /// Lists what to try, the best first: with a caption, without one, and then with everything smaller.
    fn attempts<'c>(&self, captions: &'c [Option<Element<'a>>]) -> Vec<Attempt<'c, 'a>> {
        let mut attempts = Vec::new();
        for &least_picture in self.least_captioned() {
            for caption in captions.iter().flatten() {
                attempts.push(Attempt { caption: Some(caption), least_picture, number_scale: 1.0 });
            }
        }
        if captions.iter().any(Option::is_none) {
            attempts.push(Attempt { caption: None, least_picture: LEAST_PICTURE, number_scale: 1.0 });
        }
        // Only the user's own caption is worth squeezing the rest for.
        let is_own = matches!(self.look.caption, Caption::Own(_));
        for scale in SQUEEZES {
            for caption in captions.iter().filter(|caption| is_own || caption.is_none()) {
                attempts.push(Attempt {
                    caption: caption.as_ref(),
                    least_picture: SQUEEZED_PICTURE * scale,
                    number_scale: scale,
                });
            }
        }
        attempts
    }

    /// Stacks the elements with a picture of this `side`. It gives `None` if they do not fit.
    fn arrange(&self, number: &Element<'a>, caption: Option<&Element<'a>>, side: f64) -> Option<PlacedElements<'a>> {
        let look = self.look;
        let mut elements = vec![number.clone()];
        if let Some(picture) = look.contained_picture() {
            let is_above_number = matches!(look.category, Category::Goal | Category::Start);
            elements.insert(if is_above_number { 0 } else { 1 }, Element::picture(picture, side));
        } else if look.picture.is_none() && look.sign.is_some() {
            elements.push(Element::Sign(side));
        }
        elements.extend(caption.cloned());

        // Over a photo the gap is as large as a picture would be, which keeps number and caption to the edges.
        let has_photo = look.covering_picture().is_some();
        let gap = if has_photo {
            side
        } else if self.has_main_picture() {
            PICTURE_GAP * self.unit
        } else {
            GAP * self.unit
        };
        let mut tiers: Vec<_> = elements.iter().map(|element| element.tier(look).after(gap)).collect();
        // A spacer pushes a lone number off the middle of a photo: down on the goal, and up elsewhere.
        let spacer = (has_photo && tiers.len() == 1).then_some(if look.category == Category::Goal { 0 } else { 1 });
        if let Some(index) = spacer {
            tiers.insert(index, Tier::boxed(0.0, SPACER).after(gap));
        }
        let mut places = stack::fit(&tiers, &look.inside, look.cell.disc.center, margin(look, self.measure))?;
        if let Some(index) = spacer {
            places.remove(index);
        }
        Some(elements.into_iter().zip(places).collect())
    }

    /// Finds the first of the generated `versions` that fits without making the picture small.
    fn first_fitting(&self, versions: &[String], typography: &Typography<'_>) -> Option<usize> {
        let (number, side) = (self.number(1.0, typography), self.sides(self.least_captioned()[0]).start);
        versions.iter().position(|version| {
            let choices = captions::generated(version, self.look, self.measure, typography);
            choices.iter().any(|caption| self.arrange(&number, Some(caption), side).is_some())
        })
    }
}

/// Makes squares with the same name or caption look alike: a version that is too long for one is skipped by all.
pub fn match_captions(looks: &mut [Look<'_>], measure: Measure, typography: &Typography<'_>) {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for look in looks.iter_mut().filter(|look| look.face.text.is_none()) {
        if let Caption::Generated(versions) = look.caption
            && versions.len() > 1
        {
            let name = look.face.name.as_ref().map_or(&versions[0], |name| &name.value);
            groups.entry((name, versions.len())).or_default().push((look, versions));
        }
    }
    for group in groups.into_values().filter(|group| group.len() > 1) {
        let fitting = group.iter().filter_map(|(look, versions)| {
            Fitter::new(look, measure, typography.theme).first_fitting(versions, typography)
        });
        let skipped = fitting.max().unwrap_or(0);
        for (look, _) in group {
            look.skipped_captions = skipped;
        }
    }
}

/// Draws the contents of a square that has no text, and reports a caption of the user's that does not fit.
pub fn square(look: &Look<'_>, measure: Measure, typography: &Typography<'_>, findings: &mut Findings) -> Vec<Item> {
    let fitter = Fitter::new(look, measure, typography.theme);
    let captions = captions::choices(look, measure, typography);
    for attempt in fitter.attempts(&captions) {
        let number = fitter.number(attempt.number_scale, typography);
        let found =
            stack::largest(fitter.sides(attempt.least_picture), |side| fitter.arrange(&number, attempt.caption, side));
        if let Some(elements) = found {
            return elements.iter().flat_map(|(element, top)| element.draw(look, *top)).collect();
        }
    }
    if let Caption::Own(text) = look.caption {
        let message = format!("this caption does not fit in square {} at 8 pt", look.number);
        findings.add(Code::TextOverflow, &text.span, message, "shorten it, or use fewer squares or a larger paper");
    }
    Vec::new()
}
