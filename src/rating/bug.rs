//! BUG, the bivalue universal grave. If every open item had two members, solutions would come in
//! pairs. So one of the extra candidates that keep a position from that is true.

use super::RatedStep;
use super::marks::{Candidate, ITEMS, Pencilmarks, members_at, peers};
use super::patterns::{joint_tuple, shared_houses};
use super::scale::BUG;
use crate::grid::Bits;

const LARGEST_TUPLE: usize = 6;

pub fn easiest(marks: &Pencilmarks) -> Option<RatedStep> {
    let (extras, bug) = extras(marks)?;
    let mut cells: Vec<usize> = extras.iter().map(|extra| extra / 9).collect();
    cells.dedup();
    let digits = extras.iter().fold(0u16, |digits, extra| digits | 1 << (extra % 9));
    if let [only] = cells[..] {
        return RatedStep::eliminating(BUG, bug.members(only));
    }
    let one_digit = || {
        let seeing_all = cells.iter().fold(!0, |all, &cell| all & peers(cell));
        let eliminated = marks.among(seeing_all, extras[0] % 9).filter(|_| !digits.has_several());
        RatedStep::eliminating(BUG.plus(1), eliminated)
    };
    // Two cells of a house are the only places for a digit there, so one has it and one an extra.
    let locked_digit = || {
        let [a, b] = cells[..] else { return None };
        let locked = marks[a] & marks[b] & !digits;
        shared_houses(&cells).next().filter(|_| locked.is_power_of_two())?;
        let rest = |cell: usize| members_at(cell, bug[cell] & !locked);
        RatedStep::eliminating(BUG.plus(1), rest(a).chain(rest(b)))
    };
    let tuple = || {
        shared_houses(&cells).filter(|_| digits.has_several()).find_map(|house| {
            (2..=LARGEST_TUPLE).find_map(|size| {
                let eliminated = joint_tuple(marks, house, &cells, digits, size);
                RatedStep::eliminating(BUG.plus(size), eliminated)
            })
        })
    };
    one_digit().or_else(locked_digit).or_else(tuple)
}

/// The extra candidates in order, and the BUG that is left without them.
fn extras(marks: &Pencilmarks) -> Option<(Vec<Candidate>, Pencilmarks)> {
    let is_even = |set: &u16| *set == 0 || set.has_two();
    let mut extras = Vec::new();
    let mut bug = marks.clone();
    for item in (81..ITEMS).filter(|&item| !is_even(&marks[item])) {
        let mut suspects = marks.members(item).filter(|other| marks[other / 9].count() > 2);
        // With several suspects, another house must tell which is the extra.
        if let (extra, None) = (suspects.next()?, suspects.next()) {
            extras.push(extra);
            bug.remove(extra);
        }
    }
    extras.sort_unstable();
    let keeps_every_cell = extras.iter().all(|extra| bug[extra / 9] != 0);
    (!extras.is_empty() && keeps_every_cell && bug.sets.iter().all(is_even))
        .then_some((extras, bug))
}
