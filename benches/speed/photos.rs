//! A board of sixty camera photos. `benches/editor.py` times a change to such a board.

use std::fs;
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};

use crate::Outcome;
use crate::measure::{OURS, case, compare, with_older};

const PHOTOS: usize = 60;

/// Makes a JPEG of 12 megapixels and about 4 MB: soft waves of colour, with a camera's grain.
fn photo() -> Outcome<Vec<u8>> {
    let mut state = 1_u32;
    let image = RgbImage::from_fn(4032, 3024, |x, y| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let wave = |place: u32| (place % 400).abs_diff(200) + (state >> 28);
        Rgb([x / 3, y / 2, (x + y) / 5].map(|place| wave(place) as u8))
    });
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, 92).encode_image(&image)?;
    Ok(bytes)
}

pub fn sixty_photos(folder: &Path) -> Outcome<()> {
    let (photo, mut squares) = (photo()?, String::new());
    for number in 1..=PHOTOS {
        // What follows a JPEG's end is not looked at, but makes each file a different one.
        let path = folder.join(format!("photo-{number}.jpg"));
        fs::write(&path, [&photo, number.to_string().as_bytes()].concat())?;
        squares += &format!("[[square]]\nat = {number}\npicture = {{ from = '{}', fit = 'cover' }}\n", path.display());
    }
    fs::write(folder.join("photos.toml"), format!("title = 'Album'\n[track]\nsquares = {}\n{squares}", PHOTOS + 2))?;
    let label = format!("Sixty JPEGs of 12 megapixels and {:.1} MB", photo.len() as f64 / 1e6);
    let cases = with_older(vec![case(&label, OURS, &["build", "photos.toml", "--format", "pdf"])]);
    compare("Photos to PDF", cases, folder)
}
