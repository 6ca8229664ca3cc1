//! Tera bounds neither time nor memory, so the user's templates run where they can be stopped.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use super::{Fault, Request, Response, render};

/// The one argument with which the program runs as a worker.
pub const WORKER_ARGUMENT: &str = "--template-worker";
const LONGEST_RUN: Duration = Duration::from_secs(2);
const STACK: usize = 64 << 20;

#[derive(Clone, Debug, Default)]
pub enum Isolation {
    /// A thread that runs too long is left behind, and its memory has no cap.
    #[default]
    Thread,
    /// A program that calls [`serve`] with its memory capped.
    Process(PathBuf),
}

impl Isolation {
    pub(super) fn run(&self, request: Request) -> Response {
        let (sender, receiver) = mpsc::channel();
        let mut child = None;
        let started = match self {
            Self::Thread => thread::Builder::new()
                .stack_size(STACK)
                .spawn(move || sender.send(Some(render::all(&request))))
                .map(drop),
            Self::Process(program) => {
                let spawned = Command::new(program)
                    .arg(WORKER_ARGUMENT)
                    .stdin(Stdio::piped())
                    .stdout(Stdio::piped())
                    .stderr(Stdio::null())
                    .spawn();
                spawned.and_then(|mut process| {
                    let pipes = process.stdin.take().zip(process.stdout.take());
                    child = Some(process);
                    thread::Builder::new()
                        .spawn(move || {
                            sender.send(pipes.and_then(|(input, output)| exchange(&request, input, output).ok()))
                        })
                        .map(drop)
                })
            }
        };
        let outcome = started.map(|()| receiver.recv_timeout(LONGEST_RUN));
        if let Some(mut child) = child {
            // It has answered, died or run out of time, so how it ends tells nothing more.
            let _ = child.kill().and_then(|()| child.wait());
        }
        let message = match outcome {
            Ok(Ok(Some(response))) => return response,
            Ok(Err(mpsc::RecvTimeoutError::Timeout)) => {
                format!("a template runs for more than {} seconds", LONGEST_RUN.as_secs())
            }
            Ok(_) => "a template takes too much memory".to_owned(),
            Err(error) => format!("the templates cannot be run: {error}"),
        };
        Response { faults: vec![Fault { message, template: None, range: 0..0, is_limit: true }], ..Response::default() }
    }
}

fn exchange(request: &Request, mut input: impl Write, output: impl Read) -> io::Result<Response> {
    input.write_all(&serde_json::to_vec(request)?)?;
    drop(input);
    Ok(serde_json::from_str(&io::read_to_string(output)?)?)
}

/// The worker's side: one request from `input`, and its response to `output`.
pub fn serve(input: impl Read, mut output: impl Write) -> io::Result<()> {
    let request: Request = serde_json::from_str(&io::read_to_string(input)?)?;
    // The parent would kill it by then, unless it was itself killed.
    thread::spawn(|| {
        thread::sleep(2 * LONGEST_RUN);
        std::process::abort();
    });
    output.write_all(&serde_json::to_vec(&render::all(&request))?)?;
    output.flush()
}
