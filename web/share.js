// Share: an address that holds the puzzle.

import { addressOf } from "./address.js";
import { byId } from "./dom.js";
import { dismiss, on, tell } from "./notice.js";
import { warnOfUnfinished } from "./set/unfinished.js";
import { settledWork } from "./work.js";

const address = byId("address", HTMLTextAreaElement);

on("show-share", "click", async () => {
  dismiss();
  const { puzzle } = await settledWork();
  address.value = await addressOf(JSON.stringify(puzzle));
  byId("share-local").hidden = !["127.0.0.1", "localhost"].includes(location.hostname);
  warnOfUnfinished("share-warning");
  byId("share", HTMLDialogElement).showModal();
  address.select();
});
on("copy-address", "click", async () => {
  await navigator.clipboard.writeText(address.value);
  tell("copied");
});
