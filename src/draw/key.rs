//! The words under a grid: what each kind of mark means, and each clue that has no picture.

use super::brush::{DIGIT_WIDTH, SYMBOL, length_in_digits};
use super::clues::DrawnClue;
use super::groups::Group;
use super::scene::{Outline, Point, Scene, TextStyle, point};
use super::{brush, clues, groups};
use crate::prose::printable;
use crate::puzzle::Puzzle;
use crate::rules::{Figure, Mark};

/// From one line of text to the next, as a share of the type size.
const LEADING: f32 = 1.4;
/// The room for a sample of a mark, and the size of a cell in it, as shares of the type size.
const SAMPLE_ROOM: f32 = 3.6;
const SAMPLE_CELL: f32 = 1.5;

/// The width of some text in a style.
pub(super) type Measure<'a> = &'a dyn Fn(&str, TextStyle) -> f32;

#[derive(Clone)]
pub(super) struct Paragraph {
    pub sample: Scene,
    pub text: String,
}

impl Paragraph {
    pub fn plain(text: impl ToString) -> Paragraph {
        Paragraph { sample: Scene::default(), text: text.to_string() }
    }
}

/// The setter's own words, and then a paragraph for each name or meaning, in the order of their
/// first clues. Those with no picture come first, since they are the easiest to miss.
pub(super) fn of(puzzle: &Puzzle, clues: &[DrawnClue], frames_outside: bool) -> Vec<Paragraph> {
    let all = groups::by(clues, |clue| clue.name.ok_or_else(|| clues::meaning(clue)));
    let is_unmarked = |group: &Group| group.clues.iter().all(|clue| clue.marks.is_empty());
    let mut paragraphs = Vec::new();
    let (unmarked, marked): (Vec<_>, Vec<_>) = all.into_iter().partition(is_unmarked);
    for mut groups in [unmarked, marked] {
        let rest = groups::trim(&mut groups);
        paragraphs.extend(groups.iter().map(|group| paragraph(group, frames_outside)));
        paragraphs.extend(rest.map(Paragraph::plain));
    }
    let setters = Some(&puzzle.about().rules_text).filter(|text| !text.trim().is_empty());
    // With no words of the setter's, the key would pass for all the rules.
    let warning =
        |unread| Paragraph::plain(format!("Its source may have more rules, in {unread}."));
    let opening = setters.map(Paragraph::plain).or_else(|| puzzle.doubt().map(warning));
    opening.into_iter().chain(paragraphs).collect()
}

fn paragraph(group: &Group, frames_outside: bool) -> Paragraph {
    let text = group.under_its_name().unwrap_or_else(|| {
        let meaning = groups::cut_short(clues::meaning(group.clues[0]));
        [vec![meaning], group.listing()].concat().join("\n  • ")
    });
    let mut samples = group.clues.iter().map(|clue| sample(clue, frames_outside));
    let sample = samples.find(|scene| !scene.items.is_empty()).unwrap_or_default();
    Paragraph { sample, text }
}

/// A small likeness of a rule's marks, two cells wide and centred on the origin.
fn sample(DrawnClue { marks, tint, .. }: &DrawnClue, frames_outside: bool) -> Scene {
    let mut scene = Scene::default();
    let middle = Point::default();
    let has_line = marks.iter().any(|mark| matches!(mark, Mark::Line { .. }));
    let ends = [point(-0.6, 0.0), point(0.6, 0.0)];
    let mut spots = if has_line { ends.to_vec() } else { vec![middle] }.into_iter();
    let tile = || Outline::rectangle(point(-0.8, -0.36), point(0.8, 0.36));
    let mut inscription = "";
    for mark in marks.iter().take(3) {
        match mark {
            Mark::Cage { label, .. } => {
                scene.stroke(tile(), brush::CAGE.bolder());
                inscription = label;
            }
            Mark::Label { text, .. } => inscription = text,
            Mark::Sign { .. } => scene.sign(middle, point(1.0, 0.0)),
            Mark::Shade { .. } => scene.fill(tile(), *tint),
            Mark::Line { pen, label, .. } => {
                scene.pen_line(&ends.map(|end| end * 1.35), *pen, 1.4);
                scene.line_label(middle, *pen, label, 0.3);
            }
            Mark::Diagonal { rises } => {
                let end = point(0.4, if *rises { -0.4 } else { 0.4 });
                scene.line(&[end * -1.0, end], brush::DIAGONAL.bolder());
            }
            Mark::Symbol { figure, .. } => {
                if let Some(at) = spots.next() {
                    scene.figure(at, *figure, SYMBOL);
                }
            }
            Mark::Pill { .. } => scene.pill(spots.next(), SYMBOL),
            Mark::Badge { figure: Figure::Bare, text, .. } => {
                scene.badge(middle, Figure::Bare, text, 0.3);
            }
            Mark::Badge { cells, figure, text } if cells.len() > 2 => {
                scene.badge(middle, *figure, text, 0.45)
            }
            Mark::Badge { figure, text, .. } => scene.badge(middle, *figure, text, 0.26),
            Mark::Outside { cells, figure, text } => {
                let figure = if frames_outside { *figure } else { Figure::Bare };
                let first = cells[0];
                let last = cells[cells.len() - 1];
                let is_slanted = (first.row == last.row) == (first.column == last.column);
                let mut clue = Scene::default();
                clue.outside_clue(middle, figure, text, is_slanted.then_some(point(1.1, 0.7)));
                scene.place(clue, middle, 1.25);
            }
            Mark::Pointers { tip, .. } => {
                for step in [point(-1.0, 0.0), point(1.0, 0.0)] {
                    scene.pointer(middle, step, *tip);
                }
            }
            Mark::Caption(_) | Mark::Words | Mark::WordsUnlessAlone => {}
        }
    }
    let size = 1.4 / (DIGIT_WIDTH * length_in_digits(inscription)).max(3.0);
    scene.text(middle, inscription, TextStyle::centred(size));
    scene
}

