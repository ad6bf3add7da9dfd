// A puzzle as the page holds it, and its forms as text, as a link and in the browser's storage.

/** @typedef {"cave" | "route" | "slide" | "dominoes" | "cycles"} Job */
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
 */

export const LONGEST_SIDE = 100;

/** @type {Record<string, string>} */
const BOARD = { ".": "Free", "#": "Forbidden" };

/** @type {Record<Job, {label: string, about: string, empty: string, brushes: Record<string, string>}>} */
export const JOBS = {
  cave: {
    label: "Cave",
    about: "Reach the treasure, pushing as few rocks as you can.",
    empty: "0",
    brushes: { 0: "Floor", 1: "Wall", 2: "Explorer", 3: "Treasure", 4: "Rock" },
  },
  route: { label: "Route", about: "Reach the star in as few moves as you can.", empty: ".", brushes: { ...BOARD, S: "Start", T: "Target" } },
  slide: { label: "Slide", about: "Slide the blocks until the goal is met.", empty: ".", brushes: { ".": "Empty", "#": "Wall" } },
  dominoes: { label: "Dominoes", about: "In how many ways do dominoes cover the free cells?", empty: ".", brushes: BOARD },
  cycles: { label: "Cycles", about: "How many loops visit every free cell once?", empty: ".", brushes: BOARD },
};

/** @param {Job} job */
const separator = (job) => (job === "slide" ? " " : "");

/** @param {Doc} doc @param {"rows" | "goal"} [part] @returns {Grid} */
export const gridOf = (doc, part = "rows") => doc[part].map((row) => row.split(separator(doc.job)));

/** @param {Doc} doc @param {Grid} grid @param {"rows" | "goal"} [part] @returns {Doc} */
export const withGrid = (doc, grid, part = "rows") => ({ ...doc, [part]: grid.map((row) => row.join(separator(doc.job))) });

/** @param {Doc} doc */
export const unitOf = (doc) => (doc.job === "cave" ? "pushes" : (doc.job === "slide" && doc.metric) || "moves");

/** The file that the command line reads. @param {Doc} doc */
export function toText(doc) {
  const grids = [gridOf(doc), ...(doc.job === "slide" && !doc.rush ? [gridOf(doc, "goal")] : [])];
  const gap = grids.flat(2).some((name) => name.length > 1) ? " " : "";
  const size = `${grids[0].length} ${grids[0][0].length}\n`;
  const car = doc.job === "slide" && doc.rush && doc.car ? `Red car: ${doc.car}\n` : "";
  return size + grids.map((grid) => grid.map((row) => `${row.join(gap)}\n`).join("")).join("\n") + car;
}

/** Checks what came from a link or from storage. @param {any} value @returns {Doc} */
function checked(value) {
  const doc = { title: "", goal: [], rush: false, piece: "", metric: "", modulus: "", ...value };
  const texts = [doc.title, doc.piece, doc.metric, doc.modulus, doc.car ?? "", ...doc.rows, ...doc.goal];
  if (!Object.hasOwn(JOBS, doc.job) || texts.some((text) => typeof text !== "string")) throw new Error("not a puzzle");
  const grids = [gridOf(doc), ...(doc.job === "slide" ? [gridOf(doc, "goal")] : [])];
  const [rows, cols] = [grids[0].length, grids[0][0].length];
  const isEven = grids.every((grid) => grid.length === rows && grid.every((row) => row.length === cols));
  if (!isEven || cols === 0 || Math.max(rows, cols) > LONGEST_SIDE) throw new Error("not a grid");
  return doc;
}

/** @param {Doc} doc */
export function toFragment(doc) {
  const bytes = Array.from(new TextEncoder().encode(JSON.stringify(doc)), (byte) => String.fromCharCode(byte));
  return `#v1.${btoa(bytes.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} fragment @returns {Doc} */
export function fromFragment(fragment) {
  if (/^#v(?!1\.)\d+\./.test(fragment)) throw new Error("This link is from a newer version of gridwit.");
  try {
    const bytes = atob(fragment.slice("#v1.".length).replaceAll("-", "+").replaceAll("_", "/"));
    return checked(JSON.parse(new TextDecoder().decode(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)))));
  } catch (cause) {
    throw new Error("This link is damaged or cut short.", { cause });
  }
}

/** Keeps each job's last puzzle, in the form of a link. @param {Doc} doc @returns {boolean} whether the browser let it */
export function save(doc) {
  try {
    for (const key of [doc.job, "last"]) localStorage.setItem(`gridwit.${key}`, toFragment(doc));
    return true;
  } catch {
    return false;
  }
}

/** @param {Job | "last"} key @returns {Doc | undefined} */
export function saved(key) {
  try {
    return fromFragment(localStorage.getItem(`gridwit.${key}`) ?? "");
  } catch {
    return undefined;
  }
}
