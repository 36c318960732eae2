//! Times `unique` on variant puzzles beside a peer, without either program's start-up.
//! `docs/performance.md` has the method.

use anyhow::{Context, bail};
use clap::Parser;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};
use sudoku_sat::{Backend, Puzzle, Solver, Uniqueness};

#[derive(Parser)]
struct Args {
    /// Files of one puzzle each
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// A command that is given a file, decides it, and ends its output with the milliseconds taken
    #[arg(long)]
    peer: Option<String>,
    #[arg(long, default_value = "auto")]
    solver: Backend,
    /// The seconds after which we give up on a puzzle
    #[arg(long, default_value_t = 60)]
    timeout: u64,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// Our verdict and time. That includes deriving constraints and making propagators.
fn time_ours(solver: &Solver, file: &Path) -> anyhow::Result<(&'static str, f64)> {
    let puzzle: Puzzle = std::fs::read_to_string(file)?.parse()?;
    let start = Instant::now();
    let verdict = match solver.uniqueness(&puzzle)? {
        Uniqueness::Unique(_) => "unique",
        Uniqueness::Multiple(..) => "multiple",
        Uniqueness::Unsolvable => "unsolvable",
        Uniqueness::Unknown => "unknown",
    };
    Ok((verdict, start.elapsed().as_secs_f64() * 1000.0))
}

fn time_peer(command: &str, file: &Path) -> anyhow::Result<f64> {
    let words = shlex::split(command).context("the peer's command has an unclosed quote")?;
    let [program, arguments @ ..] = &words[..] else { bail!("the peer's command is empty") };
    let output =
        String::from_utf8(Command::new(program).args(arguments).arg(file).output()?.stdout)?;
    let last = output.split_whitespace().next_back().and_then(|word| word.parse().ok());
    last.context("the peer's output does not end with a number")
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let solver = Solver::new().backend(args.solver).timeout(Duration::from_secs(args.timeout));
    let mut ratios = Vec::new();
    println!("file\tverdict\tours ms\tpeer ms\ttimes as fast");
    for file in &args.files {
        let name = file.display();
        let (verdict, ours) = time_ours(&solver, file).with_context(|| name.to_string())?;
        match &args.peer {
            Some(command) => {
                let theirs = time_peer(command, file).with_context(|| name.to_string())?;
                println!("{name}\t{verdict}\t{ours:.2}\t{theirs:.2}\t{:.2}", theirs / ours);
                ratios.push(theirs / ours);
            }
            None => println!("{name}\t{verdict}\t{ours:.2}"),
        }
    }
    if let Some(worst) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("geometric mean {mean:.2}, worst {worst:.2}");
    }
    Ok(())
}
