//! A client of the library's work: solving, exporting, explaining and generating.

use super::{UNIQUE, UNIQUE_SOLUTION, signatures};
use crate::support::{EMPTY_4X4, EXAMPLE, NO_SOLUTION, SOLUTION, TWO_SOLUTIONS, puzzle, read};
use std::ops::Range;
use std::time::Duration;
use sudoku_sat::dimacs::{Export, Legend};
use sudoku_sat::*;

fn grid(text: &str) -> Grid {
    puzzle(text).givens().clone()
}

/// Clients match these three with no wildcard, so they may not gain a variant.
const _: fn(Outcome, Count, Uniqueness) = |outcome, count, uniqueness| {
    let (Outcome::Solved(_) | Outcome::Unsolvable | Outcome::Unknown) = outcome;
    let (Count::Exactly(_) | Count::AtLeast(_) | Count::Unknown) = count;
    let (Uniqueness::Unique(_)
    | Uniqueness::Multiple(_, _)
    | Uniqueness::Unsolvable
    | Uniqueness::Unknown) = uniqueness;
};

#[test]
fn solving_and_counting() {
    type Listing = (Vec<Grid>, Count);
    type Outcomes = Vec<Result<Outcome, Error>>;
    signatures! {
        solve => fn(&Puzzle) -> Result<Outcome, Error>;
        Solver::new => fn() -> Solver;
        Solver::backend => fn(Solver, Backend) -> Solver;
        Solver::encoding => fn(Solver, Encoding) -> Solver;
        Solver::presolve => fn(Solver, bool) -> Solver;
        Solver::timeout => fn(Solver, Duration) -> Solver;
        Solver::solve => fn(&Solver, &Puzzle) -> Result<Outcome, Error>;
        Solver::solve_all => fn(&Solver, &[Puzzle]) -> Outcomes;
        Solver::count => fn(&Solver, &Puzzle, u64) -> Result<Count, Error>;
        Solver::solutions => fn(&Solver, &Puzzle, u64) -> Result<Listing, Error>;
    }
    let (solver, solved) = (Solver::new(), Outcome::Solved(grid(SOLUTION)));
    assert_eq!(solve(&puzzle(EXAMPLE)).unwrap(), solved);
    let outcomes = solver.solve_all(&[puzzle(NO_SOLUTION), puzzle(EXAMPLE)]);
    let outcomes = Vec::from_iter(outcomes.into_iter().map(Result::unwrap));
    assert_eq!(outcomes, [Outcome::Unsolvable, solved]);
    assert_eq!(solver.count(&puzzle(EMPTY_4X4), 289).unwrap(), Count::Exactly(288));
    assert_eq!(solver.count(&puzzle(EMPTY_4X4), 288).unwrap(), Count::AtLeast(288));
    let listing = solver.solutions(&puzzle(UNIQUE), 2).unwrap();
    assert_eq!(listing, (vec![grid(UNIQUE_SOLUTION)], Count::Exactly(1)));
    let counts = [Count::Exactly(2), Count::AtLeast(2), Count::Unknown];
    assert_eq!(counts.map(|count| count.to_string()), ["2", "2+", "unknown"]);
}

#[test]
fn running_out_of_time_is_an_answer_where_there_is_one_for_it() {
    let hurried = Solver::new().backend(Backend::Varisat).presolve(false).timeout(Duration::ZERO);
    let example = puzzle(EXAMPLE);
    assert_eq!(hurried.solve(&example).unwrap(), Outcome::Unknown);
    assert_eq!(hurried.count(&example, 2).unwrap(), Count::Unknown);
    assert_eq!(hurried.uniqueness(&example).unwrap(), Uniqueness::Unknown);
    assert!(matches!(hurried.minimize(&example), Err(Error::GaveUp(_))));
}

#[test]
fn backends() {
    for (name, backend) in [
        ("auto", Backend::Auto),
        ("bitboard", Backend::Bitboard),
        ("logic", Backend::Logic),
        ("varisat", Backend::Varisat),
        ("batsat", Backend::Batsat),
    ] {
        assert_eq!((name.parse(), backend.to_string()), (Ok(backend.clone()), name.into()));
        let outcome = Solver::new().backend(backend).solve(&puzzle(EXAMPLE)).unwrap();
        assert_eq!(outcome, Outcome::Solved(grid(SOLUTION)));
    }
    assert_eq!(Backend::default(), Backend::Auto);
    let external: ExternalSolver = "no-such-solver --quiet".parse().unwrap();
    assert_eq!(external.to_string(), "no-such-solver --quiet");
    assert_eq!("no-such-solver --quiet".parse(), Ok(Backend::External(external.clone())));
    let solver = Solver::new().backend(Backend::External(external)).presolve(false);
    assert!(matches!(solver.solve(&puzzle(UNIQUE)), Err(Error::Solver(_))));
}

