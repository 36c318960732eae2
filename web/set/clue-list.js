// The list of the puzzle's clues, from which each can be removed.

import { byId, make } from "../dom.js";
import { attempt } from "../notice.js";
import { isAtCursor } from "../pointing.js";
import { capitalised } from "../words.js";
import { change, now } from "../work.js";

const TAGS = { clash: "clashes", spare: "redundant" };

/** @type {{tag: keyof typeof TAGS, clues: number[]}} */
let tagged = { tag: "clash", clues: [] };

/** @param {keyof typeof TAGS} tag @param {number[]} clues */
export function tagClues(tag, clues) {
  tagged = { tag, clues };
  showClueList();
}

/** Other changes may come first and move it, so it is found by what it is. @param {number} index */
export function removeClue(index) {
  const removed = JSON.stringify(now.work.puzzle.rules?.[index]);
  return change(({ puzzle }) => {
    puzzle.rules = puzzle.rules?.filter((rule) => JSON.stringify(rule) !== removed);
  });
}

/** @param {HTMLElement} label @param {string} name @param {() => unknown} remove */
function row(label, name, remove) {
  const button = make(
    "button",
    { ariaLabel: `Remove ${name}`, onclick: () => attempt(remove) },
    "Remove",
  );
  return make("li", { className: "spread" }, label, button);
}

/** The clues at the cursor come first, and then those with a tag. */
export function showClueList() {
  const clues = now.drawn.clues.map(({ name, label, cells }, index) => ({
    name: label ? `${name} (${label})` : name,
    index,
    isHere: isAtCursor({ cells }),
    isTagged: tagged.clues.includes(index),
  }));
  clues.sort(
    (a, b) => Number(b.isHere) - Number(a.isHere) || Number(b.isTagged) - Number(a.isTagged),
  );
  const rows = clues.map(({ name, index, isHere, isTagged }) => {
    const label = make(
      "span",
      { className: isHere ? "here" : "" },
      capitalised(name.replace(/^the /, "")),
    );
    if (isTagged) label.append(make("span", { className: `tag ${tagged.tag}` }, TAGS[tagged.tag]));
    return row(label, name, () => removeClue(index));
  });
  if (now.work.puzzle.pencilmarks) {
    const remove = () => change(({ puzzle }) => delete puzzle.pencilmarks);
    rows.push(row(make("span", {}, "Given pencilmarks"), "the pencilmarks", remove));
  }
  replaceRows(rows);
}

/** The keyboard keeps its place in the list. @param {HTMLElement[]} rows */
function replaceRows(rows) {
  const list = byId("clue-list");
  const place = [...list.children].findIndex((row) => row.contains(document.activeElement));
  list.replaceChildren(...rows);
  byId("clue-section").hidden = !rows.length;
  if (place >= 0) ((rows[place] ?? rows.at(-1))?.querySelector("button") ?? byId("board")).focus();
}
