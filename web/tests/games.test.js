import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { strToU8, unzipSync, zipSync } from "fflate";
import { PHONE, address, drop, host, native, play, press, shows, started, until, visit } from "./site.js";

const folder = mkdtempSync(join(tmpdir(), "games-"));
after(() => rmSync(folder, { recursive: true }));

const POLLEN = join(folder, "Pollen café.zip");
native("pack", fileURLToPath(new URL("../../examples/pollen", import.meta.url)), "--out", POLLEN);
const HOSTILE_TITLE = `</title><img src=x onerror=alert(1)><script>alert("$&")</script>`;

const colour = (red, green, blue) => (r, g, b) => Math.abs(r - red) + Math.abs(g - green) + Math.abs(b - blue) < 12;
const [water, bee, frog] = [colour(0x3a, 0x97, 0xc4), colour(0xff, 0xd2, 0x3f), colour(0xc7, 0xef, 0x7a)];
const saved = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(".saved:")));

/** Follows the guide's first step, and changes `game.ron`. */
function newGame(name, change = (text) => text) {
  const [game, zip] = [join(folder, name), join(folder, `${name}.zip`)];
  native("new", "--game", game);
  writeFileSync(join(game, "game.ron"), change(readFileSync(join(game, "game.ron"), "utf8")));
  native("pack", game, "--out", zip);
  return zip;
}

async function open(page, zip) {
  const chooser = page.waitForEvent("filechooser");
  await page.click("#open-game");
  await (await chooser).setFiles(zip);
}

async function opened(page) {
  await page.locator("#save-site:enabled").waitFor();
  await started(page);
}

async function saveSite(page) {
  const download = page.waitForEvent("download");
  await page.click("#save-site");
  return { name: (await download).suggestedFilename(), files: unzipSync(readFileSync(await (await download).path())) };
}

test("a picked game outlasts a reload, plays to the native hash, and is saved as a site that plays from a sub-path", async (t) => {
  const page = await play(t, "");
  await open(page, POLLEN);
  await opened(page);
  await page.reload();
  await opened(page);
  assert.deepEqual([await page.title(), await page.isVisible("#edit")], ["Pollen Count", false]);
  await until("the title's picture", () => shows(page, frog));
  const { name, files } = await saveSite(page);
  assert.equal(name, "Pollen café-site.zip");
  assert.ok(Buffer.from(files["game.zip"]).equals(readFileSync(POLLEN)));
  assert.ok(files["index.html"] && files["licences.txt"] && !Object.keys(files).some((file) => /editor|shipped|manual|\//.test(file)));

  const site = host("games/pollen/", files);
  const { hash } = JSON.parse(native("sim", "story", "--game", POLLEN, "--ticks=1500", "--ship=ladybird"));
  for (const rest of [`${site}?`, "?game=Pollen+café.zip&"]) {
    await page.goto(address(`${rest}sim=story&ticks=1500&ship=ladybird`));
    await page.locator("#result").waitFor();
    assert.equal(JSON.parse(await page.textContent("#result")).hash, hash);
  }

  // Another browser, in a frame, as itch.io shows it.
  const outer = host("store/", { "index.html": `<link rel="icon" href="data:,"><iframe src="../${site}index.html" width="780" height="480">` });
  const player = await visit(t, outer);
  const frame = await (await player.waitForSelector("iframe")).contentFrame();
  await started(frame);
  assert.deepEqual(await frame.locator("header :is(a, button, .name):visible").allTextContents(), ["Pollen Count", "Open", "Backup", "Full screen"]);
  assert.ok(player.requested.every((url) => url.startsWith(address(site)) || url === address(outer)));

  await player.goto(address(site));
  await started(player);
  await press(player, "Enter", "Enter");
  const ship = (r, g, b, x, y) => bee(r, g, b) && x > 0.45 && x < 0.55 && y > 0.7;
  await until("the bee on the stream", async () => (await shows(player, water, 50_000)) && shows(player, ship, 20));
  await until("its own progress", async () => (await saved(player)).some((key) => /:games\/pollen-count-\w+\/progress/.test(key)));
  assert.ok((await saved(player)).every((key) => key.includes(":games/") || key.includes("settings")));
});

test("a dropped game opens, and its title stays text in the page and in its site", async (t) => {
  const zip = newGame("hostile", (text) => text.replace(`"hostile"`, () => JSON.stringify(HOSTILE_TITLE)));
  const page = await play(t, "", { device: PHONE });
  const fitsAcross = () => page.evaluate(() => document.querySelector("header").scrollWidth <= innerWidth);
  assert.ok(await fitsAcross());
  await drop(page, "<b>&a=1#.zip", readFileSync(zip));
  await opened(page);
  assert.deepEqual([await page.title(), await page.textContent("#game-title"), await fitsAcross()], [HOSTILE_TITLE, HOSTILE_TITLE, true]);

  await page.goto(address(host("hostile/", (await saveSite(page)).files)));
  assert.deepEqual(await page.locator(".name").allTextContents(), [HOSTILE_TITLE, HOSTILE_TITLE]);
  await started(page);
  assert.deepEqual([await page.title(), await page.locator("img").count(), await fitsAcross()], [HOSTILE_TITLE, 0, true]);
});

test("a zip that is refused says why, and what was playing goes on", async (t) => {
  const page = await play(t, "");
  const files = unzipSync(readFileSync(newGame("broken")));
  const cases = [
    [strToU8("not a zip"), /a\.zip: it is not a whole zip/],
    [zipSync({ ...files, "../a.ron": strToU8("") }), /leads outside the game/],
    [zipSync({ ...files, "patterns/shot.ron": strToU8("(run: [Wiat(1)])") }), /a\.zip\/patterns\/shot\.ron:1:8: unknown step `Wiat`/],
  ];
  for (const [bytes, cause] of cases) {
    await open(page, { name: "a.zip", mimeType: "application/zip", buffer: Buffer.from(bytes) });
    await page.locator("#message").waitFor();
    assert.match(await page.textContent("#message-text"), cause);
    await page.click("#message-action");
    await started(page);
  }
  assert.equal(page.url(), address());

  await page.goto(address("?game=a.zip"));
  await page.locator("#message", { hasText: "a.zip has not been opened in this browser" }).waitFor();
});
