//! A track along a line of the user's own drawing, which is also the board's background.

use kurbo::{Point, Rect};

use crate::design::DrawnPath;
use crate::diagnostic::{Code, Findings};
use crate::game::Race;
use crate::geometry::{Drawn, Flaw, Track, Unfit, Wishes, fitted, mapping};
use crate::picture::{Coloring, Pictures};
use crate::sheet::canvas::Canvas;

/// The drawing covers the sheet if it keeps this share of its area by that. Otherwise it is shown whole.
const LEAST_KEPT: f64 = 0.8;
/// The page of the drawing, in shares of its width and height.
const PAGE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// Lays the squares along the line, and tells the canvas where the drawing lies. `None` means that a finding was added.
pub fn lay_out(
    race: &Race,
    path: &DrawnPath,
    canvas: &mut Canvas<'_>,
    wishes: &Wishes,
    pictures: &mut Pictures<'_>,
    findings: &mut Findings,
) -> Option<Track> {
    let (span, is_loop) = (&path.drawing.from.span, race.laps.is_some());
    let page = pictures.get(&path.drawing, Coloring::Natural, findings)?.with_whole_page().bounds;
    let trace = findings.take(pictures.trace(&path.drawing.from, &path.line))?;
    if trace.is_closed != is_loop {
        let (fault, remedy) = if is_loop {
            ("has two ends, and a loop has none", "join its ends in the drawing, or remove `layout`")
        } else {
            (
                "is closed, so it has no start and no goal",
                "to play in laps, add: layout = \"loop\"; or cut it open in the drawing",
            )
        };
        findings.add(Code::InvalidValue, span, format!("the line `{}` {fault}", path.line), remedy);
        return None;
    }
    let (inside, area) = (canvas.inside, canvas.area);
    let on = |place: Rect| {
        let line: Vec<Point> = trace.points.iter().map(|&point| mapping(PAGE, place) * point).collect();
        let drawn = Drawn { cells: race.squares().len(), line: &line, is_loop, wishes };
        drawn.track(area).map(|track| (track, place))
    };
    let whole = fitted(page, inside);
    let kept = whole.area() / inside.area();
    let covering = (kept >= LEAST_KEPT).then(|| Rect::from_center_size(inside.center(), whole.size() / kept));
    match covering.and_then(|place| on(place).ok()).map_or_else(|| on(whole), Ok) {
        Ok((track, place)) => {
            canvas.map = Some(place);
            Some(track)
        }
        Err(unfit) => {
            let (fault, remedy) = explained(unfit, whole);
            findings.add(Code::InvalidValue, span, format!("the line `{}` {fault}", path.line), remedy);
            None
        }
    }
}

/// Says what is wrong with a line and where, and what to do. `place` is that of the drawing.
fn explained(unfit: Unfit, place: Rect) -> (String, &'static str) {
    let at = |point: Point| {
        let Point { x, y } = mapping(place, PAGE) * point;
        let (x, y) = (x.clamp(0.0, 1.0), y.clamp(0.0, 1.0));
        format!(
            "at {:.0}% of the drawing's width from the left and {:.0}% of its height from the top",
            100.0 * x,
            100.0 * y
        )
    };
    match unfit {
        Unfit::Crossing(point) => {
            (format!("crosses itself {}", at(point)), "lead it round, since squares cannot lie over each other")
        }
        Unfit::TooLong => ("is too long for the sheet".into(), "shorten it, or use a larger paper"),
        Unfit::NoRoomForPanel => {
            ("leaves no room for the title".into(), "keep a corner of the drawing free of the line")
        }
        Unfit::Pinch(pinch, band) => {
            let (fault, remedy) = match pinch.flaw {
                Flaw::Bend => ("bends too tightly", "make that bend wider, or use more squares"),
                Flaw::Nearness => ("comes too near to itself", "move the two stretches apart, or use more squares"),
                Flaw::Edge => ("comes too near to the edge", "move it further in, or make the drawing's page larger"),
            };
            (format!("{fault} for squares of {band:.0} mm, {}", at(pinch.at)), remedy)
        }
    }
}
