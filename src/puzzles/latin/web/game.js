// Corner Place: four orthogonal Latin squares, one to each corner of a cell.

import { byId, classes, html, onButtons, onKeys, pageData, say } from "../../../../web/site/dom.js";
import { range } from "../../../../web/site/grid.js";
import { Tutor } from "../../../../web/site/hints.js";
import { Menu } from "../../../../web/site/menus.js";
import { Progress } from "../../../../web/site/progress.js";
import { CORNERS, EMPTY, ORDER, cellOf, clashesOf, columnOf, cornerOf, peersOf, placeAt, rowOf, usedPairs } from "./rules.js";

/** @typedef {{label: string, clues: string, solution: string, hints: import("../../../../web/site/hints.js").Hint[]}} CornerPuzzle */
/** @typedef {import("../../../../web/site/hints.js").Mark} Mark */

const { puzzles, corners: CORNER_NAMES } = /** @type {{puzzles: CornerPuzzle[], corners: string[]}} */ (pageData());
const DIGITS = range(ORDER).map((index) => `${index + 1}`);
const NOWHERE = -1;

const puzzleMenu = new Menu("puzzle", puzzles.map((puzzle) => puzzle.label), begin);
const board = byId("board");
const buttons = range(ORDER * ORDER * CORNERS).map((place) => html("button", { "data-place": place }));
for (const cell of range(ORDER * ORDER)) {
  board.append(html("div", {}, ...buttons.slice(cell * CORNERS, (cell + 1) * CORNERS)));
}
for (const id of ["columns", "rows"]) byId(id).append(...DIGITS.map((digit) => html("span", {}, digit)));

let game = chosenGame();
let isPencil = false;
const tutor = new Tutor({ progress: () => game.progress, hints: () => game.puzzle.hints, mend, isNews, marked, draw: drawHint });

/** The partner is a second corner of the selected cell, whose used pairs the player wants to see. */
function chosenGame() {
  const puzzle = puzzles[puzzleMenu.index];
  const progress = new Progress(`corner-place/${puzzle.clues}`, [...puzzle.clues].join(), (state) => gridOf(state) === puzzle.solution);
  return { puzzle, progress, selected: puzzle.clues.indexOf(EMPTY), partner: NOWHERE, hovered: NOWHERE };
}

function begin() {
  game = chosenGame();
  tutor.close();
  draw();
}

/** There is an entry for each place: a digit, or a dot and its pencil marks. */
function entries() {
  return game.progress.now.split(",");
}

/**
 * The digits of a state, without its pencil marks.
 * @param {string} state
 */
function gridOf(state) {
  return state.split(",").map((entry) => entry[0]).join("");
}

function currentGrid() {
  return gridOf(game.progress.now);
}

/** Sets only classes, so that the element under a pointer stays the same. */
function light() {
  const { puzzle, selected, partner, hovered } = game;
  const grid = currentGrid();
  const { inLines, inPairs } = clashesOf(grid);
  const pairs = partner === NOWHERE ? [] : usedPairs(grid, selected, partner);
  const followsPointer = partner === NOWHERE && hovered !== NOWHERE;
  const { remark, supposed } = tutor;
  // A hint has the board's colours to itself.
  const lit = remark.text ? pairs.map((pair) => pair.place) : [...peersOf(followsPointer ? hovered : selected), ...pairs.map((pair) => pair.place)];
  for (const [place, button] of buttons.entries()) {
    button.tabIndex = place === selected ? 0 : -1;
    button.className = classes({
      [`corner face-${cornerOf(place)}`]: true,
      given: puzzle.clues[place] !== EMPTY,
      selected: place === selected && !tutor.isSupposing,
      cited: remark.cited.includes(place),
      supposed: supposed.some(([other]) => other === place),
      newest: tutor.isSupposing && remark.marks[0]?.[0] === place,
      failing: remark.failing.includes(place),
      lit: lit.includes(place),
      shared: place === partner || pairs.some((pair) => pair.partner === place),
      faulty: inLines.includes(place) || inPairs.includes(place),
    });
  }
  byId("pad").className = `pad face-${cornerOf(selected)}`;
}

function drawEntries() {
  for (const [place, entry] of marked(game.progress.now, tutor.supposed).split(",").entries()) {
    const isEmpty = entry[0] === EMPTY;
    const cell = cellOf(place);
    const name = `Row ${rowOf(cell) + 1}, column ${columnOf(cell) + 1}, ${CORNER_NAMES[cornerOf(place)]}`;
    buttons[place].replaceChildren(isEmpty ? html("small", {}, entry.slice(1)) : html("b", {}, entry));
    buttons[place].ariaLabel = `${name}: ${isEmpty ? "empty" : entry}`;
  }
}

function draw() {
  light();
  drawEntries();
  const grid = currentGrid();
  byId("pencil").ariaPressed = `${isPencil}`;
  // A what-if takes no digits, and a phone needs the room for its words.
  byId("writing").hidden = tutor.isSupposing;
  const hasHint = tutor.show();
  const { inLines, inPairs } = clashesOf(grid);
  const clashes = [];
  if (inLines.length > 0) clashes.push("A digit is in the same corner twice in a row or column.");
  if (inPairs.length > 0) clashes.push("Two cells have the same pair of digits in the same two corners.");
  if (game.progress.isSolved) say("Solved. All four squares are orthogonal.", "good");
  else if (hasHint) return;
  else if (clashes.length > 0) say(clashes.join(" "), "bad");
  else say(`${[...grid].filter((digit) => digit === EMPTY).length} to fill in.`);
}

