// The calendar game in a browser, and its rules against the binary.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { QUARTER_TURN, SYMMETRIES, WINDOW, compositeOf, dropped, lifted, turned } from "../../src/puzzles/packing/web/rules.js";
import { cellAt, neighbours, range, readRows } from "../../web/site/grid.js";
import { Player } from "./calendar-player.js";
import { PHONE, SITE, ask, dragOnBoard, game, otherSite, pressKeys, says, siteData, testSolvingByEachInput, visit } from "./support.js";

const tray = siteData("calendar");

/** The routes to Jan 6, which is the day of the tests' clock. */
const [SHORT_ROUTE, LONG_ROUTE] = tray.targets[5].routes;

testSolvingByEachInput("calendar", async (page, byKeys) => {
  await page.selectOption("#level", "Long");
  await new Player(page, tray, byKeys).follow(LONG_ROUTE);
  await says(page, /the fewest there can be/);
});

test("calendar picks a piece under the floating group, and a tap beside the pieces picks none", () =>
  game("calendar", PHONE, async (page) => {
    const board = readRows(SHORT_ROUTE.start).symbols;
    await pressKeys(page, ["r", "Space", "t"]);
    const floating = turned(compositeOf(tray, board, "R"), QUARTER_TURN);
    const pieceAt = ({ row, column }) => board[cellAt(tray, row, column)] ?? ".";
    const covered = floating.find((cell) => !"R*.".includes(pieceAt(cell)));
    await dragOnBoard(page, [[covered.row, covered.column]]);
    await says(page, new RegExp(`^Picked: ${pieceAt(covered)}`));
    await dragOnBoard(page, [[6, 6]]);
    assert.equal(await page.locator(".picked").count(), 0);
  }));

test("calendar steps through the route with its letters showing, and Undo then takes back no move", () =>
  game("calendar", {}, async (page) => {
    await page.selectOption("#level", "Long");
    await new Player(page, tray, true).follow({ ...LONG_ROUTE, steps: LONG_ROUTE.steps.slice(0, 1) });
    await page.click("#step");
    await says(page, /^Move 1 of/);
    assert.equal(await page.locator(".picked .letter:visible").count(), LONG_ROUTE.steps[0].lifts.join("").length);
    await page.click("#watch");
    await says(page, /^Pause$/, "watch");
    await page.click("#watch");
    await page.getByText("Move 2 of").waitFor();
    await says(page, /^Watch$/, "watch");
    await page.click("#undo");
    await says(page, /^1$/, "moves");
  }));

test("the day before Mar 1 is Feb 29 only in a leap year", async () => {
  for (const [year, eve] of [[2027, "Feb 28"], [2028, "Feb 29"]]) {
    await game("calendar", { now: new Date(year, 2, 1, 12) }, async (page) => {
      await says(page, new RegExp(`^From ${eve}, uncover Mar 1`));
      assert.equal((await page.locator("#board .date").allTextContents()).join(" "), eve);
    });
  }
});

test("a designer's own calendar is played under its own title, by its own rules", async () => {
  const file = join(mkdtempSync(join(SITE, "own-")), "mine.txt");
  const text = readFileSync("data/puzzles/apad-t.txt", "utf8").replace(/.*/, "// <b>Tee</b> time. It has a T.");
  writeFileSync(file, text);
  const site = otherSite("--days", "0", "--puzzle", file);
  const own = siteData("calendar", site);
  await visit(join(site, "calendar.html"), {}, async (page) => {
    assert.equal(await page.textContent("h1"), "<b>Tee</b> time");
    const [, route] = own.targets.find((target) => target.date === "01-06").routes;
    assert.ok(route.start.includes("T"));
    await page.selectOption("#level", "Long");
    await new Player(page, own, true).follow(route);
    await says(page, /the fewest there can be/);
  });
});

/** Two pieces that share no edge on this board. */
function piecesApart(board) {
  for (const piece of tray.pieces) {
    const cells = range(board.length).filter((cell) => board[cell] === piece);
    const nearby = cells.flatMap((cell) => neighbours(tray, cell)).map((cell) => board[cell]);
    const far = [...tray.pieces].find((other) => !nearby.includes(other));
    if (far) return [piece, far];
  }
  assert.fail("every piece touches every other");
}

test("calendar refuses illegal moves, and plays the shortest route", () =>
  game("calendar", {}, async (page) => {
    await pressKeys(page, [...piecesApart(readRows(SHORT_ROUTE.start).symbols), "Space"]);
    await says(page, /hang together/);
    await pressKeys(page, ["Escape", "r", "Space", "t", "Enter"]);
    await says(page, /does not fit/);
    await pressKeys(page, ["l", "Space", "n"]);
    await says(page, /one or two groups/);
    await page.keyboard.press("Escape");
    await says(page, /^0$/, "moves");

    const { moves } = ask(["calendar", "route", "Jan 5", "Jan 6"]);
    await says(page, new RegExp(`^${moves}$`), "fewest");
    await page.click("#watch");
    await page.getByText("That is Jan 6").waitFor();
    assert.deepEqual(await page.locator("#board .date").allTextContents(), ["Jan", "6"]);
  }));

/** Every set of pieces that can be lifted as one, each as a string of their letters. */
function liftableGroups(board) {
  const pieces = [...tray.pieces];
  const groupOf = (mask) => pieces.filter((_, index) => (mask >> index) & 1).join("");
  return range(1 << pieces.length).map(groupOf).filter((group) => lifted(tray, board, group));
}

/** Every way to lay a group on the tray, if it had no other piece. */
function posesOnTray(board, group) {
  const emptyTray = board.replace(/[^.]/g, WINDOW);
  const composite = compositeOf(tray, board, group);
  const poses = [];
  for (const matrix of SYMMETRIES) {
    for (const row of range(tray.height + 1)) {
      for (const column of range(tray.width + 1)) {
        const pose = turned(composite, matrix, [row - 0.25, column - 0.25]);
        if (dropped(tray, emptyTray, pose)) poses.push(pose);
      }
    }
  }
  return poses;
}

/** The other boards that the page's rules reach by lifting and dropping one or two groups. */
function boardsOneMoveFrom(board) {
  const groups = liftableGroups(board);
  const poses = new Map(groups.map((group) => [group, posesOnTray(board, group)]));
  const drops = (onto, group) => poses.get(group).map((pose) => dropped(tray, onto, pose)).filter(Boolean);
  const reached = [];
  for (const first of groups) {
    const withoutFirst = lifted(tray, board, first);
    reached.push(...drops(withoutFirst, first));
    for (const second of groups) {
      const sharesPiece = [...second].some((piece) => first.includes(piece));
      // The larger group is dropped first, since it has fewer places.
      if (sharesPiece || second.length > first.length) continue;
      const withoutBoth = lifted(tray, withoutFirst, second);
      for (const halfway of drops(withoutBoth, first)) reached.push(...drops(halfway, second));
    }
  }
  return new Set(reached.filter((other) => other !== board));
}

test("the moves that can land are exactly those of pack moves", () => {
  for (const day of [0, 100, 279]) {
    const [, { start }] = tray.targets[day].routes;
    const { steps } = ask(["pack", "moves", "apad", start]);
    const expected = new Set(steps.map((step) => readRows(step.configuration).symbols));
    assert.deepEqual(boardsOneMoveFrom(readRows(start).symbols), expected);
  }
});
