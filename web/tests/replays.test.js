import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { decodeReplayLink, encodeReplayLink } from "../src/replay-link.js";
import { PHONE, downloaded, drop, frames, hashAt, native, play, press, started, until } from "./site.js";

const folder = mkdtempSync(join(tmpdir(), "replays-"));
after(() => rmSync(folder, { recursive: true }));
const SMALL = { viewport: { width: 640, height: 420 }, permissions: ["clipboard-read", "clipboard-write"] };

function playNatively(replay) {
  writeFileSync(join(folder, "a.replay"), Buffer.from(replay));
  return JSON.parse(native("sim", join(folder, "a.replay")));
}

/** The newest replay that the browser has stored, as the native game plays it. */
async function newest(page) {
  const bytes = await page.evaluate(async () => {
    const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await answer(indexedDB.open("curtainfire.1.replays"));
    const all = await answer(database.transaction("replays").objectStore("replays").getAll());
    database.close();
    return all.at(-1)?.join();
  });
  return bytes ? playNatively(bytes.split(",").map(Number)) : { ticks: 0 };
}

const agrees = (page, { ticks, hash }) =>
  until(`tick ${ticks} to agree`, () => page.said.includes(`the replay agrees with its checksums: tick ${ticks} hash ${hash}`));

test("a horde flown by keys and mouse outlasts its tab, is resumed, and plays natively to the same hash", async (t) => {
  const page = await play(t, "?play=horde&seed=5&quality=low", { device: SMALL });
  await page.locator("canvas").focus();
  await page.keyboard.down("d");
  await until("a journal", async () => (await page.mouse.move(50 + Math.random() * 500, 200), await press(page, "1"), (await newest(page)).ticks >= 300));
  await page.goto(page.url().replace(/\?.*/, "?quality=low"));
  await started(page);
  const left = await newest(page);
  await press(page, "Enter");
  await until("the run to go on", async () => (await press(page, "Enter", "1"), (await newest(page)).ticks > left.ticks));
  await page.reload();
  await started(page);
  await press(page, "ArrowUp", "ArrowUp", "Enter", "Enter");
  const result = playNatively(await downloaded(page, () => press(page, "s")));
  assert.ok(result.ticks > left.ticks && result.kills > 0);
  await agrees(page, result);
});

test("a finger's flight is recorded exactly", async (t) => {
  const page = await play(t, "?play=stage1:1&quality=low", { device: { ...PHONE, deviceScaleFactor: 1 } });
  const touch = await page.context().newCDPSession(page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 180, y: 400 }] });
  await until("a journal", async () => {
    await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 170 + Math.random() * 20, y: 395 + Math.random() * 10 }] });
    return (await newest(page)).ticks >= 180;
  });
});

test("every native replay plays in the page, and an attack's goes into a link that plays", async (t) => {
  const [page, fixtures] = [await play(t, "?quality=low", { device: SMALL }), new URL("../../tests/fixtures/replays/", import.meta.url)];
  const fixture = (name) => readFileSync(new URL(name, fixtures));
  const names = readdirSync(fixtures).filter((name) => name.endsWith(".replay"));
  for (const name of [...names.filter((name) => name !== "attack.replay"), "attack.replay"]) {
    const result = JSON.parse(fixture(name.replace(".replay", ".json")));
    page.said.length = 0;
    await drop(page, name, fixture(name));
    await frames(page, 3);
    await press(page, "End");
    await agrees(page, result);
  }
  await press(page, "l");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const [visitor, result] = [await play(t, new URL(link).hash, { device: SMALL }), JSON.parse(fixture("attack.json"))];
  await press(visitor, "End");
  assert.equal(await hashAt(visitor, result.ticks), result.hash);
  assert.deepEqual([await newest(visitor), await visitor.evaluate(() => Object.keys(localStorage))], [{ ticks: 0 }, []]);

  await drop(visitor, "cut.replay", fixture("attack.replay").subarray(0, 999));
  await until("the cause", () => visitor.said.some((line) => line.endsWith("the replay cannot be played: it is cut short")));
  await visitor.goto(link.slice(0, -40));
  await visitor.locator("#message-text", { hasText: "cut short" }).waitFor();
});

test("a replay's link gives back its bytes, or says what is wrong with it", () => {
  const bytes = Uint8Array.from({ length: 1000 }, (_, index) => index * 7);
  const link = encodeReplayLink(bytes);
  assert.deepEqual([decodeReplayLink(link), encodeReplayLink(new Uint8Array(24_001))], [bytes, undefined]);
  assert.throws(() => decodeReplayLink(link.replace("=1.", "=2.")), /newer version/);
  assert.throws(() => decodeReplayLink(`#replay=1.${"A".repeat(32_004)}.r`), /larger/);
  for (const damaged of ["#replay=", link.slice(0, -1), link.replace("A", "%")]) assert.throws(() => decodeReplayLink(damaged), /damaged/);
});
