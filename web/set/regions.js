// Painting regions. The puzzle takes them over whenever each has the right number of cells.

import { mark } from "../board.js";
import { byId, write } from "../dom.js";
import { cellOf, grid, indexOf } from "../grid.js";
import { on } from "../notice.js";
import { change, now } from "../work.js";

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
  return sizes.filter(({ size }) => size !== grid().region_size);
}

/** @param {Puzzle} puzzle @param {Puzzle["regions"]} regions */
function useRegions(puzzle, regions) {
  delete puzzle.block;
  puzzle.regions = regions;
}

/** @param {Work} work */
export function removeRegions(work) {
  useRegions(work.puzzle, []);
  work.painting = null;
}

/** @param {(painting: Painting) => void} edit */
function repaint(edit) {
  return change((work) => {
    const painting = [...painted()];
    edit(painting);
    work.painting = painting;
    if (misfits(painting).length) return;
    const { columns } = grid();
    const rows = work.puzzle.puzzle.map((_, row) =>
      painting.slice(row * columns, (row + 1) * columns),
    );
    useRegions(work.puzzle, rows);
  });
}

function regionCount() {
  const { rows, columns, holes, region_size } = grid();
  return Math.ceil((rows * columns - holes.length) / region_size);
}

/** @param {Painting} painting */
function unusedRegion(painting) {
  const regions = Array.from({ length: regionCount() }, (_, index) => index + 1);
  const unused = regions.find((region) => !painting.includes(region));
  if (!unused)
    throw new Error(`all ${regions.length} regions are begun; drag from one to spread it`);
  return unused;
}

/** Gives the cells the region of the first, or a new one if it has none. @param {Cell[]} cells */
function spread(cells) {
  if (cells.length < 2) return null;
  return repaint((painting) => {
    const region = painting[indexOf(cells[0])] ?? unusedRegion(painting);
    for (const cell of cells) painting[indexOf(cell)] = region;
  });
}

/** @type {Tool} */
export const regionTool = {
  help: "Drag from a cell, or hold Shift with the arrows, to spread its region or start one. A digit puts a cell in that region.",
  stroke: spread,
  step: (from, to) => spread([from, to]),
  digits: () => ({ lowest: 1, highest: regionCount() }),
  digit: ([cell], digit) => repaint((painting) => (painting[indexOf(cell)] = digit || null)),
  describe: (index) => `region ${painted()[index] ?? "none"}`,
};

/** @param {boolean} isInHand */
export function showRegions(isInHand) {
  const marks = painted().flatMap((region, index) => {
    if (!isInHand || region === null) return [];
    return {
      cell: cellOf(index),
      badge: region,
      tint: `oklch(0.72 0.13 ${region * HUE_STEP} / 30%)`,
    };
  });
  mark("region", marks);
  byId("usual-regions").hidden = !grid().usual_block;
  byId("unfinished").hidden = !unfinishedRegions();
  write("unfinished", unfinishedRegions());
}

/** Why the puzzle does not have the regions that are painted, if it does not. */
export function unfinishedRegions() {
  const sizes = misfits(now.work.painting ?? []).map(
    ({ region, size }) => `region ${region} has ${size}`,
  );
  const condition = `until each has ${grid().region_size} cells`;
  return sizes.length ? `The painted regions are left out ${condition}: ${sizes.join(", ")}.` : "";
}

on("clear-regions", "click", () => repaint((painting) => painting.fill(null)));
on("usual-regions", "click", () =>
  change((work) => {
    const block = grid().usual_block;
    removeRegions(work);
    if (block) Object.assign(work.puzzle, { block, regions: undefined });
  }),
);
