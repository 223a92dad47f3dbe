// SVG for a board of unit cells, with the centre of each at whole coordinates.

import { byId, svg } from "./dom.js";
import { cellAt, placeOf, range } from "./grid.js";

/** @typedef {import("./grid.js").Size} Size */

/** Browsers round tiny fonts, so text is set large and scaled down by this. */
const TEXT_SCALE = 0.02;
const LEGIBLE_PIXELS = 11.5;

/** The margin that `coordinates` needs, in cells. */
export const COORDINATE_MARGIN = 0.72;

/** Tells the style sheet which font size is just legible, at the board's size on the screen. */
function keepTextLegible() {
  const board = /** @type {SVGSVGElement} */ (/** @type {Element} */ (byId("board")));
  const cellPixels = board.getScreenCTM()?.a || 1;
  board.style.setProperty("--legible", `${LEGIBLE_PIXELS / cellPixels / TEXT_SCALE}px`);
}

const boardResizes = new ResizeObserver(keepTextLegible);

/**
 * Replaces all that the board shows.
 * @param {Size} size
 * @param {number} before The margin above and to the left, in cells.
 * @param {number} after The margin below and to the right.
 * @param {SVGElement[]} children
 */
export function showBoard({ width, height }, before, after, ...children) {
  const origin = -0.5 - before;
  const board = byId("board");
  board.setAttribute("viewBox", `${origin} ${origin} ${width + before + after} ${height + before + after}`);
  board.replaceChildren(...children);
  keepTextLegible();
  boardResizes.observe(board.parentElement ?? board);
}

/**
 * The cell under a point, or -1 if there is none.
 * @param {Size} size
 * @param {DOMPoint} point
 */
export function cellUnder(size, { x, y }) {
  return cellAt(size, Math.round(y), Math.round(x));
}

/**
 * A square on a cell, which stops `inset` short of each of its sides.
 * @param {Size} size
 * @param {number} cell
 * @param {import("./dom.js").Attributes} attributes
 */
export function square(size, cell, attributes, inset = 0) {
  const [row, column] = placeOf(size, cell);
  const side = 1 - 2 * inset;
  return svg("rect", { x: column - 0.5 + inset, y: row - 0.5 + inset, width: side, height: side, ...attributes });
}

/**
 * The mark on the cell that the keys act on.
 * @param {Size} size
 * @param {number} cell
 */
export function cursorAt(size, cell) {
  return square(size, cell, { class: "cursor", rx: 0.12 }, 0.06);
}

/**
 * The line that parts two neighbours, as a part of a path.
 * @param {Size} size
 * @param {number} earlier
 * @param {number} later
 */
export function borderPath(size, earlier, later) {
  const [row, column] = placeOf(size, later);
  const isBelow = later - earlier === size.width;
  return `M${column - 0.5} ${row - 0.5}${isBelow ? "h" : "v"}1`;
}

/**
 * The wall round the whole board.
 * @param {Size} size
 */
export function outline({ width, height }) {
  return svg("rect", { class: "wall", x: -0.5, y: -0.5, width, height });
}

/**
 * Text that is centred on a point.
 * @param {number} row
 * @param {number} column
 * @param {string} text
 * @param {string} kind Its CSS classes.
 */
export function label(row, column, text, kind) {
  return svg("text", { class: kind, transform: `translate(${column} ${row}) scale(${TEXT_SCALE})` }, text);
}

/**
 * The numbers of the rows and columns, from 1.
 * @param {Size} size
 */
export function coordinates({ width, height }) {
  const outside = -0.5 - COORDINATE_MARGIN / 2;
  return [
    ...range(width).map((column) => label(outside, column, `${column + 1}`, "coordinate")),
    ...range(height).map((row) => label(row, outside, `${row + 1}`, "coordinate")),
  ];
}

/**
 * Frames on the cells that a hint points at.
 * @param {Size} size
 * @param {{cited: number[], failing: number[]}} remark
 */
export function highlights(size, { cited, failing }) {
  return [
    ...cited.map((cell) => square(size, cell, { class: "cited", rx: 0.1 }, 0.06)),
    ...failing.map((cell) => square(size, cell, { class: "failing", rx: 0.1 }, 0.07)),
  ];
}
