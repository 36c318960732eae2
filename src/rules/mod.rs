//! The rules that variants add to Sudoku, one file each.
//!
//! A rule's file implements [`kit::Definition`]: its name, what makes it valid, the constraints
//! that it comes down to, its plain check, and a random example. The list below ties it in.

mod arrow;
mod automaton;
mod automaton_table;
mod between;
mod cage;
mod chaos;
mod chess;
mod clone;
mod closed_loop;
mod connected;
mod contents;
mod counting;
mod diagonals;
mod digit_groups;
mod disjoint;
mod dots;
mod equal_sums;
mod extremes;
mod flatmates;
mod hidden_skyscraper;
mod index;
mod inequality;
mod little_killer;
mod lockout;
mod logic;
mod lunchbox;
mod missing_digits;
mod nabner;
mod palindrome;
mod parity;
mod quadruple;
mod rank;
mod regex;
mod relation;
mod renban;
mod sandwich;
mod sequence;
mod set_cages;
mod skyscraper;
mod sum;
mod sum_line;
mod taxicab;
mod thermometer;
mod whispers;
mod windoku;
mod x_sum;
mod xv;

mod kit;
mod set;
#[cfg(test)]
mod tests;

pub use automaton_table::AutomatonTable;
pub(crate) use connected::SHADE_LAYER;
pub(crate) use kit::without_repeats;
pub(crate) use kit::{Colour, Figure, Frame, Mark, Pen, Texture, Tip};
pub use kit::{Field, FieldType, Gesture, RuleKind};
pub(crate) use set::MAX_RULES;
pub use set::Rules;
pub(crate) use {chaos::REGION_LAYER, closed_loop::loop_layers, missing_digits::LACKING_LAYERS};

use crate::grid::{Cell, Digit};

/// Whether a field is left out of JSON.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

