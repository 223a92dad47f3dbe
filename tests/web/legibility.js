// Measures whether a page can be read: on a screen, and in the PDF that it prints as.

import assert from "node:assert/strict";

import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";

export const LEAST_PIXELS = 11;
const LEAST_POINTS = 7;

/** A4 is narrower than Letter. This is its width within the margins, in pixels. */
const PRINTED_WIDTH = 680;
const MARGIN_POINTS = 42;

/** It runs in the page, and lists each text that is small or cut off, and each number that is broken. */
function faultsOfText(leastPixels) {
  const LONGEST_WHOLE_NUMBER = 19;
  const faults = [];
  const linesOf = (node, start, end) => {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  };
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const parent = node.parentElement;
    const boxes = linesOf(node, 0, node.length);
    if (!node.data.trim() || boxes.length === 0 || !parent.checkVisibility()) continue;
    const blame = (fault) => faults.push(`${fault}: ${node.data.trim().slice(0, 40)} in ${parent.nodeName}`);

    const matrix = parent.getScreenCTM?.();
    const pixels = parseFloat(getComputedStyle(parent).fontSize) * (matrix ? Math.hypot(matrix.c, matrix.d) : 1);
    if (pixels < leastPixels) blame(`${pixels.toFixed(1)} px`);

    const frames = [{ left: -scrollX, right: document.documentElement.clientWidth - scrollX }];
    for (let outer = parent; outer !== document.body; outer = outer.parentElement) {
      const confines = getComputedStyle(outer).overflowX !== "visible" || outer.matches(".card, button, td");
      if (confines) frames.push(outer.getBoundingClientRect());
    }
    if (boxes.some((box) => frames.some((frame) => box.left < frame.left - 1 || box.right > frame.right + 1))) blame("cut off");

    // A digest, a file and the text of a board have digits, but no numbers.
    if (matrix || parent.closest("code, pre, .long, .corner")) continue;
    for (const { 0: number, index } of node.data.matchAll(/\d[\d,.-]*\d/g)) {
      const tops = new Set(linesOf(node, index, index + number.length).map((box) => Math.round(box.top)));
      if (tops.size > 1) blame("a broken number");
    }
    const wholeText = parent.textContent.trim();
    if (/^[\d,]+$/.test(wholeText) && wholeText.length <= LONGEST_WHOLE_NUMBER && parent.querySelector("wbr")) blame("a breakable number");
  }
  for (const chart of document.querySelectorAll(".chart svg")) {
    const ticks = [...chart.querySelectorAll('text[text-anchor="middle"]')].map((tick) => tick.getBoundingClientRect());
    if (ticks.some((tick, index) => index > 0 && tick.left < ticks[index - 1].right)) faults.push(`ticks overlap: ${chart.ariaLabel}`);
  }
  return [...new Set(faults)];
}

function openEverything(page) {
  return page.$$eval("details", (all) => all.map((details) => (details.open = true)));
}

/** Checks the page as it stands, with all its tables unfolded. */
export async function assertLegible(page, leastPixels = LEAST_PIXELS) {
  await openEverything(page);
  assert.deepEqual((await page.evaluate(faultsOfText, leastPixels)).slice(0, 10), []);
}

/** The texts on each page of a PDF, with their sizes and places in points. */
async function pagesOf(pdf) {
  const document = await getDocument({ data: new Uint8Array(pdf), verbosity: 0 }).promise;
  const pages = [];
  for (let number = 1; number <= document.numPages; number++) {
    const page = await document.getPage(number);
    const { items } = await page.getTextContent();
    const texts = items.filter((item) => item.str.trim()).map(({ str, width, transform: [a, b, c, d, x, y] }) => {
      return { text: str, points: Math.hypot(c, d), left: x, right: Math.abs(a) > Math.abs(b) ? x + width : x, y };
    });
    pages.push({ texts, width: page.view[2], height: page.view[3] });
  }
  return pages;
}

/** Prints the page on A4 or Letter, checks what is printed, and returns the PDF's pages. */
export async function assertPrintsLegibly(page, format = "A4") {
  const screen = page.viewportSize();
  await page.emulateMedia({ media: "print" });
  const margin = { left: "15mm", right: "15mm", top: "15mm", bottom: "15mm" };
  const pages = await pagesOf(await page.pdf({ format, margin }));
  for (const { texts, width } of pages) {
    const isAtFault = ({ points, left, right }) => points < LEAST_POINTS || left < MARGIN_POINTS - 2 || right > width - MARGIN_POINTS + 2;
    assert.deepEqual(texts.filter(isAtFault).slice(0, 5), []);
  }
  // The PDF cannot show what was clipped, but the layout for print can.
  await page.setViewportSize({ width: PRINTED_WIDTH, height: screen.height });
  await assertLegible(page, (LEAST_POINTS * 4) / 3);
  await page.setViewportSize(screen);
  await page.emulateMedia({ media: "screen" });
  return pages;
}
