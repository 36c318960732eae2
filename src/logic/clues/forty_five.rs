//! The rule of 45: whole houses have a known total, so the sums in them fix what is left over
//! (the innies) less what sticks out (the outies).

use super::Clue;
use crate::logic::implied::regions;
use crate::logic::step::capitalised;
use crate::logic::{Board, Findings, Flow, GO_ON, Step, Technique, with_implied};
use crate::prose::list;
use crate::puzzle::{CellSet, Constraint, Digit, DigitSet, Linear};
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// A sum of more open cells is hard to use, unless they all differ as in a cage.
const MAX_LOOSE_CELLS: usize = 5;

/// One of the puzzle's sums in which every weight is 1.
#[derive(Clone, Copy)]
struct Area {
    cells: CellSet,
    total: i64,
    is_cage: bool,
    rule: usize,
}

/// A union of houses, and how the areas lie on it.
pub(super) struct Region {
    cells: CellSet,
    /// Areas within it that share no cell, and all the cells of those.
    inside: Vec<Area>,
    covered: CellSet,
    /// The areas that are partly in it.
    crossing: Vec<Area>,
}

impl Region {
    fn new(cells: CellSet, areas: &[Area]) -> Region {
        let touching = areas.iter().filter(|area| !(area.cells & cells).is_empty());
        let (within, crossing): (Vec<Area>, _) =
            touching.partition(|area| (area.cells - cells).is_empty());
        let inside = Vec::from_iter(disjoint(CellSet::EMPTY, within.iter()).copied());
        Region { cells, covered: union(inside.iter()), inside, crossing }
    }
}

/// A region, less some areas that share no cell.
struct Balance {
    region: CellSet,
    areas: Vec<Area>,
    /// Those that are open.
    innies: CellSet,
    outies: CellSet,
}

impl Balance {
    fn size(&self) -> usize {
        (self.innies | self.outies).len()
    }
}

