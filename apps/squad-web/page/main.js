// Loading the game, and choosing what is played. A sample can be chosen while the game is still loading.

import { all, one } from "./dom.js";

const cover = one("#cover", HTMLElement);
const samples = all("#samples button", HTMLButtonElement);

/** @type {(name: string, seed: number) => void} */
let open = (name, seed) => {
  wanted = [name, seed];
  mark(name);
};
const shared = new URLSearchParams(location.hash.slice(1));
/** @type {[name: string, seed: number]} */
let wanted = [shared.get("play") ?? "station", Number(shared.get("seed")) >>> 0];

/** Shows which sample is being played. A player's own file is none of them. @param {string} name */
function mark(name) {
  for (const button of samples) button.setAttribute("aria-pressed", String(button.value === name));
  one("#look-for", HTMLElement).textContent = samples.find((it) => it.value === name)?.dataset.lookFor ?? "";
}

for (const button of samples)
  button.addEventListener("click", () => open(button.value, Math.floor(Math.random() * 1e5)));
mark(wanted[0]);

try {
  const { start } = await import("./game.js");
  open = await start(mark);
  mark("station");
  open(...wanted);
  one("#controls", HTMLFieldSetElement).disabled = false;
  cover.hidden = true;
} catch (error) {
  cover.textContent = `The game could not be loaded. Check the connection, and reload the page. (${error})`;
}
