// A game: entries, pencilmarks, clashes and the check.

import { markCells, markClashes, showPicture } from "../board.js";
import { confirmed } from "../confirm.js";
import { byId, headline } from "../dom.js";
import { givenAt, indexOf, valueOf } from "../grid.js";
import { on } from "../notice.js";
import { useTool } from "../pointing.js";
import { job } from "../server.js";
import { isPlayed } from "../saved/text.js";
import { count, sentence } from "../words.js";
import { change, now, settledWork } from "../work.js";
import { advise, applyHint, giveHint, keepHint } from "./hint.js";
import { erase, marksAt, toggleMark } from "./marks.js";

const pencil = byId("pencil", HTMLInputElement);

/** @type {Tool} */
const playTool = {
  help: "Type a digit, or Delete. P switches to pencilmarks and back, H hints, and A applies it.",
  digit: (cells, digit, replaces) => {
    const isPencil = pencil.checked;
    return change((work) => {
      const open = cells.map(indexOf).filter((index) => givenAt(index) === null);
      if (!digit) erase(work, open);
      else if (!isPencil) open.forEach((index) => (work.entries[index] = digit));
      else [replaces, digit].filter(Boolean).forEach((it) => toggleMark(work, open, it));
    });
  },
  keys: { p: () => pencil.click(), h: giveHint, a: applyHint },
  describe(index) {
    const entry = now.work.entries[index];
    if (givenAt(index) !== null) return "";
    if (entry) return String(valueOf(entry));
    const marks = marksAt(now.work, index);
    return marks.length ? `pencilmarks ${marks.map(valueOf).join(" ")}` : "";
  },
};

export function showGame() {
  useTool(playTool);
  showPencil();
  keepHint();
  return showBoard();
}

async function showBoard() {
  const { picture, cells, clashes, empty, is_solved } = await job(
    "board",
    "Drawing",
    "board",
    now.work,
  );
  showPicture(picture);
  markClashes(cells);
  if (is_solved && now.drawn.unread) headline("progress", "open", "The typed rules hold");
  else if (is_solved) headline("progress", "good", "Solved");
  else if (clashes) headline("progress", "bad", "Digits clash");
  else headline("progress", "plain", `${count(empty, "cell")} to go`);
  if (clashes) advise(sentence(clashes));
}

function showPencil() {
  byId("keypad").classList.toggle("small", pencil.checked);
}

on("pencil", "change", showPencil);
on("check", "click", async () => {
  const work = await settledWork();
  // A hint may have drawn over it.
  await showBoard();
  const { text, cells } = await job("advice", "Checking", "check", work);
  advise(text);
  markCells("subject", []);
  markCells("clash", cells, "×");
});
on("fill-marks", "click", async () => {
  const notes = await job("advice", "Filling pencilmarks", "marks", await settledWork());
  await change((work) => (work.notes = notes));
});
on("restart", "click", async () => {
  if (!isPlayed(await settledWork())) return;
  if (!(await confirmed("Clear all your digits and pencilmarks?", "Clear them"))) return;
  await change((work) => {
    work.entries.fill(0);
    work.notes = work.notes.map(() => []);
  });
});
