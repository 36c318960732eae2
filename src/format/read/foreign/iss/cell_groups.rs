//! The groups of cells that ISS has names for: the grid, each `Var`, and those that rules bring.
//! Each but the grid is a layer.

use super::items::{IssItem, TextFault, label_in};
use crate::draw::area::Offset;
use crate::format::iss::{LACKING_PREFIXES, cell_named};
use crate::format::read::foreign::Reading;
use crate::grid::{Cell, Layer, LayerName, ORTHOGONAL, PuzzleError, Shape};
use crate::prose::excerpt;
use crate::rules::{LACKING_LAYERS, REGION_LAYER, SHADE_LAYER};

/// More groups than any puzzle may have layers.
const MAX_GROUPS: usize = 1000;

pub(super) struct CellGroup {
    /// The start of its cells' names: `VA` or `CC`.
    pub prefix: String,
    pub layer: Layer,
    /// The cells in each of its rows.
    pub width: usize,
}

impl CellGroup {
    /// Whether the setter declared it. The others have the values that their rule gives them.
    pub fn is_declared(&self) -> bool {
        self.prefix.starts_with('V')
    }
}

/// How far a copy of `Replicate` is moved, and within which layer.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub layer: Option<LayerName>,
    pub by: Offset,
}

pub(super) struct CellGroups {
    shape: Shape,
    pub all: Vec<CellGroup>,
}

impl CellGroups {
    pub fn of(items: &[IssItem], shape: Shape) -> Result<CellGroups, TextFault> {
        let mut groups = CellGroups { shape, all: Vec::new() };
        for name in ["ChaosConstruction", "YinYang", "Doppelganger"] {
            if let Some(item) = items.iter().find(|item| item.name == name) {
                groups.add_those_of(name, items).map_err(|error| item.fault(error))?;
            }
        }
        let mut declared: Vec<&IssItem> = Vec::new();
        for item in items.iter().filter(|item| item.name == "Var").take(MAX_GROUPS) {
            match declared.iter().find(|other| other.argument(0) == item.argument(0)) {
                Some(other) if other.arguments == item.arguments => continue,
                Some(_) => return Err(item.fault("another Var has that prefix already")),
                None => declared.push(item),
            }
            groups.declare(item).map_err(|cause| item.fault(cause))?;
        }
        Ok(groups)
    }

    fn add(&mut self, prefix: &str, layer: Layer, width: usize) {
        self.all.push(CellGroup { prefix: prefix.into(), layer, width });
    }

    fn add_those_of(&mut self, rule: &str, items: &[IssItem]) -> Result<(), PuzzleError> {
        let shape = self.shape;
        let lowest = shape.digits().lowest;
        let width = shape.columns();
        match rule {
            "ChaosConstruction" => {
                let regions = shape.cell_count().div_ceil(shape.house_size()) as u32;
                self.add(
                    "CC",
                    Layer::over(shape, REGION_LAYER, lowest..=lowest + regions - 1)?,
                    width,
                );
            }
            "YinYang" => {
                self.add("YY", Layer::over(shape, SHADE_LAYER, lowest..=lowest + 1)?, width)
            }
            _ => {
                let block_width = shape.block().map(|(_, columns)| columns);
                let lists = LACKING_PREFIXES.into_iter().zip(LACKING_LAYERS);
                for ((prefix, name), width) in
                    lists.zip([width, width].into_iter().chain(block_width))
                {
                    self.add(prefix, Layer::list(name, shape.side(), shape.values())?, width);
                }
                if mentions(items, "DGZ") {
                    self.add("DGZ", Layer::list("zero", 1, 0..=0)?, width);
                }
            }
        }
        Ok(())
    }

    /// `.Var~S~shade~9x9`.
    fn declare(&mut self, item: &IssItem) -> Result<(), Box<dyn std::error::Error>> {
        let prefix = item.argument(0);
        if prefix.is_empty() || !prefix.bytes().all(|byte| byte.is_ascii_uppercase()) {
            return Err("expected a prefix of capital letters".into());
        }
        let name = self.free_name(item.argument(1), prefix);
        let shape = self.shape;
        let size = Some(item.argument(2)).filter(|size| !size.is_empty()).unwrap_or("1");
        let numbers: Result<Vec<u16>, _> = size.split('x').map(str::parse).collect();
        let layer = match numbers.as_deref() {
            Ok(&[rows, columns]) => {
                Layer::rectangle(&name, rows.into(), columns.into(), shape.values())
            }
            Ok(&[count]) if usize::from(count) == shape.cell_count() => {
                Layer::over(shape, &name, shape.values())
            }
            Ok(&[count]) => Layer::list(&name, count.into(), shape.values()),
            _ => return Err("expected a size such as 5 or 9x9".into()),
        }?;
        let width = layer.size().map_or(shape.columns(), |(_, columns)| columns);
        self.add(&format!("V{prefix}"), layer, width);
        Ok(())
    }

