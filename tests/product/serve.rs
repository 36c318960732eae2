//! The server behind the page, over plain HTTP. `tests/page` drives the page itself.

use crate::server::{Response, Server, stored};
use crate::support::*;
use serde_json::{Value, json};
use std::net::TcpListener;
use sudoku_sat::{Encoding, Gesture, Grade, Kind, Rule, Shape, Symmetry};

#[test]
fn each_run_has_its_own_token_and_serves_nothing_without_it() {
    let folder = Folder::new();
    let server = Server::start(&folder, "--port 0");
    let other = Server::start(&folder, "");
    assert!(server.host.starts_with("127.0.0.1:") && server.token.len() == 32);
    let token = &server.token;
    let page = server.get(&format!("/{token}/")).is(200, "<title>sudoku-sat</title>");
    assert!(page.head.contains("content-security-policy: default-src 'none'; script-src 'self'"));
    let short = &token[..31];
    let long = format!("{token}0");
    for wrong in ["", "main.js", short, &long, &other.token] {
        let refusal = server.get(&format!("/{wrong}/")).is(403, "the whole address");
        assert!(!refusal.body.contains(token));
    }
    server.get("/").is(403, "the whole address");
}

#[test]
fn another_host_or_origin_is_refused() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let host = &server.host;
    let start = format!("POST /{}/ping", server.token);
    let with = |headers: String| Response::of(server.send(&start, &headers, b"{}"));
    with(format!("Host: {host}\r\nOrigin: http://{host}")).is(200, "{}");
    with(format!("Host: {}", host.replace("127.0.0.1", "localhost"))).is(200, "{}");
    with(format!("Host: {}", host.replace("127.0.0.1", "other.test"))).is(403, "Host");
    with("Host: 127.0.0.1:1".into()).is(403, "Host");
    with("Accept: */*".into()).is(403, "Host");
    for origin in ["http://other.test", "null", "http://127.0.0.1:1"] {
        with(format!("Host: {host}\r\nOrigin: {origin}")).is(403, "Origin");
    }
}

#[test]
fn a_request_names_no_file_and_no_program() {
    let folder = Folder::new();
    folder.write("puzzle.txt", EXAMPLE);
    folder.write("own.toml", Encoding::built_in_text("minimal").unwrap());
    let server = Server::start(&folder, "");
    for path in ["puzzle.txt", "../puzzle.txt", "sudoku-sat/lock"] {
        server.get(&format!("/{}/{path}", server.token)).is(404, "nothing at this address");
    }
    server.post("read", "puzzle.txt").is(422, "the input");
    server.refuses("load", json!({ "id": "../puzzle.txt" }), "not understood");
    let puzzle = stored(EMPTY_4X4);
    let own = json!({ "puzzle": puzzle, "encoding": "own.toml", "presolve": "off" });
    server.refuses("size", own, "no built-in encoding");
    let program =
        json!({ "puzzle": puzzle, "encodings": ["minimal"], "presolve": "off", "solver": "mine" });
    server.refuses("compare", program, "expected `varisat` or `batsat`");
}

#[test]
fn every_file_of_the_page_is_built_in() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let mut paths = vec![std::path::PathBuf::from("web")];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let name = path.strip_prefix("web").unwrap().to_string_lossy().replace('\\', "/");
        let served = server.get(&format!("/{}/{name}", server.token));
        assert_eq!(served.is(200, "").body, read(&path));
    }
}

#[test]
fn a_port_in_use_and_a_bad_file_are_clear_errors() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    run(&format!("serve --port {port}"))
        .exits(2)
        .prints("")
        .says(&format!("port {port} is in use"));
    let folder = Folder::new();
    folder.write("short.txt", "[[1, 2], [3]]").write("large.txt", empty_grid(36));
    folder.run("serve missing.txt").exits(2).prints("").says("missing.txt");
    folder.run("serve short.txt").exits(2).prints("").says("short.txt, line 1");
    folder.run("serve large.txt").exits(2).says("up to 25x25, not 36x36");
}

