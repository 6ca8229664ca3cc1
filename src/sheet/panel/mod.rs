//! The panel: the title, a portrait or other emblems and the short rules, in whatever room the board leaves them.

mod arrange;
mod compose;
mod emblem;
mod motto;
mod place;
mod text;

use kurbo::{Point, Rect};

use self::compose::Composition;
pub use self::emblem::{Emblem, filler, own_emblems};
use super::{Figures, Typography};
use crate::diagnostic::{Code, Findings};
use crate::game::{Game, Text};
use crate::geometry::{Panel, Polygon, rounded};
use crate::picture::Picture;
use crate::rulebook::Block;
use crate::scene::{Item, Stroke};
use crate::theme::Theme;

/// A line round a plaque. Its lengths are in millimetres on the usual sheet.
struct PlaqueLine {
    inset: f64,
    corner: f64,
    width: f64,
}

const OUTER_BORDER: PlaqueLine = PlaqueLine { inset: 0.2, corner: 4.0, width: 0.4 };
const INNER_BORDER: PlaqueLine = PlaqueLine { inset: 1.7, corner: 2.6, width: 0.5 };
/// A border of tiles is as wide as they are high, up to this many millimetres on the usual sheet.
const WIDEST_PLAQUE_TILE: f64 = 4.0;

/// The room that a board leaves for its panel.
pub struct PanelSite {
    pub panel: Panel,
    /// How much of the edge of an enclosed room its wall covers, in millimetres.
    pub clearance: f64,
    /// The first emblem stands at the end that is furthest from this point.
    pub goal: Point,
    /// A picture from the board, for a spec that has no emblem. It is left out if the rules need the room.
    pub showpiece: Option<Picture>,
    /// The size of the sheet, as a multiple of the usual one.
    pub scale: f64,
}

/// What a panel shows.
pub struct PanelContent<'a> {
    pub game: &'a Game,
    /// The spec's own emblems, one for each end of the panel at most. They are never left out.
    pub emblems: &'a [Emblem],
    /// What stands in a panel with no other picture, if the text leaves room for it.
    pub filler: Option<&'a Emblem>,
    /// The short rules, the longest version first.
    pub summaries: &'a [Vec<Block>],
    /// The pictures that the short rules name.
    pub figures: &'a Figures,
    /// Whether a crowded plaque may take the room of the theme's ornaments.
    pub may_spread: bool,
}

/// A panel as it is printed.
pub struct DrawnPanel {
    pub item: Item,
    /// The part of the backdrop that it hides, unless the track surrounds it.
    pub plaque: Option<Polygon>,
}

/// Draws the panel with the longest version of the rules that fits, and reports a text that fits in no way.
pub fn draw(
    site: &PanelSite,
    content: &PanelContent<'_>,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> DrawnPanel {
    let showpiece = site.showpiece.clone().map(Emblem::Picture);
    let (bounds, contents) = match compose::best(site, showpiece.as_ref(), content, typography) {
        Some(composition) => contents(composition, site, content, typography, findings),
        None => {
            report_overflow(content.game, findings);
            (site.panel.room.bounds(), Vec::new())
        }
    };
    if site.panel.is_enclosed {
        return DrawnPanel { item: Item::named("center", None, contents), plaque: None };
    }
    let mut items = plaque(bounds, site.scale, typography.theme);
    items.extend(contents);
    DrawnPanel { item: Item::named("center", None, items), plaque: Some(Polygon::rectangle(bounds)) }
}

/// Draws the emblems and the text, and gives the bounds of a plaque that suits them.
fn contents(
    composition: Composition<'_>,
    site: &PanelSite,
    content: &PanelContent<'_>,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> (Rect, Vec<Item>) {
    let text = text::draw(composition.text, content, typography);
    let spacing = place::spaced(&composition.division, composition.text.rect, text.size, site.panel.is_enclosed);
    let mut items = Vec::new();
    for (emblem, place) in composition.emblems.iter().zip(spacing.emblems) {
        items.extend(emblem.draw(place, typography, findings));
    }
    items.push(text.at(spacing.text.origin()));
    (spacing.plaque, items)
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
fn plaque(bounds: Rect, scale: f64, theme: &Theme) -> Vec<Item> {
    let colors = &theme.colors;
    if let Some(art) = &theme.art.plaque {
        let width = art.tiles[0].size.height.min(WIDEST_PLAQUE_TILE) * scale;
        let paper = Item::fill(rounded(bounds.inset(-width / 4.0), 0.0), colors.paper);
        return [vec![paper], super::decor::edging(art, bounds.inset(width / 4.0), width)].concat();
    }
    let outline = |border: PlaqueLine| rounded(bounds.inset(-border.inset * scale), border.corner * scale);
    vec![
        Item::outlined(outline(OUTER_BORDER), colors.paper, Stroke::round(colors.ink, OUTER_BORDER.width * scale)),
        Item::stroke(outline(INNER_BORDER), Stroke::round(colors.trim, INNER_BORDER.width * scale)),
    ]
}
