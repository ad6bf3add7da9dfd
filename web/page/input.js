// Pointers and keys, for whichever mode has the board.

/** @import { Cell, Part } from "./document.js" */
/** @import { Mode } from "./mode.js" */

import { cellAt } from "./board.js";
import { line } from "./grid.js";
import { element } from "./page.js";

/** Where keys and pastes are the control's own. */
export const TYPED_IN =
  "textarea, select, input:not([type=checkbox], [type=range])";

/** @param {string} id @param {Part} part @param {() => Mode} mode */
function listenOn(id, part, mode) {
  const svg = element(id);
  const spot = (/** @type {{clientX: number, clientY: number}} */ point) => ({
    cell: cellAt(svg, point),
    part,
  });
  /** The pointer that is down. Without a cell it is a finger that may yet scroll. @type {{id: number, cell?: Cell} | undefined} */
  let down;
  svg.addEventListener(
    "touchstart",
    (event) => {
      if (
        event.touches.length === 1 &&
        (down ? down.cell : mode().grabs(spot(event.touches[0])))
      )
        event.preventDefault();
    },
    { passive: false },
  );
  svg.onpointerdown = (event) => {
    if (event.button !== 0 || event.ctrlKey || !event.isPrimary) return;
    // What is half typed elsewhere takes effect first.
    svg.focus({ preventScroll: true });
    document.body.classList.remove("keyboard");
    down = { id: event.pointerId };
    if (event.pointerType === "touch" && !mode().grabs(spot(event))) return;
    svg.setPointerCapture(event.pointerId);
    down.cell = cellAt(svg, event);
    mode().press(spot(event));
  };
  svg.onpointermove = (event) => {
    if (down?.id !== event.pointerId || !down.cell) return;
    const cells = line(down.cell, cellAt(svg, event));
    down.cell = cellAt(svg, event);
    if (cells.length > 0) mode().drag(cells);
  };
  svg.onpointerup = svg.onpointercancel = (event) => {
    if (down?.id !== event.pointerId) return;
    // A scroll ends in a cancel, so this is a tap.
    if (event.type === "pointerup" && !down.cell) mode().press(spot(event));
    down = undefined;
  };
}

/** @param {KeyboardEvent} event @param {Mode} mode */
function onKey(event, mode) {
  const target = /** @type {Element} */ (event.target);
  if (target.matches(TYPED_IN) || event.altKey) return;
  const [key, isPlain] = [
    event.key.toLowerCase(),
    !event.ctrlKey && !event.metaKey,
  ];
  if (/^arrow(up|down|left|right)$/.test(key) && isPlain)
    mode.arrow(key["arrow".length]);
  else if (
    (key === " " || key === "enter") &&
    !target.matches("button, a, [type=checkbox]")
  )
    mode.choose(target.id === "goal" ? "goal" : "rows");
  else if (key === "y" || (key === "z" && event.shiftKey)) mode.redo();
  else if (key === "z") mode.undo();
  else if (key === "h" && isPlain) mode.hint();
  else return;
  event.preventDefault();
  document.body.classList.add("keyboard");
}

/** @param {() => Mode} mode the one that has the board */
export function listen(mode) {
  listenOn("board", "rows", mode);
  listenOn("goal", "goal", mode);
  document.onkeydown = (event) => onKey(event, mode());
  // After a click, Space is meant for the board. Who reached the control by keyboard keeps the focus there.
  document.addEventListener(
    "click",
    (event) => {
      const isControl = /** @type {Element} */ (event.target).closest(
        "button, [type=checkbox], label:has([type=checkbox])",
      );
      if (event.detail > 0 && isControl)
        setTimeout(
          () =>
            document.activeElement?.matches(TYPED_IN) ||
            element("board").focus({ preventScroll: true }),
        );
    },
    { capture: true },
  );
}
