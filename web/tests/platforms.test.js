// What other browsers and devices do, acted out in Chromium; and the page offline, updated and backed up.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { decodeLink, encodeLink } from "../src/link.js";
import { readPads } from "../src/pads.js";
import { Speaker } from "../src/speaker.js";
import { dist, downloaded, drop, editor, find, frames, host, play, press, ringOf, saved, started, stored, until, write } from "./site.js";

const SMALL = { viewport: { width: 640, height: 420 } };
const saves = (page) => page.evaluate(() => Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.includes(".saved:"))));
const isPaused = async (page) => (await find(page, (r, g, b, x, y) => r > 240 && g > 190 && g < 215 && b < 125 && x > 0.3 && x < 0.5 && y > 0.4 && y < 0.52)).length > 30;

test("with no full screen, as on an iPhone, the option goes back to off, and no chooser greys out files", async (t) => {
  const deprive = () => {
    for (const name of ["fullscreenElement", "fullscreenEnabled", "exitFullscreen"]) delete Document.prototype[name];
    delete Element.prototype.requestFullscreen;
  };
  const page = await play(t, "?quality=low", { device: SMALL, prepare: (page) => page.addInitScript(deprive) });
  await press(page, "ArrowUp", "Enter", "ArrowDown", "ArrowDown", "Enter");
  await until("the option to go back", async () => (await saves(page))["curtainfire.saved:settings.ron"]?.includes("full_screen: false"));
  assert.deepEqual([await page.isVisible("#full-screen"), await page.isVisible("#message"), await page.locator("[accept]").count()], [false, false, 0]);
});

test("sound that was interrupted starts again", () => {
  const context = { state: "interrupted", resume: async () => (context.state = "running") };
  globalThis.AudioContext = function () {
    return context;
  };
  const speaker = new Speaker();
  speaker.wake();
  assert.equal(speaker.wanted(44_100), 0);
  speaker.wake();
  assert.equal(context.state, "running");
});

test("a pad with no standard mapping has the right buttons, and its triggers hold no stick", () => {
  const read = (axes, count, pressed) => {
    const pad = new DataView(new ArrayBuffer(24));
    const buttons = Array.from({ length: count }, (_, index) => ({ pressed: pressed.includes(index) }));
    Object.defineProperty(globalThis, "navigator", { configurable: true, value: { getGamepads: () => [{ connected: true, mapping: "", axes, buttons }] } });
    readPads(pad);
    return [[0, 4, 8, 12].map((at) => pad.getFloat32(at, true)), [...Array(16).keys()].filter((bit) => (pad.getUint32(16, true) >> bit) & 1)];
  };
  assert.deepEqual(read([0.5, 0, -1, 0.25, -1, 1, -1, 0], 11, [0, 7]), [[0.5, 0, 0.25, -1], [0, 7, 9, 14]]);
  assert.deepEqual(read([0, 1, -1, 0, 0, -1], 14, [1, 9, 12]), [[0, 1, 0, 0], [1, 9]]);
});

test("no link ends in a sign that a chat program would drop", async () => {
  const links = await Promise.all(Array.from({ length: 400 }, (_, index) => encodeLink(`// ${index * index}${"é".repeat(index % 7)}`)));
  const guarded = links.filter((link) => link.endsWith(".e"));
  assert.ok(guarded.length > 0 && links.every((link) => /[a-z\d]$/i.test(link)));
  assert.equal(await decodeLink(guarded[0]), await decodeLink(guarded[0].slice(0, -2)));
});

test("a new pixel ratio resizes the canvas, and a button that goes up outside it is up", async (t) => {
  const page = await play(t, "?play=stage1:1&quality=low", { device: SMALL });
  const hasShots = async () => (await find(page, (r, g, b, x, y) => r < 60 && g > 90 && b > 90 && Math.abs(x - 0.5) < 0.04 && y > 0.55 && y < 0.75)).length > 20;
  await page.mouse.move(320, 300);
  await page.mouse.down();
  await until("fire", hasShots);
  await page.mouse.move(320, 5);
  await page.mouse.up();
  await until("no fire", async () => !(await hasShots()));
  await (await page.context().newCDPSession(page)).send("Emulation.setDeviceMetricsOverride", { ...SMALL.viewport, deviceScaleFactor: 1.5, mobile: false });
  await until("the canvas", () => page.evaluate(() => document.querySelector("canvas").width === 960));
});

