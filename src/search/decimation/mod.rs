//! Decimation guided by belief propagation, for large plain grids (Montanari, Ricci-Tersenghi and
//! Semerjian 2007). `docs/large-grids.md` has the whole route.
//!
//! An attempt fixes the likely part of the grid, and gives a SAT solver a short while for the rest.
//! It can find solutions, but never rule one out. Attempts come in batches. A batch is seeded by its
//! number and its limits count work, so what it finds depends on neither the clock nor the threads.

mod attempt;
mod belief;
mod tuning;

pub(crate) use attempt::{AttemptSolver, BatchOutput, Decimation};
pub(crate) use belief::Beliefs;
pub(crate) use tuning::BATCHES_IN_A_TURN;
