//! Decides where a square's number goes, and how large each of its parts may grow.
//!
//! Sizes here are in units, except on the goal, where they are shares of the goal's own width.

use super::element::Backing;
use crate::design::Numbers;
use crate::geometry::POINT;
use crate::sheet::race::Measure;
use crate::sheet::race::appearance::Category;
use crate::sheet::race::look::{Caption, Look};
use crate::sheet::typography::SMALLEST_TEXT;
use crate::theme::Theme;

/// The size of a number that stands in the stack, and the largest side of the picture or sign.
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
const IN_SCENE: Sizes = Sizes { number: 0.19, picture: 0.62 };
/// In one ink, the emblem on a plain square cannot be faded, so it is smaller instead.
const ONE_INK_EMBLEM: f64 = 0.27;
const SHAPE: Sizes = Sizes { number: 0.21, picture: 0.56 };
const BARE_SPECIAL: Sizes = Sizes { number: 0.27, picture: 0.27 };
const PICTURED_SPECIAL: Sizes = Sizes { number: 0.19, picture: 0.66 };
/// The largest side of a picture that has no number above it.
const LONE_PICTURE: f64 = 0.8;

/// The size of a number on a tag, and on the larger tag of a square that links may cross.
const SMALL_TAG: f64 = 0.115;
const LARGE_TAG: f64 = 0.235;
/// The size of a number above a text: as usual, and where large numbers are asked for.
const SMALL_HEADING: f64 = 0.135;
const LARGE_HEADING: f64 = 0.23;
/// The size of a label above a text, its size on a photo, and its largest size anywhere.
const LABEL_HEADING: f64 = 0.15;
const LABEL_ON_PHOTO: f64 = 0.125;
const LARGEST_LABEL: f64 = 0.24;

/// The largest size of a text that has no letters, such as a sum, and of any other.
const LARGEST_SUM: f64 = 0.36;
const LARGEST_WORDS: f64 = 0.26;
/// The largest size of a text under a photo, or on the start or the goal.
const LARGEST_UNDER_PHOTO: f64 = 0.115;
/// The largest size of a text under a picture. It may grow to the second share to reach a size for young readers.
const LARGEST_UNDER_PICTURE: f64 = 0.17;
const LARGEST_FOR_YOUNG_READERS: f64 = 0.22;
/// The size of a word for a child who is learning to read.
pub const YOUNG_READERS_SIZE: f64 = 24.0 * POINT;

/// A board is a filled one if at least one square in this many has a text, or a picture that is no sign of an effect.
const FILLED: usize = 3;
/// A name that this many squares share is that of their kind, such as "Ladder".
const KIND_SQUARES: usize = 3;
/// A photo's focus is low if it lies further down than this share of its height.
const LOW_FOCUS: f64 = 0.6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NumberPlace {
    Stack,
    Corner,
}

/// What a square's text is and what it stands with. Texts of one kind share a size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TextKind {
    Sum,
    Words,
    UnderPicture,
    UnderPhoto,
    AtEitherEnd,
}

/// What is settled about a square before anything is fitted. Lengths are in millimetres.
pub struct Plan<'a> {
    pub look: &'a Look<'a>,
    /// What the square's sizes are shares of.
    pub unit: f64,
    /// Whether the number or the label is printed. If not, a sign may still stand in its place.
    pub shows_number: bool,
    pub number_place: NumberPlace,
    pub number_backing: Backing,
    pub number_size: f64,
    pub largest_picture: f64,
    pub text_kind: Option<TextKind>,
    pub largest_text: f64,
    /// Whether the square has only tags, and leaves its middle to the links.
    pub is_left_to_links: bool,
    /// Whether the other squares are full of texts or pictures, beside which a small caption would be lost.
    pub is_on_filled_board: bool,
}

/// What a square's plan needs to know of the whole board.
struct Board<'a> {
    looks: &'a [Look<'a>],
    numbers: Numbers,
    has_links: bool,
    is_filled: bool,
}

