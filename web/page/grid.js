// Grids of names, and their cells.

/** @import { Place } from "./api.js" */
/** @import { Cell, Grid } from "./document.js" */

/** @type {Record<string, Cell>} */
export const STEPS = { u: [-1, 0], r: [0, 1], d: [1, 0], l: [0, -1] };

/** @param {Grid} grid @param {string} name @returns {Cell[]} */
export const cellsOf = (grid, name) =>
  grid.flatMap((row, r) =>
    row.flatMap((other, c) =>
      other === name ? [/** @type {Cell} */ ([r, c])] : [],
    ),
  );

/** @param {Cell} cell @param {string} step @returns {Cell} */
export const stepped = ([row, col], step) => [
  row + STEPS[step][0],
  col + STEPS[step][1],
];

/** @param {Grid} grid @param {Cell} cell @returns {string | undefined} */
export const at = (grid, [row, col]) => grid[row]?.[col];

/** The cell after a step, or the same one at the edge. @param {Grid} grid @param {Cell} cell @param {string} step */
export const steppedWithin = (grid, cell, step) =>
  at(grid, stepped(cell, step)) === undefined ? cell : stepped(cell, step);

/** The names of a grid's sliding blocks. @param {Grid} grid */
export const blocksOf = (grid) =>
  [...new Set(grid.flat())]
    .filter((name) => name !== "." && name !== "#")
    .sort();

/** @param {Grid} grid @param {Cell[]} cells @param {string} name */
export function filled(grid, cells, name) {
  const copy = grid.map((row) => [...row]);
  for (const [row, col] of cells) copy[row][col] = name;
  return copy;
}

/** The steps that lead closer to a cell, that of the longer way first. @param {Cell} from @param {Cell} to */
export function stepsTowards(from, to) {
  const [down, right] = [to[0] - from[0], to[1] - from[1]];
  const steps = [
    down && (down > 0 ? "d" : "u"),
    right && (right > 0 ? "r" : "l"),
  ].filter((step) => step !== 0);
  return Math.abs(right) > Math.abs(down) ? steps.reverse() : steps;
}

/** The cells after `from` along the line to `to`, each beside the last. @param {Cell} from @param {Cell} to */
export function line(from, to) {
  const offLine = (/** @type {Cell} */ [row, col]) =>
    Math.abs(
      (row - from[0]) * (to[1] - from[1]) - (col - from[1]) * (to[0] - from[0]),
    );
  /** @type {Cell[]} */
  const cells = [];
  for (let cell = from; String(cell) !== String(to); cells.push(cell)) {
    [cell] = stepsTowards(cell, to)
      .map((step) => stepped(cell, step))
      .sort((a, b) => offLine(a) - offLine(b));
  }
  return cells;
}

/** @param {Place} place @returns {Cell} */
export const cellOf = ([row, col]) => [row - 1, col - 1];

/** @param {Cell} cell @returns {Place} */
export const placeOf = ([row, col]) => [row + 1, col + 1];
