// The clues that the puzzle has: finding them on the grid, and changing them.

import { prepareFor } from "./chaos.js";
import { holdsCells } from "./draft.js";
import { cellBeneath, hasCell } from "../../grid.js";
import { standsAt, standsOutside } from "./outside.js";
import { change, now } from "../../work.js";

/** @typedef {Answers["draw"]["clues"][number] & {rule: Rule, kind: RuleKind}} PlacedClue */

/** Other changes may come first and move a rule, so it is found by what it is. @param {Rule} a @param {Rule} [b] */
export const isSameRule = (a, b) => a.rule === b?.rule && JSON.stringify(a) === JSON.stringify(b);

/** @param {string} key */
export const kindOf = (key) => now.drawn.kinds.find((it) => it.key === key) ?? now.drawn.kinds[0];

/** @returns {PlacedClue[]} */
export function placedClues() {
  const rules = now.work.puzzle.rules ?? [];
  return rules.map((rule, index) => ({ ...now.drawn.clues[index], rule, kind: kindOf(rule.rule) }));
}

/**
 * The clues that a tap may mean, the likeliest first.
 * @param {Cell[]} tapped a cell or a place in the margin, and any cells that meet there
 * @param {RuleKind} inHand
 */
export function cluesAt(tapped, inHand) {
  const [cell] = tapped;
  const isHere = (/** @type {PlacedClue} */ { cells, kind }) => {
    if (standsOutside(kind)) return hasCell(cell) ? cells[0] === cell : standsAt(cells, cell);
    return cells.some((it) => cellBeneath(it) === cell);
  };
  const likelihood = (/** @type {PlacedClue} */ { cells, kind }) => {
    const liesBetween = kind.gesture === "edge" || kind.key === "quadruple";
    if (liesBetween && cells.every((it) => tapped.includes(it))) return 3;
    if (standsOutside(kind)) return 0;
    return kind.key === inHand.key ? 2 : 1;
  };
  const latestFirst = placedClues().filter(isHere).reverse();
  return latestFirst.sort((a, b) => likelihood(b) - likelihood(a));
}

/** @param {unknown} cells @returns {unknown} */
const inAnyOrder = (cells) => (Array.isArray(cells) ? cells.map(inAnyOrder).sort() : cells);

/**
 * Text that is the same for two clues of which one would hide the other. An edge has room for one
 * mark of any kind, and a line for an outside clue at each end.
 * @param {Rule} rule
 */
function roomOf(rule) {
  const { key, gesture, fields } = kindOf(rule.rule);
  const parts = fields.filter(holdsCells).map(({ name }) => rule[name]);
  if (!parts.length) return JSON.stringify(rule);
  const cells = gesture === "outside" ? parts : parts.map(inAnyOrder);
  return JSON.stringify([gesture === "edge" ? gesture : key, cells]);
}

/** The clue whose place a rule would take. @param {Rule} rule */
export function clueUnder(rule) {
  const room = roomOf(rule);
  return placedClues().find((clue) => roomOf(clue.rule) === room);
}

/** Adds a rule, in place of the one that it was made from, or else of one under it. @param {Rule} rule @param {Rule} [original] */
export function placeClue(rule, original) {
  const parts = /** @type {Rule[]} */ ((!original && rule.rules) || []);
  return change((work) => {
    prepareFor(work, rule);
    const isPart = (/** @type {Rule} */ it) => parts.some((part) => isSameRule(part, it));
    const rules = (work.puzzle.rules ?? []).filter((it) => !isPart(it));
    const old = original ?? clueUnder(rule)?.rule;
    const place = rules.findIndex((it) => isSameRule(it, old));
    const placed = parts.length ? withLabelsOf(parts, rule) : { label: old?.label, ...rule };
    work.puzzle.rules = place < 0 ? [...rules, placed] : rules.with(place, placed);
  });
}

/** Only a whole rule has a label, so it takes those of its parts. @param {Rule[]} parts @param {Rule} rule */
function withLabelsOf(parts, rule) {
  const labels = new Set(parts.flatMap((part) => part.label ?? []));
  const rules = parts.map((part) => ({ ...part, label: undefined }));
  return { ...rule, rules, label: [...labels].join("; ") || undefined };
}

/** @param {Rule} rule @param {Rule[]} replacements */
export function removeClue(rule, replacements = []) {
  return change(({ puzzle }) => {
    puzzle.rules = puzzle.rules?.flatMap((it) => (isSameRule(it, rule) ? replacements : [it]));
  });
}
