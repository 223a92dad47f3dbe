// Pell puzzles: draw strips by drag or by keys, with hints from the explainer.

import { byId, classes, html, onButtons, onDrag, onKeys, pageData, say, svg } from "../../../../web/site/dom.js";
import { COORDINATE_MARGIN, borderPath, cellUnder, coordinates, cursorAt, highlights, outline, showBoard, square } from "../../../../web/site/drawing.js";
import { cellAt, placeOf, range, readRows, stepFrom, withSymbol } from "../../../../web/site/grid.js";
import { Tutor } from "../../../../web/site/hints.js";
import { Menu, today, watchForNewDay } from "../../../../web/site/menus.js";
import { Progress } from "../../../../web/site/progress.js";
import { PELL_KEY, daysToOffer } from "./archive.js";
import { LINK, OPEN, WALL, cellsOfSide, judgePell, linkedTo, longestStrip, mostLinks, sideBetween } from "./rules.js";

/** @typedef {import("../../../../web/site/hints.js").Mark} Mark */

const data = /** @type {{colours: string[], sizes: string[], example: string, days: import("./archive.js").Day[]}} */ (pageData());

/** A tap this far from a cell's centre is on its side. */
const SIDE_REACH = 0.36;

/** The mark for each value in a hint. */
const HINTED_MARKS = [WALL, LINK];

let days = daysToOffer(data.days);
const dayMenu = new Menu("day", days.map((day) => day.label), begin, { isDaily: true });
const sizeMenu = new Menu("size", data.sizes, chooseSize);
let chosenSize = sizeMenu.index;
let game = chosenGame();
let isErasing = false;
const tutor = new Tutor({ progress: () => game.progress, hints: () => game.puzzle.hints, mend, isNews, marked, draw });

function chosenGame() {
  const day = days[dayMenu.index];
  sizeMenu.fill(day.sizes ?? data.sizes, day.sizes ? 0 : chosenSize);
  const puzzle = day.puzzles[sizeMenu.index];
  const board = readRows(puzzle.board);
  const blank = OPEN.repeat(2 * board.symbols.length);
  const progress = new Progress(PELL_KEY + puzzle.board, blank, (marks) => judgePell(board, marks).isSolved, day.date);
  return { puzzle, board, progress, cursor: 0 };
}

function begin() {
  game = chosenGame();
  tutor.close();
  draw();
}

function chooseSize() {
  chosenSize = sizeMenu.index;
  begin();
}

/** @param {number} length */
function colourOf(length) {
  return data.colours[(length - 1) % data.colours.length];
}

/**
 * @param {string} marks
 * @param {string} mark
 */
function sidesWith(marks, mark) {
  return range(marks.length).filter((side) => marks[side] === mark);
}

/**
 * @param {number[]} sides
 * @param {string} kind The class of the path.
 */
function linkLines(sides, kind) {
  let path = "";
  for (const side of sides) {
    const [row, column] = placeOf(game.board, side >> 1);
    path += `M${column} ${row}${side % 2 ? "v" : "h"}1`;
  }
  return svg("path", { class: kind, d: path });
}

/**
 * @param {number[]} sides
 * @param {string} kind The class of the path.
 */
function wallLines(sides, kind) {
  const borders = sides.map((side) => borderPath(game.board, ...cellsOfSide(game.board, side)));
  return svg("path", { class: kind, d: borders.join("") });
}

/** @param {number} cell */
function clueAt(cell) {
  const [y, x] = placeOf(game.board, cell);
  const symbol = game.board.symbols[cell];
  const mark = symbol === "X" ? svg("path", { d: "M-.12-.12l.24.24m0-.24l-.24.24" }) : svg("circle", { r: 0.145 });
  return svg("g", { class: `clue ${symbol}`, transform: `translate(${x} ${y})` }, svg("circle", { class: "disc", r: 0.3 }), mark);
}

/** @param {import("./rules.js").Piece} piece */
function squaresOf({ cells, isWhole, fault }) {
  // Under a supposition, the hint says when a rule is broken.
  const faulty = fault && !tutor.isSupposing;
  const style = isWhole && !faulty ? `fill:${colourOf(cells.length)}` : "";
  return cells.map((cell) => square(game.board, cell, { class: classes({ cell: true, faulty }), style }));
}

