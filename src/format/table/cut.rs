//! Finds the fields of a row of CSV in its bytes, by RFC 4180, and changes none of them.

use memchr::{memchr, memchr2, memchr3};

/// How a row ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    Plain,
    /// A quoted field has a line end in it.
    AfterSeveralLines,
    /// Its last field opens a quote that nothing properly closes, so it ends with its line.
    InOpenQuote,
}

/// Fills `ends` with where each field of the first row ends. `None` if that depends on bytes
/// which are yet to come, as none are if `is_all`.
pub(crate) fn cut(
    bytes: &[u8],
    delimiter: u8,
    is_all: bool,
    ends: &mut Vec<usize>,
) -> Option<Ending> {
    let or_end = |found: Option<usize>, from: usize| {
        found.map(|offset| from + offset).or(is_all.then_some(bytes.len()))
    };
    let mut at = 0;
    let mut ending = Ending::Plain;
    ends.clear();
    loop {
        if bytes.get(at) == Some(&b'"') {
            let close = or_end(closing_quote(&bytes[at..]), at)?;
            if let Some(line_end) = memchr2(b'\n', b'\r', &bytes[at..close]) {
                let next = bytes.get(close + 1).or(is_all.then_some(&b'\n'))?;
                if close == bytes.len() || ![delimiter, b'\n', b'\r'].contains(next) {
                    ends.push(at + line_end);
                    return Some(Ending::InOpenQuote);
                }
                ending = Ending::AfterSeveralLines;
            } else if close == bytes.len() {
                ends.push(close);
                return Some(Ending::InOpenQuote);
            }
            at = close;
        }
        at = or_end(memchr3(delimiter, b'\n', b'\r', &bytes[at..]), at)?;
        ends.push(at);
        if bytes.get(at) != Some(&delimiter) {
            return Some(ending);
        }
        at += 1;
    }
}

/// The first quote after the opening one that is not doubled.
fn closing_quote(field: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        at += memchr(b'"', &field[at..])?;
        if field.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}

/// The fields that end at these places, quotes and all.
pub(crate) fn fields<'a>(row: &'a [u8], ends: &[usize]) -> impl Iterator<Item = &'a [u8]> {
    let starts = std::iter::once(0).chain(ends.iter().map(|end| end + 1));
    starts.zip(ends).map(|(start, &end)| &row[start..end])
}

/// What a field says.
pub(crate) fn unquoted(field: &[u8]) -> std::borrow::Cow<'_, str> {
    let Some(inside) = field.strip_prefix(b"\"") else { return String::from_utf8_lossy(field) };
    let close = closing_quote(field).map_or(inside.len(), |close| close - 1);
    let text = String::from_utf8_lossy(&inside[..close]).replace("\"\"", "\"");
    (text + &String::from_utf8_lossy(inside.get(close + 1..).unwrap_or_default())).into()
}

/// Appends text as one field, in quotes if it needs them.
pub(crate) fn push_field(text: &[u8], delimiter: u8, out: &mut Vec<u8>) {
    let is_special =
        |&byte: &u8| (byte == delimiter) | (byte == b'"') | (byte == b'\n') | (byte == b'\r');
    // With no early exit, this compiles to vector instructions.
    if !text.iter().fold(false, |any, byte| any | is_special(byte)) {
        return out.extend_from_slice(text);
    }
    out.push(b'"');
    for piece in text.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(piece);
        out.extend(piece.last().filter(|&&byte| byte == b'"'));
    }
    out.push(b'"');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_csv_crate_wherever_the_input_pauses() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let mut word = || {
                String::from_iter(
                    (0..rng.u8(..5)).flat_map(|_| rng.choice(['a', ',', '"', '\n', '\r', ' '])),
                )
            };
            let words = [word(), word(), word()];
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.write_record(&words).unwrap();
            let row = writer.into_inner().unwrap();

            let mut ends = Vec::new();
            for pause in 0..row.len() {
                assert!(cut(&row[..pause], b',', false, &mut ends).is_none(), "{words:?}");
            }
            assert!(
                cut(&row, b',', false, &mut ends).is_some_and(|end| end != Ending::InOpenQuote)
            );
            assert_eq!(Vec::from_iter(fields(&row, &ends).map(unquoted)), words);
            for (field, word) in fields(&row, &ends).zip(&words) {
                let mut written = Vec::new();
                push_field(word.as_bytes(), b',', &mut written);
                assert_eq!(written, field);
            }
        }
    }
}
