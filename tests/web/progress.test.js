// Progress survives other tabs, Back, midnight, a new year, refused storage and a rewritten site.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { placeOf } from "../../web/site/grid.js";
import { Player } from "./calendar-player.js";
import { GAMES, NOW, SITE, arrows, dragOnBoard, game, otherSite, pressHints, pressKeys, says, siteData } from "./support.js";

const tray = siteData("calendar");
const JANUARY_6 = tray.targets[5];

/** What the pages of release 3ac89b1 had saved after a move in each game, on the day of `NOW`. */
const SAVED_BY_RELEASE = JSON.parse(readFileSync("tests/web/saved-by-release.json", "utf8"));

async function solveSliding(page) {
  const [{ position, moves }] = siteData("sliding").scrambles;
  const tiles = position.split(/\D/).map(Number);
  const placeOfTile = (tile) => placeOf({ width: 3 }, tiles.indexOf(tile));
  for (const tile of moves) {
    await arrows(page, placeOfTile(tile), placeOfTile(0));
    const [from, to] = [tiles.indexOf(tile), tiles.indexOf(0)];
    [tiles[from], tiles[to]] = [0, tile];
  }
}

function solve(name, page) {
  if (name === "sliding") return solveSliding(page);
  return name === "calendar" ? new Player(page, tray, true).follow(JANUARY_6.routes[0]) : pressHints(page);
}

/** What a player might do first. */
const FIRST_MOVES = {
  pell: (page) => dragOnBoard(page, [[0, 0], [0, 1]]),
  calendar: (page) => solve("calendar", page),
  "corner-place": (page) => page.click("#digit-1"),
  sliding: (page) => pressKeys(page, ["ArrowLeft", "ArrowUp", "ArrowRight"]),
  heyawake: (page) => dragOnBoard(page, [[2, 2]]),
};

function refuseStorage(page) {
  return page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("refused", "SecurityError");
      },
    });
  });
}

async function reloadAt(page, time) {
  await page.clock.setFixedTime(time);
  await page.reload();
}

for (const name of GAMES) {
  test(`${name} stays solved after a move in an older tab, and Restart can be undone`, () =>
    game(name, {}, async (page) => {
      const older = await page.context().newPage();
      // This tab hears of no change, as if it had been asleep.
      await older.addInitScript(() => {
        for (const event of ["storage", "focus", "visibilitychange"]) addEventListener(event, (seen) => seen.stopImmediatePropagation(), true);
      });
      await older.goto(page.url());
      await page.bringToFront();
      await solve(name, page);
      await older.bringToFront();
      await older.waitForFunction(() => Object.values(localStorage).some((saved) => saved.includes("states")));
      await FIRST_MOVES[name](older);
      await says(older, /^Solved/);
      await page.bringToFront();
      await page.reload();
      await says(page, /^Solved/);

      const solved = await page.textContent("#status");
      await page.click("#restart");
      await says(page, /^(?!Solved)/);
      await page.reload();
      await page.click("#undo");
      assert.equal(await page.textContent("#status"), solved);
    }));

  test(`${name} says that storage is refused, and keeps its game over a reload`, () =>
    game(name, { beforeLoad: refuseStorage }, async (page) => {
      await solve(name, page);
      await says(page, /refuses to save/, "refused");
      await page.reload();
      await says(page, /^Solved/);
    }));

  test(`${name} loads what the released page saved`, () =>
    game(name, {}, async (page) => {
      assert.ok(await page.isDisabled("#undo"));
      await page.evaluate((saved) => Object.assign(localStorage, saved) && null, SAVED_BY_RELEASE[name]);
      await page.reload();
      const { states } = Object.values(SAVED_BY_RELEASE[name]).map((saved) => JSON.parse(saved)).find((saved) => saved.states);
      for (let undos = 1; undos < states.length; undos++) await page.click("#undo", { timeout: 2000 });
      assert.ok(await page.isDisabled("#undo"));
    }));
}

