//! The signpost at each fork: an arrow with the branch's name, over a plate that says who takes it.
//!
//! Lengths are in radii of the disc that a signpost stands in.

use kurbo::{Affine, Point, Rect, Vec2};

use super::Drawn;
use crate::diagnostic::{Code, Findings};
use crate::game::{Game, Race, Text};
use crate::geometry::{Disc, Polygon, Track, circle, rounded, turn_about};
use crate::play::Take;
use crate::scene::{Color, Item, Stroke};
use crate::sheet::Typography;
use crate::sheet::typography::{HALF_DIGIT_HEIGHT, SMALLEST_TEXT};
use crate::text::{Align, Role, Style};

/// The post, the arrow without its tip, and the plate. The arrow points to the right.
const POST: Rect = Rect::new(-0.07, -0.84, 0.07, 0.95);
const ARROW: Rect = Rect::new(-0.78, -0.68, 0.62, -0.02);
const TIP: f64 = 0.32;
const PLATE: Rect = Rect::new(-0.74, 0.1, 0.74, 0.48);
/// The arrow aims at a point this many band widths up the branch, but tilts by no more than this slope.
const AIM: f64 = 1.5;
const STEEPEST: f64 = 0.12;
const OUTLINE: f64 = 0.022;
/// The space round the words on the arrow and on the plate.
const PADDING: f64 = 0.05;
/// The largest size of the words on each.
const LARGEST_NAME: f64 = 0.34;
const LARGEST_NOTE: f64 = 0.21;
/// Words that do not fit are made smaller by this factor.
const SHRINK: f64 = 0.95;
const LEADING: f64 = 1.08;
/// How much lighter than the post the arrow is.
const ARROW_LIGHTNESS: f64 = 0.72;

/// Draws every signpost. That of the branch from square 10 is the group `signpost-10`.
pub fn draw(race: &Race, game: &Game, track: &Track, typography: &Typography<'_>, findings: &mut Findings) -> Drawn {
    let mut all = Drawn::default();
    let discs = track.land.iter().flat_map(|land| &land.signposts);
    for ((branch, name), &disc) in race.branches.iter().zip(&race.branch_names).zip(discs) {
        let called = |square| game.directory.labels.of(square).map_or_else(|| race.number(square), str::to_owned);
        let note = match branch.take {
            Take::Choice => typography.language.label("branch_choice", &[]),
            Take::Landing => typography.language.label("branch_landing", &[("number", &called(branch.from))]),
        };
        let first = &track.cells[usize::from(branch.first - race.start)];
        let heading = (first.disc.center + first.heading * AIM * track.band - disc.center).normalize();
        let signpost = Signpost { disc, heading, typography };
        let mut items = signpost.boards(&mut all.covered);
        items.extend(signpost.note(&note));
        items.extend(signpost.name(name.as_ref(), &called(branch.first), findings));
        all.items.push(Item::named(format!("signpost-{}", branch.from), None, items));
    }
    all
}

struct Signpost<'a> {
    disc: Disc,
    /// The way to the branch.
    heading: Vec2,
    typography: &'a Typography<'a>,
}

impl Signpost<'_> {
    /// Gives 1 if the arrow points to the right, and -1 if to the left.
    fn side(&self) -> f64 {
        1.0f64.copysign(self.heading.x)
    }

    /// Gives the transform that tilts the arrow about its middle, on the page.
    fn tilt(&self) -> Affine {
        let pivot = self.disc.center + Vec2::new(0.0, ARROW.center().y * self.disc.radius);
        let along = Vec2::new(1.0, self.side() * self.heading.y * STEEPEST).normalize();
        turn_about(pivot, along)
    }

    fn onto_page(&self) -> Affine {
        Affine::scale_non_uniform(self.side() * self.disc.radius, self.disc.radius)
            .then_translate(self.disc.center.to_vec2())
    }

    /// Draws the post, the plate and the arrow, and adds their outlines to `covered`.
    fn boards(&self, covered: &mut Vec<Polygon>) -> Vec<Item> {
        let (theme, place) = (self.typography.theme, self.onto_page());
        let (colors, wood) = (&theme.colors, theme.inks.named("wood"));
        let (post_color, arrow_color) =
            if theme.inks.has_colors() { (wood, wood.lighter(ARROW_LIGHTNESS)) } else { (colors.paper, colors.paper) };
        let mut items = Vec::new();
        for (outline, color) in [
            (place * rounded(POST, PADDING), post_color),
            (place * rounded(PLATE, PADDING), arrow_color),
            (self.tilt() * place * pointed(ARROW, TIP).path(), arrow_color),
        ] {
            covered.push(Polygon::of(&outline));
            items.push(Item::outlined(outline, color, Stroke::round(self.ink(), OUTLINE * self.disc.radius)));
        }
        let nail = circle(Point::new(ARROW.x1 + TIP / 2.5, ARROW.center().y), PADDING * 0.7);
        items.push(Item::fill(self.tilt() * place * nail, self.ink()));
        items
    }

    /// Gives the colour of lines and words. The boards are light in every theme that has colours.
    fn ink(&self) -> Color {
        let theme = self.typography.theme;
        if theme.inks.has_colors() { theme.inks.named("ink") } else { theme.colors.ink }
    }

    /// Writes the name on the arrow. Its first square's number stands in for a name that is lacking or too long.
    fn name(&self, name: Option<&Text>, number: &str, findings: &mut Findings) -> Option<Item> {
        let style = Style::new(Role::Body, self.ink()).bold();
        let written = name.and_then(|name| {
            let words = self.words(name, style, ARROW, LARGEST_NAME);
            if words.is_none() {
                let remedy = "shorten it, or use fewer squares or a larger paper";
                findings.add(Code::LeftOut, &name.span, "the signpost has no room for this name at 8 pt", remedy);
            }
            words
        });
        Some(Item::moved(self.tilt(), written.or_else(|| self.words(number, style, ARROW, LARGEST_NAME))?))
    }

    /// Writes who takes the branch, if that fits. The rules say so too.
    fn note(&self, note: &str) -> Vec<Item> {
        self.words(note, Style::new(Role::Body, self.ink()).italic(), PLATE, LARGEST_NOTE).unwrap_or_default()
    }

    /// Sets words as large as they fit on a board.
    fn words(&self, text: &str, style: Style, board: Rect, largest: f64) -> Option<Vec<Item>> {
        let room = self.onto_page().transform_rect_bbox(board.inset(-PADDING));
        let paragraph = self.typography.plain(text, style);
        let sizes = std::iter::successors(Some(largest * self.disc.radius), |size| Some(size * SHRINK));
        let (size, lines) = sizes.take_while(|&size| size > SMALLEST_TEXT).chain([SMALLEST_TEXT]).find_map(|size| {
            let lines = paragraph.balance(room.width() / size)?;
            (lines.len() as f64 * LEADING * size <= room.height()).then_some((size, lines))
        })?;
        let first = room.center().y + size * (HALF_DIGIT_HEIGHT - LEADING * (lines.len() as f64 - 1.0) / 2.0);
        let origin = |line: usize| {
            let left = paragraph.aligned(Align::Center, lines[line].width * size, room.x0..room.x1);
            Point::new(left, first + LEADING * size * line as f64)
        };
        Some(paragraph.draw(&lines, size, origin).concat())
    }
}

/// Makes a board with a tip at its right end.
fn pointed(Rect { x0, y0, x1, y1 }: Rect, tip: f64) -> Polygon {
    Polygon::through([(x0, y0), (x1, y0), (x1 + tip, y0.midpoint(y1)), (x1, y1), (x0, y1)])
}