#[test]
fn bad_requests_get_a_message_and_the_server_goes_on() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    server.post("read", vec![b' '; (4 << 20) + 1]).is(413, "limit of 4 MB");
    server.post("nothing", "{}").is(404, "");
    let small = stored(EMPTY_4X4);
    let entries = [0; 16];
    for job in ["draw", "verdict", "board", "hint", "clauses", "trace", "save", "generate"] {
        server.post(job, "{").is(422, "not understood");
        server.post(job, json!({ "puzzle": { "puzzle": [[7]] } }).to_string()).is(422, "");
    }
    server.refuses("board", json!({ "puzzle": small, "entries": [1], "notes": [] }), "16");
    let notes = json!({ "puzzle": small, "entries": entries, "notes": vec![[999]; 16] });
    server.refuses("board", notes, "out of range");
    let cell = json!({ "puzzle": small, "encoding": "log", "presolve": "on", "cell": "r5c1" });
    server.refuses("clauses", cell, "r5c1 is outside");
    server.refuses("generate", json!({ "side": 100, "seed": 1 }), "up to 25");
    assert_eq!(server.ask("verdict", json!({ "puzzle": stored(EXAMPLE) }))["verdict"], "unique");
}

#[test]
#[ignore = "keeps every core busy for the 10 s that a request may wait"]
fn searches_are_limited_and_end_with_their_connections() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let rules =
        ["anti-knight", "anti-king", "non-consecutive", "rising-diagonal", "falling-diagonal"];
    let rules = rules.map(|rule| json!({ "rule": rule }));
    let blank = [[0; 25]; 25];
    let endless = json!({ "puzzle": { "puzzle": blank, "rules": rules } }).to_string();
    let mut streams = Vec::from_iter((0..5).map(|_| server.begin("verdict", &endless)));
    let mut answered = None;
    eventually("one search too many being refused", || {
        answered = streams.iter().position(|stream| {
            stream.set_nonblocking(true).unwrap();
            stream.peek(&mut [0]).is_ok()
        });
        answered.is_some()
    });
    let refused = streams.remove(answered.unwrap());
    refused.set_nonblocking(false).unwrap();
    Response::of(refused).is(503, "4 jobs are running");
    // Saving does not wait for a search.
    server.save(&Value::Null, EXAMPLE);
    drop(streams);
    assert_eq!(server.ask("verdict", json!({ "puzzle": stored(EXAMPLE) }))["verdict"], "unique");
}

#[test]
fn requests_that_are_abandoned_while_rules_compile_hold_up_nobody() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let large = stored(include_str!("../wrong/timeout-regex.json"));
    let request = json!({ "puzzle": large, "encoding": "extended", "presolve": "off" });
    let small = json!({ "puzzle": stored("1.....2..3.....4") });
    for job in ["verdict", "size"] {
        let abandoned = [(); 4].map(|()| server.begin(job, request.to_string()));
        server.ask("ping", json!({}));
        drop(abandoned);
        assert_eq!(server.ask("verdict", small.clone())["verdict"], "unique");
    }
}

#[test]
fn work_survives_a_restart_and_two_writers_both_keep_theirs() {
    let folder = Folder::new();
    let first = Server::start(&folder, "");
    let second = Server::start(&folder, "");
    let shared = first.save(&Value::Null, EMPTY_4X4);
    let ours = first.save(&shared, TWO_SOLUTIONS);
    assert_eq!(ours["id"], shared["id"]);
    assert_eq!(second.save(&shared, EXAMPLE), Value::Null);
    let theirs = second.save(&Value::Null, EXAMPLE);
    drop((first, second));

    let later = Server::start(&folder, "");
    for (ticket, text) in [(ours, TWO_SOLUTIONS), (theirs, EXAMPLE)] {
        let saved = later.ask("load", json!({ "id": ticket["id"] }));
        assert_eq!(saved, json!({ "ticket": ticket, "text": puzzle(text).to_json() }));
    }
    folder.run("solve sudoku-sat/work-2.json --to line").exits(0).prints(SOLUTION);
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let state = folder.path().join("sudoku-sat").metadata().unwrap();
        assert_eq!(state.permissions().mode() & 0o777, 0o700);
    }
}

#[test]
fn neither_the_opened_file_nor_damaged_work_is_overwritten() {
    let folder = Folder::new();
    let ticket = Server::start(&folder, "").save(&Value::Null, EXAMPLE);
    let name = "sudoku-sat/work-1.json";
    let before = folder.read(name);
    assert_eq!(Server::start(&folder, name).save(&ticket, EMPTY_4X4)["id"], 2);
    Server::start(&folder, name).refuses("delete", json!({ "id": 1 }), "one of the inputs");
    assert_eq!(folder.read(name), before);

    folder.write(name, "{damaged");
    assert_eq!(Server::start(&folder, "").save(&ticket, EMPTY_4X4), Value::Null);
    assert_eq!(folder.read(name), "{damaged");
}