#[test]
fn setting() {
    signatures! {
        Solver::uniqueness => fn(&Solver, &Puzzle) -> Result<Uniqueness, Error>;
        Solver::true_candidates => fn(&Solver, &Puzzle) -> Result<Vec<DigitSet>, Error>;
        Solver::why_unsolvable => fn(&Solver, &Puzzle) -> Result<Option<Reason>, Error>;
        Solver::minimize => fn(&Solver, &Puzzle) -> Result<Puzzle, Error>;
    }
    let solver = Solver::new();
    let [one, two, none] = [UNIQUE, TWO_SOLUTIONS, NO_SOLUTION].map(puzzle);
    assert_eq!(solver.uniqueness(&one).unwrap(), Uniqueness::Unique(grid(UNIQUE_SOLUTION)));
    assert!(matches!(solver.uniqueness(&two), Ok(Uniqueness::Multiple(a, b)) if a != b));
    assert_eq!(solver.uniqueness(&none).unwrap(), Uniqueness::Unsolvable);
    let candidates = solver.true_candidates(&two).unwrap();
    assert_eq!(candidates[..2], [DigitSet::from_iter([2, 3]), DigitSet::single(4)]);

    assert_eq!(solver.why_unsolvable(&one).unwrap(), None);
    let Reason { givens, pencilmarks, rules, is_minimal, .. } =
        solver.why_unsolvable(&none).unwrap().unwrap();
    assert_eq!(givens, [(Cell::new(0, 0), 1_u16), (Cell::new(0, 1), 2), (Cell::new(1, 2), 3)]);
    assert_eq!((pencilmarks, rules, is_minimal), (Vec::<Cell>::new(), Vec::<Rule>::new(), true));

    assert_eq!(solver.minimize(&puzzle(UNIQUE_SOLUTION)).unwrap(), puzzle("......21.3...1.4"));
    assert!(matches!(solver.minimize(&two), Err(Error::SeveralSolutions)));
    assert!(matches!(solver.minimize(&none), Err(Error::NoSolution)));
}

#[test]
fn generating() {
    type Generated = Vec<Result<(Puzzle, Grid), Error>>;
    signatures! {
        Generator::new => fn(Rules, u64) -> Generator;
        Generator::symmetry => fn(Generator, Symmetry) -> Generator;
        Generator::grade => fn(Generator, Grade) -> Generator;
        Generator::generate => fn(&Generator, Range<u64>) -> Generated;
    }
    assert_eq!(Symmetry::default(), Symmetry::None);
    for symmetry in [Symmetry::None, Symmetry::Rotational, Symmetry::Mirror] {
        let generator = Generator::new(Rules::new(Shape::CLASSIC), 1);
        let generator = generator.symmetry(symmetry).grade(Grade::Easy);
        let (second, solution) = generator.generate(0..2).remove(1).unwrap();
        assert_eq!(generator.generate(1..2).remove(0).unwrap().0, second);
        assert_eq!(Solver::new().uniqueness(&second).unwrap(), Uniqueness::Unique(solution));
    }
}

#[test]
fn explaining() {
    signatures! {
        explain => fn(&Puzzle) -> Result<Explanation<'_>, Error>;
        Technique::grade => fn(Technique) -> Grade;
    }
    let last_move = puzzle("124334214312213.");
    let mut explanation = explain(&last_move).unwrap();
    assert_eq!(explanation.solution(), &grid(UNIQUE_SOLUTION));
    let Step { technique, placed, eliminated, cells, places, text, .. } =
        explanation.next().unwrap().unwrap();
    assert_eq!((technique, placed), (Technique::SinglePosition, vec![(Cell::new(3, 3), 4_u16)]));
    assert_eq!((eliminated, cells), (Vec::<(Cell, Digit)>::new(), Vec::<Cell>::new()));
    assert!(matches!(places[..], [(House { kind: HouseKind::Block, number: 3_usize, .. }, 4_u16)]));
    assert!(String::as_str(&text).contains("r4c4"));
    assert!(explanation.next().is_none());
}

