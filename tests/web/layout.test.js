// The games on a phone, upright and on its side, and in print.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertLegible, assertPrintsLegibly } from "./legibility.js";
import { GAMES, IS_FIREFOX, PHONE, game, pressHints } from "./support.js";

const LEAST_CONTROL_PIXELS = 40;

const SCREENS = {
  upright: { ...PHONE, viewport: { width: 360, height: 640 } },
  "on its side": { ...PHONE, viewport: { width: 640, height: 360 } },
};

/** It runs in the page, and lists the controls that are small or off the screen, and the menus that cut off a choice. */
function faultsOfControls(leastPixels) {
  const faults = [];
  for (const control of document.querySelectorAll("nav a, .menus select, .buttons button, #board")) {
    if (!control.checkVisibility()) continue;
    const { width, height, bottom, right } = control.getBoundingClientRect();
    const name = control.id || control.textContent;
    if (Math.min(width, height) < leastPixels) faults.push(`${name} is ${width} by ${height}`);
    if (bottom > innerHeight || right > innerWidth) faults.push(`${name} is off the screen`);
    if (!control.matches("select")) continue;
    control.style.width = "max-content";
    if (control.getBoundingClientRect().width > width + 1) faults.push(`${name} cuts off a choice`);
    control.style.width = "";
  }
  return faults;
}

/** Opens the game's largest board, with as much text on it as it can have. */
async function fillLargestBoard(name, page) {
  if (name === "pell") await page.selectOption("#size", "12x10");
  if (name === "heyawake" || name === "sliding") await page.selectOption("#puzzle", { index: name === "sliding" ? 23 : 35 });
  if (name === "calendar") await page.click("#step");
  else if (name !== "sliding") await pressHints(page, "said.length === 12");
  if (name === "corner-place") {
    await page.focus('.corner:has(small)');
    for (const key of "p12345") await page.keyboard.press(key);
  }
  await page.evaluate(() => scrollTo(0, 0));
}

for (const name of GAMES) {
  for (const [way, screen] of Object.entries(SCREENS)) {
    test(`${name} is legible on a phone ${way}, with its board and buttons all on the screen`, () =>
      game(name, screen, async (page) => {
        await fillLargestBoard(name, page);
        assert.deepEqual(await page.evaluate(faultsOfControls, LEAST_CONTROL_PIXELS), []);
        await assertLegible(page);
      }));
  }

  test(`${name} prints legibly`, { skip: IS_FIREFOX }, () =>
    game(name, {}, async (page) => {
      await fillLargestBoard(name, page);
      await assertPrintsLegibly(page);
    }));
}

test("the index is legible", () =>
  game("index", PHONE, async (page) => {
    await assertLegible(page);
    if (!IS_FIREFOX) await assertPrintsLegibly(page);
  }));
