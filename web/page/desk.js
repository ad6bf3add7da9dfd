// The page's state: which puzzle is open, in which mode, and all the work that is being done on it.

/** @import { Doc, Job } from "./document.js" */
/** @import { ModeName } from "./jobs.js" */
/** @import { Contents, Work } from "./shelf.js" */

import { isSame, questionOf } from "./document.js";
import { JOBS } from "./jobs.js";
import { Session } from "./session.js";
import { Shelf, ifAllowed } from "./shelf.js";

/** What a reload of this tab comes back to. */
const TAB = "gridwit.tab";

/** Equal for documents on which the same moves are legal. @param {Doc} doc */
const rulesOf = (doc) => questionOf({ ...doc, metric: "" });

export class Desk {
  shelf = new Shelf();
  /** Why the last text or file could not be opened. It stands in the answer's place until something else is done. */
  failure = "";
  /** Goes up whenever the user opens, edits or plays. */
  deeds = 0;
  /** @type {Partial<Record<Job, ModeName>>} */
  #modes;
  /** @type {Partial<Record<Job, Work>>} */
  #visited = {};

  /** @param {Doc[]} examples @param {() => void} redraw it must not draw before this has returned */
  constructor(examples, redraw) {
    this.examples = examples;
    this.redraw = redraw;
    const tab = ifAllowed(() => JSON.parse(sessionStorage.getItem(TAB) ?? ""));
    this.#modes = { ...tab?.modes };
    this.work =
      this.shelf.works.find(({ key }) => key === tab?.key) ??
      this.shelf.lastUsed() ??
      this.shelf.add(examples[0]);
    this.session = this.#newSession();
    this.#settle();
  }

  get doc() {
    return this.work.doc;
  }

  /** Each job keeps its own. @returns {ModeName} */
  get mode() {
    const { modes } = JOBS[this.doc.job];
    return (
      modes.find((mode) => mode === (this.#modes[this.doc.job] ?? "Play")) ??
      "Edit"
    );
  }

  set mode(mode) {
    this.#modes[this.doc.job] = mode;
    this.#settle();
  }

  /** @param {Doc} doc */
  isExample(doc) {
    return this.examples.some((example) => isSame(example, doc));
  }

  /** @param {Work} work */
  open(work) {
    const isOther = work !== this.work;
    this.work = work;
    if (isOther) this.#renewSession();
    this.shelf.refresh(work);
    this.#keep();
  }

  /** @param {Job} job */
  visit(job) {
    const [last, [example]] = [
      this.#visited[job],
      this.examples.filter((doc) => doc.job === job),
    ];
    this.open(
      this.shelf.works.find(({ key }) => key === last?.key) ??
        this.shelf.lastUsed(job) ??
        this.shelf.add(example),
    );
  }

  /** @param {Work} work */
  remove(work) {
    this.shelf.remove(work);
    if (work === this.work) this.visit(work.doc.job);
    this.redraw();
  }

  /**
   * @param {Pick<Contents, "doc"> & Partial<Contents>} edited
   * @param {boolean} [amends] whether it takes the last edit's place, as within a stroke
   * @returns {boolean} whether anything changed
   */
  edit(edited, amends = false) {
    const { work, doc } = this;
    if (isSame(edited.doc, doc)) return false;
    if (!amends) work.past.push(work.contents);
    work.future = [];
    const before = work.past[work.past.length - 1];
    const isRedrawn =
      String([edited.doc.rows, edited.doc.goal, edited.doc.gates]) !==
      String([before.doc.rows, before.doc.goal, before.doc.gates]);
    const isMisnamed =
      isRedrawn &&
      this.examples.some(({ title }) => title === edited.doc.title);
    const titled = isMisnamed
      ? { ...edited.doc, title: `${edited.doc.title} (edited)` }
      : edited.doc;
    this.#replace({
      ...before,
      ...edited,
      doc: titled,
      moves: rulesOf(titled) === rulesOf(before.doc) ? before.moves : [],
    });
    return true;
  }

  /** @param {"past" | "future"} from undoes an edit, or does it again */
  travel(from) {
    const contents = this.work[from].pop();
    if (!contents) return;
    this.work[from === "past" ? "future" : "past"].push(this.work.contents);
    this.#replace(contents);
  }

  /** @param {string} cause */
  fail(cause) {
    this.failure = cause;
    this.redraw();
  }

  /** @param {Contents} contents */
  #replace(contents) {
    const { work, doc } = this;
    const asCopy = work.isBorrowed || this.isExample(doc);
    const isNewGame =
      JSON.stringify(contents.moves) !== JSON.stringify(work.contents.moves);
    Object.assign(work, { contents, isBorrowed: false });
    if (isNewGame || questionOf(contents.doc) !== questionOf(doc))
      this.#renewSession();
    this.#keep(asCopy);
  }

  #newSession() {
    const { work } = this;
    return new Session(work.doc, work.contents.moves, this.redraw, (moves) => {
      work.contents = { ...work.contents, moves };
      this.#keep();
    });
  }

  #renewSession() {
    this.session.close();
    this.session = this.#newSession();
  }

  /** @param {boolean} [asCopy] */
  #keep(asCopy) {
    this.shelf.save(this.work, asCopy);
    this.deeds += 1;
    this.#settle();
  }

  #settle() {
    this.#visited[this.doc.job] = this.work;
    this.failure = "";
    ifAllowed(() =>
      sessionStorage.setItem(
        TAB,
        JSON.stringify({ key: this.work.key, modes: this.#modes }),
      ),
    );
    this.redraw();
  }
}