#[test]
fn techniques_keep_their_names_and_grades() {
    let table = [
        (Technique::SinglePosition, "single position", Grade::Easy, "easy"),
        (Technique::SingleCandidate, "single candidate", Grade::Easy, "easy"),
        (Technique::Pointing, "pointing", Grade::Medium, "medium"),
        (Technique::Claiming, "claiming", Grade::Medium, "medium"),
        (Technique::NakedTuple(2), "naked pair", Grade::Hard, "hard"),
        (Technique::HiddenTuple(3), "hidden triple", Grade::Hard, "hard"),
        (Technique::XWing, "X-wing", Grade::Expert, "expert"),
        (Technique::Swordfish, "swordfish", Grade::Expert, "expert"),
        (Technique::Jellyfish, "jellyfish", Grade::Expert, "expert"),
        (Technique::XyWing, "XY-wing", Grade::Expert, "expert"),
        (Technique::Chain(3), "chain", Grade::Master, "master"),
        (Technique::Chain(4), "chain", Grade::Fiendish, "fiendish"),
        (Technique::BranchingChain, "branching chain", Grade::Extreme, "extreme"),
        (Technique::Refutation, "refutation", Grade::Extreme, "extreme"),
    ];
    for (technique, name, grade, grade_name) in table {
        assert_eq!((technique.to_string(), technique.grade()), (name.into(), grade));
        assert_eq!(grade.to_string(), grade_name);
    }
    assert!(table.is_sorted_by_key(|(_, _, grade, _)| *grade));
}

#[test]
fn encodings() {
    signatures! {
        Encoding::named => fn(&str) -> Option<&'static Encoding>;
        Encoding::textbook => fn() -> &'static Encoding;
        Encoding::from_toml => fn(&str, &str) -> Result<Encoding, EncodingError>;
        Encoding::name => fn(&Encoding) -> &str;
        Encoding::description => fn(&Encoding) -> &str;
        Encoding::source => fn(&Encoding) -> &str;
    }
    let built_in: Vec<&'static Encoding> = Encoding::built_in().collect();
    let triads = Encoding::named("triads").unwrap();
    assert!(built_in.contains(&triads) && Encoding::named("no-such-encoding").is_none());
    assert!(triads.description().contains("triads") && triads.source().contains("tdoku"));
    assert_eq!(Encoding::textbook().name(), "extended");
    let stored = Encoding::from_toml("mine", &read("tests/stored/encoding.toml")).unwrap();
    let outcome = Solver::new().encoding(stored).solve(&puzzle(UNIQUE)).unwrap();
    assert_eq!(outcome, Outcome::Solved(grid(UNIQUE_SOLUTION)));
    assert!(Encoding::from_toml("mine", "clauses = 1").is_err());
}

#[test]
fn exporting_and_decoding() {
    signatures! {
        Export::new => fn() -> Export;
        Export::encoding => fn(Export, Encoding) -> Export;
        Export::presolve => fn(Export, bool) -> Export;
        Export::write => fn(&Export, &Puzzle, Vec<u8>) -> Result<(), Error>;
        Legend::read => fn(std::fs::File) -> Result<Legend, Error>;
        Legend::puzzle => fn(&Legend) -> &Puzzle;
        Legend::decode => fn(&Legend, std::fs::File) -> Result<Outcome, Error>;
    }
    let (unique, mut cnf) = (puzzle(UNIQUE), Vec::new());
    Export::default().write(&unique, &mut cnf).unwrap();
    let legend = Legend::read(&cnf[..]).unwrap();
    assert_eq!(legend.puzzle(), &unique);
    let model = read("tests/stored/format-1-full.model");
    assert_eq!(legend.decode(model.as_bytes()).unwrap(), Outcome::Solved(grid(UNIQUE_SOLUTION)));
    assert_eq!(legend.decode(&b"s UNSATISFIABLE\n"[..]).unwrap(), Outcome::Unsolvable);

    assert!(matches!(legend.decode(&b"SAT\n1 2 0\n"[..]), Err(Error::WrongModel(_))));
    assert!(matches!(Legend::read(&b"p cnf 1 1\n1 0\n"[..]), Err(Error::BadExport(_))));
    assert!(matches!(Export::new().write(&unique, &mut [0; 8][..]), Err(Error::Io(_))));
    let vast = Puzzle::new(Grid::empty(Shape::for_side(256).unwrap()));
    assert!(matches!(Export::new().write(&vast, std::io::sink()), Err(Error::FormulaTooLarge)));
}

#[test]
fn errors_that_carry_a_message_show_it() {
    for error in [Error::WrongModel, Error::BadExport, Error::Unsupported, Error::GaveUp] {
        assert!(error(String::from("the cause")).to_string().contains("the cause"));
    }
}
