//! The folder of `unique --proof`, which holds only the proofs of the latest run.

use crate::cli::batch::InputPosition;
use crate::cli::system::{files, terminal};
use anyhow::Context;
use std::fs::{self, File};
use std::path::Path;
use sudoku_sat::Error;
use sudoku_sat::dimacs::Legend;

const FORMULA: &str = "formula.cnf";
const PROOF: &str = "proof.drat";
const DIGITS_IN_NAME: usize = 6;

pub struct ProofFolder<'a> {
    path: &'a Path,
}

impl<'a> ProofFolder<'a> {
    /// Removes earlier proofs, which a checker would accept in place of those not written now.
    pub fn cleared(path: &'a Path) -> anyhow::Result<Self> {
        remove_proof(path)?;
        for entry in path.read_dir().into_iter().flatten() {
            let entry = entry?;
            let name = entry.file_name().into_encoded_bytes();
            let is_numbered = name.len() >= DIGITS_IN_NAME && name.iter().all(u8::is_ascii_digit);
            if is_numbered && entry.file_type()?.is_dir() && remove_proof(&entry.path())? {
                // This fails, as it should, if the user keeps anything else there.
                let _ = fs::remove_dir(entry.path());
            }
        }
        Ok(ProofFolder { path })
    }

    /// Has `prove` fill the formula's file and the proof's. If it fails, neither is written.
    pub fn write(
        &self,
        position: InputPosition,
        prove: impl Fn(&mut File, &mut File) -> Result<(), Error>,
    ) -> anyhow::Result<()> {
        let mut folder = self.path.to_owned();
        if !position.is_only {
            folder.push(format!("{:0DIGITS_IN_NAME$}", position.number));
        }
        files::create_folder(&folder)?;
        files::write(&folder.join(FORMULA), |formula| {
            files::write(&folder.join(PROOF), |proof| Ok(prove(formula, proof)?))
        })
    }
}

/// Removes a proof and its formula, unless that is not one of ours. Tells whether it did.
fn remove_proof(folder: &Path) -> anyhow::Result<bool> {
    let formula = folder.join(FORMULA);
    let proof = folder.join(PROOF);
    if !proof.is_file() {
        return Ok(false);
    }
    files::check_output(&formula)?;
    files::check_output(&proof)?;
    if formula.exists() && Legend::read(File::open(&formula)?).is_err() {
        terminal::note(format_args!("warning: {} is another program's proof", proof.display()));
        return Ok(false);
    }
    for path in [proof, formula].iter().filter(|path| path.exists()) {
        fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    Ok(true)
}
