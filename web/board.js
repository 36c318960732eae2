// Shows the library's picture of the grid, and lays the page's marks over it.

import { placeOf } from "./cells.js";
import { byId, make, parseSvg } from "./dom.js";
import { cellBeneath, cellIfAny, grid } from "./grid.js";
import { now } from "./work.js";

/** From the bottom up. */
const LAYERS = /** @type {const} */ ([
  "region",
  "clause",
  "subject",
  "spare",
  "clash",
  "decision",
  "chosen",
  "cursor",
]);

/** In cells. Small cells need more of their room for a badge to be read. */
const BADGE_RADIUS = 0.14;
const CROWDED_BADGE_RADIUS = 0.2;

/** @typedef {typeof LAYERS[number]} Layer */
/** @typedef {{cell: Cell, badge?: string | number, tint?: string}} Mark */

const board = byId("board");
const overlay = shape("g", { class: "marks", "aria-hidden": "true" });
const layers = new Map(LAYERS.map((name) => [name, shape("g", { class: name })]));
overlay.append(...layers.values());

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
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
  const { width, height } = svg.viewBox.baseVal;
  board.parentElement?.style.setProperty("--columns", String(Math.floor(width / Number(cell))));
  board.parentElement?.style.setProperty("--aspect", String(width / height));
  byId("key").replaceChildren(...(key ? [make("h3", {}, "Key"), parseSvg(key)] : []));
  byId("key").hidden = !key;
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

/**
 * The cell under a point of the window, and how far the point is from its middle, in cells.
 * @param {number} x @param {number} y
 */
export function cellUnder(x, y) {
  const point = new DOMPoint(x, y).matrixTransform(overlay.getScreenCTM()?.inverse());
  const row = Math.floor(point.y);
  const column = Math.floor(point.x);
  const cell = cellIfAny(row, column);
  if (!cell) return null;
  return { cell, distance: Math.hypot(point.x - column - 0.5, point.y - row - 0.5) };
}
