//! What each rule looks like in a link. SudokuPad does not know the keys that David Clamage's script
//! adds to f-puzzles, so we draw those clues: in the script's colours, and under its names.

use super::entry::{Addition, ClueJson, names, under};
use super::margin::MarginPlace;
use crate::grid::{Cell, Shape};
use crate::rules::Rule;

const BLACK: &str = "#000000";
const WHITE: &str = "#FFFFFF";
/// Colours for whispers with an unusual gap, which is written on them too.
const OTHER_WHISPERS: [&str; 4] = ["#8C6239", "#2E7D32", "#C62828", "#37474F"];
const CLONE_TINTS: [&str; 6] =
    ["#FFD54F80", "#4FC3F780", "#F48FB180", "#81C78480", "#B39DDB80", "#FF8A6580"];

#[derive(Default)]
pub(in crate::format) struct Look {
    /// What a player sees, such as `Purple line`. It is empty if nothing is drawn.
    pub name: String,
    pub(super) drawings: Vec<Addition>,
}

/// Draws in one colour, and tags each drawing with the rule that it shows.
#[derive(Clone, Copy)]
struct TaggedColour {
    tag: &'static str,
    colour: &'static str,
}

impl TaggedColour {
    fn line(self, cells: &[Cell]) -> Addition {
        let outline = Some(self.colour.into());
        let from_constraint = Some(self.tag);
        under(
            "line",
            ClueJson { outline, width: Some(0.25), from_constraint, ..ClueJson::line(cells) },
        )
    }

    /// A `circle` or a `rectangle`, at the midpoint of the cells.
    fn figure(self, key: &'static str, cells: Vec<String>, fill: &str, width: f64) -> Addition {
        let entry = ClueJson {
            cells,
            fill: Some(fill.into()),
            outline: Some(self.colour.into()),
            ink: Some(BLACK.into()),
            width: Some(width),
            height: Some(width),
            from_constraint: Some(self.tag),
            ..ClueJson::default()
        };
        under(key, entry)
    }

    fn text(self, cells: Vec<String>, text: impl ToString, size: f64) -> Addition {
        let entry = ClueJson {
            cells,
            ink: Some(BLACK.into()),
            size: Some(size),
            from_constraint: Some(self.tag),
            ..ClueJson::default()
        };
        under("text", entry.valued(text))
    }
}

fn drawn(name: &str, drawings: impl IntoIterator<Item = Addition>) -> Look {
    Look { name: name.into(), drawings: drawings.into_iter().collect() }
}

