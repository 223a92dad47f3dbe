// The sliding game in a browser, and its rules against the binary.

import assert from "node:assert/strict";
import { test } from "node:test";

import { parityOf, readPosition } from "../../src/puzzles/sliding/web/rules.js";
import { placeOf, range } from "../../web/site/grid.js";
import { arrows, ask, drag, game, inRows, pressKeys, says, seededRng, siteData, testSolvingByEachInput } from "./support.js";

const BLANK = 0;

testSolvingByEachInput("sliding", async (page, byKeys) => {
  const size = { width: 3, height: 3 };
  const [{ position, moves }] = siteData("sliding").scrambles;
  const tiles = position.split(/\D/).map(Number);
  const box = await page.locator("#board").boundingBox();
  const side = box.width / size.width;
  for (const tile of moves) {
    const from = tiles.indexOf(tile);
    const to = tiles.indexOf(BLANK);
    const [row, column] = placeOf(size, from);
    if (byKeys) {
      await arrows(page, [row, column], placeOf(size, to));
    } else {
      await drag(page, [{ x: box.x + (column + 0.5) * side, y: box.y + (row + 0.5) * side }]);
    }
    tiles[from] = BLANK;
    tiles[to] = tile;
  }
  await says(page, /the fewest there can be/);
});

test("sliding judges a typed position, keeps text as text, and plays it", () =>
  game("sliding", {}, async (page) => {
    await says(page, /^Not solvable. It has 1 inversion,/, "verdict");
    await page.fill("#typed", "1 <script>/2 0");
    await says(page, /“<script>” is not a tile/, "verdict");
    await page.fill("#typed", "123/045");
    await says(page, /^Solvable/, "verdict");
    await page.click("#play");
    await page.reload();
    await page.click('[data-tile="5"]');
    await says(page, /^Solved in 2 moves/);
    await page.click("#play");
    await says(page, /^0$/, "moves");
    await page.fill("#typed", "1 2 3 4\n5 6 7 0\n9 10 11 8");
    await says(page, /^Solvable.*The sum 3 \+ 1 is even/, "verdict");
  }));

test("sliding takes the arrows at once, and keeps a typed copy of a scramble apart from it", () =>
  game("sliding", {}, async (page) => {
    await pressKeys(page, ["ArrowUp", "ArrowDown"]);
    await says(page, /^[12]$/, "moves");
    const moves = await page.textContent("#moves");
    await page.click("#watch");
    await page.click("#undo");
    assert.equal(await page.textContent("#moves"), moves);
    await page.fill("#typed", siteData("sliding").scrambles[0].position);
    await page.click("#play");
    await says(page, /^0$/, "moves");
    await page.selectOption("#puzzle", { index: 0 });
    assert.equal(await page.textContent("#moves"), moves);
  }));

function randomPosition(below) {
  const width = 1 + below(6);
  const height = 2 + below(5);
  const tiles = [];
  for (const tile of range(width * height)) tiles.splice(below(tile + 1), 0, tile);
  return inRows(tiles, width, " ");
}

test("parity agrees with slide check", () => {
  const below = seededRng(1);
  const positions = range(500).map(() => randomPosition(below));
  const { results } = ask(["slide", "check", "-", "--batch"], positions.join("\n"));
  assert.equal(results.length, positions.length);
  for (const [index, text] of positions.entries()) {
    const found = parityOf(readPosition(text));
    const expected = results[index];
    assert.equal(found.isSolvable, expected.solvable, text);
    assert.equal(found.inversions, expected.inversions, text);
    assert.equal(found.blankRow, expected.blank_row, text);
  }
});

test("the page reads and refuses the same positions as slide check", () => {
  for (const text of ["123/456/780", "[[1,2],[3,_]]", "1 2 3 0", "1 2 0", "1 2 0; 4 5 3", "1 2 3 4\n5 6 7 0\n9 10 11 8", "1;2\n3;0", "1 2/2 0", "12/34", "123/40", "1 X/2 0", ""]) {
    const position = readPosition(text);
    const answer = ask(["slide", "check", "-"], text);
    const isRefused = typeof position === "string";
    assert.equal(isRefused, answer === null, text);
    if (!isRefused) assert.equal(`${position.width}x${position.height}`, answer.board, text);
  }
});
