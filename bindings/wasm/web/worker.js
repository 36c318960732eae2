// One instance of the library, which does one job at a time. `src/lib.rs` is the other side.

/** @type {Library} */
let library;
/** @type {Outcome["answer"] | undefined} */
let answer;

/** @param {number} start @param {number} length */
const bytesAt = (start, length) => new Uint8Array(library.memory.buffer, start, length);
/** @param {number} start @param {number} length */
const textAt = (start, length) => new TextDecoder().decode(bytesAt(start, length));

/** @type {Record<string, (...numbers: number[]) => unknown>} */
const host = {
  milliseconds: () => performance.now(),
  reply(kind, kindLength, start, length) {
    answer = new Blob([bytesAt(start, length)], { type: textAt(kind, kindLength) });
  },
  refuse(start, length) {
    answer = textAt(start, length);
  },
};

/** Puts two parts in the library's buffer, and gives the length of the first. @param {Bytes[]} parts */
function fillBuffer(parts) {
  const [first, second] = parts.map((part) =>
    typeof part === "string" ? new TextEncoder().encode(part) : new Uint8Array(part),
  );
  const length = first.length + second.length;
  const buffer = bytesAt(library.request_buffer(length), length);
  buffer.set(first);
  buffer.set(second, first.length);
  return first.length;
}

/** @param {unknown} error */
function describe(error) {
  // A panic has told its message by now. An allocation that fails traps with none.
  if (typeof answer === "string") return answer;
  const isOutOfMemory = /unreachable|out of memory|allocate/i.test(String(error));
  return isOutOfMemory ? "that needs more memory than the page may use" : `a bug: ${error}`;
}

/** @param {WebAssembly.Module} module */
function serve(module) {
  const instance = WebAssembly.instantiate(module, { host });
  onmessage = async ({ data: { name, body, fonts } }) => {
    answer = undefined;
    /** @type {Outcome} */
    const outcome = { answer: "", isBroken: false, hasCached: false, memoryBytes: 0 };
    try {
      library = /** @type {Library} */ ((await instance).exports);
      if (fonts) library.set_fonts(fillBuffer(fonts));
      outcome.hasCached = Boolean(library.answer(fillBuffer([name, body])));
      outcome.answer = answer ?? "";
      outcome.memoryBytes = library.memory.buffer.byteLength;
    } catch (error) {
      outcome.answer = describe(error);
      outcome.isBroken = true;
    }
    postMessage(outcome);
  };
}

onmessage = ({ data }) => serve(data);
