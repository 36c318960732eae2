// The Set view: givens, the size, the setter's words, and the choice of tool.

import { showPuzzle } from "../board.js";
import { placeOf } from "../cells.js";
import { showClueList } from "./clue-list.js";
import { clueTool, showClueTool } from "./clue-tool.js";
import { showDigits } from "./digits.js";
import { byId, chosen } from "../dom.js";
import { grid, valueOf } from "../grid.js";
import { menus } from "../menus.js";
import { on } from "../notice.js";
import { useTool } from "../pointing.js";
import { regionTool, showRegions } from "./regions.js";
import { candidatesOf, judge } from "./verdict.js";
import { begin, change, now } from "../work.js";

const WORDS = /** @type {const} */ (["title", "author", "rules_text"]);

/** @type {Tool} */
const givenTool = {
  help: "Click a cell or use the arrows, and type a digit. Delete clears it.",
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

/** The side that the menu of sizes last followed. */
let shownSide = 0;

export function showSet() {
  if (shownSide !== grid().region_size) {
    shownSide = grid().region_size;
    size.selectedIndex = Math.max(
      0,
      menus.sizes.findIndex((it) => it.side === shownSide),
    );
  }
  showDigits();
  showPuzzle();
  showTool();
  for (const id of WORDS) {
    // The box that is being typed in may be ahead of the work.
    if (document.activeElement !== byId(id)) textBox(id).value = now.work.puzzle[id] ?? "";
  }
  return judge();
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
  if (name === "clues") showClueTool();
}

export function prepareSet() {
  for (const { side, block } of menus.sizes) {
    size.add(new Option(`${side}×${side}${block ? "" : ", no blocks"}`, String(side)));
  }
}

on("tools", "change", showTool);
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
