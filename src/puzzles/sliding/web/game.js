// Sliding puzzles: play a scramble, or type a position and see whether it can be solved.

import { byId, classes, counted, enable, focusBoard, html, onButtons, onKeys, pageData, say } from "../../../../web/site/dom.js";
import { cellAt, placeOf, range, stepFrom } from "../../../../web/site/grid.js";
import { Menu } from "../../../../web/site/menus.js";
import { Progress } from "../../../../web/site/progress.js";
import { Replay } from "../../../../web/site/replay.js";
import { onOutsideChange, recall, remember } from "../../../../web/site/storage.js";
import { parityOf, readPosition } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */

const { scrambles } = /** @type {{scrambles: {label: string, position: string, moves: number[]}[]}} */ (pageData());
const SLIDE_MS = 220;

/** A phone can show no more tiles in a row, to play or in the tally. */
const LONGEST_PLAYED_SIDE = 12;
const WIDEST_TALLY = 5;

const typed = /** @type {HTMLTextAreaElement} */ (byId("typed"));
typed.value = String(recall("sliding/typed") ?? typed.value);
const scrambleMenu = new Menu("puzzle", [...scrambles.map((scramble) => scramble.label), "Your position"], begin);

let game = chosenGame();
const replay = new Replay({ length: () => game.shortest?.length ?? 0, show: showSolution, animate: slideInSolution });

/** @param {string} state */
function isInOrder(state) {
  return state.split(",").every((tile, cell, tiles) => Number(tile) === (cell + 1) % tiles.length);
}

/** @param {Position} position */
function keyOf({ width, tiles }) {
  return `sliding/${width}/${tiles}`;
}

function chosenGame() {
  const scramble = scrambles.at(scrambleMenu.index);
  const read = readPosition(scramble?.position ?? String(recall("sliding/played") ?? typed.defaultValue));
  const start = /** @type {Position} */ (typeof read === "string" ? readPosition(typed.defaultValue) : read);
  const scrambleKeys = scrambles.map(({ position }) => keyOf(/** @type {Position} */ (readPosition(position))));
  const sharesKey = !scramble && scrambleKeys.includes(keyOf(start));
  const progress = new Progress(sharesKey ? `${keyOf(start)}/own` : keyOf(start), start.tiles.join(), isInOrder);
  const tiles = range(start.tiles.length).map((tile) => html("div", { "data-tile": tile }, html("span", {}, `${tile}`)));
  byId("board").replaceChildren(...tiles.slice(1));
  byId("board").style.cssText = `--width:${start.width};--height:${start.height}`;
  return { start, progress, tiles, shortest: scramble?.moves };
}

function begin() {
  game = chosenGame();
  draw();
}

const current = () => game.progress.now.split(",").map(Number);

/** @param {number[]} tiles */
function arrange(tiles) {
  tiles.forEach((tile, cell) => {
    const [row, column] = placeOf(game.start, cell);
    game.tiles[tile].style.translate = `${100 * column}% ${100 * row}%`;
    game.tiles[tile].className = classes({ tile: true, home: tile === cell + 1 });
  });
}

function draw() {
  const { progress, shortest } = game;
  replay.close();
  arrange(current());
  byId("moves").textContent = `${progress.moves}`;
  byId("fewest").textContent = `${shortest?.length ?? "–"}`;
  enable("undo", progress.canUndo);
  enable("watch", Boolean(shortest));
  enable("step", Boolean(shortest));
  if (progress.isSolved) {
    say(`Solved in ${counted(progress.moves, "move")}${progress.moves === shortest?.length ? ", the fewest there can be" : ""}.`, "good");
  } else if (parityOf(game.start).isSolvable) say("Slide the tiles into order, with the blank last.");
  else say("No moves will ever solve this one.", "bad");
}

/**
 * The tiles after `tile` has slid into the blank.
 * @param {number[]} tiles
 * @param {number} tile
 */
function slid(tiles, tile) {
  const after = [...tiles];
  after[tiles.indexOf(tile)] = 0;
  after[tiles.indexOf(0)] = tile;
  return after;
}

