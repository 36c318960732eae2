// The names and places of cells. Rows and columns count from 0 here, and from 1 in a name.

/** @param {number} row @param {number} column @returns {Cell} */
export const cellAt = (row, column) => `r${row + 1}c${column + 1}`;

/** @param {Cell} cell */
export function placeOf(cell) {
  const [row, column] = cell.slice(1).split("c").map(Number);
  return { row: row - 1, column: column - 1 };
}

/** Its place in reading order. @param {Cell} cell @param {number} side */
export function indexOf(cell, side) {
  const { row, column } = placeOf(cell);
  return row * side + column;
}

/**
 * The cell this far away, if the grid has one there.
 * @param {Cell} cell @param {number} down @param {number} right @param {number} side
 */
export function shifted(cell, down, right, side) {
  const { row, column } = placeOf(cell);
  const isInside = [row + down, column + right].every((at) => at >= 0 && at < side);
  return isInside ? cellAt(row + down, column + right) : null;
}

/**
 * The whole row, column or diagonal through two cells, heading from the first to the second.
 * @param {Cell} first @param {Cell} second @param {number} side
 */
export function lineThrough(first, second, side) {
  const from = placeOf(first);
  const to = placeOf(second);
  const down = Math.sign(to.row - from.row);
  const right = Math.sign(to.column - from.column);
  const line = [];
  for (let steps = -side; steps < side; steps++) {
    line.push(shifted(first, steps * down, steps * right, side));
  }
  return line.filter((cell) => cell !== null);
}

/**
 * A trail with one more cell. To go back one cell takes the last one off.
 * @param {Cell[]} trail @param {Cell} cell
 */
export function extended(trail, cell) {
  if (cell === trail.at(-1)) return trail;
  return cell === trail.at(-2) ? trail.slice(0, -1) : [...trail, cell];
}
