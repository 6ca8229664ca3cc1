//! What the squares of a race are called, such as `31` or `10a`, and which square of the graph each name means.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::play::Square;

/// A square's name, which need not be on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Address {
    /// Its number on the main track, or that of the square after which its branch turns off.
    pub number: i64,
    /// Its place on a branch, where 1 is `a`. It is 0 on the main track.
    pub letter: u8,
}

impl Address {
    pub fn main(number: i64) -> Self {
        Self { number, letter: 0 }
    }

    /// Reads `31`, `10a` or `10 A`.
    pub fn parse(typed: &str) -> Option<Self> {
        let typed = typed.trim();
        let (digits, letter) = match typed.bytes().last()?.to_ascii_lowercase() {
            letter @ b'a'..=b'z' => (typed[..typed.len() - 1].trim_end(), letter - b'a' + 1),
            _ => (typed, 0),
        };
        Some(Self { number: digits.parse().ok()?, letter })
    }

    pub fn is_on_branch(self) -> bool {
        self.letter > 0
    }

    /// Says whether both lie on the main track, or both on the same branch.
    pub fn shares_way_with(self, other: Self) -> bool {
        self.is_on_branch() == other.is_on_branch() && (!self.is_on_branch() || self.number == other.number)
    }

    /// Gives its place along its own way: its number, or on a branch its letter.
    pub fn along(self) -> i64 {
        if self.is_on_branch() { self.letter.into() } else { self.number }
    }

    /// Names the square at another place along the same way.
    pub fn at(self, place: i64) -> Self {
        if self.is_on_branch() { Self { letter: place as u8, ..self } } else { Self::main(place) }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.number)?;
        if self.is_on_branch() { write!(f, "{}", char::from(b'a' + self.letter - 1)) } else { Ok(()) }
    }
}

/// The names of all squares of one track.
///
/// On the main track, a square's index is its number. The squares of the branches follow, branch after branch.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Addresses {
    /// This is 0 if there is a start field before square 1.
    pub first: Square,
    /// The last square of the main track.
    pub last: Square,
    /// For each branch, the square after which it turns off, and how many squares it has.
    branches: Vec<(Square, u8)>,
}

impl Addresses {
    /// Names the squares of a track that has no branches yet.
    pub const fn line(first: Square, last: Square) -> Self {
        Self { first, last, branches: Vec::new() }
    }

    /// Adds a branch, and returns the index of its first square.
    pub fn add_branch(&mut self, from: Square, squares: u8) -> Square {
        let first = self.count() as Square;
        self.branches.push((from, squares));
        first
    }

    pub fn has_branches(&self) -> bool {
        !self.branches.is_empty()
    }

    /// Gives the length of a list that has a place for each square's index.
    pub fn count(&self) -> usize {
        usize::from(self.last) + 1 + self.on_branches().count()
    }

    /// Lists the squares of the branches in the order of their indices.
    fn on_branches(&self) -> impl Iterator<Item = Address> {
        let squares =
            |&(from, count): &(Square, u8)| (1..=count).map(move |letter| Address { number: from.into(), letter });
        self.branches.iter().flat_map(squares)
    }

    /// Finds the square that has this name, if there is one.
    pub fn square(&self, address: Address) -> Option<Square> {
        if address.is_on_branch() {
            return self.on_branches().position(|other| other == address).map(|place| self.last + 1 + place as Square);
        }
        Square::try_from(address.number).ok().filter(|square| (self.first..=self.last).contains(square))
    }

    pub fn address(&self, square: Square) -> Address {
        let on_branch = square.checked_sub(self.last + 1).and_then(|place| self.on_branches().nth(place.into()));
        on_branch.unwrap_or(Address::main(square.into()))
    }

    /// Gives a square's name: `31`, or `10a` on a branch.
    pub fn id(&self, square: Square) -> String {
        self.address(square).to_string()
    }

    /// Says which squares exist, for use in a message: "the squares run from 1 to 63, and from 10a to 10d".
    pub fn extent(&self) -> String {
        let stretch = |&(from, letter): &(Square, u8)| match (Address { number: from.into(), letter }) {
            only @ Address { letter: 1, .. } => format!(", and there is {only}"),
            last => format!(", and from {from}a to {last}"),
        };
        format!("the squares run from 1 to {}{}", self.last, self.branches.iter().map(stretch).collect::<String>())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_squares_of_branches_follow_the_main_track_and_are_found_by_their_names() {
        let mut track = Addresses::line(0, 30);
        assert_eq!([track.add_branch(10, 3), track.add_branch(4, 1)], [31, 34]);
        assert_eq!([30, 31, 33, 34].map(|square| track.id(square)), ["30", "10a", "10c", "4a"]);
        let found =
            ["10", " 10 B", "4a", "31", "10d", "5a", "a", "10é"].map(|typed| track.square(Address::parse(typed)?));
        assert_eq!(found, [Some(10), Some(32), Some(34), None, None, None, None, None]);
        assert_eq!(track.extent(), "the squares run from 1 to 30, and from 10a to 10c, and there is 4a");
    }
}
