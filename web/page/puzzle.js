// A puzzle as the page holds it. It is plain JSON, and goes to the back end and
// into links as it is. A puzzle is never changed: an edit makes a new one.

/** @import { Cell, Grid, OneBasedCell } from "./grid.js" */
/** @import { Job } from "./jobs.js" */

/**
 * Links store this, so fields may be added but never renamed or removed. In the
 * settings, "" means the default.
 * @typedef {object} Puzzle
 * @property {Job} job
 * @property {string} title
 * @property {string[]} rows the board, in the command's characters. For sliding
 *   blocks, a row is the names of its cells with spaces between them.
 * @property {string[]} goal for sliding blocks, where they must end
 * @property {boolean} rush whether Rush Hour's rules hold
 * @property {string} piece what travels a route, such as "knight"
 * @property {string} metric whether "moves", "slides" or "steps" are counted
 * @property {string} modulus what a count is taken modulo
 * @property {string} [car] Rush Hour's red car
 * @property {string} [exit] the side by which it leaves
 * @property {OneBasedCell[]} [gates] cells that only the goal's blocks may cross
 * @property {boolean} [covers] whether several cycles may share the board
 * @property {string} [marks] for sliding blocks, says which names are walls and
 *   empty cells, where a block's name such as "o" would be taken for one
 */

/**
 * One of a puzzle's grids, by the name of its field.
 * @typedef {"rows" | "goal"} GridName
 */

import { fromOneBased, isOnGrid } from "./grid.js";
import { JOBS } from "./jobs.js";

/** The most rows or columns of a board. The back end has the same limit. */
export const MAX_SIDE = 100;

/** @param {Job} job */
function cellSeparator(job) {
  return job === "slide" ? " " : "";
}

/**
 * @param {Puzzle} puzzle
 * @returns {GridName[]}
 */
export function gridNamesOf(puzzle) {
  return puzzle.job === "slide" ? ["rows", "goal"] : ["rows"];
}

/**
 * @param {Puzzle} puzzle
 * @param {GridName} [gridName]
 * @returns {Grid}
 */
export function gridOf(puzzle, gridName = "rows") {
  return puzzle[gridName].map((row) => row.split(cellSeparator(puzzle.job)));
}

/**
 * @param {Puzzle} puzzle
 * @param {Grid} grid
 * @param {GridName} [gridName]
 * @returns {Puzzle}
 */
export function withGrid(puzzle, grid, gridName = "rows") {
  const rows = grid.map((row) => row.join(cellSeparator(puzzle.job)));
  return { ...puzzle, [gridName]: rows };
}

/**
 * The gates that are on the board. A board that was made smaller keeps the
 * others, for when it grows again.
 * @param {Puzzle} puzzle
 * @returns {Cell[]}
 */
export function visibleGates(puzzle) {
  const grid = gridOf(puzzle);
  const gates = (puzzle.gates ?? []).map(fromOneBased);
  return gates.filter((gate) => isOnGrid(grid, gate));
}

/**
 * A puzzle's question, which is all of it but its title, as a string to compare.
 * @param {Puzzle} puzzle
 */
export function questionOf(puzzle) {
  return JSON.stringify([
    puzzle.job,
    puzzle.rows,
    puzzle.goal,
    puzzle.rush,
    puzzle.piece,
    puzzle.metric,
    puzzle.modulus,
    puzzle.car ?? "",
    puzzle.exit ?? "",
    puzzle.gates ?? [],
    puzzle.covers ?? false,
    puzzle.marks ?? "",
  ]);
}

/**
 * @param {Puzzle} first
 * @param {Puzzle} second
 */
export function isSamePuzzle(first, second) {
  return (
    first.title === second.title && questionOf(first) === questionOf(second)
  );
}

/**
 * Whether a game on one is a game on the other. The metric changes what a move
 * costs, but not whether it is legal.
 * @param {Puzzle} first
 * @param {Puzzle} second
 */
export function allowSameMoves(first, second) {
  return (
    questionOf({ ...first, metric: "" }) ===
    questionOf({ ...second, metric: "" })
  );
}

/**
 * Whether they are alike in all that a brush can paint.
 * @param {Puzzle} first
 * @param {Puzzle} second
 */
export function haveSameBoard(first, second) {
  /** @param {Puzzle} puzzle */
  const boardOf = ({ rows, goal, gates }) =>
    JSON.stringify([rows, goal, gates ?? []]);
  return boardOf(first) === boardOf(second);
}

/** @param {Puzzle} puzzle */
export function isRushHour(puzzle) {
  return puzzle.job === "slide" && puzzle.rush;
}

/** @param {Puzzle} puzzle */
export function countsCovers(puzzle) {
  return puzzle.job === "cycles" && Boolean(puzzle.covers);
}

/**
 * What the puzzle counts, in the plural, or "" if it asks for a plan.
 * @param {Puzzle} puzzle
 */
export function countedThings(puzzle) {
  return countsCovers(puzzle)
    ? "covers"
    : (JOBS[puzzle.job].countedThings ?? "");
}

/**
 * The unit of a plan's cost, in the plural.
 * @param {Puzzle} puzzle
 */
export function costUnit(puzzle) {
  if (puzzle.job === "cave") {
    return "pushes";
  }
  if (puzzle.job === "slide" && puzzle.metric) {
    return puzzle.metric;
  }
  return "moves";
}

/** @param {Puzzle} puzzle */
export function displayTitle(puzzle) {
  return puzzle.title || "Your puzzle";
}
