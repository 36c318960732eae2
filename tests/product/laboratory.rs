//! What a course needs: its own numbering, annotated formulas, traces, and Prolog.

use crate::support::*;
use varisat::ExtendFormula;

fn clauses(cnf: &str) -> Vec<Vec<isize>> {
    let numbers = |line: &str| {
        line.split(' ').map(|word| word.parse().unwrap()).filter(|&lit| lit != 0).collect()
    };
    cnf.lines().filter(|line| !line.starts_with(['c', 'p'])).map(numbers).collect()
}

fn solver_of(cnf: &str) -> varisat::Solver<'static> {
    let mut solver = varisat::Solver::new();
    for clause in clauses(cnf) {
        solver.add_clause(&Vec::from_iter(clause.into_iter().map(varisat::Lit::from_dimacs)));
    }
    solver
}

fn model_of(cnf: &str) -> Vec<isize> {
    let mut solver = solver_of(cnf);
    assert!(solver.solve().unwrap());
    solver.model().unwrap().iter().map(|lit| lit.to_dimacs()).collect()
}

fn joined(lits: &[isize], after_each: &str) -> String {
    lits.iter().map(|lit| format!("{lit}{after_each}")).collect()
}

#[test]
fn any_numbering_goes_out_and_comes_back() {
    let folder = Folder::new();
    for (numbering, first_given) in
        [("rcd", 138), ("81d+9r+c-90", 570), ("1000-100r-10c-d", 862), ("dense", 26)]
    {
        for flags in [
            "",
            "--encoding sequential",
            "--encoding log",
            "--presolve on --encoding triads",
            "--presolve givens",
        ] {
            let cnf =
                run(&format!("dimacs --demo easy --numbering {numbering} {flags}")).exits(0).text();
            assert!(!flags.is_empty() || clauses(&cnf)[0] == [first_given]);
            let model = model_of(&cnf);
            folder.write("f.cnf", &cnf).write("model", joined(&model, " ") + "0");
            folder.run("decode f.cnf model --to line").exits(0).prints(SOLUTION);
            if numbering != "dense" || flags.is_empty() {
                let decode = format!("decode --numbering {numbering} --to line");
                let trues = Vec::from_iter(model.iter().copied().filter(|&lit| lit > 0));
                feed(&decode, joined(&model, " 0\n")).exits(0).prints(SOLUTION);
                feed(&decode, joined(&trues, "\n")).exits(0).prints(SOLUTION);
                folder.run(&format!("{decode} model")).exits(0).prints(SOLUTION);
                folder
                    .feed(&format!("{decode} f.cnf"), &joined(&trues, " "))
                    .exits(0)
                    .prints(SOLUTION);
            }
        }
    }
}

#[test]
fn a_foreign_formula_lends_its_givens_and_rcd_grows_with_the_side() {
    let folder = Folder::new();
    let model = joined(&model_of(&run("dimacs --demo easy --numbering rcd").text()), " ");
    folder.write("f.cnf", "p cnf 999 2\n111 0\n-111 -112 0\n");
    folder
        .feed("decode --numbering rcd f.cnf", &model)
        .exits(2)
        .says("r1c1 is 3, but its given is 1");
    let cnf = feed("dimacs --numbering rcd", format!("1 {}", ". ".repeat(255))).text();
    assert!(cnf.contains("p cnf 4912 ") && clauses(&cnf)[0] == [307]);
    feed("decode --numbering rcd --size 16", joined(&model_of(&cnf), " ")).exits(0).shows("[[1, ");
}

#[test]
fn a_numbering_that_cannot_work_is_refused() {
    for (numbering, cause) in [
        ("r+c+d", "sends both"),
        ("81r+9c+d-100", "r1c1 = 1 to -9"),
        ("r*c", "not linear"),
        ("9x", "stray"),
    ] {
        run(&format!("dimacs --demo easy --numbering {numbering}")).exits(2).prints("").says(cause);
    }
}

#[test]
fn annotation_adds_comments_alone_and_explains_every_auxiliary_variable() {
    for encoding in sudoku_sat::Encoding::built_in() {
        for (input, numbering) in [("1.....2..3.....4", "dense"), ("puzzles/killer.json", "rcd")] {
            let export =
                format!("dimacs {input} --encoding {} --numbering {numbering}", encoding.name());
            let plain = run(&export).text();
            let annotated = run(&format!("{export} --annotate")).text();
            assert_eq!(clauses(&plain), clauses(&annotated));
            let highest = clauses(&plain).concat().iter().map(|lit| lit.abs()).max().unwrap();
            for variable in if numbering == "rcd" { 445 } else { 65 }..=highest {
                assert!(annotated.contains(&format!("\nc variable {variable}: ")), "{export}");
            }
        }
    }
    run("dimacs --demo easy --annotate").shows("\nc row 3 has a 7 at most once\n-169 -178 0\n");
}

#[test]
fn reducing_by_the_givens_propagates_nothing() {
    // The last cell of the row has one digit left, and keeps a variable for it.
    let cnf = run("dimacs 123............. --presolve givens").exits(0).text();
    assert!(cnf.contains("c cell r1c4 4=1\n") && cnf.contains("c cell r4c4 1="));
    run("dimacs 11.............. --presolve givens").exits(0).shows("\n49 0\n-49 0\n");
}

