//! The walls of a maze: the grid that holds them, how they are generated, and how they are drawn in text.

pub mod cards;
mod carve;
mod distances;
mod fair;
mod grid;
mod names;
pub mod plan;
#[cfg(test)]
mod tests;

pub use carve::Algorithm;
pub use fair::{Recipe, least_fair_length};
pub use grid::{Grid, Side, Square};
pub use names::{column_letters, grid_id, parse_grid_id};
