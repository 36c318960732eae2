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
            // The state is a 1, and then a bit for each cell so far.
            let is_unbroken = |state: i64| ![0b0110, 0b1001].contains(&(state & 0b1111));
            let unbroken = machine(1, |state, is_on| Some(2 * state + is_on), is_unbroken);
            for square in squares(layout, &Vec::from_iter(layout.cells().map(on))) {
                to.accepted_by(&square, &unbroken);
            }
        }
    }

    fn check(&self, grid: &Inspection) -> Breaches {
        let layout = grid.layout();
        let [on, exits] = self.own_layers(layout);
        let all = Vec::from_iter(layout.cells_of(on).chain(layout.cells_of(exits)));
        if grid.digits(&all).is_none() {
            return Vec::new();
        }
        let cells = Vec::from_iter(layout.cells_of(on).filter(|&cell| grid.value(cell) == Some(1)));
        let leads_to = |cell: Cell| {
            let ways = grid.value(cell.in_layer(exits.name)).unwrap_or_default();
            let taken = (0..).zip(ORTHOGONAL).filter(|(bit, _)| ways >> bit & 1 == 1);
            Vec::from_iter(taken.map(|(_, step)| layout.step(cell, step)))
        };
        let is_well_joined = |&cell: &Cell| {
            let others = leads_to(cell);
            let is_mutual =
                |other: &Option<Cell>| other.is_some_and(|it| leads_to(it).contains(&Some(cell)));
            let neighbours = layout.neighbours(cell).filter(|other| cells.contains(other));
            match grid.value(cell) {
                Some(1) if self.keeps_apart() && neighbours.count() > 2 => false,
                Some(1) => others.len() == 2 && others.iter().all(is_mutual),
                _ => others.is_empty(),
            }
        };
        let mut breaches: Breaches = layout
            .cells_of(on)
            .filter(|cell| !is_well_joined(cell))
            .map(|cell| vec![cell])
            .collect();
        if *self.no_diagonal_touching {
            for square in squares(layout, &Vec::from_iter(layout.cells_of(on))) {
                breaches.extend(
                    grid.test(&square, |is_on| is_on != [0, 1, 1, 0] && is_on != [1, 0, 0, 1]),
                );
            }
        }
        if breaches.is_empty() {
            let loops = parts(&cells, |cell| leads_to(cell).into_iter().flatten().collect());
            breaches.extend(unless_one_part(loops, all[0]));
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
