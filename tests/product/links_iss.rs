//! ISS's text beyond the plain grid, in and out. Each count is ISS's own, unless a test says otherwise.

use crate::support::*;
use serde_json::{Value, json};
use sudoku_sat::{Form, Rule};

/// It takes lines whose second value is a 2, of the values 1 to 4.
const SECOND_IS_TWO: &str = "NFA~RNX1QEg";

fn count(text: &str, flags: &str) -> String {
    feed(&format!("count --limit 100000 {flags}"), text).out.trim_end().into()
}

fn written(text: &str) -> String {
    feed("show --to iss", text).text()
}

/// The text has this count, and so has what we write of it.
fn assert_counts(text: &str, expected: u64) {
    assert_eq!(count(text, ""), expected.to_string(), "{text}");
    assert_eq!(count(&written(text), ""), expected.to_string(), "{text}");
}

fn ranges(text: &str) -> Vec<String> {
    let puzzle = puzzle(text);
    let layers = puzzle.layout().layers().iter();
    let layers = layers.map(|layer| format!("{} {:?}", layer.name(), layer.values()));
    [format!("{:?}", puzzle.shape().values())].into_iter().chain(layers).collect()
}

fn blank(rows: usize, columns: usize, mut members: Value) -> String {
    members["puzzle"] = json!(vec![vec![Value::Null; columns]; rows]);
    members.to_string()
}

fn tiny_puzzles() -> Vec<(u64, String)> {
    let row = |line: &str| {
        let (count, text) = line.split_once('\t').unwrap();
        (count.parse().unwrap(), text.to_owned())
    };
    read("tests/product/iss-counts.tsv").lines().skip(1).map(row).collect()
}

fn assert_on_every_route(is_chosen: fn(u64) -> bool) {
    for (expected, text) in tiny_puzzles().into_iter().filter(|&(count, _)| is_chosen(count)) {
        for solver in ["auto", "bitboard", "varisat", "batsat"] {
            let found = count(&text, &format!("--solver {solver}"));
            assert_eq!(found, expected.to_string(), "{solver}: {text}");
        }
    }
}

#[test]
fn the_tiny_puzzles_have_their_counts_on_every_route() {
    assert_on_every_route(|count| count <= 1000);
}

#[test]
#[ignore = "slow: a SAT solver is called for each solution"]
fn those_with_many_solutions_have_them_too() {
    assert_on_every_route(|count| count > 1000);
}

#[test]
fn the_tiny_puzzles_keep_their_counts_when_written() {
    for (expected, text) in tiny_puzzles() {
        assert_eq!(count(&written(&text), ""), expected.to_string(), "{text}");
        assert_eq!(puzzle(&puzzle(&text).to_json()), puzzle(&text));
    }
}

#[test]
fn a_widened_range_is_narrowed_again() {
    let text = ".Shape~4x4~0-9.Replicate~__P.~R1C1_1_2_3_4.End\
        .Var~T~cage%20totals~2.~VT1_5_6~VT2_5_6_7.Var~S~3x3.Sum~0_=_1_1_-1~R1C1~R1C2~VT1.~VS_0_1";
    assert_eq!(ranges(text), ["1..=4", "cage_totals 5..=7", "S 0..=1"]);
    assert_eq!(puzzle(text).pencilmarks(), None);
    let allowed = json!({ "rule": "allowed", "cell": "cage_totals.1", "digits": [5, 6] });
    assert_eq!(json!(puzzle(text).rules().variants()[1..]), json!([allowed]));
    assert_eq!(puzzle(&written(text)), puzzle(text));
    assert_counts(text, 864);
}

#[test]
fn narrowing_changes_no_meaning() {
    let narrowed = ".Shape~4x4~6.Replicate~__P.~R1C1_1_2_3_4.End";
    for (rule, range, expected) in [
        // Its halves are 1 to 3, and 4 to 6.
        (".EqualityCage~R1C1~R1C2", "1..=6", 96),
        (".ContainAtLeast~5~R1C1~R1C2", "1..=6", 0),
        (".Or.ContainAtLeast~5~R1C1~R1C2.~R1C1_1.End", "1..=6", 72),
        (".Or.~R1C1_6.~R1C1_1_5.End", "1..=4", 72),
        (".ConnectedValues~~5", "1..=6", 0),
        (".Sandwich~5~R1", "1..=4", 48),
        (".Pair~CEIQgA~R1C1~R1C2", "1..=4", 72),
    ] {
        let text = format!("{narrowed}{rule}");
        assert_eq!(ranges(&text), [range], "{rule}");
        assert_counts(&text, expected);
    }
    assert_counts(".Shape~4x4~6.Replicate~__P.~R1C1_1_2_3.End", 0);
}

#[test]
fn each_group_is_a_rectangle_of_its_own() {
    let two = ".Shape~1x2.~R1C1_1";
    for (items, expected) in [
        (".Var~A~~2x3.GreaterThan~VA1~VA2~VA4~VA6", 8),
        (".Var~A~~5.WhiteDot~VA2~VA3~VA4", 8),
        (".Var~A~~2x3.Replicate~D~VA1.Thermo~VA1~VA5.End", 4),
        (".Var~A~~2x3.Quad~VA2~1~1~1", 20),
        (".Var~A~~2x3.ConnectedValues~VA~2~3", 10),
    ] {
        assert_counts(&format!("{two}{items}"), expected);
    }
}

