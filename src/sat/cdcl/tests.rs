use super::*;
use crate::deadline::Duration;
use crate::sat::tests::add_pigeons;
use crate::sat::{Assignment, Varisat};
use fastrand::Rng;

fn random_lit(variables: usize, rng: &mut Rng) -> Lit {
    let lit = Lit::positive(rng.usize(1..=variables));
    if rng.bool() { lit } else { !lit }
}

fn engine() -> Cdcl {
    Cdcl::new(&Deadline::NEVER)
}

/// At most `bound` of the literals are true.
#[derive(Clone)]
struct AtMost {
    lits: Vec<Lit>,
    bound: usize,
    /// It speaks only when no more than this many of them are open, so its lemmas come late.
    patience: usize,
    is_watching: bool,
}

impl Theory for AtMost {
    fn watched(&self) -> Vec<Lit> {
        if self.is_watching { self.lits.clone() } else { Vec::new() }
    }

    fn propagate(&mut self, values: &Values, lemmas: &mut Lemmas) -> u64 {
        let mut trues =
            Vec::from_iter(self.lits.iter().copied().filter(|&lit| values.is_true(lit)));
        let is_open = |&lit: &Lit| !values.is_true(lit) && !values.is_false(lit);
        let open = Vec::from_iter(self.lits.iter().copied().filter(is_open).map(|lit| !lit));
        trues.sort_by_key(|&lit| values.level(lit));
        if open.len() > self.patience {
            return 1;
        } else if trues.len() == self.bound {
            lemmas.imply_all(&open, &trues);
        } else if trues.len() > self.bound && self.patience.is_multiple_of(2) {
            lemmas.imply(Lit::FALSE, &trues[..=self.bound]);
        } else if trues.len() > self.bound {
            lemmas.imply(!trues[self.bound], &trues[..self.bound]);
        }
        self.lits.len() as u64
    }
}

#[test]
fn models_and_cores_under_theories_agree_with_a_truth_table() {
    const VARIABLES: usize = 10;
    let all = Vec::from_iter((1..=VARIABLES).map(Lit::positive));
    let table = Vec::from_iter((0..1 << VARIABLES).map(|row| {
        Assignment::from_iter(
            all.iter().copied().filter(|lit| row >> (lit.variable() - 1) & 1 == 1),
        )
    }));
    let mut rng = Rng::with_seed(3);
    let mut engine = engine();
    for _ in 0..400 {
        engine.clear();
        let mut rows = Vec::from_iter(&table);
        for &lit in &all {
            engine.prefer(if rng.bool() { lit } else { !lit });
        }
        for _ in 0..rng.usize(..12) {
            let clause = [(); 3].map(|()| random_lit(VARIABLES, &mut rng));
            engine.add_clause(&clause);
            rows.retain(|row| clause.iter().any(|&lit| row.satisfies(lit)));
        }
        for _ in 0..rng.usize(1..5) {
            let mut lits =
                Vec::from_iter((0..rng.usize(1..9)).map(|_| random_lit(VARIABLES, &mut rng)));
            lits.extend(rng.choice([None, None, Some(Lit::TRUE), Some(Lit::FALSE)]).flatten());
            let bound = rng.usize(lits.len() / 3..lits.len());
            rows.retain(|row| lits.iter().filter(|&&lit| row.satisfies(lit)).count() <= bound);
            let patience = rng.usize(..8);
            engine.add_theory(Box::new(AtMost {
                lits,
                bound,
                patience,
                is_watching: rng.u8(..4) > 0,
            }));
        }
        loop {
            let assumed =
                Vec::from_iter((0..rng.usize(..5)).map(|_| random_lit(VARIABLES, &mut rng)));
            let meets = |row: &Assignment, lits: &[Lit]| lits.iter().all(|&lit| row.satisfies(lit));
            if let Ok(Answer::Satisfiable(model)) = engine.solve(&assumed) {
                assert!(meets(&model, &assumed));
                rows.swap_remove(rows.iter().position(|&row| *row == model).unwrap());
                let differs = |&lit: &Lit| if model.satisfies(lit) { !lit } else { lit };
                engine.add_clause(&Vec::from_iter(all.iter().map(differs)));
                continue;
            }
            let core = engine.core(&assumed);
            let fixed = engine.fixed_literals();
            assert!(rows.iter().all(|row| !meets(row, &core) && meets(row, &fixed)));
            if core.is_empty() {
                break;
            }
        }
    }
}

#[test]
fn counts_of_models_agree_with_a_truth_table() {
    const VARIABLES: usize = 9;
    let holds = |row: u32, lit: Lit| (row >> (lit.variable() - 1) & 1 == 1) == lit.is_positive();
    let mut rng = Rng::with_seed(1);
    let mut engine = engine();
    for _ in 0..500 {
        engine.clear();
        let mut rows = Vec::from_iter(0..1 << VARIABLES);
        for _ in 0..rng.usize(..16) {
            let mut lits =
                Vec::from_iter((0..rng.usize(1..6)).map(|_| random_lit(VARIABLES, &mut rng)));
            if rng.u8(..4) == 0 {
                lits.sort_by_key(|lit| lit.variable());
                lits.dedup_by_key(|lit| lit.variable());
                engine.add_exactly_one(&lits);
                rows.retain(|&row| lits.iter().filter(|&&lit| holds(row, lit)).count() == 1);
            } else {
                engine.add_clause(&lits);
                rows.retain(|&row| lits.iter().any(|&lit| holds(row, lit)));
            }
        }
        let mut found = Vec::new();
        while let Ok(Answer::Satisfiable(model)) = engine.solve(&[]) {
            let all = (1..=VARIABLES).map(Lit::positive);
            let row = all.clone().rfold(0, |row, lit| 2 * row + u32::from(model.satisfies(lit)));
            found.push(row);
            engine.add_clause(&Vec::from_iter(
                all.map(|lit| if holds(row, lit) { !lit } else { lit }),
            ));
        }
        found.sort_unstable();
        assert_eq!(found, rows);
    }
}

