// The ways in for someone who has no puzzle yet.

import { byId } from "./dom.js";
import { on } from "./notice.js";
import { showOpen } from "./open.js";
import { PLAYING, goTo } from "./saved/place.js";
import { generate } from "./solve/solve.js";

/** @type {Place} */
const SETTING = { choices: { views: "set", tools: "givens" } };
/** @type {Place} */
const TRACING = { choices: { views: "sat", "sat-modes": "trace" } };

/** @param {() => void} refresh shows the chosen view */
export function prepareWelcome(refresh) {
  const enter = (/** @type {Place} */ place) => {
    goTo(place);
    refresh();
    byId("board").focus({ preventScroll: true });
  };
  on("way-solve", "click", () => enter(PLAYING));
  on("way-set", "click", () => enter(SETTING));
  on("way-sat", "click", () => generate({ side: 9, grade: "hard" }, TRACING));
  on("start-easy", "click", () => generate({ side: 9, grade: "easy" }, PLAYING));
  on("start-open", "click", showOpen);
  on("start-typing", "click", () => enter(SETTING));
}
