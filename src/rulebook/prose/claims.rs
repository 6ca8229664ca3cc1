//! Works out what each clause says happens to the player.

use std::collections::BTreeSet;
use std::ops::Range;

use super::mentions::Mention;
use super::passage::{Clause, DIRECTIONS, Passage, SQUARE_NOUNS};
use super::places::Landmark;
use crate::language::Role;

/// A square, by number or otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    Square(u32),
    Landmark(Landmark),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Says {
    GoesTo(Place),
    /// The piece moves this many squares.
    Moves(u32),
    GoesBack,
    GoesForward,
    /// The player misses this many turns, or some.
    Misses(Option<u32>),
    ThrowsAgain,
}

#[derive(Debug)]
pub struct Claim {
    pub says: Says,
    /// The tokens that a finding points at.
    pub tokens: Range<usize>,
    /// Whether it is stated outright: with a verb, and with no "if", "or" or "may" in its sentence.
    pub is_firm: bool,
}

/// What one sentence claims.
#[derive(Debug, Default)]
pub struct Sentence {
    pub claims: Vec<Claim>,
    /// The places that it speaks of, apart from where it sends the player.
    pub topics: BTreeSet<Place>,
    /// Whether it says what happens on landing there.
    pub is_about_landing: bool,
    /// The number after "from", if it has one.
    pub origin: Option<usize>,
}

