// Hints follow the player.

import assert from "node:assert/strict";
import { SMALL, eventually, pageTest, tool } from "./support.js";

/** @typedef {import("./support.js").Tab} Tab */

/** Presses Hint up to its last stage, and returns the words. @param {Tab} tab */
async function wholeHint(tab) {
  await tab.press("Hint");
  await tab.says("#advice", /^Look at/);
  await tab.press("Tell me more");
  await tab.says("#advice", /The techniques?: /);
  await tab.press("Tell me more");
  await tab.page.locator("#take-hint").waitFor();
  return tab.page.locator("#advice").innerText();
}

/**
 * Asks for hints and applies them, inside the page for speed. Returns the words of each.
 * @param {Tab} tab
 */
function playByHints(tab) {
  return tab.page.evaluate(async () => {
    const get = (/** @type {string} */ id) =>
      /** @type {HTMLElement} */ (document.getElementById(id));
    const press = async (/** @type {string} */ id, /** @type {string} */ changing) => {
      const changed = new Promise((resolve) =>
        new MutationObserver(resolve).observe(get(changing), { childList: true }),
      );
      get(id).click();
      await changed;
    };
    const hints = [];
    while (get("progress").textContent !== "Solved" && hints.length < 500) {
      do await press("hint", "advice");
      while (get("hint").textContent !== "Hint");
      hints.push(get("advice").textContent);
      if (get("take-hint").hidden) break;
      await press("take-hint", "progress");
    }
    return hints;
  });
}

for (const [name, order] of Object.entries({
  killer: "--kind killer --size 6 --difficulty medium",
  classic: "--difficulty medium",
})) {
  pageTest(`hints alone finish a ${name}, with pencilmarks and without`, async (desk) => {
    const puzzle = tool(`generate ${order} --seed 1 --to json`.split(" "));
    const tab = await desk.open();
    await tab.hand("paste", puzzle);
    await tab.says("#verdict", /One solution/);
    await tab.choose("Solve");
    await tab.says("#progress", /cells to go/);
    const blanks = parseInt(await tab.page.locator("#progress").innerText());
    assert.equal((await playByHints(tab)).length, blanks);
    await tab.says("#progress", /Solved/);

    await tab.press("Start over");
    await tab.press("Clear them");
    await tab.says("#progress", /cells to go/);
    const digits = tab.page.locator("#board text");
    const bare = await digits.count();
    await tab.press("Fill pencilmarks");
    await eventually(async () => assert((await digits.count()) > bare));
    const hints = await playByHints(tab);
    await tab.says("#progress", /Solved/);
    assert(hints.length > blanks);
    assert.equal(new Set(hints).size, hints.length, "a hint was repeated");
  });
}

/** No digit can be placed until a thermometer has ruled some out. */
const THERMO = JSON.stringify({
  puzzle: ".".repeat(16),
  rules: ["r1c3 r2c4 r3c4 r4c3", "r2c1 r1c1 r1c2 r2c2", "r3c2 r3c3 r2c3"].map((cells) => ({
    rule: "thermometer",
    cells: cells.split(" "),
  })),
});

pageTest("a hint stays while its marks are removed by hand, and then moves on", async (desk) => {
  const tab = await desk.open(THERMO);
  await tab.choose("Solve");
  await tab.drag("r1c3");
  await tab.keys("p 1 2 3 4");
  await tab.holds("r1c3", "1 2 3 4");
  const words = await wholeHint(tab);
  assert.match(words, /^The thermometer from r1c3/);
  await tab.keys("2 3");
  await tab.holds("r1c3", "1 4");
  await tab.marks("subject", ["r1c3"]);
  assert.equal(await tab.page.locator("#advice").innerText(), words);
  await tab.keys("4");
  await tab.page.locator("#advice").waitFor({ state: "hidden" });
  assert.match(await wholeHint(tab), /^r1c3 is 1/);
});

pageTest("without pencilmarks, a hint gives a digit and the steps before it", async (desk) => {
  const tab = await desk.open(THERMO);
  await tab.choose("Solve");
  assert.match(await wholeHint(tab), /^r\dc\d is \d/);
  const board = tab.page.locator("#board");
  const last = await board.innerHTML();
  await tab.page.getByText(/This follows from \d+ earlier step/).click();
  await tab.page.locator("#premise-list button").first().click();
  await eventually(async () => assert.notEqual(await board.innerHTML(), last));
  await tab.shoot("premises");
  await tab.press("Enter it");
  await tab.says("#progress", /15 cells to go/);
});

pageTest("a hint says when pencilmarks have lost the right digit", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.choose("Solve");
  await tab.type("r1c3", "p 3 h");
  await tab.says("#advice", /Your pencilmarks in r1c3 have lost the right digit/);
  await tab.marks("clash", ["r1c3"]);
  await tab.keys("a");
  await tab.holds("r1c3", "3 4");
});

pageTest("the pencilmarks of a pasted position go one at a time", async (desk) => {
  const pencilmarks = [0, 1, 2, 3].map(() => [0, 1, 2, 3].map(() => [1, 2, 3, 4]));
  pencilmarks[0][1] = [2, 3, 4];
  const tab = await desk.open(JSON.stringify({ puzzle: SMALL, pencilmarks }));
  await tab.choose("Solve");
  await tab.type("r1c2", "p 3");
  await tab.holds("r1c2", "2 4");
  await tab.type("r1c3", "4");
  await tab.holds("r1c3", "4");
});
