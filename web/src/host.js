// The page's side of src/platform/web/host.rs: arguments and files go in; output and messages come out.

import { KeptReplays } from "./kept-replays.js";
import { keyCap } from "./key-caps.js";
import { readPads } from "./pads.js";
import { Speaker } from "./speaker.js";

const [ARGUMENTS, FILES, LOADED, GAME, REQUESTS, REPLAYS] = Array(6).keys();
const [OUTPUT, MESSAGE, FAILURE, LOAD, STORE, SHOW, EDIT, DOWNLOAD, COPY, LOAD_DRAFT, USED, TITLE, PROBLEMS, VIEW] = Array(14).keys();
const [LIST_REPLAYS, LOAD_REPLAY, DELETE_REPLAY, STORE_REPLAY, ADD_TO_REPLAY, SAVE_FILE, COPY_REPLAY_LINK] = Array.from(Array(7).keys(), (index) => VIEW + 1 + index);
/** Each saved file holds its own format's version. */
export const SAVED = "curtainfire.saved:";

/** @typedef {import("./projects/store.js").Contents} Contents */
/** @typedef {{line: number, column: number}} Place Both count characters, from 1. */
/** @typedef {{file: string, range: {start: Place, end: Place}, severity: "error" | "warning", cause: string}} Problem */

const bytesOf = (/** @type {Contents} */ contents) => (typeof contents === "string" ? new TextEncoder().encode(contents) : contents);

/**
 * @typedef {object} Listener
 * @property {(text: string) => void} [output] Standard output.
 * @property {(line: string) => void} [message] A line of standard error.
 * @property {(text: string) => void} failure Why the game has ended.
 * @property {(share: number) => void} [progress]
 * @property {(path: string, place?: number[]) => void} [show] The player has opened a file in the studio, or points to its line and column.
 * @property {(path: string, text: string) => void} [edit] A slider or a drag has changed a file.
 * @property {(problems: Problem[]) => void} [problems] All that the editor should now show.
 * @property {(name: string, frames: import("./pictures.js").Frame[]) => void} [download]
 * @property {(name: string, bytes: Uint8Array<ArrayBuffer>) => void} [saveFile]
 * @property {(replay: Uint8Array) => boolean} [copyReplayLink] Gives whether it fits in one.
 * @property {(text: string) => void} [copy] Text for the clipboard.
 * @property {(path: string) => string | undefined} [draft] Gives the user's text of a file that a pattern uses.
 * @property {(title: string, author: string) => void} [title] An author's game has been opened.
 */

export class Host {
  isAway = false;
  /** Whether a game is being played, which opening a pattern would end. */
  isInRun = false;
  /** What the game has of each file, or will have by its next frame. @type {Map<string, Contents>} */
  sentFiles = new Map();
  /** The studio's file, and the query string that gives the same view of it. */
  view = { path: "", query: "" };
  /** For each pattern, the text of each file that it has used. @type {Map<string, Map<string, string>>} */
  usedFiles = new Map();
  speaker = new Speaker();
  replays = new KeptReplays();
  /** @type {Uint8Array[][]} */
  #inboxes = [[], [], [], [], [], []];
  /** The files that are yet to go into their inbox. @type {Map<string, Contents>} */
  #waiting = new Map();
  /** Whether the game has taken a request in the frame that is running. */
  #isAnswering = false;
  #listener;
  /** @type {import("./pictures.js").Frame[]} */
  #frames = [];

  /**
   * @param {string[]} commandLine
   * @param {Listener} listener
   */
  constructor(commandLine, listener) {
    this.#inboxes[ARGUMENTS] = ["curtainfire", ...commandLine].map(bytesOf);
    this.#listener = listener;
  }

  /** @param {Uint8Array} zip What `--game` names. Send it before the program starts. */
  sendGame(zip) {
    this.#inboxes[GAME] = [zip];
  }

  /**
   * The game takes it at its next frame.
   * @param {string} path
   * @param {Contents} contents
   */
  sendFile(path, contents) {
    this.sentFiles.set(path, contents);
    this.#waiting.set(path, contents);
  }

  /** @param {string} request See `take_editor_requests` in src/platform/web/editor.rs. */
  ask(request) {
    this.#inboxes[REQUESTS].push(bytesOf(request));
  }

  /**
   * @param {Uint8Array} replay
   * @param {boolean} isFromLink
   */
  watch(replay, isFromLink) {
    this.#inboxes[REPLAYS].push(replay);
    this.ask(isFromLink ? "watch link" : "watch file");
  }

