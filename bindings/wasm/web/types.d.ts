// What passes between the page, its workers and the library. Only the type checker reads this file.

/** What `src/lib.rs` exports. */
type Library = {
  memory: WebAssembly.Memory;
  request_buffer(length: number): number;
  answer(nameLength: number): number;
};

interface Outcome {
  /** The reply, or why there is none. */
  answer: Blob | string;
  /** After a trap, the instance must not be used again. */
  isBroken: boolean;
  hasCached: boolean;
  memoryBytes: number;
}
