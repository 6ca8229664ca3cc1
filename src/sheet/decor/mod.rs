//! The styles that a theme chooses from: backdrops, frames, walls and titles.
//!
//! Each of the four has a folder with one module for each style, and one `match` in its `mod.rs` that picks the
//! module. To add a style, add a file and an arm. A theme's own tiles take the place of a style, and `landscape` fills
//! the room round the board.

mod backdrop;
mod edging;
mod frame;
pub mod gold;
mod landscape;
mod portrait;
mod shapes;
mod space;
mod title;
mod wall;

pub use backdrop::Scenery;
pub use edging::edging;
pub use frame::{frame, frame_width};
pub use landscape::{Course, Pose, Room, landscape, read_scenery_ahead};
pub use portrait::{Portrait, medallion};
pub use shapes::{rosette, smooth_loop, star};
pub use space::FreeSpace;
pub use title::{display_spans, display_title, fleurons, flourish, header, heading_style, title_spans};
pub use wall::{wall_width, walls};