  /** The game forgets its files, and starts again with those that are sent before its next frame. @param {boolean} isOwnGame */
  reopen(isOwnGame) {
    [this.sentFiles, this.#waiting, this.#inboxes[REQUESTS], this.#inboxes[REPLAYS]] = [new Map(), new Map(), [], []];
    this.ask(isOwnGame ? "open game" : "open shipped");
  }

  /** @param {number} inbox */
  #nextLength(inbox) {
    if (inbox === FILES && this.#inboxes[FILES].length === 0) {
      this.#inboxes[FILES] = [...this.#waiting].flat().map(bytesOf);
      this.#waiting.clear();
    }
    if (inbox === REQUESTS && this.#inboxes[REQUESTS].length > 0) {
      this.#isAnswering = true;
      queueMicrotask(() => (this.#isAnswering = false));
    }
    return this.#inboxes[inbox][0]?.length ?? -1;
  }

  /**
   * @param {number} outbox
   * @param {string} text
   * @returns {boolean} Whether it could be done.
   */
  #take(outbox, text) {
    if (outbox === OUTPUT) this.#listener.output?.(text);
    if (outbox === MESSAGE) this.#listener.message?.(text);
    if (outbox === FAILURE) this.#listener.failure(text);
    if (outbox === DOWNLOAD) this.#listener.download?.(text, this.#frames.splice(0));
    if (outbox === COPY) this.#listener.copy?.(text);
    const [name] = text.split("\n", 1);
    const rest = text.slice(name.length + 1);
    if (outbox === PROBLEMS) this.#listener.problems?.(JSON.parse(text));
    if (outbox === VIEW) this.view = { path: name, query: rest };
    if (outbox === SHOW && !this.#isAnswering) this.#listener.show?.(name, rest ? rest.split(":").map(Number) : undefined);
    if (outbox === EDIT) this.#listener.edit?.(name, rest);
    if (outbox === TITLE) this.#listener.title?.(name, rest);
    if (outbox === USED) {
      const [path] = rest.split("\n", 1);
      this.usedFiles.set(name, (this.usedFiles.get(name) ?? new Map()).set(path, rest.slice(path.length + 1)));
    }
    if (outbox === LOAD_DRAFT) {
      const draft = this.#listener.draft?.(text);
      if (draft !== undefined) this.#inboxes[LOADED] = [bytesOf(draft)];
      return draft !== undefined;
    }
    try {
      const stored = outbox === LOAD ? localStorage.getItem(SAVED + name) : null;
      if (stored !== null) this.#inboxes[LOADED] = [bytesOf(stored)];
      if (outbox === STORE) localStorage.setItem(SAVED + name, rest);
      return true;
    } catch {
      return false;
    }
  }

  /**
   * @param {number} outbox One of those for replays.
   * @param {Uint8Array<ArrayBuffer>} message A name, and perhaps a line feed and bytes.
   * @returns {boolean} Whether it could be done.
   */
  #takeReplay(outbox, message) {
    const end = message.includes(10) ? message.indexOf(10) : message.length;
    const [name, bytes] = [new TextDecoder().decode(message.subarray(0, end)), message.slice(end + 1)];
    if (outbox === LIST_REPLAYS) this.#inboxes[LOADED] = [bytesOf(this.replays.namesIn(name).join("\n"))];
    if (outbox === LOAD_REPLAY) this.#inboxes[LOADED] = [this.replays.read(name) ?? []].flat();
    if (outbox === DELETE_REPLAY) this.replays.delete(name);
    if (outbox === STORE_REPLAY) return this.replays.write(name, bytes);
    if (outbox === ADD_TO_REPLAY) return this.replays.add(name, bytes);
    if (outbox === SAVE_FILE) this.#listener.saveFile?.(name, bytes);
    return outbox !== COPY_REPLAY_LINK || Boolean(this.#listener.copyReplayLink?.(bytes));
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {WebAssembly.ModuleImports} env miniquad's imports.
   * @returns {Promise<GameExports>}
   */
  async instantiate(module, env) {
    const decoder = new TextDecoder();
    const page = {
      now: () => performance.now(),
      is_away: () => this.isAway,
      note_run: (/** @type {number} */ isInRun) => (this.isInRun = Boolean(isInRun)),
      show_progress: (/** @type {number} */ share) => this.#listener.progress?.(share),
      next_length: (/** @type {number} */ inbox) => this.#nextLength(inbox),
      take_next: (/** @type {number} */ inbox, /** @type {number} */ address) => {
        new Uint8Array(game.memory.buffer).set(this.#inboxes[inbox].shift() ?? [], address >>> 0);
      },
      post: (/** @type {number} */ outbox, /** @type {number} */ address, /** @type {number} */ length) => {
        const message = new Uint8Array(game.memory.buffer, address >>> 0, length);
        return outbox >= LIST_REPLAYS ? this.#takeReplay(outbox, message) : this.#take(outbox, decoder.decode(message));
      },
      full_screen: () => Boolean(document.fullscreenElement),
      ask_full_screen: (/** @type {number} */ isOn) => {
        // It is refused without a recent gesture, and an iPhone has none. The option then goes back to off.
        (isOn ? document.documentElement.requestFullscreen?.() : document.exitFullscreen?.())?.catch(() => {});
      },
      add_picture: (/** @type {number[]} */ ...[address, width, height, index, hundredths]) => {
        const pixels = new Uint8ClampedArray(game.memory.buffer, address >>> 0, width * height * 4).slice();
        this.#frames.splice(index, Infinity, { image: new ImageData(pixels, width, height), hundredths });
      },
      read_pads: (/** @type {number} */ address) => readPads(new DataView(game.memory.buffer, address >>> 0)),
      cap_of_key: keyCap,
      has_sound: () => "AudioContext" in globalThis,
      frames_wanted: (/** @type {number} */ rate) => this.speaker.wanted(rate),
      play_frames: (/** @type {number} */ address, /** @type {number} */ count, /** @type {number} */ rate) =>
        this.speaker.play(new Float32Array(game.memory.buffer, address >>> 0, count * 2), rate),
    };
    const instance = await WebAssembly.instantiate(module, { env, page });
    const game = /** @type {GameExports} */ (/** @type {unknown} */ (instance.exports));
    return game;
  }
}
