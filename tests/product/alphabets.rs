//! Every message about a grid uses the symbols that its file has.

use crate::support::*;
use sudoku_sat::{Alphabet, Cell, Digit, Puzzle, Solver, Technique, explain};

const HEX_HINT: &str = include_str!("../wrong/hex-hint.txt");
const HEX_CLASH: &str = include_str!("../wrong/hex-clash.txt");

#[test]
fn a_hint_names_the_symbol_that_the_answer_has() {
    let answer = puzzle(&feed("solve", HEX_HINT).exits(0).text());
    assert_eq!(answer.givens().get(Cell::new(3, 8)), Alphabet::Hexadecimal.read("D"));
    feed("explain --next", HEX_HINT).shows("r4c9 is D,");
    feed("solve --trace --trace-limit 1", HEX_HINT).says("r1c1 = 4");
    let board = feed("unique --candidates", HEX_HINT).text();
    assert!(board.contains("| 4 ") && !board.contains("14"), "{board}");
}

#[test]
fn a_reason_names_the_symbols_of_the_file() {
    let first_row = HEX_CLASH.lines().next().unwrap();
    let repeated = first_row.split('\t').find(|&it| it != "-" && first_row.matches(it).count() > 1);
    let repeated = repeated.unwrap();
    feed("solve", HEX_CLASH).exits(1).says(&format!("are both {repeated},"));
    feed("verify", HEX_CLASH).exits(1).shows(&format!("are both {repeated},"));
    feed("unique --to json", HEX_CLASH).exits(1).shows(&format!(" = {repeated} and "));
}

#[test]
fn a_game_is_shown_and_played_in_the_symbols_of_the_file() {
    let folder = Folder::new();
    folder.write("hex.txt", HEX_HINT);
    folder
        .feed("play hex.txt", "hint\n3 8 d\nundo\n3 8 13\n0 1 4\n0 1 16\ncheck\n")
        .shows("row 3, column 8 is D,")
        .shows("Added D at row 3, column 8")
        .shows("as the 4 at row 0, column 0")
        .shows("numbers from 0 to F")
        .shows("No mistakes so far");
}

/// In letters, a step's words may have figures only where they count or name something.
#[test]
fn no_technique_writes_a_digit_as_a_number() {
    let counting = r"r\d+c\d+|([Rr]ow|[Cc]olumn|[Bb]lock|type)s? \d+((,| and| or) \d+)*";
    let counting = regex_automata::nfa::thompson::pikevm::PikeVM::new(&ascii(counting)).unwrap();
    let mut cache = counting.create_cache();
    let mut techniques = std::collections::HashSet::new();
    for puzzle in puzzles(&read("puzzles/sample.txt")) {
        let puzzle = puzzle.written_in(Alphabet::Letters);
        let mut explanation = explain(&puzzle).unwrap().assuming_uniqueness();
        while let Some(step) = explanation.next() {
            let step = step.unwrap();
            let is_rare = !techniques.contains(&step.technique);
            let others = if is_rare { explanation.available().unwrap() } else { Vec::new() };
            for step in others.into_iter().chain([step]) {
                let mut words = (step.text + &step.eureka.unwrap_or_default()).into_bytes();
                for found in Vec::from_iter(counting.find_iter(&mut cache, &words)) {
                    words[found.range()].fill(b'#');
                }
                let words = String::from_utf8(words).unwrap();
                assert!(!words.contains(|c: char| c.is_ascii_digit()), "{words}");
                techniques.insert(step.technique);
            }
        }
    }
    assert!(techniques.contains(&Technique::SueDeCoq) && techniques.len() > 25, "{techniques:?}");
}

fn ascii(pattern: &str) -> String {
    pattern.replace(r"\d", "[0-9]")
}

#[test]
fn each_alphabet_reads_what_it_spells() {
    use Alphabet::*;
    for alphabet in [Numbers, DigitsThenLetters, Hexadecimal, Letters] {
        for digit in 1..=16 as Digit {
            assert_eq!(alphabet.read(&alphabet.spell(digit).to_lowercase()), Some(digit));
        }
    }
    let clash: Puzzle = puzzle("11..............").written_in(Letters);
    let reason = Solver::new().why_unsolvable(&clash).unwrap().unwrap();
    assert_eq!(reason.to_string(), "r1c1 = A and r1c2 = A cannot hold together");
}
