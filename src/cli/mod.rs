//! The command line: the only code that prints or exits. It is no part of the library's interface.

mod arguments;
mod build;
mod check;
mod licenses;
mod list;
mod report;
mod terminal;

use std::io;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command, LayoutFlags};
use crate::files::find;
use crate::rulebook::engine;
use crate::{Compilation, Error};

/// What a worker that runs templates may take.
const WORKER_MEMORY: usize = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Fine,
    /// The game has errors, or warnings that are denied.
    Faulty,
    /// A wrong call, or a file that cannot be read or written.
    Failed,
}

/// Runs the command. `cap_memory` limits what this process can allocate, and says whether it could.
pub fn run(cap_memory: fn(usize) -> bool) -> ExitCode {
    if std::env::args_os().nth(1).is_some_and(|first| first == engine::WORKER_ARGUMENT) {
        return ExitCode::from(u8::from(
            !cap_memory(WORKER_MEMORY) || engine::serve(io::stdin(), io::stdout()).is_err(),
        ));
    }
    let outcome = match Arguments::parse().command {
        Command::Build(arguments) => build::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Inspect { game, layout } => inspect(&game, &layout),
        Command::List { what } => list::run(&what),
        Command::Licenses => terminal::answer(&licenses::notices()),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| terminal::failure(&error)) as u8)
}

/// Compiles one game and shows its findings. `None` is a game with errors.
fn compile_one(game: &Path, layout: &LayoutFlags) -> Result<Option<Compilation>, Error> {
    let compilation = Compilation::of(&find::one(game)?.spec, &layout.options()?)?;
    terminal::note(&report::human::findings(compilation.diagnostics()));
    Ok(Some(compilation).filter(|compilation| !compilation.has_errors()))
}

fn inspect(game: &Path, layout: &LayoutFlags) -> Result<Status, Error> {
    let Some(compilation) = compile_one(game, layout)? else { return Ok(Status::Faulty) };
    terminal::answer(&(compilation.inspect()? + "\n"))
}
