//! The server of `edit` and `preview`, asked as its page asks it.

mod access;
mod adding;
mod connections;
mod news;
mod opening;
mod preview;
mod saving;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::project::Project;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

struct Served {
    process: Child,
    /// What it printed up to its address.
    said: String,
    host: String,
    /// It is empty for `preview`.
    token: String,
}

struct Reply {
    status: u16,
    headers: String,
    body: Vec<u8>,
}

impl Drop for Served {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

impl Served {
    /// Runs a command such as `edit .` on a free port.
    fn of(project: &Project, command: &str) -> Self {
        Self::start(project.command(&format!("{command} --port 0 --no-open")))
    }

    /// Runs `edit .` after a line of shell that sets a limit.
    #[cfg(unix)]
    fn limited(project: &Project, limit: &str) -> Self {
        let mut shell = Command::new("sh");
        shell.current_dir(project.path("")).arg("-c").arg(format!("{limit}; exec \"$0\" edit . --port 0 --no-open"));
        shell.arg(env!("CARGO_BIN_EXE_boardwright"));
        Self::start(shell)
    }

    fn start(mut command: Command) -> Self {
        let mut process = command.env_remove("BOARDWRIGHT_PAGE").stderr(Stdio::piped()).spawn().unwrap();
        let (mut terminal, mut said) = (BufReader::new(process.stderr.take().unwrap()), String::new());
        while !said.contains("http://") && terminal.read_line(&mut said).unwrap() > 0 {}
        let address = said.split("http://").nth(1).unwrap_or_default().split(' ').next().unwrap();
        let (host, fragment) = address.split_once('/').unwrap_or_default();
        let (host, token) = (host.to_owned(), fragment.trim_start_matches("#token=").to_owned());
        let served = Self { process, said, host, token };
        assert!(!served.host.is_empty(), "{}", served.said);
        served
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream
    }

    /// The headers that the page sends from the tab `one`.
    fn own_headers(&self) -> String {
        format!("Host: {}\r\nAuthorization: Bearer {}\r\nBoardwright-Tab: one\r\n", self.host, self.token)
    }

    /// Sends the head of a request, such as `GET /`, whose body has this length.
    fn begin(&self, request: &str, headers: &str, length: usize) -> TcpStream {
        let mut stream = self.connect();
        let head = format!("{request} HTTP/1.1\r\n{headers}Content-Length: {length}\r\nConnection: close\r\n\r\n");
        stream.write_all(head.as_bytes()).unwrap();
        stream
    }

    fn ask_with(&self, request: &str, headers: &str, body: &[u8]) -> Reply {
        let mut stream = self.begin(request, headers, body.len());
        stream.write_all(body).unwrap();
        Reply::from(&stream)
    }

    fn get(&self, path: &str) -> Reply {
        self.ask_with(&format!("GET {path}"), &self.own_headers(), b"")
    }

    fn post(&self, path: &str, body: impl AsRef<[u8]>) -> Reply {
        self.ask_with(&format!("POST {path}"), &self.own_headers(), body.as_ref())
    }

    fn stored(&self) -> Value {
        self.get("/api/game").json()["stored"].take()
    }

    fn version(&self) -> Value {
        self.get("/api/game").json()["version"].take()
    }

    /// Waits for news after a version.
    fn news(&self, known: &Value) -> Value {
        self.get(&format!("/api/game?known={known}&wait=1")).json()
    }

    /// Follows the news until it is as wanted.
    fn news_until(&self, holds: impl Fn(&Value) -> bool) -> Value {
        let mut news = self.get("/api/game").json();
        while !holds(&news) {
            news = self.news(&news["version"]);
        }
        news
    }

    fn save(&self, text: &str, base: Option<&str>) -> Value {
        self.post("/api/save", json!({ "text": text, "base": base }).to_string()).json()
    }

    /// Gives the library's reply with its attachment as text, or the server's failure.
    fn message(&self, message: Value) -> (Value, String) {
        let message = message.to_string();
        let reply = self.post("/api/message", [&(message.len() as u32).to_le_bytes(), message.as_bytes()].concat());
        if reply.status != 200 {
            return (reply.json(), String::new());
        }
        let (length, rest) = reply.body.split_first_chunk().unwrap();
        let (json, attachment) = rest.split_at(u32::from_le_bytes(*length) as usize);
        (serde_json::from_slice(json).unwrap(), String::from_utf8_lossy(attachment).into_owned())
    }
}

impl Reply {
    fn from(stream: &TcpStream) -> Self {
        let (mut reader, mut headers) = (BufReader::new(stream), String::new());
        while !headers.ends_with("\r\n\r\n") {
            assert!(reader.read_line(&mut headers).unwrap() > 0, "the reply ends after {headers:?}");
        }
        let length = headers.lines().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
        let mut body = vec![0; length.unwrap_or(0)];
        reader.read_exact(&mut body).unwrap();
        Self { status: headers[9..12].parse().unwrap(), headers, body }
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("{}{}", self.headers, self.text()))
    }
}

fn read(project: &Project, name: &str) -> String {
    fs::read_to_string(project.path(name)).unwrap()
}

/// Lists a folder, hidden files too.
fn names_in(project: &Project, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(project.path(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Asserts that a reply is a failure of this kind, whose message has these words.
#[track_caller]
fn assert_fails(reply: &Value, kind: &str, words: &str) {
    assert!(reply["kind"] == kind && reply["message"].as_str().unwrap().contains(words), "{reply}");
}
