// Ties the page together: the current puzzle, its answer, and the mode that has the board.

/** @import { Doc, Job } from "./document.js" */
/** @import { Reply } from "./api.js" */
/** @typedef {"Edit" | "Play" | "Solution"} Mode */

import { Solver, post } from "./api.js";
import { cellAt, draw } from "./board.js";
import { JOBS, fromFragment, gridOf, save, saved, toFragment, toText, unitOf } from "./document.js";
import { Editor } from "./editor.js";
import { button, control, describe, element, notify, press, say } from "./page.js";
import { Player } from "./player.js";
import { Replay, linksOf } from "./replay.js";

/** @type {Doc[]} */
const gallery = await (await fetch("api/gallery")).json();
const solver = new Solver();
const editor = new Editor(saved("last") ?? gallery[0], changed, redraw);
const player = new Player(editor.doc, redraw);
const replay = new Replay(redraw);
const modes = { Edit: editor, Play: player, Solution: replay };
/** @type {Mode} */
let mode = "Play";
/** @type {Reply} */
let reply = { status: "running" };
/** @type {Job | undefined} */
let shownJob;

const isCounting = () => editor.doc.job === "dominoes" || editor.doc.job === "cycles";

/** @param {Mode} next */
function enter(next) {
  player.stop();
  replay.stop();
  mode = next === "Play" && isCounting() ? "Edit" : next;
  if (mode === "Play") player.start(editor.doc);
  if (mode === "Solution") replay.start(editor.doc, reply);
  redraw();
}

/** @param {Doc} doc */
function changed(doc) {
  if (!save(doc)) notify("This browser will not save your edits. Copy a link to keep them.");
  if (doc.job !== shownJob) {
    shownJob = doc.job;
    const examples = gallery.filter(({ job }) => job === doc.job);
    element("gallery").replaceChildren(...examples.map((example) => button(example.title, () => editor.set(example))));
  }
  for (const option of /** @type {const} */ (["piece", "metric", "modulus"])) control(option).value = doc[option];
  control("rush").checked = doc.rush;
  reply = { status: "running" };
  solver.solve(doc, (heard) => {
    reply = heard;
    if (mode === "Solution" && heard.status !== "running") enter(mode);
    else redraw();
  });
  enter(mode);
}

