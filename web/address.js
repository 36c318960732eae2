// What an address holds after its `#`: the number of some saved work, or a puzzle.

import { menus } from "./menus.js";

/** What follows is text, deflated and then in base64url. People keep these addresses. */
const PACKED = "z=";

/** @param {string} hash */
export const namedWork = (hash) => (/^#\d{1,9}$/.test(hash) ? Number(hash.slice(1)) : null);

/** The address of this page with a text in it. @param {string} text */
export async function addressOf(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const packed = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${location.origin}${location.pathname}#${PACKED}${packed}`;
}

/** The text in an address, packed or plain. @param {string} hash */
export async function textIn(hash) {
  const text = hash.slice(1);
  try {
    if (!text.startsWith(PACKED)) return new Blob([decodeURIComponent(text)]);
    return await unpacked(text.slice(PACKED.length));
  } catch {
    throw new Error("the puzzle in this address is damaged, or was cut short");
  }
}

/** It stops as soon as the text is too long to be opened. @param {string} packed */
async function unpacked(packed) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .getReader();
  const parts = [];
  let size = 0;
  while (size <= menus.body_bytes) {
    const { value } = await reader.read();
    if (!value) break;
    size += value.length;
    parts.push(value);
  }
  return new Blob(parts);
}
