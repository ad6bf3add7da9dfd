// The frames of the Solution mode: a plan move by move, or the example of a count
// segment by segment.

/** @import { GameState, Reply } from "./protocol.js" */
/** @import { SolverSession } from "./session.js" */
/** @import { Frame, FrameSequence } from "./step-mode.js" */

import { playMoves } from "./api.js";
import { fromOneBased } from "./grid.js";
import { costUnit, gridOf } from "./puzzle.js";
import { exampleSegments, movesOf, reasonHighlights } from "./replies.js";
import { errorMessage } from "./task.js";
import { quantity } from "./wording.js";

/**
 * @param {SolverSession} session
 * @param {Reply} reply
 * @returns {FrameSequence}
 */
export function solutionFrames(session, reply) {
  if (reply.plan !== undefined) {
    return new PlanFrames(session, reply);
  }
  const segments = exampleSegments(session.puzzle, reply);
  return {
    lastStep: segments.length,
    frameAt: (step) => ({
      segments: segments.slice(0, step),
      ...reasonHighlights(reply),
      caption: captionWithoutPlan(reply),
    }),
  };
}

/** @param {Reply} reply */
function captionWithoutPlan(reply) {
  if (reply.example) {
    return "One of the ways.";
  }
  if (reply.status === "impossible" || reply.example === null) {
    return "There is no solution to show.";
  }
  return "No solution was found in time.";
}

/**
 * The positions along a plan. Only the back end can play moves, so each position
 * is fetched when its step is asked for, and the previous one is shown meanwhile.
 * One request is under way at a time. Steps that go by during it are skipped.
 */
class PlanFrames {
  #session;
  #moves;
  #isProvenCheapest;

  /**
   * The position that arrived last.
   * @type {GameState | undefined}
   */
  #state;

  /** @type {number | undefined} */
  #requestedStep;

  #isFetching = false;

  /** Why the last request failed, or "". */
  #error = "";

  /**
   * @param {SolverSession} session
   * @param {Reply} reply
   */
  constructor(session, reply) {
    this.#session = session;
    this.#moves = movesOf(session.puzzle, reply);
    this.#isProvenCheapest = reply.status === "solved";
    this.lastStep = this.#moves.length;
  }

  /**
   * @param {number} step
   * @returns {Frame}
   */
  frameAt(step) {
    if (step !== this.#requestedStep && !this.#isFetching) {
      this.#fetchPosition(step);
    }
    const { puzzle } = this.#session;
    const cost = quantity(this.#state?.cost ?? 0, costUnit(puzzle));
    const caveat = this.#isProvenCheapest
      ? ""
      : ", by a plan that may not be the best";
    return {
      grid: gridOf({ ...puzzle, rows: this.#state?.rows ?? puzzle.rows }),
      trail: this.#state?.way.map(fromOneBased),
      caption: this.#error || `${cost} so far${caveat}.`,
    };
  }

  /** @param {number} step */
  async #fetchPosition(step) {
    this.#requestedStep = step;
    this.#isFetching = true;
    try {
      this.#state = await playMoves(
        this.#session.puzzle,
        this.#moves.slice(0, step),
      );
      this.#error = "";
    } catch (error) {
      this.#error = errorMessage(error);
    }
    this.#isFetching = false;
    this.#session.redraw();
  }
}
