// The page's main flows in Firefox and WebKit, through WebDriver. `.ci/platforms browsers` installs them and runs this.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";
import { PNG } from "pngjs";
import { encodeLink } from "../../src/link.js";
import { encodeReplayLink } from "../../src/replay-link.js";
import { dist, native } from "../built.js";

const FIXTURES = fileURLToPath(new URL("../../../tests/fixtures/replays/", import.meta.url));
const [ENTER, ESCAPE, END, LEFT, UP, CONTROL] = ["\uE007", "\uE00C", "\uE010", "\uE012", "\uE013", "\uE009"];
const BROWSERS = {
  Firefox: ["geckodriver", { "moz:firefoxOptions": { binary: "/usr/bin/firefox-esr", prefs: { "webgl.force-enabled": true } } }],
  WebKit: ["WebKitWebDriver", { "webkitgtk:browserOptions": { args: ["--automation"] } }],
};

// With no sound device, a browser never starts its audio.
const home = mkdtempSync(join(tmpdir(), "browsers-"));
const env = { ...process.env, HOME: home, XDG_RUNTIME_DIR: home, PULSE_SERVER: `unix:${home}/sound` };
const modules = [`module-native-protocol-unix auth-anonymous=1 socket=${home}/sound`, "module-null-sink"];
const sound = spawn("pulseaudio", ["-n", "--exit-idle-time=-1", ...modules.map((module) => `--load=${module}`)], { env, stdio: "ignore" });
const server = await esbuild.context({});
const site = `http://127.0.0.1:${(await server.serve({ servedir: fileURLToPath(dist("")), host: "127.0.0.1" })).port}/`;
after(async () => {
  sound.kill();
  await server.dispose();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
});

async function until(what, isSo) {
  for (const deadline = Date.now() + 90_000; !(await isSo()); await sleep(100)) assert.ok(Date.now() < deadline, `gave up waiting for ${what}`);
}

async function launch(t, [program, capabilities]) {
  const free = await new Promise((resolve) => createServer().listen(0, "127.0.0.1", function () { resolve(this); }));
  const { port } = free.address();
  await new Promise((resolve) => free.close(resolve));
  const driver = spawn(program, [`--port=${port}`], { env, stdio: "ignore" });
  let base = `http://127.0.0.1:${port}`;
  const ask = async (path, body, method = body ? "POST" : "GET") => {
    const { value } = await (await fetch(base + path, { method, headers: { "Content-Type": "application/json" }, body: body && JSON.stringify(body) })).json();
    assert.ok(!value?.error, `${path}: ${value?.error} ${value?.message} ${value?.data?.text ?? ""}`);
    return value;
  };
  t.after(() => ask("", undefined, "DELETE").finally(() => driver.kill()));
  await until("the driver", () => ask("/status").catch(() => false));
  const session = await ask("/session", { capabilities: { alwaysMatch: capabilities } });
  base += `/session/${session.sessionId}`;
  t.diagnostic(`${session.capabilities.browserName} ${session.capabilities.browserVersion}`);
  await ask("/window/rect", { width: 1000, height: 600 });

  const run = (script, ...args) => ask("/execute/sync", { script: `return (${script})(...arguments)`, args });
  const keys = (...actions) => ask("/actions", { actions: [{ type: "key", id: "keys", actions }] });
  const hold = (value, duration) => keys({ type: "keyDown", value }, { type: "pause", duration }, { type: "keyUp", value }, { type: "pause", duration: 400 });
  const click = async (selector) => ask(`/element/${Object.values(await ask("/element", { using: "css selector", value: selector }))[0]}/click`, {});
  const open = async (rest) => {
    await ask("/url", { url: "about:blank" });
    await ask("/url", { url: site + rest });
    await run(() => {
      window.said = [];
      console.info = (line) => window.said.push(line);
    });
    await until("the game", () => run(() => document.getElementById("loading").hidden || !document.getElementById("result").hidden));
    assert.equal(await run(() => document.getElementById("message-text").textContent), "");
  };
  const count = async (isIt) => {
    const { data, width } = PNG.sync.read(Buffer.from(await ask("/screenshot"), "base64"));
    return Array.from({ length: data.length / 4 }, (_, at) => isIt(data[at * 4], data[at * 4 + 1], data[at * 4 + 2], (at % width) / width)).filter(Boolean).length;
  };
  const press = async (...all) => {
    await run(() => document.querySelector("canvas").focus());
    for (const key of all) await hold(key, 60);
  };
  const says = (text) => until(text, () => run((text) => window.said.some((line) => line.includes(text)), text));
  return { run, keys, hold, click, open, count, press, says };
}

