//! The web server of `edit` and `preview`, which only this machine can reach.
//!
//! One thread serves all connections. Whatever computes or touches the disk goes through [`blocking`].

mod browser;
mod connections;
mod game;
mod http;
pub mod page;
pub mod routes;
pub mod spec_text;
#[cfg(test)]
mod tests;
mod watched;

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;

use tokio::net::TcpListener;
use tokio::runtime::{Builder, Runtime};

use crate::Error;
pub use browser::open_in_browser;
pub use game::{Game, Purpose, State};
pub use http::{Answer, Failure, Reply, Request};

/// This port is tried first, so that a page left open reconnects to the next server.
const USUAL_PORT: u16 = 6363;
/// A thread that overflows its stack ends the whole program. Only the part that is used takes memory.
const STACK_BYTES: usize = 64 << 20;
/// Further jobs wait for a thread.
const MOST_JOBS: usize = 64;

/// What a command answers to requests from its own page.
pub trait Routes: Send + Sync + 'static {
    fn answer(self: Arc<Self>, request: Request) -> impl Future<Output = Answer> + Send;
}

pub struct Server {
    runtime: Runtime,
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Takes this port, or the usual one if that is free. Port 0 asks for any.
    pub fn listen(port: Option<u16>) -> Result<Self, Error> {
        let on = |port: u16| {
            Self::on(port).map_err(|error| {
                Error::new(format!("cannot listen on port {port}: {error}; choose another with --port"))
            })
        };
        port.map_or_else(|| on(USUAL_PORT).or_else(|_| on(0)), on)
    }

    fn on(port: u16) -> io::Result<Self> {
        let runtime = Builder::new_current_thread()
            .enable_all()
            .thread_stack_size(STACK_BYTES)
            .max_blocking_threads(MOST_JOBS)
            .build()?;
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, port)))?;
        Ok(Self { runtime, port: listener.local_addr()?.port(), listener })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Has a task run beside the connections.
    pub fn spawn(&self, task: impl Future<Output = ()> + Send + 'static) {
        self.runtime.spawn(task);
    }

    /// Answers requests until the program is stopped.
    pub fn run(self, routes: Arc<impl Routes>) -> ! {
        match self.runtime.block_on(connections::accept(self.listener, self.port, routes)) {}
    }
}

/// Runs a job on a thread of its own. A panic there fails this one request.
///
/// The job is given a function that says whether anyone still waits for it, which ends when the page hangs up.
pub async fn blocking<T: Send + 'static>(
    job: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> T + Send + 'static,
) -> Result<T, Reply> {
    let waiting = Arc::new(());
    let waiter = Arc::downgrade(&waiting);
    let outcome = tokio::task::spawn_blocking(move || job(&|| waiter.strong_count() > 0)).await;
    drop(waiting);
    outcome.map_err(|error| Failure::Crashed.because(error))
}
