// Magnifies a large board within its frame.

/** @import { Cell, Grid } from "./document.js" */

import { control, element, isStale, show } from "./page.js";

/** A board is offered for zooming until about this many cells fill its frame. */
const FEWEST_CELLS = 8;
const FACTOR = 1.5;

export class Zoom {
  #level = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    for (const [id, change] of Object.entries({
      "zoom-in": 1,
      "zoom-out": -1,
    })) {
      element(id).onclick = () => {
        this.#level += change;
        redraw();
      };
    }
  }

  /** @param {Grid} grid @param {Cell} [focus] kept in sight whenever it moves */
  show(grid, focus) {
    const [rows, cols, frame] = [grid.length, grid[0].length, element("frame")];
    const most = Math.max(
      0,
      Math.floor(
        Math.log(Math.max(rows, cols) / FEWEST_CELLS) / Math.log(FACTOR),
      ),
    );
    if (isStale(element("zoom"), [rows, cols])) this.#level = 0;
    this.#level = Math.min(most, Math.max(0, this.#level));
    show({ zoom: most > 0 });
    control("zoom-in").disabled = this.#level === most;
    control("zoom-out").disabled = this.#level === 0;
    element("boards").style.setProperty(
      "--zoom",
      String(FACTOR ** this.#level),
    );
    frame.classList.toggle("zoomed", this.#level > 0);
    if (!isStale(frame, [focus, this.#level]) || !focus || this.#level === 0)
      return;
    const side = frame.scrollWidth / cols;
    const [top, left] = focus.map((place) => place * side);
    frame.scrollLeft = Math.min(
      left,
      Math.max(frame.scrollLeft, left + side - frame.clientWidth),
    );
    frame.scrollTop = Math.min(
      top,
      Math.max(frame.scrollTop, top + side - frame.clientHeight),
    );
  }
}
