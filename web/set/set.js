// The Set view: givens, the size, the setter's words, and the choice of tool.

import { mark, showMargin, showPuzzle } from "../board.js";
import { placeOf } from "../cells.js";
import { showClueList } from "./clues/list.js";
import { clueTool, leaveClueTool, showClueTool } from "./clues/tool.js";
import { showDigits } from "./digits.js";
import { byId, chosen } from "../dom.js";
import { givenAt, grid, valueOf } from "../grid.js";
import { menus } from "../menus.js";
import { on } from "../notice.js";
import { useTool } from "../pointing.js";
import { regionTool, showRegions } from "./regions.js";
import { candidatesOf, judge } from "./verdict.js";
import { begin, change, now, onBegin } from "../work.js";

const WORDS = /** @type {const} */ (["title", "author", "rules_text"]);

const movesOn = byId("move-on", HTMLInputElement);

/** @type {Tool} */
const givenTool = {
  get help() {
    return movesOn.checked
      ? "Type the rows in turn, with 0, a dot or Space for a blank. Backspace goes back."
      : "Click a cell or use the arrows, and type a digit. Delete clears it.";
  },
  movesOn: () => movesOn.checked,
  digit: (cells, digit) =>
    change(({ puzzle }) => {
      const value = digit ? valueOf(digit) : null;
      for (const { row, column } of cells.map(placeOf)) puzzle.puzzle[row][column] = value;
    }),
  describe: candidatesOf,
  moved: showClueList,
};

const size = byId("size", HTMLSelectElement);

/** @param {string} id */
const textBox = (id) => /** @type {HTMLInputElement | HTMLTextAreaElement} */ (byId(id));

/** Whether the controls still show the work before this one. */
let isStale = true;

export function showSet() {
  if (isStale) resetControls();
  showDigits();
  showPuzzle();
  showTool();
  for (const id of WORDS) {
    // The box that is being typed in may be ahead of the work.
    if (document.activeElement !== byId(id)) textBox(id).value = now.work.puzzle[id] ?? "";
  }
  return judge();
}

function resetControls() {
  isStale = false;
  const sizeNow = menus.sizes.findIndex(({ side }) => side === grid().region_size);
  size.selectedIndex = Math.max(0, sizeNow);
  for (const id of WORDS) textBox(id).value = now.work.puzzle[id] ?? "";
  // An empty grid is likely to be copied into, and any other to be tried with one digit and another.
  const { puzzle, rules } = now.work.puzzle;
  movesOn.checked = !rules?.length && puzzle.flat().every((_, index) => givenAt(index) === null);
}

function showTool() {
  const name = chosen("tools");
  for (const [other, tool] of Object.entries({
    givens: givenTool,
    regions: regionTool,
    clues: clueTool,
  })) {
    byId(`${other}-tool`).hidden = other !== name;
    if (other === name) useTool(tool);
  }
  showRegions(name === "regions");
  if (name === "clues") return showClueTool();
  mark("selected", []);
  if (name === "regions") mark("chosen", []);
  return showMargin(false);
}

export function prepareSet() {
  for (const { side, block } of menus.sizes) {
    size.add(new Option(`${side}×${side}${block ? "" : ", no blocks"}`, String(side)));
  }
}

onBegin(() => (isStale = true));
on("move-on", "change", showTool);
on("tools", "change", () => {
  try {
    return leaveClueTool();
  } finally {
    showTool();
  }
});
on("new-grid", "click", async () => {
  await begin(menus.sizes[size.selectedIndex].puzzle);
  byId("board").focus();
});
for (const id of WORDS) {
  on(id, "input", () => {
    const text = textBox(id).value;
    return change(({ puzzle }) => (puzzle[id] = text), id);
  });
}
