//! Unpacks lz-string's base64 forms, up to a limit. A few kilobytes of it can unpack to
//! gigabytes, and the crates that read it cannot be told when to stop.

use crate::format::read::data::json::parse_strictly;
use serde_json::Value;
use std::ops::Range;

/// The most characters that a packed puzzle may unpack to.
const MAX_UNPACKED: usize = 4 << 20;

/// The first codes are commands. The rest name the phrases met so far.
const NARROW_CHARACTER: usize = 0;
const WIDE_CHARACTER: usize = 1;
const END: usize = 2;
const FIRST_PHRASE: usize = 3;

const DAMAGED: &str = "the packed puzzle is damaged or cut short; copy the whole link again";
const TOO_LARGE: &str =
    "the packed puzzle is over the unpacked size limit of 4 MiB; use a JSON file instead";

pub(super) fn unpack(packed: &str) -> Result<String, &'static str> {
    unpack_within(packed, MAX_UNPACKED)
}

fn unpack_within(packed: &str, limit: usize) -> Result<String, &'static str> {
    let packed = percent_encoding::percent_decode_str(packed).decode_utf8_lossy();
    let sextets: Option<Vec<u8>> = packed.trim_end_matches('=').bytes().map(sextet).collect();
    let sextets = sextets.ok_or(DAMAGED)?;
    let mut bits = sextets
        .iter()
        .flat_map(|sextet| (0..6).rev().map(move |place| usize::from(sextet >> place & 1)));
    let mut read = |width: u32| {
        (0..width).map(|place| Some(bits.next()? << place)).sum::<Option<usize>>().ok_or(DAMAGED)
    };

    // This is LZW. Every phrase has already been written, so a range of the output stands for it.
    let mut output: Vec<u16> = Vec::new();
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut previous: Option<usize> = None;
    loop {
        let start = output.len();
        let code = read((FIRST_PHRASE + phrases.len()).ilog2() + 1)?;
        // The previous phrase plus the first character of this one.
        let grown = previous.map(|previous| previous..start + 1);
        match code {
            END => return Ok(String::from_utf16_lossy(&output)),
            NARROW_CHARACTER | WIDE_CHARACTER => {
                output.push(read(if code == WIDE_CHARACTER { 16 } else { 8 })? as u16);
                phrases.push(start..start + 1);
                phrases.extend(grown);
            }
            _ => {
                phrases.extend(grown);
                // One at a time, since the newest phrase ends with its own first character.
                for index in phrases.get(code - FIRST_PHRASE).cloned().ok_or(DAMAGED)? {
                    output.push(output[index]);
                }
            }
        }
        previous = Some(start);
        if output.len() > limit {
            return Err(TOO_LARGE);
        }
    }
}

/// What a link unpacked to, as JSON. It is null if it is not JSON, and a repeated key is an error.
pub(super) fn json_or_null(unpacked: &str) -> Result<Value, String> {
    match parse_strictly(unpacked) {
        Err(error) if error.is_data() => Err(format!("in the link's JSON, {error}")),
        parsed => Ok(parsed.unwrap_or_default()),
    }
}

/// Links use both the base64 and the URL-safe alphabet, and some turn `+` into a space.
fn sextet(byte: u8) -> Option<u8> {
    match byte {
        b'A'..=b'Z' => Some(byte - b'A'),
        b'a'..=b'z' => Some(byte - b'a' + 26),
        b'0'..=b'9' => Some(byte - b'0' + 52),
        b'+' | b' ' => Some(62),
        b'/' | b'-' => Some(63),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undoes_the_lz_str_crate() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..300 {
            let letters = &['a', 'b', '{', 'é', '☃', '😀'][..rng.usize(1..=6)];
            let text: String =
                (0..rng.usize(..2000)).map(|_| letters[rng.usize(..letters.len())]).collect();
            assert_eq!(unpack(&lz_str::compress_to_base64(&text)), Ok(text));
        }
    }

    #[test]
    fn refuses_bombs_and_stumps() {
        let bomb = lz_str::compress_to_base64(&"a".repeat(5000));
        assert_eq!(unpack_within(&bomb, 4999), Err(TOO_LARGE));
        assert!(unpack_within(&bomb, 5000).is_ok());
        assert_eq!(unpack(&bomb[..40]), Err(DAMAGED));
    }
}
