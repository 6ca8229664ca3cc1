//! The panel: the title, an emblem and the short rules, in whatever room the board leaves them.

mod arrange;
mod emblem;
mod text;

use kurbo::{Point, Rect};

use self::arrange::Arrangement;
pub use self::emblem::own_emblem;
use super::{Figures, Typography};
use crate::diagnostic::{Code, Findings};
use crate::game::{Game, Text};
use crate::geometry::{Panel, rounded};
use crate::picture::Picture;
use crate::rulebook::Block;
use crate::scene::{Item, Stroke};
use crate::theme::Theme;

/// The margin as a share of the room's shorter side, and its limits in millimetres.
const MARGIN: f64 = 0.035;
const LEAST_MARGIN: f64 = 1.0;
const MOST_MARGIN: f64 = 12.0;

/// The share of the room's height that an emblem above the title takes.
const USUAL_EMBLEM: f64 = 0.19;
/// On a tall plaque these larger shares are tried too...
const LARGER_EMBLEMS: [f64; 3] = [0.36, 0.3, 0.24];
/// ...and the first is taken that leaves the text more than this share of its score.
const LEAST_SCORE_KEPT: f64 = 0.9;

/// A line round a plaque. Its lengths are in millimetres on the usual sheet.
struct PlaqueLine {
    inset: f64,
    corner: f64,
    width: f64,
}

const OUTER_BORDER: PlaqueLine = PlaqueLine { inset: 0.2, corner: 4.0, width: 0.4 };
const INNER_BORDER: PlaqueLine = PlaqueLine { inset: 1.7, corner: 2.6, width: 0.5 };
/// What the two borders add to the margin, in millimetres on the usual sheet.
const BORDER_MARGIN: f64 = 2.5;

/// The room that a board leaves for its panel.
pub struct PanelSite {
    pub panel: Panel,
    /// How much of the edge of an enclosed room its wall covers, in millimetres.
    pub clearance: f64,
    /// The emblem stands at the end that is furthest from this point.
    pub goal: Point,
    /// A picture from the board, for a spec that has no emblem. It is left out if the rules need the room.
    pub showpiece: Option<Picture>,
    /// The size of the sheet, as a multiple of the usual one.
    pub scale: f64,
}

impl PanelSite {
    /// Gives the distance that text and emblem keep from the edge of the room.
    fn margin(&self) -> f64 {
        let margin = (MARGIN * self.panel.room.bounds().size().min_side()).clamp(LEAST_MARGIN, MOST_MARGIN);
        self.clearance + margin + if self.panel.is_enclosed { 0.0 } else { BORDER_MARGIN * self.scale }
    }
}

/// What a panel shows.
pub struct PanelContent<'a> {
    pub game: &'a Game,
    /// The spec's own emblem, which is never left out.
    pub emblem: Option<&'a Picture>,
    /// The short rules, the longest version first.
    pub summaries: &'a [Vec<Block>],
    /// The pictures that the short rules name.
    pub figures: &'a Figures,
}

/// Draws the panel with the longest version of the rules that fits, and reports a text that fits in no way.
pub fn draw(
    site: &PanelSite,
    content: &PanelContent<'_>,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Item {
    let mut items = Vec::new();
    if !site.panel.is_enclosed {
        items.extend(plaque(site.panel.room.bounds(), site.scale, typography.theme));
    }
    match fill(site, content, typography) {
        Some(contents) => items.extend(contents),
        None => report_overflow(content.game, findings),
    }
    Item::named("center", None, items)
}

/// Tries each version of the rules, with the emblem and then without, and draws the first that fits.
fn fill(site: &PanelSite, content: &PanelContent<'_>, typography: &Typography<'_>) -> Option<Vec<Item>> {
    let mut versions: Vec<_> =
        content.summaries.iter().filter(|blocks| !blocks.is_empty()).map(|blocks| Some(&blocks[..])).collect();
    // Generated rules may be left out, but the user's own text may not.
    if own_text(content.game).is_none() {
        versions.push(None);
    }
    for rules in versions {
        if let Some(picture) = content.emblem.or(site.showpiece.as_ref())
            && let Some((arrangement, place)) = arrange_with_emblem(picture, rules, site, content, typography)
        {
            let mut items = vec![Item::named("emblem", None, vec![picture.filling(place, false)])];
            items.extend(text::draw(arrangement, content, typography));
            return Some(items);
        }
        if content.emblem.is_none()
            && let Some(arrangement) = arrange::best(&site.panel.room, rules, site, content, typography)
        {
            return Some(text::draw(arrangement, content, typography));
        }
    }
    None
}

/// Shares the room between the text and an emblem, and gives the text's arrangement and the emblem's place.
fn arrange_with_emblem<'a>(
    picture: &Picture,
    rules: Option<&'a [Block]>,
    site: &PanelSite,
    content: &PanelContent<'_>,
    typography: &Typography<'_>,
) -> Option<(Arrangement<'a>, Rect)> {
    let attempt = |share: f64| {
        let (place, rest) = emblem::place(picture, share, site);
        Some((arrange::best(&rest, rules, site, content, typography)?, place))
    };
    let (usual, usual_place) = attempt(USUAL_EMBLEM)?;
    let bounds = site.panel.room.bounds();
    if !site.panel.is_enclosed && bounds.height() > bounds.width() {
        for (arrangement, place) in LARGER_EMBLEMS.into_iter().filter_map(attempt) {
            if arrangement.score() > LEAST_SCORE_KEPT * usual.score() {
                return Some((arrangement, place));
            }
        }
    }
    Some((usual, usual_place))
}

/// Gives the text that the user wrote in place of the short rules, unless it is blank.
fn own_text(game: &Game) -> Option<&Text> {
    game.center_text.as_ref().filter(|text| !text.trim().is_empty())
}

/// Blames the longest of the user's texts for a panel that is too full.
fn report_overflow(game: &Game, findings: &mut Findings) {
    let texts = [own_text(game), Some(&game.title), game.subtitle.as_ref(), game.dedication.as_ref()];
    if let Some(longest) = texts.into_iter().flatten().max_by_key(|text| text.len()) {
        findings.add(
            Code::TextOverflow,
            &longest.span,
            "this text does not fit in the room that the board leaves for it",
            "shorten it, or use a larger paper; a long text can go in `intro` or a [[rule]]",
        );
    }
}

/// Draws the paper and the borders of a panel that lies outside the track.
fn plaque(bounds: Rect, scale: f64, theme: &Theme) -> [Item; 2] {
    let colors = &theme.colors;
    let outline = |border: PlaqueLine| rounded(bounds.inset(-border.inset * scale), border.corner * scale);
    [
        Item::outlined(outline(OUTER_BORDER), colors.paper, Stroke::round(colors.ink, OUTER_BORDER.width * scale)),
        Item::stroke(outline(INNER_BORDER), Stroke::round(colors.trim, INNER_BORDER.width * scale)),
    ]
}
