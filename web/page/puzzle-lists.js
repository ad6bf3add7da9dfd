// The lists of puzzles to open: the job's examples, and the user's shelf.

/** @import { Puzzle } from "./puzzle.js" */
/** @import { ShelfItem } from "./shelf.js" */
/** @import { Store } from "./store.js" */

import { createThumbnail } from "./board.js";
import {
  createButton,
  createElement,
  element,
  scrollBoardIntoView,
  setChildren,
  setPressedButton,
  setVisible,
} from "./dom.js";
import { sizeOf } from "./grid.js";
import { JOBS } from "./jobs.js";
import { displayTitle, gridOf, isSamePuzzle } from "./puzzle.js";

/**
 * The examples whose titles begin so are a pack of numbered caves. They have a
 * list of their own, whose buttons show only the numbers.
 */
const PACK_TITLE_PREFIX = "Pack, cave ";

/** @param {Puzzle} example */
function isInPack(example) {
  return example.title.startsWith(PACK_TITLE_PREFIX);
}

export class PuzzleLists {
  #store;

  /**
   * The items that "Put back" can restore, the most recently removed last.
   * @type {ShelfItem[]}
   */
  #removedItems = [];

  /**
   * Each edit rebuilds the shelf's list, and this saves drawing all of it again.
   * @type {WeakMap<Puzzle, Element>}
   */
  #thumbnails = new WeakMap();

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
    element("put-back").onclick = () => this.#putBack();
    // The browser sends this event when another tab has written to the storage.
    window.onstorage = () => {
      store.shelf.reload({ except: store.item });
      store.redraw();
    };
  }

  render() {
    const { examples, puzzle } = this.#store;
    const examplesOfJob = examples.filter(({ job }) => job === puzzle.job);
    const pack = examplesOfJob.filter(isInPack);
    const others = examplesOfJob.filter((example) => !isInPack(example));
    this.#renderExamples("gallery", others);
    this.#renderExamples("pack", pack);
    setVisible("pack", pack.length > 0);
    setVisible("pack-heading", pack.length > 0);
    this.#renderShelf();
  }

  /**
   * @param {string} listId
   * @param {Puzzle[]} examples
   */
  #renderExamples(listId, examples) {
    const { puzzle } = this.#store;
    setChildren(listId, puzzle.job, () =>
      examples.map((example) => this.#createExampleButton(example)),
    );
    const openExample = examples.find((example) =>
      isSamePuzzle(example, puzzle),
    );
    setPressedButton(listId, openExample?.title ?? "");
  }

  /** @param {Puzzle} example */
  #createExampleButton(example) {
    const label = example.title.replace(PACK_TITLE_PREFIX, "");
    const open = () => this.#open(this.#store.shelf.findOrAdd(example));
    return createButton(label, open, example.title);
  }

  #renderShelf() {
    const store = this.#store;
    // An example is on the shelf only to keep its game, so it is not listed.
    const items = store.shelf.items.filter(
      ({ puzzle }) => !store.isExample(puzzle),
    );
    const listedData = items.map(({ key, puzzle }) => ({ key, puzzle }));
    setChildren("shelf", listedData, () =>
      items.map((item) => this.#createShelfRow(item)),
    );
    setPressedButton("shelf", store.item.key);
    setVisible("shelf-empty", items.length === 0);
    setVisible("put-back", this.#removedItems.length > 0);
    setVisible("unsaved", store.shelf.hasUnsavedItems);
  }

  /** @param {ShelfItem} item */
  #createShelfRow(item) {
    const { puzzle } = item;
    const title = displayTitle(puzzle);
    const { rows, cols } = sizeOf(gridOf(puzzle));
    // By the time of a click, a change in another tab may have replaced the item.
    const currentItem = () => this.#store.shelf.find(item.key) ?? item;

    const details = createElement(
      "small",
      `${JOBS[puzzle.job].label}, ${rows} × ${cols}`,
    );
    const openButton = createButton(
      "",
      () => this.#open(currentItem()),
      item.key,
    );
    openButton.append(
      this.#thumbnailOf(puzzle),
      createElement("span", title, details),
    );

    const removeButton = createButton("×", () => this.#remove(currentItem()));
    removeButton.setAttribute("aria-label", `Remove ${title}`);
    return createElement("li", openButton, removeButton);
  }

  /** @param {Puzzle} puzzle */
  #thumbnailOf(puzzle) {
    let thumbnail = this.#thumbnails.get(puzzle);
    if (!thumbnail) {
      thumbnail = createThumbnail({ job: puzzle.job, grid: gridOf(puzzle) });
      this.#thumbnails.set(puzzle, thumbnail);
    }
    return thumbnail;
  }

  /** @param {ShelfItem} item */
  #open(item) {
    this.#store.open(item);
    scrollBoardIntoView();
  }

  /** @param {ShelfItem} item */
  #remove(item) {
    this.#removedItems.push(item);
    this.#store.remove(item);
  }

  #putBack() {
    const item = this.#removedItems.pop();
    if (item) {
      this.#store.open(item);
    }
  }
}
