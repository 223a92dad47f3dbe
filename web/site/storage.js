// What outlives a reload. All tabs share it, and it is read afresh each time.

import { byId, html } from "./dom.js";

const STORAGE_PREFIX = "polycensus/";

/** When storage is full, each puzzle keeps only so many of its states. */
const STATES_KEPT_WHEN_FULL = 20;

/**
 * The JSON that storage has refused, by its key. The tab's history holds it too, and so carries it over a reload.
 * @type {Record<string, string>}
 */
const unsaved = { ...history.state?.unsaved };

/**
 * What was remembered under this key, or null.
 * @param {string} key
 * @returns {unknown}
 */
export function recall(key) {
  try {
    return JSON.parse(unsaved[key] ?? localStorage.getItem(STORAGE_PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * The keys that start so.
 * @param {string} start
 */
export function savedKeys(start) {
  const keys = Object.keys(unsaved);
  try {
    for (const key of Object.keys(localStorage)) {
      if (key.startsWith(STORAGE_PREFIX)) keys.push(key.slice(STORAGE_PREFIX.length));
    }
  } catch {
    // The browser refuses storage, so it has none.
  }
  return [...new Set(keys)].filter((key) => key.startsWith(start)).sort();
}

/**
 * Returns whether the browser allowed it.
 * @param {string} key
 * @param {unknown} value Null removes the key.
 */
function store(key, value) {
  try {
    if (value === null) localStorage.removeItem(STORAGE_PREFIX + key);
    else localStorage.setItem(STORAGE_PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Makes room by forgetting old undos, and never where a puzzle stands. */
function shortenHistories() {
  for (const key of savedKeys("")) {
    const saved = /** @type {{states?: string[], counts?: number[]} | null} */ (recall(key));
    if (!saved?.states || saved.states.length <= STATES_KEPT_WHEN_FULL) continue;
    const states = saved.states.slice(-STATES_KEPT_WHEN_FULL);
    store(key, { ...saved, states, counts: saved.counts?.slice(-STATES_KEPT_WHEN_FULL) });
  }
}

function warnOfRefusal() {
  if (document.getElementById("refused")) return;
  const text = "This browser refuses to save, so your progress lasts only while this page stays open in this tab.";
  byId("status").after(html("p", { id: "refused", role: "alert", "data-tone": "bad" }, text));
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets it.
 */
export function remember(key, value) {
  let isStored = store(key, value);
  if (!isStored) {
    shortenHistories();
    isStored = store(key, value);
  }
  if (isStored && !(key in unsaved)) return;
  if (isStored) {
    delete unsaved[key];
  } else {
    unsaved[key] = JSON.stringify(value);
    warnOfRefusal();
  }
  try {
    history.replaceState({ unsaved }, "");
  } catch {
    // Browsers limit how often this may be done, and the next move does it again.
  }
}

/**
 * Calls `refresh` whenever another tab may have saved something.
 * @param {() => void} refresh
 */
export function onOutsideChange(refresh) {
  for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, refresh);
  document.addEventListener("visibilitychange", refresh);
}
