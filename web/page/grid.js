// Grids, their cells, and the four directions.

/**
 * Rows of marks. A mark is one character, or the name of a sliding block.
 * @typedef {string[][]} Grid
 */

/**
 * A row and a column, counted from 0. The page works with these.
 * @typedef {[number, number]} Cell
 */

/**
 * A row and a column, counted from 1. The back end and links use these.
 * @typedef {[number, number]} OneBasedCell
 */

/**
 * Up, right, down or left, by the letters that plans use.
 * @typedef {"u" | "r" | "d" | "l"} Direction
 */

/**
 * What a step in each direction adds to the row and to the column.
 * @type {Record<Direction, [number, number]>}
 */
export const OFFSETS = { u: [-1, 0], r: [0, 1], d: [1, 0], l: [0, -1] };

/**
 * @param {OneBasedCell} cell
 * @returns {Cell}
 */
export function fromOneBased([row, col]) {
  return [row - 1, col - 1];
}

/**
 * @param {Cell} cell
 * @returns {OneBasedCell}
 */
export function toOneBased([row, col]) {
  return [row + 1, col + 1];
}

/**
 * @param {Cell} first
 * @param {Cell} second
 */
export function isSameCell(first, second) {
  return first[0] === second[0] && first[1] === second[1];
}

/**
 * @param {Cell[]} cells
 * @param {Cell} cell
 */
export function includesCell(cells, cell) {
  return cells.some((other) => isSameCell(other, cell));
}

/**
 * @param {number} rows
 * @param {number} cols
 * @param {(cell: Cell) => string} markFor
 * @returns {Grid}
 */
export function makeGrid(rows, cols, markFor) {
  const grid = [];
  for (let row = 0; row < rows; row++) {
    grid.push(Array.from({ length: cols }, (_, col) => markFor([row, col])));
  }
  return grid;
}

/** @param {Grid} grid */
export function sizeOf(grid) {
  return { rows: grid.length, cols: grid[0].length };
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 * @returns {string | undefined} nothing if the cell is off the grid
 */
export function markAt(grid, [row, col]) {
  return grid[row]?.[col];
}

/**
 * @param {Grid} grid
 * @param {Cell} cell
 */
export function isOnGrid(grid, cell) {
  return markAt(grid, cell) !== undefined;
}

/**
 * The cells that have a mark, in reading order.
 * @param {Grid} grid
 * @param {string} mark
 */
export function cellsMarked(grid, mark) {
  /** @type {Cell[]} */
  const cells = [];
  for (let row = 0; row < grid.length; row++) {
    for (let col = 0; col < grid[row].length; col++) {
      if (grid[row][col] === mark) {
        cells.push([row, col]);
      }
    }
  }
  return cells;
}

/**
 * A copy of a grid in which these cells have that mark.
 * @param {Grid} grid
 * @param {Cell[]} cells
 * @param {string} mark
 */
export function withMark(grid, cells, mark) {
  const copy = grid.map((row) => [...row]);
  for (const [row, col] of cells) {
    copy[row][col] = mark;
  }
  return copy;
}

/**
 * The names of a grid's sliding blocks, sorted.
 * @param {Grid} grid
 */
export function blockNames(grid) {
  const marks = [...new Set(grid.flat())];
  return marks.filter((mark) => mark !== "." && mark !== "#").sort();
}

/**
 * @param {Cell} cell
 * @param {Direction} direction
 * @returns {Cell}
 */
export function neighbour([row, col], direction) {
  const [down, right] = OFFSETS[direction];
  return [row + down, col + right];
}

/**
 * The neighbour in a direction, or the cell itself at the edge of the grid.
 * @param {Grid} grid
 * @param {Cell} cell
 * @param {Direction} direction
 */
export function neighbourWithin(grid, cell, direction) {
  const next = neighbour(cell, direction);
  return isOnGrid(grid, next) ? next : cell;
}

/**
 * The directions, at most two, that lead closer to a cell. The one with the
 * longer way to go comes first.
 * @param {Cell} from
 * @param {Cell} to
 */
export function directionsTowards(from, to) {
  const down = to[0] - from[0];
  const right = to[1] - from[1];
  /** @type {Direction[]} */
  const directions = [];
  if (down !== 0) {
    directions.push(down > 0 ? "d" : "u");
  }
  if (right !== 0) {
    directions.push(right > 0 ? "r" : "l");
  }
  return Math.abs(right) > Math.abs(down) ? directions.reverse() : directions;
}

/**
 * The cells along the straight line between two cells, without the first and with
 * the last. Each shares a side with the one before.
 * @param {Cell} from
 * @param {Cell} to
 */
export function cellsAlongLine(from, to) {
  const down = to[0] - from[0];
  const right = to[1] - from[1];
  /**
   * A cross product, which is proportional to the distance from the line.
   * @param {Cell} cell
   */
  const deviation = ([row, col]) =>
    Math.abs((row - from[0]) * right - (col - from[1]) * down);

  const cells = [];
  let cell = from;
  while (!isSameCell(cell, to)) {
    const candidates = directionsTowards(cell, to).map((direction) =>
      neighbour(cell, direction),
    );
    candidates.sort((first, second) => deviation(first) - deviation(second));
    cell = candidates[0];
    cells.push(cell);
  }
  return cells;
}
