// Shows the library's picture of the grid, and lays the page's marks over it.

import { placeOf } from "./cells.js";
import { byId, make, parseSvg } from "./dom.js";
import { cellBeneath, grid, margin } from "./grid.js";
import { now } from "./work.js";

/** From the bottom up. */
const LAYERS = /** @type {const} */ ([
  "margin",
  "region",
  "source",
  "clause",
  "subject",
  "spare",
  "clash",
  "decision",
  "selected",
  "chosen",
  "trail",
  "cursor",
]);

/** In cells. Small cells need more of their room for a badge to be read. */
const BADGE_RADIUS = 0.14;
const CROWDED_BADGE_RADIUS = 0.2;

/** In cells, as the library leaves for a clue outside the grid. */
const MARGIN = 0.9;

/** @typedef {typeof LAYERS[number]} Layer */
/** @typedef {{cell: Cell, badge?: string | number, tint?: string}} Mark */

const board = byId("board");
const overlay = shape("g", { class: "marks", "aria-hidden": "true" });
const layers = new Map(LAYERS.map((name) => [name, shape("g", { class: name })]));
overlay.append(...layers.values());

/** Whether there is room around the grid even where no clue stands. */
let hasMargin = false;

/** @param {string} tag @param {Record<string, string | number>} attributes */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return /** @type {SVGGraphicsElement} */ (element);
}

/** @param {Picture} picture */
export function showPicture(picture) {
  const { key } = picture;
  const svg = parseSvg(picture.grid);
  const { left, top, cell } = svg.dataset;
  overlay.setAttribute("transform", `translate(${left} ${top}) scale(${cell})`);
  svg.append(overlay);
  svg.ariaHidden = "true";
  board.replaceChildren(svg);
  frame();
  byId("key").replaceChildren(...(key ? [make("h3", {}, "Key"), parseSvg(key)] : []));
  byId("key").hidden = !key;
}

/** Shows all of the picture, and any margin. */
function frame() {
  const svg = overlay.ownerSVGElement;
  if (!svg) return;
  const [left, top, cell] = ["left", "top", "cell"].map((name) => Number(svg.dataset[name]));
  const room = hasMargin ? MARGIN * cell : 0;
  const x = Math.min(0, left - room);
  const y = Math.min(0, top - room);
  const width = Math.max(svg.width.baseVal.value, left + grid().columns * cell + room) - x;
  const height = Math.max(svg.height.baseVal.value, top + grid().rows * cell + room) - y;
  svg.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
  board.parentElement?.style.setProperty("--columns", String(Math.floor(width / cell)));
  board.parentElement?.style.setProperty("--aspect", String(width / height));
}

/** Offers the places around the grid, to be pointed at. @param {boolean} isShown */
export function showMargin(isShown) {
  hasMargin = isShown;
  markCells("margin", isShown ? margin() : []);
  frame();
}

export const showPuzzle = () => showPicture(now.drawn.picture);

/** Replaces the marks of one layer. @param {Layer} layer @param {Mark[]} marks */
export function mark(layer, marks) {
  const distinct = new Map();
  for (const it of marks) {
    const cell = cellBeneath(it.cell);
    if (cell) distinct.set(cell, { ...it, cell });
  }
  layers.get(layer)?.replaceChildren(...[...distinct.values()].map(drawMark));
}

/** @param {Layer} layer @param {Cell[]} cells @param {string} [badge] */
export function markCells(layer, cells, badge) {
  mark(
    layer,
    cells.map((cell) => ({ cell, badge })),
  );
}

/** @param {Cell[]} cells */
export const markClashes = (cells) => markCells("clash", cells, "!");

export function clearMarks() {
  hasMargin = false;
  for (const layer of LAYERS) mark(layer, []);
}

/** @param {Mark} mark */
function drawMark({ cell, badge, tint }) {
  const { row, column } = placeOf(cell);
  const group = shape("g", { transform: `translate(${column} ${row})`, "data-cell": cell });
  group.append(
    shape("rect", { x: 0.01, y: 0.01, width: 0.98, height: 0.98, ...(tint && { fill: tint }) }),
  );
  if (badge !== undefined) {
    const radius = Math.max(grid().rows, grid().columns) > 9 ? CROWDED_BADGE_RADIUS : BADGE_RADIUS;
    const corner = shape("g", {
      transform: `translate(${0.96 - radius} ${0.04 + radius}) scale(${radius / 10})`,
    });
    const text = shape("text", { y: 5.3 });
    text.textContent = String(badge);
    corner.append(shape("circle", { r: 10 }), text);
    group.append(corner);
  }
  return group;
}

/** Where a pointer is on the grid. @param {MouseEvent} event @returns {Point} */
export function pointOf({ clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(overlay.getScreenCTM()?.inverse());
}
