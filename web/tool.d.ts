/** A place on the grid, in cells from its top left corner. */
type Point = { x: number; y: number };

/** Rows down and columns to the right, each from -1 to 1. */
type Heading = [number, number];

/** A key of the keypad. It has a `name` if its label is a sign. */
type PadKey = { label: string; name?: string; press(): unknown };

/** What pointing and typing on the grid do. With no `stroke`, they select cells. */
interface Tool {
  /** How to use it, in a line under the grid. */
  help: string;
  /** A tap or Space gives one cell, and a drag several. A pointer also says where it began. */
  stroke?(cells: Cell[], point?: Point): unknown;
  /** Shift and an arrow. */
  step?(from: Cell, to: Cell): unknown;
  /** Whether a drag is a line, which going back shortens. Otherwise it paints each cell once. */
  drawsLines?(): boolean;
  /** Whether a stroke may begin in the margin, whose places are named as cells are: `r0c3`. */
  takesMargin?: boolean;
  /** What can be typed, if not the grid's digits. */
  digits?(): Digits;
  /** It gets a place among those, from 1, or 0 to clear. A second keystroke that makes a longer number `replaces` the first. */
  digit?(cells: Cell[], digit: number, replaces: number): unknown;
  /** Whether the cursor moves on after each number. */
  movesOn?(): boolean;
  /** Takes any character that is typed, in place of `digit`. */
  text?(character: string): unknown;
  /** The keypad, if it is not the digits. */
  keypad?: PadKey[];
  keys?: Record<string, () => unknown>;
  moved?(): unknown;
  /** What a cell holds, for a screen reader. */
  describe?(index: number): string;
}
