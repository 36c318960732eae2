//! Automata as Interactive Sudoku Solver packs them: a stream of bits, in base 64.
//!
//! A header gives the widths of the numbers. States are numbered with the starting ones first, and
//! then the other accepting ones. The steps from each state follow in order, as a list of symbols
//! and targets, or as a mask of symbols with a target for each.

use super::BASE_64;
use crate::grid::Digit;
use base64::Engine;
use std::collections::{BTreeMap, BTreeSet};

/// The formats of the steps.
const LISTS: u32 = 0;
const MASKS: u32 = 1;
/// The bits for the format, and for each width in the header.
const FORMAT_BITS: u32 = 2;
const WIDTH_BITS: u32 = 4;
const MAX_WIDTH: u32 = 1 << WIDTH_BITS;
/// Which of the starting states accept is one number.
const MAX_STARTS: u32 = 30;

/// The digit 0 is a break between two parts of the line, as in our own rule.
pub(in crate::format) struct Nfa {
    pub start: Box<[u32]>,
    pub accept: Box<[u32]>,
    pub steps: Vec<(u32, Vec<Digit>, u32)>,
}

fn width_of(number: u32) -> u32 {
    u32::BITS - number.leading_zeros()
}

impl Nfa {
    pub fn unpack(text: &str, digit_count: usize) -> Option<Nfa> {
        let bytes = BASE_64.decode(text).ok()?;
        let mut bits = bytes
            .iter()
            .flat_map(|byte| (0..8).rev().map(move |place| u32::from(byte >> place & 1)));
        let mut read =
            |width: u32| (0..width).try_fold(0, |number, _| Some(number << 1 | bits.next()?));
        let Some(format) = read(FORMAT_BITS) else {
            return Some(Nfa { start: [].into(), accept: [].into(), steps: Vec::new() });
        };
        let state_bits = read(WIDTH_BITS)? + 1;
        let symbols = read(WIDTH_BITS)? + 1;
        let starts = read(state_bits).filter(|&starts| starts <= MAX_STARTS)?;
        let other_accepting = read(state_bits)?;
        let accepting_starts = read(starts)?;
        let head_bits = match format {
            LISTS => read(WIDTH_BITS)?,
            MASKS => symbols,
            _ => return None,
        };
        let mut steps: BTreeMap<(u32, u32), Vec<Digit>> = BTreeMap::new();
        for from in 0.. {
            let Some(head) = read(head_bits).filter(|_| head_bits > 0) else { break };
            for index in 0..if format == LISTS { head } else { symbols } {
                let symbol = match format {
                    LISTS => read(width_of(symbols - 1))?,
                    _ if head >> index & 1 == 1 => index,
                    _ => continue,
                };
                let digit = if symbol as usize == digit_count { 0 } else { symbol as Digit + 1 };
                steps.entry((from, read(state_bits)?)).or_default().push(digit);
            }
        }
        let accept = (0..starts).filter(|start| accepting_starts >> start & 1 == 1);
        Some(Nfa {
            start: (0..starts).collect(),
            accept: accept.chain(starts..starts + other_accepting).collect(),
            steps: steps.into_iter().map(|((from, to), digits)| (from, digits, to)).collect(),
        })
    }

    /// It is `None` if some number is too large for the header.
    pub fn pack(&self, digit_count: usize) -> Option<String> {
        let starts = BTreeSet::from_iter(&self.start);
        let accepting = &BTreeSet::from_iter(&self.accept) - &starts;
        let others = BTreeSet::from_iter(self.steps.iter().flat_map(|(from, _, to)| [from, to]));
        let mut numbers = BTreeMap::new();
        for &state in starts.iter().chain(&accepting).chain(&others) {
            let next = numbers.len() as u32;
            numbers.entry(state).or_insert(next);
        }
        let mut lists = vec![BTreeSet::new(); numbers.len()];
        for (from, digits, to) in &self.steps {
            let symbols = digits
                .iter()
                .map(|&digit| u32::from(digit).checked_sub(1).unwrap_or(digit_count as u32));
            lists[numbers[from] as usize].extend(symbols.map(|symbol| (symbol, numbers[to])));
        }
        let last_symbol = lists
            .iter()
            .flatten()
            .map(|&(symbol, _)| symbol)
            .fold(digit_count as u32 - 1, u32::max);
        let state_bits = width_of(numbers.len() as u32);
        let count_bits = width_of(lists.iter().map(BTreeSet::len).max()? as u32);
        let fits = state_bits <= MAX_WIDTH && last_symbol < MAX_WIDTH && count_bits < MAX_WIDTH;
        if !fits || !(1..=MAX_STARTS).contains(&(starts.len() as u32)) {
            return None;
        }

        let mut bits: Vec<u8> = Vec::new();
        let mut write = |number: u32, width: u32| {
            bits.extend((0..width).rev().map(|place| (number >> place & 1) as u8))
        };
        write(LISTS, FORMAT_BITS);
        write(state_bits - 1, WIDTH_BITS);
        write(last_symbol, WIDTH_BITS);
        write(starts.len() as u32, state_bits);
        write(accepting.len() as u32, state_bits);
        for start in starts.iter().rev() {
            write(self.accept.contains(start).into(), 1);
        }
        write(count_bits, WIDTH_BITS);
        for list in lists {
            write(list.len() as u32, count_bits);
            for (symbol, to) in list {
                write(symbol, width_of(last_symbol));
                write(to, state_bits);
            }
        }
        let byte =
            |bits: &[u8]| (0..8).fold(0, |byte, place| byte << 1 | bits.get(place).unwrap_or(&0));
        Some(BASE_64.encode(Vec::from_iter(bits.chunks(8).map(byte))))
    }
}
