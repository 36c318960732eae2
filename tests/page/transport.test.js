// Requests to `serve` that fail.

import assert from "node:assert/strict";
import { SMALL, serverTest } from "./support.js";

serverTest("a request that is lost is sent again", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.says("#verdict", /One solution/);
  await tab.page.route("**/draw", (route) => route.abort(), { times: 1 });
  await tab.page.route("**/verdict", (route) => route.abort(), { times: 1 });
  await tab.type("r1c4", "1");
  await tab.says("#verdict", /No solution/);
  assert(await tab.page.locator("#gone").isHidden());
});

serverTest("a request that is lost again is reported, and the next one works", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.page.route("**/draw", (route) => route.abort(), { times: 2 });
  await tab.type("r1c4", "1");
  await tab.says("#notice", /connection to the server broke/);
  await tab.type("r1c4", "1");
  await tab.says("#verdict", /No solution/);
});

serverTest("a view is filled in once the server is back", async (desk) => {
  const tab = await desk.open(SMALL);
  await tab.page.route("**", (route) => route.abort());
  await tab.choose("SAT");
  await tab.says("#gone", /The server has gone/);
  await tab.page.unroute("**");
  await tab.says("#formula-size", /64 variables/);
  assert(await tab.page.locator("#gone").isHidden());
});

serverTest("a page that cannot load its parts says so", async (desk) => {
  const page = await desk.newPage();
  await page.route("**/sat/view.html", (route) => route.fulfill({ status: 500 }));
  await page.goto((await desk.serve()).address);
  await page.getByText("could not start: sat/view.html gave status 500").waitFor();
});
