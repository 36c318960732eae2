// The Solve view: a game or the explanation, and new puzzles to order.

import { byId, chosen } from "../dom.js";
import { showExplanation } from "./explanation.js";
import { menus } from "../menus.js";
import { on } from "../notice.js";
import { showGame } from "./play.js";
import { job } from "../server.js";
import { begin } from "../work.js";

const ORDERS = /** @type {const} */ (["grade", "kind", "symmetry"]);
const UNSAID = { grade: "any", kind: "classic", symmetry: null };

/** @param {string} name */
const menu = (name) => byId(`order-${name}`, HTMLSelectElement);

export function showSolve() {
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

on("order", "submit", async () => {
  const order = Object.fromEntries(ORDERS.map((name) => [name, menu(name).value || null]));
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const side = Number(menu("side").value);
  await begin(await job("generate", "Making a puzzle", "generate", { ...order, side, seed }));
  byId("board").focus();
});
