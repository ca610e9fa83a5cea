// Serves web/dist from a sub-path on loopback, and visits it with Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { dist, native } from "./built.js";

const BASE = "/some/sub-path/";
// Like many plain hosts, it knows no media type for WebAssembly.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

export { dist, native };
export const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export const DESK = { viewport: { width: 1060, height: 500 } };
const LAUNCH = {
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
};

let server, browser;
const hosted = new Map();

/** Serves more files, from `folder` below the site. Gives that folder. */
export function host(folder, files) {
  for (const [name, contents] of Object.entries(files)) hosted.set(folder + name, Buffer.from(contents));
  return folder;
}

before(async () => {
  server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const name = pathname.replace(/\/$/, "/index.html").slice(BASE.length);
    const body = pathname.startsWith(BASE) && (hosted.get(name) ?? (await readFile(dist(name)).catch(() => null)));
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(body || "");
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  browser = await chromium.launch(LAUNCH);
});

after(async () => {
  await browser?.close();
  server.close();
});

export const address = (rest = "") => `http://127.0.0.1:${server.address().port}${BASE}${rest}`;

/** Unless errors are expected, the test fails on any, as it does on a request to another origin. A `profile` gets a browser of its own. */
export async function visit(test, rest, { device = { viewport: { width: 800, height: 500 } }, prepare, expectsErrors, profile } = {}) {
  const options = { serviceWorkers: "block", ...device };
  const context = await (profile ? chromium.launchPersistentContext(profile, { ...LAUNCH, ...options }) : browser.newContext(options));
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const errors = [];
  page.requested = [];
  page.said = [];
  page.on("console", (message) => message.type() === "info" && page.said.push(message.text()));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(String(error)));
  page.on("dialog", (dialog) => errors.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => page.requested.push(request.url()));
  test.after(async () => {
    await context.close();
    const foreign = page.requested.filter((url) => !url.replace("blob:", "").startsWith(new URL(address()).origin));
    assert.deepEqual([...foreign, ...(expectsErrors ? [] : errors)], []);
  });
  await prepare?.(page);
  await page.goto(address(rest));
  return page;
}

export const started = (page) => page.locator("#loading").waitFor({ state: "hidden" });

export async function play(test, rest, options) {
  const page = await visit(test, rest, options);
  await started(page);
  return page;
}

export async function picture(page) {
  return PNG.sync.read(await page.screenshot({ clip: await page.locator("canvas").boundingBox(), scale: "css" }));
}

/** Where the canvas's pixels pass `test`, as shares of its width and height. */
export async function find(page, test) {
  const { data, width, height } = await picture(page);
  const found = [];
  for (let index = 0; index < width * height; index++) {
    const [x, y] = [(index % width) / width, Math.floor(index / width) / height];
    if (test(data[index * 4], data[index * 4 + 1], data[index * 4 + 2], x, y)) found.push({ x, y });
  }
  return found;
}

export async function until(what, isSo) {
  for (const deadline = Date.now() + PATIENCE_MS; !(await isSo()); await sleep(30)) {
    assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
  }
}

export const frames = (page, count) =>
  page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);

export const green = (r, g, b) => g > 190 && r < 90 && b < 120;
export const orange = (r, g, b) => r > 240 && g > 110 && g < 150 && b < 70;
export const shows = async (page, colour, least = 100) => (await find(page, colour)).length > least;

/** The middle of its white hull. */
export async function ship(page) {
  const hull = await find(page, (r, g, b, x, y) => r + g + b === 765 && y > 0.55);
  return hull[hull.length >> 1] ?? { x: NaN, y: NaN };
}

export const ringOf = (colour) =>
  `(bullets: {"b": (colour: ${colour}, size: 12, life: 50)}, run: [Every(ticks: 10, run: [Fire(bullet: "b", shape: [Ring(12)])])])`;

export const status = (page, text) => page.locator("#status", { hasText: text }).waitFor();
export const code = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");

export async function openEditor(page) {
  await started(page);
  await page.click("#edit");
  await page.locator(".cm-line").first().waitFor();
  return page;
}

export const editor = async (test, rest = "", options = {}) => openEditor(await play(test, rest, { device: DESK, ...options }));
export const problem = (page, text) => page.locator("#problems", { hasText: text }).waitFor();
export const saved = (page) => page.locator("#saved", { hasText: /^Saved$/ }).waitFor();
export const active = (page) => page.locator("[role=tab][aria-selected=true]").getAttribute("title");
export const click = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Opens a file from the tree, through any folders that are shut. */
export async function pick(page, path) {
  const file = page.locator(`#tree [title="${path}"]`);
  for (const [depth, name] of ["Built in", ...path.split("/").slice(0, -1)].entries()) {
    const shut = page.locator(`#tree .shipped[aria-expanded=false][aria-level="${depth + 1}"][aria-label="${name}"]`);
    if ((await file.count()) === 0 && (await shut.count()) > 0) await shut.click();
  }
  await file.click();
}

export async function write(page, text) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(text);
  await page.locator("#saved", { hasText: /^Saved$|Not/ }).waitFor();
}

/** Each press waits for a few frames, as a person would. */
export async function press(page, ...keys) {
  await page.locator("canvas").focus();
  for (const key of keys) {
    await page.keyboard.press(key);
    await frames(page, 3);
  }
}

export async function drop(page, name, contents) {
  const dataTransfer = await page.evaluateHandle(([name, bytes]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, [name, [...Buffer.from(contents)]]);
  await page.dispatchEvent("canvas", "drop", { dataTransfer });
}

export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFile(await download.path());
}

/** The link and the embed of the open pattern. */
export async function share(page) {
  await page.click("#share");
  await page.locator("#link").waitFor();
  const made = { link: await page.inputValue("#link"), embed: await page.inputValue("#embed") };
  await page.keyboard.press("Escape");
  return made;
}

/** The contents of each file that the browser has stored, by its path. */
export const stored = (page) =>
  page.evaluate(async () => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open("curtainfire.1.projects"));
    const files = await answer(database.transaction("files").objectStore("files").getAll());
    database.close();
    return Object.fromEntries(files.map(({ path, contents }) => [path, contents]));
  });

/** Waits until the studio is at `tick`. */
export async function hashAt(page, tick) {
  page.said.length = 0;
  const line = () => page.said.find((said) => said.startsWith(`tick ${tick} hash`));
  await until(`tick ${tick}`, async () => (await press(page, "F8"), line()));
  return line().split(" ")[3];
}

/** The middle of what passes `test`, in the page. */
export async function middle(page, test) {
  const [found, box] = [await find(page, test), await page.locator("canvas").boundingBox()];
  const mean = (part) => found.reduce((sum, point) => sum + point[part], 0) / found.length;
  return { x: box.x + mean("x") * box.width, y: box.y + mean("y") * box.height };
}

export async function dragFrom(page, { x, y }, right, down) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await frames(page, 2);
  await page.mouse.move(x + right, y + down, { steps: 3 });
  await frames(page, 2);
  await page.mouse.up();
}

/** Gives each job to the page's worker, and the JSON that each prints. */
export const simulate = (page, jobs) =>
  page.evaluate(async (jobs) => {
    const module = await WebAssembly.compile(await (await fetch("curtainfire.wasm")).arrayBuffer());
    const [worker, results] = [new Worker("worker.js", { type: "module" }), []];
    for (const job of jobs) {
      worker.postMessage({ module, ...job });
      results.push(await new Promise((resolve) => (worker.onmessage = ({ data }) => data.progress ?? resolve(data.failure ?? JSON.parse(data.output)))));
    }
    return results;
  }, jobs);
