//! `play`, through a pipe, and the `Game` that it shares with `edit` and the page.

use crate::support::*;
use sudoku_sat::{Cell, Game, Grid, Hint, Mistake, Puzzle, Shape, Solver};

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
    let folder = Folder::new();
    let collection = format!("{EXAMPLE}\n{EXAMPLE}\n");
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

#[test]
fn mistakes_and_hints_agree_with_brute_force() {
    let shape = Shape::for_side(4).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut random_digits = |most| {
        let mut grid = Grid::empty(shape);
        for _ in 0..rng.usize(..=most) {
            grid.set(Cell::new(rng.usize(..4), rng.usize(..4)), Some(rng.u16(1..=4)));
        }
        grid
    };
    let keeps = |solution: &Grid, digits: &Grid| {
        digits.filled().all(|(cell, digit)| solution.get(cell) == Some(digit))
    };
    let mut kinds_met = std::collections::BTreeSet::new();
    for seed in 0..120 {
        let puzzle = match seed % 4 {
            0 => Puzzle::new(random_digits(5)),
            quarters => random_puzzle(shape, 15 * quarters as u8, seed),
        };
        let solutions =
            Vec::from_iter(ALL_4X4_GRIDS.iter().filter(|it| keeps(it, puzzle.givens())));
        let game = Game::new(puzzle, &random_digits(3), Solver::new());
        let board = game.board();
        let endings = Vec::from_iter(solutions.iter().filter(|it| keeps(it, board)));
        let is_wrong = |&cell: &Cell| {
            board.get(cell).is_some() && solutions.iter().all(|it| it.get(cell) != board.get(cell))
        };
        let wrong = Vec::from_iter(shape.cells().filter(is_wrong));

        let hint = game.hints().unwrap().pop().unwrap();
        let (kind, is_right) = match &hint {
            Hint::Mistake(Mistake::Unsolvable(_)) => ("unsolvable", solutions.is_empty()),
            Hint::Mistake(Mistake::Wrong(cells)) => ("wrong", *cells == wrong),
            Hint::Mistake(Mistake::WrongTogether(cells)) => {
                let has_all = |it: &&Grid| cells.iter().all(|&at| it.get(at) == board.get(at));
                ("together", wrong.is_empty() && !solutions.iter().any(has_all))
            }
            &Hint::Choice { cell, digit } => {
                let is_possible = endings.iter().any(|it| it.get(cell) == Some(digit));
                ("choice", endings.len() > 1 && is_possible && board.get(cell).is_none())
            }
            Hint::Step { step, .. } => {
                let (cell, digit) = step.placed[0];
                ("step", endings.len() == 1 && endings[0].get(cell) == Some(digit))
            }
            other => panic!("{other:?}"),
        };
        assert!(is_right, "{hint:?} for {board}, from {}", game.puzzle().givens());
        assert_eq!(game.mistake().unwrap().is_some(), endings.is_empty(), "{board}");
        kinds_met.insert(kind);
    }
    assert_eq!(kinds_met.len(), 5, "{kinds_met:?}");
}

#[test]
fn a_step_in_an_extra_house_has_somewhere_to_look() {
    let text = r#"{"puzzle": "................", "rules": [{"rule": "falling-diagonal"}]}"#;
    let mut steps_met = 0;
    for seed in 0..40 {
        let rules = puzzle(text).rules().clone();
        let (made, _) = sudoku_sat::Generator::new(rules, seed).generate(0..1).remove(0).unwrap();
        let game = Game::new(made.clone(), made.givens(), Solver::new());
        let hints = game.hints().unwrap();
        let [Hint::Look { at }, _, Hint::Step { step, .. }, ..] = &hints[..] else { panic!() };
        assert!(!at.is_empty(), "{step:?}");
        steps_met +=
            step.places.iter().filter(|(it, _)| it.kind == sudoku_sat::HouseKind::Extra).count();
    }
    assert!(steps_met > 0);
}

/// The tests of `edit` hold it to the page in the same way.
#[cfg(feature = "serve")]
#[test]
fn play_and_the_page_give_the_same_help() {
    use crate::server::{Server, stored};
    const UNIQUE: &str = "1.....2..3.....4";
    let folder = Folder::new();
    let server = Server::start(&folder, "");
    for (givens, entries, in_play, on_the_page) in [
        (UNIQUE, EMPTY_4X4, "look at block 0 (from 0", "Look at block 1."),
        (UNIQUE, ".4..............", "Wrong: row 0, column 1", "1 digit to mend: r1c2."),
        (TWO_SOLUTIONS, EMPTY_4X4, "row 0, column 0 can be", "r1c1 can be"),
        (TWO_SOLUTIONS, ".2..............", "Wrong: row 0, column 1", "1 digit to mend: r1c2."),
        (EMPTY_4X4, NO_SOLUTION, "Wrong together", "Wrong together"),
        (NO_SOLUTION, EMPTY_4X4, "The puzzle has no solution", "The puzzle has no solution"),
    ] {
        let entries = puzzle(entries).givens().clone();
        let mut commands = String::new();
        for (cell, digit) in entries.filled() {
            commands += &format!("{} {} {digit}\n", cell.row, cell.column);
        }
        let run = feed(&format!("play {givens}"), commands + "nudge\ncheck\n").shows(in_play);
        let request = serde_json::json!({ "puzzle": stored(givens), "entries": entries.digits(), "index": 0 });
        let hint = server.ask("hint", request.clone());
        assert!(hint["text"].as_str().unwrap().starts_with(on_the_page), "{hint}");

        let marked = server.ask("check", request)["cells"].clone();
        assert_eq!(marked, hint["wrong"]);
        let marked: Vec<Cell> = serde_json::from_value(marked).unwrap();
        let names = marked.iter().map(|cell| format!("row {}, column {}", cell.row, cell.column));
        let names = Vec::from_iter(names).join("; ");
        run.shows(&if marked.is_empty() { "No mistakes".into() } else { format!(": {names}\n") });
    }
}
