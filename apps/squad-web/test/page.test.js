// Plays the built page in Chromium. What happened is read from the replay that it downloads, as the native runner plays it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { launch, target } from "./browser.js";

/** @typedef {import("playwright-core").Page} Tab */
/** @typedef {{ squads: { anchor: [number, number], formation: string }[], agents: unknown[], bystanders?: unknown[] }} Tick */

const ROOM = Array.from({ length: 21 }, (_, y) => (y === 10 ? `${".".repeat(10)}S${".".repeat(10)}` : ".".repeat(21)));

const { browser, url, close } = await launch();
const folder = mkdtempSync(join(tmpdir(), "squad-web-"));
after(async () => {
  await close();
  rmSync(folder, { recursive: true });
});

/** @type {(name: string, play: (tab: Tab) => Promise<void>) => void} */
function pageTest(name, play) {
  test(name, async () => {
    const tab = await browser.newPage({ viewport: { width: 1280, height: 900 }, hasTouch: true });
    /** @type {string[]} */
    const errors = [];
    tab.on("console", (line) => line.type() === "error" && errors.push(line.text()));
    tab.on("pageerror", (error) => errors.push(error.message));
    try {
      await tab.goto(url);
      await tab.waitForSelector("#message:empty", { state: "attached" });
      await play(tab);
      assert.deepEqual(errors, []);
    } finally {
      await tab.close();
    }
  });
}

/**
 * Waits for frames, and not for time, so that a busy machine plays no fewer ticks.
 * @type {(tab: Tab, count: number) => Promise<void>}
 */
