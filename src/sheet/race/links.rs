//! Jumps drawn between their two squares.

use std::f64::consts::PI;

use kurbo::{BezPath, Line, Point, Rect, Vec2};

use super::Measure;
use super::look::Look;
use super::tags::number_place;
use crate::game::Race;
use crate::game::race::Link;
use crate::geometry::{Polygon, circle, frame_at, polyline};
use crate::picture::Inks;
use crate::scene::{Color, Group, Item, Stroke};
use crate::theme::Theme;

/// The inks of the snakes, which take turns: each one's back and its marks.
const SKINS: [(&str, &str); 5] =
    [("green", "gold"), ("red", "gold"), ("blue", "water"), ("orange", "wood_shade"), ("tint", "pink")];
/// How many ways to bend are tried for a snake, and how far, in squares.
const BENDS: [f64; 6] = [0.26, -0.26, 0.36, -0.36, 0.17, -0.17];

pub struct Links {
    pub items: Vec<Item>,
    /// Points along them all, close together.
    pub trail: Vec<Point>,
}

pub fn draw(race: &Race, looks: &[Look<'_>], measure: Measure, theme: &Theme) -> Links {
    let unit = measure.unit;
    // A little off the middle, away from the number.
    let anchor = |square: u16| looks[usize::from(square - race.start)].cell.disc.center + Vec2::new(0.08, 0.1) * unit;
    let mut jumps: Vec<_> = race
        .squares()
        .filter_map(|from| {
            Some((race.face(from).link?, from, Line::new(anchor(from), anchor(race.effect(from).jump?.to))))
        })
        .collect();
    // Snakes lie over ladders.
    jumps.sort_by_key(|(link, ..)| *link == Link::Snake);
    let mut links = Links { items: Vec::new(), trail: Vec::new() };
    let numbers: Vec<_> = looks.iter().map(|look| number_place(look, measure)).collect();
    let ends: Vec<_> = jumps.iter().flat_map(|(_, _, line)| [line.p0, line.p1]).collect();
    for (index, (link, from, line)) in jumps.into_iter().enumerate() {
        let is_level = (line.p1.y - line.p0.y).abs() < 0.5 * unit;
        let (spine, items) = match link {
            Link::Ladder => (spine(line, 0.0, 1.0, unit), ladder(line, unit, &theme.inks)),
            Link::Arrow => {
                let spine =
                    spine(line, if is_level { 0.22 * (line.p1.x - line.p0.x).signum() } else { 0.12 }, 1.0, unit);
                (spine.clone(), arrow(&spine, unit, theme))
            }
            Link::Snake => {
                let waves = (line.length() / (1.25 * unit)).round().max(2.0);
                let spines = BENDS.map(|bend| spine(line, bend * (line.length() / (2.2 * unit)).min(1.0), waves, unit));
                let spine = least_in_the_way(spines, &numbers, &ends, unit);
                (spine.clone(), snake(&spine, unit, SKINS[index % SKINS.len()], &theme.inks))
            }
        };
        links.trail.extend(spine.into_iter().step_by(2));
        links.items.push(Item::named(format!("jump-{from}"), None, items));
    }
    links
}

/// As the rules sheet shows it.
pub fn figure(link: Link, bounds: Rect, theme: &Theme) -> Item {
    let (room, unit) = (bounds.inset(-0.2 * bounds.width()), bounds.width());
    let (rising, falling) = (
        Line::new((room.x0 + 0.1 * unit, room.y1), (room.x1 - 0.1 * unit, room.y0)),
        Line::new(room.origin() + (0.1 * unit, 0.1 * unit), (bounds.x1 - 0.3, bounds.y1 - 0.3)),
    );
    Item::Group(Group::of(match link {
        Link::Ladder => ladder(rising, unit, &theme.inks),
        Link::Arrow => arrow(&spine(rising, 0.05, 1.0, unit), unit, theme),
        Link::Snake => snake(&spine(falling, 0.14, 2.0, unit), 0.85 * unit, SKINS[0], &theme.inks),
    }))
}

/// Points along a line that swings `bend` squares to either side, `waves` times.
fn spine(line: Line, bend: f64, waves: f64, unit: f64) -> Vec<Point> {
    let count = (14.0 * line.length() / unit).clamp(24.0, 400.0) as u32;
    let across = (line.p1 - line.p0).normalize().turn_90() * bend * unit;
    let at = |t: f64| line.p0.lerp(line.p1, t) + across * libm::sin(PI * waves * t);
    (0..=count).map(|step| at(f64::from(step) / f64::from(count))).collect()
}

fn least_in_the_way<const N: usize>(
    spines: [Vec<Point>; N],
    numbers: &[Point],
    ends: &[Point],
    unit: f64,
) -> Vec<Point> {
    let bounds = Polygon(spines[0].clone()).bounds().inflate(unit, unit);
    let near: Vec<_> = numbers
        .iter()
        .map(|&at| (at, 1.0))
        .chain(ends.iter().map(|&at| (at, 3.0)))
        .filter(|(at, _)| bounds.contains(*at))
        .collect();
    let cost = |spine: &Vec<Point>| {
        let overlap = |point: &Point| {
            near.iter().map(|(at, weight)| weight * (0.36 * unit - at.distance(*point)).max(0.0)).sum::<f64>()
        };
        (1e3 * spine.iter().step_by(2).map(overlap).sum::<f64>()) as u64
    };
    spines.into_iter().min_by_key(cost).unwrap_or_default()
}

fn tangent(spine: &[Point], index: usize) -> Vec2 {
    (spine[(index + 1).min(spine.len() - 1)] - spine[index.saturating_sub(1)]).normalize()
}

fn ladder(line: Line, unit: f64, inks: &Inks) -> Vec<Item> {
    let along = (line.p1 - line.p0).normalize();
    let (across, overhang) = (along.turn_90() * 0.135 * unit, along * 0.1 * unit);
    let count = (line.length() / (0.27 * unit)).round().max(2.0);
    let rung = |step: u32| [across, -across].map(|side| line.p0.lerp(line.p1, f64::from(step) / count) + side);
    let rungs: BezPath = (0..=count as u32).flat_map(|step| polyline(rung(step))).collect();
    let rails: BezPath = [across, -across]
        .into_iter()
        .flat_map(|side| polyline([line.p0 + side - overhang, line.p1 + side + overhang]))
        .collect();
    let wood = inks.named("wood").mix(inks.named("gold"), 0.3);
    let beam = |path: &BezPath, width: f64, color: Color| {
        [(inks.named("ink"), width + 0.024), (color, width)]
            .map(|(color, width)| Item::stroke(path.clone(), Stroke::round(color, width * unit)))
    };
    let (rail, width) = inks.one_ink.map_or((wood, 0.048), |(ink, _)| (ink, 0.025));
    [beam(&rungs, 0.034, wood.lighter(0.25)), beam(&rails, width, rail)].concat()
}

fn arrow(spine: &[Point], unit: f64, theme: &Theme) -> Vec<Item> {
    let tip = frame_at(spine[spine.len() - 1], tangent(spine, spine.len() - 1) * unit);
    let head =
        tip * Polygon([(0.08, 0.0), (-0.16, 0.12), (-0.11, 0.0), (-0.16, -0.12)].map(Point::from).to_vec()).path();
    let shaft = polyline(spine[..spine.len() - 1].iter().copied());
    let layer = |(color, more): (Color, f64)| {
        let pen = |width: f64| Stroke::round(color, (width + more) * unit);
        [
            Item::stroke(shaft.clone(), pen(0.05)),
            Item::outlined(head.clone(), color, pen(0.01)),
            Item::outlined(circle(spine[0], 0.05 * unit), color, pen(0.01)),
        ]
    };
    [(theme.colors.paper, 0.04), (theme.colors.accent, 0.0)].map(layer).concat()
}

/// Its head is at the first point.
fn snake(spine: &[Point], unit: f64, (back, marks): (&str, &str), inks: &Inks) -> Vec<Item> {
    let ink = inks.named("ink");
    let (back, marks) = (inks.named(back), if inks.one_ink.is_some() { ink } else { inks.named(marks) });
    let girth = |index: usize| {
        let t = index as f64 / (spine.len() - 1) as f64;
        unit * (0.008 + 0.1 * (0.72 + 0.28 * (4.0 * t).min(1.0)) * libm::sin(PI / 2.0 * ((1.0 - t) / 0.55).min(1.0)))
    };
    let flank = |share: f64| {
        (0..spine.len()).map(move |index| spine[index] + tangent(spine, index).turn_90() * share * girth(index))
    };
    let strip = |one: f64, other: f64| Polygon(flank(one).chain(flank(other).rev()).collect()).path();
    let (mut diamonds, mut since) = (BezPath::new(), -0.12 * unit);
    for index in 1..spine.len() - 2 {
        since += spine[index].distance(spine[index - 1]);
        if since > 1.7 * girth(index) + 0.02 * unit {
            since = 0.0;
            let diamond = Polygon([(0.95, 0.0), (0.0, 0.6), (-0.95, 0.0), (0.0, -0.6)].map(Point::from).to_vec());
            diamonds.extend(frame_at(spine[index], tangent(spine, index) * girth(index)) * diamond.path());
        }
    }
    let pen = Stroke::round(ink, 0.015 * unit);
    let shade = if inks.one_ink.is_some() { back } else { back.darker(0.2) };
    let mut items = vec![
        Item::fill(strip(1.0, -1.0), back),
        Item::fill(strip(1.0, 0.5), shade),
        Item::fill(diamonds, marks),
        Item::stroke(strip(1.0, -1.0), pen.clone()),
    ];

    // In hundredths of a square, looking along the x axis.
    let place = frame_at(spine[0], -tangent(spine, 0) * unit / 100.0);
    let mut head = BezPath::new();
    head.move_to((-13.0, -7.2));
    head.curve_to((-8.0, -19.0), (20.0, -14.0), (21.0, 0.0));
    head.curve_to((20.0, 14.0), (-8.0, 19.0), (-13.0, 7.2));
    let tongue: BezPath =
        [3.5, -3.5].into_iter().flat_map(|fork| polyline([(20.0, 0.0), (28.0, 0.0), (33.0, fork)])).collect();
    let tongue_color = if inks.one_ink.is_some() { ink } else { inks.named("red") };
    items.extend([
        Item::stroke(place * tongue, Stroke::round(tongue_color, 0.02 * unit)),
        Item::outlined(place * head, back, pen.clone()),
    ]);
    for side in [1.0, -1.0] {
        let spot = |x: f64, y: f64, radius: f64| place * circle(Point::new(x, side * y), radius);
        items.push(Item::outlined(spot(2.0, 7.0, 5.4), inks.named("white"), Stroke::round(ink, 0.011 * unit)));
        items.extend([spot(3.4, 6.4, 2.7), spot(15.5, 2.8, 0.9)].map(|dot| Item::fill(dot, ink)));
    }
    items
}
