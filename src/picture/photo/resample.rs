//! Shrinks an image with the filter of Catmull and Rom. The sums are of whole numbers, and so the same everywhere.

use image::{DynamicImage, ImageBuffer, Pixel, RgbaImage};

/// Weights are in units of 1 / 2^14.
const PRECISION: u32 = 14;
const HALF: i32 = 1 << (PRECISION - 1);
/// The filter reaches this many of the new pixels to each side.
const REACH: f64 = 2.0;

/// Shrinks an image of 8 bits to a sample. Four channels count as four inks: see [`shrunk_with_alpha`].
pub fn shrunk(image: &DynamicImage, size: (u32, u32)) -> DynamicImage {
    match image {
        DynamicImage::ImageLuma8(gray) => resampled::<_, 1>(gray, size).into(),
        DynamicImage::ImageRgb8(rgb) => resampled::<_, 3>(rgb, size).into(),
        DynamicImage::ImageRgba8(rgba) => resampled::<_, 4>(rgba, size).into(),
        other => resampled::<_, 3>(&other.to_rgb8(), size).into(),
    }
}

/// Weights each pixel by its alpha while shrinking, or the colour of clear pixels would leave a fringe.
pub fn shrunk_with_alpha(image: RgbaImage, size: (u32, u32)) -> DynamicImage {
    fn weigh(mut image: RgbaImage, by: impl Fn(u32, u32) -> u32) -> RgbaImage {
        for pixel in image.pixels_mut().filter(|pixel| pixel[3] < u8::MAX) {
            let alpha = u32::from(pixel[3]);
            pixel.0[..3].iter_mut().for_each(|channel| *channel = by(u32::from(*channel), alpha).min(255) as u8);
        }
        image
    }
    let weighted = weigh(image, |channel, alpha| (channel * alpha + 127) / 255);
    weigh(resampled::<_, 4>(&weighted, size), |channel, alpha| (channel * 255 + alpha / 2) / alpha.max(1)).into()
}

/// Makes each new row from the old rows round it, and then narrows it.
fn resampled<P: Pixel<Subpixel = u8>, const CHANNELS: usize>(
    image: &ImageBuffer<P, Vec<u8>>,
    (width, height): (u32, u32),
) -> ImageBuffer<P, Vec<u8>> {
    let level = |sum: i32| (sum >> PRECISION).clamp(0, 255) as u8;
    let length = image.width() as usize * CHANNELS;
    let columns: Vec<_> = (0..width).map(|x| Taps::of(x, image.width(), width)).collect();
    let (mut sums, mut wide_row) = (vec![0; length], vec![0; length]);
    let mut result = ImageBuffer::new(width, height);
    for (y, row) in (0..).zip(result.chunks_exact_mut(width as usize * CHANNELS)) {
        let taps = Taps::of(y, image.height(), height);
        sums.fill(HALF);
        for (old_row, &weight) in image.as_raw()[taps.first * length..].chunks_exact(length).zip(&taps.weights) {
            for (sum, &sample) in sums.iter_mut().zip(old_row) {
                *sum += i32::from(weight) * i32::from(sample);
            }
        }
        wide_row.iter_mut().zip(&sums).for_each(|(sample, &sum)| *sample = level(sum));
        let old_pixels = wide_row.as_chunks::<CHANNELS>().0;
        for (pixel, taps) in row.as_chunks_mut::<CHANNELS>().0.iter_mut().zip(&columns) {
            let mut sums = [HALF; CHANNELS];
            for (old, &weight) in old_pixels[taps.first..].iter().zip(&taps.weights) {
                for channel in 0..CHANNELS {
                    sums[channel] += i32::from(weight) * i32::from(old[channel]);
                }
            }
            *pixel = sums.map(level);
        }
    }
    result
}

/// The old pixels along one side that make a new one.
struct Taps {
    first: usize,
    weights: Vec<i16>,
}

impl Taps {
    fn of(pixel: u32, old_side: u32, new_side: u32) -> Self {
        let ratio = f64::from(old_side) / f64::from(new_side);
        let middle = (f64::from(pixel) + 0.5) * ratio;
        let first = (middle - REACH * ratio).round() as u32;
        let end = old_side.min((middle + REACH * ratio).round() as u32);
        let shares = (first..end).map(|old| filter((f64::from(old) + 0.5 - middle).abs() / ratio));
        let scale = f64::from(1 << PRECISION) / shares.clone().sum::<f64>();
        // The running total is rounded, and not each weight, so that they add up to exactly one.
        let (mut total, mut given) = (0.0, 0);
        let weight = |share: f64| {
            total += share * scale;
            let weight = total.round() as i32 - given;
            given += weight;
            weight as i16
        };
        Self { first: first as usize, weights: shares.map(weight).collect() }
    }
}

fn filter(distance: f64) -> f64 {
    match distance {
        ..1.0 => (1.5 * distance - 2.5) * distance * distance + 1.0,
        ..REACH => ((2.5 - 0.5 * distance) * distance - 4.0) * distance + 2.0,
        _ => 0.0,
    }
}
