//! Converts a photo from the colours of its ICC profile to sRGB, in which every sheet is written.

use image::{DynamicImage, Rgb, RgbImage};
use moxcms::{CmsError, ColorProfile, DataColorSpace, Layout, TransformOptions};

/// What the channels of a decoded image hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channels {
    /// They hold grey or RGB, and perhaps alpha, as the image's type says.
    AsNamed,
    /// The `image` crate has no type for CMYK, so the four inks are kept as if they were RGBA.
    Cmyk,
}

pub fn parse(bytes: &[u8]) -> Result<ColorProfile, CmsError> {
    ColorProfile::new_from_slice(bytes)
}

/// Converts an image to sRGB. Gives `None` if the profile is sRGB already, or if it is for another kind of image, which
/// browsers also ignore.
pub fn to_srgb(
    image: &DynamicImage,
    channels: Channels,
    profile: &ColorProfile,
) -> Result<Option<DynamicImage>, CmsError> {
    let (layout, samples) = match (profile.color_space, channels) {
        (DataColorSpace::Cmyk, Channels::Cmyk) => (Layout::Rgba, image.to_rgba8().into_raw()),
        (DataColorSpace::Rgb, Channels::AsNamed) => (Layout::Rgb, image.to_rgb8().into_raw()),
        (DataColorSpace::Gray, Channels::AsNamed) if !image.color().has_color() => {
            (Layout::Gray, image.to_luma8().into_raw())
        }
        _ => return Ok(None),
    };
    let transform =
        profile.create_transform_8bit(layout, &ColorProfile::new_srgb(), Layout::Rgb, TransformOptions::default())?;
    let mut rgb = RgbImage::new(image.width(), image.height());
    transform.transform(&samples, &mut rgb)?;
    if layout == Layout::Rgb && rgb.iter().zip(&samples).all(|(new, old)| new.abs_diff(*old) <= 1) {
        return Ok(None);
    }
    if channels == Channels::Cmyk {
        let mut darkest = [0; 3];
        transform.transform(&[u8::MAX; 4], &mut darkest)?;
        deepen_black(&mut rgb, darkest.into_iter().max().unwrap_or(0));
    }
    if channels == Channels::Cmyk || !image.has_alpha() {
        return Ok(Some(rgb.into()));
    }
    let mut rgba = image.to_rgba8();
    for (pixel, color) in rgba.pixels_mut().zip(rgb.pixels()) {
        pixel.0[..3].copy_from_slice(&color.0);
    }
    Ok(Some(rgba.into()))
}

/// Stretches the tones so that `darkest` becomes black. A press cannot print pure black, and its profile says so;
/// printing that grey again would make the photo look washed out.
fn deepen_black(image: &mut RgbImage, darkest: u8) {
    /// A profile whose darkest colour is lighter than this is not describing a black.
    const LIGHTEST_BLACK: u8 = 100;
    let light = |level: u8| {
        let level = f64::from(level) / 255.0;
        if level <= 0.04045 { level / 12.92 } else { libm::pow((level + 0.055) / 1.055, 2.4) }
    };
    let levels: Vec<f64> = (0..=u8::MAX).map(light).collect();
    let black = light(darkest.min(LIGHTEST_BLACK));
    let stretched = |old: &f64| levels.partition_point(|&new| new < (old - black) / (1.0 - black)) as u8;
    let table: Vec<u8> = levels.iter().map(stretched).collect();
    for sample in image.iter_mut() {
        *sample = table[usize::from(*sample)];
    }
}

/// Converts CMYK as browsers do when no profile says what the inks look like: each takes away one primary colour.
pub fn cmyk_without_profile(image: &DynamicImage) -> DynamicImage {
    let inks = image.to_rgba8();
    let color = |x, y| {
        let [cyan, magenta, yellow, black] = inks.get_pixel(x, y).0.map(u32::from);
        Rgb([cyan, magenta, yellow].map(|ink| (((255 - ink) * (255 - black) + 127) / 255) as u8))
    };
    RgbImage::from_fn(inks.width(), inks.height(), color).into()
}
