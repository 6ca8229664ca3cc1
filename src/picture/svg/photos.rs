//! The photos inside an SVG. Each is a [`Photo`], like any other, and usvg sees only a stand-in of its size.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use image::ImageEncoder;
use image::codecs::png::PngEncoder;
use kurbo::Size;
use resvg::usvg::{self, ImageHrefResolver, ImageKind, Tree};

use super::Foreign;
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::files;
use crate::picture::photo::{self, Opened, Photo};
use crate::scene::{Image, Pixels};

/// The photos of one SVG, by their numbers.
#[derive(Default)]
pub struct Photos {
    photos: Vec<Result<Rc<Photo>, Diagnostic>>,
    pub slots: Vec<Option<Slot>>,
}

/// What usvg needs to know of a photo.
#[derive(Clone)]
pub struct Slot {
    /// The size of the upright photo, in pixels.
    size: Size,
    image: Arc<Image>,
}

impl Photos {
    /// Loads the photos at these addresses, each of which is a `data:` URL or a file in the SVG's own folder.
    /// What is wrong with an image itself is kept for [`Self::fault`], since it only matters if the image is drawn.
    pub fn load(svg: &Foreign<'_>, addresses: &[&str]) -> Result<Self, Diagnostic> {
        let mut loaded = Self::default();
        for address in addresses {
            let opened = if is_embedded(address) {
                decode(svg, address)
                    .and_then(|bytes| as_photo(svg, photo::open_embedded(bytes, svg.location, svg.blame)))
            } else {
                as_photo(svg, photo::open(svg.files, &svg.locate(address)?, svg.blame)?)
            };
            let slot = |photo: &Rc<Photo>| Slot { size: photo.size(), image: Arc::clone(&photo.image) };
            loaded.slots.push(opened.as_ref().ok().map(slot));
            loaded.photos.push(opened);
        }
        Ok(loaded)
    }

    pub fn fault(&self, number: usize) -> Option<Diagnostic> {
        self.photos.get(number)?.as_ref().err().cloned()
    }

    pub fn image(&self, number: usize) -> Option<Arc<Image>> {
        self.photo(number).map(|photo| Arc::clone(&photo.image))
    }

    /// Pairs the photos that are drawn with their widths, which are given by number.
    pub fn with_widths(&self, widths: &BTreeMap<usize, f64>) -> Vec<(Rc<Photo>, f64)> {
        widths.iter().filter_map(|(&number, &width)| Some((Rc::clone(self.photo(number)?), width))).collect()
    }

    fn photo(&self, number: usize) -> Option<&Rc<Photo>> {
        self.photos.get(number)?.as_ref().ok()
    }
}

fn as_photo(svg: &Foreign<'_>, opened: Opened) -> Result<Rc<Photo>, Diagnostic> {
    let Opened::Photo(photo) = opened else {
        let help = "in a drawing program, put that image's shapes into the SVG itself";
        return Err(svg.fault(Code::BadFile, "holds an image that is no PNG, JPEG or WebP", help));
    };
    photo
}

fn is_embedded(address: &str) -> bool {
    address.trim_start().starts_with("data:")
}

fn decode(svg: &Foreign<'_>, address: &str) -> Result<Vec<u8>, Diagnostic> {
    let decoded = data_url::DataUrl::process(address).ok().and_then(|url| url.decode_to_vec().ok());
    decoded.map(|(bytes, _)| bytes).ok_or_else(|| {
        svg.fault(Code::BadFile, "holds an image whose data is damaged", "export it from the drawing program again")
    })
}

impl Foreign<'_> {
    /// Finds the file that the SVG refers to, and refuses any that is not in its own folder.
    pub(super) fn locate(&self, address: &str) -> Result<Location, Diagnostic> {
        let folder = files::parent(self.location);
        let target = files::join(&folder, &address.replace("%20", " "));
        if address.contains([':', '#']) || !self.files.lies_in(&target, &folder) {
            let fault = format!("refers to `{address}`, which is no picture file in its own folder");
            return Err(self.fault(Code::BadFile, &fault, "embed that picture in the SVG, or put it beside the SVG"));
        }
        Ok(target)
    }
}

impl Slot {
    /// Makes a picture of the photo's size that holds nothing but its number, for [`number_of`] to find.
    pub fn stand_in(&self, number: usize) -> Option<ImageKind> {
        self.wrapped(&format!(r#"rect id="{number}""#), &usvg::Options::default())
    }

    /// Makes a picture of the photo's size that shows its pixels, if it has any yet.
    pub fn with_pixels(&self) -> Option<ImageKind> {
        let pixels = self.image.pixels.get().and_then(|pixels| encoded(pixels));
        let image_href_resolver = ImageHrefResolver {
            resolve_data: Box::new(|_, _, _| None),
            resolve_string: Box::new(|_, _| pixels.clone()),
        };
        let options = usvg::Options { image_href_resolver, ..Default::default() };
        self.wrapped(r#"image href="photo" preserveAspectRatio="none""#, &options)
    }

    fn wrapped(&self, element: &str, options: &usvg::Options<'_>) -> Option<ImageKind> {
        let size = format!(r#"width="{}" height="{}""#, self.size.width, self.size.height);
        let text = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size}><{element} {size}/></svg>"#);
        Tree::from_str(&text, options).ok().map(ImageKind::SVG)
    }
}

fn encoded(pixels: &Pixels) -> Option<ImageKind> {
    match pixels {
        Pixels::Jpeg { bytes, .. } => Some(ImageKind::JPEG(Arc::new(bytes.clone()))),
        Pixels::Rgba { width, height, samples } => {
            let mut bytes = Vec::new();
            PngEncoder::new(&mut bytes).write_image(samples, *width, *height, image::ExtendedColorType::Rgba8).ok()?;
            Some(ImageKind::PNG(Arc::new(bytes)))
        }
    }
}

/// Gives the number of the photo that an image stands in for.
pub fn number_of(image: &usvg::Image) -> Option<usize> {
    let ImageKind::SVG(stand_in) = image.kind() else { return None };
    stand_in.root().children().first()?.id().parse().ok()
}
