// What the SAT view names, marks and keeps.

import assert from "node:assert/strict";
import { SMALL, pageTest, serverTest } from "./support.js";

/** @typedef {import("./support.js").Tab} Tab */

const LATEST = "#trace-steps li:last-child";
const LAPTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 720 };

/** @param {Tab} tab @param {string} id @param {string} value */
const select = (tab, id, value) => tab.page.locator(`#${id}`).selectOption(value);

/** @param {Tab} tab @param {string} mode */
async function enter(tab, mode) {
  await tab.choose("SAT");
  await tab.choose(mode);
  if (mode === "Trace") await tab.says("#trace-title", /Step 0 of/);
}

/** Presses a button, and waits for the step that it leads to. @param {Tab} tab @param {string} name */
async function advance(tab, name) {
  const before = await tab.page.locator("#trace-title").innerText();
  await tab.press(name);
  await tab.says("#trace-title", new RegExp(`^(?!${before})Step`));
  return tab.page.locator(LATEST).innerText();
}

/** @param {Tab} tab @param {string[]} encodings */
async function compare(tab, ...encodings) {
  for (const box of await tab.page.locator("#compared input").all())
    await box.setChecked(encodings.includes(await box.inputValue()));
  await tab.press("Compare encodings");
}

pageTest("a cage's clauses and steps name it and mark its cells", async (desk) => {
  const tab = await desk.open("puzzles/killer.json");
  await tab.choose("SAT");
  await tab.says("#clauses-title", /r1c1 is in \d+ clauses/);
  await tab.page.getByText("the cage at r1c1 needs a set of digits").click();
  await tab.marks("source", ["r1c1", "r2c1", "r3c1"]);
  await tab.shoot("cage-clauses");
  await tab.page.getByText("r1c1 has at most one digit").click();
  await tab.marks("source", ["r1c1"]);
  await enter(tab, "Trace");
  assert.match(await advance(tab, "Forward"), /r1c1, r2c1 and r3c1.* since the cage at r1c1/);
  await tab.marks("source", ["r1c1", "r2c1", "r3c1"]);
  await tab.shoot("cage-trace");
});

pageTest("in a code, a variant's cell lists its house clauses", async (desk) => {
  const tab = await desk.open("puzzles/killer.json");
  await tab.choose("SAT");
  for (const encoding of ["log", "order"]) {
    await select(tab, "encoding", encoding);
    await tab.says("#clause-groups", /row 1 has a 1 at most once[^]*the cage at r1c1/);
  }
});

pageTest("a cell with two true digits shows both", async (desk) => {
  const tab = await desk.open("--demo", "hard");
  await enter(tab, "Trace");
  await select(tab, "presolve", "on");
  await tab.says("#presolved", /settled/);
  await tab.says("#trace-title", /Step 0 of/);
  assert.match(await advance(tab, "Next conflict"), /r5c6 = 1 and r5c6 = 5/);
  const digits = tab.page.locator('.lettering .broken[data-cell="r5c6"] text');
  assert.deepEqual(await digits.allTextContents(), ["1", "5"]);
  await tab.drag("r5c6");
  await tab.says("#trace-cell", /r5c6 is 1 and 5 at once/);
  await tab.shoot("two-digits");
});

pageTest("the current step is in the window with the grid, at both sizes", async (desk) => {
  const tab = await desk.open("--demo", "hard");
  await enter(tab, "Trace");
  await select(tab, "encoding", "sequential");
  await select(tab, "presolve", "on");
  await tab.says("#trace-title", /Step 0 of/);
  for (const size of [LAPTOP, PHONE]) {
    await tab.page.setViewportSize(size);
    await advance(tab, "Next learnt");
    await tab.page.evaluate((isPhone) => {
      if (isPhone) document.querySelector("#board")?.scrollIntoView();
      else scrollTo(0, 0);
    }, size === PHONE);
    await tab.shoot(`step-${size.width}`);
    const box = await tab.page.locator(LATEST).boundingBox();
    assert(box && box.y + box.height <= size.height, JSON.stringify(box));
  }
});

pageTest("at 16x16 a few candidates are large, and any cell's can be read", async (desk) => {
  const tab = await desk.open("puzzles/16x16.txt");
  await tab.page.setViewportSize(LAPTOP);
  await tab.choose("SAT");
  await select(tab, "presolve", "givens");
  await enter(tab, "Trace");
  const box = await tab.page.locator(".lettering .digit").first().boundingBox();
  assert(box && box.height >= 11, JSON.stringify(box));
  const crowded = tab.page.locator(".lettering > g:has(.many)").first();
  await tab.drag((await crowded.getAttribute("data-cell")) ?? "");
  await tab.says("#trace-cell", /may still be (\w+, ){4,}\w+\./);
  await tab.shoot("large-trace");
});

