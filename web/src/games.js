// An author's game: finds the one that the site or the address names, opens another, and shows its title.
import { fetchFile } from "./download.js";
import { runCommand } from "./headless.js";
import { keepGame, keptGame } from "./opened-games.js";
import { canvas, describe, element, showNotice, showProgress } from "./page.js";

/** @typedef {import("./opened-games.js").Game} Game */

/** The limit on what a zip unpacks to, with room for its list of files. A larger one is not even read. */
const MAX_ZIP_BYTES = 520 * 2 ** 20;
const MAX_ERRORS_SHOWN = 6;

/** A site that was saved from a game names its zip, and plays nothing else. */
const { game: siteGame, gameBytes } = document.documentElement.dataset;
export const isSite = siteGame !== undefined;
export const siteGameBytes = Number(gameBytes ?? 0);
export const gameName = siteGame ?? new URLSearchParams(location.search).get("game") ?? undefined;

/**
 * @param {string} name
 * @param {(bytes: number) => void} onReceived
 * @returns {Promise<Game | undefined>} Nothing if this browser has not opened it.
 */
export async function findGame(name, onReceived) {
  return isSite ? { name, zip: await fetchFile(name, onReceived) } : keptGame(name).catch(() => undefined);
}

/** @param {File} file */
export const isZip = (file) => /\.zip$/i.test(file.name);

/**
 * Checks a zip, and goes to the address that plays it. What is running goes on if the zip is refused.
 * @param {WebAssembly.Module} module
 * @param {File} file
 */
export async function openGame(module, file) {
  const { name } = file;
  showProgress(0);
  try {
    if (file.size > MAX_ZIP_BYTES) throw new Error(`${name} is larger than the limit of 512 MB.`);
    // A copy, because a File only points at the disk, where it may change.
    const zip = new Blob([await file.arrayBuffer()]);
    const { failure } = await runCommand(module, ["check", `--game=${name}`], { zip });
    if (failure) throw new Error(firstErrors(failure));
    await keepGame({ name, zip }).catch(() => {
      throw new Error("The browser's storage is full or forbidden, and the page must keep a game there to play it.");
    });
    location.assign(`?${new URLSearchParams({ game: name })}`);
  } catch (error) {
    showNotice("This game cannot be opened", describe(error));
  }
  showProgress(null);
}

/** @param {string} failure */
export function firstErrors(failure) {
  const lines = failure.replace(/^curtainfire: /, "").split("\n");
  const more = lines.length - MAX_ERRORS_SHOWN;
  return [...lines.slice(0, MAX_ERRORS_SHOWN), ...(more > 0 ? [`and ${more} more`] : [])].join("\n");
}

/** @param {(file: File) => void} open Takes a game or a replay. */
export function offerToOpenFiles(open) {
  const [button, chooser] = [element("open-game", HTMLButtonElement), element("game-chooser", HTMLInputElement)];
  button.onclick = () => chooser.click();
  chooser.onchange = () => {
    const [file] = chooser.files ?? [];
    chooser.value = "";
    if (file) open(file);
  };
  button.disabled = false;
}

/**
 * @param {Game} game
 * @param {string} title
 * @param {string} author
 */
export function showGame(game, title, author) {
  document.title = element("game-title", HTMLElement).textContent = title;
  const save = element("save-site", HTMLButtonElement);
  save.onclick = async () => {
    save.disabled = true;
    try {
      await (await import("./site.js")).saveSite(game, title, author);
    } catch (error) {
      showNotice("The site could not be saved", describe(error));
    }
    save.disabled = false;
    canvas.focus();
  };
  save.disabled = false;
}
