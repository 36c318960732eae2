// Clauses, traces and the comparison.

import assert from "node:assert/strict";
import { SMALL, pageTest, tool } from "./support.js";

pageTest("an encoding has its size, a cell its clauses, and both the DIMACS", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.choose("SAT");
  await tab.says("#formula-size", /64 variables, 452 clauses/);
  await tab.drag("r1c2");
  await tab.says("#clauses-title", /r1c2 is in 55 clauses/);
  await tab.page.getByText("r1c2 has at most one digit").click();
  await tab.says("#clause-groups", /r1c2 ≠ 1 or r1c2 ≠ 2\s+-5 -6 0/);
  await tab.shoot("clauses");
  await tab.page.locator("#encoding").selectOption("minimal");
  await tab.says("#formula-size", /308 clauses/);
  assert.equal(
    await tab.download("Download DIMACS"),
    tool(["dimacs", SMALL, "--encoding", "minimal"]),
  );
  await tab.page.locator("#presolve").selectOption("on");
  await tab.says("#clauses-title", /r1c2 is in no clause/);
});

pageTest("the trace shows decisions, propagation, conflicts and learnt clauses", async (desk) => {
  const tab = await desk.open("--demo", "hard");
  await tab.choose("SAT");
  await tab.choose("Trace");
  const latest = "#trace-steps li:last-child";
  await tab.says("#trace-title", /Step 0 of/);
  await tab.press("Next decision");
  await tab.says(latest, /^decide r\dc\d = \d \(level 1\)/);
  const [, cell, , digit] = (await tab.page.locator(latest).innerText()).split(" ");
  await tab.marks("decision", [cell]);
  await tab.holds(cell, digit);
  await tab.press("Forward");
  await tab.says(latest, /since/);
  await tab.press("Next conflict");
  await tab.says(latest, /^conflict/);
  assert(await tab.page.locator(".marks .clash > g").count());
  await tab.shoot("trace");
  await tab.press("Next learnt");
  await tab.says(latest, /^learn clause 1/);
  const decisions = await tab.page.locator(".marks .decision > g").count();
  await tab.press("Forward");
  await tab.says(latest, /^backjump/);
  assert((await tab.page.locator(".marks .decision > g").count()) < decisions);
  await tab.page.getByRole("slider").press("End");
  await tab.says("#trace-ending", /this is a solution/);
});

pageTest("encodings are compared in a table and a plot", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.choose("SAT");
  await tab.choose("Compare");
  await tab.press("Compare encodings");
  await tab.says("#figures", /extended\s+64\s+452\s+10 of 10/);
  assert.match((await tab.page.locator("#plot svg").textContent()) ?? "", /triads/);
  await tab.shoot("compare");
  assert.match(await tab.download("Download the plot"), /^<svg/);
  for (const box of await tab.page.locator("#compared input").all()) await box.uncheck();
  await tab.press("Compare encodings");
  await tab.says("#notice", /at least one encoding/);
});
