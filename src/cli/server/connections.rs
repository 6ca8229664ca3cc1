//! Accepts connections, and keeps those that say nothing from crowding out the rest.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinHandle;

use super::{Reply, Request, Routes};

/// A connection is closed if a request's headers have not all come this long after it opened, or after its last reply.
const LONGEST_IDLE: Duration = Duration::from_secs(5);
/// macOS lets a program have 256 open files, and the game needs some too.
const MOST_CONNECTIONS: usize = 128;
/// The limit is never lowered below this.
const FEWEST_CONNECTIONS: usize = 8;
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(20);

/// What a connection is doing. The one that sorts first is the first to be closed when there are too many.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Activity {
    IdleSince(Instant),
    BusySince(Instant),
}

struct Connection {
    task: JoinHandle<()>,
    activity: Arc<Mutex<Activity>>,
}

pub async fn accept(listener: TcpListener, port: u16, routes: Arc<impl Routes>) -> Infallible {
    let (mut open, mut most) = (Vec::<Connection>::new(), MOST_CONNECTIONS);
    loop {
        let accepted = listener.accept().await;
        open.retain(|connection| !connection.task.is_finished());
        match accepted {
            Ok((stream, _)) => {
                shed(&mut open, most - 1).await;
                let activity = Arc::new(Mutex::new(Activity::IdleSince(Instant::now())));
                let task = tokio::spawn(serve(stream, port, Arc::clone(&routes), Arc::clone(&activity)));
                open.push(Connection { task, activity });
                // A request that has come is read before further connections could push it out.
                tokio::task::yield_now().await;
            }
            Err(error) if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => {}
            // The system allows no more open files. From now on, half of them are left for the game's.
            Err(_) => {
                most = (open.len() / 2).max(FEWEST_CONNECTIONS);
                shed(&mut open, most).await;
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
            }
        }
    }
}

/// Closes connections until only so many are `left`.
async fn shed(open: &mut Vec<Connection>, left: usize) {
    if open.len() <= left {
        return;
    }
    open.sort_by_key(|connection| *connection.activity.lock().unwrap_or_else(PoisonError::into_inner));
    for Connection { task, .. } in open.drain(..open.len() - left) {
        task.abort();
        // It ends as cancelled, and its socket is closed by then.
        let _ = task.await;
    }
}

async fn serve(stream: TcpStream, port: u16, routes: Arc<impl Routes>, activity: Arc<Mutex<Activity>>) {
    // Without this, the end of a reply can wait 40 ms for its start to be acknowledged.
    let _ = stream.set_nodelay(true);
    let note = |now| *activity.lock().unwrap_or_else(PoisonError::into_inner) = now;
    let service = service_fn(|request| {
        let (request, routes) = (Request::new(request), Arc::clone(&routes));
        note(Activity::BusySince(Instant::now()));
        async move {
            let answer =
                if request.is_from_own_page(port) { routes.answer(request).await } else { Err(Reply::foreign()) };
            note(Activity::IdleSince(Instant::now()));
            Ok::<_, Infallible>(answer.unwrap_or_else(|failure| failure).into_response())
        }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(LONGEST_IDLE).title_case_headers(true);
    // It fails when the other side hangs up, stays silent or speaks no HTTP, and then there is nobody to tell.
    let _ = http.serve_connection(TokioIo::new(stream), service).await;
}