impl Board<'_> {
    /// The steps from sums of so many open cells.
    pub(in crate::logic) fn rule_of_45(
        &mut self,
        sizes: RangeInclusive<usize>,
        found: &mut Findings,
    ) -> Flow {
        if self.regions().is_empty() {
            return GO_ON;
        }
        // Which sums there are depends only on which cells are open, and most steps fill none.
        let search = (sizes.clone(), self.open_cells());
        if self.clues.vain_searches.contains(&search) {
            return GO_ON;
        }
        let balances = self.balances(sizes);
        if balances.is_empty() {
            self.clues.vain_searches.retain(|(_, open)| *open == search.1);
            self.clues.vain_searches.push(search);
        }
        for balance in balances {
            let (clue, technique) =
                (self.balance_clue(&balance), Technique::RuleOf45(balance.size()));
            match (self.narrowed(&clue), &clue.derivation) {
                (Some(left), Some(derivation)) if balance.size() == 1 => {
                    let placed =
                        vec![(self.cell(clue.cells[0]), left[0].trailing_zeros() as Digit + 1)];
                    let step = Step::new(technique, format!("{derivation}."));
                    found.add(self.citing(&clue, Step { placed, ..step }))?;
                }
                (Some(left), _) => found.add(self.clue_step(technique, &clue, &left))?,
                (None, _) => {}
            }
        }
        GO_ON
    }

    pub(in crate::logic) fn combined_sums(&self, found: &mut Findings) -> Flow {
        for clue in self.implied_sums() {
            if let Some(left) = self.narrowed(&clue) {
                found.add(self.clue_step(Technique::CombinedSums, &clue, &left))?;
            }
        }
        GO_ON
    }

    /// The sums that follow from the puzzle's own, each once.
    pub fn derived_sums(&self) -> Vec<Clue> {
        let balances = self.balances(1..=self.houses.side());
        let mut sums = Vec::from_iter(balances.iter().map(|balance| self.balance_clue(balance)));
        sums.extend(self.implied_sums());
        let open = |clue: &Clue| {
            Vec::from_iter(
                clue.cells.iter().copied().filter(|&cell| !self.candidates[cell].is_empty()),
            )
        };
        let mut met = HashSet::from([Vec::new()]);
        sums.retain(|clue| met.insert(open(clue)));
        sums
    }

    /// Those that the solver derives for itself, which merge and shorten long sums too.
    fn implied_sums(&self) -> Vec<Clue> {
        let Some(problem) = self.clues.problem.map(with_implied) else { return Vec::new() };
        let with_origins = problem.network.constraints.iter().zip(&problem.network.origins);
        let sums =
            with_origins.filter(|(constraint, _)| matches!(constraint, Constraint::Linear(_)));
        let rules = Vec::from_iter(sums.map(|(_, &rule)| rule));
        let clue = |constraint: &Constraint| {
            let Constraint::Linear(sum) = constraint else { return None };
            let equation = self.equation(sum);
            let name = format!("the combined sum {equation}");
            let derivation =
                format!("The puzzle's sums and the totals of its houses combine to {equation}");
            Some(Clue {
                derivation: Some(derivation),
                ..Clue::new(self, name, rules.clone(), &[constraint])
            })
        };
        problem.implied.iter().filter_map(clue).collect()
    }

    /// The simplest come first.
    fn balances(&self, sizes: RangeInclusive<usize>) -> Vec<Balance> {
        let regions = self.regions();
        if regions.is_empty() {
            return Vec::new();
        }
        let peers = self.peers().expect("there are regions only where there are peers");
        let (open, mut balances) = (self.open_cells(), Vec::new());
        for Region { cells: region, inside, covered, crossing } in regions {
            let region = *region;
            let is_mostly_in =
                |cells: CellSet| ((cells & open) - region).len() < (cells & open & region).len();
            let choices: [&dyn Fn(CellSet) -> bool; 3] = [&|_| false, &|_| true, &is_mostly_in];
            for takes_crossing in choices {
                let taken =
                    || disjoint(*covered, crossing.iter().filter(|it| takes_crossing(it.cells)));
                let covered = *covered | union(taken());
                let (innies, outies) = ((region - covered) & open, (covered - region) & open);
                let cells = innies | outies;
                let is_usable = || {
                    cells.len() <= MAX_LOOSE_CELLS
                        || (cells == innies || cells == outies) && peers.all_differ(cells)
                };
                if !covered.is_empty() && sizes.contains(&cells.len()) && is_usable() {
                    let areas = inside.iter().chain(taken()).copied().collect();
                    balances.push(Balance { region, areas, innies, outies });
                }
            }
        }
        balances.sort_by_cached_key(|balance| (balance.size(), balance.region.len()));
        let mut met = HashSet::new();
        balances.retain(|balance| met.insert(balance.innies | balance.outies));
        balances
    }

    fn open_cells(&self) -> CellSet {
        (0..self.candidates.len()).filter(|&cell| !self.candidates[cell].is_empty()).collect()
    }

    /// There are none if the puzzle has no area.
    fn regions(&self) -> &[Region] {
        self.clues.regions.get_or_init(|| {
            let Some(areas) = self.areas() else { return Vec::new() };
            let unions = self.peers().map(|peers| regions(self.houses, peers.houses()));
            unions.into_iter().flatten().map(|cells| Region::new(cells, &areas)).collect()
        })
    }

    /// Cages come first, since they tend to tile the grid. It is `None` if there is no area.
    fn areas(&self) -> Option<Vec<Area>> {
        let area = |clue: &Clue| {
            let sum = clue.sum.as_ref().filter(|sum| sum.terms.iter().all(|term| term.1 == 1))?;
            self.peers()?;
            let cells = CellSet::of(&clue.cells);
            Some(Area { cells, total: sum.total, is_cage: sum.is_distinct, rule: clue.rules[0] })
        };
        let mut areas = Vec::from_iter(self.clues.own.iter().filter_map(area));
        areas.sort_by_key(|area| !area.is_cage);
        Some(areas).filter(|areas| !areas.is_empty())
    }

    fn balance_clue(&self, Balance { region, areas, innies, outies }: &Balance) -> Clue {
        let covered = union(areas.iter());
        let placed = |cells: CellSet| {
            cells.iter().map(|cell| i64::from(self.grid.digits()[cell])).sum::<i64>()
        };
        let (placed_in, placed_out) = (placed(*region - covered), placed(covered - *region));
        let side = self.houses.side();
        let whole = (region.len() * (side + 1) / 2) as i64;
        let taken: i64 = areas.iter().map(|area| area.total).sum();
        let sign = if innies.is_empty() { -1 } else { 1 };
        let terms =
            innies.iter().map(|cell| (cell, sign)).chain(outies.iter().map(|cell| (cell, -sign)));
        let sum = Linear::new(terms, sign * (whole - taken - placed_in + placed_out));

        let (houses, equation) = (self.region_name(*region), self.equation(&sum));
        let noun = if areas.iter().all(|area| area.is_cage) { "cages" } else { "sums" };
        let relation = match ((covered - *region).is_empty(), (*region - covered).is_empty()) {
            (true, _) => "inside",
            (_, true) => "that cover",
            _ => "in and across",
        };
        let its = if region.len() == side { "its" } else { "their" };
        let comparison = match &areas[..] {
            [area] => {
                let name = capitalised(&self.clues.rule_names[area.rule]);
                format!("{name} makes {taken} against the {whole} of {houses}")
            }
            _ => format!("The {noun} {relation} {houses} make {taken} against {its} {whole}"),
        };
        let derivation = format!(
            "{comparison}, so{} {}",
            if placed_in + placed_out > 0 { ", with the digits placed," } else { "" },
            if sum.terms.len() == 1 { equation.replace('=', "is") } else { equation.clone() }
        );
        let name = format!("the sum {equation} from {houses}");
        let rules = areas.iter().map(|area| area.rule).collect();
        Clue {
            derivation: Some(derivation),
            ..Clue::new(self, name, rules, &[&Constraint::Linear(sum)])
        }
    }

    /// `row 1`, or `blocks 1, 2 and 4`.
    fn region_name(&self, region: CellSet) -> String {
        let (houses, side) = (self.houses.all(), self.houses.side());
        let is_inside = |&house: &usize| houses[house].iter().all(|&cell| region.contains(cell));
        let inside = Vec::from_iter((0..houses.len()).filter(is_inside));
        let mut kinds =
            inside.chunk_by(|&a, &b| self.houses.name(a).kind == self.houses.name(b).kind);
        match kinds.find(|parts| parts.len() * side == region.len()).unwrap_or(&inside) {
            [] => "the grid".into(),
            &[house] => self.house_name(house),
            parts @ &[first, ..] => {
                let numbers =
                    parts.iter().map(|&house| self.houses.name(house).number as Digit + 1);
                format!(
                    "{}s {}",
                    self.houses.name(first).kind,
                    list(DigitSet::from_iter(numbers).iter())
                )
            }
        }
    }
}

/// Each area that shares no cell with those covered, or with an area before it.
fn disjoint<'a>(
    mut covered: CellSet,
    areas: impl Iterator<Item = &'a Area>,
) -> impl Iterator<Item = &'a Area> {
    areas.filter(move |area| {
        let is_free = (area.cells & covered).is_empty();
        if is_free {
            covered = covered | area.cells;
        }
        is_free
    })
}

fn union<'a>(areas: impl Iterator<Item = &'a Area>) -> CellSet {
    areas.fold(CellSet::EMPTY, |cells, area| cells | area.cells)
}
