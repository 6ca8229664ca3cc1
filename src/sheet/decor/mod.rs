//! The styles that a theme chooses from: backdrops, frames, walls and titles.
//!
//! Each of the four has a folder with one module for each style, and one `match` in its `mod.rs` that picks the
//! module. To add a style, add a file and an arm.

mod backdrop;
mod frame;
mod portrait;
mod shapes;
mod space;
mod title;
mod wall;

pub use backdrop::{Scenery, backdrop};
pub use frame::{frame, frame_width};
pub use portrait::Portrait;
pub use shapes::{rosette, star};
pub use space::FreeSpace;
pub use title::{flourish, heading_style, title_spans};
pub use wall::{wall_width, walls};
