//! How ISS holds a layout: one rectangle with one range of values, and groups of further cells.

use crate::format::iss::{LACKING_PREFIXES, MAX_SIDE, name_of, text_of_bits};
use crate::grid::{Cell, Digit, DigitRange, Layer, Layout, Shape};
use crate::prose::list;
use crate::rules::{LACKING_LAYERS, REGION_LAYER, Rule, Rules};
use std::collections::HashMap;

/// ISS takes no more cells in all.
pub(super) const MAX_CELLS: usize = 1000;

/// The grid, or cells that share a prefix.
pub(super) struct Group {
    /// It is empty for the grid.
    pub prefix: String,
    /// The label and the size of a `Var`.
    pub declaration: Option<(String, String)>,
    pub cells: Vec<Cell>,
    /// Whether its cells have the same neighbours in ISS as here.
    pub keeps_neighbours: bool,
}

pub(super) struct Canvas<'a> {
    pub layout: &'a Layout,
    /// The values of every cell.
    pub range: DigitRange,
    /// The rows and columns of ISS's grid, which holds only the first of grids that are too wide.
    pub size: (usize, usize),
    /// What a hole is given.
    pub filler: Option<u32>,
    /// The numbers of the regions, if ISS is to find those.
    pub labels: Option<Layer>,
    /// Whether ISS's own doppelganger rule fits.
    pub has_doppelganger: bool,
    pub groups: Vec<Group>,
    /// The group of each cell, and its place there.
    places: HashMap<Cell, (usize, usize)>,
}

