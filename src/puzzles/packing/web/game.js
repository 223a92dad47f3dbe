// A-Puzzle-A-Day by Torrence's moves: from one date to the next, against the shortest route.

import { byId, counted, enable, html, onButtons, onDrag, onKeys, pageData, say, svg } from "../../../../web/site/dom.js";
import { cellUnder } from "../../../../web/site/drawing.js";
import { readRows } from "../../../../web/site/grid.js";
import { Menu, watchForNewDay } from "../../../../web/site/menus.js";
import { Progress } from "../../../../web/site/progress.js";
import { Replay } from "../../../../web/site/replay.js";
import { onOutsideChange } from "../../../../web/site/storage.js";
import { dateOlderSaves, nearestTarget, progressKey, targetsToOffer } from "./dates.js";
import { FLIP, MOST_LIFTED, QUARTER_TURN, WINDOW, centreOf, compositeOf, dropped, lifted, shifted, turned } from "./rules.js";
import { compositeShape, fly, showTray } from "./view.js";

/** @typedef {import("./rules.js").Composite} Composite */
/** @typedef {{targets: import("./dates.js").Target[], isYearly: boolean, dateCells: number[], oneSided: string, fixed: string}} Calendar */

const tray = /** @type {import("./view.js").Tray & Calendar} */ (pageData());

/** A pointer that goes further than this, in cells, drags instead of tapping. */
const LEAST_DRAG = 0.3;

dateOlderSaves();
let targets = targetsToOffer(tray.targets, tray.isYearly);
const spansYears = new Set(targets.map((target) => target.date)).size < targets.length;
const targetLabels = targets.map(({ label, year }) => (spansYears ? `${label} ${year}` : label));
const dayMenu = new Menu("day", targetLabels, begin, { firstChoice: nearestTarget(targets).index, isDaily: true });
const routeMenu = new Menu("level", ["Short", "Long"].slice(0, targets[0].routes.length), begin);
byId("levels").hidden = targets[0].routes.length === 1;

let game = chosenGame();
let hand = emptyHand();
const replay = new Replay({ length: () => game.route.steps.length, show: showRoute, animate: flyOnRoute });

function chosenGame() {
  const target = targets[dayMenu.index];
  const route = target.routes[routeMenu.index];
  /** @param {string} board */
  const solves = (board) => tray.dateCells.every((cell) => (board[cell] === WINDOW) === target.goal.includes(cell));
  const progress = new Progress(progressKey(target, route.start), readRows(route.start).symbols, solves);
  return { target, route, progress };
}

/** The state of a move that has not begun. */
function emptyHand() {
  return {
    /** The board without the composites that are held. */
    board: game.progress.now,
    /** The pieces that will be lifted next. */
    picked: "",
    /** The first floats over the board, and a second waits. */
    held: /** @type {Composite[]} */ ([]),
    lifts: 0,
    hasDropped: false,
  };
}

function begin() {
  game = chosenGame();
  putBack();
}

/** Gives up the move in hand. */
function putBack() {
  replay.close();
  hand = emptyHand();
  draw();
}

function canLift() {
  return !game.progress.isSolved && !hand.hasDropped && hand.lifts < MOST_LIFTED;
}

function report() {
  const { target, route, progress } = game;
  const fewest = route.steps.length;
  if (hand.picked) {
    say(`Picked: ${[...hand.picked].join(" ")}. Add pieces that touch, or lift these.`);
  } else if (hand.held.length > 0) {
    say(canLift() ? "Turn, flip and drop it, or pick a second group." : "Turn, flip and drop it.");
  } else if (!progress.isSolved) {
    say(`From ${target.from}, uncover ${target.label}. Tap pieces to pick them.`);
  } else if (progress.moves === fewest) {
    say(`Solved in ${counted(progress.moves, "move")}, the fewest there can be.`, "good");
  } else {
    say(`Solved in ${counted(progress.moves, "move")}. It can be done in ${fewest}.`, "good");
  }
}

/** @param {Composite} composite */
function thumbnail(composite) {
  const [y, x] = centreOf(composite);
  const offsets = composite.flatMap(({ row, column }) => [Math.abs(row - y), Math.abs(column - x)]);
  const reach = Math.max(...offsets) + 0.6;
  const viewBox = `${x - reach} ${y - reach} ${2 * reach} ${2 * reach}`;
  return svg("svg", { viewBox }, compositeShape(tray, composite, "thumbnail"));
}

