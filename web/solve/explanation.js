// The steps from the givens to the solution, each drawn on the grid.

import { markCells, showPicture, showPuzzle } from "../board.js";
import { write } from "../dom.js";
import { useTool } from "../pointing.js";
import { job } from "../server.js";
import { Stepper } from "../stepper.js";
import { capitalised } from "../words.js";
import { now } from "../work.js";

const stepper = new Stepper("explanation-stepper", showStep);

/** @type {Tool} */
const tool = { help: "The left and right arrows step back and forward.", keys: stepper.keys };

export function showExplanation() {
  useTool(tool);
  markCells("cursor", []);
  showPuzzle();
  stepper.reset();
  write("step-title", "");
  write("step-text", "");
  return showStep();
}

async function showStep() {
  const question = { puzzle: now.work.puzzle, index: stepper.index };
  const { index, steps, title, text, picture } = await job(
    "explain",
    "Working out the steps",
    "explain",
    question,
  );
  stepper.setLast(steps);
  showPicture(picture);
  write(
    "step-title",
    index < steps ? `Step ${index + 1} of ${steps}: ${title}` : capitalised(title),
  );
  write("step-text", text);
}
