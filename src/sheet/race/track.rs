//! The track as a whole: where it lies, and what lies under it.

use kurbo::{Affine, Rect, Vec2};

use super::style;
use crate::design::{Design, TrackLayout};
use crate::diagnostic::{Code, Findings};
use crate::game::Race;
use crate::geometry::{Fork, Polygon, Ring, Serpentine, Spiral, Track, Winding, Wishes};
use crate::play::Branch;
use crate::scene::{Item, Shape, Stroke};
use crate::sheet::canvas::Canvas;
use crate::sheet::decor;
use crate::theme::{BackdropStyle, SquareStyle};

/// Before a track is laid out, its squares are guessed to cover this share of the area...
const LIKELY_COVER: f64 = 0.7;
/// ...and to be no wider than this share of its shorter side.
const LIKELY_WIDEST: f64 = 0.23;
/// A square sticks out of the track's ground if a corner lies further outside than this, in millimetres.
const OVERHANG: f64 = 0.5;
/// The opacity of the paper under the panel, where the board has a background picture.
const PANEL_OPACITY: f64 = 0.93;
/// How far a road's shadow falls, in widths of a band that counts as no wider than this many millimetres.
const SHADOW: Vec2 = Vec2::new(0.016, 0.028);
const WIDEST_SHADOWED: f64 = 32.0;
const SHADOW_OPACITY: f64 = 0.3;

/// Lays the squares out on the canvas. It gives `None` if they do not fit, and a finding says so.
pub fn lay_out(
    race: &Race,
    canvas: &Canvas<'_>,
    design: &Design,
    wishes: &Wishes,
    has_round_turns: bool,
    findings: &mut Findings,
) -> Option<Track> {
    let (cells, squares) = (race.squares().len(), usize::from(race.goal));
    let within = |area: Rect| match design.track {
        TrackLayout::Spiral { shape, direction } => Spiral { cells, shape, direction }.track(area),
        TrackLayout::Serpentine { columns, direction } => Some(
            Serpentine { squares, has_start_field: race.start == 0, columns, direction, has_round_turns }.track(area),
        ),
        TrackLayout::Winding { seed } => Winding { cells, forks: &forks(race), seed, wishes }.track(area),
        TrackLayout::Loop { shape, direction } => Some(Ring { cells, shape, direction, wishes }.track(area)),
    };
    // Half of the outer wall lies outside the track. Its width depends on the squares', which must be guessed.
    let band =
        (LIKELY_COVER * canvas.area.area() / cells as f64).sqrt().min(LIKELY_WIDEST * canvas.area.size().min_side());
    let area = canvas.area.inset(-decor::wall_width(&design.theme, band) / 2.0);
    let track = within(area).and_then(|track| match canvas.narrowed_for_ornaments(area, &covered_with_panel(&track)) {
        Some(narrower) if track.land.is_none() => within(narrower),
        _ => Some(track),
    });
    if track.is_none() {
        let remedy = match design.track {
            TrackLayout::Winding { .. } if race.branches.is_empty() => {
                "choose another `seed` or paper, or have fewer landmarks"
            }
            TrackLayout::Winding { .. } => "choose another `seed` or paper, or have fewer branches or landmarks",
            _ => "choose another paper or shape",
        };
        findings.add(
            Code::InvalidValue,
            design.print.size_blame(&race.blame.track),
            format!("a track of {} squares cannot be laid out on this paper", race.goal),
            remedy,
        );
    }
    track
}

fn forks(race: &Race) -> Vec<Fork> {
    let cell = |square| usize::from(square - race.start);
    let fork = |branch: &Branch| Fork { from: cell(branch.from), to: cell(branch.to), squares: branch.length.into() };
    race.branches.iter().map(fork).collect()
}

/// Lists the parts of the page where the track hides the backdrop.
pub fn covered(track: &Track) -> Vec<Polygon> {
    if track.land.is_some() && !track.panel.is_enclosed {
        return track.cells.iter().map(|cell| cell.polygon.clone()).collect();
    }
    let ground = Polygon::of(&track.ground);
    let sticks_out = |square: &Polygon| {
        square.0.iter().step_by(2).any(|&corner| !ground.contains(corner) && ground.clearance(corner) < -OVERHANG)
    };
    // Only the first few squares can stick out of what the track encloses.
    let mut covered: Vec<_> = track.cells.iter().map(|cell| cell.polygon.clone()).take_while(sticks_out).collect();
    covered.push(ground);
    covered
}

/// Lists what the track covers, and the room of a panel that lies outside it.
fn covered_with_panel(track: &Track) -> Vec<Polygon> {
    let mut covered = covered(track);
    if !track.panel.is_enclosed {
        covered.push(track.panel.room.clone());
    }
    covered
}

/// Draws the shadow that lifts a road off the land round it.
pub fn shadow(track: &Track, wall: f64, design: &Design) -> Option<Item> {
    let theme = &design.theme;
    let is_on_paper = design.background.is_none() && theme.backdrop.style == BackdropStyle::None;
    if track.land.is_none() || is_on_paper || theme.squares == SquareStyle::Stones {
        return None;
    }
    let path = Affine::translate(SHADOW * track.band.min(WIDEST_SHADOWED)) * track.ground.clone();
    let shadow = Item::stroke(path, Stroke::round(theme.colors.ink, wall));
    Some(if theme.inks.has_colors() { shadow.faded(SHADOW_OPACITY) } else { shadow })
}

/// Draws the paper under the squares and the panel.
pub fn ground(track: &Track, design: &Design) -> Item {
    let theme = &design.theme;
    if design.background.is_none() || track.land.is_some() {
        return Item::fill(track.ground.clone(), style::of(theme).paper(&track.panel, theme));
    }
    // A background picture shows through the squares, so they are cut out of the paper.
    let mut path = track.ground.clone();
    path.extend(track.cells.iter().flat_map(|cell| &cell.outline));
    let paper =
        Shape { path, fill: Some(theme.colors.paper.into()), is_even_odd: true, stroke: None, opacity: PANEL_OPACITY };
    Item::clipped(track.ground.clone(), vec![Item::Shape(paper)])
}
