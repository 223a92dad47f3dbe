// Reports in Chromium, at the widths of a phone and of a desktop, and in print.

import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { assertLegible, assertPrintsLegibly } from "../legibility.js";
import { PHONE, SITE, ask, visit } from "../support.js";

/** Makes a run in a new folder, and returns the path of its report. */
function reportOf(...job) {
  const out = mkdtempSync(join(SITE, "run-"));
  ask(["run", ...job, "--out", out]);
  return ask(["report", join(out, readdirSync(out)[0])]).report;
}

function puzzleFile(text) {
  const file = join(mkdtempSync(join(SITE, "puzzle-")), "mine.txt");
  writeFileSync(file, text);
  return file;
}

const MOST_PRINTED_PAGES = 9;

function checkEverywhere(report) {
  return visit(report, PHONE, async (page) => {
    const pages = await assertPrintsLegibly(page);
    assert.ok(pages.length <= MOST_PRINTED_PAGES, `it prints on ${pages.length} pages`);
    await assertLegible(page);
  });
}

const OTHER_JOBS = [
  "pell --set board=14x2",
  "pell --set board=2x14",
  "pell --set board=28x1",
  "pell-9x5 --set board=7x4",
  "pell-count --set board=9x5",
  "packing --set puzzle=pentomino-3x20",
  "packing --set puzzle=soma --set max_swap=1",
  "packing --set puzzle=hexiamond-6x6",
  "packing-count --set puzzle=dominoes --set board=16x16",
  "packing-count --set puzzle=tetrominoes --each board=4x1..4x30",
  "pell --each board=5x3,7x3",
  "dynasty --set board=40x3",
  "sliding --set board=5x2",
  "design",
  "cover",
];

for (const job of OTHER_JOBS) {
  test(`the report of ${job} is legible on a phone and in print`, () => checkEverywhere(reportOf(...job.split(" "))));
}

const OWN_PUZZLES = {
  "a long board with a window": "board 35x1\n\npieces I2 I4*8",
  "a long solid": "board 12x2x1\n\npieces I4*4 O4*2",
  "a long row of hexagons": "grid hex\n\nboard 24x1\n\n# # # # # #\n\n# # # # # # # #\n\n# # # # # # # # # #",
  "choices": "board 24x1\n\npieces I2*any I3*any",
};

for (const [name, text] of Object.entries(OWN_PUZZLES)) {
  test(`the report of ${name} has its file's title, and is legible`, async () => {
    const report = reportOf("apad", "--set", `max_swap=${Number(!text.includes("any"))}`, "--set", `puzzle=${puzzleFile(`// My ${name}\n${text}\n`)}`);
    await visit(report, {}, async (page) => assert.equal(await page.textContent("h1"), `My ${name}`));
    await checkEverywhere(report);
  });
}

for (const job of ["pell --set board=7x3", "apad --set max_swap=2", "sliding", "latin", "dynasty --set board=12x12"]) {
  test(`the report of ${job} opens alone, is legible, and each chart has its axes and its table`, async () => {
    const report = reportOf(...job.split(" "));
    for (const options of [{}, PHONE]) {
      await visit(report, options, async (page) => {
        const count = (selector) => page.locator(selector).count();
        for (const selector of [".chart", ".picture", ".agrees"]) {
          assert.ok((await count(selector)) > 0, `the page has no ${selector}`);
        }
        const withAxesAndTable = "figure:has(.chart > span ~ span):has(details td)";
        assert.equal(await count(withAxesAndTable), await count(".chart"));
        assert.equal(await count(".warning"), 0);
        assert.equal(await count("figure:has(.heat):not(:has(details td))"), 0);
      });
    }
    await checkEverywhere(report);
  });
}

test("a user's names and labels stay text", async () => {
  const folder = mkdtempSync(join(SITE, "names-"));
  writeFileSync(join(folder, "board.txt"), '###\n###\n\nlabels\n<script> =1+1 <b>\n</pre> & "\n\n##\n\n##\n#\n');
  for (const name of ["<script>", "=1+1", '"><img src=x>']) {
    const pipeline = join(folder, `${name}.toml`);
    writeFileSync(pipeline, 'family = "packing"\n[settings]\npuzzle = "board.txt"');
    await visit(reportOf(pipeline), PHONE, async (page) => {
      assert.equal(await page.textContent("h1"), `The packing puzzle ${name}`);
      assert.equal(await page.locator("script, img, b").count(), 0);
      assert.match(await page.textContent("pre"), /<script> +=1\+1/);
    });
  }
});

test("the measures find small text, clipped text and a broken number", () =>
  visit(reportOf("latin", "--set", "order=3"), PHONE, async (page) => {
    await assertLegible(page);
    const spoilers = {
      "9.0 px": '<p style="font-size:9px">small</p>',
      "cut off": '<p style="width:2em;overflow:auto">unbreakable</p>',
      "a broken number": '<p style="width:3em;overflow-wrap:anywhere">13,541,492,552</p>',
    };
    for (const [fault, markup] of Object.entries(spoilers)) {
      await page.$eval("footer", (footer, inner) => (footer.innerHTML = inner), markup);
      await assert.rejects(assertLegible(page), (error) => error.actual[0].startsWith(fault));
    }
    await page.$eval("footer", (footer) => (footer.innerHTML = '<p style="font-size:6pt">small</p>'));
    await assert.rejects(assertPrintsLegibly(page), (error) => error.actual[0].text === "small");
  }));
