//! The manual: every example in it is built, every command run, and every key named.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use crate::beginning::keys;
use crate::project::Project;

fn page(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(name)).unwrap().replace('\r', "")
}

/// With the files that examples name.
fn furnished() -> Project {
    let mut photo = Cursor::new(Vec::new());
    image::RgbImage::new(700, 700).write_to(&mut photo, image::ImageFormat::Jpeg).unwrap();
    let art = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 20 20'><circle cx='10' cy='10' r='10'/></svg>";
    ["edge", "corner", "rope", "knot", "palm", "palm-2"]
        .iter()
        .fold(Project::empty(), |project, name| project.with(&format!("art/{name}.svg"), art))
        .with("photo.jpg", photo.get_ref())
        .with("fonts/MyHand.ttf", dejavu::serif::regular())
}

fn run(project: &Project, arguments: &str) {
    let (status, _, said) = project.run(arguments);
    assert!(status == 0 && !said.contains("warning"), "{arguments}: {said}");
}

/// A part of a spec gets a title and a track.
fn completed(example: &str) -> String {
    let title = if example.starts_with("title") { "" } else { "title = \"Example\"\n" };
    let track = if example.contains("[track]") || example.contains("[maze]") { "" } else { "[track]\nsquares = 63\n" };
    format!("{title}{example}{track}")
}

#[test]
fn every_example_builds_without_a_warning() {
    for name in [
        "README.md",
        "docs/class.md",
        "docs/designer.md",
        "docs/spec.md",
        "docs/cards.md",
        "docs/mazes.md",
        "docs/tables.md",
        "docs/play.md",
        "docs/themes.md",
        "docs/templates.md",
        "docs/printing.md",
        "docs/ci.md",
    ] {
        let (text, mut project) = (page(name), furnished());
        let blocks: Vec<_> =
            text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap()).collect();
        assert!(!blocks.is_empty(), "{name}");
        for (language, example) in blocks {
            // One that belongs in a certain file names it in its first line.
            let file = example.lines().next().unwrap().split(' ').nth(1).filter(|word| word.contains('/'));
            match (language, file) {
                ("sh", _) => {
                    let commands =
                        example.lines().filter_map(|line| line.split(" #").next()?.trim().strip_prefix("boardwright "));
                    commands
                        .filter(|command| !command.starts_with("preview") && !command.starts_with("edit"))
                        .for_each(|command| run(&project, command));
                }
                ("csv", _) => project = project.with("words/words.csv", example),
                ("jinja", Some(file)) => {
                    project = project.with(file, example);
                    run(&project, "build mine");
                }
                ("toml", Some(file)) => project = project.with(file, example),
                ("toml", None) if name == "docs/themes.md" => {
                    project = project.with("theme.toml", example);
                    run(&project, "build goose --theme theme.toml");
                }
                ("toml", None) => {
                    project = project.with("example.toml", completed(example));
                    run(&project, "build example.toml");
                }
                _ => assert!(["text", "yaml"].contains(&language), "{name}: {example}"),
            }
        }
    }
}

#[test]
fn every_key_of_specs_and_themes_is_in_the_manual() {
    let manual = page("docs/spec.md") + &page("docs/mazes.md") + &page("docs/cards.md") + &page("docs/themes.md");
    let schema = serde_json::from_str(&Project::empty().run("schema").1).unwrap();
    let is_named = |key: &str| [format!("`{key}`"), format!("[{key}]")].iter().any(|form| manual.contains(form));
    let missing: Vec<_> = keys(&schema).into_iter().map(|(key, _)| key).filter(|key| !is_named(key)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}
