//! Every command still takes each of its flags. What the flags do is pinned by the transcripts.

use crate::support::*;

const INPUT: &str = "--demo easy --from line --block 3x3 --rules diagonal";
const FORMULA: &str = "--encoding triads --presolve on";
const LIMITS: &str = "--timeout 2.5 --jobs 1";

/// With `--help` last, the arguments before it are parsed and nothing is run.
#[track_caller]
fn accepts(arguments: &str) {
    run(&format!("{arguments} --help")).exits(0).shows("Usage:");
}

#[test]
fn help_does_not_excuse_a_wrong_flag_or_value() {
    run("solve --no-such-flag --help").exits(2);
    run("solve --to no-such-form --help").exits(2);
}

#[test]
fn each_command_takes_its_flags() {
    let solving = format!("{INPUT} --solver batsat {FORMULA} {LIMITS}");
    accepts(&format!("solve {solving} --to json --all --limit 2 --stats"));
    accepts("solve --interactive");
    accepts(&format!("show {INPUT} --to json"));
    accepts(&format!("verify {INPUT} --puzzle file --to json"));
    accepts(&format!("explain {INPUT} {LIMITS} --next --to json"));
    accepts(&format!("play {INPUT}"));
    accepts(&format!("edit {INPUT}"));
    accepts("edit file --size 4");
    accepts(&format!("count {solving} --limit 2 --to json --stats"));
    accepts(&format!("unique {solving} --candidates --proof folder --to json --stats"));
    accepts("generate --count 2 --seed 1 --size 6 --block 3x2 --rules diagonal --jobs 1");
    accepts(&format!("minimize {solving} --to json"));
    accepts(&format!("dimacs {INPUT} {FORMULA} --out-dir folder"));
    accepts("decode formula model --to json");
    accepts("encodings --size 4");
    accepts(&format!("compare {INPUT} --encodings minimal,triads --solvers varisat,batsat"));
    accepts("compare --presolve on --timeout 2.5 --seed 1 --to csv --plot plot.svg");
    accepts("man --out-dir folder");
}

#[test]
fn short_flags_and_aliases_stay() {
    for command in ["solve", "explain", "count", "unique", "generate", "minimize"] {
        accepts(&format!("{command} -j 1"));
    }
    accepts("solve -i");
    accepts("generate -n 2");
    accepts("compare --encoding minimal --solver batsat");
    for block in ["3x2", "3X2", "3×2"] {
        accepts(&format!("show --block {block}"));
    }
    for arguments in ["-h", "--help", "help", "help solve", "solve -h"] {
        run(arguments).exits(0).shows("Usage:");
    }
    for flag in ["-V", "--version"] {
        run(flag).exits(0).prints(concat!("sudoku-sat ", env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn each_flag_takes_its_values() {
    for command in ["verify", "explain", "count", "unique", "generate", "minimize"] {
        for form in ["term", "line", "grid", "json"] {
            accepts(&format!("{command} --to {form}"));
        }
    }
    for symmetry in ["none", "rotational", "mirror"] {
        accepts(&format!("generate --symmetry {symmetry}"));
    }
    for grade in ["easy", "medium", "hard", "expert", "master", "fiendish", "extreme"] {
        accepts(&format!("generate --difficulty {grade}"));
    }
    for when in ["auto", "on", "off"] {
        accepts(&format!("compare --presolve {when}"));
    }
}
