// Starts the page: reads its address, downloads the program, and runs it in the canvas or in a worker.
import { copyText } from "./clipboard.js";
import { downloadLoader, downloadProgram } from "./download.js";
import { readLink, withEditor } from "./editing.js";
import { embedded, isEmbedded, prepareEmbed } from "./embed.js";
import { findGame, gameName, isSite, isZip, offerToOpenFiles, openGame, showGame, siteGameBytes } from "./games.js";
import { runCommand } from "./headless.js";
import { Host } from "./host.js";
import { KeptReplays } from "./kept-replays.js";
import { isLink } from "./link.js";
import { keepForOffline } from "./offline.js";
import { canvas, describe, element, showFailure, showNotice, showProgress } from "./page.js";
import { openSketchbook } from "./projects/sketchbook.js";
import { parseQuery } from "./query.js";
import { isReplay, replayListener, watchFile, watchLinks } from "./replays.js";
import { hasWebGl, startGame, stopGame } from "./window.js";

/** @typedef {{path: string, text: string}} Pattern */
/** @typedef {import("./opened-games.js").Game} Game */

/**
 * What the page puts around the game in the canvas.
 * @typedef {object} Player
 * @property {Host} host
 * @property {() => void} [onStarted]
 * @property {(files: File[]) => unknown} openFiles Takes dropped files.
 * @property {() => boolean} [takesZips] Whether it also takes a zip, which would otherwise be played.
 */

/**
 * @param {WebAssembly.Module} module
 * @param {string[]} commandLine
 * @param {Game | undefined} game
 */
async function runHeadless(module, commandLine, game) {
  showProgress(0);
  try {
    const { output, failure } = await runCommand(module, commandLine, { zip: game?.zip, onProgress: showProgress });
    showProgress(null);
    Object.assign(element("result", HTMLPreElement), { textContent: output ?? failure, hidden: false });
  } catch (error) {
    showFailure("The game could not be downloaded", describe(error));
  }
}

/**
 * @param {Game} game
 * @param {string[]} commandLine
 * @param {import("./host.js").Listener} listener
 * @returns {Promise<Player>}
 */
async function withGame(game, commandLine, listener) {
  const host = new Host(commandLine, {
    ...listener,
    title: (title, author) => showGame(game, title, author),
    edit: (path, text) => host.sendFile(path, text),
  });
  host.sendGame(new Uint8Array(await game.zip.arrayBuffer()));
  const why = "A game is one .zip, which `curtainfire pack` or the editor writes.";
  return { host, openFiles: () => showNotice("This file is no game", why) };
}

/**
 * @param {(backups: typeof import("./backup.js")) => Promise<unknown>} work
 * @param {string} failure
 */
function withBackups(work, failure) {
  import("./backup.js").then(work).catch((error) => showNotice(failure, describe(error)));
}

/**
 * @param {WebAssembly.Module} module
 * @param {(listener: import("./host.js").Listener) => Player | Promise<Player>} makePlayer
 */
async function runWindow(module, makePlayer) {
  let isRunning = false;
  /** @type {import("./host.js").Listener} */
  const listener = {
    message: (line) => console.info(line),
    download: (name, frames) =>
      import("./pictures.js")
        .then(({ savePictures }) => savePictures(name, frames))
        .catch((error) => showNotice("The picture could not be saved", describe(error))),
    copy: copyText,
    ...replayListener,
    failure: (text) => {
      stopGame();
      showFailure(isRunning ? "The game has stopped" : "This address cannot be played", text, isRunning);
    },
  };
  const player = await makePlayer(listener);
  if (!isEmbedded) player.host.replays = await KeptReplays.open();
  watchLinks(player.host);
  isRunning = await startGame(player.host, module);
  if (!isRunning) return;
  requestAnimationFrame(() => showProgress(null));
  player.onStarted?.();

  /** Gives whether it is a replay or a backup, which any page opens. @param {File} file */
  const openOwn = (file) => {
    const isBackup = /\.backup$/i.test(file.name);
    if (isReplay(file)) watchFile(player.host, file);
    if (isBackup) withBackups(({ restoreBackup }) => restoreBackup(file, player.host.replays), "The backup could not be restored");
    return isBackup || isReplay(file);
  };
  // These replace the loader's own handling of dropped files.
  window.ondrop = null;
  /** @param {DragEvent} event */
  const openDropped = async (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    const zip = files.find(isZip);
    if (!files.some(openOwn) && !isSite) await (zip && !player.takesZips?.() ? openGame(module, zip) : player.openFiles(files));
  };
  window.addEventListener("drop", openDropped, true);
  const refuse = () => showNotice("This file cannot be opened", "This site takes a .replay or a .backup.");
  offerToOpenFiles((file) => openOwn(file) || (isSite ? refuse() : openGame(module, file)));
  const backUp = () => withBackups(({ saveBackup }) => saveBackup(player.host.replays), "The backup could not be made");
  Object.assign(element("back-up", HTMLButtonElement), { onclick: backUp, disabled: false });
  if (!isSite && !isEmbedded) keepForOffline();

  const fullScreen = element("full-screen", HTMLButtonElement);
  fullScreen.onclick = async () => {
    await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
    canvas.focus();
  };
  fullScreen.hidden = !document.fullscreenEnabled;
  fullScreen.disabled = false;
}

async function start() {
  document.body.classList.toggle("own-game", gameName !== undefined);
  if (isEmbedded) prepareEmbed();
  const isHeadless = !isLink(location.hash) && parseQuery(location.search).isHeadless;
  if (!isHeadless && !hasWebGl()) {
    return showFailure("WebGL is not available", "The game draws with WebGL, which this browser lacks or has turned off.");
  }
  let module, game, sketchbook;
  let received = 0;
  const onReceived = (/** @type {number} */ bytes) => showProgress((received += bytes) / (PROGRAM_BYTES + siteGameBytes));
  try {
    const found = gameName === undefined ? undefined : findGame(gameName, onReceived);
    const stored = gameName === undefined && !isEmbedded && !isHeadless ? openSketchbook() : undefined;
    [module, game, sketchbook] = await Promise.all([downloadProgram(onReceived), found, stored, isHeadless || downloadLoader()]);
  } catch (error) {
    const cause = error instanceof WebAssembly.CompileError ? "It is damaged, or this browser lacks WebAssembly SIMD.\n" : "";
    return showFailure("The game could not be downloaded", cause + describe(error));
  }
  if (gameName !== undefined && !game) {
    const how = "An address does not carry a game. Get its zip, and choose Open.";
    return showFailure("This game is not here", `${gameName} has not been opened in this browser. ${how}`, false);
  }
  const linked = game ? [] : await readLink(sketchbook);
  const { commandLine, ...query } = parseQuery(location.search, linked[0]?.path, gameName);
  if (query.isHeadless) return runHeadless(module, commandLine, game);
  if (game) return runWindow(module, (listener) => withGame(game, commandLine, listener));
  if (!sketchbook) return runWindow(module, (listener) => embedded(commandLine, listener, linked));
  return runWindow(module, (listener) => withEditor(module, commandLine, listener, sketchbook, linked[0]?.path));
}

/** @param {unknown} error */
function crash(error) {
  stopGame();
  showFailure("The game has stopped", `It met an error that it cannot go on from: ${describe(error)}`);
}

// A notice from the browser, such as of a ResizeObserver's loop, carries no error.
window.addEventListener("error", ({ error }) => error && crash(error));
start().catch(crash);
