// Taking the puzzle away, as a file or a link.

import { byId, download } from "./dom.js";
import { dismiss, on, tell } from "./notice.js";
import { askForFile, inLane } from "./server.js";
import { now } from "./work.js";

const MAX_NAME_LENGTH = 60;

const link = byId("link", HTMLTextAreaElement);

/** @param {string} extension */
export function fileName(extension) {
  const words = now.work.puzzle.title?.slice(0, MAX_NAME_LENGTH).match(/[\p{L}\p{N}]+/gu);
  return `${words?.join("-").toLowerCase() ?? "puzzle"}.${extension}`;
}

/** @param {string} form */
function exported(form) {
  dismiss();
  byId("exported").hidden = true;
  return inLane("export", "Exporting", (signal) =>
    askForFile("export", { puzzle: now.work.puzzle, form }, signal),
  );
}

on("show-export", "click", () => {
  dismiss();
  byId("exported").hidden = true;
  byId("export", HTMLDialogElement).showModal();
});
for (const form of ["json", "svg", "pdf"]) {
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
// This one needs no server.
on("rescue", "click", () =>
  download(new Blob([JSON.stringify(now.work.puzzle)]), fileName("json")),
);
