//! Writes clauses to a sink: it hands out auxiliary variables, folds constants, and counts.

use super::at_most_one::Style;
use super::encoding::Families;
use crate::deadline::{Deadline, Stop};
use crate::sat::{ClauseSink, Lit, Note};

/// The formula limit. It admits the textbook formula up to 70x70.
pub(crate) const MAX_CLAUSES: u64 = 50_000_000;
const LITERALS_FOR_A_CLAUSE: u64 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub variables: usize,
    pub clauses: u64,
}

pub(crate) struct Builder<'a> {
    sink: &'a mut dyn ClauseSink,
    takes_notes: bool,
    style: Style,
    pub deadline: &'a Deadline,
    /// The formula limit, or a lower one.
    pub max_clauses: u64,
    size: Size,
    literals: u64,
    clause: Vec<Lit>,
    /// Literals that every clause gets: the negations of the selectors under which it holds.
    guards: Vec<Lit>,
    group: Vec<Lit>,
}

impl<'a> Builder<'a> {
    pub fn new(
        sink: &'a mut dyn ClauseSink,
        variables: usize,
        style: Style,
        deadline: &'a Deadline,
    ) -> Self {
        let size = Size { variables, clauses: 0 };
        Builder {
            takes_notes: sink.takes_notes(),
            sink,
            style,
            deadline,
            max_clauses: MAX_CLAUSES,
            size,
            literals: 0,
            clause: Vec::new(),
            guards: Vec::new(),
            group: Vec::new(),
        }
    }

    /// Says what the clauses from here on mean, if anyone is listening.
    #[inline]
    pub fn about(&mut self, text: impl FnOnce() -> String) {
        if self.takes_notes {
            self.sink.add_note(Note::Clauses(text()));
        }
    }

    /// Says which of the model's constraints the clauses from here on state.
    pub fn about_constraint(&mut self, index: usize) {
        if self.takes_notes {
            self.sink.add_note(Note::Constraint(index));
        }
    }

    /// An auxiliary variable. `meaning` says when it is true.
    pub fn new_variable(&mut self, meaning: impl FnOnce() -> String) -> Lit {
        self.size.variables += 1;
        let lit = Lit::positive(self.size.variables);
        if self.takes_notes {
            self.sink.add_note(Note::Variable(lit, meaning()));
        }
        lit
    }

    /// `meaning` is given the place of each among them, counted from 1.
    pub fn new_variables(&mut self, count: usize, meaning: impl Fn(usize) -> String) -> Vec<Lit> {
        (1..=count).map(|place| self.new_variable(|| meaning(place))).collect()
    }

    /// The size so far, unless it is time to stop. Encoders ask between groups of clauses.
    pub fn size(&self) -> Result<Size, Stop> {
        if self.size.clauses > self.max_clauses
            || self.literals > LITERALS_FOR_A_CLAUSE * self.max_clauses
        {
            Err(Stop::TooLarge)
        } else if self.deadline.has_passed() {
            Err(Stop::TimedOut)
        } else {
            Ok(self.size)
        }
    }

    #[inline]
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.clause.clone_from(&self.guards);
        self.finish_clause(lits);
    }

    /// A clause that holds whatever the selectors are.
    #[inline]
    pub fn definition(&mut self, lits: impl IntoIterator<Item = Lit>) {
        self.clause.clear();
        self.finish_clause(lits);
    }

    #[inline]
    fn finish_clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        for lit in lits {
            match lit {
                Lit::TRUE => return,
                Lit::FALSE => {}
                _ => self.clause.push(lit),
            }
        }
        if self.clause.is_empty() {
            return self.contradiction();
        }
        self.size.clauses += 1;
        self.literals += self.clause.len() as u64;
        self.sink.add_clause(&self.clause);
    }

    /// Two opposite units, since not every solver and proof checker takes an empty clause.
    #[cold]
    fn contradiction(&mut self) {
        let lit = self.new_variable(|| "true and false at once, for an empty clause".into());
        self.size.clauses += 2;
        self.sink.add_clause(&[lit]);
        self.sink.add_clause(&[!lit]);
    }

    /// `premise` implies one of the `options`.
    pub fn implies(&mut self, premise: Lit, options: impl IntoIterator<Item = Lit>) {
        self.clause(std::iter::once(!premise).chain(options));
    }

    /// Makes the clauses from here on hold only when the selector is true. It must not be false.
    pub fn push_guard(&mut self, selector: Lit) {
        debug_assert!(selector != Lit::FALSE && selector != Lit::TRUE);
        self.guards.push(!selector);
    }

    pub fn pop_guard(&mut self) {
        self.guards.pop();
    }

    pub fn replace_guards(&mut self, guards: Vec<Lit>) -> Vec<Lit> {
        std::mem::replace(&mut self.guards, guards)
    }

    pub fn is_guarded(&self) -> bool {
        !self.guards.is_empty()
    }

    /// The literals under which the clauses now hold.
    pub fn selectors(&self) -> Vec<Lit> {
        self.guards.iter().map(|&guard| !guard).collect()
    }

    pub fn takes_notes(&self) -> bool {
        self.takes_notes
    }

    /// Refuses at once if so many more clauses would be over the limit.
    pub fn make_room_for(&self, clauses: u64) -> Result<(), Stop> {
        if self.size()?.clauses + clauses > self.max_clauses { Err(Stop::TooLarge) } else { Ok(()) }
    }

    /// At least one of the literals, at most one, or both. `says` puts that in words, given
    /// "least" or "most".
    pub fn group(
        &mut self,
        lits: impl IntoIterator<Item = Lit>,
        families: Families,
        says: impl Fn(&str) -> String,
    ) {
        let mut group = std::mem::take(&mut self.group);
        group.clear();
        for lit in lits {
            // In a presolved formula, a test here would be mispredicted all the time.
            group.push(lit);
            group.truncate(group.len() - usize::from(lit == Lit::FALSE));
        }
        if families.at_least_one {
            if self.takes_notes && !group.contains(&Lit::TRUE) {
                self.about(|| says("least"));
            }
            self.clause(group.iter().copied());
        }
        if families.at_most_one && group.len() > 1 {
            self.about(|| says("most"));
            match group.iter().position(|&lit| lit == Lit::TRUE) {
                Some(index) => {
                    group.swap_remove(index);
                    for &other in &group {
                        self.clause([!other]);
                    }
                }
                None => self.style.for_family(families).emit(self, &group),
            }
        }
        self.group = group;
    }
}
