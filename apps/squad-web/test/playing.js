// Playing by keys, mouse and touch.

import assert from "node:assert/strict";
import { drop, frames, LAPTOP, PHONE, pageTest, place, press, verified, words } from "./tab.js";

const ROOM = Array.from({ length: 21 }, (_, y) => (y === 10 ? `${".".repeat(10)}S${".".repeat(10)}` : ".".repeat(21)));
/** A target is shut in a corner. With none, the page would scroll to its warning while the test takes aim. */
const QUIET_ROOM = ["T#".padEnd(21, "."), "##".padEnd(21, "."), ...ROOM.slice(2)];
const SCRIPTED = { anchor: [1.5, 9.5], agents: 1, script: [{ seconds: 99, move: [1, 0] }] };

pageTest("keys go by their place on a French keyboard, and the buttons show what they did", LAPTOP, async (tab) => {
  /** @type {(type: string, code: string, key: string) => Promise<unknown>} */
  const send = (...event) =>
    tab.evaluate(([type, code, key]) => dispatchEvent(new KeyboardEvent(type, { code, key })), event);
  await send("keydown", "Digit3", '"');
  await send("keydown", "KeyW", "z");
  await frames(tab, 40);
  await send("keyup", "KeyW", "z");
  const { moved, last } = await verified(tab);
  assert(moved.x + moved.y < -0.5 && last.squads[0].formation === "ring", JSON.stringify(moved));
  await press(tab, "lanes");
  await tab.keyboard.down("Shift");
  await tab.keyboard.press("F4");
  await frames(tab, 2);
  const pressed = await tab.$$eval("#controls button[aria-pressed=true]", (all) => all.map((it) => it.value));
  assert.deepEqual(pressed, ["ring", "lanes", "metrics", "dark"]);
});

for (const size of [LAPTOP, PHONE]) {
  pageTest("a left click, or a tap that slips, sends the squad", size, async (tab) => {
    await drop(tab, { "room.txt": `\uFEFF${QUIET_ROOM.join("\r\n")}` });
    const [x, y] = await place(tab, 3, 0);
    if (size === LAPTOP) await tab.mouse.click(x, y);
    else {
      await tab.touchscreen.touchStart(x, y);
      await tab.touchscreen.touchMove(x + 17, y + 5);
      await tab.touchscreen.touchEnd();
    }
    await frames(tab, 130);
    const { moved } = await verified(tab);
    assert(Math.hypot(moved.x - 3, moved.y) < 0.3, JSON.stringify(moved));
  });
}

pageTest(
  "every sample plays to the native build's hashes, and an arrow key does not change it",
  LAPTOP,
  async (tab) => {
    const seen = new Set();
    for (const name of ["mixed", "skirmish", "crew", "descent", "battle"]) {
      await tab.focus(`[value=${name}]`);
      await tab.keyboard.press("Enter");
      await tab.keyboard.press("ArrowDown");
      await frames(tab, 20);
      const { last } = await verified(tab);
      seen.add(`${last.agents.length} agents, ${last.bystanders?.length} bystanders`);
      assert(await tab.$(`[value=${name}][aria-pressed=true]`));
    }
    assert.equal(seen.size, 5);
  },
);

pageTest(
  "a shared address plays its seed, with the squad's health in words",
  PHONE,
  async (tab) => {
    await frames(tab, 2);
    assert.match(await words(tab, "#headlines"), /Floor 1, seed 42/);
    assert.equal((await tab.$$("#roster meter")).length, 4);
  },
  "#play=descent&seed=42",
);

pageTest("a loss is announced", PHONE, async (tab) => {
  const edits = [{ at: 0, do: "damage", agent: 0, amount: 5 }];
  const squads = [{ agents: 1, members: [{ body: "frail" }] }];
  await drop(tab, { "end.json": JSON.stringify({ version: 1, bodies: { frail: { hp: 1 } }, squads, edits }) });
  assert.match(await words(tab, "#headlines"), /You have lost/);
});

pageTest("a replay plays to its end, and after it is taken over the other squad goes on", LAPTOP, async (tab) => {
  await drop(tab, {
    "two.json": JSON.stringify({ version: 1, level: { rows: ROOM }, squads: [{ agents: 1 }, SCRIPTED] }),
  });
  await frames(tab, 50);
  const recorded = await verified(tab);
  await drop(tab, { "replay.json": recorded.replay });
  await frames(tab, recorded.ticks + 10);
  assert.equal((await verified(tab)).ticks, recorded.ticks);
  await press(tab, "restart");
  await press(tab, "take-over");
  await frames(tab, recorded.ticks + 10);
  assert((await verified(tab)).last.squads[1].anchor[0] >= recorded.last.squads[1].anchor[0]);
});

pageTest("a hidden tab plays no ticks, and lets go of its keys", LAPTOP, async (tab) => {
  /** @param {boolean} value */
  const hide = (value) =>
    tab.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await drop(tab, { "room.txt": ROOM.join("\n") });
  await tab.keyboard.press("Period");
  const before = await verified(tab);
  await tab.keyboard.down("KeyD");
  await hide(true);
  await tab.keyboard.press("KeyP");
  await frames(tab, 30);
  await tab.keyboard.press("KeyP");
  await hide(false);
  assert.equal((await verified(tab)).ticks, before.ticks);
  await tab.keyboard.press("KeyP");
  await frames(tab, 30);
  const { moved } = await verified(tab);
  assert(Math.hypot(moved.x, moved.y) < 0.2);
});