/// Set text, with its top at the origin.
#[derive(Default)]
pub(super) struct TextBlock {
    pub scene: Scene,
    pub height: f32,
}

/// Sets paragraphs in lines of this width. One with a sample hangs beside it.
pub(super) fn set(
    paragraphs: &[Paragraph],
    style: TextStyle,
    width: f32,
    measure: Measure,
) -> Vec<TextBlock> {
    let mut rows = Vec::<TextBlock>::new();
    let pitch = LEADING * style.size;
    for Paragraph { sample, text } in paragraphs {
        let indent = if sample.items.is_empty() { 0.0 } else { SAMPLE_ROOM * style.size };
        let mut scene = Scene::default();
        let cell = SAMPLE_CELL * style.size;
        scene.place(sample.clone(), point(cell, pitch / 2.0), cell);
        for line in text.lines() {
            // The cases of a chain are nested by their indentation.
            let spaces = line.len() - line.trim_start_matches(' ').len();
            let indent = indent + (spaces as f32 * style.size / 2.0).min(width / 3.0);
            for line in wrap(line, width - indent, style, measure) {
                scene.text(point(indent, pitch / 2.0), line, style);
                rows.push(TextBlock { scene: std::mem::take(&mut scene), height: pitch });
            }
        }
        if let Some(last) = rows.last_mut() {
            last.height = 1.2 * pitch;
        }
    }
    rows
}

/// The lines one under another.
pub(super) fn stack(lines: Vec<TextBlock>) -> TextBlock {
    let mut all = TextBlock::default();
    for line in lines {
        all.scene.place(line.scene, point(0.0, all.height), 1.0);
        all.height += line.height;
    }
    all
}

/// Paragraphs as one block of an SVG.
pub(super) fn set_for_svg(paragraphs: &[Paragraph], style: TextStyle, width: f32) -> TextBlock {
    stack(set(paragraphs, style, width, &generous_width))
}

/// Breaks text at spaces, and within any word that is longer than a line.
pub(super) fn wrap(text: &str, width: f32, style: TextStyle, measure: Measure) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut used = 0.0;
    for word in text.split_whitespace().map(printable) {
        if !line.is_empty() && used + measure(&format!(" {word}"), style) > width {
            lines.push(std::mem::take(&mut line));
            used = 0.0;
        }
        for letter in (!line.is_empty()).then_some(' ').into_iter().chain(word.chars()) {
            let advance = measure(letter.encode_utf8(&mut [0; 4]), style);
            if !line.is_empty() && used + advance > width + f32::EPSILON * width * 8.0 {
                lines.push(std::mem::take(&mut line));
                used = 0.0;
            }
            line.push(letter);
            used += advance;
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

/// An SVG is shown in whatever font is at hand, so this allows for a wide one.
pub(super) fn generous_width(text: &str, style: TextStyle) -> f32 {
    let share = |letter| match letter {
        ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'j' | 'l' => 0.32,
        'f' | 'r' | 't' | '(' | ')' | '-' => 0.41,
        'm' | 'M' | 'W' | '@' | '%' | '\u{1100}'.. => 1.0,
        'w' | '<' | '>' | '&' | '=' | '+' | '#' => 0.84,
        _ if letter.is_uppercase() => 0.75,
        _ => 0.63,
    };
    text.chars().map(share).sum::<f32>() * style.size * if style.is_bold { 1.14 } else { 1.0 }
}
