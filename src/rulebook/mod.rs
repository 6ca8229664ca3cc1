//! The game in words: templates turn it into Markdown, whose prose is checked. It knows nothing of pages.

pub mod document;
pub mod engine;
mod example;
pub mod html;
pub mod language;
pub mod markdown;
pub mod prose;
mod race;
mod references;
pub mod templates;
mod view;

use std::collections::BTreeMap;

use serde_json::Value as Json;

pub use document::{Block, Inline};
use engine::{Isolation, Job};
pub use language::Language;
pub use templates::Templates;

use crate::diagnostic::Findings;
use crate::game::{Game, Kind};

const RULES: &str = "rules.md";
const SUMMARY: &str = "summary.md";
const CAPTION: &str = "caption.txt";

#[derive(Default)]
pub struct Rulebook {
    pub rules: Vec<Block>,
    /// The short rules for the board, the longest version first.
    pub summaries: Vec<Vec<Block>>,
    /// By square, the longest version first.
    pub captions: BTreeMap<String, Vec<String>>,
}

/// What is left empty where a template fails.
pub fn write(
    game: &Game,
    draw_possible: bool,
    templates: &Templates,
    isolation: &Isolation,
    findings: &mut Findings,
) -> Rulebook {
    let mut view = view::of_game(game, &templates.language);
    let captioned: Vec<(String, Json)> = match &game.kind {
        Kind::Race(race) => {
            view.extend(race::view(race, &game.directory, draw_possible));
            race::captions(race, &game.directory)
        }
    };
    let mut jobs = vec![Job::new(RULES, view.clone().into()), Job::new(SUMMARY, view.into())];
    let (squares, contexts): (Vec<_>, Vec<_>) = captioned.into_iter().unzip();
    jobs.extend(contexts.into_iter().map(|context| Job::new(CAPTION, context)));
    let mut outputs = engine::run(templates, jobs, &game.directory, isolation, findings).into_iter();

    let mut parse_next = || document::parse(&references::expand(&outputs.next().unwrap_or_default(), &game.directory));
    let (rules, summary) = (parse_next(), parse_next());
    let summaries = match &game.center_text {
        Some(text) => vec![document::parse(&references::expand(text, &game.directory))],
        None => summary.split(|block| *block == Block::Rule).map(<[Block]>::to_vec).collect(),
    };
    let versions =
        |output: String| output.lines().map(|line| line.trim().to_owned()).filter(|line| !line.is_empty()).collect();
    Rulebook { rules, summaries, captions: squares.into_iter().zip(outputs.map(versions)).collect() }
}
