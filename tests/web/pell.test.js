// The Pell game in a browser, and its rules against the binary.

import assert from "node:assert/strict";
import { test } from "node:test";

import { LINK, OPEN, cellsOfSide, judgePell, sideBetween } from "../../src/puzzles/pell/web/rules.js";
import { neighbours, placeOf, range, readRows, withSymbol } from "../../web/site/grid.js";
import { arrows, ask, dragOnBoard, game, pressKeys, says, takeEveryHint, testSolvingByEachInput } from "./support.js";

/** The cells of the strip that is drawn with `symbol`, from one end to the other. */
function stripOf(tiling, symbol) {
  const isInStrip = (cell) => tiling.symbols[cell] === symbol;
  const along = (cell) => neighbours(tiling, cell).filter(isInStrip);
  const end = range(tiling.symbols.length).find((cell) => isInStrip(cell) && along(cell).length === 1);
  const strip = [end];
  for (const cell of strip) {
    strip.push(...along(cell).filter((other) => !strip.includes(other)));
  }
  return strip;
}

testSolvingByEachInput("pell", async (page, byKeys) => {
  const tiling = readRows(ask(["pell", "daily", "2027-01-06"]).solution);
  let cursor = [0, 0];
  for (const length of "2345678") {
    const places = stripOf(tiling, length).map((cell) => placeOf(tiling, cell));
    if (byKeys) {
      for (const [index, place] of places.entries()) {
        await arrows(page, cursor, place, index === 0 ? "" : "Shift+");
        cursor = place;
      }
    } else {
      await dragOnBoard(page, places);
    }
  }
  assert.equal(await page.locator("#lengths .used").count(), 8);
});

test("pell shows broken rules, hides the days to come, and its hints mend and finish a board", () =>
  game("pell", {}, async (page) => {
    const days = await page.locator("#day option").allTextContents();
    assert.deepEqual(days, ["Wed 2027-01-06 · medium", "Tue 2027-01-05 · easy", "Mon 2027-01-04 · easy"]);

    await dragOnBoard(page, [[0, 0], [0, 5], [1, 5], [1, 0]]);
    await says(page, /A strip/);
    assert.equal(await page.locator(".cell.faulty").count(), 12);

    const onSideOfCell = [3, 2.45];
    await dragOnBoard(page, [onSideOfCell]);
    await page.click("#hint");
    await says(page, /was wrong/);
    assert.equal(await page.locator("rect.failing").count(), 2);
    await takeEveryHint(page);
    await page.selectOption("#size", "11x6");
    await takeEveryHint(page);
  }));

test("pell keeps a link that is drawn again or tapped, and only the eraser cuts it", () =>
  game("pell", {}, async (page) => {
    const links = async () => (await page.getAttribute("path.link", "d")).split("M").length - 1;
    await dragOnBoard(page, [[2, 2], [2, 3]]);
    await dragOnBoard(page, [[2, 2], [2, 3], [2, 4]]);
    await dragOnBoard(page, [[2, 2.33]]);
    await dragOnBoard(page, [[2, 2.45]]);
    assert.equal(await links(), 2);
    await page.click("#erase");
    await dragOnBoard(page, [[2, 3], [2, 4]]);
    assert.equal(await links(), 1);
    await pressKeys(page, ["Control+z", "Control+z", "Control+Shift+z"]);
    assert.equal(await links(), 2);
    assert.equal(await page.locator("#example .picture").count(), 2);
  }));

test("after a choice from a menu, the arrows go to the board", () =>
  game("pell", {}, async (page) => {
    await page.focus("#size");
    await page.selectOption("#size", "9x5");
    await page.keyboard.press("ArrowDown");
    assert.equal(await page.inputValue("#size"), "9x5");
  }));

/** Every side between two cells. */
function innerSides(board) {
  const sides = [];
  for (const cell of range(board.symbols.length)) {
    for (const other of neighbours(board, cell)) {
      if (other > cell) sides.push(sideBetween(board, cell, other));
    }
  }
  return sides;
}

/** The marks of a board on which just these sides are links. */
function marksWithLinks(board, links) {
  let marks = OPEN.repeat(2 * board.symbols.length);
  for (const side of links) marks = withSymbol(marks, side, LINK);
  return marks;
}

test("the link sets that solve a Pell board are exactly those of pell solve", () => {
  for (const text of ["X.O/XOX", "XO.X./O.XXO", "X..OX/OXO.X", "XX.OO/X.O.X", "X.O.X/XOXO."]) {
    const board = readRows(text);
    const sides = innerSides(board);

    const solved = new Set();
    for (const mask of range(1 << sides.length)) {
      const marks = marksWithLinks(board, sides.filter((_, index) => (mask >> index) & 1));
      if (judgePell(board, marks).isSolved) solved.add(marks);
    }

    const expected = new Set();
    for (const tiling of ask(["pell", "solve", text]).tilings) {
      const { symbols } = readRows(tiling);
      const links = sides.filter((side) => {
        const [first, second] = cellsOfSide(board, side);
        return symbols[first] === symbols[second];
      });
      expected.add(marksWithLinks(board, links));
    }
    assert.deepEqual(solved, expected, text);
  }
});
