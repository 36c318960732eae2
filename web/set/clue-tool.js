// Adds a clue of any kind: its cells from the grid, and the rest from a form.

import { mark } from "../board.js";
import { CHAOS_INSTRUCTIONS, cellsFor, prepareFor } from "./chaos.js";
import { inputsFor } from "./clue-fields.js";
import { removeClue, showClueList } from "./clue-list.js";
import { byId, make, write } from "../dom.js";
import { outline } from "../grid.js";
import { on } from "../notice.js";
import { chosenKind, fillPalette } from "./palette.js";
import { isAtCursor } from "../pointing.js";
import { capitalised } from "../words.js";
import { change, now } from "../work.js";

const FROM_OUTSIDE = "Drag inward from the edge where the clue is to stand.";
/** @type {Record<RuleKind["gesture"], string>} */
const INSTRUCTIONS = {
  area: "Drag over its cells, or tap them one by one.",
  line: "Drag along it from its start, or tap its cells in order.",
  edge: "Drag from one of its cells to the other.",
  outside: FROM_OUTSIDE,
  "whole-line": FROM_OUTSIDE,
  everywhere: "",
};

/** @type {ReturnType<typeof cellsFor>} */
let cells;
/** @type {ReturnType<typeof inputsFor>} */
let inputs = [];

/** @type {Tool} */
export const clueTool = {
  help: "By keyboard: Space or Shift with the arrows picks cells, Enter finishes, and Delete removes a clue.",
  stroke(trail) {
    if (!cells.fields.length) return null;
    if (trail.length > 1) return settle(cells.drag(trail));
    cells.tap(trail[0]);
    return settle(cells.isFull);
  },
  step(from, to) {
    if (!cells.fields.length) return null;
    cells.step(from, to);
    return settle(cells.isFull);
  },
  keys: { Enter: finishPart, Escape: startAgain, Delete: removeHere, Backspace: removeHere },
  moved: showClueList,
};

const combinesClues = () => inputs.some(({ field }) => field.holds === "rules");

export function showClueTool() {
  fillPalette();
  const kind = chosenKind();
  if (cells?.kind.key === kind.key && cells.outline === outline() && !combinesClues())
    return showCells();
  inputs = inputsFor(kind);
  cells = cellsFor(kind);
  write("clue-name", capitalised(kind.name));
  const pieces = kind.meaning
    .split("`")
    .map((text, index) => (index % 2 ? make("em", {}, text) : text));
  byId("clue-meaning").replaceChildren(...pieces);
  byId("clue-fields").replaceChildren(...inputs.map(({ element }) => element));
  showCells();
}

function showCells() {
  const { parts, kind, fields, hasGroups } = cells;
  const isOrdered = kind.gesture !== "area";
  const marks = parts.flatMap((part, number) =>
    part.map((cell, place) => ({
      cell,
      badge: parts.length > 1 ? number + 1 : isOrdered ? place + 1 : undefined,
    })),
  );
  mark("chosen", marks);
  const instruction = CHAOS_INSTRUCTIONS[kind.key] ?? INSTRUCTIONS[kind.gesture];
  write(
    "clue-cells",
    marks.length ? capitalised(cells.summary()) : fields.length ? instruction : "",
  );
  byId("next-part").hidden = fields.length < 2 && !hasGroups;
  byId("drop-cells").hidden = !fields.length;
}

/** A clue whose cells are all there is added at once, unless it waits for a value. @param {boolean} isComplete */
function settle(isComplete) {
  showCells();
  if (!isComplete) return null;
  const box = byId("clue-fields").querySelector("input");
  if (!box || cells.kind.usual_number !== null) return add();
  box.focus();
  return box.select();
}

function finishPart() {
  const isComplete = !cells.hasNext || !cells.open.length;
  cells.next();
  return settle(isComplete);
}

function startAgain() {
  cells = cellsFor(cells.kind);
  showCells();
}

async function add() {
  const made = cells;
  /** @type {Rule} */
  const rule = { rule: made.kind.key, ...made.members() };
  for (const { field, read } of inputs) rule[field.name] = read();
  const parts = inputs
    .filter(({ field }) => field.holds === "rules")
    .flatMap(({ field }) => rule[field.name]);
  const absorbed = new Set(parts.map((part) => JSON.stringify(part)));
  if (parts.length) liftLabels(rule);
  // The next clue can be begun while this one is on its way.
  startAgain();
  byId("board").focus();
  try {
    await change((work) => {
      const { puzzle } = work;
      prepareFor(work, rule);
      puzzle.rules = [
        ...(puzzle.rules ?? []).filter((it) => !absorbed.has(JSON.stringify(it))),
        rule,
      ];
    });
  } catch (error) {
    // Its cells come back, so that only the value need be mended.
    if (inputs.length && cells.kind === made.kind && !cells.parts[0].length) cells = made;
    showCells();
    throw error;
  }
}

/** Only a whole rule has a label, so it takes those of its parts. @param {Rule} rule */
function liftLabels(rule) {
  const parts = /** @type {Rule[]} */ (rule.rules);
  const labels = new Set(parts.flatMap((part) => part.label ?? []));
  rule.label = [...labels].join("; ") || undefined;
  rule.rules = parts.map((part) => ({ ...part, label: undefined }));
}

function removeHere() {
  const index = now.drawn.clues.findLastIndex(isAtCursor);
  return index >= 0 && removeClue(index);
}

on("palette", "change", showClueTool);
on("clue", "submit", add);
on("drop-cells", "click", startAgain);
on("next-part", "click", () => {
  cells.next();
  showCells();
});
on("clue", "keydown", (event) => {
  if (!(event instanceof KeyboardEvent) || event.key !== "Escape") return;
  startAgain();
  byId("board").focus();
});
