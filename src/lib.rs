//! Lays out, checks and prints board games.
//!
//! [`compile`] reads a game, checks it and composes its sheets. What it finds wrong is data, in
//! [`Compilation::diagnostics`]; a game without errors can be exported.
//!
//! ```
//! use boardwright::{Format, Options, compile};
//!
//! let game = compile("goose", &Options::new().theme("woodcut").paper("a3"))?;
//! for finding in game.diagnostics() {
//!     println!("{finding}");
//! }
//! let files = game.export(&[Format::Pdf])?;
//! assert_eq!(files[0].name(), "board.pdf");
//! assert!(files[0].bytes().starts_with(b"%PDF"));
//! # Ok::<(), boardwright::Error>(())
//! ```
//!
//! [`compile_from`] reads from any [`FileSystem`], such as [`MemoryFiles`].
//!
//! # Features
//!
//! - `cli` (default) builds the `boardwright` command, and turns on `os`.
//! - `os` adds what needs an operating system: [`compile`], [`Disk`], [`Compilation::write`], and the time limit on
//!   a user's templates and workbooks. Without it the library compiles for WebAssembly.

#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "some of the library serves only the command"))]

mod api;
mod cache;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod compile;
mod cores;
mod design;
mod diagnostic;
mod edit;
#[doc(hidden)]
pub mod editor;
mod error;
mod export;
mod files;
mod fingerprint;
mod fonts;
#[cfg(all(test, feature = "cli"))]
mod fuzz;
mod game;
mod geometry;
#[cfg(fuzzing)]
#[path = "fuzz/guided.rs"]
mod guided;
mod isolation;
mod language;
mod maze;
mod memo;
mod odds;
mod picture;
mod play;
mod proof;
mod random;
mod reader;
mod resolve;
mod rulebook;
mod scene;
mod sheet;
#[doc(hidden)]
pub mod site;
mod spec;
mod text;
mod theme;
mod tune;
mod vary;

#[cfg(feature = "os")]
pub use api::compile;
pub use api::{Compilation, Format, Options, OutputFile, compile_from, edit_spec};
pub use diagnostic::{Diagnostic, Severity};
pub use error::Error;
#[cfg(feature = "os")]
pub use files::Disk;
#[cfg(feature = "os")]
pub use files::output::{FolderChanges, KeptFile};
pub use files::{FileSystem, MemoryFiles};
