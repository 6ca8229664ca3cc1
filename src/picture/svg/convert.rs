//! Turns a parsed SVG into scene items, with every transform worked into the paths.
//!
//! Filters have no vector form in PDF, so the parts that have one become pixels. The rest stays vector.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use kurbo::{Affine, Rect, Size};
use resvg::usvg::{self, Node, Tree};

use super::Drawing;
use super::photos::{self, Photos};
use super::raster::{RasterPart, RasterSource, Step};
use super::shapes::{affine, is_non_scaling, rect};
use super::unsupported::{Unsupported, Warnings};
use crate::geometry::mapping;
use crate::picture::photo::Photo;
use crate::scene::{Blend, Group, Item, Mask, MaskKind, Symbol};

/// Art becomes one image if the parts that need pixels would cover it more often than this.
const MOST_RASTER_LAYERS: f64 = 8.0;
const MOST_RASTER_PARTS: usize = 200;
/// Art also becomes one image if it has more nodes than this, with each use of a mask or a clip written out.
const MOST_NODES: usize = 500_000;

/// Converts a tree. Where `side` is given, the drawing is scaled so that its longer side is that long.
pub fn convert(
    tree: &Tree,
    source: &RasterSource,
    photos: &Photos,
    side: Option<f64>,
    warnings: &mut Warnings,
) -> Drawing {
    let size = Size::new(tree.size().width().into(), tree.size().height().into());
    let scale = side.map_or(1.0, |side| side / size.max_side());
    let view = (size * scale).to_rect();
    let mut converter = Converter {
        source,
        photos,
        warnings,
        pixel: scale,
        visible: view,
        route: Vec::new(),
        is_in_luminance_mask: false,
        is_in_tile: false,
        is_in_raster_part: false,
        met: Met::default(),
        tiles: BTreeMap::new(),
        photo_widths: BTreeMap::new(),
        raster_parts: Vec::new(),
        raster_area: 0.0,
        nodes: 0,
    };
    let mut items = isolated(converter.children(tree.root(), Affine::scale(scale)));
    if converter.raster_parts.len() > MOST_RASTER_PARTS
        || converter.raster_area > MOST_RASTER_LAYERS * view.area()
        || converter.nodes > MOST_NODES
    {
        items = converter.all_as_pixels(Affine::scale(scale));
    }
    // The photos come first, because a raster part that shows one needs its pixels.
    let mut to_develop = photos.with_widths(&converter.photo_widths);
    to_develop.append(&mut converter.raster_parts);
    Drawing { view, pixel: scale, items, photos: to_develop }
}

/// What tells one tile from another: the pattern, the size that it is drawn at, and whether it is grey.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct TileKey {
    pub pattern: *const usvg::Pattern,
    pub size_bits: [u64; 2],
    pub is_gray: bool,
}

/// Counts of the things met so far that make a difference to a raster part.
#[derive(Clone, Copy, Default)]
struct Met {
    photos: usize,
    /// Strokes that do not scale.
    hairlines: usize,
}

pub struct Converter<'a> {
    source: &'a RasterSource,
    photos: &'a Photos,
    warnings: &'a mut Warnings,
    /// The length in the drawing of one pixel of the SVG.
    pub pixel: f64,
    /// Nothing outside this area shows. It is the drawing's view, or the tile of a pattern.
    pub visible: Rect,
    /// The way from the root to the node that is being converted.
    pub route: Vec<Step>,
    pub is_in_luminance_mask: bool,
    pub is_in_tile: bool,
    /// The nodes are visited only to learn how large their photos are printed.
    is_in_raster_part: bool,
    pub tiles: BTreeMap<TileKey, Arc<Symbol>>,
    /// The greatest width that each photo is drawn at, by its number.
    photo_widths: BTreeMap<usize, f64>,
    raster_parts: Vec<(Rc<Photo>, f64)>,
    raster_area: f64,
    met: Met,
    pub nodes: usize,
}

