//! A folder with a game in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use boardwright::{Compilation, Format, Options};
use image::RgbImage;
use serde_json::Value;
use tempfile::TempDir;

pub const TRACK: &str = "title = \"Test\"\n[track]\nsquares = 30\n";

pub struct Project(TempDir);

impl Project {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// With `game.toml`.
    pub fn new(spec: &str) -> Self {
        Self::empty().with("game.toml", spec)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boardwright"));
        command
            .current_dir(self.0.path())
            .args(arguments.split(' '))
            .env_remove("SOURCE_DATE_EPOCH")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    /// The exit status, standard output and standard error.
    pub fn run(&self, arguments: &str) -> (i32, String, String) {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        (status.code().unwrap(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
    }

    pub fn report(&self) -> Vec<Value> {
        let (_, report, _) = self.run("check game.toml --report json");
        serde_json::from_str::<Value>(&report).unwrap()["diagnostics"].as_array().unwrap().clone()
    }

    /// Each as `file:line:column code`.
    pub fn findings(&self) -> Vec<String> {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        self.report()
            .iter()
            .map(|found| {
                format!("{}:{}:{} {}", text(&found["file"]), found["line"], found["column"], text(&found["code"]))
            })
            .collect()
    }

    pub fn codes(&self) -> Vec<String> {
        self.report().iter().map(|found| found["code"].as_str().unwrap().to_owned()).collect()
    }

    /// The message and the help of its one finding.
    pub fn said(&self) -> String {
        let [found] = &self.report()[..] else { panic!("not one finding: {:?}", self.findings()) };
        format!("{}; {}", found["message"].as_str().unwrap(), found["help"].as_str().unwrap())
    }

    pub fn compile(&self) -> Compilation {
        sound(self.path("game.toml"), &Options::new())
    }
}

pub fn sound(game: impl AsRef<Path>, options: &Options) -> Compilation {
    let game = boardwright::compile(game, options).unwrap();
    assert!(!game.has_errors(), "{game:#?}");
    game
}

pub fn built_in_games() -> Vec<String> {
    let (_, list, _) = Project::empty().run("list games");
    list.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

pub fn file(game: &Compilation, name: &str) -> Vec<u8> {
    let format = match name.rsplit('.').next().unwrap() {
        "pdf" => Format::Pdf,
        "svg" => Format::Svg,
        "png" => Format::Png,
        "md" => Format::Markdown,
        _ => Format::Html,
    };
    game.export(&[format]).unwrap().into_iter().find(|file| file.name() == name).unwrap().bytes().to_vec()
}

pub fn text(game: &Compilation, name: &str) -> String {
    String::from_utf8(file(game, name)).unwrap().replace('\u{a0}', " ")
}

pub fn inspect(game: &Compilation) -> Value {
    serde_json::from_str(&game.inspect().unwrap()).unwrap()
}

pub fn draw_pdf(bytes: Vec<u8>, dpi: f32) -> RgbImage {
    draw_page(bytes, 0, dpi)
}

/// Drawn by a renderer that shares no code with the export.
pub fn draw_page(bytes: Vec<u8>, index: usize, dpi: f32) -> RgbImage {
    let pdf = hayro::hayro_syntax::Pdf::new(bytes).unwrap();
    let page = hayro::render_pdf(&pdf, dpi / 72.0, Default::default(), &Default::default(), Some(index..=index))
        .unwrap()
        .remove(0);
    let over_white = |pixel: &[u8; 4]| [0, 1, 2].map(|channel| pixel[channel].saturating_add(255 - pixel[3]));
    RgbImage::from_raw(
        page.width().into(),
        page.height().into(),
        page.data_as_u8_slice().as_chunks::<4>().0.iter().flat_map(over_white).collect(),
    )
    .unwrap()
}

/// The colour of the board's PDF at an offset in millimetres from a square's middle.
pub fn color_in_square(game: &Compilation, page: &RgbImage, square: usize, (right, down): (f64, f64)) -> [u8; 3] {
    let board = inspect(game);
    let scale = f64::from(page.width()) / board["page"]["width"].as_f64().unwrap();
    let at = |axis: usize, offset: f64| {
        ((board["squares"][square]["center"][axis].as_f64().unwrap() + offset) * scale) as u32
    };
    page.get_pixel(at(0, right), at(1, down)).0
}
