//! A coat of arms: a picture, or a shield composed from a field, a division, an ordinary and charges.

use kurbo::{BezPath, PathEl, Point, Rect, Vec2};

use super::inks::hatching;
use super::{Coloring, Picture, PictureRef, Pictures, charges};
use crate::diagnostic::Findings;
use crate::geometry::{Polygon, fitted, rounded};
use crate::scene::{Color, Group, Item, Stroke};

/// The shield's box. Divisions and ordinaries are drawn past its edge and then clipped.
const SHIELD: Rect = Rect::new(0.0, 0.0, 100.0, 118.0);
/// In one ink, a charge has a blank rim that is this share of its longer side wide.
const CHARGE_RIM: f64 = 0.04;

/// A coat of arms, given as a ready picture or as the parts of a shield.
#[derive(Clone, Debug)]
pub enum Arms {
    Picture(PictureRef),
    Composed(Shield),
}

/// A shield in the terms of heraldry, in which a colour is called a tincture.
#[derive(Clone, Debug)]
pub struct Shield {
    /// The colour of the shield itself.
    pub field: Tincture,
    /// How the shield is split in two, and the colour of the second part.
    pub division: Option<(Division, Tincture)>,
    /// A band or a shape across the shield.
    pub ordinary: Option<(Ordinary, Tincture)>,
    /// The picture on the shield. Without a tincture it keeps its own colours.
    pub charge: Option<(PictureRef, Option<Tincture>)>,
    /// How many times the charge is shown.
    pub count: u8,
}

/// A heraldic colour. In order, these are gold, silver, red, blue, green, purple and black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tincture {
    Or,
    Argent,
    Gules,
    Azure,
    Vert,
    Purpure,
    Sable,
}

/// A way to split the shield. A pale is vertical, a fess horizontal, a bend diagonal, and a saltire an X.
#[derive(Clone, Copy, Debug)]
pub enum Division {
    Pale,
    Fess,
    Bend,
    BendSinister,
    Chevron,
    Saltire,
    Quarterly,
}

/// A band on the shield. A chief lies along the top, a base along the bottom, and a bordure around the edge. The others
/// run like the [`Division`] of the same name, or form a cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ordinary {
    Chief,
    Base,
    Fess,
    Pale,
    Bend,
    BendSinister,
    Chevron,
    Cross,
    Saltire,
    Bordure,
}

impl Tincture {
    fn color(self) -> Color {
        Color::hex(match self {
            Self::Or => 0xf0c040,
            Self::Argent => 0xf7f5ee,
            Self::Gules => 0xb82a22,
            Self::Azure => 0x2850a8,
            Self::Vert => 0x2f7a42,
            Self::Purpure => 0x74368c,
            Self::Sable => 0x25211f,
        })
    }

    /// Gives a tincture that stands out on this one: gold on a colour, and red on gold or silver.
    pub fn contrasting(self) -> Self {
        if matches!(self, Self::Or | Self::Argent) { Self::Gules } else { Self::Or }
    }

    /// Fills an area with this tincture. `paper` is given when printing in one ink, and the area is then filled with
    /// the tincture's traditional hatching instead.
    fn paint(self, area: BezPath, ink: Color, paper: Option<Color>) -> Vec<Item> {
        let edge = Stroke::round(ink, 1.1);
        let Some(paper) = paper else { return vec![Item::outlined(area, self.color(), edge)] };
        let (horizontal, vertical) = (Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0));
        let directions: &[Vec2] = match self {
            Self::Argent => &[],
            Self::Or | Self::Azure => &[horizontal],
            Self::Gules => &[vertical],
            Self::Vert => &[horizontal + vertical],
            Self::Purpure => &[horizontal - vertical],
            Self::Sable => &[horizontal, vertical],
        };
        // Gold is shown as dots, which are drawn as lines of very short dashes.
        let (spacing, pen) = if self == Self::Or {
            (5.0, Stroke::round(ink, 1.3).dashed(&[0.01, 5.0]))
        } else {
            (3.2, Stroke::sharp(ink, 0.7))
        };
        let lines = directions
            .iter()
            .map(|&direction| Item::stroke(hatching(SHIELD, direction, spacing), pen.clone()))
            .collect();
        vec![Item::outlined(area.clone(), paper, edge), Item::clipped(area, lines)]
    }
}

fn polygons(corners: &[&[(i16, i16)]]) -> BezPath {
    corners
        .iter()
        .flat_map(|corners| Polygon(corners.iter().map(|&(x, y)| Point::new(x.into(), y.into())).collect()).path())
        .collect()
}

impl Division {
    /// Returns the area that takes the second tincture.
    fn second_part(self) -> BezPath {
        polygons(match self {
            Self::Pale => &[&[(50, -9), (109, -9), (109, 129), (50, 129)]],
            Self::Fess => &[&[(-9, 54), (109, 54), (109, 129), (-9, 129)]],
            Self::Bend => &[&[(-9, -10), (120, 129), (-9, 129)]],
            Self::BendSinister => &[&[(109, -10), (-20, 129), (109, 129)]],
            Self::Chevron => &[&[(50, 38), (130, 129), (-30, 129)]],
            Self::Saltire => &[&[(-9, -10), (50, 54), (-9, 118)], &[(109, -10), (50, 54), (109, 118)]],
            Self::Quarterly => {
                &[&[(50, -9), (109, -9), (109, 54), (50, 54)], &[(-9, 54), (50, 54), (50, 129), (-9, 129)]]
            }
        })
    }
}

