// The browser under test: Chromium, or with PAGE_BROWSER=firefox a stock Firefox.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

export const IS_FIREFOX = process.env.PAGE_BROWSER === "firefox";

const downloadsPath = mkdtempSync(join(tmpdir(), "sudoku-sat-downloads-"));
process.on("exit", () => rmSync(downloadsPath, { recursive: true, force: true }));

/** @param {string} variable @param {string[]} names */
function find(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? paths.find(existsSync);
  assert(path, `install ${names[0]}, or name it in ${variable}`);
  return path;
}

export function launch() {
  if (!IS_FIREFOX) {
    const args = ["--disable-gpu", "--disable-quic"];
    return chromium.launch({ executablePath: find("CHROMIUM", "chromium"), args });
  }
  // This channel speaks WebDriver BiDi. Playwright 1.66 sends a command that Firefox 153 lacks.
  const executablePath = find("FIREFOX", "firefox-esr", "firefox");
  return firefox.launch({ channel: "moz-firefox", executablePath, downloadsPath });
}

/** Firefox sends no event for the download of a blob, so this looks on disk. It fails until it is there. */
export function takeDownload() {
  const paths = readdirSync(downloadsPath).map((name) => join(downloadsPath, name));
  assert(paths.length === 1 && !paths[0].endsWith(".part"), "no download has finished");
  const text = readFileSync(paths[0], "utf8");
  assert(text, "the download is empty");
  rmSync(paths[0]);
  return text;
}
