//! How much an audit spends on each step. Ten million units of work are a second at most.

// The whole audit.

/// About a second. A formula that is too strong often has no model, which can be very slow to prove.
pub(super) const WORK_FOR_A_SECOND_FAULT: u64 = 10_000_000;

// Comparing with our own encodings.

/// A formula that lacks more of an encoding's clauses than this is not compared with it further.
pub(super) const MAX_MISSING: usize = 200;

// Looking for a model that is no solution.

/// The work that each open question gets in the first round: about two milliseconds. Each round
/// gives more, so a hard question never keeps an easy one waiting.
pub(super) const FIRST_WORK: u64 = 20_000;
pub(super) const WORK_GROWTH: u64 = 3;
/// For finding a true solution, and for each question about the models that are close to it.
pub(super) const WORK_FOR_A_SOLUTION: u64 = 5_000_000;
pub(super) const WORK_NEAR_A_SOLUTION: u64 = 200_000;
/// The steps of one automaton, each of which takes a clause.
pub(super) const MAX_STEPS: usize = 2_000_000;

// Looking for a solution that has no model.

/// Up to this many solutions are tried one by one.
pub(super) const FEW_SOLUTIONS: u64 = 20;
/// The work that a clause gets at first, so that a hard one keeps no easy one waiting.
pub(super) const QUICK_WORK: u64 = 50_000;
/// The solutions that are tried on the clusters that resist elimination.
pub(super) const MAX_WITNESSES: usize = 20_000;
/// In a larger core, no clause is singled out.
pub(super) const MAX_CULPRITS: usize = 30;
/// The resolvents that are tried for each clause of a cluster. Adders and the like take more.
pub(super) const RESOLVENTS_FOR_A_CLAUSE: usize = 100;
pub(super) const MAX_RESOLVENTS: usize = 300_000;
/// How many of the latest clauses with a literal are tried for subsumption.
pub(super) const MAX_SUBSUMERS: usize = 64;

// Unsatisfiable cores.

/// The clauses of a contradiction that are shown.
pub(super) const MAX_SHOWN: usize = 8;
/// A larger core is not made minimal, which takes a solve for each clause.
pub(super) const MAX_MINIMISED: usize = 300;
/// About five seconds. A proof by counting can take a solver much longer, and has no few clauses.
pub(super) const WORK_FOR_A_CORE: u64 = 50_000_000;
