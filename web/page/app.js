// Ties the page together. All that it shows is drawn from the desk, by `render`.

/** @import { View } from "./board.js" */
/** @import { Cell, Doc, Job } from "./document.js" */
/** @import { Mode } from "./mode.js" */

import { showAnswer } from "./answer.js";
import { examples } from "./api.js";
import { draw } from "./board.js";
import { Desk } from "./desk.js";
import { gatesOf, gridOf } from "./document.js";
import { Editor } from "./editor.js";
import { offerExchange } from "./exchange.js";
import { blocksOf, cellOf } from "./grid.js";
import { listen } from "./input.js";
import { JOBS, thingsOf } from "./jobs.js";
import { Library, nameOf } from "./library.js";
import { method } from "./method.js";
import {
  button,
  control,
  element,
  fill,
  isStale,
  list,
  made,
  press,
  say,
  show,
} from "./page.js";
import { Player } from "./player.js";
import { solution } from "./solution.js";
import { Stepper } from "./stepper.js";
import { Task } from "./task.js";
import { Zoom } from "./zoom.js";

/** @type {Doc[]} */
const gallery = await new Promise((resolve) => {
  const task = new Task(examples, () =>
    task.value ? resolve(task.value) : say("loading", task.message, true),
  );
});

let isDue = false;

function redraw() {
  if (!isDue) queueMicrotask(() => ((isDue = false), render()));
  isDue = true;
}

const desk = new Desk(gallery, redraw);
const [library, zoom] = [new Library(desk), new Zoom(redraw)];
const modes = {
  Edit: new Editor(desk),
  Play: new Player(desk),
  Solution: new Stepper(desk, (session) => session.answer, solution, true),
  "How it works": new Stepper(
    desk,
    (session) => session.explanation,
    method,
    false,
  ),
};

/** @param {string} id @param {View} view */
function drawOn(id, view) {
  if (isStale(element(id), view)) draw(element(id), view);
}

/** @param {Doc} doc @param {string | undefined} car */
function showOptions(doc, car) {
  const isSlide = doc.job === "slide";
  show({
    "piece-option": doc.job === "route",
    "metric-option": isSlide,
    "rush-option": isSlide,
    "car-option": isSlide && doc.rush,
    "exit-option": isSlide && doc.rush,
    "modulus-option": thingsOf(doc) !== "",
    "covers-option": doc.job === "cycles",
    options: doc.job !== "cave",
  });
  fill("piece", doc.piece);
  fill("metric", doc.metric === "moves" ? "" : doc.metric);
  fill("exit", doc.exit === "right" ? "" : (doc.exit ?? ""));
  fill("modulus", doc.modulus);
  control("rush").checked = doc.rush;
  control("covers").checked = Boolean(doc.covers);
  const cars = isSlide && doc.rush ? blocksOf(gridOf(doc)) : [];
  list("car", [cars, car], () => [
    new Option("", ""),
    ...cars.map((name) => new Option(name, name, false, name === car)),
  ]);
}

function render() {
  const { doc, session, mode: name } = desk;
  const [job, isSlide, goal] = [
    JOBS[doc.job],
    doc.job === "slide",
    gridOf(doc, "goal"),
  ];
  /** @type {Mode} */
  const mode = modes[name];
  Object.values(modes).forEach((other) => other !== mode && other.leave());
  const [view, exit] = [mode.view(), session.game?.state?.exit];
  const car = exit?.[0] ?? doc.car;
  show({
    "edit-tools": name === "Edit",
    "play-tools": name === "Play",
    "step-tools": mode instanceof Stepper,
    states:
      name === "How it works" && session.explanation.value?.sweep !== undefined,
    "goal-figure": isSlide && !doc.rush,
    maker: doc.job === "cave",
  });
  list("modes", job.modes, () =>
    job.modes.map((one) => button(one, () => (desk.mode = one))),
  );
  list("rules", doc.job, () => job.rules.map((rule) => made("li", "", rule)));
  press("jobs", doc.job);
  press("modes", name);
  say("title", nameOf(doc));
  say(
    "about",
    isSlide && doc.rush
      ? `Drive ${car ? `car ${car}` : "the red car"} to the exit.`
      : job.about,
  );
  say("keys", mode.keys);
  showOptions(doc, car);
  showAnswer(desk);
  library.show();

  const faulty = session.answer.value?.cell;
  const fault = (/** @type {number} */ part) =>
    faulty?.[0] === part ? /** @type {Cell} */ (faulty.slice(1)) : undefined;
  const common = {
    job: doc.job,
    gates: gatesOf(doc),
    named: doc.rush ? [car ?? ""] : goal.flat(),
  };
  drawOn("board", {
    ...common,
    grid: gridOf(doc),
    exit: exit ? [cellOf(exit[1]), exit[2]] : undefined,
    fault: fault(0),
    ...view,
  });
  if (isSlide)
    drawOn("goal", {
      ...common,
      grid: goal,
      fault: fault(1),
      cursor: name === "Edit" ? view.cursor : undefined,
    });
  zoom.show(gridOf(doc), view.cursor ?? view.way?.at(-1));
}

for (const job of /** @type {Job[]} */ (Object.keys(JOBS)))
  element("jobs").append(button(JOBS[job].label, () => desk.visit(job), job));
for (const option of ["piece", "metric", "modulus", "car", "exit"]) {
  element(option).onchange = () =>
    desk.edit({ doc: { ...desk.doc, [option]: control(option).value } });
}
for (const option of ["rush", "covers"]) {
  element(option).onchange = () =>
    desk.edit({ doc: { ...desk.doc, [option]: control(option).checked } });
}
element("stop").onclick = () => desk.session.stop();
element("resume").onclick = () => desk.session.resume();
element("dismiss").onclick = () => desk.fail("");
listen(() => modes[desk.mode]);
offerExchange(desk);
show({ loading: false, page: true });
