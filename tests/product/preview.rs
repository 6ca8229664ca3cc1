//! The preview's server.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::project::{Project, TRACK};

struct Preview {
    process: Child,
    host: String,
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

impl Preview {
    fn of(project: &Project) -> Self {
        let mut process = project.command("preview . --port 0 --no-open").stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(process.stderr.take().unwrap()).lines();
        let host =
            lines.find_map(|line| Some(line.unwrap().split_once("http://")?.1.split('/').next()?.to_owned())).unwrap();
        Self { process, host }
    }

    /// The status and the body.
    fn ask(&self, request: &str, headers: &str) -> (u16, String) {
        let (mut stream, mut bytes) = (TcpStream::connect(&self.host).unwrap(), Vec::new());
        write!(stream, "{request} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n").unwrap();
        stream.read_to_end(&mut bytes).unwrap();
        let answer = String::from_utf8_lossy(&bytes);
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.ask(&format!("GET {path}"), &format!("Host: {}\r\n", self.host))
    }

    fn until(&self, holds: impl Fn(&Value) -> bool) -> Value {
        let mut state = Value::Null;
        for _ in 0..8 {
            state = serde_json::from_str(&self.get(&format!("/state?known={}", state["version"])).1).unwrap();
            if holds(&state) {
                return state;
            }
        }
        panic!("it never came: {}", state["report"]);
    }
}

#[test]
fn it_follows_each_save_and_keeps_the_last_good_board() {
    let project = Project::new(&format!("{TRACK}[[square]]\nat = 6\ngo = 12"));
    let preview = Preview::of(&project);
    let first = preview.until(|state| state["analysis"]["has_plot"] == true);
    let square = &first["game"]["squares"][6];
    assert!(
        square["rule"] == "Go on to square 12." && square["place"].as_str().unwrap().ends_with("game.toml, line 5"),
        "{square}"
    );
    assert!(first["analysis"]["landings"]["6"].as_f64().unwrap() > 0.1);

    let project = project.with("saved", format!("theme = \"mine.toml\"\n{}", TRACK.replace("Test", "Other")));
    fs::rename(project.path("saved"), project.path("game.toml")).unwrap();
    let faulty = preview.until(|state| state["has_errors"] == true);
    assert!(faulty["report"].as_str().unwrap().contains("missing-file") && faulty["game"]["title"] == "Test");
    assert!(preview.get("/pages/board/1").1.contains("<title>Test"));

    let _project = project.with("mine.toml", "[colors]\naccent = \"#123456\"");
    preview.until(|state| state["game"]["title"] == "Other" && preview.get("/pages/board/1").1.contains("#123456"));
    assert!(preview.get("/pieces.pdf").1.starts_with("%PDF"));
}

#[test]
fn it_serves_only_what_it_rendered_and_only_to_its_own_page() {
    let project = Project::new(TRACK).with("notes.pdf", "private");
    let preview = Preview::of(&project);
    for path in ["/game.toml", "/notes.pdf", "/../game.toml", "/pages/../game.toml", "/pages/board/0", "/pages/board/2"]
    {
        assert_eq!(preview.get(path).0, 404, "{path}");
    }
    let ours = format!("Host: {}\r\n", preview.host);
    for headers in [
        String::new(),
        "Host: other.test\r\n".to_owned(),
        ours.replace("127.0.0.1", "127.0.0.1.other.test"),
        format!("{ours}Origin: http://other.test\r\n"),
    ] {
        assert_eq!(preview.ask("GET /state", &headers).0, 403, "{headers}");
    }
    assert_eq!(
        ["POST /theme/woodcut", "POST /theme/game.toml", "GET /theme/plain"]
            .map(|request| preview.ask(request, &ours).0),
        [200, 404, 404]
    );
}
