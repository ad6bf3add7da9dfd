// Draws a grid into an SVG element, in the look of the command's pictures.

/** @import { Reply } from "./api.js" */
/** @import { Cell, Grid, Job } from "./document.js" */
/** @typedef {{cell: Cell, text: string}} Label */
/**
 * @typedef {object} View
 * @property {Job} job
 * @property {Grid} grid
 * @property {string[]} [named] the pieces that the goal asks for
 * @property {string} [held] the piece that the keys move
 * @property {Cell[]} [way]
 * @property {Cell[][]} [links] dominoes, or the steps of a cycle or a path
 * @property {Cell[]} [options] where the piece may go
 * @property {Cell[]} [region] shaded
 * @property {Cell[]} [gates]
 * @property {Cell[]} [newest] shaded more strongly
 * @property {Cell[]} [faded] rocks that do not matter
 * @property {Cell[]} [dots] the cells that a reason is about
 * @property {Cell[]} [rings] their neighbours
 * @property {Label[]} [labels]
 * @property {[Cell, string]} [exit] a cell of the edge, and its open side
 * @property {Cell} [cursor]
 * @property {Cell} [fault]
 */

import { STEPS, at, blocksOf, cellOf, cellsOf, filled } from "./grid.js";
import { JOBS } from "./jobs.js";

const ROCK = "m-.2-.38h.4l.18 .18v.4l-.18 .18h-.4l-.18-.18v-.4z";
const STAR =
  "m0-.42l.12 .28 .3 .03-.23 .2 .07 .29-.26-.16-.26 .16 .07-.29-.23-.2 .3-.03z";
const RING = "m-.23 0a.23 .23 0 0 0 .46 0a.23 .23 0 0 0-.46 0";
const SQUARE = "m-.5-.5h1v1h-1z";
const BARS = "m-.3-.38v.76m.3 0v-.76m.3 0v.76";
const FRAME = "m-.43-.43h.86v.86h-.86z";

/** The width of the rim round a board that has an exit. */
const RIM = 0.4;

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) =>
    node.setAttribute(name, String(value)),
  );
  return node;
}

/** @param {Cell} cell */
const centre = ([row, col]) => `${col + 0.5} ${row + 0.5}`;

/** @param {string} look @param {Cell[]} cells @param {string} outline */
const stamps = (look, cells, outline) =>
  shape("path", {
    class: look,
    d: cells.map((cell) => `M${centre(cell)}${outline}`).join(""),
  });

/** @param {string} look @param {Cell[][]} lines */
const strokes = (look, lines) =>
  shape("path", {
    class: look,
    d: lines.map((cells) => `M${cells.map(centre).join(" ")}`).join(""),
  });

/** @param {string} look @param {Label} label @param {number} size of two characters, in hundredths of a cell */
function lettered(look, { cell, text }, size) {
  const node = shape("text", {
    class: look,
    transform: `translate(${centre(cell)}) scale(.01)`,
    "font-size": (2 * size) / Math.max(2, text.length),
  });
  node.textContent = text;
  return node;
}

/** @param {View} view */
function blocks({ grid, named = [], held }) {
  return blocksOf(grid).flatMap((name) => {
    const cells = cellsOf(grid, name);
    const boxes = cells.flatMap(([row, col]) => {
      const [wide, high, corner] = [
        [0, 1],
        [1, 0],
        [1, 1],
      ].map(([down, right]) =>
        Number(at(grid, [row + down, col + right]) === name),
      );
      const sizes =
        wide && high && corner
          ? [[1, 1]]
          : [
              [wide, 0],
              [0, high],
            ];
      return sizes.map(
        ([width, height]) =>
          `M${col}.2 ${row}.2h${width}.6v${height}.6h-${width}.6z`,
      );
    });
    const label = lettered(
      "name",
      { cell: cells[0], text: name.startsWith("?") ? "?" : name },
      40,
    );
    const d = boxes.join("");
    return [
      shape("path", { d, class: name === held ? "outline held" : "outline" }),
      shape("path", {
        d,
        class: named.includes(name) ? "block named" : "block",
      }),
      label,
    ];
  });
}

