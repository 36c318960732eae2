// The inputs for what a clue has besides cells: sums, digits, patterns and other clues.

import { holdsCells } from "./clue-cells.js";
import { make } from "../dom.js";
import { capitalised, cause } from "../words.js";
import { now } from "../work.js";

/** @type {Partial<Record<Field["holds"], string>>} */
const EXAMPLES = { numbers: "1 2 3", "number-groups": "1 2, 3 4", json: "[[0, [1, 2], 1]]" };

/** @typedef {{field: Field, element: HTMLElement, read: () => unknown}} Input */

/** @param {RuleKind} kind @returns {Input[]} */
export function inputsFor(kind) {
  return kind.fields
    .filter((field) => !holdsCells(field))
    .map((field) => {
      if (field.holds === "flag") return checkbox(field);
      return field.holds === "rules" ? clueChoice(field) : textBox(field, kind);
    });
}

/** @param {Field} field @returns {Input} */
function checkbox(field) {
  const box = make("input", { type: "checkbox", name: field.name });
  return {
    field,
    element: make("label", {}, box, capitalised(field.name.replaceAll("_", " "))),
    read: () => box.checked,
  };
}

/** A rule of rules is made from clues that the puzzle has. @param {Field} field @returns {Input} */
function clueChoice(field) {
  const rules = now.work.puzzle.rules ?? [];
  const boxes = rules.map(() => make("input", { type: "checkbox" }));
  const labels = boxes.map((box, index) =>
    make("label", {}, box, capitalised(now.drawn.clues[index].name)),
  );
  const read = () => {
    const ticked = rules.filter((_, index) => boxes[index].checked);
    if (!ticked.length) throw new Error("tick the clues to combine; add them first if need be");
    return ticked;
  };
  return { field, element: make("div", { className: "list" }, ...labels), read };
}

/** @param {Field} field @param {RuleKind} kind @returns {Input} */
function textBox(field, kind) {
  const isNumber = field.holds === "number";
  const box = make("input", {
    name: field.name,
    value: isNumber ? String(kind.usual_number ?? "") : "",
    placeholder: EXAMPLES[field.holds] ?? "",
    autocomplete: "off",
    spellcheck: false,
  });
  const label = capitalised(field.name) + (field.is_optional ? " (optional)" : "");
  const read = () => {
    const text = box.value.trim();
    try {
      if (!text && !field.is_optional) throw new Error("it is missing");
      return text ? parse(text, field.holds) : undefined;
    } catch (error) {
      box.focus();
      throw new Error(`the ${field.name} of the ${kind.name}: ${cause(error)}`, { cause: error });
    }
  };
  return { field, element: make("label", { className: "field" }, label, box), read };
}

/** @param {string} text @param {Field["holds"]} holds */
function parse(text, holds) {
  if (holds === "number") return wholeNumber(text);
  if (holds === "numbers") return text.split(/[\s,]+/).map(wholeNumber);
  if (holds === "number-groups")
    return text.split(",").map((group) => group.trim().split(/\s+/).map(wholeNumber));
  return holds === "json" ? JSON.parse(text) : text;
}

/** @param {string} text */
function wholeNumber(text) {
  if (!/^-?\d{1,9}$/.test(text))
    throw new Error(`"${text}" is not a whole number of up to 9 digits`);
  return Number(text);
}
