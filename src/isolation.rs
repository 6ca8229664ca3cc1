//! Runs risky work where it can be stopped. A user's template or workbook can take any amount of time and memory.

use std::fmt;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A task that takes longer is stopped.
pub const LONGEST_RUN: Duration = Duration::from_secs(2);

/// Work that can be handed to another process, as JSON.
pub trait Task: Serialize + DeserializeOwned + Send + 'static {
    /// Tells the other process which kind of task it is.
    const NAME: &str;
    type Answer: Serialize + DeserializeOwned + Send + 'static;

    fn perform(&self) -> Self::Answer;
}

/// Why a task gave no answer.
#[derive(Debug, PartialEq, Eq)]
pub enum Stopped {
    TooSlow,
    OutOfMemory,
    Crashed,
    /// The thread or process for it could not be started, for this reason.
    NotStarted(String),
}

impl Stopped {
    /// Says whether the task ran into one of our limits.
    pub fn is_limit(&self) -> bool {
        matches!(self, Self::TooSlow | Self::OutOfMemory)
    }
}

/// Completes a sentence that begins with the task, such as "a template ...".
impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooSlow => write!(f, "takes more than {} seconds", LONGEST_RUN.as_secs()),
            Self::OutOfMemory => f.write_str("takes too much memory"),
            Self::Crashed => f.write_str("makes the code that reads it crash"),
            Self::NotStarted(reason) => write!(f, "cannot be given a process of its own: {reason}"),
        }
    }
}

/// A function that has another process perform a task. It takes the task's name and JSON, and returns the answer's JSON.
pub type Worker = fn(&str, Vec<u8>) -> Result<Vec<u8>, Stopped>;

/// Where tasks run.
#[derive(Clone, Copy, Debug, Default)]
pub enum Isolation {
    /// In a thread, which is abandoned if it runs too long. Its memory has no limit. Without the feature `os` there
    /// are no threads, so the task is simply called, and its time has no limit either.
    #[default]
    Thread,
    Process(Worker),
}

impl Isolation {
    pub fn run<T: Task>(&self, task: T) -> Result<T::Answer, Stopped> {
        match self {
            #[cfg(feature = "os")]
            Self::Thread => within_time_limit(move || task.perform()),
            #[cfg(not(feature = "os"))]
            Self::Thread => Ok(task.perform()),
            Self::Process(worker) => {
                let json = serde_json::to_vec(&task).map_err(|error| Stopped::NotStarted(error.to_string()))?;
                serde_json::from_slice(&worker(T::NAME, json)?).map_err(|_| Stopped::Crashed)
            }
        }
    }
}

/// Runs `work` in a thread of its own, and waits for it no longer than [`LONGEST_RUN`].
#[cfg(feature = "os")]
pub fn within_time_limit<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Stopped> {
    use std::sync::mpsc::{self, RecvTimeoutError};

    /// Templates recurse deeply, and a thread that overflows its stack ends the whole program.
    const STACK_BYTES: usize = 64 << 20;

    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || sender.send(work()))
        .map_err(|error| Stopped::NotStarted(error.to_string()))?;
    receiver.recv_timeout(LONGEST_RUN).map_err(|error| match error {
        RecvTimeoutError::Timeout => Stopped::TooSlow,
        RecvTimeoutError::Disconnected => Stopped::Crashed,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_not_taken_for_a_limit() {
        assert_eq!(within_time_limit(|| 7), Ok(7));
        assert_eq!(within_time_limit::<()>(|| panic!("on purpose")), Err(Stopped::Crashed));
    }
}
