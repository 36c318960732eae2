//! What to decide next: the variable most active in recent conflicts, with the value that it last
//! had. A variable is first tried true, since in a group of exactly one that propagates furthest.

use super::trail::{Code, Trail};

/// What is left of a variable's activity after one more conflict.
const DECAY: f32 = 0.97;
/// Activities are scaled down before they overflow.
const MAX_REWARD: f32 = 1e30;
const NOT_IN_HEAP: u32 = u32::MAX;

pub(super) struct Order {
    /// By variable.
    activities: Vec<f32>,
    phases: Vec<Code>,
    places: Vec<u32>,
    /// A binary heap that holds every open variable, and some that are assigned.
    heap: Vec<u32>,
    /// It grows with each conflict, which is the same as all activities decaying.
    reward: f32,
}

impl Default for Order {
    fn default() -> Order {
        let (activities, phases, places, heap) = Default::default();
        Order { activities, phases, places, heap, reward: 1.0 }
    }
}

impl Order {
    pub fn grow(&mut self, variables: usize) {
        for variable in self.activities.len()..variables {
            self.activities.push(0.0);
            self.phases.push(Code::positive(variable));
            self.places.push(self.heap.len() as u32);
            self.heap.push(variable as u32);
        }
    }

    pub fn next_choice(&mut self, trail: &Trail) -> Option<Code> {
        loop {
            let variable = self.pop()?;
            let phase = self.phases[variable];
            if trail.is_open(phase) {
                return Some(phase);
            }
        }
    }

    /// Notes that this literal is no longer assigned.
    pub fn put_back(&mut self, undone: Code) {
        let variable = undone.variable();
        self.phases[variable] = undone;
        if self.places[variable] == NOT_IN_HEAP {
            self.heap.push(variable as u32);
            self.rise(self.heap.len() - 1);
        }
    }

    /// Notes the variables of one conflict.
    pub fn reward(&mut self, variables: &[usize]) {
        for &variable in variables {
            self.activities[variable] += self.reward;
            if self.places[variable] != NOT_IN_HEAP {
                self.rise(self.places[variable] as usize);
            }
        }
        self.reward /= DECAY;
        if self.reward > MAX_REWARD {
            for activity in &mut self.activities {
                *activity /= self.reward;
            }
            self.reward = 1.0;
        }
    }

    /// Takes the most active variable. The gap sinks to the bottom, where the last one fills it.
    fn pop(&mut self) -> Option<usize> {
        let last = self.heap.pop()?;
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
            self.rise(gap);
        }
        self.places[top as usize] = NOT_IN_HEAP;
        Some(top as usize)
    }

    fn rise(&mut self, mut place: usize) {
        let (variable, activity) = (self.heap[place], self.activity_at(place));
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
