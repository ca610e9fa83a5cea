// Saves a game as a static site, made of this site's own files. It is fetched only when one is saved.
import { strToU8, zipSync } from "fflate";
import { fetchFile } from "./download.js";
import { download } from "./page.js";
import { GAME_ZIP } from "./projects/paths.js";

/**
 * The page's own HTML, under the game's name. The title and the author go in as text, and the browser escapes them.
 * @param {string} html
 * @param {{title: string, author: string, bytes: number}} game
 */
function pageFor(html, { title, author, bytes }) {
  const page = new DOMParser().parseFromString(html, "text/html");
  Object.assign(page.documentElement.dataset, { game: GAME_ZIP, gameBytes: String(bytes) });
  page.title = title;
  // These name curtainfire itself.
  page.querySelectorAll("link[rel=manifest], link[rel=apple-touch-icon]").forEach((link) => link.remove());
  page.querySelector("meta[name=description]")?.setAttribute("content", author ? `${title}, by ${author}` : title);
  // The header's name is no longer a link, because a host such as itch.io serves nothing at "./".
  for (const name of page.querySelectorAll(".name")) {
    name.replaceWith(Object.assign(page.createElement("p"), { className: "name", dir: "auto", textContent: title }));
  }
  return `<!doctype html>\n${page.documentElement.outerHTML}\n`;
}

/**
 * @param {import("./opened-games.js").Game} game
 * @param {string} title
 * @param {string} author
 */
export async function saveSite({ name, zip }, title, author) {
  const text = async (/** @type {string} */ name) => (await fetchFile(name)).text();
  const bytes = async (/** @type {Blob} */ blob) => new Uint8Array(await blob.arrayBuffer());
  /** @type {string[]} */
  const names = JSON.parse(await text("site.json"));
  const files = await Promise.all(names.map(async (name) => [name, await bytes(await fetchFile(name))]));
  const site = zipSync({
    "index.html": strToU8(pageFor(await text("index.html"), { title, author, bytes: zip.size })),
    [GAME_ZIP]: [await bytes(zip), { level: 0 }],
    ...Object.fromEntries(files),
  });
  const contents = /** @type {Uint8Array<ArrayBuffer>} */ (site);
  download(`${name.replace(/\.zip$/i, "")}-site.zip`, new Blob([contents], { type: "application/zip" }));
}
