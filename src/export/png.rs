//! A page as PNG, drawn from its SVG.

use resvg::{tiny_skia, usvg};

use crate::diagnostic::{Code, Rejection};
use crate::geometry::INCH;
use crate::scene::{Page, Sheet};

const MOST_PIXELS: f64 = 120e6;

/// Gives the width and height of a page at a resolution.
fn size(page: &Page, dpi: f64) -> (f64, f64) {
    let pixels = |length: f64| (length / INCH * dpi).round().max(1.0);
    (pixels(page.media().width()), pixels(page.media().height()))
}

pub fn check_size(page: &Page, dpi: f64) -> Result<(), Rejection> {
    let (width, height) = size(page, dpi);
    if width * height <= MOST_PIXELS {
        return Ok(());
    }
    let message = format!(
        "at {dpi} dpi a PNG would be {width} by {height} pixels, more than the limit of {} million",
        MOST_PIXELS / 1e6
    );
    let most = (0.999 * INCH * (MOST_PIXELS / page.media().area()).sqrt()).floor();
    Err(Rejection::new(Code::Limit, message, format!("use --dpi {most} or less")))
}

pub fn page(sheet: &Sheet, page: &Page, dpi: f64) -> Result<Vec<u8>, String> {
    check_size(page, dpi).map_err(|fault| format!("{}; {}", fault.message, fault.help))?;
    let (width, height) = size(page, dpi);
    let tree = usvg::Tree::from_str(&super::svg::page(sheet, page), &usvg::Options::default())
        .map_err(|error| error.to_string())?;
    let mut pixmap = tiny_skia::Pixmap::new(width as u32, height as u32).ok_or("the page has too many pixels")?;
    pixmap.fill(tiny_skia::Color::WHITE);
    let scale =
        tiny_skia::Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
    resvg::render(&tree, scale, &mut pixmap.as_mut());
    // In place, since a second copy could be hundreds of megabytes.
    let mut samples = pixmap.take();
    let pixels = samples.len() / 4;
    for pixel in 0..pixels {
        samples.copy_within(4 * pixel..4 * pixel + 3, 3 * pixel);
    }
    encode(width as u32, height as u32, png::ColorType::Rgb, &samples[..3 * pixels], Some(dpi))
        .map_err(|error| error.to_string())
}

pub fn encode(
    width: u32,
    height: u32,
    color: png::ColorType,
    samples: &[u8],
    dpi: Option<f64>,
) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(color);
    let per_meter = dpi.map(|dpi| (dpi / INCH * 1000.0).round() as u32);
    encoder.set_pixel_dims(per_meter.map(|pixels| png::PixelDimensions {
        xppu: pixels,
        yppu: pixels,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(samples)?;
    writer.finish()?;
    Ok(bytes)
}
