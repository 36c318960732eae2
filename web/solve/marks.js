// What a player does to the entries and pencilmarks of a game.

import { grid } from "../grid.js";

/** The small digits that a cell shows: the player's, or else the puzzle's own. @param {Work} work @param {number} index */
export function marksAt({ notes, puzzle }, index) {
  if (notes[index].length) return notes[index];
  const { columns, lowest, highest } = grid();
  const values = puzzle.pencilmarks?.[Math.floor(index / columns)][index % columns] ?? [];
  return values.length > highest - lowest ? [] : values.map((value) => value - lowest + 1);
}

/** @param {Work} work @param {number} index @param {number} digit @param {boolean} isMarked */
export function setMark(work, index, digit, isMarked) {
  const others = marksAt(work, index).filter((it) => it !== digit);
  work.notes[index] = isMarked ? [...others, digit].sort((a, b) => a - b) : others;
}

/** Takes the digit from the cells if they all have it, or else gives it to them. @param {Work} work @param {number[]} cells @param {number} digit */
export function toggleMark(work, cells, digit) {
  const empty = cells.filter((index) => !work.entries[index]);
  const isEverywhere = empty.every((index) => marksAt(work, index).includes(digit));
  for (const index of empty) setMark(work, index, digit, !isEverywhere);
}

/** Entries go first, and the pencilmarks under them the next time. @param {Work} work @param {number[]} cells */
export function erase({ entries, notes }, cells) {
  const hasEntry = cells.some((index) => entries[index]);
  for (const index of cells) {
    if (hasEntry) entries[index] = 0;
    else notes[index] = [];
  }
}
