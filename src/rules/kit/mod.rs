//! What a rule's file is written with, and how a [`Rule`] finds its file.

mod areas;
mod budget;
mod faults;
mod grids;
mod inspection;
mod kinds;
mod lowering;
mod lowering_areas;
mod lowering_grid;
mod machines;
mod marks;
mod place;
#[cfg(test)]
mod sampler;
mod words;

pub(super) use super::{Rule, Rules};
pub(super) use crate::grid::{Cell, Digit, DigitRange, Layer, Layout, PuzzleError, Shape};
pub(super) use areas::{parts, squares, unless_one_part};
pub(super) use budget::{Budget, MachineKey};
pub(super) use faults::*;
pub(super) use grids::{column_of, row_of, within};
pub(super) use inspection::{Breaches, Inspection, times, total};
pub(super) use kinds::Member;
pub use kinds::{Field, FieldType, Gesture, RuleKind};
pub(super) use lowering::{Lowering, pairs_of_places, sets_of};
pub(super) use machines::{Machine, Shared, Surplus, branching_machine, counter, machine};
pub(crate) use marks::{Colour, Figure, Frame, Mark, Pen, Texture, Tip};
pub(super) use marks::{Sketch, spaced, unless_usual};
pub(super) use place::Place;
pub(crate) use place::without_repeats;
#[cfg(test)]
pub(super) use sampler::Sampler;

use crate::Error;
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::model::Constraint;
use std::fmt;

/// How deep rules may lie within rules.
const MAX_DEPTH: usize = 16;
/// A whole-grid rule comes once at the top, but within other rules it could come thousands of times.
const WHOLE_GRID_PART: usize = 100;

/// Everything that there is to know about one rule.
pub(super) trait Definition {
    /// What messages call it: `cage`.
    fn name(&self) -> &'static str;

    /// Its cells, and how messages point to them.
    fn place(&self) -> Place;

    /// Why it has no meaning in the layout of these rules, as the end of a sentence. Its cells are
    /// known to be there, and there is at least one unless it is [`Place::Everywhere`].
    fn fault(&self, _rules: &Rules) -> Option<&'static str> {
        None
    }

    /// The face values that it lists, each of which one of its cells must be able to hold.
    fn listed_digits(&self, _layout: &Layout) -> Vec<Digit> {
        Vec::new()
    }

    /// Whether it shapes a whole layer or area, and so cannot be one choice among others.
    fn must_always_hold(&self) -> bool {
        false
    }

    /// The layers that it brings with it, for a puzzle that has none of those names.
    fn layers(&self, _rules: &Rules) -> Result<Vec<Layer>, PuzzleError> {
        Ok(Vec::new())
    }

    /// The rules that it is made of.
    fn parts(&self) -> &[Rule] {
        &[]
    }

    /// States it as constraints, for every encoder and solver.
    fn lower(&self, to: &mut Lowering);

    /// The groups of cells that break it. This judges every answer, and is tested against
    /// `lower`, so the two must share no reasoning.
    fn check(&self, grid: &Inspection) -> Breaches;

    /// Sentences on what its optional fields add to the meaning of its kind.
    fn provisos(&self) -> Vec<String> {
        Vec::new()
    }

    /// Draws it. A rule that draws nothing is listed in words under the grid.
    fn marks(&self, _to: &mut Sketch) {}

    /// The number that setters mostly give a rule of this kind, if there is such a number.
    fn usual_number(&self, _shape: Shape) -> Option<u32> {
        None
    }

    /// One such rule, placed at random, for the test against brute force.
    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule
    where
        Self: Sized;
}

