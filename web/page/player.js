// The Play mode: moves by key or pointer, undo, hints, and how the game stands.

/** @import { Cell, Doc } from "./document.js" */
/** @import { Reply } from "./api.js" */
/** @import { View } from "./board.js" */
/** @import { Action, Game } from "./rules.js" */

import { Solver } from "./api.js";
import { gridOf, unitOf, withGrid } from "./document.js";
import { control, counted, element, say } from "./page.js";
import { act, actAll, at, begin, canLeap, cellsOf, hasArrived, movesOf, stepped } from "./rules.js";

/** @type {Record<string, string>} */
const KEYS = {
  cave: "Arrow keys walk and push, or drag the explorer. H hints, Z undoes.",
  route: "Click a dot. Or: arrow keys choose a cell and Space moves there. H hints, Z undoes.",
  slide: "Drag a block. Or: arrow keys choose, Space takes hold or lets go. H hints, Z undoes.",
};

export class Player {
  #solver = new Solver();
  /** @type {Game[]} */
  #games = [];
  /** The solver's reply for the current position. @type {Reply} */
  #outlook = { status: "running" };
  #wantsHint = false;
  /** @type {Cell} */
  #cursor = [0, 0];
  /** @type {string | undefined} */
  #held;

  /** @param {Doc} doc @param {() => void} redraw */
  constructor(doc, redraw) {
    this.doc = doc;
    this.redraw = redraw;
    element("hint").onclick = () => this.hint();
    element("undo-move").onclick = () => this.undo();
    element("restart").onclick = () => this.start(this.doc);
  }

  get keys() {
    return KEYS[this.doc.job];
  }

  get #game() {
    return this.#games[this.#games.length - 1];
  }

  get #isWon() {
    return this.#outlook.cost === 0 && (this.doc.job === "slide" || hasArrived(this.doc, this.#game));
  }

  /** @param {Doc} doc */
  start(doc) {
    this.doc = doc;
    this.#games = [begin(doc, gridOf(doc))];
    [this.#cursor, this.#held] = [this.#game.way[0] ?? [0, 0], undefined];
    this.#consult();
  }

  stop() {
    this.#solver.stop();
  }

  #consult() {
    const isOver = hasArrived(this.doc, this.#game);
    [this.#outlook, this.#wantsHint] = [isOver ? { status: "solved", cost: 0 } : { status: "running" }, false];
    this.stop();
    if (!isOver) {
      this.#solver.solve(withGrid(this.doc, this.#game.grid), (reply) => {
        this.#outlook = reply;
        this.redraw();
        if (this.#wantsHint) this.hint();
      });
    }
    this.redraw();
  }

  /** @param {Action[]} actions @returns {boolean} whether anything moved */
  #play(actions) {
    const next = this.#isWon ? this.#game : actAll(this.doc, this.#game, actions);
    if (next === this.#game) return false;
    this.#games.push(next);
    this.#consult();
    return true;
  }

  undo() {
    if (this.#games.length === 1) return;
    this.#games.pop();
    this.#consult();
  }

  /** Plays the next move of a best plan; in a cave, up to its next push. */
  hint() {
    const { plan, status } = this.#outlook;
    this.#wantsHint = status === "running";
    if (!plan) return;
    const length = typeof plan === "string" ? plan.search(/[A-Z]|.$/) + 1 : 1;
    this.#play(movesOf(this.doc, plan).slice(0, length).flat());
  }

  /** Brings the tools up to date. @param {Reply} best the reply for the start @returns {Partial<View>} */
  view(best) {
    const [{ grid, way, cost }, { status, cost: left, message }, unit] = [this.#game, this.#outlook, unitOf(this.doc)];
    say("score", `You: ${counted(cost, unit)} · Best: ${best.cost ?? (best.status === "impossible" ? "none" : "?")}`);
    const outlooks = {
      running: "Thinking…",
      solved: `${counted(left ?? 0, unit)} to go, at best.`,
      impossible: cost > 0 ? "It has become impossible. Undo to get back." : "This one is impossible.",
      unknown: "The solver cannot tell from here.",
      error: message ?? "",
    };
    const praise = `Solved in ${counted(cost, unit)}${cost === best.cost ? ": nobody can do better!" : "."}`;
    say("outlook", this.#isWon ? praise : outlooks[status], status === "impossible" || status === "error");
    control("undo-move").disabled = control("restart").disabled = this.#games.length === 1;
    control("hint").disabled = this.#isWon || (status !== "running" && !this.#outlook.plan);
    const canMove = this.doc.job === "route" && way.length > 0 && !this.#isWon;
    const options = canMove ? [...cellsOf(grid, "."), ...cellsOf(grid, "T")].filter((to) => canLeap(this.doc.piece, way[way.length - 1], to)) : [];
    return { grid, way, options, held: this.#held, cursor: this.doc.job === "cave" || this.#held ? undefined : this.#cursor };
  }

  /** @param {Cell} cell */
  #grab(cell) {
    const name = at(this.#game.grid, cell);
    [this.#cursor, this.#held] = [cell, name === "." || name === "#" ? undefined : name];
    this.redraw();
  }

  /** @param {string} step @returns {boolean} */
  #shove(step) {
    const action = this.#held ? { piece: this.#held, step } : { step };
    if (this.#isWon || !act(this.doc, this.#game, action)) return false;
    if (this.#held) this.#cursor = stepped(this.#cursor, step);
    return this.#play([action]);
  }

  /** @param {Cell} cell */
  press(cell) {
    if (this.doc.job === "slide") this.#grab(cell);
    else this.drag(cell);
  }

  /** Takes a step towards the pointer. @param {Cell} cell */
  drag(cell) {
    const from = this.doc.job === "slide" ? this.#held && this.#cursor : this.#game.way.at(-1);
    if (!from) return;
    if (this.doc.job === "route") {
      this.#play([{ to: cell }]);
      return;
    }
    const [down, right] = [cell[0] - from[0], cell[1] - from[1]];
    const steps = [down ? (down > 0 ? "d" : "u") : "", right ? (right > 0 ? "r" : "l") : ""];
    const hasMoved = (Math.abs(right) > Math.abs(down) ? steps.reverse() : steps).some((step) => step && this.#shove(step));
    if (hasMoved && this.#held) this.drag(cell);
  }

  /** @param {string} step */
  arrow(step) {
    if (this.doc.job === "cave" || this.#held) this.#shove(step);
    else if (at(this.#game.grid, stepped(this.#cursor, step)) !== undefined) this.#cursor = stepped(this.#cursor, step);
    this.redraw();
  }

  choose() {
    if (this.doc.job === "route") this.drag(this.#cursor);
    if (this.doc.job !== "slide") return;
    if (!this.#held) return this.#grab(this.#cursor);
    this.#held = undefined;
    this.redraw();
  }
}
