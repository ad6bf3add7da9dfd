// A mode that shows a sequence of frames, with buttons and a slider to step
// through them. Solution and "How it works" are both of this kind.

/** @import { BoardView } from "./board.js" */
/** @import { Direction } from "./grid.js" */
/** @import { Reply } from "./protocol.js" */
/** @import { SolverSession } from "./session.js" */
/** @import { Store } from "./store.js" */
/** @import { CancellableTask } from "./task.js" */

/**
 * What one step adds to the board, and the text below it.
 * @typedef {Partial<BoardView> & {caption: string}} Frame
 */

/**
 * @typedef {object} FrameSequence
 * @property {number} lastStep the steps go from 0 to this
 * @property {(step: number) => Frame} frameAt
 */

/**
 * @typedef {object} StepModeOptions
 * @property {(session: SolverSession) => CancellableTask<Reply>} searchOf gives
 *   the search whose reply the mode shows
 * @property {(session: SolverSession, reply: Reply) => FrameSequence} framesOf
 * @property {boolean} autoplay whether new frames run without being asked to
 */

import { control, element, setText, setVisible } from "./dom.js";
import { Mode } from "./mode.js";
import { asSentence } from "./wording.js";

/**
 * A run of all steps aims at this duration. But a step of a long sequence must
 * stay long enough to be seen, and a short sequence must not drag.
 */
const RUN_DURATION_MS = 8000;
const MIN_STEP_MS = 30;
const MAX_STEP_MS = 300;

/**
 * The caption while there are no frames.
 * @param {CancellableTask<Reply>} search
 */
function describeMissingFrames(search) {
  if (search.status === "running") {
    return "Working it out…";
  }
  if (search.status === "stopped") {
    return "Stopped.";
  }
  return asSentence(search.value?.message ?? search.error);
}

export class StepMode extends Mode {
  #options;

  /**
   * The reply that the frames were made from.
   * @type {Reply | undefined}
   */
  #reply;

  /** @type {FrameSequence | undefined} */
  #frames;

  #step = 0;

  /** The interval timer while the frames run, and otherwise 0. */
  #runTimer = 0;

  /**
   * @param {Store} store
   * @param {StepModeOptions} options
   */
  constructor(store, options) {
    super(store);
    this.#options = options;
  }

  get instructions() {
    return "Left and right arrow keys step, Space runs or pauses.";
  }

  get #lastStep() {
    return this.#frames?.lastStep ?? 0;
  }

  /** @returns {Partial<BoardView>} */
  render() {
    const search = this.#options.searchOf(this.store.session);
    if (search.value !== this.#reply) {
      this.#loadFrames(search.value);
    }
    this.#renderControls();
    if (!this.#frames) {
      setText("caption", describeMissingFrames(search));
      return {};
    }
    const { caption, ...view } = this.#frames.frameAt(this.#step);
    setText("caption", caption);
    return view;
  }

  deactivate() {
    this.#stopTimer();
  }

  /** @param {Direction} direction */
  onArrowKey(direction) {
    const isForward = direction === "r" || direction === "d";
    this.#pauseAt(this.#step + (isForward ? 1 : -1));
  }

  onActionKey() {
    this.#runOrPause();
  }

  #renderControls() {
    // The modes of this kind share one set of controls, so the active one claims it.
    const slider = control("scrub");
    slider.oninput = () => this.#pauseAt(slider.valueAsNumber);
    element("back").onclick = () => this.#pauseAt(this.#step - 1);
    element("forward").onclick = () => this.#pauseAt(this.#step + 1);
    element("run").onclick = () => this.#runOrPause();

    slider.max = String(this.#lastStep);
    slider.value = String(this.#step);
    setVisible("steps", this.#lastStep > 0);
    setText("step", `${this.#step} of ${this.#lastStep}`);
    setText("run", this.#runTimer ? "Pause" : "Run");
  }

  /** @param {Reply | undefined} reply */
  #loadFrames(reply) {
    this.#stopTimer();
    this.#reply = reply;
    this.#frames = undefined;
    this.#step = 0;
    if (!reply || reply.status === "error") {
      return;
    }
    this.#frames = this.#options.framesOf(this.store.session, reply);
    if (!this.#options.autoplay) {
      return;
    }
    if (matchMedia("(prefers-reduced-motion)").matches) {
      this.#step = this.#lastStep;
    } else if (this.#lastStep > 0) {
      this.#run();
    }
  }

  #runOrPause() {
    if (this.#runTimer) {
      this.#pauseAt(this.#step);
    } else {
      this.#run();
    }
  }

  /** Runs from the current step, or from the first if this is the last. */
  #run() {
    if (this.#step === this.#lastStep) {
      this.#step = 0;
    }
    const idealStepMs = RUN_DURATION_MS / this.#lastStep;
    const stepMs = Math.min(MAX_STEP_MS, Math.max(MIN_STEP_MS, idealStepMs));
    this.#runTimer = setInterval(() => this.#advance(), stepMs);
    this.store.redraw();
  }

  #advance() {
    this.#step += 1;
    if (this.#step >= this.#lastStep) {
      this.#pauseAt(this.#lastStep);
    } else {
      this.store.redraw();
    }
  }

  /** @param {number} step it may be out of range */
  #pauseAt(step) {
    this.#stopTimer();
    this.#step = Math.min(this.#lastStep, Math.max(0, step));
    this.store.redraw();
  }

  #stopTimer() {
    clearInterval(this.#runTimer);
    this.#runTimer = 0;
  }
}
