// Plays a solution over the player's own game, which it leaves as it is.

import { byId, onButtons } from "./dom.js";

/**
 * @typedef {object} ReplayView
 * @property {() => number} length The number of moves.
 * @property {(moves: number) => void} show Draws the board after so many moves.
 * @property {(move: number) => Promise<unknown>} animate Plays one move, counted from 1.
 */

export class Replay {
  #view;
  #watchLabel = byId("watch").textContent;
  /** The moves that have been shown or begun, or -1 while the player has the board. */
  #moves = -1;
  #isPlaying = false;
  /** Counts what it has been told to do, so that a move can tell that it has been overtaken. */
  #orders = 0;

  /** @param {ReplayView} view */
  constructor(view) {
    this.#view = view;
    onButtons({ watch: () => this.#playOrPause(), step: () => this.#step() });
  }

  get isOpen() {
    return this.#moves >= 0;
  }

  close() {
    this.#moves = -1;
    this.#orders += 1;
    this.#setPlaying(false);
  }

  get #isUnderWay() {
    return this.isOpen && this.#moves < this.#view.length();
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.#isPlaying = isPlaying;
    byId("watch").textContent = isPlaying ? "Pause" : this.#watchLabel;
  }

  #rewind() {
    this.#moves = 0;
    this.#orders += 1;
    this.#view.show(0);
  }

  #playOrPause() {
    this.#setPlaying(!this.#isPlaying);
    if (!this.#isPlaying) return;
    if (!this.#isUnderWay) this.#rewind();
    this.#advance();
  }

  #step() {
    this.#setPlaying(false);
    if (this.#isUnderWay) this.#advance();
    else this.#rewind();
  }

  async #advance() {
    this.#orders += 1;
    const order = this.#orders;
    do {
      this.#moves += 1;
      await this.#view.animate(this.#moves);
      if (order !== this.#orders) return;
      this.#view.show(this.#moves);
    } while (this.#isPlaying && this.#isUnderWay);
    this.#setPlaying(false);
  }
}
