// The answer, or how far the solver has come.

/** @import { Progress, Reply } from "./api.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Doc } from "./document.js" */
/** @import { Task } from "./task.js" */

import { thingsOf, unitOf } from "./jobs.js";
import { element, say, sentence, show } from "./page.js";

/** @param {Partial<Pick<Progress, "lower_bound" | "upper_bound" | "fraction">>} [known] */
function bounds({ lower_bound: lower, upper_bound: upper, fraction } = {}) {
  const parts = [
    lower && `at least ${lower}`,
    upper && `at most ${upper}`,
    fraction && `${Math.floor(100 * fraction)}% done`,
  ];
  return parts
    .filter(Boolean)
    .map((text) => `, ${text}`)
    .join("");
}

/** @param {Doc} doc @param {Reply} reply @returns {[string, string]} */
function wording(doc, reply) {
  const { status, cost, count, limit, message = "", why, remarks = [] } = reply;
  if (status === "error") return ["!", sentence(message)];
  const more = [why?.text ?? [], remarks]
    .flat()
    .map((text) => ` ${sentence(text)}`)
    .join("");
  if (status === "unknown")
    return [
      "?",
      `Unknown${bounds(reply)}. The playground's ${limit} limit was reached.${more}`,
    ];
  if (status === "impossible") return ["X", `Impossible, proven.${more}`];
  if (count === undefined)
    return [String(cost), `The fewest ${unitOf(doc)}, proven.${more}`];
  return [
    count,
    `${sentence(`${thingsOf(doc)}${doc.modulus.trim() ? ` modulo ${doc.modulus}` : ", exactly"}`)}${more}`,
  ];
}

/** @param {Doc} doc @param {Task<Reply>} task @returns {[string, string]} */
function standing(doc, { status, value, progress, message }) {
  if (value) return wording(doc, value);
  if (status === "running")
    return [
      "…",
      progress
        ? `Solving for ${progress.seconds.toFixed(1)} s${bounds(progress)}`
        : "Solving",
    ];
  if (status === "stopped")
    return ["?", `Unknown${bounds(progress)}. Stopped.`];
  return [
    "!",
    `${sentence(message)}${status === "waiting" ? " This page keeps trying." : ""}`,
  ];
}

/** @param {Desk} desk */
export function showAnswer({ doc, session, failure }) {
  const [answer, detail] = failure
    ? ["!", failure]
    : standing(doc, session.answer);
  say("answer", answer, answer === "!");
  say("detail", detail, answer === "!");
  element("answer").classList.toggle("long", answer.length > 10);
  const { searches } = session;
  const isBusy = searches.some((task) => task.isBusy);
  show({
    // Quick work would only make the button flicker.
    stop:
      !failure &&
      searches.some(
        (task) => task.isBusy && (task.progress || task.status === "waiting"),
      ),
    resume:
      !failure && !isBusy && searches.some((task) => task.status !== "done"),
    dismiss: Boolean(failure),
  });
}
