// Numbers and messages as people read them.

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en");

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** A cell's name stays in lower case. @param {string} text */
export function capitalised(text) {
  return /^r\d/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} text */
export const sentence = (text) => capitalised(text) + (/[.?]$/.test(text) ? "" : ".");

/** @param {unknown} error */
export const cause = (error) => (error instanceof Error ? error.message : String(error));