/** The board with the floating composite dropped where it is, or null if none floats or it does not fit. */
function boardIfDropped() {
  return hand.held.length > 0 ? dropped(tray, hand.board, hand.held[0]) : null;
}

/**
 * @param {Composite} composite
 * @param {string} pieces
 */
function hasAny(composite, pieces) {
  return composite.some(({ piece }) => pieces.includes(piece));
}

function draw() {
  const [floating, waiting] = hand.held;
  const fits = boardIfDropped() !== null;
  const above = floating ? [compositeShape(tray, floating, fits ? "floating" : "floating blocked")] : [];
  showTray(tray, hand.board, game.target.goal, hand.picked, ...above);

  byId("swap").replaceChildren(html("span", {}, "Other"));
  if (waiting) byId("swap").prepend(thumbnail(waiting));
  byId("moves").textContent = `${game.progress.moves}`;
  byId("fewest").textContent = `${game.route.steps.length}`;
  enable("lift", hand.picked !== "");
  enable("turn", floating !== undefined && !hasAny(floating, tray.fixed));
  enable("flip", floating !== undefined && !hasAny(floating, tray.fixed + tray.oneSided));
  enable("drop", fits);
  enable("swap", hand.held.length > 1);
  enable("undo", hand.lifts > 0 || hand.picked !== "" || game.progress.canUndo);
  byId("stale").hidden = nearestTarget(targets).isToday;
  report();
}

/**
 * Adds a piece to those that are picked, or takes it out again.
 * @param {string} piece
 */
function pick(piece) {
  if (replay.isOpen) {
    putBack();
    return;
  }
  const isOnBoard = tray.pieces.includes(piece) && hand.board.includes(piece);
  if (!isOnBoard || game.progress.isSolved) return;
  if (!canLift()) {
    say("A move lifts one or two groups, and then drops them. Undo puts them back.", "bad");
    return;
  }
  hand.picked = hand.picked.includes(piece) ? hand.picked.replace(piece, "") : hand.picked + piece;
  draw();
}

/** Lifts the picked pieces, and returns whether it could. */
function lift() {
  if (!hand.picked) return false;
  const board = lifted(tray, hand.board, hand.picked);
  if (board === null) {
    say("The pieces of a group must hang together by their edges.", "bad");
    return false;
  }
  const composite = compositeOf(tray, hand.board, hand.picked);
  hand = { ...hand, board, picked: "", held: [composite, ...hand.held], lifts: hand.lifts + 1 };
  draw();
  return true;
}

/**
 * Changes the floating composite, unless that takes it off the board. If none floats, it lifts one first.
 * @param {(composite: Composite) => Composite} change
 */
function changeFloating(change) {
  const isHolding = hand.held.length > 0 || lift();
  if (!isHolding) return;
  const changed = change(hand.held[0]);
  const [row, column] = centreOf(changed);
  const isOverBoard = row > -1 && row < tray.height && column > -1 && column < tray.width;
  if (isOverBoard) hand.held[0] = changed;
  draw();
}

function turn() {
  changeFloating((composite) => (hasAny(composite, tray.fixed) ? composite : turned(composite, QUARTER_TURN)));
}

function flip() {
  changeFloating((composite) => (hasAny(composite, tray.fixed + tray.oneSided) ? composite : turned(composite, FLIP)));
}

/**
 * @param {number} down
 * @param {number} across
 */
function nudge(down, across) {
  changeFloating((composite) => shifted(composite, down, across));
}

/** Lets the waiting composite float, and the floating one wait. */
function swap() {
  hand.held.reverse();
  draw();
}

function drop() {
  if (hand.held.length === 0) return;
  const board = boardIfDropped();
  if (board === null) {
    say("It does not fit there.", "bad");
    return;
  }
  hand = { ...hand, board, picked: "", held: hand.held.slice(1), hasDropped: true };
  if (hand.held.length > 0) {
    draw();
  } else {
    game.progress.push(board);
    putBack();
  }
}

