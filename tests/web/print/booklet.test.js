// Booklets in Chromium, on a phone and on both sizes of paper.

import assert from "node:assert/strict";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertLegible, assertPrintsLegibly } from "../legibility.js";
import { PHONE, SITE, ask, visit } from "../support.js";

const BOOKLETS = [
  "pell daily --count 14",
  "pell generate --count 14",
  "pell generate --board 7x30 --grade easy --count 3",
  "pell generate --board 30x7 --grade easy --count 4",
  "pell generate --board 14x15 --grade easy --count 2",
  "pell generate --board 55x1 --count 2",
  "pell generate --board 1x55 --count 2",
  "latin generate --count 5",
  "latin generate --order 4 --count 7",
  "dynasty generate --grade easy --count 7",
];

for (const command of BOOKLETS) {
  test(`the booklet of ${command} has whole boards on numbered pages, and is legible`, () => {
    const file = join(mkdtempSync(join(SITE, "booklet-")), "booklet.html");
    const start = command.includes("daily") ? ["2027-01-04"] : ["--seed", "1"];
    const { puzzles } = ask([...command.split(" "), ...start, "--html", file]);
    return visit(file, PHONE, async (page) => {
      await assertLegible(page);
      const sheets = await page.locator(".sheet").count();
      const numbers = puzzles.map((_, index) => `${index + 1}.`);
      assert.deepEqual(await page.locator("figcaption b").allTextContents(), [...numbers, ...numbers]);
      for (const format of ["A4", "Letter"]) {
        const pages = await assertPrintsLegibly(page, format);
        const words = pages.map(({ texts }) => texts.map(({ text }) => text).join(" "));
        // A board that ran over its page would push that page's number onto another.
        assert.deepEqual(words.map((text) => text.match(/Page (\d+) of (\d+)/)?.[0]), words.map((_, index) => `Page ${index + 1} of ${sheets}`));
        assert.ok(words.some((text) => text.startsWith("Solutions")));
        const [{ texts, height }] = pages;
        const lowest = Math.min(...texts.filter(({ text }) => !text.startsWith("Page")).map(({ y }) => y));
        if (puzzles.length > 4) assert.ok(lowest < height / 3, "the first page is half empty");
      }
    });
  });
}
