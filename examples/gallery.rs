//! Makes `docs/gallery.md` and its pictures: `cargo run --release --example gallery`.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use boardwright::{Format, Options, compile};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GenericImage, Rgb, RgbImage};
use resvg::{tiny_skia, usvg};

const THEMES: [&str; 4] = ["illuminated", "woodcut", "storybook", "plain"];
/// Sheets are drawn larger than they are shown, which keeps fine hatching from shimmering.
const DPI: u32 = 160;
const QUALITY: u8 = 72;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_in(folder: &str, ending: &str) -> Outcome<Vec<PathBuf>> {
    let mut paths = fs::read_dir(root().join(folder))?.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|own| own == ending));
    paths.sort_by_key(|path| stem(path));
    Ok(paths)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Gives the Markdown that shows it.
fn save(image: &DynamicImage, width: u32, name: &str, description: &str) -> Outcome<String> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, QUALITY)
        .encode_image(&image.resize(width, u32::MAX, image::imageops::CatmullRom).into_rgb8())?;
    fs::write(root().join(format!("docs/gallery/{name}.jpg")), bytes)?;
    Ok(format!("![{description}](gallery/{name}.jpg)"))
}

fn sheet(game: &str, options: Options, name: &str) -> Outcome<DynamicImage> {
    let files = compile(game, &options.dpi(DPI))?.export(&[Format::Png])?;
    Ok(image::load_from_memory(
        files.iter().find(|file| file.name() == format!("{name}.png")).ok_or("no such sheet")?.bytes(),
    )?)
}

/// Every picture of our own, in the order of their names.
fn contact_sheet(paths: &[PathBuf]) -> Outcome<DynamicImage> {
    const COLUMNS: u32 = 9;
    const SIDE: u32 = 140;
    let mut sheet = RgbImage::from_pixel(COLUMNS * SIDE, (paths.len() as u32).div_ceil(COLUMNS) * SIDE, Rgb([255; 3]));
    for (index, path) in (0..).zip(paths) {
        let tree = usvg::Tree::from_data(&fs::read(path)?, &usvg::Options::default())?;
        let mut tile = tiny_skia::Pixmap::new(SIDE, SIDE).ok_or("no pixels")?;
        tile.fill(tiny_skia::Color::WHITE);
        let scale = 0.9 * SIDE as f32 / tree.size().width().max(tree.size().height());
        let margin = |length: f32| (SIDE as f32 - scale * length) / 2.0;
        resvg::render(
            &tree,
            tiny_skia::Transform::from_scale(scale, scale)
                .post_translate(margin(tree.size().width()), margin(tree.size().height())),
            &mut tile.as_mut(),
        );
        let tile =
            DynamicImage::from(image::RgbaImage::from_raw(SIDE, SIDE, tile.take()).ok_or("no pixels")?).into_rgb8();
        sheet.copy_from(&tile, index % COLUMNS * SIDE, index / COLUMNS * SIDE)?;
    }
    Ok(sheet.into())
}

/// Two to a row, each above its caption.
fn table(cells: &[(String, String)]) -> String {
    let row = |pair: &[(String, String)]| {
        format!(
            "| {} |\n",
            pair.iter().map(|(picture, caption)| format!("{picture}<br>{caption}")).collect::<Vec<_>>().join(" | ")
        )
    };
    format!("| | |\n|---|---|\n{}", cells.chunks(2).map(row).collect::<String>())
}

fn main() -> Outcome<()> {
    fs::create_dir_all(root().join("docs/gallery"))?;
    let gato = save(&sheet("gato", Options::new(), "board")?, 1500, "gato", "The board of gato")?;
    let mut sheets = Vec::new();
    for name in ["rules", "pieces"] {
        sheets.push((
            save(&sheet("gato", Options::new(), name)?, 560, &format!("gato-{name}"), &format!("The {name} of gato"))?,
            format!("`{name}.pdf`"),
        ));
    }
    let mut themes = Vec::new();
    for theme in THEMES {
        let picture = save(
            &sheet("goose", Options::new().theme(theme), "board")?,
            640,
            &format!("theme-{theme}"),
            &format!("The Goose in the theme {theme}"),
        )?;
        themes.push((picture, format!("`build goose --theme {theme}`")));
    }
    let mut games = Vec::new();
    for game in
        files_in("games", "toml")?.iter().map(|path| stem(path)).filter(|game| game != "gato" && game != "goose")
    {
        games.push((
            save(&sheet(&game, Options::new(), "board")?, 640, &game, &format!("The board of {game}"))?,
            format!("`build {game}`"),
        ));
    }
    let pictures = files_in("pictures", "svg")?;
    let names: Vec<_> = pictures.iter().map(|path| format!("`{}`", stem(path))).collect();
    let page = format!(
        "# Gallery\n\n`cargo run --release --example gallery` makes this page and its pictures.\n\n## `gato`\n\n{gato}\n\n{}\n## Themes\n\n{}\n## The other games\n\n{}\n## Pictures\n\n{}\n\nIn reading order: {}.\n",
        table(&sheets),
        table(&themes),
        table(&games),
        save(&contact_sheet(&pictures)?, 1260, "pictures", "Our own pictures")?,
        names.join(", "),
    );
    Ok(fs::write(root().join("docs/gallery.md"), page)?)
}
