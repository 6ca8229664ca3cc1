//! The command line: the only code that prints or exits. It is no part of the library's interface.

mod analyze;
mod arguments;
mod build;
mod check;
mod edit;
mod explain;
mod licenses;
mod list;
mod new;
mod preview;
mod progress;
pub(crate) mod report;
mod schema;
mod search;
mod server;
mod terminal;
mod tune;
mod worker;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::arguments::{Arguments, Command, LayoutFlags};
use crate::files::Disk;
use crate::files::find;
use crate::{Compilation, Error};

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
    crate::picture::listen_for_skipped_art();
    if let [_, first, task] = &std::env::args_os().collect::<Vec<_>>()[..]
        && first == worker::ARGUMENT
    {
        return worker::serve(task, cap_memory);
    }
    let outcome = match Arguments::parse_from(std::env::args_os().map(as_meant)).command {
        Command::Build(arguments) => build::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Inspect { game, layout } => inspect(&game, &layout),
        Command::Analyze(arguments) => analyze::run(&arguments),
        Command::Tune(arguments) => tune::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Edit(arguments) => edit::run(&arguments),
        Command::Preview(arguments) => preview::run(&arguments),
        Command::Explain { code } => explain::run(code.as_deref()),
        Command::Schema { of } => terminal::answer(&format!("{:#}\n", schema::of(of))),
        Command::Completions { shell } => completions(shell),
        Command::List { what } => list::run(&what),
        Command::Licenses => terminal::answer(&licenses::notices()),
    };
    ExitCode::from(outcome.unwrap_or_else(|error| terminal::failure(&error)) as u8)
}

/// PowerShell 5 completes a folder's name to `'.\my game\'`, and then hands it over as `.\my game"`.
fn as_meant(argument: OsString) -> OsString {
    let folder = argument.to_str().and_then(|typed| typed.strip_suffix('"'));
    folder.filter(|folder| cfg!(windows) && !folder.contains('"')).map(OsString::from).unwrap_or(argument)
}

fn inspect(game: &Path, layout: &LayoutFlags) -> Result<Status, Error> {
    let compilation = Compilation::of(&Disk, &find::one(&Disk, game)?.spec, &layout.options()?)?;
    terminal::note(&report::human::findings(compilation.diagnostics()));
    if compilation.has_errors() {
        return Ok(Status::Faulty);
    }
    terminal::answer(&(compilation.inspect()? + "\n"))
}

fn completions(shell: clap_complete::Shell) -> Result<Status, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "boardwright", &mut script);
    terminal::answer(&String::from_utf8_lossy(&script))
}
