//! Connections that are many, silent or speak no HTTP.

use std::io::{ErrorKind, Read, Write};
use std::net::TcpStream;

use super::{Reply, Served};
use crate::project::{Project, TRACK};

/// Waits until the server has closed a connection.
#[track_caller]
fn assert_closed(mut stream: &TcpStream) {
    let outcome = stream.read_to_end(&mut Vec::new()).map_err(|error| error.kind());
    assert!(matches!(outcome, Ok(_) | Err(ErrorKind::ConnectionReset | ErrorKind::ConnectionAborted)), "{outcome:?}");
}

#[test]
fn idle_connections_make_room_and_a_busy_one_is_kept() {
    let project = Project::new(TRACK);
    let served = Served::of(&project, "edit .");
    let waiting = served.begin(&format!("GET /api/game?known={}&wait=1", served.version()), &served.own_headers(), 0);
    assert_eq!(served.get("/host.json").status, 200);
    let idle: Vec<_> = (0..160).map(|_| served.connect()).collect();
    assert_eq!(served.stored()["text"], TRACK);
    // The oldest has gone by now, with no wait for its time to run out.
    idle[0].set_nonblocking(true).unwrap();
    assert_closed(&idle[0]);

    let _project = project.with("game.toml", "title = 'Other'");
    assert_eq!(Reply::from(&waiting).json()["stored"]["text"], "title = 'Other'");
}

#[test]
fn a_connection_that_stays_silent_is_closed() {
    let project = Project::new(TRACK);
    let served = Served::of(&project, "edit .");
    let [silent, mut unfinished, mut used, mut garbled] = [(); 4].map(|()| served.connect());
    unfinished.write_all(b"GET / HTTP/1.1\r\nHost: 127").unwrap();
    garbled.write_all(b"\x16\x03\x01 not HTTP\r\n\r\n").unwrap();
    for _ in 0..2 {
        used.write_all(format!("GET /host.json HTTP/1.1\r\n{}\r\n", served.own_headers()).as_bytes()).unwrap();
        assert_eq!(Reply::from(&used).status, 200);
    }
    [&silent, &unfinished, &used, &garbled].into_iter().for_each(assert_closed);
    assert_eq!(served.stored()["text"], TRACK);
}

#[cfg(unix)]
#[test]
fn it_goes_on_saving_when_the_system_allows_few_open_files() {
    let project = Project::new(TRACK);
    let served = Served::limited(&project, "ulimit -n 40");
    let _idle: Vec<_> = (0..100).map(|_| served.connect()).collect();
    assert_eq!(served.save("title = 'Other'", Some(TRACK))["is_saved"], true);
}
