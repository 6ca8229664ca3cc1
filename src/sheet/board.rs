//! What the boards of a race and of a maze have in common.

use kurbo::Point;

use super::canvas::Canvas;
use super::figures::Figures;
use super::panel::PanelSite;
use super::pieces::Inventory;
use crate::diagnostic::{Code, Findings, Span};
use crate::geometry::Polygon;
use crate::scene::Item;

/// The width of the disc that a square must hold for a piece to stand in it, in millimetres.
const PIECE: f64 = 20.0;

/// A square as it lies on the board.
#[derive(Clone, Debug)]
pub struct Placed {
    pub center: Point,
    pub outline: Polygon,
}

/// A track or a maze, drawn but still without its panel, backdrop and frame.
pub struct DrawnBoard<'a> {
    pub canvas: Canvas<'a>,
    pub items: Vec<Item>,
    /// What lies over `items` on the solution sheet, if there is to be one.
    pub solution: Option<Item>,
    /// The parts of the page where the board hides the backdrop.
    pub covered: Vec<Polygon>,
    pub panel: PanelSite,
    pub squares: Vec<Placed>,
    /// The pictures of squares, pieces and moves that the rules can show.
    pub figures: Figures,
    pub inventory: Inventory,
}

/// Reports squares that are too small for a piece. `width` is that of the largest disc in the smallest square.
pub fn check_room(width: f64, blame: &Span, findings: &mut Findings) {
    if width < PIECE {
        findings.add(
            Code::SmallSquare,
            blame,
            format!("the smallest square holds a disc of {} mm, and a piece needs {PIECE} mm", (10.0 * width).floor() / 10.0),
            "use fewer squares or a larger paper; to play with small counters or a pencil, add allow = [\"small-square\"]",
        );
    }
}
