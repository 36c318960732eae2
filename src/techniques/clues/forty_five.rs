//! The rule of 45: whole houses have a known total, so the sums in them fix what is left over
//! (the innies) less what sticks out (the outies).

use super::CompiledClue;
use crate::grid::{Digit, DigitSet, House, HouseKind};
use crate::model::{Area, CellSet, Constraint, Linear, Model, Split, Variable, regions};
use crate::prose::list;
use crate::techniques::{Board, CONTINUE, Flow, FoundSteps, Step, Technique, step::capitalised};
use std::collections::HashSet;
use std::ops::RangeInclusive;

/// A sum of more open cells is hard to use, unless they all differ as in a cage.
const MAX_LOOSE_CELLS: usize = 5;

/// The puzzle's sums in which every weight is 1, and how they lie on each union of full houses.
#[derive(Default)]
pub(super) struct Regions {
    sums: Vec<UnitSum>,
    splits: Vec<(Area, Split)>,
}

struct UnitSum {
    area: Area,
    is_cage: bool,
    rule: usize,
}

/// A region, less some sums that share no cell.
struct Balance<'a> {
    region: Area,
    sums: Vec<&'a UnitSum>,
    /// All the cells of those sums.
    covered: CellSet,
    /// Those that are open.
    innies: CellSet,
    outies: CellSet,
}

impl Balance<'_> {
    fn size(&self) -> usize {
        (self.innies | self.outies).len()
    }
}

impl<'a> Board<'a> {
    /// The steps from sums of so many open cells.
    pub(in crate::techniques) fn rule_of_45(
        &mut self,
        sizes: RangeInclusive<usize>,
        found: &mut FoundSteps,
    ) -> Flow {
        if self.regions().splits.is_empty() {
            return CONTINUE;
        }
        // Which sums there are depends only on which cells are open, and most steps fill none.
        let open = self.open_cells();
        let search = (sizes.clone(), open);
        if self.clues.fruitless_searches.contains(&search) {
            return CONTINUE;
        }
        let balances = self.balances(sizes);
        if balances.is_empty() {
            self.clues.fruitless_searches.retain(|&(_, earlier)| earlier == open);
            self.clues.fruitless_searches.push(search);
            return CONTINUE;
        }
        for balance in balances {
            let clue = self.balance_clue(&balance);
            let technique = Technique::RuleOf45(balance.size());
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
        CONTINUE
    }

    pub(in crate::techniques) fn combined_sums(&self, found: &mut FoundSteps) -> Flow {
        for clue in self.implied_sums() {
            if let Some(left) = self.narrowed(&clue) {
                found.add(self.clue_step(Technique::CombinedSums, &clue, &left))?;
            }
        }
        CONTINUE
    }

    /// The sums that follow from the puzzle's own, each once.
    pub fn derived_sums(&self) -> Vec<CompiledClue> {
        let balances = self.balances(1..=self.digits.count);
        let mut sums = Vec::from_iter(balances.iter().map(|balance| self.balance_clue(balance)));
        sums.extend(self.implied_sums());
        let open = |clue: &CompiledClue| {
            Vec::from_iter(
                clue.cells.iter().copied().filter(|&cell| !self.candidates[cell].is_empty()),
            )
        };
        let mut met = HashSet::from([Vec::new()]);
        sums.retain(|clue| met.insert(open(clue)));
        sums
    }

    /// Those that the solver derives for itself, which merge and shorten long sums too.
    fn implied_sums(&self) -> Vec<CompiledClue> {
        let implied = |model: Model<'a>| model.with_implied(&self.clues.deadline).ok();
        let Some(model) = self.clues.model.and_then(implied) else { return Vec::new() };
        let with_origins = model.constraints.iter().zip(model.origins);
        let sums =
            with_origins.filter(|(constraint, _)| matches!(constraint, Constraint::Linear(_)));
        let rules = Vec::from_iter(sums.map(|(_, &rule)| rule));
        let clue = |constraint: &Constraint| {
            let Constraint::Linear(sum) = constraint else { return None };
            let equation = self.equation(sum);
            let name = format!("the combined sum {equation}");
            let derivation =
                format!("The puzzle's sums and the totals of its houses combine to {equation}");
            Some(CompiledClue {
                derivation: Some(derivation),
                ..CompiledClue::new(self, name, rules.clone(), &[constraint])
            })
        };
        model.implied.iter().filter(|implied| self.needs_clue(implied)).filter_map(clue).collect()
    }

    /// The simplest come first.
    fn balances(&self, sizes: RangeInclusive<usize>) -> Vec<Balance<'_>> {
        let Regions { sums, splits } = self.regions();
        if splits.is_empty() {
            return Vec::new();
        }
        let peers = self.peers().expect("there are regions only where there are peers");
        let open = self.open_cells();
        let mut balances = Vec::new();
        let mut taken = Vec::new();
        for &(region, ref split) in splits {
            let is_mostly_in = |cells: CellSet| {
                ((cells & open) - region.cells).len() < (cells & open & region.cells).len()
            };
            // Of the sums that cross the region's edge, it takes none, all, or those mostly inside.
            let choices: [&dyn Fn(CellSet) -> bool; 3] = [&|_| false, &|_| true, &is_mostly_in];
            for takes in choices {
                let mut covered = region.cells - split.innies.cells;
                taken.clear();
                for &number in &split.crossing {
                    let cells = sums[number].area.cells;
                    if takes(cells) && (cells & covered).is_empty() {
                        covered |= cells;
                        taken.push(number);
                    }
                }
                let innies = (region.cells - covered) & open;
                let outies = (covered - region.cells) & open;
                let cells = innies | outies;
                let is_usable = || {
                    cells.len() <= MAX_LOOSE_CELLS
                        || (cells == innies || cells == outies) && peers.all_differ(cells)
                };
                if !covered.is_empty() && sizes.contains(&cells.len()) && is_usable() {
                    let sums =
                        split.inside.iter().chain(&taken).map(|&number| &sums[number]).collect();
                    balances.push(Balance { region, sums, covered, innies, outies });
                }
            }
        }
        balances.sort_by_cached_key(|balance| (balance.size(), balance.region.cells.len()));
        let mut met = HashSet::new();
        balances.retain(|balance| met.insert(balance.innies | balance.outies));
        balances
    }

