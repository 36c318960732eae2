// The inputs for what a clue has besides cells: sums, digits, patterns and other clues.

import { make } from "../../dom.js";
import { Unfinished, holdsCells } from "./draft.js";
import { grid } from "../../grid.js";
import { capitalised, cause } from "../../words.js";
import { now } from "../../work.js";

/** @type {Partial<Record<Field["holds"], string>>} */
const EXAMPLES = { numbers: "1 2 3", "number-groups": "1 2, 3 4", json: "[[0, [1, 2], 1]]" };

/** The numbers that a kind of clue writes as letters. @type {Record<string, Record<string, number>>} */
const LETTERS = { xv: { X: 10, V: 5 } };

/** @typedef {{field: Field, element: HTMLElement, box?: HTMLInputElement, read: () => unknown}} Input */

/** @param {RuleKind} kind @param {string} text @returns {number | undefined} */
export const numberOfLetter = (kind, text) => LETTERS[kind.key]?.[text.toUpperCase()];

/** @param {RuleKind} kind */
export const valueFields = (kind) => kind.fields.filter((field) => !holdsCells(field));

/** They start with the values of a clue that is to be changed. @param {RuleKind} kind @param {Rule} [rule] @returns {Input[]} */
export function inputsFor(kind, rule) {
  const fields = valueFields(kind).filter(({ holds }) => !rule || holds !== "rules");
  return fields.map((field) => {
    if (field.holds === "flag") return checkbox(field, Boolean(rule?.[field.name]));
    return field.holds === "rules" ? clueChoice(field) : textBox(field, kind, rule);
  });
}

/** @param {Field} field @param {boolean} checked @returns {Input} */
function checkbox(field, checked) {
  const box = make("input", { type: "checkbox", name: field.name, checked });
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
    if (!ticked.length)
      throw new Unfinished("tick the clues to combine; add them first if need be");
    return ticked;
  };
  return { field, element: make("div", { className: "list" }, ...labels), read };
}

/** @param {Field} field @param {RuleKind} kind @param {Rule} [rule] @returns {Input} */
function textBox(field, kind, rule) {
  const letters = Object.keys(LETTERS[kind.key] ?? {}).join(" or ");
  const box = make("input", {
    name: field.name,
    defaultValue: spell(rule ? rule[field.name] : kind.usual_number, field, kind),
    placeholder: EXAMPLES[field.holds] ?? "",
    autocomplete: "off",
    spellcheck: false,
    onfocus: () => box.select(),
  });
  if (field.holds === "number" && field.bounds?.[0] === 0 && !letters) box.inputMode = "numeric";
  const note = letters || (field.is_optional && "optional");
  const label = capitalised(field.name) + (note ? ` (${note})` : "");
  const read = () => {
    const text = box.value.trim();
    const name = `the ${field.name} of the ${kind.name}`;
    if (rule && text === box.defaultValue) return rule[field.name];
    if (!text && !field.is_optional) throw new Unfinished(`type ${name} first`);
    try {
      return text ? (numberOfLetter(kind, text) ?? parse(text, field, rule)) : undefined;
    } catch (error) {
      box.focus();
      throw new Error(`${name}: ${cause(error)}`, { cause: error });
    }
  };
  return { field, box, element: make("label", { className: "field" }, label, box), read };
}

/** A value as it would be typed. @param {unknown} value @param {Field} field @param {RuleKind} kind */
export function spell(value, { holds }, kind) {
  if (value === undefined || value === null) return "";
  if (holds === "json") return JSON.stringify(value);
  if (holds === "number-groups")
    return /** @type {number[][]} */ (value).map((group) => group.join(" ")).join(", ");
  const letter = Object.entries(LETTERS[kind.key] ?? {}).find(([, number]) => number === value);
  return letter?.[0] ?? [value].flat().join(" ");
}

/** @param {string} text @param {Field} field @param {Rule} [rule] */
function parse(text, field, rule) {
  const number = (/** @type {string} */ word) => wholeNumber(word, field);
  if (field.holds === "number") return number(text);
  if (field.holds === "numbers")
    return (areSingleDigits(field, rule) ? [...text] : text.split(/[\s,]/))
      .filter((word) => /[^\s,]/.test(word))
      .map(number);
  if (field.holds === "number-groups")
    return text.split(",").map((group) => group.trim().split(/\s+/).map(number));
  return field.holds === "json" ? table(text) : text;
}

/** Such digits need no spaces between them. A layer may have larger ones. @param {Field} field @param {Rule} [rule] */
function areSingleDigits({ name }, rule) {
  const hasLayers = Boolean(rule && now.work.puzzle.layers);
  return name === "digits" && grid().highest <= 9 && !hasLayers;
}

/** @param {string} text @param {Field} field */
function wholeNumber(text, { bounds }) {
  if (!/^-?\d+$/.test(text)) throw new Error(`"${text}" is not a whole number`);
  const number = Number(text);
  if (bounds && number < bounds[0]) throw new Error(`${text} is less than ${bounds[0]}`);
  if (bounds && number > bounds[1]) throw new Error(`${text} is more than ${bounds[1]}`);
  return number;
}

/** The steps of an automaton, each a state, some digits and the next state. @param {string} text */
function table(text) {
  const step = String.raw`\[\d+,\[(\d+(,\d+)*)?\],\d+\]`;
  if (!new RegExp(`^\\[(${step}(,${step})*)?\\]$`).test(text.replace(/\s/g, "")))
    throw new Error(`write a state, its digits and the next state for each: ${EXAMPLES.json}`);
  return JSON.parse(text);
}
