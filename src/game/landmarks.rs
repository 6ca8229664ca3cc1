//! How the rules can speak of a square that shows neither a number nor a label.

use super::{Race, Text};
use crate::picture::PictureRef;
use crate::play::Square;

/// Players are asked to count no more squares of one colour than this.
pub const MOST_COUNTED: usize = 6;

/// Which of the squares of its colour a square is.
pub struct ColorRank<'a> {
    pub color: &'a str,
    /// Its place among them from the start, counted from 1, unless it is the only one.
    pub nth: Option<usize>,
}

impl Race {
    /// Gives a square's name, if no other square has it.
    pub fn unique_name(&self, square: Square) -> Option<&Text> {
        let name = self.face(square).name.as_ref()?;
        let namesakes = self.faces.iter().flat_map(|face| &face.name).filter(|other| other.value == name.value);
        (namesakes.count() == 1).then_some(name)
    }

    /// Says whether a card with this picture of its own shows the square's picture, and no other square has that.
    pub fn is_pictured_by(&self, square: Square, on_card: Option<&PictureRef>) -> bool {
        let Some(picture) = &self.face(square).picture else { return false };
        let is_same = |other: &PictureRef| other.from.value == picture.from.value;
        on_card.is_none_or(is_same)
            && self.faces.iter().flat_map(|face| &face.picture).filter(|other| is_same(other)).count() == 1
    }

    /// Finds a square by its colour, if that takes little counting and no fork confuses the count.
    pub fn color_rank(&self, square: Square) -> Option<ColorRank<'_>> {
        let color = self.face(square).color.as_ref()?.as_str();
        let has_color =
            |&other: &Square| self.face(other).color.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(color));
        let alike: Vec<_> = self.all_squares().filter(|&other| other != self.start).filter(has_color).collect();
        if alike == [square] {
            return Some(ColorRank { color, nth: None });
        }
        let nth = alike.iter().position(|&other| other == square)? + 1;
        let is_before_forks = square <= self.goal && self.branches.iter().all(|branch| square <= branch.from);
        (nth <= MOST_COUNTED && is_before_forks).then_some(ColorRank { color, nth: Some(nth) })
    }

    /// Gives the `move` that leads from one square to another within a lap, if any does.
    pub fn steps_between(&self, from: Square, to: Square) -> Option<i16> {
        let forward = |&square: &Square| self.graph.next(square).first().copied().filter(|&next| next != self.start);
        let ahead = std::iter::successors(Some(from), forward).position(|square| square == to);
        let backward = |&square: &Square| self.graph.previous(square).filter(|_| square != self.start);
        let behind = || std::iter::successors(Some(from), backward).position(|square| square == to);
        ahead.map(|steps| steps as i16).or_else(|| behind().map(|steps| -(steps as i16)))
    }
}
