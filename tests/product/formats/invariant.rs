//! Every puzzle and every rule in the input becomes a record, or gets a message that names its place.

use crate::support::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use sudoku_sat::{Form, ParseError, Reader, Record, Rule, Shape};

type Found = Result<Record, ParseError>;

/// How a form is written: before the cells, between them, between rows, after them, and a blank.
const FORMS: [[&str; 5]; 20] = [
    ["", "", "", "", "."],
    ["no17 ", "", "", " 7.2", "0"],
    ["", ",", ",", "", "0"],
    ["https://sudoku.coach/en/play/", "", "", "", "0"],
    [":0000:x:", "", "", ":::", "."],
    ["", "", "\n", "", "."],
    ["", " ", "\n", "", "0"],
    ["", ";", "\n", "", "0"],
    ["| ", " | ", " |\n| ", " |", "."],
    ["\\hline ", " & ", " \\\\\n", " \\\\", "."],
    ["puzzle('50% [off', [[", ",", "],\n[", "]]).", "_"],
    ["int b[9][9] = {{", ", ", "}, // a row\n{", "}};", "0"],
    ["(setq p '((", " ", ")\n(", ")))", "0"],
    ["m <- matrix(c(", ",", ",\n", "), 9, byrow=TRUE)", "NA"],
    ["rows = [\"", "", "\",\n\"", "\"]", "."],
    ["{\"id\": 1, \"board\": [[", ",", "],[", "]]}", "null"],
    ["{\"initial_board\": \"", "", "", "\"}", "."],
    ["id,puzzle,note\n#1,", "", "", ",\"two\nlines\"", "0"],
    ["id,puzzle\n1,\"", "", "\n", "\"", "0"],
    ["<opensudoku>\n<game data=\"", "", "", "\"/>\n</opensudoku>", "0"],
];

#[derive(Clone, Copy, Debug)]
enum Damage {
    LoseCell,
    AddCell,
    SpoilCell,
    LoseRow,
}

#[derive(Clone, Debug)]
struct Piece {
    /// The puzzle as a line.
    givens: String,
    text: String,
    is_damaged: bool,
}

impl Piece {
    fn is_read_as(&self, record: &Record) -> bool {
        record.puzzle == puzzle(&self.givens)
    }
}

fn piece(share_damaged: f64) -> impl Strategy<Value = Piece> {
    let damage =
        select(&[Damage::LoseCell, Damage::AddCell, Damage::SpoilCell, Damage::LoseRow][..]);
    let damage =
        (0.0..1.0, damage, 0..9usize, 0..9usize).prop_map(move |(chance, damage, row, column)| {
            (chance < share_damaged).then_some((damage, row, column))
        });
    (select(&FORMS[..]), any::<u64>(), damage).prop_map(|(form, seed, damage)| {
        let [before, between_cells, between_rows, after, blank] = form;
        let puzzle = random_puzzle(Shape::CLASSIC, 40, seed);
        let cell = |&digit: &u16| if digit == 0 { blank.to_owned() } else { digit.to_string() };
        let mut rows: Vec<Vec<String>> =
            puzzle.givens().rows().map(|row| row.iter().map(cell).collect()).collect();
        match damage {
            Some((Damage::LoseCell, row, column)) => drop(rows[row].remove(column)),
            Some((Damage::AddCell, row, column)) => rows[row].insert(column, "7".into()),
            Some((Damage::SpoilCell, row, column)) => rows[row][column] = "k".into(),
            Some((Damage::LoseRow, row, _)) => drop(rows.remove(row)),
            None => {}
        }
        let body =
            Vec::from_iter(rows.iter().map(|row| row.join(between_cells))).join(between_rows);
        Piece {
            givens: Form::Line.write(puzzle.givens()),
            text: format!("{before}{body}{after}"),
            is_damaged: damage.is_some(),
        }
    })
}

fn line(found: &Found) -> Option<u64> {
    found.as_ref().map_or_else(|error| error.line, |record| Some(record.line))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn in_any_mix_of_forms_each_puzzle_is_a_record_or_has_a_message(
        pieces in prop::collection::vec(piece(0.3), 1..6),
        gap in select(&["\n\n", "\n\n# a comment\n\n", "\n```\nThe next one\n"][..]),
    ) {
        let text = Vec::from_iter(pieces.iter().map(|piece| &piece.text[..])).join(gap);
        let found: Vec<Found> = Reader::new(text.as_bytes()).collect();
        let account = format!("{text}\n{:#?}", super::records(&text));
        prop_assert!(found.iter().map(line).is_sorted(), "{account}");
        let mut first = 1;
        let mut accounted = 0;
        for piece in &pieces {
            let last = first + piece.text.matches('\n').count() as u64;
            let is_here = |found: &&Found| line(found).is_some_and(|at| (first..=last).contains(&at));
            let here: Vec<&Found> = found.iter().filter(is_here).collect();
            match here[..] {
                [Ok(record)] if !piece.is_damaged => prop_assert!(piece.is_read_as(record), "{account}"),
                [Err(_), ..] if piece.is_damaged => prop_assert!(here.iter().all(|found| found.is_err()), "{account}"),
                _ => prop_assert!(false, "the piece on line {first} of\n{account}"),
            }
            first = last + gap.matches('\n').count() as u64;
            accounted += here.len();
        }
        prop_assert!(accounted == found.len(), "{account}");
    }

    #[test]
    fn a_file_cut_off_in_its_last_puzzle_says_so(whole in piece(0.0), last in piece(0.0), cut: Index) {

        // The cut leaves some of its cells, and never all.
        let length = last.text.len() / 3 + cut.index(last.text.len() / 3);
        let text = format!("{}\n\n{}", whole.text, &last.text[..length]);
        let found: Vec<Found> = Reader::new(text.as_bytes()).collect();
        let account = format!("{text}\n{:#?}", super::records(&text));
        let start = whole.text.lines().count() as u64 + 2;
        let is_told = |found: &Found| found.is_err() && line(found) >= Some(start);
        prop_assert!(found[0].as_ref().is_ok_and(|record| whole.is_read_as(record)), "{account}");
        prop_assert!(found.len() > 1 && found[1..].iter().all(is_told), "{account}");
    }

    #[test]
    fn a_rule_under_any_key_is_applied_or_named(
        puzzle_key in select(&["puzzle", "board", "grid", "initial_board", "today"][..]),
        key in prop_oneof![
            select(&["rules", "Rules", "rule", "cages", "constraints"][..]).prop_map(String::from),
            "[a-z]{8,12}",
        ],
        is_wrapped: bool,
        seed: u64,
    ) {
        let givens = Form::Line.write(random_puzzle(Shape::CLASSIC, 40, seed).givens());
        let member = format!(r#""{puzzle_key}": "{}""#, givens.trim_end());
        let member = if is_wrapped { format!(r#""data": {{{member}}}"#) } else { member };
        let text = format!(r#"{{{member}, "{key}": [{{"rule": "anti-king"}}]}}"#);
        let name = format!("'{key}'");
        match &Vec::from_iter(Reader::new(text.as_bytes()))[..] {
            [Ok(record)] if record.puzzle.rules().variants() == [Rule::AntiKing] => {}
            [Ok(record)] if record.puzzle.unread().is_some_and(|it| it.to_string().contains(&name)) => {}
            [Ok(record)] => prop_assert!(record.warnings.concat().contains(&name), "{text}"),
            [Err(error)] => prop_assert!(error.line == Some(1) && error.cause.contains(&name), "{text}"),
            _ => prop_assert!(false, "{text}"),
        }
    }
}
