// Showing the game's state outside the canvas. Text always goes in as text.

import { all, make, one } from "./dom.js";

/** @typedef {import("./squad_web.js").Page} Page */
/**
 * @typedef {object} State
 * @property {string[]} headlines
 * @property {string} status
 * @property {string} notice
 * @property {boolean} isFault
 * @property {[string, number | null][]} roster
 * @property {string[]} offers
 * @property {string[]} pressed The values of the buttons that are on.
 * @property {boolean} isReplay
 * @property {number | null} seed
 * @property {boolean} isOver
 * @property {number} shots
 * @property {number} friendlyHits
 * @property {string[]} values Those of the parameters, in their order.
 * @property {number} valuesSet
 */

/** What each part was last drawn from. @type {Map<string, string>} */
const shown = new Map();

/**
 * Redraws a part only when it has changed, so that a screen reader is told once and the focus stays.
 * @template T
 * @param {string} selector
 * @param {T} value
 * @param {(element: HTMLElement, value: T) => void} draw
 */
function update(selector, value, draw) {
  const key = JSON.stringify(value);
  if (shown.get(selector) === key) return;
  shown.set(selector, key);
  draw(one(selector, HTMLElement), value);
}

/** @type {(selector: string, words: string) => void} */
const text = (selector, words) => update(selector, words, (element) => element.replaceChildren(words));

/** @type {(selector: string, isShown: boolean) => void} */
const reveal = (selector, isShown) =>
  update(selector, isShown, (element) => element.toggleAttribute("hidden", !isShown));

/** @type {(agent: State["roster"][0]) => HTMLElement[]} */
function health([weapon, share]) {
  if (share === null) return [];
  return [make("li", {}, make("label", {}, weapon, make("meter", { value: share, low: 0.3, high: 0.6, optimum: 1 })))];
}

/**
 * @param {Page} page
 * @returns {State}
 */
export function show(page) {
  /** @type {State} */
  const state = JSON.parse(page.state());
  text("#status", state.status);
  text("#tally", `${state.shots} shots, ${state.friendlyHits} friendly hits`);
  text("#values-set", state.valuesSet ? `(${state.valuesSet} changed)` : "");
  reveal("#notice", state.notice !== "");
  reveal("[value=take-over]", state.isReplay);
  reveal("[value=new-run]", state.isOver);
  text("#message", state.notice);
  one("#notice", HTMLElement).classList.toggle("fault", state.isFault);
  update("#headlines", state.headlines, (box, lines) => box.replaceChildren(...lines.map((it) => make("p", {}, it))));
  update("#roster", state.roster, (list, agents) => list.replaceChildren(...agents.flatMap(health)));
  update("#offers", state.offers, (row, offers) => {
    row.replaceChildren(
      ...offers.map((words, index) => make("button", { onclick: () => page.take_offer(index) }, words)),
    );
  });
  update("#controls", state.pressed, (_, pressed) => {
    for (const button of all("#controls [aria-pressed]", HTMLButtonElement)) {
      button.setAttribute("aria-pressed", String(pressed.includes(button.value)));
    }
  });
  update("#parameters", [state.values, state.notice], () => {
    for (const [index, input] of all("#parameters input", HTMLInputElement).entries())
      input.value = state.values[index];
  });
  return state;
}

/** @param {Page} page */
export function listParameters(page) {
  /** @type {{ name: string, help: string, unit: string, min: string, max: string }[]} */
  const parameters = JSON.parse(page.parameters());
  for (const { name, help, unit, min, max } of parameters) {
    const input = make("input", { type: "number", name, min, max, step: "any", required: true });
    input.addEventListener("change", () => input.reportValidity() && page.set(name, input.valueAsNumber));
    const label = make("label", {}, unit ? `${name} (${unit})` : name, input, make("small", {}, help));
    one("#parameters", HTMLElement).append(label);
  }
}

/**
 * Names the player's file and lists its warnings. A new one also gets its choices.
 * @param {Page} page
 * @param {boolean} isNew
 */
export function showSource(page, isNew) {
  /** @type {{ name: string, warnings: string[], isLevel: boolean, layers: string[], objects: string[] } | null} */
  const source = JSON.parse(page.source());
  const form = one("#level", HTMLFormElement);
  text("#source", source ? `Playing ${source.name}` : "");
  one("#warnings", HTMLElement).replaceChildren(...(source?.warnings ?? []).map((it) => make("li", {}, it)));
  form.hidden = !source?.isLevel;
  if (!source || !isNew) return;
  form.reset();
  for (const select of all("#level select", HTMLSelectElement)) {
    const names = select.name === "walls" ? source.layers : source.objects;
    select.replaceChildren(new Option("As the map says", ""), ...names.map((name) => new Option(name, name)));
    select.disabled = names.length === 0;
  }
  one("#files", HTMLDetailsElement).open = true;
  if (source.warnings.length > 0) one("#warnings", HTMLElement).scrollIntoView({ block: "nearest" });
}
