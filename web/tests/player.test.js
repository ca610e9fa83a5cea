// Sound, gamepads and saved files.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { find, frames, play, ship, shows, started, until } from "./site.js";

const BUTTONS = { a: 0, b: 1, y: 3, start: 9, up: 12, down: 13, left: 14 };
const isAmber = (r, g, b) => r > 200 && g > 150 && g < 215 && b < 125;
const isPaused = (page) => shows(page, (r, g, b, x, y) => isAmber(r, g, b) && x > 0.3 && x < 0.5 && y > 0.35 && y < 0.65, 30);
const saved = (page, name) => page.evaluate((name) => localStorage.getItem(`curtainfire.saved:${name}`), name);

const plugIn = (page) =>
  page.evaluate(() => {
    window.pad = { connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
    navigator.getGamepads = () => [null, window.pad];
  });
const lean = (page, ...axes) => page.evaluate((axes) => (window.pad.axes = axes), axes);

async function tap(page, ...names) {
  for (const name of names) {
    // For one frame, as a longer press would repeat on a slow machine.
    await page.evaluate(async (index) => {
      for (const pressed of [true, false]) {
        window.pad.buttons[index].pressed = pressed;
        await new Promise(requestAnimationFrame);
      }
      await new Promise(requestAnimationFrame);
    }, BUTTONS[name]);
  }
}

test("a pad that is plugged in late works the menus and the ship, and unplugging it pauses", async (t) => {
  const page = await play(t, "");
  await plugIn(page);
  await tap(page, "up", "a", "left");
  await until("the setting", async () => (await saved(page, "settings.ron"))?.includes("music: 7"));
  await tap(page, "b", "down", "a", "a");
  await until("the stage", async () => Math.abs((await ship(page)).x - 0.5) < 0.01);

  await lean(page, 0.15, -0.1, 0, 0);
  await frames(page, 20);
  assert.ok(Math.abs((await ship(page)).x - 0.5) < 0.01, "a stick at rest is within the dead zone");
  await lean(page, -1, 0, 0, 0);
  await until("the ship to go left", async () => (await ship(page)).x < 0.4);
  await lean(page, 0, 0, 0, 0);
  await tap(page, "start");
  await until("the pause", () => isPaused(page));
  await tap(page, "b");
  await until("play", async () => !(await isPaused(page)));
  await page.evaluate(() => (window.pad = null));
  await until("the pause", () => isPaused(page));
});

test("the right stick aims in the horde", async (t) => {
  const page = await play(t, "?play=horde");
  await plugIn(page);
  for (const side of [-1, 1]) {
    await lean(page, 0, 0, side, 0);
    const isShot = (r, g, b, x, y) => r < 60 && g > 65 && b > 95 && (x - 0.5) * side > 0.03 && Math.abs(y - 0.5) < 0.2;
    await until("fire on that side", async () => (await find(page, isShot)).length > 40);
  }
});

test("a pad rerolls the horde's cards, moves among them and takes one", async (t) => {
  const page = await play(t, "?play=horde&seed=1&quality=low");
  await plugIn(page);
  const amberIn = (left, right, top, bottom) => find(page, (r, g, b, x, y) => isAmber(r, g, b) && x > left && x < right && y > top && y < bottom);
  /** How far down the border of the selected card begins. */
  const selected = async () => {
    const border = await amberIn(0.69, 0.73, 0.24, 0.8);
    return border.length > 60 ? border[0].y : undefined;
  };
  const words = async () => JSON.stringify(await find(page, (r, g, b, x, y) => b > 200 && r > 220 && x > 0.39 && x < 0.65 && y > 0.27 && y < 0.7));
  let turn = 0;
  await until("the cards", async () => (await lean(page, Math.cos((turn += 0.7)) * 0.5, Math.sin(turn) * 0.5, 0, 0), (await amberIn(0.28, 0.42, 0.17, 0.24)).length > 100));
  await lean(page, 0, 0, 0, 0);
  await until("a card to be selected", selected);
  const dealt = await words();
  await tap(page, "y");
  await until("other cards", async () => (await selected()) && (await words()) !== dealt);
  const first = await selected();
  await tap(page, "down");
  await until("the next card", async () => (await selected()) > first);
  await tap(page, "a");
  await until("play", async () => (await amberIn(0.28, 0.42, 0.17, 0.24)).length < 100);
});

test("sound starts with the first gesture, and never clips", async (t) => {
  const listen = () => {
    window.heard = { buffers: 0, peak: 0 };
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      window.heard.buffers++;
      window.heard.peak = this.buffer.getChannelData(0).reduce((peak, sample) => Math.max(peak, Math.abs(sample)), window.heard.peak);
      start.call(this, when);
    };
  };
  const page = await play(t, "", { prepare: (page) => page.addInitScript(listen) });
  await frames(page, 10);
  assert.equal(await page.evaluate(() => window.heard.buffers), 0);
  await page.keyboard.press("ArrowDown");
  await until("music", () => page.evaluate(() => window.heard.peak > 0.03 && window.heard.buffers > 20));
  assert.ok((await page.evaluate(() => window.heard.peak)) < 0.9);
});

test("with no Web Audio and no storage it says so, and plays on", async (t) => {
  const deprive = () => {
    delete window.AudioContext;
    Object.defineProperty(window, "localStorage", { get: () => JSON.parse("forbidden") });
  };
  const page = await play(t, "?play=stage1", { prepare: (page) => page.addInitScript(deprive) });
  await page.keyboard.down("ArrowLeft");
  await until("the ship to go left", async () => (await ship(page)).x < 0.4);
  assert.deepEqual([/no sound/, /cannot write/].map((message) => page.said.filter((line) => message.test(line)).length), [1, 1]);
});

test("saved files of format 1 are read, and a newer one is reported and kept", async (t) => {
  const page = await play(t, "");
  const settings = readFileSync(new URL("../../tests/fixtures/1/settings.ron", import.meta.url), "utf8").replace("true", "false");
  const files = { "settings.ron": settings, "progress.ron": "(version: 2)" };
  await page.evaluate((files) => Object.entries(files).forEach(([name, text]) => localStorage.setItem(`curtainfire.saved:${name}`, text)), files);
  await page.goto(`${page.url()}?play=stage1`);
  await started(page);
  await page.keyboard.down("q");
  await until("the rebound key to work", async () => (await ship(page)).x < 0.4);
  assert.ok(page.said.some((line) => line.includes("format version 2")));
  assert.equal(await saved(page, "progress.ron"), "(version: 2)");
});
