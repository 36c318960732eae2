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
}

interface Answers {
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
