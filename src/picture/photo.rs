//! Raster art. It is decoded last and one at a time, at the size that print needs.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{Cursor, ErrorKind};
use std::rc::Rc;
use std::sync::Arc;

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult};
use kurbo::{Affine, Rect};

use super::color_profile::{self, Channels};
use super::svg::RasterPart;
use super::{Picture, jpeg};
use crate::diagnostic::{Code, Diagnostic, Findings, Location, Span};
use crate::geometry::INCH;
use crate::scene::{Image, Item, Pixels};

const PRINT_DPI: f64 = 300.0;
const LOWEST_DPI: f64 = 150.0;
pub const MOST_PIXELS: u64 = 100_000_000;
/// A large board is seen from further away, so no picture on it is kept larger than this.
const MOST_PIXELS_KEPT: f64 = 24e6;
pub const JPEG_QUALITY: u8 = 90;

enum Source {
    File {
        bytes: Cow<'static, [u8]>,
        location: Location,
        blame: Span,
    },
    /// A part of an SVG that has no vector form in PDF.
    Svg(RasterPart),
}

pub struct Photo {
    pub image: Arc<Image>,
    source: Source,
    /// The size when it stands upright. For a file, it is in pixels.
    size: kurbo::Size,
    /// The greatest width at which it is printed, in millimetres.
    widest_print: Cell<f64>,
}

pub fn is_raster(bytes: &[u8]) -> bool {
    matches!(image::guess_format(bytes), Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP))
}

fn decoder(bytes: &[u8]) -> ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes)?);
    // `measure` limits the number of pixels, with a clearer message.
    reader.no_limits();
    reader.into_decoder()
}

fn is_on_its_side(orientation: Orientation) -> bool {
    matches!(
        orientation,
        Orientation::Rotate90 | Orientation::Rotate270 | Orientation::Rotate90FlipH | Orientation::Rotate270FlipH
    )
}

/// Makes the error for a file whose end is missing.
pub(super) fn cut_off() -> ImageError {
    ImageError::IoError(ErrorKind::UnexpectedEof.into())
}

fn damaged(location: &Location, error: &ImageError, blame: &Span) -> Diagnostic {
    let (fault, help) = match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
            ("the file is cut off".to_owned(), "copy or download it again; its end is missing")
        }
        other => (other.to_string(), "open it in a picture editor and save it again as PNG or JPEG"),
    };
    Diagnostic::new(Code::BadFile, blame, format!("`{location}` cannot be decoded: {fault}"), help)
}

/// Reads the upright width and height from the header alone.
pub fn measure(bytes: &[u8], location: &Location, blame: &Span) -> Result<(u32, u32), Diagnostic> {
    let mut decoder = decoder(bytes).map_err(|error| damaged(location, &error, blame))?;
    let (width, height) = decoder.dimensions();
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
    Ok(if decoder.orientation().is_ok_and(is_on_its_side) { (height, width) } else { (width, height) })
}

