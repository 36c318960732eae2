// Puts each view's markup in its place, and then starts the script, whose modules expect it.

import { connect } from "./transport.js";
import { cause } from "./words.js";

/** @param {Element} holder */
async function fill(holder) {
  const path = holder.getAttribute("data-markup") ?? "";
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
  const markup = new DOMParser().parseFromString(await response.text(), "text/html");
  holder.append(...markup.body.childNodes);
}

const loading = /** @type {HTMLElement} */ (document.getElementById("loading"));
try {
  await Promise.all([connect(), ...[...document.querySelectorAll("[data-markup]")].map(fill)]);
  loading.hidden = true;
  await import("./main.js");
} catch (error) {
  loading.hidden = false;
  loading.className = "banner";
  loading.textContent = `The page could not start: ${cause(error)}. Reload it to try again.`;
}
