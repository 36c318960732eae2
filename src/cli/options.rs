//! Flags that several commands share.

use super::{files, terminal};
use anyhow::{Context, bail};
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;
use sudoku_sat::dimacs::{Export, Scheme};
use sudoku_sat::{Backend, Encoding, Form, Reduction, Rule, Shape, Solver, Stats};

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

fn block_shape(text: &str) -> anyhow::Result<Shape> {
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

/// The form for a command whose answer is no grid: JSON if that is asked for, or else a line.
pub fn verdict_form(asked: Option<Form>) -> Form {
    asked.filter(|&form| form == Form::Json).unwrap_or(Form::Line)
}

/// Does a job with the solver, and then prints its statistics if they are wanted.
pub fn with_stats<T>(is_wanted: bool, solver: &Solver, job: impl FnOnce(&Solver) -> T) -> T {
    if !is_wanted {
        return job(solver);
    }
    let stats = Stats::new();
    let result = job(&solver.clone().reporting_to(&stats));
    terminal::print_aside(&stats.to_string());
    result
}

/// The solver, with its time limit cut by what a puzzle has used of it.
pub fn with_time_left(solver: &Solver, spent: Duration) -> Solver {
    match solver.time_limit() {
        Some(limit) => solver.clone().timeout(limit.saturating_sub(spent)),
        None => solver.clone(),
    }
}

pub fn seconds(text: &str) -> anyhow::Result<Duration> {
    let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    let seconds = seconds.context("expected a number of seconds above 0, such as 2.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

/// A built-in encoding by name, or else a file.
pub fn encoding(name: &str) -> anyhow::Result<Encoding> {
    let path = Path::new(name);
    if let Some(encoding) = Encoding::named(name) {
        return Ok(encoding.clone());
    } else if !path.exists() {
        let names = crate::prose::choice(Encoding::built_in().map(Encoding::name));
        bail!("encoding {name} is neither a file nor one of {names}");
    }
    files::protect(path);
    let read = || -> anyhow::Result<Encoding> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Ok(Encoding::read(&stem, std::fs::File::open(path)?)?)
    };
    read().with_context(|| format!("encoding file {name}"))
}

/// Checks that an external solver exists, and sees to it that none outlives the run.
fn prepare(backend: &Backend) -> anyhow::Result<()> {
    if let Backend::External(solver) = backend {
        solver.find()?;
        terminal::clean_up_on_signal(|| {});
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Switch {
    /// Whatever suits the command
    Auto,
    /// Propagate singles and locked candidates
    On,
    /// Only drop what the givens settle directly
    Givens,
    /// Keep the whole formula
    Off,
}

impl Switch {
    pub fn reduction(self) -> Option<Reduction> {
        match self {
            Switch::Auto => None,
            Switch::On => Some(Reduction::On),
            Switch::Givens => Some(Reduction::Givens),
            Switch::Off => Some(Reduction::Off),
        }
    }
}

/// How to read someone else's variables.
#[derive(clap::Args)]
#[command(next_help_heading = "Variables")]
pub struct NumberingArgs {
    /// dense, rcd, or a linear expression in r, c and d, each from 1, such as 81d+9r+c-90
    #[arg(long, value_name = "HOW", allow_hyphen_values = true)]
    pub numbering: Option<Scheme>,
    /// The side of the grid [default: 9]
    #[arg(long, value_name = "SIDE")]
    size: Option<usize>,
    /// The rows and columns of a block, such as 4x3
    #[arg(long, value_name = "RxC", value_parser = block_shape)]
    block: Option<Shape>,
}

impl NumberingArgs {
    pub fn shape(&self) -> anyhow::Result<Option<Shape>> {
        (self.size.is_some() || self.block.is_some())
            .then(|| chosen_shape(self.size, self.block))
            .transpose()
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Solving")]
pub struct FormulaArgs {
    /// A name from `sudoku-sat encodings`, a TOML file, or auto
    #[arg(long, value_name = "NAME", default_value = "auto")]
    encoding: String,
    /// Settle what can be settled first, and encode only what stays open
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    presolve: Switch,
}

impl FormulaArgs {
    fn encoding(&self) -> anyhow::Result<Option<Encoding>> {
        (self.encoding != "auto").then(|| encoding(&self.encoding)).transpose()
    }

    /// An exported formula is the textbook one unless something else is asked for.
    pub fn export(&self) -> anyhow::Result<Export> {
        let export = Export::new().reduction(self.presolve.reduction().unwrap_or(Reduction::Off));
        Ok(match self.encoding()? {
            Some(encoding) => export.encoding(encoding),
            None => export,
        })
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Solving")]
pub struct LimitArgs {
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    #[command(flatten)]
    pub jobs: JobArgs,
}

impl LimitArgs {
    pub fn solver(&self) -> Solver {
        self.timeout.map_or(Solver::new(), |timeout| Solver::new().timeout(timeout))
    }
}

#[derive(clap::Args)]
pub struct JobArgs {
    /// The number of threads [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl JobArgs {
    pub fn threads(&self) -> usize {
        self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Solving")]
pub struct SolverArgs {
    /// auto, varisat, bitboard, logic, batsat, or the command of a SAT solver, such as cadical
    #[arg(long, value_name = "NAME", default_value = "auto")]
    solver: Backend,
    #[command(flatten)]
    pub formula: FormulaArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl SolverArgs {
    pub fn solver(&self) -> anyhow::Result<Solver> {
        let encoding = self.formula.encoding()?;
        if encoding.is_some() && !self.solver.reads_clauses() {
            bail!("--solver {} takes no --encoding; use a SAT solver such as varisat", self.solver);
        }
        prepare(&self.solver)?;
        let mut solver = self.limits.solver().backend(self.solver.clone()).threads(self.threads());
        if let Some(reduction) = self.formula.presolve.reduction() {
            solver = solver.reduction(reduction);
        }
        if let Some(encoding) = encoding {
            solver = solver.encoding(encoding);
        }
        Ok(solver)
    }

    pub fn threads(&self) -> usize {
        self.limits.jobs.threads()
    }
}
