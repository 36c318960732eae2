//! When to give up on a member. It is counted in work, so a seed always ends the same.

use super::Generator;

pub(super) struct AttemptLimits {
    least_attempts: u64,
    pub most_attempts: u64,
    /// Between the two, attempts go on until local search has taken this many steps. An attempt
    /// that needs no search is far quicker than one that does, so more of those are made.
    search_steps: u64,
}

impl AttemptLimits {
    pub fn of(generator: &Generator) -> AttemptLimits {
        let side = generator.blank.shape().side();
        if generator.wanted.is_plain() {
            // An attempt takes from under a millisecond at 6x6 to seconds above 25x25.
            return AttemptLimits::attempts(match side {
                5..=8 => 30_000,
                ..=9 => 3000,
                10..=12 => 1000,
                13..=16 => 100,
                17..=25 => 20,
                _ => 4,
            });
        }
        match side {
            // Whoever sets a time limit has said how much effort a puzzle is worth.
            _ if generator.solver.time_limit().is_some() => AttemptLimits::attempts(u64::MAX),
            _ if generator.blank.is_classic() && generator.wanted.kind.is_none() => {
                AttemptLimits { least_attempts: 60, most_attempts: 3000, search_steps: 200_000 }
            }
            ..=9 => AttemptLimits { least_attempts: 60, most_attempts: 600, search_steps: 20_000 },
            10..=12 => AttemptLimits { least_attempts: 10, most_attempts: 60, search_steps: 2000 },
            _ => AttemptLimits { least_attempts: 3, most_attempts: 12, search_steps: 400 },
        }
    }

    fn attempts(count: u64) -> AttemptLimits {
        AttemptLimits { least_attempts: count, most_attempts: count, search_steps: 0 }
    }

    /// Whether another attempt may follow so many, which took so many steps of local search.
    pub fn allows(&self, attempts: u64, search_steps: u64) -> bool {
        attempts < self.least_attempts
            || attempts < self.most_attempts && search_steps < self.search_steps
    }
}
