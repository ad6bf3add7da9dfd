// Draws a grid into an SVG element, in the look of the command's pictures.

/** @import { Cell, Grid, Job } from "./document.js" */
/**
 * @typedef {object} View
 * @property {Job} job
 * @property {Grid} grid
 * @property {string[]} [named] the pieces that the goal asks for
 * @property {string} [held] the piece that the keys move
 * @property {Cell[]} [way]
 * @property {Cell[][]} [links] dominoes, or the steps of a cycle
 * @property {Cell[]} [options] where the piece may go
 * @property {Cell} [cursor]
 * @property {Cell} [fault]
 */

import { at, cellsOf } from "./rules.js";

const ROCK = "m-.2-.38h.4l.18 .18v.4l-.18 .18h-.4l-.18-.18v-.4z";
const STAR = "m0-.42l.12 .28 .3 .03-.23 .2 .07 .29-.26-.16-.26 .16 .07-.29-.23-.2 .3-.03z";
const RING = "m-.23 0a.23 .23 0 0 0 .46 0a.23 .23 0 0 0-.46 0";
const SQUARE = "m-.5-.5h1v1h-1z";
const FRAME = "m-.43-.43h.86v.86h-.86z";

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, String(value)));
  return node;
}

/** @param {Cell} cell */
const centre = ([row, col]) => `${col}.5 ${row}.5`;

/** @param {string} look @param {Cell[]} cells @param {string} outline */
const stamps = (look, cells, outline) => shape("path", { class: look, d: cells.map((cell) => `M${centre(cell)}${outline}`).join("") });

/** @param {string} look @param {Cell[][]} lines */
const strokes = (look, lines) => shape("path", { class: look, d: lines.map((cells) => `M${cells.map(centre).join(" ")}`).join("") });

/** @param {View} view */
function blocks({ grid, named = [], held }) {
  return [...new Set(grid.flat())].filter((name) => name !== "." && name !== "#").flatMap((name) => {
    const cells = cellsOf(grid, name);
    const boxes = cells.flatMap(([row, col]) => {
      const [wide, high, corner] = [[0, 1], [1, 0], [1, 1]].map(([down, right]) => Number(at(grid, [row + down, col + right]) === name));
      const sizes = wide && high && corner ? [[1, 1]] : [[wide, 0], [0, high]];
      return sizes.map(([width, height]) => `M${col}.2 ${row}.2h${width}.6v${height}.6h-${width}.6z`);
    });
    const text = name.startsWith("?") ? "?" : name;
    const label = shape("text", { transform: `translate(${centre(cells[0])}) scale(.01)`, "font-size": 80 / Math.max(2, text.length) });
    label.textContent = text;
    const d = boxes.join("");
    return [shape("path", { d, class: name === held ? "outline held" : "outline" }), shape("path", { d, class: named.includes(name) ? "block named" : "block" }), label];
  });
}

/** @param {Element} svg @param {View} view */
export function draw(svg, view) {
  const { job, grid, way = [], links = [], options = [], cursor, fault } = view;
  const [rows, cols] = [grid.length, grid[0].length];
  const [wall, traveller, star] = job === "cave" ? ["1", "2", "3"] : ["#", "S", "T"];
  const lines = [...grid.map((_, row) => `M0 ${row}h${cols}`), ...grid[0].map((_, col) => `M${col} 0v${rows}`)];
  const link = (/** @type {Cell[]} */ [a, b]) => (job === "cycles" ? "cycle" : a[0] === b[0] ? "lying" : "standing");
  const things = job === "slide" ? blocks(view) : [
    stamps("rock", cellsOf(grid, "4"), ROCK),
    strokes("way", way.length > 1 ? [way] : []),
    stamps("star", cellsOf(grid, star), STAR),
    stamps("traveller", cellsOf(grid, traveller), RING),
  ];
  svg.setAttribute("viewBox", `0 0 ${cols} ${rows}`);
  svg.closest("figure")?.style.setProperty("--aspect", String(cols / rows));
  svg.replaceChildren(
    shape("rect", { class: "floor", width: cols, height: rows }),
    shape("path", { class: "lines", d: lines.join("") }),
    stamps("wall", cellsOf(grid, wall), SQUARE),
    ...things,
    ...["cycle", "lying", "standing"].map((look) => strokes(look, links.filter((pair) => link(pair) === look))),
    stamps("option", options, "h0"),
    stamps("fault", fault ? [fault] : [], FRAME),
    stamps("cursor", cursor ? [cursor] : [], FRAME),
  );
}

/** @param {Job} job @param {string} name */
export function swatch(job, name) {
  const svg = shape("svg", { "aria-hidden": "true" });
  draw(svg, { job, grid: [[name]] });
  return svg;
}

/** The cell under a pointer; it may be off the board. @param {Element} svg @param {PointerEvent} event @returns {Cell} */
export function cellAt(svg, event) {
  const toCells = /** @type {SVGSVGElement} */ (svg).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toCells);
  return [Math.floor(y), Math.floor(x)];
}
