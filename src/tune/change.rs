//! One value of a spec, changed.

use crate::edit::Edit;
use crate::play::{Dice, Finish, Hold, Jump, Rules, Square};

pub struct Change {
    pub edit: Edit,
    pub setting: Setting,
    /// How much it alters the game that the user made. A track that is 40% longer is about 1.
    pub size: f64,
    pub words: String,
}

/// What a change does to the rules. Squares are given by their indices in the original game.
pub enum Setting {
    /// Another number of squares, with all the rules as they then are.
    Length(Box<Rules>),
    Laps(u8),
    Dice(Dice),
    Finish(Finish),
    Go(Vec<Square>, Square),
    Move(Vec<Square>, i16),
    Miss(Vec<Square>, u8),
}

/// A change as data, for wording it in any language.
pub struct Difference {
    /// The key that is changed.
    pub key: &'static str,
    /// The names of the squares that it holds for, unless it holds for the whole game.
    pub squares: Vec<String>,
    /// The old value and the new one, as a spec writes them.
    pub from: String,
    pub to: String,
}

impl Setting {
    pub fn difference_from(&self, old: &Rules) -> Difference {
        let word = |finish: Finish| serde_json::json!(finish).as_str().unwrap_or_default().to_owned();
        let jump = |squares: &[Square]| old.effect(squares[0]).jump;
        let (key, squares, from, to) = match self {
            Self::Length(rules) => ("squares", &[][..], old.goal.to_string(), rules.goal.to_string()),
            Self::Laps(laps) => ("laps", &[][..], old.laps.unwrap_or(1).to_string(), laps.to_string()),
            Self::Dice(dice) => ("dice", &[][..], old.dice.to_string(), dice.to_string()),
            Self::Finish(finish) => ("finish", &[][..], word(old.finish), word(*finish)),
            Self::Go(squares, to) => {
                ("go", &squares[..], old.number(jump(squares).map_or(0, |jump| jump.to)), old.number(*to))
            }
            Self::Move(squares, by) => {
                ("move", &squares[..], jump(squares).and_then(|jump| jump.by).unwrap_or(0).to_string(), by.to_string())
            }
            Self::Miss(squares, turns) => {
                let before = if let Hold::Miss(turns) = old.effect(squares[0]).hold { turns } else { 0 };
                ("miss", &squares[..], before.to_string(), turns.to_string())
            }
        };
        Difference { key, squares: squares.iter().map(|&square| old.number(square)).collect(), from, to }
    }
}

/// Gives the rules with the changes made, or `None` if a jump would then leave the track or end the game.
pub fn applied(original: &Rules, changes: &[&Change]) -> Option<Rules> {
    let resized = changes.iter().find_map(|change| match &change.setting {
        Setting::Length(rules) => Some(&**rules),
        _ => None,
    });
    let mut rules = resized.unwrap_or(original).clone();
    let goal = rules.goal;
    // The squares of branches follow the goal.
    let shifted = |&square: &Square| if square > original.goal { square - original.goal + goal } else { square };
    for change in changes {
        match &change.setting {
            Setting::Length(_) => {}
            Setting::Laps(laps) => rules.laps = Some(*laps),
            Setting::Dice(dice) => rules.dice = *dice,
            Setting::Finish(finish) => rules.finish = *finish,
            Setting::Go(_, to) if *to >= goal => return None,
            Setting::Go(squares, to) => {
                for square in squares.iter().map(shifted) {
                    rules.effects[usize::from(square)].jump = Some(Jump { to: *to, by: None });
                }
            }
            Setting::Move(squares, by) => {
                for square in squares.iter().map(shifted) {
                    let to = rules.graph.moved(square, *by).filter(|&to| !rules.is_goal(to))?;
                    rules.effects[usize::from(square)].jump = Some(Jump { to, by: Some(*by) });
                }
            }
            Setting::Miss(squares, turns) => {
                for square in squares.iter().map(shifted) {
                    rules.effects[usize::from(square)].hold = Hold::Miss(*turns);
                }
            }
        }
    }
    Some(rules)
}
