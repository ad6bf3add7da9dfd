// Work that has an owner: it can be watched, stopped and started again, and nothing of it arrives after a stop.

/** @import { Progress } from "./api.js" */

/** A failure that may pass, so the work waits and tries again. */
export class Unreachable extends Error {}

/** In milliseconds. A stroke of the brush replaces its work many times within the first. */
const [SETTLE, RETRY] = [20, 1500];

/** @param {unknown} error */
export const describe = (error) =>
  error instanceof Error ? error.message : String(error);

/** @template T */
export class Task {
  /** @type {"running" | "waiting" | "done" | "stopped" | "failed"} */
  status = "running";
  /** @type {T | undefined} */
  value;
  /** @type {Progress | undefined} */
  progress;
  /** Why it waits, or failed. */
  message = "";
  #run = new AbortController();
  #timer = 0;

  /** @param {(signal: AbortSignal, listen: (progress: Progress) => void) => Promise<T>} work @param {() => void} onChange */
  constructor(work, onChange) {
    this.work = work;
    this.onChange = onChange;
    this.#schedule(SETTLE);
  }

  get isBusy() {
    return this.status === "running" || this.status === "waiting";
  }

  /** Begins again, unless it is under way or done. */
  resume() {
    if (this.isBusy || this.status === "done") return;
    [this.status, this.progress] = ["running", undefined];
    this.#schedule(0);
    this.onChange();
  }

  stop() {
    if (!this.isBusy) return;
    clearTimeout(this.#timer);
    this.#run.abort();
    this.status = "stopped";
    this.onChange();
  }

  /** @param {number} delay */
  #schedule(delay) {
    this.#timer = setTimeout(() => this.#try(), delay);
  }

  async #try() {
    const { signal } = (this.#run = new AbortController());
    /** @param {Partial<Task<T>>} news */
    const tell = (news) => {
      if (signal.aborted) return;
      Object.assign(this, news);
      if (this.status === "waiting") this.#schedule(RETRY);
      this.onChange();
    };
    await this.work(signal, (progress) =>
      tell({ status: "running", progress }),
    ).then(
      (value) => tell({ status: "done", value }),
      (error) =>
        tell({
          status: error instanceof Unreachable ? "waiting" : "failed",
          message: describe(error),
        }),
    );
  }
}
