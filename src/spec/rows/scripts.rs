//! Superscripts and subscripts as plain characters, so that 7² does not turn into 72.

use super::cells::{Cell, Note};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Position {
    #[default]
    Normal,
    Raised,
    Lowered,
}

/// Ordinary characters, and at the same positions their raised or lowered forms.
const RAISED: (&str, &str) =
    ("0123456789+-−–=()abcdefghijklmnoprstuvwxyz°®™ ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ°®™ ");
const LOWERED: (&str, &str) = ("0123456789+-−–=()aehijklmnoprstuvx ", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ ");

/// The raised endings of 1st, XIXe and Mme, which read just as well on the line.
const ENDINGS: [&str; 15] =
    ["st", "nd", "rd", "th", "e", "er", "re", "ère", "ème", "eme", "me", "lle", "nde", "ste", "de"];

/// A text in pieces, each on the line, raised or lowered.
#[derive(Clone, Debug, Default)]
pub struct Runs(Vec<(String, Position)>);

impl Runs {
    pub fn push(&mut self, text: &str, position: Position) {
        match self.0.last_mut() {
            Some((last, last_position)) if *last_position == position => *last += text,
            _ => self.0.push((text.to_owned(), position)),
        }
    }

    pub fn is_all_normal(&self) -> bool {
        self.0.iter().all(|(_, position)| *position == Position::Normal)
    }

    /// Writes the text with Unicode's raised and lowered characters. Where it has none, `^` or `_` stands in.
    pub fn into_cell(self) -> Cell {
        let mut cell = Cell::default();
        for (text, position) in self.0 {
            let ((ordinary, shifted), mark) = match position {
                Position::Raised if !ENDINGS.contains(&text.trim()) => (RAISED, '^'),
                Position::Lowered => (LOWERED, '_'),
                _ => {
                    cell.text += &text;
                    continue;
                }
            };
            let shift = |c: char| shifted.chars().nth(ordinary.chars().position(|other| other == c)?);
            if let Some(shifted) = text.chars().map(shift).collect::<Option<String>>() {
                cell.text += &shifted;
                continue;
            }
            cell.text += &if text.chars().count() == 1 { format!("{mark}{text}") } else { format!("{mark}({text})") };
            cell.doubt = Some(Note::new(
                "a superscript or subscript here has no characters of its own, so it is written after ^ or _",
                "digits, signs and most small letters can be raised; write the rest another way",
            ));
        }
        cell
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(base: &str, script: &str, position: Position) -> Cell {
        let mut runs = Runs::default();
        runs.push(base, Position::Normal);
        runs.push(script, position);
        runs.into_cell()
    }

    #[test]
    fn scripts_use_their_own_characters_or_say_that_they_cannot() {
        for (ordinary, shifted) in [RAISED, LOWERED] {
            assert_eq!(ordinary.chars().count(), shifted.chars().count());
        }
        assert_eq!(written("10", "n-12", Position::Raised).text, "10ⁿ⁻¹²");
        assert_eq!(written("CO", "2", Position::Lowered).text, "CO₂");
        assert_eq!(written("21", "st", Position::Raised).text, "21st");
        let root = written("9", "1/2", Position::Raised);
        assert_eq!((root.text.as_str(), root.doubt.is_some()), ("9^(1/2)", true));
    }
}
