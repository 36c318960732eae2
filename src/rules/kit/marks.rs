//! The words in which a rule draws itself. They name cells and shapes; `draw` does the geometry.

use crate::grid::{Cell, Digit, Shape};

/// Red, green and blue, as `0xrrggbb`. A byte above those is its transparency.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Colour(pub u32);

impl Colour {
    pub const BLACK: Colour = Colour(0x000000);
    pub const WHITE: Colour = Colour(0xffffff);
    pub const GREY: Colour = Colour(0xcccccc);
    pub const DARK_GREY: Colour = Colour(0x808080);
    pub const BLUE: Colour = Colour(0x9ad2fa);
    pub const TEAL: Colour = Colour(0x63d1cb);
    pub const YELLOW: Colour = Colour(0xf7dc5c);
    pub const PEACH: Colour = Colour(0xffb88f);
    pub const PINK: Colour = Colour(0xf7b6c2);
    pub const LILAC: Colour = Colour(0xbfb0f5);
    pub const BROWN: Colour = Colour(0xcfae84);
    pub const DARK_BLUE: Colour = Colour(0x4f7fd9);
    pub const GREEN: Colour = Colour(0x6fd98a);
    pub const PURPLE: Colour = Colour(0xe39af0);

    /// Reads `#rrggbb` or `#rrggbbaa`.
    pub fn from_hex(text: &str) -> Option<Colour> {
        let digits = text.strip_prefix('#')?;
        let number = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Colour(number)),
            8 => Some(Colour(number.rotate_right(8) ^ 0xff00_0000)),
            _ => None,
        }
    }

    pub fn rgb(self) -> u32 {
        self.0 & 0xff_ffff
    }

    /// From 0, for a colour that does not show, to 255.
    pub fn opacity(self) -> u8 {
        !self.0.to_be_bytes()[0]
    }

    pub fn at_most_half_opaque(self) -> Colour {
        Colour(self.0.max(0x8000_0000 | self.rgb()))
    }
}

/// What tells one kind of line from another when there is no colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Texture {
    Plain,
    /// A hairline.
    Thin,
    /// A hairline with a tip at its end.
    Arrow,
    /// A white stripe down the middle.
    Striped,
    /// White dots down the middle.
    Dotted,
    /// White dashes down the middle.
    Dashed,
    /// White bars across it.
    Barred,
    /// Dark edges.
    Edged,
    /// A dark thread down the middle.
    Cored,
    /// Long pieces with gaps.
    Broken,
    /// A string of beads.
    Beaded,
    /// Two hairlines.
    Double,
    /// A dashed hairline.
    Faint,
}

/// How a line looks. No two kinds of line may differ by colour alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pen(pub Colour, pub Texture);

/// The outline of a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Frame {
    Circle,
    Square,
    Diamond,
}

/// A symbol, in a cell or between cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Figure {
    /// Text alone.
    Bare,
    Solid(Frame, Colour),
    /// White, with an edge of this colour.
    Hollow(Frame, Colour),
    /// A grey cell with a chevron toward each neighbour.
    Peak,
    /// A grey cell with a chevron from each neighbour.
    Pit,
}

/// A small pointer at the rim of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tip {
    Arrow,
    HollowArrow,
    Dot,
}

/// One shape in a picture.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mark {
    /// A dashed outline, with a label in its first cell.
    Cage { cells: Vec<Cell>, label: String },
    /// A tinted area. The areas of one rule share their tint.
    Shade { cells: Vec<Cell> },
    /// Small text along the top of a cell.
    Label { cell: Cell, text: String },
    /// A line through the middle of each cell, with a label on its first step.
    Line { cells: Vec<Cell>, pen: Pen, label: String },
    /// A hairline from one corner of the grid to the opposite one.
    Diagonal { rises: bool },
    /// A figure that fills a cell, behind its digit.
    Symbol { cell: Cell, figure: Figure },
    /// A tip toward each of some cells that touch this one.
    Pointers { cell: Cell, toward: Vec<Cell>, tip: Tip },
    /// A hollow outline around cells that are read as one number.
    Pill { cells: Vec<Cell> },
    /// A small figure on the edge between two cells, or on the corner between four.
    Badge { cells: Vec<Cell>, figure: Figure, text: String },
    /// A chevron on the edge between two cells, which points to the second.
    Sign { cells: [Cell; 2] },
    /// A clue in the margin that looks along these cells. It gets its frame only if the puzzle
    /// has several kinds of such clue.
    Outside { cells: Vec<Cell>, figure: Figure, text: String },
    /// A sentence for the key, on how to read the rule's other marks.
    Caption(&'static str),
    /// Asks for the rule in words too, since its shapes do not say all of it.
    Words,
    /// The same, but only if the puzzle has other rules of this kind, whose marks would look alike.
    WordsUnlessAlone,
}

