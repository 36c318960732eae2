// The kinds of clue to choose from, which are whatever the library lists.

import { byId, chosen, make } from "../dom.js";
import { on } from "../notice.js";
import { capitalised } from "../words.js";
import { now } from "../work.js";

/** @type {[string, RuleKind["gesture"][]][]} */
const SHELVES = [
  ["Cells and cages", ["area"]],
  ["Lines", ["line"]],
  ["Between two cells", ["edge"]],
  ["Outside the grid", ["outside", "whole-line"]],
  ["The whole grid", ["everywhere"]],
];

const palette = byId("palette");

export function chosenKind() {
  const { kinds } = now.drawn;
  return kinds.find((kind) => kind.key === chosen("palette")) ?? kinds[0];
}

/** @param {RuleKind} kind */
function choice({ key, name, meaning }) {
  const button = make("input", { type: "radio", name: "kind", value: key });
  return make("label", { title: meaning.replaceAll("`", "") }, button, capitalised(name));
}

export function fillPalette() {
  if (palette.childElementCount) return;
  for (const [title, gestures] of SHELVES) {
    const kinds = now.drawn.kinds.filter((kind) => gestures.includes(kind.gesture));
    palette.append(make("div", {}, make("h4", {}, title), ...kinds.map(choice)));
  }
  palette.append(
    make("p", { id: "no-rule", className: "quiet", hidden: true }, "No rule has those words."),
  );
  palette.querySelector("input")?.setAttribute("checked", "");
}

on("find-rule", "input", () => {
  const sought = byId("find-rule", HTMLInputElement).value.trim().toLowerCase();
  for (const label of palette.querySelectorAll("label")) {
    label.hidden = !`${label.textContent} ${label.title}`.toLowerCase().includes(sought);
  }
  for (const shelf of palette.querySelectorAll("div")) {
    shelf.hidden = !shelf.querySelector("label:not([hidden])");
  }
  byId("no-rule").hidden = Boolean(palette.querySelector("label:not([hidden])"));
});
