// What outlives a reload: each puzzle's moves, and which puzzle was open.

import { byId, html } from "./dom.js";

const MOST_UNDOS = 500;

/**
 * A browser may refuse storage, and then the game only forgets.
 * @param {string} key
 * @returns {unknown}
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`polycensus/${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(key: string, value: unknown) => void} */
export const remember = (key, value) => {
  try {
    localStorage.setItem(`polycensus/${key}`, JSON.stringify(value));
  } catch {
    // As in recall.
  }
};

/** The states of one puzzle, each a string, from its start to now. */
export class Progress {
  /**
   * @param {string} key Names the puzzle by its content.
   * @param {string} start
   */
  constructor(key, start) {
    const saved = /** @type {{states?: string[], moves?: number} | null} */ (recall(key));
    this.key = key;
    this.start = start;
    this.states = saved?.states ?? [start];
    this.moves = saved?.moves ?? 0;
  }

  get now() {
    return this.states[this.states.length - 1];
  }

  get canUndo() {
    return this.states.length > 1;
  }

  /** @param {string} state */
  push(state) {
    if (state !== this.now) this.#keep([...this.states, state].slice(-MOST_UNDOS), this.moves + 1);
  }

  undo() {
    if (this.canUndo) this.#keep(this.states.slice(0, -1), this.moves - 1);
  }

  restart() {
    this.#keep([this.start], 0);
  }

  /** @type {(states: string[], moves: number) => void} */
  #keep = (states, moves) => {
    this.states = states;
    this.moves = moves;
    remember(this.key, { states, moves });
  };
}

/** The local date, such as 2027-01-04. */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/**
 * Fills a menu, and returns what reads its position.
 * @param {string} id
 * @param {string[]} labels
 * @param {() => void} onChange
 * @param {number} [todays] The choice with which each day starts.
 */
export function menu(id, labels, onChange, todays) {
  const select = /** @type {HTMLSelectElement} */ (byId(id));
  const key = `${document.body.id}/${id}`;
  const saved = /** @type {{label?: string, day?: string} | null} */ (recall(key));
  const kept = todays === undefined || saved?.day === today() ? labels.indexOf(saved?.label ?? "") : -1;
  select.replaceChildren(...labels.map((label) => html("option", {}, label)));
  select.selectedIndex = kept >= 0 ? kept : (todays ?? 0);
  select.addEventListener("change", () => {
    remember(key, { label: select.value, day: today() });
    onChange();
  });
  return () => select.selectedIndex;
}
