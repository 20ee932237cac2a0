// Times a dark frame with its tick in Chromium, beside the same calls in a native build.

import { execFileSync } from "node:child_process";
import { launch } from "./browser.js";

const ROUNDS = 7;

const { browser, url, close } = await launch();
const tab = await browser.newPage();
// Any address in the page's folder will do, and this one starts no game.
await tab.goto(`${url}style.css`);

/** @param {string} module */
async function inBrowser(module) {
  const frames = 600;
  const { default: init, Page } = await import(module);
  await init();
  const page = new Page();
  page.key_down("KeyD", false);
  const began = performance.now();
  for (let frame = 0; frame < frames; frame++) {
    page.advance(1000 / 60);
    page.draw();
  }
  return (performance.now() - began) / frames;
}

let [wasm, native] = [Infinity, Infinity];
for (let round = 0; round < ROUNDS; round++) {
  const command = ["run", "--quiet", "--release", "-p", "squad-web", "--example", "frame_cost"];
  native = Math.min(native, Number(execFileSync("cargo", command, { encoding: "utf8" })));
  wasm = Math.min(wasm, await tab.evaluate(inBrowser, `${url}squad_web.js`));
}
await close();
console.log(`wasm ${wasm.toFixed(2)} ms, native ${native.toFixed(2)} ms: ${(wasm / native).toFixed(2)} times`);
