//! Scoring a model's run: partial credit, totals, and rows that are nested in JSON.

use crate::support::*;
use serde_json::{Value, json};
use sudoku_sat::{Form, Grid, Shape};

const PROPER: &str = "1.....2..3.....4";
const RIGHT: &str = "1243342143122134";
/// Two of its cells are swapped.
const WRONG: &str = "1234342143122134";

fn line(grid: &Grid) -> String {
    Form::Line.write(grid).trim_end().into()
}

fn lines(rows: impl IntoIterator<Item = Value>) -> String {
    rows.into_iter().map(|row| format!("{row}\n")).collect()
}

/// The status, the right cells and the blank cells of each row.
fn marks(flags: &str, input: impl ToString) -> Value {
    let run = feed(&format!("verify --to json {flags}"), input.to_string());
    let marks = |it: &Value| json!([it["status"], it["right_cells"], it["blank_cells"]]);
    run.objects().iter().map(marks).collect()
}

fn right_then_wrong() -> Value {
    json!([["solved", 12, 12], ["unsolved", 10, 12]])
}

#[test]
fn right_cells_are_those_that_agree_with_brute_force() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut rows = Vec::new();
    let mut expected = Vec::new();
    for seed in 0..60 {
        let givens = random_puzzle(Shape::for_side(4).unwrap(), 45, seed).givens().clone();
        let solutions = Vec::from_iter(brute_force(&givens).iter().map(line));
        let blanks = Vec::from_iter((0..16).filter(|&at| givens.digits()[at] == 0));
        let mut reply = solutions[0].clone().into_bytes();
        for _ in 0..rng.u8(..3) {
            reply[rng.usize(..16)] = rng.choice(*b"1234.").unwrap();
        }
        let reply = String::from_utf8(reply).unwrap();
        let agrees = |&&at: &&usize| reply[at..=at] == solutions[0][at..=at];
        let right = (solutions.len() == 1).then(|| blanks.iter().filter(agrees).count());
        expected.push(if solutions.contains(&reply) {
            json!(["solved", blanks.len(), blanks.len()])
        } else {
            json!(["unsolved", right, blanks.len()])
        });
        rows.push(json!({ "q": line(&givens), "a": reply }));
    }
    assert_eq!(marks("--column q --answer-column a", lines(rows)), json!(expected));
}

#[test]
fn a_reply_with_no_grid_has_no_right_cell() {
    let rows = [
        json!({ "q": PROPER }),
        json!({ "q": PROPER, "a": null }),
        json!({ "q": TWO_SOLUTIONS, "a": "I give up." }),
        json!({ "q": PROPER, "a": SOLUTION }),
        json!({ "q": "none", "a": RIGHT }),
    ];
    let marks = marks("--column q --answer-column a", lines(rows.clone()));
    let cells = Vec::from_iter((0..5).map(|row| json!([marks[row][1], marks[row][2]])));
    assert_eq!(json!(cells), json!([[0, 12], [0, 12], [0, 10], [0, 12], [null, null]]));
    feed("verify --column q --answer-column a --stats", lines(rows))
        .exits(2)
        .says("there is no key 'a', only 'q'")
        .says("right cells: 0 of 46 (0.0%)\nboards with no count of cells: 1\n");
}

#[test]
fn the_solution_column_is_the_reference() {
    let [one, other] =
        &Vec::from_iter(brute_force(puzzle(TWO_SOLUTIONS).givens()).iter().map(line))[..]
    else {
        panic!()
    };
    let shared = 10 - one.chars().zip(other.chars()).filter(|(a, b)| a != b).count();
    let flags = "--column q --answer-column a --solution-column key";
    let row = |reply: &str, key: &str| json!({ "q": TWO_SOLUTIONS, "a": reply, "key": key });
    let rows = [row(one, one), row(other, one), row(one, ""), row(one, RIGHT), row(one, "soon")];
    let expected = json!([
        ["solved", 10, 10],
        ["solved", shared, 10],
        ["solved", 10, 10],
        ["invalid", null, 10],
        ["invalid", null, 10]
    ]);
    assert_eq!(marks(flags, lines(rows.clone())), expected);

    let with_rules = |mut row: Value| {
        row["rules"] = "Digits in a cage sum to the number in its corner.".into();
        row
    };
    let in_doubt = lines(rows.into_iter().take(3).map(with_rules));
    let expected = json!([["solved", 10, 10], ["unsolved", shared, 10], ["unknown", null, 10]]);
    assert_eq!(marks(flags, in_doubt), expected);
}

#[test]
fn totals_are_given_for_each_group_in_a_natural_order() {
    let table = format!(
        "q,a,level\n{PROPER},{RIGHT},10\n{PROPER},{WRONG},9\n{PROPER},,10\noops,{RIGHT},9\n"
    );
    let run = feed("verify --column q --answer-column a --by level --to csv", table.clone());
    run.shows("q,a,level,status,reason,right_cells,blank_cells\n").shows("solved,,12,12\n").says(
        "right cells: 22 of 36 (61.1%)\nboards with no count of cells: 1\n\n\
         level  boards     solved   unsolved    invalid       right cells\n\
         9           2   0 (0.0%)  1 (50.0%)  1 (50.0%)  10 of 12 (83.3%)\n\
         10          2  1 (50.0%)   0 (0.0%)  1 (50.0%)  12 of 24 (50.0%)\n",
    );
    feed("verify --column q --answer-column a --by model", table)
        .exits(2)
        .says("no column 'model'");
}

