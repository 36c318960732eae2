// Digits that a trace writes over the picture: those of a broken cell, and of a crowded grid.

import { shape } from "../board.js";
import { placeOf } from "../cells.js";
import { byId } from "../dom.js";

/** Two rows of two are the most that can be read in a cell of a large grid. */
const MAX_DIGITS = 4;
/** In cells, between the middles of two digits. */
const PITCH = { x: 0.46, y: 0.42 };
/** Browsers have a least size of type, so a cell is this many units wide, and not 1. */
const UNITS = 100;
/** In those units. Two figures are squeezed to this, to keep clear of the next number. */
const WIDEST = 34;

/** Letters the picture that is shown. The next one is clean again. @param {UnsettledCell[]} cells */
export function letter(cells) {
  const marks = byId("board").querySelector(".marks");
  const transform = `${marks?.getAttribute("transform")} scale(${1 / UNITS})`;
  const layer = shape("g", { class: "lettering", transform });
  layer.append(...cells.map(letterCell));
  marks?.before(layer);
}

/** @param {UnsettledCell} unsettled */
function letterCell({ cell, is_broken, digits }) {
  const { row, column } = placeOf(cell);
  const group = shape("g", {
    class: is_broken ? "broken" : "open",
    transform: `translate(${(column + 0.5) * UNITS} ${(row + 0.5) * UNITS})`,
    "data-cell": cell,
  });
  // It covers a given, which is then one of the digits.
  if (is_broken) group.append(shape("rect", { x: -45, y: -45, width: 90, height: 90 }));
  if (digits.length > MAX_DIGITS) group.append(text(`(${digits.length})`, 0, 0, "many"));
  else if (digits.length === 0) group.append(text("×", 0, 0));
  else group.append(...digits.map((digit, index) => text(digit, ...spot(index, digits.length))));
  return group;
}

/** From the middle of the cell. @param {number} index @param {number} count @returns {[number, number]} */
function spot(index, count) {
  const x = ((index % 2) - 0.5) * PITCH.x;
  const y = count > 2 ? (Math.floor(index / 2) - 0.5) * PITCH.y : 0;
  return [x * UNITS, y * UNITS];
}

/** @param {string} content @param {number} x @param {number} y */
function text(content, x, y, kind = "digit") {
  const element = shape("text", { x, y, class: kind });
  element.textContent = content;
  if (kind === "digit" && content.length > 1) {
    element.setAttribute("textLength", String(WIDEST));
    element.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  return element;
}
