//! Each kind of rule as an editor sees it: what to ask for, and how it is put on the grid.

use super::{Mark, Place};
use crate::grid::{Cell, Digit, Shape};
use crate::rules::Rule;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// One kind of [`Rule`], such as the cage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RuleKind {
    /// Its `rule` in JSON: `little-killer`.
    pub key: String,
    /// What messages call it: `little killer`.
    pub name: &'static str,
    /// What else setters call it: `killer cage`.
    pub other_names: &'static [&'static str],
    /// What it asks, with the names of fields in backticks.
    pub meaning: &'static str,
    /// How its cells lie.
    pub gesture: Gesture,
    /// Its other members in JSON.
    pub fields: Vec<Field>,
    /// The number that setters mostly give it, if there is such a number.
    pub usual_number: Option<u32>,
}

/// How the cells of a rule lie, and so how a setter points them out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Gesture {
    /// It has no cells of its own.
    Everywhere,
    /// Cells anywhere.
    Area,
    /// Cells in order.
    Line,
    /// Two cells, usually neighbours.
    Edge,
    /// The cells that a clue outside the grid faces, from the clue.
    Outside,
    /// A row or a column, from the end where its clue stands. Either end means the same.
    WholeLine,
}

/// One member of a rule in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// Its key.
    pub name: &'static str,
    /// What it holds.
    pub holds: FieldType,
    /// Whether it may be left out.
    pub is_optional: bool,
    /// The least and the most that each of its numbers can be written as, if it holds any.
    pub bounds: Option<(i64, i64)>,
}

/// What a [`Field`] holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FieldType {
    /// One cell.
    Cell,
    /// Two cells.
    Pair,
    /// A list of cells.
    Cells,
    /// A list of lists of cells.
    CellGroups,
    /// A whole number.
    Number,
    /// A list of whole numbers.
    Numbers,
    /// A list of lists of whole numbers.
    NumberGroups,
    /// True or false.
    Flag,
    /// A string.
    Text,
    /// A list of other rules.
    Rules,
    /// Something more intricate.
    Json,
}

/// A type that the fields of a rule may have.
pub(in crate::rules) trait Member {
    const TYPE: FieldType;
    const IS_OPTIONAL: bool = false;
    const BOUNDS: Option<(i64, i64)> = None;

    /// A value with which a rule can say where it is, and draw itself.
    fn specimen() -> Self;
}

macro_rules! members {
    ($($type:ty: $holds:ident $(of $number:ty)? = $specimen:expr;)*) => {$(
        impl Member for $type {
            const TYPE: FieldType = FieldType::$holds;
            $(const BOUNDS: Option<(i64, i64)> =
                Some((<$number>::MIN as i64, <$number>::MAX as i64));)?

            fn specimen() -> Self {
                $specimen
            }
        }
    )*};
}

members! {
    Cell: Cell = Cell::new(0, 0);
    [Cell; 2]: Pair = [Cell::new(0, 0), Cell::new(0, 1)];
    Vec<Cell>: Cells = Shape::CLASSIC.cells().take(Shape::CLASSIC.columns()).collect();
    Vec<Vec<Cell>>: CellGroups = vec![Member::specimen()];
    Digit: Number of Digit = 1;
    u32: Number of u32 = 1;
    i32: Number of i32 = 1;
    Vec<Digit>: Numbers of Digit = vec![1];
    Vec<i32>: Numbers of i32 = Vec::new();
    Box<[u32]>: Numbers of u32 = Box::default();
    Box<[usize]>: Numbers of u32 = Box::default();
    Vec<Vec<Digit>>: NumberGroups of Digit = Vec::new();
    Vec<[Digit; 2]>: NumberGroups of Digit = Vec::new();
    bool: Flag = false;
    String: Text = String::new();
    Vec<Rule>: Rules = Vec::new();
    Vec<(u32, Vec<Digit>, u32)>: Json of u32 = Vec::new();
}

impl<T: Member> Member for Option<T> {
    const TYPE: FieldType = T::TYPE;
    const IS_OPTIONAL: bool = true;
    const BOUNDS: Option<(i64, i64)> = T::BOUNDS;

    fn specimen() -> Self {
        None
    }
}

impl Field {
    pub(in crate::rules) fn of<T: Member>(name: &'static str, serde_attributes: &str) -> Field {
        let is_optional = T::IS_OPTIONAL || serde_attributes.contains("default");
        Field { name, holds: T::TYPE, is_optional, bounds: T::BOUNDS }
    }

    /// Why this value, or one within it, is not a number that the field can hold.
    fn fault_in_numbers(&self, value: &Value) -> Option<String> {
        let (least, most) = self.bounds?;
        match value {
            Value::Array(items) => items.iter().find_map(|item| self.fault_in_numbers(item)),
            Value::Number(number) => match number.as_i64() {
                None => Some(format!("{number} is not a whole number of up to {most}")),
                Some(whole) if whole < least => Some(format!("{whole} is less than {least}")),
                Some(whole) if whole > most => Some(format!("{whole} is more than {most}")),
                Some(_) => None,
            },
            _ => None,
        }
    }
}

impl Rule {
    /// Every kind of rule, for the palette of an editor with a grid of this shape.
    ///
    /// ```
    /// use sudoku_sat::{Gesture, Rule, Shape};
    ///
    /// let kinds = Rule::kinds(Shape::CLASSIC);
    /// let whispers = kinds.iter().find(|kind| kind.key == "whispers").unwrap();
    /// assert_eq!((whispers.gesture, whispers.usual_number), (Gesture::Line, Some(5)));
    /// assert_eq!(whispers.fields[1].name, "gap");
    /// ```
    pub fn kinds(shape: Shape) -> Vec<RuleKind> {
        let describe = |(rule, fields): (Rule, _)| RuleKind {
            key: rule.fields()["rule"].as_str().unwrap_or_default().into(),
            name: rule.name(),
            other_names: rule.other_names(),
            meaning: rule.sentence(),
            gesture: rule.gesture(),
            fields,
            usual_number: rule.ask(|rule| rule.usual_number(shape)),
        };
        Rule::specimens().into_iter().map(describe).collect()
    }

    /// Reads a rule from its JSON. Serde would blame a bad number on a Rust type, and name no field.
    pub(crate) fn from_json(written: &Value) -> Result<Rule, String> {
        let fault_in_numbers = || {
            let kinds = Rule::kinds(Shape::CLASSIC);
            let kind = kinds.iter().find(|kind| written["rule"] == kind.key)?;
            kind.fields.iter().find_map(|field| {
                let fault = field.fault_in_numbers(&written[field.name])?;
                Some(format!("the {} of the {}: {fault}", field.name, kind.name))
            })
        };
        Rule::deserialize(written)
            .map_err(|error| fault_in_numbers().unwrap_or_else(|| error.to_string()))
    }

    fn gesture(&self) -> Gesture {
        let is_outside = |mark: &Mark| matches!(mark, Mark::Outside { .. });
        match self.ask(|rule| rule.place()) {
            Place::Everywhere | Place::InLayer(_) => Gesture::Everywhere,
            Place::At(_) => Gesture::Area,
            Place::Between(_) => Gesture::Edge,
            Place::InLine(_) => Gesture::WholeLine,
            Place::From(_) if self.marks(Shape::CLASSIC).iter().any(is_outside) => Gesture::Outside,
            Place::From(_) => Gesture::Line,
        }
    }
}
