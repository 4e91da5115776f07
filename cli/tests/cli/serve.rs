//! `serve`, as its pages use it. Every request goes to a server that the test has started.

mod guards;
mod playing;
mod saving;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::json;

use crate::*;

/// A coin that comes up heads as often as its knob says.
const COIN: &str = "title: Toss
knobs: {heads: {value: 1, min: 0, max: 9}}
cards:
  - id: toss
    outcomes: [{weight: heads, end: won}, {weight: 1, end: lost}]
endings: [{id: won}, {id: lost, bad: true}]
";

/// A program that is stopped when the test is over.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Server {
    running: Running,
    /// `127.0.0.1:PORT`
    host: String,
}

#[derive(Debug)]
struct Reply {
    status: u16,
    /// In lower case.
    head: String,
    body: String,
}

impl Desk {
    fn serve(&self, line: &str) -> Server {
        Server::of(self.command(&format!("serve {line} --port 0")))
    }

    /// Saves as many editors do: a new file is renamed over the old.
    pub fn save(&self, name: &str, text: &str) {
        fs::write(self.path(".draft"), text).unwrap();
        fs::rename(self.path(".draft"), self.path(name)).unwrap();
    }
}

impl Server {
    fn of(mut command: Command) -> Self {
        let mut running =
            Running(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut line = String::new();
        BufReader::new(running.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("http://127.0.0.1:").and_then(|it| it.strip_suffix("/\n"));
        Self { running, host: format!("127.0.0.1:{}", port.expect(&line)) }
    }

    /// Sends a request just as it is written, so that no client tidies its path.
    fn send(&self, request: &str, headers: &[&str], body: &str) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let rest = format!("Content-Length: {}\r\nConnection: close\r\n\r\n{body}", body.len());
        // A request that is refused may not be read to its end.
        let _ = stream.write_all(format!("{request} HTTP/1.1\r\n{headers}{rest}").as_bytes());
        let mut all = Vec::new();
        let _ = stream.read_to_end(&mut all);
        let all = String::from_utf8_lossy(&all);
        let (head, body) = all.split_once("\r\n\r\n").expect(request);
        Reply { status: head[9..12].parse().unwrap(), head: head.to_lowercase(), body: body.into() }
    }

    fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &[&format!("Host: {}", self.host)], "")
    }

    fn post(&self, path: &str, body: Value) -> Reply {
        let [host, origin] =
            ["Host: ", "Origin: http://"].map(|name| format!("{name}{}", self.host));
        let headers = [&*host, &origin, "Content-Type: application/json"];
        self.send(&format!("POST {path}"), &headers, &body.to_string())
    }

    /// Waits until the bench is so. It gives up when nothing has happened for some minutes.
    #[track_caller]
    fn until(&self, is_so: impl Fn(&Value) -> bool) -> Value {
        let (mut bench, mut idle) = (self.get("/api/bench").json(), 0);
        while !is_so(&bench) {
            let next = self.get(&format!("/api/bench?after={}", bench["revision"])).json();
            idle += u32::from(next == bench);
            assert!(idle < 5, "{bench:#}");
            bench = next;
        }
        bench
    }

    /// Waits for the whole report on this version.
    #[track_caller]
    fn report(&self, version: u64) -> Value {
        self.until(|bench| bench["report"]["version"] == version && bench["stage"] == "done")
    }
}

impl Reply {
    #[track_caller]
    fn json(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}

#[test]
fn the_pages_and_all_that_they_name_are_served_under_a_policy() {
    let desk = deck(COIN);
    let server = desk.serve("deck.yaml --runs 50");
    server.report(1);
    for page in ["/", "/play", "/report?id=1"] {
        let Reply { status, head, body } = server.get(page);
        assert_eq!(status, 200, "{page}");
        assert!(head.contains("text/html") && head.contains("script-src 'self';"), "{head}");
        let scripts = body.split(" src=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        let scripts = Vec::from_iter(scripts.filter(|path| path.ends_with(".js")));
        assert!(!scripts.is_empty(), "{page}");
        for script in scripts {
            assert!(server.get(script).head.contains("text/javascript"), "{script}");
        }
    }
    assert!(!server.get("/report").body.contains("id=\"packed-plotly\""));
    assert_eq!(server.get("/workbench/api.d.ts").status, 404);

    let plotly = server.get("/plotly.js");
    assert!(plotly.body.starts_with("/**\n* plotly.js"));
    let tag = server.send("HEAD /dom.js", &[&format!("Host: {}", server.host)], "");
    assert!(tag.head.contains("etag: \"") && tag.body.is_empty());
}

#[test]
fn a_mistake_in_the_call_is_refused_at_once() {
    let desk = deck(COIN);
    for (line, words) in [
        ("serve dek.yaml", "did you mean `deck.yaml`?"),
        ("serve deck.yaml --set coin=1", "`coin`"),
        ("serve deck.yaml --player nobody", "`nobody`"),
    ] {
        assert_says(&desk.run(&format!("{line} --port 0")).exits(2).err, words);
    }
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    assert_says(&desk.run(&format!("serve deck.yaml --port {port}")).exits(2).err, "`--port 0`");
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_it_cleanly_while_it_works_and_a_page_waits() {
    let desk = deck(COIN);
    let mut server = desk.serve("deck.yaml --runs 4000000000 --threads 1");
    let revision = server.until(|bench| bench["stage"] == "full")["revision"].clone();
    let mut waiting = TcpStream::connect(&server.host).unwrap();
    write!(waiting, "GET /api/bench?after={revision} HTTP/1.1\r\nHost: {}\r\n\r\n", server.host)
        .unwrap();
    let id = server.running.0.id();
    Ran::of(Command::new("sh").args(["-c", &format!("kill -INT {id}")])).exits(0);
    assert_eq!(server.running.0.wait().unwrap().code(), Some(0));
}