/**
 * @param {Mark[]} marks
 * @param {string} kind
 */
function hintLines(marks, kind) {
  const [walls, links] = [0, 1].map((wanted) => marks.filter(([, value]) => value === wanted).map(([side]) => side));
  return [wallLines(walls, `wall ${kind}`), linkLines(links, `link ${kind}`)];
}

/** @param {number[]} lengths Those of the whole strips. */
function drawLengths(lengths) {
  const items = [];
  for (let length = 1; length <= longestStrip(game.board); length++) {
    const uses = lengths.filter((used) => used === length).length;
    const style = uses === 1 ? `background:${colourOf(length)}` : "";
    items.push(html("li", { class: classes({ used: uses === 1, faulty: uses > 1 }), style }, `${length}`));
  }
  byId("lengths").replaceChildren(...items);
}

function draw(marks = game.progress.now) {
  const { board } = game;
  const { remark, supposed } = tutor;
  const { pieces, lengths } = judgePell(board, marked(marks, supposed));
  showBoard(
    board, COORDINATE_MARGIN, 0.1,
    ...coordinates(board),
    ...pieces.flatMap(squaresOf),
    ...highlights(board, remark),
    wallLines(sidesWith(marks, WALL), "wall"),
    outline(board),
    linkLines(sidesWith(marks, LINK), "link"),
    ...hintLines(supposed, "supposed"),
    ...hintLines(tutor.isSupposing ? [] : remark.marks, remark.failing.length > 0 ? "rubbed" : "hinted"),
    ...range(board.symbols.length).filter((cell) => board.symbols[cell] !== ".").map(clueAt),
    cursorAt(board, game.cursor),
  );
  drawLengths(lengths);
  byId("erase").ariaPressed = `${isErasing}`;
  byId("stale").hidden = days[0].date >= today();
  const hasHint = tutor.show();
  const fault = pieces.find((piece) => piece.fault)?.fault;
  if (game.progress.isSolved) say("Solved. Every length is in its place.", "good");
  else if (hasHint) return;
  else if (fault) say(fault, "bad");
  else if (lengths.length > 0) say(`${lengths.length} of ${longestStrip(board)} strips are whole.`);
  else say("Drag from cell to cell to draw a strip.");
}

/** @param {string} marks */
function play(marks) {
  if (tutor.allowsMoves) game.progress.push(marks);
  draw();
}

/**
 * Puts `mark` on the side that a step from `cell` crosses, or rubs it out if it is there.
 * @param {number} cell
 * @param {number} down
 * @param {number} across
 * @param {string} mark
 */
function toggleSide(cell, down, across, mark) {
  const other = stepFrom(game.board, cell, down, across);
  if (other < 0) return;
  const marks = game.progress.now;
  const side = sideBetween(game.board, cell, other);
  play(withSymbol(marks, side, marks[side] === mark ? OPEN : mark));
}

/** @param {number} cell */
function cellName(cell) {
  const [row, column] = placeOf(game.board, cell);
  return `(${row + 1},${column + 1})`;
}

/**
 * A hint about a side of a cell that has all its links tells the player nothing.
 * @param {Mark} mark
 */
function isNews([side]) {
  const { board } = game;
  const marks = game.progress.now;
  if (marks[side] !== OPEN) return false;
  return cellsOfSide(board, side).every((cell) => linkedTo(board, marks, cell).length < mostLinks(board, cell));
}

/**
 * @param {string} marks
 * @param {Mark[]} added
 */
function marked(marks, added) {
  for (const [side, value] of added) marks = withSymbol(marks, side, HINTED_MARKS[value]);
  return marks;
}

function mend() {
  if (!game.puzzle.solution) return null;
  const marks = game.progress.now;
  const lengths = readRows(game.puzzle.solution).symbols;
  for (const side of range(marks.length).filter((side) => marks[side] !== OPEN)) {
    const failing = cellsOfSide(game.board, side);
    if ((marks[side] === LINK) === (lengths[failing[0]] === lengths[failing[1]])) continue;
    const [one, other] = failing.map(cellName);
    const text = `The ${marks[side] === LINK ? "link" : "wall"} between ${one} and ${other} was wrong, and is rubbed out.`;
    /** @type {Mark} */
    const rubbed = [side, HINTED_MARKS.indexOf(marks[side])];
    return { state: withSymbol(marks, side, OPEN), remark: { text, marks: [rubbed], failing } };
  }
  return null;
}

