//! Reads the claims that count something: squares moved, turns missed, and another throw.

use super::branches::is_on_branch;
use super::claims::{Claim, Says};
use super::passage::{DIRECTIONS, Passage, SQUARE_NOUNS};
use super::tokens::Kind;
use crate::language::NumeralKind::{Cardinal, Times};
use crate::language::Role;

impl Passage<'_> {
    /// Gives the value of a number that counts things. "A" counts one, but not in "to a square".
    fn count(&self, at: usize) -> Option<u32> {
        let token = self.at(at);
        let count = token.value(Cardinal).or(token.is(Role::One).then_some(1))?;
        let before = self.before(at);
        let is_place = before.is_any(&[Role::Toward, Role::On, Role::Links])
            && !before.is_any(&[Role::By, Role::Back, Role::Forward, Role::Moves, Role::Waits]);
        let is_article = count == 1 && token.kind == Kind::Word && is_place;
        // "Up to 6 squares" is a limit.
        let is_limit = is_place && before.is(Role::Toward);
        (count > 0 && !is_on_branch(count) && !is_article && !is_limit && token.kind != Kind::Reference)
            .then_some(count)
    }

    /// Finds the noun that a number counts, with room for one word between: "3 *more* squares".
    fn counted_noun(&self, at: usize, nouns: &[Role]) -> Option<usize> {
        let between = self.after(at);
        let is_adjective = between.is_any(&[Role::Filler, Role::Again, Role::Pointing])
            || (between.is_unknown() && !self.at(at).is(Role::One));
        if between.is_any(nouns) {
            Some(at + 1)
        } else {
            (is_adjective && self.at(at + 2).is_any(nouns)).then_some(at + 2)
        }
    }

    /// Reads "go back 3 squares", "three steps forward" and "back by 3".
    pub fn distance(&self, at: usize) -> Option<Claim> {
        let (count, clause) = (self.count(at)?, self.clause(at));
        let has_direction = clause.first_move.is_some() && clause.roles.has_any(&DIRECTIONS);
        let has_verb = clause.has(Role::Moves) && clause.first_move.is_some();
        // "The Well is 3 squares back" says where it is.
        if clause.has(Role::Sums) || (clause.has(Role::Locates) && !has_verb) {
            return None;
        }
        let claim = |is_firm| Some(Claim { says: Says::Moves(count), tokens: at..at + 1, is_firm });
        if let Some(noun) = self.counted_noun(at, &SQUARE_NOUNS).or_else(|| self.counted_noun(at, &[Role::Steps])) {
            // "Walk 3 steps" may be a forfeit, and "3 squares behind" is counted from somewhere else.
            let is_unsure = (self.at(noun).is(Role::Steps) && !(has_direction && (has_verb || count > 1)))
                || self.after(noun).is(Role::Relation);
            // "You lose 3 squares" has no verb of moving, and "3 squares from the goal" and "3 squares to go" are places.
            let is_left_to_go = self.after(noun).is(Role::Toward)
                && !self.after(noun).is(Role::Moves)
                && clause.first_move.is_some_and(|verb| verb > at);
            let is_place = (self.after(noun).is_any(&[Role::From, Role::Relation]) || is_left_to_go) && !has_direction;
            let is_by = self.before(at).is(Role::By) && self.at(noun).is_any(&SQUARE_NOUNS);
            let is_hinted = self.is_caption || is_by || clause.roles.has_any(&[Role::Waits, Role::Player]);
            let is_told = has_verb || has_direction;
            let is_firm = if is_told { !is_unsure } else { self.is_caption };
            return if (is_told || is_hinted) && !is_place { claim(is_firm) } else { None };
        }
        self.at(at).value(Cardinal)?;
        let small_words = (1..=3).take_while(|&back| self.at(at.wrapping_sub(back)).is_any(&[Role::By, Role::Filler]));
        let verb = at.wrapping_sub(small_words.count() + 1);
        let follows_verb = (self.direction(verb).is_some() || self.is_verb_of_moving(verb))
            && (self.ends_clause(at) || (self.stands_alone(at) && count > 1));
        let precedes_direction = self.direction(at + 1).is_some() && !self.lead(at).roles.has(Role::Toward);
        let is_origin = self.before(at).is(Role::From) && self.own.squares.contains(&count);
        let is_distance = (follows_verb || precedes_direction) && !is_origin && !self.is_quantity(at) && count < 100;
        if is_distance { claim(has_direction) } else { None }
    }

    /// Reads "miss two turns", "lose your next turn", "dreimal aussetzen" and "aussetzen".
    pub fn missed_turns(&self, at: usize) -> Option<Claim> {
        let (token, clause) = (self.at(at), self.clause(at));
        let ends_in_particle = (1..=2).any(|back| self.at(clause.tokens.end.wrapping_sub(back)).is(Role::Particle));
        let surely_skips = clause.has(Role::Skips) || (clause.has(Role::Waits) && ends_in_particle);
        let has_verb = clause.roles.has_any(&[Role::Waits, Role::Skips]) || self.is_caption;
        let claim = |count, is_firm| Some(Claim { says: Says::Misses(count), tokens: at..at + 1, is_firm });
        if token.is(Role::Skips) {
            return claim(None, true);
        }
        if let Some(count) = token.value(Times) {
            // "Miss your turn twice" is sure, "wait twice" is likely, and "skip twice" may be a forfeit.
            let is_sure = surely_skips || (has_verb && clause.has(Role::Turn) && !token.is(Role::Turn));
            let is_likely = has_verb && !clause.has(Role::Moves) || self.is_kept_from_playing(clause);
            return if is_sure || is_likely { claim(Some(count), is_sure) } else { None };
        }
        if let Some(count) = token.value(Cardinal).or(token.is(Role::One).then_some(1)) {
            let noun = self.counted_noun(at, &[Role::Turns])?;
            // "A round of golf" is no turn.
            if self.after(noun).is(Role::Of) && self.at(noun + 2).is_unknown() {
                return None;
            }
            let is_article = token.is(Role::One) || (count == 1 && token.kind == Kind::Word);
            // Without a verb, as in "the Well (3 turns)", it is only likely that the turns are missed.
            let is_likely = !is_article && !self.at(noun).is(Role::Again) && self.lexicon.knows(Role::Turn);
            let is_firm = has_verb || self.is_kept_from_playing(clause);
            return if is_firm || is_likely { claim(Some(count), is_firm) } else { None };
        }
        if has_verb && self.is_lost_turn(at, surely_skips) {
            // "This turn and the next" are two.
            let next = (at + 2..at + 4).find(|&next| self.at(next).is(Role::Pointing));
            let has_second = next.is_some_and(|next| self.ends_clause(next) || self.after(next).is(Role::Turn));
            return claim(Some(1 + u32::from(self.after(at).is(Role::Then) && has_second)), true);
        }
        None
    }

    /// Says whether this is the "turn" of "miss your next turn". "Wait until your next turn" only says when.
    fn is_lost_turn(&self, at: usize, surely_skips: bool) -> bool {
        let lead = self.lead(at.wrapping_sub(usize::from(self.before(at).is(Role::Pointing))));
        let is_when = lead.roles.has_any(&[Role::Toward, Role::On, Role::Relation]) && !surely_skips;
        let is_counted = (1..=2).any(|back| {
            let before = self.at(at.wrapping_sub(back));
            before.numeral.is_some() || before.is(Role::One)
        }) || (1..=2).any(|ahead| self.at(at + ahead).value(Times).is_some());
        let follows_verb = self.before(lead.start).is_any(&[Role::Waits, Role::Skips]);
        let precedes_verb =
            (1..=2).any(|ahead| self.at(at + ahead).is_any(&[Role::Waits, Role::Skips, Role::Particle]));
        self.at(at).is(Role::Turn) && (follows_verb || precedes_verb || surely_skips) && !is_when && !is_counted
    }

    /// Reads "throw again", "nochmal würfeln" and "rejoue". "Throw the ball again" is not it.
    pub fn another_throw(&self, at: usize) -> Option<Claim> {
        const REACH: usize = 4;
        let (token, clause) = (self.at(at), self.clause(at));
        let is_partner = |other: &usize| self.at(*other).is(Role::Throws) && clause.tokens.contains(other);
        let is_known = |other: &usize| !self.at(*other).is_unknown();
        let has_partner = || {
            (at.saturating_sub(REACH)..at).rev().take_while(is_known).any(|other| is_partner(&other))
                || (at + 1..=at + REACH).take_while(is_known).any(|other| is_partner(&other))
        };
        let is_claimed = token.is(Role::ThrowsAgain) || (token.is(Role::Again) && has_partner());
        // "Before you throw again" gives no further throw.
        is_claimed.then(|| Claim { says: Says::ThrowsAgain, tokens: at..at + 1, is_firm: !clause.has(Role::Relation) })
    }
}
