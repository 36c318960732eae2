// The list of the puzzle's clues, from which each can be selected or removed.

import { byId, make } from "../../dom.js";
import { spell, valueFields } from "./fields.js";
import { showForm } from "./form.js";
import { leave, select, selected } from "./in-hand.js";
import { attempt } from "../../notice.js";
import { isSameRule, placedClues, removeClue } from "./placed.js";
import { isAtCursor } from "../../pointing.js";
import { capitalised, count } from "../../words.js";
import { change, now } from "../../work.js";

const TAGS = { clash: "clashes", spare: "redundant" };
/** In characters. */
const MAX_VALUE = 24;

/** @typedef {import("./placed.js").PlacedClue} PlacedClue */

/** @type {{tag: keyof typeof TAGS, clues: number[]}} */
let tagged = { tag: "clash", clues: [] };

/** @param {keyof typeof TAGS} tag @param {number[]} clues */
export function tagClues(tag, clues) {
  tagged = { tag, clues };
  showClueList();
}

/** What tells a clue from others of its name: `sum 12, 3 cells`. @param {PlacedClue} clue */
function detailsOf({ rule, kind, cells }) {
  const values = valueFields(kind).flatMap((field) => {
    const name = field.name.replaceAll("_", " ");
    const value = rule[field.name];
    if (value === undefined || value === null || value === false) return [];
    if (field.holds === "flag") return name;
    if (field.holds === "rules") return count(/** @type {Rule[]} */ (value).length, "part");
    const text = spell(value, field, kind);
    return `${name} ${text.length > MAX_VALUE ? `${text.slice(0, MAX_VALUE)}…` : text}`;
  });
  if (kind.gesture === "line" || kind.gesture === "outside") values.push(`to ${cells.at(-1)}`);
  if (kind.gesture === "area" && cells.length > 1) values.push(count(cells.length, "cell"));
  return values.join(", ");
}

/** @param {PlacedClue} clue */
function pick(clue) {
  byId("clues-choice").click();
  const leaving = leave();
  select(clue);
  showForm();
  showClueList();
  byId("board").focus({ preventScroll: true });
  byId("clue").scrollIntoView({ block: "nearest" });
  return leaving;
}

/** @param {PlacedClue} clue @param {boolean} isTagged */
function rowOf(clue, isTagged) {
  const name = clue.label ? `${clue.name} (${clue.label})` : clue.name;
  const button = make(
    "button",
    {
      className: isAtCursor(clue) ? "name here" : "name",
      onclick: () => attempt(() => pick(clue)),
    },
    `${capitalised(name.replace(/^the /, ""))} `,
    make("span", { className: "quiet" }, detailsOf(clue)),
  );
  button.ariaCurrent = String(isSameRule(clue.rule, selected?.original?.rule));
  if (isTagged) button.append(make("span", { className: `tag ${tagged.tag}` }, TAGS[tagged.tag]));
  return row(button, name, () => removeClue(clue.rule));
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
  const clues = placedClues().map((clue, index) => ({
    clue,
    isHere: isAtCursor(clue),
    isTagged: tagged.clues.includes(index),
  }));
  clues.sort(
    (a, b) => Number(b.isHere) - Number(a.isHere) || Number(b.isTagged) - Number(a.isTagged),
  );
  const rows = clues.map(({ clue, isTagged }) => rowOf(clue, isTagged));
  if (now.work.puzzle.pencilmarks) {
    const remove = () => change(({ puzzle }) => delete puzzle.pencilmarks);
    rows.push(row(make("span", {}, "Given pencilmarks"), "the pencilmarks", remove));
  }
  replaceRows(rows);
}

/** The keyboard keeps its place in the list. @param {HTMLElement[]} rows */
function replaceRows(rows) {
  const list = byId("clue-list");
  const buttons = () => [...list.querySelectorAll("button")];
  const place = buttons().findIndex((button) => button === document.activeElement);
  list.replaceChildren(...rows);
  byId("clue-section").hidden = !rows.length;
  if (place >= 0) (buttons()[place] ?? buttons().at(-1) ?? byId("board")).focus();
}
