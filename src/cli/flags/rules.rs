//! `--rules`, `--block` and `--size`.

use anyhow::{Context, bail};
use sudoku_sat::{Rule, Shape};

#[derive(Clone, Copy, clap::ValueEnum)]
enum WholeGridRule {
    /// Neither diagonal has repeats
    #[value(aliases = ["diagonals", "x"])]
    Diagonal,
    /// Cells a knight's move apart differ
    #[value(alias = "antiknight")]
    AntiKnight,
    /// Cells a king's move apart differ
    #[value(alias = "antiking")]
    AntiKing,
    /// Neighbours do not differ by 1
    #[value(alias = "nonconsecutive")]
    NonConsecutive,
    /// Cells in the same place of their blocks differ
    Disjoint,
    /// Four more windows have no repeats
    Windoku,
    /// No neighbours differ by 1 or are in the ratio 2, unless a dot joins them
    StrictKropki,
    /// No neighbours sum to 5 or 10, unless a mark joins them
    StrictXv,
    /// A digit never comes again as many steps away as it says
    AntiTaxicab,
    /// Each 2x2 square has a low, a middle and a high digit
    GlobalEntropy,
    /// Each 2x2 square has all three remainders on division by 3
    GlobalModularity,
    /// Each 5 has a 1 above it or a 9 below it
    DutchFlatmates,
}

#[derive(clap::Args)]
pub struct RuleArgs {
    /// The rows and columns of a block, such as 4x3 [default: as square as can be, and wide]
    #[arg(long, value_name = "RxC", value_parser = block_shape)]
    pub block: Option<Shape>,
    /// Whole-grid rules to add, separated by commas
    #[arg(long, value_name = "RULE", value_delimiter = ',')]
    rules: Vec<WholeGridRule>,
}

impl RuleArgs {
    pub fn rules(&self) -> Vec<Rule> {
        let expand = |rule: &WholeGridRule| match rule {
            WholeGridRule::Diagonal => vec![Rule::RisingDiagonal, Rule::FallingDiagonal],
            WholeGridRule::AntiKnight => vec![Rule::AntiKnight],
            WholeGridRule::AntiKing => vec![Rule::AntiKing],
            WholeGridRule::NonConsecutive => vec![Rule::NonConsecutive],
            WholeGridRule::Disjoint => vec![Rule::Disjoint],
            WholeGridRule::Windoku => vec![Rule::Windoku],
            WholeGridRule::StrictKropki => vec![Rule::NonConsecutive, Rule::NegativeRatio],
            WholeGridRule::StrictXv => vec![Rule::NegativeXv],
            WholeGridRule::AntiTaxicab => vec![Rule::AntiTaxicab],
            WholeGridRule::GlobalEntropy => vec![Rule::GlobalEntropy { groups: Vec::new() }],
            WholeGridRule::GlobalModularity => vec![Rule::GlobalModularity],
            WholeGridRule::DutchFlatmates => vec![Rule::DutchFlatmates],
        };
        self.rules.iter().flat_map(expand).collect()
    }
}

pub fn block_shape(text: &str) -> anyhow::Result<Shape> {
    let numbers = || {
        let (rows, columns) = text.split_once(['x', 'X', '×'])?;
        Some((rows.parse().ok()?, columns.parse().ok()?))
    };
    let (rows, columns) = numbers().context("expected rows and columns, such as 4x3")?;
    Ok(Shape::with_blocks(rows, columns)?)
}

/// The shape that `--size` and `--block` ask for between them.
pub fn chosen_shape(size: Option<usize>, block: Option<Shape>) -> anyhow::Result<Shape> {
    match (size, block) {
        (Some(size), Some(block)) if size != block.side() => {
            bail!("--size is {size}, but that --block makes a {block} grid")
        }
        (_, Some(block)) => Ok(block),
        (size, None) => Ok(Shape::for_side(size.unwrap_or(9))?),
    }
}

/// The same, unless neither is given.
pub fn shape_if_chosen(size: Option<usize>, block: Option<Shape>) -> anyhow::Result<Option<Shape>> {
    (size.is_some() || block.is_some()).then(|| chosen_shape(size, block)).transpose()
}
