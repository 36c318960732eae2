//! Answers every record of the input, on several threads, and prints the answers in order.
//!
//! Commands hand in `&dyn Fn`, so that the threads' machinery is compiled once. Only what runs for
//! each classic line is generic.

use crate::cli::input::{Chunk, Chunks};
use crate::cli::output::{Printer, Report, RunSummary};
use sudoku_sat::format::Item;
use sudoku_sat::{Classic, ClassicAnswer, Form, Record, Shape, Solver, map_in_order};

/// A chunk's worth of small puzzles that are answered one by one: some milliseconds of work.
const SMALL_PUZZLES_IN_CHUNK: usize = 16;
/// With fewer lines than this, the vector lanes are idle for much of the time.
const MIN_FAIR_SHARE: usize = 256;
/// A classic puzzle and its line feed.
const BYTES_IN_LINE: u64 = 82;
/// Each thread would keep 8 MB of its own.
const MOST_THREADS_THAT_KEEP_MEMORY: usize = 2;

pub struct Batch {
    threads: usize,
    form: Option<Form>,
    lines_in_chunk: usize,
}

impl Batch {
    /// With no `form`, each record is answered in the form that it came in.
    pub fn new(threads: usize, form: Option<Form>) -> Batch {
        Batch { threads, form, lines_in_chunk: SMALL_PUZZLES_IN_CHUNK }
    }

    /// How many classic lines are answered together. More keep the vector lanes fuller, and
    /// fewer share the work between threads more evenly.
    pub fn lines_in_chunk(self, lines_in_chunk: usize) -> Batch {
        Batch { lines_in_chunk, ..self }
    }

    /// Answers as many classic lines together as the solver gains by, up to `most`.
    pub fn suiting(self, solver: &Solver, most: usize) -> Batch {
        self.lines_in_chunk(solver.batch_size().clamp(SMALL_PUZZLES_IN_CHUNK, most))
    }

    pub fn answer_each(
        &self,
        chunks: Chunks,
        answer: &(dyn Fn(&Record, &mut Report) + Sync),
    ) -> RunSummary {
        self.answer_chunks(chunks, &|items, report| {
            for item in items {
                if let Some(record) = report.open(item) {
                    answer(&record, report);
                }
            }
        })
    }

    /// Classic lines are first searched together, for up to `limit` solutions. `fast_path` may then
    /// write the record and return true. All else goes to `answer`, with what is known of it.
    pub fn search_and_answer(
        &self,
        chunks: Chunks,
        solver: &Solver,
        limit: u64,
        fast_path: impl Fn(&Item, &ClassicAnswer, &mut Report) -> bool + Sync,
        answer: &(dyn Fn(&Record, Option<ClassicAnswer>, &mut Report) + Sync),
    ) -> RunSummary {
        self.answer_chunks(chunks, &|items, report| {
            let mut searched = search_lines(solver, &items, limit).into_iter();
            for item in items {
                let known = item.classic().and_then(|_| searched.next());
                report.advance(&item);
                if matches!(&known, Some(Ok(known)) if fast_path(&item, known, report)) {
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
        answer: &(dyn Fn(Vec<Item>, &mut Report) + Sync),
    ) -> RunSummary {
        if self.threads <= MOST_THREADS_THAT_KEEP_MEMORY {
            keep_freed_memory();
        }
        let bytes = chunks.bytes;
        let printer = Printer::new(bytes);
        let lines = self.lines_in_chunk.min(self.fair_share(bytes));
        let mut chunks = chunks.flat_map(|chunk| split(chunk, lines)).peekable();
        let first = chunks.next();
        // For a few quick puzzles, starting a thread would be a tenth of the whole run. A pipe
        // cannot be asked whether more is coming.
        let threads = if bytes.is_some() && chunks.peek().is_none() { 1 } else { self.threads };
        let work = |(number, Chunk { source, items, bytes, cursor })| {
            let mut report =
                Report::new(source, self.form).at(cursor).in_turn(printer.turn(number));
            let puzzles = items.len();
            answer(items, &mut report);
            (report.printout, bytes, puzzles)
        };
        let numbered = first.into_iter().chain(chunks).enumerate();
        map_in_order(threads, numbered, work, |(printout, bytes, puzzles)| {
            printer.print(printout, bytes, puzzles)
        });
        printer.finish()
    }

    /// The most classic lines in a chunk that still give each thread two chunks of a short file.
    fn fair_share(&self, bytes: Option<u64>) -> usize {
        let Some(bytes) = bytes.filter(|_| self.threads > 1) else { return usize::MAX };
        let lines = usize::try_from(bytes / BYTES_IN_LINE).unwrap_or(usize::MAX);
        (lines / 2 / self.threads).max(MIN_FAIR_SHARE)
    }
}

/// glibc gives the buffers of each chunk back to the system, and their page faults then cost as much
/// as solving easy puzzles. Once it has freed one large block, it keeps twice that much.
fn keep_freed_memory() {
    const MORE_THAN_A_CHUNK: usize = 4 << 20;
    drop(std::hint::black_box(Vec::<u8>::with_capacity(MORE_THAN_A_CHUNK)));
}

/// An answer for each classic line. A lone puzzle gets none: it gains nothing from the vector
/// lanes, and may be owed a follow-up.
fn search_lines(
    solver: &Solver,
    items: &[Item],
    limit: u64,
) -> Vec<Result<ClassicAnswer, sudoku_sat::Error>> {
    let is_bulk = items.len() > 1;
    let lines: Vec<&Classic> = items.iter().filter_map(Item::classic).filter(|_| is_bulk).collect();
    solver.search_classics(&lines, limit)
}

/// How many items like this one make a chunk. A large or variant puzzle goes alone.
fn room_for(item: &Item, lines_in_chunk: usize) -> usize {
    match item {
        Item::Classic { .. } | Item::Object { .. } => lines_in_chunk,
        Item::Other(record) => match &**record {
            Ok(Record { puzzle, .. }) => {
                let is_large = puzzle.shape().cell_count() > Shape::CLASSIC.cell_count();
                let has_variants = !puzzle.rules().variants().is_empty();
                if is_large || has_variants { 1 } else { SMALL_PUZZLES_IN_CHUNK }
            }
            Err(_) => lines_in_chunk,
        },
        _ => SMALL_PUZZLES_IN_CHUNK,
    }
}

/// Cuts a chunk into pieces of about equal work.
fn split(chunk: Chunk, lines_in_chunk: usize) -> Vec<Chunk> {
    let room = |item: &Item| room_for(item, lines_in_chunk);
    let total = chunk.items.len();
    if chunk.items.iter().all(|item| room(item) >= total) {
        return vec![chunk];
    }
    let Chunk { source, items, bytes, mut cursor } = chunk;
    let mut rest = items.into_iter();
    let mut pieces = Vec::new();
    while let [first, ..] = rest.as_slice() {
        let candidates = rest.as_slice().iter().take(room(first)).enumerate();
        let length = candidates.take_while(|&(before, item)| room(item) > before).count();
        pieces.push(Chunk {
            source: source.clone(),
            items: rest.by_ref().take(length).collect(),
            bytes: bytes * length as u64 / total as u64,
            cursor: cursor.split_off(length),
        });
    }
    pieces
}