impl Converter<'_> {
    pub fn children(&mut self, group: &usvg::Group, transform: Affine) -> Vec<Item> {
        let mut items = Vec::new();
        for (index, node) in group.children().iter().enumerate() {
            self.nodes += 1;
            if self.nodes > MOST_NODES {
                break;
            }
            self.route.push(Step::Child(index));
            items.extend(self.node(node, transform));
            self.route.pop();
        }
        items
    }

    fn node(&mut self, node: &Node, transform: Affine) -> Vec<Item> {
        match node {
            Node::Group(group) => self.group(group, transform),
            Node::Text(text) => self.group(text.flattened(), transform),
            Node::Image(image) => self.photo(image, transform).into_iter().collect(),
            Node::Path(path) => {
                self.met.hairlines += usize::from(is_non_scaling(path));
                self.shapes(path, transform).unwrap_or_else(|| match path.stroke_bounding_box() {
                    Some(area) => self.raster(transform.transform_rect_bbox(rect(area)), transform, self.met),
                    None => Vec::new(),
                })
            }
        }
    }

    fn photo(&mut self, image: &usvg::Image, transform: Affine) -> Option<Item> {
        let number = photos::number_of(image).filter(|_| image.is_visible())?;
        let size = Size::new(image.size().width().into(), image.size().height().into());
        self.met.photos += 1;
        let widest = self.photo_widths.entry(number).or_default();
        *widest = widest.max(size.width * transform.spectral_norm());
        Some(Item::Image(self.photos.image(number)?, transform.pre_scale_non_uniform(size.width, size.height)))
    }

    fn group(&mut self, group: &usvg::Group, outer: Affine) -> Vec<Item> {
        let transform = outer * affine(group.transform());
        let blend = self.blend(group.blend_mode());
        let items = if group.filters().is_empty() {
            self.unfiltered(group, transform)
        } else {
            self.filtered(group, outer, transform)
        };
        if blend == Blend::Normal || items.is_empty() {
            return items;
        }
        vec![Item::Group(Group { blend, ..Group::of(items) })]
    }

    fn unfiltered(&mut self, group: &usvg::Group, transform: Affine) -> Vec<Item> {
        let mut items = self.children(group, transform);
        if items.is_empty() {
            return items;
        }
        if group.should_isolate() {
            items = isolated(items);
        }
        for clip in std::iter::successors(group.clip_path(), |clip| clip.clip_path()) {
            items = self.clipped(items, clip, transform);
        }
        if let Some(mask) = group.mask() {
            self.route.push(Step::Mask);
            items = self.masked(items, mask, transform);
            self.route.pop();
        }
        let opacity = f64::from(group.opacity().get());
        if opacity < 1.0 {
            items = vec![Item::Group(Group { opacity, ..Group::of(items) })];
        }
        items
    }

    /// Draws a group that has a filter as pixels, along with its own clip, mask and opacity.
    fn filtered(&mut self, group: &usvg::Group, outer: Affine, transform: Affine) -> Vec<Item> {
        let before = self.met;
        let was_in_raster_part = std::mem::replace(&mut self.is_in_raster_part, true);
        // Tiles that are made on this visit lack their own raster parts, so they must not be kept.
        let tiles = std::mem::take(&mut self.tiles);
        self.unfiltered(group, transform);
        for primitive in group.filters().iter().flat_map(|filter| filter.primitives()) {
            if let usvg::filter::Kind::Image(image) = primitive.kind() {
                self.children(image.root(), transform);
            }
        }
        self.tiles = tiles;
        self.is_in_raster_part = was_in_raster_part;
        match group.layer_bounding_box() {
            Some(area) => self.raster(transform.transform_rect_bbox(rect(area.to_rect())), outer, before),
            None => Vec::new(),
        }
    }

    /// Draws the whole tree as one image, in place of all the raster parts so far.
    fn all_as_pixels(&mut self, transform: Affine) -> Vec<Item> {
        self.raster_parts.clear();
        if self.nodes > MOST_NODES {
            // Some nodes were never visited, so any photo may be among them, at any size.
            self.photo_widths = (0..self.photos.slots.len()).map(|number| (number, self.visible.width())).collect();
        }
        self.raster(self.visible, transform, Met::default())
    }

    /// Draws the current node as pixels that cover `area`. `transform` is that of its parent, and `before` is what
    /// had been met before the node.
    fn raster(&mut self, area: Rect, transform: Affine, before: Met) -> Vec<Item> {
        let area = area.intersect(self.visible);
        if self.is_in_raster_part || !area.is_finite() || area.size().min_side() <= 1e-3 {
            return Vec::new();
        }
        if self.met.hairlines > before.hairlines {
            self.warnings.add(Unsupported::FilteredHairline);
        }
        let unit = Rect::new(0.0, 0.0, 1.0, 1.0);
        let has_photo = self.met.photos > before.photos && !self.is_in_luminance_mask;
        let opacities = has_photo.then(Arc::default);
        let part = RasterPart {
            source: self.source.clone(),
            route: self.route.clone(),
            onto_image: mapping(area, unit) * transform,
            is_gray: self.is_in_luminance_mask,
            opacities: opacities.clone(),
        };
        let photo = Photo::of_svg(part, area.size());
        let placed = |image| vec![Item::Image(image, mapping(unit, area))];
        let items = placed(Arc::clone(&photo.image));
        self.raster_parts.push((photo, area.width()));
        self.raster_area += area.area();
        match opacities {
            Some(image) => {
                self.with_mask(items, Mask { kind: MaskKind::Luminance, bounds: area, items: placed(image) })
            }
            None => items,
        }
    }

    fn blend(&mut self, mode: usvg::BlendMode) -> Blend {
        match mode {
            usvg::BlendMode::Normal => Blend::Normal,
            usvg::BlendMode::Multiply => Blend::Multiply,
            usvg::BlendMode::Screen => Blend::Screen,
            usvg::BlendMode::Overlay => Blend::Overlay,
            usvg::BlendMode::Darken => Blend::Darken,
            usvg::BlendMode::Lighten => Blend::Lighten,
            usvg::BlendMode::ColorDodge => Blend::ColorDodge,
            usvg::BlendMode::ColorBurn => Blend::ColorBurn,
            usvg::BlendMode::HardLight => Blend::HardLight,
            usvg::BlendMode::SoftLight => Blend::SoftLight,
            usvg::BlendMode::Difference => Blend::Difference,
            usvg::BlendMode::Exclusion => Blend::Exclusion,
            usvg::BlendMode::Hue => Blend::Hue,
            usvg::BlendMode::Saturation => Blend::Saturation,
            usvg::BlendMode::Color => Blend::Color,
            usvg::BlendMode::Luminosity => Blend::Luminosity,
            usvg::BlendMode::PlusLighter => {
                self.warnings.add(Unsupported::PlusLighter);
                Blend::Screen
            }
        }
    }
}

/// Keeps the items' blend modes from reaching what lies under them all, as a browser does for a picture.
pub fn isolated(items: Vec<Item>) -> Vec<Item> {
    if items.iter().any(|item| matches!(item, Item::Group(group) if group.blend != Blend::Normal)) {
        vec![Item::Group(Group { is_isolated: true, ..Group::of(items) })]
    } else {
        items
    }
}