/** A gap in the rim, with an arrow. @param {[Cell, string]} exit */
function gap([cell, side]) {
  const [down, right] = STEPS[side];
  const transform = `translate(${centre(cell)}) matrix(${right} ${down} ${-down} ${right} 0 0)`;
  return [
    shape("path", { class: "exit", transform, d: `M.5-.5h${RIM}v1h-${RIM}z` }),
    shape("path", { class: "wall", transform, d: "M.6-.2l.22 .2-.22 .2z" }),
  ];
}

/** Its direction, and the chessboard's colour of its first cell. @param {Cell[]} domino */
const dominoLook = ([a, b]) =>
  `${a[0] === b[0] ? "lying" : "standing"}${Math.min(a[0] + a[1], b[0] + b[1]) % 2 ? " odd" : ""}`;

/** @param {Element} svg @param {View} view */
export function draw(svg, view) {
  const {
    job,
    grid,
    way = [],
    links = [],
    options = [],
    faded = [],
    labels = [],
    exit,
    cursor,
    fault,
  } = view;
  const [rows, cols, rim] = [grid.length, grid[0].length, exit ? RIM : 0];
  const {
    wall,
    empty,
    ends: [traveller, star],
  } = JOBS[job];
  const lines = [
    ...grid.map((_, row) => `M0 ${row}h${cols}`),
    ...grid[0].map((_, col) => `M${col} 0v${rows}`),
  ];
  const link = (/** @type {Cell[]} */ pair) =>
    job === "dominoes" ? dominoLook(pair) : "cycle";
  const things =
    job === "slide"
      ? blocks(view)
      : [
          stamps("rock faded", faded, ROCK),
          stamps("rock", cellsOf(filled(grid, faded, empty), "4"), ROCK),
          strokes("way", way.length > 1 ? [way] : []),
          stamps("star", cellsOf(grid, star), STAR),
          stamps("traveller", cellsOf(grid, traveller), RING),
        ];
  const whole = {
    x: -rim,
    y: -rim,
    width: cols + 2 * rim,
    height: rows + 2 * rim,
  };
  svg.setAttribute("viewBox", Object.values(whole).join(" "));
  svg
    .closest("figure")
    ?.style.setProperty("--aspect", String(whole.width / whole.height));
  svg.replaceChildren(
    ...[
      ...(exit
        ? [shape("rect", { class: "rim", ...whole }), ...gap(exit)]
        : []),
      shape("rect", { class: "floor", width: cols, height: rows }),
      stamps("region", view.region ?? [], SQUARE),
      stamps("newest", view.newest ?? [], SQUARE),
      shape("path", { class: "lines", d: lines.join("") }),
      stamps("wall", cellsOf(grid, wall), SQUARE),
      stamps("gate", view.gates ?? [], BARS),
      ...[...new Set(links.map(link))].map((look) =>
        strokes(
          look,
          links.filter((pair) => link(pair) === look),
        ),
      ),
      ...things,
      stamps("option", options, "h0"),
      stamps("dot", view.dots ?? [], "h0"),
      stamps("ring", view.rings ?? [], RING),
      ...labels.map((label) => lettered("label", label, 44)),
      stamps("fault", fault ? [fault] : [], FRAME),
      stamps("cursor", cursor ? [cursor] : [], FRAME),
    ].filter((node) => node.getAttribute("d") !== ""),
  );
}

/** @param {View} view */
export function thumbnail(view) {
  const svg = shape("svg", { "aria-hidden": "true" });
  draw(svg, view);
  return svg;
}

/** The cells of a reason for there being no solution. @param {Reply} [reply] @returns {Partial<View>} */
export function marksOf(reply) {
  if (!reply?.why) return {};
  const { kind, cells, neighbours } = reply.why;
  return {
    [kind === "confined" ? "region" : "dots"]: cells.map(cellOf),
    rings: neighbours.map(cellOf),
  };
}

/** The cell under a pointer; it may be off the board. @param {Element} svg @param {{clientX: number, clientY: number}} event @returns {Cell} */
export function cellAt(svg, event) {
  const toCells = /** @type {SVGSVGElement} */ (svg).getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    toCells,
  );
  return [Math.floor(y), Math.floor(x)];
}
