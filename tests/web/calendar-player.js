// Plays the calendar game as a person would.

import { FLIP, QUARTER_TURN, centreOf, compositeOf, shifted, turned } from "../../src/puzzles/packing/web/rules.js";
import { cellAt, readRows } from "../../web/site/grid.js";
import { arrows, dragOnBoard } from "./support.js";

/** The whole rows and columns by which `held` must move to have the centre of `goal`. */
function offsetTo(goal, held) {
  const [goalRow, goalColumn] = centreOf(goal);
  const [heldRow, heldColumn] = centreOf(held);
  return [Math.round(goalRow - heldRow), Math.round(goalColumn - heldColumn)];
}

/** Whether a shift alone takes `held` to `goal`. */
function hasPoseOf(goal, held) {
  const spelt = (composite) => composite.map((cell) => JSON.stringify(cell)).sort().join();
  return spelt(shifted(held, ...offsetTo(goal, held))) === spelt(goal);
}

/** Plays the calendar by keys, or else by the pointer. */
export class Player {
  constructor(page, tray, byKeys) {
    this.page = page;
    this.tray = tray;
    this.byKeys = byKeys;
  }

  press(key, button) {
    return this.byKeys ? this.page.keyboard.press(key) : this.page.click(`#${button}`);
  }

  async lift(board, pieces) {
    for (const piece of pieces) {
      if (this.byKeys) {
        await this.page.keyboard.press(`Shift+${piece}`);
      } else {
        const [{ row, column }] = compositeOf(this.tray, board, piece);
        await dragOnBoard(this.page, [[row, column]]);
      }
    }
    await this.press("Space", "lift");
  }

  /** Tries four turns, and then those of the mirror image. Returns what is then held. */
  async turnToMatch(goal, held) {
    for (let turns = 0; !hasPoseOf(goal, held); turns++) {
      if (turns === 3) {
        held = turned(held, FLIP);
        await this.press("f", "flip");
      } else {
        held = turned(held, QUARTER_TURN);
        await this.press("t", "turn");
      }
    }
    return held;
  }

  async dropOn(goal, held) {
    const [down, across] = offsetTo(goal, held);
    if (this.byKeys) {
      await arrows(this.page, [0, 0], [down, across]);
      await this.page.keyboard.press("Enter");
    } else {
      const grip = held.find(({ row, column }) => cellAt(this.tray, row, column) >= 0);
      await dragOnBoard(this.page, [[grip.row, grip.column], [grip.row + down, grip.column + across]]);
    }
  }

  async follow({ start, steps }) {
    await this.page.focus("#board");
    let board = readRows(start).symbols;
    for (const step of steps) {
      const next = readRows(step.board).symbols;
      for (const pieces of step.lifts) await this.lift(board, pieces);
      // The group that was lifted last is in hand first.
      for (const pieces of step.lifts.toReversed()) {
        const goal = compositeOf(this.tray, next, pieces);
        await this.dropOn(goal, await this.turnToMatch(goal, compositeOf(this.tray, board, pieces)));
      }
      board = next;
    }
  }
}
