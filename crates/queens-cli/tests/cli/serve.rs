use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use predicates::str::contains;
use serde_json::{Value, json};

use crate::queens;

struct Server {
    process: Child,
    host: String,
    fragment: String,
}

impl Server {
    fn start(arguments: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_queens"));
        command.args(["serve", "--port", "0"]).args(arguments.split_whitespace());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next();
        let address = address.unwrap().unwrap();
        let (host, fragment) = address.strip_prefix("http://").unwrap().split_once("/#").unwrap();
        Self { process, host: host.into(), fragment: fragment.into() }
    }

    /// The status and the body.
    fn send(&self, action: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let length = body.len();
        let request =
            format!("{action} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}");
        // A refusal may close the connection with part of the request unread.
        let _ = stream.write_all(request.as_bytes());
        let mut response = String::new();
        let _ = stream.read_to_string(&mut response);
        let (head, body) = response.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), body.into())
    }

    fn post(&self, topic: &str, body: &str) -> (u16, String) {
        self.send(&format!("POST /api/{topic}"), &format!("Host: {}", self.host), body)
    }

    fn ask(&self, topic: &str, question: Value) -> Value {
        let (status, answer) = self.post(topic, &question.to_string());
        assert_eq!(status, 200, "{answer}");
        answer.parse().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn serves_the_page_on_loopback() {
    let server = Server::start("6 --base 0 --place b4,d5 --block a1");
    assert!(server.host.starts_with("127.0.0.1:"));
    assert_eq!(server.fragment, "n=6&base=0&place=1.3,2.1&block=5.0");
    let (status, page) = server.send("GET /", "Host: localhost:1", "");
    assert!(status == 200 && page.starts_with("<!doctype html>"));
    assert_eq!(server.send("GET /Cargo.toml", "Host: localhost", "").0, 404);
}

#[test]
fn refuses_other_hosts_and_origins() {
    let server = Server::start("");
    let status = |headers| server.send("POST /api/steps", headers, r#"{"search":{"n":0}}"#).0;
    assert_eq!(status("Host: localhost:1\r\nOrigin: http://localhost:1"), 200);
    for headers in [
        "Accept: */*",
        "Host: other.example",
        "Host: localhost.other.example:1",
        "Host: localhost:1@other.example",
        "Host: localhost:1\r\nOrigin: http://other.example",
        "Host: localhost:1\r\nOrigin: http://localhost:2",
        "Host: localhost:1\r\nOrigin: null",
    ] {
        assert_eq!(status(headers), 403, "{headers}");
    }
}

#[test]
fn refuses_large_and_senseless_requests() {
    let server = Server::start("");
    assert_eq!(server.post("steps", &" ".repeat((256 << 10) + 1)).0, 413);
    let long_head = format!("Host: localhost\r\nPadding: {}", "x".repeat(64 << 10));
    assert_eq!(server.send("GET /", &long_head, "").0, 431);
    for (question, cause) in [
        ("[", "bad request"),
        (r#"{"search":{"n":101}}"#, "up to 100"),
        (r#"{"search":{"n":4,"placed":[[4,0]]}}"#, "outside"),
        (r#"{"search":{"n":4},"path":[0,1]}"#, "never reaches"),
    ] {
        let (status, message) = server.post("steps", question);
        assert!(status == 400 && message.contains(cause), "{question}: {message}");
    }
}

#[test]
fn the_pages_between_the_marks_hold_the_whole_tree() {
    let server = Server::start("");
    let search = json!({"n": 9, "byColumns": true});
    let marks = server.ask("marks", json!({"search": search}));
    let (last, between) = marks.as_array().unwrap().split_last().unwrap();
    let counters = json!({"placed": 8393, "rejected": 63985, "backtracks": 8393, "solutions": 352});
    assert_eq!(*last, json!({"counters": counters, "path": [], "last": true}));
    let paths = between.iter().map(|mark| &mark["path"]).chain([&last["path"]]);
    let pages = paths.map(|path| server.ask("steps", json!({"search": search, "path": path})));
    let steps: usize = pages.map(|page| page.as_array().unwrap().len()).sum();
    assert_eq!(steps, 8393 + 63985 + 8393 + 352);
}

#[test]
fn counts_completions_and_groups_solutions() {
    let server = Server::start("");
    let position = json!({"search": {"n": 8, "placed": [[4, 1], [3, 3]]}});
    assert_eq!(server.ask("completions", position), json!({"count": "2", "exact": true}));
    let gallery = server.ask("gallery", json!({"search": {"n": 5}}));
    let classes = gallery["classes"].as_array().unwrap();
    assert!(classes.iter().map(|class| class.as_array().unwrap().len()).eq([8, 2]));
    assert_eq!(gallery["end"], "complete");
}

#[test]
fn a_board_too_large_to_list_in_order_still_has_a_class_to_show() {
    let server = Server::start("");
    let question = json!({"search": {"n": 100}});
    let (gallery, completions) = std::thread::scope(|scope| {
        let gallery = scope.spawn(|| server.ask("gallery", question.clone()));
        let completions = server.ask("completions", question.clone());
        (gallery.join().unwrap(), completions)
    });
    let class: Vec<Vec<u32>> = serde_json::from_value(gallery["classes"][0].clone()).unwrap();
    let board = queens::Board::new(100).unwrap();
    assert!(class.len() >= 2 && class.iter().all(|member| board.verify(member).next().is_none()));
    let count: usize = completions["count"].as_str().unwrap().parse().unwrap();
    assert!(count >= class.len() && completions["exact"] == false, "{completions}");
}

#[test]
fn every_kind_of_conflict_is_reported() {
    let search = json!({"n": 4, "placed": [[0, 0], [2, 2]], "blocked": [[0, 0]], "rising": [4]});
    let conflicts = Server::start("").ask("conflicts", json!({"search": search}));
    assert_eq!(conflicts, json!([[4, 0, 0], [5, 2, 2, 2], [3, 2, 2, 3, 0, 0]]));
}

#[test]
fn a_taken_port_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let refusal = queens(&format!("serve --port {port}")).assert().code(2);
    refusal.stderr(contains(format!("cannot listen on port {port}")));
}
