// Passing the keys, the mouse and fingers to the game.

import { Gesture } from "./squad_web.js";

/** @typedef {import("./squad_web.js").Page} Page */

/** A focused button, box or list needs these keys for itself. */
const CONTROLS_KEYS = /^(Space|Tab|Enter|NumpadEnter|Arrow.*)$/;
/** The wheel must scroll this many pixels for one step, so that a touchpad does not race. */
const NOTCH = 40;

/** @param {Page} page */
export function listenToKeys(page) {
  addEventListener("keydown", (event) => {
    const isOnControl = event.target instanceof Element && event.target.matches("button, input, select");
    if (event.metaKey) page.let_go(); // macOS reports no key coming up while Command is down.
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    if (isOnControl && CONTROLS_KEYS.test(event.code)) return;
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
  canvas.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    point(Gesture.Down, event);
  });
  // A second button that goes down during a drag is no `pointerdown`.
  canvas.addEventListener("mousedown", (event) => {
    if (event.button === 2) point(Gesture.Sent, event);
  });
  canvas.addEventListener("pointermove", (event) => {
    if (event.isPrimary) point(Gesture.Moved, event);
  });
  canvas.addEventListener("pointerup", (event) => {
    if (event.isPrimary) point(event.pointerType === "mouse" ? Gesture.Up : Gesture.Lifted, event);
  });
  canvas.addEventListener("pointercancel", () => page.let_go());
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  let scrolled = 0;
  /** @param {WheelEvent} event */
  const turn = (event) => {
    scrolled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : Math.sign(event.deltaY) * NOTCH;
    const notches = Math.abs(scrolled) < NOTCH ? 0 : -Math.sign(scrolled);
    if (notches !== 0) scrolled = 0;
    if (page.wheel(notches)) event.preventDefault();
  };
  canvas.addEventListener("wheel", turn, { passive: false });
}
