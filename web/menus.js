// What the library offers to choose from: sizes, encodings, and orders for the generator.

import { ask } from "./server.js";

/** @type {Answers["palette"]} */
export let menus;

export async function loadMenus() {
  menus = await ask("palette");
}

/** @param {number} side */
export function emptyPuzzle(side) {
  const size = menus.sizes.find((it) => it.side === side);
  if (!size) throw new Error(`there are no usual blocks for a side of ${side}`);
  return size.puzzle;
}
