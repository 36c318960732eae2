// The SAT view: the choice of formula, its size and its DIMACS.

import { askAboutFormula } from "./asking.js";
import { clearMarks, showPicture, showPuzzle } from "../board.js";
import { showClauses } from "./clauses.js";
import { prepareCompare, showCompare } from "./compare.js";
import { byId, chosen, download, write } from "../dom.js";
import { fileName } from "../export.js";
import { formula } from "./formula.js";
import { menus } from "../menus.js";
import { dismiss, on } from "../notice.js";
import { askForFile, inLane } from "../server.js";
import { showTrace } from "./trace.js";
import { count, sentence } from "../words.js";

const encoding = byId("encoding", HTMLSelectElement);

export function showSat() {
  showPuzzle();
  /** @type {unknown[]} */
  const jobs = [showSize()];
  for (const [mode, show] of Object.entries({
    clauses: showClauses,
    trace: showTrace,
    compare: showCompare,
  })) {
    byId(mode).hidden = mode !== chosen("sat-modes");
    if (!byId(mode).hidden) jobs.push(show());
  }
  return Promise.all(jobs);
}

async function showSize() {
  write("encoding-text", sentence(menus.encodings[encoding.selectedIndex].description));
  write("formula-size", "");
  write("presolved", "");
  const { variables, clauses, presolved } = await askAboutFormula("size", {}, showSize);
  write("formula-size", `${count(variables, "variable")}, ${count(clauses, "clause")}`);
  write("presolved", presolved?.words ?? "");
  // A trace draws its own.
  if (presolved && chosen("sat-modes") !== "trace") showPicture(presolved.picture);
}

export function prepareSat() {
  for (const { name } of menus.encodings) encoding.add(new Option(name));
  encoding.value = menus.textbook;
  prepareCompare();
}

// Unlike other changes, these leave a running comparison alone.
for (const id of ["encoding", "presolve"]) {
  on(id, "change", () => {
    dismiss();
    clearMarks();
    return showSat();
  });
}

on("dimacs", "click", async () => {
  const file = await inLane("dimacs", "Writing the formula", (signal) =>
    askForFile("dimacs", formula(), signal),
  );
  download(file, fileName("cnf"));
});
