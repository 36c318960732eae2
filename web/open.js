// Where puzzles come from: FILE, saved work, and whatever is pasted or dropped.

import { byId, make, takesText } from "./dom.js";
import { emptyPuzzle, menus } from "./menus.js";
import { attempt, dismiss, on, tell } from "./notice.js";
import { namedWork } from "./saving.js";
import { ask } from "./server.js";
import { cause } from "./words.js";
import { begin } from "./work.js";

const dialog = byId("open", HTMLDialogElement);

/** @type {Answers["start"]} */
let start;

export async function openFirst() {
  let failure = null;
  start = await ask("start", { id: namedWork() }).catch((error) => {
    failure = error;
    return ask("start");
  });
  const { saved, file, origin } = start;
  const isReload = namedWork() === saved?.ticket.id;
  if (saved) await begin(saved.puzzle, saved.progress, saved.ticket);
  else if (file) await take(file, origin);
  else await begin(emptyPuzzle(9));
  if (failure) tell(cause(failure), true);
  else if (saved && file && !isReload)
    tell(`this is your saved work on ${file.name}. Open has the file without your changes`);
}

/** @param {Opened} opened @param {string | null} origin */
async function take({ puzzle, warnings }, origin = null) {
  const hadWork = namedWork() !== null;
  await begin(puzzle, { origin });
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
  await take(await ask("read", new Blob([await input.arrayBuffer()])));
}

/** @param {number} id */
async function resume(id) {
  const { saved } = await ask("start", { id });
  if (saved) await begin(saved.puzzle, saved.progress, saved.ticket);
  dialog.close();
}

/** @param {string} name @param {string} detail @param {() => unknown} open */
function row(name, detail, open) {
  const label = make("div", {}, make("p", {}, name), make("p", { className: "quiet" }, detail));
  const button = make(
    "button",
    { ariaLabel: `Open ${name}`, onclick: () => attempt(open) },
    "Open",
  );
  return make("li", { className: "spread" }, label, button);
}

async function showDialog() {
  dismiss();
  byId("works").replaceChildren();
  dialog.showModal();
  const rows = (await ask("works")).map(({ id, name, seconds }) => {
    const time = new Date(seconds * 1000).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return row(name, id === namedWork() ? `${time}, open in this tab` : time, () => resume(id));
  });
  const { file, origin } = start;
  if (file)
    rows.unshift(row(file.name, "The file, without your changes", () => take(file, origin)));
  byId("works").replaceChildren(
    ...(rows.length ? rows : [make("li", { className: "quiet" }, "None yet.")]),
  );
}

/** @param {DataTransfer | null} data */
function readTransfer(data) {
  const input =
    data?.files[0] ??
    new Blob([data?.getData("text/plain") || (data?.getData("text/uri-list") ?? "")]);
  attempt(() => read(input));
}

on("show-open", "click", showDialog);
on("paste", "submit", () => read(new Blob([byId("pasted", HTMLTextAreaElement).value])));
on("choose-file", "click", () => byId("file").click());
on("file", "change", async () => {
  const chooser = byId("file", HTMLInputElement);
  const file = chooser.files?.[0];
  // Emptied, it notices the same file being chosen again.
  if (file) await read(file).finally(() => (chooser.value = ""));
});

addEventListener("paste", (event) => {
  if (!takesText(event.target)) readTransfer(event.clipboardData);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (takesText(event.target) && !event.dataTransfer?.files.length) return;
  event.preventDefault();
  readTransfer(event.dataTransfer);
});
