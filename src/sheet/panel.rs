//! The title, the arms and the short rules, in whatever room the board leaves them.

use kurbo::{Point, Rect, Vec2};

use super::decor::{flourish, title_spans};
use super::flow::{self, Flow, Slice};
use super::{Figures, Typography};
use crate::design::Design;
use crate::diagnostic::{Code, Findings};
use crate::game::{Board, Game, Text};
use crate::geometry::{POINT, Panel, Polygon, rounded};
use crate::picture::{Coloring, Picture, PictureRef, Pictures};
use crate::rulebook::Block;
use crate::scene::{Item, Stroke};
use crate::text::Align;

const SMALLEST_RULES: f64 = 10.0 * POINT;
const SMALLEST_TITLE: f64 = 12.0 * POINT;
const SMALLEST_LINE: f64 = 8.0 * POINT;
/// Rules run in two columns where a line would be longer than this many ems.
const LONGEST_LINE: f64 = 30.0;
/// So few stand centred, in one column.
const FEW_PARAGRAPHS: usize = 4;
/// The share of a tall room that an emblem above the title takes.
const USUAL_EMBLEM: f64 = 0.19;

/// The room that a board leaves for its panel.
pub struct PanelSite {
    pub panel: Panel,
    /// How far the text keeps from the edge of an enclosed room.
    pub clearance: f64,
    /// Arms stand at the end that is furthest from this.
    pub goal: Point,
    /// A picture for the arms' place if there are none. It gives way to the rules.
    pub showpiece: Option<Picture>,
    /// The sheet's, against the usual one.
    pub scale: f64,
}

/// What a panel shows.
pub struct PanelContent<'a> {
    pub game: &'a Game,
    pub emblem: Option<&'a Picture>,
    pub figures: &'a Figures,
    /// The short rules, the longest version first.
    pub summaries: &'a [Vec<Block>],
}

/// One way to fill the room.
#[derive(Clone, Copy)]
struct Arrangement<'a> {
    rect: Rect,
    title: f64,
    rules: Option<(&'a [Block], f64)>,
}

impl Arrangement<'_> {
    fn merit(&self) -> f64 {
        self.title * self.rules.map_or(1.0, |(_, size)| size.sqrt())
    }
}

