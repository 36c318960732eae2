//! SudokuPad's shortened JSON: bare keys and colours, single quotes, `t` and `f`, and nothing at
//! all for an empty object in a list.

pub(super) fn to_json(zipped: &str) -> String {
    let mut json = String::new();
    let mut rest = zipped;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' | '"' => push_string(rest, first, &mut json),
            '[' | ']' | '{' | '}' | ',' | ':' => {
                let follows_nothing = json.ends_with(',') || json.ends_with('[') && first == ',';
                if follows_nothing && matches!(first, ',' | ']') {
                    json.push_str("{}");
                }
                json.push(first);
                1
            }
            _ => {
                let word = rest.split(['[', ']', '{', '}', ',', ':']).next().unwrap_or(rest);
                push_word(word, rest[word.len()..].starts_with(':'), &mut json);
                word.len()
            }
        };
        rest = &rest[length..];
    }
    json
}

/// Copies the string that the text starts with, and returns its length.
fn push_string(text: &str, quote: char, json: &mut String) -> usize {
    json.push('"');
    let mut characters = text.char_indices().skip(1);
    while let Some((at, c)) = characters.next() {
        match c {
            _ if c == quote => {
                json.push('"');
                return at + 1;
            }
            // A quotation mark of either kind has become this.
            '\\' => match characters.next() {
                Some((_, '\'')) => json.push('\''),
                escaped => json.extend(['\\'].into_iter().chain(escaped.map(|(_, c)| c))),
            },
            '"' => json.push_str("\\\""),
            _ => json.push(c),
        }
    }
    text.len()
}

fn push_word(word: &str, is_key: bool, json: &mut String) {
    // A colour such as 10E040 would pass for a number with an exponent.
    let is_colour = word.len() == 6 && word.contains(['e', 'E']);
    match word {
        "t" if !is_key => json.push_str("true"),
        "f" if !is_key => json.push_str("false"),
        _ if !is_key && !is_colour && serde_json::from_str::<serde_json::Value>(word).is_ok() => {
            json.push_str(word)
        }
        _ => json.push_str(&serde_json::Value::from(word).to_string()),
    }
}
