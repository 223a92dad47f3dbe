// The Pell puzzles that the menus offer.

import { today } from "../../../../web/site/menus.js";
import { readRows } from "../../../../web/site/grid.js";
import { recall, savedKeys } from "../../../../web/site/storage.js";

/** @typedef {{board: string, solution?: string, hints: import("../../../../web/site/hints.js").Hint[]}} PellPuzzle */
/** @typedef {{date: string, label: string, puzzles: PellPuzzle[], sizes?: string[]}} Day */

export const PELL_KEY = "pell/";

/**
 * The puzzles that were begun on an earlier site, and are not among these days. Their keys hold their boards, but no hints.
 * @param {Day[]} days
 * @returns {Day[]}
 */
function begunEarlier(days) {
  const offered = new Set(days.flatMap((day) => day.puzzles.map((puzzle) => puzzle.board)));
  const begun = [];
  for (const key of savedKeys(PELL_KEY)) {
    const board = key.slice(PELL_KEY.length);
    if (!/^[XO./]+$/.test(board) || offered.has(board)) continue;
    const { width, height } = readRows(board);
    const size = `${width}x${height}`;
    /** @type {string} */
    const date = /** @type {{name?: string} | null} */ (recall(key))?.name ?? `no. ${begun.length + 1}`;
    begun.push({ date, label: `Saved ${date}, ${size}`, puzzles: [{ board, hints: [] }], sizes: [size] });
  }
  return begun.sort((one, other) => other.date.localeCompare(one.date));
}

/**
 * The latest first. Those still to come stay hidden, unless the clock is before them all.
 * @param {Day[]} days
 */
export function daysToOffer(days) {
  const released = days.filter((day, index) => index === 0 || day.date <= today());
  return [...released.toReversed(), ...begunEarlier(days)];
}