    fn open_cells(&self) -> CellSet {
        (0..self.cell_count()).filter(|&cell| !self.candidates[cell].is_empty()).collect()
    }

    /// There are none if the puzzle has no such sum, or is too large.
    fn regions(&self) -> &Regions {
        self.clues.regions.get_or_init(|| {
            let mut found = Regions::default();
            for clue in &self.clues.own {
                if let Some(sum) = clue.sum.as_ref().filter(|sum| sum.has_unit_weights())
                    && self.are_in_grid(&clue.cells)
                    && self.peers().is_some()
                {
                    let area = Area { cells: CellSet::of(&clue.cells), total: sum.total };
                    found.sums.push(UnitSum {
                        area,
                        is_cage: sum.is_distinct,
                        rule: clue.rules[0],
                    });
                }
            }
            // Cages come first, since they tend to tile the grid.
            found.sums.sort_by_key(|sum| !sum.is_cage);
            if !found.sums.is_empty()
                && let Some(peers) = self.peers()
            {
                for region in regions(self.houses, peers.houses()) {
                    let areas = found.sums.iter().map(|sum| sum.area).enumerate();
                    found.splits.push((region, Split::new(region, areas)));
                }
            }
            found
        })
    }

    fn balance_clue(&self, balance: &Balance) -> CompiledClue {
        let &Balance { region, ref sums, covered, innies, outies } = balance;
        let left_over = region.cells - covered;
        let sticking_out = covered - region.cells;
        let [placed_in, placed_out] = [left_over, sticking_out]
            .map(|cells| cells.iter().map(|cell| i64::from(self.grid.digits()[cell])).sum::<i64>());
        let taken = Area { cells: covered, total: sums.iter().map(|sum| sum.area.total).sum() };
        let sign = if innies.is_empty() { -1 } else { 1 };
        let mut terms = Vec::from_iter(innies.iter().map(|cell| (Variable::at(cell), sign)));
        terms.extend(outies.iter().map(|cell| (Variable::at(cell), -sign)));
        let sum = Linear::new(terms, sign * (region.total - taken.total - placed_in + placed_out));

        let at_face_value =
            |area: Area| area.total + area.cells.len() as i64 * self.digits.offset();
        let whole = at_face_value(region);
        let taken = at_face_value(taken);
        let houses = self.region_name(region.cells);
        let equation = self.equation(&sum);
        let noun = if sums.iter().all(|sum| sum.is_cage) { "cages" } else { "sums" };
        let relation = if sticking_out.is_empty() {
            "inside"
        } else if left_over.is_empty() {
            "that cover"
        } else {
            "in and across"
        };
        let its = if region.cells.len() == self.digits.count { "its" } else { "their" };
        let comparison = match &sums[..] {
            [only] => {
                let name = capitalised(&self.clues.rule_names[only.rule]);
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
        let rules = sums.iter().map(|sum| sum.rule).collect();
        CompiledClue {
            derivation: Some(derivation),
            ..CompiledClue::new(self, name, rules, &[&Constraint::Linear(sum)])
        }
    }

    /// `row 1`, or `blocks 1, 2 and 4`.
    fn region_name(&self, region: CellSet) -> String {
        let houses = self.houses.all();
        let is_inside = |&house: &usize| {
            self.houses.is_full(house) && houses[house].iter().all(|&cell| region.contains(cell))
        };
        let inside = Vec::from_iter((0..houses.len()).filter(is_inside));
        let family = |house: usize| {
            let House { kind, corner, .. } = self.houses.name(house);
            (kind, corner.filter(|_| kind != HouseKind::Block))
        };
        let mut kinds = inside.chunk_by(|&a, &b| family(a) == family(b));
        let tiles_it = |parts: &&[usize]| parts.len() * self.digits.count == region.len();
        match kinds.find(tiles_it).unwrap_or(&inside) {
            [] => "the grid".into(),
            &[house] => self.house_name(house),
            parts @ &[first, ..] if self.houses.name(first).corner.is_some() => {
                list(parts.iter().map(|&house| self.house_name(house)))
            }
            parts @ &[first, ..] => {
                let numbers =
                    parts.iter().map(|&house| self.houses.name(house).number as Digit + 1);
                let numbers = DigitSet::from_iter(numbers);
                format!("{}s {}", self.houses.name(first).kind, list(numbers.iter()))
            }
        }
    }
}
