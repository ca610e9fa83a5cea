import assert from "node:assert/strict";
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { encodeLink } from "../src/link.js";
import { code, downloaded, drop, frames, green, hashAt, middle, native, orange, play, press, problem, shows, until } from "./site.js";

const WIDE = { viewport: { width: 1100, height: 560 } };
const pattern = (colour, x) => `// Kept as it is.
(
    params: { "x": ${x} /* px */ },
    bullets: {"mark": (colour: ${colour}, size: 14, speed: 0)},
    run: [
        Fire(bullet: "mark", shape: [Offset("x", 80)]),
    ],
)`;

test("seeking back and forth gives the native binary's hashes", async (t) => {
  const path = "patterns/gallery/dandelion.xml";
  const page = await play(t, `?play=${path}`, { device: WIDE });
  const expected = (tick) => JSON.parse(native("sim", path, "--still", `--ticks=${tick}`)).hash;
  await press(page, "Space");
  const box = await page.locator("canvas").boundingBox();
  const ruler = box.y + box.height - 54;
  await page.mouse.move(box.x + box.width / 4, ruler);
  await page.mouse.down();
  await frames(page, 3);
  await page.mouse.move(box.x + box.width - 2, ruler, { steps: 3 });
  await frames(page, 3);
  await page.mouse.up();
  assert.equal(await hashAt(page, 1800), expected(1800));
  await press(page, "Home", "e", "e", "Period");
  assert.equal(await hashAt(page, 121), expected(121));
});

test("a bullet leads to its line, a slider changes the text, and an edit keeps the tick", async (t) => {
  const page = await play(t, await encodeLink(pattern("Green", 40)), { device: WIDE });
  await press(page, "Space", "Home", "e");
  await hashAt(page, 60);
  const bullet = await middle(page, green);
  await page.mouse.click(bullet.x, bullet.y);
  await until("the editor at its line", async () => (await page.locator(".cm-activeLine").allTextContents()).join().includes("Fire(bullet"));

  await press(page, "Escape");
  await frames(page, 3);
  const knob = await middle(page, (r, g) => r === 91 && g === 229);
  await page.mouse.move(knob.x, knob.y);
  await page.mouse.down();
  await page.mouse.move(0, knob.y, { steps: 3 });
  await frames(page, 3);
  await page.mouse.up();
  await until("the text to change", async () => (await code(page)) === pattern("Green", 0));

  await page.click(".cm-content");
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(pattern("Orange", 0));
  await until("the edit", () => shows(page, orange, 50));
  await hashAt(page, 60);
});

test("a PNG and a GIF are downloaded at the chosen size, and Ctrl+C saves none", async (t) => {
  const page = await play(t, await encodeLink(pattern("Green", 40)), { device: WIDE });
  const save = (key) => downloaded(page, () => press(page, key));
  await press(page, "Space", "Home", "Period", "i", "Period", "Period", "Period", "Period", "o");
  await hashAt(page, 5);
  await press(page, "Control+c", "Meta+c");
  const { data, width, height } = PNG.sync.read(await save("c"));
  assert.deepEqual([width, height, page.said.filter((line) => line.startsWith("saved")).length], [768, 896, 1]);
  await press(page, "v", "v");
  assert.ok(data.some((_, at) => at % 4 === 0 && green(data[at], data[at + 1], data[at + 2])));
  const bytes = await save("g");
  const gif = bytes.toString("latin1");
  assert.deepEqual([bytes.readUInt16LE(6), bytes.readUInt16LE(8)], [192, 224]);
  assert.ok(gif.startsWith("GIF89a") && gif.includes("NETSCAPE2.0"));
  assert.equal(gif.split("\x21\xf9\x04").length - 1, 2);
});

test("BulletML is played from a link and from a drop, and its errors are marked", async (t) => {
  const file = (speed) => `<bulletml><action label="top"><fire><speed>${speed}</speed><bullet/></fire></action></bulletml>`;
  const page = await play(t, await encodeLink(`\ufeff\n${file(0)}`));
  await until("its bullet", () => shows(page, (r, g) => r > 200 && g < 70, 5));
  await drop(page, "弾.XML", file("$oops"));
  await problem(page, "1:44: `$oops` is not");
});

test("new sizes and new letters outgrow the glyph atlas with no GL error", async (t) => {
  const page = await play(t, await encodeLink(pattern("Green", 40)), { device: WIDE });
  await press(page, "Space");
  for (let height = 400; height <= 900; height += 100) {
    await page.setViewportSize({ width: 1400, height });
    await frames(page, 3);
  }
  for (let round = 0; round < 12; round++) {
    const letters = String.fromCodePoint(...Array.from({ length: 200 }, (_, index) => 0x4e00 + round * 200 + index));
    await drop(page, "a.ron", `(run: [Fire(bullet: "${letters}")])`);
    await problem(page, letters.slice(0, 8));
    await frames(page, 2);
  }
});

test("the studio finds the route that the native solver does, and its frames go on meanwhile", async (t) => {
  const pattern = "patterns/starter.ron";
  const page = await play(t, `?play=${pattern}&paused&quality=low`, { device: { viewport: { width: 480, height: 460 } } });
  await press(page, "j");
  const [before, replay] = [page.said.length, join(mkdtempSync(join(tmpdir(), "route-")), "a.replay")];
  await frames(page, 10);
  assert.equal(page.said.length, before);
  assert.ok(JSON.parse(native("dodge", pattern, "--record", replay)).dodged);
  await until("the route", () => page.said.some((line) => line.startsWith("Dodged")));
  await press(page, ...Array(10).fill("e"));
  assert.equal(await hashAt(page, 600), JSON.parse(native("sim", replay, "--ticks", "600")).hash);
});
