// What the server sends, and what the page keeps. Only the type checker reads this file.

/** A cell's name, such as `r1c1`, or `shade.r1c1` in a layer. */
type Cell = string;
type Rule = { rule: string; label?: string; [field: string]: unknown };

/** A puzzle in our JSON. */
interface Puzzle {
  /** Face values. `null` is a blank or a hole, and so is 0 unless it is a digit. */
  puzzle: (number | null)[][];
  digits?: [number, number];
  block?: [number, number];
  region_size?: number;
  holes?: Cell[];
  regions?: (number | null)[][];
  pencilmarks?: number[][][];
  rules?: Rule[];
  title?: string;
  author?: string;
  rules_text?: string;
  unread?: unknown;
  drawings?: unknown[];
}

/** The lists are in reading order. A digit is its place among the grid's, from 1. */
interface Progress {
  entries: number[];
  notes: number[][];
  painting: (number | null)[] | null;
  origin: string | null;
}

interface Work extends Progress {
  puzzle: Puzzle;
}

type Ticket = { id: number; revision: number };
type Picture = { grid: string; key: string | null };
type Opened = { name: string; puzzle: Puzzle; warnings: string[] };
type Finding = { text: string; cells: Cell[]; clues: number[] };
type Landmark = "decide" | "conflict" | "learn";

/** The face values of some digits. */
type Digits = { lowest: number; highest: number };

interface Grid extends Digits {
  rows: number;
  columns: number;
  holes: Cell[];
  region_size: number;
  usual_block: [number, number] | null;
  /** The names of the layers that lie over the grid. */
  overlays: string[];
}

interface Field {
  name: string;
  holds:
    | "cell"
    | "pair"
    | "cells"
    | "cell-groups"
    | "number"
    | "numbers"
    | "number-groups"
    | "flag"
    | "text"
    | "rules"
    | "json";
  is_optional: boolean;
}

interface RuleKind {
  key: string;
  name: string;
  meaning: string;
  gesture: "everywhere" | "area" | "line" | "edge" | "outside" | "whole-line";
  fields: Field[];
  usual_number: number | null;
}

interface Figures {
  encoding: string;
  puzzles: number;
  variables: number;
  clauses: number;
  solved_by_propagation: number;
  encode_ms: number;
  median_ms: number;
  worst_ms: number;
  timeouts: number;
}

/** The answer to each job. */
interface Answers {
  ping: object;
  start: {
    saved: { ticket: Ticket; puzzle: Puzzle; progress: Progress } | null;
    file: Opened | null;
    origin: string | null;
  };
  save: Ticket;
  works: { id: number; name: string; seconds: number }[];
  read: Opened;
  palette: {
    sizes: { side: number; block: [number, number] | null; puzzle: Puzzle }[];
    orders: Record<"grade" | "kind" | "symmetry", string[]>;
    encodings: { name: string; description: string }[];
    textbook: string;
    body_bytes: number;
  };
  draw: {
    puzzle: Puzzle;
    grid: Grid;
    picture: Picture;
    heading: string | null;
    unread: string | null;
    clues: { name: string; label: string | null; cells: Cell[] }[];
    regions: (number | null)[];
    kinds: RuleKind[];
  };
  verdict: { verdict: "unique" | "multiple" | "unsolvable"; solved: Picture | null };
  reason: Finding;
  candidates: { picture: Picture; open: number; candidates: number[][] };
  redundant: Finding;
  board: {
    picture: Picture;
    clashes: string | null;
    cells: Cell[];
    empty: number;
    is_solved: boolean;
  };
  marks: number[][];
  check: { text: string; cells: Cell[] };
  generate: Puzzle;
  hint: {
    text: string;
    picture?: Picture | null;
    wrong: Cell[];
    placed: [Cell, number][];
    is_last: boolean;
  };
  explain: { index: number; steps: number; title: string; text: string; picture: Picture };
  size: { variables: number; clauses: number };
  clauses: {
    groups: { says: string; clauses: { literals: number[]; words: string }[] }[];
    shown: number;
    total: number;
  };
  trace: {
    index: number;
    steps: number;
    level: number;
    recent: { event: string; text: string }[];
    ending: string | null;
    picture: Picture;
    decisions: [Cell, number][];
    cell: Cell | null;
    clause: Cell[];
    next: Record<Landmark, number | null>;
  };
  compare: { figures: Figures[]; plot: string };
}

/** What pointing and typing on the grid do. With no `stroke`, they select cells. */
interface Tool {
  /** How to use it, in a line under the grid. */
  help: string;
  /** A tap or Space gives one cell, and a drag several. */
  stroke?(cells: Cell[]): unknown;
  /** Shift and an arrow. */
  step?(from: Cell, to: Cell): unknown;
  /** What can be typed, if not the grid's digits. */
  digits?(): Digits;
  /** It gets a place among those, from 1, or 0 to clear. A second keystroke that makes a longer number `replaces` the first. */
  digit?(cells: Cell[], digit: number, replaces: number): unknown;
  keys?: Record<string, () => unknown>;
  moved?(): unknown;
  /** What a cell holds, for a screen reader. */
  describe?(index: number): string;
}
