//! Reads SVG. A file never fetches a URL, runs a script, or reads a file outside its own folder.
//!
//! The user's art goes through three steps: `plain` rewrites it in the SVG that usvg knows, usvg parses that, and
//! `convert` turns the tree into scene items. Each step warns of what it cannot keep. Built-in art skips the first.

mod convert;
mod fonts;
mod foreign;
mod masks;
mod paint;
mod photos;
mod plain;
mod raster;
mod shapes;
mod skipped;
mod trace;
mod unsupported;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use kurbo::Rect;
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
use super::{Coloring, Facing, Picture};
use crate::scene::Item;

/// Elements may be nested this deep, and twice as deep with every `<use>` written out.
const DEEPEST: usize = 100;
/// Other people's art is scaled so that its longer side is this long. Two decimals then place a point finely enough.
const FOREIGN_SIDE: f64 = 1000.0;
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
    pub fn into_picture(self, name: &str) -> Picture {
        Picture { photos: self.photos, ..Picture::new(name, self.view, self.items) }
    }
}

/// Parses art that is compiled in. That is done once, however many games and threads use it.
pub fn parsed(key: &str, text: &str) -> Option<Arc<Tree>> {
    type Slot = Arc<OnceLock<Option<Arc<Tree>>>>;
    static PARSED: Mutex<BTreeMap<String, Slot>> = Mutex::new(BTreeMap::new());
    let slot = Arc::clone(PARSED.lock().unwrap_or_else(PoisonError::into_inner).entry(key.to_owned()).or_default());
    slot.get_or_init(|| Tree::from_str(text, &usvg::Options::default()).ok().map(Arc::new)).clone()
}

pub fn built_in(key: &str, text: &str) -> Option<Drawing> {
    let tree = parsed(key, text)?;
    // Our own pictures are 100 high and keep their size. Emoji are smaller.
    Some(converted(&tree, (tree.size().height() < 100.0).then_some(FOREIGN_SIDE)))
}

/// Reads a file of a built-in theme. It keeps its size, by which its hatching is spaced.
pub fn of_theme(key: &str, text: &str) -> Option<Drawing> {
    Some(converted(&parsed(key, text)?, None))
}

fn converted(tree: &Arc<Tree>, side: Option<f64>) -> Drawing {
    let source = RasterSource::Ready(Arc::clone(tree));
    convert::convert(tree, &source, &Photos::default(), side, &mut Warnings::default())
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
    let attribute = |name: &str| text.split_once("<svg")?.1.split_once('>')?.0.split_once(name)?.1.split('"').nth(1);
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
