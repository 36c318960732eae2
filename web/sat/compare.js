// Encodings measured on this puzzle: a table, and a plot.

import { askAboutFormula } from "./asking.js";
import { byId, download, make, parseSvg, write } from "../dom.js";
import { formula } from "./formula.js";
import { menus } from "../menus.js";
import { on } from "../notice.js";
import { useTool } from "../pointing.js";
import { HEURISTICS, teachingSolver } from "./solvers.js";
import { grouped } from "../words.js";

/** @typedef {[string, (figures: Figures) => string | null]} Column */

/** @param {number} time @param {boolean} isTimeOut */
const milliseconds = (time, isTimeOut) => (isTimeOut ? "timed out" : time.toFixed(2));
/** @param {number | null} mean */
const effort = (mean) => (mean === null ? null : grouped(Math.round(mean)));

/** A column is left out if it has no figure at all. @type {Column[]} */
const COLUMNS = [
  ["Variables", (it) => grouped(it.variables)],
  ["Clauses", (it) => grouped(it.clauses)],
  ["By propagation alone", (it) => `${it.solved_by_propagation} of ${it.puzzles}`],
  ["Encoding, ms", (it) => it.encode_ms.toFixed(2)],
  ["Median solve, ms", (it) => milliseconds(it.median_ms, 2 * it.timeouts > it.puzzles)],
  ["Worst solve, ms", (it) => milliseconds(it.worst_ms, it.timeouts > 0)],
  ["Time-outs", (it) => String(it.timeouts)],
  ["Decisions", (it) => effort(it.decisions)],
  ["Conflicts", (it) => effort(it.conflicts)],
];

/** @type {Tool} */
const tool = {
  help: "Each encoding is timed on this puzzle, and on shuffled copies unless it is a variant.",
};

const choices = byId("compared");
const solvers = byId("solver", HTMLSelectElement);

/** The latest comparison, which holds for as long as its puzzle does. */
let latest = { puzzle: "", plot: "" };

export function prepareCompare() {
  for (const { name } of menus.encodings) {
    choices.append(
      make("label", {}, make("input", { type: "checkbox", value: name, checked: true }), name),
    );
  }
  for (const learns of [true, false])
    solvers.append(...HEURISTICS.map((name) => new Option(teachingSolver(name, learns))));
}

export function showCompare() {
  useTool(tool);
  byId("compare-halted").hidden = true;
  byId("comparison").hidden = latest.puzzle !== JSON.stringify(formula().puzzle);
}

async function compare() {
  const encodings = [...choices.querySelectorAll("input")]
    .filter((box) => box.checked)
    .map((box) => box.value);
  const solver = solvers.value;
  const { puzzle, presolve } = formula();
  const answer = await askAboutFormula("compare", { encodings, solver }, compare);
  latest = { puzzle: JSON.stringify(puzzle), plot: answer.plot };
  const copies = answer.figures[0].puzzles - 1;
  const shuffled = copies ? ` and ${copies} shuffled` : "";
  write(
    "comparison-title",
    `This puzzle${shuffled}, solved by ${solver}, with presolve ${presolve}`,
  );
  write("comparison-limit", `A run times out after ${grouped(answer.limit_ms)} ms.`);
  showTable(answer.figures);
  byId("plot").replaceChildren(parseSvg(answer.plot));
  byId("comparison").hidden = false;
  byId("comparison").scrollIntoView({ block: "nearest" });
}

/** @param {Figures[]} figures */
function showTable(figures) {
  const columns = COLUMNS.filter(([, cell]) => figures.some((it) => cell(it) !== null));
  const titles = ["Encoding", ...columns.map(([title]) => title)];
  const rows = figures.map((it) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, it.encoding),
      ...columns.map(([, cell]) => make("td", {}, cell(it) ?? "")),
    ),
  );
  const head = make("tr", {}, ...titles.map((title) => make("th", { scope: "col" }, title)));
  byId("figures").replaceChildren(make("thead", {}, head), make("tbody", {}, ...rows));
}

on("compare", "submit", compare);
on("save-plot", "click", () =>
  download(new Blob([latest.plot], { type: "image/svg+xml" }), "plot.svg"),
);
