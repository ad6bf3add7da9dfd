// The shelf: the user's puzzles, each with its game, in the browser's storage.
//
// All tabs of a site share that storage, and none may destroy another's work. So
// each item has a key of its own, and remembers its record as this tab last read
// or wrote it. If the stored record has other contents when the item is next
// saved, another tab has changed it. This tab then saves under a new key, and
// both versions stay on the shelf. (This is optimistic concurrency control.)
//
// Two stored formats are read, and tests/stored/ has a sample of each:
//
// - Shelf, version 1, which is also written. Each key begins with
//   "gridwit.shelf.", and its record is the JSON {version, link, moves, spare, time}.
// - Saved edits, version 1. The keys "gridwit.<job>" and "gridwit.last" each hold
//   one puzzle as a link. These are moved onto the shelf when the page loads.

/** @import { UncroppedGrids } from "./edits.js" */
/** @import { Job } from "./jobs.js" */
/** @import { Move } from "./protocol.js" */
/** @import { Puzzle } from "./puzzle.js" */

/**
 * All that is stored of an item, and all that an undo brings back. A snapshot is
 * never changed, only replaced.
 * @typedef {object} Snapshot
 * @property {Puzzle} puzzle
 * @property {Move[]} moves the moves of its game
 * @property {UncroppedGrids} uncropped stored under the name `spare`
 */

import { JOBS } from "./jobs.js";
import { fromFragment, toFragment } from "./link.js";
import { isSamePuzzle } from "./puzzle.js";
import {
  readStored,
  removeStored,
  storedKeys,
  writeStored,
} from "./storage.js";

const KEY_PREFIX = "gridwit.shelf.";
const FORMAT_VERSION = 1;

let lastTimestamp = 0;

/** The time in milliseconds, raised where needed so that no two calls tie. */
function nextTimestamp() {
  lastTimestamp = Math.max(lastTimestamp + 1, Date.now());
  return lastTimestamp;
}

/** Keys sort by age. The random part keeps two tabs from making the same one. */
function newKey() {
  const randomPart = Math.random().toString(36).slice(2);
  return `${KEY_PREFIX}${nextTimestamp()}.${randomPart}`;
}

/** @param {ShelfItem} item */
function encodeRecord({ snapshot, lastUsedAt }) {
  return JSON.stringify({
    version: FORMAT_VERSION,
    link: toFragment(snapshot.puzzle),
    moves: snapshot.moves,
    spare: snapshot.uncropped,
    time: lastUsedAt,
  });
}

/**
 * @param {string | undefined} record
 * @returns {{snapshot: Snapshot, lastUsedAt: number} | undefined} nothing if the
 *   record is missing, damaged, or of another version
 */
