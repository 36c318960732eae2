// Choosing the digits. Whatever is in the grid keeps its face value.

import { byId } from "../dom.js";
import { givenAt, grid, valueOf } from "../grid.js";
import { on } from "../notice.js";
import { change, onBegin } from "../work.js";

const ENDS = /** @type {const} */ (["lowest", "highest"]);

/** @param {typeof ENDS[number]} end */
const box = (end) => byId(end, HTMLInputElement);

/** The digits that the boxes last followed. Until those change, the boxes keep what is typed. */
let shown = "";

export function showDigits() {
  const digits = ENDS.map((end) => grid()[end]).join();
  if (digits === shown) return;
  shown = digits;
  for (const end of ENDS) box(end).value = String(grid()[end]);
}

/** @param {typeof ENDS[number]} end */
function typed(end) {
  const text = box(end).value.trim();
  if (!/^\d{1,3}$/.test(text)) throw new Error(`the ${end} digit must be a number from 0 to 256`);
  return Number(text);
}

/** @param {Work} work @param {number} lowest @param {number} highest */
function useDigits(work, lowest, highest) {
  const { puzzle } = work;
  const old = grid();
  const isKept = (/** @type {number} */ value) => value >= lowest && value <= highest;
  const renumbered = (/** @type {number[]} */ digits) =>
    digits
      .map(valueOf)
      .filter(isKept)
      .map((value) => value - lowest + 1);
  // The library would take a 0 that is no longer a digit for a blank.
  if (lowest > 0 && old.lowest === 0 && puzzle.puzzle.flat().includes(0)) {
    throw new Error("0 is given in the grid; clear it first");
  }
  puzzle.digits = [lowest, highest];
  puzzle.puzzle = puzzle.puzzle.map((values, row) =>
    values.map((_, column) => givenAt(row * old.columns + column)),
  );
  const all = Array.from({ length: highest - lowest + 1 }, (_, index) => lowest + index);
  puzzle.pencilmarks &&= puzzle.pencilmarks.map((row) =>
    row.map((marks) => (marks.length > old.highest - old.lowest ? all : marks.filter(isKept))),
  );
  work.entries = work.entries.map((digit) => (digit && renumbered([digit])[0]) ?? 0);
  work.notes = work.notes.map(renumbered);
}

onBegin(() => (shown = ""));
on("digits", "submit", async () => {
  const [lowest, highest] = ENDS.map(typed);
  await change((work) => useDigits(work, lowest, highest));
  byId("board").focus();
});