/// Loads the spec's arms and centrepiece, as one picture.
pub fn own_emblem(
    game: &Game,
    design: &Design,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Option<Picture> {
    let colors = &design.theme.colors;
    let arms = design.arms.as_ref().and_then(|arms| arms.picture(pictures, colors.ink, colors.trim, findings));
    let centerpiece = centerpiece(game).and_then(|named| pictures.get(named, Coloring::Natural, findings));
    arms.into_iter().chain(centerpiece).reduce(|arms, other| arms.beside(&other))
}

pub fn draw(
    site: &PanelSite,
    content: &PanelContent<'_>,
    typography: &Typography<'_>,
    findings: &mut Findings,
) -> Item {
    let (game, own) = (content.game, content.emblem);
    let bounds = site.panel.room.bounds();
    let margin = site.clearance
        + (0.035 * bounds.size().min_side()).clamp(1.0, 12.0)
        + if site.panel.is_enclosed { 0.0 } else { 2.5 * site.scale };
    let mut items = if site.panel.is_enclosed { Vec::new() } else { plaque(bounds, site.scale, typography) };
    let emblems = if own.is_some() { vec![own] } else { vec![site.showpiece.as_ref(), None] };
    let summaries = content.summaries.iter().filter(|blocks| !blocks.is_empty()).map(|blocks| Some(blocks.as_slice()));
    let must_have_rules = game.center_text.as_ref().is_some_and(|text| !text.trim().is_empty());
    for rules in summaries.chain((!must_have_rules).then_some(None)) {
        for emblem in &emblems {
            let attempt = |share: f64| {
                let (room, place) = emblem
                    .map_or((site.panel.room.clone(), Rect::ZERO), |picture| make_room(site, picture, share, margin));
                Some((best_layout(&room, margin, rules, site.scale, content, typography)?, place))
            };
            if let Some(usual) = attempt(USUAL_EMBLEM) {
                // On a tall plaque the emblem takes what room the text can spare.
                let is_tall = emblem.is_some() && !site.panel.is_enclosed && bounds.height() > bounds.width();
                let mut larger = [0.36, 0.3, 0.24].into_iter().filter(|_| is_tall).filter_map(attempt);
                let (layout, place) =
                    larger.find(|(layout, _)| layout.merit() > 0.9 * usual.0.merit()).unwrap_or(usual);
                items.extend(emblem.map(|picture| Item::named("emblem", None, vec![picture.filling(place, false)])));
                items.extend(draw_text(layout, content, typography));
                return Item::named("center", None, items);
            }
        }
    }
    let texts = [
        game.center_text.as_ref().filter(|_| must_have_rules),
        Some(&game.title),
        game.subtitle.as_ref(),
        game.dedication.as_ref(),
    ];
    if let Some(longest) = texts.into_iter().flatten().max_by_key(|text| text.len()) {
        findings.add(
            Code::TextOverflow,
            &longest.span,
            "this text does not fit in the room that the board leaves for it",
            "shorten it, or use a larger paper; a long text can go in `intro` or a [[rule]]",
        );
    }
    Item::named("center", None, items)
}

/// The spec's centrepiece, unless it stands on the goal.
fn centerpiece(game: &Game) -> Option<&PictureRef> {
    game.center_picture.as_ref().filter(|_| match &game.board {
        Board::Race(race) => race.face(race.goal).picture.is_some() && !race.face(race.goal).picture_is_emblem,
        Board::Maze(_) => true,
    })
}

fn plaque(bounds: Rect, scale: f64, typography: &Typography<'_>) -> Vec<Item> {
    let colors = &typography.theme.colors;
    let outer = Item::outlined(
        rounded(bounds.inset(-0.2 * scale), 4.0 * scale),
        colors.paper,
        Stroke::round(colors.ink, 0.4 * scale),
    );
    vec![outer, Item::stroke(rounded(bounds.inset(-1.7 * scale), 2.6 * scale), Stroke::round(colors.trim, 0.5 * scale))]
}

/// The room that is left, and the emblem's place: at one end of a long room, and otherwise at the top.
fn make_room(site: &PanelSite, picture: &Picture, share: f64, margin: f64) -> (Polygon, Rect) {
    let (room, bounds) = (&site.panel.room, site.panel.room.bounds());
    let (way, side) = if bounds.width() > 1.5 * bounds.height() {
        (
            Vec2::new(if site.goal.x < bounds.center().x { 1.0 } else { -1.0 }, 0.0),
            (0.48 * bounds.height()).min(0.19 * bounds.width() / picture.aspect().min(1.0)),
        )
    } else {
        let is_below_goal = site.panel.is_enclosed && site.goal.y < bounds.y0;
        (Vec2::new(0.0, if is_below_goal { 1.0 } else { -1.0 }), (0.68 * bounds.width()).min(share * bounds.height()))
    };
    let reach = |rect: Rect| (rect.size().to_vec2().dot(way) / 2.0).abs();
    let mut place = crate::geometry::fitted(picture.bounds, Rect::from_center_size(bounds.center(), (side, side)));
    let is_inside = |place: Rect| {
        Polygon::rectangle(place.inset(0.01 * side)).0.into_iter().all(|corner| room.clearance(corner) >= margin)
    };
    while is_inside(place + way * side / 40.0) {
        place = place + way * side / 40.0;
    }
    let edge = (place.center() - way * (reach(place) + 0.04 * side)).to_vec2().dot(way);
    (room.cut(|point| edge - point.to_vec2().dot(way)), place)
}

/// The one with the largest title and rules.
fn best_layout<'a>(
    room: &Polygon,
    margin: f64,
    rules: Option<&'a [Block]>,
    scale: f64,
    content: &PanelContent<'_>,
    typography: &Typography<'_>,
) -> Option<Arrangement<'a>> {
    let (game, bounds) = (content.game, room.bounds());
    let mut rects: Vec<Rect> = Vec::new();
    // A room with a round end is wider where it is less high.
    for (above, below) in [(0.0, 0.0), (0.05, 0.05), (0.0, 0.14), (0.14, 0.0), (0.12, 0.12), (0.2, 0.2), (0.3, 0.3)] {
        let (y0, y1) =
            (bounds.y0 + margin + above * bounds.height() + 0.01, bounds.y1 - margin - below * bounds.height() - 0.01);
        let span = room.span(y0, y1, margin).filter(|span| y1 > y0 && span.end - span.start > 10.0);
        let rect = span.map(|span| Rect::new(span.start, y0, span.end, y1));
        rects.extend(rect.filter(|rect| !rects.iter().any(|known| known.inflate(0.5, 0.5).contains_rect(*rect))));
    }
    rects.sort_by(|a, b| b.area().total_cmp(&a.area()));
    rects.truncate(3);
    let title = typography.paragraph(title_spans(&game.title, typography.theme), false);
    let width = rects.iter().map(Rect::width).fold(0.0, f64::max);
    let on_one_line = 0.97 * width / title.width();
    let largest = (0.2 * bounds.height()).min(0.16 * width).min(
        if on_one_line > 0.1 * bounds.size().min_side() && bounds.width() > bounds.height() {
            on_one_line
        } else {
            f64::MAX
        },
    );
    let smallest = if rules.is_some() && game.center_text.is_none() { 0.55 * largest } else { 0.0 };
    let titles = std::iter::successors(Some(largest.max(SMALLEST_TITLE)), |size| {
        (*size > SMALLEST_TITLE).then(|| (0.92 * size).max(SMALLEST_TITLE))
    })
    .take_while(|&size| size >= smallest);
    let mut sizes =
        [15.0, 13.5, 12.5, 11.0, 10.0, 8.5, 7.0].map(|points| (points * POINT * scale).max(SMALLEST_RULES)).to_vec();
    sizes.push(SMALLEST_RULES);
    sizes.dedup();
    // The rules' height does not depend on the title, so it is measured once.
    let mut heights = Vec::new();
    for &rect in &rects {
        let measured = |size: f64| {
            Some((
                rect,
                size,
                rules.map_or(Some(0.0), |blocks| {
                    Some(columns(blocks, rect.width(), size, true, content.figures, typography)?.height)
                })?,
            ))
        };
        heights.extend(sizes.iter().copied().filter_map(measured));
    }
    let mut layouts: Vec<_> = titles
        .flat_map(|title| {
            heights.iter().map(move |&(rect, size, height)| {
                (Arrangement { rect, title, rules: rules.map(|blocks| (blocks, size)) }, height)
            })
        })
        .collect();
    // Short rules give way before the title sinks to their size.
    layouts.retain(|(layout, _)| {
        game.center_text.is_some() || layout.rules.is_none_or(|(_, size)| layout.title >= 1.7 * size)
    });
    layouts.sort_by(|a, b| b.0.merit().total_cmp(&a.0.merit()));
    let fits = |(layout, rules_height): &(Arrangement<'_>, f64)| {
        let room = layout.rect.height() - rules_height;
        room > layout.title
            && headings(*layout, true, content, typography)
                .is_some_and(|(above, below)| flow::height(&above) + flow::height(&below) <= room)
    };
    layouts.into_iter().find(|layout| fits(layout)).map(|(layout, _)| layout)
}

