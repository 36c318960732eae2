/** What pointing and typing on the grid do. With no `stroke`, they select cells. */
interface Tool {
  /** How to use it, in a line under the grid. */
  help: string;
  /** A tap or Space gives one cell, and a drag several. */
  stroke?(cells: Cell[]): unknown;
  /** Shift and an arrow. */
  step?(from: Cell, to: Cell): unknown;
  /** What can be typed, if not the grid's digits. */
  digits?(): Digits;
  /** It gets a place among those, from 1, or 0 to clear. A second keystroke that makes a longer number `replaces` the first. */
  digit?(cells: Cell[], digit: number, replaces: number): unknown;
  keys?: Record<string, () => unknown>;
  moved?(): unknown;
  /** What a cell holds, for a screen reader. */
  describe?(index: number): string;
}
