//! `compare`.

use crate::support::*;

#[test]
fn the_built_in_sample_shows_what_each_encoding_propagates() {
    let rows =
        run("compare --to json --encodings minimal,extended,triads --solvers varisat,batsat")
            .exits(0)
            .objects();
    let column = |name: &str| rows.iter().map(|row| row[name].clone()).collect::<Vec<_>>();
    assert_eq!(column("solver"), ["varisat", "batsat"].repeat(3));
    assert_eq!(column("puzzles"), [84; 6]);
    assert_eq!(column("variables"), [729, 729, 729, 729, 1215, 1215]);
    // Twelve of the sample need only singles, and twelve more only locked candidates besides.
    assert_eq!(column("solved_by_propagation"), [0, 0, 12, 12, 24, 24]);
    assert!(rows[0]["conflicts"].is_null() && rows[1]["conflicts"].as_f64().unwrap() > 0.0);
}

#[test]
fn shuffled_puzzles_propagate_alike_but_are_searched_differently() {
    let decisions = |flags: &str| {
        let arguments =
            format!("compare --encodings extended,minimal --solvers batsat --to json {flags}");
        let rows = run(&arguments).exits(0).objects();
        let sizes = ["variables", "clauses", "solved_by_propagation", "solved_by_probing"];
        assert_eq!(sizes.map(|name| rows[0][name].as_u64().unwrap()), [729, 12013, 12, 84]);
        rows[1]["decisions"].as_f64().unwrap()
    };
    let shuffled = decisions("--seed 5");
    assert_eq!(decisions("--seed 5"), shuffled);
    assert_ne!(decisions(""), shuffled);
}

#[test]
fn the_plot_has_a_curve_for_each_pair_and_a_point_for_each_puzzle() {
    let folder = Folder::new();
    folder.run(&format!("compare {EXAMPLE} {TWO_SOLUTIONS} --plot cactus.svg")).exits(0);
    let plot = folder.read("cactus.svg");
    let curves = plot.split("<polyline points=\"").skip(1);
    let points = curves.map(|rest| rest.split('"').next().unwrap().matches(',').count());
    assert_eq!(Vec::from_iter(points), [2; 13]);
    assert!(plot.contains(">bimander, varisat<"));
}

/// No machine could finish this search, so it does not matter how far the limit lets it get.
#[test]
fn a_search_that_is_cut_short_is_counted_as_a_time_out() {
    let arguments =
        "compare - --encodings minimal --solvers varisat,batsat --timeout 0.01 --to json";
    let rows = feed(arguments, pigeonholes()).exits(0).objects();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["timeouts"])), [1, 1]);
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["par2_ms"])), [20.0, 20.0]);
    let runs = feed(&format!("{arguments} --each"), pigeonholes()).exits(0).objects();
    assert_eq!(Vec::from_iter(runs.iter().map(|run| &run["status"])), ["timeout"; 2]);
}

#[test]
fn a_solver_that_reads_no_clauses_is_refused() {
    run("compare --solvers bitboard").exits(2).says("bitboard is not one");
}
