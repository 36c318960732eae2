// The Solve view: a game or the explanation, and new puzzles to order.

import { byId, chosen } from "../dom.js";
import { showExplanation } from "./explanation.js";
import { givenAt } from "../grid.js";
import { menus } from "../menus.js";
import { on } from "../notice.js";
import { showGame } from "./play.js";
import { take } from "../open.js";
import { PLAYING } from "../saved/place.js";
import { drop, job } from "../server.js";
import { isPlayed } from "../saved/text.js";
import { now, onBegin } from "../work.js";

const ORDERS = /** @type {const} */ (["grade", "kind", "symmetry"]);
const UNSAID = { grade: "any", kind: "classic", symmetry: null };

/** @param {string} name */
const menu = (name) => byId(`order-${name}`, HTMLSelectElement);

export function isBlank() {
  const { puzzle, entries } = now.work;
  const hasGivens = entries.some((_, index) => givenAt(index) !== null);
  return !(hasGivens || puzzle.rules?.length || puzzle.pencilmarks || isPlayed(now.work));
}

export function showSolve() {
  byId("no-puzzle").hidden = !isBlank();
  const isPlaying = chosen("solve-modes") === "play";
  byId("play").hidden = !isPlaying;
  byId("explanation").hidden = isPlaying;
  return isPlaying ? showGame() : showExplanation();
}

export function prepareSolve() {
  for (const { side } of menus.sizes.filter((size) => size.block)) {
    menu("side").add(new Option(`${side}×${side}`, String(side), false, side === 9));
  }
  for (const name of ORDERS) {
    if (UNSAID[name]) menu(name).add(new Option(UNSAID[name], ""));
    for (const value of menus.orders[name]) menu(name).add(new Option(value));
  }
}

/** The work in hand can still be changed meanwhile. @param {object} order @param {Place} place */
export async function generate(order, place) {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const puzzle = await job("generate", "Making a puzzle", "generate", { ...order, seed });
  await take({ puzzle, progress: {}, warnings: [] }, { place });
  byId("board").focus();
}

on("order", "submit", () => {
  const order = Object.fromEntries(ORDERS.map((name) => [name, menu(name).value || null]));
  return generate({ ...order, side: Number(menu("side").value) }, PLAYING);
});
onBegin(() => drop("generate"));
