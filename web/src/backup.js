// All that the browser keeps for the user, as one file and back. Safari erases a site's storage after seven days with no visit.
//
// The file is a zip: `backup.json`, `saves/NAME`, `replays/NAME`, and each of the editor's games in `games/NUMBER/`.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { SAVED } from "./host.js";
import { ask, download } from "./page.js";
import { faultOfPath, isMedia } from "./projects/paths.js";
import { SKETCHBOOK } from "./projects/sketchbook.js";
import { listGames, readGame, writeFiles } from "./projects/store.js";

const [INDEX, VERSION] = ["backup.json", 1];
const [MOST_FILES, MOST_BYTES] = [50_000, 1 << 30];

/** @param {import("./kept-replays.js").KeptReplays} replays */
export async function saveBackup(replays) {
  /** @type {Record<string, Uint8Array>} */
  const files = {};
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith(SAVED))) {
    files[`saves/${key.slice(SAVED.length)}`] = strToU8(localStorage.getItem(key) ?? "");
  }
  for (const [name, bytes] of replays.all()) files[`replays/${name}`] = bytes;
  const games = (await listGames()).filter((game) => !game.isDeleted);
  for (const [number, { id }] of games.entries()) {
    for (const { path, contents } of (await readGame(id))[1]) files[`games/${number}/${path}`] = typeof contents === "string" ? strToU8(contents) : contents;
  }
  files[INDEX] = strToU8(JSON.stringify({ version: VERSION, games: games.map(({ id, name }) => ({ id, name })) }));
  download(`curtainfire-${new Date().toISOString().slice(0, 10)}.backup`, new Blob([/** @type {Uint8Array<ArrayBuffer>} */ (zipSync(files))]));
}

/**
 * @param {File} file
 * @returns {Promise<{files: Record<string, Uint8Array>, games: {id: string, name: string}[]}>}
 */
async function read(file) {
  let [count, bytes, files, index] = [0, file.size, /** @type {Record<string, Uint8Array>} */ ({}), /** @type {any} */ (undefined)];
  const isTooLarge = () => count > MOST_FILES || bytes > MOST_BYTES;
  try {
    const zip = isTooLarge() ? new Uint8Array() : new Uint8Array(await file.arrayBuffer());
    files = unzipSync(zip, { filter: ({ originalSize }) => (([count, bytes] = [count + 1, bytes + originalSize]), !isTooLarge()) });
    index = JSON.parse(strFromU8(files[INDEX]));
  } catch {
    // What is wrong is said below.
  }
  if (isTooLarge()) throw new Error(`${file.name} passes the limit of 50,000 files, or of 1 GB.`);
  if (index?.version > VERSION) throw new Error(`${file.name} was made by a newer version of the game.`);
  const isGame = (/** @type {any} */ game) => typeof game?.id === "string" && typeof game.name === "string";
  if (!Array.isArray(index?.games) || !index.games.every(isGame)) throw new Error(`${file.name} is damaged, or is no backup.`);
  return { files, games: index.games };
}

/**
 * It asks before it replaces anything. A save that it replaces is kept under a name that ends in `.old1` or the next
 * that is free, and a game's file in its history. The page then reloads.
 * @param {File} file
 * @param {import("./kept-replays.js").KeptReplays} replays
 */
export async function restoreBackup(file, replays) {
  const { files, games } = await read(file);
  /** @type {(folder: string) => [string, Uint8Array<ArrayBuffer>][]} */
  const within = (folder) => Object.entries(files).flatMap(([path, bytes]) => (path.startsWith(folder) && !path.endsWith("/") ? [[path.slice(folder.length), new Uint8Array(bytes)]] : []));
  const hasSaves = within("saves/").some(([name]) => localStorage.getItem(SAVED + name) !== null);
  const shared = (await listGames()).filter(({ id }) => games.some((game) => game.id === id));
  const replaced = [...(hasSaves ? ["your settings, progress and scores"] : []), ...shared.map(({ name }) => `the files of ${name}, which stay in their History`)];
  if (replaced.length > 0 && !(await ask("Restore this backup?", `What ${file.name} holds will replace:\n${replaced.join("\n")}`, "Restore"))) return;

  for (const [number, { id, name }] of games.entries()) {
    const own = within(`games/${number}/`).filter(([path]) => id === SKETCHBOOK || !faultOfPath(path));
    await writeFiles({ id, name }, own.map(([path, bytes]) => ({ path, contents: isMedia(path) ? bytes : strFromU8(bytes) })), new Map());
  }
  for (const [name, bytes] of within("replays/")) if (bytes.length > 0 && !replays.read(name)) replays.write(name, bytes);
  await replays.stored;
  for (const [name, bytes] of within("saves/")) {
    const [key, text] = [SAVED + name, strFromU8(bytes)];
    const old = localStorage.getItem(key);
    let number = 1;
    while (localStorage.getItem(`${key}.old${number}`) !== null) number++;
    if (old !== null && old !== text) localStorage.setItem(`${key}.old${number}`, old);
    localStorage.setItem(key, text);
  }
  if (replays.hasFailed && within("replays/").length > 0) throw new Error(`The saves and games in ${file.name} are back, but the browser would not store its replays.`);
  location.reload();
}
