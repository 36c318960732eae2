// Puts each view's markup in its place, and then starts the script, whose modules expect it.

/** @param {Element} holder */
async function fill(holder) {
  const response = await fetch(holder.getAttribute("data-markup") ?? "");
  const markup = new DOMParser().parseFromString(await response.text(), "text/html");
  holder.append(...markup.body.childNodes);
}

await Promise.all([...document.querySelectorAll("[data-markup]")].map(fill));
await import("./main.js");
