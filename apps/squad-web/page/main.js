// The page's controls, and the loop that fills its canvas.

import { all, one } from "./dom.js";
import { download, fetchSample, read } from "./files.js";
import { listenToKeys, listenToPointer } from "./input.js";
import init, { Page } from "./squad_web.js";

const canvas = one("canvas", HTMLCanvasElement);
const message = one("#message", HTMLElement);
const sample = one("#sample", HTMLSelectElement);
const picker = one("input[type=file]", HTMLInputElement);
const overlays = all("input[type=checkbox]", HTMLInputElement);
const context = canvas.getContext("2d", { alpha: false });

const { memory } = await init();
const page = new Page("station");
/** What the list shows while nothing else has been opened. */
let playing = "station";
/** Counts what has been asked for, so that a slow file does not replace a later choice. */
let choices = 0;
/** @type {number | undefined} */
let lastFrame;

/** @type {(text: string, isFault?: boolean) => void} */
function say(text, isFault = false) {
  message.textContent = text;
  message.classList.toggle("fault", isFault);
}

/**
 * @param {string} name The entry of the list that they stand for.
 * @param {File[] | Promise<File[]>} coming
 */
async function open(name, coming) {
  const choice = ++choices;
  try {
    const files = await read(await coming);
    if (choice !== choices) return files.free();
    say("");
    if (page.open_files(files)) playing = name;
  } catch (error) {
    page.fail(error instanceof Error ? error.message : String(error));
  }
  sample.value = playing;
}

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  if (document.hidden) return;
  const [elapsed, began] = [now - (lastFrame ?? now), performance.now()];
  lastFrame = now;
  page.advance(elapsed);
  page.report_timing(elapsed, performance.now() - began);

  // Drawing may move the module's memory, so it comes first.
  const address = page.draw();
  const pixels = new Uint8ClampedArray(memory.buffer, address, canvas.width * canvas.height * 4);
  context?.putImageData(new ImageData(pixels, canvas.width), 0, 0);
  for (const box of overlays) box.checked = page.shows(box.name);
  for (const output of page.take_outputs()) {
    const { text, bytes, is_fault } = output;
    if (bytes) download(text, bytes);
    else say(text, is_fault);
    output.free();
  }
}

sample.addEventListener("change", () => {
  if (sample.value === "battle") {
    open("battle", Promise.all(["battle.json", "battlefield.txt"].map(fetchSample)));
    return;
  }
  choices += 1;
  playing = sample.value;
  say("");
  page.open_sample(playing);
});
for (const box of overlays) box.addEventListener("change", () => page.toggle(box.name));
for (const button of all("button", HTMLButtonElement)) {
  button.addEventListener("click", () => page.key_down(button.value, false));
}
picker.addEventListener("change", () => {
  open("file", [...(picker.files ?? [])]);
  picker.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  open("file", [...(event.dataTransfer?.files ?? [])]);
});

// After a click on a control, Space and the arrows go back to the game. Somebody who came by Tab keeps their place.
let usesPointer = false;
addEventListener("pointerdown", () => {
  usesPointer = true;
});
addEventListener("keydown", (event) => {
  if (event.code === "Tab") usesPointer = false;
});
for (const type of ["change", "click"]) {
  addEventListener(type, (event) => {
    const isChoosing = type === "click" && event.target instanceof Element && event.target.closest("label");
    if (usesPointer && !isChoosing) canvas.focus({ preventScroll: true });
  });
}

document.addEventListener("visibilitychange", () => {
  lastFrame = undefined;
  page.let_go();
});
listenToKeys(page);
listenToPointer(page, canvas);
say("");
requestAnimationFrame(frame);
