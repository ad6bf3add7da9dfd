// Copies the open puzzle as a link or as text, and downloads it as text or as a
// picture.

/** @import { Puzzle } from "./puzzle.js" */
/** @import { Store } from "./store.js" */

import { drawPicture, puzzleAsText } from "./api.js";
import { control, createButton, element, showNotice } from "./dom.js";
import { toFragment } from "./link.js";
import { TaskStatusLine } from "./task-status.js";
import { errorMessage } from "./task.js";
import { asSentence } from "./wording.js";

const PICTURE_FORMATS = ["svg", "png", "gif"];
const LOOPBACK_HOSTS = ["127.0.0.1", "localhost", "[::1]"];

/**
 * A browser does not say when it has begun a download, so the file's address is
 * kept alive for a generous time before its memory is freed.
 */
const DOWNLOAD_URL_LIFETIME_MS = 60_000;

/** @param {Store} store */
export function connectExporting(store) {
  element("copy-link").onclick = () => copyLink(store.puzzle);
  element("copy-text").onclick = () => copyText(store.puzzle);

  const downloads = element("downloads");
  downloads.append(createButton("Text", () => downloadText(store.puzzle)));
  const statusLine = new TaskStatusLine("drawing", "stop-drawing");
  for (const format of PICTURE_FORMATS) {
    const download = () => downloadPicture(store, format, statusLine);
    downloads.append(createButton(format.toUpperCase(), download));
  }
}

/** @param {Puzzle} puzzle */
function copyLink(puzzle) {
  let notice = "Link copied.";
  if (LOOPBACK_HOSTS.includes(location.hostname)) {
    notice +=
      " Its address is this computer, so others must paste it into a playground.";
  }
  copyToClipboard(
    location.origin + location.pathname + toFragment(puzzle),
    notice,
  );
}

/** @param {Puzzle} puzzle */
async function copyText(puzzle) {
  const text = await fetchTextOrSayWhyNot(puzzle);
  if (text !== undefined) {
    await copyToClipboard(text, "Copied as text.");
  }
}

/** @param {Puzzle} puzzle */
async function downloadText(puzzle) {
  const text = await fetchTextOrSayWhyNot(puzzle);
  if (text !== undefined) {
    saveFile(`${puzzle.job}.txt`, text);
  }
}

/**
 * The back end writes the text, so this fails while it cannot be reached.
 * @param {Puzzle} puzzle
 */
async function fetchTextOrSayWhyNot(puzzle) {
  try {
    return await puzzleAsText(puzzle);
  } catch (error) {
    showNotice(`${asSentence(errorMessage(error))} You can still copy a link.`);
    return undefined;
  }
}

/**
 * @param {Store} store
 * @param {string} format
 * @param {TaskStatusLine} statusLine
 */
function downloadPicture(store, format, statusLine) {
  const { puzzle } = store;
  const reply = replyToDraw(store);
  statusLine.start(
    "Drawing…",
    (signal) => drawPicture(format, puzzle, reply ?? {}, signal),
    (picture) => {
      saveFile(`${puzzle.job}.${format}`, picture);
      return reply ? "" : "The picture has no solution, as none was known yet.";
    },
  );
}

/**
 * A picture shows the answer, or in a cave's "How it works" the core.
 * @param {Store} store
 */
function replyToDraw({ puzzle, session, mode }) {
  if (puzzle.job === "cave" && mode === "How it works") {
    return session.explanation().value ?? session.answer.value;
  }
  return session.answer.value;
}

/**
 * Only secure pages have a clipboard, and the browser may refuse it even then. In
 * that case the text is selected in the text box.
 * @param {string} text
 * @param {string} notice what to say if it was copied
 */
async function copyToClipboard(text, notice) {
  try {
    await navigator.clipboard.writeText(text);
    showNotice(notice);
  } catch {
    const textBox = control("text");
    textBox.value = text;
    textBox.select();
    textBox.focus();
    showNotice("It is in the text box, to copy from there.");
  }
}

/**
 * @param {string} name
 * @param {Blob | string} contents
 */
function saveFile(name, contents) {
  const url = URL.createObjectURL(
    new Blob([contents], { type: "application/octet-stream" }),
  );
  const anchor = document.createElement("a");
  anchor.href = url;
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_URL_LIFETIME_MS);
}
