//! What the user's texts speak of, and so would no longer be true if it changed. In doubt, they speak of it.

use std::collections::BTreeSet;

use super::passage::Passage;
use super::tokens::{self, Kind, Token};
use super::{Board, language_of};
use crate::game::{Described, Game, Prose, Race, RulesSection};
use crate::language::templates::Templates;
use crate::language::{Language, Role};
use crate::play::Square;
use crate::rulebook::references;

#[derive(Debug, Default)]
pub struct Topics {
    /// The squares that a text names, or whose own text says how far they send a piece or how long they hold it.
    pub squares: BTreeSet<Square>,
    /// Each number in a text about the game as a whole.
    pub numbers: BTreeSet<u32>,
    pub dice: bool,
    pub finish: bool,
}

impl Topics {
    pub fn of(texts: &[Prose], game: &Game, race: &Race, templates: &Templates) -> Self {
        let board = Board::of_race(&game.directory, race, true);
        let replaces = |part| {
            game.rules.iter().filter_map(|rule| rule.replaces).any(|own| own == part || own == RulesSection::All)
        };
        let mut topics =
            Self { dice: replaces(RulesSection::Turn), finish: replaces(RulesSection::Winning), ..Self::default() };
        for prose in texts {
            let other = language_of(prose, templates);
            let language = &other.as_deref().unwrap_or(templates).language;
            topics.add(&prose.text, prose.is_markdown, prose.is_caption, &prose.described, language, &board);
        }
        for text in [&game.title].into_iter().chain(&game.subtitle).chain(&game.needs) {
            topics.add(text, false, false, &Described::Game, &templates.language, &board);
        }
        topics.finish |= topics.squares.contains(&race.goal);
        topics
    }

    fn add(
        &mut self,
        text: &str,
        is_markdown: bool,
        is_caption: bool,
        described: &Described,
        language: &Language,
        board: &Board<'_>,
    ) {
        let references = if is_markdown { references::find(text) } else { Vec::new() };
        let (lexicon, own) = (language.lexicon(), board.facts_of(described));
        let tokens = tokens::read(text, &references, lexicon, board);
        let passage = Passage::new(text, tokens, lexicon, board, &own, is_caption);
        let (mentions, tokens) = (passage.mentions(), &passage.tokens);

        let numbered = mentions.iter().flat_map(|mention| &mention.numbers).map(|number| passage.at(number.token));
        let referred = tokens.iter().filter(|token| token.kind == Kind::Reference);
        let values = numbered.chain(referred).filter_map(|token| Some(token.numeral?.value));
        let named = tokens.iter().filter_map(|token| token.name).flat_map(|name| &board.names[name].1.squares);
        self.squares.extend(values.chain(named.copied()).filter_map(|value| board.square(value)));

        let has = |roles: &[Role]| tokens.iter().any(|token| token.is_any(roles));
        let has_number = tokens.iter().any(|token| token.numeral.is_some());
        match described {
            Described::Game => {
                self.numbers.extend(tokens.iter().filter_map(|token| Some(token.numeral?.value)));
                self.dice |= has(&[Role::Dice]);
                self.finish |= has(&[Role::Wins, Role::Goal]);
            }
            Described::Squares(squares) => {
                let is_place = |token: &Token| token.name.is_some() || token.is_any(&[Role::Start, Role::Goal]);
                // A square's Markdown is its `rule`, which stands for all that it does.
                if is_markdown || has_number || tokens.iter().any(is_place) || has(&[Role::Turn, Role::Skips]) {
                    self.squares.extend(squares);
                }
            }
            Described::Opening { .. } | Described::Card { .. } => {}
        }
        self.dice |= has_number && has(&[Role::Throws, Role::Dice]);
    }
}
