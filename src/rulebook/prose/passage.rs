//! One text as sentences and clauses, with the questions that every later step asks of it.

use std::ops::Range;

use super::board::{Board, Facts};
use super::tokens::{Kind, Token};
use crate::language::{Lexicon, NumeralKind, Role, Roles};

/// So many small words may lead up to a square: "back *to the very* start".
const LONGEST_LEAD: usize = 4;

pub const SQUARE_NOUNS: [Role; 4] = [Role::Square, Role::Squares, Role::MaybeSquare, Role::MaybeSquares];
pub const DIRECTIONS: [Role; 2] = [Role::Back, Role::Forward];

#[derive(Debug, Default)]
pub struct Clause {
    pub tokens: Range<usize>,
    /// The number of its sentence, from 0.
    pub sentence: usize,
    /// The roles of all its words together.
    pub roles: Roles,
    /// The first token that speaks of moving.
    pub first_move: Option<usize>,
}

impl Clause {
    pub fn has(&self, role: Role) -> bool {
        self.roles.has(role)
    }
}

pub struct Passage<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    pub clauses: Vec<Clause>,
    pub lexicon: &'a Lexicon,
    pub board: &'a Board<'a>,
    /// What the squares that the text stands on do.
    pub own: &'a Facts,
    /// A caption does without verbs.
    pub is_caption: bool,
    /// For each token, the position of its clause.
    clause_of: Vec<usize>,
    /// It stands in for the tokens before the first and after the last.
    edge: Token,
}

/// The small words before a square.
pub struct Lead {
    pub roles: Roles,
    /// The first of them.
    pub start: usize,
}

impl<'a> Passage<'a> {
    pub fn new(
        text: &'a str,
        tokens: Vec<Token>,
        lexicon: &'a Lexicon,
        board: &'a Board<'a>,
        own: &'a Facts,
        is_caption: bool,
    ) -> Self {
        let (clauses, clause_of, edge) = (Vec::new(), Vec::new(), Token::new(Kind::Sign('.'), 0..0));
        let mut passage = Self { text, tokens, clauses, lexicon, board, own, is_caption, clause_of, edge };
        passage.split_clauses();
        passage
    }

    /// Ends a clause after each mark of punctuation, and before each word such as "and" or "if".
    fn split_clauses(&mut self) {
        let mut clause = Clause::default();
        for at in 0..self.tokens.len() {
            let ends_sentence = at > 0 && self.ends_sentence(at - 1);
            let begins_clause = ends_sentence
                || self.before(at).is_sign(",:()–—-")
                || self.at(at).is_any(&[Role::Then, Role::Condition]);
            if at > 0 && begins_clause {
                let sentence = clause.sentence + usize::from(ends_sentence);
                let next = Clause { tokens: at..at, sentence, ..Clause::default() };
                self.clauses.push(std::mem::replace(&mut clause, next));
            }
            clause.tokens.end = at + 1;
            // The "no" of "no. 5" denies nothing.
            let is_label = self.at(at).is(Role::NumberWord) && self.after(at).kind != Kind::Word;
            if !is_label {
                clause.roles.extend(self.at(at).roles);
            }
            if self.is_verb_of_moving(at) || self.direction(at).is_some() {
                clause.first_move.get_or_insert(at);
            }
            self.clause_of.push(self.clauses.len());
        }
        self.clauses.push(clause);
    }

    fn ends_sentence(&self, at: usize) -> bool {
        self.at(at).is_sign(".!?;…") && !self.is_abbreviation_dot(at) && !self.is_ordinal_dot(at)
    }

    /// Says whether this is the dot of "no. 5" or "sq. 5".
    pub fn is_abbreviation_dot(&self, at: usize) -> bool {
        let word = self.before(at);
        let is_short = word.is(Role::NumberWord) || (word.is_any(&SQUARE_NOUNS) && word.range.len() <= 2);
        let next = self.after(at);
        let leads_to_number = next.kind != Kind::Word || next.numeral.is_some() || next.is(Role::NumberWord);
        self.at(at).is_sign(".") && is_short && word.touches(self.at(at)) && leads_to_number
    }

    /// Says whether this is the dot of "das 70. Feld". With no article before the number, the dot ends a sentence.
    pub fn is_ordinal_dot(&self, at: usize) -> bool {
        let (number, dot) = (self.before(at), self.at(at));
        let has_article = self.at(at.wrapping_sub(2)).is_any(&[Role::Links, Role::Article]);
        // In "Er ist 70. Feld 5 ist frei", the square has a number of its own.
        let is_before_noun = self.after(at).is_any(&SQUARE_NOUNS) && self.at(at + 2).kind != Kind::Digits;
        let is_german = dot.is(Role::OrdinalEnding) && has_article && is_before_noun;
        dot.is_sign(".")
            && number.kind == Kind::Digits
            && number.touches(dot)
            && (is_german || self.after(at).is_sign("ºª"))
    }

    pub fn at(&self, at: usize) -> &Token {
        self.tokens.get(at).unwrap_or(&self.edge)
    }

    pub fn before(&self, at: usize) -> &Token {
        self.at(at.wrapping_sub(1))
    }

    pub fn after(&self, at: usize) -> &Token {
        self.at(at.wrapping_add(1))
    }

