// Where puzzles come from: FILE, the address, saved work, and whatever is pasted or dropped.

import { namedWork, textIn } from "./address.js";
import { byId, takesText } from "./dom.js";
import { emptyPuzzle, menus } from "./menus.js";
import { attempt, dismiss, on, tell } from "./notice.js";
import { PLAYING } from "./saved/place.js";
import { newSlot, showSlot, slot } from "./saved/autosave.js";
import { ask } from "./server.js";
import { isPlayed } from "./saved/text.js";
import { cause } from "./words.js";
import { begin } from "./work.js";
import { fileRow, listWorks } from "./saved/list.js";
import { load, resume, resumeLatest } from "./saved/resume.js";

const dialog = byId("open", HTMLDialogElement);

/** The FILE that `serve` was given. @type {Opened | null} */
let file = null;

/** Opens what the address names, or else the latest work. Says whether this is a first visit. */
export async function openFirst() {
  const { hash } = location;
  file = await ask("start");
  addEventListener("hashchange", ({ newURL }) =>
    attempt(() => follow(new URL(newURL).hash).finally(showSlot)),
  );
  if (!hash) return openLatest();
  return follow(hash).then(
    () => false,
    async (error) => {
      const isFirstVisit = await openLatest();
      tell(cause(error), true);
      return isFirstVisit;
    },
  );
}

async function openLatest() {
  if (await resumeLatest(file ? originOf(file) : undefined)) {
    if (file)
      tell(`this is your saved work on ${file.name}. Open has the file without your changes`);
    return false;
  }
  if (file) await take(file, { origin: originOf(file) }, newSlot());
  else await begin(emptyPuzzle(9), {}, newSlot());
  return !file;
}

/** @param {string} hash */
async function follow(hash) {
  if (!hash) return;
  const id = namedWork(hash);
  if (id !== null) return resume(await load(id));
  const shared = await read(await textIn(hash));
  const origin = originOf(shared);
  if (await resumeLatest(origin))
    tell("you have opened this puzzle before, and this is your work on it");
  else await take(shared, { origin, place: PLAYING });
}

/** What finds the work on an input again. @param {Opened} opened */
const originOf = ({ puzzle, progress }) =>
  JSON.stringify(isPlayed(progress) ? { ...puzzle, page: progress } : puzzle);

/** @param {Omit<Opened, "name">} opened @param {import("./work.js").Beginning} beginning @param {Slot} [unsaved] */
export async function take({ puzzle, progress, warnings }, beginning = {}, unsaved) {
  const hadWork = Boolean(slot.ticket);
  await begin(puzzle, { ...progress, ...beginning }, unsaved);
  dialog.close();
  const news = hadWork ? [...warnings, "your earlier work is under Open"] : warnings;
  if (news.length) tell(news.join("; "));
}

/** @param {Blob} input */
async function read(input) {
  if (input.size > menus.body_bytes) {
    throw new Error(`that is over the page's limit of ${menus.body_bytes / 2 ** 20} MB`);
  }
  // Read here, so that a folder or a vanished file is not taken for a vanished server.
  return ask("read", new Blob([await input.arrayBuffer()]));
}

/** @param {Blob} input */
const open = async (input) => take(await read(input));

export function showOpen() {
  dismiss();
  dialog.showModal();
  const given = file;
  return listWorks(
    given ? [fileRow(given.name, () => take(given, { origin: originOf(given) }))] : [],
  );
}

/** @param {DataTransfer | null} data */
function openTransfer(data) {
  const input =
    data?.files[0] ??
    new Blob([data?.getData("text/plain") || (data?.getData("text/uri-list") ?? "")]);
  attempt(() => open(input));
}

on("show-open", "click", showOpen);
on("paste", "submit", () => open(new Blob([byId("pasted", HTMLTextAreaElement).value])));
on("choose-file", "click", () => byId("file").click());
on("file", "change", async () => {
  const chooser = byId("file", HTMLInputElement);
  const chosen = chooser.files?.[0];
  // Emptied, it notices the same file being chosen again.
  if (chosen) await open(chosen).finally(() => (chooser.value = ""));
});

addEventListener("paste", (event) => {
  if (!takesText(event.target)) openTransfer(event.clipboardData);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (takesText(event.target) && !event.dataTransfer?.files.length) return;
  event.preventDefault();
  openTransfer(event.dataTransfer);
});
