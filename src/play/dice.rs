//! Dice and what they can show.

use std::fmt;

use serde::Serialize;

use super::Throw;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Dice {
    pub count: u8,
    pub sides: u8,
}

impl Dice {
    pub const MOST: u8 = 4;
    pub const MOST_SIDES: u8 = 20;

    /// Lists every throw, without regard to which die shows which face.
    pub fn throws(self) -> Vec<Throw> {
        let mut partial = vec![Vec::new()];
        for _ in 0..self.count {
            let extend = |faces: Vec<u8>| {
                (1..=faces.last().copied().unwrap_or(self.sides)).map(move |face| [faces.as_slice(), &[face]].concat())
            };
            partial = partial.into_iter().flat_map(extend).collect();
        }
        let factorial = |count: usize| (1..=count as u32).product::<u32>();
        let ways = |faces: &[u8]| {
            factorial(faces.len()) / faces.chunk_by(u8::eq).map(|alike| factorial(alike.len())).product::<u32>()
        };
        partial.into_iter().map(|faces| Throw { ways: ways(&faces), ..Throw::of_dice(faces) }).collect()
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)
    }
}

#[cfg(test)]
mod tests {
    use super::Dice;

    #[test]
    fn the_throws_account_for_every_way_to_fall() {
        for dice in [Dice { count: 1, sides: 6 }, Dice { count: 3, sides: 4 }, Dice { count: 4, sides: 20 }] {
            assert_eq!(
                dice.throws().iter().map(|throw| throw.ways).sum::<u32>(),
                u32::from(dice.sides).pow(dice.count.into())
            );
        }
        let sevens = Dice { count: 2, sides: 6 }.throws().into_iter().filter(|throw| throw.total() == 7);
        assert_eq!(sevens.map(|throw| throw.ways).sum::<u32>(), 6);
    }
}
