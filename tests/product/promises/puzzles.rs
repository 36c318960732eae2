//! A client of the library's puzzles: building, checking, reading and writing them.

use super::{UNIQUE, UNIQUE_SOLUTION, signatures};
use crate::support::{EXAMPLE, SOLUTION, puzzle};
use std::sync::Arc;
use sudoku_sat::*;

const CORNER: Cell = Cell::new(0, 0);

#[test]
fn cells_and_shapes() {
    signatures! {
        Cell::new => fn(usize, usize) -> Cell;
        Shape::for_side => fn(usize) -> Result<Shape, PuzzleError>;
        Shape::with_blocks => fn(usize, usize) -> Result<Shape, PuzzleError>;
        Shape::side => fn(Shape) -> usize;
        Shape::block => fn(Shape) -> Option<(usize, usize)>;
        Shape::cell_count => fn(Shape) -> usize;
        Shape::contains => fn(Shape, Cell) -> bool;
    }
    let cell = Cell { row: 1_usize, column: 2_usize };
    assert_eq!((cell.to_string(), String::from(cell)), ("r2c3".into(), "r2c3".into()));
    assert_eq!("r2c3".parse(), Ok(cell));
    assert!(cell < Cell::new(2, 0));

    let shape = Shape::for_side(6).unwrap();
    assert_eq!((shape.side(), shape.block(), shape.cell_count()), (6, Some((2, 3)), 36));
    assert_eq!((shape.to_string(), shape.cells().nth(8)), ("6x6".into(), Some(cell)));
    assert!(shape.contains(cell) && !shape.contains(Cell::new(0, 6)));
    assert_eq!(Shape::with_blocks(3, 3), Ok(Shape::CLASSIC));
    assert!(Shape::for_side(MAX_SIDE).is_ok());
    assert_eq!(MAX_SIDE, 256_usize);
}

#[test]
fn digit_sets() {
    signatures! {
        DigitSet::up_to => fn(usize) -> DigitSet;
        DigitSet::single => fn(u16) -> DigitSet;
        DigitSet::contains => fn(&DigitSet, Digit) -> bool;
        DigitSet::len => fn(&DigitSet) -> usize;
        DigitSet::is_empty => fn(&DigitSet) -> bool;
    }
    let odd = DigitSet::from_iter([3, 1]);
    assert!(odd.contains(3) && !odd.contains(2) && odd.len() == 2 && DigitSet::EMPTY.is_empty());
    // The iterator outlives its set.
    let digits = (DigitSet::up_to(4) & !odd | DigitSet::single(256)).iter();
    assert_eq!((digits.clone().count(), Vec::from_iter(digits)), (3, vec![2, 4, 256]));
}

#[test]
fn grids() {
    signatures! {
        Grid::empty => fn(Shape) -> Grid;
        Grid::from_digits => fn(Shape, Vec<Digit>) -> Result<Grid, PuzzleError>;
        Grid::shape => fn(&Grid) -> Shape;
        Grid::digits => fn(&Grid) -> &[Digit];
        Grid::get => fn(&Grid, Cell) -> Option<Digit>;
        Grid::set => fn(&mut Grid, Cell, Option<Digit>);
        Grid::is_full => fn(&Grid) -> bool;
    }
    let mut grid = Grid::empty(Shape::for_side(4).unwrap());
    grid.set(CORNER, Some(3));
    assert_eq!((grid.get(CORNER), grid.get(Cell::new(0, 1))), (Some(3), None));
    assert_eq!(Vec::from_iter(grid.filled()), [(CORNER, 3)]);
    assert_eq!(grid.rows().next(), Some(&[3, 0, 0, 0][..]));
    assert!(!grid.is_full());
    assert_eq!(Grid::from_digits(grid.shape(), grid.digits().to_vec()).as_ref(), Ok(&grid));
    assert!(Grid::from_digits(grid.shape(), vec![5; 16]).is_err());
}