test("full storage forgets old undos, and keeps every game", () =>
  game("heyawake", {}, async (page) => {
    await page.evaluate(() => {
      const states = Array(500).fill(".".repeat(200));
      localStorage.setItem("polycensus/heyawake/other", JSON.stringify({ states, moves: 499 }));
      for (let length = 1 << 22, part = 0; length > 0; part++) {
        try {
          localStorage.setItem(`${part}`, "x".repeat(length));
        } catch {
          length >>= 1;
        }
      }
    });
    await pressHints(page);
    assert.equal(await page.locator("#refused").count(), 0);
    await page.reload();
    await says(page, /^Solved/);
    assert.equal(await page.evaluate(() => JSON.parse(localStorage.getItem("polycensus/heyawake/other")).moves), 499);
  }));

test("after Back, the menus name the puzzle that is on the board", () =>
  game("pell", {}, async (page) => {
    await page.selectOption("#size", "9x5");
    await page.selectOption("#day", { index: 1 });
    const url = page.url();
    await page.evaluate(() => history.replaceState({ isFirstVisit: true }, ""));
    await page.goto(pathToFileURL(join(SITE, "index.html")).href);
    await page.goto(url);
    await page.selectOption("#size", "11x6");
    await page.clock.setFixedTime(new Date(2027, 0, 7, 12));
    await page.evaluate(() => history.go(-2));
    await page.waitForFunction(() => history.state?.isFirstVisit && document.querySelector("#board .clue"));
    const { days, sizes } = siteData("pell");
    const label = await page.inputValue("#day");
    const { board } = days.find((day) => day.label === label).puzzles[sizes.indexOf(await page.inputValue("#size"))];
    const drawn = await page.$$eval("#board .clue", (clues) => clues.map((clue) => clue.classList[1]).join(""));
    assert.equal(drawn, board.replace(/[./]/g, ""));
  }));

for (const [name, tomorrow] of [["pell", /^Thu 2027-01-07/], ["calendar", /^Jan 7$/]]) {
  test(`at midnight ${name} offers the new puzzle, and keeps the old one`, () =>
    game(name, {}, async (page) => {
      const yesterday = await page.inputValue("#day");
      await solve(name, page);
      await page.clock.setFixedTime(new Date(2027, 0, 7, 0, 1));
      await page.locator("#new-day").waitFor();
      await says(page, /^Solved/);
      await page.getByText("Play it").click();
      assert.match(await page.inputValue("#day"), tomorrow);
      await says(page, /^(?!Solved)/);
      await page.selectOption("#day", yesterday);
      await says(page, /^Solved/);
    }));
}

test("next year's calendar puzzle opens unsolved, and New Year's Eve outlives the year", () =>
  game("calendar", {}, async (page) => {
    await solve("calendar", page);
    await reloadAt(page, new Date(2028, 0, 6, 12));
    await says(page, /^From Jan 5/);
    await reloadAt(page, NOW);
    await says(page, /^Solved/);

    await reloadAt(page, new Date(2027, 11, 31, 23));
    await new Player(page, tray, true).follow(tray.targets[365].routes[0]);
    await reloadAt(page, new Date(2028, 0, 1, 1));
    await page.selectOption("#day", "Dec 31");
    await says(page, /^Solved/);
  }));

test("a Pell puzzle that a rewritten site lacks can still be played", () =>
  game("pell", {}, async (page) => {
    await solve("pell", page);
    const saved = await page.evaluate(() => ({ ...localStorage }));
    await page.goto(pathToFileURL(join(otherSite("--date", "2027-01-01", "--days", "0"), "pell.html")).href);
    // Firefox gives each file a storage of its own, and a site that is really rewritten keeps its paths.
    await page.evaluate((all) => Object.assign(localStorage, all) && null, saved);
    await page.reload();
    await page.selectOption("#day", "Saved 2027-01-06, 6x6");
    await says(page, /^Solved/);
  }));
