// What the Solution mode shows: a plan move by move, or an example link by link.

/** @import { Move, Reply, State } from "./api.js" */
/** @import { Session } from "./session.js" */
/** @import { Show } from "./stepper.js" */

import { linksOf, movesOf, play } from "./api.js";
import { marksOf } from "./board.js";
import { gridOf } from "./document.js";
import { cellOf } from "./grid.js";
import { unitOf } from "./jobs.js";
import { counted } from "./page.js";
import { describe } from "./task.js";

/** The core plays the moves. Until it has, the last frame stays. @param {Session} session @param {Move[]} moves @param {boolean} isProven @returns {Show} */
function replay({ doc, redraw }, moves, isProven) {
  /** @type {State | undefined} */
  let state;
  let [asked, isWaiting, fault] = [-1, false, ""];
  /** @param {number} step */
  const frame = (step) => {
    if (step !== asked && !isWaiting) {
      [asked, isWaiting] = [step, true];
      play(doc, moves.slice(0, step))
        .then(
          (next) => ([state, fault] = [next, ""]),
          (error) => (fault = describe(error)),
        )
        .then(() => {
          isWaiting = false;
          redraw();
        });
    }
    const caption =
      fault ||
      `${counted(state?.cost ?? 0, unitOf(doc))} so far${isProven ? "" : ", by a plan that may not be the best"}.`;
    return {
      grid: gridOf({ ...doc, rows: state?.rows ?? doc.rows }),
      way: state?.way.map(cellOf),
      caption,
    };
  };
  return { length: moves.length, frame };
}

/** @param {Session} session @param {Reply} reply @returns {Show} */
export function solution(session, reply) {
  if (reply.plan !== undefined)
    return replay(
      session,
      movesOf(session.doc, reply),
      reply.status === "solved",
    );
  const links = linksOf(session.doc, reply);
  const hasNone = reply.status === "impossible" || reply.example === null;
  const caption = reply.example
    ? "One of the ways."
    : hasNone
      ? "There is no solution to show."
      : "No solution was found in time.";
  return {
    length: links.length,
    frame: (step) => ({
      links: links.slice(0, step),
      ...marksOf(reply),
      caption,
    }),
  };
}
