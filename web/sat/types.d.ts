// The replies that only the SAT view reads.

type Landmark = "decide" | "conflict" | "learn";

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
  decisions: number | null;
  conflicts: number | null;
}

interface UnsettledCell {
  cell: Cell;
  is_broken: boolean;
  digits: string[];
}

interface Answers {
  size: {
    variables: number;
    clauses: number;
    presolved: { words: string; picture: Picture } | null;
  };
  clauses: {
    groups: {
      says: string;
      cells: Cell[];
      clauses: { literals: number[]; words: string; cells: Cell[] }[];
    }[];
    shown: number;
    total: number;
    settled: string | null;
  };
  trace: {
    index: number;
    steps: number;
    level: number;
    recent: { event: string; text: string }[];
    ending: string | null;
    picture: Picture;
    is_crowded: boolean;
    unsettled: UnsettledCell[];
    decisions: [Cell, number][];
    cell: Cell | null;
    clause: Cell[];
    clue: Cell[];
    next: Record<Landmark, number | null>;
  };
  compare: { figures: Figures[]; plot: string; limit_ms: number };
}
