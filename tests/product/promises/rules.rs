//! A stored example of each rule, which must keep its JSON, its Rust fields and its meaning.

use crate::support::*;
use sudoku_sat::{Cell, Rule};

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

fn cells(names: &str) -> Vec<Cell> {
    names.split(' ').map(cell).collect()
}

/// A file in `tests/stored/rules`, its puzzle's count of solutions, and its rule.
fn examples() -> [(&'static str, u64, Rule); 28] {
    let pair = [cell("r1c1"), cell("r1c2")];
    let diagonal = || cells("r1c1 r2c2 r3c3");
    [
        ("rising-diagonal", 12, Rule::RisingDiagonal),
        ("falling-diagonal", 12, Rule::FallingDiagonal),
        ("anti-knight", 6, Rule::AntiKnight),
        ("anti-king", 103, Rule::AntiKing),
        ("disjoint", 42, Rule::Disjoint),
        ("windoku", 42, Rule::Windoku),
        ("non-consecutive", 8, Rule::NonConsecutive),
        ("negative-ratio", 342, Rule::NegativeRatio),
        ("negative-xv", 342, Rule::NegativeXv),
        ("cage", 24, Rule::Cage { cells: cells("r1c1 r1c2 r2c1"), sum: Some(7_u32) }),
        ("extra-region", 18, Rule::ExtraRegion { cells: cells("r1c1 r2c3 r3c2") }),
        ("thermometer", 7, Rule::Thermometer { cells: diagonal() }),
        ("arrow", 8, Rule::Arrow { bulb: cells("r1c1"), shaft: cells("r2c2 r3c3") }),
        ("difference", 36, Rule::Difference { cells: pair, value: 1_u32 }),
        ("ratio", 24, Rule::Ratio { cells: pair, value: 2_u32 }),
        ("xv", 24, Rule::Xv { cells: pair, sum: 5_u32 }),
        ("odd", 24, Rule::Odd { cell: cell("r1c1") }),
        ("even", 48, Rule::Even { cell: cell("r1c1") }),
        ("minimum", 6, Rule::Minimum { cell: cell("r2c2") }),
        ("maximum", 24, Rule::Maximum { cell: cell("r2c2") }),
        ("palindrome", 18, Rule::Palindrome { cells: diagonal() }),
        ("renban", 16, Rule::Renban { cells: diagonal() }),
        ("whispers", 17, Rule::Whispers { cells: diagonal(), gap: 2_u32 }),
        ("between", 17, Rule::Between { cells: diagonal() }),
        ("clone", 12, Rule::Clone { cells: cells("r1c1 r1c2"), copies: cells("r3c3 r3c4") }),
        (
            "quadruple",
            4,
            Rule::Quadruple { cells: cells("r2c2 r2c3 r3c2 r3c3"), digits: vec![1, 2, 2] },
        ),
        ("little-killer", 16, Rule::LittleKiller { cells: cells("r1c2 r2c3 r3c4"), sum: 6_u32 }),
        ("sandwich", 12, Rule::Sandwich { cells: cells("r1c1 r1c2 r1c3 r1c4"), sum: 2_u32 }),
    ]
}

#[test]
fn each_stored_rule_reads_counts_and_writes_the_same() {
    for (name, count, rule) in examples() {
        let path = format!("tests/stored/rules/{name}.json");
        let text = read(&path);
        assert_eq!(puzzle(&text).rules().variants(), [rule]);
        assert_eq!(run(&format!("count {path}")).text(), format!("{count}\n"), "{name}");
        assert_eq!(run(&format!("show {path} --to json")).text(), text);
    }
}

#[test]
fn a_rule_alone_goes_through_serde() {
    for (name, _, rule) in examples() {
        let file = read(format!("tests/stored/rules/{name}.json"));
        let stored = &serde_json::from_str::<serde_json::Value>(&file).unwrap()["rules"][0];
        assert_eq!(&serde_json::to_value(&rule).unwrap(), stored);
        assert_eq!(serde_json::from_value::<Rule>(stored.clone()).unwrap(), rule);
    }
}

#[test]
fn a_rule_names_its_cells() {
    let arrow = Rule::Arrow { bulb: cells("r2c2"), shaft: cells("r1c1 r1c2") };
    assert_eq!(arrow.cells(), cells("r2c2 r1c1 r1c2"));
    assert_eq!(Rule::AntiKing.cells(), []);
}
