// The Edit mode: the brushes, and the controls for a puzzle's size and name.

/** @import { BoardView } from "./board.js" */
/** @import { Cell, Direction } from "./grid.js" */
/** @import { PointerTarget } from "./mode.js" */
/** @import { GridName, Puzzle } from "./puzzle.js" */
/** @import { ShelfItem } from "./shelf.js" */
/** @import { Store } from "./store.js" */

/**
 * @typedef {object} Brush
 * @property {string} mark what it paints
 * @property {string} label "" for an existing block, whose button shows its name
 */

/**
 * One drag of the brush. Whenever it grows, all of it is painted again on the
 * puzzle as it was before. So a dragged end leaves the cells that it crosses as
 * they were.
 * @typedef {object} Stroke
 * @property {ShelfItem} item
 * @property {GridName} gridName
 * @property {string} brush
 * @property {Cell[]} cells
 * @property {Puzzle} before the puzzle before the stroke
 * @property {Puzzle} latest the puzzle as the stroke last left it
 * @property {boolean} hasEdited whether it has an entry on the undo stack
 */

import { createThumbnail } from "./board.js";
import {
  control,
  createButton,
  element,
  setChildren,
  setPressedButton,
  setValue,
} from "./dom.js";
import { blankLike, paintStroke, protectedEnds, resize } from "./edits.js";
import {
  blockNames,
  isOnGrid,
  markAt,
  neighbourWithin,
  sizeOf,
} from "./grid.js";
import { GATE_BRUSH, JOBS, ROCK } from "./jobs.js";
import { Mode } from "./mode.js";
import { MAX_SIDE, gridOf } from "./puzzle.js";
import { exampleSegments, reasonHighlights, routeOf } from "./replies.js";

/** It lacks o and x, which Rush Hour's files use for empty cells and walls. */
const NEW_BLOCK_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz";

/**
 * @param {Puzzle} puzzle
 * @returns {Brush[]}
 */
function brushesFor(puzzle) {
  const fixedBrushes = Object.entries(JOBS[puzzle.job].brushes);
  const brushes = fixedBrushes.map(([mark, label]) => ({ mark, label }));
  if (puzzle.job !== "slide") {
    return brushes;
  }
  const names = blockNames(gridOf(puzzle));
  for (const name of names) {
    brushes.push({ mark: name, label: "" });
  }
  const unusedLetter = [...NEW_BLOCK_NAMES].find(
    (letter) => !names.includes(letter),
  );
  brushes.push({
    mark: unusedLetter ?? `P${names.length}`,
    label: "New piece",
  });
  if (!puzzle.rush) {
    brushes.push({ mark: "?", label: "Any (goal)" });
  }
  return brushes;
}

/**
 * Reads the field for the rows or the columns, and corrects it to a valid number.
 * @param {string} id
 * @param {number} fallback for a field that holds no number
 */
function readSideField(id, fallback) {
  const typed = Math.round(control(id).valueAsNumber);
  const side = Number.isNaN(typed)
    ? fallback
    : Math.min(MAX_SIDE, Math.max(1, typed));
  control(id).value = String(side);
  return side;
}

export class EditMode extends Mode {
  /** The mark of the chosen brush. */
  #brush = "";

  /** @type {Cell} */
  #cursor = [0, 0];

  /** @type {Stroke | undefined} */
  #stroke;

  /** @param {Store} store */
  constructor(store) {
    super(store);
    element("undo-edit").onclick = () => this.undo();
    element("redo-edit").onclick = () => this.redo();
    element("blank").onclick = () => this.#openBlankBoard();
    element("rows").onchange = () => this.#resize();
    element("cols").onchange = () => this.#resize();
    element("name").onchange = () => this.#rename();
  }

  get instructions() {
    return "Click or drag to paint. Or: arrow keys move, Space paints, Z undoes, Y redoes.";
  }

