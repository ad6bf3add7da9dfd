// A game: its moves, which the core judges one after another, and what the solver makes of where they lead.

/** @import { Attempt, Move, Reply, State } from "./api.js" */
/** @import { Doc } from "./document.js" */
/** @typedef {Reply & {rest?: Move[]}} Outlook `rest` is what is left of a plan that hints have followed */

import { lookingAhead, movesOf, play } from "./api.js";
import { Task, describe } from "./task.js";

/** @param {State} state */
const anchorOf = ({ moves, anchor }) => moves.slice(0, anchor);

export class Game {
  /** @type {State | undefined} */
  state;
  /** Why the last move was not made. */
  refusal = "";
  /** @type {Move[][]} */
  #past = [];
  /** @type {Move[][]} */
  #future = [];
  /** By the moves up to the anchor, so that no position is solved twice. @type {Map<string, Task<Outlook>>} */
  #outlooks = new Map();
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #isClosed = false;
  /** Whether a hint waits for the solver. */
  owesHint = false;

  /** @param {Doc} doc @param {Move[]} moves @param {Task<Reply>} answer @param {() => void} redraw @param {(moves: Move[]) => void} keep */
  constructor(doc, moves, answer, redraw, keep) {
    this.doc = doc;
    this.answer = answer;
    this.redraw = redraw;
    this.keep = keep;
    this.#outlooks.set("[]", answer);
    /** Sets the pieces up. */
    this.opening = new Task(
      () => play(doc, moves),
      () => this.#opened(),
    );
    // Keys that are pressed meanwhile wait for that.
    this.#queue = new Promise((resolve) => (this.#onOpened = resolve));
  }

  /** @type {(value?: unknown) => void} */
  #onOpened = () => {};

  #opened() {
    if (this.opening.value) this.#reach(this.opening.value);
    if (!this.opening.isBusy) this.#onOpened();
    this.redraw();
  }

  /** The search from where the game stands. @returns {Task<Outlook> | undefined} */
  get outlook() {
    if (!this.state || this.state.won) return undefined;
    // No move leads out of an impossible position.
    return this.answer.value?.status === "impossible"
      ? this.answer
      : this.#outlooks.get(JSON.stringify(anchorOf(this.state)));
  }

  get canUndo() {
    return this.#past.length > 0 || Boolean(this.state?.moves.length);
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  close() {
    this.#isClosed = true;
    [this.opening, ...this.#outlooks.values()].forEach((task) => task.stop());
  }

  /** A search has news. */
  heard() {
    if (this.owesHint && !this.outlook?.isBusy) {
      this.owesHint = false;
      if (this.outlook?.status === "done") this.hint();
    }
    this.redraw();
  }

  /** Runs after all that was asked before, unless the game is closed by then. @param {(state: State) => Promise<unknown>} deed */
  inTurn(deed) {
    this.#queue = this.#queue
      .then(() => this.state && !this.#isClosed && deed(this.state))
      .catch((error) => (this.refusal = describe(error)))
      .then(this.redraw);
  }

  /** @param {State} state @param {Outlook} [known] */
  #reach(state, known) {
    this.state = state;
    this.owesHint = false;
    const key = JSON.stringify(anchorOf(state));
    for (const [other, task] of this.#outlooks) {
      if (other === key || task === this.answer || task.status === "done")
        continue;
      this.#outlooks.delete(other);
      task.stop();
    }
    if (state.won || this.outlook) return;
    const search = known
      ? async () => known
      : lookingAhead(this.doc, anchorOf(state));
    this.#outlooks.set(key, new Task(search, () => this.heard()));
  }

  /** @param {State} state @param {Outlook} [known] */
  #moveTo(state, known) {
    if (this.#isClosed) return;
    this.#reach(state, known);
    this.keep(state.moves);
  }

  /** Only within `inTurn`. @param {Attempt} attempt @param {Outlook} [followed] @returns {Promise<boolean>} whether anything moved */
  async attempt(attempt, followed) {
    const before = /** @type {State} */ (this.state);
    const after = await play(this.doc, before.moves, attempt);
    this.refusal = after.refusal
      ? `That move is not allowed: ${after.refusal}.`
      : "";
    if (after.moves.length === before.moves.length) return false;
    this.#past.push(before.moves);
    this.#future = [];
    // What is left of a cheapest plan is a cheapest plan.
    const left =
      followed?.cost === undefined
        ? undefined
        : followed.cost - (after.cost - before.cost);
    this.#moveTo(
      after,
      left === undefined
        ? undefined
        : {
            status: "solved",
            cost: left,
            rest: followed?.rest?.slice(after.followed),
          },
    );
    return true;
  }

  /** Plays the next move of a best plan; in a cave, up to its next push. */
  hint() {
    this.inTurn(async () => {
      const { outlook } = this;
      outlook?.resume();
      this.owesHint = Boolean(outlook?.isBusy);
      const rest = outlook?.value?.rest ?? movesOf(this.doc, outlook?.value);
      if (outlook?.value && rest.length > 0)
        await this.attempt({ hint: rest }, { ...outlook.value, rest });
    });
  }

  /** @param {(moves: Move[]) => Move[] | undefined} choose @param {(left: Move[]) => void} record */
  #jump(choose, record) {
    this.inTurn(async ({ moves }) => {
      const chosen = choose(moves);
      if (!chosen) return;
      const state = await play(this.doc, chosen);
      record(moves);
      this.refusal = "";
      this.#moveTo(state);
    });
  }

  /** After a reload the history is gone, and moves are taken back one by one. */
  undo() {
    this.#jump(
      (moves) =>
        this.canUndo ? (this.#past.at(-1) ?? moves.slice(0, -1)) : undefined,
      (left) => {
        this.#past.pop();
        this.#future.push(left);
      },
    );
  }

  redo() {
    this.#jump(
      () => this.#future.at(-1),
      (left) => {
        this.#future.pop();
        this.#past.push(left);
      },
    );
  }

  /** It can be undone. */
  restart() {
    this.#jump(
      () => [],
      (left) => {
        this.#past.push(left);
        this.#future = [];
      },
    );
  }
}