/// `clones_before` gives each pair of clones a tint of its own.
pub(super) fn look(
    rule: &Rule,
    margin: Option<&MarginPlace>,
    shape: Shape,
    clones_before: usize,
) -> Look {
    let cells = rule.cells();
    let native = |name: &str| drawn(name, []);
    let line = |name, tag, colour| drawn(name, [TaggedColour { tag, colour }.line(&cells)]);
    let square = |name, tag, colour: &'static str| {
        let fill = format!("{colour}60");
        drawn(name, [TaggedColour { tag, colour }.figure("rectangle", names(&cells), &fill, 0.8)])
    };
    let outside = |name, tag, frame, value: u32| {
        let pen = TaggedColour { tag, colour: BLACK };
        let places = margin.filter(|margin| !margin.is_hidden).map(|margin| vec![margin.name()]);
        let draw = |at: Vec<String>| {
            [pen.figure(frame, at.clone(), WHITE, 0.75), pen.text(at, value, 0.8)]
        };
        drawn(name, places.into_iter().flat_map(draw))
    };
    match *rule {
        Rule::RisingDiagonal | Rule::FallingDiagonal => native("Thin blue line"),
        Rule::Cage { .. } => native("Dashed cage"),
        Rule::ExtraRegion { .. } => native("Grey area"),
        Rule::Thermometer { .. } => native("Grey line with a bulb"),
        Rule::Palindrome { .. } => native("Grey line with no bulb"),
        Rule::Between { .. } => native("Thin grey line between circles"),
        Rule::Arrow { .. } => native("Arrow"),
        Rule::Difference { value: 1, .. } => native("White dot"),
        Rule::Difference { value, .. } => native(&format!("White dot marked {value}")),
        Rule::Ratio { value: 2, .. } => native("Black dot"),
        Rule::Ratio { value, .. } => native(&format!("Black dot marked {value}")),
        Rule::Xv { sum: 0, .. } => {
            let pen = TaggedColour { tag: "XV", colour: BLACK };
            drawn("Empty square on an edge", [pen.figure("rectangle", names(&cells), WHITE, 0.36)])
        }
        Rule::Xv { .. } => native("X or V"),
        Rule::Quadruple { .. } => native("Circle with small digits"),
        Rule::Odd { .. } => native("Grey circle"),
        Rule::Even { .. } => native("Grey square"),
        Rule::Minimum { .. } => native("Grey cell with arrows pointing in"),
        Rule::Maximum { .. } => native("Grey cell with arrows pointing out"),
        Rule::Sandwich { .. } => native("Plain number outside the grid"),
        Rule::LittleKiller { .. } => native("Number with an arrow outside the grid"),
        Rule::XSum { sum, .. } => {
            outside("Circled number outside the grid", "X Sum", "circle", sum)
        }
        Rule::Skyscraper { count, .. } => {
            outside("Boxed number outside the grid", "Skyscraper", "rectangle", count)
        }
        Rule::Renban { .. } => line("Purple line", "Renban", "#F067F0"),
        Rule::RegionSumLine { .. } => line("Light blue line", "Region Sum Line", "#2ECBFF"),
        Rule::Entropic { .. } => line("Peach line", "Entropic Line", "#FFCCAA"),
        Rule::Modular { .. } => line("Teal line", "Modular Line", "#33BBBB"),
        Rule::Nabner { .. } => line("Khaki line", "Nabner", "#C9C883"),
        Rule::Zipper { .. } => line("Lavender line", "Zipper Line", "#CDB1EC"),
        Rule::Whispers { gap, .. } => {
            match shape.digit_count().div_ceil(2).checked_sub(gap as usize) {
                Some(0) => line("Green line", "German Whispers", "#67F067"),
                Some(1) => line("Orange line", "Dutch Whispers", "#FF9A00"),
                _ => numbered_whispers(&cells, gap),
            }
        }
        Rule::SlowThermometer { .. } => {
            let pen = TaggedColour { tag: "Slow Thermometer", colour: "#6495ED" };
            let bulb = pen.figure("circle", names(&cells[..1]), pen.colour, 0.8);
            drawn("Blue line with a bulb", [pen.line(&cells), bulb])
        }
        Rule::DoubleArrow { .. } => {
            let pen = TaggedColour { tag: "Double Arrow", colour: "#C54B8B" };
            let end = |index: usize| pen.figure("circle", names(&[cells[index]]), WHITE, 0.8);
            drawn(
                "Dark pink line between circles",
                [pen.line(&cells), end(0), end(cells.len() - 1)],
            )
        }
        Rule::RowIndex { .. } => square("Green square", "Row Indexer", "#7CC77C"),
        Rule::ColumnIndex { .. } => square("Red square", "Column Indexer", "#C77C7C"),
        Rule::BlockIndex { .. } => square("Blue square", "Box Indexer", "#7C7CC7"),
        Rule::Clone { ref cells, ref copies } => {
            let pen = TaggedColour {
                tag: "Clone",
                colour: CLONE_TINTS[clones_before % CLONE_TINTS.len()],
            };
            let tint = |&cell: &Cell| pen.figure("rectangle", names(&[cell]), pen.colour, 0.96);
            drawn("Tinted cells", cells.iter().chain(copies).map(tint))
        }
        _ => Look::default(),
    }
}

/// The script drops a line under one of its names that has another gap, so this has its own.
fn numbered_whispers(cells: &[Cell], gap: u32) -> Look {
    let pen = TaggedColour {
        tag: "Whispers",
        colour: OTHER_WHISPERS[gap as usize % OTHER_WHISPERS.len()],
    };
    let first_step = names(&cells[..cells.len().min(2)]);
    let label = pen.figure("rectangle", first_step.clone(), WHITE, 0.36);
    let number = pen.text(first_step, gap, 0.5);
    drawn(&format!("Line marked {gap}"), [pen.line(cells), label, number])
}
