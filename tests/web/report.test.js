// Reports in Chromium, at the widths of a phone and of a desktop.

import assert from "node:assert/strict";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, SITE, ask, visit } from "./support.js";

const reportOf = (...job) => ask(["report", ask(["run", ...job, "--out", mkdtempSync(join(SITE, "run-"))]).runs[0].folder]).report;

for (const job of ["pell --set board=7x3", "apad --set max_swap=2", "sliding", "latin", "dynasty --set board=12x12"]) {
  test(`the report of ${job} opens alone, and each chart has its axes and its table`, async () => {
    const report = reportOf(...job.split(" "));
    for (const options of [{}, PHONE]) {
      await visit(report, options, async (page) => {
        const count = (selector) => page.locator(selector).count();
        assert.ok((await count(".chart")) > 0 && (await count(".picture")) > 0 && (await count(".agrees")) > 0);
        assert.equal(await count("figure:has(.chart > span ~ span):has(details td)"), await count(".chart"));
        assert.equal(await count(".warning"), 0);
      });
    }
  });
}

test("a user's names and labels stay text", async () => {
  const folder = mkdtempSync(join(SITE, "names-"));
  writeFileSync(join(folder, "board.txt"), '###\n###\n\nlabels\n<script> =1+1 <b>\n</pre> & "\n\n##\n\n##\n#\n');
  for (const name of ["<script>", "=1+1", '"><img src=x>']) {
    writeFileSync(join(folder, `${name}.toml`), 'family = "packing"\n[settings]\npuzzle = "board.txt"');
    await visit(reportOf(join(folder, `${name}.toml`)), PHONE, async (page) => {
      assert.equal(await page.textContent("h1"), `The packing puzzle ${name}`);
      assert.equal(await page.locator("script, img, b").count(), 0);
      assert.match(await page.textContent("pre"), /<script> +=1\+1/);
    });
  }
});