impl<'a> Canvas<'a> {
    /// The error names what ISS cannot hold.
    pub fn of(rules: &'a Rules) -> Result<Canvas<'a>, String> {
        let layout = rules.layout();
        let shape = rules.shape();
        let has = |rule| rules.variants().contains(&rule);
        let labels = layout.layer_named(REGION_LAYER).filter(|_| has(Rule::Chaos)).copied();
        let (range, filler) = range_for(rules, labels);
        let is_narrow = shape.side() <= MAX_SIDE;
        let grid = if is_narrow { shape } else { layout.grid_shape() };
        let mut canvas = Canvas {
            layout,
            range,
            size: (grid.rows(), grid.columns()),
            filler,
            labels,
            has_doppelganger: false,
            groups: Vec::new(),
            places: HashMap::new(),
        };
        let has_boxes_or_nothing = canvas.has_boxes() || rules.region_cells().is_empty();
        canvas.has_doppelganger =
            has(Rule::Doppelganger) && range == shape.digits() && has_boxes_or_nothing;
        if grid.side() > MAX_SIDE {
            return Err("a grid above 16x16".into());
        }
        canvas.add_the_grid(if is_narrow { Cell::new(0, 0) } else { layout.corners()[0] });
        for layer in layout.layers() {
            canvas.add_layer(layer);
        }
        let misfits = canvas.misfits();
        if misfits.is_empty() { Ok(canvas) } else { Err(list(misfits)) }
    }

    fn misfits(&self) -> Vec<String> {
        let mut misfits = Vec::new();
        // ISS would count each way to fill a helper as a solution.
        let helpers = self.layout.layers().iter().filter(|layer| layer.is_helper());
        let is_settled =
            |layer: &Layer| self.has_doppelganger && LACKING_LAYERS.contains(&&*layer.name());
        let helpers = helpers.filter(|layer| !is_settled(layer));
        misfits.extend(helpers.map(|layer| format!("the helper layer {}", layer.name)));
        if self.range.count > MAX_SIDE {
            let top = self.range.lowest + MAX_SIDE as u32 - 1;
            let beyond = self.layout.layers().iter().filter(|layer| layer.digits.highest() > top);
            let layers = Vec::from_iter(beyond.map(|layer| layer.name()));
            let place = if layers.is_empty() {
                String::new()
            } else {
                format!(" (in {})", layers.join(", "))
            };
            misfits.push(format!("more than {MAX_SIDE} values, from {}{place}", self.range));
        }
        if self.cell_count() > MAX_CELLS {
            misfits.push(format!("more than {MAX_CELLS} cells in the grid and its layers"));
        }
        if self.labels.is_some() && !self.is_sudoku() {
            misfits.push("regions to be found in a grid with holes or repeats".into());
        }
        misfits
    }

    fn add_the_grid(&mut self, corner: Cell) {
        let (rows, columns) = self.size;
        let cell = |place| Cell::new(corner.row + place / columns, corner.column + place % columns);
        let cells = Vec::from_iter((0..rows * columns).map(cell));
        let keeps_neighbours = cells.len() == self.layout.shape().cell_count();
        self.add(Group { prefix: String::new(), declaration: None, cells, keeps_neighbours });
        let rest =
            Vec::from_iter(self.layout.cells().filter(|cell| !self.places.contains_key(cell)));
        if !rest.is_empty() {
            self.declare("other_grids".into(), rest.len().to_string(), rest, false);
        }
    }

    fn add_layer(&mut self, layer: &Layer) {
        let cells = Vec::from_iter(layer.cells());
        let lacking = LACKING_LAYERS.iter().position(|&name| name == layer.name());
        let own_prefix = match lacking {
            Some(kind) if self.has_doppelganger && (kind < 2 || self.has_boxes()) => {
                Some(LACKING_PREFIXES[kind])
            }
            _ => (Some(*layer) == self.labels).then_some("CC"),
        };
        match (own_prefix, layer.size()) {
            (Some(prefix), _) => {
                let keeps_neighbours = lacking != Some(2);
                self.add(Group {
                    prefix: prefix.into(),
                    declaration: None,
                    cells,
                    keeps_neighbours,
                });
            }
            (None, Some((rows, columns))) if columns <= MAX_SIDE => {
                self.declare(layer.name(), format!("{rows}x{columns}"), cells, true);
            }
            (None, size) => {
                let is_as_wide = size.is_none() && self.groups[0].keeps_neighbours;
                let cells = Vec::from_iter(self.layout.cells_of(layer));
                self.declare(layer.name(), cells.len().to_string(), cells, is_as_wide);
            }
        }
    }

    fn declare(&mut self, label: String, size: String, cells: Vec<Cell>, keeps_neighbours: bool) {
        let prefix = self.spare_prefix(0);
        self.add(Group { prefix, declaration: Some((label, size)), cells, keeps_neighbours });
    }

    /// `VA` to `VZ`, and then `VAA`. It passes over so many that are free.
    pub fn spare_prefix(&self, passed: usize) -> String {
        let number =
            passed + self.groups.iter().filter(|group| group.declaration.is_some()).count();
        let letter = |place: usize| char::from(b'A' + (place % 26) as u8);
        let letters = (number / 26).checked_sub(1).into_iter().chain([number]).map(letter);
        format!("V{}", String::from_iter(letters))
    }

    fn add(&mut self, group: Group) {
        let number = self.groups.len();
        self.places
            .extend(group.cells.iter().enumerate().map(|(place, &cell)| (cell, (number, place))));
        self.groups.push(group);
    }

    pub fn cell_count(&self) -> usize {
        self.places.len() + usize::from(self.has_doppelganger)
    }

    pub fn shape(&self) -> Shape {
        self.layout.shape()
    }

    /// Whether ISS's grid is all of ours, and one grid with no holes.
    pub fn is_whole(&self) -> bool {
        self.layout.corners().len() == 1 && !self.layout.has_holes()
    }

    /// Whether ISS's own rows and columns are ours. If not, its grid is a `Raw` one.
    pub fn is_sudoku(&self) -> bool {
        self.is_whole() && self.layout.has_lines()
    }

    /// Whether ISS's own boxes are our blocks.
    pub fn has_boxes(&self) -> bool {
        self.is_sudoku() && self.shape().tilings().first() == Some(&self.shape())
    }

    pub fn group_of(&self, cell: Cell) -> &Group {
        let (group, _) = self.places[&cell];
        &self.groups[group]
    }

    pub fn are_neighbours(&self, [a, b]: [Cell; 2]) -> bool {
        self.group_of(a).keeps_neighbours && self.layout.neighbours(a).any(|other| other == b)
    }

    pub fn is_label(&self, cell: Cell) -> bool {
        self.labels.is_some_and(|labels| cell.layer() == Some(labels.name))
    }

    /// The values that a cell has in ISS. Regions are numbered from its lowest.
    pub fn range_of(&self, cell: Cell) -> DigitRange {
        if self.is_label(cell) {
            DigitRange { lowest: self.range.lowest, count: region_count(self.shape()) }
        } else {
            self.layout.digits_of(cell)
        }
    }

    pub fn name(&self, cell: Cell) -> String {
        let (group, place) = self.places[&cell];
        let (_, columns) = self.size;
        match &self.groups[group] {
            _ if group == 0 => name_of(Cell::new(place / columns, place % columns)),
            Group { prefix, cells, .. } if cells.len() == 1 => prefix.clone(),
            Group { prefix, .. } => format!("{prefix}{}", place + 1),
        }
    }

    /// `head` is the name and any arguments before the cells.
    pub fn item(&self, head: impl std::fmt::Display, cells: &[Cell]) -> String {
        format!(".{head}{}", self.names(cells))
    }

    /// Each with a `~` before it.
    pub fn names(&self, cells: &[Cell]) -> String {
        cells.iter().map(|&cell| format!("~{}", self.name(cell))).collect()
    }

    /// A cell with no value cannot be listed, but it can be given a sum that it cannot make.
    pub fn allowed(&self, cell: Cell, values: impl IntoIterator<Item = u32>) -> String {
        match super::joined(values, "_") {
            values if values.is_empty() => {
                self.item(format_args!("Sum~{}", self.range.offset()), &[cell])
            }
            values => format!(".~{}_{values}", self.name(cell)),
        }
    }

    pub fn allowed_digits(&self, cell: Cell, digits: impl Iterator<Item = Digit>) -> String {
        let range = self.range_of(cell);
        let digits = digits.filter(|digit| range.iter().contains(digit));
        self.allowed(cell, digits.map(|digit| range.value(digit)))
    }

    pub fn impossible(&self) -> String {
        self.allowed(self.groups[0].cells[0], [])
    }

    /// The same given in each cell of a group that passes the test.
    pub fn given_where(
        &self,
        group: &Group,
        test: impl Fn(Cell) -> bool,
        values: DigitRange,
    ) -> String {
        let Some(first) = group.cells.iter().position(|&cell| test(cell)) else {
            return String::new();
        };
        let bits = Vec::from_iter(group.cells[first..].iter().map(|&cell| test(cell)));
        let origin = group.cells[first];
        let given = self.allowed(origin, values.values());
        if bits.len() == 1 {
            return given;
        }
        format!(".Replicate~{}~{}{given}.End", text_of_bits(&bits), self.name(origin))
    }
}

fn region_count(shape: Shape) -> usize {
    shape.cell_count() / shape.house_size()
}

/// The least range that ISS can declare, and a value for holes if they must be in no area.
fn range_for(rules: &Rules, labels: Option<Layer>) -> (DigitRange, Option<u32>) {
    let layout = rules.layout();
    let layers = layout.layers().iter().filter(|&&layer| Some(layer) != labels);
    let own = layers.map(|layer| layer.digits).fold(rules.shape().digits(), DigitRange::joined);
    let mut range = own.joined(DigitRange { lowest: own.lowest.min(1), count: 1 });
    if labels.is_some() {
        range.count = range.count.max(region_count(rules.shape()));
    }
    let is_area = |rule: &Rule| matches!(rule, Rule::Connected { .. } | Rule::YinYang { .. });
    let needs_filler = layout.has_holes() && rules.variants().iter().any(is_area);
    range.count += usize::from(needs_filler);
    (range, needs_filler.then(|| range.highest()))
}
