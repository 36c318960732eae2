//! Times `unique` on variant puzzles beside a peer. `docs/performance.md` has the method.

use anyhow::{Context, bail};
use clap::Parser;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

const BINARY: &str = env!("CARGO_BIN_EXE_sudoku-sat");
/// A run this short is noisy, so the best of several counts.
const SHORT_RUN_MS: f64 = 300.0;
const SHORT_RUNS: usize = 3;

#[derive(Parser)]
struct Args {
    /// Files of one puzzle each, or .jsonl files with a `name` and a `text` on each line
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// A command that is given one .jsonl file of ISS texts, and prints a line for each: its name,
    /// its verdict and the milliseconds of its search, with tabs between
    #[arg(long)]
    peer: Option<String>,
    #[arg(long, default_value = "auto")]
    solver: String,
    /// The seconds after which we give up on a puzzle
    #[arg(long, default_value = "20")]
    timeout: String,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    name: String,
    text: String,
}

struct Run {
    verdict: String,
    ms: f64,
}

fn entries_in(file: &Path) -> anyhow::Result<Vec<Entry>> {
    let text = std::fs::read_to_string(file).with_context(|| file.display().to_string())?;
    if file.extension().is_some_and(|extension| extension == "jsonl") {
        return Ok(text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?);
    }
    Ok(vec![Entry { name: file.file_stem().unwrap_or_default().display().to_string(), text }])
}

/// The output of our binary on a puzzle, and the time of the whole process.
fn run_ours(arguments: &[&str], text: &str) -> anyhow::Result<(String, f64)> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, text)?;
    let start = Instant::now();
    let output = Command::new(BINARY).args(arguments).arg(file.path()).output()?;
    Ok((String::from_utf8(output.stdout)?, start.elapsed().as_secs_f64() * 1000.0))
}

fn time_ours(args: &Args, text: &str) -> anyhow::Result<Run> {
    let arguments = ["unique", "--jobs", "1", "--solver", &args.solver, "--timeout", &args.timeout];
    let (output, mut ms) = run_ours(&arguments, text)?;
    let runs = if ms < SHORT_RUN_MS { SHORT_RUNS } else { 1 };
    for _ in 1..runs {
        ms = ms.min(run_ours(&arguments, text)?.1);
    }
    let verdicts = ["unique", "multiple", "unsolvable", "unknown"];
    let verdict = verdicts.into_iter().filter(|verdict| output.contains(verdict));
    let verdict = verdict.min_by_key(|verdict| output.find(verdict)).context("no verdict")?;
    Ok(Run { verdict: verdict.into(), ms })
}

/// The peer takes all the puzzles in one process, so that a compiler of its own is warm.
fn time_peer(command: &str, entries: &[Entry]) -> anyhow::Result<Vec<Run>> {
    let mut lines = String::new();
    for Entry { name, text } in entries {
        let is_iss = text.trim_start().starts_with('.');
        let text = if is_iss { text.clone() } else { run_ours(&["show", "--to", "iss"], text)?.0 };
        lines += &(serde_json::to_string(&Entry { name: name.clone(), text })? + "\n");
    }
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, lines)?;
    let words = shlex::split(command).context("the peer's command has an unclosed quote")?;
    let [program, arguments @ ..] = &words[..] else { bail!("the peer's command is empty") };
    let output = Command::new(program).args(arguments).arg(file.path()).output()?.stdout;
    let run = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
        [_, verdict, ms, ..] => Ok(Run { verdict: verdict.into(), ms: ms.parse()? }),
        _ => bail!("the peer printed {line:?}, expected a name, a verdict and a time"),
    };
    String::from_utf8(output)?.lines().map(run).collect()
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let mut entries = Vec::new();
    for file in &args.files {
        entries.extend(entries_in(file)?);
    }
    let peer = args.peer.as_ref().map(|command| time_peer(command, &entries)).transpose()?;
    let start_up = time_ours(&args, "1243342143122134")?.ms;
    let mut ratios = Vec::new();
    let mut settled = 0;
    println!("name\tverdict\tours ms\tpeer's verdict\tpeer ms\ttimes as fast");
    for (index, Entry { name, text }) in entries.iter().enumerate() {
        let ours = time_ours(&args, text).with_context(|| name.clone())?;
        let ms = (ours.ms - start_up).max(0.1);
        settled += usize::from(ours.verdict != "unknown");
        print!("{name}\t{}\t{ms:.2}", ours.verdict);
        if let Some(theirs) = peer.as_ref().and_then(|runs| runs.get(index)) {
            print!("\t{}\t{:.2}\t{:.2}", theirs.verdict, theirs.ms, theirs.ms / ms);
            ratios.extend((theirs.verdict != "unknown").then_some(theirs.ms / ms));
        }
        println!();
    }
    println!("we settled {settled} of {}, and our start-up is {start_up:.2} ms", entries.len());
    if let Some(worst) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("on the peer's {}: geometric mean {mean:.2}, worst {worst:.2}", ratios.len());
    }
    Ok(())
}
