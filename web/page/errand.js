// Long work beside the puzzle, such as making a map. It shows that it is under way, and has a Stop of its own.

import { element, say, sentence, show } from "./page.js";
import { Task } from "./task.js";

export class Errand {
  /** @type {Task<unknown> | undefined} */
  #task;

  /** @param {string} id of its line of status, beside which is the button `stop-<id>` */
  constructor(id) {
    this.id = id;
    element(`stop-${id}`).onclick = () => this.#task?.stop();
  }

  /**
   * Takes the place of what it was doing.
   * @template T @param {string} doing @param {(signal: AbortSignal) => Promise<T>} work @param {(result: T) => string} deliver
   */
  start(doing, work, deliver) {
    this.#task?.stop();
    const report = () => {
      const { status, value, message } = task;
      const isBad = status === "waiting" || status === "failed";
      say(
        this.id,
        value
          ? deliver(value)
          : isBad
            ? sentence(message)
            : status === "stopped"
              ? "Stopped."
              : doing,
        isBad,
      );
      show({ [`stop-${this.id}`]: task.isBusy });
    };
    const task = (this.#task = new Task(work, report));
    report();
  }
}
