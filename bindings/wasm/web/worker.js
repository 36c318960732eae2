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

/** @param {string} name @param {ArrayBuffer | string} body */
function callLibrary(name, body) {
  const encoder = new TextEncoder();
  const head = encoder.encode(name);
  const rest = typeof body === "string" ? encoder.encode(body) : new Uint8Array(body);
  const length = head.length + rest.length;
  const request = bytesAt(library.request_buffer(length), length);
  request.set(head);
  request.set(rest, head.length);
  return Boolean(library.answer(head.length));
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
  onmessage = async ({ data: { name, body } }) => {
    answer = undefined;
    /** @type {Outcome} */
    const outcome = { answer: "", isBroken: false, hasCached: false, memoryBytes: 0 };
    try {
      library = /** @type {Library} */ ((await instance).exports);
      outcome.hasCached = callLibrary(name, body);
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
