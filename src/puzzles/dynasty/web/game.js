// Heyawake, with the ledger of cycles beside it.

import { byId, classes, counted, onDrag, onKeys, pageData, say, svg } from "../../../../web/site/dom.js";
import { COORDINATE_MARGIN, borderPath, cellUnder, coordinates, cursorAt, highlights, label, outline, showBoard, square } from "../../../../web/site/drawing.js";
import { neighbours, placeOf, range, readRows, stepFrom, withSymbol } from "../../../../web/site/grid.js";
import { Tutor } from "../../../../web/site/hints.js";
import { Menu } from "../../../../web/site/menus.js";
import { Progress } from "../../../../web/site/progress.js";
import { recall } from "../../../../web/site/storage.js";
import { BLOCK, blocksOwed, dynastyFaults, ledgerOf, openRuns } from "./rules.js";

/** @typedef {import("../../../../web/site/hints.js").Mark} Mark */
/** @typedef {{label: string, solution: string, loan: number, hints: import("../../../../web/site/hints.js").Hint[]}} Listing */
/** @typedef {import("./rules.js").Rooms & Listing} Heyawake */

const { puzzles } = /** @type {{puzzles: Heyawake[]}} */ (pageData());

const EMPTY = ".";
/** A dot is the player's note that a cell stays unshaded. */
const DOT = "o";

// Older pages had the puzzles in another order, so a player who comes from one starts at a game of their own.
const firstBegun = puzzles.findIndex((puzzle) => recall(keyOf(puzzle)) !== null);
const puzzleMenu = new Menu("puzzle", puzzles.map((puzzle) => puzzle.label), begin, { firstChoice: Math.max(firstBegun, 0) });
let game = chosenGame();
const tutor = new Tutor({ progress: () => game.progress, hints: () => game.puzzle.hints, mend, isNews, marked, draw });

/** @param {Heyawake} puzzle */
function keyOf({ rooms, clues }) {
  return `heyawake/${rooms}/${clues}`;
}

function chosenGame() {
  const puzzle = puzzles[puzzleMenu.index];
  /** @param {string} shading */
  const solves = (shading) => brokenRules(puzzle, shading).length === 0 && total(blocksOwed(puzzle, shading)) === 0;
  const progress = new Progress(keyOf(puzzle), EMPTY.repeat(puzzle.rooms.length), solves);
  return { puzzle, progress, cursor: 0 };
}

function begin() {
  game = chosenGame();
  tutor.close();
  draw();
}

/**
 * Each rule that is broken, with its cells. Runs count only once they are all dots, or the numbers are all met.
 * @param {Heyawake} puzzle
 * @param {string} shading
 */
function brokenRules(puzzle, shading) {
  const { touching, cutOff } = dynastyFaults(puzzle, shading);
  const owed = blocksOwed(puzzle, shading);
  const inCrowdedRooms = range(shading.length).filter((cell) => owed[puzzle.rooms[cell]] < 0);
  const areNumbersMet = owed.every((blocks) => blocks === 0);
  const runs = openRuns(puzzle, shading).filter((cells) => areNumbersMet || cells.every((cell) => shading[cell] === DOT));
  const faults = [
    { cells: touching, text: "Blocks may not share an edge." },
    { cells: cutOff, text: "The unshaded cells must stay connected." },
    { cells: inCrowdedRooms, text: "A room has more blocks than its number." },
    { cells: runs.flat(), text: "A straight unshaded run may not cross two borders." },
  ];
  return faults.filter(({ cells }) => cells.length > 0);
}

/** @param {number[]} numbers */
function total(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}

/** @param {string} shading */
function drawLedger(shading) {
  const { I, F, n, b } = ledgerOf(game.puzzle, shading);
  const B = game.puzzle.loan;
  const earned = I + B;
  const spent = 3 * n + (B - b) + F;
  const lines = { I, B, earned, n, blocks: 3 * n, b, shortfall: B - b, F, spent };
  for (const [name, value] of Object.entries(lines)) byId(`ledger-${name}`).textContent = `${value}`;
  byId("ledger-spent").className = classes({ unbalanced: earned !== spent });

  const asked = total(game.puzzle.clues.map((clue) => clue ?? 0));
  const spare = counted(earned - 3 * asked, "point");
  byId("cycles").textContent = `${F}`;
  byId("points").textContent = `${earned - 3 * asked}`;
  byId("overpaid").hidden = b <= B;
  byId("spare").textContent =
    `The numbers ask for ${counted(asked, "block")}, which leaves ${spare} for other blocks, shortfalls and cycles.`;
}

/** @param {Heyawake} puzzle */
function roomBorders(puzzle) {
  let path = "";
  for (const [cell, room] of puzzle.rooms.entries()) {
    for (const other of neighbours(puzzle, cell)) {
      if (other > cell && puzzle.rooms[other] !== room) path += borderPath(puzzle, cell, other);
    }
  }
  return svg("path", { class: "wall", d: path });
}

/**
 * Each room's number stands at the top left of its first cell.
 * @param {Heyawake} puzzle
 * @param {string} shading
 */
