// Passing the keys, the mouse and fingers to the game.

import { Gesture } from "./squad_web.js";

/** @typedef {import("./squad_web.js").Page} Page */

/** A focused button or link needs these keys for itself. A field or a list needs them all. */
const BUTTONS_KEYS = /^(Space|Enter|NumpadEnter)$/;
/** A finger that slips by no more than this many pixels is tapping, and not dragging. */
const SLIP = 20;

/** @param {Page} page */
export function listenToKeys(page) {
  addEventListener("keydown", (event) => {
    /** @type {(selector: string) => boolean} */
    const isOn = (selector) => event.target instanceof Element && event.target.matches(selector);
    if (event.metaKey) page.let_go(); // macOS reports no key coming up while Command is down.
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (isOn("input, select") || (isOn("button, summary, a") && BUTTONS_KEYS.test(event.code))) return;
    if (page.key_down(event.code, event.repeat)) event.preventDefault();
  });
  addEventListener("keyup", (event) => page.key_up(event.code));
  addEventListener("blur", () => page.let_go());
}

/**
 * @param {Page} page
 * @param {HTMLCanvasElement} canvas
 */
export function listenToPointer(page, canvas) {
  /** @type {(gesture: Gesture, event: MouseEvent) => void} */
  const point = (gesture, event) => {
    const box = canvas.getBoundingClientRect();
    page.point(gesture, (event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height);
  };
  /** Where a finger came down, until it has left that place. @type {PointerEvent | undefined} */
  let touch;
  canvas.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    touch = event.pointerType === "mouse" ? undefined : event;
    point(Gesture.Down, event);
  });
  // A second button that goes down during a drag is no `pointerdown`.
  canvas.addEventListener("mousedown", (event) => {
    if (event.button === 2) point(Gesture.Sent, event);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (!event.isPrimary || (touch && Math.hypot(event.x - touch.x, event.y - touch.y) <= SLIP)) return;
    touch = undefined;
    point(Gesture.Moved, event);
  });
  canvas.addEventListener("pointerup", (event) => {
    touch = undefined;
    if (event.isPrimary) point(event.pointerType === "mouse" ? Gesture.Up : Gesture.Lifted, event);
  });
  canvas.addEventListener("pointercancel", () => page.let_go());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}

/**
 * Has a button stand for a key for as long as it is held.
 * @param {Page} page
 * @param {HTMLButtonElement} button
 * @param {string} code
 */
export function listenToHolding(page, button, code) {
  button.addEventListener("pointerdown", () => page.key_down(code, false));
  button.addEventListener("keydown", (event) => BUTTONS_KEYS.test(event.code) && page.key_down(code, false));
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const type of ["pointerup", "pointerleave", "keyup", "blur"])
    button.addEventListener(type, () => page.key_up(code));
}