/// Collects the marks of one rule. A mark that does not fit its cells, such as a dot between
/// cells that do not touch, is put into words by `draw`, so a rule need not check.
pub(in crate::rules) struct Sketch {
    pub shape: Shape,
    pub(super) marks: Vec<Mark>,
}

impl Sketch {
    pub fn cage(&mut self, cells: &[Cell], label: impl ToString) {
        self.marks.push(Mark::Cage { cells: cells.to_vec(), label: label.to_string() });
    }

    pub fn shade(&mut self, cells: &[Cell]) {
        self.marks.push(Mark::Shade { cells: cells.to_vec() });
    }

    /// Areas that belong together, each with this label.
    pub fn areas(&mut self, areas: &[Vec<Cell>], label: &str) {
        for cells in areas {
            self.shade(cells);
            if let Some(&first) = cells.iter().min() {
                self.label(first, label);
            }
        }
    }

    pub fn label(&mut self, cell: Cell, text: impl ToString) {
        self.marks.push(Mark::Label { cell, text: text.to_string() });
    }

    /// A rule that only words can state, with a faint line to find it by if its cells make one.
    pub fn traced_words(&mut self, cells: &[Cell]) {
        let touch = |two: &[Cell]| {
            two[0].row.abs_diff(two[1].row).max(two[0].column.abs_diff(two[1].column)) == 1
        };
        if cells.len() > 1 && cells.windows(2).all(touch) {
            self.line(cells, Pen(Colour::DARK_GREY, Texture::Faint));
        }
        self.words();
    }

    pub fn line(&mut self, cells: &[Cell], pen: Pen) {
        self.labelled_line(cells, pen, "");
    }

    pub fn labelled_line(&mut self, cells: &[Cell], pen: Pen, label: impl ToString) {
        self.marks.push(Mark::Line { cells: cells.to_vec(), pen, label: label.to_string() });
    }

    /// A line with this figure at both ends.
    pub fn capped_line(&mut self, cells: &[Cell], pen: Pen, figure: Figure) {
        self.line(cells, pen);
        for &cell in cells.first().into_iter().chain(cells.last()) {
            self.symbol(cell, figure);
        }
    }

    /// An arrow along the shaft, from the cell of the bulb that is nearest to its start.
    pub fn arrow(&mut self, bulb: &[Cell], shaft: &[Cell]) {
        let distance = |cell: &&Cell| {
            cell.row.abs_diff(shaft[0].row).pow(2) + cell.column.abs_diff(shaft[0].column).pow(2)
        };
        let line =
            Vec::from_iter(bulb.iter().min_by_key(distance).into_iter().chain(shaft).copied());
        self.line(&line, Pen(Colour::DARK_GREY, Texture::Arrow));
        self.marks.push(Mark::Pill { cells: bulb.to_vec() });
    }

    pub fn diagonal(&mut self, rises: bool) {
        self.marks.push(Mark::Diagonal { rises });
    }

    pub fn symbol(&mut self, cell: Cell, figure: Figure) {
        self.marks.push(Mark::Symbol { cell, figure });
    }

    pub fn pointers(&mut self, cell: Cell, toward: Vec<Cell>, tip: Tip) {
        self.marks.push(Mark::Pointers { cell, toward, tip });
    }

    pub fn caption(&mut self, sentence: &'static str) {
        self.marks.push(Mark::Caption(sentence));
    }

    pub fn badge(&mut self, cells: &[Cell], figure: Figure, text: impl ToString) {
        self.marks.push(Mark::Badge { cells: cells.to_vec(), figure, text: text.to_string() });
    }

    pub fn sign(&mut self, cells: [Cell; 2]) {
        self.marks.push(Mark::Sign { cells });
    }

    pub fn outside(&mut self, cells: &[Cell], figure: Figure, text: impl ToString) {
        self.marks.push(Mark::Outside { cells: cells.to_vec(), figure, text: text.to_string() });
    }

    pub fn words(&mut self) {
        self.marks.push(Mark::Words);
    }

    pub fn words_unless_alone(&mut self) {
        self.marks.push(Mark::WordsUnlessAlone);
    }
}

/// Digits as a label: `1 2 3`.
pub(in crate::rules) fn spaced(digits: &[Digit]) -> String {
    Vec::from_iter(digits.iter().map(Digit::to_string)).join(" ")
}

/// A value as a label, which is left out when it is the usual one.
pub(in crate::rules) fn unless_usual(value: u32, usual: u32) -> String {
    if value == usual { String::new() } else { value.to_string() }
}