#[test]
fn deleted_work_is_gone_and_its_ticket_fits_no_later_work() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let ticket = server.save(&Value::Null, EXAMPLE);
    for _ in 0..2 {
        server.ask("delete", json!({ "id": 1 }));
    }
    assert_eq!(server.ask("works", json!({})), json!([]));
    assert_eq!(server.ask("load", json!({ "id": 1 })), Value::Null);
    assert_eq!(server.save(&Value::Null, EMPTY_4X4)["id"], 1);
    assert_eq!(server.save(&ticket, EXAMPLE), Value::Null);
}

#[test]
fn the_generator_offers_the_values_of_the_command_line() {
    fn names<T: clap::ValueEnum>() -> Value {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        values.map(|value| value.get_name().to_owned()).collect()
    }
    let folder = Folder::new();
    let palette = Server::start(&folder, "").ask("palette", json!({}));
    let expected = json!({ "grade": names::<Grade>(), "kind": names::<Kind>(), "symmetry": names::<Symmetry>() });
    assert_eq!(palette["orders"], expected);
}

#[test]
fn stored_work_keeps_opening() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path().join("sudoku-sat")).unwrap();
    folder.write("sudoku-sat/work-7.json", read("tests/stored/page-work.json"));
    let server = Server::start(&folder, "");
    assert_eq!(server.ask("works", json!({}))[0]["id"], 7);
    let text = &server.ask("load", json!({ "id": 7 }))["text"];
    let reply = server.post("read", text.as_str().unwrap()).is(200, "");
    let saved: Value = serde_json::from_str(&reply.body).unwrap();
    assert_eq!(saved["puzzle"]["rules"][0]["sum"], 7);
    let progress = &saved["progress"];
    assert_eq!((&progress["entries"][1], &progress["notes"][2]), (&json!(2), &json!([3, 4])));
    assert_eq!(progress["painting"][2], 1);
}

#[test]
fn the_formula_is_the_one_that_dimacs_writes_and_its_trace_ends_in_the_solution() {
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    let text = "1.....2..3.....4";
    for encoding in Encoding::built_in().map(Encoding::name) {
        for presolve in ["off", "givens", "on"] {
            let request = json!({
                "puzzle": stored(text),
                "encoding": encoding,
                "presolve": presolve,
                "cell": "r1c2",
                "index": u32::MAX,
            });
            let cnf = run(&format!("dimacs {text} --encoding {encoding} --presolve {presolve}"));
            assert_eq!(server.post("dimacs", request.to_string()).is(200, "").body, cnf.out);
            let size = server.ask("size", request.clone());
            let cnf = cnf.shows(&format!("p cnf {} {}\n", size["variables"], size["clauses"]));

            let clauses = server.ask("clauses", request.clone());
            let groups = clauses["groups"].as_array().unwrap();
            assert_eq!(groups.is_empty(), presolve == "on", "{encoding} {presolve}");
            for clause in groups.iter().flat_map(|group| group["clauses"].as_array().unwrap()) {
                let literals = clause["literals"].as_array().unwrap().iter();
                let line = Vec::from_iter(literals.map(Value::to_string)).join(" ") + " 0";
                assert!(cnf.out.lines().any(|other| other == line), "{encoding}: {line}");
                assert!(clause["words"].as_str().unwrap().contains("r1c2"), "{clause}");
            }

            let svg = server.ask("trace", request)["picture"]["grid"].to_string();
            let digits: String = svg.split("</text>").filter_map(|it| it.chars().last()).collect();
            assert_eq!(digits, "1243342143122134\"", "{encoding} {presolve}");
        }
    }
}

#[test]
fn the_palette_has_every_rule_of_the_manual_with_its_members() {
    let kinds = Rule::kinds(Shape::CLASSIC);
    let manual = read("docs/variants.md");
    for kind in &kinds {
        let members = kind.fields.iter().map(|field| {
            let name = format!("`{}`", field.name);
            if field.is_optional { format!("[{name}]") } else { name }
        });
        let row = format!("| `{}` | {} |", kind.key, Vec::from_iter(members).join(", "));
        assert!(manual.contains(&row.replace("|  |", "| |")), "{row}");
    }
    let gesture = |key| kinds.iter().find(|kind| kind.key == key).unwrap().gesture;
    let keys = ["anti-king", "cage", "arrow", "xv", "little-killer", "sandwich"];
    let gestures = {
        use Gesture::*;
        [Everywhere, Area, Line, Edge, Outside, WholeLine]
    };
    assert_eq!(keys.map(gesture), gestures);
}
