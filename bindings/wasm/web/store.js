// Keeps each piece of work in the browser, as a numbered text. It answers as `serve`'s store does.

/** Users keep these: add members, never change one. @typedef {{revision: number, time: number, text: string}} Kept */

const DATABASE = "sudoku-sat";
const WORKS = "works";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

function open() {
  const request = indexedDB.open(DATABASE, 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore(WORKS, { autoIncrement: true }).createIndex("time", "time");
  };
  return resultOf(request);
}

/** @param {unknown} error */
function explained(error) {
  const { name, message } = error instanceof Error ? error : new Error("it gave no reason");
  if (name === "QuotaExceededError") {
    return new Error("the browser's store is full; delete some work under Open");
  }
  return new Error(`the browser does not let this page use its store (${message})`);
}

/**
 * Runs a transaction to its end. Each has its own connection, since a browser may close an idle one.
 * @template T
 * @param {IDBTransactionMode} mode @param {(works: IDBObjectStore) => Promise<T>} action
 */
async function transact(mode, action) {
  let database;
  try {
    database = await open();
    const transaction = database.transaction(WORKS, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([action(transaction.objectStore(WORKS)), committed]);
    return result;
  } catch (error) {
    throw explained(error);
  } finally {
    database?.close();
  }
}

/** @param {IDBObjectStore} works @param {number} id @returns {Promise<Kept | undefined>} */
const get = (works, id) => resultOf(works.get(id));

/** The latest first. */
export function works() {
  return transact("readonly", async (works) => {
    const listed = [];
    const request = works.index("time").openKeyCursor(null, "prev");
    for (let cursor; (cursor = await resultOf(request)); cursor.continue()) {
      listed.push({ id: cursor.primaryKey, seconds: Math.floor(Number(cursor.key) / 1000) });
    }
    return listed;
  });
}

/** @param {{id: number}} request */
export async function load({ id }) {
  const kept = await transact("readonly", (works) => get(works, id));
  return kept ? { ticket: { id, revision: kept.revision }, text: kept.text } : null;
}

/**
 * With no ticket, keeps new work. It writes nothing, and gives null, if the ticket is out of date.
 * @param {{ticket: Ticket | null, text: string}} request
 */
export function save({ ticket, text }) {
  return transact("readwrite", async (works) => {
    if (ticket && (await get(works, ticket.id))?.revision !== ticket.revision) return null;
    // Random, since ids begin again when the user clears the store.
    const [revision] = crypto.getRandomValues(new Uint32Array(1));
    /** @type {Kept} */
    const kept = { revision, time: Date.now(), text };
    return { id: await resultOf(works.put(kept, ticket?.id)), revision };
  });
}

/** @param {{id: number}} request */
async function remove({ id }) {
  await transact("readwrite", (works) => resultOf(works.delete(id)));
  return null;
}

export { remove as delete };
