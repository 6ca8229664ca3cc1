//! Finds the numbers that are squares: "field 5", "squares 5, 9 and 64", "the seventh tile", "land on 30".

use std::ops::Range;

use super::branches::is_on_branch;
use super::passage::{Passage, SQUARE_NOUNS};
use super::tokens::{Kind, Token};
use crate::language::NumeralKind::{Cardinal, Ordinal};
use crate::language::Role;

/// Without a word for a square beside it, a larger number is taken for a year or an amount.
const LARGEST_BARE: u32 = 999;

/// One or more squares, named by number.
pub struct Mention {
    pub tokens: Range<usize>,
    pub numbers: Vec<Numbered>,
}

pub struct Numbered {
    pub token: usize,
    /// Whether it is digits beside a word of `square` or `squares`. Only such a number can stop a build.
    pub is_certain: bool,
}

impl Passage<'_> {
    /// Lists the mentions in reading order. No two overlap.
    pub fn mentions(&self) -> Vec<Mention> {
        let mut mentions: Vec<Mention> = Vec::new();
        let mut at = 0;
        while at < self.tokens.len() {
            match self.ordinal_and_noun(at).or_else(|| self.noun_and_numbers(at)).or_else(|| self.bare_numbers(at)) {
                Some(mention) => {
                    at = mention.tokens.end;
                    mentions.push(mention);
                }
                None => at += 1,
            }
        }
        mentions
    }

    /// Reads "70th square", "seventieth square", "70. Feld" and "70.ª casilla".
    fn ordinal_and_noun(&self, at: usize) -> Option<Mention> {
        let number = self.at(at);
        let mut noun = at + 1 + usize::from(self.is_ordinal_dot(at + 1));
        if self.at(noun).is_sign("ºª°") && self.at(noun).is(Role::OrdinalEnding) && number.touches(self.after(at)) {
            noun += 1;
        }
        let is_ordinal = number.value(Ordinal).is_some() || (noun > at + 1 && number.kind == Kind::Digits);
        if !is_ordinal || number.numeral.is_none() || !self.at(noun).is_any(&SQUARE_NOUNS) {
            return None;
        }
        // "Every third square" and "the third square behind you" are counted from somewhere else.
        let is_relative = self.before(at).is(Role::Pointing)
            || self.after(noun).is_any(&[Role::Relation, Role::From]) && number.kind == Kind::Word;
        // A sign makes an ordinal only in the middle of a sentence, and where the square has no other number.
        let has_article = at > 0 && (!self.before(noun).is_sign(".") || self.before(at).is(Role::Links));
        let has_other_number = matches!(self.at(self.past_number_words(noun + 1)).kind, Kind::Digits | Kind::Cell);
        let is_surely_ordinal = noun == at + 1 || (has_article && !has_other_number);
        let is_certain = number.kind == Kind::Digits
            && self.at(noun).is_any(&[Role::Square, Role::Squares])
            && is_surely_ordinal
            && self.has_only_spaces_before(noun);
        let numbers = vec![Numbered { token: at, is_certain }];
        (!is_relative).then_some(Mention { tokens: at..noun + 1, numbers })
    }

    /// Reads "square 70", "box no. 70" and "squares from 60 to 70".
    fn noun_and_numbers(&self, noun: usize) -> Option<Mention> {
        let (before, word) = (self.before(noun), self.at(noun));
        let is_several = !word.is_any(&[Role::Square, Role::MaybeSquare]);
        // In "3 squares", what follows is something else. "There is no square 70" is true.
        let is_counted = is_several && (before.value(Cardinal).is_some() || before.kind == Kind::Cell);
        if !word.is_any(&SQUARE_NOUNS) || is_counted || (before.is(Role::Not) && before.is(Role::Pointing)) {
            return None;
        }
        let follows_ordinal = before.value(Ordinal).is_some() || before.is_sign("ºª°");
        let mut is_certain = word.is_any(&[Role::Square, Role::Squares]) && !follows_ordinal;
        let mut next = noun + 1;
        let is_range = is_several && self.at(next).is(Role::From);
        if is_range {
            next += 1 + usize::from(self.after(next).is(Role::Links));
        } else if self.at(next).is_sign(":(") && (is_several || self.begins_clause(noun)) {
            is_certain &= is_several;
            next += 1;
        } else if self.is_abbreviation_dot(next) || (self.at(next).is_sign("-") && word.touches(self.at(next))) {
            is_certain = false;
            next += 1;
        }
        let first = self.past_number_words(next);
        if !self.may_be_square(first) || self.is_measure(first) {
            return None;
        }
        // "On this square 100 counters are paid" and "on the square 100 counters are paid" name no square.
        let is_described = before.is_any(&[Role::Pointing, Role::One]) && first == next;
        let counts_things = (is_described && self.after(first).kind == Kind::Word)
            || (before.is(Role::Article) && first == next && self.after(first).is(Role::Counted));
        let is_spoken = self.at(first).kind == Kind::Word;
        let is_date = self.is_year(first) && self.clause(first).first_move.is_none();
        if counts_things || is_date || (is_spoken && self.is_quantity(first)) {
            return None;
        }
        is_certain &= !before.is(Role::Pointing) || self.after(first).kind != Kind::Word;
        is_certain &= is_range || !self.after(noun).is(Role::From);
        // Of the signs that tokens leave out, only the hyphen of "Feld-Nr." is plain.
        let is_compound = self.text[word.range.end..].starts_with('-') && self.after(noun).is(Role::NumberWord);
        is_certain &= (noun + 1 + usize::from(is_compound)..first).all(|at| self.has_only_spaces_before(at));
        let numbers = self.list_from(first, is_several, is_certain);
        let end = numbers.last()?.token + 1;
        // "Squares from 1580" are no range.
        (!is_range || numbers.len() > 1).then_some(Mention { tokens: noun..end, numbers })
    }

    /// Reads a number that only its clause shows to be a square, as in "go to 70" and "whoever lands on no. 70".
    fn bare_numbers(&self, start: usize) -> Option<Mention> {
        let token = self.at(start);
        if token.kind == Kind::Reference && token.name.is_none() {
            let numbers = vec![Numbered { token: start, is_certain: false }];
            return Some(Mention { tokens: start..start + 1, numbers });
        }
        let is_label = token.is_sign("#№") || (token.is(Role::NumberWord) && !token.is_any(&[Role::Links, Role::From]));
        let at = if is_label { self.past_number_words(start) } else { start };
        let fits_board = match self.board.ends() {
            Some(_) => self.at(at).value(Cardinal).is_some_and(|value| value <= LARGEST_BARE || is_on_branch(value)),
            None => self.at(at).kind == Kind::Cell,
        };
        if !fits_board || !self.may_be_square(at) || self.is_quantity(at) || self.clause(at).has(Role::Sums) {
            return None;
        }
        if !self.is_led_to(start, at) {
            return None;
        }
        let numbers = self.list_from(at, false, false);
        Some(Mention { tokens: start..numbers.last()?.token + 1, numbers })
    }

    /// Says whether the words before the number at `at` make it a place. Words such as "no." begin at `start`.
    fn is_led_to(&self, start: usize, at: usize) -> bool {
        let (lead, clause) = (self.lead(start), self.clause(start));
        let is_labelled = start < at;
        if lead.roles.has(Role::One) && !self.before(start).is_any(&[Role::Toward, Role::On]) {
            return false;
        }
        let (is_toward, is_on) = (lead.roles.has(Role::Toward), lead.roles.has(Role::On));
        let is_alone = is_labelled || self.stands_alone(at);
        let is_beside_jump = !self.own.destinations.is_empty();
        // A word that is not known may be a verb or a noun. Digits on their own tip the scales.
        let may_be_alone = is_alone || (self.at(at).kind != Kind::Word && !self.is_capitalized(at + 1));

        // Without words for counting, "count back to 90" would be taken for a move.
        let moves = clause.first_move.is_some() && (is_beside_jump || self.lexicon.knows(Role::Sums));
        let is_moved_to = moves && (is_toward || is_on) && (is_alone || (is_beside_jump && may_be_alone));
        let is_from = lead.roles.has(Role::From) && !lead.roles.has_any(&[Role::By, Role::Relation]);
        let is_moved_from = moves && is_from && is_alone && (is_beside_jump || self.is_general());
        let follows_arrival = self.before(lead.start).is(Role::Arrives);
        let is_landed_on = clause.has(Role::Arrives)
            && if is_on || is_toward {
                is_alone || (self.is_general() && may_be_alone)
            } else {
                is_alone && (follows_arrival || self.after(at).is(Role::Arrives))
            }
            && (self.is_general() || clause.has(Role::Condition) || is_on);
        // In a rule: "On 70 you sing", "No. 70 is safe", "The treasure is on no. 70".
        let has_article = lead.roles.has(Role::Article);
        let is_topic = if !self.begins_clause(lead.start) {
            let is_located = clause.has(Role::Locates) && (is_labelled || has_article) && self.ends_clause(at);
            is_on && is_alone && (is_located || clause.has(Role::Condition))
        } else if is_on || (is_toward && has_article) {
            may_be_alone
        } else {
            // "The number 73 bus" is no square.
            if has_article { self.stands_alone(at) && !self.ends_clause(at) } else { is_labelled }
        };
        // Beside a jump, whatever the verb: "The wind blows you to 37".
        let is_on_board = self.board.directory.square(self.typed(at..at + 1)).is_some();
        let is_last = self.ends_clause(at) || (clause.has(Role::Player) && may_be_alone);
        let is_jumped_to = is_beside_jump
            && (is_toward || is_on)
            && (self.is_caption
                || is_last && (self.begins_clause(lead.start) || (is_on_board && self.lexicon.knows(Role::Sums))));
        is_moved_to || is_moved_from || is_landed_on || (is_topic && self.is_general()) || is_jumped_to
    }

    /// Says whether a token can be a square's number. "Un" and "een" are articles far more often.
    fn may_be_square(&self, at: usize) -> bool {
        let token = self.at(at);
        match token.kind {
            Kind::Cell | Kind::Digits | Kind::Word if self.is_loose_label(at) => false,
            Kind::Cell => true,
            Kind::Reference => token.name.is_none(),
            Kind::Digits => token.value(Cardinal).is_some(),
            Kind::Word => {
                let is_other_word = token.is_any(&[Role::One, Role::Links, Role::Filler, Role::Locates, Role::Unit]);
                let is_number = token.value(Cardinal).is_some() || token.value(Ordinal).is_some_and(|value| value > 12);
                is_number && self.board.ends().is_some() && (!is_other_word || self.after(at).is_any_sign())
            }
            Kind::Sign(_) => false,
        }
    }

    /// Steps over "no.", "#" and "with the number".
    fn past_number_words(&self, start: usize) -> usize {
        const MOST_WORDS: usize = 6;
        let is_number_word = |at: usize| self.at(at).is(Role::NumberWord) || self.at(at).is_sign("#№°º");
        let links = (start..start + 2).take_while(|&at| self.at(at).is(Role::Links)).count();
        let mut at = if is_number_word(start + links) { start + links } else { start };
        while at < start + MOST_WORDS && is_number_word(at) {
            at += 1 + usize::from(self.after(at).is_sign(".") && self.at(at).touches(self.after(at)));
        }
        at
    }

    /// Says whether a token follows the one before it plainly: with no quote or hyphen between, and not after "nºs".
    fn has_only_spaces_before(&self, at: usize) -> bool {
        let gap = self.text.get(self.before(at).range.end..self.at(at).range.start).unwrap_or_default();
        let is_one_word = !self.text[self.before(at).range.clone()].trim_end_matches('º').contains('º');
        is_one_word && gap.chars().all(|c| c.is_whitespace() || "*_`~\\".contains(c))
    }

    /// Reads the numbers of a list or a range, such as "5, 9 and 70" or "60-70".
    fn list_from(&self, first: usize, is_several: bool, mut is_certain: bool) -> Vec<Numbered> {
        let mut numbers = Vec::new();
        let mut sure = 1;
        let mut at = first;
        loop {
            let is_plain = |at: usize| self.at(at).kind != Kind::Word && self.has_only_spaces_before(at);
            is_certain &= is_plain(at) && !self.is_year(at);
            numbers.push(Numbered { token: at, is_certain });
            let Some((next, is_joined)) = self.next_in_list(at, is_several) else { break };
            is_certain &= (at + 1..next).all(|at| self.has_only_spaces_before(at) || self.before(at).is(Role::Joins));
            // "On square 5, 100 geese take wing" is no list; "square 5, 9 or 64" is.
            if is_joined || is_several || self.after(next).is_sign(".:;!?)") {
                sure = numbers.len() + 1;
            } else if numbers.len() > sure + 20 {
                break;
            }
            at = next;
        }
        numbers.truncate(sure);
        numbers
    }

    /// Finds the number that continues a list, and says whether more than a comma joins it on.
    fn next_in_list(&self, at: usize, is_several: bool) -> Option<(usize, bool)> {
        let has_comma = self.after(at).is_sign(",;");
        let joint = at + 1 + usize::from(has_comma);
        // A dash with a space before it may part two clauses.
        let is_dash =
            !has_comma && self.at(joint).is_sign("-–—/") && (is_several || self.at(at).touches(self.at(joint)));
        // "From square 42 to 30" is a move, and its two ends are two mentions.
        let is_move = !is_several && self.at(joint).is_any(&[Role::Toward, Role::On]) && !self.own.squares.is_empty();
        let is_joined = !is_move && (self.at(joint).is(Role::Joins) || self.at(joint).is_sign("&"));
        let mut next = joint + usize::from(is_dash || is_joined);
        if is_joined {
            // A joint may be cut short, or be several words: "bzw.", "tot en met".
            next += usize::from(self.at(next).is_sign(".") && self.at(joint).touches(self.at(next)));
            let goes_on = |token: &Token| token.is_any(&[Role::Links, Role::Joins]);
            next += (next..next + 3).take_while(|&at| goes_on(self.at(at))).count();
        }
        next = self.past_number_words(next);
        let is_alike = self.at(next).kind != Kind::Word || self.at(at).kind == Kind::Word;
        let is_item = self.may_be_square(next) && is_alike && !self.is_quantity(next) && !self.is_year(next);
        ((has_comma || is_dash || is_joined) && is_item).then_some((next, is_dash || is_joined))
    }
}