  /** @returns {Partial<BoardView>} */
  render() {
    const { puzzle, item, session } = this.store;
    const grid = gridOf(puzzle);
    const { rows, cols } = sizeOf(grid);
    this.#renderBrushes();
    setValue("rows", String(rows));
    setValue("cols", String(cols));
    setValue("name", puzzle.title);
    control("undo-edit").disabled = item.undoStack.length === 0;
    control("redo-edit").disabled = item.redoStack.length === 0;

    if (!isOnGrid(grid, this.#cursor)) {
      this.#cursor = [0, 0];
    }
    const reply = session.answer.value;
    return {
      cursor: this.#cursor,
      trail: puzzle.job === "route" ? routeOf(reply) : [],
      segments: exampleSegments(puzzle, reply),
      ...reasonHighlights(reply),
    };
  }

  /** @param {PointerTarget} target */
  capturesTouch(target) {
    return (
      control("finger-paints").checked ||
      this.#draggableEndAt(target) !== undefined
    );
  }

  /** @param {PointerTarget} target */
  onPress(target) {
    const { item, puzzle } = this.store;
    this.#stroke = {
      item,
      gridName: target.gridName,
      brush: this.#draggableEndAt(target) ?? this.#brush,
      cells: [],
      before: puzzle,
      latest: puzzle,
      hasEdited: false,
    };
    this.onDrag([target.cell]);
  }

  /** @param {Cell[]} cells */
  onDrag(cells) {
    const { store } = this;
    const stroke = this.#stroke;
    // Anything else that changes the puzzle, such as an undo, ends the stroke.
    if (stroke?.item !== store.item || stroke.latest !== store.puzzle) {
      return;
    }
    stroke.cells.push(...cells);
    const painted = paintStroke(
      stroke.before,
      stroke.gridName,
      stroke.cells,
      stroke.brush,
    );
    // The store may have added "(edited)" to the title earlier in this stroke.
    const edited = { ...painted, title: store.puzzle.title };
    if (store.edit(edited, { amend: stroke.hasEdited })) {
      stroke.hasEdited = true;
    }
    stroke.latest = store.puzzle;

    const grid = gridOf(edited);
    this.#cursor =
      cells.findLast((cell) => isOnGrid(grid, cell)) ?? this.#cursor;
  }

  /** @param {Direction} direction */
  onArrowKey(direction) {
    this.#cursor = neighbourWithin(
      gridOf(this.store.puzzle),
      this.#cursor,
      direction,
    );
    this.store.redraw();
  }

  /** @param {GridName} gridName */
  onActionKey(gridName) {
    this.onPress({ cell: this.#cursor, gridName });
  }

  undo() {
    this.store.undoEdit();
  }

  redo() {
    this.store.redoEdit();
  }

  /**
   * The mark of the end under a pointer, such as the explorer. A stroke that
   * begins there drags that end, unless the chosen brush can erase it.
   * @param {PointerTarget} target
   */
  #draggableEndAt({ cell, gridName }) {
    const { puzzle } = this.store;
    const mark = markAt(gridOf(puzzle, gridName), cell);
    return protectedEnds(puzzle.job, this.#brush).find((end) => end === mark);
  }

  #renderBrushes() {
    const { job } = this.store.puzzle;
    const brushes = brushesFor(this.store.puzzle);
    if (!brushes.some(({ mark }) => mark === this.#brush)) {
      this.#brush = job === "cave" ? ROCK : JOBS[job].wall;
    }
    setChildren("brushes", { job, brushes }, () =>
      brushes.map((brush) => this.#createBrushButton(brush)),
    );
    setPressedButton("brushes", this.#brush);
  }

  /** @param {Brush} brush */
  #createBrushButton({ mark, label }) {
    const choose = () => {
      this.#brush = mark;
      setPressedButton("brushes", mark);
    };
    const button = createButton(label || mark, choose, mark);
    button.setAttribute("aria-label", label || `Piece ${mark}`);

    const { job } = this.store.puzzle;
    if (mark === GATE_BRUSH) {
      button.prepend(
        createThumbnail({ job, grid: [[JOBS[job].empty]], gates: [[0, 0]] }),
      );
    } else if (label) {
      button.prepend(createThumbnail({ job, grid: [[mark]] }));
    }
    return button;
  }

  #openBlankBoard() {
    const { store } = this;
    store.open(store.shelf.findOrAdd(blankLike(store.puzzle)));
  }

  #resize() {
    const { puzzle, uncropped } = this.store.item.snapshot;
    const current = sizeOf(gridOf(puzzle));
    const resized = resize(puzzle, uncropped, {
      rows: readSideField("rows", current.rows),
      cols: readSideField("cols", current.cols),
    });
    this.store.edit(resized.puzzle, { uncropped: resized.uncropped });
  }

  #rename() {
    const title = control("name").value.trim();
    this.store.edit({ ...this.store.puzzle, title });
  }
}