/// The rules as one slice.
fn columns(
    blocks: &[Block],
    width: f64,
    size: f64,
    is_trial: bool,
    figures: &Figures,
    typography: &Typography<'_>,
) -> Option<Slice> {
    let is_double = width > LONGEST_LINE * size && blocks.len() > FEW_PARAGRAPHS;
    let gutter = 1.3 * size;
    let flow = Flow {
        width: if is_double { (width - gutter) / 2.0 } else { width },
        size,
        leading: 1.16,
        spacing: 0.28,
        has_rubrics: true,
        is_trial,
    };
    let mut left = if blocks.len() <= FEW_PARAGRAPHS {
        flow.centered(blocks, figures, typography)
    } else {
        flow.slices(blocks, figures, typography)
    }
    .ok()?;
    let (count, height) = if is_double { flow::balanced(&left) } else { (left.len(), flow::height(&left)) };
    let right = left.split_off(count);
    let items = [flow::stacked(left, Point::ZERO), flow::stacked(right, Point::new(flow.width + gutter, 0.0))].concat();
    Some(Slice { height, items, ..Slice::default() })
}

/// What stands above the rules, and what below.
fn headings(
    layout: Arrangement<'_>,
    is_trial: bool,
    content: &PanelContent<'_>,
    typography: &Typography<'_>,
) -> Option<(Vec<Slice>, Vec<Slice>)> {
    let (game, width) = (content.game, layout.rect.width());
    let flow = Flow { width, size: layout.title, leading: 1.04, spacing: 0.0, has_rubrics: false, is_trial };
    let spans = title_spans(&game.title, typography.theme);
    if layout.title > SMALLEST_TITLE && typography.paragraph(spans.clone(), false).least_width() * layout.title > width
    {
        return None;
    }
    let mut above = flow.lines(spans, Align::Center, typography).ok()?;
    let small = (0.34 * layout.title).max(layout.rules.map_or(SMALLEST_LINE, |(_, size)| size));
    let theme = typography.theme;
    let line = |text: &Option<Text>, size: f64, color| {
        let spans =
            text.iter().map(|text| (text.trim().to_owned(), typography.body().italic().colored(color))).collect();
        Flow { size, leading: 1.2, ..flow }.lines(spans, Align::Center, typography).ok()
    };
    above.extend(line(&game.subtitle, small, theme.colors.ink)?);
    let mut below = line(&game.dedication, layout.rules.map_or(small, |(_, size)| size), theme.colors.accent)?;
    if layout.rules.is_some() || !below.is_empty() {
        let height = 0.3 * layout.title;
        let items = if is_trial {
            Vec::new()
        } else {
            vec![flourish(Point::new(width / 2.0, 0.7 * height), 0.7 * width, height, theme)]
        };
        above.push(Slice { height: 1.5 * height, items, ..Slice::default() });
    }
    if layout.rules.is_some() && !below.is_empty() {
        below.insert(0, Slice { height: 0.35 * small, ..Slice::default() });
    }
    Some((above, below))
}

fn draw_text(layout: Arrangement<'_>, content: &PanelContent<'_>, typography: &Typography<'_>) -> Vec<Item> {
    let (mut slices, mut below) = headings(layout, false, content, typography).unwrap_or_default();
    let mut rules = layout
        .rules
        .and_then(|(blocks, size)| columns(blocks, layout.rect.width(), size, false, content.figures, typography));
    let spare = |slices: &[Slice]| layout.rect.height() - flow::height(slices);
    // What is left over airs the parts a little before it goes to the margins.
    let gap = ((spare(&slices) - flow::height(&below) - rules.as_ref().map_or(0.0, |rules| rules.height)) / 5.0)
        .min(0.3 * layout.title);
    slices
        .iter_mut()
        .skip(1)
        .last()
        .into_iter()
        .chain(rules.as_mut())
        .chain(below.first_mut())
        .for_each(|slice| slice.space_before = gap);
    slices.extend(rules.into_iter().chain(below));
    let top = layout.rect.y0 + spare(&slices) / 2.0;
    flow::stacked(slices, Point::new(layout.rect.x0, top))
}
