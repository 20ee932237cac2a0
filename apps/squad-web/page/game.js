// The page's controls, and the loop that fills its canvas.

import { all, one } from "./dom.js";
import { download, dropped, picked, read } from "./files.js";
import { listenToHolding, listenToKeys, listenToPointer } from "./input.js";
import init, { Page } from "./squad_web.js";
import { listParameters, show, showSource } from "./state.js";

const canvas = one("canvas", HTMLCanvasElement);
/** Counts what has been asked for, so that a slow file does not replace a later choice. */
let choices = 0;

/**
 * Loads the game and sets it going.
 * @param {(sample: string) => void} mark It is told what is now being played.
 * @returns {Promise<(sample: string, seed: number) => void>} What opens a sample.
 */
export async function start(mark) {
  const { memory } = await init();
  const page = new Page();
  listParameters(page);
  listenToKeys(page);
  listenToPointer(page, canvas);
  listenToControls(page);
  listenToFiles(page, () => mark(""));
  run(page, memory);
  return (sample, seed) => {
    choices += 1;
    if (!page.open_sample(sample, seed)) return;
    mark(sample);
    showSource(page, true);
  };
}

/** @type {(page: Page, memory: WebAssembly.Memory) => void} */
function run(page, memory) {
  const context = canvas.getContext("2d", { alpha: false });
  /** @type {number | undefined} */
  let lastFrame;
  /** @type {number | null} */
  let seed = null;
  /** @param {number} now */
  const frame = (now) => {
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
    for (const file of page.take_downloads()) {
      download(file.name, file.bytes);
      file.free();
    }
    // The address of the page is how a run is shared.
    const state = show(page);
    if (state.seed !== seed) {
      seed = state.seed;
      history.replaceState(null, "", seed === null ? location.pathname : `#play=descent&seed=${seed}`);
    }
  };
  document.addEventListener("visibilitychange", () => {
    lastFrame = undefined;
    page.let_go();
  });
  requestAnimationFrame(frame);
}

/** @param {Page} page */
function listenToControls(page) {
  for (const button of all("#controls [type=button], #notice button", HTMLButtonElement)) {
    button.addEventListener("click", () => page.press(button.value));
  }
  listenToHolding(page, one("[value=rewind]", HTMLButtonElement), "Backspace");
  // After a button has been clicked, Space and Enter go back to the game. Somebody who came by Tab keeps their place.
  addEventListener("click", (event) => {
    if (event.detail > 0 && event.target instanceof HTMLButtonElement) canvas.focus({ preventScroll: true });
  });
  addEventListener("keydown", (event) => {
    const open = all("details[open]", HTMLDetailsElement);
    if (event.code !== "Escape" || open.length === 0) return;
    for (const details of open) details.open = false;
    canvas.focus({ preventScroll: true });
  });
}

/** @type {(page: Page, onOpen: () => void) => void} */
function listenToFiles(page, onOpen) {
  /** @param {ReturnType<typeof dropped>} coming */
  const open = async (coming) => {
    const choice = ++choices;
    canvas.setAttribute("aria-busy", "true");
    try {
      const files = await read(await coming);
      if (choice !== choices) return files.free();
      if (!page.open_files(files)) return;
      onOpen();
      showSource(page, true);
    } catch (error) {
      page.fail(error instanceof Error ? error.message : String(error));
    } finally {
      canvas.removeAttribute("aria-busy");
    }
  };
  for (const picker of all("input[type=file]", HTMLInputElement)) {
    one(`[value=${picker.id}]`, HTMLButtonElement).addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      open(picked(picker.files ?? []));
      picker.value = "";
      canvas.focus({ preventScroll: true });
    });
  }
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    if (event.dataTransfer) open(dropped(event.dataTransfer));
  });
  const form = one("#level", HTMLFormElement);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [walls, start, targets, scatter] = ["walls", "start", "targets", "scatter"].map((name) =>
      String(new FormData(form).get(name) ?? ""),
    );
    if (page.choose(walls, start, targets, Number(scatter))) showSource(page, false);
  });
}
