//! Finds a named line in the user's SVG, and says where on the drawing's page it runs.
//!
//! The line is copied with the groups round it, but without their styles, into a drawing of its own. So usvg works out
//! its transforms and units even if it is hidden or has no stroke.

use kurbo::{Affine, BezPath, PathEl, Point};
use quick_xml::escape::escape;
use resvg::usvg::roxmltree::{Document, Node};
use resvg::usvg::{self, Group};

use super::foreign::Foreign;
use super::unsupported::Warnings;
use super::{plain, shapes};
use crate::diagnostic::{Code, Diagnostic, joined, nearest};

const SHAPES: [&str; 7] = ["path", "polyline", "polygon", "line", "rect", "circle", "ellipse"];
/// What lies in these elements is not drawn where it stands.
const NOT_DRAWN: [&str; 6] = ["defs", "symbol", "clipPath", "mask", "marker", "pattern"];
/// The attributes that say where something lies.
const GEOMETRY: [&str; 20] = [
    "d",
    "points",
    "x",
    "y",
    "x1",
    "y1",
    "x2",
    "y2",
    "cx",
    "cy",
    "r",
    "rx",
    "ry",
    "width",
    "height",
    "viewBox",
    "preserveAspectRatio",
    "transform",
    "transform-origin",
    "font-size",
];
/// An error lists at most this many names.
const MOST_LISTED: usize = 12;
/// How far the points may stray from the curve, and how near two ends must be to meet, as shares of the page.
const TOLERANCE: f64 = 5e-5;
const SAME_END: f64 = 4e-3;

/// A line in a drawing.
#[derive(Clone, Debug)]
pub struct Trace {
    /// Two or more, in shares of the page's width and height. If the line is closed, its last point is its first.
    pub points: Vec<Point>,
    pub is_closed: bool,
}

impl Foreign<'_> {
    /// Finds the line whose id or Inkscape label is `name`, or the only line in a group of that name.
    pub fn trace(&self, text: &str, name: &str) -> Result<Trace, Diagnostic> {
        let document = self.parse_xml(text.trim_start())?;
        let shape = self.shape(&document, name)?;
        let is_shape = |node: &Node<'_, '_>| SHAPES.contains(&node.tag_name().name());
        // Rewriting turns styles into attributes. It copies shapes only into <defs>, and keeps their order.
        let rank = drawn(document.root()).filter(is_shape).position(|node| node == shape);
        let plain = plain::rewrite(&document, &mut Warnings::default()).map(|plain| plain.text).unwrap_or_default();
        let path = Document::parse(&plain).ok().and_then(|plain| {
            let alone = alone(drawn(plain.root()).filter(is_shape).nth(rank?)?);
            let tree = super::parse(&alone, &|_| None).ok()?;
            let size = tree.size();
            first_path(
                tree.root(),
                Affine::scale_non_uniform(1.0 / f64::from(size.width()), 1.0 / f64::from(size.height())),
            )
        });
        let unfit = |fault: &str, help| self.fault(Code::BadFile, &format!("has a line `{name}` that {fault}"), help);
        let mut pieces = path.as_ref().map(pieces).unwrap_or_default();
        if pieces.len() > 1 {
            let help = "join the pieces into one line, or delete all but one; if it is the outline of a stroke, save the stroke itself";
            return Err(unfit(&format!("is in {} separate pieces", pieces.len()), help));
        }
        let mut points =
            pieces.pop().ok_or_else(|| unfit("has no length", "draw it as one line from start to goal"))?;
        let (first, last) = (points[0], points.len() - 1);
        let is_closed = last > 1 && first.distance(points[last]) < SAME_END;
        if is_closed {
            points[last] = first;
        }
        Ok(Trace { points, is_closed })
    }

    fn shape<'a, 'input>(&self, document: &'a Document<'input>, name: &str) -> Result<Node<'a, 'input>, Diagnostic> {
        let shapes = |node: Node<'a, 'input>| drawn(node).filter(|node| SHAPES.contains(&node.tag_name().name()));
        let find = |is_it: &dyn Fn(&str) -> bool| drawn(document.root()).find(|&node| names(node).any(is_it));
        let Some(named) = find(&|other| other == name).or_else(|| find(&|other| loose(other) == loose(name))) else {
            let mut lines: Vec<_> = drawn(document.root()).filter(|&node| shapes(node).take(2).count() == 1).collect();
            // Drawing programs number what the user has not named.
            lines.sort_by_key(|&node| names(node).all(|name| name.ends_with(|last: char| last.is_ascii_digit())));
            let known: Vec<&str> = lines.into_iter().filter_map(|node| names(node).next()).collect();
            return Err(self.fault(Code::UnknownName, &format!("has no line called `{name}`"), &choices(name, &known)));
        };
        let help = "give the name to the one line that the squares are to follow";
        match shapes(named).collect::<Vec<_>>()[..] {
            [shape] => Ok(shape),
            [] => Err(self.fault(Code::BadFile, &format!("has a `{name}` that is not a line"), help)),
            ref all => Err(self.fault(Code::BadFile, &format!("has a group `{name}` of {} lines", all.len()), help)),
        }
    }
}

