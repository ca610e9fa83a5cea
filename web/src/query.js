// Turns the query string into the command line.

const SHARED = ["layout", "count", "threads", "simd", "broadphase", "pad", "seed", "ticks", "difficulty", "ship", "style"];
/** For each command, its options that take a value, and its switches. Other words, such as a tracker's, are ignored. */
const COMMANDS = {
  sim: { values: [], switches: ["still"] },
  bench: { values: ["repeats", "warmup", "budget"], switches: ["floor", "bomb"] },
  play: { values: ["quality", "at", "health"], switches: ["autopilot", "overlay", "studio", "paused"] },
};

/**
 * @param {string} query
 * @param {string} [file] A file to play, whatever the query says.
 * @param {string} [game] The name of the zip that the page will send.
 * @returns {{commandLine: string[], isHeadless: boolean}}
 */
export function parseQuery(query, file, game) {
  const words = new URLSearchParams(query);
  if (file) {
    for (const command of Object.keys(COMMANDS)) words.delete(command);
    words.set("play", file);
  }
  if (words.has("embed")) words.set("mute", "");
  const [command, own] = Object.entries(COMMANDS).find(([name]) => words.has(name)) ?? ["", { values: [], switches: [] }];
  const isOn = (/** @type {string} */ name) => !["0", "false", "off", null].includes(words.get(name));
  const flags = [
    ...[...SHARED, ...own.values].filter((name) => words.has(name)).map((name) => `--${name}=${words.get(name)}`),
    ...["clump", "mute", ...own.switches].filter(isOn).map((name) => `--${name}`),
    ...(game === undefined ? [] : [`--game=${game}`]),
    ...(command === "play" && words.has("embed") ? ["--bare"] : []),
    ...(command === "bench" ? ["--json"] : []),
  ];
  return {
    commandLine: command ? [command, ...flags, "--", words.get(command) ?? ""] : flags,
    isHeadless: command === "sim" || command === "bench",
  };
}
