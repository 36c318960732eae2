// Gives each job a worker of its own, so that none waits for a job of another kind.
//
// A running worker can hear nothing unless memory is shared, which needs headers that most hosts do
// not send. So a job is stopped by ending its worker, and that loses the worker's cache.

/** In milliseconds. A job that is taken back may run this long in all, to spare its worker. */
const GRACE = 100;
const GRACE_WITH_A_CACHE = 1000;
/** The library's own limit is 60 s, and a job then has time to hand in what it has found. */
const HANG = 65_000;
const MAX_SPARE_WORKERS = 3;
/** A worker's memory never shrinks. */
const MAX_SPARE_BYTES = 128 * 2 ** 20;

/**
 * @typedef {object} Job
 * @property {string} name
 * @property {Question} question
 * @property {(answer: Blob) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** @type {WebAssembly.Module} */
let library;
let scriptAddress = "";
/** @type {Set<Runner>} */
const runners = new Set();
/** In the order of asking. @type {Set<Job>} */
const waiting = new Set();

class Runner {
  worker = new Worker(scriptAddress);
  /** @type {Job | null} */
  job = null;
  /** The name of the job whose results it has cached. It is kept for that job alone. */
  cachedJob = "";
  startTime = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  timer;

  constructor() {
    this.worker.onmessage = ({ data }) => this.finish(data);
    this.worker.onerror = () => this.end("the browser could not run a worker");
    this.worker.postMessage(library);
    runners.add(this);
  }

  /** @param {Job} job */
  start(job) {
    this.job = job;
    this.startTime = performance.now();
    this.endAfter(HANG);
    this.worker.postMessage(job.question);
  }

  /** @param {number} milliseconds from the start of the job */
  endAfter(milliseconds) {
    clearTimeout(this.timer);
    const delay = this.startTime + milliseconds - performance.now();
    this.timer = setTimeout(() => this.end("the time limit was reached"), delay);
  }

  /** @param {Outcome} outcome */
  finish({ answer, isBroken, hasCached, memoryBytes }) {
    const { job } = this;
    if (!job) return;
    clearTimeout(this.timer);
    if (typeof answer === "string") job.reject(new Error(answer));
    else job.resolve(answer);
    if (hasCached) this.cachedJob = job.name;
    const isNeedless = memoryBytes > MAX_SPARE_BYTES || spares().length >= MAX_SPARE_WORKERS;
    this.job = null;
    if (isBroken || (isNeedless && !hasCached)) this.end();
    else dispatch();
  }

  /** @param {string} [cause] what to tell its job */
  end(cause) {
    clearTimeout(this.timer);
    this.worker.terminate();
    this.job?.reject(new Error(cause));
    this.job = null;
    runners.delete(this);
    dispatch();
  }
}

const spares = () => [...runners].filter((runner) => !runner.job && !runner.cachedJob);

/** Jobs of one name take turns, which bounds the number of workers. */
function dispatch() {
  for (const job of waiting) {
    const own = [...runners].find((runner) => (runner.job?.name ?? runner.cachedJob) === job.name);
    if (own?.job) continue;
    waiting.delete(job);
    (own ?? spares()[0] ?? new Runner()).start(job);
    // The next job should not have to wait for a worker to start.
    if (!spares().length) new Runner();
  }
}

/** @param {Job} job */
function takeBack(job) {
  waiting.delete(job);
  const runner = [...runners].find((runner) => runner.job === job);
  runner?.endAfter(runner.cachedJob ? GRACE_WITH_A_CACHE : GRACE);
}

/** @param {Question} question @param {AbortSignal} [signal] @returns {Promise<Blob>} */
export function run(question, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const job = { name: question.name, question, resolve, reject };
    signal?.addEventListener("abort", () => {
      reject(signal.reason);
      takeBack(job);
    });
    waiting.add(job);
    dispatch();
  });
}

/** @param {WebAssembly.Module} module @param {ArrayBuffer} script the text of `worker.js` */
export function startWorkers(module, script) {
  library = module;
  // From memory, so that a later worker needs no request.
  scriptAddress = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  new Runner();
}
