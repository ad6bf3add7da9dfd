// What the board's input can ask of a mode. Each mode overrides what it has a use for.

/** @import { View } from "./board.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Cell, Part } from "./document.js" */
/** @typedef {{cell: Cell, part: Part}} Spot */

export class Mode {
  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
  }

  /** How to use it. */
  get keys() {
    return "";
  }

  /** Brings its tools up to date, and says what the board shows. @type {() => Partial<View>} */
  view() {
    return {};
  }

  /** Whether a finger that lands there drags, rather than scrolls the page. @type {(spot: Spot) => boolean} */
  grabs() {
    return false;
  }

  /** @type {(spot: Spot) => void} */
  press() {}

  /** The pointer has come to another cell, through those given, which end with it. @type {(cells: Cell[]) => void} */
  drag() {}

  /** @type {(step: string) => void} */
  arrow() {}

  /** Space or Enter. @type {(part: Part) => void} */
  choose() {}

  undo() {}

  redo() {}

  hint() {}

  /** Another mode takes the board. */
  leave() {}
}
