import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { encodeLink } from "../src/link.js";
import { NATIVE } from "./built.js";
import { PHONE, address, dist, find, frames, picture, play, ship, shows, simulate, until, visit } from "./site.js";

const EMPTY = await encodeLink("(run: [])");

const amberIn = (left, right, top, bottom) => (r, g, b, x, y) =>
  r > 200 && g > 150 && g < 215 && b < 125 && x > left && x < right && y > top && y < bottom;
const pauseMenu = amberIn(0.1, 0.7, 0.35, 0.65);

async function result(t, query) {
  const page = await visit(t, `?${query}`);
  await page.locator("#result").waitFor();
  return page.locator("#result").textContent();
}

test("at most 1.5 MB is fetched before the first frame, and the editor is no part of it", async (t) => {
  const page = await play(t, "?utm_source=elsewhere");
  const names = new Set(page.requested.map((url) => new URL(url).href.slice(address().length).split("?")[0] || "index.html"));
  const size = [...names].reduce((sum, name) => sum + gzipSync(readFileSync(dist(name))).length, 0);
  t.diagnostic(`${size} bytes gzipped`);
  assert.ok(size <= 1_500_000 && names.has("curtainfire.wasm") && ![...names].some((name) => /editor|shipped|manual/.test(name)));
  await until("the title", () => shows(page, amberIn(0, 1, 0, 0.4), 300));
});

test("keys move the ship, and F1 opens the profiler and not the browser's help", async (t) => {
  const page = await play(t, EMPTY);
  await page.keyboard.down("ArrowLeft");
  await until("the ship to go left", async () => (await ship(page)).x < 0.4);
  await page.keyboard.up("ArrowLeft");

  const profiler = (r, g, b, x, y) => x < 0.06 && y < 0.6 && Math.max(r, g, b) > 130;
  assert.equal(await shows(page, profiler, 0), false);
  await page.evaluate(() => window.addEventListener("keydown", (event) => (window.lastKey = event)));
  await page.keyboard.press("F1");
  await until("the profiler", () => shows(page, profiler));
  assert.equal(await page.evaluate(() => window.lastKey.defaultPrevented), true);
});

test("many straight bullets stay on the GPU, and are drawn from there at a low quality too", async (t) => {
  const complaints = [];
  const prepare = (page) => {
    page.on("console", (message) => /INVALID|WebGL:/.test(message.text()) && complaints.push(message.text()));
    return page.addInitScript(() => {
      const { bufferSubData } = WebGLRenderingContext.prototype;
      WebGLRenderingContext.prototype.bufferSubData = function (target, offset, data) {
        window.sent += data.byteLength;
        return bufferSubData.call(this, target, offset, data);
      };
    });
  };
  const page = await play(t, "?play=bullets&count=40000&quality=low", { prepare });
  const warm = (r, g) => r > 150 && r > g * 1.3;
  await until("the bullets", () => shows(page, warm, 10_000));
  await page.evaluate(() => (window.sent = 0));
  await frames(page, 12);
  const sent = await page.evaluate(() => window.sent);
  assert.ok(sent > 0 && sent < (12 * 40_000 * 8) / 2, `${sent} bytes`);
  assert.deepEqual([await shows(page, warm, 10_000), complaints], [true, []]);
});

test("losing focus pauses the game and releases its keys", async (t) => {
  const page = await play(t, "?play=stage1&layout=boxed&seed=7");
  await page.keyboard.down("ArrowDown");
  await until("the ship to go down", async () => (await ship(page)).y > 0.9);
  await page.keyboard.down("ArrowRight");
  await page.evaluate(() => window.dispatchEvent(new Event("blur")));
  await until("the pause menu", () => shows(page, pauseMenu, 30));
  const paused = (await picture(page)).data;
  await frames(page, 10);
  assert.ok(paused.equals((await picture(page)).data));
  await page.keyboard.press("Escape");
  await until("play to resume", async () => (await ship(page)).y > 0.9);
  await page.keyboard.down("a");
  await until("the ship to go left, with right no longer held", async () => (await ship(page)).x < 0.4);
});

