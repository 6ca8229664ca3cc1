//! Fits the contents of one square: first its words, and then its picture into what they leave.

use std::ops::Range;

use kurbo::Rect;

use super::captions::{Captions, Wording};
use super::draw::PHOTO_FRAME;
use super::element::{Backing, Element, Mark, Part, PlacedElement};
use super::level::{LEVELS, Level, Tightness};
use super::plan::{NumberPlace, Plan, TextKind};
use super::room::Room;
use super::stack::{self, Anchor, Stack};
use super::tiers::{PICTURE_GAP, TEXT_GAP};
use super::{Contents, corners, crop};
use crate::geometry::{Disc, Polygon};
use crate::picture::Picture;
use crate::sheet::Typography;
use crate::sheet::race::Measure;
use crate::sheet::race::appearance::Category;
use crate::sheet::race::look::{Caption, Look};
use crate::sheet::race::style::BORDER_INSET;
use crate::sheet::typography::SMALLEST_TEXT;

/// The margin of a plain square, and that inside the border of a special one, in units.
const PLAIN_MARGIN: f64 = 0.05;
const BORDER_MARGIN: f64 = 0.026;
/// The margin of the goal, as a share of its radius.
const GOAL_MARGIN: f64 = 0.1;
/// The margin of a square with a text, where there is room, in units.
const ROOMY_MARGIN: f64 = 0.07;
/// The gap between a tag and a text below it, in units.
const TAG_GAP: f64 = 0.02;
/// The step by which a stack with a text, or one beside a tag, moves up or down, in units.
const SHIFT_STEP: f64 = 0.05;
/// Anything further to the side than this share of the square no longer looks centred. A text may go further.
const MOST_OFF_CENTER: f64 = 0.045;
const MOST_TEXT_OFF_CENTER: f64 = 0.07;
/// Contents may go this far to make way for the end of a link.
const MOST_OFF_CENTER_BESIDE_LINK: f64 = 0.17;

/// The least size of a text where there is room, in units.
const ROOMY_TEXT: f64 = 0.085;
/// The least side of a sign or an emblem, in units, until the square gets tight.
const LEAST_EMBLEM: f64 = 0.2;
/// The distance from a photo to the walls, in units.
const PHOTO_INSET: f64 = 0.04;
/// A tag reaches into a photo by at most this share of the height that is left above it.
const MOST_TAG_OVERLAP: f64 = 0.08;
/// The size of a caption on a tag, in units.
const CAPTION_TAG: f64 = 0.11;

/// Fits the contents of one square.
pub struct Fitter<'a> {
    pub plan: Plan<'a>,
    pub captions: Captions<'a>,
    pub look: &'a Look<'a>,
    /// The whole inside, with nothing taken.
    pub room: Room,
    /// The tags in the corners.
    tags: Vec<PlacedElement<'a>>,
    link_ends: Vec<Disc>,
    pub measure: Measure,
    pub typography: &'a Typography<'a>,
}

/// The choices with which a square's words fit, with its picture at its least size.
#[derive(Clone, Copy)]
pub struct Fit {
    /// Which round of the captions, and which wording of that round.
    pub round: usize,
    pub wording: usize,
    pub level: Level,
    pub text_size: f64,
}

impl<'a> Fitter<'a> {
    pub fn new(plan: Plan<'a>, measure: Measure, typography: &'a Typography<'a>) -> Self {
        let look = plan.look;
        let outline = look.upright_inside();
        let room = Room { outline, center: look.cell.disc.center, margin: margin(look, measure), taken: Vec::new() };
        let link_ends = corners::link_ends(look, plan.is_left_to_links, measure);
        let mut fitter =
            Self { plan, captions: Captions::of(look), look, room, tags: Vec::new(), link_ends, measure, typography };
        fitter.place_tags();
        fitter
    }

