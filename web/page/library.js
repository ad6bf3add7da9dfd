// The lists of puzzles to open: the examples, and the user's shelf.

/** @import { Desk } from "./desk.js" */
/** @import { Doc } from "./document.js" */
/** @import { Work } from "./shelf.js" */

import { thumbnail } from "./board.js";
import { gridOf, isSame } from "./document.js";
import { JOBS } from "./jobs.js";
import { button, element, list, made, press, show } from "./page.js";

export const nameOf = (/** @type {Doc} */ doc) => doc.title || "Your puzzle";

/** How the titles of the pack begin. Its buttons show only the numbers. */
const PACK = "Pack, cave ";
const isInPack = (/** @type {Doc} */ doc) => doc.title.startsWith(PACK);

export class Library {
  /** Those that were taken off the shelf, for as long as the page is open. @type {Work[]} */
  #removed = [];
  /** @type {WeakMap<Doc, Element>} */
  #thumbnails = new WeakMap();

  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    element("put-back").onclick = () =>
      this.#removed.splice(-1).forEach((work) => desk.open(work));
    window.onstorage = () => {
      desk.shelf.refresh(desk.work);
      desk.redraw();
    };
  }

  /** @param {Work} work */
  #open(work) {
    this.desk.open(work);
    element("stage").scrollIntoView({ block: "nearest" });
  }

  /** @param {Work} work */
  #item(work) {
    const [{ doc }, grid] = [work, gridOf(work.doc)];
    const picture =
      this.#thumbnails.get(doc) ?? thumbnail({ job: doc.job, grid });
    this.#thumbnails.set(doc, picture);
    // Another tab may have changed it since.
    const latest = () =>
      this.desk.shelf.works.find(({ key }) => key === work.key) ?? work;
    const opener = button("", () => this.#open(latest()), work.key);
    opener.append(
      picture,
      made(
        "span",
        "",
        nameOf(doc),
        made(
          "small",
          "",
          `${JOBS[doc.job].label}, ${grid.length} × ${grid[0].length}`,
        ),
      ),
    );
    const remover = button("×", () => {
      this.#removed.push(latest());
      this.desk.remove(latest());
    });
    remover.setAttribute("aria-label", `Remove ${nameOf(doc)}`);
    return made("li", "", opener, remover);
  }

  show() {
    const { desk } = this;
    const examples = desk.examples.filter(({ job }) => job === desk.doc.job);
    const [pack, others] = [
      examples.filter(isInPack),
      examples.filter((doc) => !isInPack(doc)),
    ];
    for (const [id, docs] of Object.entries({ gallery: others, pack })) {
      const opener = (/** @type {Doc} */ doc) =>
        button(
          doc.title.replace(PACK, ""),
          () => this.#open(desk.shelf.add(doc)),
          doc.title,
        );
      list(id, desk.doc.job, () => docs.map(opener));
      press(id, docs.find((doc) => isSame(doc, desk.doc))?.title ?? "");
    }
    show({ pack: pack.length > 0, "pack-heading": pack.length > 0 });
    // Examples are stored only for their games.
    const works = desk.shelf.works.filter(({ doc }) => !desk.isExample(doc));
    list(
      "shelf",
      works.map(({ key, doc }) => [key, doc]),
      () => works.map((work) => this.#item(work)),
    );
    press("shelf", desk.work.key);
    show({
      "shelf-empty": works.length === 0,
      "put-back": this.#removed.length > 0,
      unsaved: desk.shelf.hasUnsaved,
    });
  }
}
