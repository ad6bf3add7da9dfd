// The modes that are stepped through, with their buttons and slider.

/** @import { Reply } from "./api.js" */
/** @import { View } from "./board.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Session } from "./session.js" */
/** @import { Task } from "./task.js" */
/**
 * @typedef {object} Show
 * @property {number} length its last step
 * @property {(step: number) => Partial<View> & {caption?: string}} frame
 */

import { Mode } from "./mode.js";
import { control, element, say, sentence, show } from "./page.js";

/** In milliseconds: a run aims at the first, with each step between the other two. */
const [WHOLE_RUN, FASTEST, SLOWEST] = [8000, 30, 300];

/** @param {Task<Reply>} task */
const excuse = ({ status, message, value }) =>
  ({ running: "Working it out…", stopped: "Stopped." })[
    /** @type {string} */ (status)
  ] ?? sentence(value?.message ?? message);

export class Stepper extends Mode {
  /** @type {Reply | undefined} */
  #reply;
  /** @type {Show | undefined} */
  #show;
  #step = 0;
  #timer = 0;

  /**
   * @param {Desk} desk
   * @param {(session: Session) => Task<Reply>} source
   * @param {(session: Session, reply: Reply) => Show} stage
   * @param {boolean} runsAtOnce
   */
  constructor(desk, source, stage, runsAtOnce) {
    super(desk);
    this.source = source;
    this.stage = stage;
    this.runsAtOnce = runsAtOnce;
  }

  get keys() {
    return "Left and right arrow keys step, Space runs or pauses.";
  }

  get #length() {
    return this.#show?.length ?? 0;
  }

  /** @param {Reply | undefined} reply */
  #begin(reply) {
    this.leave();
    this.#reply = reply;
    this.#show =
      reply && reply.status !== "error"
        ? this.stage(this.desk.session, reply)
        : undefined;
    this.#step =
      this.runsAtOnce && matchMedia("(prefers-reduced-motion)").matches
        ? this.#length
        : 0;
    if (this.runsAtOnce && this.#step < this.#length) this.choose();
  }

  /** @returns {Partial<View>} */
  view() {
    const task = this.source(this.desk.session);
    if (task.value !== this.#reply) this.#begin(task.value);
    element("back").onclick = () => this.arrow("l");
    element("forward").onclick = () => this.arrow("r");
    element("run").onclick = () => this.choose();
    element("scrub").oninput = () => this.#jump(control("scrub").valueAsNumber);
    Object.assign(control("scrub"), { max: this.#length, value: this.#step });
    const { caption = "", ...view } = this.#show?.frame(this.#step) ?? {
      caption: excuse(task),
    };
    show({ steps: this.#length > 0 });
    say("step", `${this.#step} of ${this.#length}`);
    say("run", this.#timer ? "Pause" : "Run");
    say("caption", caption);
    return view;
  }

  leave() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  /** @param {number} step */
  #jump(step) {
    this.leave();
    this.#step = Math.min(this.#length, Math.max(0, step));
    this.desk.redraw();
  }

  /** @param {string} step */
  arrow(step) {
    this.#jump(this.#step + ("rd".includes(step) ? 1 : -1));
  }

  choose() {
    if (this.#timer) return this.#jump(this.#step);
    if (this.#step === this.#length) this.#step = 0;
    const advance = () =>
      ++this.#step >= this.#length
        ? this.#jump(this.#length)
        : this.desk.redraw();
    this.#timer = setInterval(
      advance,
      Math.min(SLOWEST, Math.max(FASTEST, WHOLE_RUN / this.#length)),
    );
    this.desk.redraw();
  }
}
