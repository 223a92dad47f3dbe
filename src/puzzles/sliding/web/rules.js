// Sliding positions, and the parity rule for the usual goal.

/** @typedef {import("../../../../web/site/grid.js").Size & {tiles: number[]}} Position */

const MOST_TILES = 144;

/**
 * Returns the fault in words, if it is not a position.
 * @param {string} text
 * @returns {Position | string}
 */
export function readPosition(text) {
  // A semicolon ends a row if some part between two of them has several tiles, as in "1 2 3; 4 5 0".
  const endsRows = text.split(/[;\n]/).some((part) => /[\d_][\s,]+[\d_]/.test(part));
  const rowTexts = text.split(endsRows ? /[/\])\n;]/ : /[/\])\n]/);
  let rows = rowTexts.map((row) => row.split(/[\s,;[(]+/).filter(Boolean)).filter((row) => row.length);
  // Where every tile has one digit, a row may be one word, as in "123/456/780".
  if (rows.length <= 10 && rows.every((row) => row.length === 1)) rows = rows.map(([word]) => [...word]);
  const words = rows.flat();
  if (!words.length) return "Type the tiles row by row, with / between rows and 0 for the blank.";
  if (words.length > MOST_TILES) return `This page takes up to ${MOST_TILES} cells.`;
  const ragged = rows.findIndex((row) => row.length !== rows[0].length);
  if (ragged >= 0) return `Row ${ragged + 1} is not as long as the first.`;
  const stray = words.find((word) => !/^(\d+|_)$/.test(word));
  if (stray) return `“${stray}” is not a tile’s number, nor 0 or _ for the blank.`;
  const tiles = words.map((word) => (word === "_" ? 0 : Number(word)));
  const wrong = tiles.find((tile, cell) => tile >= tiles.length || tiles.indexOf(tile) !== cell);
  if (wrong !== undefined) {
    const fault = wrong < tiles.length ? "is repeated" : `is beyond the last, ${tiles.length - 1}`;
    return `${wrong ? `Tile ${wrong}` : "The blank"} ${fault}.`;
  }
  const side = Math.sqrt(tiles.length);
  const width = rows.length === 1 && Number.isInteger(side) ? side : rows[0].length;
  return { width, height: tiles.length / width, tiles };
}

/**
 * `passed` has, for each cell, the smaller tiles that come later. The blank's row is from 1 at the bottom.
 * @param {Position} position
 */
export function parityOf({ width, height, tiles }) {
  const passed = tiles.map((tile, cell) => tiles.slice(cell).filter((later) => later > 0 && later < tile).length);
  const inversions = passed.reduce((sum, count) => sum + count, 0);
  const blankRow = height - Math.floor(tiles.indexOf(0) / width);
  const isLine = width === 1 || height === 1;
  const isSolvable = isLine ? inversions === 0 : (inversions + (width - 1) * (blankRow - 1)) % 2 === 0;
  return { passed, inversions, blankRow, isLine, isSolvable };
}
