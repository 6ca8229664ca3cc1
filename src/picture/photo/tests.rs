use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayImage, Luma, Rgb, RgbImage};

use super::resample::shrunk;
use crate::export::svg;
use crate::picture::jpeg::{self, reduced};
use crate::{FileSystem, MemoryFiles, Options, compile_from};

fn photo(width: u32, height: u32, shade: u8) -> Vec<u8> {
    let image = RgbImage::from_fn(width, height, |x, y| Rgb([(x / 6) as u8, (y * 3) as u8, shade]));
    let mut bytes = Vec::new();
    JpegEncoder::new(&mut bytes).encode_image(&image).unwrap();
    bytes
}

/// These were written by libjpeg, and are 75 by 53 pixels.
const CAMERA_KINDS: [&[u8]; 4] = [
    include_bytes!("../../../tests/product/jpeg/grey.jpg"),
    include_bytes!("../../../tests/product/jpeg/444-own-codes.jpg"),
    include_bytes!("../../../tests/product/jpeg/422.jpg"),
    include_bytes!("../../../tests/product/jpeg/420-restarts.jpg"),
];

#[test]
fn each_pixel_of_a_reduced_jpeg_is_the_mean_of_those_that_it_stands_for() {
    for (kind, file) in CAMERA_KINDS.into_iter().enumerate() {
        let full = jpeg::decode(file).unwrap().0.into_rgb8();
        for step in [2, 4, 8] {
            let small = reduced::decode(file, step as usize).unwrap().into_rgb8();
            assert_eq!(small.dimensions(), (75_u32.div_ceil(step), 53_u32.div_ceil(step)));
            for (x, y, pixel) in small.enumerate_pixels().filter(|&(x, y, _)| x < 75 / step && y < 53 / step) {
                for channel in 0..3 {
                    let level = |at| u32::from(full[(x * step + at % step, y * step + at / step)][channel]);
                    let mean = (0..step * step).map(level).sum::<u32>() / (step * step);
                    assert!(mean.abs_diff(pixel[channel].into()) <= 5, "{kind}, 1/{step}: {pixel:?} at {x}, {y}");
                }
            }
        }
    }
}

#[test]
fn a_jpeg_that_is_cut_off_is_left_to_the_full_decoder() {
    for file in CAMERA_KINDS {
        for lost in [2, 3, 40, file.len() / 3] {
            let start = &file[..file.len() - lost];
            assert!(reduced::decode(start, 4).is_none());
            assert!(lost < 40 || reduced::decode(&[start, &[0xff, 0xd9]].concat(), 4).is_none());
        }
    }
}

#[test]
fn shrinking_keeps_a_slope_in_its_place_and_turns_fine_stripes_grey() {
    let shrink = |level: fn(u32) -> u8, width| {
        let image = DynamicImage::from(GrayImage::from_fn(250, 7, |x, _| Luma([level(x)])));
        shrunk(&image, (width, 1)).into_bytes()
    };
    assert_eq!(shrink(|x| x as u8, 50)[2..48], (2..48).map(|x| 5 * x + 2).collect::<Vec<u8>>());
    assert!(shrink(|x| [0, 255][x as usize % 2], 73)[2..71].iter().all(|level| level.abs_diff(128) <= 3));
    assert_eq!(shrink(|_| 255, 249), [255; 249]);
}

/// Counts how often a photo is read.
struct Counted {
    files: MemoryFiles,
    reads: Cell<usize>,
    has_stamps: bool,
}

impl FileSystem for Counted {
    fn read(&self, path: &Path, most: u64) -> io::Result<Vec<u8>> {
        self.reads.set(self.reads.get() + usize::from(path.extension().is_some_and(|ending| ending == "jpg")));
        self.files.read(path, most)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        self.files.list(folder)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.files.is_folder(path)
    }

    fn real_path(&self, path: &Path) -> Option<PathBuf> {
        self.files.real_path(path)
    }

    fn stamp(&self, path: &Path) -> Option<u128> {
        self.files.stamp(path).filter(|_| self.has_stamps)
    }
}

fn spec(title: &str, squares: usize) -> String {
    let pictures = ["a", "b", "copy"].map(|name| format!("{{ from = '{name}.jpg', fit = 'contain' }}")).join(", ");
    format!(
        "title = '{title}'\ntheme = 'plain'\n[track]\nsquares = {squares}\n[[square]]\nat = [2, 3, 4]\npicture = [{pictures}]"
    )
}

#[test]
fn an_edit_reads_and_decodes_no_photo_again_and_gives_what_a_first_build_does() {
    let first = photo(1400, 48, 0);
    let mut files =
        MemoryFiles::new().with("a.jpg", &first).with("copy.jpg", &first).with("b.jpg", photo(1400, 48, 99));
    let options = Options::new().for_editing();
    let cache = &options.settings.cache;
    // Gives how many files were read, and how many were decoded.
    let build = |files: &MemoryFiles, spec: String, has_stamps| {
        let files = Counted { files: files.clone().with("game.toml", spec), reads: Cell::new(0), has_stamps };
        let board = |files: &dyn FileSystem, options| {
            let game = compile_from(files, "game.toml", options).unwrap();
            let board = &game.product().unwrap().composition.sheets[0];
            (game.compiled.inputs, svg::page(board, &board.pages[0]))
        };
        let (decoded_before, cold) = (cache.drafts.offers(), Options::new());
        assert!(board(&files, &options) == board(&files.files, &cold));
        (files.reads.get(), cache.drafts.offers() - decoded_before)
    };
    assert_eq!(build(&files, spec("One", 30), true).1, 2);
    let printed = cache.results.offers();
    assert_eq!(build(&files, spec("Two", 30), true), (0, 0));
    assert_eq!(cache.results.offers(), printed);
    assert_eq!(build(&files, spec("Two", 70), true), (0, 0));
    assert!(cache.results.offers() > printed, "the squares' size has changed");
    assert_eq!(build(&files, spec("Three", 30), false), (3, 0));
    files = files.with("b.jpg", photo(1400, 48, 200));
    assert_eq!(build(&files, spec("Three", 30), true), (2, 1));
}
