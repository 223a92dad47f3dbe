// Corner Place in a browser, and its rules against the binary.
// A place is one corner of one cell. They are numbered cell by cell, and in a cell from the top left corner.

import assert from "node:assert/strict";
import { test } from "node:test";

import { clashesOf } from "../../src/puzzles/latin/web/rules.js";
import { range, withSymbol } from "../../web/site/grid.js";
import {
  INPUTS,
  arrows,
  ask,
  centre,
  drag,
  game,
  inRows,
  isTouched,
  pressKeys,
  says,
  seededRng,
  siteData,
  takeEveryHint,
  testSolvingByEachInput,
} from "./support.js";

const ORDER = 5;
const CORNERS = 4;
const PLACES = range(ORDER * ORDER * CORNERS);

const { puzzles } = siteData("corner-place");
const [{ clues, solution }] = puzzles;

const placeAt = (row, column, corner) => (row * ORDER + column) * CORNERS + corner;
const rowOf = (place) => Math.floor(place / (ORDER * CORNERS));
const columnOf = (place) => Math.floor(place / CORNERS) % ORDER;
const cornerOf = (place) => place % CORNERS;
/** The other corner on the same level of the same cell. */
const beside = (place) => place ^ 1;
const isBlank = (place) => clues[place] === ".";
const selectorOf = (place) => `[data-place="${place}"]`;

/** The arrows move on a grid that has two rows and two columns for each cell. */
function onArrowGrid(place) {
  const corner = cornerOf(place);
  return [2 * rowOf(place) + Math.floor(corner / 2), 2 * columnOf(place) + (corner % 2)];
}

async function fillByKeys(page) {
  const blanks = PLACES.filter(isBlank);
  let selected = blanks[0];
  for (const place of blanks) {
    await arrows(page, onArrowGrid(selected), onArrowGrid(place));
    await page.keyboard.press(solution[place]);
    selected = place;
  }
}

async function fillByPointer(page) {
  const tap = ({ x, y }) => (isTouched(page) ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
  const pad = await Promise.all(range(ORDER).map((index) => centre(page, `#digit-${index + 1}`)));
  for (const place of PLACES.filter(isBlank)) {
    await tap(await centre(page, selectorOf(place)));
    await tap(pad[Number(solution[place]) - 1]);
  }
}

testSolvingByEachInput("corner-place", (page, byKeys) => (byKeys ? fillByKeys(page) : fillByPointer(page)));

function placesWithClass(page, name) {
  return page.$$eval(`#board .${name}`, (corners) => corners.map((corner) => Number(corner.dataset.place)));
}

/** The places, this one among them, that have its clue in the same corner. */
function twinsOf(place) {
  return PLACES.filter((other) => cornerOf(other) === cornerOf(place) && clues[other] === clues[place]);
}

for (const input of ["mouse", "touch"]) {
  test(`corner-place lights lines and used pairs by ${input}, and has pencil marks, conflicts and hints`, () =>
    game("corner-place", INPUTS[input], async (page) => {
      if (input === "mouse") {
        await page.hover(selectorOf(1));
      } else {
        await page.focus(selectorOf(1));
      }
      assert.deepEqual(await placesWithClass(page, "lit"), [5, 9, 13, 17, 21, 41, 61, 81]);

      const given = PLACES.find((place) => !isBlank(place) && isBlank(beside(place)) && twinsOf(place).length > 1);
      const blank = beside(given);
      await drag(page, [centre(page, selectorOf(blank)), centre(page, selectorOf(given))]);
      assert.deepEqual(await placesWithClass(page, "shared"), twinsOf(given));
      const lit = await placesWithClass(page, "lit");
      for (const twin of twinsOf(given)) {
        if (twin !== given) assert.ok(lit.includes(beside(twin)), `the pair at ${twin} is not lit`);
      }

      await pressKeys(page, ["p", "2", "4", "1", "p"]);
      assert.equal(await page.textContent(selectorOf(blank)), "124");

      const blankInRow = range(ORDER).map((column) => placeAt(rowOf(given), column, cornerOf(given))).find(isBlank);
      await page.click(selectorOf(blankInRow));
      await page.keyboard.press(clues[given]);
      await says(page, /twice in a row or column/);
      assert.ok((await placesWithClass(page, "faulty")).includes(given));
      await takeEveryHint(page);
    }));
}

test("corner-place has one selection after a hint, keeps a digit from the pencil, and stays solved", () =>
  game("corner-place", {}, async (page) => {
    await page.click(selectorOf(PLACES.findLast(isBlank)));
    await page.keyboard.press("h");
    const [hinted] = puzzles[0].hints[0].conclusion.marks[0];
    assert.deepEqual(await placesWithClass(page, "selected"), [hinted]);
    assert.equal(await page.evaluate(() => Number(document.activeElement.dataset.place)), hinted);
    await pressKeys(page, ["p", "1", "p"]);
    assert.equal(await page.textContent(selectorOf(hinted)), solution[hinted]);
    await takeEveryHint(page);
    await page.click(selectorOf(PLACES.find((place) => !isBlank(place))));
    await page.keyboard.press("1");
    await says(page, /^Solved/);
  }));

/** The places in clashes that `latin check` gives. It counts rows, columns and squares from 1. */
function placesIn(clashes) {
  const places = new Set();
  for (const { cells, squares } of clashes) {
    for (const [row, column] of cells) {
      for (const square of squares) places.add(placeAt(row - 1, column - 1, square - 1));
    }
  }
  return places;
}

/** The grid with up to three places set at random. */
function spoilt(grid, below) {
  for (let changes = 1 + below(3); changes > 0; changes--) {
    grid = withSymbol(grid, below(PLACES.length), String(1 + below(ORDER)));
  }
  return grid;
}

test("clashes agree with latin check", () => {
  const below = seededRng(3);
  const brokenRules = new Set();
  for (const puzzle of puzzles) {
    for (let trial = 0; trial < 3; trial++) {
      const grid = spoilt(puzzle.clues, below);
      const { clashes } = ask(["latin", "check", inRows(grid.match(/..../g), ORDER, " ")]);
      const { inLines, inPairs } = clashesOf(grid);
      assert.deepEqual(new Set(inLines), placesIn(clashes.filter(({ rule }) => rule !== "pair")), grid);
      assert.deepEqual(new Set(inPairs), placesIn(clashes.filter(({ rule }) => rule === "pair")), grid);
      for (const { rule } of clashes) brokenRules.add(rule);
    }
  }
  assert.deepEqual(brokenRules, new Set(["row", "column", "pair"]));
});
