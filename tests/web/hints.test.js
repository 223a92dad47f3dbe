// Hints give a reason, point at its cells, and show a what-if one link at a time.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, centre, drag, game, pressHints, says, siteData } from "./support.js";

/** About two sentences. */
const LONGEST_REMARK = 280;

const PUZZLES = {
  pell: siteData("pell").days.flatMap((day) => day.puzzles),
  "corner-place": siteData("corner-place").puzzles,
  heyawake: siteData("heyawake").puzzles,
};

/** What to choose in each game's menus, for a puzzle that has a what-if. */
const withWhatIf = (puzzle) => puzzle.hints.some((hint) => hint.trial?.length > 2);
const HARD = {
  pell: { now: new Date(2027, 0, 8, 12), menu: "#size", index: siteData("pell").days.at(-1).puzzles.findIndex(withWhatIf) },
  "corner-place": { menu: "#puzzle", index: PUZZLES["corner-place"].findIndex(withWhatIf) },
  heyawake: { menu: "#puzzle", index: PUZZLES.heyawake.findIndex(withWhatIf) },
};

for (const [name, puzzles] of Object.entries(PUZZLES)) {
  test(`every hint of ${name} is short, and has cells to point at or a what-if that ends where it fails`, () => {
    for (const { trial = [], conclusion } of puzzles.flatMap((puzzle) => puzzle.hints)) {
      for (const { text } of [...trial, conclusion]) assert.ok(text.length <= LONGEST_REMARK, text);
      assert.ok(conclusion.marks.length > 0, conclusion.text);
      if (trial.length === 0) {
        assert.ok(conclusion.cited?.length > 0, conclusion.text);
      } else {
        assert.match(trial[0].text, /^Suppose/);
        assert.ok(trial.at(-1).failing.length > 0, conclusion.text);
      }
    }
  });

  test(`${name} shows a what-if a link at a time, through a touch, and under a thumb that stays put`, () =>
    game(name, { ...PHONE, now: HARD[name].now }, async (page) => {
      await page.selectOption(HARD[name].menu, { index: HARD[name].index });
      const placeOfButton = () => page.$eval("#hint", (button) => [button.offsetLeft, button.offsetTop, button.offsetWidth]);
      const buttonAtFirst = await placeOfButton();
      await pressHints(page, 'button.textContent === "Next"');
      await says(page, /^1 of \d+\. Suppose/);
      const saved = () => page.evaluate(() => JSON.stringify({ ...localStorage }));
      const savedBefore = await saved();
      const supposed = () => page.$$eval("#board .supposed", (all) => all.map((part) => part.outerHTML).join());
      const atFirst = await supposed();

      await drag(page, [centre(page, "#board")]);
      await says(page, /^1 of/);
      await page.click("#hint");
      await says(page, /^2 of/);
      await page.click("#back");
      assert.equal(await supposed().then((markup) => markup.length), atFirst.length);
      await pressHints(page, 'document.querySelector("#board .failing")');
      await says(page, /But then/);
      assert.ok((await supposed()).length >= atFirst.length);
      assert.equal(await saved(), savedBefore);
      assert.deepEqual(await placeOfButton(), buttonAtFirst);

      await page.click("#restart");
      await says(page, /failure/);
      assert.notEqual(await saved(), savedBefore);
      await pressHints(page);
      await says(page, /^Solved/);
    }));
}
