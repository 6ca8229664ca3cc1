//! Holds what a text says about where things are against the board: names, the start, the goal, the track's length.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Fault;
use super::branches::{address_of, is_on_branch};
use super::mentions::Mention;
use super::passage::{Passage, SQUARE_NOUNS};
use super::tokens::{Kind, Token};
use crate::diagnostic::joined;
use crate::language::NumeralKind::Cardinal;
use crate::language::Role;

/// So many words may stand between a name and its square: "the Well, *which you find on* square 31".
const LONGEST_GAP: usize = 7;
/// A bare number up to this is as likely a throw of the dice.
const LARGEST_THROW: u32 = 12;

/// A place that a text speaks of without a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Landmark {
    /// The position of a name in the board's list.
    Named(usize),
    Start,
    Goal,
    /// The squares that the text stands on.
    Here,
}

impl Passage<'_> {
    pub fn landmark(&self, at: usize) -> Option<Landmark> {
        let (before, token) = (self.before(at), self.at(at));
        self.board.ends()?;
        if let Some(name) = token.name {
            // "The well" is a name. "Play well" and "a well" are none.
            let has_article = before.is_any(&[Role::Article, Role::Links, Role::Toward, Role::From]);
            let is_as_given = token.kind == Kind::Reference || self.typed(at..at + 1) == self.board.names[name].0;
            let is_name = is_as_given || self.is_capitalized(at) || (has_article && !before.is(Role::One));
            return is_name.then_some(Landmark::Named(name));
        }
        // "The start of the holidays" is not the start.
        let is_of_something = self.after(at).is(Role::Of) && !(1..=3).any(|ahead| self.at(at + ahead).is(Role::Board));
        if token.is(Role::Start) && !is_of_something {
            Some(Landmark::Start)
        } else if token.is(Role::Goal) && !is_of_something && self.board.goal().is_some() {
            Some(Landmark::Goal)
        } else {
            (token.is(Role::Here) && !self.own.squares.is_empty()).then_some(Landmark::Here)
        }
    }

    /// Says whether a landmark is on a square. People call square 1 the start even where a start field comes before it.
    pub fn is_on(&self, landmark: Landmark, square: u32) -> bool {
        match landmark {
            Landmark::Named(name) => self.board.names[name].1.squares.contains(&square),
            Landmark::Start => square <= 1,
            Landmark::Goal => self.board.goal() == Some(square),
            // After a jump, "you are on square 30" is true as well.
            Landmark::Here => self.own.squares.contains(&square) || self.own.destinations.contains(&square),
        }
    }

    /// Finds "the Well, square 30", "the Well (30)" and "square 30 is the Well", when it is on 31.
    pub fn misplaced_landmarks(&self, mentions: &[Mention]) -> Vec<Fault> {
        let mut is_mentioned = vec![false; self.tokens.len()];
        let mut pairs = Vec::new();
        for mention in mentions {
            is_mentioned[mention.tokens.clone()].fill(true);
            let numbers: Vec<_> = mention.numbers.iter().map(|number| number.token).collect();
            pairs.extend(self.landmarks_beside(&mention.tokens, true).map(|landmarks| (landmarks, numbers)));
        }
        for at in (0..self.tokens.len()).filter(|&at| !is_mentioned[at] && self.may_be_an_address(at)) {
            pairs.extend(self.landmarks_beside(&(at..at + 1), false).map(|landmarks| (landmarks, vec![at])));
        }

        let mut faults = Vec::new();
        for (landmarks, numbers) in pairs {
            let landmark = landmarks[0];
            let has_several = matches!(landmark, Landmark::Named(name) if self.board.names[name].1.squares.len() > 1);
            let fits = |at: &usize| {
                let square = self.at(*at).numeral.map(|numeral| numeral.value);
                square.is_none_or(|square| landmarks.iter().any(|&landmark| self.is_on(landmark, square)))
            };
            // "Square 5 to 9" after a name is its square and then another.
            if has_several {
                faults.extend(numbers.iter().filter(|at| !fits(at)).filter_map(|&at| self.misplaced(landmark, at)));
            } else if !numbers.iter().any(fits) {
                faults.extend(self.misplaced(landmark, numbers[0]));
            }
        }
        faults
    }

    /// Says whether a number with no word for a square could be one, if a name stands beside it.
    fn may_be_an_address(&self, at: usize) -> bool {
        let Some(value) = self.at(at).value(Cardinal) else { return false };
        let before = self.before(at);
        let is_set_off = before.is_sign("(") && self.after(at).is_sign(")");
        let is_placed = self.lead(at).roles.has(Role::On) || before.is(Role::NumberWord) || before.is_sign(".#°º");
        let is_likely = is_set_off || is_placed || (value > LARGEST_THROW && !before.is(Role::One));
        // The verb may come last, and be unknown: "wer in den Brunnen auf der 29 plumpst".
        let may_be_alone = self.lead(at).roles.has(Role::On) && !self.is_quantity(at) && !self.is_capitalized(at + 1);
        let is_alone = self.stands_alone(at) || (may_be_alone && value > LARGEST_THROW);
        is_likely
            && (value < 1000 || is_on_branch(value))
            && !self.is_loose_label(at)
            && is_alone
            && !self.clause(at).has(Role::Sums)
    }

    /// Finds the landmarks that are said to be on the squares at `tokens`: the one before them, and the one after.
    fn landmarks_beside(&self, tokens: &Range<usize>, is_mention: bool) -> Option<Vec<Landmark>> {
        let landmark_at = |at: usize| Some((at, self.landmark(at)?));
        let before = (tokens.start.saturating_sub(LONGEST_GAP + 1)..tokens.start).rev().find_map(landmark_at);
        let before = before.filter(|&(at, landmark)| self.is_placed(landmark, at..at + 1, tokens.clone(), is_mention));
        let after = (tokens.end..=tokens.end + LONGEST_GAP).find_map(landmark_at);
        let after = after.filter(|&(at, landmark)| self.is_placed(landmark, tokens.clone(), at..at + 1, is_mention));
        let found: Vec<_> = before.into_iter().chain(after).map(|(_, landmark)| landmark).collect();
        (!found.is_empty()).then_some(found)
    }

    /// Says whether the words between a landmark and a square, in either order, put the one on the other.
    fn is_placed(&self, landmark: Landmark, first: Range<usize>, second: Range<usize>, is_mention: bool) -> bool {
        use Role::{Article, Filler, From, Links, Locates, NumberWord, On, Relation, Toward};
        let gap = &self.tokens[first.end..second.start];
        let has = |role: Role| gap.iter().any(|token| token.is(role));
        let is_link = |token: &Token| {
            let links = token.is_any(&[Article, Filler, Links, Locates, NumberWord, Role::Of, On, Toward]);
            let parts =
                token.is_any(&[Role::Then, Relation, Role::Not]) || (token.is(Role::Moves) && !token.is(Locates));
            (links && !parts) || token.is_any(&SQUARE_NOUNS) || token.is_sign(",(:=–—-#°º.")
        };
        let is_named = matches!(landmark, Landmark::Named(_));
        let unknown = gap.iter().filter(|token| token.is_unknown()).count();
        let has_comma = gap.iter().any(|token| token.is_sign(",:–—-"));
        let (one, other) = (self.clause(first.start), self.clause(second.start));
        if one.sentence != other.sentence
            || !gap.iter().all(|token| is_link(token) || token.is_unknown())
            || unknown > usize::from(is_named && is_mention && !has_comma && (has(Locates) || !has(Toward)))
            || (one.has(Role::Not) && has(Locates))
            || (landmark == Landmark::Start && !self.is_general())
        {
            return false;
        }
        // "Behind the Well, on square 32", "from the Well to square 30" and "not to the Well, only to square 30" each
        // speak of two places.
        let lead = self.lead(first.start).roles;
        let is_aside = gap.first().is_some_and(|token| token.is_sign(",("));
        let is_second_choice = has(Toward) && has_comma && lead.has(Toward);
        let leads_on = is_second_choice || (has(Toward) && !has(On) && !has(Locates) && !has(Article) && !is_aside);
        let is_left = lead.has(From) && !is_aside && !has(Locates) && (has(Toward) || has(On) || unknown > 0);
        let is_bracketed = gap.first().is_some_and(|token| token.is_sign("("));
        if (lead.has(Relation) && !is_bracketed) || is_left || leads_on {
            return false;
        }
        // After a comma it is an aside only if nothing more is said of it: not in "on square 30, the Well is near".
        let last = second.end - 1;
        let is_landmark_first = self.landmark(first.start).is_some();
        let says_more = !self.after(last).is_any_sign();
        if is_landmark_first {
            is_bracketed || !has_comma || !says_more || has(Locates) || has(On)
        } else {
            let is_near = (1..=3).any(|ahead| self.at(last + ahead).is(Relation)) && says_more;
            let is_stated = has(Locates) && gap.first().is_some_and(|token| !token.is_sign(","));
            !gap.is_empty() && (is_bracketed || !says_more || (!is_near && (is_stated || (!has_comma && is_named))))
        }
    }

    fn misplaced(&self, landmark: Landmark, at: usize) -> Option<Fault> {
        let said = address_of(self.at(at).numeral?.value);
        let (first, last) = self.board.ends()?;
        let mut help = "change the number".to_owned();
        let message = match landmark {
            Landmark::Named(name) => {
                let (name, facts) = &self.board.names[name];
                facts.squares.first()?;
                help = format!("change the number, or in a rule write [[{name}]], which always prints the right one");
                format!("`{name}` is on {}, not on {said}", listed(&facts.squares, "and"))
            }
            Landmark::Start if first == 0 => format!("this puts the start on square {said}, but it is before square 1"),
            Landmark::Start => format!("this puts the start on square {said}, but it is square 1"),
            Landmark::Goal => format!("this puts the goal on square {said}, but it is square {last}"),
            Landmark::Here => format!("this says square {said}, but it stands on {}", listed(&self.own.squares, "and")),
        };
        Some(Fault::mismatch(self.span(at..at + 1), message, help))
    }

    /// Finds "the board has 70 squares", when it has 63.
    pub fn wrong_lengths(&self) -> Vec<Fault> {
        let Some((_, last)) = self.board.ends().filter(|_| self.is_general()) else { return Vec::new() };
        let wrong = |at: usize| {
            let said = self.at(at).value(Cardinal).filter(|&said| !is_on_branch(said))?;
            let noun = at + 1 + usize::from(self.after(at).is(Role::NumberWord));
            let clause = self.clause(at);
            // "The board has 5 squares with a goose" counts only some of them.
            let is_all =
                said > last / 2 && !self.lead(at).roles.has(Role::Relation) && !self.before(at).is(Role::Pointing);
            let is_near_board = (at.saturating_sub(LONGEST_GAP)..noun + LONGEST_GAP)
                .any(|near| self.at(near).is(Role::Board) && self.clause(near).sentence == clause.sentence);
            let is_length = self.at(noun).is_any(&SQUARE_NOUNS) && is_near_board && is_all && !clause.has(Role::Sums);
            // The goal may be counted apart: "62 squares and the goal".
            let names_an_end = (noun..noun + LONGEST_GAP).any(|near| self.at(near).is_any(&[Role::Start, Role::Goal]));
            let is_right = said == last
                || Some(said) == self.board.count_with_branches()
                || (names_an_end && said.abs_diff(last) == 1);
            (is_length && !is_right).then(|| {
                let message = format!("this says that the board has {said} squares, but it has {last}");
                Fault::mismatch(self.span(at..at + 1), message, "change the number, or `squares` under [track]")
            })
        };
        (0..self.tokens.len()).filter_map(wrong).collect()
    }

    /// Finds "the first to reach square 60 wins", when the goal is 63.
    pub fn wrong_goals(&self, mentions: &[Mention]) -> Vec<Fault> {
        let Some(last) = self.board.goal().filter(|_| self.is_general()) else { return Vec::new() };
        // "Wins a sweet" is not winning the game.
        let wins_game = |&at: &usize| {
            let is_prize = |token: &Token| token.is_unknown() || token.numeral.is_some() || token.is(Role::One);
            let object = at + 1 + usize::from(self.after(at).is(Role::Article));
            let has_prize = is_prize(self.at(object)) || self.at(object).is(Role::Counted);
            self.at(at).is(Role::Wins)
                && !has_prize
                && !self.before(at).is(Role::Counted)
                && !self.clause(at).has(Role::Not)
        };
        let winning: BTreeSet<_> =
            (0..self.tokens.len()).filter(wins_game).map(|at| self.clause(at).sentence).collect();
        let sentence = |mention: &Mention| self.clause(mention.tokens.start).sentence;
        let mut faults = Vec::new();
        for in_sentence in mentions.chunk_by(|one, other| sentence(one) == sentence(other)) {
            let [mention] = in_sentence else { continue };
            let (at, clause) = (mention.numbers[0].token, self.clause(mention.tokens.start));
            let is_reached = clause.has(Role::Arrives) || clause.has(Role::Wins);
            let is_passed = self.lead(mention.tokens.start).roles.has_any(&[Role::Relation, Role::From]);
            let said = self.at(at).numeral.map_or(last, |numeral| numeral.value);
            if winning.contains(&clause.sentence) && is_reached && !is_passed && said != last {
                let said = address_of(said);
                let message = format!("this says that the game is won on square {said}, but the goal is square {last}");
                faults.push(Fault::mismatch(self.span(at..at + 1), message, "change the number"));
            }
        }
        faults
    }
}

/// Lists the first few of some numbers, as in "5, 9 and 14".
pub fn listed(numbers: &BTreeSet<u32>, conjunction: &str) -> String {
    joined(numbers.iter().take(20).map(|&value| address_of(value)), conjunction)
}
