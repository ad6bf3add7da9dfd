// What the core is asked, and what it replies. It holds all the rules and the only solver.

/** @import { Cell, Doc } from "./document.js" */
/** @typedef {[number, number]} Place row and column, from 1 */
/** @typedef {string | Place | {piece: string, path: string}} Move */
/**
 * @typedef {object} Progress
 * @property {"running"} status
 * @property {number} seconds
 * @property {number | null} lower_bound
 * @property {number | null} upper_bound
 * @property {number | null} fraction
 */
/**
 * The command's JSON.
 * @typedef {object} Reply
 * @property {"solved" | "impossible" | "unknown" | "error"} status
 * @property {number} [cost]
 * @property {string} [count]
 * @property {string | Move[]} [plan]
 * @property {Place[] | Place[][] | null} [example]
 * @property {string} [metric]
 * @property {string} [car]
 * @property {number} [lower_bound]
 * @property {number} [upper_bound]
 * @property {number} [seconds]
 * @property {"time" | "memory" | "interrupted"} [limit]
 * @property {number} [bytes_needed]
 * @property {{kind: string, text: string, cells: Place[], neighbours: Place[]}} [why]
 * @property {string[]} [remarks]
 * @property {Place[]} [core]
 * @property {boolean} [core_is_minimal]
 * @property {Place[]} [reach]
 * @property {(number | null)[][]} [distances]
 * @property {number} [farthest]
 * @property {SweptCell[]} [sweep]
 * @property {number} [line]
 * @property {number} [column]
 * @property {string} [message]
 * @property {[number, number, number] | null} [cell] of an error: 0 for the start or 1 for the goal, row, column
 */
/**
 * @typedef {object} SweptCell
 * @property {Place} cell
 * @property {Place[][]} front what each symbol of a word speaks of
 * @property {{word: string, count: string, parent: number, links: Place[][]}[]} states
 */
/**
 * How a game stands; see `State` in game.rs.
 * @typedef {object} State
 * @property {Move[]} moves
 * @property {number} anchor
 * @property {string[]} rows
 * @property {number} cost
 * @property {boolean} won
 * @property {Place[]} way
 * @property {Place[]} options
 * @property {[string, Place, string] | null} exit
 * @property {string | null} refusal
 * @property {number} followed
 */
/** @typedef {{move: Move} | {go: Place} | {hint: Move[]}} Attempt */
/** @typedef {{docs: Doc[], faults: string[], notes: string[]}} Opened */

import { call } from "./backend.js";
import { cellOf } from "./grid.js";
import { isCovers } from "./jobs.js";

export const LARGEST_FILE = 1 << 20;

/** @param {object} value */
const json = (value) =>
  new Blob([JSON.stringify(value)], { type: "application/json" });

/** @type {(...call_: Parameters<typeof call>) => Promise<any>} */
const ask = async (...request) =>
  JSON.parse(await (await call(...request)).text());

/** @typedef {(signal: AbortSignal, listen: (progress: Progress) => void) => Promise<Reply>} Search */

/** @param {string} route @param {object} body @returns {Search} */
const search = (route, body) => (signal, listen) =>
  ask(route, json(body), signal, listen);

/** @param {Doc} doc */
export const solving = (doc) => search("solve", doc);

/** @param {Doc} doc */
export const explaining = (doc) => search("explain", doc);

/** @param {Doc} doc @param {Move[]} moves */
export const lookingAhead = (doc, moves) => search("outlook", { doc, moves });

/** @returns {Promise<Doc[]>} */
export const examples = () => ask("gallery", undefined);

/** @param {Doc} doc @param {Move[]} moves @param {Attempt} [attempt] @returns {Promise<State>} */
export const play = (doc, moves, attempt) =>
  ask("play", json({ doc, moves, attempt }));

/** @param {string} job the likeliest @param {Blob} file @returns {Promise<Opened>} */
export const read = (job, file) => ask(`open/${job}`, file);

/** The file that holds the whole question, for the command or for `read`. @param {Doc} doc @returns {Promise<string>} */
export const textOf = (doc) => ask("text", json(doc));

/** @param {{rows: number, cols: number, seed: number, pushes: number | null}} order @param {AbortSignal} signal @returns {Promise<Doc>} */
export const make = (order, signal) => ask("make", json(order), signal);

/** @param {string} format @param {Doc} doc @param {Partial<Reply>} reply @param {AbortSignal} signal */
export const picture = (format, doc, reply, signal) =>
  call(`picture/${format}`, json({ doc, reply }), signal);

/** A route's plan begins with its start, which is no move. @param {Doc} doc @param {Reply} [reply] @returns {Move[]} */
export function movesOf(doc, reply) {
  const plan = reply?.plan ?? [];
  return typeof plan === "string"
    ? [...plan.toLowerCase()]
    : plan.slice(doc.job === "route" ? 1 : 0);
}

/** The dominoes of an example, or its steps. @param {Doc} doc @param {Reply} [reply] @returns {Cell[][]} */
export function linksOf(doc, reply) {
  const parts = reply?.example ?? [];
  const strands = /** @type {Place[][]} */ (
    doc.job === "dominoes" || isCovers(doc) ? parts : [parts]
  );
  return strands.flatMap((places) => {
    const cells = [
      ...places,
      ...(doc.job === "cycles" ? places.slice(0, 1) : []),
    ].map(cellOf);
    return cells.slice(1).map((cell, at) => [cells[at], cell]);
  });
}