    /// Gives the clause before a token's own, if it is in the same sentence.
    pub fn clause_before(&self, at: usize) -> Option<&Clause> {
        let before = &self.clauses[self.clause_of[at].checked_sub(1)?];
        (before.sentence == self.clause(at).sentence).then_some(before)
    }

    pub fn clause(&self, at: usize) -> &Clause {
        &self.clauses[self.clause_of[at]]
    }

    /// Gives the text of some tokens, as it was typed.
    pub fn typed(&self, tokens: Range<usize>) -> &'a str {
        &self.text[self.span(tokens)]
    }

    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].range.start..self.tokens[tokens.end - 1].range.end
    }

    /// Says whether the text is about the game as a whole, and not about some squares, a card or an opening.
    pub fn is_general(&self) -> bool {
        self.own.squares.is_empty() && self.own.destinations.is_empty() && !self.own.is_card
    }

    pub fn is_capitalized(&self, at: usize) -> bool {
        self.text[self.at(at).range.clone()].starts_with(char::is_uppercase)
    }

    /// Says whether nothing but small words come before this token in its clause.
    pub fn begins_clause(&self, at: usize) -> bool {
        let is_small =
            |token: &Token| token.is_any(&[Role::Then, Role::Condition, Role::Filler]) || token.is_any_sign();
        let before = &self.tokens[self.clause(at).tokens.start..at];
        before.len() <= LONGEST_LEAD && before.iter().all(is_small)
    }

    pub fn ends_clause(&self, at: usize) -> bool {
        self.after(at).is_any_sign() || self.after(at).is_any(&[Role::Then, Role::Condition])
    }

    /// Says whether this is a verb such as "jump", and not the noun of "a jump".
    pub fn is_verb_of_moving(&self, at: usize) -> bool {
        self.at(at).is(Role::Moves) && !self.before(at).is_any(&[Role::One, Role::Article])
    }

    /// Gives the direction that this word names. The "back" of "your back" and the "vor" of "vor dem Tor" name none.
    pub fn direction(&self, at: usize) -> Option<Role> {
        let token = self.at(at);
        let is_other_word = !token.is(Role::Moves)
            && (self.before(at).is(Role::Article)
                || (self.after(at).is(Role::Article) && !self.after(at).is(Role::Toward)));
        DIRECTIONS.into_iter().find(|&direction| token.is(direction) && !is_other_word)
    }

    /// Collects the prepositions and articles before a token.
    pub fn lead(&self, at: usize) -> Lead {
        use Role::{Article, Filler, From, Links, On, One, Relation, Toward};
        let mut lead = Lead { roles: Roles::default(), start: at };
        while at - lead.start < LONGEST_LEAD {
            let token = self.before(lead.start);
            let is_small = token.is_any(&[Article, Filler, From, Links, On, One, Relation, Toward]);
            // In a saved German file, "zurück" is among the words for "to", but "zurück 5" is a distance.
            let is_lone_direction = token.is_any(&DIRECTIONS) && !self.text[token.range.clone()].contains(' ');
            let is_direction_only = is_lone_direction && lead.start == at && self.at(at).numeral.is_some();
            if !is_small || is_direction_only || token.is(Role::Locates) {
                break;
            }
            lead.roles.extend(if token.is_any(&DIRECTIONS) { token.roles.without(Relation) } else { token.roles });
            lead.start -= 1;
        }
        lead
    }

    /// Says whether a number is a measure, a price, a time of day, a fraction or part of a sum.
    pub fn is_measure(&self, at: usize) -> bool {
        const OPERATORS: &str = "+×÷=^·";
        let (before, number, after) = (self.before(at), self.at(at), self.after(at));
        let (two_before, two_after) = (self.at(at.wrapping_sub(2)), self.at(at + 2));
        let is_operator = |token: &Token| token.is_sign(OPERATORS) || &self.text[token.range.clone()] == "x";
        let is_joined = |left: &Token, sign: &Token, right: &Token| {
            let is_tight = sign.is_sign(".:") && left.touches(sign) && sign.touches(right);
            left.kind == Kind::Digits && right.kind == Kind::Digits && (is_tight || is_operator(sign))
        };
        after.is(Role::Unit)
            || after.is_sign("%€$£°")
            || before.is_sign("€$£")
            || matches!(&self.text[after.range.clone()], "mm" | "cm")
            || is_joined(two_before, before, number)
            || is_joined(number, after, two_after)
    }

    /// Says whether a token is a square's label, in a place where it was not taken for that square.
    pub fn is_loose_label(&self, at: usize) -> bool {
        self.at(at).kind != Kind::Reference && !self.board.directory.labels.squares(self.typed(at..at + 1)).is_empty()
    }

    pub fn is_year(&self, at: usize) -> bool {
        self.at(at).value(NumeralKind::Cardinal).is_some_and(|value| (1001..=2200).contains(&value))
    }

    /// Says whether a number counts or measures what follows it.
    pub fn is_quantity(&self, at: usize) -> bool {
        let after = self.after(at);
        self.is_measure(at) || after.is_any(&[Role::Counted, Role::Steps, Role::Turns]) || after.is_any(&SQUARE_NOUNS)
    }

    /// Says whether a number surely has no noun after it.
    pub fn stands_alone(&self, at: usize) -> bool {
        let after = self.after(at);
        !self.is_quantity(at) && !after.is_unknown() && !after.is_any(&[Role::Ignored, Role::Others, Role::Sums])
    }
}