test("on a phone, the menus, the ship, the bomb and the pause all work by touch", async (t) => {
  const page = await play(t, "", { device: PHONE });
  const box = await page.locator("canvas").boundingBox();
  assert.equal(await page.locator("canvas").evaluate((canvas) => canvas.width), box.width * 2);
  const at = (x, y) => ({ x: box.x + x * box.width, y: box.y + y * box.height });
  const tap = (x, y) => page.touchscreen.tap(at(x, y).x, at(x, y).y);
  const [selected] = await find(page, amberIn(0, 0.3, 0.2, 0.6));
  await tap(0.3, selected.y + 0.02);
  await frames(page, 5);
  await tap(0.5, 1 - 35 / box.height);

  const bombs = async () => (await find(page, (r, g, b, x, y) => g > 140 && r < 70 && b < 100 && y < 0.12)).length;
  await until("the stage", async () => (await bombs()) > 20 && (await ship(page)).x > 0.45);
  await until("automatic fire", () => shows(page, (r, g, b, x, y) => b > 110 && r < 70 && y > 0.3 && y < 0.55, 40));
  const fingers = await page.context().newCDPSession(page);
  await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [at(0.85, 0.3)] });
  await fingers.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [at(0.65, 0.3)] });
  await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await until("the ship to move as far as the finger did", async () => Math.abs((await ship(page)).x - 0.25) < 0.04);

  const stock = await bombs();
  await tap(0.85, 0.93);
  await until("a bomb to be spent", async () => (await bombs()) < stock * 0.8);
  await tap(0.12, 0.94);
  await until("the pause menu", () => shows(page, pauseMenu, 30));
});

test("sim gives the native binary's result for every scene, layout and gallery pattern", async (t) => {
  const stress = ["bullets", "steered", "enemies", "circles"].map((scene) => `${scene} ticks=300 count=2000`);
  const layouts = ["boxed", "pooled", "inline"].map((layout) => `stage1 ticks=1500 seed=7 layout=${layout}`);
  const others = ["combat ticks=60 count=2000", "spinners ticks=400 count=2 simd=off", "story difficulty=hard ticks=30000", "stage4 ship=firefly style=bold", "stage6:9 ship=kingfisher", "million ticks=20"];
  others.push("sleepers ticks=200 count=2000", "horde ticks=12000 difficulty=easy");
  const shipped = Object.keys(JSON.parse(readFileSync(dist("shipped.json"))));
  const gallery = shipped.filter((path) => path.includes("/gallery/")).map((path) => `${path} ticks=400`);
  const commands = [...stress, ...layouts, ...others, ...gallery].map((words) => ["sim", ...words.replaceAll(" ", " --").split(" ")]);
  const page = await visit(t, "?sim=bullets&ticks=1&count=1");
  const results = Promise.all(commands.map(async (words) => JSON.parse((await promisify(execFile)(NATIVE, words)).stdout)));
  assert.deepEqual(await simulate(page, commands.map((commandLine) => ({ commandLine }))), await results);
});

test("bench puts its JSON in the page, and a bad word gets a message", async (t) => {
  const rows = JSON.parse(await result(t, "bench=bullets&count=2000&layout=soa,boxed&ticks=20"));
  assert.deepEqual(rows.map((row) => `${row.layout} ${row.live}`), ["soa 2000", "boxed 2000"]);
  const [{ pad, threads }] = JSON.parse(await result(t, "bench=bullets&count=2000&ticks=5&pad=64&threads=8"));
  assert.deepEqual({ pad, threads }, { pad: 64, threads: 1 });
  assert.match(await result(t, "sim=<b>bulets"), /unknown scene `<b>bulets`/);
  assert.match(await result(t, "sim=bullets&layout=boxd"), /invalid value 'boxd' for '--layout[^]*similar value exists: 'boxed'/);
});

const FAILURES = {
  "WebGL is not available": { prepare: (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null)) },
  "The game could not be downloaded": { prepare: (page) => page.route("**/*.wasm", (route) => route.abort()) },
  "This address cannot be played": { query: "?play=nothing" },
  "The graphics were lost": {
    cause: () => document.querySelector("canvas").getContext("webgl").getExtension("WEBGL_lose_context").loseContext(),
  },
  // miniquad panics if a driver puts one of the game's attributes out of range.
  "The game has stopped": {
    prepare: (page) =>
      page.addInitScript(() => {
        const locate = WebGLRenderingContext.prototype.getAttribLocation;
        WebGLRenderingContext.prototype.getAttribLocation = function (program, name) {
          return name === "corner" ? 99 : locate.call(this, program, name);
        };
      }),
    text: /panicked at/,
  },
};

for (const [title, { prepare, query, cause, text }] of Object.entries(FAILURES)) {
  test(`the page says: ${title}`, async (t) => {
    const page = await (cause ? play : visit)(t, query ?? "", { prepare, expectsErrors: true });
    if (cause) await page.evaluate(cause);
    await page.locator("#message").waitFor();
    assert.match(await page.locator("#message-text").textContent(), text ?? /\w+/);
    if (!text) assert.equal(await page.locator("#message-title").textContent(), title);
  });
}
