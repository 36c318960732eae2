//! What SudokuPad draws: lines, arrows, shapes with text, notes in cells, and fog.

use super::{CAGES, CELLS, GridOnBoard, KeyNames, VALUE, board, cell_at, member, setting};
use crate::format::read::foreign::extras::Extras;
use crate::format::read::foreign::paint::BLACK;
use crate::format::read::foreign::value::{items, text_of};
use crate::format::read::foreign::{fog, paint};
use crate::grid::{Cell, Shape};
use crate::puzzle::{Drawing, Fog, GridPoint, Patch};
use crate::rules::{Rule, Rules};
use serde_json::Value;
use std::collections::HashSet;

const UNDERLAYS: KeyNames = ("underlays", "u");
const LINES: KeyNames = ("lines", "l");
const ARROWS: KeyNames = ("arrows", "a");
const OVERLAYS: KeyNames = ("overlays", "o");
const WAY_POINTS: KeyNames = ("wayPoints", "wp");
const THICKNESS: KeyNames = ("thickness", "th");
const COLOUR: KeyNames = ("color", "c");
const CENTRE: KeyNames = ("center", "ct");
const WIDTH: KeyNames = ("width", "w");
const HEIGHT: KeyNames = ("height", "h");
const ROUNDED: KeyNames = ("rounded", "r");
const OUTLINE: KeyNames = ("borderColor", "c1");
const FILL: KeyNames = ("backgroundColor", "c2");
const TEXT: KeyNames = ("text", "te");
const FONT_SIZE: KeyNames = ("fontSize", "fs");

/// Thicknesses and font sizes are in pixels, with this many to a cell.
const PIXELS: f64 = 64.0;
/// It shows a fill that has no opacity of its own at half strength, except for these.
const OPAQUE: [&str; 3] = [BLACK, "#cfcfcf", paint::WHITE];

/// `houses` and `rules` are what has been read. Drawings that only show those are left out.
pub(super) fn read(
    puzzle: &Value,
    frame: GridOnBoard,
    houses: &Rules,
    rules: &[Rule],
    extras: &mut Extras,
) {
    let each = |key| items(member(puzzle, key)).iter();
    let mut coloured = Vec::new();
    let mut underlays = Vec::new();
    for entry in each(UNDERLAYS) {
        let drawn = shape_with_text(entry, frame);
        match drawn.as_deref().and_then(|drawn| coloured_cells(drawn, frame.shape)) {
            Some(cells) => coloured.extend(cells),
            None => underlays.push(drawn),
        }
    }
    let cages = std::mem::replace(&mut extras.artwork.drawings, paint::shadings(coloured));
    extras.add_drawings(underlays);
    extras.add_drawings(each(LINES).map(|entry| line(entry, frame, false)));
    extras.add_drawings(each(ARROWS).map(|entry| line(entry, frame, true)));
    extras.artwork.drawings.extend(cages);
    extras.add_drawings(each(OVERLAYS).map(|entry| shape_with_text(entry, frame)));
    for (cell, entry) in board(puzzle) {
        extras.artwork.drawings.extend(notes(cell, entry, frame));
    }

    let regions = rules.iter().filter(|rule| matches!(rule, Rule::ExtraRegion { .. }));
    let regions = Vec::from_iter(regions.map(Rule::cells));
    extras.artwork.drawings.retain(|drawing| !shows_regions(drawing, houses, &regions));
    extras.artwork.fog = read_fog(puzzle, frame);
    if !setting(puzzle, "bgimage").is_empty() {
        extras.unread.push("a background image".into());
    }
}

fn point(place: &Value, frame: GridOnBoard) -> Option<GridPoint> {
    Some(frame.point([paint::real(&place[0])?, paint::real(&place[1])?]))
}

/// It is `None` for a line that is given as a path of SVG.
fn line(entry: &Value, frame: GridOnBoard, is_arrow: bool) -> Option<Vec<Drawing>> {
    let places = member(entry, WAY_POINTS).as_array()?;
    let points = places.iter().map(|place| point(place, frame)).collect::<Option<_>>()?;
    let width = paint::real(member(entry, THICKNESS)).unwrap_or(2.0) / PIXELS;
    let colour = paint::ink(member(entry, COLOUR)).or_else(|| paint::colour(&entry["fill"]));
    let mut line = paint::line(points, colour, width);
    if let Some(Drawing::Line { arrowhead, .. }) = &mut line {
        *arrowhead = is_arrow;
    }
    Some(Vec::from_iter(line))
}

fn shape_with_text(entry: &Value, frame: GridOnBoard) -> Option<Vec<Drawing>> {
    let centre = point(member(entry, CENTRE), frame)?;
    let length = |key| paint::real(member(entry, key)).unwrap_or(0.0);
    let angle = paint::angle(&entry["angle"]);
    let fill = paint::colour(member(entry, FILL));
    let outline =
        paint::colour(member(entry, OUTLINE)).filter(|outline| Some(outline) != fill.as_ref());
    let is_faint = |fill: &str| fill.len() == BLACK.len() && !OPAQUE.contains(&fill);
    let fill = fill.map(|fill| if is_faint(&fill) { fill + "80" } else { fill });
    let patch =
        Patch { centre, width: length(WIDTH), height: length(HEIGHT), angle, fill, outline };
    let figure = paint::figure(patch, *member(entry, ROUNDED) == true);
    let ink = paint::ink(entry.get("textColor").unwrap_or(member(entry, COLOUR)));
    let size = paint::real(member(entry, FONT_SIZE)).unwrap_or(24.0) / PIXELS;
    let text = paint::text(centre, member(entry, TEXT), ink, size, angle);
    Some(figure.into_iter().chain(text).collect())
}

