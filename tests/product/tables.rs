//! Rows kept whole, and replies scored. The csv crate writes the input and reads the output.

use crate::support::*;
use serde_json::json;
use sudoku_sat::Form;

fn as_csv(rows: &[Vec<String>], delimiter: u8) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).unwrap();
    }
    writer.into_inner().unwrap()
}

fn rows_of(text: &str, delimiter: u8) -> Vec<Vec<String>> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.has_headers(false).delimiter(delimiter).from_reader(text.as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

fn row<const N: usize>(fields: [&str; N]) -> Vec<String> {
    fields.map(String::from).into()
}

#[test]
fn every_row_comes_back_whole_and_in_order() {
    let notes =
        ["", "007", "=1+1", " a ", "a,b;c\td", "\"q\"", "x\r\ny\n", "“é”…", "# no", SOLUTION];
    let puzzles = [(EXAMPLE, "solved"), ("", "invalid"), ("n/a", "invalid"), (EXAMPLE, "solved")];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut table = vec![row(["note", "puzzle", "status"])];
    let mut statuses = vec!["sat_status"];
    // Enough rows to cross the reader's blocks.
    for _ in 0..6000 {
        let (puzzle, status) = rng.choice(puzzles).unwrap();
        table.push(row([rng.choice(notes).unwrap(), puzzle, rng.choice(notes).unwrap()]));
        statuses.push(status);
    }
    let commands = [("solve", b','), ("count", b';'), ("unique -j 3", b'\t'), ("rate", b'|')];
    for (command, delimiter) in commands {
        let run = feed(&format!("{command} --to csv"), as_csv(&table, delimiter)).exits(2);
        let found = rows_of(&run.out, delimiter);
        assert_eq!(found.len(), table.len());
        for ((found, row), status) in found.iter().zip(&table).zip(&statuses) {
            assert_eq!((&found[..3], &found[3][..]), (&row[..], *status), "{command}");
            assert_eq!(found.last().unwrap().is_empty(), *status == "solved");
        }
    }
}

#[test]
fn input_that_is_no_table_gets_a_puzzle_column() {
    let lines = format!("{EXAMPLE}\n{EXAMPLE}\n");
    for (command, added, fields) in [
        ("solve", "solution", SOLUTION),
        ("count", "count,exact", "1,true"),
        ("unique", "verdict", "unique"),
        ("rate", "rating,ep,ed,hardest_step", "1.2,1.2,1.2,hidden single in a block"),
    ] {
        let header = format!("puzzle,status,{added},reason\n");
        let row = format!("{EXAMPLE},solved,{fields},\n");
        feed(&format!("{command} --to csv"), lines.clone()).prints(&format!("{header}{row}{row}"));
        run(&format!("{command} --to csv --demo easy")).prints(&format!("{header}{row}"));
    }
    let variant = feed("solve --to csv --rules diagonal", EMPTY_4X4).text();
    assert_eq!(puzzle(&rows_of(&variant, b',')[1][0]).rules().variants().len(), 2);
    assert_eq!(run(&format!("solve {TWO_SOLUTIONS} --all --to csv")).text().lines().count(), 3);
}

#[test]
fn damaged_rows_keep_their_place_and_their_fields() {
    let table =
        format!("id,puzzle,note\n1\n2,{EXAMPLE},a,b\n3,{EXAMPLE},\"open\n,,\n5,{EXAMPLE},\"z\"");
    feed("unique --to csv", table).exits(2).says("line 4: warning: a quote").prints(&format!(
        "id,puzzle,note,status,verdict,reason
1,,,invalid,,\"line 2: the field under 'puzzle' is empty, expected a puzzle\"
2,{EXAMPLE},a,solved,unique,,b
3,{EXAMPLE},\"open\",solved,unique,
,,,invalid,,\"line 5: the field under 'puzzle' is empty, expected a puzzle\"
5,{EXAMPLE},\"z\",solved,unique,"
    ));
}

#[test]
fn bytes_that_are_not_utf_8_go_back_as_they_came() {
    let folder = Folder::new();
    folder.write("latin.csv", [b"name,puzzle\nRen\xe9,", EXAMPLE.as_bytes()].concat());
    let output = tool("unique --to csv latin.csv").current_dir(folder.path()).output().unwrap();
    assert!(output.stdout.windows(5).any(|bytes| bytes == b"Ren\xe9,"));
}

#[test]
fn tables_with_other_columns_are_matched_by_name() {
    let folder = Folder::new();
    folder.write("a.csv", format!("id,puzzle\n1,{EXAMPLE}\n"));
    folder.write("b.csv", format!("puzzle;more;id\n{EXAMPLE};x;2,5\n"));
    folder.run("unique missing.csv a.csv b.csv --to csv").exits(2).says("'more' is left out").prints(&format!(
        "id,puzzle,status,verdict,reason\n1,{EXAMPLE},solved,unique,\n\"2,5\",{EXAMPLE},solved,unique,"
    ));
}

#[test]
fn a_named_column_is_the_only_one_read() {
    let table = format!("puzzle,mine (v2)\n{NO_SOLUTION},{EXAMPLE}\n{EXAMPLE},none\n");
    feed("solve --column 'mine (v2)'", table.clone())
        .exits(2)
        .prints(&format!("{SOLUTION}\ninvalid"));
    let missing = feed("solve --column other --to csv", table).exits(2).prints("");
    missing.says("no column 'other', only 'puzzle' and 'mine (v2)'");

    let object = json!({ "puzzle": NO_SOLUTION, "mine": EXAMPLE }).to_string();
    let run = feed("count --column mine", object.clone()).exits(0).prints("1");
    assert_eq!(run.err, "");
    feed("count --column other", object).exits(2).says("no key 'other', only 'mine' and 'puzzle'");
}

#[test]
fn json_lines_keep_their_other_members_as_written() {
    let others = r#""id":12345678901234567890123,"say":"“a” — b","z":{"b":1.50,"a":null}"#;
    let lines = format!("{{{others},\"puzzle\":\"{EXAMPLE}\"}}\n{{\"id\":2,\"puzzle\":\"12\"}}\n");
    let run = feed("solve", lines.clone()).exits(2).shows(&format!(r#""row":{{{others}}}}}"#));
    assert_eq!(run.objects()[1]["row"], json!({ "id": 2, "puzzle": "12" }));
    feed("verify", run.out).exits(2).prints("Board is solved\ninvalid");

    let table = rows_of(&feed("unique --to csv", lines).exits(2).out, b',');
    assert_eq!(table[0][..5], ["id", "say", "z", "puzzle", "status"]);
    assert_eq!(table[1][1..5], ["“a” — b", r#"{"b":1.50,"a":null}"#, EXAMPLE, "solved"]);
    assert_eq!(table[2][..5], ["2", "", "", "12", "invalid"]);
}

#[test]
fn each_reply_gets_one_score() {
    let solution = puzzle(SOLUTION);
    let drawn = |form: Form| form.write(solution.givens());
    let replies = [
        (SOLUTION.to_owned(), "solved"),
        (format!("For {EXAMPLE}, I get {SOLUTION}."), "solved"),
        (
            format!("Given\n\n{EXAMPLE}\n\nthe answer is:\n```\n{}```\nDone.", drawn(Form::Grid)),
            "solved",
        ),
        (drawn(Form::Term), "solved"),
        (format!("<answer>{SOLUTION}</answer>"), "solved"),
        (json!({ "solution": SOLUTION }).to_string(), "solved"),
        (format!("{}\nNo, rather:\n{SOLUTION}", SOLUTION.replace('1', "2")), "solved"),
        (EXAMPLE.to_owned(), "unsolved"),
        (SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2"), "unsolved"),
        ("1243342143122134".to_owned(), "unsolved"),
        (SOLUTION[1..].to_owned(), "invalid"),
        ("I cannot solve this.".to_owned(), "invalid"),
        (String::new(), "invalid"),
    ];
    let rows = replies.iter().map(|(reply, _)| row([reply, EXAMPLE]));
    let table = as_csv(&Vec::from_iter([row(["reply", "q"])].into_iter().chain(rows)), b',');
    let objects =
        replies.iter().map(|(reply, _)| format!("{}\n", json!({ "q": EXAMPLE, "reply": reply })));
    for input in [table, String::from_iter(objects).into_bytes()] {
        let command = "verify --column q --answer-column reply";
        let run = feed(&format!("{command} --stats"), input.clone()).exits(2);
        let words = Vec::from_iter(run.out.lines().flat_map(|line| line.split(':').next()));
        assert_eq!(words, Vec::from_iter(replies.iter().map(|&(_, word)| word)));
        run.says("boards: 13\nsolved: 7 (53.8%)\nunsolved: 3 (23.1%)\ninvalid: 3")
            .shows("r1c4 is 2, but its given is 1");

        let scored = rows_of(&feed(&format!("{command} --to csv"), input).out, b',');
        assert_eq!(scored.len(), replies.len() + 1);
        assert!(scored[1..].iter().all(|row| row[3].is_empty() == (row[2] == "solved")));
    }
    let matrix = json!({ "puzzle": EXAMPLE, "reply": Vec::from_iter(solution.givens().rows()) });
    feed("verify --answer-column reply", matrix.to_string()).exits(0).prints("solved");
    feed("verify --answer-column a", "puzzle,b\n")
        .exits(2)
        .says("no column 'a', only 'puzzle' and 'b'");
}

#[test]
fn estimates_and_redundant_givens_have_columns_of_their_own() {
    let table = "id,quiz\n1,1243342143122...\n2,11..............\n";
    let [estimates, redundant] = ["count --estimate", "unique --redundant"]
        .map(|command| rows_of(&feed(&format!("{command} --to csv"), table).exits(1).out, b','));
    assert_eq!(estimates[0][2..], ["status", "estimate", "error", "exact", "reason"]);
    assert_eq!(estimates[1][2..], ["solved", "1.0", "0.0", "true", ""]);
    assert!(estimates[2][6].contains("r1c1 and r1c2"), "{estimates:?}");
    assert_eq!(redundant[0][2..], ["status", "verdict", "reason", "redundant"]);
    assert!(redundant[1][5].starts_with(r#"{"givens":["r1c1","#), "{redundant:?}");
    assert_eq!(redundant[2][5], "");
}

/// The statuses of a table's rows, which must be the same whether or not the rows are kept.
#[track_caller]
fn statuses(table: &str) -> Vec<String> {
    let of = |command| {
        let objects = feed(command, table).objects();
        Vec::from_iter(objects.iter().map(|object| object["status"].as_str().unwrap().to_owned()))
    };
    let streamed = of("solve --to json");
    assert_eq!(streamed, of("solve --to json --column puzzle"), "{table}");
    streamed
}

#[test]
fn rows_are_the_same_whether_or_not_they_are_kept() {
    for grid in ["1.....2..3.....4", EXAMPLE] {
        for (rows, expected) in [
            ("#1,P\n# a remark\n2,P,x\n#3,\n", "solved solved invalid"),
            ("1,\"P\n2,P\n3,P\n", "solved solved solved"),
            ("1,P,\"open\n2,\"P\",\"\"\n\"3,P\n4,P", "solved solved invalid solved"),
            ("1,P,\"a quoted row:\n2,P,x\n\"\n3,P,y\n", "solved solved"),
            ("1,P,x\n2,P,5\" tall,\"a\n3,P,b\"\n4,P,z\n", "solved solved solved"),
        ] {
            let table = format!("id,puzzle,note\n{}", rows.replace('P', grid));
            assert_eq!(statuses(&table).join(" "), expected, "{table}");
        }
    }
    feed("unique --to csv", "id,puzzle,note\n#1,1.....2..3.....4\n")
        .prints("id,puzzle,note,status,verdict,reason\n#1,1.....2..3.....4,,solved,unique,");
}

#[test]
fn digits_that_a_spreadsheet_rounded_are_refused() {
    let zeros = EXAMPLE.replace('.', "0");
    for kept in ["530070000600195", "00810050096008001"] {
        let table = format!("id,puzzle\n1,{zeros}\n2,{kept:0<81}\n3,{kept:.<81}\n4,{:081}\n", 0);
        assert_eq!(statuses(&table), ["solved", "invalid", "solved", "solved"]);
        feed("solve", table).exits(2).says("rounded").says("write the blanks as dots");
    }
}

#[test]
fn no_field_lets_an_escape_code_out() {
    let title = "a\u{1b}[2Jb\u{9b}c\u{202e}d\u{7}";
    for input in [
        json!({ "puzzle": EXAMPLE, "title": title, title: [title] }).to_string(),
        json!({ "size": 4, "title": title, "antiknight": true }).to_string(),
        format!("puzzle,note\u{1b}c\n{EXAMPLE},{title}\n{EXAMPLE},x,{title}\n"),
    ] {
        let table = feed("count --to csv", input).shows("\\u009bc\\u202ed").text();
        assert!(table.chars().all(|c| c == '\n' || c.is_ascii() && !c.is_control()), "{table:?}");
    }
}

#[test]
fn a_very_wide_table_is_matched_by_name() {
    let names = Vec::from_iter((0..50_000).map(|column| format!("k{column}x")));
    let reversed = Vec::from_iter(names.iter().rev().cloned());
    let folder = Folder::new();
    for (file, names) in [("a.csv", names.join(",")), ("b.csv", reversed.join(","))] {
        folder.write(file, format!("puzzle,{names}\n{EXAMPLE},{names}\n"));
    }
    let table = rows_of(&folder.run("unique a.csv b.csv --to csv").text(), b',');
    assert!(table.len() == 3 && table.iter().all(|row| row[1..=names.len()] == names));
}

#[test]
fn a_column_of_rules_puts_only_its_row_in_doubt() {
    let table = format!("puzzle,rules\n{EXAMPLE},\n{EXAMPLE},Anti-knight\n{EXAMPLE},none\n");
    for keeps_rows in [false, true] {
        let mut options = sudoku_sat::ReadOptions::default();
        options.keeps_rows = keeps_rows;
        let records = sudoku_sat::Reader::with_options(table.as_bytes(), options);
        let doubts = records.map(|record| record.unwrap().puzzle.unread().map(ToString::to_string));
        assert_eq!(Vec::from_iter(doubts), [None, Some("the column 'rules'".into()), None]);
    }
}
