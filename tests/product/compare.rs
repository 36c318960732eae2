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
fn shuffled_puzzles_are_as_hard() {
    let arguments = "compare --seed 5 --encodings extended --to csv";
    run(arguments)
        .shows("encoding,solver,puzzles,variables,clauses,solved_by_propagation,")
        .shows("\nextended,varisat,84,729,12013,12,84,");
}

#[test]
fn the_plot_has_a_curve_for_each_pair() {
    let folder = Folder::new();
    folder.run("compare --demo hard --plot cactus.svg").exits(0).shows("bimander");
    assert_eq!(folder.read("cactus.svg").matches("<polyline").count(), 9);
}

#[test]
fn time_outs_are_counted() {
    let rows =
        run("compare --demo hard --encodings minimal --timeout 0.0000001 --to json").objects();
    assert_eq!(rows[0]["timeouts"], 1);
}

#[test]
fn a_solver_that_reads_no_clauses_is_refused() {
    run("compare --solvers bitboard").exits(2).says("bitboard is not one");
}
