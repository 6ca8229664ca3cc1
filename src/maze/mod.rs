//! The walls of a maze: the grids that hold them, how they are generated, and how they are drawn in text.

pub mod cards;
mod carve;
mod distances;
pub mod ends;
mod fair;
mod grid;
mod lattice;
mod names;
pub mod plan;
pub mod puzzle;
mod silhouette;
#[cfg(test)]
mod tests;

pub use carve::Algorithm;
pub use fair::{Recipe, least_fair_length};
pub use grid::Grid;
pub use lattice::{DOWN, Form, LEFT, Lattice, RIGHT, SIDE_NAMES, Side, Square, UP};
pub use names::{column_letters, grid_id, parse_grid_id};
pub use silhouette::Silhouette;
