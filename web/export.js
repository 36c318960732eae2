// Taking the puzzle away, as a file or a link.

import { byId, download } from "./dom.js";
import { dismiss, on, tell } from "./notice.js";
import { askForFile, inLane } from "./server.js";
import { warnOfUnfinished } from "./set/unfinished.js";
import { isPlayed, textOf } from "./saved/text.js";
import { now, settledWork } from "./work.js";

const MAX_NAME_LENGTH = 60;

const link = byId("link", HTMLTextAreaElement);
const withGame = byId("with-game", HTMLInputElement);

/** @param {string} extension */
export function fileName(extension) {
  const words = now.work.puzzle.title?.slice(0, MAX_NAME_LENGTH).match(/[\p{L}\p{N}]+/gu);
  return `${words?.join("-").toLowerCase() ?? "puzzle"}.${extension}`;
}

/** @param {Work} work */
const hasProgress = (work) => isPlayed(work) || Boolean(work.painting);

/** It needs no answer from anywhere, so it can rescue work. @param {Work} work */
function downloadJson(work, keepsProgress = true) {
  const isWhole = keepsProgress && hasProgress(work);
  const text = isWhole ? textOf({ ...work, origin: null }) : `${JSON.stringify(work.puzzle)}\n`;
  download(new Blob([text], { type: "application/json" }), fileName("json"));
}

/** @param {string} form */
async function exported(form) {
  dismiss();
  byId("exported").hidden = true;
  const { puzzle } = await settledWork();
  return inLane("export", "Exporting", (signal) => askForFile("export", { puzzle, form }, signal));
}

on("show-export", "click", async () => {
  dismiss();
  byId("exported").hidden = true;
  byId("export", HTMLDialogElement).showModal();
  byId("game-choice").hidden = !hasProgress(await settledWork());
  warnOfUnfinished("export-warning");
});
on("export-json", "click", async () => downloadJson(await settledWork(), withGame.checked));
for (const form of ["svg", "pdf"]) {
  on(`export-${form}`, "click", async () => download(await exported(form), fileName(form)));
}
for (const form of ["sudokupad", "fpuzzles", "iss"]) {
  on(`export-${form}`, "click", async () => {
    link.value = (await (await exported(form)).text()).trim();
    byId("exported").hidden = false;
    link.select();
  });
}
on("copy", "click", async () => {
  await navigator.clipboard.writeText(link.value);
  tell("copied");
});
for (const id of ["rescue", "rescue-unsaved"]) on(id, "click", () => downloadJson(now.work));
