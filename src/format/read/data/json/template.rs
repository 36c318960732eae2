//! One line of JSON, with slots for the values that may differ in the lines after it.

use super::{keys, rank, runs};
use crate::format::read::cells::MIN_SIDE;
use crate::format::read::data::names::Name;
use crate::format::read::line::bulk;
use crate::format::table::Header;
use crate::format::table::members::RawMembers;
use crate::grid::Classic;
use std::ops::Range;

/// With more digits, a number could be out of the range that the general reader takes.
const MAX_DIGITS: usize = 32;
const MAX_DIGITS_IN_EXPONENT: usize = 2;

/// An object. All that fits one is valid JSON, in printable ASCII.
pub struct Template {
    /// Each value, and the text that comes before it.
    members: Vec<(Box<[u8]>, Slot)>,
    end: Box<[u8]>,
}

enum Slot {
    Puzzle(Cells),
    Solution(Cells),
    /// A scalar or a list of them, under a key whose value is never looked at.
    Data,
    /// A scalar that is not another puzzle, as the template's own is not.
    Label(Box<[u8]>),
    Object(Template),
    /// A value that could change how the puzzle is read, and so must stay the same.
    Fixed(Box<[u8]>),
}

/// What stood in the slots.
pub struct Filling {
    pub givens: Classic,
    pub solution: Option<Box<Classic>>,
    /// Where the value of each member is.
    pub values: Vec<Range<usize>>,
}

impl Default for Filling {
    fn default() -> Filling {
        Filling { givens: [0; 81], solution: None, values: Vec::new() }
    }
}

impl Template {
    /// For a row with this header. If the user `has_chosen` its key, no other grid is remarked on.
    pub fn of(row: &str, header: &Header, has_chosen: bool) -> Option<Template> {
        let puzzle = header.names.get(header.puzzle.start)?;
        let has = |test: &dyn Fn(&str) -> bool| header.names.iter().any(|key| test(key));
        let has_rival = !has_chosen && has(&|key| key != puzzle && rank(key) == rank(puzzle));
        // Beside a reply, the other values decide whether the solution is read.
        let is_run = has(&|key| key == "solution") && has(&runs::is_reply_name);
        if has_rival || is_run || !is_printable(row.as_bytes()) {
            return None;
        }
        Template::with_slots(row, &|key, json| match Cells::of(json.as_bytes()) {
            cells if key == puzzle => cells.map(Slot::Puzzle),
            Some(cells) if key == "solution" => Some(Slot::Solution(cells)),
            None if key == "solution" => Some(Slot::Fixed(json.as_bytes().into())),
            _ => Slot::beside_puzzle(key, json, has_chosen),
        })
    }

    fn with_slots(object: &str, slot: &dyn Fn(&str, &str) -> Option<Slot>) -> Option<Template> {
        let RawMembers(written) = serde_json::from_str(object).ok()?;
        let mut members = Vec::new();
        let mut end = 0;
        for (key, value) in written {
            let start = value.get().as_ptr().addr() - object.as_ptr().addr();
            members.push((object.as_bytes()[end..start].into(), slot(&key, value.get())?));
            end = start + value.get().len();
        }
        Some(Template { members, end: object.as_bytes()[end..].into() })
    }

    /// The length of the object that the bytes start with, if it fits.
    #[inline]
    pub fn fit(&self, bytes: &[u8], filling: &mut Filling) -> Option<usize> {
        filling.values.clear();
        let mut rest = bytes;
        for (before, slot) in &self.members {
            let value = rest.strip_prefix(&before[..])?;
            rest = match slot {
                Slot::Puzzle(cells) => cells.read(value, &mut filling.givens)?,
                Slot::Solution(cells) => {
                    cells.read(value, filling.solution.insert(Box::new([0; 81])))?
                }
                other => other.skip(value)?,
            };
            filling.values.push(bytes.len() - value.len()..bytes.len() - rest.len());
        }
        Some(bytes.len() - rest.strip_prefix(&self.end[..])?.len())
    }
}

impl Slot {
    fn beside_puzzle(key: &str, json: &str, is_data: bool) -> Option<Slot> {
        let is_data = is_data || Name::new(key).is_plain_data();
        let own = json.as_bytes();
        let free = match own.first()? {
            _ if keys::may_bear_on_puzzle(key) => Slot::Fixed(own.into()),
            b'{' => Slot::Object(Template::with_slots(json, &|key, json| {
                Slot::beside_puzzle(key, json, is_data)
            })?),
            _ if is_data => Slot::Data,
            _ => Slot::Label(own.into()),
        };
        Some(if free.skip(own).is_some() { free } else { Slot::Fixed(own.into()) })
    }

    /// What follows the value that the bytes start with, if it fits a slot that keeps nothing.
    fn skip<'a>(&self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        match self {
            Slot::Data if bytes.starts_with(b"[") => skip_list(bytes),
            Slot::Data => skip_scalar(bytes),
            Slot::Label(own) => {
                let rest = skip_scalar(bytes)?;
                let json = &bytes[..bytes.len() - rest.len()];
                let [b'"', text @ .., b'"'] = json else { return Some(rest) };
                let is_label = is_plainly_no_puzzle(text)
                    || json == &own[..]
                    || !keys::is_open_puzzle(std::str::from_utf8(text).ok()?);
                is_label.then_some(rest)
            }
            Slot::Object(Template { members, end }) => members
                .iter()
                .try_fold(bytes, |rest, (before, slot)| slot.skip(rest.strip_prefix(&before[..])?))?
                .strip_prefix(&end[..]),
            Slot::Fixed(own) => bytes.strip_prefix(&own[..]),
            Slot::Puzzle(_) | Slot::Solution(_) => None,
        }
    }
}

