// The clauses that speak of the cell at the cursor.

import { askAboutFormula } from "./asking.js";
import { markCells } from "../board.js";
import { byId, make, write } from "../dom.js";
import { cursor, useTool } from "../pointing.js";
import { count, grouped } from "../words.js";

/** @type {Tool} */
const tool = {
  help: "Click a cell, or use the arrows, to read its clauses. Point at one to mark its cells.",
  moved: listClauses,
};

export function showClauses() {
  useTool(tool);
  return listClauses();
}

async function listClauses() {
  const cell = cursor;
  markSource([], []);
  write("clauses-title", "");
  byId("clause-groups").replaceChildren();
  const { groups, shown, total, settled } = await askAboutFormula("clauses", { cell }, listClauses);
  const cut = shown < total ? `; here are the first ${grouped(shown)}` : "";
  const none = `no clause${settled ? `: ${settled}` : ""}`;
  write("clauses-title", `${cell} is in ${total ? count(total, "clause") : none}${cut}`);
  byId("clause-groups").replaceChildren(...groups.map(group));
}

/** @param {Cell[]} ofClue @param {Cell[]} ofClause */
function markSource(ofClue, ofClause) {
  markCells("source", ofClue);
  markCells("clause", ofClause);
}

/** @param {Answers["clauses"]["groups"][number]} group */
function group({ says, cells, clauses }) {
  const rows = clauses.map((clause) => {
    const numbers = make("code", {}, `${clause.literals.join(" ")} 0`);
    const onpointerenter = () => markSource(cells, clause.cells);
    return make("li", { onpointerenter }, make("span", {}, clause.words), numbers);
  });
  const size = make("span", { className: "quiet" }, ` (${grouped(clauses.length)})`);
  const markClue = () => markSource(cells, []);
  const summary = make("summary", { onpointerenter: markClue, onfocus: markClue }, says, size);
  return make("details", {}, summary, make("ul", {}, ...rows));
}
