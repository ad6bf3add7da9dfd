// Requests to the server, which holds the only solver.

/** @import { Doc } from "./document.js" */
/**
 * The command line's JSON, or a line of progress.
 * @typedef {object} Reply
 * @property {"running" | "solved" | "impossible" | "unknown" | "error"} status
 * @property {number} [cost]
 * @property {string} [count]
 * @property {string | [number, number][] | {piece: string, path: string}[]} [plan]
 * @property {[number, number][] | [number, number][][] | null} [example]
 * @property {string} [metric]
 * @property {string} [car]
 * @property {number | null} [lower_bound]
 * @property {number | null} [upper_bound]
 * @property {number | null} [fraction]
 * @property {number} [seconds]
 * @property {"time" | "memory" | "interrupted"} [limit]
 * @property {number} [bytes_needed]
 * @property {number} [line]
 * @property {number} [column]
 * @property {string} [message]
 * @property {[number, number, number] | null} [cell] of an error: 0 for the start or 1 for the goal, row, column
 */

/** @param {string} path @param {object | Blob} body @param {AbortSignal} [signal] */
export async function post(path, body, signal) {
  const content = body instanceof Blob ? { body } : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(`api/${path}`, { method: "POST", signal, ...content }).catch((cause) => {
    throw new Error("The server does not answer. Is gridwit play still running?", { cause });
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** One solve at a time: a newer one cancels the older, here and on the server. */
export class Solver {
  #current = new AbortController();

  stop() {
    this.#current.abort();
  }

  /** @param {Doc} doc @param {(reply: Reply) => void} listen hears the progress and the reply, unless it is stopped */
  async solve(doc, listen) {
    this.stop();
    const { signal } = (this.#current = new AbortController());
    try {
      const body = /** @type {ReadableStream} */ ((await post("solve", doc, signal)).body);
      const reader = body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = ""; ; ) {
        const { value, done } = await reader.read();
        if (done) throw new Error("The solver stopped without an answer.");
        const lines = (rest + value).split("\n");
        rest = lines.pop() ?? "";
        for (const reply of lines.map((line) => JSON.parse(line))) {
          signal.throwIfAborted();
          listen(reply);
          if (reply.status !== "running") return;
        }
      }
    } catch (error) {
      if (!signal.aborted) listen({ status: "error", message: error instanceof Error ? error.message : String(error) });
    }
  }
}
