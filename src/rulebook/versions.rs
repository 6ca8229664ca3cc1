//! The versions of the short rules, and how much of the user's own rules each holds.

use serde_json::{Value as Json, json};

use super::gist::{Sentences, punctuated};
use super::view;
use crate::game::{Board, Game, OwnRule, RulesSection};

/// The most characters of one rule in a version that has room for more than a sentence.
const GIST: usize = 240;
/// A rule that begins with a longer sentence is left to the rules sheet.
const LONGEST_SENTENCE: usize = 400;

struct Version {
    /// Whether it lists the special squares, or a maze's cards and ghost.
    is_full: bool,
    /// The most characters of each rule, beyond its first sentence.
    length: usize,
    /// The most rules in place of each generated part, and the most that replace nothing.
    replacing: usize,
    further: usize,
}

/// The squares say what they do themselves, so their list gives way before the user's first rule does.
const VERSIONS: [Version; 8] = [
    Version { is_full: true, length: GIST, replacing: 6, further: 3 },
    Version { is_full: true, length: 0, replacing: 6, further: 3 },
    Version { is_full: true, length: 0, replacing: 3, further: 1 },
    Version { is_full: false, length: GIST, replacing: 6, further: 3 },
    Version { is_full: false, length: 0, replacing: 3, further: 3 },
    Version { is_full: false, length: 0, replacing: 3, further: 1 },
    Version { is_full: false, length: 0, replacing: 1, further: 0 },
    Version { is_full: false, length: 0, replacing: 0, further: 0 },
];

/// Lists the versions that differ for this game, the longest first, as templates see them.
pub fn of_game(game: &Game) -> Vec<Json> {
    let sentences = |rule: &OwnRule| Sentences::of(&view::blocks(&rule.text, &game.directory));
    let rules: Vec<_> = game.rules.iter().map(|rule| (rule, sentences(rule))).collect();
    let has_more = has_more(game);
    let mut versions = Vec::new();
    for version in VERSIONS {
        let mut is_whole = true;
        let mut gists = |part: Option<RulesSection>| {
            let most = if part.is_some() { version.replacing } else { version.further };
            let mut gists = Vec::new();
            for (rule, sentences) in rules.iter().filter(|(rule, _)| rule.replaces == part) {
                let gist = sentences.gist(version.length);
                let is_shown = gists.len() < most && (1..=LONGEST_SENTENCE).contains(&gist.text.chars().count());
                is_whole &= is_shown && gist.is_whole;
                if is_shown {
                    gists.push(
                        json!({ "title": rule.title.as_ref().map(|title| punctuated(title)), "text": gist.text }),
                    );
                }
            }
            gists
        };
        // A rule that replaces all the others takes the turn's place, and leaves no room for a rule of winning.
        let replaces_all = game.rules.iter().any(|rule| rule.replaces == Some(RulesSection::All));
        let turn = gists(Some(if replaces_all { RulesSection::All } else { RulesSection::Turn }));
        let winning = if replaces_all { Vec::new() } else { gists(Some(RulesSection::Winning)) };
        let further = gists(None);
        let version = json!({
            "is_full": version.is_full, "turn": turn, "winning": winning, "rules": further, "is_whole": is_whole,
            "has_more": has_more,
        });
        if !versions.contains(&version) {
            versions.push(version);
        }
    }
    // As a last resort, the board says only how to move and how to win.
    if let Some(mut shortest) = versions.last().filter(|_| has_more).cloned() {
        (shortest["has_more"], shortest["is_whole"]) = (false.into(), false.into());
        versions.push(shortest);
    }
    versions
}

/// Says whether a game has house rules, forks, questions or paid laps, which the short rules give a line each.
fn has_more(game: &Game) -> bool {
    let Board::Race(race) = &game.board else { return false };
    !(race.start_on.is_empty() && race.again_on.is_empty() && race.branches.is_empty())
        || race.quiz.is_some()
        || race.counters.is_some_and(|counters| counters.lap > 0)
}
