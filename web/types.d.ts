// What the library and the store send, and what the page keeps. Only the type checker reads this file.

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

/** Where the user is. The choices are by the id of each menu or group of radio buttons. */
type Place = { choices?: Record<string, string>; cursor?: Cell; pencil?: boolean };
/** The nearest step is the last. `changes` counts all that the work has had. */
type SavedHistory = { past: Partial<Work>[]; future: Partial<Work>[]; changes: number };

/** What is saved beside the work. Users keep these texts: add members, never change one. */
interface Extras {
  history?: SavedHistory;
  place?: Place;
  /** In a copy: how many changes the other version had. It is behind until it has more. */
  behind?: number;
}

/** Carries a request. It fails with a message for the user, or with the reason of the signal. */
type Send = (name: string, body: object, signal?: AbortSignal) => Promise<Blob>;

type Ticket = { id: number; revision: number };
type StoredWork = { ticket: Ticket; text: string };
/** Where a tab saves, and what it last saw there. It has no ticket until it is first saved. */
type Slot = { ticket: Ticket | null; text: string; behind?: number };
type Picture = { grid: string; key: string | null };
type Opened = { name: string; puzzle: Puzzle; progress: Partial<Progress>; warnings: string[] };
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
  start: Opened | null;
  /** The latest first. */
  works: { id: number; seconds: number }[];
  load: StoredWork | null;
  /** It is `null`, and nothing is saved, if the ticket is out of date. */
  save: Ticket | null;
  delete: null;
  preview: { name: string; progress: string; picture: Picture };
  read: Opened;
  palette: {
    sizes: { side: number; block: [number, number] | null; puzzle: Puzzle }[];
    orders: Record<"grade" | "kind" | "symmetry", string[]>;
    encodings: { name: string; description: string }[];
    textbook: string;
    body_bytes: number;
  };
}
