//! The board at its true size on smaller sheets.
//!
//! Each sheet is cut along its top and left, and laid over its neighbours. The marks to join them by lie in the
//! margins, at the ends of each seam, so that none is left on the finished board.

use kurbo::{Affine, BezPath, Point, Rect, Size, Vec2};

use super::Typography;
use super::decor::heading_style;
use super::flow::{self, Flow};
use super::pieces::cut;
use crate::design::Print;
use crate::geometry::{INCH, Orientation, POINT, Paper, circle, fitted, mapping, polyline, rounded};
use crate::scene::{Color, Item, Page, Stroke, Symbol};
use crate::text::Align;

/// How far the art runs on under the next sheet.
const OVERLAP: f64 = 8.0;
/// And past a cut, so that an unsteady hand leaves no white.
const UNDERCUT: f64 = 1.5;
/// Round the art, for the marks.
const RIM: f64 = 6.0;
const FOOT: f64 = 22.0;
const NOTE_SIZE: f64 = 7.5 * POINT;
const RULER: f64 = 2.0 * INCH;

#[derive(Clone, Copy)]
struct Tiling {
    sheet: Size,
    columns: u32,
    rows: u32,
    board: Size,
}

impl Tiling {
    /// On the fewest sheets.
    fn of(board: Size, paper: Paper, margin: f64) -> Self {
        let tiling = |sheet: Size| {
            let count =
                |length: f64, room: f64| if length <= room { 1 } else { (length / (room - OVERLAP)).ceil() as u32 };
            let spare = 2.0 * (margin + RIM);
            Self {
                sheet,
                board,
                columns: count(board.width, sheet.width - spare),
                rows: count(board.height, sheet.height - spare - FOOT),
            }
        };
        let [upright, wide] =
            [Orientation::Portrait, Orientation::Landscape].map(|orientation| tiling(paper.size(orientation)));
        if wide.count() < upright.count() { wide } else { upright }
    }

    fn count(self) -> u32 {
        self.columns * self.rows
    }

    /// The part of the board that a sheet shows when all are joined.
    fn core(self, index: u32) -> Rect {
        let size = Size::new(self.board.width / f64::from(self.columns), self.board.height / f64::from(self.rows));
        Rect::from_origin_size(
            (f64::from(index % self.columns) * size.width, f64::from(index / self.columns) * size.height),
            size,
        )
    }
}

pub fn pages(board: &Page, title: &str, paper: Paper, print: &Print, typography: &Typography<'_>) -> Vec<Page> {
    let (whole, margin) = (board.size.to_rect(), print.margin);
    let art = Symbol::new("board", whole, board.items.clone());
    let bookmark = |number: u32, count: u32| {
        Some(typography.language.label("tile", &[("number", &number.to_string()), ("count", &count.to_string())]))
    };
    let sheet = paper.size(print.orientation);
    if sheet.width >= whole.width() && sheet.height >= whole.height() {
        let shift = Affine::translate((sheet - board.size).to_vec2() / 2.0);
        let mut items = vec![Item::clipped(rounded(whole, 0.0), vec![Item::Use(art, Affine::IDENTITY)])];
        items.extend((sheet != board.size).then(|| cut(rounded(whole, 0.0))));
        return vec![Page { bookmark: bookmark(1, 1), ..Page::new(sheet, vec![Item::moved(shift, items)]) }];
    }
    let tiling = Tiling::of(board.size, paper, margin);
    let inside = tiling.sheet.to_rect().inset(-margin);
    let page = |index: u32| {
        let core = tiling.core(index);
        let shown =
            Rect::new(core.x0 - UNDERCUT, core.y0 - UNDERCUT, core.x1 + OVERLAP, core.y1 + OVERLAP).intersect(whole);
        let mut items = vec![Item::clipped(rounded(shown, 0.0), vec![Item::Use(art.clone(), Affine::IDENTITY)])];
        items.extend(marks(core, shown, whole));
        let shift = Affine::translate(inside.origin() + Vec2::new(RIM, RIM) - core.origin());
        let items = [
            vec![Item::moved(shift, items)],
            foot(Rect { y0: inside.y1 - FOOT + 1.0, ..inside }, tiling, index, title, typography),
        ];
        Page { bookmark: bookmark(index + 1, tiling.count()), ..Page::new(tiling.sheet, items.concat()) }
    };
    (0..tiling.count()).map(page).collect()
}

