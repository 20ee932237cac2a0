// What the tests do with a tab. What happened in the game is read from the replay that the page downloads, as the native
// runner plays it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, target } from "./browser.js";

/** @typedef {import("puppeteer-core").Page} Tab */
/** @typedef {{ squads: { anchor: [number, number], formation: string }[], agents: unknown[], targets: unknown[], bystanders?: unknown[] }} Tick */

export const LAPTOP = { width: 1366, height: 768 };
export const PHONE = { width: 390, height: 844 };
export const PHONE_ON_ITS_SIDE = { width: 844, height: 390 };

export const { browser, url, wasm, close } = await launch(process.env.BROWSER);
export const folder = mkdtempSync(join(tmpdir(), "squad-web-"));
after(async () => {
  await close();
  rmSync(folder, { recursive: true });
});

/** @type {(name: string, size: typeof LAPTOP, play: (tab: Tab) => Promise<void>, address?: string) => void} */
export function pageTest(name, size, play, address = "") {
  test(`${name}, at ${size.width}×${size.height}`, async () => {
    const tab = await browser.newPage();
    /** @type {unknown[]} */
    const errors = [];
    tab.on("pageerror", (error) => errors.push(error));
    try {
      await tab.setViewport(size);
      await tab.goto(url + address);
      await tab.waitForSelector("#cover[hidden]");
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
export function frames(tab, count) {
  return tab.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** @type {(tab: Tab, selector: string) => Promise<string>} */
export const words = (tab, selector) => tab.$eval(selector, (element) => element.textContent ?? "");

/** Clicks a button by its value, after opening whatever holds it. @type {(tab: Tab, value: string) => Promise<void>} */
export async function press(tab, value) {
  await tab.$eval(`button[value=${value}]`, (button) => button.closest("details")?.setAttribute("open", ""));
  await tab.click(`button[value=${value}]`);
  await frames(tab, 2);
}

/** @type {(tab: Tab, files: Record<string, string>) => Promise<void>} */
export async function drop(tab, files) {
  await tab.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(Object.assign(new Event("drop", { bubbles: true }), { dataTransfer }));
  }, files);
  await tab.waitForSelector("canvas:not([aria-busy])");
  await frames(tab, 3);
}

/** The first file that a button downloads. @type {(tab: Tab, value: string) => Promise<string>} */
export function downloaded(tab, value) {
  return tab.evaluate((value) => {
    /** @type {Promise<string>} */
    const text = new Promise((done) => {
      HTMLAnchorElement.prototype.click = function () {
        done(fetch(this.href).then((response) => response.text()));
      };
    });
    document.querySelector(`button[value=${value}]`)?.dispatchEvent(new Event("click"));
    return text;
  }, value);
}

/**
 * Downloads the replay, and has the native runner verify every tick's hash.
 * @param {Tab} tab
 */
export async function verified(tab) {
  const [file, trace, replay] = [
    join(folder, "replay.json"),
    join(folder, "trace.jsonl"),
    await downloaded(tab, "save-replay"),
  ];
  writeFileSync(file, replay);
  const accept = join(target, "debug/squad-accept");
  const report = JSON.parse(execFileSync(accept, ["replay", file, "--json", "--trace", trace], { encoding: "utf8" }));
  const lines = readFileSync(trace, "utf8").trim().split("\n");
  assert.equal(lines.length - 1, report.ticks);
  /** @type {[{ rows: string[] }, Tick, Tick]} */
  const [header, first, last] = JSON.parse(`[${lines[0]}, ${lines[1]}, ${lines.at(-1)}]`);
  const [from, to] = [first, last].map((tick) => tick.squads[0].anchor);
  return { replay, header, last, ticks: report.ticks, moved: { x: to[0] - from[0], y: to[1] - from[1] } };
}

/**
 * The place on the page that shows the floor so many tiles from the anchor.
 * @type {(tab: Tab, x: number, y: number) => Promise<[number, number]>}
 */
export async function place(tab, x, y) {
  const box = await (await tab.$("canvas"))?.boundingBox();
  assert(box);
  const scale = box.width / 480;
  return [Math.round(box.x + scale * (240 + 16 * (x - y))), Math.round(box.y + scale * (135 + 8 * (x + y)))];
}