/// How the 81 cells are written.
enum Cells {
    Line,
    /// The template's own list or lists, and the places of their digits.
    Numbers(Box<[u8]>, Box<[usize; 81]>),
}

impl Cells {
    fn of(json: &[u8]) -> Option<Cells> {
        if Cells::Line.read(json, &mut [0; 81]).is_some() {
            return Some(Cells::Line);
        }
        let is_part = |byte: &u8| byte.is_ascii_digit() || b"[], ".contains(byte);
        let places = Vec::from_iter((0..json.len()).filter(|&at| json[at].is_ascii_digit()));
        let are_apart = places.windows(2).all(|pair| pair[1] > pair[0] + 1);
        let places = places.try_into().ok().filter(|_| are_apart && json.iter().all(is_part))?;
        Some(Cells::Numbers(json.into(), places))
    }

    /// Reads the cells that the bytes start with, and returns what follows them.
    #[inline]
    fn read<'a>(&self, bytes: &'a [u8], cells: &mut Classic) -> Option<&'a [u8]> {
        let Cells::Numbers(own, places) = self else {
            let (line, rest) = bytes.strip_prefix(b"\"")?.split_first_chunk()?;
            *cells = bulk::digits(line)?;
            return rest.strip_prefix(b"\"");
        };
        let (json, rest) = bytes.split_at_checked(own.len())?;
        let fits = |(a, b): (&u8, &u8)| (a == b) | a.is_ascii_digit() & b.is_ascii_digit();
        if !json.iter().zip(own).fold(true, |all, pair| all & fits(pair)) {
            return None;
        }
        for (cell, &at) in cells.iter_mut().zip(&places[..]) {
            *cell = json[at] - b'0';
        }
        Some(rest)
    }
}

/// Whether the text is too short for a grid, or is an id or a time with a letter that no small
/// grid has. A puzzle in ISS's text may be short, but starts with a dot.
fn is_plainly_no_puzzle(text: &[u8]) -> bool {
    let is_in_id = |byte: &u8| byte.is_ascii_alphanumeric() | b"-_:.".contains(byte);
    let is_no_cell = |byte: &u8| byte.is_ascii_alphabetic() && !b"xXoO".contains(byte);
    let is_id = |start: &[u8]| {
        text.len() < size_of::<Classic>()
            && start.iter().any(is_no_cell)
            && text.iter().all(is_in_id)
    };
    !text.trim_ascii_start().starts_with(b".") && text.get(..MIN_SIDE * MIN_SIDE).is_none_or(is_id)
}

/// It has no early exit, so that it compiles to vector instructions.
#[inline]
fn is_printable(text: &[u8]) -> bool {
    text.iter().fold(true, |all, byte| all & (b' '..=b'~').contains(byte))
}

fn skip_list(bytes: &[u8]) -> Option<&[u8]> {
    let mut rest = bytes.strip_prefix(b"[")?;
    if !rest.starts_with(b"]") {
        rest = skip_scalar(rest)?;
    }
    while let Some(next) = rest.strip_prefix(b",") {
        rest = skip_scalar(next.strip_prefix(b" ").unwrap_or(next))?;
    }
    rest.strip_prefix(b"]")
}

/// A string with an escape does not count as a scalar here.
#[inline]
fn skip_scalar(bytes: &[u8]) -> Option<&[u8]> {
    match bytes.split_first()? {
        (b'"', inside) => {
            let (text, rest) = inside.split_at(memchr::memchr2(b'"', b'\\', inside)?);
            rest.strip_prefix(b"\"").filter(|_| is_printable(text))
        }
        (b'n', rest) => rest.strip_prefix(b"ull"),
        (b't', rest) => rest.strip_prefix(b"rue"),
        (b'f', rest) => rest.strip_prefix(b"alse"),
        _ => skip_number(bytes),
    }
}

#[inline]
fn skip_number(bytes: &[u8]) -> Option<&[u8]> {
    let mut rest = match bytes.strip_prefix(b"-").unwrap_or(bytes) {
        [b'0', rest @ ..] => rest,
        whole => skip_digits(whole, MAX_DIGITS)?,
    };
    if let [b'.', fraction @ ..] = rest {
        rest = skip_digits(fraction, MAX_DIGITS)?;
    }
    match rest {
        [b'e' | b'E', b'+' | b'-', exponent @ ..] | [b'e' | b'E', exponent @ ..] => {
            skip_digits(exponent, MAX_DIGITS_IN_EXPONENT)
        }
        _ => Some(rest),
    }
}

#[inline]
fn skip_digits(bytes: &[u8], most: usize) -> Option<&[u8]> {
    let count = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    (1..=most).contains(&count).then(|| &bytes[count..])
}
