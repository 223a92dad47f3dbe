// Which year each date of the calendar game is in, so that a new year's puzzle starts afresh.

import { today } from "../../../../web/site/menus.js";
import { recall, remember, savedKeys } from "../../../../web/site/storage.js";

/** @typedef {{lifts: string[], board: string}} Step */
/** @typedef {{start: string, steps: Step[]}} Route */
/** @typedef {{date: string, year: number, label: string, from: string, goal: number[], routes: Route[]}} Target */

/**
 * The days from today to a date.
 * @param {number} year
 * @param {string} date As `MM-DD`.
 */
function daysAway(year, date) {
  const [month, day] = date.split("-").map(Number);
  return (Date.UTC(year, month - 1, day) - Date.parse(today())) / 86_400_000;
}

/**
 * The year in which a date is nearest to today. So on Jan 1, Dec 31 is still yesterday.
 * @param {string} date
 */
function nearestYear(date) {
  const thisYear = new Date().getFullYear();
  const distance = (/** @type {number} */ year) => Math.abs(daysAway(year, date));
  return [thisYear, thisYear - 1, thisYear + 1].sort((one, other) => distance(one) - distance(other))[0];
}

/** @param {number} year */
function isLeap(year) {
  return new Date(Date.UTC(year, 1, 29)).getUTCMonth() === 1;
}

/**
 * @param {{year: number, date: string}} target
 * @param {string} start
 */
export function progressKey({ year, date }, start) {
  return `calendar/${year}-${date}/${start}`;
}

/** Older pages saved a date's game with no year. It is taken to be of the nearest. */
export function dateOlderSaves() {
  for (const key of savedKeys("calendar/")) {
    const [, date, start] = key.match(/^calendar\/(\d\d-\d\d)\/(.*)/) ?? [];
    if (!date) continue;
    const datedKey = progressKey({ year: nearestYear(date), date }, start);
    if (recall(datedKey) === null) remember(datedKey, recall(key));
    remember(key, null);
  }
}

/**
 * One target for each date, in its year.
 * @param {Target[]} targets
 * @param {boolean} isYearly Whether they serve for any year.
 * @returns {Target[]}
 */
export function targetsToOffer(targets, isYearly) {
  if (!isYearly) return targets;
  const offered = [];
  for (const date of new Set(targets.map((target) => target.date))) {
    const year = nearestYear(date);
    // Mar 1 has one target for leap years, and one for the others. A game that is begun keeps its own.
    const ofDate = targets.filter((target) => target.date === date);
    const isBegun = (/** @type {Target} */ target) => target.routes.some(({ start }) => recall(progressKey({ year, date }, start)));
    const suitable = ofDate.find((target) => isLeap(target.year) === isLeap(year)) ?? ofDate[0];
    const begun = ofDate.length > 1 ? [suitable, ...ofDate].find(isBegun) : undefined;
    offered.push({ ...(begun ?? suitable), year });
  }
  return offered;
}

/**
 * The position of today's target, or else of the nearest.
 * @param {Target[]} targets
 */
export function nearestTarget(targets) {
  const key = (/** @type {Target} */ { year, date }) => `${year}-${date}`;
  const todays = targets.findIndex((target) => key(target) === today());
  const distances = targets.map(({ year, date }) => Math.abs(daysAway(year, date)));
  return { index: todays >= 0 ? todays : distances.indexOf(Math.min(...distances)), isToday: todays >= 0 };
}
