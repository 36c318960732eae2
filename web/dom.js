// Finding and making elements. Text is only ever added as text.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {T} */ (element);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[NoInfer<Tag>]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @param {string} id @param {string} text */
export function write(id, text) {
  byId(id).textContent = text;
}

/**
 * A heading with a sign before it.
 * @param {string} id @param {"good" | "open" | "bad" | "plain"} state @param {string} text
 */
export function headline(id, state, text) {
  byId(id).dataset.state = state;
  write(id, text);
}

/** The value of a menu, or of a group of radio buttons. @param {string} id */
export function chosen(id) {
  return choicesIn(id).find((it) => it.matches(":checked"))?.value ?? "";
}

/** A value that is not on offer changes nothing. @param {string} id @param {string | undefined} value */
export function choose(id, value) {
  const choice = choicesIn(id).find((it) => it.value === value);
  if (choice instanceof HTMLOptionElement) choice.selected = true;
  else if (choice) choice.checked = true;
}

/** @param {string} id */
const choicesIn = (id) =>
  /** @type {(HTMLInputElement | HTMLOptionElement)[]} */ ([
    ...byId(id).querySelectorAll("input, option"),
  ]);

/** A picture that the library drew. @param {string} text */
export function parseSvg(text) {
  const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  if (!(svg instanceof SVGSVGElement)) throw new Error("the picture is damaged");
  return svg;
}

/** Whether keys and pasted text belong to this element. @param {EventTarget | null} target */
export function takesText(target) {
  const isTextInput =
    target instanceof HTMLInputElement && ["text", "search"].includes(target.type);
  return isTextInput || target instanceof HTMLTextAreaElement;
}

/** @param {Blob} blob @param {string} name */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
