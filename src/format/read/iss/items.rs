//! Makes a puzzle of ISS's items: its shape and regions, its groups of items, and the items whose
//! meaning depends on others.

use super::clues::{self, Clue};
use crate::format::iss::{MAX_SIDE, bits_in, cell_named};
use crate::format::read::{fpuzzles, negative};
use crate::prose::excerpt;
use crate::puzzle::{Cell, DigitSet, Grid, Shape};
use crate::rules::{MAX_RULES, Puzzle, Rule, Rules};
use std::collections::{BTreeMap, HashMap};

/// `Or`, `And` and `Replicate` nest no deeper than this.
const MAX_DEPTH: usize = 14;
/// Items that need more than the cells and the digits 1 to n.
const BEYOND_US: [(&str, &str); 7] = [
    ("Var", "variables beyond the cells"),
    ("ChaosConstruction", "regions that are to be found"),
    ("ChaosArrow", "regions that are to be found"),
    ("ChaosCount", "regions that are to be found"),
    ("ConnectedValues", "connected areas"),
    ("YinYang", "connected areas"),
    ("Doppelganger", "the digit 0"),
];

/// A cause, with its offset in the text.
type Fault = (usize, String);

struct Item<'a> {
    offset: usize,
    name: &'a str,
    arguments: Vec<&'a str>,
    /// What lies between it and its `.End`.
    within: Vec<Item<'a>>,
}

impl Item<'_> {
    fn fault(&self, cause: impl std::fmt::Display) -> Fault {
        let text =
            [&[self.name], &self.arguments[..self.arguments.len().min(4)]].concat().join("~");
        (self.offset, format!("in {}, {cause}", excerpt(&format!(".{text}"))))
    }
}

/// The puzzle, and warnings.
pub(super) fn read(text: &str) -> Result<(Puzzle, Vec<String>), Fault> {
    let items = nest(text)?;
    let shape = shape_of(&items)?;
    let has = |name, argument: &[&str]| {
        items.iter().any(|item| item.name == name && item.arguments == argument)
    };
    let (houses, mut variants) = houses_of(&items, shape, has("NoBoxes", &[]))?;
    let mut reader = Reader {
        shape,
        ties: has("FullRankTies", &["any"]),
        budget: 10 * MAX_RULES,
        warnings: Vec::new(),
    };
    for item in reader.without_replaced(&items) {
        let whole_grid =
            whole_grid_rules(item, &houses).transpose().map_err(|cause| item.fault(cause))?;
        variants.extend(whole_grid.map_or_else(|| reader.rules_of(item, (0, 0)), Ok)?);
    }
    if has("AntiConsecutive", &[]) {
        variants.extend(negative::never_consecutive(&variants, shape));
    }

    let mut marks = vec![DigitSet::up_to(shape.side()); shape.cell_count()];
    for rule in variants.extract_if(.., |rule| matches!(rule, Rule::Allowed { .. })) {
        if let Rule::Allowed { cell, digits } = rule {
            marks[shape.index(cell)] &= digits.into_iter().collect();
        }
    }
    let mut givens = Grid::empty(houses.shape());
    for (cell, digits) in shape.cells().zip(&mut marks).filter(|(_, digits)| digits.len() == 1) {
        givens.set(cell, std::mem::replace(digits, DigitSet::up_to(shape.side())).only());
    }
    let puzzle = houses
        .and(variants)
        .and_then(|rules| Puzzle::new(givens).with_rules(rules)?.with_pencilmarks(marks));
    Ok((puzzle.map_err(|error| (0, error.to_string()))?, reader.warnings))
}

fn nest(text: &str) -> Result<Vec<Item<'_>>, Fault> {
    let (mut open, mut items, mut offset) = (Vec::<(Item, Vec<Item>)>::new(), Vec::new(), 0);
    for part in text.split('.') {
        let mut words = part.split('~');
        let mut item = Item {
            offset,
            name: words.next().unwrap_or_default(),
            arguments: words.collect(),
            within: Vec::new(),
        };
        offset += part.len() + 1;
        if let Some((_, need)) = BEYOND_US.iter().find(|(name, _)| *name == item.name) {
            return Err((
                item.offset,
                format!("unsupported rule {}, which needs {need}", item.name),
            ));
        }
        match item.name {
            "Or" | "And" | "Replicate" if open.len() == MAX_DEPTH => {
                return Err(
                    item.fault(format_args!("groups are over the nesting limit of {MAX_DEPTH}"))
                );
            }
            "Or" | "And" | "Replicate" => open.push((item, std::mem::take(&mut items))),
            "End" => {
                let (group, before) = open.pop().ok_or_else(|| item.fault("no group is open"))?;
                item = Item { within: std::mem::replace(&mut items, before), ..group };
                items.push(item);
            }
            _ if part.is_empty() => {}
            _ => items.push(item),
        }
    }
    open.pop().map_or(Ok(items), |(group, _)| Err(group.fault("the group has no .End")))
}

