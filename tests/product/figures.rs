//! The figures of `compare` that go into a report, and the forms that they go in.

use crate::support::*;
use serde_json::Value;

fn column<'a>(rows: &'a [Value], name: &str) -> Vec<&'a Value> {
    rows.iter().map(|row| &row[name]).collect()
}

#[test]
fn each_presolve_gets_the_rows_that_it_gets_alone() {
    let compare = "compare --demo hard --encodings minimal,extended --to json --presolve";
    let rows = run(&format!("{compare} off,givens,on,off")).exits(0).objects();
    assert_eq!(column(&rows, "presolve"), ["off", "givens", "on"].repeat(2));
    for (place, presolve) in ["off", "givens", "on"].into_iter().enumerate() {
        let alone = run(&format!("{compare} {presolve}")).exits(0).objects();
        assert_eq!(
            column(&alone, "clauses"),
            [&rows[place]["clauses"], &rows[place + 3]["clauses"]]
        );
    }
}

#[test]
fn an_encoding_that_is_too_weak_costs_only_its_own_rows() {
    let folder = Folder::new();
    let weak = read("encodings/minimal.toml").replace("at_most_one = true", "at_most_one = false");
    folder.write("weak.toml", weak);
    let compare = format!("compare {EXAMPLE} --encodings weak.toml,extended --to json");
    let rows = folder.run(&compare).exits(2).says("too weak").objects();
    assert_eq!(column(&rows, "encoding"), ["extended"]);
}

#[test]
fn the_summary_has_the_means_and_the_worst_of_the_runs() {
    let compare = format!("compare {EXAMPLE} {EMPTY_4X4} --encodings minimal --to json --solvers");
    for solver in ["batsat", "vsids", "dpll-mom"] {
        let runs = run(&format!("{compare} {solver} --each")).exits(0).objects();
        let summary = &run(&format!("{compare} {solver}")).exits(0).objects()[0];
        let counts = |name: &str| [0, 1].map(|run| runs[run][name].as_u64().unwrap());
        assert_eq!(
            summary["propagations"],
            counts("propagations").iter().sum::<u64>() as f64 / 2.0
        );
        for name in ["conflicts", "decisions"] {
            assert_eq!(summary[format!("worst_{name}")], counts(name).into_iter().max().unwrap());
        }
        assert!(summary["memory_mb"].is_null());
    }
}

#[test]
#[cfg(unix)]
fn a_solver_is_believed_about_itself_and_what_it_does_not_say_stays_empty() {
    let folder = Folder::new();
    let report = "echo 'propagations : 814 (1 /sec)'; echo 'Memory used : 1300.25 MB'";
    folder.write("solver", format!("{report}; echo 'CPU time : 0.0035 s'; echo UNSATISFIABLE"));
    let compare = format!("compare {NO_SOLUTION} --encodings minimal --solvers 'sh solver' --each");
    folder
        .run(&compare)
        .exits(0)
        .shows(",decisions,cpu_ms,memory_mb,propagations,presolve\n")
        .shows(",,,3.5,1300.25,814,off\n");
}

#[test]
#[cfg(unix)]
fn a_name_stays_text_in_markdown_and_latex() {
    let folder = Folder::new();
    folder.write("solver", "echo UNSATISFIABLE");
    let solver = r#"'sh solver --x "a|b_<i>&%\input{c}"'"#;
    let compare = format!("compare {NO_SOLUTION} --encodings log --solvers {solver} --to");
    let markdown =
        folder.run(&format!("{compare} markdown")).shows(r"a\|b\_&lt;i&gt;&amp;%\\input{c} |");
    let cells = |line: &str| line.replace(r"\|", "").matches('|').count() - 1;
    assert_eq!(Vec::from_iter(markdown.text().lines().map(cells)), [19; 3]);
    folder
        .run(&format!("{compare} latex"))
        .shows(&format!("\\begin{{tabular}}{{ll{}}}\n", "r".repeat(17)))
        .shows(r"-{}-x a\textbar{}b\_\textless{}i\textgreater{}\&\%\textbackslash{}input\{c\} & ")
        .shows(r"(0.0\%)");
    folder.run(&format!("{compare} latex --each")).exits(2).says("CSV or JSON");
}

#[test]
#[ignore = "needs minisat, picosat, cadical, cryptominisat5 and z3"]
fn real_solvers_give_every_figure() {
    let solvers = "minisat,picosat,cadical,cryptominisat5,z3";
    let compare = format!("compare --demo hard --encodings minimal --solvers {solvers} --to json");
    let rows = run(&compare).exits(0).objects();
    assert_eq!(rows.len(), 5);
    let easy = format!("compare {SOLUTION} --encodings extended --solvers {solvers} --to json");
    assert_eq!(column(&run(&easy).exits(0).objects(), "worst_conflicts"), [0; 5]);
    for row in rows {
        for name in ["cpu_ms", "propagations", "worst_conflicts", "worst_decisions"] {
            assert!(row[name].as_f64() > Some(0.0), "{name} in {row}");
        }
        // A small, quick solver may end before it is seen, but those that report are always known.
        assert!(row["solver"] != "minisat" || row["memory_mb"].as_f64() > Some(1.0), "{row}");
    }
}
