// The game under fingers, upright and sideways, and a run that the editor or a damaged save could cost.
import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, find, frames, play, shows, started, until } from "./site.js";

const SIDEWAYS = { ...PHONE, viewport: { width: 640, height: 360 } };
const isAmber = (r, g, b) => r > 200 && g > 150 && g < 215 && b < 125;
const saved = (page, name) => page.evaluate((name) => localStorage.getItem(`curtainfire.saved:${name}`), name);

/** Touches and pixels by their place on the canvas, in CSS pixels. */
async function onCanvas(page) {
  const { x: left, y: top, width, height } = await page.locator("canvas").boundingBox();
  const session = await page.context().newCDPSession(page);
  const touch = async (type, ...points) => {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x: left + x, y: top + y })) });
    await frames(page, 2);
  };
  const tap = async (x, y) => {
    await touch("touchStart", [x, y]);
    await touch("touchEnd");
  };
  const pixels = async (test) =>
    (await find(page, (r, g, b, x, y) => test(r, g, b, x * width, y * height))).map(({ x, y }) => ({ x: x * width, y: y * height }));
  /** The top of the amber bar beside a menu's selected row, if that is 44 pixels tall. */
  const selectedRow = async () => {
    const columns = new Map();
    const belowLogo = await pixels((r, g, b, x, y) => isAmber(r, g, b) && y > 70);
    for (const { x, y } of belowLogo) columns.set(x, [...(columns.get(x) ?? []), Math.round(y)]);
    const isUnbroken = (ys, index, length) => ys[index + length - 1] === ys[index] + length - 1;
    for (const [x, ys] of columns) {
      const index = ys.findIndex((_, index) => isUnbroken(ys, index, 43));
      if (index >= 0 && x < width / 2) return { x, y: ys[index] };
    }
    return undefined;
  };
  return { width, height, touch, tap, pixels, selectedRow };
}