impl Passage<'_> {
    pub fn sentences(&self, mentions: &[Mention]) -> Vec<Sentence> {
        let mut mention_at = vec![None; self.tokens.len()];
        for mention in mentions {
            mention_at[mention.tokens.clone()].fill(Some(mention));
        }
        let mut sentences = Vec::new();
        let mut follows_test = false;
        for clauses in self.clauses.chunk_by(|one, other| one.sentence == other.sentence) {
            let mut sentence = Sentence::default();
            for clause in clauses {
                self.read_clause(clause, &mention_at, &mut sentence);
            }
            sentence.is_about_landing = clauses.iter().any(|clause| clause.has(Role::Arrives));
            let is_hedged = clauses.iter().any(|clause| self.hedges(clause));
            let is_question = clauses.last().is_some_and(|clause| self.before(clause.tokens.end).is_sign("?"));
            if is_hedged || is_question || follows_test {
                sentence.claims.iter_mut().for_each(|claim| claim.is_firm = false);
            }
            // "Right answer? Move on 2" depends on the answer.
            follows_test = is_hedged && is_question;
            sentences.push(sentence);
        }
        sentences
    }

    /// Says whether a clause makes its sentence uncertain. "If you land here" does not: that is when any effect applies.
    fn hedges(&self, clause: &Clause) -> bool {
        let is_landing = clause.has(Role::Here) || (clause.has(Role::Arrives) && !clause.has(Role::Throws));
        clause.has(Role::Choice) || clause.has(Role::Others) || (clause.has(Role::Condition) && !is_landing)
    }

    fn read_clause(&self, clause: &Clause, mention_at: &[Option<&Mention>], sentence: &mut Sentence) {
        let mut claims = Vec::new();
        for at in clause.tokens.clone() {
            let (place, tokens) = match (mention_at[at], self.landmark(at)) {
                (Some(mention), _) if mention.tokens.start == at => {
                    let number = mention.numbers[0].token;
                    if self.lead(at).roles.has(Role::From) && !self.lead(at).roles.has(Role::Relation) {
                        sentence.origin = Some(number);
                    }
                    let Some(numeral) = self.at(number).numeral else { continue };
                    (Place::Square(numeral.value), number..number + 1)
                }
                (Some(_), _) => continue,
                (None, Some(landmark)) if landmark != Landmark::Here => (Place::Landmark(landmark), at..at + 1),
                (None, _) => {
                    let claim = self.distance(at).or_else(|| self.missed_turns(at)).or_else(|| self.another_throw(at));
                    claims.extend(claim);
                    continue;
                }
            };
            let end = mention_at[at].map_or(at + 1, |mention| mention.tokens.end);
            // In a rule, "whoever falls into the Well" says what the rule is about.
            let sets_topic = self.is_general() && clause.has(Role::Condition) && sentence.topics.is_empty();
            match self.destination(place, at..end) {
                Some(is_firm) if !sets_topic && (is_firm || !self.is_general()) => {
                    claims.push(Claim { says: Says::GoesTo(place), tokens, is_firm });
                }
                _ => {
                    sentence.topics.insert(place);
                }
            }
        }
        claims.extend(self.direction_of(clause, &claims));

        if clause.has(Role::Not) {
            claims.retain(|claim| matches!(claim.says, Says::Misses(Some(_))) && self.is_kept_from_playing(clause));
        }
        if !clause.has(Role::Others) {
            sentence.claims.append(&mut claims);
        }
    }

    /// Says whether a clause is like "do not move for two turns", which is a way to miss them.
    pub fn is_kept_from_playing(&self, clause: &Clause) -> bool {
        let plays = clause.roles.has_any(&[Role::Moves, Role::Throws]);
        clause.has(Role::Not) && plays && !clause.roles.has_any(&[Role::Waits, Role::Skips])
    }

    /// Says whether the player is sent to the place at `tokens`, and if so whether a verb says it outright.
    fn destination(&self, place: Place, tokens: Range<usize>) -> Option<bool> {
        // "Start again" names the start and sends the player there.
        if self.at(tokens.start).is(Role::Start) && self.at(tokens.start).is(Role::Moves) {
            return Some(self.begins_clause(tokens.start) || self.ends_clause(tokens.start));
        }
        // "To the square of the Well", "à la case Départ".
        let noun = (1..=3).map(|back| tokens.start.wrapping_sub(back)).find(|&at| self.at(at).is_any(&SQUARE_NOUNS));
        let noun = noun.filter(|&noun| {
            let is_counted = self.before(noun).numeral.is_some() || self.before(noun).is(Role::One);
            !is_counted && (noun + 1..tokens.start).all(|at| self.at(at).is_any(&[Role::Of, Role::Article]))
        });
        let start = noun.unwrap_or(tokens.start);
        let (lead, clause) = (self.lead(start), self.clause(tokens.start));
        let (is_toward, is_on) = (lead.roles.has(Role::Toward), lead.roles.has(Role::On));
        let is_led_there = is_toward || (is_on && !self.before(start).is(Role::From));
        if !is_led_there {
            return None;
        }
        let follows_verb = clause.first_move.is_some_and(|verb| verb < start);
        // German and Dutch may put the verb last: "auf Feld 30 zurückgehen".
        let precedes_verb = (self.at(tokens.end).is(Role::Moves) || self.at(tokens.end).is_any(&DIRECTIONS))
            && (self.ends_clause(tokens.end) || self.ends_clause(tokens.end + 1));
        let is_beside = lead.roles.has(Role::Relation) && !self.before(start).is(Role::Toward);
        let is_reached = clause.has(Role::Arrives) && !follows_verb;
        if is_beside || (is_reached && clause.has(Role::Condition)) {
            return None;
        }
        if follows_verb || precedes_verb {
            // One falls into a well and races to the finish without going anywhere.
            let is_figure = match place {
                Place::Landmark(Landmark::Goal) => !clause.roles.has_any(&DIRECTIONS),
                Place::Landmark(_) => !is_toward && !clause.roles.has_any(&DIRECTIONS),
                Place::Square(_) => false,
            };
            return Some(!is_figure);
        }
        if clause.has(Role::Locates) {
            return None;
        }
        let is_number = matches!(place, Place::Square(_));
        let (is_first, is_last) = (self.begins_clause(lead.start), self.ends_clause(tokens.end - 1));
        // "Go back three squares, to 16" and "go back three squares and land on 16".
        let follows_move = self.clause_before(start).is_some_and(|before| before.first_move.is_some());
        let completes_move = follows_move && (is_reached || (is_first && is_last && is_toward));
        // No verb of moving is known in "an eagle ferries you to 9" or "take the shortcut to square 9".
        let is_addressed =
            clause.has(Role::Player) || (tokens.len() > 1 && !clause.roles.has_any(&[Role::Waits, Role::Turns]));
        let is_carried = is_toward && is_last && is_addressed && !is_reached;
        let is_firm = self.is_caption || (is_number && (completes_move || is_carried));
        let may_be_sent = (is_number && (is_toward || is_reached || is_last)) || (is_last && (is_first || is_carried));
        may_be_sent.then_some(is_firm)
    }

    /// Finds the direction of a clause's move. Back wins over forward, as in "advance backward".
    fn direction_of(&self, clause: &Clause, claims: &[Claim]) -> Option<Claim> {
        let with = |direction| clause.tokens.clone().find(|&at| self.direction(at) == Some(direction));
        let (at, says) = match with(Role::Back) {
            Some(at) => (at, Says::GoesBack),
            None => (with(Role::Forward)?, Says::GoesForward),
        };
        let movement = claims.iter().find(|claim| matches!(claim.says, Says::GoesTo(_) | Says::Moves(_)));
        // With no square and no distance, only a bare "Go back!" is about the piece.
        let is_bare = |at: usize| {
            self.at(at).is_any_sign() || self.at(at).is_any(&[Role::Moves, Role::Filler, Role::Back, Role::Forward])
        };
        let is_order = clause.has(Role::Moves) && clause.tokens.clone().all(is_bare);
        let is_firm = movement.is_some_and(|claim| claim.is_firm);
        (movement.is_some() || is_order).then_some(Claim { says, tokens: at..at + 1, is_firm })
    }
}