fn shape_of(items: &[Item]) -> Result<Shape, Fault> {
    let mut shapes = items.iter().filter(|item| item.name == "Shape");
    let Some(item) = shapes.next() else { return Ok(Shape::CLASSIC) };
    if let Some(other) = shapes.find(|other| other.arguments != item.arguments) {
        return Err(other.fault("the puzzle has another shape already"));
    }
    let argument = |index: usize| item.arguments.get(index).copied().unwrap_or_default();
    let side =
        match argument(0).split_once('x').map(|(rows, columns)| (rows.parse(), columns.parse())) {
            Some((Ok(rows @ 1..=MAX_SIDE), Ok(columns))) if rows == columns => rows,
            Some((Ok(1..=MAX_SIDE), Ok(1..=MAX_SIDE))) => {
                return Err(item.fault("unsupported shape: the grid is not square"));
            }
            _ => return Err(item.fault("expected a size from 1x1 to 16x16")),
        };
    if ![String::new(), side.to_string(), format!("1-{side}")].contains(&argument(1).into()) {
        return Err(item.fault(format_args!("unsupported shape: the digits are not 1 to {side}")));
    } else if !["", "Sudoku"].contains(&argument(2)) {
        return Err(item.fault("unsupported shape: rows and columns may have repeats"));
    }
    Shape::for_side(side).or(Shape::without_blocks(side)).map_err(|error| item.fault(error))
}

/// The rows, columns and regions. Where there are blocks too, jigsaw pieces are extra regions.
fn houses_of(items: &[Item], shape: Shape, no_blocks: bool) -> Result<(Rules, Vec<Rule>), Fault> {
    let mut pieces: Vec<Vec<Cell>> = Vec::new();
    for item in items.iter().filter(|item| item.name == "Jigsaw") {
        let layout = item.arguments.last().filter(|layout| layout.len() == shape.cell_count());
        let layout = layout.ok_or_else(|| {
            item.fault(format_args!("expected a label for each of {} cells", shape.cell_count()))
        })?;
        let mut labelled: BTreeMap<u8, Vec<Cell>> = BTreeMap::new();
        for (cell, label) in shape.cells().zip(layout.bytes()) {
            labelled.entry(label).or_default().push(cell);
        }
        // One label may stand for the cells that are in no piece.
        let (whole, rest): (Vec<_>, Vec<_>) =
            labelled.into_values().partition(|cells| cells.len() == shape.side());
        if rest.len() > 1 {
            return Err(item.fault(format_args!(
                "the region at {} has {} cells, expected {}",
                rest[0][0],
                rest[0].len(),
                shape.side()
            )));
        }
        pieces.extend(whole);
    }
    let mut regions =
        Vec::from_iter(shape.cells().map(|cell| shape.block_of(cell).filter(|_| !no_blocks)));
    let mut extras = Vec::new();
    for (number, cells) in pieces.into_iter().enumerate() {
        if cells.iter().any(|&cell| regions[shape.index(cell)].is_some()) {
            extras.push(Rule::ExtraRegion { cells });
        } else {
            for cell in cells {
                regions[shape.index(cell)] = Some(number);
            }
        }
    }
    Ok((
        Rules::with_regions(shape.side(), &regions).map_err(|error| (0, error.to_string()))?,
        extras,
    ))
}

/// The rules of an item that can only stand outside all groups. Windows and disjoint sets follow
/// the usual blocks, even where the puzzle has none.
fn whole_grid_rules(item: &Item, houses: &Rules) -> Option<Result<Vec<Rule>, &'static str>> {
    let (shape, side) = (houses.shape(), houses.shape().side());
    let usual = Shape::for_side(side).ok();
    Some(Ok(match (item.name, &item.arguments[..]) {
        ("Shape" | "Jigsaw" | "SearchPriority", _)
        | ("NoBoxes" | "AntiConsecutive" | "RegionSameValues", []) => vec![],
        ("RegionSize", [size]) if size.parse() == Ok(side) => vec![],
        ("RegionSize", _) => {
            return Some(Err("unsupported rule: regions that are not as large as a row"));
        }
        ("FullRankTies", ["none"]) => vec![Rule::DistinctRanks],
        ("FullRankTies", ["any" | "only-unclued"]) => vec![],
        ("Diagonal", ["1" | "+1"]) => vec![Rule::RisingDiagonal],
        ("Diagonal", ["-1"]) => vec![Rule::FallingDiagonal],
        ("AntiKnight", []) => vec![Rule::AntiKnight],
        ("AntiKing", []) => vec![Rule::AntiKing],
        ("AntiTaxicab", []) => vec![Rule::AntiTaxicab],
        ("StrictKropki", []) => vec![Rule::NonConsecutive, Rule::NegativeRatio],
        ("StrictXV", []) => vec![Rule::NegativeXv],
        ("GlobalEntropy", []) => vec![Rule::GlobalEntropy { groups: Vec::new() }],
        ("GlobalMod", []) => vec![Rule::GlobalModularity],
        ("DutchFlatmates", []) => vec![Rule::DutchFlatmates],
        ("DisjointSets", []) if usual == Some(shape) => vec![Rule::Disjoint],
        ("DisjointSets", []) => {
            usual.into_iter().flat_map(fpuzzles::default_disjoint_groups).collect()
        }
        ("Windoku", []) if shape.block().is_some_and(|(rows, columns)| rows == columns) => {
            vec![Rule::Windoku]
        }
        ("Windoku", []) => {
            usual.and_then(Shape::block).map(|block| windows(block, side)).unwrap_or_default()
        }
        _ => return None,
    }))
}

