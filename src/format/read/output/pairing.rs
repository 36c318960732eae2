//! Grids that belong together: givens, and the map of regions or table of clues beside them.
//!
//! Givens that are solved without their map or their clues get a wrong answer, so a grid is held
//! until it is clear what follows it.

use crate::format::read::cells::regions;
use crate::format::read::refusals::DetachedClues;
use crate::format::read::{Found, refusals};
use crate::format::{ParseError, Record, keeps_givens};
use crate::grid::Grid;
use crate::puzzle::Puzzle;

const LACKS_A_MAP: &str =
    "an earlier grid has a map of regions, but this one has none, so it was read with blocks";

/// What came before the newest grid.
#[derive(Default)]
enum Earlier {
    #[default]
    Nothing,
    /// Givens, and their solution if that has followed.
    Givens(Vec<Record>),
    Map(Box<Record>),
    Clues(DetachedClues),
    /// A jigsaw that has been given out. Its solution may follow.
    Jigsaw(Puzzle),
    /// Clues that have had their message. More of them may follow.
    Refused(DetachedClues),
}

#[derive(Default)]
pub struct Pairing {
    /// Not yet compared with what came before, since a program may still transpose it.
    newest: Option<Record>,
    earlier: Earlier,
    ready: Vec<Found>,
    /// How many more grids and tables have come in than records have gone out.
    surplus: u64,
    has_jigsaws: bool,
}

impl Pairing {
    pub fn surplus(&self) -> u64 {
        self.surplus
    }

    pub fn has_jigsaws(&self) -> bool {
        self.has_jigsaws
    }

    pub fn is_holding(&self) -> bool {
        self.newest.is_some()
            || matches!(self.earlier, Earlier::Givens(_) | Earlier::Map(_) | Earlier::Clues(_))
    }

    /// The last grid, if it is still held.
    pub fn newest(&mut self) -> Option<&mut Record> {
        self.newest.as_mut()
    }

    pub fn discard_newest(&mut self) {
        self.newest = None;
    }

    pub fn add(&mut self, record: Record) {
        self.place_newest();
        self.surplus += 1;
        self.newest = Some(record);
    }

    pub fn add_clues(&mut self, clues: DetachedClues) {
        self.place_newest();
        self.surplus += 1;
        self.place_clues(clues);
    }

    /// Stops waiting for more.
    pub fn release(&mut self) {
        self.place_newest();
        self.replace_earlier(Earlier::Nothing);
    }

    pub fn take_ready(&mut self) -> Vec<Found> {
        self.surplus -= self.ready.len() as u64;
        std::mem::take(&mut self.ready)
    }

    fn place_newest(&mut self) {
        let Some(record) = self.newest.take() else { return };
        let grid = record.puzzle.givens();
        let side = grid.shape().side();
        let fits = |other: &Record| other.puzzle.shape().side() == side;
        let is_map = regions::is_map(grid);
        match &mut self.earlier {
            Earlier::Givens(_) | Earlier::Refused(_) if refusals::is_padded_table_of_dots(grid) => {
                self.place_clues(DetachedClues::dots(record.line, side));
            }
            Earlier::Givens(grids) if is_map && fits(&grids[0]) => {
                let grids = std::mem::take(grids);
                self.join(grids, &record);
            }
            Earlier::Givens(grids) if grids.len() == 1 && solves(grid, &grids[0].puzzle) => {
                grids.push(record);
            }
            Earlier::Map(map) if !is_map && fits(map) => {
                let map = map.clone();
                self.join(vec![Record { line: map.line, ..record }], &map);
            }
            Earlier::Jigsaw(jigsaw) if solves(grid, jigsaw) => {
                let rules = jigsaw.rules().clone();
                self.ready.push(regions::with_rules(record, rules));
            }
            Earlier::Clues(clues) if clues.may_belong_to(side) => {
                self.replace_earlier(Earlier::Nothing);
            }
            _ if is_map => self.replace_earlier(Earlier::Map(Box::new(record))),
            _ => self.replace_earlier(Earlier::Givens(vec![record])),
        }
    }

    fn place_clues(&mut self, clues: DetachedClues) {
        match &self.earlier {
            Earlier::Clues(first) | Earlier::Refused(first) if first.are_like(&clues) => {}
            Earlier::Givens(grids) if clues.may_belong_to(grids[0].puzzle.shape().side()) => {
                self.ready.push(Err(clues.error.clone()));
                self.earlier = Earlier::Refused(clues);
            }
            _ => self.replace_earlier(Earlier::Clues(clues)),
        }
    }

    fn join(&mut self, grids: Vec<Record>, map: &Record) {
        let rules = regions::rules_of(map.puzzle.givens())
            .map_err(|cause| ParseError::on(map.line, format!("in this map of regions, {cause}")));
        let jigsaws: Vec<Found> =
            grids.into_iter().map(|grid| regions::with_rules(grid, rules.clone()?)).collect();
        self.earlier = match &jigsaws[0] {
            Ok(jigsaw) => Earlier::Jigsaw(jigsaw.puzzle.clone()),
            Err(_) => Earlier::Nothing,
        };
        self.has_jigsaws |= rules.is_ok_and(|rules| rules.shape().block().is_none());
        self.ready.extend(jigsaws);
    }

    /// What was held has found no partner, so it stands for itself.
    fn replace_earlier(&mut self, next: Earlier) {
        match std::mem::replace(&mut self.earlier, next) {
            Earlier::Givens(mut grids) => {
                grids[0].warnings.extend(self.has_jigsaws.then(|| LACKS_A_MAP.into()));
                self.ready.extend(grids.into_iter().map(Ok));
            }
            Earlier::Map(map) => self.ready.push(Ok(*map)),
            Earlier::Clues(clues) => self.ready.push(Err(clues.error)),
            Earlier::Nothing | Earlier::Jigsaw(_) | Earlier::Refused(_) => {}
        }
    }
}

/// Whether the grid is full, and keeps the puzzle's givens.
fn solves(grid: &Grid, puzzle: &Puzzle) -> bool {
    grid.is_full()
        && grid.shape().side() == puzzle.shape().side()
        && keeps_givens(grid, puzzle.givens())
}
