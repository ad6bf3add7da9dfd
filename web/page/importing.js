// Opens puzzles that come from outside: by a link, a file, a paste or a drop.

/** @import { Job } from "./jobs.js" */
/** @import { OpenedFile } from "./protocol.js" */
/** @import { Puzzle } from "./puzzle.js" */
/** @import { Store } from "./store.js" */

import { MAX_FILE_BYTES, readPuzzles } from "./api.js";
import { control, element, scrollBoardIntoView, setText } from "./dom.js";
import { TEXT_ENTRY_SELECTOR } from "./input.js";
import { fragmentInText, fromFragment } from "./link.js";
import { errorMessage } from "./task.js";
import { asSentence, quantity } from "./wording.js";

/**
 * Connects the controls, and opens the link in the address, if there is one.
 * @param {Store} store
 */
export function connectImporting(store) {
  element("open-text").onclick = () => importText(store, control("text").value);

  const fileInput = control("file");
  element("open").onclick = () => fileInput.click();
  fileInput.onchange = async () => {
    await importFiles(store, [...(fileInput.files ?? [])]);
    // Otherwise, choosing the same file again would not count as a change.
    fileInput.value = "";
  };

  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) {
      importFiles(store, [...event.dataTransfer.files]);
    } else {
      importText(store, event.dataTransfer?.getData("text"));
    }
  };

  document.onpaste = (event) => {
    const isIntoField =
      event.target instanceof Element &&
      event.target.matches(TEXT_ENTRY_SELECTOR);
    if (!isIntoField) {
      importText(store, event.clipboardData?.getData("text"));
    }
  };

  window.onhashchange = () => importLinkInAddress(store);
  importLinkInAddress(store);
}

/**
 * Puts puzzles on the shelf, and opens the first.
 * @param {Store} store
 * @param {Puzzle[]} puzzles
 */
export function addAndOpen(store, puzzles) {
  // The shelf lists the newest first, so they are added from the last to the first.
  const [first, ...others] = puzzles;
  for (const puzzle of others.reverse()) {
    store.shelf.findOrAdd(puzzle);
  }
  store.open(store.shelf.findOrAdd(first));
  scrollBoardIntoView();
}

/** @param {Store} store */
function importLinkInAddress(store) {
  try {
    if (location.hash) {
      store.open(store.shelf.findOrAdd(fromFragment(location.hash)));
    }
  } catch (error) {
    store.setImportError(errorMessage(error));
  }
  // With the link still in the address, a reload would open it over later edits.
  history.replaceState(null, "", location.pathname + location.search);
}

/**
 * @param {Store} store
 * @param {File[]} files
 */
async function importFiles(store, files) {
  for (const file of files) {
    await importFile(store, file, `The file ${file.name}`);
  }
}

/**
 * A refusal usually says how to mend the text, so a refused text is put into the
 * text box, where it can be edited.
 * @param {Store} store
 * @param {string} [text]
 */
async function importText(store, text = "") {
  const wasOpened = await importFile(store, new Blob([text]), "That text");
  if (wasOpened || text.trim() === "" || text.length > MAX_FILE_BYTES) {
    return;
  }
  control("text").value = text;
  store.setImportError(
    `${store.importError} You can edit it in the text box, under “In and out”.`,
  );
}

/**
 * @param {Store} store
 * @param {Blob} file
 * @param {string} description what an error calls it, at the start of a sentence
 * @returns {Promise<boolean>} whether a puzzle was opened
 */
async function importFile(store, file, description) {
  setText("opened", "");
  try {
    const opened = await readLinkOrPuzzles(store.puzzle.job, file);
    addAndOpen(store, opened.docs);
    setText("opened", describeOpenedFile(opened), {
      isError: opened.faults.length > 0,
    });
    return true;
  } catch (error) {
    store.setImportError(
      `${description} could not be opened. ${asSentence(errorMessage(error))}`,
    );
    return false;
  }
}

/**
 * @param {Job} job the job to try first
 * @param {Blob} file
 * @returns {Promise<OpenedFile>} it has at least one puzzle, or else this throws
 */
async function readLinkOrPuzzles(job, file) {
  if (file.size > MAX_FILE_BYTES) {
    throw new Error("the playground takes up to 1 MiB");
  }
  const fragment = fragmentInText(await file.text());
  if (fragment) {
    return { docs: [fromFragment(fragment)], faults: [], notes: [] };
  }
  const opened = await readPuzzles(job, file);
  if (opened.docs.length === 0) {
    const messages = [opened.faults[0], ...opened.notes];
    throw new Error(messages.map(asSentence).join(" "));
  }
  return opened;
}

/** @param {OpenedFile} opened */
function describeOpenedFile({ docs: puzzles, faults, notes }) {
  const messages = [];
  if (puzzles.length > 1) {
    messages.push(
      `${puzzles.length} puzzles are on your shelf, and one is open`,
    );
  }
  if (faults.length > 0) {
    messages.push(
      `${quantity(faults.length, "puzzles")} could not be read: ${faults[0]}`,
    );
  }
  messages.push(...notes);
  return messages.map(asSentence).join(" ");
}
