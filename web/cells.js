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
