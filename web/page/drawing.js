// What the tools of Edit do to a document.

/** @import { Cell, Doc, Grid, Part } from "./document.js" */
/** @typedef {Partial<Record<Part, Grid>>} Spare the board at its largest, for when it has been made smaller */

import { gridOf, partsOf, withGrid } from "./document.js";
import { at, cellsOf, filled, placeOf } from "./grid.js";
import { GATE, JOBS, lastingEnds } from "./jobs.js";

/** @param {number} rows @param {number} cols @param {(cell: Cell) => string} name @returns {Grid} */
const gridFrom = (rows, cols, name) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => name([row, col])),
  );

/**
 * Paints the cells of a stroke. No stroke takes away an end that the job needs, and painting one only moves it.
 * @param {Doc} doc @param {Part} part @param {Cell[]} stroke @param {string} brush @returns {Doc}
 */
export function painted(doc, part, stroke, brush) {
  const [grid, { ends, empty, wall }] = [gridOf(doc, part), JOBS[doc.job]];
  const cells = stroke.filter(
    (cell) =>
      at(grid, cell) === brush ||
      (at(grid, cell) !== undefined &&
        !lastingEnds(doc.job, brush).includes(at(grid, cell) ?? "")),
  );
  if (cells.length === 0) return doc;
  if (ends.includes(brush))
    return withGrid(
      doc,
      filled(filled(grid, cellsOf(grid, brush), empty), cells.slice(-1), brush),
    );
  const places = cells.map(placeOf);
  const otherGates = doc.gates?.filter(
    (gate) => !places.some((place) => String(place) === String(gate)),
  );
  if (brush === GATE) {
    const gates = [
      ...new Map(
        [...(otherGates ?? []), ...places].map((gate) => [String(gate), gate]),
      ).values(),
    ];
    return {
      ...painted(
        doc,
        "rows",
        cells.filter((cell) => at(gridOf(doc), cell) === wall),
        empty,
      ),
      gates,
    };
  }
  const result = withGrid(
    otherGates && [empty, wall].includes(brush)
      ? { ...doc, gates: otherGates }
      : doc,
    filled(grid, cells, brush),
    part,
  );
  if (doc.job !== "slide") return result;
  // The start and the goal have the same walls.
  const [other, walls] = [
    part === "rows" ? "goal" : "rows",
    cells.filter((cell) => brush === wall || at(grid, cell) === wall),
  ];
  return withGrid(
    result,
    filled(
      gridOf(doc, /** @type {Part} */ (other)),
      walls,
      brush === wall ? wall : empty,
    ),
    /** @type {Part} */ (other),
  );
}

/** Cells that leave the board go to the spare, and come back from it. @param {Doc} doc @param {Spare} spare @param {number} rows @param {number} cols */
export function resized(doc, spare, rows, cols) {
  const { ends, empty } = JOBS[doc.job];
  const result = { doc, spare: { ...spare } };
  for (const part of partsOf(doc)) {
    const [grid, hidden] = [gridOf(doc, part), spare[part] ?? [[]]];
    const placedAnew = ends.filter((end) => cellsOf(grid, end).length > 0);
    const name = (/** @type {Cell} */ cell) =>
      at(grid, cell) ??
      (placedAnew.includes(at(hidden, cell) ?? "")
        ? empty
        : (at(hidden, cell) ?? empty));
    const whole = gridFrom(
      Math.max(rows, grid.length, hidden.length),
      Math.max(cols, grid[0].length, hidden[0].length),
      name,
    );
    result.doc = withGrid(result.doc, gridFrom(rows, cols, name), part);
    result.spare[part] =
      whole.length > rows || whole[0].length > cols ? whole : undefined;
  }
  return result;
}

/** An untitled board of the same size, with nothing on it but the ends that it needs, in two corners. @param {Doc} doc @returns {Doc} */
export function blank(doc) {
  const [{ empty }, grid] = [JOBS[doc.job], gridOf(doc)];
  const [rows, cols] = [grid.length, grid[0].length];
  const corners = /** @type {Cell[]} */ ([
    [rows - 1, 0],
    [0, cols - 1],
  ]);
  const bare = lastingEnds(doc.job, empty).reduce(
    (so, end, number) => filled(so, [corners[number]], end),
    gridFrom(rows, cols, () => empty),
  );
  return partsOf(doc).reduce(
    (so, part) => withGrid(so, bare, part),
    /** @type {Doc} */ ({ ...doc, title: "", gates: undefined }),
  );
}
