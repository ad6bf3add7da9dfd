// A puzzle as the page holds it, and its form as a link.

/** @typedef {"cave" | "route" | "slide" | "dominoes" | "cycles" | "paths"} Job */
/** @typedef {"rows" | "goal"} Part */
/** @typedef {string[][]} Grid */
/** @typedef {[number, number]} Cell row and column, from 0 */
/**
 * Links hold this as JSON, so fields may only be added.
 * @typedef {object} Doc
 * @property {Job} job
 * @property {string} title
 * @property {string[]} rows in the command line's characters; for slide, names parted by spaces
 * @property {string[]} goal
 * @property {boolean} rush
 * @property {string} piece
 * @property {string} metric
 * @property {string} modulus
 * @property {string} [car] Rush Hour's red car
 * @property {string} [exit] its side
 * @property {[number, number][]} [gates] row and column, from 1
 * @property {boolean} [covers] whether there may be several cycles
 * @property {string} [marks] for slide, where a name such as o would otherwise be taken for a mark
 */

import { cellOf } from "./grid.js";
import { JOBS } from "./jobs.js";

export const LONGEST_SIDE = 100;

/** @param {Job} job */
const separator = (job) => (job === "slide" ? " " : "");

/** @param {Doc} doc @param {Part} [part] @returns {Grid} */
export const gridOf = (doc, part = "rows") =>
  doc[part].map((row) => row.split(separator(doc.job)));

/** @param {Doc} doc @param {Grid} grid @param {Part} [part] @returns {Doc} */
export const withGrid = (doc, grid, part = "rows") => ({
  ...doc,
  [part]: grid.map((row) => row.join(separator(doc.job))),
});

/** @param {Doc} doc @returns {Part[]} */
export const partsOf = (doc) =>
  doc.job === "slide" ? ["rows", "goal"] : ["rows"];

/** Those that are on the board. @param {Doc} doc @returns {Cell[]} */
export const gatesOf = (doc) =>
  (doc.gates ?? [])
    .map(cellOf)
    .filter(([row, col]) => col < (doc.rows[row]?.split(" ").length ?? 0));

/** Equal for documents that ask the same question. @param {Doc} doc */
export const questionOf = ({
  job,
  rows,
  goal,
  rush,
  piece,
  metric,
  modulus,
  car = "",
  exit = "",
  gates = [],
  covers = false,
  marks = "",
}) =>
  JSON.stringify([
    job,
    rows,
    goal,
    rush,
    piece,
    metric,
    modulus,
    car,
    exit,
    gates,
    covers,
    marks,
  ]);

/** @param {Doc} a @param {Doc} b */
export const isSame = (a, b) =>
  a.title === b.title &&
  String(a.rows) === String(b.rows) &&
  questionOf(a) === questionOf(b);

/** Checks what came from a link or from storage. @param {any} value @returns {Doc} */
function checked(value) {
  const doc = {
    title: "",
    goal: [],
    rush: false,
    piece: "",
    metric: "",
    modulus: "",
    ...value,
  };
  const texts = [
    doc.title,
    doc.piece,
    doc.metric,
    doc.modulus,
    doc.car ?? "",
    doc.exit ?? "",
    doc.marks ?? "",
    ...doc.rows,
    ...doc.goal,
  ];
  if (
    !Object.hasOwn(JOBS, doc.job) ||
    texts.some((text) => typeof text !== "string")
  )
    throw new Error("not a puzzle");
  if (
    !(doc.gates ?? []).every(
      (/** @type {unknown[]} */ gate) =>
        gate.length === 2 && gate.every(Number.isInteger),
    )
  )
    throw new Error("not gates");
  if (doc.job === "slide" && doc.goal.length === 0)
    doc.goal = gridOf(doc).map((row) => row.map(() => ".").join(" "));
  const grids = partsOf(doc).map((part) => gridOf(doc, part));
  const [rows, cols] = [grids[0].length, grids[0][0].length];
  const isEven = grids.every(
    (grid) => grid.length === rows && grid.every((row) => row.length === cols),
  );
  if (!isEven || cols === 0 || Math.max(rows, cols) > LONGEST_SIDE)
    throw new Error("not a grid");
  return doc;
}

/** @param {Doc} doc */
export function toFragment(doc) {
  const bytes = Array.from(
    new TextEncoder().encode(JSON.stringify(doc)),
    (byte) => String.fromCharCode(byte),
  );
  return `#v1.${btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} fragment @returns {Doc} */
export function fromFragment(fragment) {
  if (/^#v(?!1\.)\d+\./.test(fragment))
    throw new Error("This link is from a newer version of gridwit.");
  try {
    const bytes = atob(
      fragment.slice("#v1.".length).replaceAll("-", "+").replaceAll("_", "/"),
    );
    return checked(
      JSON.parse(
        new TextDecoder().decode(
          Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)),
        ),
      ),
    );
  } catch (cause) {
    throw new Error("This link is damaged or cut short.", { cause });
  }
}
