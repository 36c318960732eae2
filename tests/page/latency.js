// Measures the time from a keystroke to the whole answer on the page. It judges nothing.

import { pageTest, tool } from "./support.js";

const CHANGES = 40;
const ORDERS = { classic: [], killer: ["--kind", "killer"], thermo: ["--kind", "thermo"] };

/**
 * Presses a key on the grid, and waits for the frame after the verdict and its marks.
 * @param {string} key @returns {Promise<number>} milliseconds
 */
function timeKey(key) {
  const text = (/** @type {string} */ id) => document.getElementById(id)?.textContent;
  const isAnswered = () => text("verdict-title") === "One solution" || text("verdict-text");
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!isAnswered()) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - start));
    });
    const verdict = /** @type {Element} */ (document.getElementById("verdict"));
    observer.observe(verdict, { childList: true, subtree: true });
    const start = performance.now();
    document.getElementById("board")?.dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
}

for (const [name, order] of Object.entries(ORDERS)) {
  pageTest(name, async (desk) => {
    const text = tool(["generate", "--seed", "1", "--to", "json", ...order]);
    const givens = /** @type {Puzzle} */ (JSON.parse(text)).puzzle.flat();
    const tab = await desk.open(text);
    await tab.says("#verdict", /One solution/);
    const times = [];
    // Each cell in turn loses its given or gains one, which is mostly wrong, and is put back.
    for (const [index, given] of givens.slice(0, CHANGES / 2).entries()) {
      await tab.drag(`r${Math.floor(index / 9) + 1}c${(index % 9) + 1}`);
      for (const key of given ? ["Delete", String(given)] : [String((index % 9) + 1), "Delete"]) {
        times.push(await tab.page.evaluate(timeKey, key));
      }
    }
    times.sort((a, b) => a - b);
    const [median, worst] = [times[CHANGES / 2], times[CHANGES - 1]].map(Math.round);
    console.log(`${name}: median ${median} ms, worst ${worst} ms`);
  });
}
