// Hints, in stages. A hint stays for as long as the player is working on it.

import { markCells, showPicture } from "../board.js";
import { byId, make, write } from "../dom.js";
import { indexOf } from "../grid.js";
import { attempt, dismiss, on } from "../notice.js";
import { job } from "../server.js";
import { isSame } from "../saved/text.js";
import { count } from "../words.js";
import { change, now, settledWork } from "../work.js";
import { marksAt, setMark } from "./marks.js";

const premises = byId("premises", HTMLDetailsElement);

/**
 * The hint under way: the work that it was found for, the words of its first stage, and the stage
 * that was told last.
 * @type {{work: Work, opening: string, index: number, stage: Answers["hint"]} | null}
 */
let hint = null;

/** @param {number} index @param {number | null} premise */
const askFor = (index, premise = null) =>
  job("advice", "Looking for a step", "hint", { ...now.work, index, premise });

/** The pencilmarks that a step removes, and that are still there. @param {Answers["hint"]} stage */
const marksLeft = ({ removed }) =>
  removed.filter(([cell, digit]) => marksAt(now.work, indexOf(cell)).includes(digit));

/** Ends any hint, and says this instead. @param {string} text */
export function advise(text) {
  hint = null;
  showWords(text);
}

/** After a change, keeps a hint that the player has only begun to act on. */
export function keepHint() {
  if (!hint) return advise("");
  const { work, stage } = hint;
  const isSameBoard = work.puzzle === now.work.puzzle && isSame(work.entries, now.work.entries);
  const left = marksLeft(stage).map(([cell]) => cell);
  const isDone = stage.is_last && !stage.placed.length && !left.length;
  if (!isSameBoard || isDone) advise("");
  else if (!stage.placed.length) markCells("subject", left);
}

/** @param {string} text @param {Answers["hint"]} [stage] */
function showWords(text, stage) {
  write("advice", text);
  write("hint", stage && !stage.is_last ? "Tell me more" : "Hint");
  const action = stage ? actionOf(stage) : "";
  write("take-hint", action);
  byId("take-hint").hidden = !action;
  const steps = stage?.premises ?? [];
  premises.hidden = !steps.length;
  write("premises-title", `This follows from ${count(steps.length, "earlier step")}`);
  byId("premise-list").replaceChildren(...steps.map(premiseItem));
}

/** @param {Answers["hint"]} stage */
function actionOf({ placed, removed, restored }) {
  if (placed.length) return "Enter it";
  if (removed.length) return "Apply it";
  return restored.length ? "Refill" : "";
}

/** @param {string} text @param {number} index */
function premiseItem(text, index) {
  const onclick = () => attempt(() => drawStep(index));
  return make("li", {}, make("button", { className: "plain", onclick }, text));
}

/** @param {number | null} premise */
async function drawStep(premise) {
  if (!hint?.stage.is_last) return;
  const { picture } = await askFor(hint.index, premise);
  if (picture) showPicture(picture);
}

async function nextIndex() {
  if (!hint) return 0;
  const { work, opening, index, stage } = hint;
  if (stage.is_last) return index;
  // The player has changed some pencilmarks, and may have found the step alone.
  const isOvertaken = work !== now.work && (await askFor(0)).text !== opening;
  return isOvertaken ? 0 : index + 1;
}

export async function giveHint() {
  dismiss();
  const work = await settledWork();
  const index = await nextIndex();
  const stage = await askFor(index);
  hint = { work, opening: index && hint ? hint.opening : stage.text, index, stage };
  showWords(stage.text, stage);
  if (stage.picture) showPicture(stage.picture);
  markCells("subject", []);
  markCells("clash", stage.wrong, "×");
}

export function applyHint() {
  if (!hint) return null;
  const { placed, removed, restored } = hint.stage;
  return change((work) => {
    for (const [cell, digit] of placed) work.entries[indexOf(cell)] = digit;
    for (const [cell, digit] of removed) setMark(work, indexOf(cell), digit, false);
    for (const [cell, digit] of restored) setMark(work, indexOf(cell), digit, true);
  });
}

on("hint", "click", giveHint);
on("take-hint", "click", () => {
  // The button is about to go, and the focus would be lost with it.
  byId("hint").focus({ preventScroll: true });
  return applyHint();
});
on("premises", "toggle", () => premises.open || drawStep(null));
