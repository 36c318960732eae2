//! `explain` on public puzzles.

use super::variants::steps_of;
use super::{checked_lists, checked_techniques};
use crate::corpus::{path, table};
use crate::support::*;
use std::collections::{BTreeSet, HashSet};
use sudoku_sat::{Cell, Digit, Puzzle, Technique, explain};

/// The starts of HoDoKu's codes, and our names for them.
const CODES: [(&[&str], &str); 17] = [
    (&["031", "032"], "finned-fish"),
    (&["0400"], "skyscraper"),
    (&["0401"], "two-string-kite"),
    (&["0402"], "empty-rectangle"),
    (&["0403"], "turbot-fish"),
    (&["0500", "0501"], "simple-colouring"),
    (&["0600", "0601", "0602", "0603", "0604", "0605"], "unique-rectangle"),
    (&["0606"], "hidden-rectangle"),
    (&["0610"], "bug"),
    (&["0701"], "x-chain"),
    (&["0702"], "xy-chain"),
    (&["0703"], "remote-pair"),
    (&["0706", "0707", "0708", "0709", "0710", "0711"], "aic"),
    (&["0801"], "xyz-wing"),
    (&["0803"], "w-wing"),
    (&["0901"], "als-xz"),
    (&["1101"], "sue-de-coq"),
];

/// HoDoKu writes a candidate as its digit, row and column.
fn candidate(word: &str) -> (Cell, Digit) {
    let [digit, row, column] = [0, 1, 2].map(|index| word.as_bytes()[index] - b'1');
    (Cell::new(row.into(), column.into()), Digit::from(digit) + 1)
}

#[test]
#[ignore = "needs the corpus"]
fn one_step_makes_the_eliminations_of_each_position_in_hodokus_library() {
    let library = read(path("sets/hodoku-library.txt"));
    for (codes, name) in CODES {
        let mut positions = 0;
        let mut found = 0;
        for line in
            library.lines().filter(|line| codes.iter().any(|code| line[1..].starts_with(code)))
        {
            let fields = Vec::from_iter(line.split(':'));
            let position = puzzle(line);
            let explanation = explain(&position).unwrap().assuming_uniqueness();
            let steps = explanation.keeping_to(name.parse().unwrap()).unwrap().available().unwrap();
            if fields[1].ends_with("-x") {
                assert_eq!(steps, [], "{line}");
                continue;
            }
            let listed = BTreeSet::from_iter(fields[5].split_whitespace().map(candidate));
            assert!(!listed.is_empty(), "{line}");
            positions += 1;
            found += usize::from(
                steps.iter().any(|step| listed.iter().all(|one| step.eliminated.contains(one))),
            );
        }
        assert!(positions > 0 && 100 * found >= 95 * positions, "{name}: {found} of {positions}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_steps_on_offer_in_hodokus_library_follow() {
    let positions = puzzles(&read(path("sets/hodoku-library.txt")));
    let proper = positions.iter().filter(|position| explain(position).is_ok());
    let used =
        HashSet::<Technique>::from_iter(proper.flat_map(|position| checked_lists(position, 20)));
    for (_, name) in CODES {
        assert!(used.contains(&name.parse().unwrap()), "{name} was never tested");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn each_step_of_each_explanation_follows() {
    let mut used = HashSet::new();
    for (name, count) in [
        ("sets/rated.txt", 2000),
        ("sets/se-rated.txt", 3000),
        ("sets/17-clue.txt", 2000),
        ("sets/top1465.txt", 300),
        ("sets/hardest.txt", 5),
        ("sets/pencilmark.txt", 1),
        ("large/16x16-letters.txt", 1),
        ("large/25x25-one-line.txt", 1),
    ] {
        used.extend(puzzles(&read(path(name))).iter().take(count).flat_map(checked_techniques));
    }
    use Technique::*;
    for technique in [NakedTuple(4), HiddenTuple(3), Swordfish, Jellyfish, Bug, BranchingChain] {
        assert!(used.contains(&technique), "{technique} was never tested");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn variants_are_explained_to_the_end_with_few_refutations() {
    let links = table("variants/f-puzzles.tsv", '\t');
    let mut variants = Vec::from_iter(links.iter().filter_map(|row| row[2].parse::<Puzzle>().ok()));
    assert!(variants.len() >= 20);
    for name in ["hs-killers-0", "ctc-tribute", "little-killer-snipes-0"] {
        variants.push(puzzle(&read(path(&format!("variants/hard/{name}.json")))));
    }
    let steps = Vec::from_iter(variants.iter().flat_map(steps_of));
    let refutations = steps.iter().filter(|step| step.technique == Technique::Refutation).count();
    assert!(100 * refutations < steps.len(), "{refutations} of {}", steps.len());
}
