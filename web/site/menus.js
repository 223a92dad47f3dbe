// The menus that choose a puzzle, and the date that some of them follow.

import { byId, focusBoard, html } from "./dom.js";
import { recall, remember } from "./storage.js";

const CLOCK_CHECK_MS = 1000;

/** The local date, such as 2027-01-04. */
export function today() {
  const now = new Date();
  // `toISOString` writes UTC, so the time is first shifted by the zone's offset, which is in minutes.
  const shiftedNow = new Date(now.getTime() - 60_000 * now.getTimezoneOffset());
  return shiftedNow.toISOString().slice(0, "YYYY-MM-DD".length);
}

/** A menu that remembers its choice. */
export class Menu {
  #select;
  #key;
  #onChange;
  index = 0;

  /**
   * @param {string} id
   * @param {string[]} labels
   * @param {() => void} onChange
   * @param {{firstChoice?: number, isDaily?: boolean}} options A daily menu goes back to its first choice each day.
   */
  constructor(id, labels, onChange, { firstChoice = 0, isDaily = false } = {}) {
    this.#select = /** @type {HTMLSelectElement} */ (byId(id));
    this.#key = `${document.body.id}/${id}`;
    this.#onChange = onChange;
    const saved = /** @type {{label?: string, day?: string} | null} */ (recall(this.#key));
    const isStale = isDaily && saved?.day !== today();
    const savedChoice = isStale ? -1 : labels.indexOf(saved?.label ?? "");
    this.fill(labels, savedChoice >= 0 ? savedChoice : firstChoice);

    // Someone who steps through a closed menu by its keys must keep it. Anyone else is done with it.
    let isStepping = false;
    this.#select.addEventListener("keydown", ({ key }) => {
      isStepping = key !== "Enter" && key !== " ";
    });
    for (const event of ["keyup", "pointerdown", "blur"]) {
      this.#select.addEventListener(event, () => {
        isStepping = false;
      });
    }
    this.#select.addEventListener("change", () => {
      this.choose(this.#select.selectedIndex);
      if (!isStepping) focusBoard();
    });
    // After Back, a browser may put an old choice into the menu, and not say so.
    addEventListener("pageshow", () => {
      this.#select.selectedIndex = this.index;
    });
  }

  /**
   * Changes what it shows, and not the puzzle.
   * @param {string[]} labels
   * @param {number} index
   */
  fill(labels, index) {
    this.index = index;
    this.#select.replaceChildren(...labels.map((label) => html("option", {}, label)));
    this.#select.selectedIndex = index;
  }

  /** @param {number} index */
  choose(index) {
    this.index = index;
    this.#select.selectedIndex = index;
    remember(this.#key, { label: this.#select.value, day: today() });
    this.#onChange();
  }
}

/**
 * When the date changes, this offers the new day's puzzle, and leaves the board as it is.
 * @param {() => (() => void) | null} onNewDay Returns what opens that puzzle, if there is one.
 */
export function watchForNewDay(onNewDay) {
  let day = today();
  function check() {
    if (today() === day) return;
    day = today();
    document.getElementById("new-day")?.remove();
    const open = onNewDay();
    if (!open) return;
    const playButton = html("button", { class: "primary" }, "Play it");
    const notice = html("div", { id: "new-day", role: "alert" }, "Today has a new puzzle.", playButton, html("button", {}, "Later"));
    playButton.addEventListener("click", open);
    notice.addEventListener("click", () => notice.remove());
    document.body.append(notice);
  }
  setInterval(check, CLOCK_CHECK_MS);
  addEventListener("pageshow", check);
  document.addEventListener("visibilitychange", check);
}
