//! Recolouring: by the theme, by a player's colour, in a tincture, or in one ink with hatching.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use kurbo::{BezPath, Point, Rect, Shape as _, Vec2};

use crate::files::builtin;
use crate::fingerprint::Fingerprint;
use crate::scene::{Color, Group, Item, Paint, Shape, Stroke};

/// The colours that our own pictures are drawn in, by name.
pub static DRAWN_IN: LazyLock<BTreeMap<String, Color>> = LazyLock::new(|| {
    let table: BTreeMap<String, String> =
        builtin::bytes("pictures/inks.toml").and_then(|bytes| toml::from_slice(bytes).ok()).unwrap_or_default();
    table
        .into_iter()
        .filter_map(|(name, hex)| Some((name, Color::hex(u32::from_str_radix(hex.strip_prefix('#')?, 16).ok()?))))
        .collect()
});

/// The same colours, in a list that is quick to search.
static NAMES: LazyLock<Vec<(Color, &str)>> =
    LazyLock::new(|| DRAWN_IN.iter().map(|(name, color)| (*color, name.as_str())).collect());

/// In a picture 100 wide. At 18 mm the lines are then half a millimetre apart, which any printer keeps open.
const HATCH_PITCH: f64 = 2.9;
const HATCH_WIDTH: f64 = 0.95;

/// What a theme draws pictures in.
#[derive(Clone, Debug, Default)]
pub struct Inks {
    pub replaced: BTreeMap<String, Color>,
    /// Ink and paper, where there is only one ink.
    pub one_ink: Option<(Color, Color)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Coloring {
    #[default]
    Natural,
    /// The parts that belong to a player take this colour.
    Tinted(Color),
    /// All but the outline takes this colour, as a charge on a shield does.
    Tincture(Color),
    /// Halfway to this ground, so that it stays in the background.
    Faded(Color),
    /// A little of the way to this colour, as if it were far off.
    Hazy(Color),
    /// Only its lines, in this colour on white.
    Outlined(Color),
    /// Without its own patch of land, since it stands on painted land.
    Standing,
    /// Without its own patch of water, since it lies in the sea.
    Afloat,
}

enum Ink {
    Flat(Color),
    Hatched { ink: Color, paper: Color },
}

impl Inks {
    pub fn fingerprint(&self) -> Fingerprint {
        let one_ink = self.one_ink.map_or(Fingerprint::default(), |(ink, paper)| Fingerprint::of(&ink.0).and(&paper.0));
        self.replaced.iter().fold(one_ink, |hash, (name, color)| hash.and(name.as_bytes()).and(&color.0))
    }

    /// One of our inks as this theme has it, for what is drawn in the pictures' style.
    pub fn named(&self, name: &str) -> Color {
        match self.ink(DRAWN_IN.get(name).copied().unwrap_or_default(), Coloring::Natural, true) {
            Ink::Flat(color) | Ink::Hatched { paper: color, .. } => color,
        }
    }

    /// Gives the colour for a line or a mark: `wanted`, or the ink where there is only one.
    pub fn mark_color(&self, wanted: Color) -> Color {
        self.one_ink.map_or(wanted, |(ink, _)| ink)
    }

    /// Gives the colour for an area: `wanted`, or bare paper where there is only one ink.
    pub fn area_color(&self, wanted: Color) -> Color {
        self.one_ink.map_or(wanted, |(_, paper)| paper)
    }

    /// Gives the colour for a lighter or darker form of `base`: `wanted`, or `base` itself where there is only one ink.
    pub fn shade_of(&self, base: Color, wanted: Color) -> Color {
        if self.has_colors() { wanted } else { base }
    }

    /// Gives the colour of the halo that a picture needs to stand out from lines behind it. Only one ink needs a halo.
    pub fn halo_color(&self) -> Option<Color> {
        self.one_ink.map(|(_, paper)| paper)
    }

    /// Reports whether there are colours and shades, rather than only one ink.
    pub fn has_colors(&self) -> bool {
        self.one_ink.is_none()
    }

    /// Gives the colouring for a picture: `wanted`, unless there is only one ink, which cannot tint or fade.
    pub fn coloring(&self, wanted: Coloring) -> Coloring {
        if self.has_colors() { wanted } else { Coloring::Natural }
    }

