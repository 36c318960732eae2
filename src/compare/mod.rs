//! Measures encodings and solvers against each other on the same puzzles.
//!
//! ```
//! use sudoku_sat::compare::{Experiment, table};
//! use sudoku_sat::{Backend, Encoding};
//!
//! let encodings = Encoding::built_in().cloned().collect();
//! let mut experiment = Experiment::new(encodings, vec![Backend::Varisat])?;
//! experiment.measure(&"1.....2..3.....4".parse()?)?;
//! let figures = experiment.figures();
//! assert_eq!((&figures[2].encoding[..], figures[2].clauses), ("extended", 452));
//! println!("{}", table(&figures));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bars;
mod entrant;
mod plot;
mod report;
mod round;
mod rows;
mod run;
mod tables;

pub use plot::cactus_plot;
pub use report::Figures;
pub use rows::Row;
pub use tables::{csv, latex, markdown, rows_csv, table};

use crate::Error;
use crate::deadline::{Cancel, Duration, TimeLimit};
use crate::encode::Encoding;
use crate::encoder::ExternalEncoder;
use crate::sat::SatError;
use crate::solve::{Backend, Reduction};
use entrant::{Entrant, Maker};
use run::Run;

/// The encodings and solvers to compare, and what has been measured of them so far.
pub struct Experiment {
    encodings: Vec<Encoding>,
    reductions: Vec<Reduction>,
    encoders: Vec<ExternalEncoder>,
    solvers: Vec<Backend>,
    time: TimeLimit,
    puzzles: usize,
    /// Each encoding with each reduction, and then each encoder.
    entrants: Vec<Entrant>,
    /// For each solver, why it has dropped out, if it has.
    failures: Vec<Option<SatError>>,
}

impl Experiment {
    /// Every encoding with every solver, with no presolve and no time limit.
    pub fn new(encodings: Vec<Encoding>, solvers: Vec<Backend>) -> Result<Experiment, Error> {
        let is_unfit = |solver: &&Backend| !solver.reads_clauses() || **solver == Backend::Auto;
        if let Some(solver) = solvers.iter().find(is_unfit) {
            return Err(Error::Unsupported(format!(
                "compare needs SAT solvers that read the clauses, such as varisat, and {solver} is not one"
            )));
        }
        let find = |solver: &Backend| match solver {
            Backend::External(program) => program.find().err(),
            _ => None,
        };
        let experiment = Experiment {
            encodings,
            reductions: vec![Reduction::Off],
            encoders: Vec::new(),
            failures: solvers.iter().map(find).collect(),
            solvers,
            time: TimeLimit::default(),
            puzzles: 0,
            entrants: Vec::new(),
        };
        Ok(experiment.afresh())
    }

    /// Whether to encode only what singles and locked candidates leave open.
    pub fn presolve(self, presolve: bool) -> Experiment {
        self.reduction(presolve.into())
    }

    /// The same choice, with one more step between off and on.
    pub fn reduction(self, reduction: Reduction) -> Experiment {
        self.reductions(vec![reduction])
    }

    /// Measures each encoding with each of these. Like any choice of what to compare, it forgets
    /// what has been measured.
    pub fn reductions(mut self, reductions: Vec<Reduction>) -> Experiment {
        self.reductions.clear();
        for reduction in reductions {
            if !self.reductions.contains(&reduction) {
                self.reductions.push(reduction);
            }
        }
        self.afresh()
    }

    /// Measures these programs too, after the encodings. Each is given the puzzles with no
    /// presolve, and keeps its own time limit.
    pub fn encoders(self, encoders: Vec<ExternalEncoder>) -> Experiment {
        Experiment { encoders, ..self }.afresh()
    }

    /// Why solvers, encoders and encodings have dropped out: one is missing, has failed, or has
    /// given a wrong answer. It has no figures, and the others go on. Where there are several
    /// reductions, so it is with a formula that is over the limit.
    pub fn failures(&self) -> impl Iterator<Item = &SatError> {
        let of_entrants = self.entrants.iter().map(|entrant| &entrant.failure);
        self.failures.iter().chain(of_entrants).flatten()
    }

    /// What a strict solver would refuse in the encoders' formulas. They are solved all the same.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.entrants.iter().flat_map(|entrant| {
            let name = entrant.maker.name();
            entrant.warnings.iter().map(move |warning| format!("encoder {name}: {warning}"))
        })
    }

    /// Counts a run as a time-out after this long. Propagation and probing get the time that an
    /// encoding's runs leave unused, and a puzzle that they have not solved by then is not counted.
    pub fn timeout(mut self, timeout: Duration) -> Experiment {
        self.time.timeout = Some(timeout);
        self
    }

    /// Lets another thread stop a measurement, which then fails and is not counted.
    pub fn cancelled_by(mut self, cancel: &Cancel) -> Experiment {
        self.time.cancel = Some(cancel.clone());
        self
    }

    fn afresh(self) -> Experiment {
        let mut makers = Vec::new();
        for encoding in &self.encodings {
            makers.extend(self.reductions.iter().map(|&it| Maker::Encoding(encoding.clone(), it)));
        }
        makers.extend(self.encoders.iter().cloned().map(Maker::Program));
        let entrants = makers.into_iter().map(|maker| Entrant::new(maker, self.solvers.len()));
        Experiment { entrants: entrants.collect(), puzzles: 0, ..self }
    }

    /// Each pair of which neither has dropped out, with its runs.
    fn pairs(&self) -> Vec<(&Entrant, &Backend, &[Run])> {
        let mut pairs = Vec::new();
        for entrant in self.entrants.iter().filter(|entrant| entrant.failure.is_none()) {
            for (solver, backend) in self.solvers.iter().enumerate() {
                if self.failures[solver].is_none() && self.puzzles > 0 {
                    pairs.push((entrant, backend, &entrant.runs[solver][..]));
                }
            }
        }
        pairs
    }
}
