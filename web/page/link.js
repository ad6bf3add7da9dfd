// A puzzle as the fragment of a link. The shelf stores puzzles in this form too.
//
// Version 1 of the format is "#v1." and then the puzzle's JSON, as UTF-8 in
// base64url without padding. tests/stored/ has a sample.

/** @import { Puzzle } from "./puzzle.js" */

import { makeGrid, sizeOf } from "./grid.js";
import { JOBS } from "./jobs.js";
import { MAX_SIDE, gridNamesOf, gridOf, withGrid } from "./puzzle.js";

const VERSION_1_PREFIX = "#v1.";
const ANY_VERSION_PREFIX = /^#v\d+\./;

/** The values of the fields that a link may leave out. */
const DEFAULT_FIELDS = {
  title: "",
  goal: [],
  rush: false,
  piece: "",
  metric: "",
  modulus: "",
};

/** @param {Puzzle} puzzle */
export function toFragment(puzzle) {
  return VERSION_1_PREFIX + encodeBase64Url(JSON.stringify(puzzle));
}

/**
 * @param {string} fragment with its "#"
 * @returns {Puzzle}
 * @throws {Error} with a sentence for the user, if it holds no puzzle
 */
export function fromFragment(fragment) {
  if (
    ANY_VERSION_PREFIX.test(fragment) &&
    !fragment.startsWith(VERSION_1_PREFIX)
  ) {
    throw new Error("This link is from a newer version of gridwit.");
  }
  try {
    const json = decodeBase64Url(fragment.slice(VERSION_1_PREFIX.length));
    return validatedPuzzle(JSON.parse(json));
  } catch (cause) {
    throw new Error("This link is damaged or cut short.", { cause });
  }
}

/**
 * The fragment of a text that is nothing but one link, of any version.
 * @param {string} text
 * @returns {string | undefined}
 */
export function fragmentInText(text) {
  return /^\s*\S*(#v\d+\.[\w-]*)\s*$/.exec(text)?.[1];
}

/** @param {string} text */
function encodeBase64Url(text) {
  // btoa takes a string with one character for each byte.
  const bytes = new TextEncoder().encode(text);
  const characters = Array.from(bytes, (byte) => String.fromCharCode(byte));
  const base64 = btoa(characters.join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} encoded */
function decodeBase64Url(encoded) {
  const base64 = encoded.replaceAll("-", "+").replaceAll("_", "/");
  const bytes = Uint8Array.from(atob(base64), (character) =>
    character.charCodeAt(0),
  );
  return new TextDecoder().decode(bytes);
}

/**
 * Fills in the defaults, and throws unless the page can draw the result. Whether
 * it is a sound puzzle of its job is for the back end to say.
 * @param {any} json
 * @returns {Puzzle}
 */
function validatedPuzzle(json) {
  /** @type {Puzzle} */
  let puzzle = { ...DEFAULT_FIELDS, ...json };
  checkFieldTypes(puzzle);
  if (puzzle.job === "slide" && puzzle.goal.length === 0) {
    const { rows, cols } = sizeOf(gridOf(puzzle));
    const emptyGoal = makeGrid(rows, cols, () => JOBS.slide.empty);
    puzzle = withGrid(puzzle, emptyGoal, "goal");
  }
  checkGridSizes(puzzle);
  return puzzle;
}

/** @param {Puzzle} puzzle */
function checkFieldTypes(puzzle) {
  const texts = [
    puzzle.title,
    puzzle.piece,
    puzzle.metric,
    puzzle.modulus,
    puzzle.car ?? "",
    puzzle.exit ?? "",
    puzzle.marks ?? "",
    ...puzzle.rows,
    ...puzzle.goal,
  ];
  if (
    !Object.hasOwn(JOBS, puzzle.job) ||
    texts.some((text) => typeof text !== "string")
  ) {
    throw new Error("not a puzzle");
  }
  const gates = puzzle.gates ?? [];
  if (
    !gates.every((gate) => gate.length === 2 && gate.every(Number.isInteger))
  ) {
    throw new Error("not gates");
  }
}

/**
 * The start and the goal must be rectangles of one size, within the limit.
 * @param {Puzzle} puzzle
 */
function checkGridSizes(puzzle) {
  const { rows, cols } = sizeOf(gridOf(puzzle));
  if (cols === 0 || Math.max(rows, cols) > MAX_SIDE) {
    throw new Error("not a grid");
  }
  for (const gridName of gridNamesOf(puzzle)) {
    const grid = gridOf(puzzle, gridName);
    if (grid.length !== rows || grid.some((row) => row.length !== cols)) {
      throw new Error("not a grid");
    }
  }
}