/// Lists an element and all that is drawn within it, in their order.
fn drawn<'a, 'input>(node: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    let hides = |node: Node<'_, '_>| {
        node.is_element() && (NOT_DRAWN.contains(&node.tag_name().name()) || plain::leaves_out(node))
    };
    node.descendants().filter(move |node| node.is_element() && !node.ancestors().any(hides))
}

/// Lists the label that a drawing program shows for an element, and then its id.
fn names<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    let label = node.attributes().find(|attribute| matches!(attribute.name(), "label" | "data-name"));
    label.map(|label| label.value()).into_iter().chain(node.attribute("id"))
}

/// Drops what programs change in a name when they make an id of it.
fn loose(name: &str) -> String {
    name.to_lowercase().replace([' ', '_', '-'], "")
}

/// Says which names there are.
fn choices(name: &str, known: &[&str]) -> String {
    let naming = "in Inkscape, give the line a label under Layers and Objects; in Figma, name its layer and export with \"Include id attribute\"";
    let mut listed: Vec<String> = known.iter().take(MOST_LISTED).map(|name| format!("`{name}`")).collect();
    if known.len() > MOST_LISTED {
        listed.push(format!("{} more", known.len() - MOST_LISTED));
    }
    match nearest(name, known) {
        _ if known.is_empty() => format!("no line in it has a name; {naming}"),
        Some(near) => format!("did you mean `{near}`? Its lines are {}", joined(listed, "and")),
        None => format!("its lines are {}; {naming}", joined(listed, "and")),
    }
}

/// Writes an SVG of a shape and the elements round it, with nothing but their geometry.
fn alone(shape: Node<'_, '_>) -> String {
    shape.ancestors().filter(Node::is_element).fold(String::new(), |inner, node| {
        let tag = if node == shape || node.has_tag_name("svg") { node.tag_name().name() } else { "g" };
        let kept = node.attributes().filter(|attribute| GEOMETRY.contains(&attribute.name()));
        let attributes: String = kept.map(|kept| format!(" {}=\"{}\"", kept.name(), escape(kept.value()))).collect();
        format!("<{tag} xmlns=\"http://www.w3.org/2000/svg\" stroke=\"black\"{attributes}>{inner}</{tag}>")
    })
}

fn first_path(group: &Group, transform: Affine) -> Option<BezPath> {
    let transform = transform * shapes::affine(group.transform());
    group.children().iter().find_map(|node| match node {
        usvg::Node::Group(group) => first_path(group, transform),
        usvg::Node::Path(path) => Some(transform * shapes::outline(path.data())),
        _ => None,
    })
}

/// Flattens a path into its pieces. One that begins where the last ended goes on from it.
fn pieces(path: &BezPath) -> Vec<Vec<Point>> {
    let mut pieces: Vec<Vec<Point>> = Vec::new();
    // A line far off the page would take very many points.
    let tolerance = TOLERANCE * path.control_box().size().max_side().max(1.0);
    kurbo::flatten(path, tolerance, |element| match (element, pieces.last_mut()) {
        (PathEl::MoveTo(point), Some(piece)) if piece[piece.len() - 1].distance(point) < SAME_END => {}
        (PathEl::MoveTo(point), _) => pieces.push(vec![point]),
        (PathEl::LineTo(point), Some(piece)) => piece.push(point),
        (PathEl::ClosePath, Some(piece)) => piece.push(piece[0]),
        _ => {}
    });
    pieces.retain(|piece| {
        piece.iter().all(|point| point.is_finite()) && piece.iter().any(|point| point.distance(piece[0]) > SAME_END)
    });
    pieces
}
