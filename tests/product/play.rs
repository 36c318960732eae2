//! `play`, through a pipe.

use crate::support::*;

fn play(commands: &str) -> Run {
    feed("play puzzles/example.pl", commands).exits(0)
}

#[test]
fn it_asks_until_a_file_can_be_read() {
    let run = feed("play", "no-such-file\npuzzles/example.pl\nquit\n")
        .exits(0)
        .shows("Cannot read no-such-file")
        .shows(
            "    0 1 2   3 4 5   6 7 8\n  +-------+-------+-------+\n0 | x x 8 | 1 x x | 5 x x |",
        );
    assert_eq!((run.out.matches("Enter a file name").count(), &run.err[..]), (2, ""));
    feed("play", "").exits(2);
}

#[test]
fn an_illegal_move_is_refused_with_its_reason() {
    for (entry, reason) in [
        ("9 0 1", "it is out of range"),
        ("0 0 0", "it is out of range"),
        ("-1 0 99999999999999999999999", "it is out of range"),
        ("0 2 3", "row 0, column 2 already holds 8"),
        ("0 0 1", "row 0, column 0 is in the same row as the 1 at row 0, column 3"),
        ("0 0 4", "row 0, column 0 is in the same column as the 4 at row 6, column 0"),
        ("0 0 6", "row 0, column 0 is in the same block as the 6 at row 1, column 1"),
    ] {
        play(entry).shows(&format!("This number cannot be added: {reason}"));
    }
}

#[test]
fn the_last_move_solves_the_board() {
    let moves = EXAMPLE.chars().zip(SOLUTION.chars()).enumerate().filter(|(_, (c, _))| *c == '.');
    let moves: String =
        moves.map(|(i, (_, digit))| format!("{} {} {digit}\n", i / 9, i % 9)).collect();
    assert!(play(&moves).out.ends_with("Board is solved\n"));
    run(&format!("play {SOLUTION}")).exits(0).shows("Board is solved");
}

#[test]
fn the_further_commands_work() {
    play("0 0 2\ncheck\n").shows("Wrong: row 0, column 0");
    play("0 0 2\nundo\ncheck\nundo\n").shows("No mistakes so far").shows("nothing to undo");
    play("hint\n").shows("Hint: row ");
    play("0 0 2\nsolve\n").shows("0 | 3 7 8 |").shows("Board is solved");
    play("help\nfly\n").shows("clear ROW COLUMN").shows("'fly' is neither");
}

#[test]
fn a_nudge_comes_in_three_stages_and_starts_again_after_a_move() {
    let run = play("nudge\nnudge\nnudge\nnudge\n0 4 9\nnudge\n")
        .shows("Nudge 1 of 3: look at block 1 (from 0, in reading order)")
        .shows("Nudge 2 of 3: the technique is single position")
        .shows("Nudge 3 of 3: row 0, column 4 is 9, the only place left for 9 in its block");
    assert_eq!(
        [1, 2, 3].map(|stage| run.out.matches(&format!("Nudge {stage}")).count()),
        [2, 1, 2]
    );
    play("0 0 2\nnudge\n").shows("Wrong: row 0, column 0");
}

#[test]
fn marks_and_hints_honour_variant_rules() {
    let killer = |commands| feed("play puzzles/killer.json", commands).exits(0);
    killer("marks\n").shows("0 |  124   13 |  134  134 |");
    killer("hint\n").shows("by the rule of 45");
    killer("nudge\n").shows("look at the cage at (row 0, column");
}

#[test]
fn clearing_mends_a_board_that_came_with_repeats() {
    feed(&format!("play 7{}", &SOLUTION[1..]), "clear 0 0\n0 0 3\n")
        .shows("Conflict: row 0, column 0 and row 0, column 1 are both 7")
        .shows("Board is solved");
}

#[test]
fn saving_keeps_the_board_and_spares_other_files() {
    let (folder, collection) = (Folder::new(), format!("{EXAMPLE}\n{EXAMPLE}\n"));
    folder.write("many.txt", &collection).write("notes.txt", "milk, eggs");
    folder
        .feed("play many.txt", "0 0 3\nsave many.txt\nsave notes.txt\nsave my game.txt\n")
        .shows("it holds a collection")
        .shows("it does not hold a puzzle")
        .shows("Saved to my game.txt");
    assert_eq!([folder.read("many.txt"), folder.read("notes.txt")], [&collection, "milk, eggs"]);
    assert_eq!(puzzle(&folder.read("my game.txt")), puzzle(&format!("3{}", &EXAMPLE[1..])));
}

#[test]
fn saving_keeps_variant_rules() {
    let folder = Folder::new();
    folder
        .write("killer.json", read("puzzles/killer.json"))
        .feed("play killer.json", "save k.pl\n");
    assert_eq!(puzzle(&folder.read("k.pl")), puzzle(&read("puzzles/killer.json")));
}
