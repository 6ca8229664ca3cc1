//! The game in words: templates turn it into Markdown, whose prose is checked. It knows nothing of pages.

pub mod document;
pub mod engine;
mod example;
pub mod html;
pub mod markdown;
mod maze;
pub mod prose;
mod race;
mod references;
#[cfg(test)]
mod tests;
mod view;

use std::collections::BTreeMap;

use serde_json::Value as Json;

pub use document::{Block, Inline};
use engine::Job;

use crate::Options;
use crate::diagnostic::Findings;
use crate::game::{Board, Game};
use crate::language::Templates;

const RULES: &str = "rules.md";
const SUMMARY: &str = "summary.md";
const MAZE_SUMMARY: &str = "maze-summary.md";
const SOLUTION: &str = "solution.md";
const EFFECT: &str = "effect.md";
const CAPTION: &str = "caption.txt";

#[derive(Default)]
pub struct Rulebook {
    pub rules: Vec<Block>,
    /// The short rules for the board, the longest version first.
    pub summaries: Vec<Vec<Block>>,
    /// What stands in their place on a maze's answer sheet.
    pub answers: Vec<Vec<Block>>,
    /// By square, the longest version first.
    pub captions: BTreeMap<String, Vec<String>>,
    /// What each special square does, as plain text, if that was asked for.
    pub square_rules: BTreeMap<u16, String>,
}

/// What is left empty where a template fails.
pub fn write(
    game: &Game,
    draw_possible: bool,
    templates: &Templates,
    options: &Options,
    findings: &mut Findings,
) -> Rulebook {
    let mut view = view::of_game(game, &templates.language);
    let (documents, captioned): (&[&str], Vec<(String, Json)>) = match &game.board {
        Board::Race(race) => {
            view.extend(race::view(race, &game.directory, draw_possible));
            (&[RULES, SUMMARY], race::captions(race, &game.directory))
        }
        Board::Maze(maze) => {
            view.extend(maze::view(maze));
            (&[RULES, MAZE_SUMMARY, SOLUTION], Vec::new())
        }
    };
    let mut jobs: Vec<_> = documents.iter().map(|template| Job::new(template, view.clone().into())).collect();
    let specials = view
        .get("specials")
        .and_then(Json::as_array)
        .filter(|_| options.wants_square_rules)
        .cloned()
        .unwrap_or_default();
    for special in &specials {
        view.insert("special".to_owned(), special.clone());
        jobs.push(Job::new(EFFECT, view.clone().into()));
    }
    let (squares, contexts): (Vec<_>, Vec<_>) = captioned.into_iter().unzip();
    jobs.extend(contexts.into_iter().map(|context| Job::new(CAPTION, context)));
    let mut outputs = engine::run(templates, jobs, &game.directory, &options.isolation, findings).into_iter();

    let parse = |markdown: &str| document::parse(&references::expand(markdown, &game.directory));
    let mut documents: Vec<_> = outputs.by_ref().take(documents.len()).map(|output| parse(&output)).collect();
    documents.resize(3, Vec::new());
    let [summaries, answers] =
        [1, 2].map(|index| documents[index].split(|block| *block == Block::Rule).map(<[Block]>::to_vec).collect());
    let summaries = game.center_text.as_ref().map_or(summaries, |text| vec![parse(&view::dedented(text))]);
    let rules = documents.swap_remove(0);
    let mut square_rules = BTreeMap::new();
    for (special, output) in specials.iter().zip(outputs.by_ref()) {
        let rule = document::plain_text(&parse(&output));
        let squares = special["squares"].as_array().into_iter().flatten().filter_map(Json::as_u64);
        square_rules.extend(squares.map(|square| (square as u16, rule.clone())));
    }
    let versions =
        |output: String| output.lines().map(|line| line.trim().to_owned()).filter(|line| !line.is_empty()).collect();
    Rulebook {
        rules,
        summaries,
        answers,
        square_rules,
        captions: squares.into_iter().zip(outputs.map(versions)).collect(),
    }
}
