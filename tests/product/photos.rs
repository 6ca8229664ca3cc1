//! Photos that are cut off, and photos with a colour profile. Every file and profile is made here.

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, webp::WebPEncoder};
use image::{DynamicImage, GrayImage, ImageEncoder, ImageFormat, Luma, Rgb, RgbImage, Rgba, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d, ProfileClass};

use crate::project::{Project, TRACK, color_in_square, draw_pdf, file};

const FORMATS: [ImageFormat; 3] = [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP];
const SIDE: u32 = 64;
const END_OF_JPEG: [u8; 2] = [0xff, 0xd9];

fn showing(photo: &[u8]) -> Project {
    let spec =
        format!("theme = \"plain\"\nallow = [\"low-resolution\"]\n{TRACK}[[square]]\nat = 2\npicture = \"a.jpg\"\n");
    Project::new(&spec).with("a.jpg", photo)
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat, profile: &[u8]) -> Vec<u8> {
    fn write(image: DynamicImage, mut encoder: impl ImageEncoder, profile: &[u8]) {
        if !profile.is_empty() {
            encoder.set_icc_profile(profile.to_vec()).unwrap();
        }
        image.write_with_encoder(encoder).unwrap();
    }
    let mut bytes = Vec::new();
    match format {
        ImageFormat::Jpeg => write(image.into(), JpegEncoder::new(&mut bytes), profile),
        ImageFormat::Png => write(image.into(), PngEncoder::new(&mut bytes), profile),
        _ => write(image.into(), WebPEncoder::new_lossless(&mut bytes), profile),
    }
    bytes
}

fn busy_photo(format: ImageFormat) -> Vec<u8> {
    encoded(RgbImage::from_fn(SIDE, SIDE, |x, y| Rgb([x * y, x * 7, y * y].map(|level| level as u8))), format, &[])
}

fn segment(marker: u8, data: &[u8]) -> Vec<u8> {
    [&[0xff, marker], &(data.len() as u16 + 2).to_be_bytes(), data].concat()
}

/// Writes the start of a JPEG file of 64 blocks. In its DC table the bits 00 mean "no change", and 01 is followed by a
/// change of eight bits. In its AC table 0 ends a block.
fn jpeg_header(frame_marker: u8, components: u8, extras: &[u8]) -> Vec<u8> {
    let mut frame = vec![8, 0, SIDE as u8, 0, SIDE as u8, components];
    frame.extend((1..=components).flat_map(|id| [id, 0x11, 0]));
    let tables = [&[0x00, 0, 2][..], &[0; 14], &[0, 8], &[0x10, 1], &[0; 15], &[0]].concat();
    let steps = [&[0][..], &[4; 64]].concat();
    [&[0xff, 0xd8], extras, &segment(0xdb, &steps), &segment(frame_marker, &frame), &segment(0xc4, &tables)].concat()
}

/// Writes a scan from its header and a string of ones and zeros.
fn scan(header: &[u8], bits: &str) -> Vec<u8> {
    let mut bytes = segment(0xda, header);
    for eight in bits.as_bytes().chunks(8) {
        let byte = u8::from_str_radix(&format!("{:1<8}", str::from_utf8(eight).unwrap()), 2).unwrap();
        bytes.push(byte);
        if byte == 0xff {
            bytes.push(0);
        }
    }
    bytes
}

/// Writes a grey progressive JPEG: most bits of each block's mean, then its details, then the mean's lowest bits.
fn progressive_parts() -> [Vec<u8>; 5] {
    [
        jpeg_header(0xc2, 1, &[]),
        scan(&[1, 1, 0, 0, 0, 0x01], &"00".repeat(64)),
        scan(&[1, 1, 0, 1, 63, 0x00], &"0".repeat(64)),
        scan(&[1, 1, 0, 0, 0, 0x10], &"01".repeat(32)),
        END_OF_JPEG.to_vec(),
    ]
}

/// Writes a JPEG of four components that each have one level throughout. No level may lie between 65 and 191.
fn four_component_jpeg(levels: [u8; 4], is_ycck: bool, profile: &[u8]) -> Vec<u8> {
    let adobe = segment(0xee, &[&b"Adobe\0\x64\0\0\0\0"[..], &[if is_ycck { 2 } else { 0 }]].concat());
    let extras = [adobe, segment(0xe2, &[b"ICC_PROFILE\0\x01\x01", profile].concat())].concat();
    let first_block = |level: u8| {
        let change = (2 * (i32::from(level) - 128)).max(-255);
        format!("01{:08b}0", if change < 0 { change + 255 } else { change })
    };
    let bits = levels.map(first_block).concat() + &"000".repeat(4 * 63);
    [jpeg_header(0xc0, 4, &extras), scan(&[4, 1, 0, 2, 0, 3, 0, 4, 0, 0, 63, 0], &bits), END_OF_JPEG.to_vec()].concat()
}

fn assert_cut_off(photo: &[u8]) {
    let project = showing(photo);
    assert_eq!(project.codes(), ["bad-file"]);
    assert!(project.said().contains("cut off"), "{}", project.said());
}

