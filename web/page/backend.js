// Carries the page's requests to `gridwit play` over HTTP. The static site has
// site/backend.js in this file's place.

/** @import { Progress } from "./protocol.js" */

import { TemporaryFailure } from "./task.js";

/** The server refuses the request, and the body says why in words for the user. */
const HTTP_UNPROCESSABLE = 422;

/** The server is running as many searches as it allows. */
const HTTP_UNAVAILABLE = 503;

/**
 * Sends a request, and returns the body of the reply.
 * @param {string} route such as "solve" or "picture/svg"
 * @param {Blob | undefined} body
 * @param {AbortSignal} [signal] cancels the request, and the work behind it
 * @param {(progress: Progress) => void} [onProgress] must be given for the routes
 *   that search, and for no others
 * @returns {Promise<Blob>}
 */
export async function callBackEnd(route, body, signal, onProgress) {
  const request = { method: body ? "POST" : "GET", body, signal };
  const response = await fetch(`api/${route}`, request).catch(throwServerLost);
  if (response.status === HTTP_UNAVAILABLE) {
    throw new TemporaryFailure("The server is busy with other puzzles.");
  }
  if (response.status === HTTP_UNPROCESSABLE) {
    throw new Error(await response.text());
  }
  if (!response.ok) {
    throw new Error(
      "The server cannot do that. If gridwit was updated, reload this page.",
    );
  }
  if (onProgress && response.body) {
    return readSearchReply(response.body, onProgress);
  }
  return response.blob().catch(throwServerLost);
}

/**
 * A search sends one JSON object a line: reports of progress, and then its reply.
 * @param {NonNullable<Response["body"]>} stream
 * @param {(progress: Progress) => void} onProgress
 */
async function readSearchReply(stream, onProgress) {
  const reader = stream.pipeThrough(new TextDecoderStream()).getReader();
  let unfinishedLine = "";
  while (true) {
    const chunk = await reader.read().catch(throwServerLost);
    if (chunk.done) {
      throw new Error("The solver stopped without an answer.");
    }
    const lines = (unfinishedLine + chunk.value).split("\n");
    unfinishedLine = lines.pop() ?? "";
    for (const line of lines) {
      const message = JSON.parse(line);
      if (message.status !== "running") {
        return new Blob([line]);
      }
      onProgress(message);
    }
  }
}

/**
 * @param {unknown} cause
 * @returns {never}
 */
function throwServerLost(cause) {
  throw new TemporaryFailure(
    "The server does not answer. Is gridwit play still running?",
    { cause },
  );
}