/**
 * The marks after a drag along these cells, which puts `mark` on each side that it crosses.
 * @param {number[]} path
 * @param {string} mark
 */
function marksAfterDrag(path, mark) {
  let marks = game.progress.now;
  for (const [index, cell] of path.slice(1).entries()) marks = withSymbol(marks, sideBetween(game.board, path[index], cell), mark);
  return marks;
}

/**
 * A tap on a side notes a wall, or rubs one out. Only the eraser cuts a link.
 * @param {DOMPoint} point
 * @param {boolean} erases
 */
function tap({ x, y }, erases) {
  const { board, cursor } = game;
  const down = y - Math.round(y);
  const across = x - Math.round(x);
  const isUpright = Math.abs(down) > Math.abs(across);
  const isOnSide = Math.max(Math.abs(down), Math.abs(across)) >= SIDE_REACH;
  const other = stepFrom(board, cursor, isUpright ? Math.sign(down) : 0, isUpright ? 0 : Math.sign(across));
  let marks = game.progress.now;
  if (isOnSide && other >= 0) {
    const side = sideBetween(board, cursor, other);
    if (erases || marks[side] === WALL) marks = withSymbol(marks, side, OPEN);
    else if (marks[side] === OPEN) marks = withSymbol(marks, side, WALL);
  } else if (erases) {
    for (const linked of linkedTo(board, marks, cursor)) marks = withSymbol(marks, sideBetween(board, cursor, linked), OPEN);
  }
  play(marks);
}

/**
 * The neighbour of the cursor that is on the way to `point`.
 * @param {{x: number, y: number}} point
 */
function cellTowards(point) {
  const [row, column] = placeOf(game.board, game.cursor);
  const down = point.y - row;
  const across = point.x - column;
  const isUpright = Math.abs(down) > Math.abs(across) && Math.round(point.y) !== row;
  if (isUpright) return cellAt(game.board, row + Math.sign(down), column);
  return cellAt(game.board, row, column + Math.sign(across));
}

onDrag((start, event) => {
  const first = cellUnder(game.board, start);
  if (first < 0 || !tutor.allowsMoves) return;
  const erases = isErasing || event.button === 2;
  const mark = erases ? OPEN : LINK;
  const path = [first];
  let hasMoved = false;
  game.cursor = first;
  return {
    move(point) {
      const target = cellUnder(game.board, point);
      if (target < 0) return;
      // A quick drag skips cells, so the cursor walks there.
      while (game.cursor !== target) {
        game.cursor = cellTowards(point);
        if (game.cursor === path.at(-2)) path.pop();
        else path.push(game.cursor);
        hasMoved = true;
        draw(marksAfterDrag(path, mark));
      }
    },
    end() {
      if (hasMoved) play(marksAfterDrag(path, mark));
      else tap(start, erases);
    },
    cancel: () => draw(),
  };
});

watchForNewDay(() => {
  const playing = days[dayMenu.index].label;
  days = daysToOffer(data.days);
  const labels = days.map((day) => day.label);
  dayMenu.fill(labels, labels.indexOf(playing));
  if (dayMenu.index < 0) dayMenu.choose(0);
  draw();
  return days[0].date === today() && dayMenu.index > 0 ? () => dayMenu.choose(0) : null;
});

function toggleEraser() {
  isErasing = !isErasing;
  draw();
}

byId("example").innerHTML = data.example;
onButtons({ erase: toggleEraser });
onKeys(
  (down, across, hasShift) => {
    const from = game.cursor;
    const to = stepFrom(game.board, from, down, across);
    if (to >= 0) game.cursor = to;
    if (hasShift) toggleSide(from, down, across, LINK);
    else draw();
  },
  {
    ...tutor.actions,
    e: toggleEraser,
    w: () => toggleSide(game.cursor, -1, 0, WALL),
    a: () => toggleSide(game.cursor, 0, -1, WALL),
    s: () => toggleSide(game.cursor, 1, 0, WALL),
    d: () => toggleSide(game.cursor, 0, 1, WALL),
  },
);
draw();
