//! Puts a game into words with templates, and checks the words that the user wrote. It knows nothing of pages.

pub mod document;
pub mod engine;
mod example;
mod gist;
pub mod html;
pub mod markdown;
mod maze;
mod omissions;
pub mod prose;
mod race;
mod references;
#[cfg(test)]
mod tests;
mod versions;
mod view;

use std::collections::BTreeMap;

pub use document::{Block, Illustration, Inline};
use engine::Job;

use crate::diagnostic::Findings;
use crate::game::{Board, Game};
use crate::isolation::Isolation;
use crate::language::Templates;
use crate::play::Square;

/// All the generated words of a game.
#[derive(Default)]
pub struct Rulebook {
    /// The text of the rules sheet.
    pub rules: Vec<Block>,
    /// The short rules for the board, in several versions with the longest first.
    pub summaries: Vec<Vec<Block>>,
    /// What a maze's answer sheet has in place of the short rules.
    pub answers: Vec<Vec<Block>>,
    /// Each square's caption, in several versions with the longest first.
    pub captions: BTreeMap<String, Vec<String>>,
    /// What each card does, as plain text in several versions with the longest first: its `rule`, or generated words.
    /// The key is the index of the deck, and that of the card's entry in it. A card that does nothing has no versions.
    pub card_effects: BTreeMap<(usize, usize), Vec<String>>,
    /// What each special square does, as plain text. It is empty unless it was asked for.
    pub square_rules: BTreeMap<Square, String>,
}

/// What a template's output is for.
enum Purpose {
    Rules,
    Summary,
    Answers,
    /// The caption of the square with this name.
    Caption(String),
    /// The rule that these squares share.
    SquareRule(Vec<Square>),
}

/// Runs the templates. Where one fails, that is reported and its part is left empty.
pub fn write(
    game: &Game,
    draw_possible: bool,
    templates: &Templates,
    wants_square_rules: bool,
    isolation: &Isolation,
    findings: &mut Findings,
) -> Rulebook {
    let parse = |markdown: &str| document::parse(&references::expand(markdown, &game.directory));
    // A horizontal rule parts one version from the next.
    let versions =
        |markdown: &str| parse(markdown).split(|block| *block == Block::Rule).map(<[Block]>::to_vec).collect();
    let jobs = jobs(game, draw_possible, templates, wants_square_rules);
    let mut rulebook = Rulebook::default();
    for (purpose, output) in engine::run(templates, jobs, &game.directory, isolation, findings) {
        match purpose {
            Purpose::Rules => rulebook.rules = parse(&output),
            Purpose::Summary => rulebook.summaries = versions(&output),
            Purpose::Answers => rulebook.answers = versions(&output),
            Purpose::Caption(square) => {
                let lines = output.lines().map(str::trim).filter(|line| !line.is_empty());
                rulebook.captions.insert(square, lines.map(str::to_owned).collect());
            }
            Purpose::SquareRule(squares) => {
                let rule = document::plain_text(&parse(&output));
                rulebook.square_rules.extend(squares.into_iter().map(|square| (square, rule.clone())));
            }
        }
    }
    if let Board::Race(race) = &game.board {
        for (deck, look) in race.deck_looks.iter().enumerate() {
            for (card, rule) in
                look.cards.iter().enumerate().filter_map(|(card, look)| Some((card, look.rule.as_ref()?)))
            {
                let words = || vec![document::plain_text(&parse(&view::dedented(rule)))];
                rulebook.card_effects.entry((deck, card)).or_insert_with(words);
            }
        }
    }
    if let Some(text) = &game.center_text {
        rulebook.summaries = vec![parse(&view::dedented(text))];
    }
    rulebook
}

/// Lists the templates to run, each with the variables that it sees.
fn jobs(game: &Game, draw_possible: bool, templates: &Templates, wants_square_rules: bool) -> Vec<(Purpose, Job)> {
    let mut view = view::of_game(game, &templates.language);
    let job = |purpose, template, view: &view::View| (purpose, Job::new(template, view.clone().into()));
    match &game.board {
        Board::Race(race) => {
            view.extend(race::view(race, &game.directory, &templates.language, draw_possible));
            let mut jobs = vec![job(Purpose::Rules, "rules.md", &view), job(Purpose::Summary, "summary.md", &view)];
            if wants_square_rules {
                for squares in race::groups_of_specials(race) {
                    view.insert(
                        "special".to_owned(),
                        race::special(race, &squares, &game.directory, &templates.language),
                    );
                    jobs.push(job(Purpose::SquareRule(squares), "effect.md", &view));
                }
            }
            for (square, variables) in race::captions(race, &game.directory, &templates.language) {
                jobs.push((Purpose::Caption(square), Job::new("caption.txt", variables)));
            }
            jobs
        }
        Board::Maze(maze) => {
            view.extend(maze::view(maze));
            if maze.is_puzzle {
                return vec![job(Purpose::Summary, "maze-puzzle.md", &view)];
            }
            vec![
                job(Purpose::Rules, "rules.md", &view),
                job(Purpose::Summary, "maze-summary.md", &view),
                job(Purpose::Answers, "solution.md", &view),
            ]
        }
    }
}

/// Lists the rules that the user wrote in words alone, as plain text. Proofs and odds know nothing of them.
pub fn rules_in_words(game: &Game) -> Vec<String> {
    let plain = |text: &str| {
        let blocks = document::parse(&references::expand(&view::dedented(text), &game.directory));
        document::plain_text(&blocks).replace(document::LINE_BREAK, " ")
    };
    let mut rules: Vec<_> = game.rules.iter().map(|rule| plain(&rule.text)).collect();
    if let Board::Race(race) = &game.board {
        // On a square or a card that does something, `rule` only puts that into other words.
        let squares =
            race.all_squares().filter(|&square| !race.effect(square).is_some() && !race.traits(square).is_stop);
        let cards = race.decks.iter().zip(&race.deck_looks).flat_map(|(deck, look)| deck.cards.iter().zip(&look.cards));
        let of_cards = cards.filter(|(card, _)| card.action == Default::default()).map(|(_, look)| &look.rule);
        for rule in squares.map(|square| &race.face(square).rule).chain(of_cards).flatten().map(|rule| plain(rule)) {
            if !rules.contains(&rule) {
                rules.push(rule);
            }
        }
    }
    rules.retain(|rule| !rule.is_empty());
    rules
}