    /// Puts the number in its corner, and on a square that is left to the links the shortest caption too.
    fn place_tags(&mut self) {
        let (look, measure) = (self.look, self.measure);
        if self.plan.number_place == NumberPlace::Corner
            && let Some(number) = self.number(self.plan.number_size, self.plan.number_backing)
        {
            match corners::number(number, look, &self.room, measure) {
                Some(tag) => self.tags.push(tag),
                None => self.plan.number_place = NumberPlace::Stack,
            }
        }
        if !self.plan.is_left_to_links {
            return;
        }
        self.captions = Captions::none();
        if let Caption::Generated([.., shortest]) = look.caption {
            let text = self.typography.plain(shortest, self.body().italic());
            let size = (CAPTION_TAG * measure.unit).max(SMALLEST_TEXT);
            let tag = Mark { part: Part::Caption, text, size, has_sign: false, backing: Backing::Tag };
            let number = self.tags.first().and_then(|number| number.boxes().pop());
            self.tags.extend(corners::caption(tag, number, look, measure));
        }
    }

    /// Finds the fullest wording and the loosest level that fit, with the text as large as it can be up to `largest`.
    pub fn fit(&self, largest: f64) -> Option<Fit> {
        let sizes = |level: Level| match level.tightness {
            _ if self.look.face.text.is_none() => largest..largest,
            Tightness::Generous | Tightness::Roomy => {
                (ROOMY_TEXT * self.measure.unit).max(SMALLEST_TEXT).min(largest)..largest
            }
            Tightness::Snug => SMALLEST_TEXT..largest.min(ROOMY_TEXT * self.measure.unit).max(SMALLEST_TEXT),
            _ => SMALLEST_TEXT..SMALLEST_TEXT,
        };
        self.search(self.captions.rounds.len(), Tightness::Crammed, sizes)
    }

    /// Fits the text at exactly `size`, and gives up no words and no corners that `free` keeps.
    pub fn fit_exactly(&self, size: f64, free: &Fit) -> Option<Fit> {
        self.search(free.round + 1, free.level.tightness.max(Tightness::Tight), |_| size..size)
    }

    /// Fits the text at a `size` that is too large for `free`, by making the picture smaller but not small.
    pub fn fit_snugly(&self, size: f64, free: &Fit) -> Option<Fit> {
        self.search(free.round + 1, Tightness::Snug, |_| size..size)
    }

    /// Tries the first `rounds` of wordings, each at the levels up to `tightest`, and the text at each level's `sizes`.
    fn search(&self, rounds: usize, tightest: Tightness, sizes: impl Fn(Level) -> Range<f64>) -> Option<Fit> {
        for (round, choices) in self.captions.rounds.iter().enumerate().take(rounds) {
            for level in LEVELS.into_iter().filter(|level| level.tightness <= choices.tightest.min(tightest)) {
                for wording in 0..choices.wordings.len() {
                    let found = stack::largest(sizes(level), |text_size| {
                        let fit = Fit { round, wording, level, text_size };
                        self.arrange(&fit, self.picture_sides(level).start).map(|_| fit)
                    });
                    if found.is_some() {
                        return found;
                    }
                }
            }
        }
        None
    }

