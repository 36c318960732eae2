from collections.abc import Sequence
from typing import Any, TypedDict, final, type_check_only

import numpy as np
from numpy.typing import NDArray

from ._columns import Column

__all__ = [
    "Board",
    "Formula",
    "InDoubt",
    "audit",
    "audit_encoder",
    "compare",
    "count",
    "count_many",
    "decode_plain",
    "encodings",
    "explain",
    "generate",
    "looks_like_a_puzzle",
    "rate",
    "rate_many",
    "read",
    "score_many",
    "shuffle",
    "solve",
    "solve_array",
    "solve_items",
    "verify_many",
]

class InDoubt(ValueError): ...

@final
class Board:
    def __new__(cls, text: str, ignores_unread: bool = False) -> Board: ...
    def __getnewargs__(self) -> tuple[str, bool]: ...
    def ignoring_unread(self) -> Board: ...
    @staticmethod
    def from_digits(side: int, digits: Sequence[int]) -> Board: ...
    def with_digits(self, digits: Sequence[int]) -> Board: ...
    def read_reply(self, text: str) -> Board: ...
    @property
    def is_ordinary(self) -> bool: ...
    @property
    def rows(self) -> list[list[int | None]]: ...
    @property
    def values(self) -> tuple[int, int]: ...
    @property
    def layers(self) -> str | None: ...
    @property
    def side(self) -> int: ...
    @property
    def digits(self) -> list[int]: ...
    @property
    def rules(self) -> list[str]: ...
    @property
    def unread(self) -> list[str]: ...
    @property
    def title(self) -> str: ...
    @property
    def author(self) -> str: ...
    @property
    def warnings(self) -> list[str]: ...
    def in_kind(self) -> str: ...
    def shortest(self) -> str: ...
    def write(self, form: str) -> str: ...
    def svg(self) -> str: ...
    def canonical(self) -> Board: ...
    def faults(self, puzzle: Board | None) -> list[str]: ...

@final
class Formula:
    def __new__(
        cls, board: Board, name: str, toml: str | None, presolve: bool, numbering: str = ...
    ) -> Formula: ...
    def __getnewargs__(self) -> tuple[Board, str, str | None, bool, str]: ...
    def append_to(self, clauses: list[list[int]]) -> None: ...
    def decode(self, model: Sequence[int]) -> Board: ...

@type_check_only
class Batch(TypedDict):
    timeout: float | None
    threads: int
    ignores_unread: bool

@type_check_only
class Answers(TypedDict):
    values: NDArray[Any]
    statuses: NDArray[np.uint8]
    warnings: list[tuple[int, str]]

@type_check_only
class Solutions(TypedDict):
    solutions: list[Any]
    statuses: list[str]
    warnings: list[tuple[int, str]]

@type_check_only
class Shuffled(TypedDict):
    columns: list[tuple[NDArray[np.uint16], list[str | Board | None]]]
    unchanged: list[int]
    warnings: list[tuple[int, str]]

@type_check_only
class GenerateOptions(TypedDict):
    blank: Board
    seed: int
    symmetry: str
    difficulty: str | None
    clues: tuple[int, int] | None
    pattern: Board | None
    rating: tuple[float, float] | None
    kind: str | None
    timeout: float | None

@type_check_only
class RatingFields(TypedDict):
    score: float
    ep: float
    ed: float
    hardest_step: str

@type_check_only
class StepFields(TypedDict):
    technique: str
    grade: str
    text: str
    placed: list[tuple[int, int, int]]
    eliminated: list[tuple[int, int, int]]
    eureka: str | None

@type_check_only
class AuditOptions(TypedDict):
    puzzle: Board | None
    rules: Board
    size: int | None
    numbering: str | None
    timeout: float | None

@type_check_only
class ReportFields(TypedDict):
    verdict: str
    fault: str | None
    size: int
    variables: int
    clauses: int
    numbering: str | None
    families: list[str]
    encoding: str | None
    allowed: list[list[int | None]] | None
    forbidden: list[list[int | None]] | None
    lines: list[int]
    text: str

@type_check_only
class EncoderFindings(TypedDict):
    overall: ReportFields
    trials: list[tuple[str, ReportFields]]
    warnings: list[str]

@type_check_only
class CompareOptions(TypedDict):
    encodings: list[tuple[str, str | None]]
    encoders: list[tuple[str, str | None]]
    solvers: list[str]
    presolve: list[str]
    timeout: float | None

@type_check_only
class Measurements(TypedDict):
    figures: str
    runs: str
    forms: dict[str, str]
    plot: str
    failures: list[str]
    warnings: list[str]

def audit(dimacs: bytes, options: AuditOptions) -> tuple[ReportFields, list[str]]: ...
def audit_encoder(encoder: tuple[str, str | None], options: AuditOptions) -> EncoderFindings: ...
def compare(boards: Sequence[Board], options: CompareOptions) -> Measurements: ...
def solve(board: Board, timeout: float | None) -> Board | None: ...
def count(board: Board, limit: int, timeout: float | None) -> int: ...
def rate(board: Board, timeout: float | None) -> RatingFields: ...
def explain(
    board: Board, available: bool, technique: str | None, uniqueness: bool, timeout: float | None
) -> list[StepFields]: ...
def solve_array(
    puzzles: NDArray[Any], solutions: NDArray[Any], side: int, batch: Batch
) -> NDArray[np.uint8]: ...
def solve_items(puzzles: Column, words: Sequence[str], batch: Batch) -> Solutions: ...
def count_many(puzzles: Column, limit: int, batch: Batch) -> Answers: ...
def rate_many(puzzles: Column, batch: Batch) -> Answers: ...
def verify_many(boards: Column, puzzles: Column | None, batch: Batch) -> Answers: ...
def score_many(
    replies: Column, puzzles: Column, solutions: Column | None, batch: Batch
) -> Answers: ...
def shuffle(columns: Sequence[Column], seed: int, batch: Batch) -> Shuffled: ...
def generate(
    options: GenerateOptions, count: int, threads: int
) -> tuple[list[str], str | None]: ...
def read(
    data: bytes, column: str | None, stops_at_a_fault: bool, ignores_unread: bool
) -> list[Board | str]: ...
def looks_like_a_puzzle(text: str) -> bool: ...
def decode_plain(model: Sequence[int]) -> Board | None: ...
def encodings() -> list[str]: ...
