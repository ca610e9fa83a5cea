// The replays that the game keeps. It asks for them within a frame, so all are read from IndexedDB before it starts.
import { answerTo, commit } from "./indexed-db.js";

/** The 1 is the format's version. Each replay also holds its own. */
const DATABASE = "curtainfire.1.replays";
const STORE = "replays";

export class KeptReplays {
  /** By the folder of a game's saves, and then a name. @type {Map<string, Uint8Array>} */
  #files = new Map();
  /** With none, they last only as long as the page. @type {IDBDatabase | undefined} */
  #database;
  #hasFailed = false;
  /** Settles when the last change has been stored, or has failed. @type {Promise<unknown>} */
  stored = Promise.resolve();

  static async open() {
    const kept = new KeptReplays();
    try {
      const request = indexedDB.open(DATABASE);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
      const database = await answerTo(request);
      const store = database.transaction(STORE).objectStore(STORE);
      const [names, files] = await Promise.all([answerTo(store.getAllKeys()), answerTo(store.getAll())]);
      [kept.#database, kept.#files] = [database, new Map(names.map((name, index) => [String(name), files[index]]))];
    } catch {
      kept.#hasFailed = true;
    }
    return kept;
  }

  /** @param {(store: IDBObjectStore) => unknown} change */
  #store(change) {
    try {
      const transaction = this.#database?.transaction(STORE, "readwrite");
      if (transaction) this.stored = commit(transaction, () => void change(transaction.objectStore(STORE))).catch(() => (this.#hasFailed = true));
    } catch {
      this.#hasFailed = true;
    }
  }

  get hasFailed() {
    return this.#hasFailed;
  }

  all() {
    return this.#files.entries();
  }

  /** @param {string} folder Empty, or ending in a slash. */
  namesIn(folder) {
    const within = [...this.#files.keys()].filter((path) => path.startsWith(folder)).map((path) => path.slice(folder.length));
    return within.filter((name) => !name.includes("/"));
  }

  /** @param {string} path */
  read(path) {
    return this.#files.get(path);
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   * @returns {boolean} False once a write has failed, which is known only later.
   */
  write(path, bytes) {
    this.#files.set(path, bytes);
    this.#store((store) => store.put(bytes, path));
    return !this.#hasFailed;
  }

  /**
   * @param {string} path
   * @param {Uint8Array} more
   */
  add(path, more) {
    const before = this.#files.get(path);
    if (!before) return false;
    const bytes = new Uint8Array(before.length + more.length);
    bytes.set(before);
    bytes.set(more, before.length);
    return this.write(path, bytes);
  }

  /** @param {string} path */
  delete(path) {
    this.#files.delete(path);
    this.#store((store) => store.delete(path));
  }
}
