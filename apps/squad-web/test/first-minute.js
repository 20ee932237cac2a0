// What a newcomer meets.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { target } from "./browser.js";
import { browser, frames, LAPTOP, PHONE, PHONE_ON_ITS_SIDE, pageTest, press, url, wasm, words } from "./tab.js";

test("the wasm is under 1.5 MB gzipped", () => {
  assert(gzipSync(readFileSync(join(target, "web/squad_web_bg.wasm"))).length < 1_500_000);
});

for (const size of [LAPTOP, PHONE, PHONE_ON_ITS_SIDE]) {
  pageTest(
    "the first screen has the game, what to press and the sample, and axe finds nothing serious",
    size,
    async (tab) => {
      const isInView = (/** @type {Element} */ it) => {
        const box = it.getBoundingClientRect();
        return box.top >= 0 && box.bottom <= innerHeight && box.right <= innerWidth;
      };
      for (const selector of ["canvas", "#hint", "[value=descent]"])
        assert(await tab.$eval(selector, isInView), selector);
      await tab.$$eval("details", (all) => all.map((it) => it.setAttribute("open", "")));
      const heights = await tab.$$eval("button, summary, a", (all) =>
        all.map((it) => it.getBoundingClientRect().height),
      );
      assert(heights.every((height) => height === 0 || height >= 43));
      assert(await tab.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await tab.$eval("#tuning summary", (it) => it.scrollIntoView({ block: "end" }));
      await frames(tab, 5);
      assert(await tab.$eval("canvas", isInView), "the game stays in view while its controls are used");
      await tab.keyboard.press("KeyP");
      await tab.evaluate(`${axe.source}; 0`);
      const found = await tab.evaluate(
        "axe.run().then((it) => JSON.stringify(it.violations.map((v) => [v.impact, v.id])))",
      );
      assert.doesNotMatch(String(found), /serious|critical/);
    },
  );
}

pageTest("the manual opens, with its pictures and its pages", LAPTOP, async (tab) => {
  await tab.goto(await tab.$eval("nav a", (link) => link.href));
  assert(await tab.$eval("img", (picture) => picture.naturalWidth > 0));
  await tab.goto(await tab.$eval("a[href*='guarantee.html#']", (link) => link.href));
  assert(await tab.$(":target"));
});

pageTest("Tab goes through the page even under a manual aim, and Esc closes the tuning", LAPTOP, async (tab) => {
  await tab.focus("canvas");
  await tab.keyboard.press(" ");
  await frames(tab, 3);
  await tab.keyboard.press("Tab");
  assert.equal(await tab.evaluate(() => document.activeElement?.tagName), "BUTTON");
  await tab.click("#tuning summary");
  await tab.keyboard.press("Escape");
  assert.equal(await tab.$("details[open]"), null);
});

test("a failed download says so, and a sample that is picked while loading is the one that plays", async () => {
  const tab = await browser.newPage();
  wasm.answer = async () => false;
  await tab.goto(url);
  await tab.waitForFunction(() => document.querySelector("#cover")?.textContent?.includes("could not be loaded"));
  let release = () => {};
  /** @type {Promise<boolean>} */
  const held = new Promise((done) => {
    release = () => done(true);
  });
  wasm.answer = () => held;
  await tab.goto(`${url}index.html`, { waitUntil: "domcontentloaded" });
  await tab.waitForSelector("#look-for:not(:empty)");
  await press(tab, "descent");
  release();
  await tab.waitForSelector("#headlines p");
  assert.match(await words(tab, "#headlines"), /^Floor 1/);
  assert.match(await words(tab, "#samples [aria-pressed=true]"), /Descent/);
  await tab.close();
});
