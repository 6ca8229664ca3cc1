//! Raster art. It is decoded last, at the size that print needs.

mod allowance;
mod develop;
mod draft;
mod resample;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use image::ImageFormat;
use kurbo::{Affine, Rect};

pub use develop::develop;
use draft::Fault;
pub(super) use draft::cut_off;

use super::Picture;
use super::svg::RasterPart;
use crate::diagnostic::{Code, Diagnostic, Location, Span};
use crate::files::{Files, SizeLimit};
use crate::fingerprint::Fingerprint;
use crate::geometry::INCH;
use crate::scene::{Image, Item};

const PRINT_DPI: f64 = 300.0;
pub const MOST_PIXELS: u64 = 100_000_000;
/// A large board is seen from further away, so no picture on it is kept larger than this.
const MOST_PIXELS_KEPT: f64 = 24e6;
/// A file is printed at one of this many sizes between any size and its half, so most changes of layout need no new print.
const SIZES_PER_HALVING: f64 = 4.0;
pub const JPEG_QUALITY: u8 = 90;

enum Source {
    File(File),
    /// A part of an SVG that has no vector form in PDF.
    Svg(RasterPart),
}

struct File {
    facts: Facts,
    location: Location,
    blame: Span,
    /// The bytes of a photo that lies inside the SVG at `location`. Any other is read again when it is decoded.
    embedded: Option<Vec<u8>>,
}

/// What is known of a file before it is decoded.
#[derive(Clone, Copy)]
struct Facts {
    contents: Fingerprint,
    /// The pixels across and down when it stands upright.
    size: (u32, u32),
}

pub struct Photo {
    pub image: Arc<Image>,
    source: Source,
    /// The size when it stands upright. For a file, it is in pixels.
    size: kurbo::Size,
    /// The greatest width at which it is printed, in millimetres.
    widest_print: Cell<f64>,
}

pub enum Opened {
    /// A photo, or what is wrong with it.
    Photo(Result<Rc<Photo>, Diagnostic>),
    /// The bytes of a file that is no PNG, JPEG or WebP.
    Other(Cow<'static, [u8]>),
}

/// Opens a picture's file. A photo is not read if it is known and has not changed.
pub fn open(files: &Files<'_>, location: &Location, blame: &Span) -> Result<Opened, Diagnostic> {
    let stamp = files.stamp(location);
    let facts = match stamp.and_then(|stamp| files.cache.results.get::<Facts>(stamp)) {
        Some(facts) => {
            files.count_as_read(location, facts.contents);
            *facts
        }
        None => {
            let (bytes, contents) = files.hashed(location, SizeLimit::ART, blame)?;
            if !is_raster(&bytes) {
                return Ok(Opened::Other(bytes));
            }
            let facts = match measure(&bytes, location, blame) {
                Ok(size) => Facts { contents, size },
                Err(fault) => return Ok(Opened::Photo(Err(fault))),
            };
            stamp.map_or(facts, |stamp| *files.cache.results.keep(stamp, facts, 0))
        }
    };
    let file = File { facts, location: location.clone(), blame: blame.clone(), embedded: None };
    Ok(Opened::Photo(Ok(Photo::of_file(file))))
}

/// Opens a picture that lies inside the SVG at `location`.
pub fn open_embedded(bytes: Vec<u8>, location: &Location, blame: &Span) -> Opened {
    if !is_raster(&bytes) {
        return Opened::Other(bytes.into());
    }
    Opened::Photo(measure(&bytes, location, blame).map(|size| {
        let facts = Facts { contents: Fingerprint::of_large(&bytes), size };
        Photo::of_file(File { facts, location: location.clone(), blame: blame.clone(), embedded: Some(bytes) })
    }))
}

pub fn is_raster(bytes: &[u8]) -> bool {
    matches!(image::guess_format(bytes), Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP))
}

fn damaged(location: &Location, fault: &Fault, blame: &Span) -> Diagnostic {
    let (fault, help) = match fault {
        Fault::CutOff => ("the file is cut off", "copy or download it again; its end is missing"),
        Fault::Other(fault) => (fault.as_str(), "open it in a picture editor and save it again as PNG or JPEG"),
    };
    Diagnostic::new(Code::BadFile, blame, format!("`{location}` cannot be decoded: {fault}"), help)
}

/// Reads the upright width and height from the header alone.
fn measure(bytes: &[u8], location: &Location, blame: &Span) -> Result<(u32, u32), Diagnostic> {
    let (width, height) = draft::measure(bytes).map_err(|fault| damaged(location, &fault, blame))?;
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        let message = format!(
            "`{location}` has {width} by {height} pixels, more than the limit of {} million",
            MOST_PIXELS / 1_000_000
        );
        return Err(Diagnostic::new(
            Code::Limit,
            blame,
            message,
            "scale it down; 5000 pixels across fill a whole board",
        ));
    }
    Ok((width.max(1), height.max(1)))
}

impl Photo {
    pub fn into_picture(self: Rc<Self>) -> Picture {
        let view = Rect::from_origin_size((0.0, 0.0), self.size);
        let item = Item::Image(Arc::clone(&self.image), Affine::scale_non_uniform(view.width(), view.height()));
        Picture { photos: vec![(self, view.width())], ..Picture::new("photo", view, vec![item]) }
    }

    fn of_file(file: File) -> Rc<Self> {
        let (width, height) = file.facts.size;
        Self::new(Source::File(file), kurbo::Size::new(width.into(), height.into()))
    }

    pub fn of_svg(part: RasterPart, size: kurbo::Size) -> Rc<Self> {
        Self::new(Source::Svg(part), size)
    }

    fn new(source: Source, size: kurbo::Size) -> Rc<Self> {
        Rc::new(Self { image: Arc::default(), source, size, widest_print: Cell::new(0.0) })
    }

    pub fn is_printed_at(&self, width: f64) {
        self.widest_print.set(self.widest_print.get().max(width));
    }

    pub fn size(&self) -> kurbo::Size {
        self.size
    }

    /// Makes the pixels of a part of an SVG. The photos that it shows must have theirs by now.
    pub fn draw_part(&self) {
        if let (Source::Svg(part), None) = (&self.source, self.image.pixels.get())
            && let Some(pixels) = part.render(self.printed_size())
        {
            self.image.pixels.get_or_init(|| pixels.into());
        }
    }

    /// Gives the pixels across and down that go onto the sheets.
    fn printed_size(&self) -> (u32, u32) {
        let mut scale = self.widest_print.get() / INCH * PRINT_DPI / self.size.width;
        if let Source::File(_) = self.source {
            scale = libm::exp2((SIZES_PER_HALVING * libm::log2(scale)).ceil() / SIZES_PER_HALVING).min(1.0);
        }
        let size = (self.size * scale.min((MOST_PIXELS_KEPT / self.size.area()).sqrt())).ceil();
        (size.width.max(1.0) as u32, size.height.max(1.0) as u32)
    }
}