#[test]
fn regions_of_other_sizes_and_regions_to_be_found() {
    let first_row = ".~R1C1_1~R1C2_2~R1C3_3~R1C4_4";
    let chaos = format!(".Shape~4x4.NoBoxes.ChaosConstruction{first_row}");
    for (text, expected) in [
        (format!(".Shape~4x4~5.RegionSameValues{first_row}"), 12),
        (format!(".Shape~2x4~6.RegionSize~4.RegionSameValues{first_row}"), 4),
        (format!(".Shape~3x4~6.RegionSize~6{first_row}.~R2C1_3~R2C2_4~R2C3_5~R2C4_6"), 4),
        (format!("{chaos}.ChaosCount~R2C2~1"), 141),
        (format!("{chaos}.ChaosArrow~R1C2~0~CC1~CC2~CC3~-~CC1~CC5"), 235),
        (format!("{chaos}.SameValues~2~CC1~CC6.Pair~evH~CC1~CC2"), 44),
        (".Shape~4x4~0-4.Doppelganger.~DGC1_1~DGR2_1~DGB3_2.Thermo~DGZ~R1C1".into(), 16),
    ] {
        assert_counts(&text, expected);
    }
}

#[test]
fn an_automaton_is_kept_once_under_its_label() {
    let text = format!(
        ".Shape~4x4.{SECOND_IS_TWO}~_a%20two~R1C1~R1C2~~R2C1~R2C3\
         .Or.~R4C4_1.{SECOND_IS_TWO}~_again~R3C2~R3C1.End"
    );
    for text in [text.clone(), written(&text)] {
        let puzzle = puzzle(&text);
        let rules = puzzle.rules();
        assert_eq!(Vec::from_iter(rules.automata().map(|(name, _)| name)), ["a two"]);
        assert!(matches!(rules.variants()[1], Rule::Follows { .. }));
        assert_eq!([0, 1].map(|index| rules.label_of(index)), [Some("a two"); 2]);
    }
    assert_eq!(puzzle(&text).rules().label_of(2), Some("again"));
    assert_eq!(written(&text).matches("NFA").count(), 2);
    assert_counts(&text, 24);
}

#[test]
fn faults_name_their_item() {
    for (text, cause) in [
        (".Shape~9x9~2-10", "from 0 or 1"),
        (".Shape~9x9~8", "too few"),
        (".Shape~4x4~~Raw.Sandwich~0~R1", "not for a Raw grid"),
        (".Shape~4x6.Diagonal~1", "needs a square grid"),
        (".Var~a", "capital letters"),
        (".Var~A~~0", "has no cells"),
        (".Var~A.Var~A~~2", "that prefix already"),
        (
            ".Var~A~~2\n.Thermo~VA1~VA3",
            "line 2: in '.Thermo~VA1~VA3', found 'VA3', expected VA1 to VA2",
        ),
        (".Thermo~R1C1~VB", "no '.Var~B'"),
        (".Var~A.~VA_10", "10 is out of range"),
        (".ChaosArrow~R1C1~0", "needs .ChaosConstruction"),
        (".ChaosConstruction.ChaosCount~R1C1~0~R1C2", "such as CC1"),
        (".ConnectedValues~VS~1", "no cells named 'VS'"),
        (".Or.ConnectedValues~~1.End", "within Or"),
        (".Var~A~~2.Replicate~D.Thermo~R1C1~VA1.End", "VA1 is not among the cells"),
        (".Doppelganger", "digits 0 to n"),
    ] {
        feed("solve", text).exits(2).says(cause);
    }
    feed("show", ".NoBoxes.ChaosConstruction.~CC5_2").says("numbers of the regions");
}

/// The counts follow from the shapes: a 4x4 has 213 loops, and a ring of 8 cells 8 * 7 shadings.
#[test]
fn what_iss_has_no_word_for_is_stated_through_its_cells() {
    let one_grid =
        |rule| json!({ "lines": false, "regions": [], "digits": [1, 1], "rules": [rule] });
    assert_counts(&blank(4, 4, one_grid(json!({ "rule": "loop" }))), 213);
    assert_counts(&blank(3, 3, one_grid(json!({ "rule": "loop", "no_touching": true }))), 5);
    let mut holed = one_grid(json!({ "rule": "yin-yang" }));
    holed["holes"] = json!(["r2c2"]);
    assert_counts(&blank(3, 3, holed), 56);
    let twins =
        json!({ "grids": { "size": [4, 4], "corners": ["r1c1", "r3c3"] }, "block": [2, 2] });
    assert_counts(&blank(6, 6, twins), 288 * 12);
    let too_wide =
        json!({ "grids": { "size": [3, 3], "corners": ["r1c1", "r1c16"] }, "regions": [] });
    assert_counts(&blank(3, 18, too_wide), 12 * 12);
}

#[test]
fn what_would_change_a_count_is_refused_by_name() {
    let layer = |layer| json!({ "layers": [layer] });
    let second_region = json!({ "rule": "allowed", "cell": "region.r1c4", "digits": [2] });
    for (members, loss) in [
        (
            layer(json!({ "name": "h", "size": 1, "digits": [1, 2], "helper": true })),
            "the helper layer h",
        ),
        (
            layer(json!({ "name": "sums", "size": 1, "digits": [3, 45] })),
            "16 values, from 1 to 45 (in sums)",
        ),
        (layer(json!({ "name": "many", "size": 990, "digits": [1, 2] })), "more than 1000 cells"),
        (json!({ "regions": [], "rules": [{ "rule": "chaos" }, second_region] }), "region.r1c4"),
    ] {
        let lost = Form::Iss.loses(&puzzle(&blank(4, 4, members))).unwrap();
        assert!(lost.contains(loss), "{lost}");
    }
}