/// Plans every square.
pub fn all<'a>(looks: &'a [Look<'a>], numbers: Numbers, measure: Measure, theme: &Theme) -> Vec<Plan<'a>> {
    let is_filled =
        |look: &&Look<'_>| look.face.text.is_some() || (look.category == Category::Landmark && look.picture.is_some());
    let board = Board {
        looks,
        numbers,
        has_links: looks.iter().any(|look| look.face.link.is_some()),
        is_filled: FILLED * looks.iter().filter(is_filled).count() >= looks.len(),
    };
    looks.iter().map(|look| board.plan(look, measure, theme)).collect()
}

impl<'a> Board<'a> {
    fn plan(&self, look: &'a Look<'a>, measure: Measure, theme: &Theme) -> Plan<'a> {
        let unit = if look.category == Category::Goal { 2.0 * look.cell.disc.radius } else { measure.unit };
        let sizes = sizes(look, unit / measure.unit, theme);
        let (number_place, number_backing, number) = self.number(look, sizes.number * unit / measure.unit);
        let shows_number = self.numbers != Numbers::None || look.face.label.is_some() || look.number == 0;
        let stands_alone = look.has_main_picture() && !look.is_at_either_end() && number_place == NumberPlace::Corner;
        let text_kind = text_kind(look);
        let number_size = number * measure.unit;
        Plan {
            look,
            unit,
            shows_number,
            number_place,
            number_backing,
            number_size: if number_backing == Backing::RoundTag { number_size.max(SMALLEST_TEXT) } else { number_size },
            largest_picture: unit * if stands_alone { LONE_PICTURE } else { sizes.picture },
            text_kind,
            largest_text: text_kind.map_or(0.0, |kind| largest_text(kind, unit)).max(SMALLEST_TEXT),
            is_left_to_links: self.is_left_to_links(look),
            is_on_filled_board: self.is_filled,
        }
    }

    /// Chooses the place, the backing and the size in units of a square's number. `large` is its size in the stack.
    fn number(&self, look: &Look<'_>, large: f64) -> (NumberPlace, Backing, f64) {
        let (has_text, has_label) = (look.face.text.is_some(), look.face.label.is_some());
        let beside_words = match self.numbers {
            Numbers::Large => LARGE_HEADING,
            Numbers::Auto if has_label || look.is_at_either_end() => LABEL_HEADING,
            _ => SMALL_TAG,
        };
        if let Some(photo) = look.covering_picture() {
            // The tag sits at the foot of a photo, unless that is where its subject is. Above words it only touches the
            // photo's edge, which is less in the way than a corner would be.
            let is_focus_low = photo.focus.is_some_and(|focus| focus.y > LOW_FOCUS);
            let has_caption = match look.caption {
                Caption::Own(caption) => !caption.trim().is_empty(),
                Caption::Generated(versions) => !versions.is_empty(),
            };
            let place =
                if is_focus_low && !has_text && !has_caption { NumberPlace::Corner } else { NumberPlace::Stack };
            // A large number would hide a part of the subject.
            let size = beside_words.min(LABEL_ON_PHOTO);
            return (place, Backing::RoundTag, size);
        }
        let has_name = self.is_filled && look.face.name.is_some() && !has_label;
        let is_bare = !has_text && !has_name && !look.has_main_picture();
        let steps_back = match self.numbers {
            _ if look.number == 0 => false,
            Numbers::Large => false,
            Numbers::Small => true,
            Numbers::None => !has_label && (!is_bare || self.has_links),
            Numbers::Auto if look.is_at_either_end() => false,
            // A label is the heading of a text, but above a sum it would look like a part of it.
            Numbers::Auto if has_label && text_kind(look) == Some(TextKind::Words) && !self.has_links => false,
            // Labels are too wide for the large tags that bare squares have among links.
            Numbers::Auto if has_label && self.has_links => true,
            Numbers::Auto => has_text || (!is_bare && (self.is_filled || self.has_links)),
        };
        // The corners of a curved track point every way, so there a number is easier to find right above its words.
        let is_on_curved_track = look.cell.jambs.is_none() && !self.has_links;
        if steps_back && is_on_curved_track && text_kind(look) == Some(TextKind::Words) && look.picture.is_none() {
            (NumberPlace::Stack, Backing::None, SMALL_HEADING)
        } else if steps_back {
            (NumberPlace::Corner, Backing::RoundTag, SMALL_TAG)
        } else if self.has_links && is_bare && !look.is_at_either_end() {
            (NumberPlace::Corner, Backing::Tag, LARGE_TAG)
        } else if has_text {
            (NumberPlace::Stack, Backing::None, beside_words)
        } else {
            let is_small_label = has_label && !look.is_at_either_end();
            (NumberPlace::Stack, Backing::None, if is_small_label { large.min(LARGEST_LABEL) } else { large })
        }
    }

    /// Tells whether a square of a board with links has nothing to show but its number and where its link leads.
    fn is_left_to_links(&self, look: &Look<'_>) -> bool {
        let face = look.face;
        let namesakes = |name: &str| {
            self.looks.iter().filter(|other| other.face.name.as_ref().is_some_and(|own| own.value == name)).count()
        };
        self.has_links
            && (look.category == Category::Plain || face.link.is_some())
            && look.picture.is_none()
            && face.text.is_none()
            && matches!(look.caption, Caption::Generated(_))
            && face.name.as_ref().is_none_or(|name| namesakes(name) >= KIND_SQUARES)
    }
}

