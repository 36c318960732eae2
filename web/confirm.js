// Asks before something is thrown away.

import { byId, write } from "./dom.js";

/** @param {string} question @param {string} action the words of the button that agrees @returns {Promise<boolean>} */
export function confirmed(question, action) {
  const dialog = byId("confirm", HTMLDialogElement);
  write("confirm-text", question);
  write("confirm-action", action);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "agreed");
  });
}