#[test]
fn dotted_names_reach_deeper_members() {
    let row = |reply: &str| {
        json!({
            "doc": { "id": 1, "input.text": format!("Solve {PROPER}"), "answer": RIGHT },
            "response.body": { "choices": [{ "message": { "content": reply } }] },
            "messages": [{ "content": PROPER }, { "content": reply }],
            "resps": [[reply]],
        })
    };
    let rows = [row(RIGHT), row(WRONG)];
    let run = json!({ "config": { "seeds": [1, 2] }, "eval": { "samples": rows } });
    for flags in [
        "--column doc.input.text --answer-column response.body.choices.0.message.content",
        "--column messages[0].content --answer-column messages.-1.content",
        "--column messages.0.content --answer-column resps[0][0]",
    ] {
        for input in
            [lines(rows.clone()), run.to_string(), format!("{run:#}"), json!(rows).to_string()]
        {
            assert_eq!(marks(flags, &input), right_then_wrong(), "{flags}: {input}");
        }
    }
    feed("count --column doc.text", run.to_string()).exits(2).says("'eval.samples.doc.input.text'");
}

#[test]
fn a_rule_beside_a_deep_puzzle_counts_and_a_deep_reply_is_no_answer_key() {
    let rules = "Digits in a cage sum to the number in its corner.";
    let doc = json!({ "q": EMPTY_4X4, "answer": RIGHT });
    let mut inner = doc.clone();
    inner["rules"] = rules.into();
    let rows = lines([json!({ "doc": inner }), json!({ "doc": doc, "rules": rules })]);
    feed("verify --column doc.q --answer-column doc.answer", rows).prints("unknown\nunknown");
}

#[test]
fn several_lists_are_named_and_one_can_be_chosen() {
    let rows = |replies: [&str; 2]| replies.map(|reply| json!({ "q": PROPER, "a": reply }));
    let run = json!({
        "puzzles": [{ "q": PROPER }],
        "test": { "v1.0": rows([RIGHT, WRONG]) },
        "train": rows([WRONG, WRONG]),
    });
    feed("verify --column q --answer-column a --to csv", run.to_string())
        .exits(2)
        .prints("")
        .says("several lists, 'test.v1.0' and 'train'; put the name of one before the key")
        .says("as in 'test.v1.0.q'");
    for flags in ["test.v1.0.q --answer-column a", "q --answer-column test.v1.0.a"] {
        assert_eq!(marks(&format!("--column {flags}"), &run), right_then_wrong());
    }
    feed("solve --column puzzles.q --to csv", run.to_string()).shows(RIGHT);
}

#[test]
fn rows_take_what_they_lack_from_around_their_list() {
    let run = |model: &str, samples: Value| json!({ "model": model, "tasks": [{ "q": PROPER, "samples": samples }] });
    let runs = json!({ "runs": [
        run("b", json!([{ "a": RIGHT }, { "a": WRONG, "model": "own" }])),
        run("a", json!([{}])),
    ]});
    let run = feed("verify --column q --answer-column a --by model --to json", runs.to_string());
    let models = Vec::from_iter(run.objects().into_iter().map(|it| it["row"]["model"].clone()));
    assert_eq!(models, ["b", "own", "a"]);
    run.says("right cells: 22 of 36");
}

#[test]
fn a_bad_row_costs_only_itself() {
    let row = |members: &str| format!(r#"{{"q": "{PROPER}", {members}}}"#);
    let rows = [
        row(&format!(r#""a": "It's not NaN: {RIGHT}", "cost": NaN, "low": -Infinity"#)),
        "null".into(),
        row(r#""a": "1", "a": "2""#),
        r#"{"a": "no question"}"#.into(),
        row(&format!(r#""a": "{WRONG}""#)),
    ];
    let run = format!("{{\"results\": [\n{}\n]}}", rows.join(",\n"));
    let run = feed("verify --column q --answer-column a --to json", run).says("line 3: the row is");
    let statuses = Vec::from_iter(run.objects().into_iter().map(|it| it["status"].clone()));
    assert_eq!(statuses, ["solved", "invalid", "invalid", "invalid", "unsolved"]);
    assert_eq!(run.objects()[0]["row"]["a"], format!("It's not NaN: {RIGHT}"));
}

#[test]
fn a_run_may_be_larger_than_any_other_object() {
    let rows = [RIGHT, WRONG].map(|reply| json!({ "q": PROPER, "a": reply }));
    let run = json!({ "log": "-".repeat(17 << 20), "results": rows });
    assert_eq!(marks("--column q --answer-column a", run), right_then_wrong());
}

#[test]
fn a_generated_table_agrees_with_the_other_commands() {
    let order = "generate -n 4 --seed 5";
    let table = run(&format!("{order} --to csv")).text();
    let rows = Vec::from_iter(table.lines().map(|row| Vec::from_iter(row.split(','))));
    assert_eq!(rows[0], ["puzzle", "solution", "givens", "grade", "rating"]);
    run(order).prints(&Vec::from_iter(rows[1..].iter().map(|row| row[0])).join("\n"));
    for row in &rows[1..] {
        feed("solve", row[0]).prints(row[1]);
        assert_eq!(row[2], row[0].replace('.', "").len().to_string());
        feed("explain", row[0]).shows(&format!("Grade: {} (", row[3]));
        feed("rate", row[0]).shows(&format!("{} ", row[4]));
    }
    for order in ["--size 4 --kind killer", "--size 6 --block 3x2", "--size 4 --rules diagonal"] {
        let table = run(&format!("generate -n 2 --seed 1 --to csv {order}")).text();
        assert!(table.starts_with("puzzle,solution,givens,grade\n"), "{table}");
        feed("unique", table.clone()).prints("unique\nunique");
        feed("verify --answer-column solution", table).prints("solved\nsolved");
    }
}
