//! What all cards of a deck share: their size, and the paper and frame of their fronts.

use std::sync::Arc;

use kurbo::{Affine, Rect, Size, Vec2};

use super::DeckStyle;
use crate::geometry::{fitted, rounded};
use crate::picture::Picture;
use crate::scene::{Color, Item, Paint, Stroke, Symbol};
use crate::sheet::decor;
use crate::theme::{Theme, TitleStyle};

/// Lengths here are millimetres on a card of this size, and grow with [`Stock::scale`].
const USUAL_SIZE: Size = Size::new(44.0, 63.0);
/// Nothing but ground lies nearer to the cut than this, whatever the size. Print shops ask for an eighth of an inch.
const SAFE_MARGIN: f64 = 3.2;
/// The size of the theme's frame, where that of the usual board is 1.
const FRAME_SCALE: f64 = 0.46;
const WIDEST_FRAME: f64 = 2.6;
/// A frame that is thinner than this gives way to a line in the deck's colour.
const THINNEST_FRAME: f64 = 1.0;
const LINE_WIDTH: f64 = 0.55;
const CORNER_RADIUS: f64 = 2.4;
/// The space between the frame and the contents.
const PADDING: f64 = 1.5;
/// How far the paper of a coloured front reaches past its frame.
const PANEL_RIM: f64 = 0.55;
/// The share of white in the ground of such a front.
const GROUND_LIGHTENING: f64 = 0.2;
/// How much of the special squares' colour the edge of a glowing front has, and how much lighter its middle is.
const GLOW_EDGE: f64 = 0.3;
const GLOW_MIDDLE: f64 = 0.5;
/// The side of a theme's corner ornament.
const ORNAMENT: f64 = 7.0;

/// A blank card.
pub struct Stock {
    /// How much larger than on a mini card its ornaments and small type are.
    pub scale: f64,
    /// The colour of a front at its cut, which also fills the bleed.
    pub ground: Color,
    pub frame: Arc<Symbol>,
    /// What the frame leaves for the contents.
    pub room: Rect,
}

/// Gives the style that a theme's cards are painted in.
pub fn style(theme: &Theme) -> TitleStyle {
    theme.cards.style.unwrap_or(theme.title)
}

/// Gives the [`Stock::scale`] of a card. It grows more slowly than the card, so that a large card holds more words.
pub fn scale(size: Size) -> f64 {
    libm::pow(size.area() / USUAL_SIZE.area(), 0.38)
}

impl Stock {
    /// Frames the fronts of a deck. Where its cards show colours to move to, its own must keep out of the way.
    pub fn new(look: &DeckStyle<'_>, shows_colors: bool, ornament: Option<&Picture>, theme: &Theme) -> Self {
        let (size, scale, style, colors) = (look.size, scale(look.size), style(theme), &theme.colors);
        let mut outer = size.to_rect().inset(-SAFE_MARGIN);
        let (mut ground, mut items) = (colors.paper, Vec::new());
        match style {
            TitleStyle::Playful if !colors.is_black_ink && !shows_colors => {
                ground = look.color.lighter(GROUND_LIGHTENING);
                items.push(Item::fill(rounded(outer, CORNER_RADIUS * scale), colors.paper));
                outer = outer.inset(-PANEL_RIM * scale);
            }
            TitleStyle::Initials if !colors.is_black_ink => {
                let stops =
                    [(0.35, colors.paper.lighter(GLOW_MIDDLE)), (1.0, colors.paper.mix(colors.special, GLOW_EDGE))];
                let glow = Paint::radial(outer.center(), outer.size().to_vec2().length() / 2.0, &stops);
                items.push(Item::fill(rounded(outer.inset(-LINE_WIDTH * scale), CORNER_RADIUS * scale), glow));
            }
            _ => {}
        }

        let frame_scale = scale * FRAME_SCALE.min(WIDEST_FRAME / decor::frame_width(theme, 1.0));
        let mut width = decor::frame_width(theme, frame_scale);
        if width >= THINNEST_FRAME * scale {
            items.extend(decor::frame(outer, theme, frame_scale));
        } else {
            width = LINE_WIDTH * scale;
            let line = rounded(outer.inset(-width / 2.0), CORNER_RADIUS * scale);
            items.push(Item::stroke(
                line,
                Stroke::round(if shows_colors { colors.ink } else { look.line_color(theme) }, width),
            ));
        }
        let mut room = outer.inset(-width - PADDING * scale);
        if let Some(picture) = ornament {
            items.extend(in_each_corner(picture, outer, ORNAMENT * scale));
            let inset = (ORNAMENT * scale).max(room.y0 - outer.y0);
            room = Rect { y0: outer.y0 + inset, y1: outer.y1 - inset, ..room };
        }
        Self { scale, ground, frame: Symbol::new("card-frame", size.to_rect(), items), room }
    }
}

/// Draws a picture in the top left corner of `outer`, and its mirror images in the other three.
fn in_each_corner(picture: &Picture, outer: Rect, side: f64) -> [Item; 4] {
    let place = fitted(picture.bounds, Rect::new(0.0, 0.0, side, side)).with_origin(outer.origin());
    let middle = outer.center().to_vec2();
    [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(|(x, y)| {
        let mirror = Affine::translate(Vec2::ZERO - middle).then_scale_non_uniform(x, y).then_translate(middle);
        Item::moved(mirror, vec![picture.placed(place, false)])
    })
}