/** Selects the corner that a hint has just changed. */
function drawHint() {
  const { marks, failing } = tutor.remark;
  const place = marks[0]?.[0] ?? failing[0];
  if (!tutor.isSupposing && place !== undefined) select(place);
  draw();
}

/** @param {number} place */
function select(place) {
  if (place !== game.selected) {
    game.selected = place;
    game.partner = NOWHERE;
    game.hovered = NOWHERE;
  }
  if (board.contains(document.activeElement)) buttons[place].focus({ preventScroll: true });
  light();
}

/**
 * Makes a place the partner, if it is another corner of the selected cell.
 * @param {number} place
 */
function pairWith(place) {
  if (cellOf(place) !== cellOf(game.selected)) return;
  game.partner = place === game.selected ? NOWHERE : place;
}

/** @param {string} entry */
function write(entry) {
  if (!tutor.allowsMoves) return;
  if (game.puzzle.clues[game.selected] !== EMPTY) {
    say("That digit is given.", "bad");
    return;
  }
  game.progress.push(entries().with(game.selected, entry).join());
  draw();
}

/**
 * Writes a digit or a pencil mark, or rubs it out if it is there already.
 * @param {string} digit
 */
function enter(digit) {
  const entry = entries()[game.selected];
  if (!isPencil) {
    write(entry === digit ? EMPTY : digit);
    return;
  }
  if (entry[0] !== EMPTY && tutor.allowsMoves) {
    say("That corner has a digit, so it takes no pencil mark.", "bad");
    return;
  }
  const marks = entry.slice(1);
  const toggled = marks.includes(digit) ? marks.replace(digit, "") : [...marks, digit].sort().join("");
  write(EMPTY + toggled);
}

/** @param {Mark} mark */
function isNews([place]) {
  return currentGrid()[place] === EMPTY;
}

/**
 * @param {string} state
 * @param {Mark[]} marks
 */
function marked(state, marks) {
  const all = state.split(",");
  for (const [place, value] of marks) all[place] = DIGITS[value];
  return all.join();
}

function mend() {
  const grid = currentGrid();
  const wrong = range(grid.length).find((place) => grid[place] !== EMPTY && grid[place] !== game.puzzle.solution[place]);
  if (wrong === undefined) return null;
  const text = `The ${grid[wrong]} in the red corner was wrong, and is rubbed out.`;
  return { state: entries().with(wrong, EMPTY).join(), remark: { text, failing: [wrong] } };
}

function erase() {
  write(EMPTY);
}

function togglePencil() {
  isPencil = !isPencil;
  draw();
}

/** @param {PointerEvent} event */
function placeUnder(event) {
  const element = document.elementFromPoint(event.clientX, event.clientY);
  return buttons.findIndex((button) => button.contains(element));
}

/**
 * The place that lies so far away on the grid of corners, which is twice as fine as that of cells.
 * @param {number} place
 * @param {number} down
 * @param {number} across
 */
function placeBeyond(place, down, across) {
  const row = 2 * rowOf(cellOf(place)) + Math.floor(cornerOf(place) / 2) + down;
  const column = 2 * columnOf(cellOf(place)) + (cornerOf(place) % 2) + across;
  if (Math.min(row, column) < 0 || Math.max(row, column) >= 2 * ORDER) return NOWHERE;
  const cell = Math.floor(row / 2) * ORDER + Math.floor(column / 2);
  return placeAt(cell, 2 * (row % 2) + (column % 2));
}

/**
 * An arrow moves the selection, or with Shift the partner.
 * @param {number} down
 * @param {number} across
 * @param {boolean} hasShift
 */
function onArrow(down, across, hasShift) {
  const from = hasShift && game.partner !== NOWHERE ? game.partner : game.selected;
  const place = placeBeyond(from, down, across);
  if (place === NOWHERE) return;
  if (hasShift) {
    pairWith(place);
    light();
  } else {
    select(place);
  }
}

board.addEventListener("focusin", ({ target }) => {
  select(target === board ? game.selected : buttons.findIndex((button) => button === target));
});
board.addEventListener("pointerdown", (event) => {
  game.partner = NOWHERE;
  const place = placeUnder(event);
  if (place !== NOWHERE) select(place);
});
board.addEventListener("pointermove", (event) => {
  const isDrag = event.buttons !== 0;
  if (isDrag) pairWith(placeUnder(event));
  else game.hovered = placeUnder(event);
  light();
});
board.addEventListener("pointerleave", () => {
  game.hovered = NOWHERE;
  light();
});

/** @type {Record<string, () => void>} */
const buttonActions = { erase, pencil: togglePencil };
/** @type {Record<string, () => void>} */
const keyActions = { ...tutor.actions, backspace: erase, delete: erase, p: togglePencil };
for (const digit of DIGITS) {
  byId("pad").append(html("button", { id: `digit-${digit}` }, html("b", {}, digit)));
  buttonActions[`digit-${digit}`] = () => enter(digit);
  keyActions[digit] = () => enter(digit);
}
onButtons(buttonActions);
onKeys(onArrow, keyActions);
draw();
