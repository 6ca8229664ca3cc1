//! A square without a text: number, picture and caption, with the picture as large as they leave room for.

use std::collections::BTreeMap;

use kurbo::Point;

use super::content::{Element, covering, margin};
use super::look::{Caption, Category, Look};
use super::stack::{self, Tier};
use super::{Measure, captions};
use crate::diagnostic::{Code, Findings};
use crate::picture::{Fit, Picture};
use crate::scene::Item;
use crate::sheet::Typography;

/// The least side of a sign or an emblem, and of any picture that has no caption, in squares.
const LEAST_FIGURE: f64 = 0.2;

/// The sizes of what one square shows.
struct Proportions<'a> {
    look: &'a Look<'a>,
    measure: Measure,
    picture: Option<&'a Picture>,
    unit: f64,
    /// These are in units.
    number: f64,
    widest: f64,
    /// How small a caption may make the picture: by choice, and at need.
    floors: &'static [f64],
}

impl<'a> Proportions<'a> {
    fn of(look: &'a Look<'a>, measure: Measure, typography: &Typography<'_>) -> Self {
        let unit = if look.kind == Category::Goal { 2.0 * look.cell.disc.radius } else { measure.unit };
        let picture = look.picture.as_ref().filter(|picture| picture.fit == Fit::Contain);
        let has_figure = look.picture.is_some() || look.sign.is_some();
        let (number, widest) = match look.kind {
            Category::Goal => (if has_figure { (0.22 * measure.unit / unit).max(0.15) } else { 0.4 }, 0.72),
            Category::Start if look.picture.is_some() => (0.17, 0.6),
            Category::Start => (0.24, 0.3),
            Category::Plain => (
                if has_figure { 0.27 } else { 0.36 },
                if typography.theme.inks.one_ink.is_some() { 0.27 } else { 0.37 },
            ),
            _ if look.picture.is_none() => (0.27, 0.27),
            _ => (0.19, 0.66),
        };
        let floors: &[f64] =
            if picture.is_some() && look.kind != Category::Plain { &[0.42, 0.32] } else { &[LEAST_FIGURE] };
        Self { look, measure, picture, unit, number, widest, floors }
    }

    fn number(&self, share: f64, typography: &Typography<'_>) -> Element<'a> {
        Element::number(self.look, self.number * self.unit * share, self.look.picture.is_some(), typography)
    }

    /// The sides that the picture may have, down to `floor`.
    fn sides(&self, floor: f64) -> std::ops::Range<f64> {
        floor.min(self.widest) * self.unit..self.widest * self.unit
    }

    /// Each part with the middle of its top edge.
    fn arranged(
        &self,
        number: &Element<'a>,
        caption: Option<&Element<'a>>,
        side: f64,
    ) -> Option<Vec<(Element<'a>, Point)>> {
        let Self { look, picture, unit, .. } = *self;
        let figure = (picture.map(|picture| Element::picture(picture, side)))
            .or((look.sign.is_some() && look.picture.is_none()).then_some(Element::Sign(side)));
        let mut parts = [Some(number.clone()), figure, caption.cloned()];
        if matches!(look.kind, Category::Goal | Category::Start) && picture.is_some() {
            parts.swap(0, 1);
        }
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        // Over a photo, number and caption keep to the edges.
        let gap = if covering(look).is_some() {
            side
        } else if picture.is_none() || look.kind == Category::Plain {
            0.06 * unit
        } else {
            0.026 * unit
        };
        let mut tiers: Vec<_> = parts.iter().map(|part| part.tier(look).after(gap)).collect();
        if covering(look).is_some() && tiers.len() == 1 {
            tiers.insert(usize::from(look.kind != Category::Goal), Tier::boxed(0.0, 0.01).after(gap));
        }
        let places = stack::fit(&tiers, &look.inside, look.cell.disc.center, margin(look, self.measure))?;
        let skipped = usize::from(tiers.len() > parts.len() && look.kind == Category::Goal);
        Some(parts.into_iter().zip(places.into_iter().skip(skipped)).collect())
    }

    /// The longest of its generated captions that costs the picture little.
    fn roomiest_caption(&self, versions: &[String], typography: &Typography<'_>) -> Option<usize> {
        let (number, side) = (self.number(1.0, typography), self.sides(self.floors[0]).start);
        versions.iter().position(|version| {
            let ways = captions::generated(version, self.look, self.measure, typography);
            ways.iter().any(|caption| self.arranged(&number, Some(caption), side).is_some())
        })
    }
}

/// Squares of one name or one caption look alike, so a version that is too long for one is left out of all.
pub fn match_captions(looks: &mut [Look<'_>], measure: Measure, typography: &Typography<'_>) {
    let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for look in looks.iter_mut().filter(|look| look.face.text.is_none()) {
        if let Caption::Generated(versions @ [longest, _, ..]) = look.caption {
            let name = look.face.name.as_ref().map_or(longest, |name| &name.value);
            alike.entry((name, versions.len())).or_default().push((look, versions));
        }
    }
    for members in alike.into_values().filter(|members| members.len() > 1) {
        let roomiest = members.iter().filter_map(|(look, versions)| {
            Proportions::of(look, measure, typography).roomiest_caption(versions, typography)
        });
        let skipped = roomiest.max().unwrap_or(0);
        members.into_iter().for_each(|(look, _)| look.skipped_captions = skipped);
    }
}

pub fn square(look: &Look<'_>, measure: Measure, typography: &Typography<'_>, findings: &mut Findings) -> Vec<Item> {
    let (sizes, ways) = (Proportions::of(look, measure, typography), captions::ways(look, measure, typography));
    let is_own = matches!(look.caption, Caption::Own(_));
    // A generated caption may cost the picture only so much; the user's own may cost it nearly all.
    let captioned = sizes
        .floors
        .iter()
        .flat_map(|&floor| ways.iter().filter(|way| way.is_some()).map(move |way| (way, floor, 1.0)));
    let bare = ways.iter().filter(|way| way.is_none()).map(|way| (way, LEAST_FIGURE, 1.0));
    let squeezed = [0.8, 0.6, 0.4, 0.25]
        .into_iter()
        .flat_map(|share| ways.iter().filter(|way| is_own || way.is_none()).map(move |way| (way, 0.12 * share, share)));
    for (caption, floor, share) in captioned.chain(bare).chain(squeezed) {
        let number = sizes.number(share, typography);
        if let Some((_, parts)) =
            stack::largest(sizes.sides(floor), |side| sizes.arranged(&number, caption.as_ref(), side))
        {
            return parts.iter().flat_map(|(part, top)| part.draw(look, *top)).collect();
        }
    }
    if let Caption::Own(text) = look.caption {
        let message = format!("this caption does not fit in square {} at 8 pt", look.number);
        findings.add(Code::TextOverflow, &text.span, message, "shorten it, or use fewer squares or a larger paper");
    }
    Vec::new()
}
