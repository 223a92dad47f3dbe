// Heyawake in a browser, and its rules against the binary.

import assert from "node:assert/strict";
import { test } from "node:test";

import { blocksOwed, dynastyFaults, ledgerOf, openRuns } from "../../src/puzzles/dynasty/web/rules.js";
import { neighbours, placeOf, range, readRows, withSymbol } from "../../web/site/grid.js";
import {
  IS_FIREFOX,
  PHONE,
  arrows,
  ask,
  dragOnBoard,
  game,
  inRows,
  says,
  seededRng,
  siteData,
  takeEveryHint,
  testSolvingByEachInput,
} from "./support.js";

const { puzzles } = siteData("heyawake");

testSolvingByEachInput("heyawake", async (page, byKeys) => {
  const [puzzle] = puzzles;
  const { symbols } = readRows(puzzle.solution);
  const shaded = range(symbols.length).filter((cell) => symbols[cell] === "#");
  let cursor = [0, 0];
  for (const cell of shaded) {
    const place = placeOf(puzzle, cell);
    if (byKeys) {
      await arrows(page, cursor, place);
      await page.keyboard.press("Space");
      cursor = place;
    } else {
      await dragOnBoard(page, [place]);
    }
    assert.equal(await page.textContent("#ledger-spent"), await page.textContent("#ledger-earned"));
  }
  const ledger = ask(["dynasty", "ledger", puzzle.solution]);
  for (const term of ["I", "F", "n", "b"]) {
    assert.equal(await page.textContent(`#ledger-${term}`), String(ledger[term]), term);
  }
});

test("heyawake shows broken rules, and its hints mend and finish a board", () =>
  game("heyawake", {}, async (page) => {
    await dragOnBoard(page, [[0, 1]]);
    await dragOnBoard(page, [[1, 0]]);
    await says(page, /stay connected/);
    assert.equal(await page.locator(".unbalanced").count(), 1);
    await dragOnBoard(page, [[1, 1]]);
    await says(page, /share an edge.*stay connected/);
    await takeEveryHint(page);
  }));

test("a swipe over the Heyawake board scrolls, and places no block", { skip: IS_FIREFOX }, () =>
  game("heyawake", PHONE, async (page) => {
    await dragOnBoard(page, [[5, 2], [4, 2], [3, 2], [2, 2], [0, 2]]);
    await page.waitForFunction(() => scrollY > 0);
    assert.equal(await page.locator("#board .block").count(), 0);
  }));

function isDynasty(size, shading) {
  return Object.values(dynastyFaults(size, shading)).flat().length === 0;
}

test("legal shadings and their ledgers agree with dynasty ledger", () => {
  const below = seededRng(2);
  const verdicts = new Set();
  for (let trial = 0; trial < 150; trial++) {
    const size = { width: 2 + below(6), height: 1 + below(6) };
    const cells = range(size.width * size.height).map(() => (below(7) === 0 ? "#" : "."));
    const shading = cells.join("");
    const answer = ask(["dynasty", "ledger", inRows(cells, size.width)]);
    const isLegal = answer !== null;
    assert.equal(isDynasty(size, shading), isLegal, shading);
    if (isLegal) {
      assert.deepEqual(ledgerOf(size, shading), { I: answer.I, F: answer.F, n: answer.n, b: answer.b }, shading);
    }
    verdicts.add(isLegal);
  }
  assert.equal(verdicts.size, 2, "the trials must have both legal and illegal shadings");
});

function solves(puzzle, shading) {
  const meetsClues = !blocksOwed(puzzle, shading).some(Boolean);
  return meetsClues && isDynasty(puzzle, shading) && openRuns(puzzle, shading).length === 0;
}

function flipped(shading, cell) {
  return withSymbol(shading, cell, shading[cell] === "#" ? "." : "#");
}

test("a Heyawake's rules hold for its one solution, and for no shading two cells from it", () => {
  for (const puzzle of puzzles.filter((_, index) => index % 4 === 0)) {
    const { verdict, shadings } = ask(["dynasty", "solve", puzzle.url]);
    assert.equal(verdict, "unique");
    assert.deepEqual(shadings, [puzzle.solution]);

    const { symbols } = readRows(puzzle.solution);
    assert.ok(solves(puzzle, symbols), puzzle.url);
    for (const cell of range(symbols.length)) {
      const oneAway = flipped(symbols, cell);
      const twoAway = neighbours(puzzle, cell).map((other) => flipped(oneAway, other));
      for (const shading of [oneAway, ...twoAway]) assert.ok(!solves(puzzle, shading), shading);
    }
  }
});
