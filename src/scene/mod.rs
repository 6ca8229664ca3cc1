//! What a page shows, with nothing left to work out. Millimetres, with y downward from the top left of the trimmed page.

mod compositing;
mod image;
mod paint;
mod text;

use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect, Size};

pub use compositing::{Blend, Mask, MaskKind};
pub use image::{Image, Pixels};
pub use paint::{Color, Gradient, GradientShape, Paint, Pattern, Stop, Stroke};
pub use text::{Font, Glyph, Run, Text};

/// One output file of PDF, or one for each page of SVG and PNG.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub kind: SheetKind,
    /// The name of its file, without the ending.
    pub name: String,
    pub title: String,
    pub language: String,
    pub pages: Vec<Page>,
}

/// What a sheet shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetKind {
    Board,
    Rules,
    Pieces,
    /// Every deck, many cards to a page.
    Cards,
    /// One front or back of a card, by itself.
    Card,
    /// The answers to the questions of squares and cards.
    Answers,
    /// A maze with its routes drawn in.
    Solution,
    /// The board in tiles, followed by the rules and all else.
    Kit,
    /// Several versions of the game, each with its letter.
    Versions,
    /// A race's odds as a heat map and a chart.
    Odds,
}

impl SheetKind {
    /// Gives the name of the sheet's file, without its ending.
    pub fn name(self) -> &'static str {
        match self {
            Self::Board => "board",
            Self::Rules => "rules",
            Self::Pieces => "pieces",
            Self::Cards => "cards",
            Self::Card => "card",
            Self::Answers => "answers",
            Self::Solution => "solution",
            Self::Kit => "kit",
            Self::Versions => "versions",
            Self::Odds => "odds",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Page {
    /// The size after trimming.
    pub size: Size,
    /// How far the art runs past the trimmed edge.
    pub bleed: f64,
    /// How far the paper runs past it: the bleed, and room for crop marks.
    pub surround: f64,
    pub bookmark: Option<String>,
    pub items: Vec<Item>,
}

impl Page {
    pub fn new(size: Size, items: Vec<Item>) -> Self {
        Self { size, bleed: 0.0, surround: 0.0, bookmark: None, items }
    }

    /// Gives the whole paper, with its bleed and the room for crop marks.
    pub fn media(&self) -> Rect {
        self.size.to_rect().inflate(self.surround, self.surround)
    }
}

#[derive(Clone, Debug)]
pub enum Item {
    Shape(Shape),
    Text(Text),
    /// It fills the square from (0, 0) to (1, 1).
    Image(Arc<Image>, Affine),
    Group(Group),
    Use(Arc<Symbol>, Affine),
}

#[derive(Clone, Debug)]
pub struct Shape {
    pub path: BezPath,
    pub fill: Option<Paint>,
    pub is_even_odd: bool,
    pub stroke: Option<Stroke>,
    pub opacity: f64,
}

#[derive(Clone, Debug)]
pub struct Group {
    /// Unique on its page, and made of letters, digits and hyphens.
    pub id: Option<String>,
    /// What a screen reader says of it.
    pub label: Option<String>,
    pub transform: Affine,
    /// In the items' own coordinates. The flag is for the even-odd rule.
    pub clip: Option<(BezPath, bool)>,
    /// The mask is in the items' own coordinates too.
    pub mask: Option<Box<Mask>>,
    pub opacity: f64,
    pub blend: Blend,
    /// Its items blend only with each other, and not with what lies under the group.
    pub is_isolated: bool,
    pub items: Vec<Item>,
}

/// Items that are stored once, however often they are used.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: String,
    /// Nothing outside it need be drawn.
    pub bounds: Rect,
    pub items: Arc<Vec<Item>>,
}

impl Symbol {
    pub fn new(name: &str, bounds: Rect, items: Vec<Item>) -> Arc<Self> {
        Arc::new(Self { name: name.to_owned(), bounds, items: Arc::new(items) })
    }
}

impl Item {
    pub fn fill(path: BezPath, paint: impl Into<Paint>) -> Self {
        Self::Shape(Shape { path, fill: Some(paint.into()), is_even_odd: false, stroke: None, opacity: 1.0 })
    }

    pub fn stroke(path: BezPath, stroke: Stroke) -> Self {
        Self::Shape(Shape { path, fill: None, is_even_odd: false, stroke: Some(stroke), opacity: 1.0 })
    }

    pub fn outlined(path: BezPath, paint: impl Into<Paint>, stroke: Stroke) -> Self {
        Self::Shape(Shape { path, fill: Some(paint.into()), is_even_odd: false, stroke: Some(stroke), opacity: 1.0 })
    }

    pub fn named(id: impl Into<String>, label: Option<String>, items: Vec<Item>) -> Self {
        Self::Group(Group { id: Some(id.into()), label, ..Group::of(items) })
    }

    pub fn moved(transform: Affine, items: Vec<Item>) -> Self {
        Self::Group(Group { transform, ..Group::of(items) })
    }

    pub fn clipped(clip: BezPath, items: Vec<Item>) -> Self {
        Self::Group(Group { clip: Some((clip, false)), ..Group::of(items) })
    }

    pub fn faded(self, opacity: f64) -> Self {
        match self {
            Self::Shape(shape) => Self::Shape(Shape { opacity: shape.opacity * opacity, ..shape }),
            other => Self::Group(Group { opacity, ..Group::of(vec![other]) }),
        }
    }
}

impl Group {
    pub fn of(items: Vec<Item>) -> Self {
        Self {
            id: None,
            label: None,
            transform: Affine::IDENTITY,
            clip: None,
            mask: None,
            opacity: 1.0,
            blend: Blend::Normal,
            is_isolated: false,
            items,
        }
    }

    /// Reports whether the items must be drawn together first, and then laid on the page as one.
    pub fn is_layer(&self) -> bool {
        self.opacity < 1.0 || self.mask.is_some() || self.blend != Blend::Normal || self.is_isolated
    }
}