/** Gives up the move in hand, or if there is none, takes back the last one. */
function undo() {
  const isBetweenMoves = hand.lifts === 0 && !hand.picked && !replay.isOpen;
  if (isBetweenMoves) game.progress.undo();
  putBack();
}

function redo() {
  game.progress.redo();
  putBack();
}

function restart() {
  game.progress.restart();
  putBack();
}

/** @param {number} moves */
function boardOnRoute(moves) {
  return moves === 0 ? game.progress.start : readRows(game.route.steps[moves - 1].board).symbols;
}

/** @param {number} move From 1. */
function sayMove(move) {
  const { steps } = game.route;
  const groups = steps[move - 1].lifts.map((pieces) => [...pieces].join("+"));
  say(`Move ${move} of ${steps.length}: lift ${groups.join(" and ")}.`, "hint");
}

/**
 * The route after so many moves, with the pieces of the next picked out.
 * @param {number} moves
 */
function showRoute(moves) {
  const { route, target } = game;
  hand = emptyHand();
  for (const id of ["lift", "turn", "flip", "drop", "swap"]) enable(id, false);
  enable("undo", true);
  showTray(tray, boardOnRoute(moves), target.goal, route.steps[moves]?.lifts.join("") ?? "");
  if (moves < route.steps.length) sayMove(moves + 1);
  else say(`That is ${target.label} in ${counted(moves, "move")}. Tap the board to go back to your own game.`, "hint");
}

/** @param {number} move From 1. */
function flyOnRoute(move) {
  sayMove(move);
  return fly(tray, boardOnRoute(move - 1), boardOnRoute(move), game.route.steps[move - 1].lifts, game.target.goal);
}

/**
 * The floating composite, if it is under this point.
 * @param {{x: number, y: number}} point
 */
function floatingUnder({ x, y }) {
  const [floating] = hand.held;
  const isUnder = floating?.some(({ row, column }) => row === Math.round(y) && column === Math.round(x));
  return isUnder ? floating : undefined;
}

/**
 * Lifts a piece that is being dragged, with the other picked ones if it is picked. Returns the composite if it could.
 * @param {string} piece
 */
function grab(piece) {
  if (!canLift() || !tray.pieces.includes(piece)) return undefined;
  if (!hand.picked.includes(piece)) hand.picked = piece;
  return lift() ? hand.held[0] : undefined;
}

onDrag((start) => {
  if (replay.isOpen) return putBack();
  const piece = hand.board[cellUnder(tray, start)] ?? WINDOW;
  let grabbed = floatingUnder(start);
  let hasMoved = false;
  return {
    move({ x, y }) {
      hasMoved ||= Math.hypot(x - start.x, y - start.y) > LEAST_DRAG;
      if (hasMoved) grabbed ??= grab(piece);
      if (!grabbed) return;
      const dragged = shifted(grabbed, Math.round(y - start.y), Math.round(x - start.x));
      changeFloating(() => dragged);
    },
    end() {
      // One that is back where it was may still be waiting for a turn, or for a second group.
      const isBackHome = hasMoved && boardIfDropped() === game.progress.now;
      const isOnPiece = tray.pieces.includes(piece);
      // A tap reaches a piece through the group that floats over it.
      if (!hasMoved && isOnPiece) pick(piece);
      else if (grabbed && !isBackHome) drop();
      else if (!hasMoved) pickNone();
    },
  };
});

function pickNone() {
  hand.picked = "";
  draw();
}

watchForNewDay(() => {
  targets = targetsToOffer(tray.targets, tray.isYearly);
  const { index, isToday } = nearestTarget(targets);
  return isToday ? () => dayMenu.choose(index) : null;
});
onOutsideChange(() => {
  if (game.progress.reload()) putBack();
});

/** @type {Record<string, () => void>} */
const pieceKeys = {};
// A piece whose letter is a capital also has the small one, unless another piece does.
for (const piece of tray.pieces) pieceKeys[piece.toLowerCase()] = () => pick(piece);
for (const piece of tray.pieces) pieceKeys[piece] = () => pick(piece);
onButtons({ lift, turn, flip, drop, swap, undo, restart });
onKeys(nudge, { ...pieceKeys, " ": lift, enter: drop, escape: putBack, t: turn, f: flip, o: swap, undo, redo });
draw();
