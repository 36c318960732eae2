//! One line of a drawn grid or a spreadsheet, cut into cells.

use super::Syntax;
use super::symbol::Symbol;
use std::collections::HashSet;

const DELIMITERS: [char; 3] = ['\t', ',', ';'];

/// A cell and where it was written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub symbol: Symbol,
    pub line: u64,
    pub column: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub tokens: Vec<Token>,
    pub line: u64,
    pub syntax: Syntax,
    /// The width of a block, if the drawing shows it.
    pub block_columns: Option<usize>,
}

/// A piece of a line, and the column at which it starts.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub text: &'a str,
    pub column: usize,
}

impl<'a> Span<'a> {
    pub fn of(text: &'a str) -> Span<'a> {
        Span { text, column: 1 }
    }

    pub fn split(self, is_separator: impl FnMut(char) -> bool) -> impl Iterator<Item = Span<'a>> {
        let mut next = self.column;
        self.text.split(is_separator).map(move |text| {
            let column = next;
            next += text.chars().count() + 1;
            Span { text, column }
        })
    }

    /// The fields of a CSV line, without their quotes.
    pub fn fields(self, delimiter: char) -> impl Iterator<Item = Span<'a>> {
        let mut is_quoted = false;
        let fields = self.split(move |c| {
            is_quoted ^= c == '"';
            c == delimiter && !is_quoted
        });
        fields.map(|field| field.trim(|c| c.is_whitespace() || c == '"' || c == '\''))
    }

    pub fn trim(self, is_padding: impl Fn(char) -> bool) -> Span<'a> {
        let column = self.column + self.text.chars().take_while(|&c| is_padding(c)).count();
        Span { text: self.text.trim_matches(is_padding), column }
    }

    fn words(self) -> impl Iterator<Item = Span<'a>> {
        self.split(|c| c.is_whitespace() || DELIMITERS.contains(&c) || c == '"')
            .filter(|word| !word.text.is_empty())
    }

    fn as_word(self, line: u64) -> Token {
        Token { symbol: Symbol::of_word(self.text), line, column: self.column }
    }

    pub fn as_chars(self, line: u64) -> impl Iterator<Item = Token> {
        self.text.chars().zip(self.column..).map(move |(c, column)| Token {
            symbol: Symbol::of_char(c),
            line,
            column,
        })
    }
}

fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '‖' | '/' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏')
}

/// Whether the line is a horizontal rule that cannot be taken for a row of blanks.
fn is_rule(text: &str) -> bool {
    let is_ink = |c: char| matches!(c, '+' | '=' | '~' | '\u{2500}'..='\u{259f}') && !is_bar(c);
    let is_part =
        |c: char| is_ink(c) || is_bar(c) || c.is_whitespace() || "-_*.:'`,oO#\\".contains(c);
    let is_dashed = text.contains("---") && text.contains(|c| "*.:'`,oO".contains(c));
    text.chars().all(is_part) && (text.contains(is_ink) || is_dashed)
}

impl Row {
    pub fn new(tokens: Vec<Token>, line: u64, syntax: Syntax) -> Row {
        Row { tokens, line, syntax, block_columns: None }
    }

    /// `None` for a rule, or a line with no cells.
    pub fn read(text: &str, line: u64) -> Option<Row> {
        let text = [" #", " %", " //", "\t#"]
            .iter()
            .fold(text, |text, mark| text.split(mark).next().unwrap_or(text));
        Row::read_span(Span::of(text), line)
    }

    pub fn read_span(span: Span, line: u64) -> Option<Row> {
        if is_rule(span.text) {
            return None;
        }
        let row = Row::delimited(span, line).unwrap_or_else(|| Row::drawn(span, line));
        (row.width() > 0).then_some(row)
    }

