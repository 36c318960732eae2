//! Automata as Interactive Sudoku Solver packs them: a stream of bits, in base 64.
//!
//! A header gives the widths of the numbers. States are numbered with the starting ones first, and
//! then the other accepting ones. The steps from each state follow in order, as a list of symbols
//! and targets, or as a mask of symbols with a target for each. A symbol is the place of a value in
//! the range, and the one after the last is a break in the line.

use super::BASE_64;
use crate::grid::{Digit, DigitRange};
use crate::rules::AutomatonTable;
use base64::Engine;
use std::cmp::Ordering;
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

fn width_of(number: u32) -> u32 {
    u32::BITS - number.leading_zeros()
}

struct BitReader<'a> {
    bytes: std::slice::Iter<'a, u8>,
    /// Its lowest `count` bits are yet to be read.
    buffer: u64,
    count: u32,
}

impl BitReader<'_> {
    fn read(&mut self, width: u32) -> Option<u32> {
        while self.count < width {
            self.buffer = self.buffer << 8 | u64::from(*self.bytes.next()?);
            self.count += 8;
        }
        self.count -= width;
        Some((self.buffer >> self.count & ((1 << width) - 1)) as u32)
    }
}

pub fn unpack(text: &str, range: DigitRange) -> Option<AutomatonTable> {
    let bytes = BASE_64.decode(text).ok()?;
    let mut bits = BitReader { bytes: bytes.iter(), buffer: 0, count: 0 };
    let mut read = |width| bits.read(width);
    let mut table = AutomatonTable::default();
    let Some(format) = read(FORMAT_BITS) else { return Some(table) };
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
    let mut targets: Vec<(u32, Digit)> = Vec::new();
    for from in 0.. {
        let Some(head) = read(head_bits).filter(|_| head_bits > 0) else { break };
        for index in 0..if format == LISTS { head } else { symbols } {
            let symbol = match format {
                LISTS => read(width_of(symbols - 1))?,
                _ if head >> index & 1 == 1 => index,
                _ => continue,
            };
            let to = read(state_bits)?;
            match (symbol as usize).cmp(&range.count) {
                Ordering::Less => targets.push((to, (range.lowest + symbol) as Digit)),
                Ordering::Equal => table.at_break.push((from, to)),
                // No cell can hold it.
                Ordering::Greater => {}
            }
        }
        targets.sort_unstable();
        for step in targets.chunk_by(|a, b| a.0 == b.0) {
            let (to, _) = step[0];
            table.steps.push((from, step.iter().map(|&(_, value)| value).collect(), to));
        }
        targets.clear();
    }
    let accept = (0..starts).filter(|start| accepting_starts >> start & 1 == 1);
    table.start = (0..starts).collect();
    table.accept = accept.chain(starts..starts + other_accepting).collect();
    Some(table)
}

/// It is `None` if some number is too large for the header. Values beyond the range are left out.
pub fn pack(table: &AutomatonTable, range: DigitRange) -> Option<String> {
    let symbol = |&value: &Digit| Some(u32::from(range.digit(value.into())?) - 1);
    let mut steps =
        Vec::from_iter(table.at_break.iter().map(|&(from, to)| (from, range.count as u32, to)));
    for (from, values, to) in &table.steps {
        steps.extend(values.iter().filter_map(symbol).map(|symbol| (*from, symbol, *to)));
    }
    let starts = BTreeSet::from_iter(&table.start);
    let accepting = &BTreeSet::from_iter(&table.accept) - &starts;
    let others = BTreeSet::from_iter(steps.iter().flat_map(|(from, _, to)| [from, to]));
    let mut numbers = BTreeMap::new();
    for &state in starts.iter().chain(&accepting).chain(&others) {
        let next = numbers.len() as u32;
        numbers.entry(state).or_insert(next);
    }
    let mut lists = vec![BTreeSet::new(); numbers.len()];
    for (from, symbol, to) in &steps {
        lists[numbers[from] as usize].insert((*symbol, numbers[to]));
    }
    let last_symbol =
        lists.iter().flatten().map(|&(symbol, _)| symbol).fold(range.count as u32 - 1, u32::max);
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
        write(table.accept.contains(start).into(), 1);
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
