// The legal moves, for instant play. The tests hold them against the library's.

/** @import { Cell, Doc, Grid } from "./document.js" */
/**
 * @typedef {object} Game
 * @property {Grid} grid
 * @property {number} cost
 * @property {Cell[]} way the cells that the explorer or the piece has stood on
 * @property {string} [last] what the next step must repeat in order to cost nothing
 */
/** @typedef {{step: string} | {to: Cell} | {piece: string, step: string}} Action */

/** @type {Record<string, Cell>} */
export const STEPS = { u: [-1, 0], r: [0, 1], d: [1, 0], l: [0, -1] };

/** @param {Grid} grid @param {string} name @returns {Cell[]} */
export const cellsOf = (grid, name) =>
  grid.flatMap((row, r) => row.flatMap((other, c) => (other === name ? [/** @type {Cell} */ ([r, c])] : [])));

/** @param {Cell} cell @param {string} step @returns {Cell} */
export const stepped = ([row, col], step) => [row + STEPS[step][0], col + STEPS[step][1]];

/** @param {Grid} grid @param {Cell} cell @returns {string | undefined} */
export const at = (grid, [row, col]) => grid[row]?.[col];

/** @param {Grid} grid @param {[Cell, string][]} changes */
export function changed(grid, changes) {
  const copy = grid.map((row) => [...row]);
  for (const [[row, col], name] of changes) copy[row][col] = name;
  return copy;
}

/** @param {Doc} doc @param {Grid} grid @returns {Game} */
export const begin = (doc, grid) => ({ grid, cost: 0, way: doc.job === "slide" ? [] : cellsOf(grid, doc.job === "cave" ? "2" : "S") });

/** Whether the explorer or the piece stands on its goal, which it then hides. @param {Doc} doc @param {Game} game */
export const hasArrived = (doc, game) =>
  doc.job !== "slide" && game.way.length > 1 && cellsOf(game.grid, doc.job === "cave" ? "3" : "T").length === 0;

/** @param {Game} game @param {string} step @returns {Game | undefined} */
function walk({ grid, cost, way }, step) {
  const from = way[way.length - 1];
  const [to, beyond] = [stepped(from, step), stepped(stepped(from, step), step)];
  const isPush = at(grid, to) === "4";
  if (isPush ? at(grid, beyond) !== "0" : (at(grid, to) ?? "1") === "1") return undefined;
  const moved = changed(grid, [[from, "0"], [to, "2"]]);
  return { grid: isPush ? changed(moved, [[beyond, "4"]]) : moved, cost: cost + Number(isPush), way: [...way, to] };
}

/** @param {string} piece @param {Cell} from @param {Cell} to */
export function canLeap(piece, from, to) {
  const sorted = (/** @type {number[]} */ pair) => pair.map(Math.abs).sort((a, b) => a - b).join();
  const named = /** @type {Record<string, string[]>} */ ({ king: ["0,1", "1,1"], knight: ["1,2"], wazir: ["0,1"] });
  const name = piece.trim().toLowerCase() || "king";
  const leaps = Object.hasOwn(named, name) ? named[name] : [sorted(name.split(",").map(Number))];
  return leaps.includes(sorted([to[0] - from[0], to[1] - from[1]]));
}

/** @param {Doc} doc @param {Game} game @param {Cell} to @returns {Game | undefined} */
function leap(doc, { grid, cost, way }, to) {
  const from = way[way.length - 1];
  if (!canLeap(doc.piece, from, to) || (at(grid, to) ?? "#") === "#") return undefined;
  return { grid: changed(grid, [[from, "."], [to, "S"]]), cost: cost + 1, way: [...way, to] };
}

/** @param {Doc} doc @param {Game} game @param {string} piece @param {string} step @returns {Game | undefined} */
function slide(doc, { grid, cost, last }, piece, step) {
  const cells = piece === "." || piece === "#" ? [] : cellsOf(grid, piece);
  const ahead = cells.map((cell) => at(grid, stepped(cell, step)));
  if (cells.length === 0 || ahead.some((name) => name !== "." && name !== piece)) return undefined;
  // A car that moves along its axis moves onto itself.
  if (doc.rush && !ahead.includes(piece)) return undefined;
  const lifted = changed(grid, cells.map((cell) => [cell, "."]));
  const mark = doc.metric === "steps" ? undefined : `${piece} ${doc.metric === "slides" ? step : ""}`;
  const isFree = mark !== undefined && mark === last;
  return { grid: changed(lifted, cells.map((cell) => [stepped(cell, step), piece])), cost: cost + Number(!isFree), way: [], last: mark };
}

/** @param {Doc} doc @param {Game} game @param {Action} action @returns {Game | undefined} nothing if it is illegal */
export function act(doc, game, action) {
  if ("piece" in action) return slide(doc, game, action.piece, action.step);
  if (game.way.length === 0) return undefined;
  return "to" in action ? leap(doc, game, action.to) : walk(game, action.step);
}

/** A plan from the server, as the actions of each move; a cave's move is a step. @param {Doc} doc @param {any} plan @returns {Action[][]} */
export function movesOf(doc, plan) {
  if (doc.job === "cave") return [...plan.toLowerCase()].map((step) => [{ step }]);
  if (doc.job === "route") return plan.slice(1).map((/** @type {Cell} */ [row, col]) => [{ to: [row - 1, col - 1] }]);
  return plan.map((/** @type {{piece: string, path: string}} */ { piece, path }) => [...path].map((step) => ({ piece, step })));
}

/** @param {Doc} doc @param {Game} game @param {Action[]} actions */
export const actAll = (doc, game, actions) => actions.reduce((now, action) => act(doc, now, action) ?? now, game);
