//! Runs the binary, and holds the puzzles and the brute force that many tests share.

use serde_json::Value;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;
use sudoku_sat::{DigitSet, Grid, Puzzle, Reader, Shape};

pub const BINARY: &str = env!("CARGO_BIN_EXE_sudoku-sat");

pub const EXAMPLE: &str =
    "..81..5..96..8.....5..36.98..7.69.12..68.73..81.45.6..42.67..8.....4..63..5..87..";
pub const SOLUTION: &str =
    "378194526964285137152736498547369812296817354813452679421673985789541263635928741";
pub const TWO_SOLUTIONS: &str = ".....1..1.43.31.";
pub const NO_SOLUTION: &str = "12....3....4....";
pub const EMPTY_4X4: &str = "................";

/// Only a hang lasts this long.
const HANG: Duration = Duration::from_secs(1800);

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(command: Command, input: impl Into<Vec<u8>>) -> Run {
        let mut command = assert_cmd::Command::from_std(command);
        let output = command.write_stdin(input).timeout(HANG).output().expect("the program runs");
        let [out, err] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Run { code: output.status.code().expect("the program was not killed"), out, err }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Run {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, out: &str) -> Run {
        assert_eq!(self.out.trim_end(), out.trim_end(), "{}", self.err);
        self
    }

    #[track_caller]
    pub fn shows(self, part: &str) -> Run {
        assert!(self.out.contains(part), "expected {part:?} in {}", self.out);
        self
    }

    #[track_caller]
    pub fn says(self, part: &str) -> Run {
        assert!(self.err.contains(part), "expected {part:?} in {:?}", self.err);
        self
    }

    /// The output of a run that must succeed.
    #[track_caller]
    pub fn text(self) -> String {
        self.exits(0).out
    }

    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A command line, split as a shell would.
pub fn command(line: &str) -> Command {
    let words = shlex::split(line).unwrap();
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]);
    command
}

pub fn tool(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(shlex::split(arguments).unwrap());
    command
}

pub fn run(arguments: &str) -> Run {
    feed(arguments, "")
}

pub fn feed(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    Run::of(tool(arguments), input)
}

/// A temporary folder to run commands in.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Folder {
        std::fs::write(self.path().join(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        read(self.path().join(name))
    }

    /// The files in it and in its folders, hidden ones too, in order.
    pub fn files(&self) -> Vec<String> {
        fn within(folder: &Path) -> Vec<String> {
            let mut files = Vec::new();
            for entry in folder.read_dir().unwrap().map(Result::unwrap) {
                let name = entry.file_name().into_string().unwrap();
                if entry.path().is_dir() {
                    files.extend(within(&entry.path()).iter().map(|file| format!("{name}/{file}")));
                } else {
                    files.push(name);
                }
            }
            files.sort();
            files
        }
        within(self.path())
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: &str) -> Run {
        self.start(tool(arguments), input)
    }

    pub fn start(&self, mut command: Command, input: &str) -> Run {
        command.current_dir(self.path());
        Run::of(command, input)
    }
}

pub fn read(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

pub fn gzipped(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut encoder, bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

#[track_caller]
pub fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

pub fn puzzles(text: &str) -> Vec<Puzzle> {
    Reader::new(text.as_bytes()).map(|record| record.unwrap().puzzle).collect()
}

/// Waits for something that another process does.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    for _ in 0..3000 {
        if has_happened() {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("never saw {what}");
}

/// A full grid whose rows are shifts of each other.
pub fn pattern(shape: Shape) -> Grid {
    let (rows, columns) = shape.block().unwrap();
    let digit = |cell: sudoku_sat::Cell| {
        ((cell.row % rows * columns + cell.row / rows + cell.column) % shape.digit_count()) as u16
            + 1
    };
    Grid::from_digits(shape, shape.cells().map(digit).collect()).unwrap()
}

/// A solvable puzzle in which each cell is given with this chance.
pub fn random_puzzle(shape: Shape, percent: u8, seed: u64) -> Puzzle {
    let full = Puzzle::new(pattern(shape)).permuted(seed).unwrap();
    let mut rng = fastrand::Rng::with_seed(seed);
    let keep = |&digit: &u16| if rng.u8(..100) < percent { digit } else { 0 };
    Puzzle::new(
        Grid::from_digits(shape, full.givens().digits().iter().map(keep).collect()).unwrap(),
    )
}

pub fn empty_grid(side: usize) -> String {
    sudoku_sat::Form::Grid.write(&Grid::empty(Shape::for_side(side).unwrap()))
}

/// A 16x16 in which 15 cells of a row share 14 digits. Under the `minimal` encoding, with no
/// presolve, its formula loads at once and would take a SAT solver far longer than any test.
pub fn pigeonholes() -> String {
    let mut marks = vec![DigitSet::up_to(16); 256];
    marks[..15].fill(DigitSet::up_to(14));
    Puzzle::new(Grid::empty(Shape::for_side(16).unwrap()))
        .with_pencilmarks(marks)
        .unwrap()
        .to_json()
}

/// Every solution of a small puzzle with regular blocks, by plain backtracking.
pub fn brute_force(givens: &Grid) -> Vec<Grid> {
    fn fill(grid: &mut Grid, givens: &Grid, index: usize, found: &mut Vec<Grid>) {
        let shape = grid.shape();
        let (rows, columns) = shape.block().unwrap();
        let Some(cell) = shape.cells().nth(index) else { return found.push(grid.clone()) };
        let sees = |other: sudoku_sat::Cell| {
            other.row == cell.row
                || other.column == cell.column
                || (other.row / rows, other.column / columns)
                    == (cell.row / rows, cell.column / columns)
        };
        for digit in 1..=shape.digit_count() as u16 {
            let is_taken = |(other, placed)| other != cell && placed == digit && sees(other);
            if givens.get(cell).is_none_or(|given| given == digit) && !grid.filled().any(is_taken) {
                grid.set(cell, Some(digit));
                fill(grid, givens, index + 1, found);
            }
        }
        grid.set(cell, givens.get(cell));
    }
    let mut found = Vec::new();
    fill(&mut givens.clone(), givens, 0, &mut found);
    found
}

pub static ALL_4X4_GRIDS: LazyLock<Vec<Grid>> =
    LazyLock::new(|| brute_force(puzzle(EMPTY_4X4).givens()));
