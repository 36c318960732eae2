//! Finds the delimiters and quotes of a row that was typed with look-alike characters.

use crate::format::read::input::lookalike::{is_plain, is_quote, plain_char};
use std::borrow::Cow;

/// Where in a row the text so far has ended.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Within {
    #[default]
    FieldStart,
    BareField,
    StraightQuotes,
    CurlyQuotes,
}

impl Within {
    /// The next line, with plain delimiters and plain quotes around its fields. What the fields say
    /// stays as it is. It `goes_on` with a row if the line before left a quote open.
    pub fn straighten<'a>(&mut self, line: &'a str, delimiter: u8, goes_on: bool) -> Cow<'a, str> {
        if !goes_on {
            *self = Within::FieldStart;
        } else if *self != Within::CurlyQuotes {
            *self = Within::StraightQuotes;
        }
        if is_plain(line) {
            return line.into();
        }
        let delimiter = char::from(delimiter);
        let ends_field = |rest: &str| {
            let next = rest.chars().filter_map(plain_char).find(|&c| c != ' ');
            next.is_none_or(|next| next == delimiter)
        };
        let mut text = String::new();
        for (at, c) in line.char_indices() {
            let rest = &line[at + c.len_utf8()..];
            // In `“Big” one`, the quotes are part of the title.
            let encloses_field = || rest.split_once(is_quote).is_none_or(|(_, it)| ends_field(it));
            let (written, next) = match *self {
                // A quote that is doubled opens the field again.
                Within::StraightQuotes if c == '"' => (c, Within::FieldStart),
                Within::CurlyQuotes if is_quote(c) && ends_field(rest) => ('"', Within::BareField),
                Within::StraightQuotes | Within::CurlyQuotes => (c, *self),
                _ if plain_char(c) == Some(delimiter) => (delimiter, Within::FieldStart),
                Within::FieldStart if plain_char(c).is_none() => continue,
                Within::FieldStart if c == '"' => (c, Within::StraightQuotes),
                Within::FieldStart if is_quote(c) && encloses_field() => ('"', Within::CurlyQuotes),
                _ => (c, Within::BareField),
            };
            text.push(written);
            *self = next;
        }
        text.into()
    }
}
