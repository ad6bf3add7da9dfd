// Carries calls to `gridwit play`. The static site has a file of its own in this one's place.

/** @import { Progress } from "./api.js" */

import { Unreachable } from "./task.js";

const [REFUSED, BUSY] = [422, 503];

/** @param {unknown} cause @returns {never} */
function lost(cause) {
  throw new Unreachable(
    "The server does not answer. Is gridwit play still running?",
    { cause },
  );
}

/**
 * @param {string} route
 * @param {Blob | undefined} body
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [listen] only for the routes that have progress
 * @returns {Promise<Blob>} the reply
 */
export async function call(route, body, signal, listen) {
  const response = await fetch(`api/${route}`, {
    method: body ? "POST" : "GET",
    body,
    signal,
  }).catch(lost);
  if (response.status === BUSY)
    throw new Unreachable("The server is busy with other puzzles.");
  if (response.status === REFUSED) throw new Error(await response.text());
  if (!response.ok)
    throw new Error(
      "The server cannot do that. If gridwit was updated, reload this page.",
    );
  if (!listen || !response.body) return response.blob().catch(lost);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { value, done } = await reader.read().catch(lost);
    if (done) throw new Error("The solver stopped without an answer.");
    const lines = (rest + value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const heard = JSON.parse(line);
      if (heard.status !== "running") return new Blob([line]);
      listen(heard);
    }
  }
}