#[test]
fn verdicts_agree_with_varisat_under_assumptions_and_across_stops() {
    let mut rng = Rng::with_seed(2);
    let mut models = 0;
    let mut refutations = 0;
    for variables in (30..=170).step_by(10) {
        let mut ours = engine();
        let mut theirs = Varisat::new(&Deadline::NEVER);
        let mut clauses = Vec::new();
        // Random clauses of three stop having a model at about 4.3 for each variable.
        for tenths in [36, 40, 42, 44, 48] {
            while clauses.len() < variables * tenths / 10 {
                let clause = [(); 3].map(|()| random_lit(variables, &mut rng));
                ours.add_clause(&clause);
                theirs.add_clause(&clause);
                clauses.push(clause);
            }
            let assumed =
                Vec::from_iter((0..rng.usize(..4)).map(|_| random_lit(variables, &mut rng)));
            let mut answer = Answer::Unknown;
            while answer == Answer::Unknown {
                ours.limit_work(5000);
                answer = ours.solve(&assumed).unwrap();
            }
            if let Answer::Satisfiable(model) = answer {
                assert!(
                    clauses.iter().all(|clause| clause.iter().any(|&lit| model.satisfies(lit)))
                );
                assert!(assumed.iter().all(|&lit| model.satisfies(lit)));
                models += 1;
            } else {
                assert_eq!(theirs.solve(&assumed), Ok(Answer::Unsatisfiable));
                refutations += 1;
            }
        }
    }
    assert!(models > 10 && refutations > 10, "{models} models, {refutations} refutations");
}

/// Many conflicts, so that clauses are shrunk and reduced while a theory gives reasons too.
#[test]
fn queens_are_counted_with_theories_for_the_diagonals() {
    const SIDE: usize = 9;
    let cells_where = |belongs: &dyn Fn(usize, usize) -> bool| {
        let cells = (0..SIDE * SIDE).filter(|cell| belongs(cell / SIDE, cell % SIDE));
        Vec::from_iter(cells.map(|cell| Lit::positive(cell + 1)))
    };
    let mut engine = engine();
    for line in 0..SIDE {
        engine.add_exactly_one(&cells_where(&|row, _| row == line));
        engine.add_exactly_one(&cells_where(&|_, column| column == line));
    }
    for line in 0..2 * SIDE - 1 {
        let rising = cells_where(&|row, column| row + column == line);
        let falling = cells_where(&|row, column| row + SIDE - 1 - column == line);
        for lits in [rising, falling] {
            engine.add_theory(Box::new(AtMost {
                lits,
                bound: 1,
                patience: line % SIDE,
                is_watching: true,
            }));
        }
    }
    let cells = cells_where(&|_, _| true);
    let mut count = 0;
    while let Ok(Answer::Satisfiable(model)) = engine.solve(&[]) {
        count += 1;
        engine.add_clause(&Vec::from_iter(
            cells.iter().filter(|&&lit| model.satisfies(lit)).map(|&lit| !lit),
        ));
    }
    assert_eq!(count, 352);
    assert!(engine.counters.conflicts > tuning::FIRST_REDUCTION);
}

#[test]
fn lists_longer_than_a_chunk_are_followed_to_the_end() {
    let group = Vec::from_iter((1..=150).map(Lit::positive));
    let mut engine = engine();
    engine.add_exactly_one(&group);
    let mut count = 0;
    while let Ok(Answer::Satisfiable(model)) = engine.solve(&[]) {
        let chosen = Vec::from_iter(group.iter().filter(|&&lit| model.satisfies(lit)));
        assert_eq!(chosen.len(), 1);
        engine.add_clause(&[!*chosen[0]]);
        count += 1;
    }
    assert_eq!(count, group.len());
}

#[test]
fn a_long_proof_is_finished_in_short_turns() {
    let mut engine = engine();
    let mut turns = 0;
    add_pigeons(7, &mut engine);
    engine.limit_work(0);
    while engine.solve(&[]) == Ok(Answer::Unknown) {
        engine.limit_work(2000);
        turns += 1;
    }
    assert_eq!(engine.solve(&[]), Ok(Answer::Unsatisfiable));
    assert!(turns > 10 && engine.counters.conflicts > tuning::FIRST_REDUCTION, "{turns} turns");
}

#[test]
fn a_deadline_stops_the_search() {
    let timeout = Some(Duration::from_millis(10));
    let mut engine = Cdcl::new(&crate::deadline::TimeLimit { timeout, cancel: None }.start());
    add_pigeons(20, &mut engine);
    assert_eq!(engine.solve(&[]), Ok(Answer::Unknown));
}
