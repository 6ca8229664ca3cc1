//! A histogram of how many turns and minutes a game takes.

use kurbo::{BezPath, Insets, Point, Rect};

use super::axis::{AXIS_HEIGHT, LABEL_SIZE, format_number, round_step, ticks};
use super::heat_map::heat;
use crate::geometry::{polyline, rounded};
use crate::odds::Odds;
use crate::scene::{Color, Item, Stroke};
use crate::sheet::typography::{HALF_DIGIT_HEIGHT, Typography};
use crate::text::Align;

/// The room for labels round the bars: left, top, right and bottom.
const PADDING: Insets = Insets::new(11.0, 10.0, 3.0, 2.0 * AXIS_HEIGHT);
/// The share of all games that the bars cover. The longest are left out.
const SHOWN_SHARE: f64 = 0.99;
const MAX_BARS: f64 = 50.0;
/// The space on each side of a bar.
const BAR_MARGIN: f64 = 0.1;
/// Where the bars' colour lies on the heat map's scale.
const BAR_HEAT: f64 = 0.6;

const MAX_PERCENT_STEPS: f64 = 6.0;
/// The vertical step is chosen for a bar of at least this many percent, so that it is never zero.
const MIN_PERCENT: f64 = 0.1;
const GRID_COLOR: Color = Color::hex(0xcccccc);
const GRID_WIDTH: f64 = 0.15;
const PERCENT_LABEL_GAP: f64 = 1.5;

const MAX_TURN_STEPS: f64 = 7.0;
const TICK_LENGTH: f64 = 1.2;
const TICK_WIDTH: f64 = 0.2;
/// How far below a scale the baselines of its numbers and of its title lie.
const TURN_LABEL_DROP: f64 = 5.0;
const TITLE_DROP: f64 = 9.5;

/// A dashed line at the length within which some share of games end.
struct Marker {
    label: &'static str,
    share: f64,
    /// How far the line rises above the bars. The heights differ so that the labels do not collide.
    rise: f64,
}

const MARKERS: [Marker; 2] =
    [Marker { label: "odds_median", share: 0.5, rise: 7.5 }, Marker { label: "odds_p90", share: 0.9, rise: 3.0 }];
const MARKER_WIDTH: f64 = 0.25;
const MARKER_DASHES: [f64; 2] = [1.2, 0.8];
/// How far a marker's label begins to the left of the top of its line, and above it.
const MARKER_LABEL_OFFSET: f64 = 1.0;

pub fn draw(odds: &Odds, area: Rect, typography: &Typography<'_>) -> Vec<Item> {
    let Some(histogram) = Histogram::new(odds, area) else { return Vec::new() };
    let mut items = histogram.percent_axis(typography);
    items.push(histogram.bars());
    let (language, foot) = (typography.language, histogram.plot.y1);
    items.extend(histogram.time_axis(foot, 1.0, &language.label("odds_turns", &[]), typography));
    let minutes = language.label("odds_minutes", &[("seconds", &format_number(odds.seconds_per_turn, language))]);
    items.extend(histogram.time_axis(area.y1 - AXIS_HEIGHT, odds.minutes_of(1.0), &minutes, typography));
    for marker in MARKERS {
        items.extend(histogram.marker(&marker, odds, area.x1, typography));
    }
    items
}

struct Histogram {
    /// The area of the bars, without the labels.
    plot: Rect,
    turns_per_bar: f64,
    /// The percentage of games in each bar.
    percents: Vec<f64>,
    /// The distance between grid lines, and the value of the highest.
    percent_step: f64,
    max_percent: f64,
}

impl Histogram {
    /// Sorts the games into bars. Returns `None` if too many of them never end.
    fn new(odds: &Odds, area: Rect) -> Option<Self> {
        let longest = odds.lengths.percentile(SHOWN_SHARE)? as f64;
        // A bar holds whole rounds, so that it has as many turns of each player.
        let players = odds.win.len() as f64;
        let turns_per_bar = (longest / MAX_BARS / players).ceil() * players;
        let percent =
            |bar: u32| 100.0 * odds.lengths.share(f64::from(bar) * turns_per_bar, f64::from(bar + 1) * turns_per_bar);
        let percents: Vec<_> = (0..(longest / turns_per_bar).ceil() as u32).map(percent).collect();
        let tallest = percents.iter().copied().fold(0.0, f64::max);
        let percent_step = round_step(tallest.max(MIN_PERCENT) / MAX_PERCENT_STEPS);
        let max_percent = (tallest.max(percent_step) / percent_step).ceil() * percent_step;
        Some(Self { plot: area - PADDING, turns_per_bar, percents, percent_step, max_percent })
    }

