//! `explain`. Each step is checked by a search that knows only what the step cites.

mod corpus;
mod variants;

use crate::support::*;
use std::collections::{BTreeSet, HashSet};
use sudoku_sat::{
    Cell, Claim, Digit, Explanation, Grade, Grid, House, HouseKind, Puzzle, Step, Technique,
    explain,
};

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
        assert!(
            step.eliminated.iter().chain(&step.pattern).all(|one| self.open.contains(one)),
            "{step:?}"
        );
        if step.technique.assumes_uniqueness() || step.technique == Technique::Refutation {
            return;
        }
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
            assert!(!self.can_meet(&self.after(&needs, *eliminated)), "{step:?}");
        }
    }
}

/// Holds what a step concludes, and each of its links, against the solution.
fn assert_agrees(step: &Step, solution: &Grid) {
    let is_right = |&(cell, digit): &Candidate| solution.get(cell) == Some(digit);
    assert!(step.placed.iter().all(is_right) && !step.eliminated.iter().any(is_right), "{step:?}");
    let holds = |claim: &Claim| claim.cells.iter().any(|&cell| is_right(&(cell, claim.digit)));
    for link in &step.links {
        assert!(
            holds(&link.from) == link.is_strong || holds(&link.to) == link.is_strong,
            "{step:?}"
        );
    }
}

/// Checks the steps that `look` takes or lists, until it finds none, and returns their techniques.
/// The last of each batch must have been taken.
fn checked(
    puzzle: &Puzzle,
    mut look: impl FnMut(&mut Explanation) -> Vec<Step>,
) -> HashSet<Technique> {
    let shape = puzzle.shape();
    let mut explanation = explain(puzzle).unwrap().assuming_uniqueness();
    let allowed = |(index, cell): (usize, Cell)| {
        let all = sudoku_sat::DigitSet::up_to(shape.digit_count());
        let marks = puzzle.pencilmarks().map_or(all, |marks| marks[index]);
        marks.iter().map(move |digit| (cell, digit))
    };
    let mut notes = Notes { puzzle, open: shape.cells().enumerate().flat_map(allowed).collect() };
    for given in puzzle.givens().filled() {
        notes.place(given);
    }
    let mut techniques = HashSet::new();
    while let steps @ [.., taken] = &look(&mut explanation)[..] {
        for step in steps {
            notes.assert_follows(step);
            assert_agrees(step, explanation.solution());
            techniques.insert(step.technique);
        }
        for &placed in &taken.placed {
            notes.place(placed);
        }
        notes.open.retain(|candidate| !taken.eliminated.contains(candidate));
    }
    assert_eq!(notes.open.is_empty(), explanation.grid().is_full());
    techniques
}

/// Checks every step of a proper puzzle, and returns the techniques used.
fn checked_techniques(puzzle: &Puzzle) -> HashSet<Technique> {
    checked(puzzle, |explanation| {
        let step = explanation.next().map(Result::unwrap);
        assert!(step.is_some() || explanation.grid().is_full());
        Vec::from_iter(step)
    })
}

/// Checks up to so many steps of each technique on offer in the position as given.
fn checked_lists(puzzle: &Puzzle, most: usize) -> HashSet<Technique> {
    let mut is_first = true;
    checked(puzzle, |explanation| {
        if !std::mem::take(&mut is_first) {
            return Vec::new();
        }
        let all = explanation.available().unwrap();
        let some = all
            .chunk_by(|a, b| a.technique == b.technique)
            .flat_map(|steps| steps.iter().take(most));
        some.cloned().chain(explanation.next().map(Result::unwrap)).collect()
    })
}

#[test]
fn each_step_follows_from_what_it_cites() {
    let files = ["sample.txt", "hard.txt", "16x16.txt", "jigsaw.json"];
    let all = files.iter().flat_map(|file| puzzles(&read(format!("puzzles/{file}"))));
    let used: HashSet<Technique> = all.flat_map(|puzzle| checked_techniques(&puzzle)).collect();
    use Technique::*;
    for technique in [Pointing, Claiming, NakedTuple(2), HiddenTuple(2), XWing, XyWing, Aic, Bug] {
        assert!(used.contains(&technique), "{technique} was never tested");
    }
}