#[test]
fn puzzles_and_rules() {
    signatures! {
        Rules::new => fn(Shape) -> Rules;
        Rules::with_regions => fn(usize, &[Option<usize>]) -> Result<Rules, PuzzleError>;
        Rules::and => fn(Rules, Vec<Rule>) -> Result<Rules, PuzzleError>;
        Rules::shape => fn(&Rules) -> Shape;
        Rules::variants => fn(&Rules) -> &[Rule];
        Rules::region_of => fn(&Rules, Cell) -> Option<usize>;
        Rule::cells => fn(&Rule) -> Vec<Cell>;
        Puzzle::new => fn(Grid) -> Puzzle;
        Puzzle::with_rules => fn(Puzzle, Rules) -> Result<Puzzle, PuzzleError>;
        Puzzle::with_rules => fn(Puzzle, Arc<Rules>) -> Result<Puzzle, PuzzleError>;
        Puzzle::with_pencilmarks => fn(Puzzle, Vec<DigitSet>) -> Result<Puzzle, PuzzleError>;
        Puzzle::shape => fn(&Puzzle) -> Shape;
        Puzzle::givens => fn(&Puzzle) -> &Grid;
        Puzzle::pencilmarks => fn(&Puzzle) -> Option<&[DigitSet]>;
        Puzzle::rules => fn(&Puzzle) -> &Rules;
        Puzzle::permuted => fn(&Puzzle, u64) -> Option<Puzzle>;
    }
    let plain = puzzle(UNIQUE);
    assert_eq!(plain.rules(), &Rules::new(plain.shape()));
    assert_eq!(plain.rules().region_of(Cell::new(2, 1)), Some(2));
    assert_eq!(plain.permuted(1).unwrap().givens().filled().count(), 4);
    assert!(plain.clone().with_rules(Rules::new(Shape::CLASSIC)).is_err());
    assert!(Rules::new(plain.shape()).and([Rule::Odd { cell: Cell::new(4, 0) }]).is_err());

    let marks = vec![DigitSet::up_to(3); 16];
    assert_eq!(plain.pencilmarks(), None);
    assert_eq!(plain.with_pencilmarks(marks.clone()).unwrap().pencilmarks(), Some(&marks[..]));

    let columns = Vec::from_iter((0..16).map(|index| Some(index % 4)));
    let jigsaw = Rules::with_regions(4, &columns).unwrap();
    assert_eq!((jigsaw.shape().block(), jigsaw.region_of(Cell::new(2, 1))), (None, Some(1)));
}

#[test]
fn checking() {
    signatures! {
        Puzzle::check => fn(&Puzzle, &Grid) -> Result<(), Violation>;
        Puzzle::violations => fn(&Puzzle, &Grid) -> Vec<Violation>;
        Puzzle::conflicts => fn(&Puzzle, &Grid) -> Vec<Violation>;
        Puzzle::check_move => fn(&Puzzle, &Grid, Cell, Digit) -> Result<(), Violation>;
        Violation::cells => fn(&Violation) -> &[Cell];
    }
    let (plain, full) = (puzzle(UNIQUE), puzzle(UNIQUE_SOLUTION));
    let (start, solution, cell) = (plain.givens(), full.givens(), Cell::new(0, 1));
    assert_eq!(plain.check(solution), Ok(()));
    assert_eq!(plain.check(start), Err(Violation::Empty { cell }));
    assert_eq!((plain.violations(start).len(), plain.conflicts(start).len()), (12, 0));
    let wrong_size = Violation::WrongSize { found: Shape::CLASSIC, expected: plain.shape() };
    assert_eq!(plain.check(puzzle(SOLUTION).givens()), Err(wrong_size));
    let changed = Violation::GivenChanged { cell: CORNER, given: 2, found: 1 };
    assert_eq!(puzzle("2...............").check(solution), Err(changed));

    assert_eq!(plain.check_move(start, cell, 2), Ok(()));
    assert_eq!(plain.check_move(start, cell, 5), Err(Violation::OutOfRange { side: 4 }));
    let filled = Violation::Filled { cell: CORNER, digit: 1 };
    assert_eq!(plain.check_move(start, CORNER, 2), Err(filled));
    let clash = plain.check_move(start, Cell::new(0, 2), 1).unwrap_err();
    assert!(clash.cells().contains(&CORNER));
    let Violation::Clash { cells: [_, _], digit: 1, house } = clash else { panic!("{clash}") };
    assert_eq!((house.kind, house.number, house.to_string()), (HouseKind::Row, 0, "row 1".into()));
    let kinds = [HouseKind::Row, HouseKind::Column, HouseKind::Block];
    assert_eq!(kinds.map(|kind| kind.to_string()), ["row", "column", "block"]);

    let mut marks = vec![DigitSet::up_to(4); 16];
    marks[1] = DigitSet::single(4);
    let marked = plain.clone().with_pencilmarks(marks).unwrap();
    assert_eq!(marked.check(solution), Err(Violation::NotACandidate { cell, digit: 2 }));
    let rule = Rule::Odd { cell };
    let odd = plain.clone().with_rules(plain.rules().clone().and([rule.clone()]).unwrap());
    assert_eq!(odd.unwrap().check(solution), Err(Violation::Broken { rule, cells: vec![cell] }));
}

