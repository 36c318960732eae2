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
}
