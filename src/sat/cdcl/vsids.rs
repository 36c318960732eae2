//! The branching heuristic: VSIDS. It decides the variable that was most active in recent conflicts.
//!
//! Every unassigned variable is in the heap, and no variable there is more active than its parent.

use super::clauses::ClauseDatabase;
use super::trail::{Literal, Trail};
use super::tuning::{ACTIVITY_DECAY, MAX_BUMP};

const NOT_IN_HEAP: u32 = u32::MAX;

pub(super) struct Vsids {
    /// These four are by variable.
    activities: Vec<f32>,
    saved_phases: Vec<Literal>,
    preferred: Vec<Option<Literal>>,
    places: Vec<u32>,
    /// A binary heap of variables. Assigned ones are removed only when they come to the top.
    heap: Vec<u32>,
    /// What a bump adds. It grows with each conflict, which is the same as all activities decaying.
    increment: f32,
}

impl Default for Vsids {
    fn default() -> Vsids {
        Vsids {
            activities: Vec::new(),
            saved_phases: Vec::new(),
            preferred: Vec::new(),
            places: Vec::new(),
            heap: Vec::new(),
            increment: 1.0,
        }
    }
}

impl Vsids {
    /// A variable is first tried true, since in a group of exactly one that propagates furthest.
    pub fn grow(&mut self, variables: usize) {
        for variable in self.activities.len()..variables {
            self.activities.push(0.0);
            self.saved_phases.push(Literal::positive(variable));
            self.preferred.push(None);
            self.places.push(self.heap.len() as u32);
            self.heap.push(variable as u32);
        }
    }

    /// The most active variable that is unassigned. Unless a phase is preferred, it gets the one
    /// that implies more, such as "this cell is 5" over "is not 5", or else the one that it last had.
    pub fn next_decision(&mut self, trail: &Trail, clauses: &ClauseDatabase) -> Option<Literal> {
        let variable = self.most_active(trail)?;
        let saved = self.saved_phases[variable];
        let stronger = if clauses.implied_by(!saved).len() > clauses.implied_by(saved).len() {
            !saved
        } else {
            saved
        };
        Some(self.preferred[variable].unwrap_or(stronger))
    }

    /// The level up to which a restart to level `from` would only make the same decisions again
    /// (van der Tak, Ramos and Heule 2011).
    pub fn reusable_level(&mut self, from: usize, trail: &Trail) -> usize {
        let rival = self.most_active(trail).map_or(0.0, |variable| self.activities[variable]);
        (from..trail.decision_level())
            .find(|&level| self.activities[trail.decision_after(level).variable()] <= rival)
            .unwrap_or(trail.decision_level())
    }

    fn most_active(&mut self, trail: &Trail) -> Option<usize> {
        loop {
            let variable = *self.heap.first()? as usize;
            if trail.is_unassigned(Literal::positive(variable)) {
                return Some(variable);
            }
            self.pop();
        }
    }

    /// Saves the phase of a literal that is no longer assigned, and puts its variable back.
    pub fn unassign(&mut self, undone: Literal) {
        let variable = undone.variable();
        self.saved_phases[variable] = undone;
        if self.places[variable] == NOT_IN_HEAP {
            self.heap.push(variable as u32);
            self.sift_up(self.heap.len() - 1);
        }
    }

    /// Fixes a variable's phase.
    pub fn prefer(&mut self, literal: Literal) {
        self.preferred[literal.variable()] = Some(literal);
    }

    /// Raises the activities of the variables of one conflict.
    pub fn bump(&mut self, variables: &[usize]) {
        for &variable in variables {
            self.activities[variable] += self.increment;
            if self.places[variable] != NOT_IN_HEAP {
                self.sift_up(self.places[variable] as usize);
            }
        }
        self.increment /= ACTIVITY_DECAY;
        if self.increment > MAX_BUMP {
            for activity in &mut self.activities {
                *activity /= self.increment;
            }
            self.increment = 1.0;
        }
    }

    /// Removes the most active variable. The gap sinks to the bottom, where the last one fills it.
    fn pop(&mut self) {
        let Some(last) = self.heap.pop() else { return };
        let top = *self.heap.first().unwrap_or(&last);
        if top != last {
            let mut gap = 0;
            while let left = 2 * gap + 1
                && left < self.heap.len()
            {
                let right = (left + 1).min(self.heap.len() - 1);
                let child = left + usize::from(self.activity_at(right) > self.activity_at(left));
                self.put(gap, self.heap[child]);
                gap = child;
            }
            self.heap[gap] = last;
            self.sift_up(gap);
        }
        debug_assert!(self.heap.is_empty() || self.activity_at(0) <= self.activities[top as usize]);
        self.places[top as usize] = NOT_IN_HEAP;
    }

    fn sift_up(&mut self, mut place: usize) {
        let variable = self.heap[place];
        let activity = self.activity_at(place);
        while place > 0 && self.activity_at((place - 1) / 2) < activity {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, variable);
    }

    fn activity_at(&self, place: usize) -> f32 {
        self.activities[self.heap[place] as usize]
    }

    fn put(&mut self, place: usize, variable: u32) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }
}
