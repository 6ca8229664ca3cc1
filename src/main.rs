//! The `boardwright` command.

use std::alloc::System;
use std::process::ExitCode;

/// Its cap is set only where the program runs as its own worker, on a user's templates or workbook.
#[global_allocator]
static ALLOCATOR: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

fn main() -> ExitCode {
    boardwright::cli::run(|bytes| ALLOCATOR.set_limit(bytes).is_ok())
}
