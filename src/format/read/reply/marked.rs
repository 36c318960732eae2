//! The part of a reply that it marks as its answer, with `<answer>` tags or `\boxed{}`.

use crate::format::read::grid::latex;

const BOXED: &str = "\\boxed";
const THOUGHT_ENDS: [&str; 3] = ["</think>", "</thinking>", "</reasoning>"];
/// What follows a tag that is spoken of, as in "the grid is in `<answer>` tags".
const AFTER_A_NAMED_TAG: [&str; 4] = ["tag", "block", "format", "section"];
/// No answer tag is longer than `</final_answer >`, give or take its spaces.
const MAX_TAG_BYTES: usize = 24;

/// Where to look for the answer, in order. Nothing before the last mark is among them, and a
/// model's thoughts count only for what they mark.
pub(super) fn parts(text: &str) -> Vec<&str> {
    let lower = text.to_ascii_lowercase();
    let thought_end = THOUGHT_ENDS.iter().filter_map(|end| Some(lower.rfind(end)? + end.len()));
    let said = thought_end.max().unwrap_or(0);
    let marks = [last_tags(&lower), last_box(&lower)].into_iter().flatten();
    match marks.max_by_key(|mark| mark.start) {
        None => vec![&text[said..]],
        Some(Enclosed { start, end }) if start < said => {
            vec![&text[said..], &text[start..end.min(said)]]
        }
        // A box may hold one digit of the reasoning, with the grid still to come.
        Some(Enclosed { start, end }) => vec![&text[start..end], &text[end..]],
    }
}

/// The bytes that a mark encloses. One that is never closed runs to the end.
struct Enclosed {
    start: usize,
    end: usize,
}

fn last_box(text: &str) -> Option<Enclosed> {
    text.rmatch_indices(BOXED).find_map(|(at, _)| {
        let inside = text[at + BOXED.len()..].trim_start().strip_prefix('{')?;
        let start = text.len() - inside.len();
        let length = latex::group_length(inside);
        let mark = Enclosed { start, end: start + length.unwrap_or(inside.len()) };
        let after = text.get(mark.end + 1..).unwrap_or_default();
        (length.is_none() || !is_only_named(&text[start..mark.end], after)).then_some(mark)
    })
}

fn last_tags(text: &str) -> Option<Enclosed> {
    // Where the nearest tag to the right starts and ends, if it is a closing one.
    let mut closing = None;
    for (at, _) in text.rmatch_indices('<') {
        let Some(length) = text[at..].bytes().take(MAX_TAG_BYTES).position(|byte| byte == b'>')
        else {
            continue;
        };
        let name = text[at + 1..at + length].trim();
        let start = at + length + 1;
        if !name.ends_with("answer") || name.contains('<') {
            continue;
        } else if name.starts_with('/') {
            closing = Some(at..start);
            continue;
        }
        match closing.take() {
            Some(tag) if is_only_named(&text[start..tag.start], &text[tag.end..]) => {}
            Some(tag) => return Some(Enclosed { start, end: tag.start }),
            None if is_spoken_of(&text[start..]) => {}
            None => return Some(Enclosed { start, end: text.len() }),
        }
    }
    None
}

/// Whether a mark has only a placeholder in it, and a sentence goes on after it.
fn is_only_named(inside: &str, after: &str) -> bool {
    let words = inside.trim_matches(|c: char| !c.is_alphanumeric());
    let goes_on = after.trim_start_matches(' ').starts_with(|c: char| !"\r\n$\\<".contains(c));
    let has_digit = || inside.contains(|c: char| c.is_ascii_digit());
    ["", "and"].contains(&words) && goes_on || is_spoken_of(after) && !has_digit()
}

fn is_spoken_of(after: &str) -> bool {
    let next = after.trim_start_matches([' ', '`', '"', '\'', '*']);
    let ends_quotation = after.starts_with('`')
        && !after.starts_with("```")
        && !next.starts_with(|c: char| c.is_ascii_digit() || c == '[');
    ends_quotation || AFTER_A_NAMED_TAG.iter().any(|word| next.starts_with(word))
}
