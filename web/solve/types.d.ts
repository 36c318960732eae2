// The replies that only the Solve view reads.

interface Answers {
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
    premises: string[];
    wrong: Cell[];
    placed: [Cell, number][];
    removed: [Cell, number][];
    restored: [Cell, number][];
    is_last: boolean;
  };
  explain: { index: number; steps: number; title: string; text: string; picture: Picture };
}
