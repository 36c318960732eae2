//! The compiled half of the Python package. The Python half converts arguments, and has the
//! docstrings.

mod audit;
mod bulk;
mod compare;
mod encoder;
mod errors;
mod formula;
mod generate;
mod puzzle;
mod questions;
mod read;
mod waiting;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::audit::{audit, audit_encoder};
    #[pymodule_export]
    use crate::bulk::{
        count_many, rate_many, score_many, shuffle, solve_array, solve_items, verify_many,
    };
    #[pymodule_export]
    use crate::compare::compare;
    #[pymodule_export]
    use crate::errors::InDoubt;
    #[pymodule_export]
    use crate::formula::{Formula, decode_plain, encodings};
    #[pymodule_export]
    use crate::generate::generate;
    #[pymodule_export]
    use crate::puzzle::Board;
    #[pymodule_export]
    use crate::questions::{count, explain, rate, solve};
    #[pymodule_export]
    use crate::read::{looks_like_a_puzzle, read};
}