    /// The label if that makes a name, or else the prefix.
    fn free_name(&self, label: &str, prefix: &str) -> String {
        let is_free = |name: &str| {
            name != REGION_LAYER
                && !LACKING_LAYERS.contains(&name)
                && self.all.iter().all(|group| *group.layer.name.text() != *name)
        };
        let mut name = Vec::from_iter(label_in(label).split_whitespace()).join("_");
        if !is_free(&name) || LayerName::new(&name).is_err() {
            name = prefix.into();
        }
        while !is_free(&name) {
            name.push('_');
        }
        name
    }

    pub fn with_prefix(&self, prefix: &str) -> Option<&CellGroup> {
        self.all.iter().find(|group| group.prefix == prefix)
    }

    fn group_of(&self, cell: Cell) -> Option<&CellGroup> {
        let name = cell.layer()?;
        self.all.iter().find(|group| group.layer.name == name)
    }

    /// `R1C1`, `VA12`, or `VA` if that group has only one.
    pub fn cell(&self, name: &str) -> Reading<Cell> {
        if let Some(cell) = cell_named(name) {
            let outside = || format!("{name} is outside the {} grid", self.shape);
            return Some(cell).filter(|&cell| self.shape.contains(cell)).ok_or_else(outside);
        }
        let (prefix, number) =
            name.split_at(name.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let Some(CellGroup { layer, .. }) = self.with_prefix(prefix) else {
            return Err(why_unknown(name, prefix));
        };
        let count = layer.cell_count();
        match number.parse::<usize>() {
            Ok(number) if (1..=count).contains(&number) => Ok(layer.cell(number - 1)),
            _ if number.is_empty() && count == 1 => Ok(layer.cell(0)),
            _ => Err(format!("found {}, expected {prefix}1 to {prefix}{count}", excerpt(name))),
        }
    }

    /// The cell so many places on in the reading order of its group, and how far away it is.
    pub fn offset_after(&self, from: Cell, places: usize) -> Option<Offset> {
        let (index, count, width) = match self.group_of(from) {
            None => (self.shape.index(from), self.shape.cell_count(), self.shape.columns()),
            Some(group) => (group.layer.index(from)?, group.layer.cell_count(), group.width),
        };
        let target = Some(index + places).filter(|&target| target < count)?;
        let down = target / width - index / width;
        Some((down as isize, (target % width) as isize - (index % width) as isize))
    }

    pub fn step(&self, from: Cell, (down, right): Offset) -> Option<Cell> {
        let Some(&CellGroup { layer, width, .. }) = self.group_of(from) else {
            return self.shape.step(from, (down, right));
        };
        let index = layer.index(from)?;
        let column = (index % width).checked_add_signed(right).filter(|&column| column < width)?;
        let target = (index / width).checked_add_signed(down)? * width + column;
        (target < layer.cell_count()).then(|| layer.cell(target))
    }

    pub fn neighbours(&self, cell: Cell) -> [Option<Cell>; 4] {
        ORTHOGONAL.map(|step| self.step(cell, step))
    }

    pub fn shifted(&self, cell: Cell, shift: Shift, name: &str) -> Reading<Cell> {
        if cell.layer() != shift.layer {
            return Err(format!("{name} is not among the cells that Replicate moves within"));
        }
        self.step(cell, shift.by).ok_or_else(|| match shift.layer {
            None => format!("a copy of {name} is outside the {} grid", self.shape),
            Some(_) => format!("a copy of {name} is outside its group"),
        })
    }
}

fn mentions(items: &[IssItem], name: &str) -> bool {
    let names_it = |item: &IssItem| item.arguments.iter().any(|word| word.starts_with(name));
    items.iter().any(|item| names_it(item) || mentions(&item.within, name))
}

fn why_unknown(name: &str, prefix: &str) -> String {
    let needed = match prefix {
        "CC" => ".ChaosConstruction".into(),
        "YY" => ".YinYang".into(),
        "DGC" | "DGR" | "DGZ" => ".Doppelganger".into(),
        "DGB" => ".Doppelganger with boxes".into(),
        _ if prefix.len() > 1 && prefix.starts_with('V') => {
            excerpt(&format!(".Var~{}", &prefix[1..]))
        }
        _ => return format!("found {}, expected a cell such as R1C1", excerpt(name)),
    };
    format!("found {}, but the puzzle has no {needed}", excerpt(name))
}
