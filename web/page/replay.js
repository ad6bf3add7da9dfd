// The Solution mode: the plan or the example, to run, step and scrub through.

/** @import { Cell, Doc } from "./document.js" */
/** @import { Reply } from "./api.js" */
/** @import { View } from "./board.js" */

import { gridOf } from "./document.js";
import { control, element, say } from "./page.js";
import { actAll, begin, movesOf } from "./rules.js";

/** The steps of a reply's example. @param {Doc} doc @param {Reply} reply @returns {Cell[][]} */
export function linksOf(doc, { example }) {
  const parts = /** @type {any[]} */ (example ?? []);
  /** @type {Cell[][]} */
  const pairs = doc.job === "cycles" ? parts.map((cell, at) => [cell, parts[(at + 1) % parts.length]]) : parts;
  return pairs.map((pair) => pair.map(([row, col]) => [row - 1, col - 1]));
}

export class Replay {
  keys = "Left and right arrow keys step, Space runs or pauses.";
  /** @type {(step: number) => Partial<View>} */
  #frame = () => ({});
  #length = 0;
  #step = 0;
  #timer = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
    element("back").onclick = () => this.arrow("l");
    element("forward").onclick = () => this.arrow("r");
    element("run").onclick = () => this.choose();
    element("scrub").oninput = () => this.#jump(control("scrub").valueAsNumber);
  }

  /** @param {Doc} doc @param {Reply} reply */
  start(doc, reply) {
    const [links, moves, first] = [linksOf(doc, reply), reply.plan ? movesOf(doc, reply.plan) : [], begin(doc, gridOf(doc))];
    let [game, played] = [first, 0];
    this.#frame = (step) => {
      if (step < played) [game, played] = [first, 0];
      [game, played] = [actAll(doc, game, moves.slice(played, step).flat()), step];
      return { grid: game.grid, way: game.way, links: links.slice(0, step) };
    };
    this.#length = links.length + moves.length;
    this.#jump(matchMedia("(prefers-reduced-motion)").matches ? this.#length : 0);
    if (this.#step < this.#length) this.choose();
  }

  stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  /** @param {number} step */
  #jump(step) {
    this.stop();
    this.#step = Math.min(this.#length, Math.max(0, step));
    this.redraw();
  }

  /** Brings the tools up to date. @returns {Partial<View>} */
  view() {
    Object.assign(control("scrub"), { max: this.#length, value: this.#step });
    say("step", this.#length ? `${this.#step} of ${this.#length}` : "Nothing to show");
    say("run", this.#timer ? "Pause" : "Run");
    return this.#frame(this.#step);
  }

  /** @param {string} step */
  arrow(step) {
    this.#jump(this.#step + ("rd".includes(step) ? 1 : -1));
  }

  choose() {
    if (this.#timer) return this.#jump(this.#step);
    if (this.#step === this.#length) this.#step = 0;
    const advance = () => (++this.#step >= this.#length ? this.#jump(this.#length) : this.redraw());
    this.#timer = setInterval(advance, Math.min(300, Math.max(30, 8000 / this.#length)));
    this.redraw();
  }
}
