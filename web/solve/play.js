// A game: entries, pencilmarks, clashes, the check, and hints in stages.

import { markCells, markClashes, showPicture } from "../board.js";
import { byId, headline, write } from "../dom.js";
import { givenAt, indexOf, valueOf } from "../grid.js";
import { on } from "../notice.js";
import { useTool } from "../pointing.js";
import { job } from "../server.js";
import { count, sentence } from "../words.js";
import { change, now } from "../work.js";

const pencil = byId("pencil", HTMLInputElement);

/** The board without any hint, once it has come. @type {Promise<Answers["board"]>} */
let board;
/** How many stages of the hint have been told. */
let told = 0;
/** What the hint would enter. @type {[Cell, number][]} */
let placed = [];

/** @type {Tool} */
const playTool = {
  help: "Type a digit, or Delete. P switches to pencilmarks and back, and H gives a hint.",
  digit: (cells, digit, replaces) => {
    const isPencil = pencil.checked;
    return change((work) => {
      const open = cells.map(indexOf).filter((index) => givenAt(index) === null);
      if (!digit) erase(work, open);
      else if (!isPencil) open.forEach((index) => (work.entries[index] = digit));
      else [replaces, digit].filter(Boolean).forEach((it) => toggleNote(work, open, it));
    });
  },
  keys: { p: () => pencil.click(), h: hint },
  describe(index) {
    const { entries, notes } = now.work;
    return entries[index]
      ? String(valueOf(entries[index]))
      : notes[index].length
        ? `pencilmarks ${notes[index].map(valueOf).join(" ")}`
        : "";
  },
};

/** Entries go first, and the pencilmarks under them the next time. @param {Work} work @param {number[]} cells */
function erase({ entries, notes }, cells) {
  const hasEntry = cells.some((index) => entries[index]);
  for (const index of cells) {
    if (hasEntry) entries[index] = 0;
    else notes[index] = [];
  }
}

/** Takes the digit from the cells if they all have it, or else gives it to them. @param {Work} work @param {number[]} cells @param {number} digit */
function toggleNote({ entries, notes }, cells, digit) {
  const empty = cells.filter((index) => !entries[index]);
  const isEverywhere = empty.every((index) => notes[index].includes(digit));
  for (const index of empty) {
    const others = notes[index].filter((it) => it !== digit);
    notes[index] = isEverywhere ? others : [...others, digit].sort((a, b) => a - b);
  }
}

export async function showGame() {
  useTool(playTool);
  showPencil();
  advise("");
  board = job("board", "Drawing", "board", now.work);
  const { picture, cells, clashes, empty, is_solved } = await board;
  showPicture(picture);
  markClashes(cells);
  if (is_solved && now.drawn.unread) headline("progress", "open", "The typed rules hold");
  else if (is_solved) headline("progress", "good", "Solved");
  else if (clashes) headline("progress", "bad", "Digits clash");
  else headline("progress", "plain", `${count(empty, "cell")} to go`);
  if (clashes) advise(sentence(clashes));
}

/** Anything but a further stage of the hint ends it. @param {string} text */
function advise(text, stage = 0, placing = /** @type {typeof placed} */ ([])) {
  told = stage;
  placed = placing;
  write("advice", text);
  write("hint", told ? "Tell me more" : "Hint");
  byId("take-hint").hidden = !placed.length;
}

async function hint() {
  const plain = await board;
  const stage = await job("advice", "Looking for a step", "hint", { ...now.work, index: told });
  advise(stage.text, stage.is_last ? 0 : told + 1, stage.placed);
  showPicture(stage.picture ?? plain.picture);
  markCells("clash", stage.wrong, "×");
}

function showPencil() {
  byId("keypad").classList.toggle("small", pencil.checked);
}

on("pencil", "change", showPencil);
on("hint", "click", hint);
on("take-hint", "click", () => {
  const placing = placed;
  byId("board").focus({ preventScroll: true });
  return change(({ entries }) =>
    placing.forEach(([cell, digit]) => (entries[indexOf(cell)] = digit)),
  );
});
on("check", "click", async () => {
  const plain = await board;
  const { text, cells } = await job("advice", "Checking", "check", now.work);
  advise(text);
  showPicture(plain.picture);
  markCells("clash", cells, "×");
});
on("fill-marks", "click", async () => {
  const notes = await job("advice", "Filling pencilmarks", "marks", now.work);
  await change((work) => (work.notes = notes));
});
on("restart", "click", () =>
  change((work) => {
    work.entries.fill(0);
    work.notes = work.notes.map(() => []);
  }),
);
