//! Turns a file into pixels in two steps: it is decoded to a draft, and prints of any smaller size are made from that.

use std::borrow::Cow;
use std::io::{Cursor, ErrorKind};
use std::sync::Arc;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult};

use super::JPEG_QUALITY;
use super::allowance::Allowance;
use super::resample::{shrunk, shrunk_with_alpha};
use crate::picture::color_profile::{self, Channels};
use crate::picture::jpeg::{self, reduced};
use crate::scene::Pixels;

/// A draft's longer side has at least this many pixels, so that one draft serves a square of any usual size.
const LEAST_DRAFT_SIDE: u32 = 640;
/// A print from a PNG file is stored without loss if it has fewer pixels than this.
const LOSSLESS_PIXELS: u64 = 2_000_000;
/// The most bytes that decoding and printing take for each pixel that is decoded.
const BYTES_PER_PIXEL: u64 = 10;

/// Why a file cannot be decoded.
#[derive(Clone)]
pub enum Fault {
    CutOff,
    Other(String),
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Self::CutOff,
            other => Self::Other(other.to_string()),
        }
    }
}

/// A photo that is decoded and reduced, but still has the colours and the orientation of its file.
pub struct Draft {
    /// It has 8 bits to a sample.
    image: DynamicImage,
    channels: Channels,
    profile: Option<Vec<u8>>,
    orientation: Orientation,
    format: ImageFormat,
}

/// A photo as it goes onto a sheet: upright, in sRGB, and encoded.
pub struct Print {
    pub pixels: Arc<Pixels>,
    pub has_unusable_profile: bool,
}

/// Reads the upright width and height from the header alone.
pub fn measure(bytes: &[u8]) -> Result<(u32, u32), Fault> {
    let mut decoder = decoder(bytes)?;
    Ok(turned(decoder.dimensions(), decoder.orientation().unwrap_or(Orientation::NoTransforms)))
}

/// Gives the power of two by which a photo's sides are divided in the draft for a print of the size `wanted`.
pub fn reduction(size: (u32, u32), wanted: (u32, u32)) -> u32 {
    let is_enough = |reduction: u32| {
        let (width, height) = (size.0.div_ceil(reduction), size.1.div_ceil(reduction));
        width >= wanted.0 && height >= wanted.1 && width.max(height) >= LEAST_DRAFT_SIDE
    };
    (1..u32::BITS).map(|power| 1 << power).take_while(|&reduction| is_enough(reduction)).last().unwrap_or(1)
}

impl Draft {
    /// Decodes a file, once there is memory for it. The allowance also covers the making of its prints.
    pub fn of(bytes: &[u8], reduction: u32) -> Result<(Self, Allowance), Fault> {
        let (mut decoder, format) = (decoder(bytes)?, image::guess_format(bytes)?);
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let profile = decoder.icc_profile().ok().flatten();
        let (width, height) = decoder.dimensions();
        let size_at = |reduction: u32| (width.div_ceil(reduction), height.div_ceil(reduction));
        let draft = |image, channels| {
            let image = at_size(Cow::Owned(image), channels, size_at(reduction)).into_owned();
            Self { image, channels, profile, orientation, format }
        };
        if format == ImageFormat::Jpeg && reduction > 1 {
            let reduction = reduction.min(reduced::BLOCK as u32);
            let allowance = allowance_for(size_at(reduction));
            if let Some(image) = reduced::decode(bytes, reduction as usize) {
                return Ok((draft(image, Channels::AsNamed), allowance));
            }
        }
        let allowance = allowance_for((width, height));
        let (image, channels) = match format {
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
        Ok((draft(with_eight_bits(image), channels), allowance))
    }

    /// Waits for the memory to make prints in.
    pub fn allowance(&self) -> Allowance {
        allowance_for((self.image.width(), self.image.height()))
    }

    pub fn size_in_bytes(&self) -> usize {
        self.image.as_bytes().len() + self.profile.as_ref().map_or(0, Vec::len)
    }

    /// Makes a print of at most this upright size.
    pub fn print(&self, size: (u32, u32)) -> Result<Print, Fault> {
        let image = at_size(Cow::Borrowed(&self.image), self.channels, turned(size, self.orientation));
        // The colours are converted after shrinking, when there are far fewer pixels.
        let converted = self.profile.as_ref().map(|profile| color_profile::to_srgb(&image, self.channels, profile));
        let has_unusable_profile = matches!(converted, Some(Err(_)));
        let mut image = match converted {
            Some(Ok(Some(converted))) => converted,
            _ if self.channels == Channels::Cmyk => color_profile::cmyk_without_profile(&image),
            _ => image.into_owned(),
        };
        image.apply_orientation(self.orientation);
        Ok(Print { pixels: Arc::new(encode(image, self.format)?), has_unusable_profile })
    }
}

fn allowance_for((width, height): (u32, u32)) -> Allowance {
    Allowance::of(BYTES_PER_PIXEL * u64::from(width) * u64::from(height))
}

fn decoder(bytes: &[u8]) -> ImageResult<impl ImageDecoder> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes)?);
    // The number of pixels is limited when a photo is opened, with a clearer message.
    reader.no_limits();
    reader.into_decoder()
}

/// Exchanges a width and a height if the photo lies on its side.
fn turned((width, height): (u32, u32), orientation: Orientation) -> (u32, u32) {
    use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
    let is_on_its_side = matches!(orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
    if is_on_its_side { (height, width) } else { (width, height) }
}

/// Makes the error for a file whose end is missing.
pub fn cut_off() -> ImageError {
    ImageError::IoError(ErrorKind::UnexpectedEof.into())
}

fn with_eight_bits(image: DynamicImage) -> DynamicImage {
    match image {
        DynamicImage::ImageLuma16(_) => image.into_luma8().into(),
        DynamicImage::ImageLumaA16(_) => image.into_luma_alpha8().into(),
        DynamicImage::ImageRgb16(_) => image.into_rgb8().into(),
        DynamicImage::ImageRgba16(_) => image.into_rgba8().into(),
        _ => image,
    }
}

/// Shrinks an image if it is larger than this.
fn at_size(image: Cow<'_, DynamicImage>, channels: Channels, size: (u32, u32)) -> Cow<'_, DynamicImage> {
    let size = (size.0.min(image.width()), size.1.min(image.height()));
    if size == (image.width(), image.height()) {
        image
    } else if image.has_alpha() && channels == Channels::AsNamed {
        Cow::Owned(shrunk_with_alpha(image.into_owned().into_rgba8(), size))
    } else {
        Cow::Owned(shrunk(&image, size))
    }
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
fn encode(image: DynamicImage, format: ImageFormat) -> ImageResult<Pixels> {
    let (width, height) = (image.width(), image.height());
    let is_lossless = format == ImageFormat::Png && u64::from(width) * u64::from(height) < LOSSLESS_PIXELS;
    let is_translucent =
        image.has_alpha() && image.as_rgba8().is_none_or(|rgba| rgba.pixels().any(|pixel| pixel[3] < u8::MAX));
    if is_lossless || is_translucent || width.max(height) > u32::from(u16::MAX) {
        return Ok(Pixels::Rgba { width, height, samples: image.into_rgba8().into_raw() });
    }
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode_image(&image.into_rgb8())?;
    Ok(Pixels::Jpeg { width, height, bytes })
}
