// The keys under the grid, for touch.

import { byId, make } from "../dom.js";
import { attempt } from "../notice.js";
import { digits, enter } from "./numbers.js";
import { hand, tool } from "../pointing.js";

const keypad = byId("keypad");

/** The labels of the keys that are shown. */
let shown = "";

/** @returns {PadKey[]} */
function keysOfTool() {
  if (!tool.digit) return tool.keypad ?? [];
  const { lowest, highest } = digits();
  const numbers = Array.from({ length: highest - lowest + 1 }, (_, index) => ({
    label: String(lowest + index),
    press: () => enter(index + 1),
  }));
  return [...numbers, { label: "×", name: "Erase", press: () => enter(0) }];
}

/** @param {PadKey} key */
function button({ label, name, press }) {
  const onclick = () => attempt(press);
  return make("button", { onclick, tabIndex: -1, ariaLabel: name ?? null }, label);
}

hand.addEventListener("tool", () => {
  const keys = keysOfTool();
  const labels = keys.map(({ label }) => label).join();
  keypad.hidden = !keys.length;
  // A key that was replaced under a finger would miss its tap.
  if (labels !== shown) keypad.replaceChildren(...keys.map(button));
  shown = labels;
});

// The grid keeps the keyboard while the keypad is used.
keypad.addEventListener("mousedown", (event) => event.preventDefault());