function roomNumbers(puzzle, shading) {
  const owed = blocksOwed(puzzle, shading);
  const labels = [];
  for (const [room, clue] of puzzle.clues.entries()) {
    if (clue === null) continue;
    const cell = puzzle.rooms.indexOf(room);
    const [row, column] = placeOf(puzzle, cell);
    const kind = classes({ number: true, met: owed[room] === 0, reversed: shading[cell] === BLOCK });
    labels.push(label(row - 0.17, column - 0.19, `${clue}`, kind));
  }
  return labels;
}

/**
 * @param {string} shading
 * @param {number[]} faultyCells
 */
function drawBoard(shading, faultyCells) {
  const { puzzle } = game;
  const { remark } = tutor;
  const supposedCells = tutor.supposed.map(([cell]) => cell);
  const cells = [];
  const blocks = [];
  const dots = [];
  for (const cell of range(shading.length)) {
    const faulty = faultyCells.includes(cell);
    const supposed = supposedCells.includes(cell);
    const hinted = !supposed && remark.marks.some(([place]) => place === cell);
    cells.push(square(puzzle, cell, { class: classes({ cell: true, faulty }) }));
    if (shading[cell] === BLOCK) blocks.push(square(puzzle, cell, { class: classes({ block: true, faulty, hinted, supposed }), rx: 0.08 }, 0.1));
    if (shading[cell] === DOT) dots.push(square(puzzle, cell, { class: classes({ dot: true, hinted, supposed }), rx: 0.2 }, hinted || supposed ? 0.35 : 0.42));
  }
  const rooms = [roomBorders(puzzle), outline(puzzle), ...roomNumbers(puzzle, shading), ...coordinates(puzzle)];
  showBoard(puzzle, COORDINATE_MARGIN, 0.08, ...cells, ...highlights(puzzle, remark), ...blocks, ...dots, ...rooms, cursorAt(puzzle, game.cursor));
}

function draw(shading = game.progress.now) {
  const faults = brokenRules(game.puzzle, shading);
  drawBoard(marked(shading, tutor.supposed), faults.flatMap((fault) => fault.cells));
  drawLedger(shading);
  const hasHint = tutor.show();
  if (game.progress.isSolved) say("Solved, and the ledger balances.", "good");
  else if (hasHint) return;
  else if (faults.length > 0) say(faults.map((fault) => fault.text).join(" "), "bad");
  else say(`The numbers ask for ${total(blocksOwed(game.puzzle, shading))} more.`);
}

/** @param {string} shading */
function play(shading) {
  if (tutor.allowsMoves) game.progress.push(shading);
  draw();
}

/** @param {string} mark */
function toggle(mark) {
  const { now } = game.progress;
  play(withSymbol(now, game.cursor, now[game.cursor] === mark ? EMPTY : mark));
}

/** @param {Mark} mark */
function isNews([cell]) {
  return game.progress.now[cell] === EMPTY;
}

/**
 * @param {string} shading
 * @param {Mark[]} marks
 */
function marked(shading, marks) {
  for (const [cell, value] of marks) shading = withSymbol(shading, cell, value === 1 ? BLOCK : DOT);
  return shading;
}

function mend() {
  const { now } = game.progress;
  const solution = readRows(game.puzzle.solution).symbols;
  const wrong = range(now.length).find((cell) => now[cell] !== EMPTY && (now[cell] === BLOCK) !== (solution[cell] === BLOCK));
  if (wrong === undefined) return null;
  const [row, column] = placeOf(game.puzzle, wrong);
  const text = `The ${now[wrong] === BLOCK ? "block" : "dot"} at R${row + 1}C${column + 1} was wrong, and is rubbed out.`;
  return { state: withSymbol(now, wrong, EMPTY), remark: { text, failing: [wrong] } };
}

/**
 * @param {number} down
 * @param {number} across
 */
function moveCursor(down, across) {
  const next = stepFrom(game.puzzle, game.cursor, down, across);
  if (next >= 0) game.cursor = next;
  draw();
}

/**
 * A click goes round from empty to a block to a dot, and a right click between empty and a dot.
 * @param {string} mark
 * @param {boolean} isRightClick
 */
function markAfterClick(mark, isRightClick) {
  if (isRightClick) return mark === EMPTY ? DOT : EMPTY;
  if (mark === EMPTY) return BLOCK;
  return mark === BLOCK ? DOT : EMPTY;
}

onDrag((start, event) => {
  const first = cellUnder(game.puzzle, start);
  if (first < 0 || !tutor.allowsMoves) return;
  let shading = game.progress.now;
  const mark = markAfterClick(shading[first], event.button === 2);

  /** @param {DOMPoint} point */
  function move(point) {
    const cell = cellUnder(game.puzzle, point);
    if (cell < 0) return;
    // A drag spreads dots or clears them. It leaves blocks alone, since they may not touch.
    const canSpread = mark !== BLOCK && shading[cell] !== BLOCK;
    if (cell !== first && !canSpread) return;
    game.cursor = cell;
    shading = withSymbol(shading, cell, mark);
    draw(shading);
  }

  move(start);
  return { move, end: () => play(shading), cancel: () => draw() };
});

onKeys(moveCursor, { ...tutor.actions, " ": () => toggle(BLOCK), enter: () => toggle(BLOCK), ".": () => toggle(DOT) });
draw();
