// The names of the teaching solver.

export const HEURISTICS = ["vsids", "dlis", "jeroslow-wang", "mom", "first"];

/** @param {string} heuristic @param {boolean} learns */
export const teachingSolver = (heuristic, learns) => (learns ? heuristic : `dpll-${heuristic}`);
