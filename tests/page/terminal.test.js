// On a terminal, the browser is opened.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { BINARY, SMALL, eventually, serverTest } from "./support.js";

serverTest("the browser is led to the page, with no token among its arguments", async (desk) => {
  const opener = '#!/bin/sh\necho "$@" > "$XDG_STATE_HOME/opened"\n';
  writeFileSync(join(desk.folder, "xdg-open"), opener, { mode: 0o755 });
  const PATH = desk.folder + delimiter + process.env.PATH;
  const env = { ...process.env, PATH, BINARY, SHELL: "/bin/sh", XDG_STATE_HOME: desk.folder };
  // `script` gives the command a terminal.
  const terminal = spawn("script", ["-qec", `exec "$BINARY" serve ${SMALL}`, "/dev/null"], { env });
  const ended = once(terminal, "exit");
  desk.cleanUps.push(() => (terminal.stdin.write("\x03"), ended));
  let printed = "";
  terminal.stdout.on("data", (text) => (printed += text));

  const forwarder = join(desk.folder, "sudoku-sat/open.html");
  await eventually(() => {
    assert.match(printed, /serving until Ctrl-C/);
    assert.equal(readFileSync(join(desk.folder, "opened"), "utf8").trim(), forwarder);
  });
  const [address] = printed.split(/\s/);
  const page = await (await desk.visit(address)).page.context().newPage();
  await page.goto(pathToFileURL(forwarder).href, { waitUntil: "commit" });
  await page.waitForURL(address);
  await page.getByText("One solution").waitFor();
});
