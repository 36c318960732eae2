//! `explain`. Each step is checked by a search that knows only what the step cites.

use crate::support::*;
use std::collections::{BTreeSet, HashSet};
use sudoku_sat::{Cell, Digit, Grade, House, HouseKind, Puzzle, Step, Technique, explain};

type Candidate = (Cell, Digit);

/// The candidates as a player would keep them, from the steps alone.
struct Notes<'a> {
    puzzle: &'a Puzzle,
    open: BTreeSet<Candidate>,
}

impl Notes<'_> {
    fn is_in(&self, cell: Cell, house: House) -> bool {
        match house.kind {
            HouseKind::Row => cell.row == house.number,
            HouseKind::Column => cell.column == house.number,
            _ => self.puzzle.rules().region_of(cell) == Some(house.number),
        }
    }

    fn clash(&self, (a, first): Candidate, (b, second): Candidate) -> bool {
        let region = |cell| self.puzzle.rules().region_of(cell);
        let sees = a.row == b.row || a.column == b.column || region(a) == region(b);
        if a == b { first != second } else { first == second && sees }
    }

    fn place(&mut self, placed: Candidate) {
        let mut open = std::mem::take(&mut self.open);
        open.retain(|&other| other != placed && !self.clash(placed, other));
        self.open = open;
    }

    /// What is left of each list of options once a candidate is taken.
    fn after(&self, needs: &[Vec<Candidate>], taken: Candidate) -> Vec<Vec<Candidate>> {
        let unmet = needs.iter().filter(|options| !options.contains(&taken));
        let fitting = |options: &Vec<Candidate>| {
            options.iter().copied().filter(|&option| !self.clash(option, taken)).collect()
        };
        unmet.map(fitting).collect()
    }

    /// Whether one option can be taken from each list with no clash.
    fn can_meet(&self, needs: &[Vec<Candidate>]) -> bool {
        let tightest = needs.iter().min_by_key(|options| options.len());
        tightest.is_none_or(|options| {
            options.iter().any(|&option| self.can_meet(&self.after(needs, option)))
        })
    }

    fn assert_follows(&self, step: &Step) {
        let options = |fits: &dyn Fn(Candidate) -> bool| {
            self.open.iter().copied().filter(|&candidate| fits(candidate)).collect::<Vec<_>>()
        };
        let cells = step.cells.iter().map(|&cited| options(&|(cell, _)| cell == cited));
        let places = step.places.iter().map(|&(house, cited)| {
            options(&|(cell, digit)| digit == cited && self.is_in(cell, house))
        });
        let needs: Vec<_> = cells.chain(places).collect();
        assert!(needs.iter().all(|options| !options.is_empty()), "{step:?}");
        assert!(!(step.placed.is_empty() && step.eliminated.is_empty()), "{step:?}");
        for placed in &step.placed {
            assert!(needs.contains(&vec![*placed]), "{step:?}");
        }
        for eliminated in &step.eliminated {
            assert!(self.open.contains(eliminated), "{step:?}");
            assert!(!self.can_meet(&self.after(&needs, *eliminated)), "{step:?}");
        }
    }
}

/// Checks every step of a proper puzzle, and returns the techniques used.
pub fn checked_techniques(puzzle: &Puzzle) -> HashSet<Technique> {
    let (shape, steps) = (puzzle.shape(), explain(puzzle).unwrap());
    let solution = steps.solution().clone();
    let allowed = |(index, cell): (usize, Cell)| {
        let all = sudoku_sat::DigitSet::up_to(shape.side());
        puzzle
            .pencilmarks()
            .map_or(all, |marks| marks[index])
            .iter()
            .map(move |digit| (cell, digit))
    };
    let mut notes = Notes { puzzle, open: shape.cells().enumerate().flat_map(allowed).collect() };
    puzzle.givens().filled().for_each(|given| notes.place(given));
    let mut techniques = HashSet::new();
    for step in steps.map(Result::unwrap) {
        notes.assert_follows(&step);
        let is_right = |&(cell, digit): &Candidate| solution.get(cell) == Some(digit);
        assert!(step.placed.iter().all(is_right) && !step.eliminated.iter().any(is_right));
        step.placed.iter().for_each(|&placed| notes.place(placed));
        notes.open.retain(|candidate| !step.eliminated.contains(candidate));
        techniques.insert(step.technique);
    }
    assert!(notes.open.is_empty());
    techniques
}

#[test]
fn each_step_follows_from_what_it_cites() {
    let files = ["sample.txt", "hard.txt", "16x16.txt", "jigsaw.json"];
    let all = files.iter().flat_map(|file| puzzles(&read(format!("puzzles/{file}"))));
    let used: HashSet<Technique> = all.flat_map(|puzzle| checked_techniques(&puzzle)).collect();
    use Technique::*;
    for technique in [Pointing, Claiming, NakedTuple(2), HiddenTuple(2), XWing, XyWing, Chain(4)] {
        assert!(used.contains(&technique), "{technique} was never tested");
    }
}

#[test]
fn the_sample_runs_through_the_grades() {
    let grade = |puzzle: &Puzzle| {
        explain(puzzle).unwrap().map(|step| step.unwrap().technique.grade()).max().unwrap()
    };
    use Grade::*;
    let grades: Vec<Grade> = puzzles(&read("puzzles/sample.txt")).iter().map(grade).collect();
    assert_eq!(grades[..48], [Easy, Medium, Hard, Expert].map(|grade| [grade; 12]).concat());
    assert!([Master, Fiendish, Extreme].iter().all(|grade| grades[48..].contains(grade)));
}

#[test]
fn a_hint_is_the_first_step() {
    run("explain --demo 17 --next")
        .exits(0)
        .prints("1. single position: r5c9 is 1, the only place left for 1 in block 6.");
    let steps = run("explain --demo 17 --to json").exits(0).objects();
    assert_eq!((steps.len(), &steps[0]["technique"]), (64, &"single position".into()));
    assert_eq!(steps[0]["placed"], serde_json::json!([[5, 9, 1]]));
    assert_eq!(steps[0]["eliminated"], serde_json::json!([]));
}

#[test]
fn improper_and_variant_puzzles_are_reported() {
    run(&format!("explain {NO_SOLUTION}")).exits(1).prints("unsolvable");
    run(&format!("explain {TWO_SOLUTIONS}")).exits(1).prints("multiple");
    run("explain puzzles/killer.json").exits(2).says("cannot honour the cage at r1c1");
}
