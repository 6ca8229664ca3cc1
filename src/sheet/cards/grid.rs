//! Where cards lie on a sheet of paper, and where their backs must then lie.
//!
//! The cards touch, so that one cut parts two. They form a *block*, in whose coordinates each is upright.

use kurbo::{Affine, Point, Rect, Size};

use crate::design::CardSides;

/// How far the ground runs past the outer cuts, in millimetres. Backs may be printed 2 mm aside.
pub const BLEED: f64 = 3.0;

/// How a sheet is turned over to bring the backs behind the fronts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The printer turns it on its long edge.
    Duplex,
    /// It is folded along its middle, from top to bottom or from side to side.
    FoldLengthwise,
    FoldAcross,
}

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub paper: Size,
    pub card: Size,
    pub columns: usize,
    rows: usize,
    pub turn: Turn,
    /// From the block to the page, for the fronts.
    pub to_front: Affine,
}

impl Grid {
    /// Finds the grid that takes the fewest sheets for `count` cards, with upright cards if that takes no more.
    /// It gives `None` if not even one card fits.
    pub fn best(card: Size, count: usize, paper: Size, margin: f64, sides: CardSides) -> Option<Self> {
        let turns: &[Turn] = match sides {
            CardSides::Duplex => &[Turn::Duplex],
            CardSides::Fold => &[Turn::FoldLengthwise, Turn::FoldAcross],
        };
        let grids = [false, true].into_iter().flat_map(|is_sideways| {
            turns.iter().filter_map(move |&turn| Self::new(card, paper, margin, turn, is_sideways))
        });
        grids.min_by_key(|grid| count.div_ceil(grid.capacity()))
    }

    fn new(card: Size, paper: Size, margin: f64, turn: Turn, is_sideways: bool) -> Option<Self> {
        let (mut room, middle) = (paper.to_rect().inset(-margin), paper.to_rect().center());
        match turn {
            Turn::Duplex => {}
            Turn::FoldLengthwise => room.x1 = middle.x - BLEED,
            Turn::FoldAcross => room.y1 = middle.y - BLEED,
        }
        let on_page = |size: Size| if is_sideways { Size::new(size.height, size.width) } else { size };
        let count = |room: f64, length: f64| (room / length + 1e-9) as usize;
        let upright_room = on_page(room.size());
        let (columns, rows) = (count(upright_room.width, card.width), count(upright_room.height, card.height));
        let block = Size::new(columns as f64 * card.width, rows as f64 * card.height);
        // Cards lie close to a fold, where a crooked one shifts them least.
        let center = match turn {
            Turn::Duplex => middle,
            Turn::FoldLengthwise => Point::new(room.x1 - on_page(block).width / 2.0, middle.y),
            Turn::FoldAcross => Point::new(middle.x, room.y1 - on_page(block).height / 2.0),
        };
        let quarter = if is_sideways { Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, 0.0]) } else { Affine::IDENTITY };
        let to_front = Affine::translate(center.to_vec2()) * quarter * Affine::translate(block.to_vec2() / -2.0);
        (columns * rows > 0).then_some(Self { paper, card, columns, rows, turn, to_front })
    }

    pub fn capacity(&self) -> usize {
        self.columns * self.rows
    }

    pub fn block(&self) -> Rect {
        Rect::new(0.0, 0.0, self.columns as f64 * self.card.width, self.rows as f64 * self.card.height)
    }

    /// Gives the column and the row of a sheet's card. Seen from behind, the columns run the other way.
    pub fn cell(&self, index: usize, is_back: bool) -> (i32, i32) {
        let column = index % self.columns;
        ((if is_back { self.columns - 1 - column } else { column }) as i32, (index / self.columns) as i32)
    }

    /// Gives a cell's place in the block.
    pub fn place(&self, (column, row): (i32, i32)) -> Rect {
        Rect::from_origin_size((f64::from(column) * self.card.width, f64::from(row) * self.card.height), self.card)
    }

    /// Gives the transform from the block to the page, for the backs. Two mirrorings leave each back readable.
    pub fn to_back(self) -> Affine {
        let mirror_x = |width: f64| Affine::new([-1.0, 0.0, 0.0, 1.0, width, 0.0]);
        let turn_over = match self.turn {
            Turn::Duplex | Turn::FoldLengthwise => mirror_x(self.paper.width),
            Turn::FoldAcross => Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, self.paper.height]),
        };
        turn_over * self.to_front * mirror_x(self.block().width())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LETTER: Size = Size::new(215.9, 279.4);
    const A4: Size = Size::new(210.0, 297.0);
    const SIZES: [(f64, f64); 6] =
        [(44.0, 63.0), (57.0, 89.0), (63.0, 88.0), (70.0, 120.0), (50.0, 50.0), (90.0, 55.0)];

    #[test]
    fn as_many_fit_on_a_page_as_can() {
        let counts =
            |paper, sides| SIZES.map(|card| Grid::best(card.into(), 1000, paper, 6.35, sides).unwrap().capacity());
        assert_eq!(counts(LETTER, CardSides::Duplex), [18, 8, 9, 4, 20, 8]);
        assert_eq!(counts(A4, CardSides::Duplex), [18, 9, 9, 4, 15, 10]);
        assert_eq!(counts(A4, CardSides::Fold), [9, 4, 4, 2, 6, 5]);
    }

    #[test]
    fn each_back_lies_behind_its_front_with_its_top_at_the_same_edge() {
        let mut turns = Vec::new();
        for (card, paper) in SIZES.into_iter().flat_map(|card| [(card, LETTER), (card, A4)]) {
            for (sides, count) in [(CardSides::Duplex, 1), (CardSides::Duplex, 999), (CardSides::Fold, 999)] {
                let grid = Grid::best(card.into(), count, paper, 6.35, sides).unwrap();
                turns.push(grid.turn);
                for index in 0..grid.capacity() {
                    let (front, back) = (grid.place(grid.cell(index, false)), grid.place(grid.cell(index, true)));
                    // The front's top left corner is the back's top right one.
                    let (front, back) = (grid.to_front * front.origin(), grid.to_back() * Point::new(back.x1, back.y0));
                    let behind = match grid.turn {
                        Turn::FoldAcross => Point::new(back.x, paper.height - back.y),
                        _ => Point::new(paper.width - back.x, back.y),
                    };
                    assert!(front.distance(behind) < 1e-9 && grid.to_back().determinant() > 0.0, "{grid:?}");
                }
            }
        }
        assert!(turns.contains(&Turn::FoldAcross) && turns.contains(&Turn::FoldLengthwise));
    }
}
