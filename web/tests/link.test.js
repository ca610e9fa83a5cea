import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { LinkError, decodeLink, encodeLink } from "../src/link.js";

const fixture = (name) => readFileSync(new URL(`../../tests/fixtures/${name}`, import.meta.url), "utf8");
const [LINK, TEXT] = [fixture("1/link.txt").trim(), fixture("1/linked.ron").replaceAll("\r", "")];

test("a link of format 1 opens whole", async () => {
  assert.equal(await decodeLink(LINK), TEXT);
});

test("links that are oversized or newer are refused", async () => {
  const bomb = `#pattern=1.${deflateSync(Buffer.alloc(20e6, " ")).toString("base64url")}`;
  await assert.rejects(decodeLink(bomb), /larger than/);
  await assert.rejects(decodeLink(`#pattern=1.${"A".repeat(40_000)}`), /larger than/);
  await assert.rejects(decodeLink("#pattern=2.AAAA"), /newer version/);
  await assert.rejects(encodeLink(" ".repeat(200_000)), /too large/);
});

test("any text survives a link, and a damaged link is refused or is unchanged", async (t) => {
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const damaged = (text, junk) => {
    const at = below(text.length);
    return text.slice(0, at) + junk[below(junk.length)] + text.slice(at + below(9));
  };
  const end = Date.now() + 1000 * Number(process.env.CURTAINFIRE_FUZZ_SECONDS ?? 0);
  let seed = 0;
  for (; seed < 500 || Date.now() < end; seed++) {
    state = ((seed + 1) * 7919) % 2147483647;
    const text = damaged(TEXT, ["é", "花", "🎆", "\0", "\r\n", "<"]).toWellFormed();
    const link = await encodeLink(text);
    assert.equal(await decodeLink(link), text);
    const opened = await decodeLink(damaged(link, ["", "x", "A", "_", "=", ".", "%", " ", "花"])).catch((error) => error);
    assert.ok(opened instanceof LinkError || opened === text, `with the seed ${seed}`);
  }
  t.diagnostic(`${seed} cases`);
});
