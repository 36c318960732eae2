use super::branching::Heuristic;
use super::{Clauses, SolverStep, TeachingSolver};
use crate::deadline::{Cancel, Deadline, TimeLimit};
use crate::sat::{Answer, ClauseSink, Lit, standard_engine};
use std::cmp::Reverse;
use std::ops::ControlFlow;

type Formula = Vec<Vec<Lit>>;

/// A clause may hold a literal twice, or with both signs.
fn random_formula(rng: &mut fastrand::Rng, variables: i32, clauses: usize) -> Formula {
    let mut clause = || {
        let length = [2, 3, 3, 3, 3, 3, 4, 5][rng.usize(..8)];
        let lit = |_| Lit(rng.i32(1..=variables) * if rng.bool() { 1 } else { -1 });
        (0..length).map(lit).collect()
    };
    (0..clauses).map(|_| clause()).collect()
}

fn watch(
    solver: TeachingSolver,
    formula: &Formula,
    mut listener: impl FnMut(SolverStep, usize),
) -> Answer {
    let mut clauses = Clauses::default();
    formula.iter().for_each(|clause| clauses.add_clause(clause));
    solver.solve(clauses, &mut |step, level| {
        listener(step, level);
        ControlFlow::Continue(())
    })
}

fn holds(formula: &Formula, is_true: impl Fn(Lit) -> bool) -> bool {
    formula.iter().all(|clause| clause.iter().any(|&lit| is_true(lit)))
}

#[test]
fn every_verdict_is_that_of_the_truth_table() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut verdicts = [0; 2];
    for round in 0..200 {
        let mut formula = random_formula(&mut rng, 10, round % 80);
        // Now and then a unit clause, or an empty one.
        if let Some(clause) = formula.last_mut() {
            clause.truncate(round % 9);
        }
        let is_model = |row: u32| {
            holds(&formula, |lit| (row >> (lit.variable() - 1) & 1 == 1) == lit.is_positive())
        };
        let has_model = (0..1 << 10).any(is_model);
        verdicts[usize::from(has_model)] += 1;
        for solver in TeachingSolver::all() {
            match watch(solver, &formula, |_, _| {}) {
                Answer::Satisfiable(model) => assert!(holds(&formula, |lit| model.satisfies(lit))),
                answer => assert!(answer == Answer::Unsatisfiable && !has_model, "{solver}"),
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 40), "{verdicts:?}");
}

#[test]
fn only_what_follows_is_learnt_and_dpll_learns_nothing() {
    for solver in TeachingSolver::all() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut learnt = 0;
        for _ in 0..30 {
            let formula = random_formula(&mut rng, 30, 130);
            let mut judge = standard_engine(&Deadline::NEVER);
            formula.iter().for_each(|clause| judge.add_clause(clause));
            let answer = watch(solver, &formula, |step, _| {
                if let SolverStep::Learn { clause, .. } = step {
                    let denial = Vec::from_iter(clause.iter().map(|&lit| !lit));
                    assert_eq!(judge.solve(&denial), Ok(Answer::Unsatisfiable));
                    learnt += 1;
                }
            });
            let is_refuted = judge.solve(&[]) == Ok(Answer::Unsatisfiable);
            assert_eq!(answer == Answer::Unsatisfiable, is_refuted);
        }
        assert!(if solver.learns { learnt > 30 } else { learnt == 0 }, "{solver}: {learnt}");
    }
}

/// A search as a listener can follow it, with each heuristic worked out from its definition.
#[derive(Default)]
struct Onlooker {
    formula: Formula,
    /// Each true literal, with its level and the clause that forced it.
    trail: Vec<(Lit, usize, Vec<Lit>)>,
    /// For each conflict, the variables that gained by it, once for each time.
    conflicts: Vec<Vec<usize>>,
    false_clause: Vec<Lit>,
}

impl Onlooker {
    fn follow(&mut self, step: SolverStep, level: usize) {
        self.trail.retain(|&(_, since, _)| since <= level);
        match step {
            SolverStep::Decide(lit) => self.trail.push((lit, level, Vec::new())),
            SolverStep::Force { lit, clause, .. } => self.trail.push((lit, level, clause.into())),
            SolverStep::Conflict { clause, .. } => self.false_clause = clause.into(),
            SolverStep::Learn { clause, .. } => {
                let mut gained = self.resolved_to_reach(clause);
                gained.extend(clause.iter().map(|lit| lit.variable()));
                self.conflicts.push(gained);
                self.formula.push(clause.into());
            }
            SolverStep::Backjump { .. } => {}
            SolverStep::Backtrack(lit) => {
                self.conflicts.push(self.false_clause.iter().map(|lit| lit.variable()).collect());
                self.trail.push((lit, level, Vec::new()));
            }
        }
    }

