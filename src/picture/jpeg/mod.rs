//! Decodes JPEG. The `image` crate would fill a cut-off file with grey, and turn CMYK into RGB without its profile.

mod header;
mod huffman;
pub mod reduced;

use image::error::DecodingError;
use image::{DynamicImage, GrayImage, ImageError, ImageFormat, ImageResult, RgbImage, RgbaImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::color_profile::Channels;
use super::photo::cut_off;

const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;
/// A block of 8 by 8 pixels has this many coefficients for each component.
const COEFFICIENTS: usize = 64;

/// Decodes a file. One that is cut off gives the error [`cut_off`].
pub fn decode(bytes: &[u8]) -> ImageResult<(DynamicImage, Channels)> {
    match ending(bytes) {
        Ending::ScansMissing => Err(cut_off()),
        Ending::Unmarked => pixels_without_end(bytes).ok_or_else(cut_off),
        Ending::Marked => match pixels(bytes, true) {
            Ok(decoded) => Ok(decoded),
            Err(DecodeErrors::ExhaustedData) => Err(cut_off()),
            // Many cameras and programs bend the standard in harmless ways.
            Err(_) => pixels(bytes, false)
                .map_err(|error| ImageError::Decoding(DecodingError::new(ImageFormat::Jpeg.into(), error))),
        },
    }
}

/// Decodes a file that lacks its end marker, if it lacks nothing else.
fn pixels_without_end(bytes: &[u8]) -> Option<(DynamicImage, Channels)> {
    // A download that broke off may leave zeros, which would decode as a pattern. One zero may be real data.
    let length = bytes.iter().rposition(|&byte| byte != 0)? + 2;
    let bytes = bytes.get(..length).unwrap_or(bytes);
    let bytes = bytes.strip_suffix(&[0xff]).unwrap_or(bytes);
    let end = [0xff, END_OF_IMAGE];
    let decoded = pixels(&[bytes, &end].concat(), true).ok()?;
    // The decoder lets a short progressive scan pass. But only a whole scan is not changed by what follows it.
    let padded = pixels(&[bytes, &[0xaa; 256], &end].concat(), false).ok()?;
    (decoded == padded).then_some(decoded)
}

fn pixels(bytes: &[u8], is_strict: bool) -> Result<(DynamicImage, Channels), DecodeErrors> {
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers()?;
    let space = match decoder.input_colorspace() {
        Some(ColorSpace::Luma) => ColorSpace::Luma,
        Some(ColorSpace::CMYK | ColorSpace::YCCK) => ColorSpace::CMYK,
        _ => ColorSpace::RGB,
    };
    decoder.set_options(options.set_strict_mode(is_strict).jpeg_set_out_colorspace(space));
    let mut samples = decoder.decode()?;
    let (width, height) = decoder.info().map_or((0, 0), |info| (info.width.into(), info.height.into()));
    let decoded = match space {
        ColorSpace::Luma => GrayImage::from_raw(width, height, samples).map(|gray| (gray.into(), Channels::AsNamed)),
        ColorSpace::CMYK => {
            // JPEG stores full ink as 0.
            for sample in &mut samples {
                *sample = u8::MAX - *sample;
            }
            RgbaImage::from_raw(width, height, samples).map(|inks| (inks.into(), Channels::Cmyk))
        }
        _ => RgbImage::from_raw(width, height, samples).map(|rgb| (rgb.into(), Channels::AsNamed)),
    };
    decoded.ok_or(DecodeErrors::FormatStatic("it has fewer pixels than it states"))
}

enum Ending {
    /// The file has its end marker. Anything may follow that, such as a phone's short film.
    Marked,
    /// The marker is missing, but every scan has at least begun.
    Unmarked,
    /// The marker is missing, and so are whole scans. A progressive file would print blurred.
    ScansMissing,
}

/// Walks through the file's segments to see how it ends.
fn ending(bytes: &[u8]) -> Ending {
    let (mut coefficients_wanted, mut coefficients_begun) = (usize::MAX, 0);
    let mut is_progressive = false;
    let mut rest = bytes;
    while let [first, marker, after @ ..] = rest {
        // Pixel data, padding, and the markers without a segment are passed over.
        if *first != 0xff || matches!(marker, 0 | 1 | 0xd0..=0xd8 | 0xff) {
            rest = &rest[1..];
            continue;
        }
        if *marker == END_OF_IMAGE {
            return Ending::Marked;
        }
        let Some(length) = after.first_chunk().map(|length| usize::from(u16::from_be_bytes(*length))) else { break };
        let Some((segment, following)) = after.split_at_checked(length) else { break };
        match (*marker, segment) {
            (0xc0..=0xc2, [_, _, _, _, _, _, _, components, ..]) => {
                coefficients_wanted = COEFFICIENTS * usize::from(*components);
                is_progressive = *marker == 0xc2;
            }
            (START_OF_SCAN, [_, _, components, ..]) if !is_progressive => {
                coefficients_begun += COEFFICIENTS * usize::from(*components);
            }
            // A progressive scan holds some bits of a range of coefficients. The lowest bit comes last.
            (START_OF_SCAN, [_, _, components, .., from, to, bits]) if bits & 0x0f == 0 => {
                coefficients_begun += (*from..=*to).len() * usize::from(*components);
            }
            _ => {}
        }
        rest = following;
    }
    if coefficients_begun < coefficients_wanted { Ending::ScansMissing } else { Ending::Unmarked }
}
