// The page's side of src/platform/web.rs: arguments and files go in; output and messages come out.

const [ARGUMENTS, FILES] = [0, 1];
const [OUTPUT, MESSAGE] = [0, 1];

/**
 * @typedef {object} Listener
 * @property {(text: string) => void} [output] Standard output.
 * @property {(line: string) => void} [message] A line of standard error.
 * @property {(text: string) => void} failure Why the game has ended.
 * @property {(share: number) => void} [progress]
 */

export class Host {
  isAway = false;
  /** @type {Uint8Array[][]} */
  #inboxes = [[], []];
  #listener;

  /**
   * @param {string[]} commandLine
   * @param {Listener} listener
   */
  constructor(commandLine, listener) {
    this.#inboxes[ARGUMENTS] = ["curtainfire", ...commandLine].map((word) => new TextEncoder().encode(word));
    this.#listener = listener;
  }

  /**
   * The game takes it at its next frame. An earlier file that it has not taken is dropped.
   * @param {string} path
   * @param {string} text
   */
  sendFile(path, text) {
    this.#inboxes[FILES] = [path, text].map((part) => new TextEncoder().encode(part));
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
      show_progress: (/** @type {number} */ share) => this.#listener.progress?.(share),
      next_length: (/** @type {number} */ inbox) => this.#inboxes[inbox][0]?.length ?? -1,
      take_next: (/** @type {number} */ inbox, /** @type {number} */ address) =>
        new Uint8Array(game.memory.buffer).set(this.#inboxes[inbox].shift() ?? [], address >>> 0),
      post: (/** @type {number} */ outbox, /** @type {number} */ address, /** @type {number} */ length) => {
        const text = decoder.decode(new Uint8Array(game.memory.buffer, address >>> 0, length));
        if (outbox === OUTPUT) this.#listener.output?.(text);
        else if (outbox === MESSAGE) this.#listener.message?.(text);
        else this.#listener.failure(text);
      },
    };
    const instance = await WebAssembly.instantiate(module, { env, page });
    const game = /** @type {GameExports} */ (/** @type {unknown} */ (instance.exports));
    return game;
  }
}