function showAnswer() {
  const { status, cost, count, lower_bound: lower, upper_bound: upper, fraction, seconds = 0, limit, message } = reply;
  const { doc } = editor;
  const known = [lower && `at least ${lower}`, upper && `at most ${upper}`, fraction && `${Math.floor(100 * fraction)}% done`];
  const bounds = known.filter(Boolean).map((text) => `, ${text}`).join("");
  const things = `${doc.job === "cycles" ? "Cycles" : "Tilings"}${doc.modulus.trim() ? ` modulo ${doc.modulus}` : ", exactly"}.`;
  const [answer, detail] = {
    running: ["…", `Solving for ${seconds.toFixed(1)} s${bounds}`],
    solved: [count ?? String(cost), count ? things : `The fewest ${unitOf(doc)}, proven.`],
    impossible: ["X", "Impossible, proven."],
    unknown: ["?", `Unknown${bounds}. ${limit ? `The playground's ${limit} limit was reached.` : "Stopped."}`],
    error: ["!", message?.replace(/^./, (first) => first.toUpperCase()) ?? ""],
  }[status];
  say("answer", answer, status === "error");
  say("detail", detail, status === "error");
  element("answer").classList.toggle("long", answer.length > 10);
}

function redraw() {
  const { doc } = editor;
  const [isSlide, goal] = [doc.job === "slide", gridOf(doc, "goal")];
  const shown = {
    "edit-tools": mode === "Edit", "play-tools": mode === "Play", "solution-tools": mode === "Solution",
    "goal-figure": isSlide && !doc.rush, "piece-option": doc.job === "route", "metric-option": isSlide, "rush-option": isSlide,
    "modulus-option": isCounting(), "mode-Play": !isCounting(), maker: doc.job === "cave", stop: reply.status === "running" && Boolean(reply.seconds),
  };
  Object.entries(shown).forEach(([id, isShown]) => (element(id).hidden = !isShown));
  press("jobs", doc.job);
  press("modes", mode);
  press("gallery", doc.title);
  say("title", doc.title || "Your puzzle");
  const car = reply.car ?? (doc.car || "A");
  say("about", doc.rush ? `Drive car ${car} to the right edge.` : JOBS[doc.job].about);
  say("keys", modes[mode].keys);
  showAnswer();
  const common = { job: doc.job, named: doc.rush ? [car] : goal.flat() };
  const view = mode === "Play" ? player.view(reply) : modes[mode].view();
  const fault = (/** @type {number} */ grid) => (reply.cell?.[0] === grid ? /** @type {[number, number]} */ (reply.cell.slice(1)) : undefined);
  draw(element("board"), { ...common, grid: gridOf(doc), links: linksOf(doc, reply), fault: fault(0), ...view });
  if (isSlide) draw(element("goal"), { ...common, grid: goal, fault: fault(1), cursor: mode === "Edit" ? view.cursor : undefined });
}

/** Wraps an action so that its failure is told to the user. @template T @param {(argument: T) => Promise<unknown>} action */
const reported = (action) => (/** @type {T} */ argument) => action(argument).catch((error) => notify(describe(error)));

const load = reported(async (/** @type {Blob} */ file) => editor.set(await (await post(`read/${editor.doc.job}`, file)).json()));

/** Opens the link in the address, then takes it out, so that a reload keeps later edits. */
function openLink() {
  try {
    if (location.hash) editor.set(fromFragment(location.hash));
  } catch (error) {
    notify(describe(error));
  }
  history.replaceState(null, "", location.pathname);
}

/** @param {string} id @param {"rows" | "goal"} part */
function listenOn(id, part) {
  const svg = element(id);
  const tool = () => (mode === "Edit" ? editor : mode === "Play" && part === "rows" ? player : undefined);
  let lastCell = "";
  svg.onpointerdown = (event) => {
    svg.setPointerCapture(event.pointerId);
    lastCell = String(cellAt(svg, event));
    tool()?.press(cellAt(svg, event), part);
  };
  svg.onpointermove = (event) => {
    if (!svg.hasPointerCapture(event.pointerId) || lastCell === String(cellAt(svg, event))) return;
    lastCell = String(cellAt(svg, event));
    tool()?.drag(cellAt(svg, event), part);
  };
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {Element} */ (event.target);
  if (target.matches("input, select") || event.altKey) return;
  const key = event.key.toLowerCase();
  if (/^arrow(up|down|left|right)$/.test(key)) modes[mode].arrow(key["arrow".length]);
  else if ((key === " " || key === "enter") && !target.matches("button")) modes[mode].choose(target.id === "goal" ? "goal" : "rows");
  else if (key === "z" && mode !== "Solution") modes[mode].undo();
  else if (key === "h" && mode === "Play" && !event.ctrlKey && !event.metaKey) player.hint();
  else return;
  event.preventDefault();
}

for (const job of /** @type {Job[]} */ (Object.keys(JOBS))) {
  element("jobs").append(button(JOBS[job].label, () => editor.set(saved(job) ?? gallery.filter((doc) => doc.job === job)[0]), job));
}
for (const name of /** @type {Mode[]} */ (Object.keys(modes))) {
  const choose = () => {
    enter(name);
    element("board").focus({ preventScroll: true });
  };
  element("modes").append(Object.assign(button(name, choose), { id: `mode-${name}` }));
}
for (const format of ["svg", "png", "gif"]) {
  const download = reported(async () => {
    const href = URL.createObjectURL(await (await post(`draw/${format}`, editor.doc)).blob());
    Object.assign(document.createElement("a"), { href, download: `${editor.doc.job}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  element("downloads").append(button(format.toUpperCase(), () => download(undefined)));
}
for (const option of ["piece", "metric", "modulus"]) {
  element(option).onchange = () => editor.set({ ...editor.doc, [option]: control(option).value });
}
element("rush").onchange = () => editor.set({ ...editor.doc, rush: control("rush").checked });
element("stop").onclick = () => {
  solver.stop();
  player.stop();
  reply = { ...reply, status: "unknown" };
  redraw();
};
element("make").onclick = reported(async () => {
  const [rows, cols] = [editor.doc.rows.length, editor.doc.rows[0].length];
  const pushes = control("impossible").checked ? null : Math.max(0, Math.round(control("pushes").valueAsNumber) || 0);
  notify("Making a map…");
  editor.set(await (await post("make", { rows, cols, pushes, seed: Math.floor(Math.random() * 1e6) })).json());
  notify("");
});
element("copy-text").onclick = reported(() => navigator.clipboard.writeText(toText(editor.doc)).then(() => notify("Copied as text.")));
element("copy-link").onclick = reported(() => navigator.clipboard.writeText(`${location.origin}/${toFragment(editor.doc)}`).then(() => notify("Link copied.")));
element("open").onclick = () => element("file").click();
element("file").onchange = () => [...(control("file").files ?? [])].forEach((file) => load(file).then(() => (control("file").value = "")));
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  load(event.dataTransfer?.files[0] ?? new Blob([event.dataTransfer?.getData("text") ?? ""]));
};
document.onpaste = (event) => {
  if (!(event.target instanceof HTMLInputElement)) load(new Blob([event.clipboardData?.getData("text") ?? ""]));
};
document.onkeydown = onKey;
window.onhashchange = openLink;
listenOn("board", "rows");
listenOn("goal", "goal");
changed(editor.doc);
openLink();
