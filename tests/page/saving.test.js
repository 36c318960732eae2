// Work is never lost.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, SMALL, pageTest, serverTest } from "./support.js";

serverTest("work survives a reload and a restart, and FILE is left alone", async (desk) => {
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
  const { puzzle, page } = JSON.parse(await tab.download("Download this puzzle"));
  assert.deepEqual([puzzle[0], page.entries[2], page.notes[3]], [[1, 2, 0, 0], 4, [1, 3]]);

  const later = await desk.open(file);
  await later.says("#notice", /your saved work on .*mine.txt/);
  await later.says("#progress", /10 cells/);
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

serverTest("a failure to save is told, and saving goes on once it can", async (desk) => {
  const obstacle = join(desk.folder, "sudoku-sat");
  writeFileSync(obstacle, "");
  const tab = await desk.open(SMALL);
  await tab.type("r1c2", "2");
  await tab.says("#unsaved", /not being saved: cannot create/);
  assert.match(await tab.download("Download it to keep it"), /\[1,2,0,0\]/);
  rmSync(obstacle);
  await tab.says("#saved", /^Saved/);
  assert(await tab.page.locator("#unsaved").isHidden());
  assert.match(readFileSync(join(obstacle, "work-1.json"), "utf8"), /\[1,2,0,0\]/);
});

serverTest("work of earlier releases resumes, and damaged work is passed over", async (desk) => {
  const stored = (/** @type {string} */ name) => join(ROOT, "tests/stored/page", name);
  const work = (/** @type {number} */ id) => join(desk.folder, `sudoku-sat/work-${id}.json`);
  const damaged = `{"puzzle":"${SMALL}","rules":[{"rule":"anti-king"}],"rules":[]}`;
  mkdirSync(join(desk.folder, "sudoku-sat"));
  writeFileSync(work(1), readFileSync(stored("work-1.json")));
  writeFileSync(work(2), readFileSync(stored("work-2.json")));
  writeFileSync(work(3), damaged);

  const first = await desk.open(stored("origin.json"));
  await first.says("#progress", /15 cells/);
  await first.holds("r2c2", "1 3");
  const second = await desk.open();
  await second.marks("cursor", ["r1c3"]);
  await second.press("Undo");
  await second.holds("r1c3", "3");
  await second.press("Open");
  await second.press("Open Work 3, which cannot be read");
  await second.says("#notice", /Work 3 cannot be read: .*'rules' is repeated/);
  assert.equal(readFileSync(work(3), "utf8"), damaged);
});

serverTest("a request that fails leaves no view stuck", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.page.route("**/board", (route) => route.abort(), { times: 1 });
  await tab.choose("Solve");
  await tab.says("#progress", /12 cells/);

  await tab.page.route("**/board", (it) => it.fulfill({ status: 503, body: "busy" }), { times: 1 });
  await tab.type("r1c2", "2");
  await tab.says("#notice", /Busy/);
  await tab.press("Try again");
  await tab.says("#progress", /11 cells/);
  await tab.page.route("**/hint", (route) => route.abort(), { times: 1 });
  await tab.press("Hint");
  await tab.press("Hint");
  await tab.says("#advice", /Look at/);
});