    pub fn wording(&self, fit: &Fit) -> Wording<'a> {
        self.captions.rounds[fit.round].wordings[fit.wording]
    }

    /// Places everything, with the picture as large as the words leave room for. Without a fit, only tags are placed.
    pub fn finish(&self, fit: Option<&Fit>) -> Contents<'a> {
        let stack = fit.and_then(|fit| stack::largest(self.picture_sides(fit.level), |side| self.arrange(fit, side)));
        let mut stack = stack.unwrap_or_default();
        // A label above words is a plate on the frame, and stays in the middle.
        let is_alone = stack.len() == 1;
        let is_plate = self.look.face.label.is_some() && !is_alone;
        if let (Some(photo), Some(first), false) = (self.look.covering_picture(), stack.first_mut(), is_plate) {
            corners::step_aside(first, is_alone, photo, self.look, &self.room);
        }
        let photo = self.look.covering_picture().map(|photo| self.photo_window(photo, &stack));
        let keeps_tags = fit.is_none_or(|fit| fit.level.keeps_corners());
        let tags = if keeps_tags { self.tags.clone() } else { Vec::new() };
        Contents { look: self.look, elements: [tags, stack].concat(), photo, link_ends: self.link_ends.clone() }
    }

    /// Gives the part of the square above the words of a `stack`. A tag on top of them sits astride the photo's edge.
    fn photo_window(&self, photo: &Picture, stack: &[PlacedElement<'_>]) -> Polygon {
        let look = self.look;
        // The frame takes the place of a square's border, unless that border says what the square does.
        let inset = match look.category {
            Category::Bonus | Category::Hazard => self.room.margin + PHOTO_FRAME * self.measure.unit,
            _ => PHOTO_INSET * self.measure.unit,
        };
        let whole = self.room.outline.inset(|_| inset);
        let edge = match stack {
            [] | [PlacedElement { element: Element::Mark(_), .. }] => return whole,
            [PlacedElement { element: Element::Mark(tag), top }, ..] if tag.backing != Backing::None => {
                // On a shallow photo, less than half of the tag overlaps it.
                let deepest = MOST_TAG_OVERLAP * (top.y - self.room.outline.bounds().y0);
                top.y + (tag.extent().height / 2.0).min(deepest)
            }
            [first, ..] => first.top.y - (TEXT_GAP + PHOTO_FRAME) * self.measure.unit,
        };
        crop::narrowed(whole.cut(|point| edge - point.y), photo, self.room.center.x)
    }

    /// Gives the sides that the picture or the sign may have at a level.
    fn picture_sides(&self, level: Level) -> Range<f64> {
        let least = if self.look.has_main_picture() { level.picture } else { level.picture.min(LEAST_EMBLEM) };
        (least * self.plan.unit).min(self.plan.largest_picture)..self.plan.largest_picture
    }

    /// Stacks the elements with a picture of this `side`. It gives `None` if they do not fit.
    fn arrange(&self, fit: &Fit, side: f64) -> Option<Vec<PlacedElement<'a>>> {
        let (look, tightness, unit) = (self.look, fit.level.tightness, self.measure.unit);
        let has_text = look.face.text.is_some();
        let mut room = self.room.clone();
        if has_text && tightness <= Tightness::Roomy && look.covering_picture().is_none() {
            room.margin = room.margin.max(ROOMY_MARGIN * unit);
        }
        if fit.level.keeps_corners() {
            // A text that began beside its number would read as "18 10 × 10", so it begins below.
            let begins_below = match self.plan.text_kind {
                Some(TextKind::Sum) => true,
                Some(TextKind::Words) => tightness <= Tightness::Roomy,
                _ => false,
            };
            for tag in self.tags.iter().flat_map(PlacedElement::boxes) {
                let rows = Rect { y1: tag.y1 + TAG_GAP * unit, ..room.outline.bounds() };
                room.taken.push(if begins_below { rows } else { tag.inset(PICTURE_GAP * unit) });
            }
            // A link can end on the rim of a photo, so the words below it need leave no room.
            if look.covering_picture().is_none() {
                room.taken.extend(self.link_ends.iter().map(|end| end.bounds()));
            }
        }
        let is_flexible = has_text || !room.taken.is_empty();
        let anchor = if look.covering_picture().is_some() && (fit.level.keeps_corners() || !has_text) {
            let bounds = room.outline.bounds();
            Anchor::Foot(bounds.y0 + fit.level.photo * bounds.height())
        } else if is_flexible {
            Anchor::NearMiddle(SHIFT_STEP * unit)
        } else {
            Anchor::Middle
        };
        let most_off_center = if tightness >= Tightness::Tight {
            1.0
        } else if !self.link_ends.is_empty() {
            MOST_OFF_CENTER_BESIDE_LINK
        } else if is_flexible {
            MOST_TEXT_OFF_CENTER
        } else {
            MOST_OFF_CENTER
        };
        let ways = self.captions.set(self.wording(fit), self.setting(fit), self.body(), self.typography);
        ways.into_iter().find_map(|words| {
            Stack { tiers: &self.tiers(fit, side, words), room: &room, most_off_center }.place(anchor)
        })
    }
}

/// Gives the distance that a square's contents keep from its inner edge, in millimetres.
fn margin(look: &Look<'_>, measure: Measure) -> f64 {
    match look.category {
        Category::Goal => GOAL_MARGIN * look.cell.disc.radius,
        Category::Plain => PLAIN_MARGIN * measure.unit,
        Category::Landmark | Category::Bonus | Category::Hazard | Category::Start => {
            BORDER_INSET * measure.unit + BORDER_MARGIN * measure.unit
        }
    }
}