#[test]
fn reading() {
    let text = format!("{EXAMPLE}\n{}\n", &EXAMPLE[..80]);
    let mut reader: Reader<'_> = Reader::new(text.as_bytes());
    let Record { puzzle: first, line, syntax, warnings, .. } = reader.next().unwrap().unwrap();
    assert_eq!((first, line, syntax), (puzzle(EXAMPLE), 1_u64, Syntax::Line));
    assert_eq!(warnings, Vec::<String>::new());
    let ParseError { line, column, cause, .. } = reader.next().unwrap().unwrap_err();
    assert_eq!((line, column), (Some(2_u64), Some(80_usize)));
    assert_ne!(cause, String::new());

    let mut options = ReadOptions::default();
    options.syntax = Some(Syntax::Line);
    options.shape = Some(Shape::with_blocks(3, 2).unwrap());
    options.rules = vec![Rule::AntiKing];
    let read = Reader::with_options(&[b'.'; 36][..], options).next().unwrap().unwrap().puzzle;
    assert_eq!(read.shape().block(), Some((3, 2)));
    assert_eq!(read.rules().variants(), [Rule::AntiKing]);

    for (text, syntax) in [
        (Form::Term.write(puzzle(UNIQUE).givens()), Syntax::Term),
        (Form::Grid.write(puzzle(UNIQUE).givens()), Syntax::Grid),
        (puzzle(UNIQUE).to_json(), Syntax::Json),
        (r#"{"size":4,"antiking":true}"#.into(), Syntax::FPuzzles),
        (format!(r#"<opensudoku><game data="{}"/></opensudoku>"#, "0".repeat(81)), Syntax::Xml),
    ] {
        assert_eq!(Reader::new(text.as_bytes()).next().unwrap().unwrap().syntax, syntax);
    }
}

#[test]
fn writing() {
    signatures! {
        Form::write => fn(Form, &Grid) -> String;
        Puzzle::to_json => fn(&Puzzle) -> String;
    }
    let plain = puzzle(UNIQUE);
    let term = "[[1, x, x, x],\n [x, x, 2, x],\n [x, 3, x, x],\n [x, x, x, 4]]";
    let json = r#"{"puzzle":[[1,0,0,0],[0,0,2,0],[0,3,0,0],[0,0,0,4]]}"#;
    assert_eq!((plain.givens().to_string(), plain.to_json()), (term.into(), json.into()));
    assert_eq!(Form::Term.write(plain.givens()), format!("{term}\n"));
    assert_eq!(Form::Line.write(plain.givens()), format!("{UNIQUE}\n"));
    assert!(Form::Grid.write(plain.givens()).starts_with("+-----+-----+\n| 1 x | x x |\n"));
    assert_eq!(Form::Json.write(plain.givens()), format!("{json}\n"));
    let forms = [Form::Term, Form::Line, Form::Grid, Form::Json];
    assert_eq!(forms.map(|form| form.to_string()), ["term", "line", "grid", "json"]);
}
