//! Undoes what word processors and East Asian keyboards do to spaces, dashes, quotes and digits.
//!
//! That is right for cells and for the punctuation of a form, but not for a title or a rules text.
//! So a string of JSON or a field of CSV stays as written until it is read as cells.

use std::borrow::Cow;

const DOS_END_OF_FILE: char = '\u{1a}';

/// The character that this one was meant as. `None` if it is invisible.
pub fn plain_char(c: char) -> Option<char> {
    match c {
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | DOS_END_OF_FILE => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{2018}' | '\u{2019}' => Some('\''),
        '\u{201c}' | '\u{201d}' => Some('"'),
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0),
        _ if c.is_whitespace() && !c.is_ascii() => Some(' '),
        _ => Some(c),
    }
}

/// Whether it is a double quote, straight or not.
pub fn is_quote(c: char) -> bool {
    plain_char(c) == Some('"')
}

pub fn is_plain(text: &str) -> bool {
    text.is_ascii() && !text.contains(DOS_END_OF_FILE)
}

pub fn plain(text: &str) -> Cow<'_, str> {
    if is_plain(text) {
        return text.into();
    }
    text.replace('\u{2026}', "...").chars().filter_map(plain_char).collect()
}

/// The same for a line of JSON or of a program, but what is inside its strings stays as it is.
pub fn plain_around_strings(line: &str) -> Cow<'_, str> {
    if is_plain(line) {
        return line.into();
    }
    let mut text = String::new();
    let mut rest = line;
    while let Some((at, opening)) = rest.char_indices().find(|&(_, c)| is_quote(c) || c == '\'') {
        text += &plain(&rest[..at]);
        rest = &rest[at + opening.len_utf8()..];
        let quote = if opening == '\'' { '\'' } else { '"' };
        // Python prints strings in single quotes. Elsewhere that is an apostrophe.
        let may_open = quote == '"' || text.trim_end().ends_with(['{', '[', ',', ':']);
        let opens = may_open && !text.ends_with('\\');
        text.push(quote);
        if opens {
            let Some((end, closing)) = closing_quote(rest, opening) else { break };
            text += &rest[..end];
            text.push(quote);
            rest = &rest[end + closing.len_utf8()..];
        }
    }
    (text + &plain(rest)).into()
}

/// The quote that ends a string, and its offset. After a straight one, a curly one is only text,
/// unless the next straight one cannot be the end.
fn closing_quote(inside: &str, opening: char) -> Option<(usize, char)> {
    let first_unescaped = |is_wanted: &dyn Fn(char) -> bool| {
        let mut is_escaped = false;
        inside.char_indices().find(|&(_, c)| {
            let is_found = is_wanted(c) && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            is_found
        })
    };
    let can_end = |&(at, _): &(usize, char)| {
        let next = inside[at + 1..].chars().filter_map(plain_char).find(|c| !c.is_whitespace());
        next.is_none_or(|next| ",:;]})".contains(next))
    };
    match opening {
        '\'' => first_unescaped(&|c| c == '\''),
        '"' => {
            first_unescaped(&|c| c == '"').filter(can_end).or_else(|| first_unescaped(&is_quote))
        }
        _ => first_unescaped(&is_quote),
    }
}
