//! Runs a task in a second copy of this program, whose memory is capped and which can be killed.

use std::ffi::OsStr;
use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitCode, Stdio};
use std::thread;

use crate::isolation::{LONGEST_RUN, Stopped, Task, within_time_limit};
use crate::rulebook::engine;
use crate::spec::rows::Workbook;

/// With this and a task's name as its arguments, the program runs as a worker.
pub const ARGUMENT: &str = "--worker";
const MOST_MEMORY: usize = 256 << 20;
/// What Rust's standard library prints when an allocation is refused.
const OUT_OF_MEMORY: &str = "memory allocation of";

/// Starts a worker, sends it a task, and returns its answer.
pub fn run(name: &str, task: Vec<u8>) -> Result<Vec<u8>, Stopped> {
    let mut child = start(name).map_err(|error| Stopped::NotStarted(error.to_string()))?;
    let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
    let outcome = within_time_limit(move || {
        let (Some(input), Some(output), Some(errors)) = pipes else { return Err(Stopped::Crashed) };
        exchange(&task, input, output).ok_or_else(|| cause_of_death(errors))
    });
    // It has answered, died or run out of time, so how it ends tells nothing more.
    let _ = child.kill().and_then(|()| child.wait());
    outcome?
}

fn start(name: &str) -> io::Result<Child> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args([ARGUMENT, name]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

fn exchange(task: &[u8], mut input: impl Write, mut output: impl Read) -> Option<Vec<u8>> {
    input.write_all(task).ok()?;
    drop(input);
    let mut answer = Vec::new();
    output.read_to_end(&mut answer).ok()?;
    (!answer.is_empty()).then_some(answer)
}

fn cause_of_death(errors: impl Read) -> Stopped {
    let last_words = io::read_to_string(errors).unwrap_or_default();
    if last_words.contains(OUT_OF_MEMORY) { Stopped::OutOfMemory } else { Stopped::Crashed }
}

/// Acts as the worker: reads one task from standard input, and writes its answer to standard output.
pub fn serve(name: &OsStr, cap_memory: fn(usize) -> bool) -> ExitCode {
    // The parent kills a slow worker. This ends one whose parent has itself been killed.
    thread::spawn(|| {
        thread::sleep(2 * LONGEST_RUN);
        std::process::abort();
    });
    let perform = if name == Workbook::NAME { perform::<Workbook> } else { perform::<engine::Request> };
    if cap_memory(MOST_MEMORY) && perform().is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn perform<T: Task>() -> io::Result<()> {
    let task: T = serde_json::from_str(&io::read_to_string(io::stdin())?)?;
    io::stdout().write_all(&serde_json::to_vec(&task.perform())?)?;
    io::stdout().flush()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_refused_allocation_counts_as_too_much_memory() {
        assert_eq!(cause_of_death(&b"memory allocation of 268435456 bytes failed"[..]), Stopped::OutOfMemory);
        assert_eq!(cause_of_death(&b"thread 'main' panicked: index out of bounds"[..]), Stopped::Crashed);
    }
}
