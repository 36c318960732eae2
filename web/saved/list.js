// The saved work under Open, each piece with its progress and a small picture.

import { confirmed } from "../confirm.js";
import { byId, make, parseSvg } from "../dom.js";
import { emptyPuzzle } from "../menus.js";
import { attempt } from "../notice.js";
import { newSlot, save, slot, stopSaving } from "./autosave.js";
import { ask } from "../server.js";
import { sentence } from "../words.js";
import { begin } from "../work.js";
import { load, resume, savedWorks } from "./resume.js";

const dialog = byId("open", HTMLDialogElement);
const list = byId("works");

/** Counts the times that the list was begun, so that an earlier filling stops. */
let filling = 0;

/** @param {string} verb @param {string} name @param {() => unknown} action */
const button = (verb, name, action) =>
  make("button", { ariaLabel: `${verb} ${name}`, onclick: () => attempt(action) }, verb);

/** @param {string} name @param {string[]} details @param {Picture | undefined} picture @param {HTMLElement[]} buttons */
function row(name, details, picture, ...buttons) {
  const lines = details.map((detail) => make("p", { className: "quiet" }, detail));
  return make(
    "li",
    { className: "work" },
    make("div", { ariaHidden: "true" }, picture ? parseSvg(picture.grid) : ""),
    make("div", {}, make("p", {}, name), ...lines),
    make("div", { className: "row" }, ...buttons),
  );
}

/** @param {string} name @param {() => unknown} open */
export const fileRow = (name, open) =>
  row(name, ["The file, without your changes"], undefined, button("Open", name, open));

/** @param {import("./resume.js").Found} found */
async function workRow({ id, seconds, stored, isBehind }) {
  const preview = stored && (await ask("preview", new Blob([stored.text])).catch(() => null));
  const name = preview?.name ?? `Work ${id}, which cannot be read`;
  const time = new Date(seconds * 1000).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const remarks = [
    preview?.progress,
    isBehind && "a copy from a tab that was behind",
    id === slot.ticket?.id && "open in this tab",
  ].filter(Boolean);
  const details = [remarks.length ? sentence(remarks.join("; ")) : "", `No. ${id}, ${time}`];
  const item = row(
    name,
    details,
    preview?.picture,
    button("Open", name, () => open(id)),
    button("Delete", name, () => remove(id, name, item)),
  );
  return item;
}

/** What the user picks is the latest, even if it was behind. @param {number} id */
async function open(id) {
  if (id !== slot.ticket?.id) await resume(await load(id));
  delete slot.behind;
  save();
  dialog.close();
}

/** @param {number} id @param {string} name @param {HTMLElement} item */
async function remove(id, name, item) {
  if (!(await confirmed(`Delete “${name}”? This cannot be undone.`, "Delete it"))) return;
  await ask("delete", { id });
  item.remove();
  if (id !== slot.ticket?.id) return;
  stopSaving();
  await begin(emptyPuzzle(9), {}, newSlot());
}

/** The rows come one by one, for as long as the dialog is open. @param {HTMLElement[]} firstRows */
export async function listWorks(firstRows) {
  const mine = ++filling;
  list.replaceChildren(...firstRows);
  for await (const found of savedWorks()) {
    const item = await workRow(found);
    if (mine !== filling || !dialog.open) return;
    list.append(item);
  }
  if (!list.children.length) list.append(make("li", { className: "quiet" }, "None yet."));
}
