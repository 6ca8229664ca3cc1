//! Finds the squares that the user's texts speak of, and whose contents must therefore stay where they are.

use super::passage::Passage;
use super::{Board, language_of, tokens};
use crate::game::{self, Described, Game, Prose, Ties};
use crate::language::templates::Templates;
use crate::rulebook::references;

/// Reads each text in the language that it is written in.
pub fn ties(texts: &[Prose], game: &Game, templates: &Templates) -> Ties {
    let mut ties = Ties::default();
    let game::Board::Race(race) = &game.board else { return ties };
    let board = Board::of_race(&game.directory, race, game.has_valid_mechanics);
    for prose in texts {
        let built_in = language_of(prose, templates);
        let lexicon = built_in.as_deref().unwrap_or(templates).language.lexicon();
        let references = if prose.is_markdown { references::find(&prose.text) } else { Vec::new() };
        let (tokens, own) = (tokens::read(&prose.text, &references, lexicon, &board), board.facts_of(&prose.described));
        let passage = Passage::new(&prose.text, tokens, lexicon, &board, &own, prose.is_caption);
        let mentions = passage.mentions();
        let numbers = mentions.iter().flat_map(|mention| &mention.numbers);
        let named: Vec<_> =
            numbers.filter_map(|number| board.square(passage.at(number.token).numeral?.value)).collect();
        ties.squares.extend(&named);
        match &*prose.described {
            Described::Squares(own) if !named.is_empty() => ties.squares.extend(own),
            Described::Game => ties.stretches.extend(named.windows(2).map(|pair| (pair[0], pair[1]))),
            _ => {}
        }
    }
    ties
}
