//! Encodings as data: the TOML files in `encodings/`, and those that users write.

use super::at_most_one::{Method, Style};
use super::code::Code;
use super::left_out::LeftOut;
use crate::Error;
use crate::grid::HouseKind;
use crate::model::Houses;
use serde::Deserialize;
use std::io::Read;
use std::sync::OnceLock;

const MAX_FILE_BYTES: u64 = 1 << 20;

macro_rules! built_in {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../encodings/", $name, ".toml")))),*]
    };
}

const BUILT_IN: [(&str, &str); 13] = built_in![
    "minimal",
    "efficient",
    "extended",
    "triads",
    "sequential",
    "commander",
    "product",
    "binary",
    "bimander",
    "ladder",
    "totalizer",
    "log",
    "order"
];

/// Why an encoding file was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct EncodingError(String);

/// A way to state the rules of Sudoku as clauses.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
// Users keep these files: new keys need defaults, and old keys must keep their meaning.
#[serde(deny_unknown_fields)]
pub struct Encoding {
    #[serde(default)]
    name: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    source: String,
    #[serde(default)]
    at_most_one: Method,
    group_size: Option<GroupSize>,
    #[serde(default)]
    digits: DigitStyle,
    #[serde(default)]
    pub(super) houses: HouseStyle,
    #[serde(default)]
    pub(super) sums: SumStyle,
    pub(super) clauses: Clauses,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum HouseStyle {
    #[default]
    Direct,
    Triads,
}

/// How the sums of variant rules are stated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum SumStyle {
    /// Whatever suits each sum.
    #[default]
    Auto,
    Sets,
    Automaton,
    Totalizer,
    Adder,
}

/// How a cell's digit is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum DigitStyle {
    #[default]
    Direct,
    Log,
    Order,
}

/// The size of the groups of the commander and bimander methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "usize")]
pub(crate) struct GroupSize(pub usize);

impl TryFrom<usize> for GroupSize {
    type Error = &'static str;

    fn try_from(size: usize) -> Result<GroupSize, &'static str> {
        (2..=256)
            .contains(&size)
            .then_some(GroupSize(size))
            .ok_or("group_size must be from 2 to 256")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clauses {
    pub cells: Families,
    rows: Families,
    columns: Families,
    blocks: Families,
    #[serde(default)]
    pub leave_out: LeftOut,
}

impl Clauses {
    pub fn of(&self, kind: HouseKind) -> Families {
        match kind {
            HouseKind::Row => self.rows,
            HouseKind::Column => self.columns,
            HouseKind::Block => self.blocks,
            HouseKind::Extra => Families::EXACTLY_ONE,
        }
    }
}

/// Which clauses a group of literals gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Families {
    pub at_least_one: bool,
    pub at_most_one: bool,
    pub method: Option<Method>,
    pub group_size: Option<GroupSize>,
}

impl Families {
    pub const EXACTLY_ONE: Families =
        Families { at_least_one: true, at_most_one: true, method: None, group_size: None };
    const NONE: Families =
        Families { at_least_one: false, at_most_one: false, ..Self::EXACTLY_ONE };
}

