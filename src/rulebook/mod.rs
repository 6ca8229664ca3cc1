//! Puts a game into words with templates, and checks the words that the user wrote. It knows nothing of pages.

mod cards;
mod cases;
pub mod document;
pub mod engine;
mod example;
mod examples;
mod gist;
pub mod html;
pub mod markdown;
mod maze;
mod omissions;
pub mod prose;
mod questions;
mod race;
pub mod references;
mod saved;
mod specials;
mod square_rules;
mod subject;
#[cfg(test)]
mod tests;
mod throws;
mod versions;
mod view;

use std::collections::BTreeMap;

pub use document::{Block, Illustration, Inline};
use engine::{Job, StandIns};
use subject::Subject;
use view::View;

use crate::diagnostic::Findings;
use crate::game::{Board, Game, Race};
use crate::isolation::Isolation;
use crate::language::{Language, Templates};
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
    /// What else the rules say of a square, as of the goal or of an opening's end. It is asked for with the above.
    pub square_remarks: BTreeMap<Square, Vec<String>>,
}

/// Which of the words that the board does not need are written.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub rules_sheet: bool,
    pub square_rules: bool,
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
    /// A remark on each of these squares.
    SquareRemark(Vec<Square>),
    /// What these cards do, each by its deck and its entry.
    Cards(Vec<(usize, usize)>),
}

/// Runs the templates. Where one fails, that is reported and its part is left empty.
pub fn write(
    game: &Game,
    draw_possible: bool,
    templates: &Templates,
    wanted: Wanted,
    isolation: &Isolation,
    findings: &mut Findings,
) -> Rulebook {
    let parse = |markdown: &str| document::parse(&references::expand(markdown, &game.directory));
    // A horizontal rule parts one version from the next.
    let versions =
        |markdown: &str| parse(markdown).split(|block| *block == Block::Rule).map(<[Block]>::to_vec).collect();
    let mut view = view::of_game(game, &templates.language);
    let (mut completed, mut stand_ins) = (None, StandIns::default());
    let mut jobs = match &game.board {
        Board::Race(race) => {
            let subject = Subject { race, directory: &game.directory, language: &templates.language };
            view.extend(race::view(subject, draw_possible));
            (completed, stand_ins) = (saved::completed(templates, &view, findings), subject.stand_ins());
            race_jobs(subject, view, completed.as_ref().unwrap_or(templates), wanted)
        }
        Board::Maze(maze) => {
            view.extend(maze::view(maze));
            let job = |purpose, template| (purpose, Job::new(template, view.clone().into()));
            if maze.is_puzzle {
                vec![job(Purpose::Summary, "maze-puzzle.md")]
            } else {
                vec![
                    job(Purpose::Rules, "rules.md"),
                    job(Purpose::Summary, "maze-summary.md"),
                    job(Purpose::Answers, "solution.md"),
                ]
            }
        }
    };
    jobs.retain(|(purpose, _)| wanted.rules_sheet || !matches!(purpose, Purpose::Rules));
    let templates = completed.as_ref().unwrap_or(templates);
    let mut rulebook = Rulebook::default();
    for (purpose, output) in engine::run(templates, jobs, &game.directory, stand_ins, isolation, findings) {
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
            Purpose::SquareRemark(squares) => {
                let mut blocks = parse(&output);
                blocks.retain(|block| !matches!(block, Block::Heading(..)));
                for square in squares {
                    rulebook.square_remarks.entry(square).or_default().push(document::plain_text(&blocks));
                }
            }
            Purpose::Cards(cards) => {
                let versions: Vec<_> = parse(&output).chunks(1).map(document::plain_text).collect();
                rulebook.card_effects.extend(cards.into_iter().map(|card| (card, versions.clone())));
            }
        }
    }
    if let Some(text) = &game.center_text {
        rulebook.summaries = vec![view::blocks(text, &game.directory)];
    }
    rulebook
}

/// Lists the templates to run for a race, each with the variables that it sees.
fn race_jobs(subject: Subject<'_>, view: View, templates: &Templates, wanted: Wanted) -> Vec<(Purpose, Job)> {
    let job = |purpose, template, view: &View| (purpose, Job::new(template, view.clone().into()));
    let mut jobs = vec![job(Purpose::Rules, "rules.md", &view), job(Purpose::Summary, "summary.md", &view)];
    if wanted.square_rules {
        jobs.extend(square_rules::jobs(subject, &view));
    }
    let mut basics = race::basics(subject);
    for (square, mut variables) in race::captions(subject) {
        variables.extend(basics.clone());
        let template = saved::caption_template(templates, &variables["special"]);
        jobs.push(job(Purpose::Caption(subject.race.number(square)), template, &variables));
    }
    // A large deck has few different effects, and each is worded once.
    let mut alike: BTreeMap<String, (_, Vec<_>)> = BTreeMap::new();
    for (index, (deck, look)) in subject.race.decks.iter().zip(&subject.race.deck_looks).enumerate() {
        for (entry, (card, look)) in deck.cards.iter().zip(&look.cards).enumerate() {
            let Some(card) = cards::card(subject, card, look) else { continue };
            alike.entry(card.to_string()).or_insert((card, Vec::new())).1.push((index, entry));
        }
    }
    for (card, entries) in alike.into_values() {
        basics.insert("card".to_owned(), card);
        jobs.push(job(Purpose::Cards(entries), engine::CARD, &basics));
    }
    jobs
}

/// Lists the rules that the user wrote in words alone, as plain text. Proofs and odds know nothing of them.
pub fn rules_in_words(game: &Game) -> Vec<String> {
    let plain = |text: &str| {
        let blocks = view::blocks(text, &game.directory);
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

/// Gives the name that the rules have for a colour or a name that a face or a card looks for.
pub fn mark_in_words(race: &Race, game: &Game, language: &Language, mark: &str) -> String {
    let words = Subject { race, directory: &game.directory, language }.mark(mark);
    words["name"].as_str().or(words["color"].as_str()).unwrap_or(mark).to_owned()
}
