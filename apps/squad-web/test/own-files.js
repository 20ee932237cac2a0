// A player's own tuning and levels.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { downloaded, drop, folder, frames, LAPTOP, PHONE, pageTest, press, verified, words } from "./tab.js";

const MAP = `<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" source="gone.tsx"/>
  <layer name="Stone" width="4" height="2"><data encoding="csv">1,0,0,0,0,0,0,0</data></layer>
  <objectgroup name="Things"><object name="ghoul" x="28" y="4"/></objectgroup></map>`;

for (const size of [LAPTOP, PHONE]) {
  pageTest(
    "the tuning outlasts going back and other samples, and what is downloaded is taken again",
    size,
    async (tab) => {
      const field = (/** @type {string} */ name) => tab.$eval(`input[name=${name}]`, (input) => input.value);
      await tab.click("#tuning summary");
      await tab.$eval("input[name=move_speed]", (input) => input.select());
      await tab.keyboard.type("5\n");
      await tab.focus("canvas");
      for (let tick = 0; tick < 20; tick++) await tab.keyboard.press("Comma");
      await press(tab, "skirmish");
      const tuning = await downloaded(tab, "save-tuning");
      assert.equal(JSON.parse(tuning).move_speed, 5);
      await press(tab, "restore-tuning");
      assert.notEqual(await field("move_speed"), "5");
      await drop(tab, {
        "squad-tuning.json": tuning,
        "squad-look.json": '{"format": "squad-look", "torch_radius": 4}',
      });
      assert.deepEqual([await field("move_speed"), await field("torch_radius")], ["5", "4"]);
    },
  );

  pageTest("a map's warnings are all shown, and its walls and targets can be chosen", size, async (tab) => {
    await drop(tab, { "crypt.tmx": MAP, "README.txt": "What?", "routes.scen": "version 1" });
    assert.equal(await words(tab, "#source"), "Playing crypt.tmx");
    const warnings = await words(tab, "#warnings");
    assert.match(warnings, /gone\.tsx.*no walls.*no start.*nothing to shoot/);
    assert.doesNotMatch(warnings, /--/);
    await tab.select("[name=walls]", "Stone");
    await tab.select("[name=targets]", "ghoul");
    await tab.click("#level button");
    await frames(tab, 3);
    const { header, last } = await verified(tab);
    assert.deepEqual([header.rows[0], last.targets.length], ["#...", 1]);
  });
}

pageTest(
  "a picked Moving AI map says that it has nothing to shoot, and the keys go back to the game",
  LAPTOP,
  async (tab) => {
    const path = join(folder, "field.map");
    writeFileSync(path, `type octile\nheight 9\nwidth 9\nmap\n${".........\n".repeat(9)}`);
    await (await tab.$("input#pick-files"))?.uploadFile(path);
    await tab.waitForSelector("#warnings li");
    assert.match(await words(tab, "#warnings"), /^field\.map: the map has nothing to shoot/);
    assert.equal(await tab.evaluate(() => document.activeElement?.tagName), "CANVAS");
    await tab.$eval("input[name=scatter]", (input) => input.select());
    await tab.keyboard.type("7\n");
    await frames(tab, 3);
    assert.deepEqual([await words(tab, "#warnings"), (await verified(tab)).last.targets.length], ["", 7]);
  },
);

pageTest(
  "a bad file is blamed by name, as text, and the game goes on until the message is dismissed",
  PHONE,
  async (tab) => {
    await frames(tab, 3);
    const before = await verified(tab);
    await drop(tab, { "<img src=x>.tmx": MAP.slice(0, 30), "gone.tsx": "<tileset/>" });
    assert.match(await words(tab, "#message"), /^<img src=x>\.tmx: /);
    const { header, ticks } = await verified(tab);
    assert(ticks > before.ticks && header.rows.length === before.header.rows.length);
    await press(tab, "dismiss");
    assert(await tab.$("#notice[hidden]"));
  },
);
