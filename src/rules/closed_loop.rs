//! A single closed path through the middles of cells.
//!
//! One layer says which cells are on it. The same cells can often be joined in several ways, so a
//! second layer has the exits of each: the sum of 1 for up, 2 for left, 4 for right and 8 for down.

use super::kit::*;
use crate::grid::ORTHOGONAL;

const LOOP: &str = "loop";
const RIGHT: u32 = 4;
const DOWN: u32 = 8;

pub(super) struct Loop<'a> {
    pub layer: &'a Option<String>,
    pub no_touching: &'a bool,
    pub no_diagonal_touching: &'a bool,
}

/// The names of the two layers of a loop: its cells, and their exits.
pub(crate) fn loop_layers(layer: Option<&str>) -> [String; 2] {
    let name = layer.unwrap_or(LOOP);
    [name.into(), format!("{name}_exits")]
}

impl Loop<'_> {
    fn own_layers<'l>(&self, layout: &'l Layout) -> [&'l Layer; 2] {
        loop_layers(self.layer.as_deref())
            .map(|name| layout.layer_named(&name).expect("the rule brings its layers"))
    }

    fn keeps_apart(&self) -> bool {
        *self.no_touching || *self.no_diagonal_touching
    }
}

impl Definition for Loop<'_> {
    fn name(&self) -> &'static str {
        "loop"
    }

    fn place(&self) -> Place {
        Place::of_layer(Some(self.layer.as_deref().unwrap_or(LOOP)))
    }

    fn layers(&self, rules: &Rules) -> Result<Vec<Layer>, PuzzleError> {
        let [on, exits] = loop_layers(self.layer.as_deref());
        let is_helper = rules.layout().layer_named(&on).is_some_and(Layer::is_helper);
        let exits = Layer::over(rules.shape(), &exits, 0..=RIGHT + DOWN)?;
        Ok(vec![
            Layer::over(rules.shape(), &on, 0..=1)?,
            if is_helper { exits.helper() } else { exits },
        ])
    }

    fn fault(&self, rules: &Rules) -> Option<&'static str> {
        let [on, exits] = self.own_layers(rules.layout());
        if on.values() != (0..=1) || !on.lies_over(rules.shape()) {
            Some("needs a layer of 0 and 1, with a cell for each of the grid's")
        } else {
            (exits.values() != (0..=RIGHT + DOWN) || !exits.lies_over(rules.shape()))
                .then_some("needs its layer of exits to have the values 0 to 12, and a cell for each of the grid's")
        }
    }

    fn provisos(&self) -> Vec<String> {
        let touching =
            if *self.no_diagonal_touching { ", even at a corner" } else { " along an edge" };
        Vec::from_iter(self.keeps_apart().then(|| format!("It never touches itself{touching}.")))
    }

    fn must_always_hold(&self) -> bool {
        true
    }

    fn lower(&self, to: &mut Lowering) {
        let layout = to.layout();
        let [on, exits] =
            self.own_layers(layout).map(|layer| move |cell: Cell| cell.in_layer(layer.name));
        let mut steps = Vec::new();
        for cell in layout.cells() {
            let open = (0..).zip(ORTHOGONAL).filter(|&(_, step)| layout.step(cell, step).is_some());
            let open: u32 = open.map(|(bit, _)| 1 << bit).sum();
            to.allow(exits(cell), |ways| ways & !open == 0 && matches!(ways.count_ones(), 0 | 2));
            to.relate([[on(cell), exits(cell)]], |is_on, ways| (is_on == 1) == (ways != 0));
            for (step, out, back) in [((0, 1), RIGHT, 2), ((1, 0), DOWN, 1)] {
                let Some(next) = layout.step(cell, step) else { continue };
                let keeps_apart = self.keeps_apart();
                to.relate([[exits(cell), exits(next)]], move |here, there| {
                    let is_joined = here & out != 0;
                    let touches = here != 0 && there != 0 && !is_joined;
                    is_joined == (there & back != 0) && !(keeps_apart && touches)
                });
                steps.push((exits(cell), out, [cell, next]));
            }
        }
        // Each cell has two steps or none, so steps that hang together make one loop.
        to.connected_steps(&steps);
        if *self.no_diagonal_touching {
            let bridged = bridged_diagonal();
            for (ends, corners) in diagonals(layout) {
                let cells = Vec::from_iter(ends.into_iter().chain(corners).map(on));
                to.accepted_by(&cells, &bridged);
            }
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let layout = grid.layout();
        let [on, exits] = self.own_layers(layout);
        let is_on = |cell: Cell| grid.value(cell.in_layer(on.name)).map(|value| value == 1);
        // An exit through an edge leads to none.
        let leads_to = |cell: Cell| {
            let ways = grid.value(cell.in_layer(exits.name))?;
            let taken = (0..).zip(ORTHOGONAL).filter(|(bit, _)| ways >> bit & 1 == 1);
            Some(Vec::from_iter(taken.map(|(_, step)| layout.step(cell, step))))
        };
        let is_well_joined = |cell: Cell| {
            let Some(targets) = leads_to(cell) else { return true };
            let is_mutual = |other| {
                leads_to(other)
                    .is_none_or(|back| back.contains(&Some(cell)) == targets.contains(&Some(other)))
            };
            targets.len() == if is_on(cell).unwrap_or(!targets.is_empty()) { 2 } else { 0 }
                && !targets.contains(&None)
                && layout.neighbours(cell).all(is_mutual)
        };
        let touches = |cell: Cell| {
            let is_on_at = |step| layout.step(cell, step).map_or(Some(false), is_on);
            let touches_at = |(down, right)| {
                [(down, right), (down, 0), (0, right)].map(is_on_at)
                    == [true, false, false].map(Some)
            };
            let sides = ORTHOGONAL.into_iter().filter(|&step| is_on_at(step) == Some(true));
            self.keeps_apart() && sides.count() > 2
                || *self.no_diagonal_touching && [(1, -1), (1, 1)].into_iter().any(touches_at)
        };
        let is_at_fault =
            |&cell: &Cell| !is_well_joined(cell) || is_on(cell) == Some(true) && touches(cell);
        let mut breaches =
            Vec::from_iter(layout.cells().filter(is_at_fault).map(|cell| vec![cell]));

        let all = Vec::from_iter(layout.cells());
        if breaches.is_empty() && all.iter().all(|&cell| is_on(cell).and(leads_to(cell)).is_some())
        {
            let cells =
                Vec::from_iter(all.iter().copied().filter(|&cell| is_on(cell) == Some(true)));
            let loops =
                parts(&cells, |cell| leads_to(cell).into_iter().flatten().flatten().collect());
            breaches.extend(unless_one_part(loops, all[0]));
        }
        for cell in breaches.iter_mut().flatten() {
            *cell = cell.in_layer(on.name);
        }
        breaches
    }

    #[cfg(test)]
    fn example(random: &mut Sampler) -> Rule {
        Rule::Loop {
            layer: None,
            no_touching: random.rng.bool(),
            no_diagonal_touching: random.rng.bool(),
        }
    }
}

/// Each two cells that meet at a corner alone, with the cells that share an edge with both.
fn diagonals(layout: &Layout) -> Vec<([Cell; 2], Vec<Cell>)> {
    let mut diagonals = Vec::new();
    for cell in layout.cells() {
        for right in [-1, 1] {
            let corners =
                [(1, 0), (0, right)].into_iter().filter_map(|step| layout.step(cell, step));
            diagonals
                .extend(layout.step(cell, (1, right)).map(|end| ([cell, end], corners.collect())));
        }
    }
    diagonals
}

/// Reads the two ends of a diagonal and then its corners. If both ends are on, a corner must be.
fn bridged_diagonal() -> Machine {
    const UNMET: i64 = 0;
    const MET: i64 = 1;
    let step = |place, state, is_on, next: &mut Vec<i64>| {
        let meets_it = if place < 2 { is_on == 0 } else { is_on == 1 };
        next.push(if meets_it { MET } else { state });
    };
    branching_machine(UNMET, step, |state| state == MET)
}
