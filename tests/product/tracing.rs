//! The teaching solver: its heuristics, its totals, and traces of other people's formulas.

use crate::support::*;
use serde_json::Value;
use sudoku_sat::dimacs::{CnfFile, Export};
use sudoku_sat::{
    Backend, Count, Encoding, Error, Outcome, Puzzle, Solver, TeachingSolver, Traced,
};

const SIX_BY_SIX: &str = "2.......6...3..5.2.....3.6.1.5.3....";

#[test]
fn every_teaching_solver_counts_as_brute_force_does() {
    let puzzle = puzzle("1.....2.........");
    let expected = Count::Exactly(brute_force(puzzle.givens()).len() as u64);
    for teaching in TeachingSolver::all() {
        for encoding in ["minimal", "triads", "log"].map(|name| Encoding::named(name).unwrap()) {
            let solver = Solver::new().backend(Backend::Teaching(teaching));
            let count = solver.encoding(encoding.clone()).count(&puzzle, 1000).unwrap();
            assert_eq!(count, expected, "{teaching}, {}", encoding.name());
        }
    }
}

#[test]
fn a_trace_ends_with_its_totals_which_are_those_that_compare_gives() {
    for solver in TeachingSolver::all() {
        let flags = format!("{SIX_BY_SIX} --encoding minimal --solver {solver}");
        let objects = run(&format!("solve {flags} --trace --to json"));
        let objects = objects.exits(0).objects();
        let [steps @ .., totals, answer] = &objects[..] else { panic!("{objects:?}") };
        let count = |event: &str| steps.iter().filter(|step| step["event"] == event).count();
        assert_eq!(answer["status"], "solved");
        assert_eq!(totals["event"], "totals");
        assert_eq!(totals["learnt"], count("learn"));
        assert_eq!(count("learn") == 0, solver.to_string().starts_with("dpll"));
        assert_eq!(count("learn") + count("backtrack"), count("conflict"));

        let measured = run(&format!("compare {flags} --each --to json")).exits(0).objects();
        let row: &Value = measured[0].get(0).unwrap_or(&measured[0]);
        for (total, event) in
            [("decisions", "decide"), ("conflicts", "conflict"), ("propagations", "force")]
        {
            assert_eq!(totals[total], count(event));
            assert_eq!(row[total], count(event), "{solver}");
        }
    }
}

#[test]
fn a_trace_that_is_cut_short_has_totals_and_only_the_teaching_solver_is_traced() {
    let traced = run("solve --demo easy --trace --solver dpll --trace-limit 1 --to line");
    traced.exits(0).prints(SOLUTION).says("--trace-limit 1\ntotals: 0 decisions, 1 propagation, ");
    run("solve --demo easy --trace --solver varisat").exits(2).says("jeroslow-wang");
}

fn traced_file(cnf: &[u8], puzzle: &Puzzle) -> (Result<Outcome, Error>, Vec<Traced>) {
    let file = CnfFile::read(cnf).unwrap();
    let legend = file.legend_for(None, puzzle).unwrap();
    let mut steps = Vec::new();
    let outcome = Solver::new().trace_formula(&file, &legend, u64::MAX, |step| steps.push(step));
    (outcome, steps)
}

/// Our formula as another program would write it, with no comments and in another numbering.
fn foreign(puzzle: &Puzzle) -> String {
    let mut text = String::new();
    let export = Export::new().numbering("rcd".parse().unwrap());
    let written = export.clauses(puzzle, |clause| {
        text.extend(clause.iter().map(|literal| format!("{literal} ")));
        text.push_str("0\n");
    });
    written.unwrap();
    text
}

#[test]
fn a_foreign_formula_is_told_in_the_words_of_our_own_and_keeps_its_numbers() {
    let puzzle = puzzle("1.....2..3......");
    let mut ours = Vec::new();
    let solved = Solver::new().trace(&puzzle, u64::MAX, |step| ours.push(step)).unwrap();
    let (outcome, theirs) = traced_file(foreign(&puzzle).as_bytes(), &puzzle);
    assert_eq!(outcome.unwrap(), solved);
    let texts = |steps: &[Traced]| Vec::from_iter(steps.iter().map(|step| step.text.clone()));
    assert_eq!(texts(&theirs), texts(&ours));
    assert!(theirs.iter().all(|step| !step.to_string().contains("on line")));
    assert_eq!((ours[1].literal, theirs[1].literal), (Some(26), Some(232)));
}

#[test]
fn a_clause_that_is_no_rule_is_told_by_its_line_however_high_its_variables() {
    let puzzle = puzzle("1.....2..3......");
    let cnf = format!("-111 2000000000 0\n-2000000000 -232 0\n{}", foreign(&puzzle));
    let (outcome, steps) = traced_file(cnf.as_bytes(), &puzzle);
    assert_eq!(outcome.unwrap(), Outcome::Unsolvable);
    assert_eq!(
        steps.last().unwrap().to_string(),
        "conflict: the clause on line 2 holds, but v2000000000 and r2c3 = 2"
    );
}

#[test]
fn an_export_that_is_presolved_or_in_a_code_is_traced_from_its_file() {
    let puzzle = puzzle("1.....2..3......");
    for encoding in Encoding::built_in() {
        for presolve in [false, true] {
            let mut cnf = Vec::new();
            let export = Export::new().encoding(encoding.clone()).presolve(presolve);
            export.write(&puzzle, &mut cnf).unwrap();
            assert!(matches!(traced_file(&cnf, &puzzle).0, Ok(Outcome::Solved(_))));
        }
    }
}
