// Says after each change whether there is no solution, one or several, and shows why.

import { markCells, markClashes, showPicture } from "../board.js";
import { tagClues } from "./clues/list.js";
import { byId, headline, write } from "../dom.js";
import { valueOf } from "../grid.js";
import { Abandoned, Stopped, on } from "../notice.js";
import { Gone, job } from "../server.js";
import { cause, count, sentence } from "../words.js";
import { change, now, onBegin } from "../work.js";

const showsSolution = byId("show-solution", HTMLInputElement);

/** @type {Picture | null} */
let solved = null;
/** @type {number[][]} */
let candidates = [];

/** @param {number} index */
export const candidatesOf = (index) =>
  candidates[index] ? `can be ${candidates[index].map(valueOf).join(" ")}` : "";

/** Says what the answers of every view take no account of. */
export function showUnread() {
  const { unread } = now.drawn;
  byId("unread").hidden = !unread;
  write(
    "unread-text",
    unread ? `Not read: ${unread}. The answers here are about the typed rules alone.` : "",
  );
}

export async function judge() {
  solved = null;
  candidates = [];
  tagClues("clash", []);
  headline("verdict-title", "plain", "Checking…");
  write("verdict-text", "");
  byId("if-unique").hidden = byId("recheck").hidden = true;
  let hasVerdict = false;
  try {
    const answer = await search("Looking for solutions", "verdict");
    solved = answer.solved;
    hasVerdict = true;
    await { unique: showUnique, multiple: showMultiple, unsolvable: showUnsolvable }[
      answer.verdict
    ]();
  } catch (error) {
    const isReplaced =
      error instanceof Abandoned && !(error instanceof Stopped || error instanceof Gone);
    if (isReplaced) return;
    if (!hasVerdict) headline("verdict-title", "plain", "Not known");
    write("verdict-text", sentence(cause(error)));
    byId("recheck").hidden = false;
  }
}

/**
 * @template {keyof Answers} Name
 * @param {string} label @param {Name} name
 */
function search(label, name) {
  return job("verdict", label, name, { puzzle: now.work.puzzle });
}

function showUnique() {
  headline("verdict-title", "good", "One solution");
  byId("if-unique").hidden = false;
  showSolution();
}

function showSolution() {
  showPicture(showsSolution.checked && solved ? solved : now.drawn.picture);
}

async function showMultiple() {
  headline("verdict-title", "open", "Several solutions");
  const answer = await search("Finding what each cell can take", "candidates");
  candidates = answer.candidates;
  showPicture(answer.picture);
  const text = answer.open
    ? `${count(answer.open, "cell")} can still vary. Small digits show what a cell can take, and a blank one can take any.`
    : "Every digit is settled, but a layer, such as a shading, a loop or the regions, can still vary.";
  write("verdict-text", text);
}

async function showUnsolvable() {
  headline("verdict-title", "bad", "No solution");
  const reason = await search("Finding what clashes", "reason");
  markClashes(cellsOf(reason));
  tagClues("clash", reason.clues);
  write("verdict-text", sentence(reason.text));
}

/** @param {Finding} finding */
function cellsOf({ cells, clues }) {
  return [...cells, ...clues.flatMap((index) => now.drawn.clues[index].cells)];
}

// The next puzzle may be one that its owner still wants to solve.
onBegin(() => (showsSolution.checked = false));
on("all-typed", "click", () => change(({ puzzle }) => delete puzzle.unread));
on("recheck", "click", judge);
on("show-solution", "change", showSolution);
on("redundant", "click", async () => {
  const spare = await search("Trying the puzzle without each clue", "redundant");
  markCells("spare", cellsOf(spare), "−");
  tagClues("spare", spare.clues);
  write("verdict-text", spare.text);
});