fn windows((rows, columns): (usize, usize), side: usize) -> Vec<Rule> {
    let starts = |length: usize| (1..side - length).step_by(length + 1);
    let window = |top, left| {
        (0..side).map(|place| Cell::new(top + place / columns, left + place % columns)).collect()
    };
    starts(rows)
        .flat_map(|top| {
            starts(columns).map(move |left| Rule::ExtraRegion { cells: window(top, left) })
        })
        .collect()
}

struct Reader {
    shape: Shape,
    /// Whether a line with a rank clue may tie with another.
    ties: bool,
    /// How many more items may be read. Replicas of replicas would multiply without end.
    budget: usize,
    warnings: Vec<String>,
}

impl Reader {
    /// Of two clues of a kind in one place outside the grid, ISS keeps the later.
    fn without_replaced<'a>(&mut self, items: &'a [Item<'a>]) -> Vec<&'a Item<'a>> {
        let place = |item: &'a Item| match (item.name, &item.arguments[..]) {
            ("Sandwich" | "LittleKiller", [_, place]) => Some((item.name, *place, [true, true])),
            (
                "XSum" | "Skyscraper" | "HiddenSkyscraper" | "NumberedRoom" | "FullRank",
                [line, clues @ ..],
            ) => Some((
                item.name,
                *line,
                [0, 1].map(|end| clues.get(end).is_some_and(|clue| !clue.is_empty())),
            )),
            _ => None,
        };
        let last: HashMap<_, _> =
            items.iter().filter_map(|item| Some((place(item)?, item))).collect();
        let mut kept = Vec::new();
        for item in items {
            match place(item).map(|place| last[&place]) {
                Some(later) if later.arguments != item.arguments => {
                    self.warnings.push(
                        item.fault("the clue is not applied, since a later one takes its place").1,
                    );
                }
                _ => kept.push(item),
            }
        }
        kept
    }

    /// The rules of an item that is moved so many rows down and columns across. All must hold.
    fn rules_of(&mut self, item: &Item, shift: (isize, isize)) -> Result<Vec<Rule>, Fault> {
        let too_many =
            || item.fault(format_args!("the puzzle is over the rule limit of {MAX_RULES}"));
        self.budget = self.budget.checked_sub(1 + item.arguments.len() / 8).ok_or_else(too_many)?;
        let mut rules = Vec::new();
        match item.name {
            "Or" => {
                for choice in &item.within {
                    let mut all = self.rules_of(choice, shift)?;
                    rules.push(if all.len() == 1 {
                        all.remove(0)
                    } else {
                        Rule::And { rules: all }
                    });
                }
                return Ok(vec![Rule::Or { rules }]);
            }
            "And" | "Replicate" => {
                for (down, across) in self
                    .replicas(item)
                    .ok_or_else(|| item.fault("the cells to copy it to are damaged"))?
                {
                    for part in &item.within {
                        rules.extend(self.rules_of(part, (shift.0 + down, shift.1 + across))?);
                    }
                }
            }
            name => {
                let clue = Clue { shape: self.shape, shift, ties: self.ties };
                rules =
                    clues::read(clue, name, &item.arguments).map_err(|cause| item.fault(cause))?;
                rules
                    .iter()
                    .try_for_each(|rule| rule.validate(self.shape))
                    .map_err(|error| item.fault(error))?;
            }
        }
        Ok(rules)
    }

    /// How far each copy of a group is moved.
    fn replicas(&self, item: &Item) -> Option<Vec<(isize, isize)>> {
        if item.name == "And" {
            return Some(vec![(0, 0)]);
        }
        let origin = cell_named(item.arguments.get(1).unwrap_or(&"R1C1"))?;
        let shift = |bit| {
            let target = Some(self.shape.cell(self.shape.index(origin) + bit))
                .filter(|&cell| self.shape.contains(cell))?;
            Some((
                target.row as isize - origin.row as isize,
                target.column as isize - origin.column as isize,
            ))
        };
        bits_in(item.arguments.first()?)?.into_iter().map(shift).collect()
    }
}