    /// `is_own` is for a picture that is drawn in our named inks.
    pub fn recolor(&self, items: Vec<Item>, coloring: Coloring, is_own: bool) -> Vec<Item> {
        if !is_own
            && matches!(coloring, Coloring::Natural | Coloring::Tinted(_) | Coloring::Standing | Coloring::Afloat)
        {
            return items;
        }
        let mut colored = Vec::with_capacity(items.len());
        for item in items {
            match item {
                Item::Shape(shape) => self.shape(shape, coloring, is_own, &mut colored),
                Item::Group(group) => {
                    colored.push(Item::Group(Group { items: self.recolor(group.items, coloring, is_own), ..group }));
                }
                other => colored.push(other),
            }
        }
        colored
    }

    fn ink(&self, drawn: Color, coloring: Coloring, is_own: bool) -> Ink {
        let name = NAMES.iter().find(|(color, _)| is_own && *color == drawn).map_or("", |(_, name)| name);
        let is_shade = name.ends_with("_shade");
        let is_line = name == "ink" || (!is_own && drawn.luminance() < 0.03);
        Ink::Flat(match (coloring, self.one_ink) {
            (Coloring::Tinted(tint), _) if name.starts_with("tint") => tint.darker(if is_shade { 0.28 } else { 0.0 }),
            (_, Some((ink, _))) if is_line || name == "dark" => ink,
            (_, Some((ink, paper))) if is_shade => return Ink::Hatched { ink, paper },
            (_, Some((_, paper))) => paper,
            // Lines would be lost on a black charge.
            (Coloring::Tincture(tincture), _) if is_line && tincture.luminance() < 0.04 => tincture.lighter(0.55),
            (Coloring::Tincture(tincture), _) if !is_line => {
                tincture.darker(if is_shade || (!is_own && drawn.luminance() < 0.2) { 0.22 } else { 0.0 })
            }
            (Coloring::Faded(ground), _) => {
                self.replaced.get(name).unwrap_or(&drawn).mix(ground, if is_line { 0.56 } else { 0.4 })
            }
            (Coloring::Hazy(haze), _) => {
                self.replaced.get(name).unwrap_or(&drawn).mix(haze, if is_line { 0.36 } else { 0.2 })
            }
            (Coloring::Outlined(line), _) if is_line || name == "dark" => line,
            (Coloring::Outlined(_), _) => Color::WHITE,
            _ => self.replaced.get(name).copied().unwrap_or(drawn),
        })
    }

    fn shape(&self, mut shape: Shape, coloring: Coloring, is_own: bool, items: &mut Vec<Item>) {
        if let Some(stroke) = &mut shape.stroke {
            stroke.color = match self.ink(stroke.color, coloring, is_own) {
                // A hedge or a stem that is drawn as a line would be lost in white.
                Ink::Flat(color) => self
                    .one_ink
                    .filter(|_| is_own && DRAWN_IN.get("green") == Some(&stroke.color))
                    .map_or(color, |(ink, _)| ink),
                Ink::Hatched { ink, .. } => {
                    stroke.width = stroke.width.min(1.3);
                    ink
                }
            };
        }
        let Some(Paint::Solid(drawn)) = shape.fill else { return items.push(Item::Shape(shape)) };
        match self.ink(drawn, coloring, is_own) {
            Ink::Flat(color) => items.push(Item::Shape(Shape { fill: Some(color.into()), ..shape })),
            Ink::Hatched { ink, paper } => {
                let lines = Item::stroke(
                    hatching(shape.path.bounding_box(), Vec2::new(1.0, -1.0), HATCH_PITCH),
                    Stroke::sharp(ink, HATCH_WIDTH),
                );
                items.push(Item::Shape(Shape { fill: Some(paper.into()), stroke: None, ..shape.clone() }));
                items.push(Item::Group(Group {
                    clip: Some((shape.path.clone(), shape.is_even_odd)),
                    ..Group::of(vec![lines])
                }));
                items.extend(shape.stroke.is_some().then(|| Item::Shape(Shape { fill: None, ..shape })));
            }
        }
    }
}

/// Parallel lines that cover `area`. Those of neighbouring areas are in step.
pub fn hatching(area: Rect, along: Vec2, pitch: f64) -> BezPath {
    let (along, across) = (along.normalize(), along.normalize().turn_90());
    let extent = |axis: Vec2| {
        let reach = (area.width() * axis.x.abs() + area.height() * axis.y.abs()) / 2.0;
        (area.center().to_vec2().dot(axis) - reach, area.center().to_vec2().dot(axis) + reach)
    };
    let ((from, to), (first, last)) = (extent(along), extent(across));
    let mut path = BezPath::new();
    for line in (first / pitch).ceil() as i64..=(last / pitch).floor() as i64 {
        let base = Point::ZERO + across * pitch * line as f64;
        path.move_to(base + along * from);
        path.line_to(base + along * to);
    }
    path
}
