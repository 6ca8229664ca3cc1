//! Runs work whose time and memory the user's files decide, where it can be stopped.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// With this and a task's name as its arguments, the program runs as a worker.
pub const WORKER_ARGUMENT: &str = "--worker";
const LONGEST_RUN: Duration = Duration::from_secs(2);
const STACK: usize = 64 << 20;

/// Work that can be handed to another process.
pub trait Task: Serialize + DeserializeOwned + Send + 'static {
    const NAME: &str;
    type Answer: Serialize + DeserializeOwned + Send + 'static;

    fn perform(&self) -> Self::Answer;
}

#[derive(Clone, Debug, Default)]
pub enum Isolation {
    /// A thread that runs too long is left behind, and its memory has no cap.
    #[default]
    Thread,
    /// A program that calls [`serve`] with its memory capped.
    Process(PathBuf),
}

impl Isolation {
    /// The error says what the task did, as in "takes too much memory".
    pub fn run<T: Task>(&self, task: T) -> Result<T::Answer, String> {
        let (sender, receiver) = mpsc::channel();
        let mut child = None;
        let started = match self {
            Self::Thread => thread::Builder::new().stack_size(STACK).spawn(move || sender.send(Some(task.perform()))),
            Self::Process(program) => {
                let mut command = Command::new(program);
                command
                    .args([WORKER_ARGUMENT, T::NAME])
                    .stdin(Stdio::piped())
                    .stdout(Stdio::piped())
                    .stderr(Stdio::null());
                command.spawn().and_then(|mut process| {
                    let pipes = process.stdin.take().zip(process.stdout.take());
                    child = Some(process);
                    thread::Builder::new().spawn(move || {
                        sender.send(pipes.and_then(|(input, output)| exchange(&task, input, output).ok()))
                    })
                })
            }
        };
        let outcome = started.map(|_| receiver.recv_timeout(LONGEST_RUN));
        if let Some(mut child) = child {
            // It has answered, died or run out of time, so how it ends tells nothing more.
            let _ = child.kill().and_then(|()| child.wait());
        }
        match outcome {
            Ok(Ok(Some(answer))) => Ok(answer),
            Ok(Err(mpsc::RecvTimeoutError::Timeout)) => {
                Err(format!("takes more than {} seconds", LONGEST_RUN.as_secs()))
            }
            Ok(_) => Err("takes too much memory".to_owned()),
            Err(error) => Err(format!("cannot be given a process of its own: {error}")),
        }
    }
}

fn exchange<T: Task>(task: &T, mut input: impl Write, output: impl Read) -> io::Result<T::Answer> {
    input.write_all(&serde_json::to_vec(task)?)?;
    drop(input);
    Ok(serde_json::from_str(&io::read_to_string(output)?)?)
}

/// The worker's side: one task from `input`, and its answer to `output`.
pub fn serve<T: Task>(input: impl Read, mut output: impl Write) -> io::Result<()> {
    let task: T = serde_json::from_str(&io::read_to_string(input)?)?;
    // The parent would kill it by then, unless it was itself killed.
    thread::spawn(|| {
        thread::sleep(2 * LONGEST_RUN);
        std::process::abort();
    });
    output.write_all(&serde_json::to_vec(&task.perform())?)?;
    output.flush()
}