    fn delimited(span: Span, line: u64) -> Option<Row> {
        let delimiter =
            DELIMITERS.into_iter().max_by_key(|&delimiter| span.text.matches(delimiter).count())?;
        let fields: Vec<Span> = span.fields(delimiter).collect();
        // Tabs may only indent a drawing, or part its blocks.
        let is_cell = |field: &&Span| {
            !field.text.contains(is_bar) && !field.text.contains(' ') && field.text.len() < 5
        };
        let is_sheet = fields.len() >= 4
            && (delimiter != '\t'
                || fields.iter().filter(is_cell).count() * 5 > fields.len() * 4
                    && !span.text.contains(is_bar));
        is_sheet.then(|| {
            Row::new(fields.iter().map(|field| field.as_word(line)).collect(), line, Syntax::Grid)
        })
    }

    fn drawn(span: Span, line: u64) -> Row {
        // What lies between the bars, less the margins, each with the bar that closes it.
        let bars = span.text.chars().filter(|&c| is_bar(c)).chain([' ']);
        let mut boxes: Vec<(Span, char)> = span.split(is_bar).zip(bars).collect();
        let last = boxes.len() - 1;
        let mut position = 0;
        boxes.retain(|(inside, _)| {
            let is_margin = position == 0 || position == last;
            position += 1;
            !(inside.text.is_empty() || is_margin && inside.text.trim().is_empty())
        });
        let insides: Vec<Span> = boxes.iter().map(|&(inside, _)| inside).collect();
        let groups =
            one_cell_to_a_box(&insides, line).or_else(|| spaces_for_blanks(&insides, line));
        let groups = groups.unwrap_or_else(|| words_or_characters(&insides, line));

        let sizes: Vec<usize> = groups.iter().map(Vec::len).collect();
        let block_columns = match sizes[..] {
            [1, 1, ..] => {
                boxes.iter().position(|&(_, bar)| bar != boxes[0].1).map(|index| index + 1)
            }
            [size, _, ..] if sizes.iter().all(|&other| other == size) => Some(size),
            _ => None,
        };
        Row { block_columns, ..Row::new(groups.concat(), line, Syntax::Grid) }
    }

