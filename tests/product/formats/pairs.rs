//! Grids that have a map of regions, or clues, beside them.

use super::*;
use sudoku_sat::Rules;

const GIVENS: &str =
    "........18..........6.....3.21..7.8...56.....7...8.....52.1...9.............3..1.";
const MAP: &str =
    "112222333111122333441225333411255666444555666774455686799459886779999988777798888";
const ANSWER: &str =
    "978365241843521967196472853621957384385649172714283596452718639537196428269834715";

fn jigsaw(givens: &str, map: &str) -> Puzzle {
    let regions = Vec::from_iter(map.bytes().map(|label| Some(label.into())));
    let side = regions.len().isqrt();
    let digits = givens.chars().map(|c| c.to_digit(10).unwrap_or(0) as u16).collect();
    let rules = Rules::with_regions(side, &regions).unwrap();
    Puzzle::new(sudoku_sat::Grid::from_digits(rules.shape(), digits).unwrap())
        .with_rules(rules)
        .unwrap()
}

/// The cells in rows of this width.
fn table(cells: &str, width: usize, separator: &str) -> String {
    let cells = Vec::from_iter(cells.chars().map(String::from));
    cells.chunks(width).map(|row| row.join(separator) + "\n").collect()
}

fn relabelled(map: &str, labels: &str) -> String {
    map.bytes().map(|digit| char::from(labels.as_bytes()[usize::from(digit - b'1')])).collect()
}

#[test]
fn a_grid_and_a_map_are_one_jigsaw() {
    let sizes = [(GIVENS, MAP), ("1.....2.........3........", "1112211322433324435544555")];
    for (givens, map) in sizes {
        let side = map.len().isqrt();
        let expected = [jigsaw(givens, map)];
        for labels in ["123456789", "012345678", "ABCDEFGHI", "abcdefghi"] {
            for separator in ["", " ", ",", "\t"] {
                let grid = table(givens, side, separator);
                let map = table(&relabelled(map, labels), side, separator);
                for between in ["", "\n", "\nThe other half:\n"] {
                    for text in [format!("{grid}{between}{map}"), format!("{map}{between}{grid}")] {
                        assert!(puzzles(&text) == expected, "{text}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_map_may_be_abreast_or_on_a_line_or_in_a_program() {
    let abreast = |map: &str| {
        let grid = table(GIVENS, 9, "");
        let map = table(map, 9, "");
        grid.lines().zip(map.lines()).map(|(left, right)| format!("{left}   {right}\n")).collect()
    };
    let list =
        |cells: &str| format!("[[{}]]", table(cells, 9, ",").trim_end().replace('\n', "],\n["));
    let zeros = GIVENS.replace('.', "0");
    for text in [
        abreast(MAP),
        abreast(&relabelled(MAP, "ABCDEFGHI")),
        format!("{GIVENS}\n{MAP}\n"),
        format!("{}\n{GIVENS}", relabelled(MAP, "ABCDEFGHI")),
        format!("grid = {}\nregions = {}", list(&zeros), list(MAP)),
        format!("regions({}).\np({}).", list(&relabelled(MAP, "abcdefghi")), list(&zeros)),
    ] {
        assert!(puzzles(&text) == [jigsaw(GIVENS, MAP)], "{text}");
    }
}

#[test]
fn a_long_collection_of_jigsaws_stays_in_pairs() {
    let pair = format!("{}\n{}\n", table(GIVENS, 9, " "), table(MAP, 9, " "));
    assert!(puzzles(&pair.repeat(500)) == vec![jigsaw(GIVENS, MAP); 500]);
}

#[test]
fn a_solution_shares_the_map() {
    let [givens, map, answer] = [GIVENS, MAP, ANSWER].map(|cells| table(cells, 9, " "));
    for parts in [[&givens, &map, &answer], [&givens, &answer, &map]] {
        let text = parts.map(String::as_str).join("\n");
        assert!(puzzles(&text) == [jigsaw(GIVENS, MAP), jigsaw(ANSWER, MAP)], "{text}");
    }
    let other = table(EXAMPLE, 9, "");
    gives(format!("{givens}\n{map}\n{other}"), &[GIVENS, "this one has none"]);
}

#[test]
fn a_faulty_or_lone_map_is_named() {
    let givens = table(GIVENS, 9, "");
    let slipped = table(&MAP.replacen('2', "1", 1), 9, "");
    gives(
        format!("{givens}\n{slipped}"),
        &["line 11: in this map of regions, the region at r1c1 has 10"],
    );
    gives(table(&relabelled(MAP, "ABCDEFGHI"), 9, ""), &["a map of regions with no grid"]);
}

#[test]
fn a_wrong_board_is_no_map() {
    let stripes = "123456789".repeat(9);
    gives(format!("{}\n{}", table(EXAMPLE, 9, ""), table(&stripes, 9, "")), &[EXAMPLE, &stripes]);
}

#[test]
fn givens_are_not_solved_without_their_dots() {
    let dots = "200201000000020011000000010001101000101012020010000200001010101020000102";
    let givens = table(ZEROS, 9, " ");
    let across = table(dots, 8, " ");
    let down = table(dots, 9, " ");
    let lettered = |table: &str| table.replace('0', ".").replace('1', "W").replace('2', "B");
    for text in [
        format!("{givens}\n{across}\n{down}"),
        format!("{givens}\n{across}{down}"),
        format!("{givens}\nVertical\n{down}\nHorizontal\n{across}"),
        format!("{across}\n{down}\n{givens}"),
        format!("{givens}\n{}\n{}", lettered(&across), lettered(&down)),
        format!("{givens}\n{}\n{down}{}", across.replace('\n', " 0\n"), "0 ".repeat(9)),
    ] {
        gives(&text, &["a table of Kropki dots"]);
        gives(format!("{text}\n\n{text}"), &["a table of Kropki dots"; 2]);
    }
    gives(format!("{}\n{givens}\n{across}\n{down}", table(OTHER, 9, "")), &[OTHER, "Kropki dots"]);
}

#[test]
fn givens_are_not_solved_without_their_cages() {
    let givens = table("1..............4", 4, " ");
    for cages in [
        "3;0,0;0,1\n7;0,2;0,3\n",
        "cage 3: r1c1 r1c2\ncage 7: r1c3, r1c4\n",
        "3 = (0,0) (0,1)\n",
        "1 1 2 2\n3 4 4 2\n3 5 5 6\n3 7 7 6\n",
        "AABB\nCDDB\nCEEF\nCGGF\nA=3 B=8 C=9 D=6 E=4 F=6 G=4\n",
    ] {
        gives(format!("{givens}\n{cages}"), &["a killer's cages"]);
        gives(format!("{cages}\n{givens}"), &["a killer's cages"]);
    }
}
