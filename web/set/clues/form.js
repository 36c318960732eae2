// Shows the clue in hand: its form beside the grid, and its cells on it.

import { mark, showMargin } from "../../board.js";
import { byId, make, write } from "../../dom.js";
import { hasCell } from "../../grid.js";
import { fresh, inHand } from "./in-hand.js";
import { standsOutside } from "./outside.js";
import { capitalised } from "../../words.js";

/** In characters. A badge has no room for more. */
const MAX_BADGE = 2;

/** @typedef {import("./clue.js").Clue} Clue */

export function showForm() {
  const clue = inHand();
  const { kind, original } = clue;
  write("clue-name", capitalised(original?.name.replace(/^the /, "") ?? kind.name));
  const pieces = kind.meaning
    .split("`")
    .map((text, index) => (index % 2 ? make("em", {}, text) : text));
  byId("clue-meaning").replaceChildren(...pieces);
  const elements = clue.inputs.map(({ element }) => element);
  const fields = byId("clue-fields");
  // Put in again, a box would lose the keyboard.
  if (fields.firstChild !== elements[0]) fields.replaceChildren(...elements);
  write("clue-cells", clue.hasCells ? capitalised(clue.draft.summary()) : "");
  write("keys", helpFor(clue));
  showButtons(clue);
  showMargin(standsOutside(fresh.kind));
  showCells(clue);
}

/** What to do next. It stands under the grid, where a small screen has it in view. @param {Clue} clue */
function helpFor({ kind, draft, original, isBeingDrawn, box, awaitsValue }) {
  const name = capitalised(original?.name ?? kind.name);
  if (!isBeingDrawn && box) return `${name} is selected. Type its ${box.name}, or erase it.`;
  if (!isBeingDrawn) return `${name} is selected. You can erase it.`;
  if (original) return `${name}. Tap the cells to add or drop and then ✓, or draw it again.`;
  if (!draft.fields.length) return `${name}. Press Add, since it is not drawn on the grid.`;
  if (!awaitsValue || !box)
    return `${name}. ${draft.cells.length > 1 ? "Go on, or press ✓ to add it." : draft.instruction}`;
  if (draft.isFull || draft.isFinished)
    return `${name}. Type its ${box.name}. Then press ✓, or just draw the next.`;
  return `${name}. ${draft.instruction} Then type its ${box.name}.`;
}

/** @param {Clue} clue */
function showButtons({ draft, original, isBeingDrawn, inputs }) {
  const hasOwnCells = draft.fields.length > 0;
  const liesOnGrid = original?.cells.every(hasCell);
  const labels = {
    "add-clue": original ? (isBeingDrawn || inputs.length > 0) && "Save" : "Add",
    "next-part": isBeingDrawn && draft.nextLabel,
    "drop-cells": isBeingDrawn && hasOwnCells && "Start again",
    "redraw-clue": !isBeingDrawn && hasOwnCells && liesOnGrid && "Change its cells",
    "split-clue": Boolean(original?.rule.rules) && "Take apart",
    "remove-clue": original && "Remove",
  };
  for (const [id, label] of Object.entries(labels)) {
    byId(id).hidden = !label;
    write(id, label || "");
  }
}

/** What is typed shows on the grid too, since a small screen may not have the form in view. @param {Clue} clue */
function showCells({ draft, original, isBeingDrawn, isTyped, box }) {
  /** @type {import("../../board.js").Mark[]} */
  const marks = isBeingDrawn ? draft.marks() : (original?.cells ?? []).map((cell) => ({ cell }));
  if (isTyped && marks.length && box?.value && box.value.length <= MAX_BADGE)
    marks.push({ cell: marks[0].cell, badge: box.value });
  mark("chosen", isBeingDrawn ? marks : []);
  mark("selected", isBeingDrawn ? [] : marks);
}
