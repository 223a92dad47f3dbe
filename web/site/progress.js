// The moves of one puzzle, which are saved as they are made.

import { recall, remember } from "./storage.js";

const MOST_UNDOS = 500;

/**
 * `counts` has the number of moves that led to each state. Older pages saved only that of the last, as `moves`.
 * @typedef {{states: string[], counts?: number[], moves: number, name?: string}} SavedProgress
 */

/** The states of one puzzle, each a string, from its start to now. A solved puzzle takes no move, but can be undone or restarted. */
export class Progress {
  /** @type {{state: string, moves: number}[]} */
  #past = [];
  /** @type {{state: string, moves: number}[]} */
  #undone = [];
  /** What storage held when this last looked. */
  #seen = "";

  /**
   * @param {string} key Names the puzzle by its content.
   * @param {string} start
   * @param {(state: string) => boolean} solves
   * @param {string} [name] What to call the puzzle if the site comes to lack it.
   */
  constructor(key, start, solves, name) {
    this.key = key;
    this.start = start;
    this.solves = solves;
    this.name = name;
    this.reload();
  }

  get #last() {
    return this.#past[this.#past.length - 1];
  }

  get now() {
    return this.#last.state;
  }

  get moves() {
    return this.#last.moves;
  }

  get isSolved() {
    return this.solves(this.now);
  }

  get canUndo() {
    return this.#past.length > 1;
  }

  /** Takes up what another tab has saved, and returns whether there was any. */
  reload() {
    const saved = /** @type {SavedProgress | null} */ (recall(this.key));
    const text = JSON.stringify(saved);
    if (text === this.#seen) return false;
    this.#seen = text;
    this.#undone = [];
    const isUsable = Array.isArray(saved?.states) && saved.states.length > 0;
    const { states, counts, moves } = isUsable ? saved : { states: [this.start], counts: [0], moves: 0 };
    this.#past = states.map((state, index) => ({ state, moves: counts?.[index] ?? moves - (states.length - 1 - index) }));
    return true;
  }

  /**
   * A move that was made on a board which another tab has since changed is dropped.
   * @param {string} state
   */
  push(state) {
    if (this.reload() || this.isSolved || state === this.now) return;
    this.#add(state, this.moves + 1);
  }

  /** It is a step like any other, so Undo takes it back. */
  restart() {
    this.reload();
    if (this.now !== this.start || this.moves > 0) this.#add(this.start, 0);
  }

  undo() {
    if (this.reload() || !this.canUndo) return;
    this.#undone.push(...this.#past.splice(-1));
    this.#save();
  }

  redo() {
    if (this.reload() || this.#undone.length === 0) return;
    this.#past.push(...this.#undone.splice(-1));
    this.#save();
  }

  /**
   * @param {string} state
   * @param {number} moves
   */
  #add(state, moves) {
    this.#past = [...this.#past, { state, moves }].slice(-MOST_UNDOS);
    this.#undone = [];
    this.#save();
  }

  #save() {
    const states = this.#past.map((step) => step.state);
    remember(this.key, { states, counts: this.#past.map((step) => step.moves), moves: this.moves, name: this.name });
    this.#seen = JSON.stringify(recall(this.key));
  }
}
