//! A coat of arms: a picture, or a shield composed from a field, a division, an ordinary and a charge.

use kurbo::{BezPath, Point, Rect, Vec2};
use serde_json::{Value as Json, json};

use super::inks::hatching;
use super::{Coloring, Picture, PictureRef, Pictures};
use crate::diagnostic::{Code, Findings, Spanned};
use crate::geometry::{Polygon, rounded};
use crate::scene::{Color, Item, Stroke};
use crate::spec::{Node, Read, Value, choices, read, table};

/// The shield is this wide and high; divisions and ordinaries are drawn past its edge and clipped.
const SHIELD: Rect = Rect::new(0.0, 0.0, 100.0, 118.0);

#[derive(Clone, Debug)]
pub enum Arms {
    Picture(PictureRef),
    Composed(Box<Blazon>),
}

table! {
    Blazon {
        /// The shield's tincture.
        field: Tincture,
        /// How the field is divided.
        division: Division,
        /// The tincture of the divided field's other part.
        division_tincture: Tincture,
        /// A band or a shape that lies on the field.
        ordinary: Ordinary,
        /// The ordinary's tincture.
        ordinary_tincture: Tincture,
        /// Any picture.
        charge: PictureRef,
        /// The charge's tincture. Without one it keeps its own colours.
        tincture: Tincture,
    }
}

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

choices!(Tincture {
    "or" | "gold" => Or, "argent" | "silver" => Argent, "gules" | "red" => Gules, "azure" | "blue" => Azure,
    "vert" | "green" => Vert, "purpure" | "purple" => Purpure, "sable" | "black" => Sable,
});
choices!(Division {
    "per-pale" => Pale, "per-fess" => Fess, "per-bend" => Bend, "per-bend-sinister" => BendSinister,
    "per-chevron" => Chevron, "per-saltire" => Saltire, "quarterly" => Quarterly,
});
choices!(Ordinary {
    "chief" => Chief, "base" => Base, "fess" => Fess, "pale" => Pale, "bend" => Bend, "bend-sinister" => BendSinister,
    "chevron" => Chevron, "cross" => Cross, "saltire" => Saltire, "bordure" => Bordure,
});

impl Read for Arms {
    fn read(node: &Node, key: &str, findings: &mut Findings) -> Option<Self> {
        if !matches!(&node.value, Value::Table(entries) if !entries.iter().any(|(key, _)| read::normalized(key) == "from"))
        {
            return PictureRef::read(node, key, findings).map(Self::Picture);
        }
        let blazon = Blazon::read(node, key, findings)?;
        let needs = [
            (blazon.division_tincture.get(), "division", blazon.division.is_absent()),
            (blazon.ordinary_tincture.get(), "ordinary", blazon.ordinary.is_absent()),
            (blazon.tincture.get(), "charge", blazon.charge.is_absent()),
        ];
        for (tincture, part) in
            needs.into_iter().filter_map(|(tincture, part, is_absent)| Some((tincture.filter(|_| is_absent)?, part)))
        {
            findings.add(
                Code::InvalidValue,
                &tincture.span,
                format!("this tincture is for a `{part}`, and the arms have none"),
                format!("add `{part}`, or remove the tincture"),
            );
        }
        blazon.field.required(&node.span, "field = \"azure\"", findings)?;
        Some(Self::Composed(Box::new(blazon)))
    }

    fn schema() -> Json {
        json!({ "anyOf": [PictureRef::schema(), Blazon::schema()] })
    }
}

impl Tincture {
    fn color(self) -> Color {
        Color::hex([0xf0c040, 0xf7f5ee, 0xb82a22, 0x2850a8, 0x2f7a42, 0x74368c, 0x25211f][self as usize])
    }

    /// One that stands out on it: metal on colour, colour on metal.
    fn foil(self) -> Self {
        if matches!(self, Self::Or | Self::Argent) { Self::Gules } else { Self::Or }
    }

    /// In one ink, each tincture has its customary hatching.
    fn paint(self, area: BezPath, ink: Color, paper: Option<Color>) -> Vec<Item> {
        let edge = Stroke::round(ink, 1.1);
        let Some(paper) = paper else { return vec![Item::outlined(area, self.color(), edge)] };
        let (level, upright) = (Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0));
        let ways: &[Vec2] = match self {
            Self::Argent => &[],
            Self::Or | Self::Azure => &[level],
            Self::Gules => &[upright],
            Self::Vert => &[level + upright],
            Self::Purpure => &[level - upright],
            Self::Sable => &[level, upright],
        };
        let (pitch, pen) = if self == Self::Or {
            (5.0, Stroke::round(ink, 1.3).dashed(&[0.01, 5.0]))
        } else {
            (3.2, Stroke::sharp(ink, 0.7))
        };
        let lines = ways.iter().map(|&way| Item::stroke(hatching(SHIELD, way, pitch), pen.clone())).collect();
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

fn shield() -> BezPath {
    let mut path = BezPath::new();
    path.move_to((0.0, 0.0));
    path.line_to((100.0, 0.0));
    path.line_to((100.0, 48.0));
    path.curve_to((100.0, 84.0), (78.0, 106.0), (50.0, 118.0));
    path.curve_to((22.0, 106.0), (0.0, 84.0), (0.0, 48.0));
    path.close_path();
    path
}

impl Arms {
    /// `None` means that a finding was added. A composed shield has lines of `ink` and a rim of `trim`.
    pub fn picture(
        arms: &Spanned<Self>,
        pictures: &mut Pictures<'_>,
        ink: Color,
        trim: Color,
        findings: &mut Findings,
    ) -> Option<Picture> {
        let blazon = match &arms.value {
            Self::Picture(named) => return pictures.get(named, Coloring::Natural, findings),
            Self::Composed(blazon) => blazon,
        };
        let paper = pictures.inks.one_ink.map(|(_, paper)| paper);
        let field = *blazon.field.value()?;
        let mut parts = field.paint(shield(), ink, paper);
        if let Some(division) = blazon.division.value() {
            parts.extend(blazon.division_tincture.or(field.foil()).paint(division.second_part(), ink, paper));
        }
        if let Some(ordinary) = blazon.ordinary.value() {
            parts.extend(blazon.ordinary_tincture.or(field.foil()).paint(ordinary.area(), ink, paper));
        }
        let mut items = vec![Item::clipped(shield(), parts)];
        let mut photos = Vec::new();
        if let Some(charge) = blazon.charge.value() {
            let coloring =
                blazon.tincture.value().map_or(Coloring::Natural, |tincture| Coloring::Tincture(tincture.color()));
            let room = match blazon.ordinary.value() {
                Some(Ordinary::Chief) => Rect::new(20.0, 34.0, 80.0, 92.0),
                Some(Ordinary::Bordure) => Rect::new(19.0, 17.0, 81.0, 82.0),
                _ => Rect::new(13.0, 11.0, 87.0, 85.0),
            };
            items.push(pictures.get(charge, coloring, findings)?.as_part(room, &mut photos));
        }
        items.extend(
            [Stroke::round(ink, 6.0), Stroke::round(paper.unwrap_or(trim), 3.0)].map(|rim| Item::stroke(shield(), rim)),
        );
        Some(Picture { photos, ..Picture::new("arms", SHIELD.inflate(4.0, 4.0), items) })
    }
}
