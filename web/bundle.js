// Assembles web/dist from the compiled game, miniquad's loader and the page's sources. `build` runs it.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import * as esbuild from "esbuild";
import { zipSync } from "fflate";
import { crates, licenceText, packages } from "./licences.js";
import { writeManual } from "./manual.js";

const TARGET = "wasm32-unknown-unknown";

/** @type {{target_directory: string, packages: {name: string, manifest_path: string}[]}} */
const cargo = JSON.parse(
  execFileSync("cargo", ["metadata", "--locked", "--format-version=1", `--filter-platform=${TARGET}`], {
    encoding: "utf8",
    maxBuffer: Infinity,
  }),
);

/** @param {string} name */
function crateFolder(name) {
  const crate = cargo.packages.find((candidate) => candidate.name === name);
  if (!crate) throw new Error(`the game does not depend on ${name}`);
  return dirname(crate.manifest_path);
}

rmSync("dist", { recursive: true, force: true });
for (const file of ["index.html", "icon.svg", "icon.png", "manifest.webmanifest"]) cpSync(file, join("dist", file));

// Shrinking the game is slow, so the result is kept beside it until it is compiled again.
const [compiled, shrunk] = ["curtainfire", "shrunk"].map((name) => join(cargo.target_directory, TARGET, "web", `${name}.wasm`));
if ((statSync(shrunk, { throwIfNoEntry: false })?.mtimeMs ?? 0) < statSync(compiled).mtimeMs) {
  const features = ["simd", "bulk-memory", "nontrapping-float-to-int", "sign-ext"].map((name) => `--enable-${name}`);
  const passes = [
    // Rust puts the stack first, so the lowest addresses are reached only as it overflows.
    "--low-memory-unused",
    // Gzip looks back only 32 KB. It does best with small functions, and with a generic one's copies side by side.
    "--one-caller-inline-max-function-size=0",
    "-Oz",
    "--reorder-functions-by-name",
    "--strip-debug",
    "--strip-producers",
  ];
  execFileSync(process.execPath, ["node_modules/binaryen/bin/wasm-opt", ...features, ...passes, compiled, "-o", shrunk]);
}
cpSync(shrunk, "dist/curtainfire.wasm");

// It must stay a classic script, because its top-level names are its interface.
const loader = readFileSync(join(crateFolder("miniquad"), "js", "gl.js"), "utf8");
// It would stop the page with an alert for want of depth textures, which the game does not use and WebKit may lack.
writeFileSync("dist/gl.js", esbuild.transformSync(loader, { minify: true, define: { alert: "console.warn" } }).code);

/**
 * Every file in a folder of the repository, by its path from there.
 * @param {string} folder
 * @returns {[string, Buffer][]}
 */
function filesIn(folder) {
  const names = readdirSync(join("..", folder), { recursive: true, encoding: "utf8" }).sort();
  const files = names.filter((name) => statSync(join("..", folder, name)).isFile());
  return files.map((name) => [name.replaceAll(sep, "/"), readFileSync(join("..", folder, name))]);
}

// What only the editor fetches.
const shipped = ["patterns", "assets"].flatMap((folder) => filesIn(folder).map(([path, bytes]) => [`${folder}/${path}`, String(bytes)]));
writeFileSync("dist/shipped.json", JSON.stringify(Object.fromEntries([...shipped, ["game.ron", readFileSync("../game.ron", "utf8")]])));
for (const game of ["starter", "pollen"]) writeFileSync(`dist/${game}.zip`, zipSync(Object.fromEntries(filesIn(`examples/${game}`))));
cpSync("src/editor/editor.html", "dist/editor.html");
writeManual("dist");

/** @type {esbuild.BuildOptions} */
const options = {
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  outdir: "dist",
  entryNames: "[name]",
  define: { PROGRAM_BYTES: String(statSync("dist/curtainfire.wasm").size) },
};
const entryPoints = ["src/main.js", "src/worker.js", "src/page.css", "src/editor/editor.css"];
const { inputs, outputs } = (await esbuild.build({ ...options, entryPoints, splitting: true, metafile: true })).metafile;

/**
 * A script and all that it imports, short of the parts that only the editor and the export load.
 * @param {string} path
 * @returns {string[]}
 */
function withImports(path) {
  const isPlayed = !/editor\.js$|site\.js$/.test(outputs[path].entryPoint ?? "");
  return isPlayed ? [basename(path), ...outputs[path].imports.flatMap((imported) => withImports(imported.path))] : [];
}
const scripts = ["dist/main.js", "dist/worker.js"].flatMap(withImports);
const siteFiles = new Set(["icon.svg", "page.css", "gl.js", "curtainfire.wasm", "licences.txt", ...scripts]);
writeFileSync("dist/site.json", JSON.stringify([...siteFiles]));
writeFileSync("dist/licences.txt", licenceText([...crates(TARGET), ...packages(Object.keys(inputs))]));

// A browser takes the site again when this script changes, so it holds a hash of all the rest.
const whole = filesIn("web/dist");
const version = whole.reduce((hash, [name, bytes]) => hash.update(name).update(bytes), createHash("sha256")).digest("hex").slice(0, 16);
const define = { SITE_VERSION: JSON.stringify(version), SITE_FILES: JSON.stringify(whole.map(([name]) => name)) };
await esbuild.build({ ...options, format: "iife", entryPoints: ["src/service-worker.js"], define });

if (process.argv.includes("--serve")) {
  const server = await esbuild.context({});
  const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", port: Number(process.env.PORT ?? 8000) });
  console.log(`Serving http://127.0.0.1:${port}/`);
} else {
  console.log("Built web/dist");
}
