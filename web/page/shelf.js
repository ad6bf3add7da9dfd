// The user's puzzles, each with its game, in the browser's storage. Each has a key of its own, and a tab never writes
// over what another tab has changed: it goes on with a copy.

/** @import { Move } from "./api.js" */
/** @import { Doc, Job } from "./document.js" */
/** @import { Spare } from "./drawing.js" */
/**
 * @typedef {object} Contents
 * @property {Doc} doc
 * @property {Move[]} moves of its game
 * @property {Spare} spare
 */

import { fromFragment, isSame, toFragment } from "./document.js";
import { JOBS } from "./jobs.js";

const PREFIX = "gridwit.shelf.";
const VERSION = 1;

let lastTime = 0;
const now = () => (lastTime = Math.max(lastTime + 1, Date.now()));

/** Keys sort by age. */
const newKey = () => `${PREFIX}${now()}.${Math.random().toString(36).slice(2)}`;

/** A browser may refuse any use of its storage. @template T @param {() => T} use */
export function ifAllowed(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {Contents} contents */
const encoded = ({ doc, moves, spare }) => ({
  version: VERSION,
  link: toFragment(doc),
  moves,
  spare,
});

/** Nothing, for what is damaged or from a newer version. @param {string | null | undefined} record */
const decoded = (record) =>
  ifAllowed(() => {
    const { version, link, moves, spare, time } = JSON.parse(record ?? "");
    return version === VERSION
      ? {
          contents: {
            doc: fromFragment(link),
            moves: [...moves],
            spare: { ...spare },
          },
          time: Number(time),
        }
      : undefined;
  });

/** One puzzle, with the history of its edits in this tab. */
export class Work {
  key = newKey();
  /** When it was last opened or changed. */
  time = 0;
  /** Its record, as this tab last saw it. @type {string | undefined} */
  record;
  /** Whether an edit must leave the original on the shelf. */
  isBorrowed = false;
  /** @type {Contents[]} */
  past = [];
  /** @type {Contents[]} */
  future = [];

  /** @param {Contents} contents */
  constructor(contents) {
    this.contents = contents;
  }

  get doc() {
    return this.contents.doc;
  }
}

export class Shelf {
  /** @type {Map<string, Work>} */
  #works = new Map();
  /** Records that the browser would not take. @type {Map<string, string>} */
  #unsaved = new Map();

  constructor() {
    this.refresh();
    // Release 0.1 kept each job's last puzzle as a link.
    for (const key of [...Object.keys(JOBS), "last"].map(
      (name) => `gridwit.${name}`,
    )) {
      const doc = ifAllowed(() =>
        fromFragment(localStorage.getItem(key) ?? ""),
      );
      if (doc && this.save(this.add(doc))) localStorage.removeItem(key);
    }
  }

  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  /** The newest first. */
  get works() {
    return [...this.#works.values()].sort((a, b) => (a.key < b.key ? 1 : -1));
  }

  /** @param {Job} [job] @returns {Work | undefined} */
  lastUsed(job) {
    return this.works
      .filter(({ doc }) => doc.job === (job ?? doc.job))
      .sort((a, b) => b.time - a.time)[0];
  }

  /** @param {string} key */
  #read(key) {
    return this.#unsaved.get(key) ?? ifAllowed(() => localStorage.getItem(key));
  }

  /** Takes in what other tabs have saved, except over the work that is open here. @param {Work} [open] */
  refresh(open) {
    const stored = (ifAllowed(() => Object.keys(localStorage)) ?? []).filter(
      (key) => key.startsWith(PREFIX),
    );
    for (const key of new Set([
      ...stored,
      ...this.#unsaved.keys(),
      ...this.#works.keys(),
    ])) {
      const [record, known] = [
        this.#read(key) ?? undefined,
        this.#works.get(key),
      ];
      if (known && (known === open || known.record === record)) continue;
      const found = decoded(record);
      if (found)
        this.#works.set(
          key,
          Object.assign(new Work(found.contents), {
            key,
            record,
            time: found.time,
          }),
        );
      else this.#works.delete(key);
    }
  }

  /** The work for a puzzle from elsewhere. If the shelf has it already, that is the one, with its game. @param {Doc} doc */
  add(doc) {
    const known = this.works.find((work) => isSame(work.doc, doc));
    if (known) return Object.assign(known, { isBorrowed: true });
    const work = new Work({ doc, moves: [], spare: {} });
    this.save(work);
    return work;
  }

  /** @param {Work} work @param {boolean} [asCopy] @returns {boolean} whether the browser took it */
  save(work, asCopy = false) {
    const text = (/** @type {string | null | undefined} */ record) =>
      JSON.stringify(decoded(record)?.contents);
    const stored = this.#read(work.key);
    const mustMove =
      asCopy ||
      (Boolean(stored) &&
        stored !== work.record &&
        text(stored) !== text(work.record));
    if (mustMove) {
      this.#works.delete(work.key);
      work.key = newKey();
    }
    work.time = now();
    const record = (work.record = JSON.stringify({
      ...encoded(work.contents),
      time: work.time,
    }));
    this.#works.set(work.key, work);
    const isSaved =
      ifAllowed(() => (localStorage.setItem(work.key, record), true)) ?? false;
    if (isSaved) this.#unsaved.delete(work.key);
    else this.#unsaved.set(work.key, record);
    if (mustMove) this.refresh(work);
    return isSaved;
  }

  /** `save` puts it back. @param {Work} work */
  remove(work) {
    this.#works.delete(work.key);
    this.#unsaved.delete(work.key);
    ifAllowed(() => localStorage.removeItem(work.key));
  }
}
