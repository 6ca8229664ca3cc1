//! Draws as pixels the parts of an SVG that have no vector form in PDF.

use std::sync::{Arc, OnceLock};

use image::RgbaImage;
use image::codecs::jpeg::JpegEncoder;
use kurbo::Affine;
use resvg::tiny_skia;
use resvg::usvg::{self, Node, Tree};

use super::paint::mask_gray;
use super::photos::Slot;
use super::shapes::skia_transform;
use crate::picture::photo::JPEG_QUALITY;
use crate::scene::{Image, Pixels};

/// The tree that raster parts are drawn from.
#[derive(Clone)]
pub enum RasterSource {
    Ready(Arc<Tree>),
    WithPhotos(Arc<Unparsed>),
}

/// An SVG that was converted with stand-ins for its photos. It is parsed again once they have their pixels.
pub struct Unparsed {
    pub text: String,
    pub photos: Vec<Option<Slot>>,
    pub tree: OnceLock<Option<Tree>>,
}

impl RasterSource {
    fn tree(&self) -> Option<&Tree> {
        match self {
            Self::Ready(tree) => Some(tree),
            Self::WithPhotos(svg) => {
                let parse = || super::parse(&svg.text, &|number| svg.photos.get(number)?.as_ref()?.with_pixels()).ok();
                svg.tree.get_or_init(parse).as_ref()
            }
        }
    }
}

/// One step on the way from the root of a tree to a node.
#[derive(Clone, Copy)]
pub enum Step {
    Child(usize),
    /// Into the mask of a group.
    Mask,
    /// Into the pattern that a path is filled with.
    Fill,
    /// Into the pattern that a path is stroked with.
    Stroke,
}

/// A part of a tree that is drawn as pixels.
pub struct RasterPart {
    pub(super) source: RasterSource,
    /// An empty route stands for the whole tree.
    pub(super) route: Vec<Step>,
    /// It takes the coordinates that the part lies in to the square from (0, 0) to (1, 1).
    pub(super) onto_image: Affine,
    /// The part is in a luminance mask.
    pub(super) is_gray: bool,
    /// A part with a photo in it is stored as JPEG, which has no opacity. That goes into this image, as greys.
    pub(super) opacities: Option<Arc<Image>>,
}

impl RasterPart {
    pub fn render(&self, (width, height): (u32, u32)) -> Option<Pixels> {
        let tree = self.source.tree()?;
        let mut pixmap = tiny_skia::Pixmap::new(width, height)?;
        let transform = skia_transform(self.onto_image.then_scale_non_uniform(width.into(), height.into()));
        if self.route.is_empty() {
            resvg::render(tree, transform, &mut pixmap.as_mut());
        } else {
            let node = find(tree, &self.route)?;
            // resvg moves the node's box to the origin, which is undone here.
            let bounds = node.abs_layer_bounding_box()?;
            resvg::render_node(node, transform.pre_translate(bounds.x(), bounds.y()), &mut pixmap.as_mut())?;
        }
        let mut samples = pixmap.take_demultiplied();
        if self.is_gray {
            for pixel in samples.as_chunks_mut::<4>().0 {
                let gray = mask_gray([pixel[0], pixel[1], pixel[2]]);
                pixel[..3].fill(gray);
            }
        }
        match &self.opacities {
            Some(opacities) => Some(split_off_opacities(RgbaImage::from_raw(width, height, samples)?, opacities)),
            None => Some(Pixels::Rgba { width, height, samples }),
        }
    }
}

/// Gives an image's colours as JPEG, and stores its opacities as the greys of another image.
fn split_off_opacities(mut image: RgbaImage, opacities: &Image) -> Pixels {
    let (width, height) = image.dimensions();
    let white = || Arc::new(Pixels::Rgba { width: 1, height: 1, samples: vec![u8::MAX; 4] });
    let mut bytes = Vec::new();
    if JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(&image).is_err() {
        // It is too long for JPEG, and so keeps its own opacities.
        opacities.pixels.get_or_init(white);
        return Pixels::Rgba { width, height, samples: image.into_raw() };
    }
    if image.pixels().all(|pixel| pixel[3] == u8::MAX) {
        opacities.pixels.get_or_init(white);
    } else {
        for pixel in image.pixels_mut() {
            pixel.0 = [pixel[3], pixel[3], pixel[3], u8::MAX];
        }
        opacities.pixels.get_or_init(|| Arc::new(Pixels::Rgba { width, height, samples: image.into_raw() }));
    }
    Pixels::Jpeg { width, height, bytes }
}

fn find<'a>(tree: &'a Tree, route: &[Step]) -> Option<&'a Node> {
    let mut node: Option<&Node> = None;
    let mut group = Some(tree.root());
    for &step in route {
        group = match (step, node) {
            (Step::Child(index), _) => {
                node = group?.children().get(index);
                group_of(node?)
            }
            (Step::Mask, _) => group?.mask().map(usvg::Mask::root),
            (Step::Fill, Some(Node::Path(path))) => tile_of(path.fill()?.paint()),
            (Step::Stroke, Some(Node::Path(path))) => tile_of(path.stroke()?.paint()),
            (Step::Fill | Step::Stroke, _) => None,
        };
    }
    node
}

fn tile_of(paint: &usvg::Paint) -> Option<&usvg::Group> {
    if let usvg::Paint::Pattern(pattern) = paint { Some(pattern.root()) } else { None }
}

pub fn group_of(node: &Node) -> Option<&usvg::Group> {
    match node {
        Node::Group(group) => Some(group),
        Node::Text(text) => Some(text.flattened()),
        Node::Path(_) | Node::Image(_) => None,
    }
}
