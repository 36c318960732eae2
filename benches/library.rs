//! Criterion benchmarks: every encoding on every sample set, sums, the tuned routes, and generating.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use std::time::Duration;
use sudoku_sat::dimacs::Export;
use sudoku_sat::{
    Backend, Encoding, Generator, Kind, Outcome, Puzzle, Reader, Rules, Shape, Solver,
};

/// Each set's name, its puzzles, and how many equivalent ones to make of them.
const SETS: [(&str, &str, usize); 5] = [
    ("easy", include_str!("../puzzles/easy.txt"), 20),
    ("hard", include_str!("../puzzles/hard.txt"), 20),
    ("17-clue", include_str!("../puzzles/17-clue.pl"), 20),
    ("16x16", include_str!("../puzzles/16x16.txt"), 3),
    ("25x25", include_str!("../puzzles/25x25.txt"), 2),
];

const PATTERN: &str = include_str!("../puzzles/pattern.txt");

/// Enough 9x9 puzzles to keep the vector lanes full.
const BULK: usize = 1000;

fn permuted(text: &str, count: usize) -> Vec<Puzzle> {
    let puzzles: Vec<Puzzle> =
        Reader::new(text.as_bytes()).map(|record| record.unwrap().puzzle).collect();
    let copies = puzzles.iter().cycle().zip(0..).take(count);
    copies.map(|(puzzle, seed)| puzzle.permuted(seed).unwrap()).collect()
}

fn bench_solvers<'a>(
    criterion: &mut Criterion,
    name: &str,
    puzzles: &[Puzzle],
    solvers: impl IntoIterator<Item = (&'a str, Solver)>,
) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    for (name, solver) in solvers {
        group.bench_function(name, |bencher| {
            let is_solved = |outcome| matches!(outcome, Ok(Outcome::Solved(_)));
            bencher.iter(|| assert!(solver.solve_all(puzzles).into_iter().all(is_solved)));
        });
    }
}

/// Makes the clauses and writes them as DIMACS.
fn export(criterion: &mut Criterion) {
    for (name, text, _) in SETS {
        let (mut group, puzzle) =
            (criterion.benchmark_group(format!("export/{name}")), permuted(text, 1).remove(0));
        for encoding in Encoding::built_in() {
            let export = Export::new().encoding(encoding.clone());
            group.bench_function(encoding.name(), |bencher| {
                bencher.iter(|| export.write(&puzzle, std::io::sink()).unwrap());
            });
        }
    }
}

/// Encodes the full formula, and solves it with varisat.
fn solve(criterion: &mut Criterion) {
    for (name, text, count) in SETS {
        // Above 9x9, a code can take minutes for one puzzle.
        let is_feasible = |encoding: &&Encoding| {
            !name.contains('x') || !["log", "order"].contains(&encoding.name())
        };
        let solvers = Encoding::built_in().filter(is_feasible).map(|encoding| {
            (encoding.name(), Solver::new().encoding(encoding.clone()).presolve(false))
        });
        bench_solvers(criterion, &format!("solve/{name}"), &permuted(text, count), solvers);
    }
}

/// The same, for killers with each style of sums.
fn sums(criterion: &mut Criterion) {
    let generator = Generator::new(Rules::new(Shape::CLASSIC), 1).kind(Kind::Killer);
    let killers = Vec::from_iter(generator.generate(0..5).into_iter().map(|made| made.unwrap().0));
    let solvers = ["auto", "sets", "automaton", "totalizer", "adder"].map(|style| {
        let text = format!("sums = '{style}'\n{}", Encoding::built_in_text("extended").unwrap());
        (style, Solver::new().encoding(Encoding::from_toml(style, &text).unwrap()).presolve(false))
    });
    bench_solvers(criterion, "sums/killer", &killers, solvers);
}

fn routes(criterion: &mut Criterion) {
    for (name, text, _) in &SETS[..3] {
        let solvers = [
            ("bitboard", Backend::Bitboard),
            ("varisat", Backend::Varisat),
            ("logic", Backend::Logic),
        ];
        let solvers = solvers.map(|(name, backend)| (name, Solver::new().backend(backend)));
        bench_solvers(criterion, &format!("route/{name}"), &permuted(text, BULK), solvers);
    }
}

/// Each iteration makes the next member of a series, so the time is a mean over many puzzles.
fn generate(criterion: &mut Criterion) {
    let plain = || Generator::new(Rules::new(Shape::CLASSIC), 1);
    let pattern: Puzzle = PATTERN.parse().unwrap();
    let mut orders = vec![
        ("22 clues".into(), plain().clues(22..=22)),
        ("36 clues".into(), plain().clues(36..=36)),
        ("19 clues".into(), plain().clues(19..=19)),
        ("24-cell pattern".into(), plain().pattern(pattern.givens().clone())),
        ("rating 4.0-4.5".into(), plain().rating(4.0..=4.5)),
    ];
    for kind in [Kind::Killer, Kind::Jigsaw, Kind::Thermo, Kind::Arrow, Kind::Kropki] {
        orders.push((format!("{kind:?}").to_lowercase(), plain().kind(kind)));
    }
    let mut group = criterion.benchmark_group("generate");
    for (name, generator) in orders {
        let mut members = 0..;
        let make = |member| generator.generate(member..member + 1).remove(0).unwrap();
        group.bench_function(name, |bencher| bencher.iter(|| members.next().map(make)));
    }
    group.throughput(Throughput::Elements(BULK as u64));
    group.bench_function("plain", |bencher| bencher.iter(|| plain().generate(0..BULK as u64)));
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    targets = export, solve, sums, routes, generate
}
criterion_main!(benches);
