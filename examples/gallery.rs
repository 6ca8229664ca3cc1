//! Makes `docs/gallery.md` and its pictures: `cargo run --release --example gallery`.
//! With `-- thumbnails` it makes the editor's small pictures of games and themes instead.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

use boardwright::{Format, MemoryFiles, Options, compile, compile_from, edit_spec};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GenericImage, Rgb, RgbImage};
use resvg::{tiny_skia, usvg};

const THEMES: [&str; 7] = ["illuminated", "woodcut", "storybook", "plain", "treasure", "space", "celebration"];
/// The games in the README's picture, each with its theme.
const RANGE: [(&str, &str); 6] = [
    ("gato", "illuminated"),
    ("over-the-hills", "storybook"),
    ("life-story", "celebration"),
    ("quiz-race", "space"),
    ("round-maze", "treasure"),
    ("goose-stakes", "woodcut"),
];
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

fn jpeg(image: &DynamicImage, width: u32, quality: u8) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, quality)
        .encode_image(&image.resize(width, u32::MAX, image::imageops::CatmullRom).into_rgb8())?;
    Ok(bytes)
}

/// Gives the Markdown that shows it.
fn save(image: &DynamicImage, width: u32, name: &str, description: &str) -> Outcome<String> {
    fs::write(root().join(format!("docs/gallery/{name}.jpg")), jpeg(image, width, QUALITY)?)?;
    Ok(format!("![{description}](gallery/{name}.jpg)"))
}

fn sheet(game: &str, options: Options, name: &str) -> Outcome<DynamicImage> {
    let files = compile(game, &options.dpi(DPI))?.export(&[Format::Png])?;
    let first_page = files.iter().find(|file| file.name().starts_with(name)).ok_or("no such sheet")?;
    Ok(image::load_from_memory(first_page.bytes())?)
}

/// Every picture of our own, in the order of their names.
fn contact_sheet(paths: &[PathBuf]) -> Outcome<DynamicImage> {
    const COLUMNS: u32 = 12;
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

/// Shows one sheet of a game, with a caption.
fn cell(game: &str, theme: Option<&str>, kind: &str, caption: &str) -> Outcome<(String, String)> {
    let options = theme.map_or(Options::new(), |theme| Options::new().theme(theme));
    let (name, description) = match (theme, kind) {
        (Some(theme), _) => (format!("theme-{theme}"), format!("The theme {theme}")),
        (None, "board") => (game.to_owned(), format!("The board of {game}")),
        (None, _) => (format!("{game}-{kind}"), format!("The {kind} of {game}")),
    };
    let width = if kind == "board" { 640 } else { 560 };
    Ok((save(&sheet(game, options, kind)?, width, &name, &description)?, format!("`{caption}`")))
}

/// Puts the boards of [`RANGE`] into one picture, three to a row.
fn range() -> Outcome<DynamicImage> {
    const WIDTH: u32 = 680;
    const HEIGHT: u32 = 440;
    let mut all = RgbImage::new(3 * WIDTH, 2 * HEIGHT);
    for (index, (game, theme)) in (0..).zip(RANGE) {
        let board = sheet(game, Options::new().theme(theme), "board")?;
        let board = board.resize_exact(WIDTH, HEIGHT, image::imageops::CatmullRom).into_rgb8();
        all.copy_from(&board, index % 3 * WIDTH, index / 3 * HEIGHT)?;
    }
    Ok(all.into())
}

/// Draws a board without its subtitle and its short rules, since the page shows it to readers of any language.
fn thumbnail(spec: &Path, options: Options, width: u32, name: &str) -> Outcome<()> {
    const DPI: u32 = 45;
    const QUALITY: u8 = 60;
    let mut text = edit_spec(&fs::read_to_string(spec)?, r#"[{ "remove": "subtitle" }, { "remove": "dedication" }]"#)?;
    if text.contains("[track]") {
        text = edit_spec(&text, r#"[{ "set": "center.text", "value": "" }]"#)?;
    }
    let mut files = MemoryFiles::new().with("game.toml", text);
    for path in [files_in("games", "csv")?, files_in("games/photos", "svg")?].concat() {
        files = files.with(path.strip_prefix(root().join("games"))?, fs::read(&path)?);
    }
    let sheets = compile_from(&files, "game.toml", &options.dpi(DPI))?.export(&[Format::Png])?;
    let board = image::load_from_memory(
        sheets.iter().find(|file| file.name().starts_with("board")).ok_or("no board")?.bytes(),
    )?;
    Ok(fs::write(root().join(format!("editor/thumbnails/{name}.jpg")), jpeg(&board, width, QUALITY)?)?)
}

fn thumbnails() -> Outcome<()> {
    fs::create_dir_all(root().join("editor/thumbnails"))?;
    for spec in [files_in("games/starters", "toml")?, files_in("games", "toml")?].concat() {
        thumbnail(&spec, Options::new(), 360, &stem(&spec))?;
    }
    let race = root().join("games/starters/race.toml");
    for theme in files_in("themes", "toml")?.iter().map(|path| stem(path)) {
        thumbnail(&race, Options::new().theme(&theme), 240, &format!("theme-{theme}"))?;
    }
    Ok(())
}

fn main() -> Outcome<()> {
    if std::env::args().any(|argument| argument == "thumbnails") {
        return thumbnails();
    }
    fs::create_dir_all(root().join("docs/gallery"))?;
    save(&range()?, 1800, "range", "")?;
    let gato = save(&sheet("gato", Options::new(), "board")?, 1500, "gato", "The board of gato")?;
    let mut sheets = Vec::new();
    for (game, kind) in [("gato", "rules"), ("gato", "pieces"), ("market-day", "cards"), ("rainbow-road", "cards")] {
        sheets.push(cell(game, None, kind, &format!("{game}/{kind}.pdf"))?);
    }
    let mut themes = Vec::new();
    for theme in THEMES {
        themes.push(cell("over-the-hills", Some(theme), "board", &format!("build over-the-hills --theme {theme}"))?);
    }
    let mut games = Vec::new();
    for game in files_in("games", "toml")?.iter().map(|path| stem(path)).filter(|game| game != "gato") {
        games.push(cell(&game, None, "board", &format!("build {game}"))?);
    }
    let pictures = files_in("pictures", "svg")?;
    let is_variant = |name: &String| name.ends_with(|last: char| last.is_ascii_digit());
    let names = pictures.iter().map(|path| stem(path)).filter(|name| !is_variant(name));
    let page = format!(
        "# Gallery\n\n`cargo run --release --example gallery` makes this page and its pictures.\n\n\
         ## `gato`\n\n{gato}\n\n## Rules, pieces and cards\n\n{}\n## Themes\n\n{}\n## The other games\n\n{}\n\
         ## Pictures\n\n{}\n\nIn reading order, each followed by its variants: {}.\n",
        table(&sheets),
        table(&themes),
        table(&games),
        save(&contact_sheet(&pictures)?, 1260, "pictures", "Our own pictures")?,
        names.map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", "),
    );
    Ok(fs::write(root().join("docs/gallery.md"), page)?)
}