#[test]
fn a_photo_that_is_cut_off_is_refused() {
    for whole in FORMATS.map(busy_photo) {
        assert_cut_off(&whole[..whole.len() * 2 / 3]);
        assert_cut_off(&whole[..whole.len() - 30]);
    }
    let whole = busy_photo(ImageFormat::Jpeg);
    for filler in [&END_OF_JPEG[..], &[0; 5000]] {
        assert_cut_off(&[&whole[..whole.len() * 2 / 3], filler].concat());
    }
}

#[test]
fn a_progressive_jpeg_needs_all_its_scans_but_not_its_end_marker() {
    let parts = progressive_parts();
    let unmarked = parts[..4].concat();
    assert_eq!([showing(&parts.concat()).codes(), showing(&unmarked).codes()], [[""; 0]; 2]);
    assert_cut_off(&parts[..2].concat());
    assert_cut_off(&parts[..3].concat());
    assert_cut_off(&unmarked[..unmarked.len() - 4]);
}

#[test]
fn trailing_bytes_and_a_missing_end_marker_are_harmless() {
    let [jpeg, png, webp] = FORMATS.map(busy_photo);
    let mut photos = vec![jpeg[..jpeg.len() - 2].to_vec(), png[..png.len() - 12].to_vec()];
    photos.extend([jpeg, png, webp].map(|whole| [&whole[..], b"\xff\xd8 and a short film"].concat()));
    for (index, photo) in photos.iter().enumerate() {
        assert_eq!(showing(photo).codes(), [""; 0], "{index}");
    }
}

fn assert_prints(photo: &[u8], wanted: [u8; 3]) {
    let game = showing(photo).compile();
    let found = color_in_square(&game, &draw_pdf(file(&game, "board.pdf"), 20.0), 2, (0.0, 5.0));
    assert!(found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 4), "{found:?}, not {wanted:?}");
}

/// The wanted colours follow from the published primaries and tone curves of each colour space.
#[test]
fn a_photo_is_converted_from_its_profile_to_srgb() {
    let orange = || RgbImage::from_pixel(SIDE, SIDE, Rgb([200, 100, 50]));
    let [p3, adobe] = [ColorProfile::new_display_p3(), ColorProfile::new_adobe_rgb()].map(|it| it.encode().unwrap());
    for format in FORMATS {
        assert_prints(&encoded(orange(), format, &p3), [215, 93, 31]);
    }
    assert_prints(&encoded(orange(), ImageFormat::Jpeg, &adobe), [227, 100, 42]);
    let linear = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    assert_prints(&encoded(GrayImage::from_pixel(SIDE, SIDE, Luma([128])), ImageFormat::Jpeg, &linear), [188; 3]);
    let half_clear = RgbaImage::from_pixel(SIDE, SIDE, Rgba([200, 100, 50, 128]));
    assert_prints(&encoded(half_clear, ImageFormat::Png, &p3), [229, 169, 139]);
}

/// Makes the profile of a press whose cyan prints as mid grey, whose black is not quite black, and whose other inks do
/// not show.
fn press_profile() -> Vec<u8> {
    // The table has a colour in Lab for each mix of full inks. Cyan is the highest bit of its index, and black the lowest.
    let lab = |inks: u8| {
        let lightness = match inks {
            0 | 2 | 4 | 6 => 0xff00,
            8 | 10 | 12 | 14 => 0x8000,
            _ => 0x1900,
        };
        [lightness, 0x8000, 0x8000]
    };
    let unchanged = |channels: usize| LutStore::Store16([0, u16::MAX].repeat(channels));
    let mut profile = ColorProfile::default();
    profile.profile_class = ProfileClass::OutputDevice;
    (profile.color_space, profile.pcs) = (DataColorSpace::Cmyk, DataColorSpace::Lab);
    profile.lut_a_to_b_perceptual = Some(LutWarehouse::Lut(LutDataType {
        num_input_channels: 4,
        num_output_channels: 3,
        num_clut_grid_points: 2,
        matrix: Matrix3d::IDENTITY,
        num_input_table_entries: 2,
        num_output_table_entries: 2,
        input_table: unchanged(4),
        clut_table: LutStore::Store16((0..16).flat_map(lab).collect()),
        output_table: unchanged(3),
        lut_type: LutType::Lut16,
    }));
    profile.encode().unwrap()
}

#[test]
fn the_inks_of_a_cmyk_or_ycck_jpeg_look_as_its_profile_says() {
    let press = press_profile();
    // JPEG stores full ink as 0.
    assert_prints(&four_component_jpeg([0, 255, 255, 255], false, &press), [117; 3]);
    assert_prints(&four_component_jpeg([255, 255, 255, 0], false, &press), [0; 3]);
    // These levels of YCC stand for full cyan, with some magenta and yellow.
    assert_prints(&four_component_jpeg([255, 0, 255, 255], true, &press), [117; 3]);
}

#[test]
fn a_profile_that_cannot_be_read_is_a_warning() {
    let photo = encoded(RgbImage::from_pixel(SIDE, SIDE, Rgb([200, 100, 50])), ImageFormat::Jpeg, &[7; 200]);
    assert_eq!(showing(&photo).codes(), ["unsupported-art"]);
    assert_prints(&photo, [200, 100, 50]);
}
