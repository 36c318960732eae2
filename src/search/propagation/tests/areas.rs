//! Connected areas, partitions and runs on small random graphs, against brute force.

use super::*;
use crate::model::{Connected, Neighbours, Partition, Runs};

/// So many nodes with random edges, and then some with none, which call for wider sets.
fn random_graph(count: usize, isolated: usize, rng: &mut Rng) -> Neighbours {
    let mut neighbours = vec![Vec::new(); count + isolated];
    for node in 1..count {
        for other in rng.clone().choose_multiple(0..node, rng.usize(1..=2)) {
            neighbours[node].push(other);
            neighbours[other].push(node);
        }
    }
    neighbours.into()
}

fn add_random(model: &mut HandMade, count: usize, range: usize, rng: &mut Rng) -> Vec<Variable> {
    let add = |_| {
        model.ranges.push(range);
        let size = rng.usize(1..=2).max(rng.usize(1..=2));
        model.add_variable(random_set(range, size, rng))
    };
    (0..count).map(add).collect()
}

fn connected(model: &mut HandMade, rng: &mut Rng) -> Constraint {
    let variables = add_random(model, 7, 3, rng);
    let isolated = rng.choice([0, 0, 0, 0, 0, 0, 130, 260]).unwrap();
    let mut nodes = Vec::new();
    for &variable in variables.iter().cycle().take(9) {
        nodes.push((variable, random_set(3, rng.usize(1..=2), rng)));
    }
    nodes.resize(9 + isolated, (variables[0], DigitSet::EMPTY));
    let size = rng.bool().then(|| rng.usize(1..=6));
    Constraint::Connected(Connected { nodes, neighbours: random_graph(9, isolated, rng), size })
}

fn partition(model: &mut HandMade, rng: &mut Rng) -> Constraint {
    let size = rng.usize(2..=3);
    let mut cells = add_random(model, 3, rng.usize(size..=4), rng);
    cells.extend(rng.choose_multiple(0..CELLS, 3).into_iter().map(Variable::at));
    rng.shuffle(&mut cells);
    let labels = add_random(model, 6, 3, rng);
    for &label in &labels[..3] {
        model.domains[label].insert(1);
        model.domains[label].insert(2);
    }
    let neighbours = random_graph(6, 0, rng);
    Constraint::Partition(Partition { cells, labels, neighbours, size }.into())
}

fn runs(model: &mut HandMade, rng: &mut Rng) -> Constraint {
    let count = add_random(model, 1, 4, rng)[0];
    let labels = add_random(model, 7, rng.usize(2..=3), rng);
    let arm = |_| rng.clone().choose_multiple(labels[1..].iter().copied(), rng.usize(1..=3));
    let arms = (0..3).map(arm).collect();
    Constraint::Runs(Runs { count, offset: rng.i64(-2..=1), anchor: labels[0], arms })
}

fn agrees_with_brute_force(make: fn(&mut HandMade, &mut Rng) -> Constraint) {
    let mut solvable = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut model = HandMade::padded(4, 0);
        let mut constraint = make(&mut model, &mut rng);
        if seed % 4 == 0 {
            let other = Constraint::Allowed(Variable::at(CELLS), DigitSet::single(1));
            constraint = Constraint::Either(vec![vec![constraint], vec![other]]);
        }
        model.constraints.push(constraint);
        model.counted = model.domains.len();
        let mut expected = model.assignments();
        expected.retain(|digits| model.is_solution(digits));
        let mut found = model.solutions();
        found.sort_unstable();
        assert_eq!(found, expected, "seed {seed}");
        solvable += usize::from(seed % 4 != 0 && !found.is_empty());
    }
    assert!(solvable > 20, "{solvable}");
}

#[test]
fn connected_areas_have_the_solutions_of_brute_force() {
    agrees_with_brute_force(connected);
}

#[test]
fn partitions_have_the_solutions_of_brute_force() {
    agrees_with_brute_force(partition);
}

#[test]
fn runs_have_the_solutions_of_brute_force() {
    agrees_with_brute_force(runs);
}
