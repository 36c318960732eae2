//! What a setter asks: how the puzzle looks, and how far it is from having one solution.

use super::generate::{self, OrderMenus};
use super::layout::GridFacts;
use super::limits::{MAX_REQUEST_BYTES, MAX_SIDE, MIN_SIDE_OFFERED};
use super::reply::{PuzzleJson, SvgParts, digit_lists, puzzle_json};
use super::{PageError, Request};
use crate::Error;
use crate::draw::Picture;
use crate::encode::Encoding;
use crate::grid::{Cell, Digit, DigitSet, Grid, Shape};
use crate::prose::list;
use crate::puzzle::Puzzle;
use crate::rules::{Rule, RuleKind, Rules};
use crate::solve::Uniqueness;
use serde::Serialize;

/// Everything that the page's menus offer, other than the kinds of rule.
#[derive(Serialize)]
pub(super) struct PaletteReply {
    sizes: Vec<OfferedSize>,
    orders: OrderMenus,
    encodings: Vec<OfferedEncoding>,
    textbook: &'static str,
    body_bytes: usize,
}

#[derive(Serialize)]
struct OfferedSize {
    side: usize,
    block: Option<(usize, usize)>,
    /// An empty one.
    puzzle: PuzzleJson,
}

#[derive(Serialize)]
struct OfferedEncoding {
    name: &'static str,
    description: &'static str,
}

pub(super) fn palette() -> Result<PaletteReply, PageError> {
    let mut sizes = Vec::new();
    for side in MIN_SIDE_OFFERED..=MAX_SIDE {
        let rules = match Shape::for_side(side) {
            Ok(shape) => Rules::new(shape),
            Err(_) => Rules::with_regions(side, &vec![None; side * side])?,
        };
        let shape = rules.shape();
        let empty = Puzzle::new(Grid::empty(shape)).with_rules(rules)?;
        sizes.push(OfferedSize { side, block: shape.block(), puzzle: puzzle_json(&empty) });
    }
    let encodings = Encoding::built_in()
        .map(|it| OfferedEncoding { name: it.name(), description: it.description() });
    Ok(PaletteReply {
        sizes,
        orders: generate::menus(),
        encodings: encodings.collect(),
        textbook: Encoding::textbook().name(),
        body_bytes: MAX_REQUEST_BYTES,
    })
}

#[derive(Serialize)]
pub(super) struct DrawReply {
    puzzle: PuzzleJson,
    grid: GridFacts,
    picture: SvgParts,
    heading: Option<String>,
    unread: Option<String>,
    clues: Vec<ListedClue>,
    /// Each cell's, counted from 1.
    regions: Vec<Option<usize>>,
    kinds: Vec<RuleKind>,
}

#[derive(Serialize)]
struct ListedClue {
    name: String,
    label: Option<String>,
    cells: Vec<Cell>,
}

/// Accepts or refuses a change. The page keeps the puzzle as it is returned.
pub(super) fn draw(request: &Request) -> Result<DrawReply, PageError> {
    let puzzle = request.whole_puzzle()?;
    let rules = puzzle.rules();
    let listed = |(index, rule): (usize, &Rule)| ListedClue {
        name: rule.to_string(),
        label: rules.label_of(index).map(String::from),
        cells: rule.cells(),
    };
    Ok(DrawReply {
        puzzle: puzzle_json(&puzzle),
        grid: GridFacts::of(puzzle.layout()),
        picture: SvgParts::of(Picture::new(&puzzle)),
        heading: Picture::new(&puzzle).title(),
        unread: request.solver().left_aside(&puzzle).map(ToString::to_string),
        clues: rules.variants().iter().enumerate().map(listed).collect(),
        regions: puzzle.shape().cells().map(|cell| Some(rules.region_of(cell)? + 1)).collect(),
        kinds: Rule::kinds(puzzle.shape()),
    })
}

#[derive(Serialize)]
pub(super) struct VerdictReply {
    verdict: UniquenessName,
    solved: Option<SvgParts>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum UniquenessName {
    Unique,
    Multiple,
    Unsolvable,
}

pub(super) fn verdict(request: &Request) -> Result<VerdictReply, PageError> {
    let puzzle = request.puzzle()?;
    let mut solved = None;
    let verdict = match request.solver().uniqueness(&puzzle)? {
        Uniqueness::Unique(grid) => {
            solved = Some(SvgParts::of(Picture::new(&puzzle).filled(&grid)));
            UniquenessName::Unique
        }
        Uniqueness::Multiple(..) => UniquenessName::Multiple,
        Uniqueness::Unsolvable => UniquenessName::Unsolvable,
        Uniqueness::Unknown => return Err(Error::timed_out().into()),
    };
    Ok(VerdictReply { verdict, solved })
}

#[derive(Serialize)]
pub(super) struct CandidatesReply {
    picture: SvgParts,
    /// How many cells have more than one.
    open: usize,
    candidates: Vec<Vec<Digit>>,
}

pub(super) fn candidates(request: &Request) -> Result<CandidatesReply, PageError> {
    let puzzle = request.puzzle()?;
    let candidates = request.solver().true_candidates(&puzzle)?;
    // A grid full of every digit would tell nothing.
    let mut drawn = candidates.clone();
    for digits in drawn.iter_mut().filter(|digits| digits.len() == puzzle.shape().digit_count()) {
        *digits = DigitSet::EMPTY;
    }
    Ok(CandidatesReply {
        picture: SvgParts::of(Picture::new(&puzzle).notes(&drawn)),
        open: candidates.iter().filter(|digits| digits.len() > 1).count(),
        candidates: digit_lists(&candidates),
    })
}

/// Some cells and clues to mark, and what is said of them.
#[derive(Serialize)]
pub(super) struct FindingReply {
    text: String,
    cells: Vec<Cell>,
    /// Indices into the puzzle's rules.
    clues: Vec<usize>,
}

impl FindingReply {
    fn new(text: String, givens: &[(Cell, Digit)], rules: &[Rule], puzzle: &Puzzle) -> Self {
        let all = puzzle.rules().variants();
        FindingReply {
            text,
            cells: givens.iter().map(|&(cell, _)| cell).collect(),
            clues: (0..all.len()).filter(|&index| rules.contains(&all[index])).collect(),
        }
    }
}

/// The givens and clues that cannot hold together.
pub(super) fn reason(request: &Request) -> Result<FindingReply, PageError> {
    let puzzle = request.puzzle()?;
    let reason = request.solver().why_unsolvable(&puzzle);
    let Some(reason) = reason.map_err(PageError::under("no minimal reason was found"))? else {
        return Err(PageError("the puzzle has a solution".into()));
    };
    let mut reply = FindingReply::new(reason.to_string(), &reason.givens, &reason.rules, &puzzle);
    reply.cells.extend(reason.pencilmarks);
    Ok(reply)
}

pub(super) fn redundant(request: &Request) -> Result<FindingReply, PageError> {
    let puzzle = request.puzzle()?;
    let redundant = request.solver().redundant(&puzzle)?;
    let mut names = Vec::new();
    let value = |digit| puzzle.shape().digits().value(digit);
    names
        .extend(redundant.givens.iter().map(|&(cell, digit)| format!("{cell} = {}", value(digit))));
    names.extend(redundant.clues.iter().map(|rule| puzzle.rules().name_of(rule)));
    let text = if names.is_empty() {
        "Every given, clue and rule is needed.".into()
    } else {
        format!("Each of these could go alone: {}.", list(names))
    };
    Ok(FindingReply::new(text, &redundant.givens, &redundant.clues, &puzzle))
}
