// The Edit mode: brushes, resizing and undo.

/** @import { Cell, Doc } from "./document.js" */
/** @import { View } from "./board.js" */
/** @typedef {"rows" | "goal"} Part */

import { swatch } from "./board.js";
import { JOBS, LONGEST_SIDE, gridOf, withGrid } from "./document.js";
import { button, control, element, press } from "./page.js";
import { at, cellsOf, changed, stepped } from "./rules.js";

export class Editor {
  keys = "Click or drag to paint. Or: arrow keys move, Space paints, Ctrl+Z undoes.";
  /** @type {Doc[]} */
  #past = [];
  #brush = "";
  /** @type {Cell} */
  #cursor = [0, 0];
  #isStrokeNew = true;

  /** @param {Doc} doc @param {(doc: Doc) => void} onChange @param {() => void} redraw */
  constructor(doc, onChange, redraw) {
    this.doc = doc;
    this.onChange = onChange;
    this.redraw = redraw;
    element("undo-edit").onclick = () => this.undo();
    element("clear").onclick = () => this.#refill(0, 0);
    element("rows").onchange = element("cols").onchange = () => this.#refill(LONGEST_SIDE, LONGEST_SIDE);
  }

  /** Takes a new puzzle, keeping the old one for undo. @param {Doc} doc @param {boolean} [isStep] false within a stroke */
  set(doc, isStep = true) {
    if (isStep) this.#past.push(this.doc);
    this.doc = doc;
    this.onChange(doc);
  }

  undo() {
    const doc = this.#past.pop();
    if (doc) this.set(doc, false);
  }

  /** Makes the grids the size in the boxes, keeping at most that many rows and columns. @param {number} keptRows @param {number} keptCols */
  #refill(keptRows, keptCols) {
    const [rows, cols] = ["rows", "cols"].map((id) => Math.min(LONGEST_SIDE, Math.max(1, Math.round(control(id).valueAsNumber) || 1)));
    let doc = { ...this.doc, title: "" };
    for (const part of /** @type {Part[]} */ (doc.job === "slide" ? ["rows", "goal"] : ["rows"])) {
      const old = gridOf(doc, part).slice(0, keptRows).map((row) => row.slice(0, keptCols));
      const row = (/** @type {unknown} */ _, /** @type {number} */ r) => Array.from({ length: cols }, (_, c) => at(old, [r, c]) ?? JOBS[doc.job].empty);
      doc = withGrid(doc, Array.from({ length: rows }, row), part);
    }
    this.set(doc);
  }

  /** @returns {Record<string, string>} each brush with its label */
  #brushes() {
    const { job } = this.doc;
    if (job !== "slide") return JOBS[job].brushes;
    const names = [...new Set(gridOf(this.doc).flat())].filter((name) => name !== "." && name !== "#").sort();
    const fresh = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz"].find((name) => !names.includes(name)) ?? `P${names.length}`;
    return { ...JOBS.slide.brushes, ...Object.fromEntries(names.map((name) => [name, ""])), [fresh]: "New piece", "?": "Any (goal)" };
  }

  /** Brings the tools up to date. @returns {Partial<View>} */
  view() {
    const [grid, brushes] = [gridOf(this.doc), this.#brushes()];
    if (!Object.hasOwn(brushes, this.#brush)) this.#brush = this.doc.job === "cave" ? "4" : "#";
    const key = this.doc.job + JSON.stringify(brushes);
    // Buttons that are made anew lose the keyboard's focus.
    if (element("brushes").dataset.key !== key) {
      element("brushes").dataset.key = key;
      element("brushes").replaceChildren(...Object.entries(brushes).map(([name, label]) => {
        const one = button(label, () => press("brushes", (this.#brush = name)), name);
        one.setAttribute("aria-label", label || `Piece ${name}`);
        one.prepend(swatch(this.doc.job, name));
        return one;
      }));
    }
    press("brushes", this.#brush);
    [control("rows").value, control("cols").value] = [String(grid.length), String(grid[0].length)];
    control("undo-edit").disabled = this.#past.length === 0;
    if (at(grid, this.#cursor) === undefined) this.#cursor = [0, 0];
    return { cursor: this.#cursor };
  }

  /** @param {Cell} cell @param {Part} part */
  press(cell, part) {
    this.#isStrokeNew = true;
    this.drag(cell, part);
  }

  /** @param {Cell} cell @param {Part} part */
  drag(cell, part) {
    const [grid, brush, { job }] = [gridOf(this.doc, part), this.#brush, this.doc];
    if ((at(grid, cell) ?? brush) === brush) return;
    // There is one explorer, one treasure, one start and one target, so painting one moves it.
    const moved = job !== "slide" && "23ST".includes(brush) ? cellsOf(grid, brush) : [];
    let doc = withGrid(this.doc, changed(changed(grid, moved.map((old) => [old, JOBS[job].empty])), [[cell, brush]]), part);
    if (job === "slide" && (brush === "#" || at(grid, cell) === "#")) {
      const other = part === "rows" ? "goal" : "rows";
      doc = withGrid(doc, changed(gridOf(doc, other), [[cell, brush === "#" ? "#" : "."]]), other);
    }
    this.#cursor = cell;
    this.set({ ...doc, title: "" }, this.#isStrokeNew);
    this.#isStrokeNew = false;
  }

  /** @param {string} step */
  arrow(step) {
    if (at(gridOf(this.doc), stepped(this.#cursor, step)) !== undefined) this.#cursor = stepped(this.#cursor, step);
    this.redraw();
  }

  /** @param {Part} part */
  choose(part) {
    this.press(this.#cursor, part);
  }
}