test("leaving full screen pauses, as Esc then never reaches the game", async (t) => {
  const page = await play(t, "?play=stage1&quality=low", { device: SMALL });
  await page.click("#full-screen");
  await until("full screen", () => page.evaluate(() => document.fullscreenElement !== null));
  await frames(page, 3);
  if (await isPaused(page)) await press(page, "Enter");
  await until("play", async () => !(await isPaused(page)));
  await page.evaluate(() => document.exitFullscreen());
  await until("the pause", () => isPaused(page));
});

test("a backup brings saves and games to another browser, and loses nothing that was there", async (t) => {
  const first = await editor(t, "?play=patterns/starter.ron&paused");
  await write(first, ringOf("Green"));
  await saved(first);
  await first.evaluate(() => localStorage.setItem("curtainfire.saved:progress.ron", '(version: 1, taught: true, reached: {"é": 1})'));
  const backup = await downloaded(first, () => first.click("#back-up"));
  assert.equal(JSON.parse(strFromU8(unzipSync(backup)["backup.json"])).version, 1);
  const [files, progress] = [await stored(first), (await saves(first))["curtainfire.saved:progress.ron"]];
  await first.close();

  const second = await play(t, "?quality=low", { device: SMALL });
  await second.evaluate(() => localStorage.setItem("curtainfire.saved:progress.ron", "mine"));
  await drop(second, "cut.backup", backup.subarray(0, 99));
  await second.locator("#message-text", { hasText: "cut.backup is damaged" }).waitFor();
  await drop(second, "a.backup", backup);
  await second.click("#message-cancel");
  assert.deepEqual([await stored(second), await saves(second)], [{}, { "curtainfire.saved:progress.ron": "mine" }]);
  await drop(second, "a.backup", backup);
  await second.locator("#message-text", { hasText: "progress and scores" }).waitFor();
  await Promise.all([second.waitForEvent("load"), second.click("#message-action")]);
  await started(second);
  assert.deepEqual([await stored(second), Object.values(files).includes(ringOf("Green"))], [files, true]);
  assert.deepEqual(await saves(second), { "curtainfire.saved:progress.ron": progress, "curtainfire.saved:progress.ron.old1": "mine" });
});

test("a backup of format 1 opens whole, and is backed up again as it was", async (t) => {
  const [page, backup] = [await play(t, "?quality=low", { device: SMALL }), readFileSync(new URL("../../tests/fixtures/page.backup", import.meta.url))];
  await Promise.all([page.waitForEvent("load"), drop(page, "page.backup", backup)]);
  await started(page);
  assert.deepEqual(await stored(page), { "patterns/starter.ron": `// é\n${ringOf("Green")}` });
  assert.deepEqual(unzipSync(await downloaded(page, () => page.click("#back-up"))), unzipSync(backup));
});

test("it can be installed, works offline after one visit, and takes an update when asked, with its saves", async (t) => {
  const page = await play(t, "?quality=low", { device: { ...SMALL, serviceWorkers: "allow" } });
  await until("the cache", () => page.evaluate(() => navigator.serviceWorker.controller !== null));
  const { installabilityErrors } = await (await page.context().newCDPSession(page)).send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  await press(page, "ArrowDown", "ArrowDown", "ArrowRight");
  const before = await saves(page);

  const text = (name) => readFileSync(dist(name), "utf8");
  const next = text("service-worker.js").replace(/"[0-9a-f]{16}"/, '"next"');
  host("", { "service-worker.js": next.replace('"curtainfire.wasm"', '"missing.wasm"') });
  await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => (installing.onstatechange = resolve));
  });
  assert.deepEqual([(await page.evaluate(() => caches.keys())).length, await page.isVisible("#update")], [1, false], "half an update is none");

  host("", { "index.html": text("index.html").replace("<title>", "<title>new "), "service-worker.js": next });
  await page.context().setOffline(true);
  await page.goto(page.url().replace("?", "?edit&"));
  await page.locator(".cm-line").first().waitFor();
  await page.context().setOffline(false);
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  assert.equal(await page.title(), "curtainfire");
  await page.click("#update");
  await until("the new version", async () => (await page.title().catch(() => "")) === "new curtainfire");
  assert.ok(before["curtainfire.saved:settings.ron"].includes("Hard"));
  assert.deepEqual(await saves(page), before);
});

test("the site has the licence of everything in it", () => {
  const licences = readFileSync(dist("licences.txt"), "utf8");
  for (const part of [/^@codemirror\/view \d/m, /^gifenc \d/m, /Matt DesLauriers/, /^miniquad \d/m, /Mozilla Public License Version 2/, /SIL OPEN FONT/]) assert.match(licences, part);
  assert.doesNotMatch(licences, /^(eslint|playwright-core|indicatif) |\(null\)|\(undefined\)/m);
});
