//! The server by itself, with routes that panic, wait and never end.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::Duration;

use super::{Answer, Reply, Request, Routes, Server, blocking};

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const CONNECTIONS_OF_A_BROWSER: usize = 6;

struct Jobs {
    all_six: Barrier,
    events: Sender<&'static str>,
}

impl Routes for Jobs {
    async fn answer(self: Arc<Self>, request: Request) -> Answer {
        let path = request.route().1.to_owned();
        blocking(move |is_wanted| {
            match &*path {
                "/panic" => panic!("on purpose"),
                "/meet" => drop(self.all_six.wait()),
                "/endless" => {
                    self.events.send("began").unwrap();
                    while is_wanted() {
                        thread::sleep(Duration::from_millis(5));
                    }
                    self.events.send("stopped").unwrap();
                }
                _ => {}
            }
            Reply::text("done")
        })
        .await
    }
}

fn start() -> (u16, mpsc::Receiver<&'static str>) {
    let (server, (events, received)) = (Server::listen(Some(0)).unwrap(), mpsc::channel());
    let port = server.port;
    thread::spawn(move || server.run(Arc::new(Jobs { all_six: Barrier::new(CONNECTIONS_OF_A_BROWSER), events })));
    (port, received)
}

fn ask(port: u16, path: &str) -> TcpStream {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: close\r\n\r\n").unwrap();
    stream
}

fn reply(mut stream: TcpStream) -> String {
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    reply
}

#[test]
fn a_panic_fails_one_request_and_the_server_goes_on() {
    let (port, _) = start();
    let failed = reply(ask(port, "/panic"));
    assert!(failed.starts_with("HTTP/1.1 500") && failed.contains(r#""kind":"crashed""#), "{failed}");
    assert!(reply(ask(port, "/")).ends_with("done"));
}

#[test]
fn six_jobs_run_at_once() {
    let (port, _) = start();
    // None of them ends before all have begun.
    for stream in [(); CONNECTIONS_OF_A_BROWSER].map(|()| ask(port, "/meet")) {
        assert!(reply(stream).ends_with("done"));
    }
}

#[test]
fn a_job_holds_up_no_other_and_stops_when_the_page_hangs_up() {
    let (port, events) = start();
    let endless = ask(port, "/endless");
    assert_eq!(events.recv_timeout(PATIENCE), Ok("began"));
    assert!(reply(ask(port, "/")).ends_with("done"));
    assert!(events.try_recv().is_err());
    drop(endless);
    assert_eq!(events.recv_timeout(PATIENCE), Ok("stopped"));
}
