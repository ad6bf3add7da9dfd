// The browser's storage. A browser may refuse any use of it, because it is full
// or because the user forbids it, so nothing here throws.

/** @import { Job, ModeName } from "./jobs.js" */

/**
 * What a reload of this browser tab comes back to.
 * @typedef {object} TabState
 * @property {string} key the key of the open item on the shelf
 * @property {Partial<Record<Job, ModeName>>} modes the mode chosen for each job
 */

const TAB_STATE_KEY = "gridwit.tab";

/**
 * Returns what the action returns, or `undefined` if it throws.
 * @template T
 * @param {() => T} action
 */
function ignoringErrors(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** The keys of the lasting storage, which all tabs of this site share. */
export function storedKeys() {
  return ignoringErrors(() => Object.keys(localStorage)) ?? [];
}

/** @param {string} key */
export function readStored(key) {
  return ignoringErrors(() => localStorage.getItem(key)) ?? undefined;
}

/**
 * @param {string} key
 * @param {string} text
 * @returns {boolean} whether the browser stored it
 */
export function writeStored(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key */
export function removeStored(key) {
  ignoringErrors(() => localStorage.removeItem(key));
}

/** @returns {TabState | undefined} */
export function loadTabState() {
  return ignoringErrors(() =>
    JSON.parse(sessionStorage.getItem(TAB_STATE_KEY) ?? ""),
  );
}

/** @param {TabState} state */
export function saveTabState(state) {
  ignoringErrors(() =>
    sessionStorage.setItem(TAB_STATE_KEY, JSON.stringify(state)),
  );
}
