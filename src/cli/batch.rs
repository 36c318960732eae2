//! Answers every record of the input, on several threads, and prints the answers in order.

use super::input::{Chunk, Chunks, Input};
use super::printer::Printer;
use super::reasons::Conclusion;
use super::report::Report;
use sudoku_sat::format::Item;
use sudoku_sat::{Classic, ClassicAnswer, Form, Record, Solver, map_in_order};

/// A chunk's worth of small puzzles that are answered one by one: some milliseconds of work.
const SMALL_PUZZLES_IN_CHUNK: usize = 16;
/// With fewer lines than this, the lanes run dry for much of the time.
const MIN_FAIR_SHARE: usize = 256;

pub struct Batch {
    pub threads: usize,
    pub form: Option<Form>,
    /// How many classic lines are answered together. More keep the vector lanes fuller, and
    /// fewer share the work between threads more evenly.
    pub lines_in_chunk: usize,
}

impl Batch {
    /// For a command that answers each record by itself.
    pub fn new(threads: usize, form: Option<Form>) -> Batch {
        Batch { threads, form, lines_in_chunk: SMALL_PUZZLES_IN_CHUNK }
    }

    /// Answers as many classic lines together as the solver gains by, up to `most`.
    pub fn suiting(self, solver: &Solver, most: usize) -> Batch {
        Batch { lines_in_chunk: solver.batch_size().clamp(self.lines_in_chunk, most), ..self }
    }

    pub fn answer_each(
        &self,
        chunks: Chunks,
        answer: impl Fn(&Record, &mut Report) + Sync,
    ) -> Conclusion {
        self.answer_chunks(chunks, |items, report| {
            for item in items {
                if let Some(record) = report.open(item) {
                    answer(&record, report);
                }
            }
        })
    }

    /// Classic lines are first searched together, for up to `limit` solutions. `shortcut` may then
    /// write the record and return true. All else goes to `answer`, with what is known of it.
    pub fn search_and_answer(
        &self,
        chunks: Chunks,
        (solver, limit): (&Solver, u64),
        shortcut: impl Fn(&ClassicAnswer, &mut Report) -> bool + Sync,
        answer: impl Fn(&Record, Option<ClassicAnswer>, &mut Report) + Sync,
    ) -> Conclusion {
        self.answer_chunks(chunks, |items, report| {
            // A lone puzzle gains nothing from the lanes, and may be owed an afterword.
            let is_bulk = items.len() > 1;
            let lines: Vec<&Classic> =
                items.iter().filter_map(Item::classic).filter(|_| is_bulk).collect();
            let mut searched = solver.search_classics(&lines, limit).into_iter();
            for item in items {
                let known = item.classic().and_then(|_| searched.next());
                report.advance(&item);
                if matches!(&known, Some(Ok(known)) if shortcut(known, report)) {
                    continue;
                }
                let Some(record) = report.read(item) else { continue };
                match known.transpose() {
                    Ok(known) => answer(&record, known, report),
                    Err(error) => report.failure(&record, &error),
                }
            }
        })
    }

    pub fn answer_chunks(
        &self,
        chunks: Chunks,
        answer: impl Fn(Vec<Item>, &mut Report) + Sync,
    ) -> Conclusion {
        let bytes = chunks.bytes;
        let printer = Printer::new(bytes);
        let lines = self.lines_in_chunk.min(self.fair_share(bytes));
        let mut chunks = chunks.flat_map(|chunk| split(chunk, lines)).fuse().peekable();
        let first = chunks.next();
        // For a few quick puzzles, starting a thread would be a tenth of the whole run. A pipe
        // cannot be asked whether more is coming.
        let threads = if bytes.is_some() && chunks.peek().is_none() { 1 } else { self.threads };
        let work = |(number, Chunk { source, items, bytes, cursor })| {
            let mut report =
                Report::new(source, self.form).at(cursor).in_turn(printer.turn(number));
            let puzzles = items.len();
            answer(items, &mut report);
            (report, bytes, puzzles)
        };
        let numbered = first.into_iter().chain(chunks).enumerate();
        map_in_order(threads, numbered, work, |(report, bytes, puzzles)| {
            printer.print(report, bytes, puzzles)
        });
        printer.finish()
    }

    /// The most classic lines in a chunk that still give each thread two chunks of a short file.
    fn fair_share(&self, bytes: Option<u64>) -> usize {
        let lines = bytes.filter(|_| self.threads > 1).map_or(u64::MAX, |bytes| bytes / 82);
        (usize::try_from(lines).unwrap_or(usize::MAX) / 2 / self.threads).max(MIN_FAIR_SHARE)
    }
}

/// Cuts a chunk into pieces of about equal work. A large or variant puzzle goes alone.
fn split(chunk: Chunk, lines_in_chunk: usize) -> Vec<Chunk> {
    let room = |item: &Item| match item {
        Item::Classic { .. } => lines_in_chunk,
        Item::Other(record) => match &**record {
            Ok(Record { puzzle, .. })
                if puzzle.shape().side() > 9 || !puzzle.rules().variants().is_empty() =>
            {
                1
            }
            Ok(_) => SMALL_PUZZLES_IN_CHUNK,
            Err(_) => lines_in_chunk,
        },
        _ => SMALL_PUZZLES_IN_CHUNK,
    };
    let Chunk { source, items, bytes, mut cursor } = chunk;
    let total = items.len();
    if items.iter().all(|item| room(item) >= total) {
        return vec![Chunk { source, items, bytes, cursor }];
    }
    let (mut rest, mut pieces) = (items.into_iter(), Vec::new());
    while rest.len() > 0 {
        let fitting =
            rest.as_slice().iter().enumerate().take_while(|&(before, item)| room(item) > before);
        let length = fitting.count().min(room(&rest.as_slice()[0]));
        let items = rest.by_ref().take(length).collect();
        pieces.push(Chunk {
            source: source.clone(),
            items,
            bytes: bytes * length as u64 / total as u64,
            cursor: cursor.split_off(length),
        });
    }
    pieces
}

/// Where a record stands in the whole input.
pub struct Place {
    pub index: usize,
    pub is_only: bool,
}

/// Each readable record in turn, for a command that works through them on one thread.
/// With no `form`, the command prints no record for each puzzle. An error ends the run.
pub fn in_turn(
    input: Input,
    form: Option<Form>,
    mut answer: impl FnMut(&Record, Place, &mut Report) -> anyhow::Result<()>,
) -> anyhow::Result<Conclusion> {
    let chunks = input.chunks();
    let printer = Printer::new(chunks.bytes);
    let one_by_one = |Chunk { source, items, bytes, mut cursor }| {
        let share = bytes / items.len() as u64;
        items.into_iter().map(move |item| {
            (Report::new(source.clone(), form).at(cursor.split_off(1)), item, share)
        })
    };
    let mut records = chunks.flat_map(one_by_one).enumerate().peekable();
    while let Some((index, (mut report, item, bytes))) = records.next() {
        let place = Place { index, is_only: index == 0 && records.peek().is_none() };
        let result = report.open(item).map_or(Ok(()), |record| answer(&record, place, &mut report));
        if form.is_none() {
            report.output.clear();
        }
        printer.print(report, bytes, 1);
        result?;
    }
    Ok(printer.finish())
}