// The names and fields are stored in JSON output and in exported CNFs: add, never rename.
// Each sentence is also what players are told, with its value in place of a `field`.
// An alias is another name that setters use, by which the page's palette finds the rule too.
kit::rules! {
    /// The diagonal from the bottom left has no repeats.
    #[doc(alias("Sudoku X", "positive diagonal"))]
    RisingDiagonal in diagonals,
    /// The diagonal from the top left has no repeats.
    #[doc(alias("Sudoku X", "negative diagonal"))]
    FallingDiagonal in diagonals,
    /// Cells a knight's move apart differ.
    #[doc(alias("chess knight"))]
    AntiKnight in chess,
    /// Cells a king's move apart differ.
    #[doc(alias("chess king", "touchless"))]
    AntiKing in chess,
    /// Cells in the same place of their regions differ.
    #[doc(alias("disjoint groups", "disjoint sets", "offset Sudoku"))]
    Disjoint in disjoint,
    /// The windows, blocks set one cell apart from each other and the edge, have no repeats.
    #[doc(alias("hyper Sudoku", "NRC Sudoku"))]
    Windoku in windoku,
    /// Neighbours with no dot between them do not differ by 1.
    #[doc(alias("anti-consecutive", "negative Kropki", "strict Kropki"))]
    NonConsecutive in dots,
    /// Neighbours with no dot between them are not in the ratio of any black dot, or else of 2.
    #[doc(alias("negative Kropki", "strict Kropki"))]
    NegativeRatio in dots,
    /// Neighbours with no X or V between them sum to neither 5 nor 10.
    #[doc(alias("strict XV"))]
    NegativeXv in xv,
    /// The digits in a cage differ, and make its sum if it has one.
    #[doc(alias("killer cage"))]
    Cage { cells: Vec<Cell>, sum: Option<u32> } in cage,
    /// An extra region has no repeats.
    #[doc(alias("all different"))]
    ExtraRegion { cells: Vec<Cell> } in cage,
    /// Digits rise along a thermometer, from its bulb.
    Thermometer { cells: Vec<Cell> } in thermometer,
    /// The digits along an arrow sum to the number in its bulb.
    #[doc(alias("pill arrow"))]
    Arrow { bulb: Vec<Cell>, shaft: Vec<Cell> } in arrow,
    /// The two digits at a white dot differ by `value`.
    #[doc(alias("white Kropki dot", "consecutive pair"))]
    Difference { cells: [Cell; 2], value: u32 } in dots,
    /// One digit at a black dot is `value` times the other.
    #[doc(alias("black Kropki dot"))]
    Ratio { cells: [Cell; 2], value: u32 } in dots,
    /// The two digits at an X sum to 10, and those at a V to 5.
    Xv { cells: [Cell; 2], sum: u32 } in xv,
    /// A digit marked odd is odd.
    #[doc(alias("grey circle", "parity"))]
    Odd { cell: Cell } in parity,
    /// A digit marked even is even.
    #[doc(alias("grey square", "parity"))]
    Even { cell: Cell } in parity,
    /// A minimum is below each neighbour that is not itself a minimum.
    #[doc(alias("fortress"))]
    Minimum { cell: Cell } in extremes,
    /// A maximum is above each neighbour that is not itself a maximum.
    #[doc(alias("fortress"))]
    Maximum { cell: Cell } in extremes,
    /// A palindrome line reads the same from both ends.
    Palindrome { cells: Vec<Cell> } in palindrome,
    /// A renban line holds consecutive digits in any order.
    #[doc(alias("consecutive line"))]
    Renban { cells: Vec<Cell> } in renban,
    /// Along a whispers line, each digit differs from the next by at least `gap`.
    #[doc(alias("German whispers", "Dutch whispers"))]
    Whispers { cells: Vec<Cell>, gap: u32 } in whispers,
    /// The inner digits of a between line lie strictly between its two ends.
    Between { cells: Vec<Cell> } in between,
    /// Cloned cells equal their copies, pair by pair.
    Clone { cells: Vec<Cell>, copies: Vec<Cell> } in clone,
    /// The digits listed in a circle are all in the cells around it.
    #[doc(alias("quad circle"))]
    Quadruple { cells: Vec<Cell>, digits: Vec<Digit> } in quadruple,
    /// A little killer clue is the sum of its diagonal, where digits may repeat.
    LittleKiller { cells: Vec<Cell>, sum: u32 } in little_killer,
    /// A sandwich clue is the sum of the digits between the lowest and the highest of its line.
    #[doc(alias("sandwich sum"))]
    Sandwich { cells: Vec<Cell>, sum: u32 } in sandwich,
    /// A skyscraper clue counts the digits of its line that are higher than all before them.
    #[doc(alias("towers"))]
    Skyscraper { cells: Vec<Cell>, count: u32 } in skyscraper,
    /// An X-sum is the sum of as many digits of its line as the first one says.
    XSum { cells: Vec<Cell>, sum: u32 } in x_sum,
    /// A region sum line has the same sum in each region that it passes through.
    #[doc(alias("equal sum line"))]
    RegionSumLine { cells: Vec<Cell> } in equal_sums,
    /// On a zipper line, digits equally far from the middle have one sum, which is the middle digit
    /// if there is one.
    Zipper { cells: Vec<Cell> } in equal_sums,
    /// The inner digits of a double arrow have the same sum as its two ends.
    DoubleArrow { cells: Vec<Cell> } in equal_sums,
    /// On a modular line, any `modulus` digits in a row leave different remainders on division by
    /// `modulus`.
    #[doc(alias("parity line"))]
    Modular { cells: Vec<Cell>, modulus: u32 } in digit_groups,
    /// Along an entropic line, the groups of digits take turns: low, middle and high, unless others
    /// are given.
    #[doc(alias("entropy line"))]
    Entropic {
        cells: Vec<Cell>,
        #[serde(default, skip_serializing_if = "is_default")]
        groups: Vec<Vec<Digit>>
    } in digit_groups,
    /// No two digits on a nabner line are equal or consecutive.
    Nabner { cells: Vec<Cell> } in nabner,
    /// The ends of a lockout line differ by at least `gap`, and its inner digits lie outside their
    /// range.
    Lockout { cells: Vec<Cell>, gap: u32 } in lockout,
    /// A sum line falls into stretches that each sum to `sum`.
    #[doc(alias("ten line"))]
    SumLine {
        cells: Vec<Cell>,
        sum: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        closed: bool
    } in sum_line,
    /// The digits along a sequence line rise or fall in even steps, or stay the same.
    #[doc(alias("arithmetic progression"))]
    Sequence { cells: Vec<Cell> } in sequence,
    /// Digits never fall along a slow thermometer, from its bulb.
    SlowThermometer { cells: Vec<Cell> } in inequality,
    /// A hidden skyscraper clue is the first digit of its line that is lower than one before it.
    HiddenSkyscraper { cells: Vec<Cell>, digit: Digit } in hidden_skyscraper,
    /// A numbered room clue is the digit as far along its line as the first one says.
    NumberedRoom { cells: Vec<Cell>, digit: Digit } in index,
    /// A rank clue is the place of its line, from the lowest, when all rows and columns are read as
    /// numbers from both ends.
    FullRank {
        cells: Vec<Cell>,
        rank: u32,
        #[serde(default, skip_serializing_if = "is_default")]
        ties: bool
    } in rank,
    /// No two rows or columns read the same, from either end.
    DistinctRanks in rank,
    /// The digits of a sum, times their weights if they have any, add up to its clue, and may
    /// repeat.
    #[doc(alias("killer cage with repeats"))]
    Sum {
        cells: Vec<Cell>,
        sum: i32,
        #[serde(default, skip_serializing_if = "is_default")]
        weights: Vec<i32>
    } in sum,
    /// The groups of an equal-sums rule all have the same sum.
    EqualSums { groups: Vec<Vec<Cell>> } in equal_sums,
    /// The digits in a lunchbox differ, and its clue is the sum of those between its lowest and its
    /// highest.
    Lunchbox { cells: Vec<Cell>, sum: u32 } in lunchbox,
    /// A look-and-say clue gives counts and digits in turn: 1223 is one 2 and two 3s.
    LookAndSay { cells: Vec<Cell>, clue: String } in contents,
    /// The digits in a rellik cage differ, and no choice of them sums to its clue.
    Rellik { cells: Vec<Cell>, sum: u32 } in set_cages,
    /// The digits in an equality cage differ: half are odd, half are low, and half are high.
    Equality { cells: Vec<Cell> } in set_cages,
    /// An exact cage has each of its listed digits just as often as it is listed.
    ContainsExactly { cells: Vec<Cell>, digits: Vec<Digit> } in contents,
    /// An at-least cage has each of its listed digits at least as often as it is listed.
    ContainsAtLeast { cells: Vec<Cell>, digits: Vec<Digit> } in contents,
    /// The groups of a same-values rule hold the same digits, in any order.
    SameValues { groups: Vec<Vec<Cell>> } in contents,
    /// The first cell of a distinct count says how many different digits the others hold.
    CountDistinct { cell: Cell, cells: Vec<Cell> } in counting,
    /// A digit in a counting circle says how many of those circles hold it.
    CountingCircles { cells: Vec<Cell> } in counting,
    /// A cell with a list of digits holds one of them.
    #[doc(alias("pencilmarks", "candidates"))]
    Allowed { cell: Cell, digits: Vec<Digit> } in contents,
    /// At a greater-than sign, the digit on the open side is higher.
    #[doc(alias("inequality", "less than", "Futoshiki"))]
    GreaterThan { cells: [Cell; 2] } in inequality,
    /// A row index in row r says in which row its column has the digit r.
    #[doc(alias("159 indexing"))]
    RowIndex { cell: Cell } in index,
    /// A column index in column c says in which column its row has the digit c.
    #[doc(alias("159 indexing"))]
    ColumnIndex { cell: Cell } in index,
    /// A block index in the k-th cell of a block says in which cell that block has the digit k.
    #[doc(alias("box indexing"))]
    BlockIndex { cell: Cell } in index,
    /// On a value index, the second digit says how many cells further on the first digit comes
    /// again.
    ValueIndex { cells: Vec<Cell> } in index,
    /// A digit never comes again just as many steps away, along rows and columns, as it says.
    AntiTaxicab in taxicab,
    /// Each 2x2 square has a digit of each group: low, middle and high, unless others are given.
    GlobalEntropy {
        #[serde(default, skip_serializing_if = "is_default")]
        groups: Vec<Vec<Digit>>
    } in digit_groups,
    /// Each 2x2 square has digits with all three remainders on division by 3.
    GlobalModularity in digit_groups,
    /// The middle digit, 5 in a 9x9, always has a 1 just above it or the top digit just below it.
    DutchFlatmates in flatmates,
    /// Each digit of a relation and the next, or else each two, are one of its listed pairs.
    Relation {
        cells: Vec<Cell>,
        pairs: Vec<[Digit; 2]>,
        #[serde(default, skip_serializing_if = "is_default")]
        all: bool
    } in relation,
    /// The digits along the line match `pattern`.
    Regex { cells: Vec<Cell>, pattern: String } in regex,
    /// The digits along the line lead its automaton from a starting state to an accepting one.
    #[doc(alias("NFA", "state machine"))]
    Automaton {
        cells: Vec<Cell>,
        start: Box<[u32]>,
        accept: Box<[u32]>,
        steps: Vec<(u32, Vec<Digit>, u32)>,
        #[serde(default, skip_serializing_if = "is_default")]
        breaks: Box<[usize]>
    } in automaton,
    /// The digits along the line are accepted by the automaton `automaton`.
    Follows {
        automaton: String,
        cells: Vec<Cell>,
        #[serde(default, skip_serializing_if = "is_default")]
        breaks: Box<[usize]>
    } in automaton,
    /// The cells that hold any of `digits` make one area, joined along edges.
    Connected {
        #[serde(default, skip_serializing_if = "is_default")]
        layer: Option<String>,
        digits: Vec<Digit>,
        #[serde(default, skip_serializing_if = "is_default")]
        size: Option<u32>
    } in connected,
    /// Each cell is shaded or not. Each colour makes one area, and no 2x2 square is all one colour.
    #[doc(alias("shading"))]
    YinYang {
        #[serde(default, skip_serializing_if = "is_default")]
        layer: Option<String>
    } in connected,
    /// A single closed loop runs through the middles of some cells, from each to a neighbour.
    Loop {
        #[serde(default, skip_serializing_if = "is_default")]
        layer: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        no_touching: bool,
        #[serde(default, skip_serializing_if = "is_default")]
        no_diagonal_touching: bool
    } in closed_loop,
    /// The grid falls into connected regions of one size with no repeats, which are to be found.
    Chaos in chaos,
    /// The digit at a chaos arrow counts the cells of its region that it sees along its arms, up to
    /// the first border.
    ChaosArrow {
        cell: Cell,
        #[serde(default, skip_serializing_if = "is_default")]
        arms: Vec<Vec<Cell>>,
        #[serde(default, skip_serializing_if = "is_default")]
        offset: u32
    } in chaos,
    /// The digit at a chaos count says how many of its cells are in the same region as the first.
    ChaosCount {
        cell: Cell,
        #[serde(default, skip_serializing_if = "is_default")]
        cells: Vec<Cell>,
        #[serde(default, skip_serializing_if = "is_default")]
        offset: u32
    } in chaos,
    /// Each row, column and block has a 0 and lacks one other digit. No two of a kind lack the same,
    /// and nor do the three that meet at a 0.
    Doppelganger in missing_digits,
    /// The largest of the rows, columns and regions all hold the same digits.
    SameDigits in missing_digits,
    /// At least one rule of a choice holds.
    Or { rules: Vec<Rule> } in logic,
    /// Every rule of a set holds.
    And { rules: Vec<Rule> } in logic,
}
