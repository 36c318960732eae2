//! Times the `sudoku-sat` binary beside other programs, as whole processes on the same permuted
//! puzzles. The runs are interleaved, and the answers are checked outside the timing.

use anyhow::{Context, bail, ensure};
use clap::Parser;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use sudoku_sat::dimacs::{Export, Legend};
use sudoku_sat::{Count, Form, Outcome, Puzzle, Reader, Solver};

const EXAMPLE: &str = "\
Examples:
  cargo bench --bench peers -- hardest.txt --count 50000 --peer 'schoku -t1 {} {out}'
  cargo bench --bench peers -- 17-clue.txt --count 20 --solutions 10000 --alone \\
    --ours 'count --jobs 1 --limit 1000000' --peer 'counter 1000000 {}'";

/// Time sudoku-sat beside other solvers
#[derive(Parser)]
#[command(after_help = EXAMPLE)]
struct Args {
    /// Files of puzzles, which make one set
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// A peer's command. {} is the input, and {out} the output unless that is standard output
    #[arg(long)]
    peer: Vec<String>,
    /// Our arguments. Unless they start with solve, a peer must print what we do
    #[arg(long, default_value = "solve --jobs 1")]
    ours: String,
    /// How many permuted puzzles to make of the set [default: one of each]
    #[arg(long)]
    count: Option<usize>,
    /// Remove givens at random, until each puzzle has at least this many solutions
    #[arg(long)]
    solutions: Option<u64>,
    /// Start a process for each puzzle
    #[arg(long)]
    alone: bool,
    /// Start a process for each puzzle, and give the peers its textbook CNF
    #[arg(long)]
    cnf: bool,
    /// How many timed rounds to take the median of, after one to warm up
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
    /// The seed of the permutations
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

/// What one process is given.
struct Task<'a> {
    puzzles: &'a [Puzzle],
    lines: PathBuf,
    cnf: Option<PathBuf>,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let (puzzles, folder) = (args.puzzles()?, tempfile::tempdir()?);
    let groups = puzzles.chunks(if args.alone || args.cnf { 1 } else { puzzles.len() }).enumerate();
    let tasks = groups
        .map(|(index, group)| Task::new(group, &folder.path().join(index.to_string()), args.cnf))
        .collect::<anyhow::Result<Vec<Task>>>()?;
    let binary = shlex::try_quote(env!("CARGO_BIN_EXE_sudoku-sat"))?;
    let commands = [&[format!("{binary} {} {{}}", args.ours)], &args.peer[..]].concat();

    let output = folder.path().join("output");
    let mut times = vec![vec![Duration::ZERO; usize::from(args.rounds) + 1]; commands.len()];
    for round in 0..=usize::from(args.rounds) {
        for task in &tasks {
            let mut ours = None;
            for index in (0..commands.len()).map(|turn| (turn + round) % commands.len()) {
                let (command, cnf) = (&commands[index], task.cnf.as_deref().filter(|_| index > 0));
                times[index][round] += time(command, cnf.unwrap_or(&task.lines), &output)?;
                if round == 0 && args.ours.starts_with("solve") {
                    task.check(cnf, &output).with_context(|| format!("{command} is wrong"))?;
                } else if round == 0 && cnf.is_none() {
                    let text = fs::read(&output)?;
                    ensure!(*ours.get_or_insert_with(|| text.clone()) == text, "{command} differs");
                }
            }
        }
    }

    let medians: Vec<f64> = times.iter_mut().map(|times| median(&mut times[1..])).collect();
    println!("{} puzzles\n{:>14} {:>11}  command", puzzles.len(), "us a puzzle", "times ours");
    let names = [&[format!("sudoku-sat {}", args.ours)], &args.peer[..]].concat();
    for (name, seconds) in names.iter().zip(&medians) {
        let each = 1e6 * seconds / puzzles.len() as f64;
        println!("{each:14.2} {:11.2}  {name}", seconds / medians[0]);
    }
    Ok(())
}

