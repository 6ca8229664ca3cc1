//! Reads SVG. A file never fetches a URL, runs a script, or reads a file outside its own folder.
//!
//! The user's art goes through three steps: `plain` rewrites it in the SVG that usvg knows, usvg parses that, and
//! `convert` turns the tree into scene items. Each step warns of what it cannot keep. Built-in art skips the first,
//! and what is `simple` skips all three.

mod convert;
mod fonts;
mod foreign;
mod masks;
mod paint;
mod photos;
mod plain;
mod raster;
mod shapes;
mod simple;
mod skipped;
mod trace;
mod unsupported;

use std::rc::Rc;
use std::sync::Arc;

use kurbo::{Rect, Size};
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Tree};

pub use self::foreign::Foreign;
use self::photos::Photos;
pub use self::raster::RasterPart;
use self::raster::RasterSource;
pub use self::shapes::skia_transform;
#[cfg(feature = "cli")]
pub use self::skipped::listen_for_skipped_art;
pub use self::trace::Trace;
use self::unsupported::Warnings;
use super::photo::Photo;
use super::{Coloring, Facing, Inks, Picture};
use crate::scene::Item;

/// Elements may be nested this deep, and twice as deep with every `<use>` written out.
const DEEPEST: usize = 100;
/// Other people's art is scaled so that its longer side is this long. Two decimals then place a point finely enough.
const FOREIGN_SIDE: f64 = 1000.0;
/// A drawing has this many pixels to the millimetre, where its own size counts.
const PIXELS_PER_MM: f64 = 4.0;
/// Browsers set text in this size if none is given.
const DEFAULT_FONT_SIZE: f32 = 16.0;

pub struct Drawing {
    pub view: Rect,
    /// The length in the drawing of one pixel of the SVG.
    pub pixel: f64,
    pub items: Vec<Item>,
    /// Each photo comes with its width in the drawing.
    pub photos: Vec<(Rc<Photo>, f64)>,
}

impl Drawing {
    /// Gives the length of one of its units in millimetres, where its own size counts.
    pub fn unit(&self) -> f64 {
        1.0 / (PIXELS_PER_MM * self.pixel)
    }

    /// `is_own` is for a drawing in our named inks.
    pub fn colored(self, inks: &Inks, coloring: Coloring, is_own: bool) -> Self {
        Self { items: inks.recolor(self.items, coloring, is_own), ..self }
    }

    pub fn into_picture(self, name: &str) -> Picture {
        Picture { photos: self.photos, ..Picture::new(name, self.view, self.items) }
    }
}

/// Reads one of our own pictures, which are 100 high and keep their size, or an emoji, which is smaller.
pub fn built_in(text: &str) -> Option<Drawing> {
    let side = |size: Size| (size.height < 100.0).then_some(FOREIGN_SIDE);
    simple::read(text, side).or_else(|| through_usvg(text, side))
}

/// Reads a file of a built-in theme. It keeps its size, by which its hatching is spaced.
pub fn of_theme(text: &str) -> Option<Drawing> {
    simple::read(text, |_| None).or_else(|| through_usvg(text, |_| None))
}

fn through_usvg(text: &str, side: impl Fn(Size) -> Option<f64>) -> Option<Drawing> {
    let tree = Arc::new(Tree::from_str(text, &usvg::Options::default()).ok()?);
    let side = side(Size::new(tree.size().width().into(), tree.size().height().into()));
    let source = RasterSource::Ready(Arc::clone(&tree));
    Some(convert::convert(&tree, &source, &Photos::default(), side, &mut Warnings::default()))
}

/// Hides the part of a drawing that `data-base` marks as its own land or water, if the colouring has no use for it.
pub fn without_base(text: &str, coloring: Coloring) -> Option<String> {
    let mark = match coloring {
        Coloring::Standing => "data-base=\"land\"",
        Coloring::Afloat => "data-base=\"water\"",
        _ => return None,
    };
    text.contains(mark).then(|| text.replace(mark, "display=\"none\""))
}

/// Reads what the root element of a picture says: the way it looks, and where another can stand in it.
pub fn annotations(text: &str) -> (Option<Facing>, Option<Rect>) {
    let root = text.split_once("<svg").and_then(|(_, rest)| rest.split_once('>'));
    let attribute = |name: &str| root?.0.split_once(name)?.1.split('"').nth(1);
    let faces = attribute("data-faces").map(|way| if way == "left" { Facing::Left } else { Facing::Right });
    let numbers: Vec<f64> = attribute("data-inside")
        .iter()
        .flat_map(|list| list.split(' '))
        .filter_map(|number| number.parse().ok())
        .collect();
    (faces, <[f64; 4]>::try_from(numbers).ok().map(|[x, y, width, height]| Rect::new(x, y, x + width, y + height)))
}

/// Parses plain SVG, whose images are named by their numbers. `photo` gives the picture for each number.
fn parse(plain: &str, photo: &(dyn Fn(usize) -> Option<ImageKind> + Sync)) -> Result<Tree, usvg::Error> {
    let options = usvg::Options {
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(|_, _, _| None),
            resolve_string: Box::new(|number, _| photo(number.parse().ok()?)),
        },
        fontdb: Arc::clone(&fonts::DATABASE),
        font_resolver: fonts::resolver(),
        font_family: fonts::serif().to_owned(),
        font_size: DEFAULT_FONT_SIZE,
        max_depth: 2 * DEEPEST as u32,
        ..Default::default()
    };
    Tree::from_str(plain, &options)
}
