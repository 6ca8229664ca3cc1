//! Converts a photo from the colours of its ICC profile to sRGB, in which every sheet is written.

use image::{DynamicImage, Rgb, RgbImage};
use moxcms::TransferCharacteristics::{Hlg, Smpte2084};
use moxcms::{CmsError, ColorProfile, DataColorSpace, Layout, ToneReprCurve, TransformOptions};

/// What the channels of a decoded image hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Channels {
    /// They hold grey or RGB, and perhaps alpha, as the image's type says.
    AsNamed,
    /// The `image` crate has no type for CMYK, so the four inks are kept as if they were RGBA.
    Cmyk,
}

/// Converts an image to sRGB. Gives `None` if the profile is sRGB already, or if it is for another kind of image, which
/// browsers also ignore.
pub fn to_srgb(image: &DynamicImage, channels: Channels, profile: &[u8]) -> Result<Option<DynamicImage>, CmsError> {
    let profile = ColorProfile::new_from_slice(profile)?;
    let (layout, samples) = match (profile.color_space, channels) {
        (DataColorSpace::Cmyk, Channels::Cmyk) => (Layout::Rgba, image.to_rgba8().into_raw()),
        (DataColorSpace::Rgb, Channels::AsNamed) => (Layout::Rgb, image.to_rgb8().into_raw()),
        (DataColorSpace::Gray, Channels::AsNamed) if !image.color().has_color() => {
            (Layout::Gray, image.to_luma8().into_raw())
        }
        _ => return Ok(None),
    };
    let mut rgb = RgbImage::new(image.width(), image.height());
    if let Some(matrix) = Matrix::of(&profile) {
        matrix.convert(&samples, &mut rgb);
    } else {
        let transform = profile.create_transform_8bit(
            layout,
            &ColorProfile::new_srgb(),
            Layout::Rgb,
            TransformOptions::default(),
        )?;
        transform.transform(&samples, &mut rgb)?;
        if channels == Channels::Cmyk {
            let mut darkest = [0; 3];
            transform.transform(&[u8::MAX; 4], &mut darkest)?;
            deepen_black(&mut rgb, darkest.into_iter().max().unwrap_or(0));
        }
    }
    if layout == Layout::Rgb && rgb.iter().zip(&samples).all(|(new, old)| new.abs_diff(*old) <= 1) {
        return Ok(None);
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

/// A profile that is three tone curves and a matrix, as those of cameras and screens are. It is applied here, since
/// moxcms rounds differently on each kind of processor.
struct Matrix {
    /// For each channel and level, the light that it adds to the red, green and blue of sRGB, in steps.
    lights: [Vec<[i32; 3]>; 3],
    /// The level in sRGB of each step of light.
    levels: Vec<u8>,
}

impl Matrix {
    /// Full light has this many steps.
    const STEPS: usize = 1 << 16;

    fn of(profile: &ColorProfile) -> Option<Self> {
        let tables = [&profile.lut_a_to_b_perceptual, &profile.lut_a_to_b_colorimetric, &profile.lut_a_to_b_saturation];
        // The curves of high dynamic range are named in a tag of their own.
        let is_high_range = profile.cicp.is_some_and(|tag| matches!(tag.transfer_characteristics, Smpte2084 | Hlg));
        let has_more = is_high_range || tables.into_iter().any(Option::is_some);
        if !profile.is_matrix_shaper() || profile.pcs != DataColorSpace::Xyz || has_more {
            return None;
        }
        let matrix = profile.transform_matrix(&ColorProfile::new_srgb()).v;
        let lights = |channel: usize, curve: &Option<ToneReprCurve>| {
            let steps = |light: f64| matrix.map(|row| (row[channel] * light * Self::STEPS as f64).round() as i32);
            (0..=u8::MAX)
                .map(|level| light_of(curve.as_ref()?, f64::from(level) / 255.0).map(steps))
                .collect::<Option<_>>()
        };
        let mut levels = Vec::new();
        for level in 0..=u8::MAX {
            levels.resize((light_of_srgb(f64::from(level) + 0.5) * Self::STEPS as f64) as usize, level);
        }
        let lights = [lights(0, &profile.red_trc)?, lights(1, &profile.green_trc)?, lights(2, &profile.blue_trc)?];
        Some(Self { lights, levels })
    }

    fn convert(&self, samples: &[u8], rgb: &mut [u8]) {
        for (old, new) in samples.as_chunks::<3>().0.iter().zip(rgb.as_chunks_mut::<3>().0) {
            let lights = [0, 1, 2].map(|channel| self.lights[channel][usize::from(old[channel])]);
            for (channel, level) in new.iter_mut().enumerate() {
                let steps = lights[0][channel].saturating_add(lights[1][channel]).saturating_add(lights[2][channel]);
                *level = self.levels[steps.clamp(0, Self::STEPS as i32) as usize];
            }
        }
    }
}

/// Follows a tone curve from a level to its light, both from 0 to 1. The letters are those of the ICC specification.
fn light_of(curve: &ToneReprCurve, x: f64) -> Option<f64> {
    let power = |base: f64, exponent: f64| libm::pow(base.max(0.0), exponent);
    let light = match curve {
        ToneReprCurve::Lut(table) => match table[..] {
            [] => x,
            [gamma] => power(x, f64::from(gamma) / 256.0),
            _ => {
                let place = x * (table.len() - 1) as f64;
                let [below, above] = [place.floor(), place.ceil()].map(|index| f64::from(table[index as usize]));
                (below + (above - below) * place.fract()) / f64::from(u16::MAX)
            }
        },
        ToneReprCurve::Parametric(numbers) => match numbers.iter().map(|&it| f64::from(it)).collect::<Vec<_>>()[..] {
            [g] => power(x, g),
            [g, a, b] => power(a * x + b, g),
            [g, a, b, c] => power(a * x + b, g) + c,
            [g, a, b, _, d] if x >= d => power(a * x + b, g),
            [_, _, _, c, _] => c * x,
            [g, a, b, _, d, e, _] if x >= d => power(a * x + b, g) + e,
            [_, _, _, c, _, _, f] => c * x + f,
            _ => return None,
        },
    };
    Some(light.clamp(0.0, 1.0))
}

/// Gives the light, from 0 to 1, of a level from 0 to 255.
fn light_of_srgb(level: f64) -> f64 {
    let level = level / 255.0;
    if level <= 0.04045 { level / 12.92 } else { libm::pow((level + 0.055) / 1.055, 2.4) }
}

/// Stretches the tones so that `darkest` becomes black. A press cannot print pure black, and its profile says so;
/// printing that grey again would make the photo look washed out.
fn deepen_black(image: &mut RgbImage, darkest: u8) {
    /// A profile whose darkest colour is lighter than this is not describing a black.
    const LIGHTEST_BLACK: u8 = 100;
    let light = |level: u8| light_of_srgb(level.into());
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