/// Declares [`Rule`], and ties each variant to the struct of the same name and fields in its file.
macro_rules! rules {
    ($(
        $(#[doc = $doc:literal])*
        $(#[doc(alias($($alias:literal),*))])?
        $name:ident $({ $($(#[$serde:meta])* $field:ident: $type:ty),* })? in $file:ident,
    )*) => {
        /// One variant rule, such as a cage. [`Rules`] is the whole set that a puzzle has.
        ///
        /// "Neighbours" share an edge, and a "dot" is a [`Rule::Difference`] or a [`Rule::Ratio`].
        /// The cells of a line, and those that a clue outside the grid faces, are in order.
        #[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(tag = "rule", rename_all = "kebab-case", from = "WrittenRule")]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "each variant's sentence covers its fields")]
        pub enum Rule {
            $(
                $(#[doc = $doc])*
                $(#[doc(alias($($alias),*))])?
                $name $({ $($(#[$serde])* $field: $type),* })?,
            )*
        }

        /// Every variant has braces here, since serde lets a unit variant have any members.
        #[derive(serde::Deserialize)]
        #[serde(tag = "rule", rename_all = "kebab-case", deny_unknown_fields)]
        #[serde(expecting = "a rule")]
        enum WrittenRule {
            $($name { $($($(#[$serde])* $field: $type),*)? },)*
        }

        impl From<WrittenRule> for Rule {
            fn from(rule: WrittenRule) -> Rule {
                match rule {
                    $(WrittenRule::$name { $($($field),*)? } => Rule::$name { $($($field),*)? },)*
                }
            }
        }

        impl Rule {
            fn sentence(&self) -> &'static str {
                match self {
                    $(Rule::$name { .. } => concat!($($doc),*).trim_start(),)*
                }
            }

            fn other_names(&self) -> &'static [&'static str] {
                match self {
                    $(Rule::$name { .. } => &[$($($alias),*)?],)*
                }
            }

            /// A stand-in for each kind of rule, with its fields.
            fn specimens() -> Vec<(Rule, Vec<Field>)> {
                vec![$((
                    Rule::$name { $($($field: kit::Member::specimen()),*)? },
                    vec![$($(
                        Field::of::<$type>(stringify!($field), stringify!($($serde)*))
                    ),*)?],
                )),*]
            }

            fn ask<T>(&self, question: impl FnOnce(&dyn kit::Definition) -> T) -> T {
                match self {
                    $(Rule::$name { $($($field),*)? } => question(&$file::$name { $($($field),*)? }),)*
                }
            }
        }

        /// The maker of a random example of each rule.
        #[cfg(test)]
        const EXAMPLES: &[fn(&mut kit::Sampler) -> Rule] =
            &[$(<$file::$name as kit::Definition>::example),*];
    };
}
pub(super) use rules;

impl Rule {
    /// The cells that the rule names. A whole-grid rule names none.
    pub fn cells(&self) -> Vec<Cell> {
        self.ask(|rule| rule.place()).cells().to_vec()
    }

    /// What to call the rule, without saying where it is: `cage`.
    pub fn name(&self) -> &'static str {
        self.ask(|rule| rule.name())
    }

    /// The layers that it and its parts bring with them.
    pub(crate) fn layers(&self, rules: &Rules) -> Result<Vec<Layer>, PuzzleError> {
        self.layers_within(rules, MAX_DEPTH)
    }

    /// Parts that lie too deep are left for `validate` to refuse.
    fn layers_within(&self, rules: &Rules, depth: usize) -> Result<Vec<Layer>, PuzzleError> {
        self.ask(|rule| {
            let mut layers = rule.layers(rules)?;
            for part in rule.parts().iter().filter(|_| depth > 0) {
                layers.extend(part.layers_within(rules, depth - 1)?);
            }
            Ok(layers)
        })
    }

    /// Refuses a rule that has no meaning in the layout of these rules.
    pub(crate) fn validate(&self, rules: &Rules) -> Result<(), PuzzleError> {
        self.validate_within(rules, MAX_DEPTH)
    }

    fn validate_within(&self, rules: &Rules, depth: usize) -> Result<(), PuzzleError> {
        let too_deep = || {
            PuzzleError(format!(
                "a rule is over the limit of {MAX_DEPTH} levels of \"or\" and \"and\""
            ))
        };
        let depth = depth.checked_sub(1).ok_or_else(too_deep)?;
        self.ask(|rule| {
            rule.parts().iter().try_for_each(|part| part.validate_within(rules, depth))
        })?;
        let fault = self.ask(|rule| {
            let layout = rules.layout();
            let place = rule.place();
            let fault = place.fault(layout).or_else(|| rule.fault(rules).map(String::from));
            fault.or_else(|| place.fault_in_digits(&rule.listed_digits(layout), layout))
        });
        fault.map_or(Ok(()), |fault| Err(PuzzleError(format!("{self} {fault}"))))
    }

    /// Whether it, or any rule within it, passes the test.
    pub(super) fn has_part(&self, test: &dyn Fn(&Rule) -> bool) -> bool {
        self.has_part_within(test, MAX_DEPTH)
    }

    fn has_part_within(&self, test: &dyn Fn(&Rule) -> bool, depth: usize) -> bool {
        let passes = |part: &Rule| part.has_part_within(test, depth - 1);
        test(self) || depth > 0 && self.ask(|rule| rule.parts().iter().any(passes))
    }

    /// What it counts for against the limit on rules.
    pub(super) fn weight(&self) -> usize {
        let weigh =
            |part: &Rule| if part.cells().is_empty() { WHOLE_GRID_PART } else { 0 } + part.weight();
        1 + self.ask(|rule| rule.parts().iter().map(weigh).sum::<usize>())
    }

    /// The constraints that the rule comes down to, as one of these rules.
    pub(crate) fn lower(&self, rules: &Rules) -> Result<Vec<Constraint>, Error> {
        self.lower_within(rules, &mut Budget::new(&Deadline::NEVER))
    }

    pub(super) fn lower_within(
        &self,
        rules: &Rules,
        budget: &mut Budget,
    ) -> Result<Vec<Constraint>, Error> {
        Lowering::of(self, rules, budget)
    }

    /// A random rule of each kind, which may have no meaning in this shape.
    #[cfg(test)]
    pub(crate) fn examples(shape: Shape, seed: u64) -> Vec<Rule> {
        let mut random = Sampler::new(Layout::new(shape), seed);
        super::EXAMPLES.iter().map(|example| example(&mut random)).collect()
    }

    /// The shapes that show the rule in a grid of this shape.
    pub(crate) fn marks(&self, shape: Shape) -> Vec<Mark> {
        let mut sketch = Sketch { shape, marks: Vec::new() };
        self.ask(|rule| rule.marks(&mut sketch));
        sketch.marks
    }

    /// The same in a layout. Where grids overlap, a whole-grid rule is shown in each.
    pub(crate) fn marks_in(&self, layout: &Layout) -> Vec<Mark> {
        if layout.corners().len() == 1 || !self.cells().is_empty() {
            return self.marks(layout.shape());
        }
        let marks = self.marks(layout.grid_shape());
        let in_grid = |&corner| marks.iter().map(move |mark| grids::moved(mark, corner, layout));
        layout.corners().iter().flat_map(in_grid).collect()
    }

    /// The groups of cells that break the rule, as one of these rules.
    pub(crate) fn breaches(&self, rules: &Rules, grid: &Grid) -> Breaches {
        self.ask(|rule| rule.check(&Inspection { rules, grid }))
    }
}

impl fmt::Display for Rule {
    /// Names the rule for a message: `the cage at r2c2`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.ask(|rule| write!(f, "the {}{}", rule.name(), rule.place()))
    }
}
