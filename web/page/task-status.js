// A line of status with a Stop button, for slow work that does not belong to the
// open puzzle's session: making a map, or drawing a picture to download. Such
// work goes on when the user opens another puzzle.

import { element, setText, setVisible } from "./dom.js";
import { CancellableTask } from "./task.js";
import { asSentence } from "./wording.js";

export class TaskStatusLine {
  #lineId;
  #stopButtonId;

  /** @type {CancellableTask<unknown> | undefined} */
  #task;

  /**
   * @param {string} lineId the element that shows the status
   * @param {string} stopButtonId
   */
  constructor(lineId, stopButtonId) {
    this.#lineId = lineId;
    this.#stopButtonId = stopButtonId;
    element(stopButtonId).onclick = () => this.#task?.stop();
  }

  /**
   * Starts a task, and stops the one that this line was showing.
   * @template T
   * @param {string} busyText what the line says while the task runs
   * @param {(signal: AbortSignal) => Promise<T>} request
   * @param {(result: T) => string} onResult uses the result, and returns what
   *   the line says afterwards
   */
  start(busyText, request, onResult) {
    this.#task?.stop();
    const showStatus = () => {
      if (task.value) {
        setText(this.#lineId, onResult(task.value));
      } else if (task.status === "retrying" || task.status === "failed") {
        setText(this.#lineId, asSentence(task.error), { isError: true });
      } else if (task.status === "stopped") {
        setText(this.#lineId, "Stopped.");
      } else {
        setText(this.#lineId, busyText);
      }
      setVisible(this.#stopButtonId, task.isBusy);
    };
    const task = new CancellableTask(request, showStatus);
    this.#task = task;
    showStatus();
  }
}
