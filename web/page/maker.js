// The card that makes a new cave of the open one's size.

/** @import { CaveOrder } from "./protocol.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Store } from "./store.js" */

import { makeCave } from "./api.js";
import { control, element, showNotice } from "./dom.js";
import { sizeOf } from "./grid.js";
import { addAndOpen } from "./importing.js";
import { gridOf } from "./puzzle.js";
import { TaskStatusLine } from "./task-status.js";

/** The same as the `max` of the field, which does not stop a typed number. */
const MAX_PUSHES = 999;

/** The seed goes into the cave's title, so it is kept short. */
const SEED_RANGE = 1_000_000;

/** @param {Store} store */
export function connectMaker(store) {
  const statusLine = new TaskStatusLine("making", "stop-making");
  element("make").onclick = () => {
    const order = readOrder(store.puzzle);
    const actionCountAtStart = store.actionCount;
    statusLine.start(
      "Making a map…",
      (signal) => makeCave(order, signal),
      (cave) => deliverCave(store, cave, actionCountAtStart),
    );
  };
}

/**
 * @param {Puzzle} puzzle gives the size
 * @returns {CaveOrder}
 */
function readOrder(puzzle) {
  const typedPushes = Math.round(control("pushes").valueAsNumber) || 0;
  const pushes = Math.min(MAX_PUSHES, Math.max(0, typedPushes));
  return {
    ...sizeOf(gridOf(puzzle)),
    pushes: control("impossible").checked ? null : pushes,
    seed: Math.floor(Math.random() * SEED_RANGE),
  };
}

/**
 * Opens the new cave. If the user has done something else while it was being made,
 * it only goes on the shelf, so as not to interrupt them.
 * @param {Store} store
 * @param {Puzzle} cave
 * @param {number} actionCountAtStart
 * @returns {string} what the line of status says afterwards
 */
function deliverCave(store, cave, actionCountAtStart) {
  if (store.actionCount === actionCountAtStart) {
    addAndOpen(store, [cave]);
    return "";
  }
  store.shelf.findOrAdd(cave);
  store.redraw();
  const message = "The new map is on your shelf.";
  showNotice(message);
  return message;
}
