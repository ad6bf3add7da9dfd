// What "How it works" shows: each job's method on the user's own board.

/** @import { Place, Reply } from "./api.js" */
/** @import { Label } from "./board.js" */
/** @import { Cell, Doc } from "./document.js" */
/** @import { Session } from "./session.js" */
/** @import { Show } from "./stepper.js" */

import { gridOf } from "./document.js";
import { cellOf, cellsOf } from "./grid.js";
import { counted } from "./page.js";
import { sweep } from "./sweep.js";

/** With more cells than this, only the newest layer is numbered: drawing all numbers would make each step slow. */
const MOST_NUMBERED = 2500;

/** @param {Doc} doc @param {Reply} reply @returns {Show} */
function core(
  doc,
  { status, cost = 0, core: places, core_is_minimal: isMinimal, reach },
) {
  const [rocks, needed] = [
    cellsOf(gridOf(doc), "4"),
    new Set(places?.map((place) => String(cellOf(place)))),
  ];
  const faded = places ? rocks.filter((cell) => !needed.has(String(cell))) : [];
  const isImpossible = status === "impossible";
  const effect = isImpossible
    ? "the treasure is still out of reach"
    : `it still takes ${counted(cost, "pushes")}`;
  const change = isImpossible ? "there is a way" : "fewer pushes do";
  const others =
    faded.length > 0
      ? `Without the ${counted(faded.length, "faded rocks")}, ${effect}.`
      : "Every rock matters.";
  const claim = isMinimal
    ? `Take away any one${faded.length > 0 ? " more" : ""}, and ${change}.`
    : "Time ran out, so more of them may be idle.";
  const bare = isImpossible
    ? "The walls alone shut the treasure off."
    : "No rock is in the way.";
  const captions = [
    !places
      ? "The map was not solved in time, so it has no core yet."
      : needed.size === 0
        ? bare
        : `The core is ${counted(needed.size, "rocks")}. ${others} ${claim}`,
    reach
      ? `The blue ground is all that the explorer can come to stand on, with any number of pushes.${isImpossible ? " The treasure is not on it." : ""}`
      : "The ground that the explorer can reach was not found in time.",
  ];
  return {
    length: 1,
    frame: (step) => ({
      faded,
      region: step > 0 ? reach?.map(cellOf) : [],
      caption: captions[step],
    }),
  };
}

/** @param {Reply} reply @returns {Show} */
function layers({ distances = [], cost, farthest = 0, plan = [] }) {
  /** @type {(Label & {distance: number})[]} */
  const reached = distances.flatMap((row, r) =>
    row.flatMap((distance, c) =>
      distance === null
        ? []
        : [
            {
              cell: /** @type {Cell} */ ([r, c]),
              text: String(distance),
              distance,
            },
          ],
    ),
  );
  const last = cost ?? farthest;
  /** @param {number} step */
  const frame = (step) => {
    const [known, newest] = [
      reached.filter(({ distance }) => distance <= Math.min(step, last)),
      reached.filter(({ distance }) => distance === step && step <= last),
    ];
    const ending =
      cost === undefined
        ? "No new cell can be reached, and the target is in no layer. So there is no route."
        : `From the target, each step back goes to a number that is one lower. That traces a route of ${counted(cost, "moves")}.`;
    const spread = `Layer ${step}: the ${counted(newest.length, "cells")} that one move reaches from layer ${step - 1}, and no earlier move did.`;
    const caption =
      step === 0
        ? "The search spreads in layers, and numbers each cell with its distance. Layer 0 is the start."
        : spread;
    return {
      region: known.map(({ cell }) => cell),
      newest: newest.map(({ cell }) => cell),
      labels: (reached.length > MOST_NUMBERED ? newest : known).filter(
        ({ distance }) => distance > 0,
      ),
      way: step > last ? /** @type {Place[]} */ (plan).map(cellOf) : [],
      caption:
        step > last
          ? ending
          : `${caption}${step === cost ? " The target is among them, so no route is shorter." : ""}`,
    };
  };
  return { length: last + 1, frame };
}

/** @param {Session} session @param {Reply} reply @returns {Show} */
export const method = (session, reply) =>
  reply.sweep
    ? sweep(session, reply.sweep)
    : session.doc.job === "cave"
      ? core(session.doc, reply)
      : layers(reply);
