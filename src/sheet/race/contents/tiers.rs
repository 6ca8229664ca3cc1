//! Makes the tiers of a square's stack, each at the size that a fit gives it.

use super::captions::{SetWording, Setting};
use super::element::{Backing, Element, Mark, Part, UNUSED_LEADING};
use super::fitter::{Fit, Fitter};
use super::level::{Level, Tightness};
use super::plan::{NumberPlace, is_sum};
use super::stack::{Content, Tier};
use crate::sheet::race::appearance::Category;
use crate::sheet::typography::SMALLEST_TEXT;
use crate::text::{Role, Style};

/// The gaps between elements, in units: beside a text, beside a main picture or under a photo, and elsewhere.
pub const TEXT_GAP: f64 = 0.035;
pub const PICTURE_GAP: f64 = 0.026;
const GAP: f64 = 0.06;

/// A text with no more characters than this stays on one line if it can.
const SHORT_TEXT: usize = 14;
/// The greatest width of a label, as a share of the square's.
const WIDEST_LABEL: f64 = 0.74;
/// The size of the number in a crammed square with a text, in units.
const CRAMMED_NUMBER: f64 = 0.135;

/// The size of a name or a caption in units, and how many times larger it is on the goal.
const CAPTION_SIZE: f64 = 0.086;
const GOAL_CAPTION_SCALE: f64 = 1.5;
/// That size is at most this many times the square root of the unit, so that huge squares do not get huge captions.
const LARGEST_CAPTION: f64 = 0.7;
/// Where there is room, a name and a caption grow to these shares of the text's size, but not past these many units.
const NAME_SHARE: f64 = 1.0;
const CAPTION_SHARE: f64 = 0.55;
const GROWN_NAME: f64 = 0.14;
const GROWN_CAPTION: f64 = 0.115;

impl<'a> Fitter<'a> {
    /// Lists what stands in the stack, from top to bottom: number, picture, name, text and caption.
    pub fn tiers(&self, fit: &Fit, side: f64, words: SetWording<'a>) -> Vec<Tier<'a>> {
        let (look, tightness) = (self.look, fit.level.tightness);
        let gap = if look.covering_picture().is_some() {
            PICTURE_GAP * self.measure.unit
        } else if look.face.text.is_some() {
            TEXT_GAP * self.measure.unit
        } else {
            self.plan.unit * if look.has_main_picture() || look.scene.is_some() { PICTURE_GAP } else { GAP }
        };
        let fixed = |element| Tier { gap_before: gap, content: Content::Fixed(element) };
        let mut tiers: Vec<_> = self.stacked_number(fit.level).map(Element::Mark).map(fixed).into_iter().collect();
        if let Some(picture) = look.contained_picture().filter(|_| look.scene.is_some()) {
            // Every picture takes the same height, so that the numbers of a row are level, and so are the feet.
            let element = Element::picture(picture, side * picture.aspect().sqrt().min(1.0), look.is_mirrored);
            tiers.push(Tier { gap_before: gap + side - element.height(), content: Content::Fixed(element) });
        } else if let Some(picture) = look.contained_picture() {
            let index = if look.is_at_either_end() { 0 } else { tiers.len() };
            tiers.insert(index, fixed(Element::picture(picture, side, look.is_mirrored)));
        } else if self.has_lone_sign() {
            tiers.push(fixed(Element::Sign(side)));
        }
        let has_name = words.name.is_some();
        tiers.extend(words.name.map(fixed));
        if let Some(text) = &look.face.text {
            let spans = vec![(text.trim().to_owned(), self.body())];
            let paragraph = self.typography.paragraph(spans, tightness >= Tightness::Hyphenated);
            let is_short = is_sum(text) || text.trim().chars().count() <= SHORT_TEXT;
            let may_wrap = !is_short || tightness > Tightness::Generous;
            tiers
                .push(Tier { gap_before: gap, content: Content::Flowing { paragraph, size: fit.text_size, may_wrap } });
        }
        if let Some(caption) = words.caption {
            let follows_name = has_name && look.face.text.is_none();
            let gap_before = if follows_name { UNUSED_LEADING * self.setting(fit).name_size } else { gap };
            tiers.push(Tier { gap_before, content: Content::Fixed(caption) });
        }
        tiers
    }

    /// Tells whether the sign stands in the place of a picture, and not beside the number.
    fn has_lone_sign(&self) -> bool {
        let look = self.look;
        look.sign.is_some() && look.picture.is_none() && look.face.text.is_none() && look.face.link.is_none()
    }

    /// Makes the number for the top of the stack, unless it is in a corner or is not shown.
    fn stacked_number(&self, level: Level) -> Option<Mark> {
        let plan = &self.plan;
        if level.keeps_corners() {
            let is_stacked = plan.number_place == NumberPlace::Stack;
            return if is_stacked { self.number(plan.number_size, plan.number_backing) } else { None };
        }
        let has_text = self.look.face.text.is_some();
        let size = if has_text { plan.number_size.min(CRAMMED_NUMBER * self.measure.unit) } else { plan.number_size };
        let is_on_photo = self.look.covering_picture().is_some() && !has_text;
        self.number(size * level.number, if is_on_photo { Backing::Tag } else { Backing::None })
    }

    /// Makes the number with the sign beside it. It gives `None` if neither is shown.
    pub fn number(&self, size: f64, backing: Backing) -> Option<Mark> {
        let look = self.look;
        let has_sign = look.sign.is_some() && look.face.link.is_none() && !self.has_lone_sign();
        let label = if self.plan.shows_number { look.label.as_str() } else { "" };
        let text = self.typography.plain(label, Style::new(Role::Number, look.number_color).bold());
        let mut mark = Mark { part: Part::Number, text, size, has_sign, backing };
        if look.face.label.is_some() {
            let widest = WIDEST_LABEL * 2.0 * look.cell.disc.radius;
            mark.size = (size * (widest / mark.extent().width).min(1.0)).max(SMALLEST_TEXT);
        }
        (self.plan.shows_number || has_sign).then_some(mark)
    }

    /// Chooses the sizes of the name and the caption.
    pub fn setting(&self, fit: &Fit) -> Setting {
        let (look, tightness, unit) = (self.look, fit.level.tightness, self.measure.unit);
        let share = if look.category == Category::Goal { CAPTION_SIZE * GOAL_CAPTION_SCALE } else { CAPTION_SIZE };
        let usual = (share * unit).min(LARGEST_CAPTION * unit.sqrt()).max(SMALLEST_TEXT);
        let grown = |share: f64, most: f64| match tightness {
            Tightness::Generous | Tightness::Roomy if look.face.text.is_some() => {
                (share * fit.text_size).min(most * unit).max(usual)
            }
            Tightness::Generous if look.contained_picture().is_none() || self.plan.is_on_filled_board => {
                (most * unit).max(usual)
            }
            Tightness::Generous | Tightness::Roomy | Tightness::Snug => usual,
            _ => SMALLEST_TEXT,
        };
        Setting {
            name_size: grown(NAME_SHARE, GROWN_NAME),
            caption_size: grown(CAPTION_SHARE, GROWN_CAPTION),
            width: 2.0 * (look.cell.disc.radius - self.room.margin),
            may_hyphenate: tightness >= Tightness::Hyphenated,
        }
    }

    pub fn body(&self) -> Style {
        self.typography.body().colored(self.look.ink)
    }
}
