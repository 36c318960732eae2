//! Applies the options to each record: a block shape, further rules, and what to make of doubt.

use super::Output;
use crate::format::read::Found;
use crate::format::{ParseError, Record};
use crate::grid::{PuzzleError, Shape};
use crate::prose::list;
use crate::rules::Rules;
use std::sync::Arc;

const LONE_MAP: &str =
    "this seems to be a map of regions with no grid beside it; put the givens above or below it";

impl Output {
    pub(super) fn adjust(&mut self, mut record: Record) -> Found {
        if self.options.ignores_unread {
            record.puzzle = record.puzzle.ignoring_unread();
        }
        let line = record.line;
        let fault = |cause| ParseError::on(line, cause);
        let found = record.puzzle.rules();
        let wanted = self.options.shape;
        if record.is_lettered_map {
            return Err(ParseError::on(line, LONE_MAP));
        } else if record.lacks_regions && !self.options.takes_any_side {
            Shape::for_side(found.shape().side()).map_err(fault)?;
        }
        if self.options.rules.is_empty() && wanted.is_none_or(|shape| shape == found.shape()) {
            return Ok(record);
        }
        let rules = match &self.adjusted {
            Some((before, after)) if before == found => after.clone(),
            _ => {
                let rules = reshaped(found, wanted).map_err(fault)?;
                let rules = Arc::new(rules.and(self.options.rules.clone()).map_err(fault)?);
                self.adjusted = Some((found.clone(), rules.clone()));
                rules
            }
        };
        record.puzzle = record.puzzle.with_rules(rules).map_err(fault)?;
        Ok(record)
    }
}

fn reshaped(rules: &Rules, wanted: Option<Shape>) -> Result<Rules, PuzzleError> {
    let found = rules.shape();
    match wanted.filter(|&shape| shape != found) {
        None => Ok(rules.clone()),
        Some(shape) if shape.block() == found.block() => Ok(rules.clone()),
        Some(_) if !found.is_ordinary() || rules.layout().has_holes() => Err(PuzzleError(format!(
            "a puzzle with {} takes a block shape only from its own text",
            list(rules.layout().features())
        ))),
        Some(shape) if shape.side() != found.side() => Err(PuzzleError(format!(
            "the puzzle is {found}, but the block shape given is for {shape}"
        ))),
        Some(_) if found.block().is_none() => {
            Err(PuzzleError("the puzzle has irregular regions, so it takes no block shape".into()))
        }
        Some(shape) => {
            let mut reshaped = Rules::laid_out(rules.layout().clone().with_block_of(shape))?;
            for (name, table) in rules.automata() {
                reshaped = reshaped.with_automaton(name, table.clone())?;
            }
            let labels = (0..).map(|index| rules.label_of(index).map(Arc::from));
            reshaped.and_labelled(rules.variants().iter().cloned().zip(labels).collect())
        }
    }
}