for (const [way, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  test(`${way}, menus have rows for fingers, the hit circle shows, and FOCUS slows the ship`, async (t) => {
    const page = await play(t, "", { device });
    const { width, height, touch, tap, pixels, selectedRow } = await onCanvas(page);
    const story = await selectedRow();
    assert.ok(story, "the first row is 44 pixels tall");
    await tap(story.x + 60, story.y + 22);
    await frames(page, 5);
    await tap(width / 2, height - 35);

    const isHitCircle = (r, g, b, x, y) => r > 110 && r > g + 35 && r > b + 20 && y > height * 0.66 && y < height * 0.95;
    const shipX = async () => {
      const hull = await pixels((r, g, b, x, y) => r + g + b > 740 && y > height * 0.66 && Math.abs(x - width / 2) < 110);
      return hull[hull.length >> 1]?.x;
    };
    await until("the ship", async () => Math.abs((await shipX()) - width / 2) < 4);
    assert.ok((await pixels(isHitCircle)).some(({ x }) => Math.abs(x - width / 2) < 5), "the hit circle shows unfocused");
    await tap(way === "upright" ? 148 : 46, height - 40);
    await until("FOCUS to light", async () => (await pixels(isAmber)).some(({ x, y }) => x < 190 && y > height - 60));
    await touch("touchStart", [width - 100, 150]);
    await touch("touchMove", [width - 40, 150]);
    await touch("touchEnd");
    await until("the ship to go 2/4.5 of the usual 75", async () => Math.abs((await shipX()) - width / 2 - 33) < 4);
    await frames(page, 30);
    assert.ok((await shipX()) - width / 2 < 40);

    await tap(46, height - (way === "upright" ? 40 : 104));
    await until("the pause menu, with tall rows", selectedRow);
  });

  test(`${way}, the horde's stick is drawn under the thumb`, async (t) => {
    const page = await play(t, "?play=horde", { device });
    const { touch, pixels } = await onCanvas(page);
    const knob = async () => (await pixels((r, g, b, x, y) => g > 120 && r < 100 && Math.hypot(x - 110, y - 110) < 15)).length;
    assert.ok((await knob()) < 300);
    await touch("touchStart", [90, 110]);
    await touch("touchMove", [110, 110]);
    await until("the knob", async () => (await knob()) > 600);
    await touch("touchEnd");
    await until("the knob to go", async () => (await knob()) < 300);
  });

  test(`${way}, a tap takes one of the horde's cards`, async (t) => {
    const page = await play(t, "?play=horde", { device });
    const { tap, pixels } = await onCanvas(page);
    const { width, height } = await page.locator("canvas").boundingBox();
    const border = () => pixels((r, g, b, x, y) => isAmber(r, g, b) && Math.abs(x - width / 2 - 30) < 2 && y > 60 && y < height - 70);
    await until("the chosen card", async () => (await border()).length >= 6);
    const ys = (await border()).map(({ y }) => y);
    await tap(width / 2, Math.max(...ys) - 20);
    await until("the cards to go", async () => (await border()).length < 6);
  });
}

for (const [width, height] of [[360, 600], [640, 320]]) {
  test(`at ${width} by ${height}, the page's controls fit a finger and its text can be read`, async (t) => {
    const page = await play(t, "?play=patterns/gallery/dandelion.xml", { device: { ...PHONE, viewport: { width, height } } });
    await page.tap("#edit");
    await page.locator(".cm-line").first().waitFor();
    const boxes = [];
    for (const control of await page.locator("header a, button:visible, select:visible").all()) {
      const [box, name] = [await control.boundingBox(), await control.textContent()];
      assert.ok(box.width >= 44 && box.height >= 44, `${name} is ${box.width} by ${box.height}`);
      assert.ok(box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height, `${name} is in view`);
      const isApart = (a, b) => a.x + a.width <= b.x || a.y + a.height <= b.y;
      assert.ok(boxes.every((other) => isApart(box, other) || isApart(other, box)), `${name} overlaps nothing`);
      boxes.push(box);
    }
    assert.ok(boxes.length >= 7);
    const fontSizes = (elements) => elements.map((element) => parseFloat(element.ownerDocument.defaultView.getComputedStyle(element).fontSize));
    assert.ok(Math.min(...(await page.locator("body *:visible").evaluateAll(fontSizes))) >= 12);
    assert.ok((await page.locator("#code").boundingBox()).height >= 150, "the code still has room");
  });
}

test("editing a pattern asks before it ends a run, and the score outlives a reload", async (t) => {
  const page = await play(t, "?play=stage1&difficulty=easy", { device: { viewport: { width: 1240, height: 520 } } });
  const points = async () => [...((await saved(page, "scores.ron")) ?? "").matchAll(/points: (\d+)/g)].map((match) => Number(match[1]));
  const scoreMoreThan = (least) =>
    until("a score", async () => {
      await page.keyboard.down("Space");
      await page.waitForTimeout(1000);
      await page.keyboard.up("Space");
      for (let press = 0; press < 2; press++) await page.keyboard.press("Escape").then(() => frames(page, 3));
      return (await points())[0] > least;
    });
  await scoreMoreThan(0);
  await page.click("#edit");
  await page.locator(".cm-content").click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(" ");
  await until("the pattern to be sent", () => page.said.some((line) => line.startsWith("reloaded ")));
  await frames(page, 30);
  const [first] = await points();
  await page.locator("canvas").focus();
  await page.keyboard.press("Enter");
  await frames(page, 3);
  await scoreMoreThan(first);
  assert.equal((await points()).length, 1, "it is still the same run");
  await page.reload();
  await started(page);
  assert.ok((await points())[0] > first);
});

test("a damaged save is reset from the options, and its text is kept", async (t) => {
  const page = await play(t, "");
  await page.evaluate(() => localStorage.setItem("curtainfire.saved:scores.ron", "(version: 1, sco"));
  await page.reload();
  await started(page);
  const isError = (r, g, b, x, y) => r > 55 && g < 20 && y > 0.95;
  await until("the report", () => shows(page, isError, 2000));
  for (const key of ["ArrowUp", "Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key).then(() => frames(page, 3));
  assert.equal(await saved(page, "scores.ron.old1"), "(version: 1, sco");
  page.said.length = 0;
  await page.reload();
  await started(page);
  await frames(page, 3);
  assert.deepEqual(page.said.filter((line) => line.includes("scores.ron")), []);
});
