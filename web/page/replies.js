// Turns the parts of a solver's reply into moves to play and things to draw.

/** @import { BoardView, Segment } from "./board.js" */
/** @import { OneBasedCell } from "./grid.js" */
/** @import { Move, Reply } from "./protocol.js" */
/** @import { Puzzle } from "./puzzle.js" */

import { fromOneBased } from "./grid.js";
import { countsCovers } from "./puzzle.js";

/**
 * The moves of a reply's plan, in the form that `playMoves` takes.
 * @param {Puzzle} puzzle
 * @param {Reply} reply
 * @returns {Move[]}
 */
export function movesOf(puzzle, reply) {
  const plan = reply.plan ?? [];
  if (typeof plan === "string") {
    // A cave's plan has its pushes in capitals, but a move is only a direction.
    return [...plan.toLowerCase()];
  }
  // A route's plan begins with its start, which is no move.
  return puzzle.job === "route" ? plan.slice(1) : plan;
}

/**
 * The cells of a route's plan, from its start on.
 * @param {Reply} [reply]
 */
export function routeOf(reply) {
  const plan = /** @type {OneBasedCell[]} */ (reply?.plan ?? []);
  return plan.map(fromOneBased);
}

/**
 * The example of a count as pairs of cells: its dominoes, or its steps.
 * @param {Puzzle} puzzle
 * @param {Reply} [reply]
 */
export function exampleSegments(puzzle, reply) {
  // A tiling is a list of dominoes and a cover a list of cycles. A cycle or a path
  // is a single list of cells.
  const example = reply?.example ?? [];
  const isListOfChains = puzzle.job === "dominoes" || countsCovers(puzzle);
  const chains = /** @type {OneBasedCell[][]} */ (
    isListOfChains ? example : [example]
  );

  /** @type {Segment[]} */
  const segments = [];
  for (const chain of chains) {
    const cells = chain.map(fromOneBased);
    if (puzzle.job === "cycles" && cells.length > 0) {
      cells.push(cells[0]);
    }
    for (let index = 1; index < cells.length; index++) {
      segments.push([cells[index - 1], cells[index]]);
    }
  }
  return segments;
}

/**
 * Highlights the cells of the reason why there is no solution, if there is one.
 * @param {Reply} [reply]
 * @returns {Partial<BoardView>}
 */
export function reasonHighlights(reply) {
  if (!reply?.why) {
    return {};
  }
  const cells = reply.why.cells.map(fromOneBased);
  const rings = reply.why.neighbours.map(fromOneBased);
  // All the ground that a piece is confined to looks better shaded than dotted.
  return reply.why.kind === "confined"
    ? { shaded: cells, rings }
    : { dots: cells, rings };
}
