// What the page says of each job, and the marks that it is drawn with.

/** @import { Doc, Job } from "./document.js" */
/** @typedef {"Edit" | "Play" | "Solution" | "How it works"} ModeName */
/**
 * @typedef {object} JobWords
 * @property {string} label
 * @property {string} about
 * @property {string[]} rules
 * @property {ModeName[]} modes
 * @property {string} empty
 * @property {string} wall
 * @property {string[]} ends the marks of which a board has one each
 * @property {boolean} [areEndsOptional]
 * @property {string} [things] what it counts
 * @property {Record<string, string>} brushes
 */

/** The brush for gates. No block can have this name. */
export const GATE = "a gate";

const BOARD = {
  empty: ".",
  wall: "#",
  ends: [],
  brushes: { ".": "Free", "#": "Forbidden" },
};

/** @type {Record<Job, JobWords>} */
export const JOBS = {
  cave: {
    label: "Cave",
    about: "Reach the treasure, pushing as few rocks as you can.",
    rules: [
      "The explorer steps up, down, left or right. Walking is free.",
      "Stepping into a rock pushes it one cell, and counts as one push.",
      "A rock cannot go into a wall or another rock, onto the treasure, or off the map.",
    ],
    modes: ["Edit", "Play", "Solution", "How it works"],
    empty: "0",
    wall: "1",
    ends: ["2", "3"],
    brushes: { 0: "Floor", 1: "Wall", 2: "Explorer", 3: "Treasure", 4: "Rock" },
  },
  route: {
    ...BOARD,
    label: "Route",
    about: "Reach the star in as few moves as you can.",
    rules: [
      "A king steps to any of the eight cells around it, and a wazir to the four beside it.",
      "A knight leaps 1 and 2 cells, over anything. For another leaper, write its two numbers: 1,3.",
      "No move may end on a forbidden cell.",
    ],
    modes: ["Edit", "Play", "Solution", "How it works"],
    ends: ["S", "T"],
    brushes: { ...BOARD.brushes, S: "Start", T: "Target" },
  },
  slide: {
    ...BOARD,
    label: "Slide",
    about: "Slide the blocks until the goal is met.",
    rules: [
      "A block slides up, down, left or right into empty cells, and never turns.",
      "The goal shows where blocks must end. A block marked ? there may be any of that shape.",
      "A move takes one block along any path, a slide along a straight line, and a step by one cell.",
      "Only the blocks that the goal names may cross a gate, which is drawn as bars.",
      "In Rush Hour each car keeps to its line, and the gold one must reach the exit.",
    ],
    modes: ["Edit", "Play", "Solution"],
    brushes: { ".": "Empty", "#": "Wall", [GATE]: "Gate" },
  },
  dominoes: {
    ...BOARD,
    label: "Dominoes",
    things: "tilings",
    about: "In how many ways do dominoes cover the free cells?",
    rules: [
      "A domino covers two free cells that share a side.",
      "Each free cell is covered once.",
      "Mirror images count apart.",
    ],
    modes: ["Edit", "Solution", "How it works"],
  },
  cycles: {
    ...BOARD,
    label: "Cycles",
    things: "loops",
    about: "How many loops visit every free cell once?",
    rules: [
      "A loop steps between free cells that share a side, and visits each of them once.",
      "It has no start and no direction. Mirror images count apart.",
      "A cover may have several loops, which share the cells between them.",
    ],
    modes: ["Edit", "Solution", "How it works"],
  },
  paths: {
    ...BOARD,
    label: "Paths",
    things: "paths",
    about: "How many paths visit every free cell once?",
    rules: [
      "A path steps between free cells that share a side, and visits each of them once.",
      "It ends at the ring and at the star. Rub either out with Free, and that end may be anywhere.",
      "A path and its reverse are one. Mirror images count apart.",
    ],
    modes: ["Edit", "Solution", "How it works"],
    ends: ["S", "T"],
    areEndsOptional: true,
    brushes: { ...BOARD.brushes, S: "One end", T: "Other end" },
  },
};

/** The ends that this brush cannot paint over. @param {Job} job @param {string} brush */
export const lastingEnds = (job, brush) =>
  JOBS[job].areEndsOptional && brush === JOBS[job].empty ? [] : JOBS[job].ends;

/** @param {Doc} doc */
export const isCovers = (doc) => doc.job === "cycles" && Boolean(doc.covers);

/** What is counted, if anything is. @param {Doc} doc */
export const thingsOf = (doc) =>
  isCovers(doc) ? "covers" : (JOBS[doc.job].things ?? "");

/** What a plan's cost is counted in. @param {Doc} doc */
export const unitOf = (doc) =>
  doc.job === "cave"
    ? "pushes"
    : (doc.job === "slide" && doc.metric) || "moves";
