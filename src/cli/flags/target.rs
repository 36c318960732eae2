//! `--to`.

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sudoku_sat::Form;

/// The value of `--to` in a command that can draw, or write a table.
#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Text(Form),
    Svg,
    Pdf,
    Csv,
}

impl Target {
    /// Takes the forms of text, and these others.
    pub fn parser(others: &'static [Target]) -> impl TypedValueParser<Value = Target> {
        let texts = Form::value_variants().iter().copied().map(Target::Text);
        let all: Vec<Target> = texts.chain(others.iter().copied()).collect();
        PossibleValuesParser::new(all.iter().filter_map(Target::value)).map(move |name| {
            let is_named = |it: &&Target| it.value().is_some_and(|it| it.matches(&name, false));
            *all.iter().find(is_named).expect("only their names are let through")
        })
    }

    fn value(&self) -> Option<PossibleValue> {
        match self {
            Target::Text(form) => form.to_possible_value(),
            Target::Pdf => Some(PossibleValue::new("pdf").help("A booklet of all the puzzles")),
            Target::Svg => Some(PossibleValue::new("svg").help("A picture")),
            Target::Csv => {
                Some(PossibleValue::new("csv").help("Each row of the input, and our columns"))
            }
        }
    }

    pub fn form(self) -> Option<Form> {
        match self {
            Target::Text(form) => Some(form),
            // A table's columns are picked from the members of the JSON record.
            Target::Csv => Some(Form::Json),
            _ => None,
        }
    }
}

/// The form for a command whose answer is no grid: JSON if that is asked for, or else a line.
pub fn verdict_form(to: Option<Target>) -> Form {
    if to.and_then(Target::form) == Some(Form::Json) { Form::Json } else { Form::Line }
}