function frames(tab, count) {
  return tab.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** @type {(tab: Tab, name: string, text: string) => Promise<void>} */
async function drop(tab, name, text) {
  await tab.evaluate(
    ({ name, text }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    { name, text },
  );
  await tab.waitForFunction(
    () => document.querySelector("select")?.value === "file" || document.querySelector(".fault"),
  );
}

/**
 * Downloads the replay, and has the native runner verify every tick's hash.
 * @param {Tab} tab
 */
async function verified(tab) {
  const [file, trace] = [join(folder, "replay.json"), join(folder, "trace.jsonl")];
  const [download] = await Promise.all([
    tab.waitForEvent("download"),
    tab.getByText("Download the replay", { exact: true }).click(),
  ]);
  await download.saveAs(file);
  const accept = join(target, "debug/squad-accept");
  const report = JSON.parse(execFileSync(accept, ["replay", file, "--json", "--trace", trace], { encoding: "utf8" }));
  const lines = readFileSync(trace, "utf8").trim().split("\n");
  assert.equal(lines.length - 1, report.ticks);
  /** @type {[{ rows: string[], tuning: Record<string, number> }, Tick, Tick]} */
  const [header, first, last] = JSON.parse(`[${lines[0]}, ${lines[1]}, ${lines.at(-1)}]`);
  const [from, to] = [first.squads[0].anchor, last.squads[0].anchor];
  return { file, header, last, ticks: report.ticks, moved: { x: to[0] - from[0], y: to[1] - from[1] } };
}

/**
 * The place on the page that shows the floor so many tiles from the anchor.
 * @type {(tab: Tab, x: number, y: number) => Promise<[number, number]>}
 */
async function place(tab, x, y) {
  const box = await tab.locator("canvas").boundingBox();
  assert(box);
  const scale = box.width / 480;
  return [box.x + scale * (240 + 16 * (x - y)), box.y + scale * (135 + 8 * (x + y))];
}

test("the wasm is under 1.5 MB gzipped", () => {
  assert(gzipSync(readFileSync(join(target, "web/squad_web_bg.wasm"))).length < 1_500_000);
});

pageTest("the station is drawn, and keys go by their place on a French keyboard", async (tab) => {
  /** @type {(type: string, code: string, key: string) => Promise<void>} */
  const send = (type, code, key) => tab.dispatchEvent("canvas", type, { code, key });
  await send("keydown", "Digit3", '"');
  await send("keydown", "KeyW", "z");
  await frames(tab, 40);
  await send("keyup", "KeyW", "z");
  const { moved, last } = await verified(tab);
  assert(moved.x + moved.y < -0.5, JSON.stringify(moved));
  assert.equal(last.squads[0].formation, "ring");
  const colours = await tab.evaluate(() => {
    const pixels = document.querySelector("canvas")?.getContext("2d")?.getImageData(0, 0, 960, 540).data;
    return new Set(new Uint32Array(pixels?.buffer ?? new ArrayBuffer(0))).size;
  });
  assert(colours > 100);
});

for (const how of ["a right click", "a tap"]) {
  pageTest(`a dropped level plays, and ${how} sends the squad`, async (tab) => {
    await drop(tab, "room.txt", `\uFEFF${ROOM.join("\r\n")}`);
    await frames(tab, 3);
    const [x, y] = await place(tab, 3, 0);
    await (how === "a tap" ? tab.touchscreen.tap(x, y) : tab.mouse.click(x, y, { button: "right" }));
    await frames(tab, 150);
    const { header, moved } = await verified(tab);
    assert.equal(header.rows.length, 21);
    assert(Math.hypot(moved.x - 3, moved.y) < 0.3, JSON.stringify(moved));
  });
}

pageTest("a bad file is shown as text, and the game goes on", async (tab) => {
  await frames(tab, 5);
  const before = await verified(tab);
  await drop(tab, "<img src=x>.txt", "S..?");
  assert.match((await tab.textContent("#message")) ?? "", /^<img src=x>\.txt: .*unknown character/);
  await frames(tab, 5);
  const { header, ticks } = await verified(tab);
  assert.deepEqual(header.rows, before.header.rows);
  assert(ticks > before.ticks);
});

pageTest("every sample plays to the same hashes as the native build", async (tab) => {
  const seen = new Set();
  for (const name of ["mixed", "skirmish", "crew", "battle"]) {
    const loaded = name === "battle" && tab.waitForResponse(/battlefield/);
    await tab.selectOption("#sample", name);
    await loaded;
    await frames(tab, 45);
    const { last } = await verified(tab);
    seen.add(`${last.agents.length} agents, ${last.bystanders?.length} bystanders`);
    assert.equal(await tab.inputValue("#sample"), name);
  }
  assert.equal(seen.size, 4);
});

pageTest("a dropped replay plays to its end and no further", async (tab) => {
  await frames(tab, 10);
  const { file, ticks } = await verified(tab);
  await drop(tab, "replay.json", readFileSync(file, "utf8"));
  await frames(tab, ticks + 20);
  assert.equal((await verified(tab)).ticks, ticks);
});

pageTest("the boxes and the keys agree on the overlays", async (tab) => {
  await tab.getByLabel("Lanes").check();
  await frames(tab, 2);
  assert(await tab.getByLabel("Lanes").isChecked());
  await tab.keyboard.press("F1");
  await frames(tab, 2);
  assert.equal(await tab.locator("input:checked").count(), 0);
});

pageTest("a hidden tab plays no ticks, and lets go of its keys", async (tab) => {
  /** @param {boolean} value */
  const hide = (value) =>
    tab.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await drop(tab, "room.txt", ROOM.join("\n"));
  await tab.keyboard.press("KeyP");
  await tab.keyboard.press("Period");
  const before = await verified(tab);
  await tab.keyboard.down("KeyD");
  await hide(true);
  await tab.keyboard.press("KeyP");
  await frames(tab, 60);
  await tab.keyboard.press("KeyP");
  await hide(false);
  assert.equal((await verified(tab)).ticks, before.ticks);
  await tab.keyboard.press("KeyP");
  await frames(tab, 60);
  const { moved } = await verified(tab);
  assert(Math.hypot(moved.x, moved.y) < 0.2);
});
