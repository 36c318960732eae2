//! The totals of `--stats` and `--by`.

use crate::cli::output::Status;
use crate::cli::system::{lock, terminal};
use crate::prose::{columns, printable};
use serde::Serialize;
use std::collections::HashMap;
use std::sync::Mutex;
use sudoku_sat::format::table::Row;

const STATUSES: [Status; 4] = [Status::Solved, Status::Unsolved, Status::Invalid, Status::Unknown];

/// The partial credit for one reply.
#[derive(Clone, Copy, Serialize)]
pub struct Credit {
    pub blank_cells: usize,
    /// It is unknown where there is no one solution to compare with.
    pub right_cells: Option<usize>,
}

/// The totals of the boards that have the same values in the columns of `--by`.
#[derive(Default)]
struct Group {
    boards: [u64; STATUSES.len()],
    /// Of the boards whose right cells are known.
    credited: u64,
    blank_cells: u64,
    right_cells: u64,
}

impl Group {
    fn add(&mut self, status: Status, credit: Option<Credit>) {
        let place = STATUSES.iter().position(|&known| known == status);
        self.boards[place.unwrap_or(STATUSES.len() - 1)] += 1;
        if let Some(Credit { blank_cells, right_cells: Some(right_cells) }) = credit {
            self.credited += 1;
            self.blank_cells += blank_cells as u64;
            self.right_cells += right_cells as u64;
        }
    }

    fn all(&self) -> u64 {
        self.boards.iter().sum()
    }

    fn share_of_cells(&self) -> String {
        let Group { right_cells, blank_cells, .. } = *self;
        format!("{right_cells} of {blank_cells} ({})", percent(right_cells, blank_cells))
    }
}

fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64)
}

pub struct Totals {
    by: Vec<String>,
    is_scoring: bool,
    whole: Mutex<Group>,
    groups: Mutex<HashMap<Vec<String>, Group>>,
}

impl Totals {
    pub fn new(by: Vec<String>, is_scoring: bool) -> Totals {
        Totals { by, is_scoring, whole: Mutex::default(), groups: Mutex::default() }
    }

    pub fn add(&self, row: Option<Row>, status: Status, credit: Option<Credit>) {
        lock(&self.whole).add(status, credit);
        if !self.by.is_empty() {
            let value = |name: &String| row.and_then(|row| row.field(name)).unwrap_or_default();
            let values = self.by.iter().map(|name| value(name).into_owned()).collect();
            lock(&self.groups).entry(values).or_default().add(status, credit);
        }
    }

    /// Counts records that could not be read, and were not added one by one.
    pub fn raise_invalid_to(&self, count: u64) {
        let mut whole = lock(&self.whole);
        for (status, boards) in STATUSES.into_iter().zip(&mut whole.boards) {
            if status == Status::Invalid {
                *boards = count.max(*boards);
            }
        }
    }

    pub fn print(&self) {
        let whole = lock(&self.whole);
        // The last status is rare, and is left out unless there is one.
        let shown = STATUSES.len() - usize::from(whole.boards.last() == Some(&0));
        let statuses = &STATUSES[..shown];
        let mut text = format!("boards: {}\n", whole.all());
        for (status, count) in statuses.iter().zip(whole.boards) {
            text += &format!("{}: {count} ({})\n", status.word(), percent(count, whole.all()));
        }
        if self.is_scoring {
            text += &format!("right cells: {}\n", whole.share_of_cells());
            if whole.credited < whole.all() {
                text +=
                    &format!("boards with no count of cells: {}\n", whole.all() - whole.credited);
            }
        }
        if !self.by.is_empty() {
            text += &format!("\n{}", self.table(statuses));
        }
        terminal::print_aside(&text);
    }

    fn table(&self, statuses: &[Status]) -> String {
        let mut header = Vec::from_iter(self.by.iter().map(printable));
        header.push("boards".into());
        header.extend(statuses.iter().map(|status| status.word().into()));
        header.extend(self.is_scoring.then(|| "right cells".into()));

        let groups = lock(&self.groups);
        let mut groups = Vec::from_iter(groups.iter());
        groups.sort_by_cached_key(|&(values, _)| Vec::from_iter(values.iter().map(|it| rank(it))));
        let mut rows = vec![header];
        for (values, group) in groups {
            let label = |value: &String| printable(if value.is_empty() { "(none)" } else { value });
            let share = |&count: &u64| format!("{count} ({})", percent(count, group.all()));
            let mut row = Vec::from_iter(values.iter().map(label));
            row.push(group.all().to_string());
            row.extend(group.boards[..statuses.len()].iter().map(share));
            row.extend(self.is_scoring.then(|| group.share_of_cells()));
            rows.push(row);
        }
        columns(&rows, |column| column >= self.by.len())
    }
}

/// Sorts `level 9` before `level 10`, and `9.5` before `10.25`.
fn rank(value: &str) -> (&str, Option<u64>, &str) {
    let (words, rest) =
        value.split_at(value.find(|c: char| c.is_ascii_digit()).unwrap_or(value.len()));
    let digits = rest.split(|c: char| !c.is_ascii_digit()).next();
    (words, digits.and_then(|digits| digits.parse().ok()), rest)
}