function decodeRecord(record) {
  try {
    const { version, link, moves, spare, time } = JSON.parse(record ?? "");
    if (version !== FORMAT_VERSION) {
      return undefined;
    }
    const snapshot = {
      puzzle: fromFragment(link),
      moves: [...moves],
      uncropped: { ...spare },
    };
    return { snapshot, lastUsedAt: Number(time) };
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key a key of the saved edits' format
 * @returns {Puzzle | undefined} nothing if it is missing or damaged
 */
function readSavedEdit(key) {
  try {
    return fromFragment(readStored(key) ?? "");
  } catch {
    return undefined;
  }
}

/** One puzzle on the shelf, with the history of its edits in this browser tab. */
export class ShelfItem {
  /** Its key in the storage. It gets a new one when it is saved as a copy. */
  key = newKey();

  /** When it was last opened or changed. */
  lastUsedAt = 0;

  /**
   * Its record, as this tab last read or wrote it.
   * @type {string | undefined}
   */
  knownRecord;

  /**
   * Whether the next edit must leave the original on the shelf. It is set when a
   * puzzle that is already there comes in again, say by a link. The user then
   * takes it for a new one, and does not mean to change the old one.
   */
  copyOnEdit = false;

  /** @type {Snapshot[]} */
  undoStack = [];

  /** @type {Snapshot[]} */
  redoStack = [];

  /** @param {Snapshot} snapshot */
  constructor(snapshot) {
    this.snapshot = snapshot;
  }

  get puzzle() {
    return this.snapshot.puzzle;
  }
}

export class Shelf {
  /** @type {Map<string, ShelfItem>} */
  #itemsByKey = new Map();

  /**
   * The records that the browser refused to store, by key. They last only while
   * the page is open.
   * @type {Map<string, string>}
   */
  #unsavedRecords = new Map();

  constructor() {
    this.reload();
    this.#migrateSavedEdits();
  }

  get hasUnsavedItems() {
    return this.#unsavedRecords.size > 0;
  }

  /** All items, the newest first. */
  get items() {
    const items = [...this.#itemsByKey.values()];
    return items.sort((first, second) => (first.key < second.key ? 1 : -1));
  }

  /** @param {string | undefined} key */
  find(key) {
    return key === undefined ? undefined : this.#itemsByKey.get(key);
  }

  /**
   * The item that was opened or changed last.
   * @param {Job} [job] looks only among this job's items
   * @returns {ShelfItem | undefined}
   */
  lastUsed(job) {
    const items = this.items.filter(
      (item) => job === undefined || item.puzzle.job === job,
    );
    return items.sort(
      (first, second) => second.lastUsedAt - first.lastUsedAt,
    )[0];
  }

  /**
   * The item for a puzzle that comes from elsewhere. If the shelf has that puzzle
   * already, this is the existing item, with its game.
   * @param {Puzzle} puzzle
   */
  findOrAdd(puzzle) {
    const existing = this.items.find((item) =>
      isSamePuzzle(item.puzzle, puzzle),
    );
    if (existing) {
      existing.copyOnEdit = true;
      return existing;
    }
    const item = new ShelfItem({ puzzle, moves: [], uncropped: {} });
    this.save(item);
    return item;
  }

  /**
   * @param {ShelfItem} item
   * @param {{asCopy?: boolean}} [options] `asCopy` gives the item a new key, so
   *   that what was stored under its old key stays as an item of its own
   * @returns {boolean} whether the browser stored it
   */
  save(item, { asCopy = false } = {}) {
    const needsNewKey = asCopy || this.#wasChangedElsewhere(item);
    if (needsNewKey) {
      this.#itemsByKey.delete(item.key);
      item.key = newKey();
    }
    item.lastUsedAt = nextTimestamp();
    item.knownRecord = encodeRecord(item);
    this.#itemsByKey.set(item.key, item);

    const isStored = writeStored(item.key, item.knownRecord);
    if (isStored) {
      this.#unsavedRecords.delete(item.key);
    } else {
      this.#unsavedRecords.set(item.key, item.knownRecord);
    }
    if (needsNewKey) {
      // This makes an item of the record under the old key.
      this.reload({ except: item });
    }
    return isStored;
  }

  /**
   * Takes an item off the shelf. `save` puts it back.
   * @param {ShelfItem} item
   */
  remove(item) {
    this.#itemsByKey.delete(item.key);
    this.#unsavedRecords.delete(item.key);
    removeStored(item.key);
  }

  /**
   * Takes in what other tabs have added, changed and removed.
   * @param {{except?: ShelfItem}} [options] the open item, which must not change
   *   under the user's hands
   */
  reload({ except } = {}) {
    const keys = new Set([
      ...storedKeys().filter((key) => key.startsWith(KEY_PREFIX)),
      ...this.#unsavedRecords.keys(),
      ...this.#itemsByKey.keys(),
    ]);
    for (const key of keys) {
      const record = this.#readRecord(key);
      const item = this.#itemsByKey.get(key);
      if (!item || (item !== except && item.knownRecord !== record)) {
        this.#loadItem(key, record);
      }
    }
  }

  /** @param {string} key */
  #readRecord(key) {
    return this.#unsavedRecords.get(key) ?? readStored(key);
  }

  /**
   * Replaces the item under a key by what a record says.
   * @param {string} key
   * @param {string | undefined} record
   */
  #loadItem(key, record) {
    const decoded = decodeRecord(record);
    if (!decoded) {
      this.#itemsByKey.delete(key);
      return;
    }
    const item = new ShelfItem(decoded.snapshot);
    item.key = key;
    item.knownRecord = record;
    item.lastUsedAt = decoded.lastUsedAt;
    this.#itemsByKey.set(key, item);
  }

  /**
   * Whether another tab has changed the item's snapshot. One that has only opened
   * the item has changed its time, which does not count.
   * @param {ShelfItem} item
   */
  #wasChangedElsewhere(item) {
    const storedRecord = this.#readRecord(item.key);
    if (!storedRecord || storedRecord === item.knownRecord) {
      return false;
    }
    const stored = decodeRecord(storedRecord)?.snapshot;
    const known = decodeRecord(item.knownRecord)?.snapshot;
    return JSON.stringify(stored) !== JSON.stringify(known);
  }

  /** An old key is removed only once its puzzle is safely on the shelf. */
  #migrateSavedEdits() {
    // "last" comes last, so that its puzzle is the one used last, and is opened.
    for (const name of [...Object.keys(JOBS), "last"]) {
      const key = `gridwit.${name}`;
      const puzzle = readSavedEdit(key);
      if (puzzle && this.save(this.findOrAdd(puzzle))) {
        removeStored(key);
      }
    }
  }
}
