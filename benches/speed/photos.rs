//! A board of sixty camera photos: built from nothing, and drawn again by the editor after a change.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use boardwright::Disk;
use boardwright::editor::Editor;
use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};
use serde_json::json;

use crate::Outcome;
use crate::measure::{OURS, case, compare, with_older};

const PHOTOS: usize = 60;
const RUNS: usize = 9;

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
    let spec = |title: usize, length: usize| format!("title = 'Album {title}'\n[track]\nsquares = {length}\n{squares}");
    fs::write(folder.join("photos.toml"), spec(0, PHOTOS + 2))?;
    let label = format!("Sixty JPEGs of 12 megapixels and {:.1} MB", photo.len() as f64 / 1e6);
    compare(
        "Photos to PDF",
        with_older(vec![case(&label, OURS, &["build", "photos.toml", "--format", "pdf"])]),
        folder,
    )?;

    let (editor, mut out) = (Editor::default(), io::stdout());
    let draw = |text: String| -> Outcome<Duration> {
        let (message, start) = (json!({ "do": "draw", "text": text }).to_string(), Instant::now());
        let reply = editor.answer(&Disk, &[&(message.len() as u32).to_le_bytes(), message.as_bytes()].concat());
        let time = start.elapsed();
        if String::from_utf8_lossy(&reply).contains("data:image/jpeg") {
            Ok(time)
        } else {
            Err("no photo was drawn".into())
        }
    };
    writeln!(
        out,
        "\n| That board in the editor, within the benchmark's process | Median ms | Slowest ms |\n|---|--:|--:|"
    )?;
    for (label, specs) in [
        ("The first drawing", vec![spec(0, PHOTOS + 2)]),
        ("A changed title", (1..=RUNS).map(|run| spec(run, PHOTOS + 2)).collect()),
        ("Four more squares", (1..=RUNS).map(|run| spec(0, PHOTOS + 2 + 4 * run)).collect()),
    ] {
        let mut times = specs.into_iter().map(draw).collect::<Outcome<Vec<_>>>()?;
        times.sort();
        writeln!(out, "| {label} | {} | {} |", times[times.len() / 2].as_millis(), times[times.len() - 1].as_millis())?;
    }
    Ok(())
}
