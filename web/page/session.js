// The owner of all work on one question. When the question changes the session is closed, and its work with it.

/** @import { Move, Reply } from "./api.js" */
/** @import { Doc } from "./document.js" */

import { explaining, solving } from "./api.js";
import { Game } from "./game.js";
import { JOBS } from "./jobs.js";
import { Task } from "./task.js";

export class Session {
  /** @type {Task<Reply> | undefined} */
  #explanation;

  /** @param {Doc} doc @param {Move[]} moves @param {() => void} redraw @param {(moves: Move[]) => void} keep */
  constructor(doc, moves, redraw, keep) {
    this.doc = doc;
    this.redraw = redraw;
    this.answer = new Task(solving(doc), () =>
      this.game ? this.game.heard() : redraw(),
    );
    /** @type {Game | undefined} */
    this.game = JOBS[doc.job].modes.includes("Play")
      ? new Game(doc, moves, this.answer, redraw, keep)
      : undefined;
  }

  /** It is begun when it is first looked at. */
  get explanation() {
    return (this.#explanation ??= new Task(explaining(this.doc), this.redraw));
  }

  /** Those that can take long. */
  get searches() {
    return [this.answer, this.#explanation, this.game?.outlook].filter(
      (task) => task !== undefined,
    );
  }

  stop() {
    this.searches.forEach((task) => task.stop());
  }

  resume() {
    this.searches.forEach((task) => task.resume());
  }

  close() {
    this.game?.close();
    this.stop();
  }
}
