// The kinds of clue to choose from, which are whatever the library lists.

import { byId, chosen, make, write } from "../../dom.js";
import { on } from "../../notice.js";
import { capitalised } from "../../words.js";
import { now } from "../../work.js";

/** These stand first, so that they are found with no scrolling. */
const COMMON = [
  "cage",
  "thermometer",
  "arrow",
  "difference",
  "ratio",
  "xv",
  "whispers",
  "renban",
  "sandwich",
  "little-killer",
];

/** @type {[string, RuleKind["gesture"][]][]} */
const SHELVES = [
  ["Cells and cages", ["area"]],
  ["Lines", ["line"]],
  ["Between two cells", ["edge"]],
  ["Outside the grid", ["outside", "whole-line"]],
  ["The whole grid", ["everywhere"]],
];

const palette = byId("palette");
const search = byId("find-rule", HTMLInputElement);

export function chosenKind() {
  const { kinds } = now.drawn;
  return kinds.find((kind) => kind.key === chosen("palette")) ?? kinds[0];
}

/** @param {RuleKind} kind */
function choice({ key, name, other_names, meaning }) {
  const button = make("input", { type: "radio", name: "kind", value: key });
  const title = [capitalised(other_names.join(", ")), meaning.replaceAll("`", "")];
  return make("label", { title: title.filter(Boolean).join(": ") }, button, capitalised(name));
}

/** @param {string} title @param {RuleKind[]} kinds */
function addShelf(title, kinds) {
  palette.append(make("div", {}, make("h4", {}, title), ...kinds.map(choice)));
}

export function fillPalette() {
  if (palette.childElementCount) return;
  const isCommon = (/** @type {RuleKind} */ kind) => COMMON.includes(kind.key);
  const others = now.drawn.kinds.filter((kind) => !isCommon(kind));
  addShelf("Most used", now.drawn.kinds.filter(isCommon));
  for (const [title, gestures] of SHELVES) {
    addShelf(
      title,
      others.filter((kind) => gestures.includes(kind.gesture)),
    );
  }
  palette.append(make("p", { id: "no-rule", className: "quiet", hidden: true }));
  palette.querySelector("input")?.setAttribute("checked", "");
}

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** Whether each sought word starts a word of the text, with or without its hyphens. @param {string} text @param {string[]} sought */
function mentions(text, sought) {
  const words = [...wordsOf(text), ...wordsOf(text.replaceAll("-", ""))];
  return sought.every((start) => words.some((word) => word.startsWith(start)));
}

/** The kinds with such a name, or else with such a meaning. @param {string} text */
function kindsLike(text) {
  // A setter may well ask for "killer sudoku", or for "arrows".
  const sought = wordsOf(text)
    .filter((word) => word !== "sudoku" || /\bx\b/i.test(text))
    .map((word) => word.replace(/(?<=...)s$/, ""));
  const namesOf = (/** @type {RuleKind} */ it) => [it.key, it.name, ...it.other_names].join(" ");
  const { kinds } = now.drawn;
  const named = kinds.filter((it) => mentions(namesOf(it), sought));
  return named.length
    ? named
    : kinds.filter((it) => mentions(`${namesOf(it)} ${it.meaning}`, sought));
}

on("find-rule", "input", () => {
  const keys = kindsLike(search.value).map(({ key }) => key);
  for (const label of palette.querySelectorAll("label")) {
    label.hidden = !keys.includes(label.querySelector("input")?.value ?? "");
  }
  for (const shelf of palette.querySelectorAll("div")) {
    shelf.hidden = !shelf.querySelector("label:not([hidden])");
  }
  const meansRegions = mentions("jigsaw irregular squiggly", wordsOf(search.value).slice(0, 1));
  byId("no-rule").hidden = keys.length > 0;
  write(
    "no-rule",
    meansRegions ? "Paint a jigsaw with the Regions tool." : "No rule has those words.",
  );
});
on("find-rule", "keydown", (event) => {
  if (!(event instanceof KeyboardEvent) || event.key !== "Enter") return;
  const first = palette.querySelector("label:not([hidden]) input");
  if (!(first instanceof HTMLInputElement)) return;
  first.click();
  byId("board").focus();
});