    /// The variables on a path from the learnt clause's implication point to the conflict.
    fn resolved_to_reach(&self, learnt: &[Lit]) -> Vec<usize> {
        let mut involved = self.false_clause.clone();
        let mut variables = Vec::new();
        for (lit, _, reason) in self.trail.iter().rev() {
            if involved.contains(&!*lit) {
                variables.push(lit.variable());
                involved.extend(reason);
            }
            if !*lit == learnt[0] {
                break;
            }
        }
        variables
    }

    fn decision(&self, heuristic: Heuristic) -> Lit {
        let is_true = |lit: Lit| self.trail.iter().any(|(other, ..)| *other == lit);
        let mut residual = self.formula.clone();
        residual.retain(|clause| !clause.iter().any(|&lit| is_true(lit)));
        for clause in &mut residual {
            clause.retain(|&lit| !is_true(!lit));
            clause.sort();
            clause.dedup();
        }
        let mut open = self.formula.concat();
        open.retain(|&lit| !is_true(lit) && !is_true(!lit));
        let mut variables = Vec::from_iter(open.iter().map(|lit| Lit::positive(lit.variable())));
        variables.sort();
        variables.dedup();
        let lits = Vec::from_iter(variables.iter().flat_map(|&lit| [lit, !lit]));
        let lengths = |lit: Lit| residual.iter().filter(move |it| it.contains(&lit)).map(Vec::len);
        let top = |lits: &[Lit], score: &dyn Fn(Lit) -> usize| {
            *lits.iter().min_by_key(|&&lit| Reverse(score(lit))).unwrap()
        };
        match heuristic {
            Heuristic::First => variables[0],
            Heuristic::Dlis => top(&lits, &|lit| lengths(lit).count()),
            Heuristic::JeroslowWang => top(&lits, &|lit| lengths(lit).map(|n| 1 << (25 - n)).sum()),
            Heuristic::Mom => {
                let shortest = residual.iter().map(Vec::len).min().unwrap();
                let f = |lit| lengths(lit).filter(|&length| length == shortest).count();
                let x = top(&variables, &|x| ((f(x) + f(!x)) << 10) + f(x) * f(!x));
                if f(x) >= f(!x) { x } else { !x }
            }
            Heuristic::Vsids => top(&variables, &|lit| {
                let gains = |gained: &Vec<usize>| {
                    gained.iter().filter(|&&variable| variable == lit.variable()).count() as f64
                };
                let decayed = self.conflicts.iter().fold(0.0, |sum, it| sum / 1.05 + gains(it));
                (decayed * 1e6).round() as usize
            }),
        }
    }
}

#[test]
fn each_decision_is_the_one_that_its_heuristic_is_defined_to_make() {
    for solver in TeachingSolver::all() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut after_conflicts = 0;
        for _ in 0..40 {
            let formula = random_formula(&mut rng, 25, 110);
            let mut onlooker = Onlooker { formula: formula.clone(), ..Onlooker::default() };
            watch(solver, &formula, |step, level| {
                if let SolverStep::Decide(lit) = step {
                    assert_eq!(lit, onlooker.decision(solver.heuristic), "{solver}");
                    after_conflicts += usize::from(!onlooker.conflicts.is_empty());
                }
                onlooker.follow(step, level);
            });
        }
        assert!(after_conflicts > 20, "{solver}: {after_conflicts}");
    }
}

#[test]
fn as_an_engine_it_takes_assumptions_and_stops_when_it_is_cancelled() {
    for solver in TeachingSolver::all() {
        let cancel = Cancel::new();
        let deadline = TimeLimit { timeout: None, cancel: Some(cancel.clone()) }.start();
        let mut engine = solver.engine(&deadline);
        engine.add_clause(&[Lit(1), Lit(2)]);
        assert_eq!(engine.solve(&[Lit(-1), Lit(-2)]), Ok(Answer::Unsatisfiable));
        assert!(matches!(engine.solve(&[Lit(-1)]), Ok(Answer::Satisfiable(_))));
        cancel.cancel();
        assert_eq!(engine.solve(&[]), Ok(Answer::Unknown));
    }
}