/// In the board's coordinates. A cut is drawn only beside the art, and a target lies at each end of each seam.
fn marks(core: Rect, shown: Rect, whole: Rect) -> Vec<Item> {
    let (mut cuts, mut targets) = (BezPath::new(), BezPath::new());
    let flipped = |rect: Rect| Rect::new(rect.y0, rect.x0, rect.y1, rect.x1);
    let swap = Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
    // Upright lines first, and then level ones by the same reckoning.
    for (turn, [core, shown, whole]) in
        [(Affine::IDENTITY, [core, shown, whole]), (swap, [core, shown, whole].map(flipped))]
    {
        let is_last = core.y1 > whole.y1 - 1e-6;
        let ends = [core.y0 - RIM + 2.2, if is_last { core.y1 } else { shown.y1 } + RIM - 2.2];
        for x in [core.x0, core.x1] {
            let is_edge = x < 1e-6 || x > whole.x1 - 1e-6;
            if is_edge || x == core.x0 {
                // Just outside what is kept, so that the line goes with the offcut.
                let x = x + if x == core.x0 { -0.13 } else { 0.13 };
                cuts.extend(turn * polyline([(x, ends[0] + 2.2), (x, ends[1] - 2.2)]));
            }
            for y in ends.into_iter().filter(|_| !is_edge) {
                let cross = [[(x - 2.2, y), (x + 2.2, y)], [(x, y - 2.2), (x, y + 2.2)]].into_iter().flat_map(polyline);
                targets.extend(turn * circle(Point::new(x, y), 1.4).into_iter().chain(cross).collect::<BezPath>());
            }
        }
    }
    let beside_cut = Item::clipped(
        [core.inset(UNDERCUT + 1.0), core]
            .into_iter()
            .zip([false, true])
            .flat_map(
                |(rect, is_hole)| if is_hole { rounded(rect, 0.0).reverse_subpaths() } else { rounded(rect, 0.0) },
            )
            .collect(),
        vec![Item::stroke(cuts.clone(), Stroke::sharp(Color::WHITE, 1.0))],
    );
    vec![beside_cut, cut(cuts), Item::stroke(targets, Stroke::sharp(Color::BLACK, 0.15))]
}

/// The map, the game's name with what to do, and the ruler.
fn foot(room: Rect, tiling: Tiling, index: u32, title: &str, typography: &Typography<'_>) -> Vec<Item> {
    let whole = tiling.board.to_rect();
    let map = fitted(whole, Rect { x1: room.x0 + 0.11 * room.width(), ..room }.inset(-0.2));
    let thin = Stroke::sharp(Color::BLACK, 0.15);
    let part = |other: u32| {
        let color = if other == index { typography.theme.colors.accent } else { Color::WHITE };
        Item::outlined(mapping(whole, map) * rounded(tiling.core(other), 0.0), color, thin.clone())
    };
    let mut items: Vec<_> = (0..tiling.count()).map(part).collect();

    let (left, width) = (map.x1 + 4.0, room.x1 - RULER - 12.0 - map.x1 - 4.0);
    let place = typography
        .language
        .label("tile", &[("number", &(index + 1).to_string()), ("count", &tiling.count().to_string())]);
    let heading = format!("{place} · {}", title.trim());
    items.extend(typography.line(
        &heading,
        heading_style(typography.theme),
        Point::new(left, room.y0 + 3.4),
        width,
        11.0 * POINT,
        Align::Start,
    ));
    let note = vec![(typography.language.label("tile_note", &[]), typography.body())];
    let set = |size: f64| {
        let lines = Flow { width, size, leading: 1.15, spacing: 0.0, has_rubrics: false, is_trial: false }
            .lines(note.clone(), Align::Start, typography)
            .ok()?;
        (flow::height(&lines) <= room.height() - 4.6).then_some(lines)
    };
    items.extend(flow::stacked(
        [1.15, 1.0, 0.8, 0.65].map(|share| share * NOTE_SIZE).into_iter().find_map(set).unwrap_or_default(),
        Point::new(left, room.y0 + 4.6),
    ));
    items.extend(ruler(Point::new(room.x1 - RULER - 7.0, room.center().y), typography));
    items
}

/// Inches above the line, and centimetres below.
fn ruler(zero: Point, typography: &Typography<'_>) -> Vec<Item> {
    let (mut lines, mut items) = (polyline([zero, zero + Vec2::new(RULER, 0.0)]), Vec::new());
    for (unit, parts, up, name) in [(INCH, 8, -1.0, "inch"), (10.0, 10, 1.0, "centimeter")] {
        let baseline = zero.y + if up < 0.0 { -4.4 } else { 6.2 };
        for tick in 0..=(RULER / unit + 1e-9) as u32 * parts {
            let x = zero.x + unit * f64::from(tick) / f64::from(parts);
            let length = if tick % parts == 0 {
                3.6
            } else if 2 * tick % parts == 0 {
                2.4
            } else {
                1.3
            };
            lines.extend(polyline([(x, zero.y), (x, zero.y + up * length)]));
            if tick % parts == 0 {
                items.extend(typography.plain(&(tick / parts).to_string(), typography.body()).at(
                    Point::new(x, baseline),
                    NOTE_SIZE,
                    Align::Center,
                ));
            }
        }
        let at = Point::new(zero.x + RULER + 1.6, baseline);
        items.extend(typography.line(
            &typography.language.label(name, &[]),
            typography.body(),
            at,
            5.3,
            NOTE_SIZE,
            Align::Start,
        ));
    }
    items.push(Item::stroke(lines, Stroke::sharp(Color::BLACK, 0.15)));
    items
}
