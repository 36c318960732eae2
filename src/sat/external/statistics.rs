//! The figures that solver programs print of their own search, each in its own way.

use crate::deadline::Duration;
use crate::sat::{Resources, SearchCounts};
use std::io::BufRead;

const KIB: f64 = 1024.0;

#[derive(Default)]
pub(super) struct Reported {
    pub counts: SearchCounts,
    pub resources: Resources,
}

/// Finds figures such as `c conflicts: 12`, `c 12 conflicts` and `:sat-conflicts 12`. Of two with
/// one name, the later counts.
pub(super) fn read(output: impl BufRead) -> Reported {
    let mut reported = Reported::default();
    for line in output.split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line).to_lowercase();
        let words = line.split([' ', '\t', '\r', ':', '(', ')']);
        reported.take(&Vec::from_iter(words.filter(|word| !["", "c"].contains(word)).take(8)));
    }
    reported
}

impl Reported {
    fn take(&mut self, words: &[&str]) {
        let Reported { counts, resources } = self;
        match *words {
            ["conflicts" | "sat-conflicts", number, ..] | [number, "conflicts", ..] => {
                counts.conflicts = count(number).or(counts.conflicts);
            }
            ["decisions" | "sat-decisions", number, ..] | [number, "decisions", ..] => {
                counts.decisions = count(number).or(counts.decisions);
            }
            ["propagations", number, ..] | [number, "propagations", ..] => {
                counts.propagations = count(number).or(counts.propagations);
            }
            // z3 counts them apart, by the length of the clause.
            [name, number] if name.starts_with("sat-propagations") => {
                let so_far = counts.propagations.unwrap_or(0);
                counts.propagations = Some(so_far.saturating_add(count(number).unwrap_or(0)));
            }
            // CaDiCaL starts its figures with the one, and z3 ends with the other. Both omit zeros.
            [_, "[", "statistics", "]", ..] | ["total-time", _] => {
                let SearchCounts { conflicts, decisions, propagations } = counts;
                for count in [conflicts, decisions, propagations] {
                    count.get_or_insert(0);
                }
            }
            // That is minisat and its heirs. The others round their time to 10 ms or more.
            ["cpu", "time", seconds, "s"] => {
                resources.cpu = amount(seconds).and_then(|it| Duration::try_from_secs_f64(it).ok());
            }
            ["memory", "used", number, unit]
            | ["max", "memory", "rss", "used", number, unit]
            | ["maximum", "resident", "set", "size", "of", "process", number, unit] => {
                resources.memory = bytes(number, unit);
            }
            _ => {}
        }
    }
}

/// CryptoMiniSat rounds a large count, as in `2284K`, and that is taken as it stands.
fn count(word: &str) -> Option<u64> {
    let scaled = |suffix, scale| word.strip_suffix(suffix)?.parse::<u64>().ok()?.checked_mul(scale);
    word.parse().ok().or_else(|| scaled('k', 1_000)).or_else(|| scaled('m', 1_000_000))
}

/// A zero says only that the solver could not measure it.
fn amount(word: &str) -> Option<f64> {
    word.parse().ok().filter(|number: &f64| number.is_finite() && *number > 0.0)
}

fn bytes(number: &str, unit: &str) -> Option<u64> {
    let power = ["kb", "mb", "gb"].iter().position(|&known| known == unit)? + 1;
    Some((amount(number)? * KIB.powi(power as i32)) as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_counts_of_each_solver() {
        for text in [
            "conflicts : 2 (307 /sec)\ndecisions : 9 (0.00 % random)\npropagations : 8000 (1 /sec)",
            "c 2 conflicts\r\nc 9 decisions\r\nc 8000 propagations\r\nc level conflicts glue",
            "c conflicts: 2 9876.54 per second\nc decisions: 9 1\nc propagations: 8000 2.60 M",
            "c decisions : 9\nc propagations : 8K (2K props/s)\nc conflicts : 2\nc Conflicts in UIP : 4",
            "(:sat-conflicts 2\n :sat-decisions 9\n :sat-propagations-2ary 7990\n :sat-propagations-nary 10)",
        ] {
            let SearchCounts { conflicts, decisions, propagations } = read(text.as_bytes()).counts;
            assert_eq!([conflicts, decisions, propagations], [2, 9, 8000].map(Some), "{text}");
        }
    }

    #[test]
    fn a_missing_count_is_zero_only_for_the_solvers_that_omit_zeros() {
        let conflicts = |text: &str| read(text.as_bytes()).counts.conflicts;
        assert_eq!(conflicts("c --- [ statistics ] ------\nc propagations: 729"), Some(0));
        assert_eq!(conflicts("(:sat-units 729\n :total-time 0.00)"), Some(0));
        assert_eq!(conflicts("c propagations: 729"), None);
    }

    #[test]
    fn reads_time_and_memory_unless_they_are_nonsense() {
        let resources = |text: &str| read(text.as_bytes()).resources;
        let minisat = resources("Memory used : 13.00 MB\nCPU time : 0.0035 s\n");
        assert_eq!(minisat.cpu, Some(Duration::from_micros(3500)));
        assert_eq!(minisat.memory, Some(13 << 20));
        assert_eq!(resources("c Max Memory (rss) used : 5920 kB").memory, Some(5920 << 10));
        for number in ["0", "-1", "nan", "inf"] {
            let text = format!("Memory used : {number} MB\nCPU time : {number} s\n");
            assert_eq!(resources(&text), Resources::default());
        }
    }
}
