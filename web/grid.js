// The grid of the work in hand: which cells it has, and what their digits are worth.
// The page keeps a digit as its place among the grid's, from 1, so that 0 is free to mean none.

import { cellAt, headingOf, placeOf } from "./cells.js";
import { now } from "./work.js";

/** In cells. A tap this near an edge or a corner is on it. */
const EDGE_REACH = 0.2;

export const grid = () => now.drawn.grid;

/** Text that is the same for grids with the same cells. */
export const outline = () => JSON.stringify([grid().rows, grid().columns, grid().holes]);

/** Its place in reading order, where holes count too. @param {Cell} cell */
export function indexOf(cell) {
  const { row, column } = placeOf(cell);
  return row * grid().columns + column;
}

/** @param {number} index */
export const cellOf = (index) => cellAt(Math.floor(index / grid().columns), index % grid().columns);

/** The cell at a place, unless that is a hole or outside. @param {number} row @param {number} column */
export function cellIfAny(row, column) {
  const { rows, columns, holes } = grid();
  const cell = cellAt(row, column);
  const isInside = row >= 0 && row < rows && column >= 0 && column < columns;
  return isInside && !holes.includes(cell) ? cell : null;
}

/** Whether it is a cell of the grid, and not of the margin or a layer. @param {Cell} cell */
export function hasCell(cell) {
  const { row, column } = placeOf(cell);
  return cellIfAny(row, column) === cell;
}

/** The places around the grid, where clues outside it stand. */
export function margin() {
  const { rows, columns } = grid();
  const places = [];
  for (let row = -1; row <= rows; row++) {
    const stride = row < 0 || row === rows ? 1 : columns + 1;
    for (let column = -1; column <= columns; column += stride) places.push(cellAt(row, column));
  }
  return places;
}

/** @param {Cell} place */
export const isInMargin = (place) => margin().includes(place);

/** A cell, and then any that meet it at a point on its edge or corner. @param {Cell} cell @param {Point} [point] */
export function cellsMeeting(cell, point) {
  if (!point || !hasCell(cell)) return [cell];
  const near = (/** @type {number} */ at) => [at - EDGE_REACH, at + EDGE_REACH].map(Math.floor);
  const cells = near(point.y).flatMap((row) => near(point.x).map((it) => cellIfAny(row, it)));
  return [...new Set([cell, ...cells.filter((it) => it !== null)])];
}

/** The next cell in reading order, or the one before. At an end it stays. @param {Cell} cell @param {1 | -1} way */
export function inReadingOrder(cell, way) {
  const { rows, columns } = grid();
  for (let index = indexOf(cell) + way; index >= 0 && index < rows * columns; index += way) {
    if (hasCell(cellOf(index))) return cellOf(index);
  }
  return cell;
}

/** The same cell if the grid has it, or else the nearest that it has. @param {Cell} cell */
export function nearest(cell) {
  const { rows, columns, holes } = grid();
  const from = placeOf(cell);
  const distance = (/** @type {Cell} */ other) => {
    const { row, column } = placeOf(other);
    return Math.hypot(row - from.row, column - from.column);
  };
  return Array.from({ length: rows * columns }, (_, index) => cellOf(index))
    .filter((it) => !holes.includes(it))
    .reduce((best, it) => (distance(it) < distance(best) ? it : best));
}

/**
 * The cells beyond one, to the edge of the grid and past any holes.
 * @param {Cell} cell @param {number} down @param {number} right
 */
export function beyond(cell, down, right) {
  const { row, column } = placeOf(cell);
  const length = Math.max(grid().rows, grid().columns);
  const along = (/** @type {number} */ steps) =>
    cellIfAny(row + steps * down, column + steps * right);
  return Array.from({ length }, (_, index) => along(index + 1)).filter((it) => it !== null);
}

/**
 * The whole row, column or diagonal through two cells, heading from the first to the second.
 * @param {Cell} first @param {Cell} second
 */
export function lineThrough(first, second) {
  const [down, right] = headingOf(first, second);
  const places = [...beyond(first, -down, -right).reverse(), first, ...beyond(first, down, right)];
  return places.filter(hasCell);
}

/** The cell itself, or the one under it if it is in a layer that lies over the grid. @param {Cell} cell */
export function cellBeneath(cell) {
  const [layer, place] = cell.split(".");
  if (place === undefined) return cell;
  return grid().overlays.includes(layer) ? place : null;
}

/** @param {number} digit */
export const valueOf = (digit) => digit - 1 + grid().lowest;

/** The face value that is given in a cell, if one is. @param {number} index */
export function givenAt(index) {
  const value = now.work.puzzle.puzzle.flat()[index];
  return value !== null && value >= grid().lowest ? value : null;
}