const ring = (colour) => `(bullets: {"b": (colour: ${colour}, size: 12, life: 50)}, run: [Every(ticks: 10, run: [Fire(bullet: "b", shape: [Ring(12)])])])`;
const resultOf = (name) => JSON.parse(readFileSync(join(FIXTURES, name.replace(".replay", ".json"))));
const agreement = ({ ticks, hash }) => `agrees with its checksums: tick ${ticks} hash ${hash}`;

for (const [name, browser] of Object.entries(BROWSERS)) {
  test(name, async (t) => {
    const { run, keys, hold, click, open, count, press, says } = await launch(t, browser);

    await t.test("it gives the native hashes", async () => {
      for (const [scene, ticks] of [["stage4", 3000], ["horde", 2000], ["combat", 50]]) {
        await open(`?sim=${scene}&ticks=${ticks}`);
        await until("the result", () => run(() => document.getElementById("result").textContent));
        assert.deepEqual(JSON.parse(await run(() => document.getElementById("result").textContent)), JSON.parse(native("sim", scene, `--ticks=${ticks}`)));
      }
    });

    await t.test("a story is played with sound, and its score and replay outlast a reload", async () => {
      await open("?play=story&quality=low");
      await run(() => {
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function (when) {
          window.isHeard ||= this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.02);
          start.call(this, when);
        };
      });
      await press(LEFT);
      const scores = () => run(() => localStorage.getItem("curtainfire.saved:scores.ron"));
      await until("a score", async () => (await hold("z", 3000), await press(ESCAPE), (await scores()) ?? (await press(ENTER))));
      assert.ok(await run(() => window.isHeard));
      await open("?quality=low");
      assert.match(await scores(), /replay: /);
      await press(UP, UP, ENTER, ENTER, END);
      await says("agrees with its checksums");
    });

    await t.test("a pattern's link plays, and the editor changes it", async () => {
      await open(await encodeLink(ring("Green")));
      await until("green bullets", async () => (await count((r, g, b) => g > 190 && r < 90 && b < 120)) > 300);
      await click("#edit");
      await until("the editor", () => run(() => document.querySelector(".cm-line")?.textContent.includes("Green")));
      await click(".cm-line");
      await keys({ type: "keyDown", value: CONTROL }, { type: "keyDown", value: "a" }, { type: "keyUp", value: "a" }, { type: "keyUp", value: CONTROL });
      await run((text) => document.execCommand("insertText", false, text), ring("Orange"));
      await until("orange bullets", async () => (await count((r, g, b, x) => r > 240 && g > 110 && g < 150 && b < 70 && x < 0.5)) > 300);
      await until("it to be stored", () => run(() => document.getElementById("saved").textContent === "Saved"));
      await open("?edit");
      await until("the stored text", () => run(() => document.querySelector(".cm-line")?.textContent.includes("Orange")));
    });

    await t.test("a replay's link and every fixture play", async () => {
      await open(`?quality=low${encodeReplayLink(readFileSync(join(FIXTURES, "attack.replay")))}`);
      await press(END);
      await says(agreement(resultOf("attack.replay")));
      for (const name of readdirSync(FIXTURES).filter((name) => name.endsWith(".replay"))) {
        await run((name, data) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))], name));
          window.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
        }, name, readFileSync(join(FIXTURES, name), "base64"));
        await sleep(500);
        await press(END);
        await says(agreement(resultOf(name)));
      }
    });
  });
}
