// Puzzles that come in, by link, text, file or the maker, and those that go out.

/** @import { Desk } from "./desk.js" */
/** @import { Doc } from "./document.js" */

import { LARGEST_FILE, make, picture, read, textOf } from "./api.js";
import { fromFragment, gridOf, toFragment } from "./document.js";
import { Errand } from "./errand.js";
import { TYPED_IN } from "./input.js";
import {
  button,
  control,
  counted,
  element,
  notify,
  say,
  sentence,
} from "./page.js";
import { describe } from "./task.js";

const LINK = /^\s*\S*(#v\d+\.[\w-]*)\s*$/;

/** In milliseconds: how long a browser gets to begin a download. */
const DOWNLOAD_WAIT = 60_000;

/** Puts puzzles on the shelf, and opens the first. @param {Desk} desk @param {Doc[]} docs */
function receive(desk, docs) {
  // The shelf shows the newest first.
  desk.open(
    docs.toReversed().map((doc) => desk.shelf.add(doc))[docs.length - 1],
  );
  element("stage").scrollIntoView({ block: "nearest" });
}

/** @param {Desk} desk @param {Blob} file @param {string} name what to call it in a message @returns {Promise<boolean>} whether it opened */
async function open(desk, file, name) {
  say("opened", "");
  try {
    if (file.size > LARGEST_FILE)
      throw new Error("the playground takes up to 1 MiB");
    const link = LINK.exec(await file.text())?.[1];
    const { docs, faults, notes } = link
      ? { docs: [fromFragment(link)], faults: [], notes: [] }
      : await read(desk.doc.job, file);
    if (docs.length === 0)
      throw new Error([faults[0], ...notes].map(sentence).join(" "));
    receive(desk, docs);
    const several =
      docs.length > 1
        ? [`${docs.length} puzzles are on your shelf, and one is open`]
        : [];
    const left =
      faults.length > 0
        ? [
            `${counted(faults.length, "puzzles")} could not be read: ${faults[0]}`,
          ]
        : [];
    const report = [...several, ...left, ...notes].map(sentence).join(" ");
    say("opened", report, faults.length > 0);
    return true;
  } catch (error) {
    desk.fail(`${name} could not be opened. ${sentence(describe(error))}`);
    return false;
  }
}

/** A refusal names an edit, so the text goes to where it can be edited. @param {Desk} desk @param {string} [text] */
async function openText(desk, text = "") {
  const isOpen = await open(desk, new Blob([text]), "That text");
  if (isOpen || text.trim() === "" || text.length > LARGEST_FILE) return;
  control("text").value = text;
  desk.fail(
    `${desk.failure} You can edit it in the text box, under “In and out”.`,
  );
}

/** Opens the link in the address, then takes it out, so that a reload keeps later edits. @param {Desk} desk */
function openLink(desk) {
  try {
    if (location.hash) desk.open(desk.shelf.add(fromFragment(location.hash)));
  } catch (error) {
    desk.fail(describe(error));
  }
  history.replaceState(null, "", location.pathname + location.search);
}

/** Only secure pages have a clipboard, and it may be refused. @param {string} text @param {string} notice */
async function copy(text, notice) {
  try {
    await navigator.clipboard.writeText(text);
    notify(notice);
  } catch {
    control("text").value = text;
    control("text").select();
    control("text").focus();
    notify("It is in the text box, to copy from there.");
  }
}

/** @param {Doc} doc @param {string} extension @param {Blob} file */
function download(doc, extension, file) {
  const href = URL.createObjectURL(
    new Blob([file], { type: "application/octet-stream" }),
  );
  Object.assign(document.createElement("a"), {
    href,
    download: `${doc.job}.${extension}`,
  }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_WAIT);
}

/** The core prints the text, so that fails while it cannot be reached. @param {Doc} doc @param {(text: string, doc: Doc) => unknown} deliver */
async function withText(doc, deliver) {
  try {
    deliver(await textOf(doc), doc);
  } catch (error) {
    notify(`${sentence(describe(error))} You can still copy a link.`);
  }
}

/** @param {Desk} desk */
function offerDownloads(desk) {
  const drawing = new Errand("drawing");
  element("downloads").append(
    button("Text", () =>
      withText(desk.doc, (text, doc) => download(doc, "txt", new Blob([text]))),
    ),
  );
  for (const format of ["svg", "png", "gif"]) {
    element("downloads").append(
      button(format.toUpperCase(), () => {
        const { doc, session, mode } = desk;
        const reply =
          (doc.job === "cave" &&
            mode === "How it works" &&
            session.explanation.value) ||
          session.answer.value;
        drawing.start(
          "Drawing…",
          (signal) => picture(format, doc, reply ?? {}, signal),
          (file) => {
            download(doc, format, file);
            return reply
              ? ""
              : "The picture has no solution, as none was known yet.";
          },
        );
      }),
    );
  }
}

/** @param {Desk} desk */
function offerMaker(desk) {
  const making = new Errand("making");
  element("make").onclick = () => {
    const [grid, { deeds }] = [gridOf(desk.doc), desk];
    const pushes = control("impossible").checked
      ? null
      : Math.min(
          999,
          Math.max(0, Math.round(control("pushes").valueAsNumber) || 0),
        );
    const order = {
      rows: grid.length,
      cols: grid[0].length,
      pushes,
      seed: Math.floor(Math.random() * 1e6),
    };
    making.start(
      "Making a map…",
      (signal) => make(order, signal),
      (doc) => {
        if (desk.deeds === deeds) {
          receive(desk, [doc]);
          return "";
        }
        // The user has gone on to something else.
        desk.shelf.add(doc);
        desk.redraw();
        notify("The new map is on your shelf.");
        return "The new map is on your shelf.";
      },
    );
  };
}

/** @param {Desk} desk */
export function offerExchange(desk) {
  offerDownloads(desk);
  offerMaker(desk);
  element("copy-text").onclick = () =>
    withText(desk.doc, (text) => copy(text, "Copied as text."));
  element("copy-link").onclick = () => {
    const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(
      location.hostname,
    );
    const advice = isLocal
      ? " Its address is this computer, so others must paste it into a playground."
      : "";
    copy(
      location.origin + location.pathname + toFragment(desk.doc),
      `Link copied.${advice}`,
    );
  };
  element("open-text").onclick = () => openText(desk, control("text").value);
  element("open").onclick = () => element("file").click();
  /** @param {File[]} files */
  const openFiles = async (files) => {
    for (const file of files) await open(desk, file, `The file ${file.name}`);
  };
  element("file").onchange = () =>
    openFiles([...(control("file").files ?? [])]).then(
      () => (control("file").value = ""),
    );
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length)
      openFiles([...event.dataTransfer.files]);
    else openText(desk, event.dataTransfer?.getData("text"));
  };
  document.onpaste = (event) => {
    if (!(event.target instanceof Element && event.target.matches(TYPED_IN)))
      openText(desk, event.clipboardData?.getData("text"));
  };
  window.onhashchange = () => openLink(desk);
  openLink(desk);
}
