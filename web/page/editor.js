// The Edit mode: brushes, size, name and undo.

/** @import { Place } from "./api.js" */
/** @import { View } from "./board.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Cell, Doc, Part } from "./document.js" */
/** @import { Spot } from "./mode.js" */
/** @import { Work } from "./shelf.js" */

import { linksOf } from "./api.js";
import { marksOf, thumbnail } from "./board.js";
import { LONGEST_SIDE, gridOf } from "./document.js";
import { blank, painted, resized } from "./drawing.js";
import { at, blocksOf, cellOf, steppedWithin } from "./grid.js";
import { GATE, JOBS, lastingEnds } from "./jobs.js";
import { Mode } from "./mode.js";
import { button, control, element, fill, list, press } from "./page.js";

/** Without o and x, which Rush Hour's files use for empty cells and walls. */
const BLOCK_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz";

export class Editor extends Mode {
  #brush = "";
  /** @type {Cell} */
  #cursor = [0, 0];
  /**
   * A stroke is painted whole on the board as it was, so what a dragged end passes over stays.
   * @type {{work: Work, base: Doc, last: Doc, part: Part, cells: Cell[], brush: string, hasPainted: boolean} | undefined}
   */
  #stroke;

  /** @param {Desk} desk */
  constructor(desk) {
    super(desk);
    element("undo-edit").onclick = () => this.undo();
    element("redo-edit").onclick = () => this.redo();
    element("blank").onclick = () => desk.open(desk.shelf.add(blank(desk.doc)));
    element("rows").onchange = element("cols").onchange = () => this.#resize();
    element("name").onchange = () =>
      desk.edit({ doc: { ...desk.doc, title: control("name").value.trim() } });
  }

  get keys() {
    return "Click or drag to paint. Or: arrow keys move, Space paints, Z undoes, Y redoes.";
  }

  #resize() {
    const { doc, spare } = this.desk.work.contents;
    const [rows, cols] = Object.entries({
      rows: doc.rows.length,
      cols: gridOf(doc)[0].length,
    }).map(([id, before]) => {
      const typed = Math.round(control(id).valueAsNumber);
      const side = Number.isNaN(typed)
        ? before
        : Math.min(LONGEST_SIDE, Math.max(1, typed));
      control(id).value = String(side);
      return side;
    });
    this.desk.edit(resized(doc, spare, rows, cols));
  }

  /** @returns {[string, string][]} each brush with its label */
  #brushes() {
    const { doc } = this.desk;
    const brushes = Object.entries(JOBS[doc.job].brushes);
    if (doc.job !== "slide") return brushes;
    const names = blocksOf(gridOf(doc));
    const fresh =
      [...BLOCK_NAMES].find((name) => !names.includes(name)) ??
      `P${names.length}`;
    const more = [
      ...names.map((name) => [name, ""]),
      [fresh, "New piece"],
      ...(doc.rush ? [] : [["?", "Any (goal)"]]),
    ];
    return [...brushes, .../** @type {[string, string][]} */ (more)];
  }

  /** @returns {Partial<View>} */
  view() {
    const { doc, work, session } = this.desk;
    const [grid, brushes, reply] = [
      gridOf(doc),
      this.#brushes(),
      session.answer.value,
    ];
    if (!brushes.some(([name]) => name === this.#brush))
      this.#brush = doc.job === "cave" ? "4" : "#";
    list("brushes", [doc.job, brushes], () =>
      brushes.map(([name, label]) => {
        const one = button(
          label || name,
          () => press("brushes", (this.#brush = name)),
          name,
        );
        one.setAttribute("aria-label", label || `Piece ${name}`);
        if (label)
          one.prepend(
            thumbnail({
              job: doc.job,
              ...(name === GATE
                ? { grid: [["."]], gates: [[0, 0]] }
                : { grid: [[name]] }),
            }),
          );
        return one;
      }),
    );
    press("brushes", this.#brush);
    fill("rows", String(grid.length));
    fill("cols", String(grid[0].length));
    fill("name", doc.title);
    control("undo-edit").disabled = work.past.length === 0;
    control("redo-edit").disabled = work.future.length === 0;
    if (at(grid, this.#cursor) === undefined) this.#cursor = [0, 0];
    const way =
      doc.job === "route"
        ? /** @type {Place[]} */ (reply?.plan ?? []).map(cellOf)
        : [];
    return {
      cursor: this.#cursor,
      way,
      links: linksOf(doc, reply),
      ...marksOf(reply),
    };
  }

  /** The end, such as the explorer, that is there. @param {Spot} spot */
  #endAt({ cell, part }) {
    const { doc } = this.desk;
    return lastingEnds(doc.job, this.#brush).find(
      (end) => end === at(gridOf(doc, part), cell),
    );
  }

  /** @param {Spot} spot */
  grabs(spot) {
    return control("finger-paints").checked || this.#endAt(spot) !== undefined;
  }

  /** @param {Spot} spot */
  press(spot) {
    const { work, doc } = this.desk;
    this.#stroke = {
      work,
      base: doc,
      last: doc,
      part: spot.part,
      cells: [],
      brush: this.#endAt(spot) ?? this.#brush,
      hasPainted: false,
    };
    this.drag([spot.cell]);
  }

  /** @param {Cell[]} cells */
  drag(cells) {
    const [stroke, { desk }] = [this.#stroke, this];
    // Anything else that changes the board, such as an undo, ends the stroke.
    if (stroke?.work !== desk.work || stroke.last !== desk.doc) return;
    stroke.cells.push(...cells);
    const doc = {
      ...painted(stroke.base, stroke.part, stroke.cells, stroke.brush),
      title: desk.doc.title,
    };
    if (desk.edit({ doc }, stroke.hasPainted)) stroke.hasPainted = true;
    stroke.last = desk.doc;
    this.#cursor =
      cells.findLast((cell) => at(gridOf(doc), cell) !== undefined) ??
      this.#cursor;
  }

  /** @param {string} step */
  arrow(step) {
    this.#cursor = steppedWithin(gridOf(this.desk.doc), this.#cursor, step);
    this.desk.redraw();
  }

  /** @param {Part} part */
  choose(part) {
    this.press({ cell: this.#cursor, part });
  }

  undo() {
    this.desk.travel("past");
  }

  redo() {
    this.desk.travel("future");
  }
}