    fn max_turns(&self) -> f64 {
        self.turns_per_bar * self.percents.len() as f64
    }

    fn x(&self, turns: f64) -> f64 {
        self.plot.x0 + self.plot.width() * turns / self.max_turns()
    }

    fn y(&self, percent: f64) -> f64 {
        self.plot.y1 - self.plot.height() * percent / self.max_percent
    }

    fn bars(&self) -> Item {
        let mut path = BezPath::new();
        for (index, &percent) in self.percents.iter().enumerate() {
            let left = self.x(index as f64 * self.turns_per_bar) + BAR_MARGIN;
            let right = self.x((index + 1) as f64 * self.turns_per_bar) - BAR_MARGIN;
            path.extend(rounded(Rect::new(left, self.y(percent), right, self.plot.y1), 0.0));
        }
        Item::fill(path, heat(BAR_HEAT))
    }

    /// Draws the grid lines, each with its percentage on the left.
    fn percent_axis(&self, typography: &Typography<'_>) -> Vec<Item> {
        let mut items = Vec::new();
        for percent in ticks(self.percent_step, (self.max_percent / self.percent_step).round() as u32) {
            let y = self.y(percent);
            let line = polyline([(self.plot.x0, y), (self.plot.x1, y)]);
            items.push(Item::stroke(line, Stroke::sharp(GRID_COLOR, GRID_WIDTH)));
            let label = typography.plain(&(format_number(percent, typography.language) + "%"), typography.body());
            let anchor = Point::new(self.plot.x0 - PERCENT_LABEL_GAP, y + HALF_DIGIT_HEIGHT * LABEL_SIZE);
            items.extend(label.at(anchor, LABEL_SIZE, Align::End));
        }
        items
    }

    /// Draws a scale with its title under the bars. A turn counts as `per_turn` on it.
    fn time_axis(&self, y: f64, per_turn: f64, title: &str, typography: &Typography<'_>) -> Vec<Item> {
        let (end, pen) = (self.max_turns() * per_turn, Stroke::sharp(typography.theme.colors.ink, TICK_WIDTH));
        let step = round_step((end / MAX_TURN_STEPS).max(per_turn));
        let mut items = vec![Item::stroke(polyline([(self.plot.x0, y), (self.plot.x1, y)]), pen.clone())];
        for value in ticks(step, (end / step) as u32) {
            let x = self.x(value / per_turn);
            items.push(Item::stroke(polyline([(x, y), (x, y + TICK_LENGTH)]), pen.clone()));
            let label = typography.plain(&format_number(value, typography.language), typography.body());
            items.extend(label.at(Point::new(x, y + TURN_LABEL_DROP), LABEL_SIZE, Align::Center));
        }
        let (anchor, style) = (Point::new(self.plot.center().x, y + TITLE_DROP), typography.body().italic());
        items.extend(typography.line(title, style, anchor, self.plot.width(), LABEL_SIZE, Align::Center));
        items
    }

    /// Draws a marker. Its label moves left if it would run past `right_edge`.
    fn marker(&self, marker: &Marker, odds: &Odds, right_edge: f64, typography: &Typography<'_>) -> Vec<Item> {
        let turns = odds.lengths.percentile(marker.share).unwrap_or(0);
        let (x, top) = (self.x(turns as f64), self.plot.y0 - marker.rise);
        let pen = Stroke::sharp(typography.theme.colors.ink, MARKER_WIDTH).dashed(&MARKER_DASHES);
        let mut items = vec![Item::stroke(polyline([(x, top), (x, self.plot.y1)]), pen)];
        let text = typography.language.label(marker.label, &[("turns", &turns.to_string())]);
        let label = typography.plain(&text, typography.body().italic());
        let left = (x - MARKER_LABEL_OFFSET).min(right_edge - label.width() * LABEL_SIZE);
        items.extend(label.at(Point::new(left, top - MARKER_LABEL_OFFSET), LABEL_SIZE, Align::Start));
        items
    }
}
