//! The ways in which a puzzle can have been written.

/// A kind of input, which is read. [`Form`](crate::Form) is a kind of output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Syntax {
    /// A bracketed matrix: Prolog, Python, numpy, MiniZinc
    #[cfg_attr(feature = "cli", value(aliases = ["matrix", "prolog"]))]
    Term,
    /// One puzzle to a line, also as a column of a CSV file
    #[cfg_attr(feature = "cli", value(aliases = ["sdm", "pencilmark"]))]
    Line,
    /// One row to a line: drawn, or saved from a spreadsheet
    #[cfg_attr(feature = "cli", value(aliases = ["sdk", "ss", "spreadsheet"]))]
    Grid,
    /// JSON objects and arrays
    Json,
    /// f-puzzles: its JSON, a link, or the packed value
    #[cfg_attr(feature = "cli", value(name = "fpuzzles", alias = "f-puzzles"))]
    FPuzzles,
    /// OpenSudoku XML
    #[cfg_attr(feature = "cli", value(alias = "opensudoku"))]
    Xml,
    /// Givens as DIMACS unit clauses, in the rcd numbering
    #[cfg_attr(feature = "cli", value(aliases = ["cnf", "rcd"]))]
    Dimacs,
    /// Interactive Sudoku Solver: its text, or a link
    Iss,
    /// SudokuMaker: a link, or its JSON
    #[cfg_attr(feature = "cli", value(name = "sudokumaker"))]
    SudokuMaker,
    /// SudokuPad's own links, scl and ctc
    #[cfg_attr(feature = "cli", value(name = "sudokupad", aliases = ["scl", "ctc"]))]
    SudokuPad,
    /// Facts of ASP or Prolog, such as initial(1,4,7).
    #[cfg_attr(feature = "cli", value(aliases = ["asp", "lp"]))]
    Facts,
}
