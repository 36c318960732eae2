// Saved work as text: the puzzle in our JSON, which every command reads, with one more member.

/** @param {Work} work @param {Extras} [extras] */
export function textOf({ puzzle, ...progress }, extras = {}) {
  return `${JSON.stringify({ ...puzzle, page: { ...progress, ...extras } })}\n`;
}

/** The members of a text. A damaged one has none. @param {string} text */
function membersOf(text) {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

/** What the library's reader passes over. @param {string} text @returns {Extras & Partial<Work>} */
export const extrasOf = (text) => ({ ...membersOf(text).page });

/** Whether two texts hold the same work, wherever each was left. @param {string} a @param {string} b */
export function isSameWork(a, b) {
  const essence = (/** @type {string} */ text) => {
    const { page, ...puzzle } = membersOf(text);
    return JSON.stringify([puzzle, page?.entries, page?.notes, page?.painting]);
  };
  return essence(a) === essence(b);
}

/** Whether any digit or pencilmark has been entered. @param {Partial<Progress>} progress */
export const isPlayed = ({ entries = [], notes = [] }) =>
  entries.some(Boolean) || notes.some((marks) => marks.length);

/** @param {unknown} a @param {unknown} b */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