impl Photo {
    pub fn picture(bytes: Cow<'static, [u8]>, location: &Location, blame: &Span) -> Result<Picture, Diagnostic> {
        let (width, height) = measure(&bytes, location, blame)?;
        let view = Rect::new(0.0, 0.0, f64::from(width.max(1)), f64::from(height.max(1)));
        let photo = Self::new(Source::File { bytes, location: location.clone(), blame: blame.clone() }, view.size());
        let item = Item::Image(Arc::clone(&photo.image), Affine::scale_non_uniform(view.width(), view.height()));
        Ok(Picture { photos: vec![(photo, view.width())], ..Picture::new("photo", view, vec![item]) })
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

    /// Makes the pixels. A file that is never printed is decoded all the same, so that its faults are found.
    pub fn develop(&self, findings: &mut Findings) {
        let inches = self.widest_print.get() / INCH;
        let scale = (inches * PRINT_DPI / self.size.width).min((MOST_PIXELS_KEPT / self.size.area()).sqrt());
        let pixels = |scale: f64| {
            ((self.size.width * scale).ceil().max(1.0) as u32, (self.size.height * scale).ceil().max(1.0) as u32)
        };
        let developed = match &self.source {
            Source::Svg(part) => part.render(pixels(scale)),
            Source::File { bytes, location, blame } => {
                if self.size.width < LOWEST_DPI * inches {
                    let message = format!(
                        "`{location}` is printed {:.0} mm wide, at {:.0} dpi",
                        inches * INCH,
                        (self.size.width / inches).floor()
                    );
                    findings.add(
                        Code::LowResolution,
                        blame,
                        message,
                        format!("use a picture at least {:.0} pixels wide, or an SVG", (LOWEST_DPI * inches).ceil()),
                    );
                }
                let pixels = decode(bytes, pixels(scale.min(1.0))).and_then(|decoded| {
                    if decoded.has_unusable_profile {
                        findings.add(
                            Code::UnsupportedArt,
                            blame,
                            format!(
                                "`{location}` has a colour profile that cannot be applied, so its colours may be off"
                            ),
                            "open it in a picture editor, convert it to sRGB and save it again",
                        );
                    }
                    encode(decoded.image, bytes)
                });
                findings.take(pixels.map_err(|error| damaged(location, &error, blame)))
            }
        };
        if let Some(developed) = developed {
            self.image.pixels.get_or_init(|| developed);
        }
    }
}

struct Decoded {
    image: DynamicImage,
    has_unusable_profile: bool,
}

/// Decodes a file into an upright sRGB image of at most the given size.
fn decode(bytes: &[u8], (width, height): (u32, u32)) -> ImageResult<Decoded> {
    let mut decoder = decoder(bytes)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let profile = decoder.icc_profile().ok().flatten().map(|profile| color_profile::parse(&profile));
    let mut has_unusable_profile = matches!(profile, Some(Err(_)));
    let profile = profile.and_then(Result::ok);
    let (mut image, channels) = match image::guess_format(bytes)? {
        ImageFormat::Jpeg => jpeg::decode(bytes)?,
        ImageFormat::Png => (
            DynamicImage::from_decoder(decoder).or_else(|error| png_without_end(bytes).ok_or(error))?,
            Channels::AsNamed,
        ),
        _ => {
            let image = DynamicImage::from_decoder(decoder);
            (image.map_err(|error| if is_short_webp(bytes) { cut_off() } else { error })?, Channels::AsNamed)
        }
    };
    let (across, down) = if is_on_its_side(orientation) { (height, width) } else { (width, height) };
    if across < image.width() {
        let has_alpha = image.has_alpha() && channels == Channels::AsNamed;
        image = if has_alpha { shrunk_with_alpha(image, across, down) } else { shrunk(image, across, down) };
    }
    // The colours are converted after shrinking, when there are far fewer pixels.
    match profile.map(|profile| color_profile::to_srgb(&image, channels, &profile)) {
        Some(Ok(Some(converted))) => image = converted,
        unconverted => {
            has_unusable_profile |= matches!(unconverted, Some(Err(_)));
            if channels == Channels::Cmyk {
                image = color_profile::cmyk_without_profile(&image);
            }
        }
    }
    image.apply_orientation(orientation);
    Ok(Decoded { image, has_unusable_profile })
}

/// Decodes a PNG file that lacks its closing chunk, if it lacks nothing else.
fn png_without_end(bytes: &[u8]) -> Option<DynamicImage> {
    const SIGNATURE: usize = 8;
    /// Each chunk has a length, a name and a checksum besides its data.
    const CHUNK_FRAME: usize = 12;
    let mut rest = bytes.get(SIGNATURE..)?;
    while let Some(length) = rest.first_chunk()
        && let Some(following) = rest.get(CHUNK_FRAME.saturating_add(u32::from_be_bytes(*length) as usize)..)
    {
        rest = following;
    }
    let closed = [&bytes[..bytes.len() - rest.len()], b"\0\0\0\0IEND\xae\x42\x60\x82"].concat();
    decoder(&closed).and_then(DynamicImage::from_decoder).ok()
}

/// Says whether a WebP file is shorter than its header states.
fn is_short_webp(bytes: &[u8]) -> bool {
    let stated = bytes.get(4..).and_then(|rest| rest.split_first_chunk());
    stated.is_none_or(|(length, rest)| rest.len() < u32::from_le_bytes(*length) as usize)
}

/// Stores an image as JPEG, unless it has clear parts or is a small one from a PNG file.
fn encode(image: DynamicImage, file: &[u8]) -> ImageResult<Pixels> {
    let (width, height) = (image.width(), image.height());
    let is_lossless =
        image::guess_format(file)? == ImageFormat::Png && u64::from(width) * u64::from(height) < 2_000_000;
    let is_translucent =
        image.has_alpha() && image.as_rgba8().is_none_or(|rgba| rgba.pixels().any(|pixel| pixel[3] < u8::MAX));
    if is_lossless || is_translucent || width.max(height) > u32::from(u16::MAX) {
        return Ok(Pixels::Rgba { width, height, samples: image.into_rgba8().into_raw() });
    }
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(&image.into_rgb8())?;
    Ok(Pixels::Jpeg { width, height, bytes })
}

fn shrunk(image: DynamicImage, width: u32, height: u32) -> DynamicImage {
    // Averaging needs no working copy, but is only smooth where it takes several pixels together.
    if image.width() >= 2 * width || f64::from(image.width()) * f64::from(height) > 8e6 {
        image.thumbnail_exact(width, height)
    } else {
        image.resize_exact(width, height, FilterType::CatmullRom)
    }
}

/// Weights each pixel by its alpha while shrinking, or the colour of clear pixels would leave a fringe.
fn shrunk_with_alpha(image: DynamicImage, width: u32, height: u32) -> DynamicImage {
    let weigh = |image: DynamicImage, by: fn(u32, u32) -> u32| {
        let mut rgba = image.into_rgba8();
        for pixel in rgba.pixels_mut() {
            let alpha = u32::from(pixel[3]);
            pixel.0[..3].iter_mut().for_each(|channel| *channel = by(u32::from(*channel), alpha).min(255) as u8);
        }
        DynamicImage::from(rgba)
    };
    let weighted = weigh(image, |channel, alpha| (channel * alpha + 127) / 255);
    weigh(shrunk(weighted, width, height), |channel, alpha| (channel * 255 + alpha / 2) / alpha.max(1))
}
