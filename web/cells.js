// The names and places of cells. Rows and columns count from 0 here, and from 1 in a name.

/** @param {number} row @param {number} column @returns {Cell} */
export const cellAt = (row, column) => `r${row + 1}c${column + 1}`;

/** @param {Cell} cell */
export function placeOf(cell) {
  const [row, column] = cell.slice(1).split("c").map(Number);
  return { row: row - 1, column: column - 1 };
}

/**
 * A trail with one more cell. To go back one cell takes the last one off.
 * @param {Cell[]} trail @param {Cell} cell
 */
export function extended(trail, cell) {
  if (cell === trail.at(-1)) return trail;
  return cell === trail.at(-2) ? trail.slice(0, -1) : [...trail, cell];
}

/** A set of cells with one more, unless it has that. @param {Cell[]} cells @param {Cell} cell */
export const joined = (cells, cell) => (cells.includes(cell) ? cells : [...cells, cell]);

/** Rows down and columns to the right. @param {Cell} from @param {Cell} to */
function offset(from, to) {
  return [placeOf(to).row - placeOf(from).row, placeOf(to).column - placeOf(from).column];
}

/** @param {Cell} from @param {Cell} to */
export const headingOf = (from, to) => /** @type {Heading} */ (offset(from, to).map(Math.sign));

/** The next place, which may be outside the grid. @param {Cell} cell @param {Heading} heading */
export function moved(cell, [down, right]) {
  const { row, column } = placeOf(cell);
  return cellAt(row + down, column + right);
}

/** Whether a king could step from one to the other. @param {Cell} a @param {Cell} b */
export const touch = (a, b) => Math.max(...offset(a, b).map(Math.abs)) === 1;

/** @param {Cell} a @param {Cell} b */
export const shareAnEdge = (a, b) => Math.hypot(...offset(a, b)) === 1;
