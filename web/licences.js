// The licences of all that a build holds, from the lock files. `node web/licences.js TARGET [CARGO-FLAG...]` prints those of a native one.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const RULE = "=".repeat(100);

/** @typedef {{name: string, version: string, licence: string, source: string, folder: string}} Part */

/** @param {string[]} path */
const read = (...path) => readFileSync(join(...path), "utf8").replaceAll("\r", "").trim();
/** @param {string[]} words */
const cargo = (...words) => execFileSync("cargo", [...words, "--locked"], { cwd: ROOT, encoding: "utf8", maxBuffer: Infinity });

/**
 * Those that are linked into the program for `target`. Macros and build scripts leave nothing of theirs in it.
 * @param {string} target
 * @param {string[]} [flags]
 * @returns {Part[]}
 */
export function crates(target, flags = []) {
  const tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}", `--target=${target}`, ...flags);
  const linked = new Set(tree.split(/\r?\n/).map((line) => line.split(" ", 2).join(" ")));
  /** @type {{name: string, version: string, license: string, source: string | null, manifest_path: string}[]} */
  const all = JSON.parse(cargo("metadata", "--format-version=1", `--filter-platform=${target}`, ...flags)).packages;
  return all
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, version, license, manifest_path }) => {
      return { name, version, licence: license, source: `https://crates.io/crates/${name}/${version}`, folder: dirname(manifest_path) };
    });
}

/**
 * The packages that these files of a bundle are from.
 * @param {string[]} inputs Paths from `web/`.
 * @returns {Part[]}
 */
export function packages(inputs) {
  /** @type {Record<string, {version: string, license: string}>} */
  const locked = JSON.parse(read(ROOT, "web", "package-lock.json")).packages;
  const bundled = Object.entries(locked).filter(([folder]) => inputs.some((input) => input.startsWith(`${folder}/`)));
  return bundled.map(([folder, { version, license }]) => {
    const name = folder.replace(/.*node_modules\//, "");
    return { name, version, licence: license, source: `https://www.npmjs.com/package/${name}`, folder: join(ROOT, "web", folder) };
  });
}

/** Each text stands once, under all that share it. @param {Part[]} parts */
export function licenceText(parts) {
  /** @type {Map<string, string[]>} */
  const users = new Map();
  for (const { name, version, licence, source, folder } of parts) {
    const files = readdirSync(folder, { withFileTypes: true }).filter((file) => file.isFile() && /^(licen[cs]e|copying|notice|unlicense)/i.test(file.name));
    const texts = files.length > 0 ? files.map((file) => read(folder, file.name)) : ["These ship no text of their licences. Each is under the one that is named beside it, whose text is elsewhere in this file."];
    for (const text of texts) users.set(text, [...(users.get(text) ?? []), `${name} ${version} (${licence}), whose source is at ${source}`]);
  }
  const own = ["curtainfire is under the MIT licence or, at your option, Apache-2.0. A game in game.zip belongs to its author.", read(ROOT, "LICENSE-MIT"), read(ROOT, "LICENSE-APACHE")];
  const others = [
    "The Rust standard library, copyright The Rust Project Contributors, is under the same two licences.\nmacroquad holds the font ProggyClean, copyright 2004, 2005 Tristan Grimmer, under the MIT licence.",
    read(ROOT, "fonts", "licences.txt"),
    ...[...users].map(([text, names]) => `${names.join("\n")}\n\n${text}`),
  ];
  return `${[own.join("\n\n"), ...others].join(`\n\n${RULE}\n`)}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) process.stdout.write(licenceText(crates(process.argv[2], process.argv.slice(3))));
