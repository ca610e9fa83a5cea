// Share links: `#pattern=V.DATA`, where V is the format's version and DATA is UTF-8, compressed as zlib, whose
// checksum shows up damage, in URL-safe Base64. In version 1 that is the pattern. In version 2 it is JSON: a list of
// `[path, text]`, of the pattern and then each file that it uses.

const PREFIX = "#pattern=";
const [ONE_TEXT, SEVERAL_FILES] = ["1", "2"];
export const LONGEST_DATA = 32_000;
/** A chat program takes a `_` or a `-` at the end of a link for punctuation, so this follows one. */
const END = ".e";
const LARGEST_PATTERN = 128_000;
/** A pattern, and as many files as the game lets it use. */
const MOST_FILES = 33;
const LONGEST_PATH = 200;

/** The files of a link go in this folder, or in a numbered one. The game gives them tighter limits. */
export const LINK_FOLDER = "links/shared";

/** @typedef {import("./main.js").Pattern} Pattern */

/** Its message is for the user. */
export class LinkError extends Error {}

/** In its URL-safe alphabet, with no padding. @param {Uint8Array} bytes */
export function toBase64(bytes) {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} data */
export function fromBase64(data) {
  return Uint8Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
}

/**
 * Where the pattern of a link with no other files goes.
 * @param {string} text
 */
export function linkPath(text) {
  // RON never starts with an angle bracket, and XML always does.
  return `${LINK_FOLDER}.${text.trimStart().startsWith("<") ? "xml" : "ron"}`;
}

/** @param {string} fragment */
export function isLink(fragment) {
  return fragment.startsWith(PREFIX);
}

/**
 * Whether a file at `path` stays in its link's folder, and is a pattern there. The game knows an asset by its folder.
 * @param {string} path
 */
function isPatternPath(path) {
  const isPlain = (/** @type {string} */ part) => !["", ".", "..", "assets"].includes(part);
  return path.length <= LONGEST_PATH && !/[\\\p{Cc}\p{Cs}]/u.test(path) && path.split("/").every(isPlain);
}

/**
 * @param {string} json
 * @returns {Pattern[]}
 */
function parseFiles(json) {
  const list = JSON.parse(json);
  const isFile = (/** @type {unknown} */ file) =>
    Array.isArray(file) && file.length === 2 && file.every((part) => typeof part === "string") && isPatternPath(file[0]);
  if (!Array.isArray(list) || list.length === 0 || list.length > MOST_FILES || !list.every(isFile) || new Map(list).size < list.length) {
    throw new SyntaxError("this is no list of files");
  }
  return list.map(([path, text]) => ({ path, text }));
}

/**
 * @param {string | Pattern[]} contents A pattern's text, or a pattern and then the files that it uses.
 * @returns {Promise<string>} The fragment, with its `#`.
 */
export async function encodeLink(contents) {
  const isText = typeof contents === "string";
  const misplaced = isText ? undefined : contents.find(({ path }) => !isPatternPath(path));
  if (misplaced) throw new LinkError(`A link cannot hold a file with the path ${misplaced.path}.`);
  const plain = new Blob([isText ? contents : JSON.stringify(contents.map(({ path, text }) => [path, text]))]);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const data = toBase64(new Uint8Array(packed));
  if (plain.size > LARGEST_PATTERN || data.length > LONGEST_DATA) {
    throw new LinkError("This pattern is too large for a link. Download it and send the file instead.");
  }
  return `${PREFIX}${isText ? ONE_TEXT : SEVERAL_FILES}.${data}${/[_-]$/.test(data) ? END : ""}`;
}

/**
 * @param {string} fragment
 * @returns {Promise<string | Pattern[]>} What `encodeLink` was given.
 */
export async function decodeLink(fragment) {
  const damaged = new LinkError("The link is damaged. It may have been cut short when it was copied.");
  const oversized = new LinkError("The pattern in the link is larger than a link may hold.");
  const [, version, data] = /^(\d+)\.(.*?)(?:\.e)?$/.exec(fragment.slice(PREFIX.length)) ?? [];
  if (version === undefined) throw damaged;
  if (version !== ONE_TEXT && version !== SEVERAL_FILES) throw new LinkError("The link was made by a newer version of the game.");
  if (data.length > LONGEST_DATA) throw oversized;

  let size = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} A short link can unpack to a thousand times its length. */
  const limit = new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > LARGEST_PATTERN) stream.error(oversized);
      else stream.enqueue(chunk);
    },
  });
  try {
    const plain = new Blob([fromBase64(data)]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    const text = new TextDecoder("utf-8", { fatal: true }).decode(await new Response(plain).arrayBuffer());
    return version === ONE_TEXT ? text : parseFiles(text);
  } catch {
    throw size > LARGEST_PATTERN ? oversized : damaged;
  }
}
