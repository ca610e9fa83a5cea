// Replays on their way in and out of the page: files that are opened or dropped, downloads and links.
import { copyText } from "./clipboard.js";
import { canvas, describe, download, showNotice } from "./page.js";
import { decodeReplayLink, encodeReplayLink, isReplayLink } from "./replay-link.js";

/** The game refuses a larger file, and need see only that it is. */
const MAX_BYTES = 16 * 2 ** 20;

/** @param {File} file */
export const isReplay = (file) => /\.replay$/i.test(file.name);

/**
 * @param {import("./host.js").Host} host
 * @param {File} file
 */
export async function watchFile(host, file) {
  host.watch(new Uint8Array(await file.slice(0, MAX_BYTES + 1).arrayBuffer()), false);
  canvas.focus();
}

/** Watches the replay in the address, now and whenever that changes. @param {import("./host.js").Host} host */
export function watchLinks(host) {
  const watch = () => {
    try {
      if (isReplayLink(location.hash)) host.watch(decodeReplayLink(location.hash), true);
    } catch (error) {
      showNotice("This link cannot be opened", describe(error));
    }
  };
  window.addEventListener("hashchange", watch);
  watch();
}

/** @type {Pick<import("./host.js").Listener, "saveFile" | "copyReplayLink">} */
export const replayListener = {
  saveFile: (name, bytes) => download(name, new Blob([bytes])),
  copyReplayLink(replay) {
    const fragment = encodeReplayLink(replay);
    if (fragment) copyText(location.origin + location.pathname + fragment);
    return fragment !== undefined;
  },
};