impl Encoding {
    /// The encodings that come with the library.
    pub fn built_in() -> impl Iterator<Item = &'static Encoding> {
        BUILT_IN.iter().filter_map(|(name, _)| Encoding::named(name))
    }

    /// The built-in encoding of this name.
    pub fn named(name: &str) -> Option<&'static Encoding> {
        static PARSED: [OnceLock<Encoding>; BUILT_IN.len()] =
            [const { OnceLock::new() }; BUILT_IN.len()];
        let index = BUILT_IN.iter().position(|&(other, _)| other == name)?;
        let (_, text) = BUILT_IN[index];
        let parse = || Encoding::from_toml(name, text).expect("built-in encodings are valid");
        Some(PARSED[index].get_or_init(parse))
    }

    /// The textbook encoding, `extended`: exactly one everywhere.
    pub fn textbook() -> &'static Encoding {
        Encoding::named("extended").expect("extended is built in")
    }

    /// The encoding that propagates furthest.
    pub(crate) fn triads() -> &'static Encoding {
        Encoding::named("triads").expect("triads is built in")
    }

    /// The textbook encoding with each style of sums, named after that.
    pub(crate) fn with_each_style_of_sums() -> [Encoding; 4] {
        use SumStyle::{Adder, Automaton, Sets, Totalizer};
        [Sets, Automaton, Totalizer, Adder].map(|sums| {
            let name = format!("extended with sums = {sums:?}").to_lowercase();
            Encoding { name, sums, ..Encoding::textbook().clone() }
        })
    }

    /// The file of a built-in encoding, comments and all.
    pub fn built_in_text(name: &str) -> Option<&'static str> {
        BUILT_IN.iter().find(|&&(other, _)| other == name).map(|&(_, text)| text)
    }

    /// Reads an encoding file of less than 1 MiB. `name` is used unless the file gives its own.
    pub fn read(name: &str, file: impl Read) -> Result<Encoding, EncodingError> {
        let mut text = String::new();
        match crate::text::as_utf8(file).take(MAX_FILE_BYTES).read_to_string(&mut text) {
            Ok(length) if (length as u64) < MAX_FILE_BYTES => Encoding::from_toml(name, &text),
            Ok(_) => Err(EncodingError("it is over the size limit of 1 MiB".into())),
            Err(error) => Err(EncodingError(error.to_string())),
        }
    }

    /// Reads the text of an encoding file. `name` is used unless the file gives its own.
    pub fn from_toml(name: &str, text: &str) -> Result<Encoding, EncodingError> {
        let mut encoding: Encoding = toml::from_str(text).map_err(|error| {
            let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
            EncodingError(format!("line {}: {}", before.split('\n').count(), error.message()))
        })?;
        encoding.check_code()?;
        if encoding.name.is_empty() {
            encoding.name = name.to_owned();
        }
        Ok(encoding)
    }

    /// Without a variable for each digit, all that can be said is that two cells differ.
    fn check_code(&self) -> Result<(), EncodingError> {
        let Clauses { cells, rows, columns, blocks, .. } = self.clauses;
        let is_plain = |house: Families| {
            Families { at_most_one: true, ..house }
                == Families { at_least_one: false, ..Families::EXACTLY_ONE }
        };
        let fits = cells == Families::EXACTLY_ONE
            && [rows, columns, blocks].into_iter().all(is_plain)
            && self.houses == HouseStyle::Direct
            && self.style() == Method::Pairwise.into();
        match self.code().filter(|_| !fits) {
            Some(code) => Err(EncodingError(format!(
                "with digits = \"{code}\", cells have exactly one digit, houses have no at_least_one, \
                 and there is no method or triad to choose"
            ))),
            None => Ok(()),
        }
    }

    /// The clauses that a digit gets in a house. An encoding file may leave some out, since they
    /// follow from the rest by counting. That argument needs a house that holds every digit.
    pub(super) fn families_of(&self, houses: &Houses, house: usize) -> Families {
        let name = houses.name(house);
        let stated = self.clauses.of(name.kind);
        if self.clauses.leave_out.contains(name) {
            Families::NONE
        } else if houses.is_full(house) {
            stated
        } else {
            Families { at_least_one: false, at_most_one: true, ..stated }
        }
    }

    /// Refuses a grid that lacks a house which is to be left out, since that may be a slip.
    pub(crate) fn check_houses(&self, houses: &Houses) -> Result<(), Error> {
        self.clauses.leave_out.first_missing_from(houses).map_or(Ok(()), |house| {
            let name = &self.name;
            Err(Error::Unsupported(format!(
                "the encoding {name} leaves out {house}, which this grid does not have"
            )))
        })
    }

    pub(super) fn style(&self) -> Style {
        Style::from(self.at_most_one)
            .for_family(Families { group_size: self.group_size, ..Families::EXACTLY_ONE })
    }

    /// How it spells a digit, unless it has a variable for each.
    pub(crate) fn code(&self) -> Option<Code> {
        match self.digits {
            DigitStyle::Direct => None,
            DigitStyle::Log => Some(Code::Log),
            DigitStyle::Order => Some(Code::Order),
        }
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it does, in a line.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The paper or program that it comes from.
    pub fn source(&self) -> &str {
        &self.source
    }
}