/// The cells and their colour, if the drawings are one plain rectangle that fills whole cells.
fn coloured_cells(drawn: &[Drawing], shape: Shape) -> Option<Vec<(Cell, String)>> {
    let [Drawing::Rectangle(patch @ Patch { outline: None, angle: 0.0, .. })] = drawn else {
        return None;
    };
    let fill = patch.fill.as_ref().filter(|fill| *fill != paint::WHITE)?;
    let span = |middle: f64, length: f64, side: usize| {
        let ends = [middle - length / 2.0, middle + length / 2.0];
        let is_grid_line = |end: &f64| end.fract() == 0.0 && (0.0..=side as f64).contains(end);
        ends.iter().all(is_grid_line).then_some(ends[0] as usize..ends[1] as usize)
    };
    let rows = span(patch.centre[0], patch.height, shape.rows())?;
    let columns = span(patch.centre[1], patch.width, shape.columns())?;
    // A larger one stays a rectangle, so that a few bytes cannot stand for a whole grid of cells.
    if rows.len() * columns.len() > shape.house_size() {
        return None;
    }
    let cells = rows.flat_map(|row| columns.clone().map(move |column| Cell::new(row, column)));
    Some(cells.map(|cell| (cell, fill.clone())).collect())
}

/// What a cell of the board shows that is no given: a clue in the margin, or pencilmarks.
fn notes(cell: Cell, entry: &Value, frame: GridOnBoard) -> Vec<Drawing> {
    let note = |value: &Value, down: f64, size: f64| {
        let centre = frame.point([cell.row as f64 + down, cell.column as f64 + 0.5]);
        paint::text(centre, &text_of(value).replace('\n', "").into(), Some(BLACK.into()), size, 0.0)
    };
    let clue = note(member(entry, VALUE), 0.5, 0.7).filter(|_| frame.place(cell).is_none());
    let marks = [note(&entry["centremarks"], 0.5, 0.3), note(&entry["pencilMarks"], 0.2, 0.25)];
    marks.into_iter().chain([clue]).flatten().collect()
}

/// Whether it is the colour of extra regions, the diagonal that is one, or a border of regions.
fn shows_regions(drawing: &Drawing, houses: &Rules, extra_regions: &[Vec<Cell>]) -> bool {
    let shape = houses.shape();
    let are_extra_regions = |cells: HashSet<Cell>| {
        let within =
            extra_regions.iter().filter(|region| region.iter().all(|cell| cells.contains(cell)));
        HashSet::from_iter(within.flatten().copied()) == cells
    };
    match drawing {
        Drawing::Shading { cells, .. } => are_extra_regions(cells.iter().copied().collect()),
        Drawing::Line { points, colour, arrowhead: false, .. } => match diagonal(points, shape) {
            Some(cells) => are_extra_regions(cells),
            None => {
                colour == BLACK && points.windows(2).all(|ends| is_border(ends[0], ends[1], houses))
            }
        },
        _ => false,
    }
}

/// The cells of a line from one corner of the grid to the opposite one.
fn diagonal(points: &[GridPoint], shape: Shape) -> Option<HashSet<Cell>> {
    let side = shape.side();
    let far = side as f64;
    let joins = |a: GridPoint, b: GridPoint| points == [a, b] || points == [b, a];
    if joins([0.0, 0.0], [far, far]) {
        Some((0..side).map(|row| Cell::new(row, row)).collect())
    } else if joins([0.0, far], [far, 0.0]) {
        Some((0..side).map(|row| Cell::new(row, side - 1 - row)).collect())
    } else {
        None
    }
}

/// Whether a straight stretch has different regions, or the outside, on its two sides all along.
fn is_border(from: GridPoint, to: GridPoint, houses: &Rules) -> bool {
    let shape = houses.shape();
    let is_corner = |at: &f64| at.fract() == 0.0 && (0.0..=shape.side() as f64).contains(at);
    let along = usize::from(from[0] == to[0]);
    let across = 1 - along;
    let region = |step: usize, offset: f64| {
        let mut place = from;
        place[along] = step as f64 + 0.5;
        place[across] += offset;
        paint::cell_at(place, shape).map(|cell| houses.region_of(cell))
    };
    let mut steps = from[along].min(to[along]) as usize..from[along].max(to[along]) as usize;
    from.iter().chain(&to).all(is_corner)
        && from != to
        && from[across] == to[across]
        && steps.all(|step| region(step, -0.5) != region(step, 0.5))
}

/// Whether the cage only says where the fog is clear, by its cells or as `foglight: r1c1`.
pub(super) fn is_lamp(cage: &Value) -> bool {
    let text = text_of(member(cage, VALUE)).to_lowercase();
    text == "foglight" || text.starts_with("foglight:")
}

fn read_fog(puzzle: &Value, frame: GridOnBoard) -> Option<Fog> {
    let lamps = Vec::from_iter(items(member(puzzle, CAGES)).iter().filter(|cage| is_lamp(cage)));
    let lists = lamps.iter().map(|cage| member(cage, CELLS)).chain([&puzzle["foglight"]]);
    let named = fog::cells_named(&setting(puzzle, "foglight"));
    let clear = lists.flat_map(items).filter_map(cell_at).chain(named);
    let clear = clear.filter_map(|cell| frame.place(cell)).collect();
    let triggers = fog::triggers(&puzzle["triggereffect"], |cell| frame.place(cell));
    let has_fog = puzzle["foglight"].is_array() || !lamps.is_empty() || !triggers.is_empty();
    has_fog.then(|| fog::new(clear, triggers))
}
