// What passes between the page, its workers and the library. Only the type checker reads this file.

/** What `src/lib.rs` exports. */
type Library = {
  memory: WebAssembly.Memory;
  request_buffer(length: number): number;
  set_fonts(regularLength: number): void;
  answer(nameLength: number): number;
};

type Bytes = ArrayBuffer | string;

/** A job for a worker. Only a PDF needs the fonts. */
type Question = { name: string; body: Bytes; fonts?: ArrayBuffer[] };

interface Outcome {
  /** The reply, or why there is none. */
  answer: Blob | string;
  /** After a trap, the instance must not be used again. */
  isBroken: boolean;
  hasCached: boolean;
  memoryBytes: number;
}
