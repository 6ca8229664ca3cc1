//! Holds a text's claims against what the squares or the card do.

use std::collections::BTreeSet;
use std::mem::discriminant;

use super::Fault;
use super::board::Facts;
use super::branches::address_of;
use super::claims::{Claim, Place, Says, Sentence};
use super::passage::Passage;
use super::places::{Landmark, listed};
use crate::diagnostic::counted;
use crate::language::Role;

#[derive(Clone, Copy, PartialEq)]
enum Verdict {
    Agrees,
    /// The squares have such an effect, with another number or direction.
    Differs,
    /// The squares have no such effect.
    Lacks,
    /// The board cannot tell.
    Open,
}

impl Passage<'_> {
    /// Compares the whole text with its own squares, and each sentence with the one other square that it is about.
    pub fn wrong_effects(&self, sentences: &[Sentence]) -> Vec<Fault> {
        let mut faults = Vec::new();
        let mut own_claims = Vec::new();
        for sentence in sentences {
            let mut others = sentence.topics.iter().filter(|&&place| self.is_elsewhere(place));
            let Some(&topic) = others.next() else {
                own_claims.extend(&sentence.claims);
                continue;
            };
            let (own, foreign): (Vec<_>, Vec<_>) = (sentence.claims.iter())
                .partition(|claim| matches!(self.verdict(claim.says, self.own), Verdict::Agrees | Verdict::Differs));
            faults.extend(self.wrong_origin(sentence, &own));
            own_claims.extend(own);
            // "The Well (square 31)" is one topic.
            if others.all(|&other| self.is_same(topic, other)) {
                faults.extend(self.wrong_about(topic, &foreign, sentence.is_about_landing && self.is_general()));
            }
        }
        faults.extend(self.differences(&own_claims, self.own, None));
        faults.extend(self.empty_promises(&own_claims, self.own, None));
        faults
    }

    fn is_elsewhere(&self, place: Place) -> bool {
        let is_an_end = matches!(place, Place::Landmark(Landmark::Start | Landmark::Goal));
        !is_an_end && !self.is_among(place, &self.own.squares) && !self.is_among(place, &self.own.destinations)
    }

    fn is_same(&self, one: Place, other: Place) -> bool {
        matches!((one, other), (Place::Square(square), Place::Landmark(landmark)) if self.is_on(landmark, square))
    }

    fn is_among(&self, place: Place, squares: &BTreeSet<u32>) -> bool {
        match place {
            // "Back to square one" is the start.
            Place::Square(square) => squares.contains(&square) || (square == 1 && squares.contains(&0)),
            Place::Landmark(Landmark::Named(name)) => !self.board.names[name].1.squares.is_disjoint(squares),
            Place::Landmark(landmark) => {
                squares.first().into_iter().chain(squares.last()).any(|&square| self.is_on(landmark, square))
            }
        }
    }

    fn verdict(&self, says: Says, facts: &Facts) -> Verdict {
        let (jumps, moves) = (!facts.destinations.is_empty(), !facts.distances.is_empty());
        let (has_effect, agrees) = match says {
            // "When you come to square 42" says where the effect is.
            Says::GoesTo(place) if self.is_among(place, &facts.destinations) => return Verdict::Agrees,
            Says::GoesTo(place) if self.is_among(place, &facts.squares) => return Verdict::Open,
            Says::GoesTo(_) | Says::Moves(_) | Says::GoesBack | Says::GoesForward | Says::ThrowsAgain
                if facts.repeats =>
            {
                return Verdict::Open;
            }
            Says::GoesTo(_) | Says::Moves(_) if facts.has_open_destination => return Verdict::Open,
            // "Go back 3 squares to the Inn" may be just a story.
            Says::GoesTo(Place::Landmark(Landmark::Named(_) | Landmark::Goal)) if !jumps && moves => {
                return Verdict::Open;
            }
            Says::GoesTo(_) => (jumps || moves, false),
            Says::Moves(_) if facts.has_open_distance => return Verdict::Open,
            Says::Moves(count) => (jumps && facts.is_card || moves, facts.distances.contains(&count)),
            Says::GoesBack => (facts.goes_back || facts.goes_forward, facts.goes_back),
            Says::GoesForward => (facts.goes_back || facts.goes_forward, facts.goes_forward),
            Says::Misses(_) if facts.waits => return Verdict::Open,
            Says::Misses(None) if facts.stops && facts.misses.is_empty() => return Verdict::Open,
            Says::Misses(count) => (!facts.misses.is_empty(), count.is_none_or(|count| facts.misses.contains(&count))),
            Says::ThrowsAgain => (facts.throws_again, true),
        };
        match (has_effect, agrees) {
            (true, true) => Verdict::Agrees,
            (true, false) => Verdict::Differs,
            (false, _) if facts.is_complete => Verdict::Lacks,
            (false, _) => Verdict::Open,
        }
    }

    /// Finds "at the Well you miss three turns", when it costs two.
    fn wrong_about(&self, topic: Place, claims: &[&Claim], is_about_landing: bool) -> Vec<Fault> {
        let numbered;
        let (facts, topic) = match topic {
            Place::Square(square) => {
                numbered = self.board.facts(self.board.square(square));
                (&numbered, format!("square {}", address_of(square)))
            }
            Place::Landmark(Landmark::Named(name)) => {
                (&self.board.names[name].1, format!("`{}`", self.board.names[name].0))
            }
            Place::Landmark(_) => return Vec::new(),
        };
        let mut faults = self.differences(claims, facts, Some(&topic));
        if is_about_landing {
            faults.extend(self.empty_promises(claims, facts, Some(&topic)));
        }
        faults
    }

    /// Finds "from square 41 go back to 30", on square 42.
    fn wrong_origin(&self, sentence: &Sentence, own_claims: &[&Claim]) -> Option<Fault> {
        let at = sentence.origin?;
        let said = self.at(at).numeral?.value;
        let moves = own_claims.iter().any(|claim| matches!(claim.says, Says::GoesTo(_) | Says::Moves(_)));
        (moves && !self.own.squares.is_empty() && self.is_elsewhere(Place::Square(said))).then(|| {
            let message = format!(
                "this says from square {}, but it stands on {}",
                address_of(said),
                listed(&self.own.squares, "and")
            );
            Fault::mismatch(self.span(at..at + 1), message, "change the number, or `at`")
        })
    }

    /// Reports the first wrong claim of each kind. One right claim excuses the others of its kind, as in "miss two
    /// turns, or pay and miss one". A claim that is not firm is excused by any right claim with a number.
    fn differences(&self, claims: &[&Claim], facts: &Facts, topic: Option<&str>) -> Vec<Fault> {
        let is_direction = |says| matches!(says, Says::GoesBack | Says::GoesForward);
        let kind = |says| discriminant(&if is_direction(says) { Says::GoesBack } else { says });
        let mut settled = Vec::new();
        let mut has_right_number = false;
        for claim in claims.iter().filter(|claim| self.verdict(claim.says, facts) == Verdict::Agrees) {
            if claim.says != Says::Misses(None) && !settled.contains(&kind(claim.says)) {
                has_right_number |= !is_direction(claim.says);
                settled.push(kind(claim.says));
            }
        }
        let mut faults = Vec::new();
        for claim in claims.iter().filter(|claim| self.verdict(claim.says, facts) == Verdict::Differs) {
            // A wrong direction that comes with a right square is still wrong.
            let is_excused = !claim.is_firm && has_right_number && !is_direction(claim.says);
            let is_said_already = is_direction(claim.says) && !faults.is_empty();
            if !settled.contains(&kind(claim.says)) && !is_excused && !is_said_already {
                settled.push(kind(claim.says));
                faults.push(self.difference(claim, facts, topic));
            }
        }
        faults
    }

    fn difference(&self, claim: &Claim, facts: &Facts, topic: Option<&str>) -> Fault {
        let destinations = match facts.destinations.last() {
            Some(0) => "the start".to_owned(),
            _ => listed(&facts.destinations, "or"),
        };
        let (way, distances) = (if facts.goes_back { "back" } else { "forward" }, listed(&facts.distances, "or"));
        let (truth, key) = match claim.says {
            // Only a card moves a piece without saying where to, or the other way round.
            Says::GoesBack if facts.has_open_destination => ("the piece goes forward".to_owned(), "`next`"),
            Says::GoesTo(_) | Says::GoesBack | Says::GoesForward if facts.destinations.is_empty() => {
                (format!("the piece moves {distances} {way}"), "`move`")
            }
            Says::Moves(_) if facts.distances.is_empty() => (format!("the piece goes to {destinations}"), "`go`"),
            Says::GoesTo(_) => (format!("the piece goes to {destinations}"), "the square that the effect leads to"),
            Says::Moves(_) => (format!("the piece moves {distances}"), "`go` or `move`"),
            Says::GoesBack => (format!("the piece goes forward, to {destinations}"), "`go` or `move`"),
            Says::GoesForward => (format!("the piece goes back, to {destinations}"), "`go` or `move`"),
            Says::Misses(_) | Says::ThrowsAgain => {
                (format!("the player misses {}", listed(&facts.misses, "or")), "`miss`")
            }
        };
        let place = topic.map_or(String::new(), |topic| format!("on {topic} "));
        let message = format!("{}, but {place}{truth}", self.as_read(claim.says));
        Fault::mismatch(self.span(claim.tokens.clone()), message, format!("change the wording, or {key}"))
    }

    /// Reports each kind of effect that the text states outright and its squares do not have.
    fn empty_promises(&self, claims: &[&Claim], facts: &Facts, topic: Option<&str>) -> Vec<Fault> {
        // A language with no word for "if" cannot tell a promise from a condition.
        if !self.lexicon.knows(Role::Condition) {
            return Vec::new();
        }
        let first = |is_kind: fn(Says) -> bool| {
            let is_empty = |claim: &&&Claim| claim.is_firm && self.verdict(claim.says, facts) == Verdict::Lacks;
            claims.iter().filter(is_empty).find(|claim| is_kind(claim.says)).copied()
        };
        let movement =
            first(|says| matches!(says, Says::GoesTo(_))).or_else(|| first(|says| matches!(says, Says::Moves(_))));
        let miss =
            first(|says| matches!(says, Says::Misses(Some(_)))).or_else(|| first(|says| says == Says::Misses(None)));
        // "Miss two turns, then throw again" only says how play goes on.
        let resumes = claims.iter().any(|claim| matches!(claim.says, Says::Misses(_))) || facts.waits;
        let throw = first(|says| says == Says::ThrowsAgain).filter(|_| !resumes);

        let (owner, entry) =
            if facts.is_card { ("the card", "the card") } else { ("its square", "the square's entry") };
        let promise = |claim: &Claim| {
            let (lack, key) = match claim.says {
                Says::GoesTo(place) => ("moves no piece", format!("go = {}", self.value_for_go(place))),
                Says::Moves(count) => {
                    let sign = if self.clause(claim.tokens.start).has(Role::Back) { "-" } else { "" };
                    ("moves no piece", format!("move = {sign}{count}"))
                }
                Says::Misses(count) => ("costs no turn", format!("miss = {}", count.unwrap_or(1))),
                _ => ("gives none", "throw_again = true".to_owned()),
            };
            let message = format!("{}, but {} {lack}", self.as_read(claim.says), topic.unwrap_or(owner));
            let help = format!(
                "add `{key}` to {entry}, or change the wording; to leave it to the players, add allow = [\"text-mismatch\"]"
            );
            Fault::mismatch(self.span(claim.tokens.clone()), message, help)
        };
        [movement, miss, throw].into_iter().flatten().map(promise).collect()
    }

    fn value_for_go(&self, place: Place) -> String {
        let target = self.target(place);
        if target.parse::<u32>().is_ok() { target } else { format!("\"{target}\"") }
    }

    /// Names the square that a place is.
    fn target(&self, place: Place) -> String {
        let square = match place {
            Place::Square(square) => Some(square),
            Place::Landmark(Landmark::Named(name)) => self.board.names[name].1.squares.first().copied(),
            Place::Landmark(Landmark::Goal) => self.board.goal(),
            Place::Landmark(Landmark::Start | Landmark::Here) => None,
        };
        square.map_or("start".to_owned(), |square| address_of(square).to_string())
    }

    /// Says in plain words how a claim was read.
    fn as_read(&self, says: Says) -> String {
        match says {
            Says::GoesTo(Place::Landmark(Landmark::Named(name))) => {
                let (name, facts) = &self.board.names[name];
                format!("this sends the player to `{name}` on {}", listed(&facts.squares, "or"))
            }
            Says::GoesTo(Place::Landmark(Landmark::Start)) => "this sends the player to the start".to_owned(),
            Says::GoesTo(Place::Square(value)) => {
                let square = address_of(value);
                match self.board.square(value).and_then(|square| self.board.directory.labels.of(square)) {
                    Some(label) => format!("this sends the player to `{label}` on {square}"),
                    None => format!("this sends the player to {square}"),
                }
            }
            Says::GoesTo(place) => format!("this sends the player to {}", self.target(place)),
            Says::Moves(count) => format!("this says to move {}", counted(count as usize, "square")),
            Says::GoesBack => "this says to go back".to_owned(),
            Says::GoesForward => "this says to go forward".to_owned(),
            Says::Misses(Some(count)) => format!("this says to miss {}", counted(count as usize, "turn")),
            Says::Misses(None) => "this says to miss a turn".to_owned(),
            Says::ThrowsAgain => "this gives another throw".to_owned(),
        }
    }
}