impl Ordinary {
    fn area(self) -> BezPath {
        polygons(match self {
            Self::Chief => &[&[(-9, -9), (109, -9), (109, 28), (-9, 28)]],
            Self::Base => &[&[(-9, 86), (109, 86), (109, 129), (-9, 129)]],
            Self::Fess => &[&[(-9, 37), (109, 37), (109, 71), (-9, 71)]],
            Self::Pale => &[&[(34, -9), (66, -9), (66, 129), (34, 129)]],
            Self::Bend => &[&[(9, -10), (129, 119), (101, 129), (-19, 0)]],
            Self::BendSinister => &[&[(91, -10), (-29, 119), (-1, 129), (119, 0)]],
            Self::Chevron => &[&[(50, 30), (119, 99), (119, 129), (50, 60), (-19, 129), (-19, 99)]],
            Self::Cross => &[&[
                (39, -9),
                (61, -9),
                (61, 40),
                (109, 40),
                (109, 62),
                (61, 62),
                (61, 129),
                (39, 129),
                (39, 62),
                (-9, 62),
                (-9, 40),
                (39, 40),
            ]],
            Self::Saltire => &[&[
                (5, -10),
                (50, 39),
                (95, -10),
                (114, 0),
                (64, 54),
                (119, 114),
                (100, 123),
                (50, 69),
                (0, 123),
                (-19, 114),
                (36, 54),
                (-14, 0),
            ]],
            Self::Bordure => {
                let inner = crate::geometry::mapping(SHIELD, Rect::new(10.0, 10.0, 90.0, 106.0)) * shield();
                return rounded(SHIELD.inflate(9.0, 9.0), 0.0).into_iter().chain(inner.reverse_subpaths()).collect();
            }
        })
    }
}

/// Returns the shield's outline.
pub(super) fn shield() -> BezPath {
    let mut path = BezPath::new();
    path.move_to((0.0, 0.0));
    path.line_to((100.0, 0.0));
    path.line_to((100.0, 48.0));
    path.curve_to((100.0, 84.0), (78.0, 106.0), (50.0, 118.0));
    path.curve_to((22.0, 106.0), (0.0, 84.0), (0.0, 48.0));
    path.close_path();
    path
}

/// Fills everything that the outlines of `items` enclose, holes included, and a `rim` round it.
fn backing(items: &[Item], paper: Color, rim: f64) -> Vec<Item> {
    let mut blanks = Vec::new();
    for item in items {
        match item {
            Item::Shape(shape) => {
                for outline in shape.path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
                    blanks.push(Item::outlined(
                        outline.iter().copied().collect(),
                        paper,
                        Stroke::round(paper, 2.0 * rim),
                    ));
                }
            }
            Item::Group(group) => {
                let items = backing(&group.items, paper, rim / group.transform.determinant().abs().sqrt());
                blanks.push(Item::Group(Group {
                    transform: group.transform,
                    clip: group.clip.clone(),
                    ..Group::of(items)
                }));
            }
            Item::Use(symbol, transform) => {
                blanks.push(Item::moved(
                    *transform,
                    backing(&symbol.items, paper, rim / transform.determinant().abs().sqrt()),
                ));
            }
            Item::Image(..) | Item::Text(_) => {}
        }
    }
    blanks
}

impl Arms {
    /// Draws the arms, or adds a finding and returns `None`. A composed shield has lines of `ink` and a rim of `trim`.
    pub fn picture(
        &self,
        pictures: &mut Pictures<'_>,
        ink: Color,
        trim: Color,
        findings: &mut Findings,
    ) -> Option<Picture> {
        let arms = match self {
            Self::Picture(named) => return pictures.get(named, Coloring::Natural, findings),
            Self::Composed(arms) => arms,
        };
        let paper = pictures.inks.one_ink.map(|(_, paper)| paper);
        let field = arms.field;
        let mut parts = field.paint(shield(), ink, paper);
        if let Some((division, tincture)) = arms.division {
            parts.extend(tincture.paint(division.second_part(), ink, paper));
        }
        if let Some((ordinary, tincture)) = arms.ordinary {
            parts.extend(tincture.paint(ordinary.area(), ink, paper));
        }
        let mut items = vec![Item::clipped(shield(), parts)];
        let mut photos = Vec::new();
        if let Some((charge, tincture)) = &arms.charge {
            let coloring = tincture.map_or(Coloring::Natural, |tincture| Coloring::Tincture(tincture.color()));
            let charge = pictures.get(charge, coloring, findings)?;
            let rim = CHARGE_RIM * charge.bounds.size().max_side();
            for room in charges::places(arms.count, arms.ordinary.map(|(ordinary, _)| ordinary)) {
                // Line art has no fill, so the field's hatching would show through it.
                if let Some(paper) = paper {
                    let transform = charge.transform(fitted(charge.bounds, room), false);
                    let blank = Item::moved(transform, backing(&charge.symbol.items, paper, rim));
                    items.push(Item::clipped(shield(), vec![blank]));
                }
                items.push(charge.as_part(room, &mut photos));
            }
        }
        items.extend(
            [Stroke::round(ink, 6.0), Stroke::round(paper.unwrap_or(trim), 3.0)].map(|rim| Item::stroke(shield(), rim)),
        );
        Some(Picture { photos, ..Picture::new("arms", SHIELD.inflate(4.0, 4.0), items) })
    }
}
