//! What moves the pieces: `dice`, `faces` or a `deck`.

use super::action::steps;
use super::joins;
use super::marks::Marks;
use super::track::Track;
use super::wanted::Throws;
use crate::diagnostic::{Code, Diagnostic, Findings, Spanned, counted};
use crate::game::{First, Race};
use crate::play::{Motion, Thrower};
use crate::spec::PlaySpec;
use crate::spec::throws::FaceSpec;

const FEWEST_FACES: usize = 2;
const MOST_FACES: usize = 20;

/// Returns `None` if a fault leaves it unknown. `deck` is the index of the one that `play.deck` names.
pub fn read(
    play: &PlaySpec,
    deck: Option<usize>,
    track: &Track,
    marks: &Marks,
    findings: &mut Findings,
) -> Option<Thrower> {
    let given = joins::given(&[("dice", play.dice.span()), ("faces", play.faces.span()), ("deck", play.deck.span())]);
    if let [(first, first_span), (second, span), ..] = given[..] {
        let message = format!("pieces move by `{first}` or by `{second}`, not both");
        let events = if first == "deck" || second == "deck" {
            "; for cards that squares draw, write `card` in a [[square]]"
        } else {
            ""
        };
        let fault = Diagnostic::new(Code::InvalidValue, span, message, format!("remove one of them{events}"));
        findings.push(fault.with_related(first_span, format!("`{first}` is given here")));
        return None;
    }
    if !play.faces.is_absent() {
        faces(play, track, marks, findings).map(Thrower::Faces)
    } else if !play.deck.is_absent() {
        deck.map(Thrower::Deck)
    } else {
        (!play.dice.is_faulty()).then_some(Thrower::Dice)
    }
}

fn faces(play: &PlaySpec, track: &Track, marks: &Marks, findings: &mut Findings) -> Option<Vec<Motion>> {
    let (span, items) = (play.faces.span()?, play.faces.items());
    if !(FEWEST_FACES..=MOST_FACES).contains(&items.len()) {
        let code = if items.len() > MOST_FACES { Code::Limit } else { Code::InvalidValue };
        let help = match items {
            [Spanned { value: FaceSpec::Number(sides @ 2..=20), .. }] => {
                format!("for a die with the numbers 1 to {sides}, write: dice = \"1d{sides}\"")
            }
            _ => format!("list from {FEWEST_FACES} to {MOST_FACES}, as in: faces = [1, 2, 3, -1]"),
        };
        findings.add(code, span, format!("`faces` lists {}", counted(items.len(), "face")), help);
        return None;
    }
    let motion = |face: &Spanned<FaceSpec>| match &face.value {
        FaceSpec::Number(number) => steps(&Spanned::new(*number, &face.span), findings).map(Motion::By),
        FaceSpec::Color(typed) => marks.find(typed, &face.span, findings).map(|mark| Motion::Next(vec![mark])),
        FaceSpec::Start => Some(Motion::To(track.start())),
    };
    let motions: Vec<_> = items.iter().map(motion).collect();
    motions.into_iter().collect()
}

/// Reports the rules that need another kind of throw.
pub fn check_uses(play: &PlaySpec, throws: &Throws, race: &Race, findings: &mut Findings) {
    for (effect, span) in race.effects.iter().zip(&race.blame.effects) {
        let Some(span) = span else { continue };
        if effect.repeat.is_some() && !throws.are_all_numbers() {
            let message = "`repeat` moves a piece by the same number again, and not every throw is a number";
            let fault = Diagnostic::new(Code::InvalidValue, span, message, "write throw_again = true, or a `move`");
            findings.push(fault.with_related(&race.blame.dice, "the throws are given here"));
        }
        if let Some(deck) = effect.card.filter(|&deck| race.thrower == Thrower::Deck(deck)) {
            let message = format!("`{}` moves the pieces, so no square can draw from it", race.decks[deck].name);
            let help = "for one more card, write throw_again = true; for surprises, add a second [[deck]]";
            findings.add(Code::ConflictingEffects, span, message, help);
        }
    }
    if let Some(finish) = play.finish.span().filter(|_| race.laps.is_none() && !throws.has_forward_number()) {
        let message = "`finish` changes nothing, since no throw is a number that could go past the goal";
        findings.add(Code::UnusedKey, finish, message, "remove it: the goal counts as every colour and name");
    }
    if let Some(first) =
        play.first.get().filter(|first| first.value == First::HighestThrow && !throws.has_two_numbers())
    {
        let message = "no throw of this game is higher than another";
        findings.add(Code::InvalidValue, &first.span, message, "write: first = \"youngest\"");
    }
}