#[test]
fn each_learnt_clause_of_a_trace_follows_from_the_formula() {
    for flags in
        ["--demo hard", "--demo hard --encoding triads --presolve on", "--demo easy --encoding log"]
    {
        let mut judge = solver_of(&run(&format!("dimacs {flags}")).text());
        let objects = run(&format!("solve {flags} --trace --to json")).exits(0).objects();
        let learnt = Vec::from_iter(objects.iter().filter(|object| object["event"] == "learn"));
        assert!(!learnt.is_empty() && objects.last().unwrap()["status"] == "solved", "{flags}");
        for object in learnt {
            let denial = object["clause"]
                .as_array()
                .unwrap()
                .iter()
                .map(|lit| -lit.as_i64().unwrap() as isize);
            judge.assume(&Vec::from_iter(denial.map(varisat::Lit::from_dimacs)));
            assert!(!judge.solve().unwrap());
        }
    }
}

#[test]
fn a_trace_goes_to_standard_error_and_stops_at_its_limit() {
    let traced = run("solve --demo hard --trace --to line").exits(0);
    traced.says("decide r").says("conflict: ").says("learn clause 1: ").says("backjump from level");
    let cut_short =
        run("solve --demo easy --trace --trace-limit 1 --to line").exits(0).prints(SOLUTION);
    cut_short.says("r1c3 = 8 is given\nthe trace stops here");
    run(&format!("solve {NO_SOLUTION} --trace")).exits(1).prints("unsolvable").says("conflict");
}

#[test]
fn prolog_and_the_calculator_get_their_forms_and_we_read_them_back() {
    run("solve 1.....2..3.....4 --to hp")
        .prints("[[ 1 2 4 3 ]\n [ 3 4 2 1 ]\n [ 4 3 1 2 ]\n [ 2 1 3 4 ]]");
    run("solve 1.....2..3.....4 --to prolog").shows(" [2, 1, 3, 4]].\n");
    run(&format!("solve {NO_SOLUTION} --to prolog")).exits(1).prints("unsolvable.");
    for form in ["hp", "prolog"] {
        assert_eq!(puzzle(&run(&format!("show {EXAMPLE} --to {form}")).text()), puzzle(EXAMPLE));
    }
}

#[test]
#[ignore = "needs SWI-Prolog"]
fn the_prolog_module_solves_shows_and_talks() {
    let prolog = |goal: &str, input: &str| {
        let folder = std::path::Path::new(BINARY).parent().unwrap().display();
        let mut swipl = command("swipl --on-warning=status --on-error=status -t halt -g");
        swipl.arg(goal).arg("bindings/prolog/sudoku_sat.pl");
        swipl.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        Run::of(swipl, input)
    };
    let term = "[[1,x,x,x],[x,x,2,x],[x,3,x,x],[x,x,x,4]]";
    prolog("check", "").exits(0);
    prolog(&format!("solve({term}, S), print(S), nl"), "")
        .exits(0)
        .prints("[[1,2,4,3],[3,4,2,1],[4,3,1,2],[2,1,3,4]]");
    prolog("\\+ solve([[1,2,x,x],[x,x,3,x],[x,x,x,4],[x,x,x,x]], _)", "").exits(0);
    prolog("catch(solve([[1,2],[3]], _), error(sudoku_sat(_), _), writeln(refused))", "")
        .prints("refused");
    prolog(&format!("show({term})"), "").exits(0).shows("| 1 x | x x |");
    prolog("sudoku", &format!("{term}.\n")).exits(0).shows("Please enter").shows("| 1 2 | 4 3 |");
}

#[test]
fn compare_gives_each_run_and_outlives_a_missing_solver() {
    let compare = "compare 1.....2..3.....4 12....3....4.... --encodings minimal,log --solvers";
    let rows = run(&format!("{compare} varisat,batsat --each --to json")).exits(0).objects();
    assert_eq!(rows.len(), 8);
    assert!(
        rows[1]["status"] == "solved"
            && rows[1]["conflicts"].is_u64()
            && rows[7]["status"] == "unsolvable"
    );
    let csv = run(&format!("{compare} no-such-solver,varisat --each"))
        .exits(2)
        .says("no-such-solver")
        .out;
    assert!(csv.starts_with("puzzle,encoding,solver,status,") && csv.lines().count() == 5);
    let figures =
        run(&format!("{compare} false,varisat --to json")).exits(2).says("left out").objects();
    assert!(figures.len() == 2 && figures.iter().all(|pair| pair["solver"] == "varisat"));
}

#[test]
fn a_time_out_counts_against_every_figure() {
    let flags = "--encodings minimal --solvers batsat --timeout 0.2 --to json";
    let figures = &feed(&format!("compare - {flags}"), pigeonholes()).objects()[0];
    assert!(
        figures["timeouts"] == 1 && figures["par2_ms"] == 400.0 && figures["conflicts"].is_null()
    );
    assert!(figures["median_ms"].as_f64().unwrap() >= 200.0);
}