/// Chooses the sizes for a square whose own unit is `scale` times the board's.
fn sizes(look: &Look<'_>, scale: f64, theme: &Theme) -> Sizes {
    if look.is_shape {
        return SHAPE;
    }
    let has_picture = look.picture.is_some();
    let has_picture_or_sign = has_picture || look.sign.is_some();
    let mut sizes = match look.category {
        Category::Goal if has_picture_or_sign => {
            Sizes { number: (LEAST_GOAL_NUMBER / scale).max(PICTURED_GOAL.number), ..PICTURED_GOAL }
        }
        Category::Goal => BARE_GOAL,
        Category::Start if has_picture => PICTURED_START,
        Category::Start => BARE_START,
        Category::Plain if look.scene.is_some() => IN_SCENE,
        Category::Plain if has_picture_or_sign => PICTURED_PLAIN,
        Category::Plain => BARE_PLAIN,
        _ if has_picture => PICTURED_SPECIAL,
        _ => BARE_SPECIAL,
    };
    if look.category == Category::Plain && !theme.inks.has_colors() {
        sizes.picture = ONE_INK_EMBLEM;
    }
    sizes
}

fn text_kind(look: &Look<'_>) -> Option<TextKind> {
    let text = look.face.text.as_ref()?;
    Some(if look.is_at_either_end() {
        TextKind::AtEitherEnd
    } else if look.covering_picture().is_some() {
        TextKind::UnderPhoto
    } else if look.has_main_picture() {
        TextKind::UnderPicture
    } else if is_sum(text) {
        TextKind::Sum
    } else {
        TextKind::Words
    })
}

/// Tells whether a text has no word in it. A lone letter, as in "3 x 4" or "2a + 1", is no word.
pub fn is_sum(text: &str) -> bool {
    !text.chars().zip(text.chars().skip(1)).any(|(first, second)| first.is_alphabetic() && second.is_alphabetic())
}

fn largest_text(kind: TextKind, unit: f64) -> f64 {
    match kind {
        TextKind::Sum => LARGEST_SUM * unit,
        TextKind::Words => LARGEST_WORDS * unit,
        TextKind::UnderPicture => {
            YOUNG_READERS_SIZE.min(LARGEST_FOR_YOUNG_READERS * unit).max(LARGEST_UNDER_PICTURE * unit)
        }
        TextKind::UnderPhoto | TextKind::AtEitherEnd => LARGEST_UNDER_PHOTO * unit,
    }
}
