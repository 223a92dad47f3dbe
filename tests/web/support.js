// Runs the real binary, and opens what it writes in a browser. scripts/test-web sets POLYCENSUS, SITE and ENGINE.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium, firefox } from "playwright-core";

export const { POLYCENSUS, SITE } = process.env;

/** The middle of the site's archive. */
export const NOW = new Date(2027, 0, 6, 12);

export const IS_FIREFOX = process.env.ENGINE === "firefox";

/** Firefox can be given a phone's screen, but not its touch. */
export const PHONE = { viewport: { width: 360, height: 700 }, ...(IS_FIREFOX ? {} : { hasTouch: true, isMobile: true }) };

export const GAMES = ["pell", "calendar", "corner-place", "sliding", "heyawake"];

const DESKTOP = { viewport: { width: 1200, height: 900 } };

const ANSWERED = 0;
const BAD_INPUT = 2;

/** The binary's answer as JSON, or null if it refused the input. */
export function ask(words, input = "") {
  const options = { input, encoding: "utf8", maxBuffer: 1 << 26 };
  const { status, stdout, stderr } = spawnSync(POLYCENSUS, [...words, "--json"], options);
  if (status === BAD_INPUT) return null;
  assert.equal(status, ANSWERED, stderr);
  return JSON.parse(stdout);
}

/** The puzzles that Rust has put in the page of a game. */
export function siteData(name, site = SITE) {
  const page = readFileSync(join(site, `${name}.html`), "utf8");
  const [, json] = page.match(/<script id="data"[^>]*>(.*)<\/script>/);
  return JSON.parse(json);
}

/** A seeded source of whole numbers below a limit. It is Lehmer's generator. */
export function seededRng(seed) {
  const MODULUS = 2147483647;
  let state = seed;
  return (limit) => {
    state = (state * 48271) % MODULUS;
    return Math.floor((state / MODULUS) * limit);
  };
}

/** The text form of a board, from its cells row by row. */
export function inRows(cells, width, gap = "") {
  const rows = [];
  for (let start = 0; start < cells.length; start += width) {
    rows.push(cells.slice(start, start + width).join(gap));
  }
  return rows.join("/");
}

function onPath(...names) {
  const folders = process.env.PATH.split(delimiter);
  return folders.flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

/** The promise of the browser, which the first test that needs it starts. */
let launching;

/** Playwright 1.66 sends Firefox a command that its extended support release lacks, so package.json stays on 1.64. */
function browser() {
  launching ??= IS_FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr", "firefox") })
    : chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome") });
  return launching;
}

after(async () => {
  if (launching) await (await launching).close();
});

/** A list that gathers the page's errors, its warnings, and its requests for anything but a page. */
function watchForFaults(page) {
  const faults = [];
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) faults.push(message.text());
  });
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    if (!/^(file:.*\.html|data:,)$/.test(request.url())) faults.push(`a request for ${request.url()}`);
  });
  return faults;
}

/** Gives `play` the page at `path`, and then fails on any error, request or sideways scroll. */
export async function visit(path, { beforeLoad, now = NOW, ...options }, play) {
  const context = await (await browser()).newContext({ ...DESKTOP, ...options });
  const page = await context.newPage();
  const url = pathToFileURL(path).href;
  const faults = watchForFaults(page);
  await page.clock.setFixedTime(now);
  await beforeLoad?.(page);
  await page.goto(url);
  try {
    await play(page);
    const fullWidth = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.ok(fullWidth <= page.viewportSize().width, "it scrolls sideways");
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

/** As `visit`, for a page of the site. */
export function game(name, options, play) {
  return visit(join(SITE, `${name}.html`), options, play);
}

/** Asserts that the status line, or another element, matches the pattern. */
export async function says(page, pattern, id = "status") {
  assert.match(await page.textContent(`#${id}`), pattern);
}

export function isTouched(page) {
  return !IS_FIREFOX && page.viewportSize().width === PHONE.viewport.width;
}

/** Where a point of an SVG board is on the screen. */
export function onBoard(page, [row, column]) {
  const toScreen = (board, { x, y }) => new DOMPoint(x, y).matrixTransform(board.getScreenCTM()).toJSON();
  return page.$eval("#board", toScreen, { x: column, y: row });
}

/** Where the centre of an element is on the screen. */
export async function centre(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function dragByMouse(page, [first, ...rest]) {
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y);
  await page.mouse.up();
}

/** Playwright can only tap, so this speaks Chromium's protocol. */
async function dragByTouch(page, [first, ...rest]) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [{ x: first.x, y: first.y }]);
  for (const { x, y } of rest) await touch("touchMove", [{ x, y }]);
  await touch("touchEnd", []);
  await session.detach();
}

/** Presses at the first point, passes through the rest, and lets go. A point may be a promise. */
export async function drag(page, points) {
  const dragThrough = isTouched(page) ? dragByTouch : dragByMouse;
  await dragThrough(page, await Promise.all(points));
}

/** As `drag`, through rows and columns of an SVG board. */
export function dragOnBoard(page, places) {
  return drag(page, places.map((place) => onBoard(page, place)));
}

export async function pressKeys(page, keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Presses the arrows that lead from one place to another. */
export async function arrows(page, [fromRow, fromColumn], [toRow, toColumn], modifier = "") {
  const press = (direction, steps) => pressKeys(page, Array(Math.abs(steps)).fill(`${modifier}Arrow${direction}`));
  await press(toRow > fromRow ? "Down" : "Up", toRow - fromRow);
  await press(toColumn > fromColumn ? "Right" : "Left", toColumn - fromColumn);
}

export const INPUTS = { mouse: {}, touch: { ...PHONE, colorScheme: "dark" }, keys: {} };

/** Adds a test for each of the `INPUTS`. `solve` gets the page, and whether to use keys. */
export function testSolvingByEachInput(name, solve) {
  for (const [input, options] of Object.entries(INPUTS)) {
    const byKeys = input === "keys";
    test(`${name} is solved by ${input}, and stays so after a reload`, { skip: IS_FIREFOX && input === "touch" }, () =>
      game(name, options, async (page) => {
        await page.focus("#board");
        await solve(page, byKeys);
        await says(page, /^Solved/);
        await page.reload();
        await says(page, /^Solved/);
        if (byKeys) {
          await page.keyboard.press("Control+z");
        } else {
          await page.click("#undo");
        }
        await says(page, /^(?!Solved)/);
      }));
  }
}

/** Presses Hint until the puzzle is solved, or until `isFarEnough` holds in the page. Returns all that the hints said. */
export function pressHints(page, isFarEnough = "false") {
  return page.evaluate(`{
    const said = [];
    const button = document.getElementById("hint");
    while (!button.disabled && !(${isFarEnough}) && said.length < 5000) {
      button.click();
      said.push(document.getElementById("status").textContent);
    }
    said;
  }`);
}

export async function takeEveryHint(page) {
  await page.focus("#board");
  await page.keyboard.press("h");
  await pressHints(page);
  await says(page, /^Solved/);
}

/** Writes another site, and returns its folder. */
export function otherSite(...flags) {
  const folder = mkdtempSync(join(SITE, "site-"));
  assert.ok(ask(["site", "--out", folder, ...flags]), "the site was refused");
  return folder;
}
