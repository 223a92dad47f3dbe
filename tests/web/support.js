// Runs the real binary, and opens what it writes in Chromium. scripts/test-web sets POLYCENSUS and SITE.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const { POLYCENSUS, SITE } = process.env;

/** The middle of the site's archive. */
export const NOW = new Date(2027, 0, 6, 12);

export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };

/** The answer, or null if the input was refused. */
export function ask(words, input = "") {
  const { status, stdout, stderr } = spawnSync(POLYCENSUS, [...words, "--json"], { input, encoding: "utf8", maxBuffer: 1 << 26 });
  assert.ok(status === 0 || status === 2, stderr);
  return status === 0 ? JSON.parse(stdout) : null;
}

export function siteData(name) {
  return JSON.parse(readFileSync(join(SITE, `${name}.html`), "utf8").match(/<script id="data"[^>]*>(.*)<\/script>/)[1]);
}

/** A seeded source of whole numbers below a limit. */
export function dice(seed) {
  return (limit) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * limit);
}

let browser;
after(async () => (await browser)?.close());

function launch() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) });
}

/** Gives `play` the page at `path`, and then fails on any error, request or sideways scroll. */
export async function visit(path, options, play) {
  const context = await (await (browser ??= launch())).newContext({ viewport: { width: 1200, height: 900 }, ...options });
  const [page, url, faults] = [await context.newPage(), pathToFileURL(path).href, []];
  page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url() === url || faults.push(`a request for ${request.url()}`));
  await page.clock.setFixedTime(NOW);
  await page.goto(url);
  try {
    await play(page);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width, "it scrolls sideways");
  } finally {
    await context.close();
    assert.deepEqual(faults, []);
  }
}

export const game = (name, options, play) => visit(join(SITE, `${name}.html`), options, play);

export const says = async (page, pattern, id = "status") => assert.match(await page.textContent(`#${id}`), pattern);

/** Where a point of an SVG board is on the screen. */
export const onBoard = (page, [row, column]) =>
  page.$eval("#board", (board, [x, y]) => new DOMPoint(x, y).matrixTransform(board.getScreenCTM()).toJSON(), [column, row]);

export async function centre(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Presses at the first point, passes through the rest, and lets go: with a finger on a phone, and else the mouse. */
export async function drag(page, points) {
  const [first, ...rest] = await Promise.all(points);
  if (page.viewportSize().width !== PHONE.viewport.width) {
    await page.mouse.move(first.x, first.y);
    await page.mouse.down();
    for (const { x, y } of rest) await page.mouse.move(x, y);
    return page.mouse.up();
  }
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...at) => session.send("Input.dispatchTouchEvent", { type, touchPoints: at.map(({ x, y }) => ({ x, y })) });
  await touch("touchStart", first);
  for (const point of rest) await touch("touchMove", point);
  await touch("touchEnd");
  await session.detach();
}

/** Presses the arrows that lead from one place to another. */
export async function arrows(page, from, to, modifier = "") {
  for (const [axis, keys] of [[0, ["Up", "Down"]], [1, ["Left", "Right"]]]) {
    const steps = to[axis] - from[axis];
    for (let step = 0; step < Math.abs(steps); step++) await page.keyboard.press(`${modifier}Arrow${keys[Number(steps > 0)]}`);
  }
}
