// Painting regions. The puzzle takes them over whenever each has the right number of cells.

import { mark } from "./board.js";
import { cellAt, indexOf } from "./cells.js";
import { byId, write } from "./dom.js";
import { emptyPuzzle } from "./menus.js";
import { on } from "./notice.js";
import { change, now, side } from "./work.js";

/** The golden angle, which keeps the hues of any few regions apart. */
const HUE_STEP = 137.5;

/** @typedef {(number | null)[]} Painting */

const painted = () => now.work.painting ?? now.drawn.regions;

/** The regions with too many cells or too few, and how many they have. @param {Painting} painting */
function misfits(painting) {
  const regions = [...new Set(painting)].filter((region) => region !== null).sort((a, b) => a - b);
  const sizes = regions.map((region) => ({
    region,
    size: painting.filter((it) => it === region).length,
  }));
  return sizes.filter(({ size }) => size !== side());
}

/** @param {(painting: Painting) => void} edit */
function repaint(edit) {
  return change((work) => {
    const painting = [...painted()];
    edit(painting);
    work.painting = painting;
    if (misfits(painting).length) return;
    delete work.puzzle.block;
    work.puzzle.regions = work.puzzle.puzzle.map((_, row) =>
      painting.slice(row * side(), (row + 1) * side()),
    );
  });
}

/** Gives the cells the region of the first. @param {Cell[]} cells */
function spread(cells) {
  const [first, ...rest] = cells.map((cell) => indexOf(cell, side()));
  if (!rest.length) return null;
  return repaint((painting) => rest.forEach((index) => (painting[index] = painting[first])));
}

/** @type {Tool} */
export const regionTool = {
  help: "Drag from a cell, or hold Shift with the arrows, to spread its region. A digit puts a cell in that region.",
  stroke: spread,
  step: (from, to) => spread([from, to]),
  digit: ([cell], digit) =>
    repaint((painting) => (painting[indexOf(cell, side())] = digit || null)),
  describe: (index) => `region ${painted()[index] ?? "none"}`,
};

/** @param {boolean} isInHand */
export function showRegions(isInHand) {
  const marks = painted().flatMap((region, index) => {
    if (!isInHand || region === null) return [];
    const cell = cellAt(Math.floor(index / side()), index % side());
    return { cell, badge: region, tint: `oklch(0.72 0.13 ${region * HUE_STEP} / 30%)` };
  });
  mark("region", marks);
  const sizes = misfits(painted()).map(({ region, size }) => `region ${region} has ${size}`);
  byId("unfinished").hidden = !sizes.length;
  write(
    "unfinished",
    `The old regions hold until each new one has ${side()} cells: ${sizes.join(", ")}.`,
  );
}

on("clear-regions", "click", () => repaint((painting) => painting.fill(null)));
on("usual-regions", "click", () =>
  change((work) => {
    const { block, regions } = emptyPuzzle(side());
    Object.assign(work.puzzle, { block, regions });
    work.painting = null;
  }),
);
