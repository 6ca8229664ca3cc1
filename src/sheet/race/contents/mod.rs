//! Lays out what the squares show. One layout serves any mix of number, label, picture, name, text and caption.
//!
//! A square's small things go into its [`corners`]: the number's tag, and the places where links end. The rest is one
//! upright [`stack`]. Its text is as large as like squares allow, and its picture takes the room that is left. Where
//! that does not fit, each [`level`] gives up a little more, and at last the [`captions`] get shorter.
//!
//! Nothing is drawn until [`Contents::draw`], so that links can be led round [`Contents::boxes`] first.

mod align;
mod captions;
mod corners;
mod crop;
mod draw;
mod element;
mod fitter;
mod level;
mod plan;
mod report;
mod room;
mod shared;
mod stack;
mod tiers;

use kurbo::Rect;

pub use self::element::Part;
use self::element::{Backing, Element, Mark, PlacedElement};
use self::fitter::Fitter;
pub use self::plan::is_sum;
use super::Measure;
use super::look::Look;
use crate::design::Lettering;
use crate::diagnostic::Findings;
use crate::geometry::{Disc, Polygon};
use crate::sheet::Typography;
use crate::sheet::typography::SMALLEST_TEXT;

/// What one square shows, in its places.
pub struct Contents<'a> {
    look: &'a Look<'a>,
    /// The elements lie in the square's own frame, which [`Look::turn`] puts on the page.
    elements: Vec<PlacedElement<'a>>,
    /// The part of the square that a photo fills, in the same frame.
    photo: Option<Polygon>,
    link_ends: Vec<Disc>,
}

impl Contents<'_> {
    /// Lists the boxes on the page that the square's parts take. A text has one for each of its lines.
    pub fn boxes(&self) -> Vec<(Part, Rect)> {
        let mut boxes = Vec::new();
        if let Some(window) = &self.photo {
            boxes.push((Part::Picture, window.bounds()));
        }
        for placed in &self.elements {
            boxes.extend(placed.boxes().into_iter().map(|bounds| (placed.element.part(), bounds)));
        }
        boxes.into_iter().map(|(part, bounds)| (part, self.look.turn.transform_rect_bbox(bounds))).collect()
    }

    /// Lists the same boxes, but cuts that of a drawing into rows, which leave its empty corners free.
    pub fn inked_boxes(&self) -> Vec<Rect> {
        let mut boxes = Vec::from_iter(self.photo.as_ref().map(Polygon::bounds));
        for placed in &self.elements {
            match &placed.element {
                Element::Picture { picture, is_mirrored, .. } => {
                    boxes.extend(picture.row_boxes(placed.boxes()[0], *is_mirrored))
                }
                _ => boxes.extend(placed.boxes()),
            }
        }
        boxes.into_iter().map(|bounds| self.look.turn.transform_rect_bbox(bounds)).collect()
    }

    /// Gives the box of a picture that is shown whole, in the square's own frame.
    pub fn picture_place(&self) -> Option<Rect> {
        self.elements.iter().find(|placed| matches!(placed.element, Element::Picture { .. }))?.boxes().pop()
    }

    /// Lists the places that are kept clear for the ends of links.
    pub fn link_places(&self) -> impl Iterator<Item = Disc> {
        self.link_ends.iter().copied()
    }

    /// Tells whether a part is printed on a tag.
    pub fn is_on_tag(&self, part: Part) -> bool {
        let is_tag = |mark: &Mark| mark.part == part && mark.backing != Backing::None;
        self.elements.iter().any(|placed| matches!(&placed.element, Element::Mark(mark) if is_tag(mark)))
    }
}

/// Tells whether the words fit on each square of a serpentine that has a round corner.
pub fn fit_the_turns(looks: &[Look<'_>], lettering: &Lettering, measure: Measure, typography: &Typography<'_>) -> bool {
    let plans = plan::all(looks, lettering.numbers, measure, typography.theme);
    let mut on_turns =
        plans.into_iter().filter(|plan| plan.look.cell.jambs.is_some() && plan.look.cell.polygon.0.len() > 4);
    on_turns.all(|plan| Fitter::new(plan, measure, typography).fit(SMALLEST_TEXT).is_some())
}

/// Lays out every square, and reports what does not fit.
pub fn lay_out<'a>(
    looks: &'a [Look<'a>],
    lettering: &Lettering,
    measure: Measure,
    typography: &'a Typography<'a>,
    findings: &mut Findings,
) -> Vec<Contents<'a>> {
    let plans = plan::all(looks, lettering.numbers, measure, typography.theme);
    let mut fitters: Vec<_> = plans.into_iter().map(|plan| Fitter::new(plan, measure, typography)).collect();
    shared::match_captions(&mut fitters);
    let mut fits: Vec<_> = fitters.iter().map(|fitter| fitter.fit(fitter.plan.largest_text)).collect();
    match &lettering.text_size {
        Some(size) => shared::set_text_size(&fitters, &mut fits, size, findings),
        None => shared::match_text_sizes(&fitters, &mut fits),
    }
    let mut all = Vec::new();
    for (fitter, fit) in fitters.iter().zip(fits) {
        let contents = fitter.finish(fit.as_ref());
        report::losses(&contents, fit.as_ref().map(|fit| fitter.wording(fit)), &fitter.captions, findings);
        all.push(contents);
    }
    align::headings(&fitters, &mut all);
    all
}
