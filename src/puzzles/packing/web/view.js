// The A-Puzzle-A-Day board and its pieces, at rest and in flight.

import { classes, svg } from "../../../../web/site/dom.js";
import { label, showBoard, square } from "../../../../web/site/drawing.js";
import { placeOf, range } from "../../../../web/site/grid.js";
import { SYMMETRIES, WINDOW, centreOf, compositeOf, lifted, turned } from "./rules.js";

/** @typedef {import("./rules.js").Composite} Composite */
/** @typedef {import("../../../../web/site/grid.js").Size & {labels: string[], pieces: string, colours: string[]}} Tray */

/** Room round the board, for a composite that overhangs it. */
const MARGIN = 0.55;
const FLIGHT_MS = 1100;
const FLIGHT_PAUSE_MS = 300;

/** A piece is drawn this far from the centres of its cells, which leaves a gap between pieces. */
const PIECE_REACH = 0.36;

/**
 * The path of a piece: a square on each cell, stretched to its neighbours below and on the right.
 * @param {Composite} cells
 */
function piecePath(cells) {
  /** @type {(row: number, column: number) => boolean} */
  const has = (row, column) => cells.some((cell) => cell.row === row && cell.column === column);
  let path = "";
  for (const { row, column } of cells) {
    for (const [down, across] of [[0, 0], [0, 1], [1, 0], [1, 1]]) {
      const isCovered = has(row + down, column) && has(row, column + across) && has(row + down, column + across);
      if (!isCovered) continue;
      const width = 2 * PIECE_REACH + across;
      const height = 2 * PIECE_REACH + down;
      path += `M${column - PIECE_REACH} ${row - PIECE_REACH}h${width}v${height}h${-width}z`;
    }
  }
  return path;
}

/**
 * One piece, with rounded corners and its letter.
 * @param {Tray} tray
 * @param {Composite} cells
 * @param {string} kind Its further CSS classes.
 */
function pieceShape(tray, cells, kind) {
  const [{ piece, row, column }] = cells;
  const path = piecePath(cells);
  const colour = tray.colours[tray.pieces.indexOf(piece) % tray.colours.length];
  return svg(
    "g",
    { class: `piece ${kind}`, "data-piece": piece },
    svg("path", { class: "rim", d: path }),
    svg("path", { d: path, fill: colour, stroke: colour }),
    label(row, column, piece, "letter"),
  );
}

/**
 * @param {Tray} tray
 * @param {Composite} composite
 * @param {string} kind Its CSS classes.
 * @param {string} picked The pieces that are highlighted.
 */
export function compositeShape(tray, composite, kind, picked = "") {
  const shapes = [];
  for (const piece of new Set(composite.map((cell) => cell.piece))) {
    const cells = composite.filter((cell) => cell.piece === piece);
    shapes.push(pieceShape(tray, cells, classes({ picked: picked.includes(piece) })));
  }
  return svg("g", { class: kind }, ...shapes);
}

/**
 * @param {Tray} tray
 * @param {string} board
 * @param {number[]} goal The cells of the date to reach.
 * @param {string} picked The pieces that are highlighted.
 * @param {SVGElement[]} above What floats over the board.
 */
export function showTray(tray, board, goal, picked, ...above) {
  const cells = range(board.length).filter((cell) => board[cell] !== ".");
  const frame = cells.map((cell) => square(tray, cell, { class: "frame" }));
  const slots = cells.map((cell) => square(tray, cell, { class: "slot" }));
  const pieces = compositeShape(tray, compositeOf(tray, board, tray.pieces), "", picked);
  const rings = goal.map((cell) => {
    const kind = classes({ goal: true, covered: board[cell] !== WINDOW });
    return square(tray, cell, { class: kind, rx: 0.42 }, 0.08);
  });
  const windows = cells.filter((cell) => board[cell] === WINDOW);
  const dates = windows.map((cell) => label(...placeOf(tray, cell), tray.labels[cell], "date"));
  showBoard(tray, MARGIN, MARGIN, ...frame, ...slots, pieces, ...rings, ...dates, ...above);
}

/**
 * Text that is the same for two composites just when they have the same pieces on the same cells.
 * @param {Composite} composite
 */
function compositeKey(composite) {
  return composite.map((cell) => JSON.stringify(cell)).sort().join();
}

/**
 * Carries the shape of a composite to its new place, and resolves when it has landed.
 * @param {SVGElement} shape
 * @param {Composite} before
 * @param {Composite} after
 */
function flight(shape, before, after) {
  const [startY, startX] = centreOf(before);
  const [endY, endX] = centreOf(after);
  const matrix = SYMMETRIES.find(
    (symmetry) => compositeKey(turned(before, symmetry, [endY, endX])) === compositeKey(after),
  );
  // Equal pieces may change letters in a move, and then the shape waits where it is.
  if (!matrix) return shape.animate([], FLIGHT_MS).finished;
  const toOrigin = `translate(${-startX}px,${-startY}px)`;
  const frames = [
    { transform: `translate(${startX}px,${startY}px) matrix(1,0,0,1,0,0) ${toOrigin}` },
    { transform: `translate(${endX}px,${endY}px) matrix(${matrix},0,0) ${toOrigin}` },
  ];
  const easing = matchMedia("(prefers-reduced-motion)").matches ? "step-end" : "ease-in-out";
  const timing = { duration: FLIGHT_MS, delay: FLIGHT_PAUSE_MS, endDelay: FLIGHT_PAUSE_MS, easing };
  return shape.animate(frames, { ...timing, fill: "both" }).finished;
}

/**
 * Shows one move, and resolves when its composites have landed.
 * @param {Tray} tray
 * @param {string} from
 * @param {string} to
 * @param {string[]} lifts The pieces of each composite.
 * @param {number[]} goal
 */
export function fly(tray, from, to, lifts, goal) {
  let staying = from;
  for (const pieces of lifts) staying = lifted(tray, staying, pieces) ?? staying;
  const shapes = lifts.map((pieces) => compositeShape(tray, compositeOf(tray, from, pieces), "floating"));
  showTray(tray, staying, goal, "", ...shapes);
  const flights = lifts.map((pieces, index) =>
    flight(shapes[index], compositeOf(tray, from, pieces), compositeOf(tray, to, pieces)),
  );
  return Promise.all(flights);
}
