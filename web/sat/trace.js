// The solver's search, step by step on the grid.

import { mark, markCells, markClashes, showPicture } from "../board.js";
import { byId, make, write } from "../dom.js";
import { formula } from "./formula.js";
import { on } from "../notice.js";
import { useTool } from "../pointing.js";
import { job } from "../server.js";
import { Stepper } from "../stepper.js";
import { grouped } from "../words.js";

const LANDMARKS = /** @type {const} */ (["decide", "conflict", "learn"]);

const stepper = new Stepper("trace-stepper", showStep);

/** @type {Tool} */
const tool = {
  help: "A frame marks the cell of this step, dots the cells of its clause, and a number each decision's level.",
  keys: stepper.keys,
};

/** @type {Partial<Answers["trace"]["next"]>} */
let next = {};

export function showTrace() {
  useTool(tool);
  markCells("cursor", []);
  stepper.reset();
  offer({});
  write("trace-title", "");
  byId("trace-steps").replaceChildren();
  byId("trace-ending").hidden = true;
  return showStep();
}

async function showStep() {
  const step = await job("trace", "Tracing the search", "trace", {
    ...formula(),
    index: stepper.index,
  });
  stepper.setLast(step.steps);
  offer(step.next);
  showPicture(step.picture);
  const isConflict = step.recent.at(-1)?.event === "conflict";
  markClashes(isConflict ? step.clause : []);
  markCells("clause", isConflict ? [] : step.clause);
  markCells("subject", step.cell ? [step.cell] : []);
  mark(
    "decision",
    step.decisions.map(([cell, badge]) => ({ cell, badge })),
  );
  write(
    "trace-title",
    `Step ${grouped(step.index)} of ${grouped(step.steps)}, at level ${step.level}`,
  );
  byId("trace-steps").replaceChildren(
    ...step.recent.map(({ event, text }) => make("li", { className: event }, text)),
  );
  write("trace-ending", step.ending ?? "");
  byId("trace-ending").hidden = !step.ending;
}

/** @param {typeof next} landmarks */
function offer(landmarks) {
  next = landmarks;
  for (const name of LANDMARKS) byId(`next-${name}`).ariaDisabled = String(!next[name]);
}

for (const name of LANDMARKS)
  on(`next-${name}`, "click", () => stepper.go(next[name] ?? stepper.index));