#[test]
fn each_step_on_offer_follows_from_what_it_cites() {
    let mut used = HashSet::new();
    for start in puzzles(&read("puzzles/sample.txt")).iter().skip(36) {
        let mut explanation = explain(start).unwrap();
        let _ = explanation.find(|step| step.as_ref().unwrap().technique.grade() > Grade::Medium);
        used.extend(checked_lists(&Puzzle::new(explanation.grid().clone()), 3));
    }
    use Technique::*;
    let fish = [Skyscraper, TwoStringKite, TurbotFish, EmptyRectangle, FinnedFish, SimpleColouring];
    let others =
        [XyzWing, WWing, XChain, XyChain, Aic, AlsXz, SueDeCoq, UniqueRectangle, HiddenRectangle];
    for technique in fish.into_iter().chain(others) {
        assert!(used.contains(&technique), "{technique} was never tested");
    }
}

#[test]
fn a_list_keeps_to_its_technique_and_takes_no_step() {
    let all = run("explain --demo hard --all --to json").exits(0).objects();
    let pointing =
        run("explain --demo hard --all --technique Pointing --to json").exits(0).objects();
    let effects = |steps: &[serde_json::Value]| {
        let steps = steps.iter().filter(|step| step["technique"] == "pointing");
        Vec::from_iter(steps.map(|step| step["eliminated"].clone()))
    };
    assert_eq!(all[0]["technique"], "single position");
    assert!(!pointing.is_empty() && effects(&pointing).len() == pointing.len());
    assert_eq!(effects(&all), effects(&pointing));

    run("explain --demo hard --technique single-position")
        .exits(0)
        .shows("No step is left by single position");
    run("explain --demo hard --technique nonsense").exits(2).says("two-string-kite");
    run("explain --demo hard --technique bug").exits(2).says("add --uniqueness");
    for technique in Technique::all() {
        assert_eq!(technique.to_string().parse(), Ok(technique));
    }
}

#[test]
fn uniqueness_is_assumed_only_when_asked() {
    let mentions =
        |flag| run(&format!("explain puzzles/sample.txt {flag}")).text().contains("rectangle: If");
    assert_eq!([mentions(""), mentions("--uniqueness")], [false, true]);
}

#[test]
fn a_chain_comes_with_its_links_and_in_eureka_notation() {
    let steps = run("explain puzzles/sample.txt --to json").exits(0).objects();
    let step = steps.iter().find(|step| step["technique"] == "skyscraper").unwrap();
    let links = step["links"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(links.iter().map(|link| link["strong"] == true)),
        [true, false, true]
    );
    let term = |link: usize, end: &str| {
        let candidate = &links[link][end][0];
        assert!(step["pattern"].as_array().unwrap().contains(candidate));
        format!("({})r{}c{}", candidate[2], candidate[0], candidate[1])
    };
    let chain = format!(
        "{} = {} - {} = {} => r",
        term(0, "from"),
        term(1, "from"),
        term(2, "from"),
        term(2, "to")
    );
    assert!(step["eureka"].as_str().unwrap().starts_with(&chain), "{step}");
}

#[test]
fn a_refutation_settles_what_no_chain_is_allowed_to() {
    let hard = &puzzles(&read("puzzles/hard.txt"))[0];
    let mut explanation = explain(hard).unwrap().keeping_to(Technique::Refutation).unwrap();
    let step = explanation.next().unwrap().unwrap();
    assert!(step.technique == Technique::Refutation && !step.eliminated.is_empty());
    assert_agrees(&step, explanation.solution());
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
fn improper_puzzles_are_reported() {
    run(&format!("explain {NO_SOLUTION}")).exits(1).prints("unsolvable");
    run(&format!("explain {TWO_SOLUTIONS}")).exits(1).prints("multiple");
}