/**
 * Slides the tile on `cell`, and any between it and the blank.
 * @param {number} cell
 */
function push(cell) {
  const [row, column] = placeOf(game.start, cell);
  const [blankRow, blankColumn] = placeOf(game.start, current().indexOf(0));
  const isInLine = cell >= 0 && (row === blankRow || column === blankColumn);
  const tilesToSlide = isInLine && !replay.isOpen ? Math.abs(row - blankRow) + Math.abs(column - blankColumn) : 0;
  for (let slides = 0; slides < tilesToSlide; slides++) {
    const next = stepFrom(game.start, current().indexOf(0), Math.sign(row - blankRow), Math.sign(column - blankColumn));
    const state = slid(current(), current()[next]).join();
    game.progress.push(state);
    if (game.progress.now !== state) break;
  }
  draw();
}

/** @param {number} moves */
function showSolution(moves) {
  const shortest = game.shortest ?? [];
  arrange(shortest.slice(0, moves).reduce(slid, game.start.tiles));
  enable("undo", true);
  say(`A shortest solution: move ${moves} of ${shortest.length}. Tap the board to go back to your own game.`, "hint");
}

/** @param {number} move */
function slideInSolution(move) {
  showSolution(move);
  return new Promise((resolve) => setTimeout(resolve, SLIDE_MS));
}

/** @param {Position} position */
function reason(position) {
  const { inversions, blankRow, isLine, isSolvable } = parityOf(position);
  const found = `${isSolvable ? "Solvable" : "Not solvable"}. It has ${counted(inversions, "inversion")}`;
  if (isLine) return `${found}. In one row or column tiles cannot pass, so there must be none.`;
  const parity = isSolvable ? "even" : "odd";
  const rule = `${isSolvable ? "No move changes whether that is even" : "No move can make that even"}, and it is 0 at the goal.`;
  if (position.width % 2) return `${found}, an ${parity} number. ${rule}`;
  const rows = blankRow - 1;
  return `${found}, and the blank is ${counted(rows, "row")} above the bottom. The sum ${inversions} + ${rows} is ${parity}. ${rule}`;
}

function judge() {
  const position = readPosition(typed.value);
  enable("play", typeof position !== "string" && Math.max(position.width, position.height) <= LONGEST_PLAYED_SIDE);
  byId("tally").replaceChildren();
  if (typeof position === "string") return say(position, "", "verdict");
  const { passed, isSolvable } = parityOf(position);
  say(reason(position), isSolvable ? "good" : "bad", "verdict");
  byId("tally").style.cssText = `--width:${Math.min(position.width, WIDEST_TALLY)}`;
  byId("tally").append(
    ...position.tiles.map((tile, cell) => html("div", {}, `${tile || ""}`, html("sup", {}, passed[cell] ? `+${passed[cell]}` : ""))),
  );
}

/** It starts afresh. Undo brings back any earlier game from the same position. */
function playTyped() {
  remember("sliding/played", typed.value);
  scrambleMenu.choose(scrambles.length);
  restart();
  byId("board").focus();
}

/** While a solution is shown, this only goes back to the player's own game. */
function undo() {
  if (!replay.isOpen) game.progress.undo();
  draw();
}

function redo() {
  game.progress.redo();
  draw();
}

function restart() {
  game.progress.restart();
  draw();
}

// A tile that is still sliding may be under the pointer, so the cell is found by its place.
byId("board").addEventListener("pointerdown", ({ clientX, clientY }) => {
  const { left, top, width } = byId("board").getBoundingClientRect();
  const side = width / game.start.width;
  push(cellAt(game.start, Math.floor((clientY - top) / side), Math.floor((clientX - left) / side)));
});
typed.addEventListener("input", () => {
  remember("sliding/typed", typed.value);
  judge();
});
onOutsideChange(() => {
  if (game.progress.reload()) draw();
});
onButtons({ undo, play: playTyped, restart });
onKeys((down, across) => push(stepFrom(game.start, current().indexOf(0), -down, -across)), { undo, redo });
judge();
draw();
// The arrows are this game's only keys, so they work from the start.
focusBoard();
