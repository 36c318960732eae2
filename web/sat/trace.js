// The solver's search, step by step on the grid.

import { askAboutFormula } from "./asking.js";
import { mark, markCells, markClashes, showPicture } from "../board.js";
import { byId, make, write } from "../dom.js";
import { letter } from "./lettering.js";
import { on } from "../notice.js";
import { cursor, useTool } from "../pointing.js";
import { HEURISTICS, teachingSolver } from "./solvers.js";
import { Stepper } from "../stepper.js";
import { grouped } from "../words.js";

const LANDMARKS = /** @type {const} */ (["decide", "conflict", "learn"]);

const heuristic = byId("heuristic", HTMLSelectElement);
const learning = byId("learning", HTMLInputElement);
const stepper = new Stepper("trace-stepper", showStep);

/** @type {Tool} */
const tool = { help: "", keys: stepper.keys, moved: pointAtCell };

/** The step that is shown. @type {Answers["trace"] | null} */
let shown = null;
/** Whether a cell has been chosen, to have its digits read out. */
let isPointing = false;

export function showTrace() {
  useTool(tool);
  markCells("cursor", []);
  shown = null;
  isPointing = false;
  stepper.reset();
  showWords();
  return showStep();
}

async function showStep() {
  const solver = teachingSolver(heuristic.value, learning.checked);
  shown = await askAboutFormula("trace", { solver, index: stepper.index }, showStep);
  stepper.setLast(shown.steps);
  showOnGrid(shown);
  showWords();
}

/** @param {Answers["trace"]} step */
function showOnGrid(step) {
  showPicture(step.picture);
  letter(step.unsettled.filter((it) => it.is_broken || step.is_crowded));
  const isConflict = step.recent.at(-1)?.event === "conflict";
  const falses = step.clause.length ? step.clause : step.clue;
  markClashes(isConflict ? falses : []);
  markCells("source", step.clue);
  markCells("clause", isConflict ? [] : step.clause);
  markCells("subject", step.cell ? [step.cell] : []);
  mark(
    "decision",
    step.decisions.map(([cell, badge]) => ({ cell, badge })),
  );
}

function showWords() {
  for (const name of LANDMARKS) byId(`next-${name}`).ariaDisabled = String(!shown?.next[name]);
  write(
    "trace-title",
    shown ? `Step ${grouped(shown.index)} of ${grouped(shown.steps)}, at level ${shown.level}` : "",
  );
  const recent = shown?.recent ?? [];
  const items = recent.map(({ event, text }) => make("li", { className: event }, text));
  // A long step scrolls, and the keyboard must be able to do that.
  items.at(-1)?.setAttribute("tabindex", "0");
  byId("trace-steps").replaceChildren(...items);
  write("trace-ending", shown?.ending ?? "");
  byId("trace-crowded").hidden = !shown?.is_crowded;
  describeCell();
}

function pointAtCell() {
  isPointing = true;
  describeCell();
}

function describeCell() {
  const unsettled = shown?.unsettled.find((it) => it.cell === cursor);
  write("trace-cell", isPointing && unsettled ? inWords(unsettled) : "");
}

/** @param {UnsettledCell} unsettled */
function inWords({ cell, is_broken, digits }) {
  if (!is_broken) return `${cell} may still be ${digits.join(", ")}.`;
  return digits.length
    ? `${cell} is ${digits.join(" and ")} at once.`
    : `${cell} has no digit left.`;
}

heuristic.append(...HEURISTICS.map((name) => new Option(name)));
for (const name of LANDMARKS)
  on(`next-${name}`, "click", () => stepper.go(shown?.next[name] ?? stepper.index));
on("trace-solver", "change", showTrace);
