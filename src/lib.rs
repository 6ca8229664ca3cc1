//! Lays out, checks and prints board games.

mod api;
mod diagnostic;
mod export;
mod files;
mod game;
mod geometry;
mod picture;
mod resolve;
mod scene;
mod spec;
mod text;
mod theme;
pub use api::*;