impl Args {
    fn puzzles(&self) -> anyhow::Result<Vec<Puzzle>> {
        let mut set = Vec::new();
        for path in &self.files {
            let name = || path.display().to_string();
            for record in Reader::new(File::open(path).with_context(name)?) {
                set.push(record.with_context(name)?.puzzle);
            }
        }
        ensure!(self.count != Some(0), "--count must be at least 1");
        let mut rng = fastrand::Rng::with_seed(self.seed);
        let copies = set.iter().cycle().take(self.count.unwrap_or(set.len()));
        let vary = |one: &Puzzle| {
            let puzzle = one.permuted(rng.u64(..)).context("a variant cannot be permuted")?;
            match self.solutions {
                Some(solutions) => loosened(puzzle, solutions, &mut rng),
                None => Ok(puzzle),
            }
        };
        copies.map(vary).collect()
    }
}

fn loosened(mut puzzle: Puzzle, solutions: u64, rng: &mut fastrand::Rng) -> anyhow::Result<Puzzle> {
    while Solver::new().count(&puzzle, solutions)? != Count::AtLeast(solutions) {
        let mut givens = puzzle.givens().clone();
        let filled = Vec::from_iter(givens.filled());
        let (cell, _) = rng.choice(filled).context("no puzzle has that many solutions")?;
        givens.set(cell, None);
        puzzle = Puzzle::new(givens);
    }
    Ok(puzzle)
}

/// A character for each cell or, with pencilmarks, for each candidate.
fn line(puzzle: &Puzzle) -> String {
    let Some(pencilmarks) = puzzle.pencilmarks() else { return Form::Line.write(puzzle.givens()) };
    let mut line = String::new();
    for (marks, &given) in pencilmarks.iter().zip(puzzle.givens().digits()) {
        for (digit, symbol) in (1..).zip('1'..='9').take(puzzle.shape().side()) {
            let is_open = marks.contains(digit) && (given == 0 || given == digit);
            line.push(if is_open { symbol } else { '.' });
        }
    }
    line + "\n"
}

impl<'a> Task<'a> {
    fn new(puzzles: &'a [Puzzle], stem: &Path, wants_cnf: bool) -> anyhow::Result<Self> {
        let lines = stem.with_extension("txt");
        let text: String = puzzles.iter().map(line).collect();
        fs::write(&lines, text)?;
        let cnf = wants_cnf.then(|| stem.with_extension("cnf"));
        if let Some(path) = &cnf {
            Export::new().write(&puzzles[0], File::create(path)?)?;
        }
        Ok(Task { puzzles, lines, cnf })
    }

    fn check(&self, cnf: Option<&Path>, output: &Path) -> anyhow::Result<()> {
        if let Some(cnf) = cnf {
            let outcome = Legend::read(File::open(cnf)?)?.decode(File::open(output)?)?;
            ensure!(matches!(outcome, Outcome::Solved(_)), "it found no solution");
            return Ok(());
        }
        let text = fs::read_to_string(output)?;
        ensure!(text.lines().count() == self.puzzles.len(), "expected a line for each puzzle");
        for (puzzle, line) in self.puzzles.iter().zip(text.lines()) {
            // Some solvers print the puzzle, a comma, and then the solution.
            let answer: Puzzle = line.rsplit(',').next().unwrap_or(line).parse()?;
            puzzle.check(answer.givens())?;
        }
        Ok(())
    }
}

fn time(command: &str, input: &Path, output: &Path) -> anyhow::Result<Duration> {
    let words = shlex::split(command).unwrap_or_default();
    let [program, arguments @ ..] = &words[..] else { bail!("{command:?} is not a command") };
    let mut process = Command::new(program);
    process.args(arguments.iter().map(|word| match &word[..] {
        "{}" => input.as_os_str(),
        "{out}" => output.as_os_str(),
        _ => word.as_ref(),
    }));
    let file = File::create(output)?;
    process.stdout(if command.contains("{out}") { Stdio::null() } else { file.into() });
    let start = Instant::now();
    let status = process.status().with_context(|| format!("cannot run {program}"))?;
    let elapsed = start.elapsed();
    // A SAT solver exits with 10 when it has a model, and `unique` with 1 when it says no.
    ensure!(matches!(status.code(), Some(0 | 1 | 10)), "{command} ended with {status}");
    Ok(elapsed)
}

fn median(times: &mut [Duration]) -> f64 {
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64()
}
