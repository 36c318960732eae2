//! What is refused, and what the checker makes of a grid that does not fit.

use crate::grid::Cell;
use crate::puzzle::Violation;
use crate::rules::{AutomatonTable, Rule, Rules};
use crate::{Puzzle, Shape, Solver};

/// A blank 4x4 with these further members and rules.
fn read(members: &str, rules: &str) -> Result<Puzzle, String> {
    let json = format!(r#"{{"puzzle": "................", {members} "rules": [{rules}]}}"#);
    json.parse::<Puzzle>().map_err(|error| error.to_string())
}

#[track_caller]
fn assert_refused(members: &str, rules: &str, cause: &str) {
    let error = read(members, rules).unwrap_err();
    assert!(error.contains(cause), "{error}");
}

const LAYERS: &str = r#""layers": [{"name": "totals", "size": 2, "digits": [10, 40]}],"#;

#[test]
fn a_listed_digit_must_fit_one_of_the_cells() {
    let cage = |digit| {
        format!(
            r#"{{"rule": "contains-at-least", "cells": ["r1c1", "totals.2"], "digits": [{digit}]}}"#
        )
    };
    assert!(read(LAYERS, &cage(4)).is_ok() && read(LAYERS, &cage(40)).is_ok());
    let cause = "the at-least cage at r1c1 lists a digit that is out of range: 7, \
                 but its cells hold 1 to 4 and 10 to 40";
    assert_refused(LAYERS, &cage(7), cause);
    let area = r#"{"rule": "connected", "layer": "totals", "digits": [1]}"#;
    assert_refused(LAYERS, area, "in the layer totals lists a digit that is out of range: 1");
}

#[test]
fn a_rule_on_sets_needs_few_digits() {
    let nabner = r#"{"rule": "nabner", "cells": ["r1c1", "totals.1"]}"#;
    assert_refused(LAYERS, nabner, "is for cells whose ranges span up to 16 digits");
}

#[test]
fn regions_that_are_to_be_found_serve_only_their_own_clues() {
    let line = r#"{"rule": "region-sum-line", "cells": ["r1c1", "r1c2"]}"#;
    let cause = "cannot go by regions that are to be found";
    assert_refused("", &format!(r#"{line}, {{"rule": "chaos"}}"#), cause);
    let later = read("", line).unwrap().rules().clone().and([Rule::Chaos]);
    assert!(later.unwrap_err().to_string().contains(cause));
    let disjoint = r#"{"rule": "chaos"}, {"rule": "disjoint"}"#;
    assert_refused(r#""regions": [],"#, disjoint, "needs fixed regions");
    assert_refused("", r#"{"rule": "chaos-arrow", "cell": "r1c1"}"#, "add the rule chaos");
}

#[test]
fn a_rule_on_a_whole_layer_is_no_choice() {
    let within = |outer| {
        format!(
            r#"{{"rule": "{outer}", "rules": [{{"rule": "and", "rules": [{{"rule": "loop"}}]}}]}}"#
        )
    };
    assert!(read("", &within("and")).is_ok());
    assert_refused("", &within("or"), "must always hold");
}

#[test]
fn an_automaton_needs_one_printable_name() {
    let named = |rules: Rules, name| rules.with_automaton(name, AutomatonTable::default());
    let rules = named(Rules::new(Shape::CLASSIC), "même somme").unwrap();
    for name in ["même somme", "", "\u{1b}[2J"] {
        assert!(named(rules.clone(), name).is_err());
    }
}

#[test]
fn the_layers_of_another_puzzle_solve_nothing() {
    let shaded = read("", r#"{"rule": "yin-yang"}"#).unwrap();
    let other = read("", r#"{"rule": "yin-yang", "layer": "paint"}"#).unwrap();
    let grid = Solver::new().solve(&other).unwrap().into_solution().unwrap();
    let cell: Cell = "shade.r1c1".parse().unwrap();
    assert_eq!(shaded.check(&grid), Err(Violation::Empty { cell }));
}

#[test]
fn a_meaning_tells_of_the_options() {
    let area = Rule::Connected { layer: Some("shade".into()), digits: vec![1], size: Some(5) };
    assert!(area.meaning().ends_with("along edges. It lies in the layer shade. It has 5 cells."));
    let path = Rule::Loop { layer: None, no_touching: true, no_diagonal_touching: false };
    assert!(path.meaning().ends_with("It never touches itself along an edge."));
}

#[test]
fn a_number_that_its_field_cannot_hold_is_named() {
    let cage = |sum| format!(r#"{{"rule": "cage", "cells": ["r1c1"], "sum": {sum}}}"#);
    assert_refused("", &cage("-3"), "the sum of the cage: -3 is less than 0");
    assert_refused("", &cage("2.5"), "the sum of the cage: 2.5 is not a whole number");
    let relation = r#"{"rule": "relation", "cells": ["r1c1", "r1c2"], "pairs": [[1, 70000]]}"#;
    assert_refused("", relation, "the pairs of the relation: 70000 is more than 65535");
}
