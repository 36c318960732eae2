//! Single houses that an encoding does not state. Up to six of the 27 in a 9x9 can follow from the
//! rest (Demoen and Garcia de la Banda 2014).

use crate::grid::{House, HouseKind};
use crate::model::Houses;
use serde::Deserialize;

/// Where grids overlap, "row 2" stands for the second row of each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(super) struct LeftOut(Vec<House>);

impl TryFrom<Vec<String>> for LeftOut {
    type Error = String;

    fn try_from(names: Vec<String>) -> Result<LeftOut, String> {
        let house = |name: &String| {
            house_named(name).ok_or_else(|| {
                format!("{name:?} is no house: expected row, column or block, and a number from 1, as in \"row 2\"")
            })
        };
        names.iter().map(house).collect::<Result<_, _>>().map(LeftOut)
    }
}

fn house_named(name: &str) -> Option<House> {
    let (kind, number) = name.split_at(name.find(|c: char| !c.is_alphabetic())?);
    let kind = match &kind.to_lowercase()[..] {
        "row" => HouseKind::Row,
        "column" => HouseKind::Column,
        "block" | "box" => HouseKind::Block,
        _ => return None,
    };
    Some(House::new(kind, number.trim().parse::<usize>().ok()?.checked_sub(1)?))
}

impl LeftOut {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, house: House) -> bool {
        self.0.contains(&in_any_grid(house))
    }

    pub fn first_missing_from(&self, houses: &Houses) -> Option<House> {
        let names = || (0..houses.plain().len()).map(|house| in_any_grid(houses.name(house)));
        self.0.iter().copied().find(|&house| names().all(|name| name != house))
    }
}

fn in_any_grid(house: House) -> House {
    House::new(house.kind, house.number)
}
