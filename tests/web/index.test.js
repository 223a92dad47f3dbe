// The index of the site.

import assert from "node:assert/strict";
import { test } from "node:test";

import { IS_FIREFOX, PHONE, game } from "./support.js";

test("the index leads to each game, in light and dark", { skip: IS_FIREFOX }, async () => {
  const backgrounds = new Set();
  for (const options of [{}, { ...PHONE, colorScheme: "dark" }]) {
    await game("index", options, async (page) => {
      const targets = await page.$$eval(".games a", (links) => links.map((link) => link.getAttribute("href")));
      assert.deepEqual(targets, ["pell.html", "calendar.html", "corner-place.html", "sliding.html", "heyawake.html"]);
      backgrounds.add(await page.$eval("body", (body) => getComputedStyle(body).backgroundColor));
    });
  }
  assert.equal(backgrounds.size, 2);
});
