// Work is never lost.

import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SMALL, pageTest } from "./support.js";

pageTest("work survives a reload and a restart, and FILE is left alone", async (desk) => {
  const file = join(desk.folder, "mine.txt");
  writeFileSync(file, SMALL);
  const server = await desk.serve(file);
  const tab = await desk.visit(server.address);
  await tab.type("r1c2", "2");
  await tab.choose("Solve");
  await tab.says("#progress", /11 cells/);
  await tab.type("r1c3", "4 ArrowRight p 3 1");
  await tab.holds("r1c4", "1 3");
  await tab.says("#saved", /Saved/);
  await tab.page.reload();
  await tab.says("#progress", /10 cells/);

  await server.stop();
  await tab.says("#gone", /The server has gone/);
  await tab.shoot("gone");
  assert.deepEqual(JSON.parse(await tab.download("Download this puzzle")).puzzle[0], [1, 2, 0, 0]);

  const later = await desk.open(file);
  await later.says("#notice", /your saved work on .*mine.txt/);
  await later.choose("Solve");
  await later.holds("r1c3", "4");
  await later.holds("r1c4", "1 3");
  await later.press("Open");
  await later.press(`Open ${file}`);
  await later.says("#progress", /12 cells/);
  assert.equal(readFileSync(file, "utf8"), SMALL);

  const other = await desk.open("--demo", "easy");
  await other.holds("r1c3", "8");
});

pageTest("two tabs on the same work each keep theirs", async (desk) => {
  const first = await desk.open(SMALL);
  await first.type("r1c2", "2");
  await first.says("#saved", /Saved/);
  const second = await desk.visit(first.page.url());
  await first.type("r4c1", "2");
  await first.holds("r4c1", "2");
  await first.says("#saved", /Saved/);
  await second.type("r4c1", "4");
  await second.says("#notice", /saves to a copy/);
  await first.page.reload();
  await second.page.reload();
  await first.holds("r4c1", "2");
  await second.holds("r4c1", "4");
});

pageTest("a failure to save is told, and saving goes on once it can", async (desk) => {
  const obstacle = join(desk.folder, "sudoku-sat");
  writeFileSync(obstacle, "");
  const tab = await desk.open(SMALL);
  await tab.type("r1c2", "2");
  await tab.says("#unsaved", /not being saved: cannot create/);
  rmSync(obstacle);
  await tab.says("#saved", /^Saved/);
  assert(await tab.page.locator("#unsaved").isHidden());
  assert.match(readFileSync(join(obstacle, "work-1.json"), "utf8"), /\[1,2,0,0\]/);
});