pageTest("what presolve has settled or refuted is said", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.choose("SAT");
  await select(tab, "presolve", "givens");
  await tab.says("#presolved", /dropped the givens, and 28 candidates/);
  await select(tab, "presolve", "on");
  await tab.says("#presolved", /settled every cell/);
  await tab.holds("r1c2", "2");
  await tab.drag("r1c2");
  await tab.says("#clauses-title", /presolve has settled it as 2/);
  await tab.hand("paste", "12.....3......4.");
  await tab.choose("SAT");
  await select(tab, "presolve", "on");
  await tab.says("#presolved", /refuted the puzzle/);
});

pageTest("each heuristic is traced, with or without learning, to its totals", async (desk) => {
  const tab = await desk.open("--demo", "hard");
  await enter(tab, "Trace");
  await select(tab, "presolve", "on");
  await tab.page.getByLabel("Learn clauses").uncheck();
  for (const name of await tab.page.locator("#heuristic option").allTextContents()) {
    await select(tab, "heuristic", name);
    await tab.says("#trace-title", /Step 0 of/);
    await advance(tab, "Next conflict");
    assert.match(await advance(tab, "Forward"), /^backtrack to level/);
  }
  await tab.page.getByRole("slider").press("End");
  await tab.says("#trace-ending", /a solution\. In all: \d+ decisions, .* 0 learnt clauses/);
});

serverTest("a stopped panel says so, and can start again", async (desk) => {
  const tab = await desk.open(SMALL);
  await enter(tab, "Compare");
  for (const { job, start, sign } of [
    { job: "size", start: () => select(tab, "encoding", "log"), sign: "#formula-size" },
    { job: "compare", start: () => compare(tab, "log"), sign: "#comparison-title" },
    { job: "trace", start: () => tab.choose("Trace"), sign: "#trace-title" },
    { job: "clauses", start: () => tab.choose("Clauses"), sign: "#clauses-title" },
  ]) {
    await tab.page.route(`**/${job}`, () => {}, { times: 1 });
    await start();
    await tab.press("Stop");
    await tab.says(`#${job}-halted`, /was stopped/);
    await tab.page.locator(`#${job}-halted button`).click();
    await tab.says(sign, /\w/);
  }
});

pageTest("a comparison outlasts a change of encoding, but not of puzzle", async (desk) => {
  const tab = await desk.open("puzzles/killer.json");
  await enter(tab, "Compare");
  await select(tab, "solver", "dpll-mom");
  await compare(tab, "minimal", "triads", "log");
  await select(tab, "encoding", "log");
  await tab.says("#figures", /Decisions[^]*triads/);
  await select(tab, "encoding", "order");
  await tab.choose("Clauses");
  await tab.choose("Compare");
  await tab.says("#comparison-title", /solved by dpll-mom, with presolve off/);
  assert.match((await tab.page.locator("#plot svg").textContent()) ?? "", /on a log scale/);
  await tab.shoot("bars");
  await tab.hand("paste", SMALL);
  await tab.holds("r1c1", "1");
  await enter(tab, "Compare");
  assert(await tab.page.locator("#comparison").isHidden());
});

serverTest("a change of encoding leaves a comparison running", async (desk) => {
  const tab = await desk.open(SMALL);
  await enter(tab, "Compare");
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((hold) => tab.page.route("**/compare", hold));
  await compare(tab, "minimal");
  const route = await held;
  await select(tab, "encoding", "minimal");
  await tab.says("#formula-size", /308 clauses/);
  await route.continue();
  await tab.says("#figures", /minimal/);
});

pageTest("a time-out is shown as that, and not as a time", async (desk) => {
  // Fifteen cells of a row share fourteen digits, which no solver finds in time.
  const all = Array.from({ length: 16 }, (_, index) => index + 1);
  const pencilmarks = all.map((row) =>
    all.map((column) => all.slice(row === 1 && column < 16 ? 2 : 0)),
  );
  const rules = [{ rule: "cage", cells: ["r9c1", "r9c2"], sum: 17 }];
  const tab = await desk.open(SMALL);
  await tab.hand("paste", JSON.stringify({ puzzle: ".".repeat(256), pencilmarks, rules }));
  await tab.holds("r4c4", "");
  await enter(tab, "Compare");
  await compare(tab, "minimal");
  await tab.says("#figures", /timed out\s+timed out\s+1/);
  assert.match((await tab.page.locator("#plot svg").textContent()) ?? "", /timed out/);
});
