//! Compares a formula with our own. If it has all the clauses of one, its models are solutions; and
//! if it has no others, it keeps every solution.

use super::formula::{AuditedFormula, in_order};
use super::limits::MAX_MISSING;
use crate::Error;
use crate::deadline::Deadline;
use crate::dimacs::{Export, Interpretation, Legend};
use crate::encode::{Encoding, Numbering};
use crate::sat::{ClauseSink, Lit};
use crate::solve::Reduction;
use std::collections::HashMap;

#[derive(Default)]
pub(super) struct SharedClauses {
    /// The built-in encoding that has just the same clauses.
    pub equals: Option<String>,
    pub has_all_of_ours: bool,
    pub has_only_ours: bool,
}

pub(super) fn compare(
    formula: &AuditedFormula,
    reading: &Interpretation,
    deadline: &Deadline,
) -> Result<SharedClauses, Error> {
    let legend = &reading.legend;
    let mut theirs = HashMap::new();
    for clause in formula.clauses.clauses() {
        deadline.check()?;
        theirs.insert(clause, None);
    }
    let mut found = SharedClauses::default();
    for (round, (name, export)) in exports(formula, reading).into_iter().enumerate() {
        let draft = export.draft(formula.puzzle, deadline)?;
        let ours = draft.legend(Default::default());
        if !are_alike(&ours.numbering, &legend.numbering, formula.puzzle.layout().variable_count())
        {
            continue;
        }
        let mut matcher =
            ClauseMatcher { formula, legend, theirs: &mut theirs, round, met: 0, missing: 0 };
        match draft.emit(&mut matcher, deadline) {
            Err(Error::FormulaTooLarge) => continue,
            emitted => emitted?,
        };
        let has_all = matcher.missing == 0;
        let has_only = matcher.met == theirs.len();
        found.has_all_of_ours |= has_all;
        found.has_only_ours |= has_only;
        if has_all && has_only {
            found.equals = Some(name);
            break;
        }
    }
    Ok(found)
}

/// What `dimacs` might have been asked for, with the name of the encoding.
fn exports(formula: &AuditedFormula, reading: &Interpretation) -> Vec<(String, Export)> {
    let mut bases = vec![Export::new().numbering(reading.legend.scheme().unwrap_or_default())];
    let mut encodings = Vec::from_iter(Encoding::built_in().cloned());
    if reading.is_export {
        let reductions = [Reduction::Givens, Reduction::On];
        bases.extend(reductions.map(|reduction| bases[0].clone().reduction(reduction)));
        if !formula.puzzle.rules().variants().is_empty() {
            bases.extend(bases.clone().into_iter().map(|base| base.implied(true)));
            encodings.extend(Encoding::with_each_style_of_sums());
        }
    }
    let in_each_encoding = |base: Export| {
        encodings.iter().map(move |it| (it.name().into(), base.clone().encoding(it.clone())))
    };
    bases.into_iter().flat_map(in_each_encoding).collect()
}

/// Whether the variables of so many cells, with those of the layers, mean the same in both.
fn are_alike(ours: &Numbering, theirs: &Numbering, cells: usize) -> bool {
    let code = |numbering: &Numbering| numbering.coding().map(|coding| coding.code);
    let is_same = |cell| ours.of_cell(cell).eq(theirs.of_cell(cell));
    code(ours) == code(theirs) && (0..cells).all(is_same)
}

/// Counts those of our clauses that they have, and those that they lack.
struct ClauseMatcher<'a, 'b> {
    formula: &'a AuditedFormula<'a>,
    legend: &'a Legend,
    /// For each clause, the last round in which it was met.
    theirs: &'b mut HashMap<&'a [Lit], Option<usize>>,
    round: usize,
    met: usize,
    missing: usize,
}

impl ClauseSink for ClauseMatcher<'_, '_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        if self.missing > MAX_MISSING {
            return;
        }
        let renumber =
            |lit: &Lit| lit.with_variable(self.formula.of_export(self.legend, lit.variable()));
        match self.theirs.get_mut(&in_order(clause.iter().map(renumber))[..]) {
            Some(last) => self.met += usize::from(last.replace(self.round) != Some(self.round)),
            None => self.missing += 1,
        }
    }
}
