// Hints, and the buttons of a game that has them. A what-if is shown one link at a time, and changes nothing until it ends.

import { byId, enable, onButtons, say } from "./dom.js";
import { onOutsideChange } from "./storage.js";

/** @typedef {[place: number, value: number]} Mark */
/** @typedef {{text: string, marks?: Mark[], cited?: number[], failing?: number[], kept?: number}} Remark */
/** @typedef {{trial?: Remark[], conclusion: Remark}} Hint */

/**
 * @typedef {object} HintedGame
 * @property {() => import("./progress.js").Progress} progress
 * @property {() => Hint[]} hints
 * @property {() => {state: string, remark: Remark} | null} mend Rubs out a wrong mark, if there is one.
 * @property {(mark: Mark) => boolean} isNews Whether the mark would tell the player something.
 * @property {(state: string, marks: Mark[]) => string} marked
 * @property {() => void} draw
 */

export class Tutor {
  #game;
  /** @type {Hint | null} */
  #hint = null;
  /** The position in the hint's trial. Its conclusion comes after the last. */
  #link = 0;
  /** The hint stays for as long as the board is in this state. */
  #state = "";

  /** @param {HintedGame} game */
  constructor(game) {
    this.#game = game;
    const { h: hint, b: back, undo, restart } = this.actions;
    onButtons({ hint, back, undo, restart });
    onOutsideChange(() => {
      if (game.progress().reload()) game.draw();
    });
  }

  /** What the keys do. Each draws the board again. */
  get actions() {
    /** @param {() => void} action */
    const drawing = (action) => () => {
      action();
      this.#game.draw();
    };
    const progress = this.#game.progress;
    return {
      h: drawing(() => this.#forward()),
      b: drawing(() => {
        if (this.isSupposing && this.#link > 0) this.#link -= 1;
      }),
      escape: drawing(() => this.close()),
      undo: drawing(() => (this.isSupposing ? this.close() : progress().undo())),
      redo: drawing(() => progress().redo()),
      restart: drawing(() => (this.isSupposing ? this.#showLink(this.#trial.length) : progress().restart())),
    };
  }

  get #current() {
    return this.#game.progress().now === this.#state ? this.#hint : null;
  }

  get #trial() {
    return this.#current?.trial ?? [];
  }

  get isSupposing() {
    return this.#link < this.#trial.length;
  }

  /** Whether the player may change the board. */
  get allowsMoves() {
    return !this.isSupposing && !this.#game.progress().isSolved;
  }

  /** What is being said, with the cells that it points at. */
  get remark() {
    const remark = this.#trial.at(this.#link) ?? this.#current?.conclusion ?? { text: "" };
    return { marks: [], cited: [], failing: [], ...remark };
  }

  /** The marks that hold only under the supposition. */
  get supposed() {
    /** @type {Mark[]} */
    let marks = [];
    if (!this.isSupposing) return marks;
    for (const link of this.#trial.slice(0, this.#link + 1)) marks = [...marks.slice(0, link.kept), ...(link.marks ?? [])];
    return marks;
  }

  close() {
    this.#hint = null;
  }

  /** Sets the buttons, and returns whether it has something to say. */
  show() {
    const progress = this.#game.progress();
    const { isSupposing } = this;
    byId("hint").textContent = isSupposing ? "Next" : "Hint";
    byId("restart").textContent = isSupposing ? "Skip" : "Restart";
    enable("hint", !progress.isSolved);
    enable("back", isSupposing && this.#link > 0);
    enable("undo", isSupposing || progress.canUndo);
    const { text } = this.remark;
    if (isSupposing) say(`${this.#link + 1} of ${this.#trial.length}. ${text}`, "supposed");
    else if (text) say(text, "hint");
    return text !== "";
  }

  #forward() {
    if (this.isSupposing) {
      this.#showLink(this.#link + 1);
      return;
    }
    if (this.#game.progress().isSolved) return;
    const mended = this.#game.mend();
    if (mended) {
      this.#begin({ conclusion: mended.remark }, mended.state);
      return;
    }
    const hints = this.#game.hints();
    const next = hints.findIndex((hint) => hint.conclusion.marks?.some(this.#game.isNews));
    if (next < 0) {
      this.#begin({ conclusion: { text: "This site no longer has the hints of this puzzle." } }, this.#game.progress().now);
      return;
    }
    // A reason may rest on any earlier mark, so those that the player has left out are drawn too.
    const drawn = hints.slice(0, hints[next].trial ? next : next + 1).flatMap((hint) => hint.conclusion.marks ?? []);
    this.#begin(hints[next], this.#game.marked(this.#game.progress().now, drawn));
  }

  /**
   * @param {Hint} hint
   * @param {string} state
   */
  #begin(hint, state) {
    this.#hint = hint;
    this.#link = 0;
    this.#keep(state);
  }

  /** @param {number} link */
  #showLink(link) {
    this.#link = link;
    if (!this.isSupposing) this.#keep(this.#game.marked(this.#state, this.remark.marks));
  }

  /** @param {string} state */
  #keep(state) {
    this.#game.progress().push(state);
    this.#state = state;
  }
}