    pub fn width(&self) -> usize {
        self.tokens.len()
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> + Clone {
        self.tokens.iter().map(|token| token.symbol)
    }

    /// Whether it has only empty fields or boxes, so that it may be mere spacing.
    pub fn is_void(&self) -> bool {
        self.symbols().all(|symbol| symbol == Symbol::EMPTY)
    }

    /// The stroke that it is made of, if it may be a rule as well as a row of blanks.
    pub fn stroke(&self) -> Option<Symbol> {
        let first = self
            .symbols()
            .next()
            .filter(|first| matches!(first, Symbol::Blank('-' | '_' | '*')))?;
        self.symbols().all(|symbol| symbol == first).then_some(first)
    }

    /// Whether it reads as cells, give or take a slip, and not as words.
    pub fn is_plausible(&self) -> bool {
        let count =
            |test: &dyn Fn(Symbol) -> bool| self.symbols().filter(|&symbol| test(symbol)).count();
        let letters =
            |is_case: fn(&char) -> bool| count(&|s| matches!(s, Symbol::Letter(c) if is_case(&c)));
        let odd = count(&|s| !s.is_plain() && (self.width() < 10 || s.least_side() > self.width()))
            + self.repeated_letters();
        let written = self.width() - count(&|s| s == Symbol::EMPTY);
        let is_logged_move = self.width() < 9 && matches!(self.tokens[0].symbol, Symbol::Letter(_));
        let is_mixed_case =
            letters(char::is_ascii_uppercase) > 0 && letters(char::is_ascii_lowercase) > 0;
        let is_labelled = self.tokens.windows(2).any(|pair| {
            matches!((pair[0].symbol, pair[1].symbol), (Symbol::Letter(_), Symbol::Bad(':' | '=')))
        });
        let is_words = is_logged_move || is_mixed_case || is_labelled;
        odd <= (self.width() / 8).max(1) && odd * 3 <= written && !is_words
    }

    /// Words repeat their letters, and a row does not. No alphabet is long enough for a wider
    /// row, which must be a whole puzzle.
    fn repeated_letters(&self) -> usize {
        let mut seen = HashSet::new();
        let is_repeat = |symbol: &Symbol| matches!(*symbol, Symbol::Letter(c) if !seen.insert(c));
        if self.width() < 100 { self.symbols().filter(is_repeat).count() } else { 0 }
    }
}

type Groups = Vec<Vec<Token>>;

/// `│ 5 │   │ 3 │   │`
fn one_cell_to_a_box(boxes: &[Span], line: u64) -> Option<Groups> {
    let longest = if boxes.len() < 10 { 1 } else { 3 };
    let is_cell = |inside: &Span| match inside.text.trim() {
        "" => inside.text.len() <= 7,
        "-1" => true,
        text => text.chars().count() <= longest && !text.contains(' '),
    };
    let cell = |inside: &Span| vec![inside.trim(char::is_whitespace).as_word(line)];
    (boxes.len() >= 4 && boxes.iter().all(is_cell)).then(|| boxes.iter().map(cell).collect())
}

/// `| 5 3   |   7   |       |` and `|53 | 7 |   |`, where only its position shows a blank.
fn spaces_for_blanks(boxes: &[Span], line: u64) -> Option<Groups> {
    let width = boxes.first()?.text.chars().count();
    let tokens = |inside: &Span| {
        let blank = |token: Token| {
            if token.symbol == Symbol::Bad(' ') {
                Token { symbol: Symbol::EMPTY, ..token }
            } else {
                token
            }
        };
        inside.as_chars(line).map(blank).collect::<Vec<_>>()
    };
    let mut groups: Groups = boxes.iter().map(tokens).collect();
    let shows_blanks = |token: &Token| {
        matches!(token.symbol, Symbol::Blank(c) if c != ' ') || token.symbol == Symbol::Number(0)
    };
    if !(2..=4).contains(&boxes.len())
        || groups.iter().any(|group| group.len() != width || group.iter().any(shows_blanks))
    {
        return None;
    } else if width == boxes.len() && width == 3 {
        return Some(groups);
    }
    let is_spaced =
        |group: &Vec<Token>| group.iter().step_by(2).all(|token| token.symbol == Symbol::EMPTY);
    if width % 2 == 0 || !(2..=4).contains(&(width / 2)) || !groups.iter().all(is_spaced) {
        return None;
    }
    groups.iter_mut().for_each(|group| *group = group.iter().copied().skip(1).step_by(2).collect());
    Some(groups)
}

/// `5 3 . | . 7 .` has a cell in each word, and `53. .7.` one in each character.
fn words_or_characters(boxes: &[Span], line: u64) -> Groups {
    let words = || boxes.iter().flat_map(|inside| inside.words());
    let is_one_cell = |word: &Span| match word.text.strip_suffix(".0") {
        Some(whole) => whole.len() == 1 && whole != ".",
        None => word.text.chars().count() == 1 || word.text == "-1",
    };
    let is_short = |word: &Span| word.text.len() < 5 || word.text.contains("e+");
    let count = words().count();
    let is_spaced = match count {
        ..4 => false,
        4..9 => words().filter(is_one_cell).count() * 2 > count,
        9 => {
            words().filter(|word| word.text.len() < 4 || word.text.contains("e+")).count() * 2
                > count
        }
        _ => {
            words().filter(is_short).count() * 2 > count && words().any(|word| word.text.len() != 4)
        }
    };
    let cells = |inside: &Span| match is_spaced {
        true => inside.words().map(|word| word.as_word(line)).collect(),
        false => inside.words().flat_map(|word| word.as_chars(line)).collect(),
    };
    boxes.iter().map(cells).collect()
}
